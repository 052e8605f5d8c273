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
        let mut lines = text.lines();
        if from > 0 {
            // The first line may be cut.
            lines.next();
        }

        let (mut mapping, mut list) = (None, None);
        // The column and the content of the line below.
        let mut below: Option<(usize, &str)> = None;
        for line in lines.rev() {
            let content = line.trim_start_matches(' ');
            if content.is_empty() || content.starts_with('#') {
                continue;
            }
            if let Some((column, inner)) = below
                && content.trim_end().ends_with(':')
            {
                let key = content.trim_start_matches(['-', ' ']);
                match column.checked_sub(line.len() - key.len()) {
                    Some(step) if inner.starts_with("- ") => list = list.or(Some(step)),
                    Some(step @ 1..) => mapping = mapping.or(Some(step)),
                    _ => {}
                }
            }
            if mapping.is_some() && list.is_some() {
                break;
            }
            below = Some((line.len() - content.len(), content));
        }
        let mapping = mapping.unwrap_or(2);
        Indentation {
            mapping,
            list: list.unwrap_or(mapping),
        }
    }
}
