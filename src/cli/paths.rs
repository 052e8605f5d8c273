//! Paths as sources name them, with `/` on every system. Links are not followed.

use std::env;
use std::path::{self, MAIN_SEPARATOR, Path};

use crate::engine::source::path::clean;

pub fn path_name(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

pub fn absolute(name: &str) -> String {
    let name = if name.is_empty() { "." } else { name };
    clean(&path::absolute(name).map_or_else(|_| name.to_owned(), |path| path_name(&path)))
}

/// The way from a folder to `name`. Both count from the working folder, or are absolute.
pub fn relative(folder: &str, name: &str) -> String {
    let (folder, name) = (absolute(folder), absolute(name));
    let [from, to] = [&folder, &name].map(|path| {
        let parts = path.split('/').filter(|part| !part.is_empty());
        parts.collect::<Vec<_>>()
    });
    let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
    [&vec![".."; from.len() - shared], &to[shared..]]
        .concat()
        .join("/")
}

/// The way to the nearest file or folder of this name, in the working folder or above it.
pub fn nearest(name: &str) -> Option<String> {
    let working_folder = env::current_dir().ok()?;
    let mut candidates = working_folder.ancestors().map(|folder| folder.join(name));
    // A link that leads nowhere is no reason to look further.
    let found = candidates.find(|path| path.symlink_metadata().is_ok())?;
    Some(relative("", &path_name(&found)))
}

/// The rest of `name`, if it is `folder` or lies below it.
pub fn within(folder: &str, name: &str) -> Option<String> {
    Some(relative(folder, name)).filter(|way| way.split('/').next() != Some(".."))
}
