//! Functions on maps. `set`, `unset` and the merges change their first argument.

use crate::engine::render::template::error::Result;
use crate::engine::render::template::runtime::{ANY, Call, Function, Runtime};
use crate::engine::render::template::text::Text;
use crate::engine::render::template::value::{Map, Value};

pub const FUNCTIONS: &[Function] = &[
    ("dict", 0..=ANY, |call| {
        let map = Map::default();
        for index in (0..call.arguments.len()).step_by(2) {
            let value = call
                .arguments
                .get(index + 1)
                .cloned()
                .unwrap_or_else(|| "".into());
            map.insert(&*call.printed(index)?, value);
        }
        Ok(map.into())
    }),
    ("get", 2..=2, |call| {
        Ok(call.map(0)?.get(call.str(1)?).unwrap_or_else(|| "".into()))
    }),
    ("hasKey", 2..=2, |call| {
        Ok(call.map(0)?.get(call.str(1)?).is_some().into())
    }),
    ("set", 3..=3, |call| {
        if call.value(0).is_nil() {
            return Err(call.error("assignment to entry in nil map"));
        }
        let map = call.map(0)?;
        call.runtime
            .set(&map, call.str(1)?.into(), call.value(2).clone())?;
        Ok(in_place_of_first(call, map))
    }),
    ("unset", 2..=2, |call| {
        let map = call.map(0)?;
        map.remove(call.str(1)?);
        Ok(in_place_of_first(call, map))
    }),
    ("pluck", 1..=ANY, |call| {
        let mut found = Vec::new();
        for index in 1..call.arguments.len() {
            found.extend(call.map(index)?.get(call.str(0)?));
        }
        Ok(Value::list(found))
    }),
    // Go gives keys and values in a random order, so the sorted one is as good as any.
    ("keys", 0..=ANY, |call| {
        let mut keys = Vec::new();
        for index in 0..call.arguments.len() {
            for (key, _) in call.entries(index)? {
                call.budget().allocate(size_of::<Text>() + key.len())?;
                keys.push(Value::from(&*key));
            }
        }
        Ok(Value::strings(keys))
    }),
    ("values", 1..=1, |call| {
        Ok(Value::list(
            call.entries(0)?
                .into_iter()
                .map(|(_, value)| value)
                .collect(),
        ))
    }),
    ("pick", 1..=ANY, |call| {
        let (map, picked) = (call.map(0)?, Map::default());
        for index in 1..call.arguments.len() {
            let key = call.str(index)?;
            if let Some(value) = map.get(key) {
                call.budget().allocate(key.len())?;
                picked.insert(key, value);
            }
        }
        Ok(in_place_of_first(call, picked))
    }),
    ("omit", 1..=ANY, |call| {
        let kept: Map = call.entries(0)?.into_iter().collect();
        for index in 1..call.arguments.len() {
            kept.remove(call.str(index)?);
        }
        Ok(in_place_of_first(call, kept))
    }),
    ("merge", 1..=ANY, |call| merge_all(call, false)),
    ("mergeOverwrite", 1..=ANY, |call| merge_all(call, true)),
    ("dig", 3..=ANY, dig),
];

fn in_place_of_first(call: &Call, map: Map) -> Value {
    Value::from(map).marked(call.value(0).mark)
}

fn merge_all(call: &Call, overwrites: bool) -> Result<Value> {
    let target = call.map(0)?;
    for index in 1..call.arguments.len() {
        merge(&target, &call.map(index)?, overwrites, call.runtime)?;
    }
    Ok(in_place_of_first(call, target))
}

/// As the library mergo does it: `false`, zero and other empty values count as not set.
fn merge(target: &Map, source: &Map, overwrites: bool, runtime: &Runtime) -> Result<()> {
    let _level = runtime.budget.enter()?;
    runtime.budget.step(source.len())?;
    for (key, new) in source.entries() {
        runtime.budget.read(key.len())?;
        let old = target.get(&key).unwrap_or_default();
        if let (Some(old_map), Some(new_map)) = (old.as_map(), new.as_map()) {
            merge(old_map, new_map, overwrites, runtime)?;
            if old.is_true() {
                continue;
            }
        }
        if overwrites || !(old.is_true() || new.is_nil()) {
            runtime.set(target, key, new)?;
        }
    }
    Ok(())
}

/// `dig "a" "b" default map`
fn dig(call: &Call) -> Result<Value> {
    let key_count = call.arguments.len() - 2;
    let mut value = call.value(key_count + 1).clone();
    for index in 0..key_count {
        let Some(map) = value.as_map() else {
            let actual = value.type_name();
            return Err(call.error(format!(
                "interface conversion: interface {{}} is {actual}, not map[string]interface {{}}"
            )));
        };
        match map.get(call.str(index)?) {
            Some(inner) => value = inner,
            None => return Ok(call.value(key_count).clone()),
        }
    }
    Ok(value)
}
