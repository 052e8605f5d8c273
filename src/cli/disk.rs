//! The file system, held to the limit on the input's size.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use walkdir::WalkDir;

use super::paths::path_name;
use crate::engine::model::Limit;
use crate::engine::render::archive;
use crate::engine::source::{FileTree, Provenance, Source, Unreadable, folder, path};
use crate::text::Language;

/// UTF-16 takes two bytes for what is one in the engine.
const MAX_BYTES_PER_BYTE: usize = 2;

#[derive(Default)]
pub struct Disk {
    /// The folder that names count from. It is empty for the working folder.
    top: PathBuf,
    /// The clean names that count from the working folder all the same.
    lent: Vec<String>,
    loaded_bytes: Cell<usize>,
    /// What has been loaded, by its clean path. The files of an archive are only here.
    files: RefCell<BTreeMap<Arc<str>, Source>>,
}

/// A file below a folder, or something there that cannot be followed.
pub struct Entry {
    pub relative: String,
    pub failure: Option<Unreadable>,
}

impl Disk {
    /// Another checkout, whose files go by the same names as those of the working folder.
    pub fn at(top: PathBuf) -> Disk {
        Disk {
            top,
            ..Disk::default()
        }
    }

    /// Takes the working folder's file of this name from now on.
    pub fn lend(&mut self, name: &str) {
        self.lent.push(path::clean(name));
    }

    /// Where the file or folder of this name is.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        let name = name.as_ref();
        if !self.lent.is_empty() && self.lent.contains(&path::clean(&path_name(name))) {
            return name.to_owned();
        }
        self.top.join(name)
    }

    /// Gives a loaded file another text, in memory only.
    pub fn replace_text(&self, name: &str, text: &Arc<String>) {
        if let Some(source) = self.files.borrow_mut().get_mut(name) {
            source.text = text.clone();
        }
    }

    /// One source for a text file, and one for each file in an archive.
    pub fn open(&self, name: &str) -> io::Result<Vec<Source>> {
        let file = File::open(self.path(name))?;
        let mut mark = Vec::new();
        let size = file.metadata()?.len();
        (&file).take(2).read_to_end(&mut mark)?;
        let bytes_per_byte = if Encoding::for_bom(&mark).is_some() {
            MAX_BYTES_PER_BYTE
        } else {
            1
        };
        if size > (self.room() * bytes_per_byte) as u64 {
            return Ok(vec![Source::unreadable(name, Unreadable::TooLarge)]);
        }
        self.load(name, mark.chain(file))
    }

    pub fn open_in_folder(&self, name: &str) -> Vec<Source> {
        let failed = |error: io::Error| {
            vec![Source::unreadable(
                name,
                Unreadable::Failed(error.to_string()),
            )]
        };
        let mut sources = self.open(name).unwrap_or_else(failed);
        for source in sources
            .iter_mut()
            .filter(|source| source.provenance == Provenance::Given)
        {
            source.provenance = Provenance::InFolder;
        }
        sources
    }

    pub fn load(&self, name: &str, input: impl Read) -> io::Result<Vec<Source>> {
        let mut bytes = Vec::new();
        input
            .take((self.room() * MAX_BYTES_PER_BYTE + 1) as u64)
            .read_to_end(&mut bytes)?;
        let mut sources = if folder::is_archive(name) {
            unpack(name, &bytes)
        } else {
            vec![Source::new(name, decode(bytes))]
        };
        let size: usize = sources.iter().map(|source| source.text.len()).sum();
        if size > self.room() {
            sources = vec![Source::unreadable(name, Unreadable::TooLarge)];
        } else {
            self.loaded_bytes.set(self.loaded_bytes.get() + size);
        }
        let by_path = |source: &Source| (path::clean(&source.name).into(), source.clone());
        self.files.borrow_mut().extend(sources.iter().map(by_path));
        Ok(sources)
    }

    /// In the order of their names, through linked folders, and without hidden ones.
    pub fn walk(&self, root: &str) -> Vec<Entry> {
        let root = &self.path(if root.is_empty() { "." } else { root });
        let relative = |path: &Path| path_name(path.strip_prefix(root).unwrap_or(path));
        let is_entered = |entry: &walkdir::DirEntry| {
            let is_skipped = entry.file_type().is_dir()
                && folder::is_skipped_folder(&entry.file_name().to_string_lossy());
            entry.depth() == 0 || !is_skipped
        };
        let mut entries = Vec::new();
        for outcome in WalkDir::new(root)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_entered)
        {
            match outcome {
                Ok(entry) if entry.file_type().is_file() => {
                    entries.push(Entry {
                        relative: relative(entry.path()),
                        failure: None,
                    });
                }
                Ok(_) => {}
                // A link back to a folder around it holds nothing new.
                Err(error) if error.loop_ancestor().is_some() => {}
                Err(error) => {
                    let path = error.path().unwrap_or(root);
                    let failure = match error.io_error() {
                        Some(cause) if cause.kind() == io::ErrorKind::NotFound => {
                            Unreadable::DanglingLink
                        }
                        cause => {
                            Unreadable::Failed(cause.map(io::Error::to_string).unwrap_or_default())
                        }
                    };
                    entries.push(Entry {
                        relative: relative(path),
                        failure: Some(failure),
                    });
                }
            }
        }
        entries
    }

    fn room(&self) -> usize {
        Limit::Size.max().saturating_sub(self.loaded_bytes.get())
    }

    fn loaded_below(&self, folder: &str) -> Vec<Arc<str>> {
        let files = self.files.borrow();
        files
            .keys()
            .filter(|file| path::below(folder, file).is_some())
            .cloned()
            .collect()
    }
}

impl FileTree for Disk {
    fn file(&self, path: &str) -> Option<Source> {
        if !self.files.borrow().contains_key(path) && self.path(path).is_file() {
            return self
                .open_in_folder(path)
                .into_iter()
                .find(|source| &*source.name == path);
        }
        self.files.borrow().get(path).cloned()
    }

    fn paths_below(&self, folder: &str) -> Vec<Arc<str>> {
        if folder.split('/').any(folder::is_archive) {
            return self.loaded_below(folder);
        }
        let mut paths = Vec::new();
        for entry in self
            .walk(folder)
            .into_iter()
            .filter(|entry| entry.failure.is_none())
        {
            let file = path::join(folder, &entry.relative);
            if folder::is_archive(&file) {
                if self.loaded_below(&file).is_empty() {
                    self.open_in_folder(&file);
                }
                paths.extend(self.loaded_below(&file));
            } else {
                paths.push(file.into());
            }
        }
        paths.sort();
        paths
    }

    fn is_folder(&self, path: &str) -> bool {
        path.is_empty() || self.path(path).is_dir() || !self.loaded_below(path).is_empty()
    }
}

fn unpack(name: &str, bytes: &[u8]) -> Vec<Source> {
    archive::unpack(name, bytes).unwrap_or_else(|error| {
        let cause = error.message(Language::English).to_string();
        vec![Source::unreadable(name, Unreadable::Failed(cause))]
    })
}

/// UTF-8 is kept byte for byte, so that the offsets of fixes hold for the file. PowerShell writes
/// UTF-16 with a mark.
fn decode(bytes: Vec<u8>) -> String {
    match Encoding::for_bom(&bytes) {
        Some((encoding, _)) if encoding != UTF_8 => encoding.decode(&bytes).0.into_owned(),
        _ => String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()),
    }
}
