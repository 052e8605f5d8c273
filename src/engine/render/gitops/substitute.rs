//! Flux's `postBuild`: fills in `${name}` in the objects of a Kustomization.

use std::mem;

use super::catalog::{Catalog, Place, describe, pairs};
use super::release::Deployment;
use crate::engine::model::Limit;
use crate::engine::render::data::{Data, Value};
use crate::engine::render::error::RenderError;
use crate::text::Language;

const OPT_OUT: &str = "kustomize.toolkit.fluxcd.io/substitute";
const MAX_MEGABYTES: usize = 64;
const MAX_NESTING: usize = 8;

/// Parts of the keys under which a value may decide what runs, or how large it is.
const DECISIVE_WORDS: [&str; 16] = [
    "count",
    "cpu",
    "create",
    "disable",
    "enable",
    "hard",
    "instances",
    "limits",
    "memory",
    "mode",
    "namespace",
    "parallelism",
    "replica",
    "requests",
    "resources",
    "size",
];

/// Whether a value under `key` may change a number, unlike a host name or a password.
pub fn is_decisive(key: &str) -> bool {
    let key = key.to_lowercase().replace("account", "");
    DECISIVE_WORDS.iter().any(|word| key.contains(word))
}

#[derive(Default)]
pub struct Variables<'a> {
    /// None for a value that is encrypted.
    values: foldhash::HashMap<String, Option<Data>>,
    /// The last entry of `substituteFrom` whose object is not in the input. It may define any
    /// variable that is not in `values`.
    missing_source: Option<&'a Data>,
    written_bytes: usize,
    error: Option<RenderError>,
}

impl<'a> Variables<'a> {
    pub fn read(catalog: &Catalog, release: &'a Data, place: &Place) -> Result<Self, RenderError> {
        let post_build = release.at(&["spec", "postBuild"]);
        let mut variables = Variables::default();
        for reference in post_build.get("substituteFrom").items() {
            match catalog.find(reference, release, place)? {
                Some(object) => {
                    let named = pairs(object)
                        .into_iter()
                        .map(|(key, value)| (key.to_owned(), value));
                    variables.values.extend(named);
                }
                None if reference.get("optional").bool() == Some(true) => {}
                None => {
                    variables.values.clear();
                    variables.missing_source = Some(reference);
                }
            }
        }
        for (name, value) in post_build.get("substitute").entries() {
            variables.values.insert(name.clone(), Some(value.clone()));
        }
        Ok(variables)
    }

    /// An object that depends on an unknown value is left out, with an error.
    pub fn substitute(mut self, deployment: &mut Deployment) {
        // With no variables, Flux does not even fill in defaults.
        if self.values.is_empty() && self.missing_source.is_none() {
            return;
        }
        let mut first_error = None;
        deployment.objects.retain_mut(|object| {
            let opts_out = |key| object.at(&["metadata", key, OPT_OUT]).str() == Some("disabled");
            if !opts_out("labels") && !opts_out("annotations") {
                self.fill(object, false);
            }
            if object.depth() > Limit::Depth.max() {
                self.fail(too_large(object));
            }
            let error = self.error.take();
            let is_whole = error.is_none();
            first_error = first_error.take().or(error);
            is_whole
        });
        deployment.errors.extend(first_error);
    }

    fn fill(&mut self, data: &mut Data, decides: bool) {
        match &mut data.value {
            Value::List(items) => items.iter_mut().for_each(|item| self.fill(item, decides)),
            Value::Map(map) => {
                for (mut key, mut value) in mem::take(map) {
                    self.fill(&mut value, decides || is_decisive(&key));
                    if key.contains('$') {
                        key = self.expand(&key, &value, decides, 0);
                    }
                    map.insert(key, value);
                }
            }
            Value::String(text) if text.contains('$') => self.fill_string(data, decides),
            _ => {}
        }
    }

    fn fill_string(&mut self, data: &mut Data, decides: bool) {
        let text = data.str().unwrap_or_default();
        // A block of text may be a file of values or a patch.
        let decides = decides || text.lines().any(|line| self.hides_decision(line));
        let expanded = self.expand(text, data, decides, 0);
        if expanded == text {
            return;
        }
        let name = text
            .strip_prefix("${")
            .and_then(|rest| rest.strip_suffix('}'));
        let variable = name.and_then(|name| self.values.get(split_name(name).0)?.as_ref());
        let mut filled = variable.unwrap_or(data).derive(Value::String(expanded));
        // Flux writes the object as YAML, with no needless quotes, and reads it back afterwards.
        let is_quoted = text.contains(['\n', '\t'])
            || text.contains(": ")
            || text.contains(" #")
            || text.starts_with(|first| " !\"#%&'*,>@[]`{|}".contains(first))
            || text.ends_with([' ', ':']);
        if !is_quoted && let Ok(documents) = filled.parse_embedded() {
            filled.value = documents.into_iter().next().unwrap_or_default().value;
        }
        if let Some(variable) = variable
            && variable.value == filled.value
        {
            filled.origin = variable.origin.clone();
        }
        filled.key_origin = data.key_origin.take();
        *data = filled;
    }

    /// Whether `line` gives a decisive key a variable that is encrypted.
    fn hides_decision(&self, line: &str) -> bool {
        let Some((key, rest)) = line.split_once(": ${") else {
            return false;
        };
        is_decisive(key) && matches!(self.values.get(split_name(rest).0), Some(None))
    }

    /// What cannot be worked out stays as it is written, and is an error if it `decides`.
    fn expand(&mut self, text: &str, at: &Data, decides: bool, nesting: usize) -> String {
        let mut expanded = String::new();
        let mut rest = text;
        while let Some((before, after)) = rest.split_once('$') {
            expanded.push_str(before);
            let Some(inside) = after.strip_prefix('{') else {
                expanded.push('$');
                rest = after.strip_prefix('$').unwrap_or(after);
                continue;
            };
            let Some(end) = closing_brace(inside) else {
                expanded.push('$');
                rest = after;
                break;
            };
            let expression = &inside[..end];
            rest = &inside[end + 1..];
            let value = self
                .evaluate(expression, at, decides, nesting)
                .unwrap_or_else(|| {
                    let written = format!("${{{expression}}}");
                    if decides {
                        self.fail(at.error(Language::gitops_variable_unknown, &written));
                    }
                    written
                });
            self.written_bytes += value.len();
            if self.written_bytes > MAX_MEGABYTES * 1_000_000 {
                self.fail(too_large(at));
                break;
            }
            expanded.push_str(&value);
        }
        expanded + rest
    }

    fn evaluate(
        &mut self,
        expression: &str,
        at: &Data,
        decides: bool,
        nesting: usize,
    ) -> Option<String> {
        let (name, operation) = split_name(expression);
        if name.is_empty() || nesting > MAX_NESTING {
            return None;
        }
        let value = match (self.values.get(name), self.missing_source) {
            (Some(value), _) => value.as_ref()?.text().unwrap_or_default().replace('\n', ""),
            (None, Some(source)) => {
                self.fail(source.error(Language::gitops_missing_object, &describe(source)));
                return None;
            }
            (None, None) => String::new(),
        };
        if let Some(default) = [":=", ":-", "="]
            .iter()
            .find_map(|mark| operation.strip_prefix(mark))
        {
            if value.is_empty() {
                return Some(self.expand(default, at, decides, nesting + 1));
            }
            return Some(value);
        }
        transform(value, operation)
    }

    fn fail(&mut self, error: RenderError) {
        self.error.get_or_insert(error);
    }
}

fn too_large(at: &Data) -> RenderError {
    RenderError::new(at.origin.as_ref(), |language| {
        language.gitops_limit_variables(MAX_MEGABYTES as u64)
    })
}

/// A variable's name, and what is to be done with its value.
fn split_name(expression: &str) -> (&str, &str) {
    let end = expression.find(|letter: char| letter != '_' && !letter.is_ascii_alphanumeric());
    expression.split_at(end.unwrap_or(expression.len()))
}

fn closing_brace(text: &str) -> Option<usize> {
    let mut open = 1;
    for (index, _) in text.match_indices(['{', '}']) {
        if text[index..].starts_with('}') {
            open -= 1;
        } else if text[..index].ends_with('$') {
            open += 1;
        }
        if open == 0 {
            return Some(index);
        }
    }
    None
}

/// The shell's string functions that Flux documents. None for any other.
fn transform(value: String, operation: &str) -> Option<String> {
    if let Some(range) = operation.strip_prefix(':') {
        let (start, length) = match range.split_once(':') {
            Some((start, length)) => (start, length.parse().ok()?),
            None => (range, usize::MAX),
        };
        return Some(
            value
                .chars()
                .skip(start.parse().ok()?)
                .take(length)
                .collect(),
        );
    }
    if let Some(arguments) = operation.strip_prefix('/') {
        let count = if arguments.starts_with('/') {
            usize::MAX
        } else {
            1
        };
        let (old, new) = arguments.trim_start_matches('/').split_once('/')?;
        let is_plain = !old.starts_with(['#', '%']) && !arguments.contains(['$', '\\']);
        let longest = value.len().saturating_mul(new.len());
        if !is_plain || longest > MAX_MEGABYTES * 1_000_000 {
            return None;
        }
        return Some(value.replacen(old, new, count));
    }
    match operation {
        "" => Some(value),
        "^^" => Some(value.to_uppercase()),
        ",," => Some(value.to_lowercase()),
        _ => None,
    }
}
