//! A rollout: old, terminating and new pods over time, under the quota's line.

use super::bar::{Fill, Legend, percent};
use super::change::Change;
use super::controls::{Input, Picker};
use super::field::Field;
use super::names::Names;
use super::presenter::Presenter;
use super::table::{Cell, plain};
use crate::engine::kube::rollout::Verdict;
use crate::engine::quantity::{Decimal, Quantity};
use crate::engine::report::{Assumed, WorkloadReport};
use crate::text::Phrase;

pub struct Rollout {
    pub verdict: Option<Cell>,
    pub sentence: Phrase,
    pub plot: Option<Plot>,
}

/// Its heights are percentages.
#[derive(Clone, PartialEq)]
pub struct Plot {
    pub description: Phrase,
    /// For each moment: its pods in words, and their parts from the bottom.
    pub columns: Vec<(Phrase, [(Fill, Decimal); 3])>,
    /// The counts that are marked on the side.
    pub ticks: Vec<(Decimal, String)>,
    pub quota: Option<(Decimal, Phrase)>,
    /// The two ends of the time axis.
    pub times: [Phrase; 2],
    pub legend: Legend,
}

impl Presenter<'_> {
    /// Whether any workload has old and new pods at once.
    pub fn has_rollouts(self) -> bool {
        self.report.workloads.iter().any(rolls)
    }

    /// Whether a quota slows or stops some rollout.
    pub fn holds_back_rollouts(self) -> bool {
        let mut workloads = self.report.workloads.iter();
        workloads.any(|workload| rolls(workload) && workload.rollout > Some(Verdict::Fits))
    }

    /// The index of the workload whose rollout is drawn, and the choice of another.
    pub fn rolling_workload(self) -> Option<(usize, Option<Picker>)> {
        let (report, workloads) = (self.report, &self.report.workloads);
        let mut rolling: Vec<usize> = (0..workloads.len()).collect();
        rolling.retain(|&index| rolls(&workloads[index]));
        // Those that a quota holds back come first.
        rolling.sort_by_cached_key(|&index| std::cmp::Reverse(workloads[index].rollout));
        let is_chosen =
            |&index: &usize| self.choices.rollout.as_ref() == Some(&workloads[index].id);
        let chosen = rolling.iter().position(is_chosen).unwrap_or(0);

        let names = Names::new(report);
        let option = |&index: &usize| {
            let change = Change::RolloutOf(workloads[index].id.clone());
            (plain(&names.of(report, index)), change)
        };
        let options = rolling.iter().map(option).collect();
        let picker = Picker::new(self.language.breakdown_workload(), options, chosen);
        Some((*rolling.get(chosen)?, picker))
    }

    /// Of the workload at `index`.
    pub fn rollout(self, index: usize) -> Option<Rollout> {
        let (language, workload) = (self.language, self.report.workloads.get(index)?);
        let (plan, replicas) = (workload.rollout_plan, workload.replicas);
        let mut sentences = vec![language.rollout_height(
            &workload.name,
            plan.replicas,
            plan.draining(),
            plan.surge,
            plan.unavailable,
        )];
        // The totals count a rollout from the maximum, and so show another number than the plot.
        if replicas.max > plan.replicas {
            sentences.push(language.rollout_from_max(replicas.max, replicas.draining));
        }
        let is_judged = self.withheld_verdict().is_none();
        let verdict = if is_judged { workload.rollout } else { None };
        match (verdict, workload.most_pods()) {
            (Some(Verdict::Fits), Some(most)) => sentences.push(language.rollout_has_room(most)),
            (Some(Verdict::Slow), Some(most)) => sentences.push(language.rollout_is_slow(most)),
            (Some(Verdict::Stuck), Some(most)) => sentences.push(language.rollout_is_stuck(most)),
            _ if workload.admission.refused_by.is_some() => {
                sentences.push(language.rollout_is_refused());
            }
            _ => {}
        }
        Some(Rollout {
            verdict: verdict.map(|verdict| self.rollout_badge(verdict)),
            sentence: language.sentences(sentences),
            plot: self.plot(workload),
        })
    }

    /// The two guesses that every rollout rests on. An empty one shows what the workloads imply.
    pub fn rollout_times(self) -> Vec<Input> {
        let input = |field, what| {
            let implied = self.assumption(what).map_or("", |it| &it.value);
            self.setting(field, implied)
        };
        vec![
            input(Field::StartSeconds, Assumed::StartSeconds),
            input(Field::StopSeconds, Assumed::StopSeconds),
        ]
    }

    fn plot(self, workload: &WorkloadReport) -> Option<Plot> {
        let (language, plan) = (self.language, workload.rollout_plan);
        let (frames, highest) = (plan.frames(), plan.draining());
        let end = frames.last()?.second;
        // A line far above the pods would flatten them.
        let quota = workload
            .most_pods()
            .filter(|most| *most <= highest.saturating_mul(2));
        let top = Quantity::from_units(highest.max(quota.unwrap_or(0)).into());
        let height = |pods: u64| percent(Quantity::from_units(pods.into()), top);

        let mut columns = Vec::new();
        for frame in &frames {
            let words =
                language.rollout_frame(frame.second, frame.old, frame.terminating, frame.new);
            let parts = [
                (Fill::Soft, height(frame.old)),
                (Fill::Reserved, height(frame.terminating)),
                (Fill::Solid, height(frame.new)),
            ];
            columns.push((words, parts));
        }
        let mut marked = vec![plan.replicas, highest];
        marked.dedup();
        Some(Plot {
            description: language.rollout_picture(plan.replicas, highest, end),
            columns,
            ticks: marked
                .into_iter()
                .map(|pods| (height(pods), language.count(pods)))
                .collect(),
            quota: quota.map(|most| (height(most), language.rollout_line(most))),
            times: [language.rollout_seconds(0), language.rollout_seconds(end)],
            legend: vec![
                (Fill::Soft, language.rollout_old()),
                (Fill::Reserved, language.rollout_terminating()),
                (Fill::Solid, language.rollout_new()),
            ],
        })
    }
}

fn rolls(workload: &WorkloadReport) -> bool {
    workload.rollout_plan.overlapping && workload.rollout_plan.replicas > 0
}
