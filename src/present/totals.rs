//! The totals: as tiles for the first screen, and as a table with a column for each level.

use super::figure::{LEVELS, figure_title, key_title, other_keys};
use super::presenter::Presenter;
use super::table::{Cell, Column, Table};
use crate::engine::kube::count::Level;
use crate::engine::quantity::Quantity;
use crate::engine::report::{Figure, MAIN_KEYS, Scope, Value, WorkloadReport};
use crate::text::Phrase;

/// One resource at a glance.
#[derive(Clone, PartialEq)]
pub struct Tile {
    pub title: Phrase,
    /// In steady state, with "requested" beside it.
    pub figure: Cell,
    /// Its limit, and what is requested at later levels.
    pub lines: Vec<Cell>,
}

impl Presenter<'_> {
    pub fn has_totals(self) -> bool {
        let mut totals = self.report.totals.draining.iter();
        totals.any(|(_, amount)| amount.is_positive())
    }

    /// Pods, CPU and memory.
    pub fn tiles(self) -> Vec<Tile> {
        if !self.report.totals.draining.of("pods").is_positive() {
            return Vec::new();
        }
        let language = self.language;
        vec![
            Tile {
                title: language.key_pods(),
                figure: self.total(Level::Steady, "pods"),
                lines: self.later_levels("pods"),
            },
            self.resource_tile(language.nodes_cpu(), "cpu"),
            self.resource_tile(language.nodes_memory(), "memory"),
        ]
    }

    /// "Storage 20Gi" and the like, for all that has no tile.
    pub fn other_totals(self) -> Vec<(Phrase, Cell)> {
        let mut keys = other_keys(&self.report.totals.steady);
        keys.retain(|key| key.starts_with("requests.") && !key.contains(".storageclass."));
        let total = |key| {
            (
                key_title(self.language, key),
                self.total(Level::Steady, key),
            )
        };
        keys.into_iter().map(total).collect()
    }

    /// "4 of 7 pods request nothing", which the totals cannot show.
    pub fn pods_without_requests(self) -> Option<Phrase> {
        let (mut all, mut without) = (0_u64, 0_u64);
        for workload in &self.report.workloads {
            let requests = &workload.pod.requests;
            all = all.saturating_add(workload.replicas.steady);
            if requests.of("cpu").is_zero() && requests.of("memory").is_zero() {
                without = without.saturating_add(workload.replicas.steady);
            }
        }
        // When none does, the headline has said so.
        if without == 0 || without == all {
            return None;
        }
        Some(self.language.totals_without_requests(without, all))
    }

    pub fn totals(self) -> Table {
        let totals = &self.report.totals;
        let figures: Vec<Figure> = self.levels().into_iter().map(Figure::Total).collect();
        let cell = |figure, key: &str| {
            let Figure::Total(level) = figure else {
                return Cell::default();
            };
            let mut cell = self.total(level, key);
            if let (Level::Steady, Some(resource)) = (level, key.strip_prefix("limits.")) {
                cell.below
                    .extend(self.containers_without_limit(resource).map(Cell::note));
            }
            // Once for each row is enough. A click on a later figure gives its sum.
            if level != Level::Steady {
                return cell;
            }
            self.with_partial_sum(cell, key, totals.at(level).get(key), &totals.unbounded)
        };
        self.by_level(&figures, other_keys(&totals.draining), cell)
    }

    /// Of the workload at `index`, from one of its pods up.
    pub fn workload_totals(self, index: usize) -> Option<Table> {
        let workload = self.report.workloads.get(index)?;
        let mut levels = LEVELS.to_vec();
        levels.dedup_by_key(|level| workload.replicas.at(*level));
        let mut figures = vec![Figure::Pod];
        figures.extend(levels.into_iter().map(Figure::Total));

        let scope = Scope::Workload(workload.id.clone());
        let unbounded = &workload.pod.unbounded;
        let cell = |figure, key: &str| {
            let amount = match figure {
                Figure::Total(level) => workload.total(level, key),
                Figure::Pod | Figure::Suggested => workload.per_replica.get(key),
            };
            let cell = self.sum(&scope, figure, key, Value::of(key, amount, unbounded));
            self.with_partial_sum(cell, key, amount, unbounded)
        };
        Some(self.by_level(&figures, other_keys(&workload.per_replica), cell))
    }

    /// Steady state, and each later level whose totals differ from the one before.
    pub(super) fn levels(self) -> Vec<Level> {
        let totals = &self.report.totals;
        let mut levels = LEVELS.to_vec();
        levels.dedup_by(|later, earlier| totals.at(*later) == totals.at(*earlier));
        levels
    }

    /// "on 2 of 5 containers", where some have a limit and others have none.
    fn containers_without_limit(self, resource: &str) -> Option<Phrase> {
        let key = format!("limits.{resource}");
        let (mut all, mut without) = (0, 0);
        let is_running = |workload: &&WorkloadReport| workload.replicas.max > 0;
        for workload in self.report.workloads.iter().filter(is_running) {
            all += workload.containers.len() as u64;
            // A pod-level limit stands in for its containers'.
            if Value::of(&key, None, &workload.pod.unbounded) != Value::NoLimit {
                continue;
            }
            for container in &workload.containers {
                let limit = Value::of_container(&key, container.limits.get(resource));
                without += u64::from(limit == Value::NoLimit);
            }
        }
        if without == 0 || without == all {
            return None;
        }
        Some(self.language.totals_on_containers(without, all))
    }

    fn total(self, level: Level, key: &str) -> Cell {
        let totals = &self.report.totals;
        let value = Value::of(key, totals.at(level).get(key), &totals.unbounded);
        self.sum(&Scope::Everything, Figure::Total(level), key, value)
    }

    fn resource_tile(self, title: Phrase, resource: &str) -> Tile {
        let (language, totals) = (self.language, &self.report.totals);
        let [request_key, limit_key] =
            ["requests", "limits"].map(|side| format!("{side}.{resource}"));
        let mut figure = self.total(Level::Steady, &request_key);
        if totals.steady.has(&request_key) {
            figure.beside.push(Cell::note(language.totals_requested()));
        } else {
            figure.text = language.totals_no_request();
        }
        let mut limit = self.total(Level::Steady, &limit_key);
        let word = match Value::of(&limit_key, totals.steady.get(&limit_key), &totals.unbounded) {
            Value::NoLimit => self.containers_without_limit(resource),
            _ => Some(language.totals_limit()),
        };
        limit.beside.extend(word.map(Cell::note));
        let mut lines = self.later_levels(&request_key);
        lines.push(limit);
        Tile {
            title,
            figure,
            lines,
        }
    }

    fn later_levels(self, key: &str) -> Vec<Cell> {
        if !self.report.totals.draining.has(key) {
            return Vec::new();
        }
        let line = |level| {
            let when = match level {
                Level::Max => self.language.totals_at_max(),
                _ => self.language.totals_in_rollout(),
            };
            Cell {
                beside: vec![Cell::note(when)],
                ..self.total(level, key)
            }
        };
        self.levels().into_iter().skip(1).map(line).collect()
    }

    /// One container without a limit leaves a total without one. A quota still counts the others.
    fn with_partial_sum(
        self,
        mut cell: Cell,
        key: &str,
        amount: Option<Quantity>,
        unbounded: &[String],
    ) -> Cell {
        if let Some(amount) = amount
            && amount.is_positive()
            && Value::of(key, Some(amount), unbounded) == Value::NoLimit
        {
            let partial = self.language.totals_where_set((key, amount));
            cell.below.push(Cell::note(partial));
        }
        cell
    }

    fn by_level(
        self,
        figures: &[Figure],
        other_keys: Vec<&str>,
        cell: impl Fn(Figure, &str) -> Cell,
    ) -> Table {
        let language = self.language;
        let mut columns = vec![Column::text(language.totals_resource())];
        for figure in figures {
            columns.push(Column::numbers(figure_title(language, *figure)));
        }
        let mut rows = Vec::new();
        for key in MAIN_KEYS.into_iter().chain(other_keys) {
            let mut row = vec![key_title(language, key).into()];
            row.extend(figures.iter().map(|figure| cell(*figure, key)));
            rows.push(row);
        }
        Table {
            title: language.totals_title(),
            columns,
            rows,
        }
    }
}
