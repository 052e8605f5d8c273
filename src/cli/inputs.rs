//! Files, folders and standard input as sources.

use std::io;
use std::path::{Path, PathBuf};

use super::disk::{Disk, Entry};
use super::paths::path_name;
use crate::engine::source::{Provenance, Source, folder};

/// The name of what is read from standard input.
pub const STANDARD_INPUT: &str = "stdin";

/// A name that a pattern matches only by covering its whole folder.
const ANY_FILE: &str = "_";

/// Without paths, it reads standard input. `is_excluded` tells which files of a folder to pass over.
pub fn load(
    paths: &[PathBuf],
    disk: &Disk,
    is_excluded: &dyn Fn(&str) -> bool,
) -> Result<Vec<Source>, String> {
    let standard_input = [PathBuf::from("-")];
    let mut sources = Vec::new();
    for path in if paths.is_empty() {
        &standard_input
    } else {
        paths
    } {
        if is_standard_input(path) {
            let piped = disk
                .load(STANDARD_INPUT, io::stdin())
                .map_err(|error| format!("cannot read stdin: {error}"))?;
            sources.extend(piped.into_iter().map(mark_piped));
        } else if disk.path(path).is_dir() {
            sources.extend(load_folder(path, disk, is_excluded));
        } else {
            sources.extend(load_file(path, disk)?);
        }
    }
    Ok(sources)
}

pub fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn reads_standard_input(paths: &[PathBuf]) -> bool {
    paths.is_empty() || paths.iter().any(|path| is_standard_input(path))
}

pub fn load_file(path: &Path, disk: &Disk) -> Result<Vec<Source>, String> {
    disk.open(&path_name(path))
        .map_err(|error| format!("cannot read {}: {error}", path_name(&disk.path(path))))
}

fn mark_piped(mut source: Source) -> Source {
    if source.provenance == Provenance::Given {
        source.provenance = Provenance::Piped;
    }
    source
}

/// In the order of their names, as kubectl applies them. What only a chart or a kustomization
/// refers to is loaded when it is rendered.
fn load_folder(path: &Path, disk: &Disk, is_excluded: &dyn Fn(&str) -> bool) -> Vec<Source> {
    let root = path_name(path);
    let name_of = |relative: &str| format!("{}/{relative}", root.trim_end_matches('/'));
    let mut entries = disk.walk(&root);
    let is_kept = |entry: &Entry| !is_excluded(&name_of(&entry.relative));
    // A folder that is named is meant to be read, even if all of it is excluded.
    if entries.iter().any(is_kept) || !is_excluded(&name_of(ANY_FILE)) {
        entries.retain(is_kept);
    }
    let relative: Vec<&str> = entries
        .iter()
        .map(|entry| entry.relative.as_str())
        .collect();
    let chosen: foldhash::HashSet<&str> = folder::choose(&relative).into_iter().collect();
    let mut sources = Vec::new();
    for entry in &entries {
        let name = name_of(&entry.relative);
        let is_input = folder::is_manifest(&name)
            || folder::starts_project(&name)
            || folder::is_archive(&name);
        match &entry.failure {
            // It may have been a folder.
            Some(why) if is_input || Path::new(&name).extension().is_none() => {
                sources.push(Source::unreadable(&name, why.clone()))
            }
            None if is_input && chosen.contains(entry.relative.as_str()) => {
                sources.extend(disk.open_in_folder(&name))
            }
            _ => {}
        }
    }
    sources
}
