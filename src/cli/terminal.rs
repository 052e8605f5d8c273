//! The report for a terminal: plain text, in which no name can carry an escape sequence.

use unicode_width::UnicodeWidthStr;

use crate::engine::report::Report;
use crate::export::document::{Markup, document};
use crate::text::{Language, Phrase, Style};

const PLAIN: Markup = Markup {
    phrase: Phrase::to_string,
    code: |text| Phrase::styled(Style::Plain, text).to_string(),
    heading: |title| format!("{title}\n{}", "-".repeat(title.to_string().width())),
    strong: |text| format!("{text}:"),
    table,
    yaml: |title, yaml| format!("{title}\n\n    {}", yaml.trim_end().replace('\n', "\n    ")),
};

pub fn text(report: &Report, language: Language) -> String {
    document(report, language, &PLAIN)
}

fn table(headings: &[Phrase], text_columns: usize, rows: &[Vec<String>]) -> String {
    let headings: Vec<String> = headings.iter().map(Phrase::to_string).collect();
    let lines = || [&headings].into_iter().chain(rows);
    let width_of = |column| {
        lines()
            .filter_map(|cells| cells.get(column))
            .map(|cell: &String| cell.width())
            .max()
    };
    let widths: Vec<usize> = (0..headings.len()).filter_map(width_of).collect();
    let line = |cells: &Vec<String>| {
        let padded = cells
            .iter()
            .zip(&widths)
            .enumerate()
            .map(|(column, (cell, width))| {
                let padding = " ".repeat(width - cell.width());
                if column < text_columns {
                    format!("{cell}{padding}")
                } else {
                    padding + cell
                }
            });
        padded.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    lines().map(line).collect::<Vec<_>>().join("\n")
}
