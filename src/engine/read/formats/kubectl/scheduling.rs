//! The lines of a description that decide where a pod runs.

use super::outline::Field;
use super::output::Output;
use crate::engine::model::{
    Effect, HostPort, Operator, PodSelector, Requirement, Scheduling, Selector, Spanned, Spread,
    Toleration,
};

/// Leaves out the host ports, which are printed with each container.
pub fn read(output: &Output, spec: Field) -> Scheduling {
    // The node's address follows its name.
    let node = spec
        .get("Node")
        .value()
        .and_then(|node| node.split('/').next());
    let selectors = spec.get("Node-Selectors");
    let tolerations = spec.get("Tolerations");
    let span = output.line_span(tolerations.line);
    let mut scheduling = Scheduling {
        node_name: node.map(str::to_owned),
        node_selector: selectors.labels(),
        tolerations: tolerations
            .values()
            .map(|text| Spanned {
                value: toleration(text),
                span,
            })
            .collect(),
        spread: spec
            .get("Topology Spread Constraints")
            .values()
            .filter_map(spread)
            .collect(),
        ..Scheduling::default()
    };
    if selectors.value().is_some() {
        scheduling.selection_span = output.line_span(selectors.line);
    }
    scheduling
}

/// `53/UDP (dns), 0/TCP`, where 0 is a port that is not on the host.
pub fn host_ports(container: Field) -> Vec<HostPort> {
    let listed = container
        .get("Host Port")
        .value()
        .or(container.get("Host Ports").value());
    let mut ports = Vec::new();
    for word in listed.unwrap_or_default().split([',', ' ']) {
        if let Some((number, protocol)) = word.split_once('/')
            && let Ok(port @ 1..) = number.parse::<i64>()
        {
            ports.push(HostPort {
                port,
                protocol: protocol.to_owned(),
                address: None,
            });
        }
    }
    ports
}

/// `key=value:Effect op=Exists for 300s`, any part of which may be missing.
fn toleration(text: &str) -> Toleration {
    let taint = match text.split(' ').next() {
        None | Some("op=Exists") => "",
        Some(taint) => taint,
    };
    let (pair, effect) = taint.split_once(':').unwrap_or((taint, ""));
    let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
    let takes_any_value = key.is_empty() || text.contains("op=Exists");
    Toleration {
        key: key.to_owned(),
        value: if takes_any_value {
            None
        } else {
            Some(value.to_owned())
        },
        effect: Effect::parse(effect),
    }
}

/// `KEY:DoNotSchedule when max skew 1 is exceeded for selector app=web`.
fn spread(text: &str) -> Option<Spread> {
    let (topology_key, rest) = text.split_once(':')?;
    let (action, rest) = rest.split_once(" when max skew ")?;
    let (max_skew, rest) = rest.split_once(" is exceeded")?;
    let labels = rest.strip_prefix(" for selector ").map(selector);
    Some(Spread {
        topology_key: topology_key.to_owned(),
        max_skew: max_skew.parse::<i32>().ok()?.max(1).into(),
        required: action == "DoNotSchedule",
        pods: PodSelector {
            labels,
            ..PodSelector::default()
        },
        min_domains: 1,
        ..Spread::default()
    })
}

/// `app=web,!old,tier in (back,front)`.
pub fn selector(text: &str) -> Selector {
    if text == "<none>" {
        return Selector::default();
    }
    let mut is_in_list = false;
    let terms = text.split(|character| {
        if matches!(character, '(' | ')') {
            is_in_list = character == '(';
        }
        character == ',' && !is_in_list
    });
    Selector(terms.map(requirement).collect())
}

pub fn requirement(term: &str) -> Requirement {
    let operators = [
        (" notin ", Operator::NotIn),
        (" in ", Operator::In),
        ("=", Operator::In),
    ];
    for (sign, operator) in operators {
        if let Some((key, values)) = term.split_once(sign) {
            let values = values
                .trim_matches(['(', ')'])
                .split(',')
                .map(str::to_owned)
                .collect();
            return Requirement {
                key: key.to_owned(),
                operator,
                values,
            };
        }
    }
    let (key, operator) = match term.strip_prefix('!') {
        Some(key) => (key, Operator::DoesNotExist),
        None => (term, Operator::Exists),
    };
    Requirement {
        key: key.to_owned(),
        operator,
        values: Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::selector;

    #[test]
    fn a_selector_prints_as_it_was_read() {
        let text = "app=web,!old,tier in (back,front),zone notin (a),new";
        let terms: Vec<String> = selector(text).0.iter().map(ToString::to_string).collect();
        assert_eq!(terms.len(), 5);
        assert_eq!(terms.join(","), text);
    }
}
