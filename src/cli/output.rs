//! What is printed, in the format that was asked for.

use super::options::{Format, Options};
use super::terminal;
use crate::engine::analysis::Analysis;
use crate::engine::report::Report;
use crate::export;
use crate::present::Block;

pub fn text(analysis: &Analysis, options: &Options) -> String {
    let settings = options.settings();
    let language = settings.language;
    let write = |report: &Report| match options.output {
        Format::Text => terminal::text(report, &settings, options.verbose),
        Format::Json => export::Format::Json.write(report, language),
        Format::Markdown => export::Format::Markdown.write_changes(report, language),
        Format::Csv => export::Format::Csv.write(report, language),
        Format::Policy => export::Format::Policy.write(report, language),
    };
    let mut text = write(&analysis.report);
    // The formats for people go on with each alternative in turn.
    for (name, report) in &analysis.alternatives {
        let title = [Block::Title(language.cli_target(name))];
        match options.output {
            Format::Text => text += &format!("\n{}\n", terminal::blocks(&title, language)),
            Format::Markdown => {
                text += &format!(
                    "\n---\n\n{}\n",
                    export::markdown::document(&title, language)
                )
            }
            Format::Json | Format::Csv | Format::Policy => break,
        }
        text += &write(report);
    }
    text
}
