//! The syntax of `--set`: `a.b=1,list={x,y},items[0].name=z`, with `\` to escape.

use std::str::Chars;

use super::release::Set;
use crate::engine::render::template::{Map, Mark, Value};

/// Helm's limits.
const MAX_STEPS: usize = 30;
const MAX_INDEX: usize = 65_536;

enum Step {
    Key(String),
    Index(usize),
}

/// It gives nothing if the text is malformed, or leads through a value that is no map or list.
pub fn apply(set: &Set, mark: Mark, values: &Map) -> Option<()> {
    let mut parser = Parser {
        rest: set.text.chars(),
        as_string: set.as_string,
        mark,
    };
    let mut items_left = MAX_INDEX * MAX_STEPS;
    while !parser.rest.as_str().is_empty() {
        let path = parser.path()?;
        let value = parser.value()?;
        for step in &path {
            if let Step::Index(index) = step {
                items_left = items_left.checked_sub(*index)?;
            }
        }
        assign(Some(values.clone().into()), &path, value)?;
    }
    Some(())
}

/// What `old` becomes once `value` is set at `path` inside it.
fn assign(old: Option<Value>, path: &[Step], value: Value) -> Option<Value> {
    let mark = old.as_ref().map_or(value.mark, |old| old.mark);
    let changed = match path.split_first() {
        None => return Some(value),
        Some((Step::Key(key), rest)) => {
            let map = match old {
                Some(old) => old.as_map()?.clone(),
                None => Map::default(),
            };
            let inner = assign(map.get(key), rest, value)?;
            if !key.is_empty() {
                map.insert(key.as_str(), inner);
            }
            Value::from(map)
        }
        Some((Step::Index(index), rest)) => {
            let mut items = match old {
                Some(old) => old.as_list()?.to_vec(),
                None => Vec::new(),
            };
            items.resize(items.len().max(index + 1), Value::default());
            let item = &items[*index];
            let is_kept = if matches!(rest.first(), Some(Step::Key(_))) {
                item.as_map().is_some()
            } else {
                !item.is_nil()
            };
            items[*index] = assign(if is_kept { Some(item.clone()) } else { None }, rest, value)?;
            Value::list(items)
        }
    };
    Some(changed.marked(mark))
}

struct Parser<'a> {
    rest: Chars<'a>,
    as_string: bool,
    mark: Mark,
}

impl Parser<'_> {
    /// Reads up to and with the `=`.
    fn path(&mut self) -> Option<Vec<Step>> {
        let mut path = Vec::new();
        while path.len() <= MAX_STEPS {
            let (key, mut stop) = self.until("=[,.");
            path.push(Step::Key(key));
            while stop == Some('[') && path.len() <= MAX_STEPS {
                let (digits, Some(_)) = self.until("]") else {
                    return None;
                };
                path.push(Step::Index(
                    digits.parse().ok().filter(|index| *index <= MAX_INDEX)?,
                ));
                stop = self.rest.next();
            }
            match stop? {
                '=' => return Some(path),
                '.' => {}
                _ => return None,
            }
        }
        None
    }

    /// Reads up to and with the `,`.
    fn value(&mut self) -> Option<Value> {
        let Some(list) = self.rest.as_str().strip_prefix('{') else {
            let (text, _) = self.until(",");
            return Some(self.typed(text));
        };
        self.rest = list.chars();
        let mut items = Vec::new();
        loop {
            let (text, stop) = self.until(",}");
            items.push(self.typed(text));
            if stop? == '}' {
                let after = self.rest.as_str();
                self.rest = after.strip_prefix(',').unwrap_or(after).chars();
                return Some(Value::list(items).marked(self.mark));
            }
        }
    }

    /// Only whole numbers are numbers here: `0.5` and `007` stay strings.
    fn typed(&self, text: String) -> Value {
        let value = match (text.to_ascii_lowercase().as_str(), text.parse()) {
            _ if self.as_string => text.into(),
            ("true", _) => true.into(),
            ("false", _) => false.into(),
            ("null", _) => Value::default(),
            (digits, Ok(number)) if digits == "0" || !digits.starts_with('0') => {
                Value::int64(number)
            }
            _ => text.into(),
        };
        value.marked(self.mark)
    }

    /// The text before the first of `stops`, and that stop if there is one.
    fn until(&mut self, stops: &str) -> (String, Option<char>) {
        let mut text = String::new();
        while let Some(character) = self.rest.next() {
            match character {
                _ if stops.contains(character) => return (text, Some(character)),
                '\\' => text.extend(self.rest.next()),
                _ => text.push(character),
            }
        }
        (text, None)
    }
}
