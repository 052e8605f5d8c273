//! Conversions and arithmetic. What is no number counts as zero, as in Sprig.

use crate::engine::render::template::error::{Error, Result};
use crate::engine::render::template::number;
use crate::engine::render::template::runtime::{ANY, Call, Function};
use crate::engine::render::template::value::{Kind, Value};

/// The decimal places that `divf` keeps.
const DIVISION_PLACES: i32 = 16;

/// No number is longer, so a longer string need not be read.
const MAX_NUMBER_LENGTH: usize = 400;

pub const FUNCTIONS: &[Function] = &[
    ("int", 1..=1, |call| {
        Ok(converted(call, Value::int(to_int(call.value(0)))))
    }),
    ("int64", 1..=1, |call| {
        Ok(converted(call, Value::int64(to_int(call.value(0)))))
    }),
    ("float64", 1..=1, |call| {
        Ok(converted(call, to_float(call.value(0)).into()))
    }),
    ("atoi", 1..=1, |call| {
        Ok(converted(
            call,
            Value::int(call.str(0)?.parse().unwrap_or(0)),
        ))
    }),
    ("toDecimal", 1..=1, |call| {
        Ok(Value::int64(
            i64::from_str_radix(&call.printed(0)?, 8).unwrap_or(0),
        ))
    }),
    ("add", 0..=ANY, |call| fold_ints(call, i64::wrapping_add)),
    ("add1", 1..=1, |call| {
        Ok(Value::int64(to_int(call.value(0)).wrapping_add(1)))
    }),
    ("sub", 2..=2, |call| fold_ints(call, i64::wrapping_sub)),
    ("mul", 1..=ANY, |call| fold_ints(call, i64::wrapping_mul)),
    ("div", 2..=2, |call| divide_ints(call, i64::wrapping_div)),
    ("mod", 2..=2, |call| divide_ints(call, i64::wrapping_rem)),
    ("max", 1..=ANY, |call| fold_ints(call, i64::max)),
    ("min", 1..=ANY, |call| fold_ints(call, i64::min)),
    ("maxf", 1..=ANY, |call| {
        Ok(call
            .arguments
            .iter()
            .map(to_float)
            .fold(f64::NEG_INFINITY, f64::max)
            .into())
    }),
    ("minf", 1..=ANY, |call| {
        Ok(call
            .arguments
            .iter()
            .map(to_float)
            .fold(f64::INFINITY, f64::min)
            .into())
    }),
    ("addf", 0..=ANY, |call| {
        fold_decimals(call, call.arguments, Decimal::add)
    }),
    ("add1f", 1..=1, |call| {
        fold_decimals(call, &[call.value(0).clone(), Value::int(1)], Decimal::add)
    }),
    ("subf", 1..=ANY, |call| {
        fold_decimals(call, call.arguments, Decimal::subtract)
    }),
    ("mulf", 1..=ANY, |call| {
        fold_decimals(call, call.arguments, Decimal::multiply)
    }),
    ("divf", 1..=ANY, |call| {
        if call.rest(1).iter().any(|divisor| to_float(divisor) == 0.0) {
            return Err(call.error("decimal division by 0"));
        }
        fold_decimals(call, call.arguments, Decimal::divide)
    }),
    ("ceil", 1..=1, |call| {
        Ok(to_float(call.value(0)).ceil().into())
    }),
    ("floor", 1..=1, |call| {
        Ok(to_float(call.value(0)).floor().into())
    }),
    ("round", 2..=ANY, |call| {
        let scale = 10_f64.powi(call.int(1)?.clamp(-400, 400) as i32);
        let scaled = to_float(call.value(0)) * scale;
        let rounds_up = scaled.fract() >= call.arguments.get(2).map_or(0.5, to_float);
        Ok((if rounds_up {
            scaled.ceil()
        } else {
            scaled.floor()
        } / scale)
            .into())
    }),
];

pub fn to_int(value: &Value) -> i64 {
    match &value.kind {
        Kind::Int(number) | Kind::Int64(number) => *number,
        Kind::Float(number) => *number as i64,
        Kind::Bool(truth) => i64::from(*truth),
        Kind::String(text) if text.len() <= MAX_NUMBER_LENGTH => {
            // `2.0` is 2, but `2.5` is no integer and so is 0.
            let without_zeros = text.trim_end_matches('0');
            let whole = without_zeros
                .strip_suffix('.')
                .filter(|whole| whole.len() + 1 < text.len());
            number::parse_int(whole.unwrap_or(text)).unwrap_or(0)
        }
        _ => 0,
    }
}

fn to_float(value: &Value) -> f64 {
    match &value.kind {
        Kind::Float(number) => *number,
        Kind::String(text) if text.len() <= MAX_NUMBER_LENGTH => {
            number::parse_float(text).unwrap_or(0.0)
        }
        _ => to_int(value) as f64,
    }
}

/// A number that only changed its type still comes from where the argument came from.
fn converted(call: &Call, number: Value) -> Value {
    let original = call.value(0);
    number.marked(original.as_text().map_or(original.mark, |text| text.mark()))
}

fn fold_ints(call: &Call, operation: fn(i64, i64) -> i64) -> Result<Value> {
    Ok(Value::int64(
        call.arguments
            .iter()
            .map(to_int)
            .reduce(operation)
            .unwrap_or(0),
    ))
}

fn divide_ints(call: &Call, operation: fn(i64, i64) -> i64) -> Result<Value> {
    if to_int(call.value(1)) == 0 {
        return Err(call.error("integer divide by zero"));
    }
    fold_ints(call, operation)
}

/// Sprig computes these in decimal, so that `mulf 0.1 3` is exactly 0.3.
fn fold_decimals(
    call: &Call,
    operands: &[Value],
    operation: fn(Decimal, Decimal) -> Option<Decimal>,
) -> Result<Value> {
    let mut decimals = operands
        .iter()
        .map(|operand| Decimal::of(to_float(operand)));
    let first = decimals.next().unwrap_or(Decimal::of(0.0));
    let result = decimals.fold(first, |left, right| operation(left?, right?));
    let number = result.and_then(|result| {
        format!("{}e{}", result.digits, result.exponent)
            .parse::<f64>()
            .ok()
    });
    number
        .map(Value::from)
        .ok_or_else(|| Error::unsupported(format!("{} beyond 38 digits", call.name)))
}

/// `digits` times ten to the power of `exponent`. An operation that overflows gives nothing.
#[derive(Clone, Copy)]
struct Decimal {
    digits: i128,
    exponent: i32,
}

impl Decimal {
    fn of(number: f64) -> Option<Decimal> {
        let (mantissa, exponent) = number::split_exponent(number, None);
        let places = mantissa
            .split_once('.')
            .map_or(0, |(_, fraction)| fraction.len());
        Some(Decimal {
            digits: mantissa.replace('.', "").parse().ok()?,
            exponent: exponent - places as i32,
        })
    }

    fn new(mut digits: i128, mut exponent: i32) -> Option<Decimal> {
        while digits != 0 && digits % 10 == 0 {
            (digits, exponent) = (digits / 10, exponent + 1);
        }
        if exponent.abs() > 1000 {
            None
        } else {
            Some(Decimal { digits, exponent })
        }
    }

    fn digits_at(self, exponent: i32) -> Option<i128> {
        self.digits
            .checked_mul(10_i128.checked_pow(self.exponent.abs_diff(exponent))?)
    }

    fn add(self, other: Decimal) -> Option<Decimal> {
        let exponent = self.exponent.min(other.exponent);
        Decimal::new(
            self.digits_at(exponent)?
                .checked_add(other.digits_at(exponent)?)?,
            exponent,
        )
    }

    fn subtract(self, other: Decimal) -> Option<Decimal> {
        self.add(Decimal {
            digits: other.digits.checked_neg()?,
            ..other
        })
    }

    fn multiply(self, other: Decimal) -> Option<Decimal> {
        Decimal::new(
            self.digits.checked_mul(other.digits)?,
            self.exponent + other.exponent,
        )
    }

    /// Rounds a half away from zero.
    fn divide(self, other: Decimal) -> Option<Decimal> {
        let scaled = Decimal {
            exponent: self.exponent + DIVISION_PLACES,
            ..self
        };
        let exponent = scaled.exponent.min(other.exponent);
        let (dividend, divisor) = (scaled.digits_at(exponent)?, other.digits_at(exponent)?);
        let rounds_away =
            dividend.checked_rem(divisor)?.unsigned_abs() * 2 >= divisor.unsigned_abs();
        let rounding = if rounds_away {
            dividend.signum() * divisor.signum()
        } else {
            0
        };
        Decimal::new(dividend / divisor + rounding, -DIVISION_PLACES)
    }
}
