//! Tables.

use std::ops::Range;
use std::rc::Rc;

use web_sys::Element;
use yew::prelude::*;
use yew::virtual_dom::ListenerKind;

use super::{Content, Tag, el};
use crate::engine::quantity::Quantity;
use crate::text::Phrase;

/// A longer table scrolls inside its box, and only this many of its rows are drawn.
const MAX_DRAWN: usize = 48;
/// Rows drawn above the first that is seen.
const LEAD: usize = 16;
/// In pixels, as `.table.long tr` has it.
const ROW_HEIGHT: usize = 34;

#[derive(Clone)]
pub struct Column {
    title: Phrase,
    is_numeric: bool,
    is_wide_only: bool,
}

impl Column {
    pub fn text(title: Phrase) -> Column {
        Column {
            title,
            is_numeric: false,
            is_wide_only: false,
        }
    }

    /// Its cells stand to the right, and it sorts from the largest.
    pub fn number(title: Phrase) -> Column {
        Column {
            is_numeric: true,
            ..Column::text(title)
        }
    }

    /// It is left out on a narrow screen.
    pub fn wide_only(self) -> Column {
        Column {
            is_wide_only: true,
            ..self
        }
    }

    fn cell(&self, name: &'static str) -> Tag {
        el(name, if self.is_numeric { "number" } else { "" })
            .flag("data-wide-only", self.is_wide_only)
    }
}

/// A short table that stays in its order. The first cell of a row names it.
pub fn grid(name: &Phrase, columns: &[Column], rows: Vec<Vec<Html>>) -> Tag {
    let heading = |column: &Column| {
        column
            .cell("th")
            .attr("scope", "col")
            .with(&column.title)
            .html()
    };
    let head = el("tr", "").with(columns.iter().map(heading).collect::<Vec<_>>());
    let rows: Vec<_> = rows
        .into_iter()
        .map(|cells| table_row(columns, cells).html())
        .collect();
    scroller("table", name).with(
        el("table", "")
            .with(el("thead", "").with(head))
            .with(el("tbody", "").with(rows)),
    )
}

fn scroller(class: &'static str, name: &Phrase) -> Tag {
    el("div", class)
        .attr("role", "group")
        .attr("tabindex", "0")
        .label(name)
}

fn table_row(columns: &[Column], cells: Vec<Html>) -> Tag {
    columns
        .iter()
        .zip(cells)
        .enumerate()
        .fold(el("tr", ""), |row, (index, (column, content))| {
            row.with(
                if index == 0 {
                    column.cell("th").attr("scope", "row")
                } else {
                    column.cell("td")
                }
                .with(content),
            )
        })
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum SortKey {
    Amount(Quantity),
    Count(u64),
    Text(String),
}

/// A table of any length, sorted by a click on a heading. Its rows are one line high.
#[derive(Clone, Properties)]
pub struct Table {
    pub name: Phrase,
    pub columns: Vec<Column>,
    pub rows: usize,
    /// A row's cells. It is called only for the rows that are seen.
    pub cells: Rc<dyn Fn(usize) -> Vec<Html>>,
    /// What a row sorts by in a column.
    pub sort_key: Rc<dyn Fn(usize, usize) -> SortKey>,
    /// The column to sort by until the user chooses one.
    pub sorted_by: Option<usize>,
}

impl PartialEq for Table {
    fn eq(&self, other: &Table) -> bool {
        Rc::ptr_eq(&self.cells, &other.cells)
    }
}

impl Content for Table {
    #[inline(never)]
    fn html(self) -> Html {
        html! { <SortedTable ..self /> }
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Sorting {
    column: usize,
    descending: bool,
}

impl Table {
    fn first_sorting(&self, column: usize) -> Option<Sorting> {
        Some(Sorting {
            column,
            descending: self.columns.get(column)?.is_numeric,
        })
    }

    fn order(&self, sorting: Option<Sorting>) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.rows).collect();
        if let Some(Sorting { column, descending }) = sorting {
            let keys: Vec<_> = (0..self.rows)
                .map(|row| (self.sort_key)(row, column))
                .collect();
            let compare = |a: usize, b: usize| {
                if descending {
                    keys[b].cmp(&keys[a])
                } else {
                    keys[a].cmp(&keys[b])
                }
            };
            order.sort_by(|&a, &b| compare(a, b));
        }
        order
    }

    fn heading(
        &self,
        index: usize,
        sorting: Option<Sorting>,
        onsort: &Callback<Option<Sorting>>,
    ) -> Html {
        let column = &self.columns[index];
        let (state, next) = match sorting.filter(|sorting| sorting.column == index) {
            Some(now) if now.descending => (
                "descending",
                Some(Sorting {
                    descending: false,
                    ..now
                }),
            ),
            Some(now) => (
                "ascending",
                Some(Sorting {
                    descending: true,
                    ..now
                }),
            ),
            None => ("none", self.first_sorting(index)),
        };
        let button = el("button", "")
            .attr("type", "button")
            .onclick(onsort.reform(move |()| next));
        column
            .cell("th")
            .attr("scope", "col")
            .attr("aria-sort", state)
            .with(button.with(&column.title))
            .html()
    }
}

#[component]
fn SortedTable(table: &Table) -> Html {
    let chosen = use_state(|| None::<Sorting>);
    let first_seen = use_state_eq(|| 0_usize);
    let chosen_here = chosen.filter(|sorting| sorting.column < table.columns.len());
    let sorting = chosen_here.or_else(|| table.first_sorting(table.sorted_by?));
    let order = use_memo((table.clone(), sorting), |(table, sorting)| {
        table.order(*sorting)
    });

    let drawn = window(*first_seen, table.rows);
    let onsort = Callback::from(move |sorting| chosen.set(sorting));
    let onscroll = Callback::from(move |event: Event| {
        let top = usize::try_from(event.target_unchecked_into::<Element>().scroll_top())
            .unwrap_or_default();
        first_seen.set(top / ROW_HEIGHT);
    });
    let headings: Vec<_> = (0..table.columns.len())
        .map(|index| table.heading(index, sorting, &onsort))
        .collect();
    let row = |place: usize| {
        let row = table_row(&table.columns, (table.cells)(order[place]));
        row.key(&order[place].to_string())
            .attr("aria-rowindex", (place + 2).to_string())
            .html()
    };
    let gap = |rows: usize| {
        (rows > 0).then(|| {
            el("tr", "")
                .state("aria-hidden", true)
                .attr("style", format!("height:{}px", rows * ROW_HEIGHT))
        })
    };
    let body = el("tbody", "")
        .with(gap(drawn.start))
        .with(drawn.clone().map(row).collect::<Vec<_>>());
    let whole = el("table", "")
        .attr("aria-rowcount", (table.rows + 1).to_string())
        .with(el("thead", "").with(el("tr", "").with(headings)))
        .with(body.with(gap(table.rows - drawn.end)));
    let class = if table.rows > MAX_DRAWN {
        "table sorted long"
    } else {
        "table sorted"
    };
    scroller(class, &table.name)
        .on(ListenerKind::onscroll, onscroll)
        .with(whole)
        .html()
}

fn window(first_seen: usize, rows: usize) -> Range<usize> {
    let start = first_seen
        .saturating_sub(LEAD)
        .min(rows.saturating_sub(MAX_DRAWN));
    start..rows.min(start + MAX_DRAWN)
}
