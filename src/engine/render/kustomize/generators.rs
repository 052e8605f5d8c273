//! `configMapGenerator` and `secretGenerator`.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::json;
use sha2::{Digest, Sha256};

use super::fields::{field, is_set, item_text, list, required, string};
use super::loader::Loader;
use super::metadata::as_string;
use super::resource::{self, Resource};
use crate::engine::render::data::{Data, Value};
use crate::engine::render::error::RenderError;
use crate::engine::source::{Origin, Source, path};
use crate::text::Language;

const BASE64_LINE: usize = 70;

/// Makes the ConfigMap or Secret that `entry` describes. `defaults` are the `generatorOptions`.
pub fn generate(
    resources: &mut Vec<Resource>,
    kind: &str,
    entry: &Data,
    defaults: &Data,
    loader: &mut Loader,
    folder: &str,
) -> Result<(), RenderError> {
    let options = [defaults, field(entry, "options")];
    let is_on = |key| options.iter().any(|each| is_set(each, key));
    let mut object = entry.derive(Value::Null);
    *object.entry("apiVersion") = "v1".into();
    *object.entry("kind") = kind.into();
    let metadata = object.entry("metadata");
    for key in ["name", "namespace"] {
        // As a transformer's own file, a generator has these in its metadata.
        for holder in [field(entry, "metadata"), entry] {
            if !string(holder, key)?.is_empty() {
                *metadata.entry(key) = field(holder, key).clone();
            }
        }
    }
    if required(metadata, "name").is_err() {
        return Err(entry.error(Language::kustomize_invalid, "name"));
    }
    for key in ["labels", "annotations"] {
        for (name, value) in options.iter().flat_map(|each| field(each, key).entries()) {
            *metadata.entry(key).entry(name) = as_string(value);
        }
    }
    if kind == "Secret" {
        *object.entry("type") = field(entry, "type").str().unwrap_or("Opaque").into();
        object.entry("data").value = Value::Map(Default::default());
    }
    for (key, mut value) in read_pairs(entry, loader, folder)? {
        if kind == "Secret" {
            value = value.derive(Value::String(encode(value.str().unwrap_or_default())));
        }
        let slot = object.entry("data").entry(&key);
        if !slot.is_null() {
            return Err(value.error(Language::kustomize_duplicate, &key));
        }
        *slot = value;
    }
    if is_on("immutable") {
        *object.entry("immutable") = Value::Bool(true).into();
    }
    loader.budget.spend_bytes(object.size())?;
    loader
        .budget
        .spend_steps(resource::search_steps(resources))?;
    absorb(resources, object, entry, !is_on("disableNameSuffixHash"))
}

fn read_pairs(
    entry: &Data,
    loader: &mut Loader,
    folder: &str,
) -> Result<Vec<(String, Data)>, RenderError> {
    let mut pairs = Vec::new();
    let older_spelling = Some(field(entry, "env")).into_iter();
    for source in list(entry, "envs")?
        .iter()
        .chain(older_spelling.filter(|env| !env.is_null()))
    {
        let file = Arc::new(loader.file(folder, item_text(source, "envs")?, source)?);
        let mut line_start = 0;
        for line in file.text.split_inclusive('\n') {
            let content = line.trim_end_matches(['\r', '\n']);
            let end = line_start + content.len();
            line_start += line.len();
            let content = content.trim_start_matches('\u{feff}').trim_start();
            let (key, value) = content.split_once('=').unwrap_or((content, ""));
            if !key.is_empty() && !key.starts_with('#') {
                loader.budget.spend_bytes(size_of::<Data>())?;
                pairs.push((
                    key.to_owned(),
                    excerpt(&file, end - value.len()..end, false),
                ));
            }
        }
    }
    for literal in list(entry, "literals")? {
        let Some((key, value)) = item_text(literal, "literals")?.split_once('=') else {
            return Err(literal.error(Language::kustomize_invalid, "literals"));
        };
        let between = |quote| value.strip_prefix(quote)?.strip_suffix(quote);
        let unquoted = between('"').or(between('\'')).unwrap_or(value);
        pairs.push((
            key.to_owned(),
            literal.derive(Value::String(unquoted.to_owned())),
        ));
    }
    for source in list(entry, "files")? {
        let text = item_text(source, "files")?;
        let (key, relative) = text
            .split_once('=')
            .unwrap_or((path::file_name(text), text));
        let file = Arc::new(loader.file(folder, relative, source)?);
        // It may be a file of Helm values, which a fix can edit.
        pairs.push((key.to_owned(), excerpt(&file, 0..file.text.len(), true)));
    }
    Ok(pairs)
}

fn excerpt(file: &Arc<Source>, bytes: std::ops::Range<usize>, is_editable: bool) -> Data {
    Data {
        value: Value::String(file.text[bytes.clone()].to_owned()),
        origin: Some(Origin {
            file: file.clone(),
            bytes,
            is_editable,
            values_path: None,
        }),
        key_origin: None,
    }
}

/// Long values are broken into lines, which counts for the hash.
fn encode(text: &str) -> String {
    let encoded = STANDARD.encode(text);
    if encoded.len() < BASE64_LINE {
        return encoded;
    }
    let lines = encoded.as_bytes().chunks(BASE64_LINE);
    lines
        .map(|line| String::from_utf8_lossy(line) + "\n")
        .collect()
}

/// Adds `object`, or lets it merge with or replace the one of its name, as `behavior` says.
fn absorb(
    resources: &mut Vec<Resource>,
    object: Data,
    entry: &Data,
    needs_hash: bool,
) -> Result<(), RenderError> {
    let mut new = Resource::new(object);
    new.needs_hash = needs_hash;
    let behavior = string(entry, "behavior")?;
    let wanted = new.id();
    let failure = |message| Err(entry.error(message, &wanted.to_string()));
    let matches = resource::find(resources, |id| id == wanted);
    let old = match (&matches[..], matches!(behavior, "merge" | "replace")) {
        ([], false) => {
            resources.push(new);
            return Ok(());
        }
        ([index], true) => &mut resources[*index],
        ([], true) => return failure(Language::kustomize_generator_no_base),
        ([_], false) => return failure(Language::kustomize_generator_exists),
        _ => return failure(Language::kustomize_ambiguous),
    };
    let mut object = new.object;
    let metadata = object.entry("metadata");
    metadata.remove("namespace");
    for (key, value) in old.object.get("metadata").entries() {
        match key.as_str() {
            "name" | "namespace" => *metadata.entry(key) = value.clone(),
            "labels" | "annotations" => inherit(metadata, key, value),
            _ => {}
        }
    }
    if behavior == "merge" {
        for key in ["data", "binaryData"] {
            inherit(&mut object, key, old.object.get(key));
        }
    }
    old.object = object;
    old.needs_hash &= needs_hash;
    Ok(())
}

/// Gives the mapping `key` of `parent` those of the `old` pairs that it lacks.
fn inherit(parent: &mut Data, key: &str, old: &Data) {
    for (name, value) in old.entries() {
        let slot = parent.entry(key).entry(name);
        if slot.is_null() {
            *slot = as_string(value);
        }
    }
}

pub fn add_hash_to_name(resource: &mut Resource) {
    resource.remember_id();
    let name = format!("{}-{}", resource.id().name, hash(&resource.object));
    let slot = resource.object.entry("metadata").entry("name");
    *slot = slot.derive(Value::String(name));
}

fn hash(object: &Data) -> String {
    let sorted = |key| {
        let mut entries = serde_json::Map::new();
        for (name, value) in object.get(key).entries() {
            entries.insert(name.to_owned(), json!(value));
        }
        entries.into()
    };
    let mut content = serde_json::Map::new();
    let mut set = |key: &str, value| content.insert(key.to_owned(), value);
    set("kind", json!(object.get("kind")));
    set("name", json!(""));
    set("data", json!(""));
    let is_secret = object.get("kind").str() == Some("Secret");
    for key in [
        "data",
        if is_secret {
            "stringData"
        } else {
            "binaryData"
        },
    ] {
        if object.get(key).map().is_some() {
            set(key, sorted(key));
        }
    }
    if is_secret {
        set("type", json!(object.get("type")));
    }
    let mut text = serde_json::to_string(&content).unwrap_or_default();
    // Go escapes these in JSON.
    for letter in ['<', '>', '&', '\u{2028}', '\u{2029}'] {
        text = text.replace(letter, &format!("\\u{:04x}", letter as u32));
    }
    // Hexadecimal, with the digits that could spell words swapped for consonants.
    let digit = |nibble: u8| char::from(b"gh2k456789mbcdtf"[usize::from(nibble)]);
    let digest = Sha256::digest(text);
    digest[..5]
        .iter()
        .flat_map(|byte| [digit(byte >> 4), digit(byte & 15)])
        .collect()
}
