//! Values files, as the values that templates see.

use std::rc::Rc;

use super::chart::check_values;
use super::origins::{KeyPath, OriginTable, Written};
use super::release::Release;
use super::set;
use crate::engine::read::syntax::{self, resolve_plain};
use crate::engine::render::data::{self, Data};
use crate::engine::render::error::RenderError;
use crate::engine::render::template::{Map, Value};

/// What the user gave: the values files, then each `--set`, then each `--set-string`.
pub fn given<'a>(release: &'a Release, origins: &mut OriginTable<'a>) -> Result<Map, RenderError> {
    release.values.iter().try_for_each(check_values)?;
    let values = stack(&release.values, &KeyPath::None, origins);
    for as_string in [false, true] {
        for set in release.set.iter().filter(|set| set.as_string == as_string) {
            let mark = origins.add(Written::BySet(set.origin.as_ref()), KeyPath::None);
            if set::apply(set, mark, &values).is_none() {
                let text = set.text.clone();
                return Err(RenderError::new(set.origin.as_ref(), move |language| {
                    language.helm_bad_set(&text)
                }));
            }
        }
    }
    Ok(values)
}

/// Merges documents of values. Maps merge, and of all else the later one wins, even a null.
pub fn stack<'a>(documents: &'a [Data], path: &KeyPath, origins: &mut OriginTable<'a>) -> Map {
    let stacked = Map::default();
    for document in documents {
        if let Some(layer) = convert(document, path.clone(), origins).as_map() {
            overlay(&stacked, layer);
        }
    }
    stacked
}

fn overlay(below: &Map, above: &Map) {
    for (key, mut value) in above.entries() {
        if let (Some(old), Some(new)) = (below.get_map(&key), value.as_map()) {
            overlay(&old, new);
            value = Value::from(old).marked(value.mark);
        }
        below.insert(key, value);
    }
}

fn convert<'a>(data: &'a Data, path: KeyPath, origins: &mut OriginTable<'a>) -> Value {
    let value = match &data.value {
        data::Value::Null => Value::default(),
        data::Value::Bool(truth) => (*truth).into(),
        data::Value::Number(digits) => digits.parse().unwrap_or(0.0).into(),
        data::Value::String(text) => text.as_str().into(),
        data::Value::List(items) => Value::list(
            items
                .iter()
                .map(|item| convert(item, KeyPath::None, origins))
                .collect(),
        ),
        data::Value::Map(entries) => {
            let map = Map::default();
            for (written, member) in entries {
                let key = resolve_key(written, member);
                let path = path.join(&key);
                map.insert(key, convert(member, path, origins));
            }
            map.into()
        }
    };
    value.marked(origins.add(Written::InFile(data), path))
}

/// Without quotes, a key such as `on` or `010` reaches a template as `true` or `8`.
fn resolve_key(written: &str, member: &Data) -> Rc<str> {
    let is_plain = member
        .key_origin
        .as_ref()
        .is_some_and(|origin| origin.bytes.len() == written.len());
    match resolve_plain(written) {
        syntax::Value::Bool(truth) if is_plain => truth.to_string().into(),
        syntax::Value::Number(digits) if is_plain => digits.into(),
        _ => written.into(),
    }
}
