//! What the readers of operators' kinds share.

use crate::engine::model::{Cause, Labels, Side, Workload, WrittenQuantity};
use crate::engine::read::fields::Decoder;
use crate::engine::read::fields::parts::bounded_name;
use crate::engine::read::syntax::Node;

/// Gives the container of this name an amount, in place of any that it has.
pub fn set_amount(workload: &mut Workload, container: &str, side: Side, amount: WrittenQuantity) {
    let mut containers = workload.template.containers.iter_mut();
    if let Some(container) = containers.find(|own| own.name == container) {
        let entries = &mut container.resources.side_mut(side).entries;
        entries.retain(|entry| entry.name != amount.name);
        entries.push(amount);
    }
}

/// Replaces the label, if there is a value for it.
pub fn set_label(labels: &mut Labels, key: &str, value: Option<&str>) {
    if let Some(value) = value {
        labels.0.retain(|(own, _)| own != key);
        labels.0.push((key.to_owned(), bounded_name(value)));
    }
}

/// A size as Spark and Flink write it, where `512m` is 512Mi. A bare number is of mebibytes.
pub fn jvm_mebibytes<'a>(d: &mut Decoder<'a>, node: Node<'a>) -> Option<i64> {
    if node.is_null() {
        return None;
    }
    let size = node.text().and_then(parse_jvm_size);
    if size.is_none() {
        let sentence = format!(
            "{}: Invalid value: must be a size such as 512m or 2g",
            d.path(node)
        );
        let cause = Cause::WrongType {
            correction: None,
            hides_resources: false,
        };
        d.note(node.span(), sentence, cause);
    }
    size
}

fn parse_jvm_size(text: &str) -> Option<i64> {
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let per_unit = match unit.trim_end_matches(['i', 'b']) {
        "" if unit == "b" => 1.0 / 1_048_576.0,
        "k" => 1.0 / 1024.0,
        "" | "m" => 1.0,
        "g" => 1024.0,
        "t" => 1_048_576.0,
        _ => return None,
    };
    let size = number.trim().parse::<f64>().ok()? * per_unit;
    if (0.0..1e12).contains(&size) {
        Some(size as i64)
    } else {
        None
    }
}
