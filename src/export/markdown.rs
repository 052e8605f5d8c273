//! A document as Markdown, in which what a user wrote stays text.

use crate::present::{Block, Code, Content, Length, Remark, Table};
use crate::text::{Language, Phrase, Style};

/// Short enough for a comment on a pull request. CSV and JSON leave nothing out.
pub const LENGTH: Length = Length {
    notes: true,
    rows: 100,
    items: 20,
    rest: Language::export_rest,
};

pub fn document(blocks: &[Block], language: Language) -> String {
    let blocks: Vec<String> = blocks.iter().map(|it| block(it, language)).collect();
    blocks.join("\n\n") + "\n"
}

fn block(block: &Block, language: Language) -> String {
    match block {
        Block::Title(title) => format!("### {}", phrase(title)),
        Block::Heading(heading) => format!("#### {}", phrase(&heading.in_words(language))),
        Block::Statement(it) => format!("{} {}", it.tone.sign(), phrase(&it.message)),
        Block::Text(text) | Block::Note(text) => phrase(text),
        Block::List(items) => list(items.iter().map(phrase)),
        Block::Remarks {
            title,
            rule,
            remarks,
        } => {
            let mut heading = format!("{} **{}**", title.tone.sign(), phrase(&title.message));
            if let Some(rule) = rule {
                heading += &format!(" ({})", code(rule));
            }
            format!("{heading}\n\n{}", list(remarks.iter().map(remark)))
        }
        Block::Table(it) => table(it, language),
        Block::Code(Code { title, text }) => {
            // Markdown is not read inside a summary, so its title is escaped as HTML.
            let title = title.to_string().replace('&', "&amp;").replace('<', "&lt;");
            format!(
                "<details><summary>{title}</summary>\n\n{}\n\n</details>",
                fenced(text)
            )
        }
    }
}

fn list(items: impl Iterator<Item = String>) -> String {
    let items: Vec<String> = items.map(|item| format!("- {item}")).collect();
    items.join("\n")
}

fn remark(remark: &Remark) -> String {
    let mut text = phrase(&remark.message);
    if let Some(place) = &remark.place {
        text = format!("{} {text}", phrase(&place.text));
    }
    for reason in &remark.reasons {
        text += &format!("\n  > {}", code(reason));
    }
    text
}

fn table(table: &Table, language: Language) -> String {
    let (columns, rows) = table.in_words(language);
    let line = |cells: Vec<String>| {
        let cells: Vec<String> = cells.iter().map(|cell| cell.replace('|', "\\|")).collect();
        format!("| {} |", cells.join(" | "))
    };
    let rule = |content| match content {
        Content::Numbers => "---:".to_owned(),
        _ => "---".to_owned(),
    };
    let mut lines = vec![
        line(columns.iter().map(|column| phrase(&column.title)).collect()),
        line(columns.iter().map(|column| rule(column.content)).collect()),
    ];
    for row in rows {
        lines.push(line(row.iter().map(|(_, text)| phrase(text)).collect()));
    }
    lines.join("\n")
}

/// Names go in code spans too, where nothing is a link, a mention or an emoji.
fn phrase(phrase: &Phrase) -> String {
    let mut runs: Vec<(bool, String)> = Vec::new();
    for (style, text) in phrase.pieces() {
        let is_code = style != Style::Plain;
        // Two spans side by side would read as one with a longer fence.
        match runs.last_mut() {
            Some((was_code, run)) if *was_code == is_code => run.push_str(text),
            _ => runs.push((is_code, text.to_owned())),
        }
    }
    let write =
        |(is_code, text): &(bool, String)| if *is_code { code(text) } else { escaped(text) };
    runs.iter().map(write).collect()
}

fn code(text: &str) -> String {
    let text = Phrase::styled(Style::Plain, text).to_string();
    let fence = fence(&text, 1);
    if text.is_empty() || text.contains('`') {
        format!("{fence} {text} {fence}")
    } else {
        format!("{fence}{text}{fence}")
    }
}

fn fenced(text: &str) -> String {
    let fence = fence(text, 3);
    format!("{fence}yaml\n{}\n{fence}", text.trim_end())
}

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if "\\`*_[]<>&~$#@".contains(character) {
            escaped.push('\\');
        }
        escaped.push(if character == '\n' { ' ' } else { character });
    }
    escaped
}

/// More backticks than any run of them in `text`.
fn fence(text: &str, least: usize) -> String {
    let longest_run = text.split(|character| character != '`').map(str::len).max();
    "`".repeat(least.max(longest_run.unwrap_or(0) + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_leave_its_span_or_its_fence() {
        assert_eq!(code("a`` <b>|\n# c"), "``` a`` <b>| # c ```");
        let link = Phrase::styled(Style::Plain, "[a](b) <i>");
        assert_eq!(phrase(&link), "\\[a\\](b) \\<i\\>");
        assert_eq!(fenced("a: ```\n"), "````yaml\na: ```\n````");
    }
}
