//! `.helmignore`

use crate::engine::render::archive;
use crate::engine::render::error::RenderError;
use crate::engine::render::template::Glob;
use crate::engine::source::{Source, path};

/// Helm always ignores hidden files among the templates.
const DEFAULT_RULE: &str = "templates/.?*";

#[derive(Default)]
pub struct Rules(Vec<Rule>);

struct Rule {
    glob: Glob,
    /// It has a slash, and so is held against the whole path and not the last name.
    is_anchored: bool,
    is_for_folders: bool,
    is_negated: bool,
}

impl Rules {
    pub fn parse(file: Option<&Source>) -> Result<Rules, RenderError> {
        let mut rules = Vec::from_iter(Rule::parse(DEFAULT_RULE));
        let Some(file) = file else {
            return Ok(Rules(rules));
        };
        let mut start = 0;
        for line in file.text.split_inclusive('\n') {
            let written = line.trim_start_matches('\u{feff}').trim().to_owned();
            if !written.is_empty() && !written.starts_with('#') {
                let Some(rule) = Rule::parse(&written) else {
                    let bytes = start..start + line.trim_end().len();
                    return Err(RenderError::in_file(file, bytes, move |language| {
                        language.helm_bad_ignore_rule(&written)
                    }));
                };
                rules.push(rule);
            }
            start += line.len();
        }
        Ok(Rules(rules))
    }

    /// Whether a file, or a folder above it, is ignored. An archive is one file to Helm.
    pub fn ignore(&self, file: &str) -> bool {
        for (end, _) in file.match_indices('/') {
            let folder = &file[..end];
            if folder.ends_with(archive::EXTENSION) {
                return self.matches(folder, false);
            }
            if self.matches(folder, true) {
                return true;
            }
        }
        self.matches(file, false)
    }

    /// Unlike Git, Helm takes `!a` to ignore all that is not `a`.
    fn matches(&self, path: &str, is_folder: bool) -> bool {
        self.0.iter().any(|rule| {
            let name = if rule.is_anchored {
                path
            } else {
                path::file_name(path)
            };
            let is_match = (is_folder || !rule.is_for_folders) && rule.glob.matches(name);
            is_match != rule.is_negated
        })
    }
}

impl Rule {
    fn parse(written: &str) -> Option<Rule> {
        if written.contains("**") {
            return None;
        }
        let pattern = written.strip_prefix('!').unwrap_or(written);
        let pattern = pattern.strip_suffix('/').unwrap_or(pattern);
        Some(Rule {
            glob: Glob::simple(pattern.strip_prefix('/').unwrap_or(pattern))?,
            is_anchored: pattern.contains('/'),
            is_for_folders: written.ends_with('/'),
            is_negated: written.starts_with('!'),
        })
    }
}
