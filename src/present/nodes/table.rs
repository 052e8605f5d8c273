//! Each node in figures, for where there are no pictures.

use super::picture::conditions;
use crate::engine::quantity::{Decimal, Quantity};
use crate::engine::report::nodes::NodeReport;
use crate::present::presenter::Presenter;
use crate::present::statement::Tone;
use crate::present::table::{Cell, Column, Look, Table, plain};

impl Presenter<'_> {
    pub(in crate::present) fn node_table(self) -> Table {
        let language = self.language;
        let mut columns = vec![
            Column::text(language.nodes_node()),
            Column::text(language.nodes_pool()),
            Column::numbers(language.nodes_pods_column()),
            Column::numbers(language.key_cpu_request()),
            Column::numbers(language.key_memory_request()),
            Column::numbers(language.nodes_memory_limits()),
        ];
        let nodes = &self.report.nodes;
        let mut rows: Vec<_> = nodes.iter().map(|node| self.node_row(node)).collect();
        if nodes.iter().any(|node| node.drain.is_some()) {
            columns.push(Column::text(language.drains_column()));
            for (row, node) in rows.iter_mut().zip(nodes) {
                row.push(match &node.drain {
                    Some(drain) if drain.completes => Tone::Good.says(language.drain_yes()).into(),
                    Some(_) => Tone::Warning.says(language.drain_no()).into(),
                    None => Cell::new(Look::Muted, language.nodes_not_tried()),
                });
            }
        }
        Table {
            title: language.nodes_title(),
            columns,
            rows,
        }
    }

    fn node_row(self, node: &NodeReport) -> Vec<Cell> {
        let language = self.language;
        let requested = |resource| {
            let (requests, all) = (node.requests.of(resource), node.allocatable.of(resource));
            let percent = Decimal::percent(requests, all, 0);
            let share = language.nodes_share((resource, requests), (resource, all), percent);
            Cell::new(Look::Figure, share)
        };
        let (limits, memory) = (node.limits.of("memory"), node.allocatable.of("memory"));
        let look = if limits > memory {
            Look::Over(Tone::Warning)
        } else {
            Look::Figure
        };
        let slots = node
            .allocatable
            .of("pods")
            .div_floor(Quantity::from_units(1));
        vec![
            Cell {
                beside: conditions(language, node.ready, node.cordoned),
                ..Cell::name(&node.name)
            },
            plain(&node.pool).into(),
            Cell::new(Look::Figure, language.nodes_of(node.pods, slots)),
            requested("cpu"),
            requested("memory"),
            Cell::new(
                look,
                language.nodes_percent(Decimal::percent(limits, memory, 0)),
            ),
        ]
    }
}
