//! What changes in each workload.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::table::{Table, Value};
use crate::engine::advise::compare::{self, differing, pair_by};
use crate::engine::kube::pod::Resources;
use crate::engine::kube::runtime::autoscale::min_replicas;
use crate::engine::kube::{Cluster, WorkloadState, charge};
use crate::engine::model::{Portion, Side, Spanned, Update};
use crate::engine::report::verdict::Tone;

/// A workload in the older version and in the newer.
type Versions<'a> = [&'a WorkloadState; 2];

pub fn compare(table: &mut Table, clusters: [&Cluster; 2]) {
    let language = table.language;
    let workloads = clusters.map(|cluster| cluster.workloads.iter().enumerate());
    let has_namespaces = clusters.iter().any(|cluster| cluster.namespaces.len() > 1);
    for pair in pair_by(workloads, |(_, workload)| workload.id.clone()) {
        match pair {
            [None, Some((_, new))] => {
                table.note(
                    Tone::Neutral,
                    language.compare_added(&new.id, new.replicas.steady),
                );
            }
            [Some((_, old)), None] => {
                table.note(
                    Tone::Neutral,
                    language.compare_removed(&old.id, old.replicas.steady),
                );
            }
            [Some((old_index, old)), Some((new_index, new))] => {
                let mut name = new.name().to_owned();
                if has_namespaces {
                    name = format!("{}/{name}", clusters[1].namespaces[new.namespace].name);
                }
                replicas(table, &name, [old, new]);
                pod_amounts(table, &name, [old, new]);
                container_amounts(table, &name, [old, new]);
                classes(table, &name, [old, new]);
                rollout(table, &name, [old, new]);
                if let Some(counts) = compare::pods_per_node(clusters, [old_index, new_index])
                    && counts[0] != counts[1]
                {
                    table.record("podsPerNode", &new.id, None, counts.map(Value::Count));
                    table.counts(&name, language.compare_pods_per_node(), counts);
                }
            }
            [None, None] => {}
        }
    }
}

fn replicas(table: &mut Table, name: &str, versions: Versions) {
    let language = table.language;
    let steady = versions.map(|workload| workload.replicas.steady);
    table.counts(name, language.compare_replicas(), steady);
    if versions.iter().any(|workload| workload.scaling().is_some()) {
        let least = versions.map(|workload| Some(min_replicas(workload.scaling()?).to_string()));
        table.texts(name, language.compare_field("minReplicas"), least);
        let most = versions.map(|workload| workload.replicas.max);
        table.counts(name, language.compare_most_replicas(), most);
    }
    let [before, after] = versions.map(compare::thresholds);
    for (resource, amounts) in differing([&before, &after]) {
        let values = amounts.map(Value::of);
        table.record(
            "autoscalerThreshold",
            &versions[1].id,
            Some(resource),
            values,
        );
        table.amounts(
            name,
            language.compare_threshold(resource),
            resource,
            amounts,
        );
    }
}

fn pod_amounts(table: &mut Table, name: &str, versions: Versions) {
    for (key, amounts) in differing(versions.map(|workload| &workload.charge)) {
        let lacks_limit = versions.map(|workload| match charge::resource_of(key) {
            Some((Side::Limits, resource)) => !workload.pod.is_bounded(resource),
            _ => false,
        });
        table.sums(
            name,
            table.language.compare_per_pod(key),
            key,
            amounts,
            lacks_limit,
        );
    }
}

/// A pod's sums hide what moves between its containers, and a change to a small init container.
fn container_amounts(table: &mut Table, name: &str, versions: Versions) {
    let containers = versions.map(|workload| &workload.pod.containers);
    // The pod's own rows say it all then.
    let is_single = containers.iter().all(|containers| containers.len() == 1)
        && versions.iter().all(|workload| workload.pod.level.is_none());
    let language = table.language;
    let nothing = Resources::default();
    for pair in pair_by(containers, |container| container.name.clone()) {
        let Some(container) = pair[1].or(pair[0]) else {
            continue;
        };
        let subject = format!("{name}/{}", container.name);
        match pair {
            [None, _] => table.note(Tone::Neutral, language.compare_container_added(&subject)),
            [_, None] => table.note(Tone::Neutral, language.compare_container_removed(&subject)),
            _ => {}
        }
        let heaps = [0, 1].map(|version| {
            let written = versions[version]
                .spec
                .template
                .containers
                .get(pair[version]?.written?)?;
            Some(written.heap.as_ref()?.setting())
        });
        table.texts(&subject, language.compare_heap(), heaps);

        let resources = pair.map(|version| version.map_or(&nothing, |it| &it.resources));
        let id = format!("{}/{}", versions[1].id, container.name);
        for side in Side::BOTH {
            for (resource, amounts) in differing(resources.map(|resources| resources.side(side))) {
                let key = format!("{}.{resource}", side.key());
                table.record("container", &id, Some(&key), amounts.map(Value::of));
                if !is_single || charge::key_of(side, resource).is_none() {
                    let lacks_limit = [0, 1].map(|version| {
                        side == Side::Limits
                            && pair[version].is_some()
                            && amounts[version].is_none()
                    });
                    table.sums(
                        &subject,
                        language.compare_field(&key),
                        resource,
                        amounts,
                        lacks_limit,
                    );
                }
            }
        }
    }
}

fn classes(table: &mut Table, name: &str, versions: Versions) {
    let language = table.language;
    let qos = versions.map(|workload| workload.pod.qos.name().to_owned());
    if qos[0] != qos[1] {
        table.record("qos", &versions[1].id, None, qos.clone().map(Value::Text));
        table.texts(name, language.compare_qos(), qos.map(Some));
    }
    let classes = versions.map(|workload| workload.pod.priority_class.clone());
    table.texts(name, language.compare_field("priorityClassName"), classes);
    let priorities = versions.map(|workload| Some(workload.pod.priority.to_string()));
    table.texts(name, language.compare_field("priority"), priorities);

    // The model's hashes leave out where a value is written.
    let hasher = FixedState::default();
    let [before, after] = versions.map(|workload| &workload.spec.template);
    if hasher.hash_one(&before.scheduling) != hasher.hash_one(&after.scheduling) {
        table.note(Tone::Neutral, language.compare_scheduling(name));
    }
}

fn rollout(table: &mut Table, name: &str, versions: Versions) {
    let language = table.language;
    let strategies = versions.map(strategy);
    if strategies[0] != strategies[1] {
        let values = strategies
            .clone()
            .map(|text| text.map_or(Value::Absent, Value::Text));
        table.record("strategy", &versions[1].id, None, values);
        table.texts(name, language.compare_strategy(), strategies);
    }
    let beyond_max =
        versions.map(|workload| workload.replicas.peak.saturating_sub(workload.replicas.max));
    if beyond_max[0] != beyond_max[1] {
        let peaks = versions.map(|workload| workload.replicas.peak);
        table.counts(name, language.compare_rollout_pods(), peaks);
    }
    let starts = versions.map(|workload| workload.plan.start_seconds);
    table.counts(name, language.compare_start_seconds(), starts);
    let stops = versions.map(|workload| workload.plan.stop_seconds);
    table.counts(name, language.compare_stop_seconds(), stops);
}

/// In the API's words, with its defaults filled in.
fn strategy(workload: &WorkloadState) -> Option<String> {
    let bound = |written: &Option<Spanned<Portion>>, default| match written
        .map_or(default, |written| written.value)
    {
        Portion::Pods(pods) => pods.to_string(),
        Portion::Percent(percent) => format!("{percent}%"),
    };
    match (&workload.spec.update, workload.object.meta.kind.as_str()) {
        (Update::Never | Update::Unknown, _) => None,
        (Update::InPlace, "DaemonSet") => Some("OnDelete".into()),
        (Update::InPlace, _) => Some("Recreate".into()),
        (Update::SideBySide, _) => Some("BlueGreen".into()),
        (Update::Rolling { surge, unavailable }, _) => {
            let (default_surge, default_unavailable) = if workload.is_daemon() {
                (Portion::Pods(0), Portion::Pods(1))
            } else {
                (Portion::Percent(25), Portion::Percent(25))
            };
            Some(format!(
                "RollingUpdate (maxSurge {}, maxUnavailable {})",
                bound(surge, default_surge),
                bound(unavailable, default_unavailable)
            ))
        }
    }
}
