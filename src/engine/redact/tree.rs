//! Trims a YAML or JSON tree to what the readers read.
//!
//! A key stays if a reader asked for it by name, or if the model points at something under it. A
//! value stays if a reader took it, and is otherwise a placeholder. The exceptions are the places
//! that hold secrets, which readers search without using what they find.

use super::draft::{PLACEHOLDER, Role};
use super::kept::Kept;
use super::words::{STORAGE_CLASS, describes_machine, is_figure};
use super::{heap, terminal};
use crate::engine::model::{Cause, Object, RELOADER_FLAG, is_mesh_annotation};
use crate::engine::read::fields::metadata::TRACKING_ID;
use crate::engine::read::fields::parts::is_resource_name;
use crate::engine::read::syntax::record::{Use, Uses};
use crate::engine::read::syntax::{Node, Value};

/// Once nothing in one of these is of use, its presence says nothing either.
const DROPPED_WHEN_EMPTY: [&str; 9] = [
    "annotations",
    "args",
    "command",
    "conditions",
    "containerStatuses",
    "env",
    "environment",
    "initContainerStatuses",
    "volumes",
];

/// Besides keys that end in `name`, `namespace` or `key`, these hold names.
const NAME_KEYS: [&str; 10] = [
    "agent",
    "value",
    "pod",
    "container",
    "node",
    "workload",
    "deployment",
    "label",
    "taint",
    "zone",
];

/// The variable that tells a custom KServe predictor where its model is.
const MODEL_ADDRESS: &str = "STORAGE_URI";

/// What kind of mapping or list a value stands in.
#[derive(Clone, Copy, PartialEq)]
enum Context {
    Fields,
    Labels,
    Annotations,
    /// An environment or a command line.
    Settings,
    /// An image, an address, or the data of a Secret: no value in it is kept.
    Private,
}

/// `objects` are those that were read from it.
pub fn trim<'a>(root: Node<'a>, uses: &Uses, objects: &[&Object]) -> Kept<'a> {
    let holds_data = matches!(root.get("kind").peek(), Some("Secret" | "ConfigMap"));
    let errors = objects.iter().flat_map(|object| &object.field_errors);
    let unknown_fields = errors.filter(|error| matches!(error.cause, Cause::UnknownField(_)));
    let unknown_fields = unknown_fields
        .map(|error| error.sentence.as_str())
        .collect();
    Trimmer {
        uses,
        unknown_fields,
        holds_data,
    }
    .value(root, "", Context::Fields)
}

struct Trimmer<'u> {
    uses: &'u Uses,
    /// The server's sentences about them, which end with the key and a quote.
    unknown_fields: Vec<&'u str>,
    /// Any unknown key may be a line of its data that lost its indentation.
    holds_data: bool,
}

impl Trimmer<'_> {
    /// `key` is the nearest key above `node`.
    fn value<'a>(&self, node: Node<'a>, key: &str, context: Context) -> Kept<'a> {
        if node.is_map() && context == Context::Settings && node.get("name").exists() {
            self.variable(node)
        } else if node.is_map() {
            self.map(node, key, context)
        } else if node.is_list() {
            self.list(node, key, context)
        } else {
            self.scalar(node, key, context)
        }
    }

    fn map<'a>(&self, node: Node<'a>, own_key: &str, context: Context) -> Kept<'a> {
        let mut entries = Vec::new();
        let tested_label = node.get("key").peek();
        for (key, value) in node.entries() {
            let Some((kept_key, mut kept_value)) = self.entry(key, value, context) else {
                continue;
            };
            if let ("values", Context::Fields, Some(label)) = (key, context, tested_label)
                && describes_machine(label)
            {
                kept_value = self.value(value, label, context);
            }
            if value.key().was(Use::Repeated, self.uses) {
                entries.push((self.key(key, value, context), Kept::Null));
            }
            entries.push((kept_key, kept_value));
        }
        // Any value in a status tells that the object came from a cluster.
        if own_key == "status" && !entries.iter().any(|(_, value)| value.has_value()) {
            let was_read = |node: Node| node.was(Use::Read, self.uses) && node.peek() != Some("0");
            if holds(node, &|_, node| node.peek().is_some() && was_read(node)) {
                entries.push((Kept::Literal(PLACEHOLDER), Kept::Literal(PLACEHOLDER)));
            }
        }
        Kept::Map(entries)
    }

    fn entry<'a>(
        &self,
        key: &'a str,
        value: Node<'a>,
        context: Context,
    ) -> Option<(Kept<'a>, Kept<'a>)> {
        let is_named = value.key().was(Use::Named, self.uses);
        let is_read = value.was(Use::Read, self.uses);
        let is_wanted = match context {
            Context::Labels => is_read,
            Context::Annotations => is_mesh_annotation(key),
            // A container would look broken without its image.
            Context::Fields if key == "image" => value.is_string(),
            _ => is_amount(key, value) || matches!(key, "requests" | "limits"),
        };
        let kept = if is_named || is_wanted {
            let inner = self.context_under(key, context);
            self.value(value, key, inner)
        } else if !self.is_pointed_at(key, value) {
            return None;
        } else if value.peek().is_none() {
            let inner = if self.holds_data {
                Context::Private
            } else {
                self.context_under(key, context)
            };
            self.value(value, key, inner)
        } else if context == Context::Fields
            && !self.holds_data
            && value.was(Use::Placed, self.uses)
        {
            self.scalar(value, key, context)
        } else {
            placeholder(value)
        };
        let is_emptied = (value.is_map() || value.is_list()) && kept.is_empty();
        if is_emptied
            && DROPPED_WHEN_EMPTY.contains(&key)
            && !value.key().was(Use::Placed, self.uses)
        {
            return None;
        }
        let kept = match value.tag() {
            Some(tag @ ("!reset" | "!override")) => Kept::Tagged(tag, Box::new(kept)),
            _ => kept,
        };
        Some((self.key(key, value, context), kept))
    }

    fn key<'a>(&self, key: &'a str, value: Node<'a>, context: Context) -> Kept<'a> {
        let is_named = value.key().was(Use::Named, self.uses);
        let role = match context {
            Context::Labels => Role::Name,
            Context::Annotations if is_named || is_mesh_annotation(key) => Role::Identifier,
            _ if is_named || matches!(key, "requests" | "limits" | "image") => {
                return Kept::Literal(key);
            }
            Context::Fields if self.holds_data => return Kept::Literal(PLACEHOLDER),
            Context::Fields if key.contains(STORAGE_CLASS) => Role::Name,
            Context::Fields if value.peek().is_some() => Role::Identifier,
            Context::Fields => Role::SectionKey,
            _ => return Kept::Literal(PLACEHOLDER),
        };
        Kept::String(key.into(), role)
    }

    fn context_under(&self, key: &str, context: Context) -> Context {
        match key {
            _ if context != Context::Fields => context,
            "env" | "environment" | "args" | "command" | "entrypoint" => Context::Settings,
            "image" | "uid" | "creationTimestamp" => Context::Private,
            "repoURL" | "repo" | "path" | "file" | "include" | "build" => Context::Private,
            "data" | "stringData" | "binaryData" if self.holds_data => Context::Private,
            "annotations" => Context::Annotations,
            "labels" | "nodeSelector" => Context::Labels,
            _ if key.ends_with("Labels") => Context::Labels,
            _ => Context::Fields,
        }
    }

    fn list<'a>(&self, node: Node<'a>, key: &str, context: Context) -> Kept<'a> {
        let mut items = Vec::new();
        for item in node.items() {
            let is_pointed_at = self.is_pointed_at("", item);
            if context == Context::Settings && !is_pointed_at {
                continue;
            }
            let kept = self.value(item, key, context);
            // Readers look at the name of every item on their way, and then pass most of them by.
            if is_pointed_at || !kept.is_only_a_name() {
                items.push(kept);
            } else if !DROPPED_WHEN_EMPTY.contains(&key) {
                items.push(kept.with_hidden_values());
            }
        }
        Kept::List(items)
    }

    /// An item of `env`.
    fn variable<'a>(&self, node: Node<'a>) -> Kept<'a> {
        let name = match node.get("name").peek().unwrap_or_default() {
            MODEL_ADDRESS => MODEL_ADDRESS,
            other => heap::variable_name(other),
        };
        let mut entries = vec![(Kept::Literal("name"), Kept::Literal(name))];
        let (value, source) = (node.get("value"), node.get("valueFrom"));
        if value.exists() {
            entries.push((
                Kept::Literal("value"),
                self.value(value, name, Context::Settings),
            ));
        }
        if source.exists() {
            entries.push((
                Kept::Literal("valueFrom"),
                self.value(source, "", Context::Fields),
            ));
        }
        Kept::Map(entries)
    }

    fn scalar<'a>(&self, node: Node<'a>, key: &str, context: Context) -> Kept<'a> {
        let text = node.peek().unwrap_or_default();
        let is_read = node.was(Use::Read, self.uses) || is_amount(key, node);
        // KServe adds other containers for a model in a volume or in an image.
        match (key, text.split_once("://")) {
            ("storageUri" | MODEL_ADDRESS, Some(("pvc", _))) => return Kept::Literal("pvc://"),
            ("storageUri" | MODEL_ADDRESS, Some(("oci", _))) => return Kept::Literal("oci://"),
            _ => {}
        }
        if node.is_null() || !is_read || context == Context::Private || text.contains("://") {
            return placeholder(node);
        }
        if context == Context::Settings && text.starts_with(RELOADER_FLAG) {
            return Kept::String(text.into(), Role::Flags);
        }
        if context == Context::Settings {
            return match heap::settings(key, text) {
                settings if settings.is_empty() => placeholder(node),
                _ if !node.is_string() => Kept::Literal(text),
                settings => Kept::String(settings.into(), Role::Flags),
            };
        }
        if !node.is_string() {
            return Kept::Literal(text);
        }
        match key {
            "message" | "note" => Kept::String(terminal::message(text).into(), Role::Value),
            // No field that podfit reads holds lines of text, but a chart may put a template there.
            _ if text.trim_end().contains('\n') => placeholder(node),
            // Only the name of its Application is read.
            TRACKING_ID => {
                let application = text.split(':').next().unwrap_or_default();
                Kept::String(application.into(), Role::Name)
            }
            // These hold one of a few fixed words, even where an object has the same name.
            "apiVersion" | "kind" | "mode" | "roles" => Kept::String(text.into(), Role::Identifier),
            _ if describes_machine(key) => Kept::String(text.into(), Role::Identifier),
            _ if context == Context::Labels || holds_names(key) => {
                Kept::String(text.into(), Role::Name)
            }
            _ => Kept::String(text.into(), Role::Value),
        }
    }

    fn is_unknown_field(&self, key: &str) -> bool {
        let names_it = |sentence: &&str| {
            let path = sentence.trim_end_matches('"').strip_suffix(key);
            path.is_some_and(|path| path.ends_with(['.', '"']))
        };
        !key.is_empty() && self.unknown_fields.iter().any(names_it)
    }

    /// The model has the place of something in it, or a reader took an amount from it.
    fn is_pointed_at(&self, key: &str, node: Node) -> bool {
        let is_used = |key: &str, node: Node| {
            node.was(Use::Placed, self.uses)
                || self.is_unknown_field(key)
                || node.key().was(Use::Placed, self.uses)
                || (node.was(Use::Read, self.uses) && is_amount(key, node))
        };
        is_used(key, node) || holds(node, &is_used)
    }
}

/// Whether any value under `node` passes `test`, which also gets its key.
fn holds(node: Node, test: &dyn Fn(&str, Node) -> bool) -> bool {
    let items = node.items().map(|item| ("", item));
    let mut children = node.entries().chain(items);
    children.any(|(key, child)| test(key, child) || holds(child, test))
}

fn is_amount(key: &str, value: Node) -> bool {
    (is_resource_name(key) || key == "storage") && value.peek().is_some_and(is_figure)
}

fn holds_names(key: &str) -> bool {
    let key = key.strip_suffix('s').unwrap_or(key);
    let endings = ["name", "Name", "namespace", "Namespace", "key", "Key"];
    NAME_KEYS.contains(&key) || endings.iter().any(|ending| key.ends_with(ending))
}

/// A value of the same type, which is empty or zero only if the original is.
fn placeholder<'a>(node: Node) -> Kept<'a> {
    match node.value() {
        Value::Null => Kept::Null,
        Value::Bool(_) => Kept::Literal("true"),
        Value::Number(digits) if digits == "0" => Kept::Literal("0"),
        Value::Number(_) => Kept::Literal("1"),
        Value::String("") => Kept::Literal("\"\""),
        _ => Kept::Literal(PLACEHOLDER),
    }
}
