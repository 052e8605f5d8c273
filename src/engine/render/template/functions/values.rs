//! Functions that choose between values, ask about their types, or refuse them.

use crate::engine::render::template::error::{Fault, Result};
use crate::engine::render::template::runtime::{ANY, Call, Function};
use crate::engine::render::template::value::{Map, Value};
use crate::engine::render::template::version::{Constraints, Version};

pub const FUNCTIONS: &[Function] = &[
    ("default", 1..=ANY, |call| match call.arguments.get(1) {
        Some(given) if given.is_true() => Ok(given.clone()),
        _ => Ok(call.value(0).clone()),
    }),
    ("empty", 1..=1, |call| Ok((!call.value(0).is_true()).into())),
    ("coalesce", 0..=ANY, |call| {
        Ok(call
            .arguments
            .iter()
            .find(|value| value.is_true())
            .cloned()
            .unwrap_or_default())
    }),
    ("all", 0..=ANY, |call| {
        Ok(call.arguments.iter().all(Value::is_true).into())
    }),
    ("any", 0..=ANY, |call| {
        Ok(call.arguments.iter().any(Value::is_true).into())
    }),
    ("ternary", 3..=3, |call| {
        Ok(call.value(if call.bool(2)? { 0 } else { 1 }).clone())
    }),
    ("deepCopy", 1..=1, |call| {
        call.value(0).deep_copy(call.budget())
    }),
    ("deepEqual", 2..=2, |call| {
        call.value(0)
            .deep_equals(call.value(1), call.budget())
            .map(Value::from)
    }),
    ("typeOf", 1..=1, |call| Ok(call.value(0).type_name().into())),
    ("typeIs", 2..=2, |call| {
        Ok((call.str(0)? == call.value(1).type_name()).into())
    }),
    ("typeIsLike", 2..=2, |call| {
        let (wanted, actual) = (call.str(0)?, call.value(1).type_name());
        Ok((wanted == actual || Some(wanted) == actual.strip_prefix('*')).into())
    }),
    ("kindOf", 1..=1, |call| Ok(call.value(0).kind_name().into())),
    ("kindIs", 2..=2, |call| {
        Ok((call.str(0)? == call.value(1).kind_name()).into())
    }),
    ("fail", 1..=1, |call| {
        Err(Fault::Refused(call.str(0)?.into()).into())
    }),
    ("required", 2..=2, |call| {
        let (message, value) = (call.str(0)?, call.value(1));
        if value.is_nil() || value.as_str() == Some("") {
            return Err(Fault::Refused(message.into()).into());
        }
        Ok(value.clone())
    }),
    // `helm template` asks neither a cluster nor DNS.
    ("lookup", 4..=4, |_| Ok(Map::default().into())),
    ("getHostByName", 1..=1, |_| Ok("".into())),
    ("semver", 1..=1, |call| {
        Ok(version(call, 0)?.to_value(call.str(0)?))
    }),
    ("semverCompare", 2..=2, |call| {
        let written = call.str(0)?;
        call.budget().step(written.len())?;
        let constraints = Constraints::parse(written)
            .ok_or_else(|| call.error(format!("improper constraint: {written}")))?;
        Ok(constraints.allow(&version(call, 1)?).into())
    }),
];

fn version(call: &Call, index: usize) -> Result<Version> {
    let written = call.str(index)?;
    call.budget().allocate(written.len())?;
    Version::parse(written)
        .ok_or_else(|| call.error(format!("invalid semantic version: {written:?}")))
}
