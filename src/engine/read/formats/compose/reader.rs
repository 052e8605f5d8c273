//! Reads one Compose document, with no other file and no variables at hand.

use std::rc::Rc;

use super::file::File;
use super::service::{Extends, Service};
use super::{evidence, workload};
use crate::engine::model::{
    Body, COMPOSE_KIND, Coverage, InputFormat, Inventory, Meta, NotCounted, Object, ReadError,
    ReadErrorKind, Span,
};
use crate::engine::read::fields::parts::bounded_name;
use crate::engine::read::formats::attempt::Attempt;
use crate::engine::read::syntax::{Excerpt, Node};

pub fn read(_: Excerpt, attempt: &Attempt, found: &mut Inventory) -> Option<Coverage> {
    let Attempt::NoObject(root) = *attempt else {
        return None;
    };
    if !evidence::is_file(root) && !evidence::is_piece(root) {
        return None;
    }
    Some(read_file(root, found))
}

/// Reads a document that is known to be Compose.
pub fn read_file(root: Node, found: &mut Inventory) -> Coverage {
    found.take_for(InputFormat::Compose, root.first_span());
    let file = File::read(root, &Node::span);
    for path in file.includes.iter().flat_map(|include| &include.paths) {
        add_missing_file(&path.text, path.place, found);
    }
    for (name, service) in &file.services {
        if service.is_reset() {
            continue;
        }
        let extended = service.with_bases(|extends| base_of(extends, &file, found));
        if extended.is_none() {
            let sentence = format!("Circular reference: {}", bounded_name(name));
            add_refusal(sentence, service.place, found);
        }
        let service = extended.as_ref().unwrap_or(service);
        let workload = workload::from_service(name, service, &mut found.errors);
        let meta = Meta {
            kind: COMPOSE_KIND.to_owned(),
            name: name.clone(),
            span: service.place,
            ..Meta::default()
        };
        found.objects.push(Rc::new(Object {
            meta,
            body: Body::Workload(Rc::new(workload)),
            field_errors: Vec::new(),
        }));
    }
    Coverage::Counted
}

fn base_of(
    extends: &Extends<Span>,
    file: &File<Span>,
    found: &mut Inventory,
) -> Option<Service<Span>> {
    if let Some(path) = &extends.file {
        add_missing_file(path, extends.place, found);
        return None;
    }
    let base = file.services.get(&extends.service);
    // An included file may hold it, and that file is already named as missing.
    if base.is_none() && file.includes.is_empty() {
        let sentence = format!("service \"{}\" not found", extends.service);
        add_refusal(sentence, extends.place, found);
    }
    base.cloned()
}

fn add_missing_file(path: &str, span: Span, found: &mut Inventory) {
    let reason = NotCounted::MissingComposeFile(path.to_owned());
    found.account(span, Coverage::NotCounted(reason));
}

fn add_refusal(sentence: String, span: Span, found: &mut Inventory) {
    let kind = ReadErrorKind::ComposeExtends(sentence);
    found.errors.push(ReadError { span, kind });
}
