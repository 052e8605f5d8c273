//! Who takes the most: the requests of the largest workloads, stacked.

use super::bar::percent;
use super::choices::Sheet;
use super::figure::opens;
use super::names::Names;
use super::presenter::Presenter;
use super::table::{Cell, Look};
use crate::engine::kube::count::Level;
use crate::engine::quantity::{Decimal, Quantity};
use crate::text::Phrase;

/// How many colours there are for workloads.
pub(super) const PAINTS: usize = 7;

const KEYS: [&str; 2] = ["requests.cpu", "requests.memory"];

#[derive(Clone, PartialEq)]
pub struct Shares {
    pub stacks: Vec<Stack>,
    /// Each paint and its workload. The others together have none.
    pub legend: Vec<(Option<usize>, Cell)>,
}

/// One resource.
#[derive(Clone, PartialEq)]
pub struct Stack {
    pub title: Phrase,
    pub parts: Vec<Share>,
    /// The whole stack in words.
    pub description: Phrase,
}

#[derive(Clone, PartialEq)]
pub struct Share {
    pub paint: Option<usize>,
    pub percent: Decimal,
    /// "api: 1.5Gi, 60%".
    pub description: Phrase,
}

impl Presenter<'_> {
    /// None unless at least two workloads request something.
    pub fn shares(self) -> Option<Shares> {
        let (report, language) = (self.report, self.language);
        let mut largest = self.workloads_by_share();
        if largest.len() < 2 {
            return None;
        }
        let others = largest.len().saturating_sub(PAINTS) as u64;
        largest.truncate(PAINTS);

        let names = Names::new(report);
        let mut legend = Vec::new();
        for (paint, &index) in largest.iter().enumerate() {
            let sheet = Sheet::Workload(report.workloads[index].id.clone());
            let name = Cell::name(&names.of(report, index)).with_action(Some(opens(sheet)));
            legend.push((Some(paint), name));
        }
        if others > 0 {
            legend.push((None, Cell::new(Look::Muted, language.shares_others(others))));
        }

        let mut stacks = Vec::new();
        for (key, title) in KEYS
            .into_iter()
            .zip([language.nodes_cpu(), language.nodes_memory()])
        {
            let whole = self.requested_by_all(key);
            let mut amounts: Vec<Quantity> = largest
                .iter()
                .map(|&index| self.requested(index, key))
                .collect();
            amounts.push(whole - amounts.iter().copied().sum());

            let mut parts = Vec::new();
            for ((paint, name), amount) in legend.iter().zip(amounts) {
                if amount.is_positive() {
                    let rounded = Decimal::percent(amount, whole, 0);
                    parts.push(Share {
                        paint: *paint,
                        percent: percent(amount, whole),
                        description: language.shares_part(&name.text, (key, amount), rounded),
                    });
                }
            }
            let descriptions = parts.iter().map(|part| part.description.clone());
            if let Some(description) = descriptions.reduce(|a, b| language.list_comma(&a, &b)) {
                stacks.push(Stack {
                    title,
                    parts,
                    description,
                });
            }
        }
        Some(Shares { stacks, legend })
    }

    /// The indices of those that request anything, by the larger of their two shares.
    pub(super) fn workloads_by_share(self) -> Vec<usize> {
        let wholes = KEYS.map(|key| (key, self.requested_by_all(key)));
        let mut ranked = Vec::new();
        for index in 0..self.report.workloads.len() {
            let mut share = None;
            for (key, whole) in wholes {
                let amount = self.requested(index, key);
                if amount.is_positive() {
                    share = share.max(Some((amount * 1_000_000).div_floor(whole)));
                }
            }
            if let Some(share) = share {
                ranked.push((std::cmp::Reverse(share), index));
            }
        }
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, index)| index).collect()
    }

    fn requested(self, index: usize, key: &str) -> Quantity {
        let total = self.report.workloads[index].total(Level::Steady, key);
        total.unwrap_or_default()
    }

    fn requested_by_all(self, key: &str) -> Quantity {
        self.report.totals.steady.of(key)
    }
}
