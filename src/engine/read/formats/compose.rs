//! A Compose file, or a piece of one. Each service becomes a workload, with its sizes in Kubernetes' terms.

use std::rc::Rc;

use super::Attempt;
use crate::engine::model::{
    Body, COMPOSE_KIND, Container, Count, Coverage, InputFormat, Inventory, Meta, NoPods, Object,
    PodTemplate, ReadError, ReadErrorKind, Requirements, Side, Span, Spanned, Update, Workload,
    WrittenQuantity,
};
use crate::engine::quantity::{Quantity, parse_docker_size};
use crate::engine::read::syntax::Excerpt;
use crate::engine::read::syntax::Node;

/// Keys that only a Compose service has.
#[rustfmt::skip]
const OWN_KEYS: [&str; 10] = [
    "mem_limit", "mem_reservation", "cpus", "cpu_shares", "cpu_quota", "container_name", "depends_on", "build",
    "env_file", "restart",
];

/// Each amount, with its short key and its key under `deploy.resources`.
const AMOUNTS: [(Side, &str, &str, [&str; 2]); 4] = [
    (Side::Requests, "cpu", "", ["reservations", "cpus"]),
    (
        Side::Requests,
        "memory",
        "mem_reservation",
        ["reservations", "memory"],
    ),
    (Side::Limits, "cpu", "cpus", ["limits", "cpus"]),
    (Side::Limits, "memory", "mem_limit", ["limits", "memory"]),
];

/// How far `extends` is followed, which also ends a circle of them.
const MAX_BASES: usize = 8;

/// More than Compose knows. A larger base would make each look-up of each of its heirs slow.
const MAX_KEYS: usize = 128;

pub fn read(_: Excerpt, attempt: &Attempt, found: &mut Inventory) -> Option<Coverage> {
    let Attempt::NoObject(root) = *attempt else {
        return None;
    };
    let all = if root.get("services").is_map() {
        root.get("services")
    } else {
        root
    };
    let has_image = |(_, service): (&str, Node)| service.get("image").str().is_some();
    let is_file = all.key().exists() && all.entries().any(has_image);
    let services: Vec<_> = if is_service(root) {
        vec![("service", root)]
    } else if all.entries().any(|(_, service)| is_service(service)) || is_file {
        all.entries()
            .filter(|(name, service)| service.is_map() && !name.starts_with("x-"))
            .collect()
    } else {
        return None;
    };
    // A chart's values may list `services` too.
    if services
        .iter()
        .any(|(_, service)| service.get("resources").exists() && !is_service(*service))
    {
        return None;
    }
    let by_name: foldhash::HashMap<&str, Node> = services
        .iter()
        .copied()
        .filter(|(_, service)| service.entries().len() <= MAX_KEYS)
        .collect();
    let base = |service: &Node| {
        let extends = service.get("extends");
        let name = extends
            .str()
            .or(extends.get("service").str())
            .filter(|_| !extends.get("file").exists());
        by_name.get(name?).copied()
    };
    found.take_for(InputFormat::Compose, root.first_span());
    for (name, node) in services {
        let layers = std::iter::successors(Some(node), base)
            .take(MAX_BASES)
            .collect();
        let span = node.key().span().or(node.first_span());
        let workload = Service {
            layers,
            errors: &mut found.errors,
        }
        .workload(name, span);
        let meta = Meta {
            kind: COMPOSE_KIND.to_owned(),
            name: name.to_owned(),
            span,
            ..Meta::default()
        };
        found.objects.push(Rc::new(Object {
            meta,
            body: Body::Workload(Rc::new(workload)),
            field_errors: Vec::new(),
        }));
    }
    Some(Coverage::Counted)
}

/// Reads what is known to be Compose.
pub fn read_file(root: Node, found: &mut Inventory) -> Coverage {
    read(Excerpt::new("", 0), &Attempt::NoObject(root), found)
        .unwrap_or(Coverage::NoPods(NoPods::Unrelated))
}

fn is_service(node: Node) -> bool {
    let resources = deployed_resources(node);
    let has_own_sizes =
        resources.get("reservations").exists() || resources.at(&["limits", "cpus"]).exists();
    let is_deployed =
        node.at(&["deploy", "resources"]).exists() && !resources.get("requests").exists();
    has_own_sizes
        || is_deployed
        || (OWN_KEYS.iter().any(|key| node.get(key).exists()) && !resources.exists())
}

/// `deploy.resources`, or as much of it as a cut has left.
fn deployed_resources(node: Node) -> Node {
    let inner = |node, key| Some(Node::get(node, key)).filter(|inner| inner.exists());
    let is_cut = node.get("reservations").exists() || node.at(&["limits", "cpus"]).exists();
    if is_cut {
        node
    } else {
        inner(node, "deploy").unwrap_or(node).get("resources")
    }
}

struct Service<'a, 'p> {
    /// The service, and then those that it extends.
    layers: Vec<Node<'a>>,
    errors: &'p mut Vec<ReadError>,
}

impl<'a> Service<'a, '_> {
    fn workload(&mut self, name: &str, span: Span) -> Workload {
        let container = Container {
            name: name.to_owned(),
            resources: self.resources(),
            span,
            ..Container::default()
        };
        let replicas = [&["deploy", "replicas"][..], &["scale"], &["replicas"]]
            .into_iter()
            .find_map(|path| self.number(path));
        let is_global = self
            .find(|node| node.at(&["deploy", "mode"]))
            .and_then(Node::str)
            == Some("global");
        Workload {
            count: if is_global {
                Count::PerNode
            } else {
                Count::Replicas(replicas)
            },
            update: Update::Unknown,
            template: PodTemplate {
                path: "spec",
                containers: vec![container],
                ..PodTemplate::default()
            },
            ..Workload::default()
        }
    }

    fn resources(&mut self) -> Requirements {
        let mut resources = Requirements::default();
        for (side, name, short_key, long_path) in AMOUNTS {
            let short = self
                .find(|node| node.get(short_key))
                .and_then(|node| self.amount(name, node));
            let long = self
                .find(|node| deployed_resources(node).at(&long_path))
                .and_then(|node| self.amount(name, node));
            if let (Some(short), Some(long)) = (short, long)
                && short.value != long.value
            {
                let [side, key] = long_path;
                let sentence = format!(
                    "can't set distinct values on '{short_key}' and 'deploy.resources.{side}.{key}'"
                );
                self.errors.push(ReadError {
                    span: short.span,
                    kind: ReadErrorKind::ComposeConflict(sentence),
                });
            }
            let amount = long
                .or(short)
                .or_else(|| (name == "cpu").then(|| self.cgroup_cpu(side)).flatten());
            let list = if side == Side::Limits {
                &mut resources.limits
            } else {
                &mut resources.requests
            };
            list.entries.extend(
                amount.map(|amount| WrittenQuantity::derived(name, amount.value, amount.span)),
            );
        }
        resources.limits.entries.extend(self.gpus());
        resources
    }

    /// `cpu_shares` for a request, and `cpu_quota` for a limit.
    fn cgroup_cpu(&mut self, side: Side) -> Option<Spanned<Quantity>> {
        let (part, whole) = match side {
            Side::Requests => (self.number(&["cpu_shares"])?, 1024),
            Side::Limits => (
                self.number(&["cpu_quota"])?,
                self.number(&["cpu_period"])
                    .map_or(0, |period| period.value),
            ),
        };
        let millis =
            i128::from(part.value) * 1000 / i128::from(if whole > 0 { whole } else { 100_000 });
        (millis > 0).then_some(Spanned {
            value: Quantity::from_millis(millis),
            span: part.span,
        })
    }

    /// A device with no count means all of the host's, which is taken as one.
    fn gpus(&self) -> Option<WrittenQuantity> {
        let devices =
            self.find(|node| deployed_resources(node).at(&["reservations", "devices"]))?;
        let device = devices.items().find(|device| {
            device
                .get("capabilities")
                .items()
                .any(|own| own.str() == Some("gpu"))
        })?;
        let count = device
            .get("count")
            .int()
            .unwrap_or(device.get("device_ids").items().count() as i64)
            .max(1);
        Some(WrittenQuantity::derived(
            "nvidia.com/gpu",
            Quantity::from_units(count.into()),
            device.first_span(),
        ))
    }

    fn find(&self, inside: impl Fn(Node<'a>) -> Node<'a>) -> Option<Node<'a>> {
        self.layers
            .iter()
            .map(|layer| inside(*layer))
            .find(|node| !node.is_null())
    }

    /// To Compose, 0 is no limit.
    fn amount(&mut self, resource: &str, node: Node) -> Option<Spanned<Quantity>> {
        let cores = |text: &str| {
            text.parse()
                .ok()
                .filter(|_| text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.')))
        };
        let amount = self.parse(
            node,
            resource,
            if resource == "cpu" {
                &cores
            } else {
                &parse_docker_size
            },
        )?;
        amount.value.is_positive().then_some(amount)
    }

    fn number(&mut self, path: &[&str]) -> Option<Spanned<i64>> {
        let whole = |text: &str| {
            text.parse::<i32>()
                .ok()
                .map(|number| Quantity::from_units(number.into()))
        };
        let Spanned { value, span } = self.parse(self.find(|node| node.at(path))?, "", &whole)?;
        Some(Spanned {
            value: value.units() as i64,
            span,
        })
    }

    fn parse(
        &mut self,
        node: Node,
        resource: &str,
        parse: &dyn Fn(&str) -> Option<Quantity>,
    ) -> Option<Spanned<Quantity>> {
        let kind = match interpolate(&node.sent().unwrap_or_default()) {
            Ok(text) => match parse(&text) {
                Some(amount) => return Some(node.spanned(amount)),
                None => ReadErrorKind::ComposeValue {
                    text,
                    is_size: resource == "memory",
                },
            },
            Err(variable) => ReadErrorKind::Variable(variable),
        };
        self.errors.push(ReadError {
            span: node.span(),
            kind,
        });
        None
    }
}

/// Puts each `${NAME:-default}`'s default in its place. The error is the name of a variable that has none.
fn interpolate(text: &str) -> Result<String, String> {
    let mut parts = text.split('$');
    let mut result = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let inside = part.strip_prefix('{').unwrap_or(part);
        let rest = inside.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
        let default = rest
            .strip_prefix(":-")
            .or(rest.strip_prefix('-'))
            .filter(|_| part.starts_with('{'));
        result.extend(
            default
                .ok_or_else(|| inside[..inside.len() - rest.len()].to_owned())?
                .split('}'),
        );
    }
    Ok(result)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn variables_take_their_defaults() {
        assert_eq!(
            ["${A:-512}m", "${A-${B:-1g}}"].map(interpolate),
            [Ok("512m".into()), Ok("1g".into())]
        );
        assert_eq!(
            ["$A", "${A:?set it}"].map(interpolate),
            [Err("A".into()), Err("A".into())]
        );
    }
}
