//! What kubectl prints for people: `describe`, `get quota`, events and errors.

mod autoscaler;
mod generic;
mod node;
mod other_kinds;
mod outline;
mod output;
mod pod_template;
mod policy;
mod scheduling;
mod storage;
mod workload;

use super::line::{Line, lines};
use super::usage;
use crate::engine::model::{Coverage, InputFormat, Inventory, NoPods, NotCounted};
use crate::engine::read::fields::parts::bounded_name;
use crate::engine::read::kinds::pasted_errors;
use crate::engine::read::syntax::{Excerpt, record};
use outline::Field;
use output::Output;

/// None if there is nothing in it for podfit.
pub fn read(text: Excerpt, found: &mut Inventory) -> Option<Coverage> {
    let lines: Vec<Line> = lines(text.as_str(), 0..text.as_str().len()).collect();
    let (objects_before, notes_before) = (found.objects.len(), found.notes.len());
    read_descriptions(text, &lines, found);
    let has_objects = found.objects.len() > objects_before;
    pasted_errors::read(text.as_str(), &|range| text.span(range), found);
    let has_observations = usage::note_output(text, found) || found.notes.len() > notes_before;

    let coverage = if has_objects {
        Coverage::Counted
    } else if has_observations {
        Coverage::NoPods(NoPods::Observations)
    } else {
        let heading = lines.iter().find(|line| is_listing_heading(line.text))?;
        found.take_for(InputFormat::Listing, text.span(heading.range()));
        Coverage::NotCounted(NotCounted::Listing)
    };
    record::terminal_output(text);
    Some(coverage)
}

fn is_listing_heading(line: &str) -> bool {
    line.starts_with("NAME") && line.contains("  READY  ")
}

fn read_descriptions(text: Excerpt, lines: &[Line], found: &mut Inventory) {
    let mut output = Output::new(text);
    for description in split_descriptions(lines) {
        if let Some(command) = description.first().filter(|line| line.is_command()) {
            output.namespace = namespace_flag(command.text);
        }
        let described = Field::holding(description);
        if generic::read(&mut output, described) || other_kinds::read(&mut output, described) {
            continue;
        }
        // Each of these also takes a copy that has lost its first lines.
        node::read(&mut output, described);
        autoscaler::read(&mut output, described);
        workload::read(&mut output, described);
        policy::read(&mut output, described);
    }
    if let Some(first) = output.objects.first() {
        found.take_for(InputFormat::Kubectl, first.meta.span);
    }
    found.objects.append(&mut output.objects);
    for reason in output.not_counted {
        found.account(reason.span, Coverage::NotCounted(reason.value));
    }
}

/// Each starts at a command, or at a `Name:` that is indented least.
fn split_descriptions<'a>(lines: &'a [Line<'a>]) -> impl Iterator<Item = &'a [Line<'a>]> {
    let is_name = |line: &Line| line.text.starts_with("Name:");
    let margin = lines
        .iter()
        .filter(|line| is_name(line))
        .map(|line| line.indent)
        .min();
    lines.chunk_by(move |_, next| {
        let starts_object = is_name(next) && Some(next.indent) == margin;
        let is_command = next.indent == 0 && next.is_command();
        !(starts_object || is_command)
    })
}

fn namespace_flag(command: &str) -> Option<String> {
    let words = command.split([' ', '=']);
    words
        .skip_while(|word| !["-n", "--namespace"].contains(word))
        .nth(1)
        .map(bounded_name)
}
