//! Exact amounts of CPU, memory and anything else that Kubernetes counts.

mod amounts;
mod convert;
mod decimal;
mod diagnose;
mod dimension;
mod parse;
mod print;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod value;

pub(crate) use amounts::{Amounts, Key, key};
pub(crate) use convert::{InUnit, SuffixGap, foreign_size, likely_dimension, without_marks};
pub(crate) use decimal::Decimal;
pub(crate) use diagnose::{Mistake, MistakeKind, diagnose, only_reading};
pub(crate) use dimension::Dimension;
pub use parse::ParseQuantityError;
pub(crate) use parse::parse_docker_size;
pub(crate) use print::{BINARY_UNITS, DECIMAL_UNITS};
pub(crate) use value::Format;
pub use value::Quantity;
