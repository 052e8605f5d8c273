//! Fixes that write a workload's requests and limits.

use super::{Editor, Fix, NewEntry};
use crate::engine::advise::change::{Change, vet};
use crate::engine::facts::Facts;
use crate::engine::kube::WorkloadState;
use crate::engine::model::Side;
use crate::engine::quantity::Dimension;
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
    let raises = vet(
        &facts.cluster,
        &facts.suggestions[workload.namespace],
        workload,
        changes,
    )?;
    let mut editor = Editor::new(facts);
    let mut changes = changes.to_vec();
    changes.sort_by_key(|change| change.container);
    for own in changes.chunk_by(|one, other| one.container == other.container) {
        write_container(&mut editor, workload, own)?;
    }
    let quotas = &facts.cluster.namespaces[workload.namespace].quotas;
    for raise in &raises {
        let written = quotas[raise.quota]
            .spec
            .hard
            .get(&raise.key)
            .filter(|written| written.editable)?;
        editor.set_scalar(
            written.span,
            &raise.to.for_manifest(Dimension::of(&raise.key)),
        )?;
    }
    editor.finish(if raises.is_empty() {
        title
    } else {
        facts.settings.language.fix_and_raise_quota(&title)
    })
}

fn write_container(
    editor: &mut Editor,
    workload: &WorkloadState,
    changes: &[Change],
) -> Option<()> {
    let (requirements, own_block) = match changes.first()?.container {
        Some(index) => workload
            .written_container(index)
            .map(|container| (&container.resources, container.block))?,
        None => (workload.spec.template.resources.as_deref()?, None),
    };
    let mut new_sides = Vec::new();
    for side in Side::BOTH {
        let (list, mut new_amounts) = (requirements.side(side), Vec::new());
        for change in changes.iter().filter(|change| change.side == side) {
            match list.get(&change.resource) {
                Some(written) => written
                    .editable
                    .then(|| editor.set_scalar(written.span, &change.text))??,
                None => new_amounts.push(NewEntry::Amount(
                    change.resource.to_string(),
                    change.text.clone(),
                )),
            }
        }
        match list.block {
            _ if new_amounts.is_empty() => {}
            Some(block) => editor.insert(block, &new_amounts)?,
            None => list
                .entries
                .is_empty()
                .then(|| new_sides.push(NewEntry::Mapping(side.key(), new_amounts)))?,
        }
    }
    match requirements.block {
        _ if new_sides.is_empty() => Some(()),
        Some(block) => editor.insert(block, &new_sides),
        None => editor.insert(own_block?, &[NewEntry::Mapping("resources", new_sides)]),
    }
}
