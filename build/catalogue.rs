//! Reads a language's `.txt` files. `src/text/mod.rs` describes their format.

use std::fs;

pub struct Entry {
    pub key: String,
    /// Names and types. Only English declares them.
    pub parameters: Vec<(String, String)>,
    pub text: String,
    /// Its file and line.
    pub place: String,
}

pub fn read(language: &str) -> Result<Vec<Entry>, String> {
    let folder = format!("src/text/{language}");
    let files = fs::read_dir(&folder).map_err(|error| format!("{folder}: {error}"))?;
    let mut paths: Vec<_> = files.flatten().map(|file| file.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "txt"));
    paths.sort();

    let mut entries: Vec<Entry> = Vec::new();
    for path in paths {
        let text =
            fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()))?;
        for (number, line) in (1..).zip(text.lines()) {
            let place = format!("{}:{number}", path.display());
            if line.trim().is_empty() || line.starts_with('#') {
                continue;
            }
            if let Some(last) = entries.last_mut().filter(|_| line.starts_with(' ')) {
                // Chinese puts no space between its words, so none where a line wraps.
                let joint = if last.text.is_empty() || language == "zh" {
                    ""
                } else {
                    " "
                };
                last.text = format!("{}{joint}{}", last.text, line.trim_matches(' '));
                continue;
            }
            let entry = entry(line, &place).ok_or(format!(
                "{place}: expected `key = text` or `key(name: type) = text`"
            ))?;
            if let Some(earlier) = entries.iter().find(|earlier| earlier.key == entry.key) {
                return Err(format!(
                    "{place}: {} is already at {}",
                    entry.key, earlier.place
                ));
            }
            entries.push(entry);
        }
    }
    Ok(entries)
}

fn entry(line: &str, place: &str) -> Option<Entry> {
    let (head, text) = line.split_once('=')?;
    let (key, list) = head
        .trim()
        .trim_end_matches(')')
        .split_once('(')
        .unwrap_or((head.trim(), ""));
    let declared = list
        .split_terminator(',')
        .map(|parameter| parameter.split_once(':'));
    let parameters =
        declared.map(|pair| pair.map(|(name, kind)| (name.trim().into(), kind.trim().into())));
    let text = text.trim_matches(' ').into();
    Some(Entry {
        key: key.into(),
        parameters: parameters.collect::<Option<_>>()?,
        text,
        place: place.into(),
    })
}
