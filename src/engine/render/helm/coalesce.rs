//! How Helm fills values in from a chart's defaults, and hands globals down to subcharts.

use crate::engine::render::template::{Budget, Map, Result, Value};

const GLOBAL: &str = "global";

#[derive(Clone, Copy, PartialEq)]
pub enum Nulls {
    /// A null takes the default away, and a default that is null is left out.
    Delete,
    /// They stay, for a later pass to act on.
    Keep,
}

/// Adds a copy of `defaults` beneath `values`.
pub fn add_defaults(
    values: &Map,
    defaults: &Map,
    nulls: Nulls,
    is_subchart: impl Fn(&str) -> bool,
    budget: &Budget,
) -> Result<()> {
    for (key, default) in defaults.deep_copy(budget)?.entries() {
        match values.get(&key) {
            Some(value) if value.is_nil() && nulls == Nulls::Delete => values.remove(&key),
            Some(value) => {
                if let (Some(value), Some(default)) = (value.as_map(), default.as_map()) {
                    // A null in a subchart's values is meant for that subchart's defaults.
                    let nulls = if is_subchart(&key) {
                        Nulls::Keep
                    } else {
                        nulls
                    };
                    if nulls == Nulls::Delete {
                        remove_nulls(default);
                    }
                    fill(value, default, nulls);
                }
            }
            None if nulls == Nulls::Keep => values.insert(key, default),
            None if default.is_nil() => {}
            None => {
                default.as_map().inspect(|default| remove_nulls(default));
                values.insert(key, default);
            }
        }
    }
    Ok(())
}

/// Adds to `strong` what only `weak` has, at any depth.
pub fn fill(strong: &Map, weak: &Map, nulls: Nulls) {
    for (key, fallback) in weak.entries() {
        match strong.get(&key) {
            None => strong.insert(key, fallback),
            Some(value) if value.is_nil() && !fallback.is_nil() && nulls == Nulls::Delete => {
                strong.remove(&key)
            }
            Some(value) => {
                if let (Some(strong), Some(weak)) = (value.as_map(), fallback.as_map()) {
                    fill(strong, weak, nulls);
                }
            }
        }
    }
}

/// A parent's globals win over those of its subchart.
pub fn pass_globals(parent: &Map, subchart: &Map) {
    let globals_of = |values: &Map| values.get(GLOBAL).unwrap_or_else(|| Map::default().into());
    let (inherited, own) = (globals_of(parent), globals_of(subchart));
    let (Some(inherited), Some(globals)) = (inherited.as_map(), own.as_map()) else {
        return;
    };
    for (key, value) in inherited.entries() {
        let old = globals.get(&key);
        match (value.as_map(), old.as_ref().map(Value::as_map)) {
            (None, None | Some(None)) => globals.insert(key, value),
            // A map and a scalar do not replace each other.
            (None, Some(Some(_))) | (Some(_), Some(None)) => {}
            (Some(map), old_map) => {
                let copy: Map = map.entries().into_iter().collect();
                if let Some(Some(old_map)) = old_map {
                    fill(&copy, old_map, Nulls::Keep);
                }
                globals.insert(key, Value::from(copy).marked(value.mark));
            }
        }
    }
    subchart.insert(GLOBAL, own);
}

fn remove_nulls(map: &Map) {
    for (key, value) in map.entries() {
        if value.is_nil() {
            map.remove(&key);
        } else if let Some(inner) = value.as_map() {
            remove_nulls(inner);
        }
    }
}
