//! What kubectl prints for people: `describe`, `get quota`, events and errors.

mod node;
mod outline;
mod policy;
mod workload;

use std::rc::Rc;

use super::line::{Line, lines};
use super::usage;
use crate::engine::model::{
    Body, Coverage, InputFormat, Inventory, Meta, NoPods, NotCounted, Object, ResourceList, Span,
    WrittenQuantity,
};
use crate::engine::read::fields::parts::bounded_name;
use crate::engine::read::kinds::pasted_errors;
use crate::engine::read::syntax::{Excerpt, record};
use outline::Field;

/// Each adds what it recognises in one description.
const DESCRIPTIONS: [fn(&mut Output, Field); 3] = [node::read, workload::read, policy::read];

/// Terminal text, and the objects that it has given so far.
struct Output<'a> {
    text: Excerpt<'a>,
    objects: Vec<Rc<Object>>,
    /// The `-n` of the last command.
    namespace: Option<String>,
}

/// None if there is nothing in it for podfit.
pub fn read(text: Excerpt, found: &mut Inventory) -> Option<Coverage> {
    let all: Vec<Line> = lines(text.as_str(), 0..text.as_str().len()).collect();
    let mut output = Output {
        text,
        objects: Vec::new(),
        namespace: None,
    };
    let margin = all
        .iter()
        .filter(|line| line.text.starts_with("Name:"))
        .map(|line| line.indent)
        .min();
    let is_start = |line: &Line| {
        (line.text.starts_with("Name:") && Some(line.indent) == margin)
            || (line.indent == 0 && line.is_command())
    };
    for description in all.chunk_by(|_, next| !is_start(next)) {
        if let Some(command) = description.first().filter(|line| line.is_command()) {
            output.namespace = namespace_flag(command.text);
        }
        DESCRIPTIONS.iter().for_each(|read| {
            read(
                &mut output,
                Field {
                    beneath: description,
                    ..Field::default()
                },
            )
        });
    }
    let before = found.notes.len();
    if let Some(first) = output.objects.first() {
        found.take_for(InputFormat::Kubectl, first.meta.span);
    }
    let has_objects = !output.objects.is_empty();
    found.objects.append(&mut output.objects);
    pasted_errors::read(text.as_str(), &|range| text.span(range), found);
    let is_any = usage::note_output(text, found) || found.notes.len() > before;
    let listing = all
        .iter()
        .find(|line| line.text.starts_with("NAME") && line.text.contains("  READY  "));
    let listing = listing
        .filter(|_| !is_any)
        .map(|heading| found.take_for(InputFormat::Listing, text.span(heading.range())));
    let coverage = match listing {
        Some(()) => Coverage::NotCounted(NotCounted::Listing),
        None if has_objects => Coverage::Counted,
        None if is_any => Coverage::NoPods(NoPods::Observations),
        None => return None,
    };
    record::terminal_output(text);
    Some(coverage)
}

fn namespace_flag(command: &str) -> Option<String> {
    let mut words = command
        .split([' ', '='])
        .skip_while(|word| !["-n", "--namespace"].contains(word));
    words.nth(1).map(bounded_name)
}

impl Output<'_> {
    fn span(&self, line: Line, part: &str) -> Span {
        self.text.span(line.range_of(part))
    }

    /// `text` is a part of `line`.
    fn amount(&self, name: &str, line: Line, text: &str) -> Option<WrittenQuantity> {
        let value = text
            .parse()
            .ok()
            .filter(|_| text.starts_with(|c: char| c.is_ascii_digit()))?;
        Some(WrittenQuantity::derived(name, value, self.span(line, text)))
    }

    /// The lines such as `cpu: 500m` beneath a field.
    fn amounts(&self, field: Field) -> ResourceList {
        let amounts = field.beneath.iter().map_while(|line| {
            let (name, text) = line.entry()?;
            // For a kind that it has no layout for, kubectl gives every key a capital.
            self.amount(
                &name
                    .replacen("Cpu", "cpu", 1)
                    .replacen("Memory", "memory", 1),
                *line,
                text,
            )
        });
        ResourceList {
            entries: amounts.collect(),
            block: None,
        }
    }

    /// Whatever kubectl describes exists in a cluster. A copy that lacks its `Name:` is called `unnamed`.
    fn meta(&self, kind: &str, described: Field, unnamed: &str) -> Meta {
        let name = described.get("Name");
        let first = described.beneath.first().copied().unwrap_or_default();
        Meta {
            kind: kind.to_owned(),
            name: bounded_name(name.value().unwrap_or(unnamed)),
            name_is_generated: name.value().is_none(),
            namespace: described
                .get("Namespace")
                .value()
                .map(bounded_name)
                .or_else(|| self.namespace.clone()),
            labels: described.get("Labels").labels(),
            mesh: described.get("Annotations").mesh_annotations(),
            live: true,
            span: name.value().map_or_else(
                || self.span(first, first.text),
                |value| self.span(name.line, value),
            ),
            ..Meta::default()
        }
    }

    fn add(&mut self, meta: Meta, body: Body) {
        self.objects.push(Rc::new(Object {
            meta,
            body,
            field_errors: Vec::new(),
        }));
    }
}
