//! A rule's page of the Reference, for a terminal and for the help in a SARIF log.

use super::{Block, Code, Tone};
use crate::engine::model::IGNORE_ANNOTATION;
use crate::engine::rules::Rule;
use crate::text::{Language, Phrase, Style};

pub fn blocks(rule: &Rule, language: Language) -> Vec<Block> {
    let name = Phrase::styled(Style::Code, rule.name);
    let severity = rule.severity.title(language);
    let mut blocks = vec![
        Block::Title((rule.title)(language)),
        Block::Statement(Tone::from(rule.severity).says(language.cli_rule(&severity, &name))),
    ];
    blocks.extend((rule.explanation)(language).lines().map(Block::Text));
    blocks.push(Block::Code(Code {
        title: language.cli_example(),
        text: rule.example.into(),
    }));
    blocks.push(Block::Note(how_to_ignore(rule, language)));
    blocks
}

pub fn how_to_ignore(rule: &Rule, language: Language) -> Phrase {
    language.cli_how_to_ignore(
        &format!("--ignore {}", rule.name),
        &format!("{IGNORE_ANNOTATION}: {}", rule.name),
    )
}
