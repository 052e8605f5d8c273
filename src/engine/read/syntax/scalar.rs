//! What an unquoted scalar means to kubectl: YAML 1.1 as go-yaml v2 resolves it, then written as
//! JSON.

use std::borrow::Cow;

/// The JSON that kubectl sends for a value.
#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    Null,
    Bool(bool),
    /// The number as Go writes it: `1e3` is `1000`, `010` is `8` and `.50` is `0.5`.
    Number(Cow<'a, str>),
    String(&'a str),
    List,
    Map,
}

/// A float64 tells apart numbers of up to this many digits.
const FLOAT_DIGITS: usize = 17;

pub(super) fn is_null(text: &str) -> bool {
    matches!(text.as_bytes(), b"" | b"~" | b"null" | b"Null" | b"NULL")
}

pub fn resolve(text: &str) -> Value<'_> {
    match text.as_bytes() {
        b"y" | b"Y" | b"yes" | b"Yes" | b"YES" | b"on" | b"On" | b"ON" | b"true" | b"True"
        | b"TRUE" => Value::Bool(true),
        b"n" | b"N" | b"no" | b"No" | b"NO" | b"off" | b"Off" | b"OFF" | b"false" | b"False"
        | b"FALSE" => Value::Bool(false),
        _ if is_null(text) => Value::Null,
        _ => number(text).map_or(Value::String(text), Value::Number),
    }
}

fn number(text: &str) -> Option<Cow<'_, str>> {
    match text.as_bytes() {
        digits @ ([b'0'] | [b'1'..=b'9', ..])
            if digits.len() < 19 && digits.iter().all(u8::is_ascii_digit) =>
        {
            Some(text.into())
        }
        [b'.', ..] => float(text).map(Cow::Owned),
        // No number ends in these, and most quantities do.
        [.., b'm' | b'i'] => None,
        [b'0'..=b'9' | b'+' | b'-', ..] => {
            let text = text.replace('_', "");
            integer(&text).or_else(|| float(&text)).map(Cow::Owned)
        }
        _ => None,
    }
}

fn split_sign(text: &str) -> (&'static str, &str) {
    match text.strip_prefix('-') {
        Some(rest) => ("-", rest),
        None => ("", text.strip_prefix('+').unwrap_or(text)),
    }
}

fn integer(text: &str) -> Option<String> {
    let (sign, digits) = split_sign(text);
    let (radix, digits) = match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, digits.get(2..)?),
        [b'0', b'o' | b'O', ..] => (8, digits.get(2..)?),
        [b'0', b'b' | b'B', ..] => (2, digits.get(2..)?),
        [b'0', ..] => (8, digits),
        _ => (10, digits),
    };
    let value = u64::from_str_radix(digits, radix)
        .ok()
        .filter(|_| !digits.starts_with('+'))?;
    Some(if value == 0 {
        "0".into()
    } else {
        format!("{sign}{value}")
    })
}

/// Goes through decimal digits rather than a float64, which gives the same text for up to 15 of
/// them.
fn float(text: &str) -> Option<String> {
    let (sign, text) = split_sign(text);
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let (exponent_sign, exponent) = split_sign(exponent);
    let all_digits = [whole, fraction, exponent]
        .iter()
        .all(|part| part.bytes().all(|byte| byte.is_ascii_digit()));
    if !all_digits || exponent.is_empty() || whole.len() + fraction.len() == 0 {
        return None;
    }
    let exponent = i64::from(exponent.parse().unwrap_or(u32::MAX))
        * if exponent_sign.is_empty() { 1 } else { -1 };
    let written = [whole, fraction].concat();
    let digits = written.trim_start_matches('0');
    // The value is 0.DIGITS times ten to the power of `point`.
    let point = exponent + digits.len() as i64 - fraction.len() as i64;
    let (digits, point) = round(digits.trim_end_matches('0'), point)?;
    match point {
        _ if digits.is_empty() => Some("0".into()),
        ..-323 => Some("0".into()),
        // Too large for a float64, so it stays a string.
        310.. => None,
        309 if digits.as_str() > "17976931348623157" => None,
        _ => Some(format!("{sign}{}", place_point(&digits, point)?)),
    }
}

/// Drops the digits that a float64 cannot hold.
fn round(digits: &str, point: i64) -> Option<(String, i64)> {
    if digits.len() <= FLOAT_DIGITS {
        return Some((digits.into(), point));
    }
    let rounded = ((digits.get(..FLOAT_DIGITS)?.parse::<u64>().ok()? + 5) / 10).to_string();
    let carried = rounded.len() == FLOAT_DIGITS;
    Some((
        rounded.trim_end_matches('0').into(),
        point + i64::from(carried),
    ))
}

/// Go writes an exponent only below 1e-6 and from 1e21.
fn place_point(digits: &str, point: i64) -> Option<String> {
    let places = point.unsigned_abs() as usize;
    Some(match point {
        -5..=0 => format!("0.{}{digits}", "0".repeat(places)),
        1..=21 => match digits.split_at_checked(places) {
            Some((whole, fraction)) if !fraction.is_empty() => format!("{whole}.{fraction}"),
            _ => format!("{digits}{}", "0".repeat(places - digits.len())),
        },
        _ => {
            let (first, rest) = digits.split_at_checked(1)?;
            format!(
                "{first}{}{rest}e{:+}",
                if rest.is_empty() { "" } else { "." },
                point - 1
            )
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_go_writes_them() {
        let cases = [
            ("0", "0"),
            ("-0", "0"),
            ("+12", "12"),
            (".5", "0.5"),
            ("1.0", "1"),
            ("1.10", "1.1"),
            ("5.", "5"),
            ("1e3", "1000"),
            ("129E+6", "129000000"),
            ("-2.5e-3", "-0.0025"),
            ("0.000001", "0.000001"),
            ("0.00000012", "1.2e-7"),
            ("1e20", "100000000000000000000"),
            ("1e21", "1e+21"),
            ("1e-999999999999", "0"),
            ("010", "8"),
            ("0o10", "8"),
            ("0x10", "16"),
            ("0b10", "2"),
            ("08", "8"),
            ("1_000", "1000"),
            ("0.30000000000000004", "0.30000000000000004"),
            ("0.99999999999999999999", "1"),
        ];
        for (written, sent) in cases {
            assert_eq!(resolve(written), Value::Number(sent.into()), "{written}");
        }
    }

    #[test]
    fn near_numbers_stay_strings() {
        for text in [
            "1:30",
            "2024-01-01",
            "1.2.3",
            "1e",
            "1e999999999",
            "1.8e308",
            "0x",
            "0x+1",
            ".",
            "-",
            "1E",
            "yEs",
        ] {
            assert_eq!(resolve(text), Value::String(text));
        }
    }
}
