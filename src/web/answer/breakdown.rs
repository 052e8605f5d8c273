//! Who takes the most: by workload, by container or by namespace.

use std::rc::Rc;

use yew::prelude::*;

use super::figure::{Value, figure_title, key_title, keys_of};
use super::{Answer, section_with, totals, workload};
use crate::engine::kube::count::Level;
use crate::engine::quantity::Quantity;
use crate::engine::report::{Figure, Scope, WorkloadReport};
use crate::web::ui::{self, Bar, Column, Content, SortKey, Table, el};

#[derive(Clone, Copy, PartialEq)]
enum Grouping {
    Workload,
    Container,
    Namespace,
}

/// A row, by its indices in the report.
#[derive(Clone, Copy)]
enum Row {
    Workload(usize),
    Container(usize, usize),
    Namespace(usize),
}

#[derive(Clone)]
enum Field {
    Name,
    Namespace,
    Qos,
    /// A key, and the largest amount under it, which fills a bar.
    Amount(String, Quantity),
}

struct Breakdown {
    answer: Answer,
    level: Level,
    rows: Vec<Row>,
    fields: Vec<Field>,
}

pub fn section(answer: &Answer) -> Option<Html> {
    answer.report.workloads.first()?;
    let (answer, language) = (answer.clone(), answer.language);
    let mut groupings = vec![
        language.breakdown_workloads(),
        language.breakdown_containers(),
    ];
    groupings.extend((answer.report.namespaces.len() > 1).then(|| language.breakdown_namespaces()));
    Some(ui::chooser(
        language.breakdown_by(),
        groupings,
        move |index, by| {
            let grouping = [Grouping::Workload, Grouping::Container, Grouping::Namespace][index];
            let (answer, levels) = (answer.clone(), totals::levels(&answer.report));
            let titles = levels
                .iter()
                .map(|level| figure_title(language, Figure::Total(*level)))
                .collect();
            ui::chooser(language.breakdown_when(), titles, move |index, when| {
                let (when, hint) = match grouping {
                    Grouping::Workload => (Some(when), language.breakdown_workloads_hint()),
                    Grouping::Container => (None, language.breakdown_containers_hint()),
                    Grouping::Namespace => (Some(when), language.breakdown_namespaces_hint()),
                };
                let card = section_with(
                    language.breakdown_title(),
                    vec![when.html(), by.clone()].html(),
                );
                let table = Breakdown::new(&answer, grouping, levels[index]).table(grouping);
                card.with(el("div", "breakdown").with(table))
                    .with(ui::note(hint))
                    .html()
            })
        },
    ))
}

impl Breakdown {
    fn new(answer: &Answer, grouping: Grouping, level: Level) -> Breakdown {
        let report = &answer.report;
        let containers = |(at, it): (usize, &WorkloadReport)| {
            (0..it.containers.len()).map(move |own| Row::Container(at, own))
        };
        let rows = match grouping {
            Grouping::Workload => (0..report.workloads.len()).map(Row::Workload).collect(),
            Grouping::Container => report
                .workloads
                .iter()
                .enumerate()
                .flat_map(containers)
                .collect(),
            Grouping::Namespace => (0..report.namespaces.len()).map(Row::Namespace).collect(),
        };
        let mut breakdown = Breakdown {
            answer: answer.clone(),
            level,
            rows,
            fields: vec![Field::Name],
        };
        let is_spread = report
            .workloads
            .iter()
            .any(|it| it.namespace != report.workloads[0].namespace);
        breakdown
            .fields
            .extend((is_spread && grouping != Grouping::Namespace).then_some(Field::Namespace));
        breakdown
            .fields
            .extend((grouping == Grouping::Workload).then_some(Field::Qos));
        for key in keys_of(&report.totals.draining) {
            let is_of_claims =
                key.ends_with("requests.storage") || key.ends_with("persistentvolumeclaims");
            let is_wanted = if grouping == Grouping::Container {
                key != "pods" && !is_of_claims
            } else {
                !is_of_claims || key == "requests.storage"
            };
            if is_wanted {
                let amount = |row: &Row| {
                    if let Value::Amount(amount) = breakdown.value(*row, key) {
                        Some(amount)
                    } else {
                        None
                    }
                };
                let largest = breakdown
                    .rows
                    .iter()
                    .filter_map(amount)
                    .max()
                    .unwrap_or_default();
                breakdown
                    .fields
                    .push(Field::Amount(key.to_owned(), largest));
            }
        }
        breakdown
    }

    fn table(self, grouping: Grouping) -> Table {
        let language = self.answer.language;
        let column = |field: &Field| match (field, grouping) {
            (Field::Name, Grouping::Workload) => Column::text(language.breakdown_workload()),
            (Field::Name, Grouping::Container) => Column::text(language.breakdown_container()),
            (Field::Name, Grouping::Namespace) => Column::text(language.quotas_namespace()),
            (Field::Namespace, _) => Column::text(language.quotas_namespace()).wide_only(),
            (Field::Qos, _) => Column::text(language.breakdown_qos()),
            // A workload's sheet has its limits too.
            (Field::Amount(key, _), Grouping::Workload) if key.starts_with("limits.") => {
                Column::number(key_title(language, key)).wide_only()
            }
            (Field::Amount(key, _), _) => Column::number(key_title(language, key)),
        };
        let drawn = Rc::new(self);
        let sorted = drawn.clone();
        Table {
            name: language.breakdown_title(),
            columns: drawn.fields.iter().map(column).collect(),
            rows: drawn.rows.len(),
            sorted_by: drawn.fields.iter().position(
                |field| matches!(field, Field::Amount(key, _) if key == "requests.memory"),
            ),
            cells: Rc::new(move |row| {
                drawn
                    .fields
                    .iter()
                    .map(|field| drawn.cell(drawn.rows[row], field))
                    .collect()
            }),
            sort_key: Rc::new(move |row, column| {
                sorted.sort_key(sorted.rows[row], &sorted.fields[column])
            }),
        }
    }

    fn value(&self, row: Row, key: &str) -> Value {
        let report = &self.answer.report;
        match row {
            Row::Workload(at) => Value::new(
                key,
                report.workloads[at].total(self.level, key),
                &report.workloads[at].pod.unbounded,
            ),
            Row::Container(at, own) => {
                workload::container_value(&report.workloads[at].containers[own], key)
            }
            Row::Namespace(at) => Value::new(
                key,
                report.namespaces[at].at(self.level).get(key),
                &report.namespaces[at].unbounded,
            ),
        }
    }

    fn sort_key(&self, row: Row, field: &Field) -> SortKey {
        let report = &self.answer.report;
        match (field, row) {
            (Field::Amount(key, _), _) => match (self.value(row, key), row) {
                // A workload that is ticked off keeps its place, under the pointer that may tick it again.
                (Value::Amount(_), Row::Workload(at)) if report.workloads[at].left_out => {
                    SortKey::Amount(report.workloads[at].per_replica.of(key))
                }
                (Value::Amount(amount), _) => SortKey::Amount(amount),
                (Value::NotSet, _) => SortKey::Amount(Quantity::ZERO),
                (Value::Unbounded, _) => SortKey::Count(u64::MAX),
            },
            (_, Row::Namespace(at)) => SortKey::Text(report.namespaces[at].name.clone()),
            (Field::Name, Row::Workload(at) | Row::Container(at, _)) => {
                SortKey::Text(report.workloads[at].name.clone())
            }
            (Field::Namespace, Row::Workload(at) | Row::Container(at, _)) => {
                SortKey::Text(report.workloads[at].namespace.clone())
            }
            (Field::Qos, Row::Workload(at) | Row::Container(at, _)) => {
                SortKey::Count(report.workloads[at].qos as u64)
            }
        }
    }

    fn cell(&self, row: Row, field: &Field) -> Html {
        let (answer, report) = (&self.answer, &self.answer.report);
        match (field, row) {
            (Field::Amount(key, largest), _) => self.amount(row, key, *largest),
            (_, Row::Namespace(at)) => report.namespaces[at].name.as_str().html(),
            (Field::Name, Row::Workload(at)) => self.workload_name(&report.workloads[at]),
            (Field::Name, Row::Container(at, own)) => {
                let it = &report.workloads[at];
                let owner = el("span", "muted").with(it.name.as_str()).with(" / ");
                el("span", "name")
                    .with(owner)
                    .with(workload::container_name(answer, &it.containers[own]))
                    .html()
            }
            (Field::Namespace, Row::Workload(at) | Row::Container(at, _)) => {
                report.workloads[at].namespace.as_str().html()
            }
            (Field::Qos, Row::Workload(at) | Row::Container(at, _)) => {
                workload::qos_button(answer, &report.workloads[at]).html()
            }
        }
    }

    fn amount(&self, row: Row, key: &str, largest: Quantity) -> Html {
        let (answer, report, value) = (&self.answer, &self.answer.report, self.value(row, key));
        let figure = |scope| answer.figure(value, &scope, Figure::Total(self.level), key);
        let figure = match row {
            Row::Workload(at) if report.workloads[at].left_out => return Html::default(),
            Row::Workload(at) => figure(Scope::Workload(report.workloads[at].id.clone())),
            Row::Container(at, own) => {
                workload::container_amount(answer, &report.workloads[at].containers[own], key)
            }
            Row::Namespace(at) => figure(Scope::Namespace(report.namespaces[at].name.clone())),
        };
        let bar = match value {
            Value::Amount(amount) if key.starts_with("requests.") => Some(Bar::of(amount, largest)),
            _ => None,
        };
        vec![figure, bar.html()].html()
    }

    fn workload_name(&self, it: &WorkloadReport) -> Html {
        let (answer, id) = (&self.answer, it.id.clone());
        let is_helm_test = it.helm_test;
        let count = answer.change(move |settings, counts: bool| {
            settings.set_counted(&id, is_helm_test, counts);
        });
        let tick = ui::switch(
            ui::hidden(answer.language.breakdown_count(&it.name)),
            answer.settings.is_counted(&it.id, is_helm_test),
            count,
        );
        el("span", "ticked")
            .with(tick)
            .with(workload::link(answer, it))
            .with(workload::labels(answer.language, it))
            .html()
    }
}
