//! Terminal text, and what has been read from it so far.

use std::rc::Rc;

use super::outline::Field;
use crate::engine::model::{
    Body, Meta, NotCounted, Object, ResourceList, Span, Spanned, WrittenQuantity,
};
use crate::engine::read::fields::parts::bounded_name;
use crate::engine::read::formats::line::Line;
use crate::engine::read::syntax::Excerpt;

pub struct Output<'a> {
    text: Excerpt<'a>,
    pub objects: Vec<Rc<Object>>,
    /// What is described without its size.
    pub not_counted: Vec<Spanned<NotCounted>>,
    /// The `-n` of the last command.
    pub namespace: Option<String>,
}

impl<'a> Output<'a> {
    pub fn new(text: Excerpt<'a>) -> Output<'a> {
        Output {
            text,
            objects: Vec::new(),
            not_counted: Vec::new(),
            namespace: None,
        }
    }

    /// `part` is a slice of the line's text.
    pub fn span(&self, line: Line, part: &str) -> Span {
        self.text.span(line.range_of(part))
    }

    pub fn line_span(&self, line: Line) -> Span {
        self.text.span(line.range())
    }

    pub fn text(&self, field: Field) -> Option<Spanned<String>> {
        let text = field.value()?;
        Some(Spanned {
            value: bounded_name(text),
            span: self.span(field.line, text),
        })
    }

    pub fn number(&self, field: Field) -> Option<Spanned<i64>> {
        Some(Spanned {
            value: field.number()?,
            span: self.span(field.line, field.value()?),
        })
    }

    /// `text` is a slice of the line's text.
    pub fn amount(&self, name: &str, line: Line, text: &str) -> Option<WrittenQuantity> {
        // The server takes `-`, which a table prints for nothing, as 0.
        if !text.starts_with(|first: char| first.is_ascii_digit()) {
            return None;
        }
        Some(WrittenQuantity::derived(
            name,
            text.parse().ok()?,
            self.span(line, text),
        ))
    }

    pub fn field_amount(&self, name: &str, field: Field) -> Option<WrittenQuantity> {
        self.amount(name, field.line, field.value()?)
    }

    /// The lines such as `cpu: 500m` beneath a field.
    pub fn amounts(&self, field: Field) -> ResourceList {
        let amounts = field.beneath.iter().map_while(|line| {
            let (label, text) = line.field()?;
            self.amount(&resource_name(label)?, *line, text)
        });
        ResourceList {
            entries: amounts.collect(),
            block: None,
        }
    }

    /// Whatever kubectl describes exists in a cluster.
    pub fn meta(&self, group: &str, kind: &str, described: Field) -> Meta {
        let namespace = described.get("Namespace").value().map(bounded_name);
        let mut meta = Meta {
            group: bounded_name(group),
            kind: bounded_name(kind),
            namespace: namespace.or_else(|| self.namespace.clone()),
            labels: described.get("Labels").labels(),
            mesh: described.get("Annotations").mesh_annotations(),
            owner: described.get("Controlled By").reference(),
            live: true,
            ..Meta::default()
        };
        if let Some(name) = self.text(described.get("Name")) {
            meta.name = name.value;
            meta.span = name.span;
        } else {
            meta.name = if kind == "Node" { "node" } else { "pasted" }.to_owned();
            meta.name_is_generated = true;
            meta.span = self.line_span(described.beneath.first().copied().unwrap_or_default());
        }
        meta
    }

    /// For a kind that is in no namespace.
    pub fn cluster_meta(&self, group: &str, kind: &str, described: Field) -> Meta {
        Meta {
            namespace: None,
            ..self.meta(group, kind, described)
        }
    }

    pub fn add(&mut self, meta: Meta, body: Body) {
        self.objects.push(Rc::new(Object {
            meta,
            body,
            field_errors: Vec::new(),
        }));
    }

    pub fn leave_out(&mut self, span: Span, reason: NotCounted) {
        self.not_counted.push(Spanned {
            value: reason,
            span,
        });
    }
}

/// For a kind that it has no layout for, kubectl prints `ephemeral-storage` as
/// `Ephemeral - Storage`. None for a label such as `Restart Count`.
fn resource_name(label: &str) -> Option<String> {
    match label {
        "Cpu" | "Memory" | "Storage" => Some(label.to_ascii_lowercase()),
        "Ephemeral - Storage" => Some("ephemeral-storage".to_owned()),
        _ if label.contains(' ') => None,
        _ => Some(label.to_owned()),
    }
}
