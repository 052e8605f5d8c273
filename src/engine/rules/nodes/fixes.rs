//! Fixes that change where a workload's pods may go, each tried against the nodes.

use crate::engine::advise::change::Change;
use crate::engine::advise::nodes::{Constraint, Demand, Remedy, SpecAddition};
use crate::engine::facts::Facts;
use crate::engine::kube::WorkloadState;
use crate::engine::model::{Scheduling, Side, Taint};
use crate::engine::quantity::{Dimension, Key, Quantity};
use crate::engine::rules::fix::{Editor, Fix, NewEntry, change_resources, leaving_pending};
use crate::text::Phrase;

/// Every try places the whole cluster again. A rule's fixes may place about this many pods.
const MAX_WORK: u64 = 20_000;
/// About how many tries the search for one workload's remedies takes.
const TRIES_FOR_REMEDIES: u64 = 10;

/// Makes the fixes of one rule.
pub struct SpecFixes<'a> {
    facts: &'a Facts,
    tries_left: u64,
}

impl<'a> SpecFixes<'a> {
    pub fn new(facts: &'a Facts) -> SpecFixes<'a> {
        let cluster = &facts.cluster;
        let mut size = (cluster.cluster_nodes.nodes.len() + cluster.workloads.len()) as u64;
        for status in cluster.placement.iter().flat_map(|it| &it.snapshot.groups) {
            size = size.saturating_add(status.scheduled);
        }
        SpecFixes {
            facts,
            tries_left: MAX_WORK / size.max(1),
        }
    }

    pub fn add(&mut self, index: usize, addition: &SpecAddition, title: Phrase) -> Option<Fix> {
        let cluster = &self.facts.cluster;
        let editor = write(self.facts, &cluster.workloads[index], addition)?;
        self.tries_left = self.tries_left.checked_sub(1)?;
        let pending = addition.pending_with(cluster, index);
        let language = self.facts.settings.language;
        editor.finish(leaving_pending(language, pending, title))
    }

    /// For a workload with Pending pods: each remedy that can be written into it.
    pub fn remedies(&mut self, index: usize) -> Vec<Fix> {
        let cluster = &self.facts.cluster;
        let (Some(placement), 1..) = (&cluster.placement, self.tries_left) else {
            return Vec::new();
        };
        self.tries_left = self.tries_left.saturating_sub(TRIES_FOR_REMEDIES);
        let remedies =
            Demand::of(cluster).own_remedies(&cluster.cluster_nodes, &placement.snapshot, index);
        let fix = |remedy| remedy_fix(self.facts, index, remedy);
        remedies.iter().filter_map(fix).collect()
    }
}

/// None if the remedy lies outside the workload's text.
pub fn remedy_fix(facts: &Facts, index: usize, remedy: &Remedy) -> Option<Fix> {
    let (language, workload) = (facts.settings.language, &facts.cluster.workloads[index]);
    let pod = &workload.spec.template.scheduling;
    let mut editor = Editor::new(facts);
    match remedy {
        Remedy::Tolerate {
            pool,
            taints,
            pending,
        } => {
            let editor = write(facts, workload, &SpecAddition::Tolerations(taints.clone()))?;
            let title = language.nodes_fix_tolerate(pool);
            editor.finish(leaving_pending(language, *pending, title))
        }
        Remedy::Request { resource, amount } => lower_request(facts, workload, resource, *amount),
        Remedy::Drop(Constraint::Selection) if pod.node_terms.is_none() => {
            editor.remove(pod.selector_block?)?;
            editor.finish(language.nodes_fix_drop_selector())
        }
        Remedy::Drop(Constraint::Spread) if !has_twin_constraints(pod) => {
            for spread in pod.spread.iter().filter(|spread| spread.required) {
                editor.set_scalar(spread.action_span, "ScheduleAnyway")?;
            }
            editor.finish(language.nodes_fix_soften_spread())
        }
        _ => None,
    }
}

/// Two soft constraints on one key are refused.
fn has_twin_constraints(pod: &Scheduling) -> bool {
    let mut keys = foldhash::HashSet::default();
    !pod.spread.iter().all(|it| keys.insert(&*it.topology_key))
}

/// Takes the difference from the container that requests the most.
fn lower_request(
    facts: &Facts,
    workload: &WorkloadState,
    resource: &Key,
    amount: Quantity,
) -> Option<Fix> {
    let pod = &workload.pod;
    let request_of = |index: usize| pod.containers[index].resources.requests.of(resource);
    let largest = (0..pod.containers.len()).max_by_key(|&index| request_of(index))?;
    let lowered = request_of(largest) - (pod.effective.requests.of(resource) - amount);
    if !lowered.is_positive() || pod.has_level_resources() {
        return None;
    }
    let text = lowered.for_manifest(Dimension::of(resource));
    let title = facts.settings.language.nodes_fix_request(resource, &text);
    let change = Change::new(Some(largest), Side::Requests, resource, text);
    change_resources(facts, workload, &[change], title)
}

fn write<'a>(
    facts: &'a Facts,
    workload: &WorkloadState,
    addition: &SpecAddition,
) -> Option<Editor<'a>> {
    // A DaemonSet on more nodes has more pods, which a quota might refuse.
    if workload.is_daemon() && !workload.quotas.is_empty() {
        return None;
    }
    let pod = &workload.spec.template.scheduling;
    let mut editor = Editor::new(facts);
    match addition {
        SpecAddition::TolerateAll => {
            tolerate(&mut editor, pod, vec![vec![text("operator", "Exists")]])
        }
        SpecAddition::Tolerations(taints) => {
            tolerate(&mut editor, pod, taints.iter().map(toleration).collect())
        }
        SpecAddition::NodeSelector(key, value) => select(&mut editor, pod, key, value),
    }?;
    Some(editor)
}

fn tolerate(editor: &mut Editor, pod: &Scheduling, items: Vec<Vec<NewEntry>>) -> Option<()> {
    match pod.tolerations_block {
        Some(list) => editor.append(list, &items),
        None => editor.insert(pod.block?, &[NewEntry::List("tolerations".into(), items)]),
    }
}

fn select(editor: &mut Editor, pod: &Scheduling, key: &str, value: &str) -> Option<()> {
    let label = vec![text(key, value)];
    match pod.selector_block {
        Some(_) if pod.node_selector.get(key).is_some() => None,
        Some(selector) => editor.insert(selector, &label),
        None => editor.insert(
            pod.block?,
            &[NewEntry::Mapping("nodeSelector".into(), label)],
        ),
    }
}

fn toleration(taint: &Taint) -> Vec<NewEntry> {
    let test = match taint.value.as_str() {
        "" => text("operator", "Exists"),
        value => text("value", value),
    };
    vec![
        text("key", &taint.key),
        test,
        text("effect", taint.effect.name()),
    ]
}

fn text(key: &str, value: &str) -> NewEntry {
    NewEntry::Text(key.to_owned(), value.to_owned())
}
