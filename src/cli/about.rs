//! What podfit prints about itself, with no input.

use clap::CommandFactory;

use super::config::Config;
use super::options::{Format, Options};
use super::streams::{print, print_styled};
use super::terminal;
use crate::engine::rules::{self, Rule};
use crate::export::markdown;
use crate::link::settings_file::schema;
use crate::present::rule_page;

/// None unless a flag asks for such a text.
pub fn print_if_asked(options: &Options) -> Option<Result<(), String>> {
    let mut text = Vec::new();
    if let Some(rule) = options.explain.as_deref().and_then(rules::named) {
        return Some(explain(rule, options));
    } else if let Some(shell) = options.completions {
        clap_complete::generate(shell, &mut Options::command(), "podfit", &mut text);
    } else if options.man {
        // Writing to memory does not fail.
        clap_mangen::Man::new(Options::command())
            .render(&mut text)
            .ok();
    } else if options.config_schema {
        text = format!("{:#}\n", schema::schema()).into_bytes();
    } else {
        return None;
    }
    Some(print(&String::from_utf8_lossy(&text)))
}

fn explain(rule: &Rule, options: &Options) -> Result<(), String> {
    // A settings file with a fault is no reason to withhold help.
    let language = match Config::load(options) {
        Ok(config) => config.settings.language,
        Err(_) => options.lang.unwrap_or_default(),
    };
    let page = rule_page::blocks(rule, language);
    match options.output {
        Format::Markdown => print(&markdown::document(&page, language)),
        _ => print_styled(&terminal::blocks(&page, language)),
    }
}
