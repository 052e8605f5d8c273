//! The answer in a sentence, each namespace's verdict, the totals, and the guesses that they rest on.

use yew::prelude::*;

use super::{Answer, policy, totals};
use crate::engine::report::{Assumed, NamespaceReport, Statement};
use crate::engine::settings::Install;
use crate::text::Phrase;
use crate::web::nodes;
use crate::web::pastes;
use crate::web::ui::{self, Content, Tag, Tone, el};

/// The rest are counted, and stand with their quotas.
const MAX_VERDICTS: usize = 4;

pub fn section(answer: &Answer) -> Option<Html> {
    if pastes::is_only_errors(answer) {
        return None;
    }
    let report = &answer.report;
    let card = el("section", "card")
        .label(&answer.language.answer_title())
        .with(
            el("div", "stack")
                .attr("role", "status")
                .with(headline(answer))
                .with(all_verdicts(answer)),
        )
        .with(pastes::statement(answer))
        .with(install(answer))
        .with(assumed_namespace(answer))
        .with(assumed_nodes(answer))
        .with(left_out(answer))
        .with(
            report
                .totals
                .draining
                .iter()
                .any(|(_, amount)| amount.is_positive())
                .then(|| totals::overall(answer)),
        )
        .with(policy::pointer(answer).map(|quota| {
            el("div", "row pointers")
                .with(quota)
                .with(nodes::pointer(answer))
        }));
    Some(card.html())
}

pub fn headline(answer: &Answer) -> Tag {
    el("p", "headline").with(&answer.report.summary)
}

/// A namespace's verdict, which names it where there are several.
pub fn verdict(answer: &Answer, namespace: &NamespaceReport, statement: &Statement) -> Tag {
    let named = (answer.report.namespaces.len() > 1)
        .then(|| answer.language.about(&namespace.name, &statement.message));
    ui::callout(
        statement.tone.into(),
        named.as_ref().unwrap_or(&statement.message),
    )
}

pub fn all_verdicts(answer: &Answer) -> Tag {
    el("div", "stack verdicts").with(verdicts(answer))
}

/// The worst namespace's first, then the nodes', then the other namespaces'.
pub fn verdicts(answer: &Answer) -> Vec<Html> {
    let all = || {
        answer
            .report
            .namespaces
            .iter()
            .filter_map(|namespace| Some((namespace, namespace.verdict.as_ref()?)))
    };
    let tones = [Tone::Error, Tone::Warning, Tone::Good, Tone::Neutral];
    let ranked = tones
        .into_iter()
        .flat_map(|tone| all().filter(move |(_, statement)| tone == statement.tone.into()));
    let shown = ranked
        .take(MAX_VERDICTS)
        .map(|(namespace, statement)| verdict(answer, namespace, statement).html());
    let rest = all().skip(MAX_VERDICTS).count() as u64;
    let mut verdicts: Vec<_> = shown.collect();
    if let Some(of_nodes) = nodes::verdict(answer) {
        verdicts.insert(verdicts.len().min(1), of_nodes.html());
    }
    verdicts
        .extend((rest > 0).then(|| ui::note(answer.language.answer_more_verdicts(rest)).html()));
    verdicts
}

fn assumption(answer: &Answer, what: Assumed) -> Option<&Phrase> {
    answer
        .report
        .assumptions
        .iter()
        .find(|assumption| assumption.what == what)
        .map(|assumption| &assumption.message)
}

/// A guess, and beside it the controls that change it.
pub fn provisional(answer: &Answer, guess: &Phrase) -> Tag {
    let badge = ui::badge(Tone::Warning, answer.language.answer_provisional());
    el("div", "row guess").with(ui::p(badge).with(" ").with(guess))
}

/// Where some objects name a namespace and others do not, offers to send the others there too.
fn assumed_namespace(answer: &Answer) -> Option<Tag> {
    let guess = assumption(answer, Assumed::Namespace)?;
    let mut named = answer
        .report
        .namespaces
        .iter()
        .filter(|it| it.name != answer.settings.home_namespace());
    let name = named
        .next()
        .filter(|_| named.next().is_none())?
        .name
        .clone();
    let label = answer.language.answer_install_into(&name);
    let install = answer.change(move |settings, ()| settings.namespace = Some(name.clone()));
    Some(provisional(answer, guess).with(ui::button(label, install)))
}

/// The ticks are far below, and the totals must not pass for the whole input's.
fn left_out(answer: &Answer) -> Option<Tag> {
    let language = answer.language;
    let mut names = answer
        .report
        .workloads
        .iter()
        .filter(|it| it.left_out && !it.helm_test)
        .map(|it| it.name.as_str())
        .peekable();
    names.peek()?;
    let count_all = ui::button(
        language.answer_count_all(),
        answer.change(|settings, ()| settings.left_out.clear()),
    );
    Some(
        el("div", "row guess")
            .with(ui::p(language.answer_left_out(&language.names(names))))
            .with(count_all),
    )
}

fn assumed_nodes(answer: &Answer) -> Option<Tag> {
    let (language, guess) = (answer.language, assumption(answer, Assumed::Nodes)?);
    let change = answer.change(|settings, nodes: Option<u64>| {
        settings.assumed_nodes = nodes.unwrap_or(settings.assumed_nodes)
    });
    let nodes = ui::number_input(
        language,
        language.answer_nodes(),
        Some(answer.settings.assumed_nodes),
        change,
    );
    Some(provisional(answer, guess).with(ui::inline_field(nodes)))
}

/// How the input stands to a live quota's usage. It stays while it is not the default, so that there is a way back.
fn install(answer: &Answer) -> Option<Tag> {
    const WAYS: [Install; 3] = [Install::New, Install::Running, Install::Upgrade];
    let (language, guess) = (answer.language, assumption(answer, Assumed::Install));
    if guess.is_none() && answer.settings.install == Install::New {
        return None;
    }
    let labels = vec![
        language.install_new(),
        language.install_running(),
        language.install_upgrade(),
    ];
    let change = answer.change(|settings, index: usize| {
        settings.install = WAYS.get(index).copied().unwrap_or_default()
    });
    let ways = ui::segmented(
        &language.install_title(),
        labels,
        answer.settings.install as usize,
        change,
    );
    Some(el("div", "row guess").with(guess.map(ui::p)).with(ways))
}
