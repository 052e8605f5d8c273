//! Functions on lists. Each returns a new list.

use super::math::to_int;
use crate::engine::render::template::error::Result;
use crate::engine::render::template::runtime::{ANY, Call, Function};
use crate::engine::render::template::value::{Kind, ListType, Value};

pub const FUNCTIONS: &[Function] = &[
    ("list", 0..=ANY, |call| {
        Ok(Value::list(call.arguments.to_vec()))
    }),
    ("append", 2..=2, |call| {
        Ok(Value::list([call.list(0)?, call.rest(1)].concat()))
    }),
    ("prepend", 2..=2, |call| {
        Ok(Value::list([call.rest(1), call.list(0)?].concat()))
    }),
    ("concat", 0..=ANY, |call| {
        let mut items = Vec::new();
        for index in 0..call.arguments.len() {
            call.budget().has_room(items.len(), size_of::<Value>())?;
            items.extend_from_slice(call.list(index)?);
        }
        Ok(if items.is_empty() {
            nil_list()
        } else {
            Value::list(items)
        })
    }),
    ("first", 1..=1, |call| {
        Ok(call.list(0)?.first().cloned().unwrap_or_default())
    }),
    ("last", 1..=1, |call| {
        Ok(call.list(0)?.last().cloned().unwrap_or_default())
    }),
    ("rest", 1..=1, |call| {
        Ok(call
            .list(0)?
            .split_first()
            .map_or_else(nil_list, |(_, rest)| Value::list(rest.to_vec())))
    }),
    ("initial", 1..=1, |call| {
        Ok(call
            .list(0)?
            .split_last()
            .map_or_else(nil_list, |(_, rest)| Value::list(rest.to_vec())))
    }),
    ("reverse", 1..=1, |call| {
        Ok(Value::list(call.list(0)?.iter().rev().cloned().collect()))
    }),
    ("compact", 1..=1, |call| {
        Ok(Value::list(
            call.list(0)?
                .iter()
                .filter(|item| item.is_true())
                .cloned()
                .collect(),
        ))
    }),
    ("has", 2..=2, |call| {
        Ok((!call.value(1).is_nil() && holds(call, call.list(1)?, call.value(0))?).into())
    }),
    ("uniq", 1..=1, |call| {
        let mut kept = Vec::new();
        for item in call.list(0)? {
            if !holds(call, &kept, item)? {
                kept.push(item.clone());
            }
        }
        Ok(Value::list(kept))
    }),
    ("without", 1..=ANY, |call| {
        let mut kept = Vec::new();
        for item in call.list(0)? {
            if !holds(call, call.rest(1), item)? {
                kept.push(item.clone());
            }
        }
        Ok(Value::list(kept))
    }),
    ("slice", 1..=ANY, slice),
    ("chunk", 2..=2, |call| {
        let (size, items) = (call.count(0)?, call.list(1)?);
        if size == 0 {
            return Err(call.error("the size is zero"));
        }
        call.budget().allocate(2 * size_of_val(items))?;
        Ok(Value::list(
            items
                .chunks(size)
                .map(|chunk| Value::list(chunk.to_vec()))
                .collect(),
        ))
    }),
    ("until", 1..=1, |call| {
        let stop = call.int(0)?;
        Ok(ints(count_until(
            call,
            0,
            stop,
            if stop < 0 { -1 } else { 1 },
        )?))
    }),
    ("untilStep", 3..=3, |call| {
        Ok(ints(count_until(
            call,
            call.int(0)?,
            call.int(1)?,
            call.int(2)?,
        )?))
    }),
    ("seq", 0..=ANY, sequence),
];

fn nil_list() -> Value {
    Value::typed_list(Vec::new(), ListType::Nil)
}

fn holds(call: &Call, items: &[Value], wanted: &Value) -> Result<bool> {
    for item in items {
        if item.deep_equals(wanted, call.budget())? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn slice(call: &Call) -> Result<Value> {
    let items = call.list(0)?;
    let (Kind::List(_, of), false) = (&call.value(0).kind, items.is_empty()) else {
        return Ok(Value::default());
    };
    let bound = |index, default| match call.arguments.get(index) {
        Some(given) => usize::try_from(to_int(given)).unwrap_or(usize::MAX),
        None => default,
    };
    let part = items
        .get(bound(1, 0)..bound(2, items.len()))
        .ok_or_else(|| call.error("slice index out of bounds"))?;
    Ok(Value::typed_list(part.to_vec(), *of))
}

fn ints(numbers: Vec<i64>) -> Value {
    Value::typed_list(
        numbers.into_iter().map(Value::int).collect(),
        ListType::Ints,
    )
}

/// Nothing, if the step leads away from `stop`.
fn count_until(call: &Call, start: i64, stop: i64, step: i64) -> Result<Vec<i64>> {
    if step == 0 || (stop < start) != (step < 0) {
        return Ok(Vec::new());
    }
    let count =
        usize::try_from(start.abs_diff(stop).div_ceil(step.unsigned_abs())).unwrap_or(usize::MAX);
    call.budget().step(count)?;
    call.budget().has_room(count, size_of::<Value>())?;
    Ok(
        std::iter::successors(Some(start), |number| number.checked_add(step))
            .take(count)
            .collect(),
    )
}

/// As the Unix command, with spaces between the numbers.
fn sequence(call: &Call) -> Result<Value> {
    let (start, step, end) = match call.arguments.len() {
        1 => (1, None, call.int(0)?),
        2 => (call.int(0)?, None, call.int(1)?),
        3 => (call.int(0)?, Some(call.int(1)?), call.int(2)?),
        _ => return Ok("".into()),
    };
    let direction = if end < start { -1 } else { 1 };
    let numbers = count_until(
        call,
        start,
        end.saturating_add(direction),
        step.unwrap_or(direction),
    )?;
    Ok(numbers
        .iter()
        .map(i64::to_string)
        .collect::<Vec<_>>()
        .join(" ")
        .into())
}
