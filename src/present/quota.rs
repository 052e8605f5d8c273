//! The quotas in the input: each key's demand against its limit, and the room that is left.

use std::rc::Rc;

use super::bar::{Bar, Fill, Legend};
use super::change::Change;
use super::controls::Picker;
use super::figure::reveals;
use super::names::Names;
use super::presenter::Presenter;
use super::statement::Tone;
use super::table::{Cell, Column, LongTable, Look, Rows, SortKey, Table, plain};
use super::verdicts::Verdict;
use crate::engine::report::{QuotaLine, QuotaReport};

/// One ResourceQuota.
#[derive(Clone, PartialEq)]
pub struct QuotaTable {
    /// Its name, with its scopes beside it.
    pub heading: Cell,
    pub table: Table,
    pub legend: Legend,
}

/// For each workload under a quota: how many of its pods start, how many more would, how it rolls.
#[derive(Clone, PartialEq)]
pub struct Room {
    pub table: LongTable,
    /// "All upgraded at once", with its verdict beside it.
    pub upgrade: Option<Cell>,
}

impl Presenter<'_> {
    /// The index of the namespace whose quota is shown, and the choice of another. Until the
    /// reader chooses, it is the one with the worst verdict.
    pub fn quota_namespace(self) -> Option<(usize, Option<Picker>)> {
        let (namespaces, listed) = (&self.report.namespaces, self.quota_namespaces());
        let is_chosen =
            |&index: &usize| self.choices.namespace.as_ref() == Some(&namespaces[index].name);
        let chosen = listed.iter().position(is_chosen).unwrap_or(0);
        let option = |&index: &usize| {
            let name = &namespaces[index].name;
            (plain(name), Change::QuotaOf(name.clone()))
        };
        let options = listed.iter().map(option).collect();
        let picker = Picker::new(self.language.quotas_namespace(), options, chosen);
        Some((*listed.get(chosen)?, picker))
    }

    /// The indices of the namespaces that have a quota or need one, the worst verdict first.
    pub(super) fn quota_namespaces(self) -> Vec<usize> {
        let namespaces = &self.report.namespaces;
        let mut listed: Vec<usize> = (0..namespaces.len()).collect();
        listed.retain(|&index| {
            !namespaces[index].quotas.is_empty() || !namespaces[index].suggested_policy.is_empty()
        });
        listed.sort_by_cached_key(|&index| match &namespaces[index].verdict {
            Some(verdict) => Tone::from(verdict.tone),
            None => Tone::Neutral,
        });
        listed
    }

    /// The verdict on the namespace at `index`, unless the answer leads with it as the only one.
    pub fn quota_verdict(self, index: usize) -> Option<Verdict> {
        let namespaces = &self.report.namespaces;
        namespaces.iter().filter(|it| it.verdict.is_some()).nth(1)?;
        let verdict = self.namespace_verdict(namespaces.get(index)?)?;
        Some(self.withheld_verdict().unwrap_or(verdict))
    }

    pub fn quotas(self, index: usize) -> Vec<QuotaTable> {
        let namespace = self.report.namespaces.get(index);
        let quotas = namespace
            .into_iter()
            .flat_map(|namespace| &namespace.quotas);
        quotas.map(|quota| self.quota(quota)).collect()
    }

    pub fn room(self, index: usize) -> Option<Room> {
        let (report, language) = (self.report, self.language);
        let namespace = report.namespaces.get(index)?;
        let is_limited = |index: &usize| {
            let workload = &report.workloads[*index];
            let is_under_quota = workload.room.is_some() || workload.rollout.is_some();
            is_under_quota && workload.namespace == namespace.name
        };
        let workloads: Vec<usize> = (0..report.workloads.len()).filter(is_limited).collect();
        let upgrade = match (workloads.len(), namespace.upgrade) {
            (0, _) => return None,
            (2.., Some(verdict)) => Some(Cell {
                beside: vec![self.rollout_badge(verdict)],
                ..Cell::note(language.quotas_upgrade())
            }),
            _ => None,
        };
        let table = LongTable {
            title: language.quotas_by_workload(),
            columns: vec![
                Column::text(language.breakdown_workload()),
                Column::numbers(language.quotas_start()),
                Column::numbers(language.quotas_room()),
                Column::text(language.quotas_runs_out()).wide_only(),
                Column::text(language.quotas_rollout()),
            ],
            sorting: None,
            rows: Rc::new(RoomRows {
                workloads,
                names: Names::new(report),
            }),
        };
        Some(Room { table, upgrade })
    }

    fn quota(self, quota: &QuotaReport) -> QuotaTable {
        let language = self.language;
        let scales = quota.keys.iter().any(|line| line.max != line.steady);
        let rolls = quota.keys.iter().any(|line| line.rollout != line.max);

        let mut columns = vec![
            Column::text(language.quotas_key()),
            Column::bars(language.quotas_use()),
            Column::numbers(language.level_steady()),
        ];
        let mut legend = vec![(Fill::Solid, language.level_steady())];
        if quota.keys.iter().any(|line| line.elsewhere.is_positive()) {
            legend.insert(0, (Fill::Reserved, language.quotas_elsewhere()));
        }
        if scales {
            columns.push(Column::numbers(language.level_max()));
            legend.push((Fill::Soft, language.level_max()));
        }
        if rolls {
            columns.push(Column::numbers(language.level_rollout()));
            legend.push((Fill::Hatched, language.level_rollout()));
        }
        columns.push(Column::numbers(language.quotas_hard()));
        legend.push((Fill::Limit, language.quotas_hard()));

        let title = language.quotas_name(&quota.name);
        let mut heading = Cell::from(title.clone()).with_action(reveals(quota.place.as_ref()));
        if !quota.scopes.is_empty() {
            let scopes = language.codes(quota.scopes.iter().map(String::as_str));
            heading
                .beside
                .push(Cell::note(language.quotas_scopes(&scopes)));
        }
        if !quota.applies {
            heading
                .beside
                .push(Cell::badge(Tone::Neutral, language.quotas_does_not_apply()));
        }
        let rows = quota
            .keys
            .iter()
            .map(|line| self.quota_row(line, scales, rolls));
        QuotaTable {
            heading,
            table: Table {
                title,
                columns,
                rows: rows.collect(),
            },
            legend,
        }
    }

    fn quota_row(self, line: &QuotaLine, scales: bool, rolls: bool) -> Vec<Cell> {
        let demand = |amount, tone| {
            let cell = self.amount(&line.key, amount);
            if amount > line.hard {
                cell.with_look(Look::Over(tone))
            } else {
                cell
            }
        };
        let levels = [
            (Fill::Reserved, line.elsewhere),
            (Fill::Solid, line.steady),
            (Fill::Soft, line.max),
            (Fill::Hatched, line.rollout),
        ];
        let mut row = vec![
            Cell::code(&line.key),
            Bar::up_to(&levels, line.hard).into(),
            demand(line.steady, Tone::Error),
        ];
        if scales {
            row.push(demand(line.max, Tone::Warning));
        }
        if rolls {
            row.push(demand(line.rollout, Tone::Warning));
        }
        row.push(self.amount(&line.key, line.hard).with_look(Look::Strong));
        row
    }
}

struct RoomRows {
    /// Their indices in the report.
    workloads: Vec<usize>,
    names: Names,
}

impl Rows for RoomRows {
    fn count(&self) -> usize {
        self.workloads.len()
    }

    fn cells(&self, presenter: Presenter, row: usize) -> Vec<Cell> {
        let (language, index) = (presenter.language, self.workloads[row]);
        let workload = &presenter.report.workloads[index];
        let admitted =
            language.workload_admitted(workload.admission.admitted, workload.replicas.steady);
        let admitted = match workload.admission.refused_by {
            Some(_) => Cell::badge(Tone::Error, admitted),
            None => admitted.into(),
        };
        let (room, key) = match &workload.room {
            Some(room) => (
                Cell::figure(&language.count(room.replicas)),
                Cell::code(&room.key),
            ),
            None => Default::default(),
        };
        let rollout = workload
            .rollout
            .map(|verdict| presenter.rollout_badge(verdict));
        let name =
            presenter.workload_link(&self.names.within_namespace(presenter.report, index), index);
        vec![name, admitted, room, key, rollout.unwrap_or_default()]
    }

    fn sort_key<'a>(&self, presenter: Presenter<'a>, row: usize, column: usize) -> SortKey<'a> {
        let workload = &presenter.report.workloads[self.workloads[row]];
        let room = workload.room.as_ref();
        match column {
            0 => SortKey::Text(&workload.name),
            1 => SortKey::Count(workload.admission.admitted),
            2 => SortKey::Count(room.map_or(u64::MAX, |room| room.replicas)),
            3 => SortKey::Text(room.map_or("", |room| &room.key)),
            _ => SortKey::Count(workload.rollout.map_or(0, |verdict| verdict as u64)),
        }
    }
}
