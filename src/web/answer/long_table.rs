//! A table of any length, sorted by a click on a heading.

use std::ops::Range;

use web_sys::Element;
use yew::prelude::*;

use super::context::Answer;
use super::draw;
use crate::present::{self, Content, Sorting};

/// A longer table scrolls inside its box, and only this many of its rows are drawn.
const MAX_DRAWN: usize = 48;
/// Rows drawn above the first that is seen.
const LEAD: usize = 16;
/// In pixels, as `.table.long tr` has it.
const ROW_HEIGHT: usize = 34;

#[derive(PartialEq, Properties)]
pub struct LongTableProps {
    pub answer: Answer,
    pub table: present::LongTable,
}

#[component]
pub fn LongTable(LongTableProps { answer, table }: &LongTableProps) -> Html {
    // A column is remembered by its title, since others come and go with the input.
    let chosen = use_state(|| None);
    let first_seen = use_state_eq(|| 0);
    let chosen_here = chosen.as_ref().and_then(|(title, descending)| {
        let column = table
            .columns
            .iter()
            .position(|column| column.title == *title)?;
        let descending = *descending;
        Some(Sorting { column, descending })
    });
    let sorting = chosen_here.or(table.sorting);
    let order = use_memo((table.clone(), sorting), |(table, sorting)| {
        table.order(answer.present(), *sorting)
    });

    let heading = |index: usize| {
        let column = &table.columns[index];
        let (sort, descending) = match sorting {
            Some(now) if now.column == index && now.descending => ("descending", false),
            Some(now) if now.column == index => ("ascending", true),
            _ => ("none", column.content == Content::Numbers),
        };
        let (chosen, title) = (chosen.setter(), column.title.clone());
        let onclick = move |_| chosen.set(Some((title.clone(), descending)));
        let button = html! { <button type="button" {onclick}>{&column.title}</button> };
        draw::heading_cell(column, Some(sort), button)
    };
    let row = |position: usize| {
        let cells = table.rows.cells(answer.present(), order[position]);
        html! {
            <tr key={order[position]} aria-rowindex={(position + 2).to_string()}>
                {draw::row_cells(&table.columns, cells.iter().map(|cell| draw::cell(answer, cell)))}
            </tr>
        }
    };
    let drawn = window(*first_seen, order.len());
    let onscroll = move |event: Event| {
        let top = event.target_unchecked_into::<Element>().scroll_top();
        first_seen.set(usize::try_from(top).unwrap_or_default() / ROW_HEIGHT);
    };
    let class = classes!(
        "table",
        "sorted",
        (order.len() > MAX_DRAWN).then_some("long")
    );
    html! {
        <div {class} role="group" tabindex="0" aria-label={table.title.to_string()} {onscroll}>
            <table aria-rowcount={(order.len() + 1).to_string()}>
                <thead>
                    <tr>{for (0..table.columns.len()).map(heading)}</tr>
                </thead>
                <tbody>
                    {gap(drawn.start)}
                    {drawn.clone().map(row).collect::<Html>()}
                    {gap(order.len() - drawn.end)}
                </tbody>
            </table>
        </div>
    }
}

/// Takes the place of rows that are not drawn.
fn gap(rows: usize) -> Html {
    html! {
        if rows > 0 {
            <tr aria-hidden="true" style={format!("height:{}px", rows * ROW_HEIGHT)} />
        }
    }
}

fn window(first_seen: usize, rows: usize) -> Range<usize> {
    let start = first_seen
        .saturating_sub(LEAD)
        .min(rows.saturating_sub(MAX_DRAWN));
    start..rows.min(start + MAX_DRAWN)
}
