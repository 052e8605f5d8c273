//! The Reference's pages: a list on a wide screen, and a drop-down on a narrow one.

use yew::prelude::*;

use super::topics::TOPICS;
use crate::engine::rules::AREAS;
use crate::text::{Language, Phrase};
use crate::web::state::{Action, Page};
use crate::web::ui::{self, Select};

struct Group {
    title: Phrase,
    /// Each page's name and title.
    pages: Vec<(&'static str, Phrase)>,
}

fn groups(language: Language) -> Vec<Group> {
    let mut groups = vec![Group {
        title: language.reference_topics(),
        pages: TOPICS
            .iter()
            .map(|topic| (topic.name, (topic.title)(language)))
            .collect(),
    }];
    for area in AREAS {
        groups.push(Group {
            title: language.reference_rules(&(area.title)(language)),
            pages: area
                .rules
                .iter()
                .map(|rule| (rule.name, (rule.title)(language)))
                .collect(),
        });
    }
    groups
}

#[component]
pub fn Contents(page: &Page) -> Html {
    let (language, open) = (page.language(), page.state.route().topic());
    let groups = groups(language);
    let (names, titles): (Vec<_>, Vec<_>) =
        groups.iter().flat_map(|group| group.pages.clone()).unzip();
    let chosen = names.iter().position(|name| *name == open).unwrap_or(0);
    let onchoose = page
        .dispatch
        .reform(move |index: usize| Action::Topic(Some(names[index].into())));
    let go_to = |name: &'static str| {
        page.dispatch
            .reform(move |_| Action::Topic(Some(name.into())))
    };
    html! {
        <nav aria-label={language.page_reference().to_string()}>
            <Select name={language.reference_go_to()} options={titles} {chosen} {onchoose} />
            <div class="contents">
                for group in &groups {
                    <h2>{ui::text(&group.title)}</h2>
                    <ul>
                        for (name, title) in &group.pages {
                            <li>
                                <button type="button" aria-current={(*name == open).to_string()} onclick={go_to(name)}>
                                    {ui::text(title)}
                                </button>
                            </li>
                        }
                    </ul>
                }
            </div>
        </nav>
    }
}
