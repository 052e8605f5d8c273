//! Ratios and percentages, without floats.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::value::Quantity;

/// A number for people to read, with a fixed number of decimal places. It prints without trailing
/// zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", from = "String")]
pub struct Decimal {
    scaled: i128,
    places: u8,
}

impl Decimal {
    /// A quantity with no suffix: `0.5` for `500m`.
    pub fn exact(quantity: Quantity) -> Decimal {
        Decimal {
            scaled: quantity.nanos,
            places: 9,
        }
    }

    /// `part / whole` to the nearest at `places`; 0 if `whole` is not positive.
    pub fn ratio(part: Quantity, whole: Quantity, places: u8) -> Decimal {
        Decimal::of(part.nanos, whole.nanos, places)
    }

    /// `part` as a percentage of `whole`.
    pub fn percent(part: Quantity, whole: Quantity, places: u8) -> Decimal {
        Decimal {
            places,
            ..Decimal::ratio(part, whole, places + 2)
        }
    }

    /// [`Decimal::ratio`] for plain integers.
    pub fn of(part: i128, whole: i128, places: u8) -> Decimal {
        if whole <= 0 {
            return Decimal::default();
        }
        let scale = 10_i128.saturating_pow(places.into());
        let rest = (part % whole)
            .saturating_mul(scale)
            .saturating_add(part.signum() * (whole / 2))
            / whole;
        Decimal {
            scaled: (part / whole).saturating_mul(scale).saturating_add(rest),
            places,
        }
    }

    /// The part before the decimal mark.
    pub fn whole(self) -> i128 {
        self.scaled / 10_i128.saturating_pow(self.places.into())
    }

    /// With its trailing zeros, as Go's `%f` prints it.
    pub fn padded(self) -> String {
        let places = usize::from(self.places);
        let mut text = format!("{:0>1$}", self.scaled.unsigned_abs(), places + 1);
        text.insert(text.len() - places, '.');
        if self.scaled < 0 {
            format!("-{text}")
        } else {
            text
        }
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.padded().trim_end_matches('0').trim_end_matches('.'))
    }
}

impl From<Decimal> for String {
    fn from(decimal: Decimal) -> String {
        decimal.to_string()
    }
}

impl From<String> for Decimal {
    fn from(text: String) -> Decimal {
        Decimal::exact(text.parse().unwrap_or_default())
    }
}
