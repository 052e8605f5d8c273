//! The components, drawn in a browser.

use gloo_utils::{body, document};
use wasm_bindgen::JsCast;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};
use web_sys::{Element, HtmlElement, HtmlInputElement};
use yew::platform::time::sleep;
use yew::prelude::*;

use super::*;
use crate::text::{Language, Phrase, Style};

wasm_bindgen_test_configure!(run_in_browser);

/// After a long render, Yew leaves the rest of its work to later turns of the event loop.
async fn settle() {
    for _ in 0..10 {
        sleep(std::time::Duration::ZERO).await;
    }
}

async fn draw<C: BaseComponent<Properties = ()>>() -> Element {
    let root = document().create_element("div").unwrap();
    body().append_child(&root).unwrap();
    yew::Renderer::<C>::with_root(root.clone()).render();
    settle().await;
    root
}

fn find<T: JsCast>(root: &Element, selector: &str) -> T {
    root.query_selector(selector)
        .unwrap()
        .expect(selector)
        .unchecked_into()
}

async fn click(root: &Element, selector: &str) {
    find::<HtmlElement>(root, selector).click();
    settle().await;
}

fn plain(text: &str) -> Phrase {
    Phrase::styled(Style::Plain, text)
}

#[wasm_bindgen_test]
async fn an_amount_field_explains_a_mistake_and_corrects_it() {
    #[component]
    fn Quota() -> Html {
        let typed = use_state(|| "2 Gi".to_owned());
        let value = (*typed).clone();
        html! {
            <AmountField
                language={Language::English}
                label={plain("Memory")}
                layout={Layout::Short}
                resource="requests.memory"
                {value}
                oninput={move |text| typed.set(text)}
            />
        }
    }
    let root = draw::<Quota>().await;
    let input: HtmlInputElement = find(&root, "input[aria-invalid=true]");
    assert!(
        root.text_content()
            .unwrap()
            .contains("Kubernetes refuses 2 Gi")
    );
    click(&root, ".meaning button").await;
    assert_eq!(input.value(), "2Gi");
    assert_eq!(root.text_content().unwrap(), "Memory");
}

#[wasm_bindgen_test]
async fn a_fold_stays_open_when_its_reason_to_open_is_gone() {
    #[component]
    fn Section() -> Html {
        let has_value = use_state(|| true);
        let open = *has_value;
        html! {
            <Fold title={plain("More")} {open}>
                <Button label={plain(if open { "Clear" } else { "Cleared" })} onclick={move |()| has_value.set(false)} />
            </Fold>
        }
    }
    let root = draw::<Section>().await;
    click(&root, "button").await;
    let button: HtmlElement = find(&root, "details[open] button");
    assert_eq!(button.inner_text(), "Cleared");
}

#[wasm_bindgen_test]
async fn a_menu_runs_the_item_that_is_clicked_and_closes() {
    #[component]
    fn Presets() -> Html {
        let chosen = use_state(|| 0);
        let label = plain(&chosen.to_string());
        html! { <Menu {label} items={vec![plain("a"), plain("b")]} onchoose={move |index| chosen.set(index)} /> }
    }
    let root = draw::<Presets>().await;
    click(&root, "button").await;
    click(&root, "[role=menuitem]:last-child").await;
    assert_eq!(root.text_content().unwrap(), "1");
}

#[wasm_bindgen_test]
async fn a_name_stays_text() {
    #[component]
    fn Named() -> Html {
        html! { <p>{Language::English.names(["<img>"])}</p> }
    }
    assert_eq!(
        draw::<Named>().await.inner_html(),
        "<p><b>&lt;img&gt;</b></p>"
    );
}
