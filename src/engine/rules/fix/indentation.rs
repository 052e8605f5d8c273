//! How a file indents its mappings and its lists.

use super::fragment::Fragment;

/// How far before and into a value to look for an example.
const MAX_DISTANCE: usize = 2000;

#[derive(Clone, Copy)]
pub struct Indentation {
    /// From a key to the keys of its mapping.
    pub mapping: usize,
    /// From a key to the dashes of its list. kubectl leaves none.
    pub list: usize,
}

impl Indentation {
    /// By the last example of each in `value`, or else before it.
    pub fn around(value: &Fragment) -> Indentation {
        let start = value.bytes.start;
        let from = start.saturating_sub(MAX_DISTANCE);
        let to = value.bytes.end.min(start + MAX_DISTANCE);
        let text = String::from_utf8_lossy(&value.text.as_bytes()[from..to]);
        // The first line may be cut.
        let lines = text.lines().skip(usize::from(from > 0));

        let (mut mapping, mut list) = (None, None);
        let mut open_key: Option<usize> = None;
        for line in lines {
            let content = line.trim_start_matches(' ');
            if content.is_empty() || content.starts_with('#') {
                continue;
            }
            let column = line.len() - content.len();
            match open_key.and_then(|key| column.checked_sub(key)) {
                Some(step) if content.starts_with("- ") => list = Some(step),
                Some(step @ 1..) => mapping = Some(step),
                _ => {}
            }
            let key = content.trim_start_matches(['-', ' ']);
            let opens = key.trim_end().ends_with(':');
            open_key = opens.then_some(line.len() - key.len());
        }
        let mapping = mapping.unwrap_or(2);
        Indentation {
            mapping,
            list: list.unwrap_or(mapping),
        }
    }
}
