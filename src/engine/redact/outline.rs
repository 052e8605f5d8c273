//! A text as lines that nest by their indentation, which YAML and kubectl's output both do.

use std::ops::Range;

pub struct Outline {
    pub lines: Vec<Line>,
}

pub struct Line {
    /// Without its indentation. An item's dash is a line of its own, so that its first entry can go like any other.
    pub text: String,
    pub kept: bool,
    margin: String,
}

impl Line {
    /// What stands before its colon; all of it if it has none.
    pub fn key(&self) -> &str {
        self.text.split(':').next().unwrap_or_default()
    }

    /// A list may stand at its key's own indentation, so a dash counts as half a step in.
    fn depth(&self) -> usize {
        if self.text.is_empty() {
            0
        } else {
            2 * self.margin.len() + usize::from(self.text == "-")
        }
    }
}

impl Outline {
    pub fn new(text: &str) -> Outline {
        let mut lines = Vec::new();
        for line in text.lines() {
            let mut text = line.trim_start_matches([' ', '\t']);
            let mut margin = line.strip_suffix(text).unwrap_or_default().to_owned();
            while let Some(rest) = text
                .strip_prefix("- ")
                .filter(|rest| !rest.starts_with(' '))
            {
                lines.push(Line {
                    text: "-".to_owned(),
                    kept: true,
                    margin: margin.clone(),
                });
                margin.push_str("  ");
                text = rest;
            }
            lines.push(Line {
                text: text.trim_end().to_owned(),
                kept: true,
                margin,
            });
        }
        Outline { lines }
    }

    /// The line at `start`, and those under it.
    pub fn branch(&self, start: usize) -> Range<usize> {
        let mut lines = self.lines.iter().skip(start).map(Line::depth);
        let depth = lines.next().unwrap_or_default();
        start..start + 1 + lines.take_while(|&inner| inner > depth).count()
    }

    /// The branches that `range` is made of.
    pub fn branches(&self, range: Range<usize>) -> Vec<Range<usize>> {
        let first = Some(self.branch(range.start));
        let all = std::iter::successors(first, |last| {
            (last.end < range.end).then(|| self.branch(last.end))
        });
        all.take_while(|branch| branch.start < range.end).collect()
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        let mut dash_margin = None;
        for line in self.lines.iter().filter(|line| line.kept) {
            if dash_margin.is_some_and(|margin| margin + 2 == line.margin.len()) {
                text.pop();
                text.push(' ');
            } else {
                text.push_str(&line.margin);
            }
            text.extend([&line.text, "\n"]);
            dash_margin = (line.text == "-").then_some(line.margin.len());
        }
        text
    }
}

/// `text` with `word` in place of `range`. In a table, the next column stays where it is if there is room.
pub fn replaced(text: &str, range: Range<usize>, word: &str) -> String {
    let (head, tail) = (
        text.get(..range.start).unwrap_or_default(),
        text.get(range.end..).unwrap_or_default(),
    );
    let next_column = tail.trim_start_matches(' ');
    let gap = tail.len() - next_column.len();
    let gap = if gap < 2 {
        gap
    } else {
        (gap + range.len()).saturating_sub(word.len()).max(2)
    };
    [head, word, &" ".repeat(gap), next_column].concat()
}

/// Each longest run of characters that are `inside`.
pub fn runs(text: &str, inside: &dyn Fn(char) -> bool) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for (at, character) in text
        .char_indices()
        .filter(|&(_, character)| inside(character))
    {
        match runs.last_mut() {
            Some(run) if run.end == at => run.end += character.len_utf8(),
            _ => runs.push(at..at + character.len_utf8()),
        }
    }
    runs
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "a:\n- b: 1\n  c: 2\n- - d\ne: 3\n";

    #[test]
    fn a_list_lies_under_its_key_even_when_not_indented() {
        let outline = Outline::new(TEXT);
        assert_eq!(outline.text(), TEXT);
        assert_eq!(outline.branches(0..outline.lines.len()), [0..7, 7..8]);
        assert_eq!(outline.branches(1..7), [1..4, 4..7]);
    }

    #[test]
    fn the_dash_passes_to_the_next_entry() {
        let mut outline = Outline::new(TEXT);
        outline.lines[2].kept = false;
        assert_eq!(outline.text(), "a:\n- c: 2\n- - d\ne: 3\n");
    }

    #[test]
    fn a_replacement_keeps_columns_in_line() {
        assert_eq!(replaced("payments   5m", 0..8, "n1"), "n1         5m");
        assert_eq!(replaced("a  b c", 0..1, "long"), "long  b c");
    }
}
