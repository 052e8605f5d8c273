//! Tables and their cells.

use std::rc::Rc;

use super::bar::Bar;
use super::controls::{Action, Switch};
use super::presenter::Presenter;
use super::statement::{Statement, Tone};
use crate::engine::report::Value;
use crate::engine::rules::fix::Fix;
use crate::text::{Language, Phrase, Style};

/// The first cell of a row names it.
#[derive(Clone, Default, PartialEq)]
pub struct Table {
    pub title: Phrase,
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, PartialEq)]
pub struct Column {
    pub title: Phrase,
    pub content: Content,
    /// It is left out on a narrow screen.
    pub wide_only: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    Text,
    /// They stand to the right, and sort from the largest.
    Numbers,
    /// Bars alone, which a front without pictures leaves out.
    Bars,
}

#[derive(Clone, Default, PartialEq)]
pub struct Cell {
    pub text: Phrase,
    pub look: Look,
    /// The exact amount, or the whole name.
    pub tooltip: Option<String>,
    /// What a click on the text does.
    pub action: Option<Action>,
    /// A checkbox before the text.
    pub tick: Option<Switch>,
    /// Short cells after the text, such as badges.
    pub beside: Vec<Cell>,
    /// Further lines.
    pub below: Vec<Cell>,
    pub bar: Option<Bar>,
    pub fix: Option<Fix>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Look {
    #[default]
    Plain,
    /// A name, which is cut short if it is long.
    Name,
    /// A number, which never wraps.
    Figure,
    Strong,
    /// In place of a figure.
    Muted,
    /// Small print.
    Note,
    /// A file and a line.
    Place,
    Badge(Tone),
    /// After its tone's sign.
    Mark(Tone),
    /// A figure above its bound.
    Over(Tone),
}

/// Each cell as one phrase.
type WordedRow = Vec<(Look, Phrase)>;

impl Table {
    /// Its columns and rows for a front without pictures: no bars, and each cell on one line.
    pub fn in_words(&self, language: Language) -> (Vec<&Column>, Vec<WordedRow>) {
        let has_words = |column: &&Column| column.content != Content::Bars;
        let mut rows = Vec::new();
        for row in &self.rows {
            let cells = self
                .columns
                .iter()
                .zip(row)
                .filter(|(column, _)| has_words(column));
            rows.push(
                cells
                    .map(|(_, cell)| (cell.look, cell.in_words(language)))
                    .collect(),
            );
        }
        (self.columns.iter().filter(has_words).collect(), rows)
    }
}

impl Column {
    pub(super) fn text(title: Phrase) -> Column {
        Column {
            title,
            content: Content::Text,
            wide_only: false,
        }
    }

    pub(super) fn numbers(title: Phrase) -> Column {
        Column {
            content: Content::Numbers,
            ..Column::text(title)
        }
    }

    pub(super) fn bars(title: Phrase) -> Column {
        Column {
            content: Content::Bars,
            ..Column::text(title)
        }
    }

    pub(super) fn wide_only(self) -> Column {
        Column {
            wide_only: true,
            ..self
        }
    }
}

impl Cell {
    /// Its text, after its sign, with all that stands beside and below it in brackets.
    pub fn in_words(&self, language: Language) -> Phrase {
        let text = match self.look {
            Look::Mark(tone) => language.cell_signed(tone.sign(), &self.text),
            Look::Over(_) => language.cell_signed(Tone::Warning.sign(), &self.text),
            _ => self.text.clone(),
        };
        let asides = self
            .beside
            .iter()
            .chain(&self.below)
            .map(|cell| cell.in_words(language));
        match asides.reduce(|list, aside| language.list_comma(&list, &aside)) {
            Some(asides) => language.cell_aside(&text, &asides),
            None => text,
        }
    }

    pub(super) fn new(look: Look, text: Phrase) -> Cell {
        Cell {
            text,
            look,
            ..Cell::default()
        }
    }

    /// A name from the input.
    pub(super) fn name(name: &str) -> Cell {
        Cell {
            tooltip: Some(name.to_owned()),
            ..Cell::new(Look::Name, Phrase::styled(Style::Name, name))
        }
    }

    pub(super) fn code(code: &str) -> Cell {
        Phrase::styled(Style::Code, code).into()
    }

    /// A number that is already written out.
    pub(super) fn figure(number: &str) -> Cell {
        Cell::new(Look::Figure, plain(number))
    }

    pub(super) fn badge(tone: Tone, text: Phrase) -> Cell {
        Cell::new(Look::Badge(tone), text)
    }

    pub(super) fn note(text: Phrase) -> Cell {
        Cell::new(Look::Note, text)
    }

    pub(super) fn with_look(self, look: Look) -> Cell {
        Cell { look, ..self }
    }

    pub(super) fn with_action(self, action: Option<Action>) -> Cell {
        Cell { action, ..self }
    }
}

impl From<Phrase> for Cell {
    fn from(text: Phrase) -> Cell {
        Cell::new(Look::Plain, text)
    }
}

impl From<Statement> for Cell {
    fn from(statement: Statement) -> Cell {
        Cell::new(Look::Mark(statement.tone), statement.message)
    }
}

impl From<Bar> for Cell {
    fn from(bar: Bar) -> Cell {
        Cell {
            bar: Some(bar),
            ..Cell::default()
        }
    }
}

pub(super) fn plain(text: &str) -> Phrase {
    Phrase::styled(Style::Plain, text)
}

/// Rows that the engine has already put into words.
pub(super) fn cells(rows: &[Vec<Phrase>]) -> Vec<Vec<Cell>> {
    let row = |row: &Vec<Phrase>| row.iter().cloned().map(Cell::from).collect();
    rows.iter().map(row).collect()
}

/// A table that may have thousands of rows. Only those that are seen are made, each one line high.
#[derive(Clone)]
pub struct LongTable {
    pub title: Phrase,
    pub columns: Vec<Column>,
    /// The order until the reader chooses another.
    pub sorting: Option<Sorting>,
    pub rows: Rc<dyn Rows>,
}

pub trait Rows {
    fn count(&self) -> usize;
    fn cells(&self, presenter: Presenter, row: usize) -> Vec<Cell>;
    fn sort_key<'a>(&self, presenter: Presenter<'a>, row: usize, column: usize) -> SortKey<'a>;
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum SortKey<'a> {
    Value(Value),
    Count(u64),
    Text(&'a str),
}

#[derive(Clone, Copy, PartialEq)]
pub struct Sorting {
    pub column: usize,
    pub descending: bool,
}

impl PartialEq for LongTable {
    fn eq(&self, other: &LongTable) -> bool {
        Rc::ptr_eq(&self.rows, &other.rows)
    }
}

impl LongTable {
    /// The indices of its rows, from the top.
    pub fn order(&self, presenter: Presenter, sorting: Option<Sorting>) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.rows.count()).collect();
        let Some(Sorting { column, descending }) = sorting else {
            return order;
        };
        let key = |row: &usize| self.rows.sort_key(presenter, *row, column);
        let keys: Vec<SortKey> = order.iter().map(key).collect();
        order.sort_by(|&a, &b| {
            let ordering = keys[a].cmp(&keys[b]);
            if descending {
                ordering.reverse()
            } else {
                ordering
            }
        });
        order
    }

    pub(super) fn first_rows(&self, presenter: Presenter, count: usize) -> Table {
        let order = self.order(presenter, self.sorting).into_iter().take(count);
        Table {
            title: self.title.clone(),
            columns: self.columns.clone(),
            rows: order.map(|row| self.rows.cells(presenter, row)).collect(),
        }
    }
}
