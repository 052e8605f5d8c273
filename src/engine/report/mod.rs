//! The one answer that the page draws, the CLI prints and the embed API returns. docs/report.md
//! describes its JSON.

mod additions;
mod assumed;
mod assumptions;
mod changes;
mod coverage;
mod explain;
mod input;
mod namespace;
pub mod nodes;
pub mod policy_yaml;
mod queries;
mod quota;
pub mod runtime;
mod summary;
mod targets;
mod value;
mod verdict;
mod workload;

use serde::{Deserialize, Serialize};

pub use assumed::{Assumed, Assumption};
pub use changes::{Review, mark_new, review};
pub use coverage::{CoverageEntry, CoverageState};
pub use explain::{Explain, Figure, Scope, Sum};
pub use input::{ExceededKey, FURTHER_PODS, InputReport};
pub use namespace::{MAIN_KEYS, NamespaceReport, Totals};
pub use queries::{Alternative, HowManyFit, MakeGuaranteed, WhyThisMuch};
pub use quota::{QuotaLine, QuotaReport};
pub use targets::{RenderedYaml, TargetReport};
pub use value::Value;
pub use verdict::{Statement, Tone};
pub use workload::{ContainerReport, WorkloadReport};

use super::facts::Facts;
use super::kube::count::Level;

use super::quantity::Quantity;
use super::rules::{self, Finding, Ignored, Severity};
use super::targets::Candidate;
use crate::text::Phrase;

/// What an input asks for, and what Kubernetes would do with it.
///
/// All of it is in its serialised form, which is the JSON that `podfit --output json` prints.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Report {
    pub(crate) schema: u32,
    /// False when something that may hold resources could not be read or counted. Totals are then
    /// "at least".
    pub complete: bool,
    /// The answer in one sentence.
    pub(crate) summary: Phrase,
    /// Over all namespaces.
    pub(crate) totals: Totals,
    pub(crate) input: InputReport,
    /// Empty without charts, kustomizations or files that are merged.
    pub(crate) targets: Vec<TargetReport>,
    pub(crate) assumptions: Vec<Assumption>,
    pub(crate) workloads: Vec<WorkloadReport>,
    pub(crate) namespaces: Vec<NamespaceReport>,
    pub(crate) nodes: Vec<nodes::NodeReport>,
    /// None without nodes.
    pub(crate) cluster: Option<nodes::ClusterReport>,
    pub(crate) budgets: Vec<nodes::BudgetReport>,
    /// None unless the settings ask for one.
    pub(crate) plan: Option<nodes::Plan>,
    pub(crate) observed: runtime::ObservedReport,
    /// What differs from the "before" input, if there is one.
    pub(crate) changes: Vec<changes::Difference>,
    pub(crate) review: Option<Review>,
    /// Worst first.
    pub findings: Vec<Finding>,
    pub(crate) ignored: Vec<Ignored>,
}

impl Report {
    /// What all namespaces request in steady state under a ResourceQuota's key, such as `pods` or
    /// `requests.memory`.
    pub fn total(&self, key: &str) -> Quantity {
        self.totals.at(Level::Steady).of(key)
    }

    /// Sums it up as the report on one target.
    pub(crate) fn as_target(&self, target: &Candidate) -> TargetReport {
        let error = self
            .findings
            .first()
            .filter(|finding| finding.severity == Severity::Error);
        let verdicts = self
            .namespaces
            .iter()
            .filter_map(|namespace| namespace.verdict.as_ref());
        let error = error.map(|error| Statement::new(Tone::Bad, error.message.clone()));
        TargetReport {
            name: target.name.clone(),
            kind: target.kind,
            selected: target.is_selected,
            alternative: target.is_alternative,
            complete: self.complete,
            summary: self.summary.clone(),
            totals: self.totals.clone(),
            verdict: targets::worst(verdicts.chain(&error)),
            findings: if target.is_alternative {
                self.findings.clone()
            } else {
                Vec::new()
            },
        }
    }

    pub(crate) fn new(facts: &Facts) -> Report {
        let input = InputReport::new(facts);
        let complete = coverage::is_complete(&input.coverage);
        let missing = summary::not_counted(facts, &input.coverage);
        let namespaces: Vec<_> = (0..facts.cluster.namespaces.len())
            .map(|index| NamespaceReport::new(facts, index, missing.as_ref()))
            .collect();
        let totals = Totals::over(&namespaces);
        let mut placements = nodes::placements(facts).into_iter();
        let (findings, ignored) = rules::check(facts);
        Report {
            schema: 1,
            complete,
            summary: summary::summary(facts, &totals, &namespaces, missing.as_ref()),
            input,
            assumptions: [input::assumptions(facts), assumptions::list(facts)].concat(),
            workloads: facts
                .cluster
                .workloads
                .iter()
                .enumerate()
                .map(|(index, _)| WorkloadReport {
                    placement: placements.next(),
                    ..WorkloadReport::new(facts, index)
                })
                .collect(),
            nodes: nodes::nodes(facts, runtime::eviction_orders(facts)),
            budgets: nodes::budgets(facts),
            observed: runtime::ObservedReport::new(facts),
            targets: Vec::new(),
            changes: Vec::new(),
            review: None,
            plan: None,
            cluster: nodes::ClusterReport::new(facts),
            findings,
            ignored,
            totals,
            namespaces,
        }
    }
}
