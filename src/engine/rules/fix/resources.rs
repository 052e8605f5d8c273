//! Fixes that write a workload's requests and limits.
//!
//! Containers may share their `resources` through YAML anchors. A change to one container leaves
//! the others as they were: whichever of them uses the alias gets the values written out.

use super::edit::Fix;
use super::editor::{Editor, is_within};
use super::entry::{NewEntry, flow_style};
use super::pending::tried_on_nodes;
use crate::engine::advise::change::{Change, QuotaRaise, changed_pods, try_changes};
use crate::engine::advise::nodes::PodChange;
use crate::engine::facts::Facts;
use crate::engine::kube::WorkloadState;
use crate::engine::model::{Block, Requirements, ResourceList, Side, Span, WrittenQuantity};
use crate::engine::quantity::{Dimension, diagnose};
use crate::text::Phrase;

/// A fix that makes `changes`, and raises any quota that they would break.
///
/// None if they would get the pod refused, or the text cannot be edited.
pub fn change_resources(
    facts: &Facts,
    workload: &WorkloadState,
    changes: &[Change],
    title: Phrase,
) -> Option<Fix> {
    let raises = quota_raises(facts, workload, changes)?;
    let editor = write_changes(facts, workload, changes)?;
    finish(facts, workload, changes, editor, &raises, title)
}

/// One fix for all the workloads that [`change_resources`] has a fix for.
pub fn change_all_resources(
    facts: &Facts,
    workloads: &[(&WorkloadState, Vec<Change>)],
    title: Phrase,
) -> Option<Fix> {
    let mut all = Editor::new(facts);
    let mut pods = Vec::new();
    let mut raised = foldhash::HashSet::default();
    for (workload, changes) in workloads {
        let Some(raises) = quota_raises(facts, workload, changes) else {
            continue;
        };
        let Some(mut editor) = write_changes(facts, workload, changes) else {
            continue;
        };
        if write_raises(facts, workload, &mut editor, &raises).is_none()
            || editor.clone().finish(title.clone()).is_none()
        {
            continue;
        }
        // Two workloads that each raise a quota need more than either amount together.
        if !raises
            .into_iter()
            .all(|raise| raised.insert((workload.namespace, raise.quota, raise.key)))
        {
            return None;
        }
        all.extend(editor)?;
        pods.extend(pods_to_place(facts, workload, changes));
    }
    all.finish(tried_on_nodes(facts, &pods, title))
}

fn write_changes<'a>(
    facts: &'a Facts,
    workload: &WorkloadState,
    changes: &[Change],
) -> Option<Editor<'a>> {
    let mut editor = Editor::new(facts);
    let mut changes: Vec<&Change> = changes.iter().collect();
    changes.sort_by_cached_key(|change| change.container);
    let mut edited = Vec::new();
    for changes in changes.chunk_by(|a, b| a.container == b.container) {
        let (resources, container) = written_resources(workload, changes[0].container)?;
        write_resources(facts, &mut editor, resources, container, changes)?;
        edited.push(resources);
    }
    for alias in editor.affected_aliases() {
        let mut copies = edited
            .iter()
            .filter_map(|old| copy_of(facts, old, alias.anchored));
        editor.replace(alias.span, &copies.next()?)?;
    }
    Some(editor)
}

/// The same for mistyped amounts, which are mended once for all that an alias repeats them in.
pub fn correct_resources(
    facts: &Facts,
    workload: &WorkloadState,
    changes: &[Change],
    title: Phrase,
) -> Option<Fix> {
    let mut editor = Editor::everywhere(facts);
    for change in changes {
        match workload.written(change.container, change.side, &change.resource) {
            Some(old) if is_mistyped(old) => editor.set_scalar(old.span, &change.text)?,
            _ => return change_resources(facts, workload, changes, title),
        }
    }
    let raises = quota_raises(facts, workload, changes)?;
    finish(facts, workload, changes, editor, &raises, title)
}

fn is_mistyped(amount: &WrittenQuantity) -> bool {
    amount.editable && diagnose(&amount.text, Dimension::of(&amount.name)).is_some()
}

fn quota_raises(
    facts: &Facts,
    workload: &WorkloadState,
    changes: &[Change],
) -> Option<Vec<QuotaRaise>> {
    let suggestion = &facts.suggestions[workload.namespace];
    try_changes(&facts.cluster, suggestion, workload, changes)
}

fn finish(
    facts: &Facts,
    workload: &WorkloadState,
    changes: &[Change],
    mut editor: Editor,
    raises: &[QuotaRaise],
    mut title: Phrase,
) -> Option<Fix> {
    if !raises.is_empty() {
        write_raises(facts, workload, &mut editor, raises)?;
        title = facts.settings.language.fix_and_raise_quota(&title);
    }
    let pods = pods_to_place(facts, workload, changes);
    editor.finish(tried_on_nodes(facts, pods.as_slice(), title))
}

/// None without nodes.
fn pods_to_place(facts: &Facts, workload: &WorkloadState, changes: &[Change]) -> Option<PodChange> {
    facts.cluster.placement.as_ref()?;
    changed_pods(&facts.cluster, workload, changes)
}

fn write_raises(
    facts: &Facts,
    workload: &WorkloadState,
    editor: &mut Editor,
    raises: &[QuotaRaise],
) -> Option<()> {
    let quotas = &facts.cluster.namespaces[workload.namespace].quotas;
    for raise in raises {
        let old = quotas[raise.quota].spec.hard.get(&raise.key)?;
        if !old.editable {
            return None;
        }
        editor.set_scalar(old.span, &raise.to.for_manifest(Dimension::of(&raise.key)))?;
    }
    Some(())
}

/// A container's `resources` and its own mapping, or the pod-level `resources`.
fn written_resources(
    workload: &WorkloadState,
    container: Option<usize>,
) -> Option<(&Requirements, Option<Block>)> {
    match container {
        Some(index) => {
            let container = workload.written_container(index)?;
            Some((&container.resources, container.block))
        }
        None => Some((workload.spec.template.resources.as_deref()?, None)),
    }
}

fn write_resources(
    facts: &Facts,
    editor: &mut Editor,
    resources: &Requirements,
    container: Option<Block>,
    changes: &[&Change],
) -> Option<()> {
    if let Some(block) = resources.block
        && block.shared
    {
        let sides = sides_with(facts, resources, changes)?;
        return write_out(editor, container?, block, "resources", sides);
    }
    let mut new_sides = Vec::new();
    for side in Side::BOTH {
        let list = resources.side(side);
        let changes = on_side(changes, side);
        if changes.is_empty() {
            continue;
        }
        match list.block {
            Some(block) if block.shared => {
                let amounts = amounts_with(list, &changes)?;
                write_out(editor, resources.block?, block, side.key(), amounts)?;
            }
            None if list.entries.is_empty() => {
                new_sides.push(NewEntry::Mapping(
                    side.key().into(),
                    amounts_with(list, &changes)?,
                ));
            }
            _ => write_amounts(editor, list, &changes)?,
        }
    }
    if new_sides.is_empty() {
        return Some(());
    }
    match resources.block {
        Some(block) => editor.insert(block, &new_sides),
        None => editor.insert(
            container?,
            &[NewEntry::Mapping("resources".into(), new_sides)],
        ),
    }
}

/// Edits a `requests` or `limits` mapping that is the container's own text.
fn write_amounts(editor: &mut Editor, list: &ResourceList, changes: &[&Change]) -> Option<()> {
    let mut added = Vec::new();
    for change in changes {
        let is_merged = |old: &WrittenQuantity| {
            list.block
                .is_some_and(|block| !is_within(old.key, block.body))
        };
        match list.get(&change.resource) {
            Some(old) if !old.editable => return None,
            Some(old) if !is_merged(old) => match editor.alias_after(old.key) {
                Some(alias) => editor.replace(alias, &change.text)?,
                None => editor.set_scalar(old.span, &change.text)?,
            },
            _ => added.push(new_amount(&change.resource, &change.text)),
        }
    }
    if added.is_empty() {
        return Some(());
    }
    editor.insert(list.block?, &added)
}

/// Gives `parent` its own mapping under `key`, in place of one from an alias or a merge key.
fn write_out(
    editor: &mut Editor,
    parent: Block,
    shared: Block,
    key: &'static str,
    entries: Vec<NewEntry>,
) -> Option<()> {
    if parent.shared {
        return None;
    }
    if is_within(shared.key, parent.body) {
        let alias = editor.alias_after(shared.key)?;
        editor.replace(alias, &in_braces(&entries))
    } else {
        editor.insert(parent, &[NewEntry::Mapping(key.into(), entries)])
    }
}

/// The part of `resources` that is written at `span`, on one line.
fn copy_of(facts: &Facts, resources: &Requirements, span: Span) -> Option<String> {
    let is_there = |block: Option<Block>| block.is_some_and(|block| block.body == span);
    if is_there(resources.block) {
        return Some(in_braces(&sides_with(facts, resources, &[])?));
    }
    for list in Side::BOTH.map(|side| resources.side(side)) {
        if is_there(list.block) {
            return Some(in_braces(&amounts_with(list, &[])?));
        }
        if let Some(amount) = list.entries.iter().find(|amount| amount.span == span)
            && amount.value.is_ok()
        {
            return Some(amount.text.clone());
        }
    }
    None
}

/// The entries of `resources` after `changes`. None if a copy would lose part of it.
fn sides_with(
    facts: &Facts,
    resources: &Requirements,
    changes: &[&Change],
) -> Option<Vec<NewEntry>> {
    // The model keeps no `claims`, neither those written here nor those that a merge key brings.
    let written = facts.text_at(resources.block?.body);
    if written.contains("claims") || written.contains("<<") {
        return None;
    }
    let mut sides = Vec::new();
    for side in Side::BOTH {
        let amounts = amounts_with(resources.side(side), &on_side(changes, side))?;
        if !amounts.is_empty() {
            sides.push(NewEntry::Mapping(side.key().into(), amounts));
        }
    }
    Some(sides)
}

/// The entries of `list` after `changes`. None if one that stays is not a quantity.
fn amounts_with(list: &ResourceList, changes: &[&Change]) -> Option<Vec<NewEntry>> {
    let mut amounts = Vec::new();
    for old in &list.entries {
        match changes.iter().find(|change| change.resource == old.name) {
            Some(change) => amounts.push(new_amount(&old.name, &change.text)),
            None if old.editable && old.value.is_ok() => {
                amounts.push(new_amount(&old.name, &old.text));
            }
            None => return None,
        }
    }
    for change in changes {
        if list.get(&change.resource).is_none() {
            amounts.push(new_amount(&change.resource, &change.text));
        }
    }
    Some(amounts)
}

fn on_side<'a>(changes: &[&'a Change], side: Side) -> Vec<&'a Change> {
    let changes = changes.iter().copied();
    changes.filter(|change| change.side == side).collect()
}

fn new_amount(resource: &str, text: &str) -> NewEntry {
    NewEntry::Amount(resource.to_owned(), text.to_owned())
}

fn in_braces(entries: &[NewEntry]) -> String {
    format!("{{{}}}", flow_style(entries, false))
}
