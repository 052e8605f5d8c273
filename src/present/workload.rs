//! One workload: its name in a table, and all about it in its sheet.

use super::choices::Sheet;
use super::figure::{key_title, opens, reveals};
use super::presenter::Presenter;
use super::statement::Tone;
use super::table::{Cell, Column, Table, plain};
use crate::engine::kube::charge;
use crate::engine::model::{Qos, Role, Side};
use crate::engine::report::{ContainerReport, MAIN_KEYS, MakeGuaranteed, Value, WorkloadReport};
use crate::text::{Language, Phrase};

#[derive(Clone, PartialEq)]
pub struct WorkloadSheet {
    /// Its place among the report's workloads.
    pub index: usize,
    pub title: Phrase,
    /// Its namespace, its place and its labels.
    pub whereabouts: Vec<Cell>,
    pub refusal: Option<Quoted>,
    pub placement: Option<Quoted>,
    /// Asks for the fixes that make it Guaranteed, unless it is.
    pub guarantee: Option<MakeGuaranteed>,
    pub containers: Table,
    /// What the marks beside its amounts mean.
    pub origins: Vec<Phrase>,
}

/// A sentence, and Kubernetes' own below it.
#[derive(Clone, PartialEq)]
pub struct Quoted {
    pub message: Phrase,
    pub quotes: Vec<String>,
}

impl Presenter<'_> {
    pub fn workload_sheet(self, id: &str) -> Option<WorkloadSheet> {
        let (language, workloads) = (self.language, &self.report.workloads);
        let index = workloads.iter().position(|workload| workload.id == id)?;
        let workload = &workloads[index];

        let mut whereabouts = vec![Cell::note(language.workload_namespace(&workload.namespace))];
        whereabouts.extend(workload.place.as_ref().map(|place| self.place(place)));
        whereabouts.extend(self.workload_labels(workload));

        let admission = &workload.admission;
        let refusal = admission.refused_by.map(|_| Quoted {
            message: language.workload_some_start(admission.admitted, workload.replicas.steady),
            quotes: admission.reasons.clone(),
        });
        let guarantee = match workload.qos {
            Qos::Guaranteed => None,
            _ => Some(MakeGuaranteed {
                workload: id.to_owned(),
            }),
        };

        let mut origins = Vec::new();
        for defaulted in workload.containers.iter().flat_map(|it| &it.defaulted) {
            let label = origin_label(language, defaulted.injected);
            let origin = language.workload_origin(&label, &defaulted.origin);
            if !origins.contains(&origin) {
                origins.push(origin);
            }
        }

        Some(WorkloadSheet {
            index,
            title: language.workload_title(&workload.kind, &workload.name),
            whereabouts,
            refusal,
            placement: self.placement(workload),
            guarantee,
            containers: self.containers(workload),
            origins,
        })
    }

    /// The class of the workload at `index` as a badge, then its reason and how far it may burst.
    pub fn qos(self, index: usize) -> Option<(Cell, Phrase)> {
        let (language, workload) = (self.language, self.report.workloads.get(index)?);
        let burst = |resource| {
            if workload.pod.limits.of(resource) <= workload.pod.requests.of(resource) {
                return None;
            }
            workload.ratio(resource)
        };
        let mut ratios = match (burst("cpu"), burst("memory")) {
            (Some(cpu), Some(memory)) => Some(language.workload_ratios(cpu, memory)),
            (Some(cpu), None) => Some(language.workload_cpu_ratio(cpu)),
            (None, Some(memory)) => Some(language.workload_memory_ratio(memory)),
            (None, None) => None,
        };
        // The reason names one container, and the ratios are not that one's.
        if workload.containers.len() > 1 {
            ratios = ratios.map(|ratios| language.workload_whole_pod(&ratios));
        }
        let sentences = [workload.qos_reason.clone()].into_iter().chain(ratios);
        Some((qos_badge(workload.qos), language.sentences(sentences)))
    }

    /// Why the workload at `index` runs another number of pods than was written.
    pub fn replicas_reason(self, index: usize) -> Option<Phrase> {
        self.report.workloads.get(index)?.replicas_reason.clone()
    }

    /// The name of the workload at `index`, which opens its sheet.
    pub(super) fn workload_link(self, name: &str, index: usize) -> Cell {
        let id = &self.report.workloads[index].id;
        Cell {
            tooltip: Some(id.clone()),
            action: Some(opens(Sheet::Workload(id.clone()))),
            ..Cell::name(name)
        }
    }

    /// What sets it apart from a Deployment whose pods all start.
    pub(super) fn workload_labels(self, workload: &WorkloadReport) -> Vec<Cell> {
        let language = self.language;
        let mut labels = Vec::new();
        if workload.admission.refused_by.is_some() {
            labels.push(Cell::badge(Tone::Error, language.workload_refused()));
        }
        if workload.helm_test {
            labels.push(Cell::badge(Tone::Neutral, language.workload_helm_test()));
        } else if workload.left_out {
            labels.push(Cell::badge(Tone::Neutral, language.workload_left_out()));
        } else if workload.temporary {
            labels.push(Cell::badge(Tone::Neutral, language.workload_temporary()));
        } else if workload.per_node {
            labels.push(Cell::badge(Tone::Neutral, language.workload_per_node()));
        }
        labels
    }

    pub(super) fn qos_link(self, workload: &WorkloadReport) -> Cell {
        Cell {
            tooltip: Some(workload.qos_reason.to_string()),
            action: Some(opens(Sheet::Workload(workload.id.clone()))),
            ..qos_badge(workload.qos)
        }
    }

    pub(super) fn container_name(self, container: &ContainerReport) -> Cell {
        let mut name = Cell::name(&container.name).with_action(reveals(container.place.as_ref()));
        if container.role != Role::Regular {
            let role = role_title(self.language, container.role);
            name.beside.push(Cell::badge(Tone::Neutral, role));
        }
        name
    }

    /// An amount that it did not write says so, and leads to where it comes from.
    pub(super) fn container_amount(self, container: &ContainerReport, key: &str) -> Cell {
        let mut cell = self.value(key, container_value(container, key));
        for defaulted in &container.defaulted {
            if charge::resource_of(key) == Some((defaulted.side, &defaulted.resource)) {
                cell.beside.push(Cell {
                    tooltip: Some(defaulted.origin.to_string()),
                    action: reveals(defaulted.place.as_ref()),
                    ..Cell::note(origin_label(self.language, defaulted.injected))
                });
            }
        }
        cell
    }

    fn containers(self, workload: &WorkloadReport) -> Table {
        let (language, keys) = (self.language, &MAIN_KEYS[1..]);
        let mut columns = vec![Column::text(language.breakdown_container())];
        columns.extend(
            keys.iter()
                .map(|key| Column::numbers(key_title(language, key))),
        );
        let row = |container| {
            let mut row = vec![self.container_name(container)];
            row.extend(keys.iter().map(|key| self.container_amount(container, key)));
            row
        };
        Table {
            title: language.breakdown_containers(),
            columns,
            rows: workload.containers.iter().map(row).collect(),
        }
    }

    fn placement(self, workload: &WorkloadReport) -> Option<Quoted> {
        let (language, placement) = (self.language, workload.placement.as_ref()?);
        let (scheduled, eligible) = (placement.scheduled, placement.eligible_count);
        let message = if eligible == 0 {
            language.nodes_placed_nowhere(scheduled)
        } else if eligible > placement.eligible_nodes.len() {
            language.nodes_placed_widely(scheduled, eligible as u64)
        } else {
            let nodes = language.names(placement.eligible_nodes.iter().map(|name| &**name));
            language.nodes_placed(scheduled, eligible as u64, &nodes)
        };
        Some(Quoted {
            message,
            quotes: placement.message.iter().cloned().collect(),
        })
    }
}

pub fn role_title(language: Language, role: Role) -> Phrase {
    match role {
        Role::Regular => language.role_regular(),
        Role::Sidecar => language.role_sidecar(),
        Role::Init => language.role_init(),
    }
}

pub(super) fn container_value(container: &ContainerReport, key: &str) -> Value {
    let amount = match charge::resource_of(key) {
        Some((Side::Requests, resource)) => container.requests.get(resource),
        Some((Side::Limits, resource)) => container.limits.get(resource),
        None => None,
    };
    Value::of_container(key, amount)
}

fn qos_badge(qos: Qos) -> Cell {
    let tone = match qos {
        Qos::Guaranteed => Tone::Good,
        Qos::Burstable => Tone::Info,
        Qos::BestEffort => Tone::Warning,
    };
    Cell::badge(tone, plain(qos.name()))
}

fn origin_label(language: Language, is_injected: bool) -> Phrase {
    if is_injected {
        language.workload_injected()
    } else {
        language.workload_implied()
    }
}
