//! `.sourceignore`: the files that Flux leaves out of a source, in the syntax of `.gitignore`.

use crate::engine::render::template::Glob;
use crate::engine::source::{FileTree, path};

const FILE: &str = ".sourceignore";

struct Rule {
    /// The folder of its file.
    folder: String,
    glob: Glob,
    is_for_folders: bool,
    is_negated: bool,
}

#[derive(Default)]
pub struct SourceIgnore {
    rules: Vec<Rule>,
    read_folders: foldhash::HashSet<String>,
}

impl SourceIgnore {
    /// The same syntax, for lines that stand in no such file. None if one is no pattern.
    pub fn from_lines(lines: &[String]) -> Option<SourceIgnore> {
        let rules = lines.iter().map(|line| Rule::parse(line, ""));
        Some(SourceIgnore {
            rules: rules.collect::<Option<_>>()?,
            ..SourceIgnore::default()
        })
    }

    /// Whether `file` is left out of the repository whose top folder is `top`.
    pub fn ignores(&mut self, tree: &dyn FileTree, top: &str, file: &str) -> bool {
        let mut current = top.to_owned();
        for name in path::below(top, file).unwrap_or_default().split('/') {
            self.read(tree, &current);
            current = path::join(&current, name);
        }
        self.matches(file)
    }

    /// The last rule that matches the file, or a folder around it, decides.
    pub fn matches(&self, file: &str) -> bool {
        let last_match = self.rules.iter().rfind(|rule| rule.matches(file));
        last_match.is_some_and(|rule| !rule.is_negated)
    }

    fn read(&mut self, tree: &dyn FileTree, folder: &str) {
        if self.read_folders.insert(folder.to_owned())
            && let Some(file) = tree.file(&path::join(folder, FILE))
        {
            let lines = file.text.lines().map(str::trim);
            self.rules
                .extend(lines.filter_map(|line| Rule::parse(line, folder)));
        }
    }
}

impl Rule {
    fn parse(line: &str, folder: &str) -> Option<Rule> {
        if line.is_empty() || line.starts_with('#') {
            return None;
        }
        let pattern = line.trim_start_matches('!').trim_end_matches('/');
        let anchored = if pattern.contains('/') {
            pattern.trim_start_matches('/').to_owned()
        } else {
            format!("**/{pattern}")
        };
        Some(Rule {
            folder: folder.to_owned(),
            glob: Glob::extended(&anchored.replace("**/", "{,**/}"))?,
            is_for_folders: line.ends_with('/'),
            is_negated: line.starts_with('!'),
        })
    }

    fn matches(&self, file: &str) -> bool {
        let Some(relative) = path::below(&self.folder, file) else {
            return false;
        };
        let mut folders = relative.match_indices('/').map(|(end, _)| &relative[..end]);
        folders.any(|folder| self.glob.matches(folder))
            || (!self.is_for_folders && self.glob.matches(relative))
    }
}
