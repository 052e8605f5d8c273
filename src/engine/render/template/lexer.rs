//! Splits a template into text and the tokens of its actions.

use std::ops::Range;

const SPACES: [char; 4] = [' ', '\t', '\r', '\n'];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind {
    Text,
    /// `{{`
    Open,
    /// `}}`
    Close,
    LeftParenthesis,
    RightParenthesis,
    Pipe,
    Comma,
    /// `=`
    Assign,
    /// `:=`
    Declare,
    Dot,
    /// `.name`
    Field,
    /// `$name`
    Variable,
    /// A keyword, or the name of a function.
    Word,
    Number,
    /// In double quotes or backticks.
    String,
    /// In single quotes.
    Character,
    End,
}

#[derive(Clone, Copy)]
pub struct Token {
    pub kind: TokenKind,
    pub start: usize,
    pub end: usize,
}

impl Token {
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

/// Go's sentence, and the byte that is to blame.
type Failure = (&'static str, usize);

/// The last token is always [`TokenKind::End`].
pub fn tokenize(source: &str) -> Result<Vec<Token>, Failure> {
    let mut lexer = Lexer {
        source,
        at: 0,
        tokens: Vec::new(),
    };
    while let Some(offset) = lexer.rest().find("{{") {
        let text = &lexer.rest()[..offset];
        let trims = matches!(
            lexer.rest().as_bytes()[offset + 2..],
            [b'-', b' ' | b'\t' | b'\r' | b'\n', ..]
        );
        let open = lexer.at + offset;
        lexer.text(if trims {
            text.trim_end_matches(SPACES).len()
        } else {
            offset
        });
        lexer.at = open;
        lexer.action(if trims { "{{- ".len() } else { "{{".len() })?;
    }
    lexer.text(lexer.rest().len());
    lexer.take(TokenKind::End, 0);
    Ok(lexer.tokens)
}

struct Lexer<'a> {
    source: &'a str,
    at: usize,
    tokens: Vec<Token>,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.source[self.at..]
    }

    fn take(&mut self, kind: TokenKind, length: usize) {
        self.tokens.push(Token {
            kind,
            start: self.at,
            end: self.at + length,
        });
        self.at += length;
    }

    fn text(&mut self, length: usize) {
        if length > 0 {
            self.take(TokenKind::Text, length);
        }
    }

    fn action(&mut self, open_length: usize) -> Result<(), Failure> {
        let start = self.at;
        if let Some(comment) = self.rest()[open_length..].strip_prefix("/*") {
            let length = comment.find("*/").ok_or(("unclosed comment", start))?;
            self.at += open_length + length + "/**/".len();
            if !self.close() {
                return Err(("comment ends before closing delimiter", start));
            }
            self.tokens.pop();
            return Ok(());
        }
        self.take(TokenKind::Open, open_length);
        while !self.close() {
            match self.rest().as_bytes() {
                [] => return Err(("unclosed action", start)),
                [b' ' | b'\t' | b'\r' | b'\n', ..] => self.at += 1,
                _ => {
                    let (kind, length) =
                        next_token(self.rest()).map_err(|sentence| (sentence, self.at))?;
                    self.take(kind, length);
                }
            }
        }
        Ok(())
    }

    /// Takes the end of an action if it comes next, with the spaces that it trims.
    fn close(&mut self) -> bool {
        match self.rest().as_bytes() {
            [b'}', b'}', ..] => self.take(TokenKind::Close, 2),
            [b' ' | b'\t' | b'\r' | b'\n', b'-', b'}', b'}', ..] => {
                self.take(TokenKind::Close, 4);
                self.at = self.source.len() - self.rest().trim_start_matches(SPACES).len();
            }
            _ => return false,
        }
        true
    }
}

fn next_token(rest: &str) -> Result<(TokenKind, usize), &'static str> {
    Ok(match rest.as_bytes() {
        [b'(', ..] => (TokenKind::LeftParenthesis, 1),
        [b')', ..] => (TokenKind::RightParenthesis, 1),
        [b'|', ..] => (TokenKind::Pipe, 1),
        [b',', ..] => (TokenKind::Comma, 1),
        [b'=', ..] => (TokenKind::Assign, 1),
        [b':', b'=', ..] => (TokenKind::Declare, 2),
        [b'"', ..] => (
            TokenKind::String,
            quoted_length(rest).ok_or("unterminated quoted string")?,
        ),
        [b'\'', ..] => (
            TokenKind::Character,
            quoted_length(rest).ok_or("unterminated character constant")?,
        ),
        [b'`', ..] => (
            TokenKind::String,
            rest[1..]
                .find('`')
                .ok_or("unterminated raw quoted string")?
                + 2,
        ),
        [b'0'..=b'9' | b'+' | b'-', ..] | [b'.', b'0'..=b'9', ..] => {
            (TokenKind::Number, number_length(rest))
        }
        [b'$', ..] => (TokenKind::Variable, 1 + name_length(&rest[1..])?),
        [b'.', ..] => match name_length(&rest[1..])? {
            0 => (TokenKind::Dot, 1),
            length => (TokenKind::Field, 1 + length),
        },
        _ if rest.starts_with(is_in_name) => (TokenKind::Word, name_length(rest)?),
        _ => return Err("unexpected character in action"),
    })
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn name_length(text: &str) -> Result<usize, &'static str> {
    let after = text.trim_start_matches(is_in_name);
    match after.as_bytes() {
        []
        | [
            b' ' | b'\t' | b'\r' | b'\n' | b'.' | b',' | b'|' | b':' | b'(' | b')',
            ..,
        ]
        | [b'}', b'}', ..] => Ok(text.len() - after.len()),
        [b'-', ..] => Err("bad character U+002D '-'"),
        _ => Err("bad character after a name"),
    }
}

fn number_length(text: &str) -> usize {
    let continues = |pair: &&[u8]| match pair {
        [b'e' | b'E' | b'p' | b'P', b'+' | b'-'] => true,
        [_, next] => next.is_ascii_alphanumeric() || b"._".contains(next),
        _ => false,
    };
    1 + text.as_bytes().windows(2).take_while(continues).count()
}

fn quoted_length(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut at = 1;
    loop {
        match *bytes.get(at)? {
            b'\n' => return None,
            b'\\' => at += 2,
            byte if byte == bytes[0] => return Some(at + 1),
            _ => at += 1,
        }
    }
}

/// The value of a string or character token: Go's `strconv.Unquote`.
pub fn unquote(written: &str) -> Option<String> {
    let mut rest = written.get(1..written.len() - 1)?;
    if written.starts_with('`') {
        return Some(rest.replace('\r', ""));
    }
    let mut bytes = Vec::new();
    while let Some((before, escape)) = rest.split_once('\\') {
        bytes.extend(before.bytes());
        let code =
            |digits: Range<usize>, radix| u32::from_str_radix(escape.get(digits)?, radix).ok();
        let first = escape.bytes().next()?;
        let length = match first {
            b'x' => 3,
            b'0'..=b'7' => 3,
            b'u' => 5,
            b'U' => 9,
            _ => 1,
        };
        match first {
            b'x' => bytes.push(u8::try_from(code(1..length, 16)?).ok()?),
            b'0'..=b'7' => bytes.push(u8::try_from(code(0..length, 8)?).ok()?),
            b'u' | b'U' => bytes.extend(char::from_u32(code(1..length, 16)?)?.to_string().bytes()),
            _ if first == b'\\' || written.as_bytes()[0] == first => bytes.push(first),
            _ => bytes.push(7 + b"abtnvfr".iter().position(|letter| *letter == first)? as u8),
        }
        rest = &escape[length..];
    }
    bytes.extend(rest.bytes());
    Some(String::from_utf8_lossy(&bytes).into_owned())
}
