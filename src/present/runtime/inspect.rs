//! One workload at a time, as the kernel and its autoscaler see it.

use crate::engine::quantity::Dimension;
use crate::engine::report::WorkloadReport;
use crate::engine::report::runtime::{Inspect, Inspection};
use crate::present::change::Change;
use crate::present::controls::{Input, Picker};
use crate::present::field::Field;
use crate::present::names::Names;
use crate::present::presenter::Presenter;
use crate::present::statement::Statement;
use crate::present::table::{Cell, Column, Table, plain};
use crate::text::{Language, Phrase};

#[derive(Clone, Copy, PartialEq)]
pub enum Aspect {
    Throttling,
    Memory,
    Autoscaler,
    Kernel,
}

/// The workload that is looked at.
#[derive(Clone, PartialEq)]
pub struct Inspected {
    pub index: usize,
    pub query: Inspect,
    pub picker: Option<Picker>,
}

/// One metric of an autoscaler.
pub struct Metric {
    /// Its target, or why it has none.
    pub target: Phrase,
    /// None without a target.
    pub load: Option<Input>,
    pub outcome: Option<Statement>,
}

impl Aspect {
    /// Its title, and a word on what is inside.
    pub fn heading(self, language: Language) -> (Phrase, Phrase) {
        match self {
            Aspect::Throttling => (language.throttle_title(), language.throttle_hint()),
            Aspect::Memory => (language.memory_title(), language.memory_hint()),
            Aspect::Autoscaler => (language.scaling_title(), language.scaling_hint()),
            Aspect::Kernel => (language.kernel_title(), language.kernel_hint()),
        }
    }

    fn applies_to(self, workload: &WorkloadReport) -> bool {
        match self {
            Aspect::Throttling => workload.pod.limits.of("cpu").is_positive(),
            Aspect::Autoscaler => workload.scales_on_resources,
            Aspect::Memory | Aspect::Kernel => !workload.containers.is_empty(),
        }
    }
}

impl Presenter<'_> {
    /// Those that some workload has.
    pub fn aspects(self) -> Vec<Aspect> {
        let mut aspects = vec![
            Aspect::Throttling,
            Aspect::Memory,
            Aspect::Autoscaler,
            Aspect::Kernel,
        ];
        aspects.retain(|aspect| self.report.workloads.iter().any(|it| aspect.applies_to(it)));
        aspects
    }

    pub fn inspected(self, aspect: Aspect) -> Option<Inspected> {
        let (report, workloads) = (self.report, &self.report.workloads);
        let mut candidates: Vec<usize> = (0..workloads.len()).collect();
        candidates.retain(|&index| aspect.applies_to(&workloads[index]));

        let wanted = self.choices.what_ifs.workload.as_ref();
        let mut chosen = candidates
            .iter()
            .position(|&index| Some(&workloads[index].id) == wanted);
        if chosen.is_none() && aspect == Aspect::Throttling {
            let limit = |&position: &usize| workloads[candidates[position]].pod.limits.of("cpu");
            chosen = (0..candidates.len()).min_by_key(limit);
        }
        let chosen = chosen.unwrap_or(0);
        let index = *candidates.get(chosen)?;

        let names = Names::new(report);
        let option = |&index: &usize| {
            (
                plain(&names.of(report, index)),
                Change::Inspect(workloads[index].id.clone()),
            )
        };
        // Among several workloads it says which one this is, even if no other has the aspect.
        let picker = Picker {
            label: self.language.runtime_workload(),
            options: candidates.iter().map(option).collect(),
            chosen,
        };
        Some(Inspected {
            index,
            query: Inspect(workloads[index].id.clone()),
            picker: (workloads.len() > 1).then_some(picker),
        })
    }

    /// What can end it: limits, heaps and volumes.
    pub fn memory_limits(self, inspection: &Inspection) -> Vec<Phrase> {
        inspection.memory.clone()
    }

    pub fn kernel_files(self, index: usize, inspection: &Inspection) -> Table {
        let mut columns = vec![Column::text(self.language.kernel_file())];
        for container in &self.report.workloads[index].containers {
            columns.push(Column::numbers(plain(&container.name)));
        }
        let row = |row: &Vec<String>| row.iter().map(|text| Cell::figure(text)).collect();
        Table {
            title: self.language.kernel_title(),
            columns,
            rows: inspection.kernel.iter().map(row).collect(),
        }
    }

    pub fn metrics(self, index: usize, inspection: &Inspection) -> Vec<Metric> {
        let workload = &self.report.workloads[index];
        let mut metrics = Vec::new();
        for scaling in &inspection.scaling {
            let Some(target) = scaling.target else {
                metrics.push(Metric {
                    target: scaling.message.clone(),
                    load: None,
                    outcome: None,
                });
                continue;
            };
            let field = Field::Load {
                workload: workload.id.clone(),
                resource: scaling.resource.clone(),
            };
            let usual = target.double_load(workload.replicas.steady);
            let load = self.what_if(field, &usual.for_manifest(Dimension::of(&scaling.resource)));
            let outcome = load
                .amount()
                .and_then(|load| scaling.under(self.language, workload.replicas, load));
            metrics.push(Metric {
                target: scaling.message.clone(),
                load: Some(load),
                outcome: outcome.as_ref().map(Statement::from),
            });
        }
        metrics
    }
}
