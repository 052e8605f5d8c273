//! The heap settings of the JVM, Go and Node.js, in a container's environment, command and arguments.

use super::reading;
use crate::engine::model::{Heap, HeapRuntime, HeapSize, Span};
use crate::engine::quantity::Quantity;
use crate::engine::read::syntax::Node;

const GO: &str = "GOMEMLIMIT=";

const FLAGS: [(&str, HeapRuntime); 5] = [
    ("-Xmx", HeapRuntime::Jvm),
    ("-XX:MaxHeapSize=", HeapRuntime::Jvm),
    (Heap::PERCENTAGE, HeapRuntime::Jvm),
    ("--max-old-space-size=", HeapRuntime::NodeJs),
    ("--max_old_space_size=", HeapRuntime::NodeJs),
];

/// Of two settings, the one from the later place wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Defaults,
    /// `JAVA_OPTS` and its like, which a start script puts on the command line.
    Script,
    Arguments,
    Override,
}

/// The setting that takes effect.
pub fn heap(container: Node) -> Option<Box<Heap>> {
    let mut found = Vec::new();
    for variable in container.get("env").items() {
        let place = match variable.get("name").text() {
            Some("GOMEMLIMIT") => {
                found.extend(go(variable).map(|heap| (Place::Defaults, heap)));
                continue;
            }
            Some("JAVA_TOOL_OPTIONS" | "JDK_JAVA_OPTIONS" | "NODE_OPTIONS") => Place::Defaults,
            Some("_JAVA_OPTIONS") => Place::Override,
            _ => Place::Script,
        };
        flags(variable.get("value"), place, &mut found);
    }
    for argument in container.get("command").items().chain(container.get("args").items()) {
        flags(argument, Place::Arguments, &mut found);
    }
    // A size beats a percentage, wherever each stands.
    let (_, heap) = found.into_iter().max_by_key(|(place, heap)| (!heap.is_percentage(), *place))?;
    Some(Box::new(heap))
}

fn flags(scalar: Node, place: Place, found: &mut Vec<(Place, Heap)>) {
    let Some(text) = scalar.text().filter(|text| may_hold_flag(text)) else { return };
    for word in text.split(|c: char| c.is_whitespace() || "\"';,\\".contains(c)) {
        // A script's `JAVA_OPTS=-Xmx1g` is one word.
        let word = word.find("=-").and_then(|at| word.get(at + 1..)).unwrap_or(word);
        for (flag, runtime) in FLAGS {
            if let Some(value) = word.strip_prefix(flag).filter(|value| is_literal(value)) {
                let size = match runtime {
                    HeapRuntime::NodeJs => whole_number(value, 20).map(HeapSize::Fixed),
                    _ if flag == Heap::PERCENTAGE => percentage(value).map(HeapSize::Percent),
                    _ => jvm_size(value).map(HeapSize::Fixed),
                };
                // To each of these runtimes, 0 means its default.
                if size != Some(HeapSize::Fixed(Quantity::ZERO)) {
                    found.push((place, written(scalar, runtime, flag, value, size)));
                }
            }
        }
    }
}

/// It runs on every variable of every pod, where setting up `str::contains` would cost more than the search.
fn may_hold_flag(text: &str) -> bool {
    let mut rest = text.as_bytes();
    while let [_, after @ ..] = rest {
        if matches!(rest, [b'-', b'X', ..] | [b'-', b'-', b'm', b'a', b'x', ..]) {
            return true;
        }
        rest = after;
    }
    false
}

/// It is not left to a variable or a template.
fn is_literal(value: &str) -> bool {
    value.starts_with(|c: char| c.is_ascii_digit()) && value.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'.')
}

fn go(variable: Node) -> Option<Heap> {
    let field = variable.at(&["valueFrom", "resourceFieldRef"]);
    if field.get("resource").str() == Some("limits.memory") {
        let is_bytes = matches!(field.get("divisor").text(), None | Some("0" | "1"));
        return is_bytes.then(|| written(field, HeapRuntime::Go, GO, "limits.memory", Some(HeapSize::WholeLimit)));
    }
    let scalar = variable.get("value");
    let value = scalar.text().filter(|value| is_literal(value))?;
    let units = [("KiB", 10), ("MiB", 20), ("GiB", 30), ("TiB", 40), ("B", 0), ("", 0)];
    let size = units.into_iter().find_map(|(unit, shift)| whole_number(value.strip_suffix(unit)?, shift));
    Some(written(scalar, HeapRuntime::Go, GO, value, size.map(HeapSize::Fixed)))
}

fn jvm_size(value: &str) -> Option<Quantity> {
    let value = value.to_ascii_lowercase();
    let units = [("k", 10), ("m", 20), ("g", 30), ("t", 40), ("", 0)];
    units.into_iter().find_map(|(unit, shift)| whole_number(value.strip_suffix(unit)?, shift))
}

fn whole_number(digits: &str, shift: u32) -> Option<Quantity> {
    Some(Quantity::from_bytes(i128::from(digits.parse::<u64>().ok()?) << shift))
}

fn percentage(value: &str) -> Option<Quantity> {
    reading(value)
        .filter(|percent| *percent <= Quantity::from_units(100) && !value.ends_with(|c: char| c.is_ascii_alphabetic()))
}

fn written(scalar: Node, runtime: HeapRuntime, flag: &'static str, value: &str, size: Option<HeapSize>) -> Heap {
    let lead = if flag == GO { "" } else { flag };
    let whole = scalar.span();
    let at = scalar.written().rfind(&[lead, value].concat()).filter(|_| !scalar.block().shared && !scalar.is_map());
    let start = at.map(|at| whole.start.saturating_add((at + lead.len()) as u32));
    let span = start.map_or(whole, |start| Span { start, end: start.saturating_add(value.len() as u32), ..whole });
    let size = size.unwrap_or(HeapSize::Malformed);
    Heap { runtime, size, flag, value: value.to_owned(), span, editable: start.is_some() }
}
