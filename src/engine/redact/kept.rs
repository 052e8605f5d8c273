//! What is kept of a YAML or JSON value, and its text as plain block YAML.

use std::borrow::Cow;

use super::draft::{Draft, PLACEHOLDER, Role};
use crate::engine::read::syntax::yaml_string;

pub enum Kept<'a> {
    Null,
    /// YAML that is none of the user's words: a number, a boolean or a placeholder.
    Literal(&'a str),
    String(Cow<'a, str>, Role),
    Map(Vec<(Kept<'a>, Kept<'a>)>),
    List(Vec<Kept<'a>>),
    /// A mapping's value with one of Compose's tags.
    Tagged(&'a str, Box<Kept<'a>>),
}

impl<'a> Kept<'a> {
    pub fn is_empty(&self) -> bool {
        match self {
            Kept::Map(entries) => entries.is_empty(),
            Kept::List(items) => items.is_empty(),
            _ => false,
        }
    }

    pub fn has_value(&self) -> bool {
        match self {
            Kept::Null | Kept::Literal("0") => false,
            Kept::Literal(_) | Kept::String(..) | Kept::Tagged(..) => true,
            Kept::Map(entries) => entries.iter().any(|(_, value)| value.has_value()),
            Kept::List(items) => items.iter().any(Kept::has_value),
        }
    }

    pub fn is_only_a_name(&self) -> bool {
        let is_name = |(key, _): &(Kept, Kept)| matches!(key, Kept::Literal("name"));
        matches!(self, Kept::Map(entries) if entries.iter().all(is_name))
    }

    pub fn with_hidden_values(mut self) -> Kept<'a> {
        if let Kept::Map(entries) = &mut self {
            for (_, value) in entries {
                *value = Kept::Literal(PLACEHOLDER);
            }
        }
        self
    }

    /// Gives an item of a typed list, such as a `PodList`, its own type.
    pub fn add_type(&mut self, api_version: &'a str, kind: &'a str) {
        if let Kept::Map(entries) = self {
            let typed = [("apiVersion", api_version), ("kind", kind)];
            let entry = |(key, value): (_, &'a str)| {
                (
                    Kept::Literal(key),
                    Kept::String(value.into(), Role::Identifier),
                )
            };
            entries.splice(0..0, typed.map(entry));
        }
    }

    /// Gives an object the least that shows that it may run pods.
    pub fn add_sign_of_pods(&mut self) {
        if let Kept::Map(entries) = self {
            entries.push((Kept::Literal("podSpec"), Kept::Map(Vec::new())));
        }
    }

    pub fn drop_namespace(&mut self) {
        let Kept::Map(entries) = self else { return };
        for entry in entries {
            if let (Kept::Literal("metadata"), Kept::Map(metadata)) = entry {
                metadata.retain(|(key, _)| !matches!(key, Kept::Literal("namespace")));
            }
        }
    }

    /// Writes it as a document whose outermost lines have this indentation.
    pub fn write(&self, indent: usize, draft: &mut Draft) {
        draft.indent(indent);
        self.write_here(indent, draft);
    }

    /// Starts on the current line, whose indentation is written already.
    fn write_here(&self, indent: usize, draft: &mut Draft) {
        match self {
            Kept::Map(entries) if !entries.is_empty() => {
                for (index, (key, value)) in entries.iter().enumerate() {
                    draft.indent(if index == 0 { 0 } else { indent });
                    key.write_inline(draft);
                    draft.push(":");
                    value.write_after_key(indent, draft);
                }
            }
            Kept::List(items) if !items.is_empty() => {
                for (index, item) in items.iter().enumerate() {
                    draft.indent(if index == 0 { 0 } else { indent });
                    draft.push("- ");
                    item.write_here(indent + 2, draft);
                }
            }
            _ => {
                self.write_inline(draft);
                draft.push("\n");
            }
        }
    }

    fn write_after_key(&self, indent: usize, draft: &mut Draft) {
        match self {
            Kept::Null => draft.push("\n"),
            Kept::Tagged(tag, value) => {
                draft.push(" ");
                draft.push(tag);
                value.write_after_key(indent, draft);
            }
            Kept::Map(_) | Kept::List(_) if !self.is_empty() => {
                draft.push("\n");
                self.write(indent + 2, draft);
            }
            _ => {
                draft.push(" ");
                self.write_here(indent, draft);
            }
        }
    }

    fn write_inline(&self, draft: &mut Draft) {
        match self {
            Kept::Null => draft.push("null"),
            Kept::Literal(text) => draft.push(text),
            Kept::String(text, role) => draft.push_as(*role, &yaml_string(text)),
            Kept::Tagged(_, value) => value.write_inline(draft),
            Kept::Map(_) => draft.push("{}"),
            Kept::List(_) => draft.push("[]"),
        }
    }
}
