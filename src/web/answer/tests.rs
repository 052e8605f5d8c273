//! The main views, drawn in a browser from a report that is made on the spot.

use std::rc::Rc;
use std::time::Duration;

use gloo_utils::{body, document};
use wasm_bindgen::JsCast;
use wasm_bindgen_test::wasm_bindgen_test;
use web_sys::{Element, HtmlElement};
use yew::platform::time::sleep;
use yew::prelude::*;

use super::{Answer, Findings, Overview, Quota, Workloads};
use crate::engine::session::{Input, Slot};
use crate::present::Choices;
use crate::text::Language;
use crate::web::bridge::Analysed;
use crate::web::nodes::Nodes;
use crate::web::state::Action;
use crate::{Settings, Source, analyze};

const STUCK: &str = include_str!("../../../static/examples/stuck-rollout.yaml");
const TWO_POOLS: &str = include_str!("../../../static/examples/two-pools.yaml");

#[derive(Properties)]
struct Props {
    text: String,
    language: Language,
    view: fn(Answer) -> Html,
}

impl PartialEq for Props {
    fn eq(&self, other: &Props) -> bool {
        self.text == other.text
    }
}

/// Stands in for the store and the worker.
#[component]
fn Harness(props: &Props) -> Html {
    let settings = use_state(Rc::<Settings>::default);
    let choices = use_state(Rc::<Choices>::default);
    let spoken = Settings {
        language: props.language,
        ..Settings::clone(&settings)
    };
    let sources = vec![Source::new("a.yaml", &*props.text)];
    let report = analyze(&sources, &spoken);
    let (set_settings, set_choices) = (settings.setter(), choices.setter());
    (props.view)(Answer {
        language: props.language,
        report: Rc::new(report),
        settings: (*settings).clone(),
        choices: Rc::clone(&choices),
        // Without a report here, no what-if is asked.
        analysed: Analysed {
            slot: Slot::Manifest,
            report: None,
            input: Rc::new(Input {
                sources,
                ..Input::default()
            }),
            pending: false,
            percent: None,
            failed: false,
        },
        dispatch: Callback::from(move |action| match action {
            Action::Settings(settings) => set_settings.set(settings),
            Action::Choices(choices) => set_choices.set(choices),
            _ => {}
        }),
        is_printed: false,
    })
}

/// Yew gives way to the browser in the middle of a long render, so one task is not enough.
async fn settle() {
    for _ in 0..10 {
        sleep(Duration::from_millis(1)).await;
    }
}

async fn draw(text: &str, language: Language, view: fn(Answer) -> Html) -> Element {
    let root = document().create_element("div").unwrap();
    body().append_child(&root).unwrap();
    let text = text.to_owned();
    let props = Props {
        text,
        language,
        view,
    };
    yew::Renderer::<Harness>::with_root_and_props(root.clone(), props).render();
    settle().await;
    root
}

fn texts(root: &Element, selector: &str) -> Vec<String> {
    let found = root.query_selector_all(selector).unwrap();
    let text = |index| found.item(index).unwrap().text_content().unwrap();
    (0..found.length()).map(text).collect()
}

async fn click(root: &Element, selector: &str) {
    let element = root.query_selector(selector).unwrap().expect(selector);
    element.unchecked_into::<HtmlElement>().click();
    settle().await;
}

#[wasm_bindgen_test]
async fn the_first_screen_has_the_verdict_its_fix_the_totals_and_the_picture() {
    let root = draw(STUCK, Language::English, |it| html! { <Overview ..it /> }).await;
    assert_eq!(
        texts(&root, ".leading > p"),
        ["The next rollout of api gets stuck: requests.memory is 256Mi short."]
    );
    assert!(texts(&root, ".leading .button")[0].starts_with("Raise the quota"));
    assert_eq!(
        texts(&root, ".tiles .main .amount"),
        ["7", "1.15", "1.75Gi"]
    );
    assert_eq!(texts(&root, ".shares .name"), ["api", "web"]);
}

#[wasm_bindgen_test]
async fn an_answer_is_in_the_pages_language_whatever_its_settings_say() {
    let root = draw(STUCK, Language::French, |it| html! { <Overview ..it /> }).await;
    assert_eq!(texts(&root, ".tiles dt"), ["Pods", "CPU", "Mémoire"]);
    assert_eq!(
        texts(&root, ".tiles .main .amount"),
        ["7", "1,15", "1,75Gi"]
    );
}

#[wasm_bindgen_test]
async fn workloads_sort_and_one_that_is_ticked_off_leaves_the_totals() {
    let view = |it: Answer| html! { <><Overview ..it.clone() /><Workloads ..it /></> };
    let root = draw(STUCK, Language::English, view).await;
    assert_eq!(texts(&root, ".breakdown .name"), ["api", "web"]);
    click(&root, "[aria-sort=descending] button").await;
    assert_eq!(texts(&root, ".breakdown .name"), ["web", "api"]);
    click(&root, ".breakdown input").await;
    assert_eq!(
        texts(&root, ".premise > p"),
        ["These figures leave out web."]
    );
    assert_eq!(texts(&root, ".tiles .main .amount")[0], "3");
}

#[wasm_bindgen_test]
async fn a_name_in_a_finding_stays_text() {
    let pod = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\n\
        spec: {containers: [{name: <img src=x>, image: a}]}";
    let root = draw(pod, Language::English, |it| html! { <Findings ..it /> }).await;
    assert!(texts(&root, ".remark").concat().contains("<img src=x>"));
    assert!(texts(&root, "img").is_empty());
}

#[wasm_bindgen_test]
async fn the_quota_section_marks_what_is_over_and_suggests_a_quota() {
    let root = draw(STUCK, Language::English, |it| html! { <Quota ..it /> }).await;
    assert_eq!(texts(&root, ".over"), ["3.5Gi(over the quota)"]);
    assert_eq!(texts(&root, ".ceiling"), ["Quota: 3 pods"]);
    assert!(texts(&root, "pre")[0].contains("kind: ResourceQuota"));
}

#[wasm_bindgen_test]
async fn the_nodes_section_has_each_pool_and_the_cost() {
    let root = draw(TWO_POOLS, Language::English, |it| html! { <Nodes ..it /> }).await;
    let summaries = texts(&root, ":scope > .fold > summary");
    assert!(summaries[0].starts_with("core") && summaries[1].starts_with("monitoring"));
    let plan = "Which nodes should I buy?Instance types, ranked by cost";
    assert_eq!(
        summaries[summaries.len() - 2..],
        ["Cost116.80 a month", plan]
    );
}
