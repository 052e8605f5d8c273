//! Whether each node can be drained, and the budgets that decide it.

use crate::engine::report::nodes::{BudgetReport, DrainReport};
use crate::present::presenter::Presenter;
use crate::present::statement::{Statement, Tone};
use crate::present::table::{Cell, Column, Look, Table};
use crate::text::Phrase;

/// The page's tables stop here. The JSON has every row.
const MAX_ROWS: usize = 100;

pub struct Drains {
    pub summary: Statement,
    /// The nodes that do not drain cleanly, the blocked ones first.
    pub nodes: Table,
    /// Those that allow no eviction first.
    pub budgets: Table,
    /// What is left out, and the method.
    pub notes: Vec<Phrase>,
}

impl Presenter<'_> {
    /// None unless there are nodes, and a budget covers some pod.
    pub fn drains(self) -> Option<Drains> {
        let (language, summary) = (self.language, self.cluster()?.drains.clone()?);
        let (mut nodes, mut budgets) = (Vec::new(), Vec::new());
        let mut omitted = 0;
        let mut add = |rows: &mut Vec<Vec<Cell>>, row| match rows.len() {
            MAX_ROWS => omitted += 1,
            _ => rows.push(row),
        };
        for is_first in [true, false] {
            for node in &self.report.nodes {
                if let Some(drain) = &node.drain
                    && drain.completes != is_first
                    && tone(drain) != Tone::Good
                {
                    let outcome = tone(drain).says(drain.message.clone());
                    add(&mut nodes, vec![Cell::name(&node.name), outcome.into()]);
                }
            }
            for budget in &self.report.budgets {
                if (budget.disruptions_allowed == 0) == is_first {
                    add(&mut budgets, self.budget_row(budget));
                }
            }
        }
        let mut notes = vec![language.drains_method()];
        if omitted > 0 {
            notes.insert(0, language.drains_omitted(omitted));
        }
        let drains = self.report.nodes.iter().flat_map(|node| &node.drain);
        let worst = drains.map(tone).min().unwrap_or_default();
        Some(Drains {
            summary: worst.says(summary),
            nodes: Table {
                title: language.drains_title(),
                columns: vec![
                    Column::text(language.nodes_node()),
                    Column::text(language.drains_column()),
                ],
                rows: nodes,
            },
            budgets: Table {
                title: language.drains_budgets(),
                columns: vec![
                    Column::text(language.drains_budget()),
                    Column::text(language.drains_bound()),
                    Column::numbers(language.drains_healthy()),
                    Column::numbers(language.drains_allowed()),
                ],
                rows: budgets,
            },
            notes,
        })
    }

    fn budget_row(self, budget: &BudgetReport) -> Vec<Cell> {
        let figure = |count| Cell::figure(&self.language.count(count));
        let mut allowed = figure(budget.disruptions_allowed);
        if budget.disruptions_allowed == 0 && budget.current_healthy > 0 {
            allowed = allowed.with_look(Look::Mark(Tone::Warning));
        }
        vec![
            Cell::name(&format!("{}/{}", budget.namespace, budget.name)),
            budget.bound.as_deref().map(Cell::code).unwrap_or_default(),
            figure(budget.current_healthy),
            allowed,
        ]
    }
}

fn tone(drain: &DrainReport) -> Tone {
    if drain.completes && drain.pending == 0 && drain.deleted == 0 {
        Tone::Good
    } else {
        Tone::Warning
    }
}
