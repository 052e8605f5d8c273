//! What a browser, a terminal or a chat puts into a paste: odd spaces, colours, margins and
//! ellipses.

use std::ops::Range;

use super::wrapped::ReadAgain;
use crate::engine::model::{InputFormat, Inventory};
use crate::engine::read::syntax::Excerpt;

/// What shells print before the further lines of a command, and Markdown before a quotation.
const MARGINS: [&str; 5] = [">>", ">", "heredoc>", "pipe heredoc>", "quote>"];

/// What manuals write for "and so on".
const ELLIPSES: [&str; 5] = ["...", "…", "[...]", "(...)", "- ..."];

#[derive(Default)]
struct Cleanup {
    edits: Vec<(Range<usize>, &'static str)>,
    /// The first odd space that stands where YAML needs a plain one.
    odd_space: Option<Range<usize>>,
}

/// Reads the text again without them. False if it has none.
pub fn read(text: Excerpt, read_again: ReadAgain, found: &mut Inventory) -> bool {
    let Cleanup { edits, odd_space } = find(text.as_str());
    if edits.is_empty() {
        return false;
    }
    if let Some(space) = odd_space {
        found.take_for(InputFormat::OddSpaces, text.span(space));
    }
    read_again(text.rewrite(edits).excerpt(), found);
    true
}

fn find(text: &str) -> Cleanup {
    let mut cleanup = Cleanup::default();
    let mut start = 0;
    let first_kind = if text.starts_with("kind:") {
        Some(0)
    } else {
        text.find("\nkind:")
    };
    let between_objects = first_kind.unwrap_or(0)..text.rfind("\nkind:").unwrap_or(0);
    for whole in text.split_inclusive('\n') {
        let line = whole.trim_end_matches(['\n', '\r']);
        let end = start + line.len();
        // There it ends a document, and without it two objects would be read as one.
        let ends_document = line == "..." && between_objects.contains(&start);
        let mut at = if ELLIPSES.contains(&line.trim()) && !ends_document {
            end
        } else {
            start + margin(line)
        };
        cleanup
            .edits
            .extend((at > start).then_some((start..at, "")));
        while let Some(skipped) = text[at..end]
            .bytes()
            .position(|byte| byte == 0x1b || !byte.is_ascii())
        {
            at += skipped;
            let (length, replacement) = replacement_for(&text[at..end]);
            cleanup
                .edits
                .extend(replacement.map(|replacement| (at..at + length, replacement)));
            let is_space = replacement.is_some() && !text[at..].starts_with('\u{1b}');
            if is_space && (at == start || text[..at].ends_with([' ', ':', '-'])) {
                cleanup.odd_space.get_or_insert(at..at + length);
            }
            at += length;
        }
        // A chat closes a block on the last line of its text.
        if let Some(before) = line
            .strip_suffix("```")
            .filter(|before| before.contains(':'))
        {
            cleanup.edits.push((start + before.len()..end, "\n```"));
        }
        start += whole.len();
    }
    cleanup
}

/// The length of the character or colour code that `text` starts with, and what to put in its
/// place.
fn replacement_for(text: &str) -> (usize, Option<&'static str>) {
    let first = text.chars().next().unwrap_or_default();
    match first {
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => {
            (first.len_utf8(), Some(" "))
        }
        '\u{200b}' | '\u{200e}' | '\u{2060}' | '\u{feff}' => (first.len_utf8(), Some("")),
        '\u{1b}' => {
            let rest = text[1..].trim_start_matches(|c| matches!(c, '[' | ';' | '0'..='9'));
            rest.strip_prefix(['m', 'K'])
                .map_or((1, None), |rest| (text.len() - rest.len(), Some("")))
        }
        _ => (first.len_utf8(), None),
    }
}

/// The length of what stands before a line's own text: a prompt, a quotation mark, a line number or
/// a log's time.
fn margin(line: &str) -> usize {
    let marked = MARGINS.iter().find_map(|mark| {
        let rest = line.strip_prefix(mark)?;
        rest.strip_prefix(' ').or(rest.is_empty().then_some(rest))
    });
    let numbered = || {
        let number = line.trim_start_matches(' ');
        let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
        rest.strip_prefix('\t')
            .filter(|_| rest.len() < number.len())
    };
    let timed = || {
        let (time, rest) = line
            .starts_with("20")
            .then(|| line.split_once(' ').unwrap_or((line, "")))?;
        (time.len() >= 20 && time.ends_with('Z') && time.as_bytes()[10] == b'T').then_some(rest)
    };
    // A chat opens a block on the first line of its text.
    let fenced = || {
        line.strip_prefix("```")
            .filter(|rest| rest.contains(':') && !rest.contains(['=', '`']))
    };
    marked
        .or_else(numbered)
        .or_else(timed)
        .or_else(fenced)
        .map_or(0, |rest| line.len() - rest.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn margins_colours_and_odd_spaces_go() {
        let given = "> a:\u{a0}1\n    12\t\u{1b}[32mb\u{1b}[0m: é\n2026-01-01T10:00:00.1Z c\u{200b}: 3\n  ...\n";
        assert_eq!(
            Excerpt::new(given, 1)
                .rewrite(find(given).edits)
                .excerpt()
                .as_str(),
            "a: 1\nb: é\nc: 3\n\n"
        );
    }
}
