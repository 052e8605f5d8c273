//! Functions that change the case of words, shorten them or wrap them.

use crate::engine::render::template::error::{Error, Result};
use crate::engine::render::template::runtime::{Call, Function};
use crate::engine::render::template::value::Value;

pub const FUNCTIONS: &[Function] = &[
    ("upper", 1..=1, |call| {
        change_letters(call, |_, letter| upper(letter))
    }),
    ("lower", 1..=1, |call| {
        change_letters(call, |_, letter| lower(letter))
    }),
    ("title", 1..=1, |call| {
        change_letters(call, |previous, letter| {
            if previous.is_alphanumeric() || previous == '_' {
                letter
            } else {
                upper(letter)
            }
        })
    }),
    ("untitle", 1..=1, |call| {
        change_letters(call, |previous, letter| {
            if previous.is_whitespace() {
                lower(letter)
            } else {
                letter
            }
        })
    }),
    ("swapcase", 1..=1, |call| {
        change_letters(call, |_, letter| {
            if letter.is_uppercase() {
                lower(letter)
            } else {
                upper(letter)
            }
        })
    }),
    ("nospace", 1..=1, |call| {
        Ok(call.str(0)?.split_whitespace().collect::<String>().into())
    }),
    ("initials", 1..=1, |call| {
        Ok(call
            .str(0)?
            .split_whitespace()
            .filter_map(|word| word.chars().next())
            .collect::<String>()
            .into())
    }),
    ("snakecase", 1..=1, |call| {
        Ok(lower_words(call.str(0)?, '_').into())
    }),
    ("kebabcase", 1..=1, |call| {
        Ok(lower_words(call.str(0)?, '-').into())
    }),
    ("camelcase", 1..=1, |call| {
        Ok(pascal_case(call.str(0)?).into())
    }),
    ("abbrev", 2..=2, |call| abbreviate(call, 0, call.int(0)?, 1)),
    ("abbrevboth", 3..=3, |call| {
        abbreviate(call, call.int(0)?, call.int(1)?, 2)
    }),
    ("wrap", 2..=2, |call| wrap(call, "\n", call.str(1)?, false)),
    ("wrapWith", 3..=3, |call| {
        wrap(call, call.str(1)?, call.str(2)?, true)
    }),
];

/// Go changes one character for one, so `ß` stays as it is.
fn upper(letter: char) -> char {
    let mut changed = letter.to_uppercase();
    if changed.len() == 1 {
        changed.next().unwrap_or(letter)
    } else {
        letter
    }
}

fn lower(letter: char) -> char {
    letter.to_lowercase().next().unwrap_or(letter)
}

/// `change` gets the character before each one too, and a space before the first.
fn change_letters(call: &Call, change: fn(char, char) -> char) -> Result<Value> {
    let text = call.text(0)?;
    let previous = std::iter::once(' ').chain(text.chars());
    let changed: String = previous
        .zip(text.chars())
        .map(|(previous, letter)| change(previous, letter))
        .collect();
    Ok(Value::from(changed).marked(text.mark()))
}

fn is_connector(character: char) -> bool {
    character == '-' || character == '_' || character.is_whitespace()
}

#[derive(Clone, Copy, PartialEq)]
enum WordKind {
    Letters,
    Number,
    Connector,
    Punctuation,
}

/// Splits `HTTPServer2_a` into `HTTP`, `Server`, `2`, `_` and `a`.
fn split_words(text: &str) -> Vec<(WordKind, String)> {
    let mut words: Vec<(WordKind, String)> = Vec::new();
    let mut characters = text.chars().peekable();
    let mut previous = ' ';
    while let Some(character) = characters.next() {
        let kind = match character {
            _ if is_connector(character) => WordKind::Connector,
            _ if character.is_numeric() => WordKind::Number,
            _ if character.is_alphabetic() => WordKind::Letters,
            _ => WordKind::Punctuation,
        };
        let lower_follows = characters.peek().is_some_and(|next| next.is_lowercase());
        let starts_word = character.is_uppercase() && (!previous.is_uppercase() || lower_follows);
        match words.last_mut() {
            Some((last_kind, word)) if *last_kind == kind && !starts_word => word.push(character),
            _ => words.push((kind, character.into())),
        }
        previous = character;
    }
    words
}

/// A number stays with the word before it, as in `http2_server`, unless small letters follow it.
fn lower_words(text: &str, connector: char) -> String {
    let words = split_words(text);
    let is_small = |index: usize| {
        words
            .get(index)
            .is_some_and(|(_, word)| word.starts_with(char::is_lowercase))
    };
    let mut joined = String::new();
    let mut is_after_number = false;
    for (index, (kind, word)) in words.iter().enumerate() {
        let follows_word =
            index > 0 && matches!(words[index - 1].0, WordKind::Letters | WordKind::Number);
        let continues = match kind {
            WordKind::Number => is_after_number || !is_small(index + 1),
            WordKind::Letters => is_after_number && is_small(index),
            WordKind::Connector | WordKind::Punctuation => true,
        };
        if follows_word && !continues {
            joined.push(connector);
        }
        is_after_number = *kind == WordKind::Number || (is_after_number && is_small(index));
        joined.extend(word.chars().map(|letter| {
            if is_connector(letter) {
                connector
            } else {
                lower(letter)
            }
        }));
    }
    joined
}

/// Drops the one connector before each word. Those at the start stay.
fn pascal_case(text: &str) -> String {
    let words = text.trim_start_matches(is_connector);
    let mut joined = String::from(&text[..text.len() - words.len()]);
    let mut characters = words.chars().peekable();
    let mut starts_word = true;
    let mut is_in_capitals = false;
    while let Some(character) = characters.next() {
        if is_connector(character) && characters.peek().is_some_and(|next| !is_connector(*next)) {
            starts_word = true;
            continue;
        }
        is_in_capitals = character.is_uppercase() && (starts_word || is_in_capitals);
        joined.push(match character {
            _ if starts_word => upper(character),
            _ if is_in_capitals => lower(character),
            _ => character,
        });
        starts_word = false;
    }
    joined
}

/// Keeps `width` bytes with the one at `offset` among them, and writes `...` for each cut.
fn abbreviate(call: &Call, offset: i64, width: i64, text_index: usize) -> Result<Value> {
    let text = call.text(text_index)?;
    let length = text.len() as i64;
    if width < 4 || (offset > 0 && width < 7) || length <= width {
        return Ok(text.into());
    }
    let part = |start: i64, end: i64| text.slice(start as usize..end as usize).as_str();
    let offset = offset.min(length - (width - 3));
    Ok(Value::from(if offset <= 4 {
        format!("{}...", part(0, width - 3))
    } else if offset + width - 3 < length {
        format!("...{}...", part(offset, offset + width - 6))
    } else {
        format!("...{}", part(length - (width - 3), length))
    }))
}

fn wrap(call: &Call, line_break: &str, text: &str, cuts_words: bool) -> Result<Value> {
    let width = usize::try_from(call.int(0)?.max(1)).unwrap_or(usize::MAX);
    let line_break = if line_break.is_empty() {
        "\n"
    } else {
        line_break
    };
    call.budget().has_room(text.len(), line_break.len())?;
    let is_space = |byte: &u8| *byte == b' ';
    let mut wrapped = Vec::new();
    let mut rest = text.as_bytes();
    while rest.len() > width {
        if rest[0] == b' ' {
            rest = &rest[1..];
            continue;
        }
        let (end, next) = match rest[..=width].iter().rposition(is_space) {
            Some(space) => (space, space + 1),
            None if cuts_words => (width, width),
            None => match rest.iter().position(is_space) {
                Some(space) => (space, space + 1),
                None => break,
            },
        };
        wrapped.extend([&rest[..end], line_break.as_bytes()].concat());
        rest = &rest[next..];
    }
    wrapped.extend(rest);
    String::from_utf8(wrapped)
        .map(Value::from)
        .map_err(|_| Error::unsupported(call.name))
}
