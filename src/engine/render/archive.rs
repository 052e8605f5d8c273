//! A packaged chart, unpacked in memory.

use std::io::{self, Read};

use flate2::read::MultiGzDecoder;

use super::error::RenderError;
use crate::engine::source::{Source, path};

/// The most bytes that an archive may unpack to, with the archives in it. It is Helm's limit too.
const MAX_BYTES: u64 = 100 << 20;

/// The most archives, one inside the other.
const MAX_DEPTH: usize = 8;

pub const EXTENSION: &str = ".tgz";

/// The files of the chart in `bytes`, named as if the archive were the chart's folder:
/// `redis.tgz/Chart.yaml`. The archives of its subcharts are unpacked in the same way.
pub fn unpack(name: &str, bytes: &[u8]) -> Result<Vec<Source>, RenderError> {
    let mut unpacker = Unpacker {
        files: Vec::new(),
        bytes_left: MAX_BYTES,
    };
    let name = name.to_owned();
    match unpacker.unpack(&name, bytes, 1) {
        Ok(()) => Ok(unpacker.files),
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
            Err(RenderError::new(None, move |language| {
                language.archive_too_large(&name, MAX_BYTES >> 20, MAX_DEPTH as u64)
            }))
        }
        Err(error) => Err(RenderError::new(None, move |language| {
            language.archive_broken(&name, &error.to_string())
        })),
    }
}

/// Whether a file came out of an archive, where no one can edit it.
pub fn holds(path: &str) -> bool {
    path::parent(path)
        .split('/')
        .any(|folder| folder.ends_with(EXTENSION))
}

struct Unpacker {
    files: Vec<Source>,
    bytes_left: u64,
}

impl Unpacker {
    fn unpack(&mut self, name: &str, bytes: &[u8], depth: usize) -> io::Result<()> {
        let mut tar = Vec::new();
        MultiGzDecoder::new(bytes)
            .take(self.bytes_left + 1)
            .read_to_end(&mut tar)?;
        self.charge(tar.len())?;
        if depth > MAX_DEPTH {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let count_before = self.files.len();
        for entry in tar::Archive::new(&tar[..]).entries()? {
            let entry = entry?;
            if !entry.header().entry_type().is_file() {
                continue;
            }
            let inner = inner_path(&String::from_utf8_lossy(&entry.path_bytes()))?;
            let start = entry.raw_file_position();
            let range = usize::try_from(start)
                .ok()
                .zip(usize::try_from(start.saturating_add(entry.size())).ok());
            let content = range
                .and_then(|(start, end)| tar.get(start..end))
                .ok_or(io::ErrorKind::UnexpectedEof)?;
            let path = format!("{name}/{inner}");
            self.charge(name.len())?;
            if inner.ends_with(EXTENSION) && path::file_name(path::parent(&inner)) == "charts" {
                self.unpack(&path, content, depth + 1)?;
            } else {
                self.files
                    .push(Source::in_folder(path, String::from_utf8_lossy(content)));
            }
        }
        if self.files.len() == count_before {
            return Err(io::Error::other("no files in chart archive"));
        }
        Ok(())
    }

    fn charge(&mut self, bytes: usize) -> io::Result<()> {
        self.bytes_left = self
            .bytes_left
            .checked_sub(bytes as u64)
            .ok_or(io::ErrorKind::FileTooLarge)?;
        Ok(())
    }
}

/// A path without the one folder that a packaged chart has at its top. The sentences are Helm's.
fn inner_path(written: &str) -> io::Result<String> {
    let written = written.replace('\\', "/");
    let inner = path::clean(written.split_once('/').map_or("", |(_, inner)| inner));
    if inner.is_empty() || inner.starts_with('/') || inner.starts_with("..") {
        return Err(io::Error::other(format!(
            "chart illegally contains content outside the base directory: {written:?}"
        )));
    }
    Ok(inner)
}
