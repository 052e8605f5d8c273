//! What is wrong, worst first, grouped by rule.

use std::ops::Range;

use yew::prelude::*;

use super::{Answer, section_with};
use crate::engine::rules::{self, Finding, Severity};
use crate::web::pastes;
use crate::web::state::Action;
use crate::web::ui::{self, Content, Tag, Tone, el};

/// How many of a rule's findings are in view at first, and how many more each further fold holds.
const FIRST_SHOWN: usize = 3;
const NEXT_SHOWN: usize = 50;

/// With more errors and warnings than this, warnings start folded, so that the rest of the answer stays near.
const MAX_UNFOLDED: usize = 3;

pub fn section(answer: &Answer) -> Option<Html> {
    let findings = &answer.report.findings;
    if (findings.is_empty() || pastes::is_only_errors(answer)) && answer.settings.ignore.is_empty()
    {
        return None;
    }
    let mut start = 0;
    let groups = findings.chunk_by(|a, b| a.rule == b.rule).map(|same| {
        start += same.len();
        group(answer, start - same.len()..start).html()
    });
    let card = section_with(answer.language.findings_title(), counts(answer).html());
    Some(
        card.with(groups.collect::<Vec<_>>())
            .with(muted(answer))
            .html(),
    )
}

fn counts(answer: &Answer) -> Vec<Html> {
    let language = answer.language;
    let badge = |severity: Severity| {
        let count = answer
            .report
            .findings
            .iter()
            .filter(|finding| finding.severity == severity)
            .count() as u64;
        let label = match severity {
            Severity::Error => language.findings_errors(count),
            Severity::Warning => language.findings_warnings(count),
            Severity::Info => language.findings_notes(count),
        };
        (count > 0).then(|| ui::badge(severity.into(), label).html())
    };
    [Severity::Error, Severity::Warning, Severity::Info]
        .into_iter()
        .filter_map(badge)
        .collect()
}

/// The findings of one rule, which are `range` of the report's.
fn group(answer: &Answer, range: Range<usize>) -> Tag {
    let (language, first) = (answer.language, &answer.report.findings[range.start]);
    let title = rules::named(&first.rule).map(|rule| (rule.title)(language));
    let severity = match first.severity {
        Severity::Error => language.findings_error(),
        Severity::Warning => language.findings_warning(),
        Severity::Info => language.findings_note(),
    };
    let title = el("span", "verdict")
        .tone(first.severity.into())
        .with(ui::hidden(severity))
        .with(title);
    let count = (range.len() > 1).then(|| language.findings_count(range.len() as u64));
    let is_few = answer
        .report
        .findings
        .get(MAX_UNFOLDED)
        .is_none_or(|next| next.severity == Severity::Info);
    let is_alone = answer.report.findings.len() == 1;
    let open = first.severity == Severity::Error
        || (first.severity == Severity::Warning && is_few)
        || is_alone;
    let (owned, rule) = (answer.clone(), first.rule.clone());
    let content = move || {
        vec![
            list(&owned, range.clone(), FIRST_SHOWN),
            rule_links(&owned, &rule).html(),
        ]
        .html()
    };
    el("div", "finding-group")
        .key(&first.rule)
        .with(ui::open_fold(open, title, count, content))
}

fn list(answer: &Answer, range: Range<usize>, shown: usize) -> Html {
    let rest = range.end.min(range.start + shown)..range.end;
    let items: Vec<_> = answer.report.findings[range.start..rest.start]
        .iter()
        .map(|it| item(answer, it))
        .collect();
    let more = (!rest.is_empty()).then(|| {
        let (owned, title) = (
            answer.clone(),
            answer.language.findings_more(rest.len() as u64),
        );
        ui::fold(title, move || list(&owned, rest.clone(), NEXT_SHOWN))
    });
    vec![items.html(), more.html()].html()
}

fn item(answer: &Answer, finding: &Finding) -> Html {
    let reasons: Vec<_> = finding
        .reasons
        .iter()
        .map(|reason| ui::quote(reason).html())
        .collect();
    el("div", "finding")
        .with(
            ui::p(&finding.message).with(" ").with(
                finding
                    .place()
                    .map(|place| el("span", "place").with(answer.line(&place))),
            ),
        )
        .with(reasons)
        .with(ui::row().with(answer.fixes(&finding.fixes)))
        .html()
}

fn rule_links(answer: &Answer, rule: &str) -> Tag {
    let (language, name) = (answer.language, rule.to_owned());
    let mute = answer.change(move |settings, ()| settings.ignore.push(name.clone()));
    el("div", "row note")
        .with(ui::link_button(
            language.findings_about(rule),
            answer.act(Action::Topic(Some(rule.into()))),
        ))
        .with(ui::link_button(language.findings_mute(), mute))
}

fn muted(answer: &Answer) -> Option<Tag> {
    let (language, ignored) = (answer.language, &answer.settings.ignore);
    ignored.first()?;
    let unmute = |rule: &String| {
        let name = rule.clone();
        let change = answer.change(move |settings, ()| settings.ignore.retain(|own| *own != name));
        ui::link_button(language.findings_unmute(rule), change).html()
    };
    let badge = ui::badge(Tone::Neutral, language.findings_muted(ignored.len() as u64));
    Some(
        el("div", "row note")
            .with(badge)
            .with(ignored.iter().map(unmute).collect::<Vec<_>>()),
    )
}
