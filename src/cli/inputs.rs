//! Files, folders and standard input as sources.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};
use walkdir::WalkDir;

use crate::Source;

const EXTENSIONS: [&str; 3] = ["yaml", "yml", "json"];

/// Enough for the engine to see that an endless input is past its limit, even in UTF-16.
const MAX_BYTES: u64 = 420_000_000;

pub fn load(paths: &[PathBuf]) -> Result<Vec<Source>, String> {
    let standard_input = [PathBuf::from("-")];
    let mut sources = Vec::new();
    for path in if paths.is_empty() {
        &standard_input
    } else {
        paths
    } {
        if path.is_dir() {
            sources.extend(
                manifests_in(path)?
                    .iter()
                    .map(|file| load_one(file))
                    .collect::<Result<Vec<_>, _>>()?,
            );
        } else {
            sources.push(load_one(path)?);
        }
    }
    Ok(sources)
}

/// In the order of their names, as kubectl applies them, and leaving out hidden files and folders.
fn manifests_in(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_shown)
    {
        let path = entry.map_err(|error| error.to_string())?.into_path();
        if path.is_file()
            && path.extension().is_some_and(|own| {
                EXTENSIONS
                    .iter()
                    .any(|known| own.eq_ignore_ascii_case(known))
            })
        {
            files.push(path);
        }
    }
    if files.is_empty() {
        Err(format!(
            "{} has no .yaml, .yml or .json file",
            folder.display()
        ))
    } else {
        Ok(files)
    }
}

fn load_one(path: &Path) -> Result<Source, String> {
    let is_piped = path == Path::new("-");
    let name = if is_piped {
        "stdin".into()
    } else {
        path.to_string_lossy()
    };
    let read = || {
        let input: Box<dyn Read> = if is_piped {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(path)?)
        };
        let mut bytes = Vec::new();
        input.take(MAX_BYTES).read_to_end(&mut bytes).map(|_| bytes)
    };
    Ok(Source::new(
        &name,
        decode(read().map_err(|error| format!("cannot read {name}: {error}"))?),
    ))
}

/// UTF-8 is kept byte for byte, so that the offsets of fixes hold for the file. PowerShell writes UTF-16 with a mark.
fn decode(bytes: Vec<u8>) -> String {
    match Encoding::for_bom(&bytes) {
        Some((encoding, _)) if encoding != UTF_8 => encoding.decode(&bytes).0.into_owned(),
        _ => String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()),
    }
}
