//! Files, folders and standard input as sources.

use std::io;
use std::path::{Path, PathBuf};

use super::disk::{Disk, path_name};
use crate::engine::source::{Provenance, Source, folder};

/// Without paths, it reads standard input.
pub fn load(paths: &[PathBuf], disk: &Disk) -> Result<Vec<Source>, String> {
    let standard_input = [PathBuf::from("-")];
    let mut sources = Vec::new();
    for path in if paths.is_empty() {
        &standard_input
    } else {
        paths
    } {
        if is_standard_input(path) {
            let piped = disk
                .load("stdin", io::stdin())
                .map_err(|error| format!("cannot read stdin: {error}"))?;
            sources.extend(piped.into_iter().map(mark_piped));
        } else if path.is_dir() {
            sources.extend(load_folder(path, disk)?);
        } else {
            sources.extend(load_file(path, disk)?);
        }
    }
    Ok(sources)
}

pub fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn load_file(path: &Path, disk: &Disk) -> Result<Vec<Source>, String> {
    let name = path_name(path);
    disk.open(&name)
        .map_err(|error| format!("cannot read {name}: {error}"))
}

fn mark_piped(mut source: Source) -> Source {
    if source.provenance == Provenance::Given {
        source.provenance = Provenance::Piped;
    }
    source
}

/// In the order of their names, as kubectl applies them. What only a chart or a kustomization
/// refers to is loaded when it is rendered.
fn load_folder(path: &Path, disk: &Disk) -> Result<Vec<Source>, String> {
    let root = path_name(path);
    let entries = disk.walk(&root);
    let relative: Vec<&str> = entries
        .iter()
        .map(|entry| entry.relative.as_str())
        .collect();
    let chosen: foldhash::HashSet<&str> = folder::choose(&relative).into_iter().collect();
    let mut sources = Vec::new();
    for entry in &entries {
        let name = format!("{}/{}", root.trim_end_matches('/'), entry.relative);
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
    if sources.is_empty() {
        return Err(format!("{root} has no .yaml, .yml or .json file"));
    }
    Ok(sources)
}
