//! Text to quantity, as `resource.ParseQuantity` reads it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, de};

use super::value::{Echo, Format, NANOS, Quantity};

/// Why a text is not a quantity. It prints as the API server's own sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ParseQuantityError {
    /// It is not a number followed by a suffix's letters: `1GB`, `1,5`, `1 Gi`.
    Form,
    /// The letters make no suffix: `1K`, `1mi`.
    Suffix,
    /// It has no digits, and a suffix that needs some: `Ei`.
    Number,
}

impl fmt::Display for ParseQuantityError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Form => "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'",
            Self::Suffix => "unable to parse quantity's suffix",
            Self::Number => "unable to parse numeric part of quantity",
        })
    }
}

impl std::error::Error for ParseQuantityError {}

impl FromStr for Quantity {
    type Err = ParseQuantityError;

    fn from_str(text: &str) -> Result<Quantity, ParseQuantityError> {
        // The server trims JSON text, in which a tab or a line end is an escape and no space.
        let text = text.trim_matches(|c: char| c.is_whitespace() && !c.is_ascii_control());
        let (number, suffix) = Number::split(text);
        let letters =
            suffix.trim_start_matches(['e', 'E', 'i', 'n', 'u', 'm', 'k', 'K', 'M', 'G', 'T', 'P']);
        let exponent = letters.strip_prefix(['+', '-']).unwrap_or(letters);
        if text.is_empty() || !exponent.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(ParseQuantityError::Form);
        }
        let (format, power) = read_suffix(suffix).ok_or(ParseQuantityError::Suffix)?;
        let needs_digits = if format == Format::Binary {
            power >= 50
        } else {
            power < -9
        };
        if needs_digits && !number.has_digits {
            return Err(ParseQuantityError::Number);
        }
        let magnitude = match format {
            Format::Binary => number
                .nanos(0, power as u32)
                .min(i128::from(i64::MAX) * NANOS),
            _ => number.nanos(power, 0),
        };
        let format = if format == Format::Binary && (1..NANOS).contains(&magnitude) {
            Format::Decimal
        } else {
            format
        };
        let echo = if number.looks_canonical(format, power) {
            Echo::of(text)
        } else {
            Echo::NONE
        };
        Ok(Quantity {
            nanos: if number.negative {
                -magnitude
            } else {
                magnitude
            },
            format,
            echo,
        })
    }
}

impl<'de> Deserialize<'de> for Quantity {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Quantity, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(de::Error::custom)
    }
}

/// A size as Docker and Compose read it: binary whatever the case, so `512m` and `512MB` are both
/// 512Mi.
pub fn parse_docker_size(text: &str) -> Option<Quantity> {
    let (number, suffix) = Number::split(text.trim());
    let suffix = suffix
        .strip_prefix(' ')
        .unwrap_or(suffix)
        .to_ascii_lowercase();
    let power = match suffix.as_bytes() {
        [] | [b'b'] => 0,
        [unit] | [unit, b'b'] | [unit, b'i', b'b'] => {
            10 * (1 + b"kmgtp".iter().position(|known| known == unit)? as u32)
        }
        _ => return None,
    };
    if !number.has_digits || number.negative {
        return None;
    }
    Some(Quantity::from_bytes(number.nanos(0, power) / NANOS))
}

/// The format, and the power of two (binary) or of ten (the others).
fn read_suffix(suffix: &str) -> Option<(Format, i64)> {
    match suffix.as_bytes() {
        [] => Some((Format::Decimal, 0)),
        [unit] => Some((
            Format::Decimal,
            3 * (b"num kMGTPE".iter().position(|known| known == unit)? as i64 - 3),
        )),
        [unit, b'i'] => Some((
            Format::Binary,
            10 * (1 + b"KMGTPE".iter().position(|known| known == unit)? as i64),
        )),
        // Upstream parses 64 bits and keeps 32.
        [b'e' | b'E', ..] => Some((
            Format::Exponent,
            i64::from(suffix[1..].parse::<i64>().ok()? as i32),
        )),
        _ => None,
    }
}

/// A decimal number of any length.
pub(super) struct Number<'a> {
    negative: bool,
    pub has_digits: bool,
    /// Without leading zeros.
    whole: &'a str,
    fraction: &'a str,
}

impl<'a> Number<'a> {
    /// The number at the start of `text`, and what follows it.
    pub fn split(text: &'a str) -> (Number<'a>, &'a str) {
        let digits =
            |text: &'a str| text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        let (whole, rest) = digits(text.strip_prefix(['+', '-']).unwrap_or(text));
        let (fraction, rest) = rest.strip_prefix('.').map_or(("", rest), digits);
        let has_digits = !whole.is_empty() || !fraction.is_empty();
        (
            Number {
                negative: text.starts_with('-'),
                has_digits,
                whole: whole.trim_start_matches('0'),
                fraction,
            },
            rest,
        )
    }

    /// Its magnitude × 10^`tens` × 2^`twos` in billionths, rounded up, or the largest that there
    /// is.
    fn nanos(&self, tens: i64, twos: u32) -> i128 {
        // Wasm has no 128-bit arithmetic of its own, and nearly every amount is a small whole
        // number.
        self.small_nanos(tens, twos)
            .unwrap_or_else(|| self.any_nanos(tens, twos))
    }

    fn small_nanos(&self, tens: i64, twos: u32) -> Option<i128> {
        if !self.fraction.is_empty() || twos >= 32 {
            return None;
        }
        let whole: u32 = self.whole.parse().ok()?;
        let scale = 10_u64.checked_pow(u32::try_from(tens + 9).ok()?)?;
        // Below 2^63 times below 2^64, so the product fits.
        Some(i128::from(u64::from(whole) << twos) * i128::from(scale))
    }

    fn any_nanos(&self, tens: i64, twos: u32) -> i128 {
        let digits = self
            .whole
            .bytes()
            .chain(self.fraction.bytes())
            .map(|byte| byte - b'0');
        let length = self.whole.len() + self.fraction.len();
        let point = self.whole.len() as i64 + tens + 9;
        let kept = point.clamp(0, length as i64) as usize;

        let whole = digits.clone().take(kept).fold(0_i128, |sum, digit| {
            sum.saturating_mul(10).saturating_add(digit.into())
        });
        let padding = 10_i128.saturating_pow((point - kept as i64).clamp(0, 40) as u32);
        // Long multiplication of the digits past the point, from the right. The last carry crosses
        // the point.
        let mut carry = 0_u64;
        let mut inexact = false;
        for digit in digits.rev().take(length - kept) {
            let product = (u64::from(digit) << twos) + carry;
            carry = product / 10;
            inexact |= !product.is_multiple_of(10);
        }
        let scaled = whole.saturating_mul(padding).saturating_mul(1 << twos);
        scaled.saturating_add(i128::from(carry) + i128::from(inexact))
    }

    /// Upstream's cheap test for text that needs no reprinting. It also lets `+1` and `1.500`
    /// through.
    fn looks_canonical(&self, format: Format, power: i64) -> bool {
        if format == Format::Binary {
            return self.fraction.is_empty()
                && self.whole.parse::<u32>().is_ok_and(|value| value % 8 != 0);
        }
        let scale = power - self.fraction.len() as i64;
        let zeros = self
            .whole
            .bytes()
            .chain(self.fraction.bytes())
            .rev()
            .take_while(|&byte| byte == b'0')
            .count();
        scale >= -9 && scale % 3 == 0 && zeros < 3 && !self.whole.is_empty()
    }
}
