//! The report as a document, for a pull request or a terminal: the answer first, then the figures behind it.

use crate::engine::kube::count::Level;
use crate::engine::quantity::{Amounts, Quantity};
use crate::engine::report::runtime::{ObservedReport, RightSizing};
use crate::engine::report::{
    MAIN_KEYS, NamespaceReport, QuotaReport, Report, Review, WorkloadReport,
};
use crate::engine::rules::Finding;
use crate::text::{Language, Phrase};

/// A longer list ends with a count of the rest, so that the whole fits in a comment. CSV and JSON leave nothing out.
const MAX_ROWS: usize = 100;

/// How a document's parts are written.
pub struct Markup {
    pub phrase: fn(&Phrase) -> String,
    pub code: fn(&str) -> String,
    pub heading: fn(&Phrase) -> String,
    pub strong: fn(&Phrase) -> String,
    /// The headings, how many columns are text and not numbers, and the rows.
    pub table: fn(&[Phrase], usize, &[Vec<String>]) -> String,
    /// YAML under a title.
    pub yaml: fn(&Phrase, &str) -> String,
}

pub fn document(report: &Report, language: Language, markup: &'static Markup) -> String {
    let mut page = Page {
        language,
        markup,
        blocks: Vec::new(),
    };
    match &report.review {
        // With a "before" input, the change is the answer.
        Some(review) => page.changes(review),
        None => page.answer(report),
    }
    page.blocks.join("\n\n") + "\n"
}

struct Page {
    language: Language,
    markup: &'static Markup,
    blocks: Vec<String>,
}

impl Page {
    fn answer(&mut self, report: &Report) {
        let language = self.language;
        self.blocks.push((self.markup.phrase)(&report.summary));
        self.list(
            language.export_findings(),
            report
                .findings
                .iter()
                .map(|own| self.finding(own))
                .collect(),
        );
        report
            .namespaces
            .iter()
            .take(MAX_ROWS)
            .for_each(|namespace| self.namespace(namespace, report));
        self.rest(report.namespaces.len());
        if let Some(cluster) = &report.cluster {
            self.list(
                language.area_nodes(),
                cluster
                    .sentences(language)
                    .iter()
                    .map(self.markup.phrase)
                    .collect(),
            );
        }
        self.observed(&report.observed);
        self.list(
            language.export_assumptions(),
            report
                .assumptions
                .iter()
                .map(|own| (self.markup.phrase)(&own.message))
                .collect(),
        );
    }

    fn changes(&mut self, review: &Review) {
        let language = self.language;
        self.heading(&language.compare_title());
        self.blocks.push((self.markup.phrase)(&review.summary));
        self.table(&Review::headings(language), 2, &self.cells(&review.rows));
        self.list(
            language.compare_notes(),
            review
                .notes
                .iter()
                .map(|note| (self.markup.phrase)(&note.message))
                .collect(),
        );
    }

    fn cells(&self, rows: &[Vec<Phrase>]) -> Vec<Vec<String>> {
        rows.iter()
            .map(|row| row.iter().map(self.markup.phrase).collect())
            .collect()
    }

    fn finding(&self, finding: &Finding) -> String {
        let severity = finding.severity.title(self.language);
        let place = finding
            .file
            .as_ref()
            .zip(finding.line)
            .map(|(file, line)| (self.markup.code)(&format!("{file}:{line}")) + " ");
        format!(
            "{} {}{} ({})",
            (self.markup.strong)(&severity),
            place.unwrap_or_default(),
            (self.markup.phrase)(&finding.message),
            (self.markup.code)(&finding.rule)
        )
    }

    fn heading(&mut self, title: &Phrase) {
        self.blocks.push((self.markup.heading)(title));
    }

    fn list(&mut self, title: Phrase, items: Vec<String>) {
        if !items.is_empty() {
            self.heading(&title);
            self.blocks.push(format!(
                "- {}",
                items[..items.len().min(MAX_ROWS)].join("\n- ")
            ));
            self.rest(items.len());
        }
    }

    fn table(&mut self, headings: &[Phrase], text_columns: usize, rows: &[Vec<String>]) {
        if !rows.is_empty() {
            self.blocks.push((self.markup.table)(
                headings,
                text_columns,
                &rows[..rows.len().min(MAX_ROWS)],
            ));
            self.rest(rows.len());
        }
    }

    fn rest(&mut self, all: usize) {
        if all > MAX_ROWS {
            self.blocks.push((self.markup.phrase)(
                &self.language.export_rest((all - MAX_ROWS) as u64),
            ));
        }
    }

    fn observed(&mut self, observed: &ObservedReport) {
        let language = self.language;
        self.list(
            language.diagnosis_title(),
            observed
                .diagnoses
                .iter()
                .map(|own| (self.markup.phrase)(&own.message))
                .collect(),
        );
        if let Some(sizing) = &observed.right_sizing {
            self.heading(&language.rightsize_title());
            self.blocks.extend(
                [&sizing.summary]
                    .into_iter()
                    .chain(&sizing.caveats)
                    .map(self.markup.phrase),
            );
            self.table(
                &RightSizing::headings(language),
                2,
                &self.cells(&sizing.rows(language)),
            );
        }
    }

    fn namespace(&mut self, namespace: &NamespaceReport, report: &Report) {
        let language = self.language;
        self.heading(&language.export_namespace(&namespace.name));
        self.blocks.extend(
            namespace
                .verdict
                .iter()
                .map(|verdict| (self.markup.phrase)(&verdict.message)),
        );
        self.totals(namespace, report.complete);
        namespace.quotas.iter().for_each(|quota| self.quota(quota));
        self.workloads(
            report
                .workloads
                .iter()
                .filter(|workload| workload.namespace == namespace.name)
                .collect(),
        );
        if !namespace.suggested_policy.is_empty() {
            self.blocks.push((self.markup.yaml)(
                &language.export_suggested(),
                &namespace.suggested_policy,
            ));
        }
    }

    fn totals(&mut self, namespace: &NamespaceReport, complete: bool) {
        let language = self.language;
        let others = namespace.draining.iter().map(|(key, _)| &**key);
        let keys = MAIN_KEYS
            .into_iter()
            .chain(others.filter(|key| key.starts_with("requests.") && !MAIN_KEYS.contains(key)));
        let row = |key: &str| {
            let cells = [Level::Steady, Level::Max, Level::Draining].map(|level| {
                let (totals, unbounded) = (namespace.at(level), &namespace.unbounded);
                let is_floor = !complete && totals.has(key) && !is_unbounded(key, unbounded);
                [
                    if is_floor { "≥ " } else { "" },
                    &figure(language, key, totals, 1, unbounded),
                ]
                .concat()
            });
            [(self.markup.code)(key)].into_iter().chain(cells).collect()
        };
        let headings = [
            language.export_total(),
            language.export_at_rest(),
            language.export_at_max(),
            language.export_in_rollout(),
        ];
        self.table(
            &headings,
            1,
            &keys
                .filter(|_| namespace.draining.has("pods"))
                .map(row)
                .collect::<Vec<_>>(),
        );
    }

    fn quota(&mut self, quota: &QuotaReport) {
        let language = self.language;
        let rows = quota.keys.iter().map(|line| {
            let amount = |amount: Quantity| language.amount(&line.key, amount);
            vec![
                (self.markup.code)(&line.key),
                amount(line.hard),
                amount(line.steady),
                amount(line.max),
                amount(line.rollout),
            ]
        });
        let headings = [
            language.export_quota(&quota.name),
            language.export_hard(),
            language.export_at_rest(),
            language.export_at_max(),
            language.export_in_rollout(),
        ];
        self.table(&headings, 1, &rows.collect::<Vec<_>>());
    }

    fn workloads(&mut self, workloads: Vec<&WorkloadReport>) {
        let language = self.language;
        let row = |workload: &WorkloadReport| {
            let (each, pods, unbounded) = (
                &workload.per_replica,
                workload.replicas.steady,
                &workload.pod.unbounded,
            );
            let names = [
                (self.markup.code)(&[&workload.kind, "/", &workload.name].concat()),
                workload.qos.name().to_owned(),
            ];
            let totals = MAIN_KEYS[1..]
                .iter()
                .map(|key| figure(language, key, each, pods, unbounded));
            names
                .into_iter()
                .chain([language.count(pods)])
                .chain(totals)
                .collect()
        };
        let headings = [
            language.export_workload(),
            language.export_qos(),
            language.export_pods(),
            language.export_cpu_request(),
            language.export_cpu_limit(),
            language.export_memory_request(),
            language.export_memory_limit(),
        ];
        self.table(
            &headings,
            2,
            &workloads.into_iter().map(row).collect::<Vec<_>>(),
        );
    }
}

fn is_unbounded(key: &str, unbounded: &[String]) -> bool {
    unbounded
        .iter()
        .any(|resource| key.strip_prefix("limits.") == Some(resource))
}

fn figure(
    language: Language,
    key: &str,
    amounts: &Amounts,
    times: u64,
    unbounded: &[String],
) -> String {
    match amounts.get(key) {
        _ if is_unbounded(key, unbounded) => language.export_unbounded().to_string(),
        Some(amount) => language.amount(key, amount * times),
        None => language.export_not_set().to_string(),
    }
}
