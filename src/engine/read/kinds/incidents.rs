//! Kills, evictions and throttling: in a Pod's status, and in what a terminal printed.

use crate::engine::model::{Incident, Shortage, Subject, Symptom};
use crate::engine::read::fields::command::{Command, is_name};
use crate::engine::read::fields::measured::owned;
use crate::engine::read::syntax::{Excerpt, Node};

/// What the kubelet and the kernel write, the most telling first.
const SIGNS: [(&str, Symptom); 16] = [
    (
        "low on resource: memory",
        Symptom::Evicted(Shortage::Memory),
    ),
    (
        "low on resource: ephemeral-storage",
        Symptom::Evicted(Shortage::Disk),
    ),
    ("low on resource: inodes", Symptom::Evicted(Shortage::Disk)),
    ("low on resource: pids", Symptom::Evicted(Shortage::Pids)),
    (
        "ephemeral local storage usage exceeds",
        Symptom::Evicted(Shortage::OwnStorage),
    ),
    (
        "exceeded its local ephemeral storage limit",
        Symptom::Evicted(Shortage::OwnStorage),
    ),
    (
        "Usage of EmptyDir volume",
        Symptom::Evicted(Shortage::OwnStorage),
    ),
    (
        "The node had condition",
        Symptom::Evicted(Shortage::Refused),
    ),
    ("Memory cgroup out of memory", Symptom::CgroupOom),
    ("CONSTRAINT_MEMCG", Symptom::CgroupOom),
    ("Out of memory: Kill", Symptom::NodeOom),
    ("CONSTRAINT_NONE", Symptom::NodeOom),
    ("System OOM", Symptom::NodeOom),
    ("SystemOOM", Symptom::NodeOom),
    ("OOMKilled", Symptom::OomKilled),
    ("Evicted", Symptom::Evicted(Shortage::Unstated)),
];

/// What the `status` of a Pod tells.
pub fn incidents(pod: Node) -> Vec<Incident> {
    let (meta, status) = (pod.get("metadata"), pod.get("status"));
    let mut incidents = Vec::new();
    let mut note = |container: Node, symptom, at: Node| {
        let (namespace, pod) = (owned(meta.get("namespace")), owned(meta.get("name")));
        let subject = Subject {
            namespace,
            pod,
            container: owned(container.get("name")),
        };
        incidents.push(Incident {
            subject,
            symptom,
            span: at.span(),
        });
    };
    let reason = status.get("reason");
    if reason.str() == Some("Evicted") {
        let stated = status.get("message").str().and_then(sign);
        note(
            reason,
            stated.unwrap_or(Symptom::Evicted(Shortage::Unstated)),
            reason,
        );
        // Its containers were killed for that reason.
        return incidents;
    }
    for container in status
        .get("initContainerStatuses")
        .items()
        .chain(status.get("containerStatuses").items())
    {
        for ending in ["state", "lastState"].map(|state| container.at(&[state, "terminated"])) {
            if ending.get("reason").str() == Some("OOMKilled") {
                note(container, Symptom::OomKilled, ending.get("reason"));
            } else if ending.get("exitCode").int() == Some(137) {
                note(container, Symptom::Killed, ending.get("exitCode"));
            }
        }
    }
    incidents
}

pub fn in_text(text: Excerpt) -> Vec<Incident> {
    let mut incidents: Vec<Incident> = Vec::new();
    let mut described = Subject::default();
    let mut namespace = "";
    let mut start = 0;
    for whole in text.as_str().split_inclusive('\n') {
        let line = without_comment(whole);
        follow_description(line, &mut described);
        if let Some(symptom) = symptom(line) {
            let mut subject = named_in(line).unwrap_or_else(|| described.clone());
            if subject.namespace.is_empty() && !subject.pod.is_empty() {
                subject.namespace = namespace.into();
            }
            let span = text.span(start..start + line.len());
            incidents.push(Incident {
                subject,
                symptom,
                span,
            });
        } else if let Some(command) = Command::parse(whole) {
            namespace = command.namespace;
        } else if let Some(incident) = incidents.last_mut() {
            add_counter(line, &mut incident.symptom);
        }
        start += whole.len();
    }
    incidents
}

fn without_comment(line: &str) -> &str {
    if line.starts_with('#') {
        return "";
    }
    line.split_once(" #")
        .map_or(line, |(text, _)| text)
        .trim_end()
}

fn symptom(line: &str) -> Option<Symptom> {
    if let Some(("nr_periods", periods)) = counter(line) {
        return Some(Symptom::Throttling {
            periods,
            throttled: 0,
            stalled_micros: 0,
        });
    }
    sign(line).or_else(|| exit_137(line))
}

fn sign(line: &str) -> Option<Symptom> {
    SIGNS
        .into_iter()
        .find(|(words, _)| line.contains(words))
        .map(|(_, symptom)| symptom)
}

/// `Exit Code: 137`, `"exitCode": 137,` or `terminated with exit code 137`.
fn exit_137(line: &str) -> Option<Symptom> {
    let before = line
        .trim_end_matches([',', '.'])
        .strip_suffix("137")?
        .trim_end_matches([' ', ':', '"']);
    ["Exit Code", "exitCode", "exit code"]
        .iter()
        .any(|label| before.ends_with(label))
        .then_some(Symptom::Killed)
}

fn counter(line: &str) -> Option<(&str, u64)> {
    let (name, value) = line.trim().split_once(' ')?;
    Some((name, value.trim().parse().ok()?))
}

fn add_counter(line: &str, symptom: &mut Symptom) {
    if let Symptom::Throttling {
        periods,
        throttled,
        stalled_micros,
    } = symptom
    {
        match counter(line) {
            Some(("nr_throttled", count)) => *throttled = count.min(*periods),
            Some(("throttled_usec", micros)) => *stalled_micros = micros,
            // cgroup v1 counts in nanoseconds.
            Some(("throttled_time", nanos)) => *stalled_micros = nanos / 1000,
            _ => {}
        }
    }
}

/// Keeps track of the pod and the container that `kubectl describe` is on.
fn follow_description(line: &str, subject: &mut Subject) {
    let heading = line
        .strip_prefix("  ")
        .and_then(|rest| rest.strip_suffix(':'));
    if let Some(pod) = line.strip_prefix("Name:") {
        *subject = Subject {
            pod: pod.trim().into(),
            ..Subject::default()
        };
    } else if let Some(namespace) = line.strip_prefix("Namespace:") {
        subject.namespace = namespace.trim().into();
    } else if let Some(container) = heading
        && is_name(container)
        && !subject.pod.is_empty()
    {
        subject.container = container.into();
    } else if !line.starts_with(' ') {
        subject.container.clear();
    }
}

/// The pod before the `0/1` in a row of `kubectl get pods`, or in an event's `pod/NAME`.
fn named_in(line: &str) -> Option<Subject> {
    let cells: Vec<&str> = line.split_whitespace().take(6).collect();
    let is_ready = |cell: &str| {
        cell.contains('/') && cell.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'/'))
    };
    let (namespace, pod) = match cells[..] {
        [pod, ready, ..] if is_ready(ready) => ("", pod.strip_prefix("pod/").unwrap_or(pod)),
        [namespace, pod, ready, ..] if is_ready(ready) => {
            (namespace, pod.strip_prefix("pod/").unwrap_or(pod))
        }
        _ => ("", cells.iter().find_map(|cell| cell.strip_prefix("pod/"))?),
    };
    Some(Subject {
        namespace: namespace.into(),
        pod: pod.into(),
        container: String::new(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seen(text: &str) -> Vec<(String, Symptom)> {
        let shown = |Incident {
                         subject, symptom, ..
                     }| {
            (
                format!(
                    "{}/{}/{}",
                    subject.namespace, subject.pod, subject.container
                ),
                symptom,
            )
        };
        in_text(Excerpt::new(text, 1))
            .into_iter()
            .map(shown)
            .collect()
    }

    #[test]
    fn a_description_names_the_container() {
        let text = "Name: api\nNamespace: shop\nContainers:\n  app:\n    Last State: Terminated\n      Reason: OOMKilled\n";
        assert_eq!(seen(text), [("shop/api/app".into(), Symptom::OomKilled)]);
    }

    #[test]
    fn rows_and_events_name_the_pod() {
        let text = "shop api-0 0/1 Evicted 0 5m\n2m Warning Evicted pod/db-0 The node was low on resource: pids.";
        let evicted = |subject: &str, shortage| (subject.into(), Symptom::Evicted(shortage));
        assert_eq!(
            seen(text),
            [
                evicted("shop/api-0/", Shortage::Unstated),
                evicted("/db-0/", Shortage::Pids)
            ]
        );
    }

    #[test]
    fn cpu_stat_is_read_in_both_versions() {
        let expected = [(
            "//".into(),
            Symptom::Throttling {
                periods: 80,
                throttled: 20,
                stalled_micros: 1500,
            },
        )];
        assert_eq!(
            seen("usage_usec 9\nnr_periods 80\nnr_throttled 20\nthrottled_usec 1500\nnr_bursts 0"),
            expected
        );
        assert_eq!(
            seen("nr_periods 80\r\nnr_throttled 20\r\nthrottled_time 1500000\r\n"),
            expected
        );
    }
}
