//! The line of a repository at which a finding is shown.

use std::path::Path;

use super::inputs::STANDARD_INPUT;
use super::paths::{nearest, path_name, relative};
use crate::engine::rules::Finding;
use crate::engine::source::{Provenance, Source, folder, path};
use crate::export::annotations::Place;

pub struct Places<'a> {
    /// The repository's top folder, from which code hosts count. Outside one, the working folder.
    top: String,
    is_piped: bool,
    /// For a finding about no line, since code hosts drop one without a file.
    fallback: &'a str,
}

impl<'a> Places<'a> {
    pub fn new(sources: &'a [Source], settings_file: Option<&'a str>) -> Places<'a> {
        let first = sources
            .first()
            .map_or(STANDARD_INPUT, |source| &source.name);
        Places {
            top: path::parent(&nearest(".git").unwrap_or_default()).to_owned(),
            is_piped: sources
                .iter()
                .any(|source| source.provenance == Provenance::Piped),
            fallback: settings_file.unwrap_or(first),
        }
    }

    pub fn of(&self, finding: &Finding) -> Place {
        let own = finding
            .file
            .as_deref()
            .and_then(|file| self.at(file, finding.line.unwrap_or(1)));
        own.or_else(|| self.at(self.fallback, 1))
            .unwrap_or_else(|| piped(1))
    }

    fn at(&self, name: &str, line: usize) -> Option<Place> {
        if self.is_piped && name == STANDARD_INPUT {
            return Some(piped(line));
        }
        let in_file = |file: &Path, line| Place {
            path: relative(&self.top, &path_name(file)),
            line,
            is_file: true,
        };
        let path = Path::new(name);
        if path.is_file() {
            return Some(in_file(path, line));
        }
        // It is a target's folder, or a file in a packed chart.
        let projects = folder::KUSTOMIZATION_FILES
            .iter()
            .chain([&folder::CHART_FILE]);
        let mut holders = projects
            .map(|file| path.join(file))
            .chain(path.ancestors().map(Path::to_owned));
        holders
            .find(|file| file.is_file())
            .map(|file| in_file(&file, 1))
    }
}

fn piped(line: usize) -> Place {
    Place {
        path: STANDARD_INPUT.to_owned(),
        line,
        is_file: false,
    }
}
