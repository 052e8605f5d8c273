//! The pieces of Markdown, in which what a user wrote stays text.

use super::document::Markup;
use crate::text::{Phrase, Style};

pub const MARKDOWN: Markup = Markup {
    phrase,
    code,
    heading: |title| format!("### {}", phrase(title)),
    strong: |text| format!("**{}**", phrase(text)),
    table,
    yaml: |title, yaml| {
        format!(
            "<details><summary>{}</summary>\n\n{}\n\n</details>",
            phrase(title),
            block("yaml", yaml)
        )
    },
};

/// Names go in code spans too, where nothing is a link, a mention or an emoji.
fn phrase(phrase: &Phrase) -> String {
    let mut pieces: Vec<(bool, String)> = Vec::new();
    for (style, text) in phrase.pieces() {
        // Two spans side by side would read as one with a longer fence.
        match pieces.last_mut() {
            Some((is_code, run)) if *is_code == (style != Style::Plain) => run.push_str(text),
            _ => pieces.push((style != Style::Plain, text.to_owned())),
        }
    }
    pieces
        .iter()
        .map(|(is_code, text)| if *is_code { code(text) } else { plain(text) })
        .collect()
}

fn code(text: &str) -> String {
    let text = Phrase::styled(Style::Plain, text).to_string();
    let (fence, space) = (
        fence(&text, 1),
        if text.is_empty() || text.contains('`') {
            " "
        } else {
            ""
        },
    );
    [&fence, space, &text, space, &fence].concat()
}

fn block(language: &str, text: &str) -> String {
    let fence = fence(text, 3);
    [&fence, language, "\n", text.trim_end(), "\n", &fence].concat()
}

/// The first `text_columns` stand to the left, and the rest, being numbers, to the right.
fn table(headings: &[Phrase], text_columns: usize, rows: &[Vec<String>]) -> String {
    let line = |cells: &[String]| {
        format!(
            "| {} |",
            cells
                .iter()
                .map(|cell| cell.replace('|', "\\|"))
                .collect::<Vec<_>>()
                .join(" | ")
        )
    };
    let rule = (0..headings.len())
        .map(|column| if column < text_columns { "---" } else { "---:" }.to_owned());
    let head = [headings.iter().map(phrase).collect(), rule.collect()];
    head.iter()
        .chain(rows)
        .map(|cells| line(cells))
        .collect::<Vec<_>>()
        .join("\n")
}

fn plain(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        escaped.extend("\\`*_[]<>&~$#@".contains(character).then_some('\\'));
        escaped.push(if character == '\n' { ' ' } else { character });
    }
    escaped
}

/// More backticks than any run of them in `text`.
fn fence(text: &str, least: usize) -> String {
    "`".repeat(
        text.split(|c| c != '`')
            .map(|run| run.len() + 1)
            .fold(least, usize::max),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_leave_its_span_or_its_cell() {
        let cell = code("a`` <b>|\n# c");
        assert_eq!(cell, "``` a`` <b>| # c ```");
        assert!(
            table(&[Phrase::default()], 1, &[vec![cell]]).ends_with("| ``` a`` <b>\\| # c ``` |")
        );
        assert_eq!(
            phrase(&Phrase::styled(Style::Plain, "[a](b) <i>")),
            "\\[a\\](b) \\<i\\>"
        );
        assert_eq!(block("yaml", "a: ```\n"), "````yaml\na: ```\n````");
    }
}
