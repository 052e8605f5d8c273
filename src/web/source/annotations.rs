//! What a report adds to a file in the editor: underlined findings, and each workload's totals.

use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::Arc;

use yew::Callback;

use crate::engine::input::Input;
use crate::engine::report::{Report, WorkloadReport};
use crate::engine::rules::Finding;
use crate::text::{Language, Phrase};
use crate::web::bridge::{Annotations, Mark};
use crate::web::state::Action;
use crate::web::ui::Tone;

/// Findings come worst first, and past this many an underline tells nobody anything.
const MAX_MARKS: usize = 1000;

pub fn annotations(
    report: Rc<Report>,
    input: Rc<Input>,
    file: Arc<str>,
    dispatch: Callback<Action>,
) -> Annotations {
    let marks = findings_in(&report, &file).map(mark).collect();
    let hints = {
        let (report, file, language) = (report.clone(), file.clone(), input.settings.language);
        Callback::from(move |lines| hints(language, &report, &file, lines))
    };
    let onaction = Callback::from(move |(mark, action): (usize, usize)| {
        let finding = findings_in(&report, &file).nth(mark);
        if let Some(fix) = finding.and_then(|finding| finding.fixes.get(action)) {
            dispatch.emit(Action::Fix(Rc::new(fix.clone()), input.clone()));
        }
    });
    Annotations {
        marks,
        onaction,
        hints: Some(hints),
    }
}

fn findings_in<'a>(report: &'a Report, file: &'a str) -> impl Iterator<Item = &'a Finding> {
    let is_in_file = move |finding: &&Finding| finding.file.as_deref() == Some(file);
    report.findings.iter().filter(is_in_file).take(MAX_MARKS)
}

fn mark(finding: &Finding) -> Mark {
    Mark {
        start: finding.start as u32,
        end: finding.end as u32,
        severity: Tone::from(finding.severity).name(),
        message: finding.message(),
        actions: finding
            .fixes
            .iter()
            .map(|fix| fix.title.to_string())
            .collect(),
    }
}

fn hints(
    language: Language,
    report: &Report,
    file: &str,
    lines: RangeInclusive<usize>,
) -> Vec<(usize, String)> {
    let mut placed = Vec::new();
    for workload in &report.workloads {
        if let Some(place) = &workload.place
            && lines.contains(&place.line)
            && &*place.file == file
        {
            placed.push((place.line, workload));
        }
    }
    placed.sort_by_cached_key(|(line, _)| *line);
    // One line may make several workloads, as in a template's loop, and no one total is theirs.
    let by_line = placed.chunk_by(|a, b| a.0 == b.0);
    let hint = |on_line: &[(usize, &WorkloadReport)]| match on_line {
        [(line, workload)] => Some((*line, totals(language, workload).to_string())),
        _ => None,
    };
    by_line.filter_map(hint).collect()
}

fn totals(language: Language, workload: &WorkloadReport) -> Phrase {
    let pods = workload.replicas.steady;
    let [cpu, memory] = ["cpu", "memory"]
        .map(|resource| workload.pod.requests.get(resource).unwrap_or_default() * pods);
    if workload.left_out {
        language.editor_left_out()
    } else if pods > 0 && !cpu.is_positive() && !memory.is_positive() {
        language.editor_no_requests(pods)
    } else {
        language.editor_totals(pods, cpu, memory)
    }
}
