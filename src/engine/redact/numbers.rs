//! What must be the same in the reports of an input and of what is shared of it.

use serde::Serialize;

use super::words::STORAGE_CLASS;
use crate::engine::quantity::{Amounts, Quantity};
use crate::engine::report::Report;

/// These are about text that could not be read, which is not shared. `complete` speaks for them.
const UNREAD_TEXT_RULES: [&str; 5] = [
    "syntax",
    "not-counted",
    "no-input",
    "input-limit",
    "render-failed",
];

/// A report's figures, verdicts and rules, without names, lines or order.
#[derive(PartialEq)]
pub struct Numbers(Vec<Vec<u8>>);

impl Numbers {
    pub fn of(report: &Report) -> Numbers {
        let mut numbers = Numbers(Vec::new());
        let totals = &report.totals;
        numbers.add((
            "whole",
            report.complete,
            &totals.unbounded,
            report.changes.len(),
        ));
        let levels = [&totals.steady, &totals.max, &totals.peak, &totals.draining];
        numbers.add(("totals", levels.map(nameless)));
        for workload in &report.workloads {
            let placement = workload.placement.as_ref();
            numbers.add((
                "workload",
                (
                    &workload.replicas,
                    workload.qos,
                    nameless(&workload.per_replica),
                ),
                (workload.admission.admitted, workload.admission.refused_by),
                (&workload.rollout, &workload.rollout_plan),
                placement.map(|placement| (placement.scheduled, placement.eligible_count)),
            ));
        }
        for namespace in &report.namespaces {
            numbers.add((
                "namespace",
                nameless(&namespace.suggested_quota),
                &namespace.upgrade,
            ));
            for line in namespace.quotas.iter().flat_map(|quota| &quota.keys) {
                numbers.add(("quota", line.hard, line.steady, line.max, line.rollout));
            }
        }
        for budget in &report.budgets {
            numbers.add(("budget", budget.current_healthy, budget.disruptions_allowed));
        }
        for node in &report.nodes {
            numbers.add(("node", node.pods, &node.allocatable, &node.requests));
        }
        if let Some(cost) = report
            .cluster
            .as_ref()
            .and_then(|cluster| cluster.cost.as_ref())
        {
            numbers.add(("cost", &cost.total));
        }
        for option in report.plan.iter().flat_map(|plan| &plan.options) {
            numbers.add(("plan", option.count, &option.monthly));
        }
        for diagnosis in &report.observed.diagnoses {
            numbers.add(("diagnosis", diagnosis.tone));
        }
        for container in report
            .observed
            .right_sizing
            .iter()
            .flat_map(|sizing| &sizing.containers)
        {
            numbers.add(("usage", &container.measured, &container.suggested));
        }
        for finding in &report.findings {
            if !UNREAD_TEXT_RULES.contains(&finding.rule.as_str()) {
                numbers.add(("finding", &finding.rule, finding.severity));
            }
        }
        numbers.0.sort_unstable();
        numbers
    }

    fn add(&mut self, figures: impl Serialize) {
        self.0
            .push(postcard::to_allocvec(&figures).unwrap_or_default());
    }
}

/// A storage class has its name in its keys.
fn nameless(amounts: &Amounts) -> Vec<(&str, Quantity)> {
    let mut list = Vec::new();
    for (key, amount) in amounts.iter() {
        list.push((&key[key.find(STORAGE_CLASS).unwrap_or(0)..], amount));
    }
    list.sort_unstable();
    list
}
