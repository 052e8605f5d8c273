//! A page's example: an editor, and what podfit says about the text in it.

use std::rc::Rc;

use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::engine::input::Input;
use crate::engine::rules::Finding;
use crate::engine::rules::fix::Fix;
use crate::engine::session::Slot;
use crate::engine::settings::Settings;
use crate::engine::source::Source;
use crate::web::answer::{Answer, summary};
use crate::web::bridge::{Editor, use_report};
use crate::web::state::{Action, Page};
use crate::web::ui::{self, Content, el};

const FILE: &str = "example.yaml";

/// Enough for an example, whatever is pasted over it.
const MAX_FINDINGS: usize = 20;

#[derive(Properties)]
pub struct Props {
    pub page: Page,
    pub text: &'static str,
    pub view: Option<fn(&Answer) -> Html>,
}

/// Its key changes with its text and its view.
impl PartialEq for Props {
    fn eq(&self, other: &Props) -> bool {
        self.page == other.page
    }
}

#[component]
pub fn LiveExample(Props { page, text, view }: &Props) -> Html {
    let language = page.language();
    let typed = use_state(|| Rc::<str>::from(*text));
    // The user's own settings, such as a muted rule, must not hide what the example is there to show.
    let settings = Settings {
        language,
        ..Settings::default()
    };
    let input = Input {
        sources: vec![Source::new(FILE, &**typed)],
        before: None,
        settings,
    };
    let analysed = use_report(Slot::Example, &input);
    // The slot's last report may be of another page.
    let has_own_report = use_mut_ref(|| false);
    *has_own_report.borrow_mut() |= !analysed.pending;
    use_effect_with((), |()| _ = arrive());

    let setter = typed.setter();
    let onchange = Callback::from(move |text| setter.set(text));
    let finding = |finding: &Finding| {
        let button = |fix: &Fix| {
            let fixed: Rc<str> = fix
                .apply(FILE, &analysed.input.sources.first()?.text)?
                .into();
            Some(ui::button(&fix.title, onchange.reform(move |()| fixed.clone())).html())
        };
        let fixes = ui::row().with(finding.fixes.iter().filter_map(button).collect::<Vec<_>>());
        ui::callout(finding.severity.into(), ui::p(&finding.message))
            .with(fixes)
            .html()
    };
    let outcome = Answer::new(page, &analysed)
        .filter(|_| *has_own_report.borrow())
        .map(|answer| {
            ui::stack()
                .with(summary::headline(&answer).attr("role", "status"))
                .with(view.map(|view| view(&answer)))
                .with(
                    answer
                        .report
                        .findings
                        .iter()
                        .take(MAX_FINDINGS)
                        .map(finding)
                        .collect::<Vec<_>>(),
                )
        });
    let label = language.reference_example().to_string();
    let editor = html! { <Editor {label} value={(*typed).clone()} onchange={onchange.clone()} /> };
    let open = ui::link_button(
        language.reference_open(),
        page.act(Action::Load((*typed).clone())),
    );
    ui::section(language.reference_example())
        .with(
            ui::row()
                .with(ui::note(language.reference_try()))
                .with(open),
        )
        .with(el("div", "live-example").with(editor).with(outcome))
        .html()
}

/// A new page is read from its top. A finding's link is gone by now, so the focus goes to the page's entry in the contents.
fn arrive() -> Option<()> {
    let window = web_sys::window()?;
    window.scroll_to_with_x_and_y(0.0, 0.0);
    let document = window
        .document()
        .filter(|document| document.has_focus() == Ok(true))?;
    document
        .active_element()
        .filter(|element| element.tag_name() == "BODY")?;
    document
        .query_selector(".contents [aria-current=true]")
        .ok()??
        .unchecked_into::<HtmlElement>()
        .focus()
        .ok()
}
