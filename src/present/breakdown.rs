//! The table of what each workload, container or namespace requests.

use std::rc::Rc;

use super::bar::{Bar, Fill};
use super::change::Change;
use super::choices::Grouping;
use super::controls::{Picker, Switch};
use super::figure::{figure_title, key_title, other_keys};
use super::names::Names;
use super::presenter::Presenter;
use super::table::{Cell, Column, LongTable, Look, Rows, SortKey, Sorting, plain};
use super::workload::container_value;
use crate::engine::kube::count::Level;
use crate::engine::quantity::Quantity;
use crate::engine::report::{Figure, MAIN_KEYS, Scope, Value};
use crate::text::{Phrase, Style};

#[derive(Clone, PartialEq)]
pub struct Breakdown {
    /// For its rows, its level and its resources.
    pub pickers: Vec<Picker>,
    pub table: LongTable,
    pub hint: Phrase,
}

/// A row, by its indices in the report.
#[derive(Clone, Copy)]
enum Row {
    Workload(usize),
    Container(usize, usize),
    Namespace(usize),
}

enum Attribute {
    Name,
    Namespace,
    Qos,
    /// A key, and the largest amount under it, which fills a bar.
    Amount(String, Quantity),
}

struct BreakdownRows {
    rows: Vec<Row>,
    attributes: Vec<Attribute>,
    level: Level,
    names: Names,
}

impl<'a> Presenter<'a> {
    /// As the reader has chosen to see it. None without workloads.
    pub fn breakdown(self) -> Option<Breakdown> {
        let (report, language, choices) = (self.report, self.language, self.choices);
        report.workloads.first()?;
        let mut pickers = Vec::new();

        let mut groupings = vec![
            (Grouping::Workload, language.breakdown_workloads()),
            (Grouping::Container, language.breakdown_containers()),
        ];
        if report.namespaces.len() > 1 {
            groupings.push((Grouping::Namespace, language.breakdown_namespaces()));
        }
        let chosen = groupings.iter().position(|(it, _)| *it == choices.grouping);
        let grouping = groupings[chosen.unwrap_or(0)].0;
        let options = groupings
            .into_iter()
            .map(|(it, title)| (title, Change::Grouping(it)));
        pickers.extend(Picker::new(
            language.breakdown_by(),
            options.collect(),
            chosen.unwrap_or(0),
        ));

        let levels = self.levels();
        let chosen = levels
            .iter()
            .position(|level| *level == choices.level)
            .unwrap_or(0);
        if grouping != Grouping::Container {
            let option = |&level| {
                (
                    figure_title(language, Figure::Total(level)),
                    Change::Level(level),
                )
            };
            let options = levels.iter().map(option).collect();
            pickers.extend(Picker::new(language.breakdown_when(), options, chosen));
        }

        let others = self.other_breakdown_keys(grouping);
        let shows_others = choices.other_resources && !others.is_empty();
        if !others.is_empty() {
            let options = vec![
                (language.breakdown_main(), Change::OtherResources(false)),
                (language.breakdown_other(), Change::OtherResources(true)),
            ];
            pickers.extend(Picker::new(
                language.totals_resource(),
                options,
                shows_others.into(),
            ));
        }
        let keys = match grouping {
            _ if shows_others => &others[..],
            Grouping::Container => &MAIN_KEYS[1..],
            Grouping::Workload | Grouping::Namespace => &MAIN_KEYS[..],
        };

        Some(Breakdown {
            pickers,
            table: self.breakdown_table(grouping, levels[chosen], keys),
            hint: match grouping {
                Grouping::Workload => language.breakdown_workloads_hint(),
                Grouping::Container => language.breakdown_containers_hint(),
                Grouping::Namespace => language.breakdown_namespaces_hint(),
            },
        })
    }

    /// Storage, devices and the like.
    pub(super) fn other_breakdown_keys(self, grouping: Grouping) -> Vec<&'a str> {
        let mut keys = other_keys(&self.report.totals.draining);
        keys.retain(|key| {
            let is_of_resource = key.starts_with("requests.") || key.starts_with("limits.");
            is_of_resource && (grouping != Grouping::Container || *key != "requests.storage")
        });
        keys
    }

    /// Under other keys than the main ones, it has only the rows that have some amount.
    pub(super) fn breakdown_table(
        self,
        grouping: Grouping,
        level: Level,
        keys: &[&str],
    ) -> LongTable {
        let (report, language) = (self.report, self.language);
        let is_main = keys.contains(&"requests.memory");
        let mut rows = self.rows_by(grouping);
        if !is_main {
            rows.retain(|row| {
                keys.iter()
                    .any(|key| row.value(self, level, key).amount().is_some())
            });
        }

        let first = match grouping {
            Grouping::Workload => language.breakdown_workload(),
            Grouping::Container => language.breakdown_container(),
            Grouping::Namespace => language.quotas_namespace(),
        };
        let mut columns = vec![Column::text(first)];
        let mut attributes = vec![Attribute::Name];
        let is_spread = report
            .workloads
            .windows(2)
            .any(|pair| pair[0].namespace != pair[1].namespace);
        if is_spread && grouping != Grouping::Namespace {
            columns.push(Column::text(language.quotas_namespace()).wide_only());
            attributes.push(Attribute::Namespace);
        }
        if grouping == Grouping::Workload && is_main {
            columns.push(Column::text(language.breakdown_qos()).wide_only());
            attributes.push(Attribute::Qos);
        }
        let sorted_key = if is_main { "requests.memory" } else { keys[0] };
        let mut sorting = None;
        for key in keys {
            if *key == sorted_key {
                sorting = Some(Sorting {
                    column: columns.len(),
                    descending: true,
                });
            }
            let mut column = Column::numbers(key_title(language, key));
            // A workload's sheet has its limits too.
            column.wide_only = grouping == Grouping::Workload && key.starts_with("limits.");
            columns.push(column);
            let amounts = rows
                .iter()
                .filter_map(|row| row.value(self, level, key).amount());
            attributes.push(Attribute::Amount(
                (*key).to_owned(),
                amounts.max().unwrap_or_default(),
            ));
        }

        LongTable {
            title: language.breakdown_title(),
            columns,
            sorting,
            rows: Rc::new(BreakdownRows {
                rows,
                attributes,
                level,
                names: Names::new(report),
            }),
        }
    }

    fn rows_by(self, grouping: Grouping) -> Vec<Row> {
        let report = self.report;
        match grouping {
            Grouping::Workload => (0..report.workloads.len()).map(Row::Workload).collect(),
            Grouping::Namespace => (0..report.namespaces.len()).map(Row::Namespace).collect(),
            Grouping::Container => {
                let mut rows = Vec::new();
                for (index, workload) in report.workloads.iter().enumerate() {
                    let containers = 0..workload.containers.len();
                    rows.extend(containers.map(|container| Row::Container(index, container)));
                }
                rows
            }
        }
    }
}

impl Row {
    fn value(self, presenter: Presenter, level: Level, key: &str) -> Value {
        let report = presenter.report;
        match self {
            Row::Workload(index) => {
                let workload = &report.workloads[index];
                Value::of(key, workload.total(level, key), &workload.pod.unbounded)
            }
            Row::Container(index, container) => {
                container_value(&report.workloads[index].containers[container], key)
            }
            Row::Namespace(index) => {
                let namespace = &report.namespaces[index];
                Value::of(key, namespace.at(level).get(key), &namespace.unbounded)
            }
        }
    }
}

impl Rows for BreakdownRows {
    fn count(&self) -> usize {
        self.rows.len()
    }

    fn cells(&self, presenter: Presenter, row: usize) -> Vec<Cell> {
        let (report, row) = (presenter.report, self.rows[row]);
        let cell = |attribute: &Attribute| match (attribute, row) {
            (Attribute::Amount(key, largest), _) => self.amount(presenter, row, key, *largest),
            (_, Row::Namespace(index)) => Cell::name(&report.namespaces[index].name),
            (Attribute::Name, Row::Workload(index)) => self.workload(presenter, index),
            (Attribute::Name, Row::Container(index, container)) => {
                let container = &report.workloads[index].containers[container];
                let name = format!("{}/{}", self.names.of(report, index), container.name);
                Cell {
                    text: Phrase::styled(Style::Name, &name),
                    tooltip: Some(name),
                    ..presenter.container_name(container)
                }
            }
            (Attribute::Namespace, Row::Workload(index) | Row::Container(index, _)) => {
                Cell::name(&report.workloads[index].namespace)
            }
            (Attribute::Qos, Row::Workload(index) | Row::Container(index, _)) => {
                presenter.qos_link(&report.workloads[index])
            }
        };
        self.attributes.iter().map(cell).collect()
    }

    fn sort_key<'a>(&self, presenter: Presenter<'a>, row: usize, column: usize) -> SortKey<'a> {
        let (report, row) = (presenter.report, self.rows[row]);
        match (&self.attributes[column], row) {
            // One that is ticked off keeps its place, under the pointer that may tick it again.
            (Attribute::Amount(key, _), Row::Workload(index))
                if report.workloads[index].left_out =>
            {
                SortKey::Value(Value::Amount(report.workloads[index].per_replica.of(key)))
            }
            (Attribute::Amount(key, _), _) => SortKey::Value(row.value(presenter, self.level, key)),
            (_, Row::Namespace(index)) => SortKey::Text(&report.namespaces[index].name),
            (attribute, Row::Workload(index) | Row::Container(index, _)) => {
                let workload = &report.workloads[index];
                match attribute {
                    Attribute::Namespace => SortKey::Text(&workload.namespace),
                    Attribute::Qos => SortKey::Count(workload.qos as u64),
                    _ => SortKey::Text(&workload.name),
                }
            }
        }
    }
}

impl BreakdownRows {
    fn workload(&self, presenter: Presenter, index: usize) -> Cell {
        let workload = &presenter.report.workloads[index];
        let counted = presenter
            .settings
            .is_counted(&workload.id, workload.helm_test);
        let name = self.names.of(presenter.report, index);
        let tick = Switch {
            label: presenter.language.breakdown_count(&name),
            on: counted,
            toggle: Change::Count {
                workload: workload.id.clone(),
                is_helm_test: workload.helm_test,
                counted: !counted,
            },
        };
        Cell {
            tick: Some(tick),
            beside: presenter.workload_labels(workload),
            ..presenter.workload_link(&name, index)
        }
    }

    fn amount(&self, presenter: Presenter, row: Row, key: &str, largest: Quantity) -> Cell {
        let report = presenter.report;
        let value = row.value(presenter, self.level, key);
        let sum = |scope| presenter.sum(&scope, Figure::Total(self.level), key, value);
        let mut cell = match row {
            Row::Workload(index) if report.workloads[index].left_out => {
                return Cell::new(Look::Muted, plain("–"));
            }
            Row::Workload(index) => sum(Scope::Workload(report.workloads[index].id.clone())),
            Row::Namespace(index) => sum(Scope::Namespace(report.namespaces[index].name.clone())),
            Row::Container(index, container) => {
                presenter.container_amount(&report.workloads[index].containers[container], key)
            }
        };
        if let Value::Amount(amount) = value
            && key.starts_with("requests.")
        {
            cell.bar = Some(Bar::new(&[(Fill::Solid, amount)], largest));
        }
        cell
    }
}
