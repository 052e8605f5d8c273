//! The ways out of the page: a link, an embed and an export.

mod export;
mod link;
mod linking;
mod snippet;

use yew::prelude::*;

use super::bridge::{self, Analysed};
use super::state::{Page, View};
use super::ui::{self, Content, el};
use crate::engine::redact::Choices;
use crate::engine::session::Input;
use crate::link::Params;
use crate::text::Language;

/// What is on screen.
#[derive(Clone, PartialEq, Properties)]
pub struct Subject {
    pub language: Language,
    /// The tab's name in links.
    pub view: &'static str,
    /// In the Calculator, its fields, which stand for the manifest that it has analysed.
    pub form: Option<Vec<(String, String)>>,
    pub analysed: Analysed,
    pub rules_date: String,
    pub is_embedded: bool,
}

impl Subject {
    pub fn new(page: &Page, analysed: &Analysed) -> Subject {
        let state = &page.state;
        Subject {
            language: page.language(),
            view: state.view.code(),
            form: (state.view == View::Calculator).then(|| page.form().params()),
            analysed: analysed.clone(),
            rules_date: state
                .link
                .rules
                .as_ref()
                .map(|rules| rules.date.clone())
                .unwrap_or_default(),
            is_embedded: state.link.is_embedded(),
        }
    }

    fn input(&self) -> Input {
        let mut input = Input::clone(&self.analysed.input);
        input
            .sources
            .retain(|source| self.form.is_none() || source.is_house_rules());
        input
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Share,
    Embed,
    Export,
    /// To go from an embed to the full page.
    Leave,
}

/// The header's buttons, and the dialog that one has opened.
#[component]
pub fn Tools(subject: &Subject) -> Html {
    let language = subject.language;
    let open = use_state(|| None);
    let setter = open.setter();
    let set = Callback::from(move |purpose| setter.set(purpose));
    let button = |label, purpose| {
        ui::button(label, set.reform(move |()| Some(purpose))).attr("aria-haspopup", "dialog")
    };
    let mut parts = vec![button(language.share_button(), Purpose::Share).html()];
    parts.push(
        (!subject.is_embedded)
            .then(|| button(language.embed_button(), Purpose::Embed))
            .html(),
    );
    parts.push(button(language.export_button(), Purpose::Export).html());
    parts.push(
        subject
            .is_embedded
            .then(|| way_out(language, set.reform(|()| Some(Purpose::Leave))))
            .html(),
    );
    let (subject, onclose) = (subject.clone(), set.reform(|()| None));
    parts.push(
        open.map(|purpose| html! { <Dialog {subject} {purpose} {onclose} /> })
            .html(),
    );
    parts.html()
}

/// A click takes along what is on screen. The address, for other ways of following it, is what the embed opened on.
fn way_out(language: Language, onleave: Callback<()>) -> Html {
    let mut params = Params::parse(&bridge::fragment());
    params.0.retain(|(name, _)| name != "embed");
    let link = el("a", "way-out")
        .attr("href", link_to(&params.for_url()))
        .attr("target", "_blank");
    let onclick = onleave.reform(|event: Event| event.prevent_default());
    link.on(yew::virtual_dom::ListenerKind::onclick, onclick)
        .with(language.embed_way_out())
        .html()
}

fn link_to(fragment: &str) -> String {
    [&bridge::address(), "#", fragment].concat()
}

#[derive(PartialEq, Properties)]
struct DialogProps {
    subject: Subject,
    purpose: Purpose,
    onclose: Callback<()>,
}

/// What the user has chosen in a dialog.
#[derive(Clone, Default)]
struct Options {
    choices: Choices,
    /// The index of an export's format, or of a kind of snippet.
    format: usize,
    /// Where an embed finds podfit, if not here.
    address: Option<String>,
}

/// A dialog's subject and options, and the way to change those.
struct Context<'a> {
    subject: &'a Subject,
    language: Language,
    options: UseStateHandle<Options>,
}

impl Context<'_> {
    fn change<T: 'static>(&self, change: fn(&mut Options, T)) -> Callback<T> {
        ui::editing(&self.options, change)
    }

    /// The switch that replaces names, if there is a text to have any.
    fn rename_switch(&self) -> Html {
        let change = self.change(|options, on| options.choices.rename = on);
        let switch = || {
            ui::switch(
                self.language.share_rename(),
                self.options.choices.rename,
                change,
            )
        };
        self.subject.form.is_none().then(switch).html()
    }
}

#[component]
fn Dialog(
    DialogProps {
        subject,
        purpose,
        onclose,
    }: &DialogProps,
) -> Html {
    let (language, shown) = (subject.language, use_node_ref());
    let context = Context {
        subject,
        language,
        options: use_state(Options::default),
    };
    let prepared = linking::use_link(
        subject,
        (*purpose != Purpose::Export).then_some(context.options.choices),
    );

    let destination = prepared
        .as_ref()
        .ok()
        .filter(|_| *purpose == Purpose::Leave)
        .map(|own| link_to(&own.fragment));
    let close = onclose.clone();
    use_effect_with(destination, move |destination| {
        if destination.as_deref().is_some_and(bridge::open_tab) {
            close.emit(());
        }
    });

    let (title, content) = match purpose {
        Purpose::Share => (
            language.share_title(),
            link::share(&context, prepared, &shown),
        ),
        Purpose::Leave => (
            language.embed_way_out(),
            link::leave(language, prepared, &shown),
        ),
        Purpose::Embed => (language.embed_title(), snippet::view(&context, prepared)),
        Purpose::Export => (language.export_button(), export::view(&context, &shown)),
    };
    ui::dialog(language, title, content, onclose.clone())
}
