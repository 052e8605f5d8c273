//! Writes a string as YAML.

use std::borrow::Cow;

use super::scalar::{self, Value};

/// `text` as it is, if kubectl reads that back as the same string in any context, and otherwise
/// in double quotes. YAML libraries leave `no` and `on` bare, which kubectl takes for booleans.
pub fn yaml_string(text: &str) -> Cow<'_, str> {
    let is_safe = |byte: u8| byte.is_ascii_alphanumeric() || b"-_./".contains(&byte);
    let is_bare = text.starts_with(|first: char| first.is_ascii_alphanumeric())
        && text.bytes().all(is_safe)
        && scalar::resolve(text) == Value::String(text);
    if is_bare {
        return text.into();
    }
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '\n' => quoted.push_str("\\n"),
            _ if needs_escape(character) => {
                quoted.push_str(&format!("\\u{:04x}", character as u32))
            }
            _ => quoted.push(character),
        }
    }
    quoted.push('"');
    quoted.into()
}

/// YAML refuses these, or takes them for line breaks, even between quotes.
/// Many a U+FFFD would make the text pass for a binary file.
fn needs_escape(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffd}' | '\u{fffe}' | '\u{ffff}'
        )
}

#[cfg(test)]
mod tests {
    use super::yaml_string;
    use crate::engine::read::syntax::{Excerpt, parse_yaml};

    #[test]
    fn any_string_reads_back_as_itself() {
        for text in [
            "api",
            "no",
            "010",
            "1e3",
            "",
            "a: b",
            "\"\\\n\t\u{85}\u{2028}",
            "-",
            "é #",
        ] {
            let document = format!("key: {}", yaml_string(text));
            let tree = parse_yaml(Excerpt::new(&document, 1)).unwrap();
            assert_eq!(tree.root().get("key").str(), Some(text));
        }
        assert_eq!(yaml_string("512Mi"), "512Mi");
    }
}
