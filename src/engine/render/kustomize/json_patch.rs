//! JSON patches (RFC 6902), as lenient as Kustomize's. Libraries for them work on plain JSON,
//! which would lose the origins.

use super::budget::{Budget, check_depth};
use super::field_path::enters_crd_schema;
use super::fields::invalid;
use super::resource::Id;
use crate::engine::render::data::{Data, Value};
use crate::engine::render::error::RenderError;

pub fn apply(object: &mut Data, operations: &[Data], budget: &Budget) -> Result<(), RenderError> {
    for operation in operations {
        apply_one(object, operation, budget)?;
    }
    Ok(())
}

fn apply_one(object: &mut Data, operation: &Data, budget: &Budget) -> Result<(), RenderError> {
    let id = Id::of(object).to_string();
    let not_found = |key: &str| {
        let (path, id) = (
            operation.get(key).text().unwrap_or_default().to_owned(),
            id.clone(),
        );
        RenderError::new(operation.get(key).origin.as_ref(), move |language| {
            language.kustomize_field_not_found(&path, &id)
        })
    };
    let path = pointer(operation, "path")?;
    if enters_crd_schema(&path) {
        return Ok(());
    }
    let name = operation.get("op").str().unwrap_or_default();
    let mut value = match name {
        "add" | "replace" => budget.copy(operation.get("value"))?,
        "remove" => {
            return take(object, &path)
                .map(drop)
                .ok_or_else(|| not_found("path"));
        }
        "move" => take(object, &pointer(operation, "from")?).ok_or_else(|| not_found("from"))?,
        "copy" => {
            let source = look_up(object, &pointer(operation, "from")?);
            budget.copy(source.ok_or_else(|| not_found("from"))?)?
        }
        "test" if look_up(object, &path) == Some(operation.get("value")) => return Ok(()),
        "test" => {
            return Err(RenderError::new(
                operation.origin.as_ref(),
                move |language| language.kustomize_test_failed(&id),
            ));
        }
        _ => return Err(invalid(operation, "op")),
    };
    budget.spend_steps(value.size() / size_of::<Data>())?;
    check_depth(path.len() + value.depth())?;
    // The key is written in the path.
    value.key_origin = operation.get("path").derive(Value::Null).origin;
    put(object, &path, value, name == "replace").ok_or_else(|| not_found("path"))
}

fn pointer(operation: &Data, key: &str) -> Result<Vec<String>, RenderError> {
    let text = operation.get(key).str();
    let text = text.ok_or_else(|| invalid(operation, key))?;
    let unescape = |step: &str| step.replace("~1", "/").replace("~0", "~");
    // Whatever stands before the first slash is ignored.
    Ok(text.split('/').skip(1).map(unescape).collect())
}

/// A negative index counts from the end.
fn index(step: &str, length: usize) -> Option<usize> {
    let index = match step.parse::<isize>().ok()? {
        from_end if from_end < 0 => length.checked_add_signed(from_end)?,
        from_start => from_start.unsigned_abs(),
    };
    if index < length { Some(index) } else { None }
}

fn descend<'a>(mut data: &'a mut Data, path: &[String]) -> Option<&'a mut Data> {
    for step in path {
        data = match &mut data.value {
            Value::Map(map) => map.get_mut(step)?,
            Value::List(items) => {
                let at = index(step, items.len())?;
                &mut items[at]
            }
            _ => return None,
        };
    }
    Some(data)
}

/// A missing key of a mapping that is there reads as null.
fn look_up<'a>(object: &'a mut Data, path: &[String]) -> Option<&'a Data> {
    let Some((last, parents)) = path.split_last() else {
        return Some(object);
    };
    let parent = descend(object, parents)?;
    match &parent.value {
        Value::Map(_) => Some(parent.get(last)),
        Value::List(items) => items.get(index(last, items.len())?),
        _ => None,
    }
}

fn take(object: &mut Data, path: &[String]) -> Option<Data> {
    let (last, parents) = path.split_last()?;
    match &mut descend(object, parents)?.value {
        Value::Map(map) => map.shift_remove(last),
        Value::List(items) => Some(items.remove(index(last, items.len())?)),
        _ => None,
    }
}

fn put(object: &mut Data, path: &[String], value: Data, replaces: bool) -> Option<()> {
    let Some((last, parents)) = path.split_last() else {
        if !replaces {
            return None;
        }
        *object = value;
        return Some(());
    };
    match &mut descend(object, parents)?.value {
        // Unlike the RFC, Kustomize lets `replace` add a key.
        Value::Map(map) => drop(map.insert(last.clone(), value)),
        Value::List(items) if replaces => {
            let at = index(last, items.len())?;
            items[at] = value;
        }
        Value::List(items) if last == "-" => items.push(value),
        Value::List(items) => items.insert(index(last, items.len() + 1)?, value),
        _ => return None,
    }
    Some(())
}
