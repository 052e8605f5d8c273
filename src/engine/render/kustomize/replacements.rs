//! `replacements`: copies a field of one object into fields of others.

use std::slice;

use super::budget::{Budget, check_depth};
use super::field_path::{self, Writer};
use super::field_spec::KindFilter;
use super::fields::{field, integer, invalid, is_set, item_text, list, string};
use super::loader::Loader;
use super::resource::{self, Id, Resource};
use super::selector::Selector;
use crate::engine::render::data::{Data, Value};
use crate::engine::render::error::RenderError;
use crate::text::Language;

const DEFAULT_PATH: &str = "metadata.name";

/// Applies an entry of `replacements`, which may name a file of them.
pub fn apply(
    resources: &mut [Resource],
    entry: &Data,
    loader: &mut Loader,
    folder: &str,
) -> Result<(), RenderError> {
    if field(entry, "path").is_null() {
        return replace(resources, entry, &loader.budget);
    }
    let documents = loader.documents(folder, field(entry, "path"))?;
    let document = documents.first().ok_or_else(|| invalid(entry, "path"))?;
    let replacements = match &document.value {
        Value::List(items) => items,
        _ => slice::from_ref(document),
    };
    for replacement in replacements {
        replace(resources, replacement, &loader.budget)?;
    }
    Ok(())
}

fn replace(
    resources: &mut [Resource],
    replacement: &Data,
    budget: &Budget,
) -> Result<(), RenderError> {
    let value = match (
        field(replacement, "source"),
        field(replacement, "sourceValue"),
    ) {
        (source, literal) if source.is_null() == literal.is_null() => {
            return Err(invalid(replacement, "source"));
        }
        (source, literal) if source.is_null() => literal.clone(),
        (source, _) => source_value(resources, source, budget)?,
    };
    if field(replacement, "targets").is_null() {
        return Err(invalid(replacement, "targets"));
    }
    for target in list(replacement, "targets")? {
        let select = Selector::read_field(target, "select")?;
        let rejects = list(target, "reject")?.iter().map(Selector::read);
        let rejects = rejects.collect::<Result<Vec<_>, _>>()?;
        for selector in rejects.iter().chain([&select]) {
            selector.spend_on(resources, budget)?;
        }
        for resource in &mut *resources {
            let is_selected = select.matches_any_id(resource)
                && select.matches_metadata(&resource.object)
                && !rejects.iter().any(|reject| reject.rejects(resource));
            if is_selected {
                write(&mut resource.object, target, &value, budget)?;
            }
        }
    }
    Ok(())
}

fn source_value(
    resources: &[Resource],
    source: &Data,
    budget: &Budget,
) -> Result<Data, RenderError> {
    let kinds = KindFilter::read(source)?;
    let (name, namespace) = (string(source, "name")?, string(source, "namespace")?);
    let is_source = |id: Id| {
        kinds.gvk().selects(id.gvk)
            && (name.is_empty() || name == id.name)
            && (namespace.is_empty() || namespace == id.namespace)
    };
    budget.spend_steps(resource::search_steps(resources))?;
    let wanted = Id::new(kinds.gvk(), name, namespace).to_string();
    let object = match resource::find(resources, is_source)[..] {
        [index] => &resources[index].object,
        [] => return Err(source.error(Language::kustomize_no_source, &wanted)),
        _ => return Err(source.error(Language::kustomize_ambiguous, &wanted)),
    };
    let path = match string(source, "fieldPath")? {
        "" => DEFAULT_PATH,
        path => path,
    };
    let value = match field_path::get(object, &field_path::parse(path)) {
        Some(value) if !value.is_null() => budget.copy(value)?,
        _ => return Err(not_found(source, path, object)),
    };
    let options = field(source, "options");
    let delimiter = string(options, "delimiter")?;
    if delimiter.is_empty() {
        return Ok(value);
    }
    let text = value.text().ok_or_else(|| invalid(options, "delimiter"))?;
    let index = usize::try_from(integer(options, "index")?).ok();
    match index.and_then(|index| text.split(delimiter).nth(index)) {
        Some(part) => Ok(value.derive(Value::String(part.to_owned()))),
        None => Err(invalid(options, "index")),
    }
}

fn write(
    object: &mut Data,
    target: &Data,
    value: &Data,
    budget: &Budget,
) -> Result<(), RenderError> {
    let options = field(target, "options");
    let writer = Writer {
        create: is_set(options, "create"),
        budget,
        set: &|old| set(old, value, options, budget),
    };
    let default_path = [target.derive(Value::String(DEFAULT_PATH.to_owned()))];
    let entries = match list(target, "fieldPaths")? {
        [] => &default_path,
        entries => entries,
    };
    for entry in entries {
        let text = item_text(entry, "fieldPaths")?;
        let path = field_path::parse(text);
        check_depth(path.len() + value.depth())?;
        if !field_path::enters_crd_schema(&path) && writer.write(object, &path)? == 0 {
            return Err(not_found(entry, text, object));
        }
    }
    Ok(())
}

fn set(old: &mut Data, value: &Data, options: &Data, budget: &Budget) -> Result<(), RenderError> {
    let mut new = budget.copy(value)?;
    let delimiter = string(options, "delimiter")?;
    if !delimiter.is_empty() {
        let mut parts: Vec<&str> = old.text().unwrap_or_default().split(delimiter).collect();
        let part = value.text().unwrap_or_default();
        match usize::try_from(integer(options, "index")?) {
            Err(_) => parts.insert(0, part),
            Ok(index) if index < parts.len() => parts[index] = part,
            Ok(_) => parts.push(part),
        }
        budget.spend_bytes(old.size())?;
        new = value.derive(Value::String(parts.join(delimiter)));
    }
    // A scalar keeps its type, and takes only the text.
    match (&old.value, new.text()) {
        (Value::Map(_) | Value::List(_), _) | (Value::Null, None) => {}
        (Value::String(_), text) => new.value = Value::String(text.unwrap_or_default().to_owned()),
        (Value::Null, Some(text)) => new.value = plain_scalar(text),
        (_, text) => {
            let text = text.unwrap_or_default();
            let typed = plain_scalar(text);
            if std::mem::discriminant(&typed) != std::mem::discriminant(&old.value) {
                return Err(value.error(Language::kustomize_replacement_type, text));
            }
            new.value = typed;
        }
    }
    new.key_origin = old.key_origin.take();
    *old = new;
    Ok(())
}

/// What `text` means in YAML when it has no quotes.
fn plain_scalar(text: &str) -> Value {
    match text {
        "" | "null" | "~" => Value::Null,
        "true" | "True" | "TRUE" => Value::Bool(true),
        "false" | "False" | "FALSE" => Value::Bool(false),
        _ => match text.parse::<serde_json::Number>() {
            Ok(_) => Value::Number(text.to_owned()),
            Err(_) => Value::String(text.to_owned()),
        },
    }
}

pub fn not_found(entry: &Data, path: &str, object: &Data) -> RenderError {
    let (path, id) = (path.to_owned(), Id::of(object).to_string());
    RenderError::new(entry.origin.as_ref(), move |language| {
        language.kustomize_field_not_found(&path, &id)
    })
}
