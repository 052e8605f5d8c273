//! Reads typed values as the API server decodes them, and notes in its words what it would refuse.

use std::rc::Rc;

use super::unknown_field;
use crate::engine::model::{
    Body, Cause, Feature, FieldError, Labels, Meta, Object, ResourceList, Span, Spanned,
    UnknownFieldHint, WrittenQuantity,
};
use crate::engine::quantity::ParseQuantityError;
use crate::engine::read::syntax::{Node, PathStep, Value};

/// Working out a field error's path takes a search, and nobody reads further than this.
const MAX_FIELD_ERRORS: usize = 32;

/// The Go struct under each key, which the server names when a field of it has the wrong type.
const STRUCTS: &[(&str, &str)] = &[
    ("containers", "Container"),
    ("env", "EnvVar"),
    ("initContainers", "Container"),
    ("jobTemplate", "JobTemplateSpec"),
    ("limits", "LimitRangeItem"),
    ("metadata", "ObjectMeta"),
    ("metrics", "MetricSpec"),
    ("ports", "ContainerPort"),
    ("readinessProbe", "Probe"),
    ("resources", "ResourceRequirements"),
    ("rollingUpdate", "RollingUpdateDeployment"),
    ("strategy", "DeploymentStrategy"),
    ("target", "MetricTarget"),
    ("template", "PodTemplateSpec"),
    ("tolerations", "Toleration"),
    ("volumes", "Volume"),
];

/// The reading of one object. An absent or null value is never a field error here.
pub struct Decoder<'a> {
    pub meta: Meta,
    pub field_errors: Vec<FieldError>,
    root: Node<'a>,
}

impl<'a> Decoder<'a> {
    /// Field paths count from `root`.
    pub fn new(root: Node<'a>, meta: Meta) -> Decoder<'a> {
        Decoder {
            meta,
            field_errors: Vec::new(),
            root,
        }
    }

    pub fn root(&self) -> Node<'a> {
        self.root
    }

    pub fn finish(self, body: Body) -> Rc<Object> {
        Rc::new(Object {
            meta: self.meta,
            body,
            field_errors: self.field_errors,
        })
    }

    /// A number or a boolean is a field error, and is taken as written.
    pub fn string(&mut self, node: Node<'a>) -> Option<&'a str> {
        self.string_in(node, node)
    }

    /// A string that is not empty.
    pub fn text(&mut self, node: Node<'a>) -> Option<String> {
        self.string(node)
            .filter(|text| !text.is_empty())
            .map(String::from)
    }

    pub fn strings(&mut self, node: Node<'a>) -> Vec<String> {
        self.list(node, "[]string")
            .filter_map(|item| self.string(item).map(String::from))
            .collect()
    }

    /// A quoted number is a field error, and is taken as meant.
    pub fn int32(&mut self, node: Node<'a>) -> Option<Spanned<i64>> {
        self.int(node, "int32", i32::MAX.into())
    }

    pub fn int64(&mut self, node: Node<'a>) -> Option<Spanned<i64>> {
        self.int(node, "int64", i64::MAX)
    }

    pub fn bool(&mut self, node: Node<'a>) -> Option<bool> {
        if node.is_null() || node.bool().is_some() {
            return node.bool();
        }
        let meant = node
            .str()
            .and_then(|text| text.to_ascii_lowercase().parse::<bool>().ok());
        self.wrong_type(node, node, "bool", meant.map(|value| value.to_string()));
        meant
    }

    /// A list's items. `go_type` is the whole list's, such as `[]v1.Container`.
    pub fn list(
        &mut self,
        node: Node<'a>,
        go_type: &str,
    ) -> impl Iterator<Item = Node<'a>> + Clone + use<'a> {
        if !node.is_list() && !node.is_null() {
            self.wrong_type(node, node, go_type, None);
        }
        node.items()
    }

    /// Checks that it is a mapping, whatever its keys.
    pub fn map(&mut self, node: Node<'a>, go_type: &str) -> Node<'a> {
        if !node.is_map() && !node.is_null() {
            self.wrong_type(node, node, go_type, None);
        }
        node
    }

    /// Checks that it is a mapping with no other keys than `known`.
    pub fn fields(
        &mut self,
        node: Node<'a>,
        go_type: &str,
        known: &'static [&'static str],
    ) -> Node<'a> {
        if self.map(node, go_type).has_only(known) {
            return node;
        }
        let first = self.field_errors.len();
        for (key, value) in node.entries().filter(|(key, _)| !known.contains(key)) {
            if self.field_errors.len() < MAX_FIELD_ERRORS {
                let siblings = self.field_errors.get_mut(first..).unwrap_or_default();
                let hint = unknown_field::explain(
                    &unknown_field::Found {
                        key,
                        value,
                        parent: node,
                        go_type,
                        known,
                    },
                    siblings,
                );
                self.unknown_field(value, hint);
            }
        }
        node
    }

    /// Checks an object's own keys, and those of its `spec`, which it returns.
    pub fn spec(
        &mut self,
        object: Node<'a>,
        go_type: &str,
        known: &'static [&'static str],
    ) -> Node<'a> {
        let spec = self.unchecked_spec(object);
        self.fields(spec, go_type, known)
    }

    /// Checks an object's own keys, and returns its `spec`.
    pub fn unchecked_spec(&mut self, object: Node<'a>) -> Node<'a> {
        self.fields(
            object,
            "",
            &["apiVersion", "kind", "metadata", "spec", "status"],
        )
        .get("spec")
    }

    pub fn unknown_field(&mut self, value: Node<'a>, hint: UnknownFieldHint) {
        // What a cluster returned is a field there, even if it is newer than podfit.
        if !self.meta.live || !matches!(hint, UnknownFieldHint::Unrelated) {
            let sentence = format!("unknown field \"{}\"", self.path(value));
            // Unlike `span`, this does not make Share keep the key: the error may yet be discarded.
            let span = value.key().first_span();
            self.note(span, sentence, Cause::UnknownField(hint));
        }
    }

    /// Notes that the object uses something that versions treat differently, if `node` is set.
    pub fn note_feature(&mut self, feature: Feature, node: Node<'a>) {
        if !node.is_null() {
            self.meta.features.push(node.key().spanned(feature));
        }
    }

    /// Labels, or any other mapping of strings that is kept.
    pub fn labels(&mut self, node: Node<'a>) -> Labels {
        let entries = self.map(node, "map[string]string").entries();
        let label = |(key, value): (&str, _)| {
            (
                key.to_owned(),
                self.string_in(node, value).unwrap_or_default().to_owned(),
            )
        };
        Labels(entries.map(label).collect())
    }

    /// Checks a mapping of strings without decoding them, since an annotation may be long.
    pub fn annotations(&mut self, node: Node<'a>) -> Node<'a> {
        for (_, value) in self
            .map(node, "map[string]string")
            .entries()
            .filter(|(_, value)| !value.is_string())
        {
            self.string_in(node, value);
        }
        node
    }

    pub fn resource_list(&mut self, node: Node<'a>) -> ResourceList {
        let entries = self.map(node, "v1.ResourceList").entries();
        let mut list = ResourceList {
            entries: Vec::with_capacity(entries.len()),
            block: node.written_block(),
        };
        list.entries
            .extend(entries.filter_map(|(name, value)| self.quantity(name, value)));
        list
    }

    /// An amount of the resource `name`. A null is 0.
    pub fn quantity(&mut self, name: &str, node: Node<'a>) -> Option<WrittenQuantity> {
        if node.is_map() || node.is_list() {
            let cause = Cause::WrongType {
                correction: None,
                hides_resources: true,
            };
            self.note(
                node.key().span(),
                ParseQuantityError::Form.to_string(),
                cause,
            );
            return None;
        }
        let text = node.sent().unwrap_or("0".into());
        node.exists()
            .then(|| WrittenQuantity::parse(name, &text, node.key().span(), node.span()))
    }

    /// Notes that validation refuses a value: `detail` is such as `Invalid value: 0: must be
    /// greater than 0`.
    pub fn invalid(&mut self, node: Node<'a>, detail: &str) {
        if self.field_errors.len() < MAX_FIELD_ERRORS {
            self.note(
                node.first_span().or(self.meta.span),
                format!("{}: {detail}", self.path(node)),
                Cause::Invalid,
            );
        }
    }

    /// Notes that a string is none of those that its field allows.
    pub fn unsupported(&mut self, node: Node<'a>, given: &str, allowed: &[&str]) {
        self.invalid(
            node,
            &format!(
                "Unsupported value: \"{given}\": supported values: \"{}\"",
                allowed.join("\", \"")
            ),
        );
    }

    /// Notes that a mapping lacks `key`.
    pub fn required(&mut self, parent: Node<'a>, key: &str) {
        self.invalid_at(parent, key, "Required value");
    }

    /// Like [`Decoder::invalid`], for a key that may be absent.
    pub fn invalid_at(&mut self, parent: Node<'a>, key: &str, detail: &str) {
        if parent.exists() && self.field_errors.len() < MAX_FIELD_ERRORS {
            let sentence = format!("{}.{key}: {detail}", self.path(parent));
            let span = parent
                .get(key)
                .key()
                .span()
                .or(parent.key().span())
                .or(parent.first_span());
            self.note(
                span,
                sentence.trim_start_matches('.').to_owned(),
                Cause::Invalid,
            );
        }
    }

    /// A value that is reached twice, through an alias, has one field error.
    pub fn note(&mut self, span: Span, sentence: String, cause: Cause) {
        if self.field_errors.len() < MAX_FIELD_ERRORS
            && !self
                .field_errors
                .iter()
                .any(|field_error| field_error.span == span && field_error.sentence == sentence)
        {
            self.field_errors.push(FieldError {
                span,
                sentence,
                cause,
            });
        }
    }

    /// Such as `spec.containers[0].name`.
    pub fn path(&self, node: Node<'a>) -> String {
        let steps = self.root.path_to(node).into_iter().map(|step| match step {
            PathStep::Key("<<") => String::new(),
            PathStep::Key(key) => format!(".{key}"),
            PathStep::Index(index) => format!("[{index}]"),
        });
        steps.collect::<String>().trim_start_matches('.').to_owned()
    }

    /// `field` is what the server names: the value itself, or the mapping of strings that holds it.
    fn string_in(&mut self, field: Node<'a>, node: Node<'a>) -> Option<&'a str> {
        match node.value() {
            Value::Null => None,
            Value::String(text) => Some(text),
            _ => {
                self.wrong_type(
                    field,
                    node,
                    "string",
                    node.text().map(|text| format!("\"{text}\"")),
                );
                node.text()
            }
        }
    }

    fn int(&mut self, node: Node<'a>, go_type: &str, most: i64) -> Option<Spanned<i64>> {
        if node.is_null() {
            return None;
        }
        let fits = |value: &i64| (-most - 1..=most).contains(value);
        let value = node.int().filter(fits).or_else(|| {
            let meant = node.str().and_then(|text| text.parse().ok()).filter(fits);
            self.wrong_type(node, node, go_type, meant.map(|value| value.to_string()));
            meant
        });
        value.map(|value| node.spanned(value))
    }

    fn wrong_type(
        &mut self,
        field: Node<'a>,
        node: Node<'a>,
        go_type: &str,
        correction: Option<String>,
    ) {
        if self.field_errors.len() >= MAX_FIELD_ERRORS {
            return;
        }
        let given = match node.value() {
            Value::Number(digits) if go_type.starts_with("int") => format!("number {digits}"),
            Value::Number(_) => "number".to_owned(),
            Value::Bool(_) => "bool".to_owned(),
            Value::String(_) | Value::Null => "string".to_owned(),
            Value::List => "array".to_owned(),
            Value::Map => "object".to_owned(),
        };
        let sentence = if self.meta.group == "podfit" {
            let wanted = match go_type {
                "string" | "bool" => go_type,
                "int32" | "int64" => "whole number",
                _ if go_type.starts_with("[]") => "list",
                _ => "mapping",
            };
            format!("{}: Invalid value: must be a {wanted}", self.path(node))
        } else {
            let field = self.go_field(field);
            format!("json: cannot unmarshal {given} into Go struct field {field} of type {go_type}")
        };
        let hides_resources =
            unknown_field::holds_resources(field.key().text().unwrap_or_default());
        let span = if node.text().is_some() {
            node.span()
        } else {
            node.key().span().or(node.first_span())
        };
        self.note(
            span,
            sentence,
            Cause::WrongType {
                correction,
                hides_resources,
            },
        );
    }

    /// The struct that holds a field, and then the field's path with no indexes.
    fn go_field(&self, field: Node<'a>) -> String {
        let key = |step| {
            if let PathStep::Key(key) = step {
                Some(key).filter(|key| *key != "<<")
            } else {
                None
            }
        };
        let keys: Vec<&str> = self
            .root
            .path_to(field)
            .into_iter()
            .filter_map(key)
            .collect();
        let holder = match keys.as_slice() {
            [] | [_] => self.meta.kind.clone(),
            ["spec", _] => format!("{}Spec", self.meta.kind),
            [.., "jobTemplate", "spec", _] => "JobSpec".to_owned(),
            [.., "template", "spec", _] => "PodSpec".to_owned(),
            [.., parent, _] => STRUCTS
                .iter()
                .find(|(key, _)| key == parent)
                .map_or("", |known| known.1)
                .to_owned(),
        };
        format!("{holder}.{}", keys.join("."))
    }
}
