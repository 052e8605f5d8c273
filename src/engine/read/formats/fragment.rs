//! A cut through a manifest: amounts, a container, several, a pod's spec, or an object without its
//! first lines.

use std::rc::Rc;

use super::Attempt;
use super::cut_evidence::is_cut;
use super::split_fragment::{Level, levels};
use crate::engine::model::{
    Body, Container, Count, Coverage, FieldError, Guess, Guessed, InputFormat, Inventory,
    LimitRange, Meta, Object, PodTemplate, Quota, ResourceList, Role, Span, Update, Workload,
};
use crate::engine::read::fields::document_notes::note_duplicates;
use crate::engine::read::fields::{Decoder, parts, pod};
use crate::engine::read::fields::{claim, metadata};
use crate::engine::read::kinds::built_in::{deployment, limit_range};
use crate::engine::read::kinds::object;
use crate::engine::read::syntax::Node;
use crate::engine::read::syntax::{Excerpt, parse_yaml};

/// With containers before them, these keys are the rest of their pod's spec.
#[rustfmt::skip]
const POD_KEYS: [&str; 8] = [
    "volumes", "nodeSelector", "tolerations", "affinity", "resources", "priorityClassName", "runtimeClassName",
    "terminationGracePeriodSeconds",
];

/// Amounts before these keys are a LimitRange's or a node's, and no container's.
const OTHER_LISTS: [&str; 7] = [
    "default",
    "defaultRequest",
    "max",
    "min",
    "type",
    "capacity",
    "allocatable",
];

pub fn read(text: Excerpt, attempt: &Attempt, found: &mut Inventory) -> Option<Coverage> {
    let is_slip =
        matches!(attempt, Attempt::Broken(_)) && !is_cut(text.as_str(), &levels(text.as_str()));
    if is_slip || matches!(attempt, Attempt::Flawed(_)) {
        return None;
    }
    read_chosen(text, attempt, found)
}

/// Reads what is known to be a cut.
pub fn read_chosen(text: Excerpt, attempt: &Attempt, found: &mut Inventory) -> Option<Coverage> {
    let mut cut = Cut::default();
    if let Some(root) = attempt.root() {
        cut.take(root);
    } else {
        for (index, level) in levels(text.as_str()).iter().enumerate() {
            let written = &text.as_str()[level.range.clone()];
            let holds_sizes = ["cpu", "memory", "resources"]
                .iter()
                .any(|word| written.contains(word));
            // The first level may be the end of a block of text, or start in the middle of a word.
            if !cut.take_level(text, level) && (index > 0 || holds_sizes) {
                return None;
            }
        }
    }
    cut.finish(found)
        .then_some(Coverage::Guessed(Guessed::Fragment))
}

/// What the levels of a cut have given so far.
#[derive(Default)]
struct Cut {
    meta: Meta,
    workload: Workload,
    field_errors: Vec<FieldError>,
    /// The last container's own lines were cut, so more of it may follow.
    is_inside_container: bool,
    /// Amounts whose `requests:` or `limits:` was cut off.
    bare: Option<ResourceList>,
    whole: Inventory,
}

impl Cut {
    /// False if the level does not parse.
    fn take_level(&mut self, text: Excerpt, level: &Level) -> bool {
        let length = level.range.len();
        let edits = [
            (0..0, level.before.as_str()),
            (length..length, level.after.as_str()),
        ];
        let mended = text.slice(level.range.clone()).rewrite(edits);
        let Ok(tree) = parse_yaml(mended.excerpt()) else {
            return false;
        };
        self.take(tree.root());
        note_duplicates(&tree, &mut self.whole);
        true
    }

    fn take(&mut self, node: Node) {
        if node.get("apiVersion").exists() && object::read(node, None, &mut self.whole) {
            return;
        }
        if node.is_list() {
            self.close_container();
            for item in node.items() {
                if is_container(item) {
                    self.add_container(item)
                } else {
                    self.take_item(item)
                }
            }
            return;
        }
        let mut d = Decoder::new(node, Meta::default());
        let has = |key: &&str| node.get(key).exists();
        let follows_containers = !self.containers().is_empty() && !self.is_inside_container;
        if ["containers", "initContainers"]
            .iter()
            .any(|key| node.get(key).is_list())
            || (follows_containers && POD_KEYS.iter().any(has))
        {
            self.add_pod(&mut d, node);
        } else if is_container(node) && (has(&"resources") || !self.is_inside_container) {
            self.close_container();
            self.add_container(node);
            self.is_inside_container = true;
        } else if parts::sizes_container(node) {
            self.add_sides(&mut d, node);
        } else if is_amounts(node) {
            self.bare = Some(d.resource_list(node));
        } else if OTHER_LISTS.iter().any(has) {
            self.bare = None;
        } else {
            self.take_outer(&mut d, node);
        }
        self.keep_field_errors(d);
    }

    /// An item of a `List`, or of any other list that is not of containers.
    fn take_item(&mut self, item: Node) {
        if item.get("kind").exists() || (item.get("spec").is_map() && !is_claim(item)) {
            let mut own = Cut::default();
            own.take(item);
            own.finish(&mut self.whole);
        }
    }

    /// The keys of an object that stand around its pod, or of a container around its `resources`.
    fn take_outer<'a>(&mut self, d: &mut Decoder<'a>, node: Node<'a>) {
        if self.is_inside_container
            && let Some(name) = node.get("name").str()
            && let Some(container) = self.containers().last_mut()
        {
            container.name = name.to_owned();
        }
        let meta = node.get("metadata");
        if self.meta.name.is_empty()
            && let Some(name) = meta.get("name").str()
        {
            (self.meta.name, self.meta.span) = (name.to_owned(), meta.get("name").span());
            self.meta.namespace = d.text(meta.get("namespace"));
        }
        if let Some(replicas) = d.int32(node.get("replicas"))
            && !node.get("readyReplicas").exists()
        {
            self.workload.count = Count::Replicas(Some(replicas));
        }
        if node.get("strategy").is_map() {
            self.workload.update =
                deployment::strategy(d, node.get("strategy"), "v1.DeploymentStrategy", "Recreate");
        }
        for template in node.get("volumeClaimTemplates").items() {
            self.workload.claims.push(claim::template(
                d,
                template,
                template.at(&["metadata", "name"]),
            ));
            self.workload.update = Update::InPlace;
        }
        if ["jobTemplate", "parallelism", "completions", "backoffLimit"]
            .iter()
            .any(|key| node.get(key).exists())
        {
            let (parallelism, completions) = (
                d.int32(node.get("parallelism")),
                d.int32(node.get("completions")),
            );
            (self.workload.count, self.workload.temporary) = (
                Count::Run {
                    parallelism,
                    completions,
                    succeeded: 0,
                },
                true,
            );
        }
        self.take_policy(d, node);
        for inner in ["spec", "template", "jobTemplate"]
            .map(|key| node.get(key))
            .into_iter()
            .filter(|inner| inner.is_map())
        {
            self.take(inner);
            if meta.exists() && self.workload.template.labels.0.is_empty() {
                self.workload.template.labels = metadata::labels(d, meta);
            }
        }
    }

    fn take_policy<'a>(&mut self, d: &mut Decoder<'a>, node: Node<'a>) {
        let (hard, limits) = (node.get("hard"), node.get("limits"));
        let (kind, body) = if hard.is_map() && !node.get("used").exists() {
            (
                "ResourceQuota",
                Body::Quota(Rc::new(Quota {
                    hard: d.resource_list(hard),
                    ..Quota::default()
                })),
            )
        } else if limits.is_list() {
            (
                "LimitRange",
                Body::LimitRange(Rc::new(LimitRange {
                    items: limit_range::items(d, limits),
                })),
            )
        } else {
            return;
        };
        let meta = named(
            std::mem::take(&mut self.meta),
            kind,
            "fragment",
            node.first_span(),
        );
        self.whole.take_for(InputFormat::Fragment, meta.span);
        self.whole.objects.push(Rc::new(Object {
            meta,
            body,
            field_errors: Vec::new(),
        }));
    }

    fn add_pod<'a>(&mut self, d: &mut Decoder<'a>, node: Node<'a>) {
        self.close_container();
        let mut earlier = std::mem::take(self.containers());
        if node.get("containers").exists() && self.workload.template.path.is_empty() {
            // A list that ends before `containers:` begins can only be `initContainers`.
            earlier
                .iter_mut()
                .filter(|own| own.role == Role::Regular)
                .for_each(|own| own.role = Role::Init);
        }
        self.workload.template = pod::spec(d, node, "spec");
        earlier.append(self.containers());
        *self.containers() = earlier;
    }

    fn add_container(&mut self, node: Node) {
        let mut d = Decoder::new(node, Meta::default());
        let is_sidecar =
            node.get("restartPolicy").str() == Some("Always") && node.get("name").exists();
        let container = pod::container(
            &mut d,
            node,
            if is_sidecar {
                Role::Init
            } else {
                Role::Regular
            },
        );
        self.containers().push(container);
        self.keep_field_errors(d);
    }

    fn add_sides<'a>(&mut self, d: &mut Decoder<'a>, node: Node<'a>) {
        let mut resources = pod::requirements(d, node);
        if let Some(bare) = self.bare.take() {
            *(if node.get("requests").exists() {
                &mut resources.limits
            } else {
                &mut resources.requests
            }) = bare;
        }
        self.containers().push(Container {
            resources,
            span: node.first_span(),
            ..Container::default()
        });
        self.is_inside_container = true;
    }

    fn close_container(&mut self) {
        if let Some(requests) = self.bare.take() {
            let span = requests
                .entries
                .first()
                .map_or(Span::NOWHERE, |entry| entry.key);
            let mut container = Container {
                span,
                ..Container::default()
            };
            container.resources.requests = requests;
            self.containers().push(container);
            self.workload.guess = Some(Guess::BareAmounts);
        }
        self.is_inside_container = false;
    }

    fn containers(&mut self) -> &mut Vec<Container> {
        &mut self.workload.template.containers
    }

    /// What is missing or out of place in a cut may well be right in the whole.
    fn keep_field_errors(&mut self, d: Decoder) {
        self.field_errors.extend(
            d.field_errors
                .into_iter()
                .filter(FieldError::hides_resources),
        );
    }

    fn finish(mut self, found: &mut Inventory) -> bool {
        self.close_container();
        let Cut {
            meta,
            mut workload,
            field_errors,
            whole,
            ..
        } = self;
        let is_read = !workload.template.containers.is_empty() || !whole.objects.is_empty();
        if is_read {
            found.append(&whole);
        }
        let containers = &workload.template.containers;
        let Some(first) = containers
            .iter()
            .find(|own| own.role == Role::Regular)
            .or(containers.first())
        else {
            return is_read;
        };
        let meta = named(
            meta,
            "Fragment",
            if first.name.is_empty() {
                "pod"
            } else {
                &first.name
            },
            first.span,
        );
        fill_in(&mut workload);
        found.take_for(InputFormat::Fragment, meta.span);
        found.objects.push(Rc::new(Object {
            meta,
            body: Body::Workload(Rc::new(workload)),
            field_errors,
        }));
        true
    }
}

/// Fills in what was cut off, as for a Deployment.
fn fill_in(workload: &mut Workload) {
    let PodTemplate {
        containers, path, ..
    } = &mut workload.template;
    *path = "spec";
    parts::name_and_order(containers);
    if matches!(workload.count, Count::Single) {
        workload.count = Count::Replicas(None);
        workload.guess.get_or_insert(Guess::Fragment);
    }
    if matches!(workload.update, Update::Never) && !workload.temporary {
        workload.update = Update::Unknown;
    }
}

/// Two cuts with no name of their own are never the same object.
fn named(mut meta: Meta, kind: &str, name: &str, span: Span) -> Meta {
    if meta.name.is_empty() {
        (meta.name, meta.name_is_generated, meta.span) = (name.to_owned(), true, span);
    }
    Meta {
        kind: kind.to_owned(),
        ..meta
    }
}

fn is_container(node: Node) -> bool {
    let resources = node.get("resources");
    let is_status = node.get("imageID").exists() || node.get("restartCount").exists();
    let is_misspelt = node
        .entries()
        .any(|(key, value)| key.eq_ignore_ascii_case("resource") && value.is_map());
    let has_resources = (resources.is_map() && !parts::sizes_volume(resources)) || is_misspelt;
    !is_status && (has_resources || node.get("image").str().is_some())
}

fn is_claim(node: Node) -> bool {
    parts::sizes_volume(node.at(&["spec", "resources"]))
}

fn is_amounts(node: Node) -> bool {
    let is_amount =
        |(key, value): (&str, Node)| parts::is_resource_name(key) && value.text().is_some();
    node.entries().len() > 0 && node.entries().all(is_amount)
}
