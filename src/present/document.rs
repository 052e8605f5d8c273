//! The whole answer from top to bottom, for fronts that cannot fold: a terminal, Markdown, paper.

use super::choices::{Grouping, SectionName};
use super::findings::Remark;
use super::pastes::Code;
use super::presenter::Presenter;
use super::review::Review;
use super::statement::{Statement, Tone};
use super::table::{Cell, Column, LongTable, Table, plain};
use crate::engine::kube::count::Level;
use crate::engine::report::MAIN_KEYS;
use crate::text::{Language, Phrase};

#[derive(Clone, PartialEq)]
pub enum Block {
    /// Starts a section.
    Title(Phrase),
    Heading(Box<Cell>),
    Statement(Statement),
    Text(Phrase),
    Note(Phrase),
    List(Vec<Phrase>),
    /// Under a title, and under their rule's name if they are findings.
    Remarks {
        title: Statement,
        rule: Option<String>,
        remarks: Vec<Remark>,
    },
    Table(Box<Table>),
    Code(Code),
}

impl Block {
    fn table(table: Table) -> Block {
        Block::Table(Box::new(table))
    }
}

/// How much a document holds. What it leaves out, it counts.
#[derive(Clone, Copy)]
pub struct Length {
    /// Whether findings that are only notes are listed.
    pub notes: bool,
    /// The most rows of a table, and the most namespaces.
    pub rows: usize,
    /// The most items of a list, such as one rule's findings.
    pub items: usize,
    /// Says how many are left out, and where to find them.
    pub rest: fn(Language, u64) -> Phrase,
}

struct Writer<'a> {
    presenter: Presenter<'a>,
    length: Length,
    blocks: Vec<Block>,
}

impl<'a> Presenter<'a> {
    /// The first screen and every section, in the page's order.
    pub fn document(self, length: Length) -> Vec<Block> {
        let mut writer = self.writer(length);
        if self.is_empty_input() {
            writer.findings();
            return writer.blocks;
        }
        writer.pasted_errors();
        if !self.is_only_pasted_errors() {
            writer.overview();
            writer.sections();
        }
        writer.blocks
    }

    /// What changes from the older input. It is empty if there is none.
    pub fn changes(self, length: Length) -> Vec<Block> {
        let mut writer = self.writer(length);
        if let Some(review) = self.review(length.rows) {
            writer.changes(review);
            writer.section(self.language.plan_section(), Writer::plan);
        }
        writer.blocks
    }

    /// The findings alone, under another title.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn findings_under(self, title: Phrase, length: Length) -> Vec<Block> {
        let mut writer = self.writer(length);
        writer.section(title, Writer::findings);
        writer.blocks
    }

    fn writer(self, length: Length) -> Writer<'a> {
        Writer {
            presenter: self,
            length,
            blocks: Vec::new(),
        }
    }
}

impl Writer<'_> {
    fn sections(&mut self) {
        let language = self.presenter.language;
        self.section(language.plan_section(), Writer::plan);
        self.section(language.targets_title(), Writer::targets);
        self.section(SectionName::Workloads.title(language), Writer::workloads);
        self.section(SectionName::Findings.title(language), Writer::findings);
        self.section(SectionName::Quota.title(language), Writer::quotas);
        self.section(SectionName::Nodes.title(language), Writer::nodes);
        self.section(SectionName::Runtime.title(language), Writer::runtime);
        self.section(language.assumptions_title(), Writer::assumptions);
    }

    fn pasted_errors(&mut self) {
        let count = self.presenter.pasted_error_count();
        for index in 0..count.min(self.length.items) {
            let Some(error) = self.presenter.pasted_error(index) else {
                continue;
            };
            self.blocks
                .push(Block::Statement(Tone::Error.says(error.message)));
            let figures = error.exceeded.into_iter().map(|(figures, _)| figures);
            self.list(figures.chain(error.advice).collect());
            self.blocks.extend(error.needed.map(Block::table));
            self.blocks.extend(error.command.map(Block::Code));
        }
        self.count_the_rest(count, self.length.items);
    }

    fn overview(&mut self) {
        let presenter = self.presenter;
        let verdicts = presenter.verdicts();
        for verdict in verdicts.shown {
            self.blocks.push(Block::Statement(verdict.statement));
        }
        self.blocks.extend(verdicts.rest.map(Block::Note));
        let mut headline = vec![presenter.headline().clone()];
        headline.extend(presenter.pods_without_requests());
        headline.extend(presenter.left_out().map(|premise| premise.message));
        self.blocks
            .push(Block::Text(presenter.language.sentences(headline)));
        if presenter.has_totals() {
            self.blocks.push(Block::table(presenter.totals()));
        }
        self.gaps();
        self.blocks.extend(presenter.taken_for().map(Block::Note));
    }

    fn gaps(&mut self) {
        for gap in self.presenter.gaps() {
            self.remarks(gap.title, None, gap.remarks.len(), gap.remarks.into_iter());
        }
    }

    fn targets(&mut self) {
        let Some(mut table) = self.presenter.targets() else {
            return;
        };
        // A line of text has no room below a name, so the verdicts get a column.
        if table.rows.iter().any(|row| !row[0].below.is_empty()) {
            table
                .columns
                .push(Column::text(self.presenter.language.targets_verdict()));
            for row in &mut table.rows {
                let verdict = row[0].below.pop().unwrap_or_default();
                row.push(verdict);
            }
        }
        self.table(table);
    }

    fn workloads(&mut self) {
        let presenter = self.presenter;
        if presenter.report.workloads.is_empty() {
            return;
        }
        let other_keys = presenter.other_breakdown_keys(Grouping::Workload);
        for keys in [&MAIN_KEYS[..], &other_keys] {
            if !keys.is_empty() {
                self.long_table(&presenter.breakdown_table(
                    Grouping::Workload,
                    Level::Steady,
                    keys,
                ));
            }
        }
        if let Some(table) = presenter.environments() {
            self.heading(table.title.clone());
            self.blocks.push(Block::table(table));
        }
        let services = presenter.services();
        let count = services.len();
        self.blocks.extend(
            services
                .into_iter()
                .take(self.length.items)
                .map(Block::Code),
        );
        self.count_the_rest(count, self.length.items);
    }

    fn findings(&mut self) {
        let presenter = self.presenter;
        let mut folded = 0;
        for group in presenter.finding_groups() {
            let count = group.findings.len();
            if group.title.tone == Tone::Info && !self.length.notes {
                folded += count as u64;
                continue;
            }
            let title = Statement {
                message: presenter
                    .language
                    .sentences([group.severity, group.title.message]),
                ..group.title
            };
            let remarks = group.findings.filter_map(|index| presenter.finding(index));
            self.remarks(title, Some(group.rule), count, remarks);
        }
        if folded > 0 {
            self.blocks.push(Block::Note(
                presenter.language.document_notes_folded(folded),
            ));
        }
        self.blocks
            .extend(presenter.ignored_findings().map(Block::Note));
    }

    fn quotas(&mut self) {
        let presenter = self.presenter;
        let namespaces = presenter.quota_namespaces();
        for &index in namespaces.iter().take(self.length.items) {
            if namespaces.len() > 1 {
                let name = &presenter.report.namespaces[index].name;
                self.heading(presenter.language.export_namespace(name));
            }
            if let Some(verdict) = presenter.quota_verdict(index) {
                self.blocks.push(Block::Statement(verdict.statement));
            }
            for quota in presenter.quotas(index) {
                self.blocks.push(Block::Heading(Box::new(quota.heading)));
                self.blocks.push(Block::table(quota.table));
            }
            if let Some(room) = presenter.room(index) {
                self.long_table(&room.table);
            }
            self.policy(index);
        }
        self.count_the_rest(namespaces.len(), self.length.items);
    }

    fn policy(&mut self, namespace: usize) {
        let Some(policy) = self.presenter.policy(namespace) else {
            return;
        };
        self.heading(self.presenter.language.policy_title());
        self.blocks.push(Block::Text(policy.sentence));
        self.blocks.extend(policy.warning.map(Block::Statement));
        let notes = policy.share_of_defaults.into_iter().chain(policy.notes);
        self.blocks.extend(notes.map(Block::Note));
        self.blocks.extend(policy.yaml.map(Block::Code));
    }

    fn nodes(&mut self) {
        let presenter = self.presenter;
        let Some(nodes) = presenter.nodes() else {
            return;
        };
        for pending in nodes.pending {
            self.blocks
                .push(Block::Statement(Tone::Error.says(pending.message)));
            self.blocks
                .extend(pending.quote.as_deref().map(plain).map(Block::Note));
            self.blocks.extend(pending.preemption.map(Block::Text));
            if let Some((sentence, remedies)) = pending.found_remedies {
                self.blocks.push(Block::Text(sentence));
                self.list(remedies);
            }
        }
        self.blocks.extend(nodes.more_pending.map(Block::Note));
        self.list(nodes.notes);
        self.table(presenter.pool_table());
        self.table(presenter.node_table());
        self.table(presenter.tried_scenarios());
        self.blocks
            .extend(presenter.unsearched_note().map(Block::Note));
        if let Some(drains) = presenter.drains() {
            self.blocks.push(Block::Statement(drains.summary));
            self.table(drains.nodes);
            self.table(drains.budgets);
            self.blocks
                .extend(drains.notes.into_iter().map(Block::Note));
        }
        if let Some(promises) = presenter.quota_promises() {
            self.list(
                promises
                    .promises
                    .into_iter()
                    .map(|(message, _)| message)
                    .collect(),
            );
        }
        if let Some(bill) = presenter.bill() {
            self.blocks.push(Block::Text(bill.summary));
            self.blocks
                .extend(bill.tables.into_iter().map(Block::table));
        }
    }

    fn plan(&mut self) {
        let Some(plan) = self.presenter.plan(false) else {
            return;
        };
        self.blocks
            .extend(plan.statements.into_iter().map(Block::Statement));
        if plan.lacks_sizes {
            let language = self.presenter.language;
            self.blocks.push(Block::Note(language.plan_assume_flags()));
        }
        self.table(plan.options);
        if !plan.other_pools.rows.is_empty() {
            self.heading(plan.other_pools.title.clone());
            self.table(plan.other_pools);
        }
        self.blocks.extend(plan.notes.into_iter().map(Block::Note));
        self.blocks.extend(
            plan.pools
                .into_iter()
                .take(1)
                .map(|(_, yaml)| Block::Code(yaml)),
        );
    }

    fn runtime(&mut self) {
        let presenter = self.presenter;
        let diagnoses = presenter.diagnoses();
        if !diagnoses.is_empty() {
            let title = Tone::Warning.says(presenter.language.diagnosis_title());
            let count = diagnoses.len();
            self.remarks(
                title,
                None,
                count,
                diagnoses.into_iter().map(|(_, remark)| remark),
            );
        }
        if let Some(sizing) = presenter.right_sizing(None) {
            self.heading(presenter.language.rightsize_title());
            self.blocks.push(Block::Text(sizing.summary));
            self.blocks.push(Block::table(sizing.table));
            self.blocks.extend(sizing.rest.map(Block::Note));
            self.list(sizing.caveats);
        }
    }

    fn assumptions(&mut self) {
        self.list(self.presenter.assumptions());
    }

    fn changes(&mut self, review: Review) {
        let language = self.presenter.language;
        self.blocks.push(Block::Title(language.compare_title()));
        self.blocks.push(Block::Text(review.summary));
        self.gaps();
        self.blocks
            .extend(review.first_notes.into_iter().map(Block::Statement));
        self.blocks.extend(review.table.map(Block::table));
        self.section(language.compare_notes(), |writer| {
            writer
                .blocks
                .extend(review.other_notes.into_iter().map(Block::Statement));
        });
        if review.omitted > 0 {
            self.blocks
                .push(Block::Note((self.length.rest)(language, review.omitted)));
        }
        self.blocks
            .extend(self.presenter.ignored_findings().map(Block::Note));
    }

    /// A section with nothing in it is left out.
    fn section(&mut self, title: Phrase, write: impl FnOnce(&mut Self)) {
        let start = self.blocks.len();
        write(self);
        if self.blocks.len() > start {
            self.blocks.insert(start, Block::Title(title));
        }
    }

    fn heading(&mut self, title: Phrase) {
        self.blocks.push(Block::Heading(Box::new(title.into())));
    }

    fn list(&mut self, mut items: Vec<Phrase>) {
        let count = items.len();
        if count > 0 {
            items.truncate(self.length.items);
            self.blocks.push(Block::List(items));
            self.count_the_rest(count, self.length.items);
        }
    }

    fn remarks(
        &mut self,
        title: Statement,
        rule: Option<String>,
        count: usize,
        remarks: impl Iterator<Item = Remark>,
    ) {
        let mut remarks: Vec<Remark> = remarks.take(self.length.items).collect();
        if count > remarks.len() {
            remarks.push(Remark {
                message: (self.length.rest)(
                    self.presenter.language,
                    (count - remarks.len()) as u64,
                ),
                ..Remark::default()
            });
        }
        self.blocks.push(Block::Remarks {
            title,
            rule,
            remarks,
        });
    }

    fn table(&mut self, mut table: Table) {
        let count = table.rows.len();
        if count > 0 {
            table.rows.truncate(self.length.rows);
            self.blocks.push(Block::table(table));
            self.count_the_rest(count, self.length.rows);
        }
    }

    fn long_table(&mut self, table: &LongTable) {
        self.table(table.first_rows(self.presenter, self.length.rows));
        self.count_the_rest(table.rows.count(), self.length.rows);
    }

    fn count_the_rest(&mut self, all: usize, shown: usize) {
        if all > shown {
            let rest = (self.length.rest)(self.presenter.language, (all - shown) as u64);
            self.blocks.push(Block::Note(rest));
        }
    }
}
