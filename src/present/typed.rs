//! What a field's text stands for. An empty field is not set.

use crate::engine::kube::count::MAX_REPLICAS;
use crate::engine::quantity::Quantity;

/// The text is no value, so nothing that depends on the field may be answered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Refused;

/// An amount as Kubernetes would take it. A slip that it accepts, such as `512m` of memory, counts.
pub fn parse_amount(text: &str) -> Result<Option<Quantity>, Refused> {
    let text = text.trim();
    if text.is_empty() {
        return Ok(None);
    }
    // Kubernetes reads a bare suffix as zero, but here it is a number that is not typed yet.
    let has_digits = text.contains(|character: char| character.is_ascii_digit());
    match text.parse::<Quantity>() {
        Ok(amount) if has_digits && !amount.is_negative() && !amount.overflows_kubernetes() => {
            Ok(Some(amount))
        }
        _ => Err(Refused),
    }
}

/// A whole number of 32 bits, as Kubernetes' counts are.
pub fn parse_count(text: &str) -> Result<Option<u64>, Refused> {
    let text = text.trim();
    if text.is_empty() {
        return Ok(None);
    }
    match text.parse() {
        Ok(count) if count <= MAX_REPLICAS => Ok(Some(count)),
        _ => Err(Refused),
    }
}
