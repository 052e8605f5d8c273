//! Paths of sources. They have `/` between folders on every system, and the top folder is `""`.

/// `relative` as seen from `folder`, without `.`, and with `..` only at the start.
pub fn join(folder: &str, relative: &str) -> String {
    let folder = if relative.starts_with('/') {
        ""
    } else {
        folder
    };
    let mut parts = Vec::new();
    for part in folder.split('/').chain(relative.split('/')) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => {
                parts.pop();
            }
            _ => parts.push(part),
        }
    }
    let is_absolute = relative.starts_with('/') || folder.starts_with('/');
    let root = if is_absolute { "/" } else { "" };
    format!("{root}{}", parts.join("/"))
}

pub fn clean(path: &str) -> String {
    join("", path)
}

pub fn parent(path: &str) -> &str {
    match path.rsplit_once('/') {
        Some(("", _)) => "/",
        Some((folder, _)) => folder,
        None => "",
    }
}

pub fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// The rest of `path`, if it is somewhere below `folder`.
pub fn below<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    if folder.is_empty() {
        return Some(path);
    }
    path.strip_prefix(folder.trim_end_matches('/'))?
        .strip_prefix('/')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dots_are_resolved() {
        assert_eq!(
            join("overlays/prod", "../../base/./app.yaml"),
            "base/app.yaml"
        );
        assert_eq!(join("prod", "../../base"), "../base");
        assert_eq!(join("/srv/prod", "../base"), "/srv/base");
        assert_eq!(clean("./"), "");
    }

    #[test]
    fn a_longer_name_is_no_subfolder() {
        assert_eq!(below("app", "app/a.yaml"), Some("a.yaml"));
        assert_eq!(below("app", "apps/a.yaml"), None);
    }
}
