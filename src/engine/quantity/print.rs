//! Quantity to text: as Kubernetes prints it, and as a person reads it.

use std::fmt;

use serde::{Serialize, Serializer};

use super::decimal::Decimal;
use super::dimension::Dimension;
use super::value::{Format, NANOS, Quantity};

/// Each binary suffix, with one of it.
pub const BINARY_UNITS: [(&str, Quantity); 6] = [
    ("Ki", Quantity::from_bytes(1 << 10)),
    ("Mi", Quantity::from_bytes(1 << 20)),
    ("Gi", Quantity::from_bytes(1 << 30)),
    ("Ti", Quantity::from_bytes(1 << 40)),
    ("Pi", Quantity::from_bytes(1 << 50)),
    ("Ei", Quantity::from_bytes(1 << 60)),
];

/// The decimal suffix that is taken for each binary one.
pub const DECIMAL_UNITS: [(&str, Quantity); 6] = [
    ("k", Quantity::from_units(10_i128.pow(3))),
    ("M", Quantity::from_units(10_i128.pow(6))),
    ("G", Quantity::from_units(10_i128.pow(9))),
    ("T", Quantity::from_units(10_i128.pow(12))),
    ("P", Quantity::from_units(10_i128.pow(15))),
    ("E", Quantity::from_units(10_i128.pow(18))),
];

const GIBIBYTE: Quantity = BINARY_UNITS[2].1;

/// Below 1Gi, an exact size with more digits than this is rounded for reading.
const MAX_DIGITS: u128 = 99_999;

/// The canonical form: a whole number, with the largest suffix of its format that loses nothing.
impl fmt::Display for Quantity {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.nanos == 0 {
            return out.write_str("0");
        }
        if self.format == Format::Binary && self.is_whole() && self.units().abs() >= 1024 {
            let (number, suffix) = self.exact_binary();
            return write!(out, "{number}{suffix}");
        }
        let largest = if self.format == Format::Exponent {
            i32::MAX
        } else {
            18
        };
        let (mut number, mut power) = (self.nanos, -9);
        while number % 1000 == 0 && power < largest {
            (number, power) = (number / 1000, power + 3);
        }
        match (self.format, power) {
            (_, 0) => write!(out, "{number}"),
            (Format::Exponent, _) => write!(out, "{number}e{power}"),
            _ => write!(
                out,
                "{number}{}",
                char::from(b"num kMGTPE"[(power / 3 + 3) as usize])
            ),
        }
    }
}

impl fmt::Debug for Quantity {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl Serialize for Quantity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}

impl Quantity {
    /// As the API server writes it in a sentence, which is not always canonical: `1.500` stays
    /// `1.500`.
    pub(crate) fn echoed(self) -> String {
        self.echo
            .text()
            .map_or_else(|| self.to_string(), str::to_owned)
    }

    /// As it is after being stored as text and read again, which makes it decimal if it prints with
    /// no suffix.
    pub(crate) fn reprinted(self) -> Quantity {
        let has_suffix = match self.format {
            Format::Binary => self.nanos % BINARY_UNITS[0].1.nanos == 0,
            Format::Exponent => !self.is_whole() || self.nanos % DECIMAL_UNITS[0].1.nanos == 0,
            Format::Decimal => true,
        };
        if has_suffix {
            self
        } else {
            Quantity {
                format: Format::Decimal,
                ..self
            }
        }
    }

    /// The exact text to write in a manifest: `500m` or `2` for CPU, and for sizes `1536Mi` where
    /// that is shortest.
    pub(crate) fn for_manifest(self, dimension: Dimension) -> String {
        let decimal = Quantity::new(self.nanos, Format::Decimal).to_string();
        let binary = Quantity::new(self.nanos, Format::Binary).to_string();
        match dimension {
            Dimension::Bytes if binary.len() <= decimal.len() + 1 && binary.ends_with('i') => {
                binary
            }
            Dimension::Cores | Dimension::Count if self.is_whole() => self.units().to_string(),
            _ => decimal,
        }
    }

    /// For reading, with `.` as the decimal mark: `1.57` cores, `1.5Gi`, `≈488.3Mi`, `12` of
    /// anything else.
    pub(crate) fn readable(self, dimension: Dimension) -> String {
        if dimension != Dimension::Bytes || self.nanos == 0 {
            return Decimal::exact(self).to_string();
        }
        let magnitude = self.nanos.unsigned_abs();
        let (number, suffix) = self.exact_binary();
        let is_short = self.is_whole() && !suffix.is_empty() && number.unsigned_abs() <= MAX_DIGITS;
        if is_short && magnitude < GIBIBYTE.nanos.unsigned_abs() {
            return format!("{number}{suffix}");
        }
        let fitting = BINARY_UNITS
            .iter()
            .rev()
            .find(|(_, unit)| magnitude >= unit.nanos.unsigned_abs());
        let Some((suffix, unit)) = fitting else {
            return format!("{} B", Decimal::exact(self));
        };
        let is_exact_in_hundredths = self.nanos % unit.nanos * 100 % unit.nanos == 0;
        if is_exact_in_hundredths && self.is_whole() {
            return format!("{}{suffix}", Decimal::ratio(self, *unit, 2));
        }
        let places = if self.div_floor(*unit) < 10 { 2 } else { 1 };
        format!("≈{}{suffix}", Decimal::ratio(self, *unit, places))
    }

    fn exact_binary(self) -> (i128, &'static str) {
        let exact = BINARY_UNITS
            .iter()
            .rev()
            .find(|(_, unit)| self.nanos % unit.nanos == 0);
        exact.map_or((self.nanos / NANOS, ""), |(suffix, unit)| {
            (self.nanos / unit.nanos, suffix)
        })
    }
}
