//! The differences found so far, as data and as rows.

use serde::{Deserialize, Serialize, Serializer};

use crate::engine::advise::compare::Pair;
use crate::engine::quantity::{Decimal, Quantity};
use crate::engine::report::verdict::{Statement, Tone};
use crate::text::{Language, Phrase, Style};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    pub what: String,
    pub subject: String,
    /// The resource or quota key, where `what` does not name it.
    pub resource: Option<String>,
    #[serde(serialize_with = "bare")]
    pub before: Value,
    #[serde(serialize_with = "bare")]
    pub after: Value,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    Absent,
    Text(String),
    Count(u64),
}

/// JSON has the value alone, and postcard needs the variant.
fn bare<S: Serializer>(value: &Value, serializer: S) -> Result<S::Ok, S::Error> {
    match value {
        _ if !serializer.is_human_readable() => value.serialize(serializer),
        Value::Absent => serializer.serialize_none(),
        Value::Text(text) => serializer.serialize_str(text),
        Value::Count(count) => serializer.serialize_u64(*count),
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Review {
    pub summary: Phrase,
    /// Verdicts and findings that came or went, and workloads added and removed.
    pub notes: Vec<Statement>,
    /// The cells under [`Review::headings`].
    pub rows: Vec<Vec<Phrase>>,
}

impl Review {
    pub fn headings(language: Language) -> [Phrase; 5] {
        [
            language.compare_subject(),
            language.compare_what(),
            language.compare_before(),
            language.compare_after(),
            language.compare_difference(),
        ]
    }
}

impl Value {
    pub fn of(amount: Option<Quantity>) -> Value {
        amount.map_or(Value::Absent, |amount| Value::Text(amount.to_string()))
    }
}

pub struct Table {
    pub language: Language,
    pub changes: Vec<Difference>,
    pub review: Review,
}

impl Table {
    pub fn new(language: Language) -> Table {
        Table {
            language,
            changes: Vec::new(),
            review: Review::default(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.review.rows.is_empty() && self.review.notes.is_empty()
    }

    /// Adds an entry to the report's `changes`.
    pub fn record(
        &mut self,
        what: &str,
        subject: &str,
        resource: Option<&str>,
        values: [Value; 2],
    ) {
        let [before, after] = values;
        self.changes.push(Difference {
            what: what.into(),
            subject: subject.into(),
            resource: resource.map(str::to_owned),
            before,
            after,
        });
    }

    pub fn note(&mut self, tone: Tone, message: Phrase) {
        self.review.notes.push(Statement { tone, message });
    }

    pub fn row(&mut self, subject: Phrase, what: Phrase, cells: [Phrase; 2], difference: Phrase) {
        let [before, after] = cells;
        self.review
            .rows
            .push(vec![subject, what, before, after, difference]);
    }

    /// A row, if the two texts differ.
    pub fn texts(&mut self, subject: &str, what: Phrase, texts: Pair<String>) {
        if texts[0] == texts[1] {
            return;
        }
        let cells = texts.map(|text| match text {
            Some(text) => plain(&text),
            None => self.language.compare_not_set(),
        });
        self.row(name(subject), what, cells, Phrase::default());
    }

    /// A row, if the two counts differ.
    pub fn counts(&mut self, subject: &str, what: Phrase, counts: [u64; 2]) {
        let amounts = counts.map(|count| Some(Quantity::from_units(count.into())));
        self.amounts(subject, what, "pods", amounts);
    }

    /// A row, if the two amounts differ.
    pub fn amounts(&mut self, subject: &str, what: Phrase, key: &str, amounts: Pair<Quantity>) {
        self.sums(subject, what, key, amounts, [false; 2]);
    }

    /// The same for sums of limits, where `lacks_limit` tells that some container adds none.
    pub fn sums(
        &mut self,
        subject: &str,
        what: Phrase,
        key: &str,
        amounts: Pair<Quantity>,
        lacks_limit: [bool; 2],
    ) {
        let language = self.language;
        let cells = [0, 1].map(|version| match (amounts[version], lacks_limit[version]) {
            (Some(amount), false) => plain(&language.amount(key, amount)),
            (Some(amount), true) if amount.is_positive() => {
                language.compare_partly_limited((key, amount))
            }
            (_, true) => language.compare_unbounded(),
            (None, false) => language.compare_not_set(),
        });
        if amounts[0] == amounts[1] && cells[0] == cells[1] {
            return;
        }
        let difference = match amounts {
            [Some(before), Some(after)] if lacks_limit[0] == lacks_limit[1] => {
                self.difference(key, before, after)
            }
            _ => Phrase::default(),
        };
        self.row(name(subject), what, cells, difference);
    }

    pub fn difference(&self, key: &str, before: Quantity, after: Quantity) -> Phrase {
        let (sign, gap) = if after > before {
            ("+", after - before)
        } else {
            ("−", before - after)
        };
        if before.is_positive() {
            self.language
                .compare_gap(sign, (key, gap), Decimal::percent(gap, before, 1))
        } else {
            plain(&[sign, &self.language.amount(key, gap)].concat())
        }
    }
}

fn name(text: &str) -> Phrase {
    Phrase::styled(Style::Name, text)
}

fn plain(text: &str) -> Phrase {
    Phrase::styled(Style::Plain, text)
}
