//! What the nodes cost, and what the quotas promise of them.

use std::cell::LazyCell;

use crate::engine::report::nodes::{Cost, CostLine};
use crate::present::bar::{Bar, Fill, Legend};
use crate::present::controls::Input;
use crate::present::field::Field;
use crate::present::names::Names;
use crate::present::presenter::Presenter;
use crate::present::statement::Tone;
use crate::present::table::{Cell, Column, Look, Table};
use crate::text::Phrase;

const MAX_LINES: usize = 50;

/// The quotas of all namespaces against what the nodes have.
#[derive(Clone, PartialEq)]
pub struct Promises {
    pub verdict: Phrase,
    pub promises: Vec<(Phrase, Bar)>,
    pub legend: Legend,
}

pub struct Bill {
    /// "120.00 a month".
    pub total: Phrase,
    pub summary: Phrase,
    /// The discount where list prices count, and the size of pods that request nothing.
    pub inputs: Vec<Input>,
    /// By pool, by namespace and by workload.
    pub tables: [Table; 3],
}

impl Presenter<'_> {
    pub fn quota_promises(self) -> Option<Promises> {
        let (language, quotas) = (self.language, &self.cluster()?.quotas);
        if quotas.is_empty() {
            return None;
        }
        let verdict = if quotas.iter().any(|promise| promise.exposed) {
            language.cell_signed(Tone::Warning.sign(), &language.nodes_quotas_exposed())
        } else {
            language.nodes_quotas_safe()
        };
        let mut promises = Vec::new();
        for promise in quotas {
            let fill = if promise.exposed {
                Fill::Warning
            } else {
                Fill::Solid
            };
            let bar = Bar::up_to(&[(fill, promise.total)], promise.allocatable);
            promises.push((promise.message.clone(), bar));
        }
        Some(Promises {
            verdict,
            promises,
            legend: vec![(Fill::Limit, language.nodes_size_allocatable())],
        })
    }

    /// None without prices, or while one cannot be read.
    pub fn bill(self) -> Option<Bill> {
        let (language, cost) = (self.language, self.cluster()?.cost.as_ref()?);
        if self
            .settings
            .pools
            .iter()
            .any(|pool| pool.fault().is_some())
        {
            return None;
        }
        let mut inputs = Vec::new();
        if !cost.price_lists.is_empty() {
            inputs.push(self.discount());
        }
        let mut requests = self.report.workloads.iter().map(|it| &it.pod.requests);
        if requests.any(|it| it.of("cpu").is_zero() || it.of("memory").is_zero()) {
            inputs.extend([Field::AssumedCpu, Field::AssumedMemory].map(|it| self.setting(it, "")));
        }
        Some(Bill {
            inputs,
            total: language.nodes_cost_hint(&language.money(cost.total)),
            summary: cost.summary(language),
            tables: [
                self.costs(language.nodes_pool(), &cost.pools, None),
                self.costs(language.nodes_namespace(), &cost.namespaces, Some(cost)),
                self.costs(language.nodes_workload(), &cost.workloads, Some(cost)),
            ],
        })
    }

    /// With `whole`, the rows go on with what is no workload's.
    fn costs(self, by: Phrase, lines: &[CostLine], whole: Option<&Cost>) -> Table {
        let language = self.language;
        let row = |name: Cell, line: &CostLine| {
            let share = Cell::new(Look::Figure, language.nodes_percent(line.percent));
            vec![name, Cell::figure(&language.money(line.cost)), share]
        };
        let names = LazyCell::new(|| Names::new(self.report));
        // A workload's line has its id.
        let name = |line: &CostLine| {
            let mut workloads = self.report.workloads.iter();
            match workloads.position(|workload| workload.id == line.name) {
                Some(index) => Cell::name(&names.of(self.report, index)),
                None => Cell::name(&line.name),
            }
        };
        let shown = lines.iter().take(MAX_LINES);
        let mut rows: Vec<_> = shown.map(|line| row(name(line), line)).collect();
        if lines.len() > MAX_LINES {
            let rest = language.nodes_cost_more((lines.len() - MAX_LINES) as u64);
            rows.push(vec![
                Cell::new(Look::Muted, rest),
                Cell::default(),
                Cell::default(),
            ]);
        }
        if let Some(cost) = whole {
            if let Some(agents) = &cost.agents {
                rows.push(row(language.prices_agents().into(), agents));
            }
            let rest = match cost.unsized_pods {
                0 => language.nodes_cost_idle(),
                _ => language.prices_unrequested(),
            };
            rows.push(row(rest.into(), &cost.idle));
        }
        Table {
            columns: vec![
                Column::text(by.clone()),
                Column::numbers(language.nodes_cost_monthly()),
                Column::numbers(language.nodes_cost_share()),
            ],
            title: by,
            rows,
        }
    }
}
