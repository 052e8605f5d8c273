//! The engine's answers to what-ifs about nodes.

use super::form::PoolEdit;
use super::overview::outcome;
use super::picture::{Pictures, pictures};
use super::plan::{dollars, waste};
use super::types::{estimated, type_cell};
use crate::engine::kube::nodes::InstanceType;
use crate::engine::model::Pool;
use crate::engine::report::nodes::{Comparison, Grid, GridRow, NodesAnswer, RemedyReport};
use crate::present::change::Change;
use crate::present::controls::Action;
use crate::present::presenter::Presenter;
use crate::present::statement::Tone;
use crate::present::table::{Cell, Column, Look, Table, plain};
use crate::text::Phrase;

pub enum NodeReply {
    Pictures(Pictures),
    /// With notes below it.
    Table(Table, Vec<Phrase>),
    /// A sentence, and the list that it introduces.
    List(Phrase, Vec<Cell>),
    Lines(Vec<Cell>),
}

impl Presenter<'_> {
    pub fn node_reply(self, answer: &NodesAnswer) -> NodeReply {
        let language = self.language;
        match answer {
            NodesAnswer::Pictures(nodes) => {
                NodeReply::Pictures(pictures(language, nodes, &self.workloads_by_share()))
            }
            NodesAnswer::Grid(grid) => self.grid(grid),
            NodesAnswer::Remedies(remedies) => {
                let sentence = match remedies.len() {
                    0 => language.nodes_remedies_none(),
                    count => language.nodes_remedies(count as u64),
                };
                let item = |remedy: &RemedyReport| Cell {
                    fix: remedy.fix.clone(),
                    ..remedy.message.clone().into()
                };
                NodeReply::List(sentence, remedies.iter().map(item).collect())
            }
            NodesAnswer::Trial(trial) => NodeReply::Lines(vec![outcome(trial).into()]),
            NodesAnswer::NodesNeeded(lines) => {
                NodeReply::Lines(lines.iter().cloned().map(Cell::from).collect())
            }
            NodesAnswer::Searches(_) => NodeReply::Lines(Vec::new()),
            NodesAnswer::InstanceTypes(pool, types) => self.instance_types(pool, types),
        }
    }

    fn grid(self, grid: &Grid) -> NodeReply {
        let mut columns = vec![Column::text(self.language.nodes_workload())];
        columns.extend(grid.pools.iter().map(|pool| Column::text(plain(pool))));
        let table = Table {
            title: self.language.nodes_grid_title(),
            columns,
            rows: grid.rows.iter().map(|row| self.grid_row(row)).collect(),
        };
        NodeReply::Table(table, grid.omission.iter().cloned().collect())
    }

    fn grid_row(self, row: &GridRow) -> Vec<Cell> {
        let language = self.language;
        let mut name = Cell::name(&row.name);
        let mut obstacle_tone = Tone::Neutral;
        if row.pending > 0 {
            obstacle_tone = Tone::Error;
            name.below.push(
                Tone::Error
                    .says(language.nodes_grid_pending(row.pending))
                    .into(),
            );
        }
        let mut cells = vec![name];
        for (pods, obstacles) in &row.cells {
            let mut cell = if *pods > 0 {
                Tone::Good.says(language.nodes_pods(*pods)).into()
            } else if obstacles.is_empty() {
                Cell::new(Look::Muted, language.nodes_grid_open())
            } else {
                Cell::default()
            };
            for obstacle in obstacles {
                cell.below.push(obstacle_tone.says(obstacle.clone()).into());
            }
            cells.push(cell);
        }
        cells
    }

    fn instance_types(self, pool: &str, types: &[Comparison]) -> NodeReply {
        let language = self.language;
        let mut notes = vec![language.sentences([
            language.nodes_types_method(pool),
            language.prices_of_types(),
            language.plan_estimated_note(),
        ])];
        if let Some(stranded @ 1..) = types.iter().map(|it| it.stranded).min() {
            notes.push(language.nodes_types_stranded(stranded));
        }
        for comparison in types {
            let source = match &comparison.price_list {
                Some(list) => list.note(language),
                None => language.prices_mixed(),
            };
            if !notes.contains(&source) {
                notes.push(source);
            }
        }
        let table = Table {
            title: language.nodes_types_title(),
            columns: vec![
                Column::text(language.nodes_instance_type()),
                Column::numbers(language.nodes_needed_title()),
                Column::numbers(language.nodes_cost_monthly()),
                Column::numbers(language.nodes_types_cpu()),
                Column::numbers(language.nodes_types_memory()),
            ],
            rows: types
                .iter()
                .map(|it| self.instance_type_row(pool, it))
                .collect(),
        };
        NodeReply::Table(table, notes)
    }

    fn instance_type_row(self, pool: &str, comparison: &Comparison) -> Vec<Cell> {
        let language = self.language;
        let mut name = type_cell(
            language,
            &comparison.instance_type,
            comparison.price_list.is_none(),
        );
        name.beside
            .extend(estimated(language, &comparison.instance_type));
        if comparison.current {
            name.beside
                .push(Cell::badge(Tone::Info, language.nodes_types_current()));
        }
        let Some(nodes) = comparison.nodes else {
            let unfit = Cell::new(Look::Muted, language.nodes_types_unfit());
            return vec![
                name,
                unfit,
                Cell::default(),
                Cell::default(),
                Cell::default(),
            ];
        };
        let pools = &self.settings.pools;
        let in_form = pools
            .iter()
            .position(|it| it.name.trim() == pool && !it.is_price_tag());
        if let Some(index) = in_form
            && !comparison.current
        {
            let known = InstanceType::named(&comparison.instance_type).map(|known| known.name);
            let adopted = Pool {
                count: nodes.to_string(),
                // The comparison kept the pool's reservations.
                provider: pools[index].provider.clone(),
                ..PoolEdit::InstanceType(known).apply(pools[index].clone())
            };
            name.below.push(Cell {
                action: Some(Action::Change(Change::Pool(index, Box::new(adopted)))),
                ..Cell::note(language.nodes_types_use_named(&comparison.instance_type))
            });
        }
        let [cpu, memory] = comparison.waste.map(|percent| waste(language, percent));
        let cost = dollars(language, comparison.monthly);
        vec![
            name,
            Cell::figure(&language.count(nodes)),
            cost,
            cpu,
            memory,
        ]
    }
}
