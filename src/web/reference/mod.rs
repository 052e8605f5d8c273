//! The Reference tab: a page for each topic and for each rule, with an example to edit.

mod example;
mod topics;

use yew::prelude::*;

use super::state::{Action, Page};
use super::ui::{self, Content, Tag, el};
use crate::engine::rules::{self, AREAS};
use crate::text::Phrase;
use example::LiveExample;
use topics::TOPICS;

/// A page's name and title.
type Entry = (&'static str, Phrase);

pub fn view(page: &Page) -> Html {
    let language = page.language();
    let wanted = page.state.topic.as_deref().unwrap_or_default();
    let (name, article, text, view) = match rules::named(wanted) {
        Some(rule) => {
            let label = ui::row().with(ui::badge(
                rule.severity.into(),
                rule.severity.title(language),
            ));
            let article = ui::section((rule.title)(language))
                .with(label.with(el("code", "").with(rule.name)))
                .with(paragraphs(&(rule.explanation)(language)))
                .with(ui::note(
                    language.reference_mute(&format!("--ignore {}", rule.name)),
                ));
            (rule.name, article, rule.example, None)
        }
        None => {
            let topic = TOPICS
                .iter()
                .find(|topic| topic.name == wanted)
                .unwrap_or(&TOPICS[0]);
            let article = ui::section((topic.title)(language))
                .with(paragraphs(&(topic.text)(language)))
                .with(topic.figure.map(|figure| figure(language)));
            (topic.name, article, topic.example(), topic.view)
        }
    };
    let example = html! { <LiveExample key={name} page={page.clone()} {text} {view} /> };
    let content = el("div", "stack")
        .with(el("article", "").with(article))
        .with(vec![example]);
    el("div", "reference")
        .with(contents(page, name))
        .with(content)
        .html()
}

fn paragraphs(text: &Phrase) -> Vec<Html> {
    text.lines().map(|line| ui::p(line).html()).collect()
}

/// A list on a wide screen, and a drop-down on a narrow one.
fn contents(page: &Page, open: &str) -> Tag {
    let language = page.language();
    let topics = TOPICS
        .iter()
        .map(|topic| (topic.name, (topic.title)(language)));
    let mut groups: Vec<(Phrase, Vec<Entry>)> =
        vec![(language.reference_topics(), topics.collect())];
    groups.extend(AREAS.iter().map(|area| {
        let rules = area
            .rules
            .iter()
            .map(|rule| (rule.name, (rule.title)(language)));
        (
            language.reference_rules(&(area.title)(language)),
            rules.collect(),
        )
    }));

    let link = |(name, title): &Entry| {
        let button = el("button", "")
            .attr("type", "button")
            .onclick(page.act(Action::Topic(Some((*name).into()))));
        button
            .state("aria-current", *name == open)
            .with(title)
            .html()
    };
    let group = |(title, entries): &(Phrase, Vec<Entry>)| {
        vec![
            el("h2", "").with(title).html(),
            ui::bullets(entries.iter().map(link).collect()).html(),
        ]
        .html()
    };
    let entries = || groups.iter().flat_map(|(_, entries)| entries);
    let names: Vec<&str> = entries().map(|(name, _)| *name).collect();
    let (titles, chosen) = (
        entries().map(|(_, title)| title.to_string()),
        names.iter().position(|name| *name == open),
    );
    let choose = page
        .dispatch
        .reform(move |index: usize| Action::Topic(names.get(index).map(|name| (*name).into())));
    el("nav", "")
        .label(&language.page_reference())
        .with(ui::select(
            &language.reference_go_to(),
            titles.collect(),
            chosen,
            choose,
        ))
        .with(el("div", "contents").with(groups.iter().map(group).collect::<Vec<_>>()))
}
