//! A short table, which stays in its order.

use yew::prelude::*;

use super::cell::cell;
use crate::present::{Cell, Column, Content, Table};
use crate::web::answer::context::Answer;
use crate::web::ui;

pub fn table(answer: &Answer, table: &Table, class: &'static str) -> Html {
    grid(table, class, &|it| cell(answer, it))
}

/// For a table of sentences, which needs no report.
pub fn table_without_actions(table: &Table, class: &'static str) -> Html {
    grid(table, class, &|it| ui::text(&it.text))
}

fn grid(table: &Table, class: &'static str, cell: &dyn Fn(&Cell) -> Html) -> Html {
    html! {
        // It scrolls sideways on a narrow screen, so the keyboard must be able to reach it.
        <div class={classes!("table", class)} role="group" tabindex="0" aria-label={table.title.to_string()}>
            <table>
                <thead>
                    <tr>
                        for column in &table.columns {
                            {heading_cell(column, None, ui::text(&column.title))}
                        }
                    </tr>
                </thead>
                <tbody>
                    for row in &table.rows {
                        <tr>{row_cells(&table.columns, row.iter().map(cell))}</tr>
                    }
                </tbody>
            </table>
        </div>
    }
}

/// `sort` is its `aria-sort`, if its table can be sorted.
pub fn heading_cell(column: &Column, sort: Option<&'static str>, content: Html) -> Html {
    html! { <th scope="col" class={class(column)} aria-sort={sort}>{content}</th> }
}

/// The first names its row.
pub fn row_cells(columns: &[Column], contents: impl Iterator<Item = Html>) -> Html {
    html! {
        for (index, (column, content)) in columns.iter().zip(contents).enumerate() {
            if index == 0 {
                <th scope="row" class={class(column)}>{content}</th>
            } else {
                <td class={class(column)}>{content}</td>
            }
        }
    }
}

fn class(column: &Column) -> Classes {
    let content = match column.content {
        Content::Text => None,
        Content::Numbers => Some("number"),
        Content::Bars => Some("bars"),
    };
    classes!(content, column.wide_only.then_some("wide-only"))
}
