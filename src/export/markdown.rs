//! The report for a pull request or a ticket: the answer first, then the figures behind it.

use super::markup::{block, code, phrase, table};
use crate::engine::kube::count::Level;
use crate::engine::quantity::{Amounts, Quantity};
use crate::engine::report::runtime::{ObservedReport, RightSizing};
use crate::engine::report::{NamespaceReport, QuotaReport, Report, Review, WorkloadReport};
use crate::engine::rules::{Finding, Severity};
use crate::text::{Language, Phrase};

/// A longer list ends with a count of the rest, so that the whole fits in a comment. CSV and JSON leave nothing out.
const MOST_ROWS: usize = 100;

const MAIN_KEYS: [&str; 5] = ["pods", "requests.cpu", "limits.cpu", "requests.memory", "limits.memory"];

pub fn document(report: &Report, language: Language) -> String {
    if let Some(review) = &report.review {
        return changes(review, language);
    }
    let mut page = Page { language, blocks: vec![phrase(&report.summary)] };
    page.list(language.export_findings(), report.findings.iter().map(|own| finding(own, language)).collect());
    report.namespaces.iter().take(MOST_ROWS).for_each(|namespace| page.namespace(namespace, report));
    page.rest(report.namespaces.len());
    page.observed(&report.observed);
    page.list(language.export_assumptions(), report.assumptions.iter().map(|own| phrase(&own.message)).collect());
    page.blocks.join("\n\n") + "\n"
}

/// With a "before" input, the change is the answer.
fn changes(review: &Review, language: Language) -> String {
    let mut page = Page { language, blocks: Vec::new() };
    page.heading(&language.compare_title());
    page.blocks.push(phrase(&review.summary));
    page.table(&Review::headings(language), 2, &cells(&review.rows));
    page.list(language.compare_notes(), review.notes.iter().map(|note| phrase(&note.message)).collect());
    page.blocks.join("\n\n") + "\n"
}

fn cells(rows: &[Vec<Phrase>]) -> Vec<Vec<String>> {
    rows.iter().map(|row| row.iter().map(phrase).collect()).collect()
}

struct Page {
    language: Language,
    blocks: Vec<String>,
}

impl Page {
    fn heading(&mut self, title: &Phrase) {
        self.blocks.push(format!("### {}", phrase(title)));
    }

    fn list(&mut self, title: Phrase, items: Vec<String>) {
        if !items.is_empty() {
            self.heading(&title);
            self.blocks.push(format!("- {}", items[..items.len().min(MOST_ROWS)].join("\n- ")));
            self.rest(items.len());
        }
    }

    fn table(&mut self, headings: &[Phrase], text_columns: usize, rows: &[Vec<String>]) {
        if !rows.is_empty() {
            self.blocks.push(table(headings, text_columns, &rows[..rows.len().min(MOST_ROWS)]));
            self.rest(rows.len());
        }
    }

    fn rest(&mut self, all: usize) {
        if all > MOST_ROWS {
            self.blocks.push(phrase(&self.language.export_rest((all - MOST_ROWS) as u64)));
        }
    }

    fn observed(&mut self, observed: &ObservedReport) {
        let language = self.language;
        self.list(language.diagnosis_title(), observed.diagnoses.iter().map(|own| phrase(&own.message)).collect());
        if let Some(sizing) = &observed.right_sizing {
            self.heading(&language.rightsize_title());
            self.blocks.extend([&sizing.summary].into_iter().chain(&sizing.caveats).map(phrase));
            self.table(&RightSizing::headings(language), 2, &cells(&sizing.rows(language)));
        }
    }

    fn namespace(&mut self, namespace: &NamespaceReport, report: &Report) {
        let language = self.language;
        self.heading(&language.export_namespace(&namespace.name));
        self.blocks.extend(namespace.verdict.iter().map(|verdict| phrase(&verdict.message)));
        self.totals(namespace, report.complete);
        namespace.quotas.iter().for_each(|quota| self.quota(quota));
        self.workloads(report.workloads.iter().filter(|workload| workload.namespace == namespace.name).collect());
        if !namespace.suggested_policy.is_empty() {
            let (title, yaml) = (phrase(&language.export_suggested()), block("yaml", &namespace.suggested_policy));
            self.blocks.push(format!("<details><summary>{title}</summary>\n\n{yaml}\n\n</details>"));
        }
    }

    fn totals(&mut self, namespace: &NamespaceReport, complete: bool) {
        let language = self.language;
        let others = namespace.draining.iter().map(|(key, _)| &**key);
        let keys =
            MAIN_KEYS.into_iter().chain(others.filter(|key| key.starts_with("requests.") && !MAIN_KEYS.contains(key)));
        let row = |key: &str| {
            let cells = [Level::Steady, Level::Max, Level::Draining].map(|level| {
                let (totals, unbounded) = (namespace.at(level), &namespace.unbounded);
                let is_floor = !complete && totals.has(key) && !is_unbounded(key, unbounded);
                [if is_floor { "≥ " } else { "" }, &figure(language, key, totals, 1, unbounded)].concat()
            });
            [code(key)].into_iter().chain(cells).collect()
        };
        let headings = [
            language.export_total(),
            language.export_at_rest(),
            language.export_at_max(),
            language.export_in_rollout(),
        ];
        self.table(&headings, 1, &keys.filter(|_| namespace.draining.has("pods")).map(row).collect::<Vec<_>>());
    }

    fn quota(&mut self, quota: &QuotaReport) {
        let language = self.language;
        let rows = quota.keys.iter().map(|line| {
            let amount = |amount: Quantity| language.amount(&line.key, amount);
            vec![code(&line.key), amount(line.hard), amount(line.steady), amount(line.max), amount(line.rollout)]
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
            let (each, pods, unbounded) = (&workload.per_replica, workload.replicas.steady, &workload.pod.unbounded);
            let names = [code(&[&workload.kind, "/", &workload.name].concat()), workload.qos.name().to_owned()];
            let totals = MAIN_KEYS[1..].iter().map(|key| figure(language, key, each, pods, unbounded));
            names.into_iter().chain([language.count(pods)]).chain(totals).collect()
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
        self.table(&headings, 2, &workloads.into_iter().map(row).collect::<Vec<_>>());
    }
}

fn is_unbounded(key: &str, unbounded: &[String]) -> bool {
    unbounded.iter().any(|resource| key.strip_prefix("limits.") == Some(resource))
}

fn figure(language: Language, key: &str, amounts: &Amounts, times: u64, unbounded: &[String]) -> String {
    match amounts.get(key) {
        _ if is_unbounded(key, unbounded) => phrase(&language.export_unbounded()),
        Some(amount) => language.amount(key, amount * times),
        None => phrase(&language.export_not_set()),
    }
}

fn finding(finding: &Finding, language: Language) -> String {
    let severity = match finding.severity {
        Severity::Error => language.export_error(),
        Severity::Warning => language.export_warning(),
        Severity::Info => language.export_info(),
    };
    let place = finding.file.as_ref().zip(finding.line).map(|(file, line)| code(&format!("{file}:{line}")) + " ");
    format!(
        "**{}** {}{} ({})",
        phrase(&severity),
        place.unwrap_or_default(),
        phrase(&finding.message),
        code(&finding.rule)
    )
}
