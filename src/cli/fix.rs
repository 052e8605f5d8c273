//! `--fix` and `--diff`: the fixes that have only one reading. They are all made in memory first.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use similar::TextDiff;
use tempfile::NamedTempFile;

use super::checkout::Checkout;
use super::output::in_one_line;
use super::paths::relative;
use super::streams::warn;
use crate::engine::analysis::Version;
use crate::engine::rules::fix::{Edit, Fix};
use crate::engine::source::{FileTree, Provenance, path};
use crate::text::{Language, Phrase};

/// One fix may uncover the next, and two that touch wait for each other. This only ends a loop.
const MAX_ROUNDS: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Write,
    Show,
}

#[derive(Default)]
pub struct Fixes {
    /// By their clean names.
    files: BTreeMap<String, Change>,
    /// A line on each fix.
    told: Vec<String>,
    /// The files that have fixes and cannot take them.
    refused: BTreeSet<String>,
}

struct Change {
    old: Arc<String>,
    new: Arc<String>,
}

impl Fixes {
    /// Leaves `checkout` with the fixed texts.
    pub fn make(checkout: &mut Checkout, purpose: Purpose) -> Fixes {
        let mut fixes = Fixes::default();
        for _ in 0..MAX_ROUNDS {
            let edits = fixes.choose(checkout, purpose);
            if !fixes.apply(edits, checkout) {
                break;
            }
        }
        fixes
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// As `git apply` and `patch -p1` take it, in the working folder.
    pub fn diff(&self) -> String {
        let of_file = |(name, Change { old, new }): (&String, &Change)| {
            let name = relative("", name);
            // `patch` needs a tab to tell where a name with spaces ends.
            let end = if name.contains(' ') { "\t" } else { "" };
            let diff = TextDiff::from_lines(old.as_str(), new.as_str());
            diff.unified_diff()
                .header(&format!("a/{name}{end}"), &format!("b/{name}{end}"))
                .to_string()
        };
        self.files.iter().map(of_file).collect()
    }

    /// No file is replaced until all new texts are on the disk, since one fix may span several.
    pub fn write(&self) -> Result<(), String> {
        let failed = |name: &str, error: io::Error| format!("cannot write {name}: {error}");
        let mut drafts = Vec::new();
        for (name, change) in &self.files {
            // A link stays a link.
            let file = fs::canonicalize(name).map_err(|error| failed(name, error))?;
            drafts.push((
                name,
                draft(&file, change).map_err(|error| failed(name, error))?,
                file,
            ));
        }
        for (name, draft, file) in drafts {
            draft
                .persist(file)
                .map_err(|failure| failed(name, failure.error))?;
        }
        Ok(())
    }

    pub fn tell(&self, purpose: Purpose, language: Language) {
        if purpose == Purpose::Write {
            self.told.iter().for_each(warn);
        }
        for name in &self.refused {
            warn(&language.cli_not_fixed(name));
        }
        let (fixes, files) = (self.told.len() as u64, self.files.len() as u64);
        warn(&match purpose {
            _ if self.is_empty() => language.cli_nothing_to_fix(),
            Purpose::Write => language.cli_fixed(fixes, files),
            Purpose::Show => language.cli_would_fix(fixes, files),
        });
    }

    /// The edits of one round.
    fn choose(&mut self, checkout: &Checkout, purpose: Purpose) -> Vec<Edit> {
        // It is the version before the fixes, for which no plan is made.
        let analysis = checkout.analyse(Version::Before);
        let alternatives = analysis.alternatives.iter().map(|(_, report)| report);
        let reports = [&analysis.report].into_iter().chain(alternatives);
        let (mut chosen, mut told) = (Vec::new(), BTreeSet::new());
        let mut editable = BTreeMap::new();
        for finding in reports.flat_map(|report| &report.findings) {
            let Some(fix) = finding.fixes.iter().find(|fix| fix.automatic) else {
                continue;
            };
            let mut edits = fix.edits.clone();
            for edit in &mut edits {
                edit.file = path::clean(&edit.file);
            }
            let mut is_editable = |edit: &Edit| {
                let ask = || {
                    self.files.contains_key(&edit.file) || can_edit(checkout, &edit.file, purpose)
                };
                *editable.entry(edit.file.clone()).or_insert_with(ask)
            };
            let is_free = |edit: &Edit| !chosen.iter().any(|other| collide(edit, other));
            if edits.iter().all(&mut is_editable) && edits.iter().all(is_free) {
                chosen.extend(edits);
                told.insert((
                    finding.file.clone(),
                    finding.start,
                    in_one_line(finding, &fix.title),
                ));
            }
        }
        self.told.extend(told.into_iter().map(|(.., line)| line));
        self.refused.extend(
            editable
                .into_iter()
                .filter_map(|(name, can)| (!can).then_some(name)),
        );
        chosen
    }

    /// False if nothing changes.
    fn apply(&mut self, edits: Vec<Edit>, checkout: &mut Checkout) -> bool {
        let Some(all) = Fix::new(Phrase::default(), edits) else {
            return false;
        };
        let names: BTreeSet<&str> = all.edits.iter().map(|edit| edit.file.as_str()).collect();
        let mut has_changed = false;
        for name in names {
            let Some(old) = checkout.disk.file(name).map(|source| source.text) else {
                continue;
            };
            let Some(new) = all
                .apply(name, &old)
                .map(Arc::new)
                .filter(|new| *new != old)
            else {
                continue;
            };
            checkout.replace_text(name, &new);
            let change = Change {
                old,
                new: new.clone(),
            };
            self.files.entry(name.to_owned()).or_insert(change).new = new;
            has_changed = true;
        }
        has_changed
    }
}

/// Two findings may bring the very same edit, as those on a request and its limit do.
fn collide(one: &Edit, other: &Edit) -> bool {
    one.start <= other.end && other.start <= one.end && one.file == other.file && one != other
}

/// A file in a packed chart is not on the disk, and one in UTF-16 is not the text that was read.
fn can_edit(checkout: &Checkout, name: &str, purpose: Purpose) -> bool {
    let Some(source) = checkout.disk.file(name) else {
        return false;
    };
    if checkout
        .sources
        .iter()
        .any(|own| own.provenance == Provenance::Piped && &*own.name == name)
    {
        return purpose == Purpose::Show;
    }
    let is_writable =
        fs::metadata(name).is_ok_and(|file| file.is_file() && !file.permissions().readonly());
    is_writable && fs::read(name).is_ok_and(|bytes| bytes == source.text.as_bytes())
}

/// The new text in a file beside the old one, to take its place in one step.
fn draft(file: &Path, change: &Change) -> io::Result<NamedTempFile> {
    if fs::read(file)? != change.old.as_bytes() {
        return Err(io::Error::other("it has changed since it was read"));
    }
    let mut draft = NamedTempFile::new_in(file.parent().unwrap_or(Path::new(".")))?;
    draft.write_all(change.new.as_bytes())?;
    let old = fs::metadata(file)?;
    // A container's root must not take over its user's files. Anyone else cannot, and need not.
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        fchown(draft.as_file(), Some(old.uid()), Some(old.gid())).ok();
    }
    draft.as_file().set_permissions(old.permissions())?;
    draft.as_file().sync_all()?;
    Ok(draft)
}
