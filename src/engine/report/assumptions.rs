//! The guesses that the numbers rest on.

use indexmap::IndexMap;

use super::assumed::{Assumed, Assumption, assume};
use crate::engine::advise::policy::Suggestion;
use crate::engine::facts::Facts;
use crate::engine::kube::Namespace;
use crate::engine::kube::nodes::InstanceType;
use crate::engine::kube::quota::QuotaState;
use crate::engine::model::{KubeVersion, Side, Update};
use crate::engine::settings::Install;

pub fn list(facts: &Facts) -> Vec<Assumption> {
    let mut list = Vec::new();
    list.extend(about_version(facts));
    about_nodes(facts, &mut list);
    list.extend(super::nodes::assumptions(facts));
    about_workloads(facts, &mut list);
    about_classes(facts, &mut list);
    about_rollouts(facts, &mut list);
    for (namespace, suggestion) in facts.cluster.namespaces.iter().zip(&facts.suggestions) {
        list.extend(about_live_quota(facts, namespace));
        list.extend(about_defaults(facts, namespace, suggestion));
    }
    list
}

fn about_version(facts: &Facts) -> Option<Assumption> {
    let kubelet = facts.reading.inventory.newest_kubelet()?;
    if kubelet == KubeVersion::DEFAULT || facts.settings.render.kube_version.is_some() {
        return None;
    }
    let (language, version) = (
        facts.settings.language,
        kubelet.nearest_followed().to_string(),
    );
    let message = language.version_of_nodes(&kubelet.to_string(), &version);
    Some(assume(Assumed::Version, None, version, message))
}

fn about_nodes(facts: &Facts, list: &mut Vec<Assumption>) {
    let language = facts.settings.language;
    if facts.counted().any(|workload| workload.nodes_are_assumed) {
        let nodes = facts.settings.assumed_nodes;
        list.push(assume(
            Assumed::Nodes,
            None,
            nodes,
            language.assumed_nodes(nodes),
        ));
    }
    for pool in &facts.cluster.cluster_nodes.pools {
        if pool.description.is_some() {
            let allocatable = &pool.template.size.allocatable;
            let (cpu, memory) = (allocatable.of("cpu"), allocatable.of("memory"));
            let value = format!("cpu={cpu},memory={memory}");
            let mut message = language.nodes_assumed(&pool.name, cpu, memory);
            if let Some(known) = pool.instance_type().and_then(InstanceType::named)
                && !known.is_measured()
            {
                let caveat = language.nodes_capacity_estimated(known.name);
                message = language.sentences([message, caveat]);
            }
            list.push(assume(
                Assumed::Allocatable,
                Some(&pool.name),
                value,
                message,
            ));
        }
    }
}

fn about_workloads(facts: &Facts, list: &mut Vec<Assumption>) {
    let (settings, language) = (&facts.settings, facts.settings.language);
    if settings.namespace.is_none()
        && facts
            .counted()
            .any(|workload| workload.object.meta.namespace.is_none())
    {
        let home = settings.home_namespace();
        list.push(assume(
            Assumed::Namespace,
            None,
            home,
            language.assumed_namespace(home),
        ));
    }
    let mut helm_tests = Vec::new();
    for workload in &facts.cluster.workloads {
        if workload.left_out && workload.object.meta.is_helm_test {
            helm_tests.push(workload.label());
        }
        if workload.spec.runs_may_overlap && !workload.left_out && !workload.spec.idle {
            let message = language.assumed_runs(workload.label(), workload.runs);
            list.push(assume(
                Assumed::Runs,
                Some(&workload.id),
                workload.runs,
                message,
            ));
        }
    }
    if !helm_tests.is_empty() {
        let count = helm_tests.len();
        let message = language.assumed_no_helm_tests(&language.names(helm_tests));
        list.push(assume(Assumed::HelmTests, None, count, message));
    }
}

fn about_classes(facts: &Facts, list: &mut Vec<Assumption>) {
    let (classes, language) = (&facts.cluster.classes, facts.settings.language);
    let mut by_priority_class: IndexMap<&str, Vec<&str>> = IndexMap::new();
    let mut by_runtime_class: IndexMap<&str, Vec<&str>> = IndexMap::new();
    // A live Pod states its own priority and overhead.
    for workload in facts
        .counted()
        .filter(|workload| workload.spec.status.is_none())
    {
        if let Some(class) = &workload.pod.priority_class
            && classes.priority(class).is_none()
        {
            by_priority_class
                .entry(class)
                .or_default()
                .push(workload.label());
        }
        if let Some(class) = &workload.spec.template.runtime_class
            && !class.value.is_empty()
            && workload.pod.runtime_class.is_none()
        {
            by_runtime_class
                .entry(&class.value)
                .or_default()
                .push(workload.label());
        }
    }
    for (class, workloads) in by_priority_class {
        let message = language.assumed_priority_class(class, &language.names(workloads));
        list.push(assume(
            Assumed::Class,
            None,
            format!("PriorityClass/{class}"),
            message,
        ));
    }
    for (class, workloads) in by_runtime_class {
        let message = language.assumed_runtime_class(class, &language.names(workloads));
        list.push(assume(
            Assumed::Class,
            None,
            format!("RuntimeClass/{class}"),
            message,
        ));
    }
}

fn about_rollouts(facts: &Facts, list: &mut Vec<Assumption>) {
    let language = facts.settings.language;
    let mut without_strategy = Vec::new();
    let mut start_seconds = Vec::new();
    let mut stop_seconds = Vec::new();
    for workload in facts.counted().filter(|workload| workload.plan.overlapping) {
        if matches!(workload.spec.update, Update::Unknown) {
            without_strategy.push(workload.label());
        }
        start_seconds.push(workload.plan.start_seconds);
        stop_seconds.push(workload.plan.stop_seconds);
    }
    if !without_strategy.is_empty() {
        let message = language.assumed_strategy(&language.names(without_strategy));
        list.push(assume(Assumed::Strategy, None, "RollingUpdate", message));
    }
    if let Some(start) = range_of(&start_seconds) {
        list.push(assume(
            Assumed::StartSeconds,
            None,
            &start,
            language.assumed_start(&start),
        ));
    }
    if let Some(stop) = range_of(&stop_seconds) {
        list.push(assume(
            Assumed::StopSeconds,
            None,
            &stop,
            language.assumed_stop(&stop),
        ));
    }
}

/// `5`, or `5–30`.
fn range_of(numbers: &[u64]) -> Option<String> {
    let (least, most) = (numbers.iter().min()?, numbers.iter().max()?);
    if least == most {
        Some(least.to_string())
    } else {
        Some(format!("{least}–{most}"))
    }
}

fn about_live_quota(facts: &Facts, namespace: &Namespace) -> Option<Assumption> {
    if namespace.workloads.is_empty() || !namespace.quotas.iter().any(QuotaState::is_live) {
        return None;
    }
    let language = facts.settings.language;
    let all_are_live = facts
        .cluster
        .workloads_in(namespace)
        .all(|workload| workload.object.meta.live);
    let (value, message) = match facts.settings.install {
        Install::New if all_are_live => ("running", language.assumed_dumped()),
        Install::New => ("new", language.assumed_new()),
        Install::Running => ("running", language.assumed_running()),
        Install::Upgrade => ("upgrade", language.assumed_upgrade()),
    };
    Some(assume(
        Assumed::Install,
        Some(&namespace.name),
        value,
        message,
    ))
}

fn about_defaults(
    facts: &Facts,
    namespace: &Namespace,
    suggestion: &Suggestion,
) -> Option<Assumption> {
    if suggestion.from_defaults.is_empty() {
        return None;
    }
    let mut values = Vec::new();
    for side in Side::BOTH {
        for (resource, amount) in suggestion.defaults.side(side).iter() {
            values.push(format!("{}.{resource}={amount}", side.key()));
        }
    }
    let message = facts.settings.language.assumed_defaults(&namespace.name);
    Some(assume(
        Assumed::Defaults,
        Some(&namespace.name),
        values.join(","),
        message,
    ))
}
