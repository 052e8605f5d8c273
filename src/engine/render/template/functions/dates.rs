//! Dates. The clock stands still, and every zone is taken as UTC.

use crate::engine::render::template::error::{Error, Result};
use crate::engine::render::template::runtime::{Call, Function};
use crate::engine::render::template::time;
use crate::engine::render::template::value::{Kind, Value};

pub const FUNCTIONS: &[Function] = &[
    ("now", 0..=0, |_| Ok(Kind::Time(time::NOW).into())),
    ("date", 2..=2, |call| format(call, call.str(0)?, 1)),
    ("dateInZone", 3..=3, |call| format(call, call.str(0)?, 1)),
    ("htmlDate", 1..=1, |call| format(call, "2006-01-02", 0)),
    ("htmlDateInZone", 2..=2, |call| {
        format(call, "2006-01-02", 0)
    }),
    ("unixEpoch", 1..=1, |call| {
        Ok(seconds(call.value(0)).to_string().into())
    }),
    ("ago", 1..=1, |call| {
        Ok(time::format_duration(time::NOW.saturating_sub(seconds(call.value(0)))).into())
    }),
    ("dateModify", 2..=2, |call| {
        Ok(modified(call)?.unwrap_or_else(|| call.value(1).clone()))
    }),
    ("mustDateModify", 2..=2, |call| {
        modified(call)?.ok_or_else(|| call.error("time: invalid duration"))
    }),
    ("toDate", 2..=2, |call| {
        Ok(Kind::Time(parse(call)?.unwrap_or(time::ZERO)).into())
    }),
    ("mustToDate", 2..=2, |call| {
        Ok(Kind::Time(parse(call)?.ok_or_else(|| call.error("cannot parse the time"))?).into())
    }),
    ("duration", 1..=1, |call| {
        let seconds = match call.value(0).kind {
            Kind::Int64(seconds) => seconds,
            Kind::String(_) => call.str(0)?.parse().unwrap_or(0),
            _ => 0,
        };
        Ok(time::format_duration(seconds).into())
    }),
    ("durationRound", 1..=1, round_duration),
];

/// What is no time counts as now.
fn seconds(value: &Value) -> i64 {
    match value.kind {
        Kind::Time(seconds) | Kind::Int(seconds) | Kind::Int64(seconds) => seconds,
        _ => time::NOW,
    }
}

fn format(call: &Call, layout: &str, time_index: usize) -> Result<Value> {
    call.budget().step(layout.len())?;
    Ok(time::format(seconds(call.value(time_index)), layout).into())
}

fn parse(call: &Call) -> Result<Option<i64>> {
    let layout = call.str(0)?;
    call.budget().step(layout.len())?;
    time::parse(layout, call.str(1)?)
        .map_err(|word| Error::unsupported(format!("{} {word:?}", call.name)))
}

fn modified(call: &Call) -> Result<Option<Value>> {
    let change = time::parse_duration(call.str(0)?);
    Ok(
        change
            .map(|change| Kind::Time(seconds(call.value(1)).saturating_add(change as i64)).into()),
    )
}

fn round_duration(call: &Call) -> Result<Value> {
    const DAY: f64 = 86_400.0;
    let seconds = match call.value(0).kind {
        Kind::String(_) => time::parse_duration(call.str(0)?).unwrap_or(0.0),
        Kind::Int64(nanoseconds) => nanoseconds as f64 / 1e9,
        Kind::Time(then) => time::NOW.saturating_sub(then) as f64,
        _ => 0.0,
    };
    for (size, unit) in [
        (365.0 * DAY, "y"),
        (30.0 * DAY, "mo"),
        (DAY, "d"),
        (3600.0, "h"),
        (60.0, "m"),
        (1.0, "s"),
    ] {
        if seconds.abs() > size {
            return Ok(format!("{}{unit}", (seconds.abs() / size).floor()).into());
        }
    }
    Ok("0s".into())
}
