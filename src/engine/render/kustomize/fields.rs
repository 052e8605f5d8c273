//! The fields of a kustomization, read as Go reads them: in any case, and strictly typed.

use crate::engine::render::data::{Data, Value};
use crate::engine::render::error::RenderError;
use crate::text::Language;

/// The value of `key`; null if there is none.
pub fn field<'a>(parent: &'a Data, key: &str) -> &'a Data {
    let mut entries = parent.entries();
    match entries.find(|(name, _)| name.eq_ignore_ascii_case(key)) {
        Some((_, value)) => value,
        None => parent.get(key),
    }
}

pub fn list<'a>(parent: &'a Data, key: &str) -> Result<&'a [Data], RenderError> {
    let value = field(parent, key);
    match value.value {
        Value::Null | Value::List(_) => Ok(value.items()),
        _ => Err(invalid(parent, key)),
    }
}

/// Empty if it is missing.
pub fn string<'a>(parent: &'a Data, key: &str) -> Result<&'a str, RenderError> {
    match &field(parent, key).value {
        Value::Null => Ok(""),
        Value::String(text) => Ok(text),
        _ => Err(invalid(parent, key)),
    }
}

pub fn required<'a>(parent: &'a Data, key: &str) -> Result<&'a str, RenderError> {
    match string(parent, key)? {
        "" => Err(invalid(parent, key)),
        text => Ok(text),
    }
}

/// Zero if it is missing.
pub fn integer(parent: &Data, key: &str) -> Result<i64, RenderError> {
    match &field(parent, key).value {
        Value::Null => Ok(0),
        Value::Number(digits) => digits.parse().map_err(|_| invalid(parent, key)),
        _ => Err(invalid(parent, key)),
    }
}

pub fn is_set(parent: &Data, key: &str) -> bool {
    field(parent, key).bool() == Some(true)
}

/// The text of an item in the list `key`.
pub fn item_text<'a>(item: &'a Data, key: &str) -> Result<&'a str, RenderError> {
    item.str()
        .ok_or_else(|| item.error(Language::kustomize_invalid, key))
}

/// Kustomize refuses a field that it does not know, so a typo never passes for a default.
pub fn check_known(parent: &Data, known: &[&str]) -> Result<(), RenderError> {
    for (key, value) in parent.entries() {
        if !known.iter().any(|name| name.eq_ignore_ascii_case(key)) {
            let mut error = value.error(Language::kustomize_unknown_field, key);
            error.origin = value.key_origin.clone();
            return Err(error);
        }
    }
    Ok(())
}

pub fn invalid(parent: &Data, key: &str) -> RenderError {
    let value = field(parent, key);
    let culprit = if value.is_null() { parent } else { value };
    culprit.error(Language::kustomize_invalid, key)
}
