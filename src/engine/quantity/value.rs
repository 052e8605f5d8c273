//! A quantity, and its arithmetic.

use std::cmp::Ordering;
use std::ops::{Add, AddAssign, Mul, Sub};

pub(super) const NANOS: i128 = 1_000_000_000;
const NANOS_PER_MILLI: i128 = 1_000_000;

/// An amount such as `500m` or `1.5Gi`, like apimachinery's `resource.Quantity`.
///
/// It is exact to a billionth, as upstream is. Upstream has no largest value; this one stops at
/// about 1.7e29, far past the 2^63 where Kubernetes' own conversions overflow. Quantities compare
/// by value, whatever their spelling.
///
/// ```
/// use podfit::Quantity;
///
/// let request: Quantity = "1.5Gi".parse()?;
/// assert_eq!(request.to_string(), "1536Mi");
/// assert_eq!(request.checked_mul(2), "3Gi".parse().ok());
/// # Ok::<(), podfit::ParseQuantityError>(())
/// ```
#[derive(Clone, Copy, Default)]
pub struct Quantity {
    pub(super) nanos: i128,
    pub(super) format: Format,
    pub(super) echo: Echo,
}

/// The family of suffixes that a quantity was written with, and is printed with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Format {
    #[default]
    Decimal,
    Binary,
    Exponent,
}

impl Quantity {
    /// Nothing.
    pub const ZERO: Quantity = Quantity::new(0, Format::Decimal);

    /// The sum, in the format of the first operand that is not zero; `None` on overflow.
    pub fn checked_add(self, other: Quantity) -> Option<Quantity> {
        Some(Quantity::new(
            self.nanos.checked_add(other.nanos)?,
            self.format_beside(other),
        ))
    }

    /// This amount `times` over; `None` on overflow.
    pub fn checked_mul(self, times: u64) -> Option<Quantity> {
        Some(Quantity::new(
            self.nanos.checked_mul(times.into())?,
            self.format,
        ))
    }

    /// The amount in thousandths, rounded away from zero: millicores, for CPU.
    pub fn millis(self) -> i128 {
        away_from_zero(self.nanos, NANOS_PER_MILLI)
    }

    /// The amount in whole units, rounded away from zero: bytes, for memory.
    pub fn units(self) -> i128 {
        away_from_zero(self.nanos, NANOS)
    }

    pub(super) const fn new(nanos: i128, format: Format) -> Quantity {
        Quantity {
            nanos,
            format,
            echo: Echo::NONE,
        }
    }

    pub(crate) const fn from_millis(millis: i128) -> Quantity {
        Quantity::new(millis.saturating_mul(NANOS_PER_MILLI), Format::Decimal)
    }

    pub(crate) const fn from_units(units: i128) -> Quantity {
        Quantity::new(units.saturating_mul(NANOS), Format::Decimal)
    }

    /// Like [`Quantity::from_units`], but printed with `Ki`, `Mi` and so on.
    pub(crate) const fn from_bytes(bytes: i128) -> Quantity {
        Quantity::new(bytes.saturating_mul(NANOS), Format::Binary)
    }

    pub(crate) const fn from_mebibytes(mebibytes: i128) -> Quantity {
        Quantity::from_bytes(mebibytes.saturating_mul(1 << 20))
    }

    pub(crate) fn format(self) -> Format {
        self.format
    }

    pub(crate) fn is_zero(self) -> bool {
        self.nanos == 0
    }

    pub(crate) fn is_positive(self) -> bool {
        self.nanos > 0
    }

    pub(crate) fn is_negative(self) -> bool {
        self.nanos < 0
    }

    pub(crate) fn is_whole(self) -> bool {
        self.nanos % NANOS == 0
    }

    /// Kubernetes converts amounts to 64 bits, which this one does not fit, or has been capped to.
    pub(crate) fn overflows_kubernetes(self) -> bool {
        self.nanos.unsigned_abs() >= i64::MAX as u128 * NANOS as u128
    }

    /// As the API server stores it: rounded away from zero to a thousandth.
    pub(crate) fn stored(self) -> Quantity {
        if self.nanos % NANOS_PER_MILLI == 0 {
            self
        } else {
            self.round_up_to(Quantity::from_millis(1)).like(self)
        }
    }

    /// The next multiple of `step` away from zero, in the step's format.
    pub(crate) fn round_up_to(self, step: Quantity) -> Quantity {
        Quantity::new(
            away_from_zero(self.nanos, step.nanos.max(1)).saturating_mul(step.nanos),
            step.format,
        )
    }

    /// This amount times `numerator / denominator`, rounded away from zero to a thousandth.
    pub(crate) fn scaled(self, numerator: u64, denominator: u64) -> Quantity {
        let product = self.nanos.saturating_mul(numerator.into());
        Quantity::new(
            away_from_zero(product, denominator.max(1).into()),
            self.format,
        )
        .stored()
    }

    /// How many whole times `part` fits in this amount; without end if it is not positive.
    pub(crate) fn div_floor(self, part: Quantity) -> u64 {
        if part.nanos <= 0 {
            u64::MAX
        } else {
            (self.nanos.max(0) / part.nanos)
                .try_into()
                .unwrap_or(u64::MAX)
        }
    }

    /// The same amount, printed in the format of `other`.
    pub(crate) fn like(self, other: Quantity) -> Quantity {
        Quantity::new(self.nanos, other.format)
    }

    fn format_beside(self, other: Quantity) -> Format {
        if self.nanos == 0 {
            other.format
        } else {
            self.format
        }
    }
}

fn away_from_zero(value: i128, divisor: i128) -> i128 {
    value / divisor + (value % divisor).signum()
}

/// Saturates, so that no input can make it panic.
impl Add for Quantity {
    type Output = Quantity;

    fn add(self, other: Quantity) -> Quantity {
        Quantity::new(
            self.nanos.saturating_add(other.nanos),
            self.format_beside(other),
        )
    }
}

impl AddAssign for Quantity {
    fn add_assign(&mut self, other: Quantity) {
        *self = *self + other;
    }
}

/// Saturates.
impl Sub for Quantity {
    type Output = Quantity;

    fn sub(self, other: Quantity) -> Quantity {
        Quantity::new(
            self.nanos.saturating_sub(other.nanos),
            self.format_beside(other),
        )
    }
}

/// Saturates.
impl Mul<u64> for Quantity {
    type Output = Quantity;

    fn mul(self, times: u64) -> Quantity {
        Quantity::new(self.nanos.saturating_mul(times.into()), self.format)
    }
}

impl std::iter::Sum for Quantity {
    fn sum<I: Iterator<Item = Quantity>>(terms: I) -> Quantity {
        terms.fold(Quantity::ZERO, Add::add)
    }
}

impl PartialEq for Quantity {
    fn eq(&self, other: &Quantity) -> bool {
        self.nanos == other.nanos
    }
}

impl Eq for Quantity {}

impl PartialOrd for Quantity {
    fn partial_cmp(&self, other: &Quantity) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Quantity {
    fn cmp(&self, other: &Quantity) -> Ordering {
        self.nanos.cmp(&other.nanos)
    }
}

impl std::hash::Hash for Quantity {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.nanos.hash(state);
    }
}

/// The spelling that the server repeats in its sentences until arithmetic touches the value.
/// Padded with zero bytes.
#[derive(Clone, Copy, Default)]
pub(super) struct Echo([u8; 15]);

impl Echo {
    pub const NONE: Echo = Echo([0; 15]);

    pub fn of(text: &str) -> Echo {
        let mut echo = Echo::NONE;
        if let Some(room) = echo.0.get_mut(..text.len()) {
            room.copy_from_slice(text.as_bytes());
        }
        echo
    }

    pub fn text(&self) -> Option<&str> {
        std::str::from_utf8(&self.0)
            .ok()
            .map(|text| text.trim_end_matches('\0'))
            .filter(|text| !text.is_empty())
    }
}
