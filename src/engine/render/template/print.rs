//! Go's `fmt` package: what an action prints, and `printf`.

use std::fmt::Write;

use super::budget::Budget;
use super::error::{Error, Result};
use super::text::{Mark, Text, TextRef};
use super::value::{Kind, Value};
use super::{number, time};

/// Rust's own formatting takes no larger precision, and no chart needs one.
const MAX_WIDTH: usize = 10_000;

/// One `%` directive.
#[derive(Clone, Copy, Default)]
struct Directive {
    verb: char,
    plus: bool,
    minus: bool,
    sharp: bool,
    space: bool,
    zero: bool,
    width: usize,
    precision: Option<usize>,
}

/// Appends what `%v` gives.
pub fn print(out: &mut Text, value: &Value, budget: &Budget) -> Result<()> {
    Printer { out, budget }.value(
        value,
        Directive {
            verb: 'v',
            ..Directive::default()
        },
    )
}

/// Sprig's `toString`: as `%v`, except that bytes are taken as text.
pub fn to_text(value: &Value, budget: &Budget) -> Result<Text> {
    if let Kind::Bytes(bytes) = &value.kind {
        budget.allocate(bytes.len())?;
        return Ok(bytes.whole().to_text());
    }
    let mut text = Text::default();
    print(&mut text, value, budget)?;
    Ok(text)
}

pub fn printf(format: TextRef, arguments: &[Value], budget: &Budget) -> Result<Text> {
    let mut out = Text::default();
    let mut scanner = FormatScanner {
        rest: format.as_str(),
        arguments,
        next: 0,
        has_indexes: false,
    };
    loop {
        budget.step(1)?;
        let start = format.len() - scanner.rest.len();
        let Some((before, after)) = scanner.rest.split_once('%') else {
            out.push(format.slice(start..format.len()));
            break;
        };
        out.push(format.slice(start..start + before.len()));
        scanner.rest = after;
        let Some(directive) = scanner.directive()? else {
            out.push_str("%!(NOVERB)");
            break;
        };
        if directive.verb == '%' {
            out.push_str("%");
            continue;
        }
        match scanner.argument() {
            Some(argument) => Printer {
                out: &mut out,
                budget,
            }
            .value(argument, directive)?,
            None if scanner.has_indexes => out.push_str(&format!("%!{}(BADINDEX)", directive.verb)),
            None => out.push_str(&format!("%!{}(MISSING)", directive.verb)),
        }
    }
    if !scanner.has_indexes && scanner.next < arguments.len() {
        for (index, extra) in arguments[scanner.next..].iter().enumerate() {
            out.push_str(if index == 0 { "%!(EXTRA " } else { ", " });
            Printer {
                out: &mut out,
                budget,
            }
            .with_type(extra)?;
        }
        out.push_str(")");
    }
    Ok(out)
}

/// `strconv.Quote`
pub fn quote(string: &str) -> String {
    let mut quoted = String::with_capacity(string.len() + 2);
    quoted.push('"');
    for character in string.chars() {
        let code = u32::from(character);
        let _ = match character {
            '"' | '\\' => write!(quoted, "\\{character}"),
            ' '..='~' => quoted.write_char(character),
            '\u{7}'..='\r' => write!(quoted, "\\{}", char::from(b"abtnvfr"[code as usize - 7])),
            '\0'..='\u{7f}' => write!(quoted, "\\x{code:02x}"),
            _ if is_invisible(character) => write!(quoted, "\\u{code:04x}"),
            _ => quoted.write_char(character),
        };
    }
    quoted.push('"');
    quoted
}

fn is_invisible(character: char) -> bool {
    character.is_control()
        || character.is_whitespace()
        || matches!(character, '\u{ad}' | '\u{feff}')
        || matches!(character, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
}

pub fn hex(bytes: &[u8]) -> String {
    base16ct::lower::encode_string(bytes)
}

struct FormatScanner<'a> {
    rest: &'a str,
    arguments: &'a [Value],
    next: usize,
    has_indexes: bool,
}

impl<'a> FormatScanner<'a> {
    /// Reads what follows a `%`. There is no directive if the format ends first.
    fn directive(&mut self) -> Result<Option<Directive>> {
        let flags = self.take_while(|character| "+-# 0".contains(character));
        self.index();
        let width = self.size()?.unwrap_or(0);
        let mut precision = None;
        if self.take('.') {
            precision = Some(self.size()?.unwrap_or(0));
        }
        self.index();
        let Some(verb) = self.rest.chars().next() else {
            return Ok(None);
        };
        self.take(verb);
        let [plus, minus, sharp, space, zero] =
            ['+', '-', '#', ' ', '0'].map(|flag| flags.contains(flag));
        Ok(Some(Directive {
            verb,
            plus,
            minus,
            sharp,
            space,
            zero,
            width,
            precision,
        }))
    }

    fn argument(&mut self) -> Option<&'a Value> {
        let argument = self.arguments.get(self.next)?;
        self.next += 1;
        Some(argument)
    }

    /// `[2]` chooses the second argument.
    fn index(&mut self) {
        if self.take('[') {
            let position = self
                .take_while(|character| character.is_ascii_digit())
                .parse()
                .unwrap_or(0_usize);
            self.take(']');
            self.next = position.checked_sub(1).unwrap_or(usize::MAX);
            self.has_indexes = true;
        }
    }

    fn size(&mut self) -> Result<Option<usize>> {
        let size = if self.take('*') {
            match self.argument().map(|argument| &argument.kind) {
                Some(Kind::Int(size) | Kind::Int64(size)) => usize::try_from(*size).ok(),
                _ => None,
            }
        } else {
            match self.take_while(|character| character.is_ascii_digit()) {
                "" => return Ok(None),
                digits => digits.parse().ok(),
            }
        };
        match size {
            Some(size @ ..=MAX_WIDTH) => Ok(Some(size)),
            _ => Err(Error::unsupported("printf %*")),
        }
    }

    fn take(&mut self, character: char) -> bool {
        let rest = self.rest.strip_prefix(character);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) = self
            .rest
            .split_at(self.rest.len() - self.rest.trim_start_matches(wanted).len());
        taken
    }
}

struct Printer<'a> {
    out: &'a mut Text,
    budget: &'a Budget,
}

impl Printer<'_> {
    fn value(&mut self, value: &Value, directive: Directive) -> Result<()> {
        let _level = self.budget.enter()?;
        let Directive { verb, .. } = directive;
        let is_string = matches!(value.kind, Kind::String(_));
        if directive.sharp && !(is_string && verb == 'v') {
            return Err(Error::unsupported(format!("printf %#{verb}")));
        }
        match &value.kind {
            _ if verb == 'T' => self.padded(value.type_name(), directive, Mark::None),
            Kind::List(items, _) => {
                self.sequence("[", items.iter().map(|item| (None, item)), "]", directive)
            }
            Kind::Map(map, _) => {
                let entries = map.entries();
                self.sequence(
                    "map[",
                    entries.iter().map(|(key, value)| (Some(&**key), value)),
                    "]",
                    directive,
                )
            }
            Kind::Struct(fields) if fields.string.is_none() => self.sequence(
                "{",
                fields.fields.iter().map(|(_, value)| (None, value)),
                "}",
                directive,
            ),
            _ => self.scalar(value, directive),
        }
    }

    fn sequence<'v>(
        &mut self,
        open: &str,
        members: impl Iterator<Item = (Option<&'v str>, &'v Value)>,
        close: &str,
        directive: Directive,
    ) -> Result<()> {
        self.out.push_str(open);
        for (index, (key, value)) in members.enumerate() {
            if index > 0 {
                self.out.push_str(" ");
            }
            if let Some(key) = key {
                self.scalar(&key.into(), directive)?;
                self.out.push_str(":");
            }
            if value.is_nil() {
                self.padded("<nil>", Directive::default(), Mark::None)?;
            } else {
                self.value(value, directive)?;
            }
        }
        self.out.push_str(close);
        Ok(())
    }

    fn scalar(&mut self, value: &Value, directive: Directive) -> Result<()> {
        let Directive {
            verb,
            width,
            precision,
            sharp,
            ..
        } = directive;
        let mut mark = value.mark;
        let written = match &value.kind {
            Kind::String(text)
                if matches!(verb, 'v' | 's') && width == 0 && precision.is_none() && !sharp =>
            {
                self.budget.allocate(text.size())?;
                self.out.push(text.whole().or_marked(mark));
                return Ok(());
            }
            Kind::Bytes(bytes) if matches!(verb, 'v' | 'd') => {
                self.budget.has_room(bytes.len(), "255 ".len())?;
                Some(byte_list(bytes.as_bytes()))
            }
            Kind::String(text) | Kind::Bytes(text) => {
                self.budget.read(text.len())?;
                mark = text.whole().or_marked(mark).mark();
                string(text, directive)
            }
            Kind::Nil if verb == 'v' => Some("<nil>".into()),
            Kind::Bool(value) if matches!(verb, 'v' | 't') => Some(value.to_string()),
            Kind::Int(number) | Kind::Int64(number) => integer(*number, directive),
            Kind::Float(number) => float(*number, directive),
            Kind::Time(seconds) => string(&time::format(*seconds, time::DEFAULT_LAYOUT), directive),
            Kind::Struct(value) => string(value.string.as_deref().unwrap_or_default(), directive),
            _ => None,
        };
        if let Some(written) = written {
            return self.padded(&written, directive, mark);
        }
        self.out.push_str(&format!("%!{verb}("));
        self.with_type(value)?;
        self.out.push_str(")");
        Ok(())
    }

    fn with_type(&mut self, value: &Value) -> Result<()> {
        if !value.is_nil() {
            self.out.push_str(value.type_name());
            self.out.push_str("=");
        }
        print(self.out, value, self.budget)
    }

    fn padded(&mut self, written: &str, directive: Directive, mark: Mark) -> Result<()> {
        self.budget
            .allocate(written.len().max(directive.width) + size_of::<Value>())?;
        let missing = directive.width.saturating_sub(written.chars().count());
        if directive.minus {
            self.out.push_marked(written, mark);
            self.out.push_str(&" ".repeat(missing));
        } else if directive.zero {
            let (sign, digits) = written.split_at(usize::from(written.starts_with(['-', '+'])));
            self.out
                .push_marked(&[sign, &"0".repeat(missing), digits].concat(), mark);
        } else {
            self.out.push_str(&" ".repeat(missing));
            self.out.push_marked(written, mark);
        }
        Ok(())
    }
}

/// Such as `[104 105]`. A chart that prints its whole `$` by mistake has all its files printed so.
fn byte_list(bytes: &[u8]) -> String {
    let mut list = String::from("[");
    for (index, byte) in bytes.iter().enumerate() {
        let _ = write!(list, "{}{byte}", if index == 0 { "" } else { " " });
    }
    list + "]"
}

fn string(text: &str, directive: Directive) -> Option<String> {
    let end = directive
        .precision
        .and_then(|count| text.char_indices().nth(count));
    let text = end.map_or(text, |(end, _)| &text[..end]);
    Some(match directive.verb {
        'v' if directive.sharp => quote(text),
        'v' | 's' => text.into(),
        'q' => quote(text),
        'x' => hex(text.as_bytes()),
        'X' => hex(text.as_bytes()).to_uppercase(),
        _ => return None,
    })
}

fn integer(number: i64, directive: Directive) -> Option<String> {
    let (size, least) = (number.unsigned_abs(), directive.precision.unwrap_or(0));
    let character = || {
        u32::try_from(number)
            .ok()
            .and_then(char::from_u32)
            .unwrap_or(char::REPLACEMENT_CHARACTER)
    };
    let digits = match directive.verb {
        'v' | 'd' => format!("{size:0least$}"),
        'x' => format!("{size:0least$x}"),
        'X' => format!("{size:0least$X}"),
        'o' => format!("{size:0least$o}"),
        'b' => format!("{size:0least$b}"),
        'c' => return Some(character().into()),
        'q' => {
            return Some(format!(
                "'{}'",
                quote(&character().to_string()).trim_matches('"')
            ));
        }
        _ => return None,
    };
    Some(signed(number < 0, digits, directive))
}

fn float(number: f64, directive: Directive) -> Option<String> {
    let (size, decimals) = (number.abs(), directive.precision.unwrap_or(6));
    let digits = match directive.verb {
        'v' | 'g' | 'G' | 'f' | 'F' | 'e' | 'E' if !number.is_finite() => {
            return Some(number::not_finite(number).into());
        }
        'v' | 'g' => number::general(size, directive.precision),
        'G' => number::general(size, directive.precision).to_uppercase(),
        'f' | 'F' => format!("{size:.decimals$}"),
        'e' => number::scientific(size, Some(decimals)),
        'E' => number::scientific(size, Some(decimals)).to_uppercase(),
        _ => return None,
    };
    Some(signed(number.is_sign_negative(), digits, directive))
}

fn signed(is_negative: bool, digits: String, directive: Directive) -> String {
    if is_negative {
        format!("-{digits}")
    } else if directive.plus && directive.verb != 'v' {
        format!("+{digits}")
    } else if directive.space {
        format!(" {digits}")
    } else {
        digits
    }
}
