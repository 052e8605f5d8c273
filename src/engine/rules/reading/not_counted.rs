//! Input that stands for pods without describing them.

use crate::engine::facts::Facts;
use crate::engine::model::{Coverage, NotCounted, Release, Span, Unsized};
use crate::engine::rules::{Findings, Rule, Severity};
use crate::engine::source::Unreadable;
use crate::text::{Language, Phrase};

pub const RULE: Rule = Rule {
    name: "not-counted",
    severity: Severity::Warning,
    check,
    title: Language::not_counted_title,
    explanation: Language::not_counted_explanation,
    example: "\
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: cache
spec:
  source:
    repoURL: https://charts.example.com
    chart: redis
    targetRevision: 1.2.3
",
};

fn check(facts: &Facts, findings: &mut Findings) {
    let language = facts.settings.language;
    for document in &facts.reading.inventory.documents {
        match &document.coverage {
            // Each of these has a rule of its own.
            Coverage::NotCounted(NotCounted::Error | NotCounted::UnknownKind { .. }) => {}
            Coverage::NotCounted(reason) => {
                findings.add(
                    document.span,
                    None,
                    message(language, reason, document.count),
                );
            }
            _ => {}
        }
    }
    for (workload, reason) in facts.unknown_injections() {
        let message = message(language, &reason, 1);
        findings.add(workload.object.meta.span, Some(workload), message);
    }
    for alternatives in &facts.targets.open_choices {
        let names = language.names(alternatives.targets.iter().map(String::as_str));
        findings.add(
            Span::NOWHERE,
            None,
            language.not_counted_alternatives(&names, &alternatives.object),
        );
    }
}

/// What is not counted, and what to do about it.
pub fn message(language: Language, reason: &NotCounted, documents: u64) -> Phrase {
    match reason {
        NotCounted::Error => language.coverage_error(documents),
        NotCounted::UnknownKind { kind, name } => language.unknown_kind_not_counted(kind, name),
        NotCounted::InPart { kind, name } => language.counted_in_part(kind, name),
        NotCounted::Mismatch { kind, name, found } => match found {
            Some((key, path)) => language.not_counted_mismatch(kind, name, key, path),
            None => language.not_counted_no_set(kind, name),
        },
        NotCounted::Injection(workload, wanted) => match wanted {
            Unsized::Collector => language.not_counted_collector(workload),
            Unsized::Instrumentation => language.not_counted_instrumentation(workload),
            Unsized::Webhook(key) => language.not_counted_injection(workload, key),
        },
        NotCounted::Release(release) => {
            language.not_counted_release(&release.kind, &release.name, &remedy(language, release))
        }
        NotCounted::ChartSize { key, value } => language.not_counted_chart_size(key, value),
        NotCounted::ChartDefaults(part) => language.values_chart_defaults(part),
        NotCounted::MissingComposeFile(file) => language.compose_missing_file(file),
        NotCounted::ClaimSize(claim) => language.described_claim_size(claim),
        NotCounted::DescribedKind { kind, name } => language.described_kind(kind, name),
        NotCounted::CutOff => language.not_counted_cut_off(),
        NotCounted::CommandFailed(line) => language.not_counted_command(line),
        NotCounted::Unreadable(Unreadable::DanglingLink) => language.not_counted_dangling(),
        NotCounted::Unreadable(Unreadable::Failed(cause)) => language.not_counted_unreadable(cause),
        NotCounted::Unreadable(Unreadable::TooLarge) => language.coverage_error(documents),
        NotCounted::ProjectFile => language.not_counted_project_file(),
        NotCounted::Listing => language.not_counted_listing(),
        NotCounted::PartialObject => language.not_counted_partial(),
    }
}

fn remedy(language: Language, release: &Release) -> Phrase {
    if let Some(command) = helm_pull(release) {
        return language.not_counted_pull(&command);
    }
    match release.path.as_ref().or(release.chart.as_ref()) {
        Some(path) => language.not_counted_path(path),
        None => language.not_counted_dump(),
    }
}

/// None for a chart in a Git repository, and unless a shell would take each word as it is.
fn helm_pull(release: &Release) -> Option<String> {
    let is_plain = |word: &&str| {
        word.starts_with(|first: char| first.is_ascii_alphanumeric())
            && word
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || b"-_./:+".contains(&byte))
    };
    let chart = release.chart.as_deref().filter(is_plain)?;
    let mut command = match release.repository.as_deref().filter(is_plain) {
        _ if chart.starts_with("oci://") => format!("helm pull {chart}"),
        _ if chart.contains('/') => return None,
        Some(url) if url.starts_with("http") => format!("helm pull {chart} --repo {url}"),
        Some(url) if url.contains(['/', '.']) => {
            format!(
                "helm pull oci://{}/{chart}",
                url.trim_start_matches("oci://").trim_end_matches('/')
            )
        }
        Some(name) => format!("helm pull {name}/{chart}"),
        None => format!("helm pull REPOSITORY/{chart}"),
    };
    if let Some(version) = release.version.as_deref().filter(is_plain) {
        command += &format!(" --version {version}");
    }
    Some(command)
}
