//! Every sentence that podfit says, in each of its languages.
//!
//! Messages live in `en/*.txt`, and under the same keys in `fr` and `zh`. The build makes each a
//! method of [`Language`]:
//!
//! ```text
//! # A comment.
//! pods_start(admitted: count, asked: count, workload: name) =
//!     Only {admitted} of {asked|# pod|# pods} of {workload} start. See `kubectl describe quota`.
//! ```
//!
//! An indented line continues the one before, and `\n` is a line break. Backticks mark code, and
//! `**` text that stands out. `{n|one|other}` chooses by a count, with `#` for the count itself. A
//! translation leaves out the list of parameters.
//!
//! | Type | In Rust | Shown as |
//! |---|---|---|
//! | `name`, `code`, `plain` | `&str` | A name from the input, code, or neither; always as text |
//! | `text` | `&Phrase` | Another message, or a list from [`Language::names`] |
//! | `count`, `decimal` | `u64`, `Decimal` | With the locale's marks |
//! | `cpu`, `bytes` | `Quantity` | `1.57`; `29.75Gi` or `≈488.3Mi` |
//! | `amount` | `(&str, Quantity)` | Whichever suits that resource or quota key |
//! | `exact` | `(&str, Quantity)` | The same, never rounded, for an amount that the user may type: `2820Mi` |

mod marks;
mod nearest;
mod numbers;
mod phrase;

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::engine::quantity::{Decimal, Quantity};
pub(crate) use nearest::nearest;
pub(crate) use phrase::{Phrase, Style};

/// The language of a report's messages. Kubernetes' own sentences stay English, so that they can be
/// searched for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Language {
    /// `en`
    #[default]
    English,
    /// `fr`
    French,
    /// `zh`: Simplified Chinese.
    Chinese,
}

/// How many names a sentence lists before it counts the rest.
const MAX_NAMES: usize = 6;

/// A language's templates, by message. It is stored as one string, which packs far smaller than a
/// table of them.
type Catalogue = LazyLock<Vec<&'static str>>;

fn templates(joined: &'static str) -> Vec<&'static str> {
    joined.split(marks::NEXT_MESSAGE).collect()
}

enum Argument<'a> {
    Name(&'a str),
    Code(&'a str),
    Plain(&'a str),
    Text(&'a Phrase),
    Count(u64),
    Decimal(Decimal),
    Cpu(Quantity),
    Bytes(Quantity),
    Amount((&'a str, Quantity)),
    Exact((&'a str, Quantity)),
}

include!(concat!(env!("OUT_DIR"), "/messages.rs"));

impl Language {
    pub(crate) const ALL: [Language; 3] = [Language::English, Language::French, Language::Chinese];

    /// Its code in links and on the command line.
    pub(crate) fn code(self) -> &'static str {
        match self {
            Language::English => "en",
            Language::French => "fr",
            Language::Chinese => "zh",
        }
    }

    /// Takes a code or a browser's tag, such as `fr-CA`.
    pub(crate) fn from_tag(tag: &str) -> Option<Language> {
        let code = tag.split(['-', '_']).next()?;
        Language::ALL
            .into_iter()
            .find(|language| language.code().eq_ignore_ascii_case(code))
    }

    /// "a, b and c", as names. A long list ends with "and 3 more".
    pub(crate) fn names<'a>(self, names: impl IntoIterator<Item = &'a str>) -> Phrase {
        self.list(
            names
                .into_iter()
                .map(|name| Phrase::styled(Style::Name, name))
                .collect(),
        )
    }

    /// The same, as code.
    pub(crate) fn codes<'a>(self, codes: impl IntoIterator<Item = &'a str>) -> Phrase {
        self.list(
            codes
                .into_iter()
                .map(|code| Phrase::styled(Style::Code, code))
                .collect(),
        )
    }

    pub(crate) fn list(self, mut items: Vec<Phrase>) -> Phrase {
        let last = match items.len() {
            0..=MAX_NAMES => items.pop().unwrap_or_default(),
            _ => self.list_more(items.drain(MAX_NAMES - 1..).count() as u64),
        };
        let others = items
            .into_iter()
            .reduce(|list, item| self.list_comma(&list, &item));
        others.map_or_else(|| last.clone(), |others| self.list_and(&others, &last))
    }

    /// Whole sentences, one after another.
    pub(crate) fn sentences(self, sentences: impl IntoIterator<Item = Phrase>) -> Phrase {
        sentences
            .into_iter()
            .reduce(|first, second| self.two_sentences(&first, &second))
            .unwrap_or_default()
    }

    #[inline(never)]
    fn say(self, id: usize, arguments: &[Argument]) -> Phrase {
        let catalogue = match self {
            Language::English => &EN,
            Language::French => &FR,
            Language::Chinese => &ZH,
        };
        let mut rest = catalogue[id];
        let mut phrase = Phrase::with_capacity(rest.len() + 12 * arguments.len());
        let skip_past =
            |text: &'static str, mark: char| text.split_once(mark).map_or("", |(_, after)| after);
        while let Some(at) = rest
            .bytes()
            .position(|byte| (marks::ARGUMENT..=marks::PLURAL_END).contains(&byte.into()))
        {
            phrase.push_marked(&rest[..at]);
            let argument = || &arguments[usize::from(rest.as_bytes()[at + 1] - b'a')];
            rest = match char::from(rest.as_bytes()[at]) {
                marks::ARGUMENT => {
                    self.write(argument(), &mut phrase);
                    &rest[at + 2..]
                }
                marks::PLURAL if self.is_singular(argument()) => &rest[at + 2..],
                marks::PLURAL => skip_past(&rest[at..], marks::OTHER),
                _ => skip_past(&rest[at..], marks::PLURAL_END),
            };
        }
        phrase.push_marked(rest);
        phrase
    }

    fn is_singular(self, argument: &Argument) -> bool {
        let amount = match argument {
            Argument::Count(count) => Quantity::from_units((*count).into()),
            Argument::Cpu(amount) | Argument::Bytes(amount) | Argument::Amount((_, amount)) => {
                *amount
            }
            Argument::Decimal(decimal) if self == Language::French => return decimal.whole() < 2,
            Argument::Decimal(decimal) => return decimal.to_string() == "1",
            _ => return false,
        };
        match self {
            Language::French => amount < Quantity::from_units(2),
            _ => amount.is_positive() && amount <= Quantity::from_units(1),
        }
    }

    fn write(self, argument: &Argument, phrase: &mut Phrase) {
        match *argument {
            Argument::Name(name) => phrase.push(Style::Name, name),
            Argument::Code(code) => phrase.push(Style::Code, code),
            Argument::Plain(text) => phrase.push(Style::Plain, text),
            Argument::Text(text) => phrase.append(text),
            Argument::Count(count) => phrase.push_marked(&self.count(count)),
            Argument::Decimal(decimal) => phrase.push_marked(&self.decimal(decimal)),
            Argument::Cpu(amount) => phrase.push_marked(&self.amount("cpu", amount)),
            Argument::Bytes(amount) => phrase.push_marked(&self.amount("memory", amount)),
            Argument::Amount((resource, amount)) => {
                phrase.push_marked(&self.amount(resource, amount))
            }
            Argument::Exact((resource, amount)) => {
                phrase.push_marked(&self.exact_amount(resource, amount))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_message_is_translated() {
        assert!(
            TRANSLATION_FAULTS.is_empty(),
            "{}",
            TRANSLATION_FAULTS.join("\n")
        );
    }

    #[test]
    fn lists_are_joined_as_each_language_does() {
        let names = |language: Language| language.names(["a", "b", "c"]).to_string();
        assert_eq!(
            Language::ALL.map(names),
            ["a, b and c", "a, b et c", "a、b 和 c"]
        );
        assert_eq!(
            Language::English.names(["a"; 9]).to_string(),
            "a, a, a, a, a and 4 more"
        );
    }

    #[test]
    fn a_name_cannot_carry_marks_or_terminal_escapes() {
        let phrase = Language::English.names(["a\u{3}\u{1b}[31m\u{202e}"]);
        assert_eq!(
            phrase.pieces().collect::<Vec<_>>(),
            [(Style::Name, "a��[31m�")]
        );
    }
}
