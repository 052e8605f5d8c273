//! Makes a cut through a manifest parse.
//!
//! A cut that starts deep inside ends one level after another: the end of a `limits`, the rest of
//! its container, further containers, the rest of the pod. Each level is sound YAML on its own.

use std::ops::Range;

use super::line::{Line, lines};
use crate::engine::read::fields::parts;

/// Some text, and what must stand around it for it to parse.
#[derive(Debug, Default)]
pub struct Level {
    pub before: String,
    pub range: Range<usize>,
    pub after: String,
}

pub fn levels(text: &str) -> Vec<Level> {
    let range = 0..text.len();
    let mut rest = lines(text, range.clone()).filter(|line| !line.is_comment());
    let Some(first) = rest.next() else {
        return Vec::new();
    };
    if (first.text.starts_with('"') && !first.opens_block()) || first.text == "{" {
        return json_levels(text, range);
    }
    let indent = true_indent(first, rest.clone()).max(first.indent);
    let mut levels = Vec::new();
    let mut level = Level {
        before: " ".repeat(indent - first.indent),
        range: first.start..range.end,
        ..Level::default()
    };
    // A list stands half a level inside the mapping that holds it, even at the same indentation.
    let depth = |indent: usize, line: Line| 2 * indent + usize::from(line.is_item());
    let mut lowest = depth(indent, first);
    for line in rest {
        let own = depth(line.indent, line);
        if own < lowest {
            lowest = own;
            level.range.end = line.start;
            levels.push(std::mem::replace(
                &mut level,
                Level {
                    range: line.start..range.end,
                    ..Level::default()
                },
            ));
        }
    }
    levels.push(level);
    levels
}

/// A selection usually starts at the first word, and so loses the first line's indentation.
fn true_indent<'a>(first: Line, rest: impl Iterator<Item = Line<'a>> + Clone) -> usize {
    let Some(second) = rest
        .clone()
        .next()
        .filter(|second| second.indent > first.indent)
    else {
        return 0;
    };
    let dashes = first.column() - first.indent;
    let is_amount = |line: Line| {
        line.entry()
            .is_some_and(|(key, _)| parts::is_resource_name(key))
    };
    if is_amount(first) && !is_amount(second) {
        return second.column() + 1;
    }
    if !first.opens_block() && !first.opens_text() {
        return match (first.is_item(), second.is_item()) {
            (true, true) => second.indent,
            (false, true) => second.column(),
            _ => second.indent.saturating_sub(dashes),
        };
    }
    let rises = rest
        .clone()
        .zip(rest.clone().skip(1))
        .filter(|(above, below)| above.opens_block() && !below.is_item());
    let step = rises
        .filter_map(|(above, below)| below.indent.checked_sub(above.column()))
        .find(|rise| *rise > 0);
    let is_outside = |line: &Line| {
        line.indent < second.indent + usize::from(second.is_item() && !line.is_item())
    };
    let outside = rest.clone().find(is_outside).map_or(0, |line| line.indent);
    second
        .indent
        .saturating_sub(step.unwrap_or(2))
        .max(outside)
        .saturating_sub(dashes)
}

/// In JSON a level ends at each bracket that closes what the cut did not open.
fn json_levels(text: &str, range: Range<usize>) -> Vec<Level> {
    let level = |range: Range<usize>, open: &[u8]| {
        let inside =
            text[range.clone()].trim_start_matches(|c: char| c == ',' || c.is_whitespace());
        let is_members = lines(inside, 0..inside.len())
            .next()
            .is_some_and(|line| line.text.contains("\":"));
        let (before, last) = if is_members && inside.starts_with('"') {
            ("{", '}')
        } else {
            ("[", ']')
        };
        let closers = open
            .iter()
            .rev()
            .map(|opener| if *opener == b'{' { '}' } else { ']' });
        let after = std::iter::once('\n').chain(closers).chain([last]).collect();
        Level {
            before: before.into(),
            range: range.end - inside.len()..range.end,
            after,
        }
    };
    let (mut levels, mut open, mut start) = (Vec::new(), Vec::new(), range.start);
    let (mut in_string, mut escaped) = (false, false);
    for (at, byte) in range.clone().zip(text[range.clone()].bytes()) {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => in_string = !in_string,
            _ if in_string => {}
            b'{' | b'[' => open.push(byte),
            b'}' | b']' if open.pop().is_none() => {
                levels.push(level(std::mem::replace(&mut start, at + 1)..at, &[]))
            }
            _ => {}
        }
    }
    levels.push(level(start..range.end, &open));
    levels
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mended(text: &str) -> Vec<String> {
        levels(text)
            .into_iter()
            .map(|level| level.before + &text[level.range] + &level.after)
            .collect()
    }

    #[test]
    fn each_level_stands_alone() {
        let text = "      cpu: 1\n    image: a\n  - name: b\n  volumes: []\n";
        assert_eq!(
            mended(text),
            [
                "      cpu: 1\n",
                "    image: a\n",
                "  - name: b\n",
                "  volumes: []\n"
            ]
        );
    }

    #[test]
    fn the_first_line_gets_its_indentation_back() {
        for text in [
            "    - name: a\n      image: b\n",
            "    name: a\n    image: b\n",
            "    requests:\n      cpu: 1\n    limits:\n      cpu: 2\n",
            "    containers:\n    - name: a\n    volumes: []\n",
            "    - env:\n      - name: a\n      image: b\n",
        ] {
            assert_eq!(mended(text.trim_start()), [text]);
        }
    }

    #[test]
    fn json_gets_its_brackets_back() {
        assert_eq!(
            mended("\"cpu\": \"}\"\n},\n\"limits\": {"),
            ["{\"cpu\": \"}\"\n\n}", "{\"limits\": {\n}}"]
        );
    }
}
