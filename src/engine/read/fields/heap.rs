//! The heap settings of the JVM, Go and Node.js, in a container's environment, command and arguments.

use super::measured::reading;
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

/// Where some text stands.
#[derive(Clone, Copy)]
enum Site<'a> {
    Scalar(Node<'a>),
    /// Nothing there can be edited.
    Fixed(Span),
}

type Found = Vec<(Place, Heap)>;

/// The setting that takes effect.
pub fn heap(container: Node) -> Option<Box<Heap>> {
    let mut found = Vec::new();
    for entry in container.get("env").items() {
        let (name, value) = (
            entry.get("name").text().unwrap_or_default(),
            entry.get("value"),
        );
        match value.text() {
            Some(text) => variable(name, text, Site::Scalar(value), &mut found),
            None if name == "GOMEMLIMIT" => {
                found.extend(whole_limit(entry).map(|heap| (Place::Defaults, heap)))
            }
            None => {}
        }
    }
    for argument in container
        .get("command")
        .items()
        .chain(container.get("args").items())
    {
        flags(
            argument.text().unwrap_or_default(),
            Site::Scalar(argument),
            Place::Arguments,
            &mut found,
        );
    }
    strongest(found)
}

/// The same, among the lines that `kubectl describe` prints for a container.
pub fn described_heap(lines: &mut dyn Iterator<Item = (&str, Span)>) -> Option<Box<Heap>> {
    let mut found = Vec::new();
    for (line, span) in lines {
        match line.split_once(": ") {
            Some((name, value)) => variable(name, value.trim(), Site::Fixed(span), &mut found),
            None => flags(line, Site::Fixed(span), Place::Arguments, &mut found),
        }
    }
    strongest(found)
}

/// A size beats a percentage, wherever each stands.
fn strongest(found: Found) -> Option<Box<Heap>> {
    let (_, heap) = found
        .into_iter()
        .max_by_key(|(place, heap)| (!heap.is_percentage(), *place))?;
    Some(Box::new(heap))
}

fn variable(name: &str, value: &str, site: Site, found: &mut Found) {
    match name {
        "GOMEMLIMIT" => found.extend(is_literal(value).then(|| (Place::Defaults, go(value, site)))),
        "JAVA_TOOL_OPTIONS" | "JDK_JAVA_OPTIONS" | "NODE_OPTIONS" => {
            flags(value, site, Place::Defaults, found)
        }
        "_JAVA_OPTIONS" => flags(value, site, Place::Override, found),
        _ => flags(value, site, Place::Script, found),
    }
}

fn flags(text: &str, site: Site, place: Place, found: &mut Found) {
    if !may_hold_flag(text) {
        return;
    }
    for word in text.split(|c: char| c.is_whitespace() || "\"';,\\".contains(c)) {
        // A script's `JAVA_OPTS=-Xmx1g` is one word.
        let word = word
            .find("=-")
            .and_then(|at| word.get(at + 1..))
            .unwrap_or(word);
        for (flag, runtime) in FLAGS {
            if let Some(value) = word.strip_prefix(flag).filter(|value| is_literal(value)) {
                let size = match runtime {
                    HeapRuntime::NodeJs => whole_number(value, 20).map(HeapSize::Fixed),
                    _ if flag == Heap::PERCENTAGE => percentage(value).map(HeapSize::Percent),
                    _ => jvm_size(value).map(HeapSize::Fixed),
                };
                // To each of these runtimes, 0 means its default.
                if size != Some(HeapSize::Fixed(Quantity::ZERO)) {
                    found.push((place, written(site, runtime, flag, value, size)));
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
    value.starts_with(|c: char| c.is_ascii_digit())
        && value
            .bytes()
            .all(|b| b.is_ascii_alphanumeric() || b == b'.')
}

fn whole_limit(variable: Node) -> Option<Heap> {
    let field = variable.at(&["valueFrom", "resourceFieldRef"]);
    let is_bytes = matches!(field.get("divisor").text(), None | Some("0" | "1"));
    (is_bytes && field.get("resource").str() == Some("limits.memory")).then(|| {
        written(
            Site::Fixed(field.span()),
            HeapRuntime::Go,
            GO,
            "limits.memory",
            Some(HeapSize::WholeLimit),
        )
    })
}

fn go(value: &str, site: Site) -> Heap {
    let units = [
        ("KiB", 10),
        ("MiB", 20),
        ("GiB", 30),
        ("TiB", 40),
        ("B", 0),
        ("", 0),
    ];
    let size = units
        .into_iter()
        .find_map(|(unit, shift)| whole_number(value.strip_suffix(unit)?, shift));
    written(site, HeapRuntime::Go, GO, value, size.map(HeapSize::Fixed))
}

fn jvm_size(value: &str) -> Option<Quantity> {
    let value = value.to_ascii_lowercase();
    let units = [("k", 10), ("m", 20), ("g", 30), ("t", 40), ("", 0)];
    units
        .into_iter()
        .find_map(|(unit, shift)| whole_number(value.strip_suffix(unit)?, shift))
}

fn whole_number(digits: &str, shift: u32) -> Option<Quantity> {
    Some(Quantity::from_bytes(
        i128::from(digits.parse::<u64>().ok()?) << shift,
    ))
}

fn percentage(value: &str) -> Option<Quantity> {
    reading(value).filter(|percent| {
        *percent <= Quantity::from_units(100) && !value.ends_with(|c: char| c.is_ascii_alphabetic())
    })
}

fn written(
    site: Site,
    runtime: HeapRuntime,
    flag: &'static str,
    value: &str,
    size: Option<HeapSize>,
) -> Heap {
    let lead = if flag == GO { "" } else { flag };
    let (whole, at) = match site {
        Site::Scalar(node) => (
            node.span(),
            node.written()
                .rfind(&[lead, value].concat())
                .filter(|_| !node.block().shared),
        ),
        Site::Fixed(span) => (span, None),
    };
    let start = at.map(|at| whole.start.saturating_add((at + lead.len()) as u32));
    let span = start.map_or(whole, |start| Span {
        start,
        end: start.saturating_add(value.len() as u32),
        ..whole
    });
    let size = size.unwrap_or(HeapSize::Malformed);
    Heap {
        runtime,
        size,
        flag,
        value: value.to_owned(),
        span,
        editable: start.is_some(),
    }
}
