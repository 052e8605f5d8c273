//! The Embed dialog: the HTML that puts what is on screen into another page.

use yew::prelude::*;

use super::Context;
use super::linking::Prepared;
use crate::link::Params;
use crate::web::bridge;
use crate::web::ui::{self, Content, Input, Tag};

/// What a page that was opened from a file offers as its address.
const SOME_ADDRESS: &str = "https://docs.example.com/podfit/";

pub fn view(context: &Context, prepared: Result<Prepared, Tag>) -> Html {
    let (language, options) = (context.language, &context.options);
    let here = Some(bridge::address()).filter(|address| address.starts_with("http"));
    let address = options
        .address
        .clone()
        .or(here)
        .unwrap_or_else(|| SOME_ADDRESS.to_owned());
    let is_element = options.format == 1;

    let kinds = vec![language.embed_as_frame(), language.embed_as_element()];
    let kind = ui::segmented(
        &language.embed_kind(),
        kinds,
        options.format,
        context.change(|own, at| own.format = at),
    );
    let about = ui::note(if is_element {
        language.embed_about_element()
    } else {
        language.embed_about_frame()
    });
    let set_address = context.change(|own, address| own.address = Some(address));
    let address_field = ui::field(
        language.embed_address(),
        Input::new(language.embed_address(), &address, set_address),
    );

    let is_lifting = options.choices.lift_policies;
    let can_lift = is_lifting || prepared.as_ref().is_ok_and(|own| own.redacted.has_policies);
    let set_lifting = context.change(|own, on| own.choices.lift_policies = on);
    let lift = can_lift.then(|| ui::switch(language.embed_lift(), is_lifting, set_lifting));

    let result = prepared.map(|prepared| {
        let mut date = Params::default();
        date.add(
            "rulesDate",
            &if is_lifting {
                bridge::today()
            } else {
                String::new()
            },
        );
        let fragment = [prepared.fragment.as_str(), "&", &date.for_url()].concat();
        let snippet = if is_element { element } else { frame }(
            address.trim(),
            fragment.trim_end_matches('&'),
        );
        vec![
            ui::code(language, language.embed_snippet(), &snippet),
            prepared.contents(language),
        ]
        .html()
    });
    let controls = [
        ui::row().with(kind).html(),
        about.html(),
        address_field.html(),
        lift.html(),
        context.rename_switch(),
    ];
    vec![
        Vec::from(controls).html(),
        result.unwrap_or_else(Content::html),
    ]
    .html()
}

fn frame(address: &str, fragment: &str) -> String {
    let source = attribute(&[address, "#", fragment, "&embed=1"].concat());
    format!(
        "<iframe title=\"podfit\" width=\"100%\" height=\"600\" loading=\"lazy\" style=\"border: 0\" allow=\"clipboard-write\"\n  \
         sandbox=\"allow-scripts allow-downloads allow-modals allow-popups allow-popups-to-escape-sandbox\"\n  \
         src=\"{source}\"></iframe>\n"
    )
}

fn element(address: &str, fragment: &str) -> String {
    let folder = address
        .strip_suffix(".html")
        .and_then(|page| page.rsplit_once('/'))
        .map_or(address, |(own, _)| own);
    let script = attribute(&[folder.trim_end_matches('/'), "/embed.js"].concat());
    format!(
        "<script src=\"{script}\" defer></script>\n<pod-fit link=\"#{}\"></pod-fit>\n",
        attribute(fragment)
    )
}

fn attribute(text: &str) -> String {
    text.replace('&', "&amp;").replace('"', "&quot;")
}

#[cfg(test)]
mod tests {
    use wasm_bindgen_test::wasm_bindgen_test;

    #[wasm_bindgen_test]
    fn the_script_is_looked_for_beside_the_page() {
        for address in [
            "https://a.example/b",
            "https://a.example/b/",
            "https://a.example/b/index.html",
        ] {
            assert!(
                super::element(address, "")
                    .starts_with("<script src=\"https://a.example/b/embed.js\""),
                "{address}"
            );
        }
    }

    #[wasm_bindgen_test]
    fn an_address_cannot_leave_its_attribute() {
        assert!(super::frame("\"><b", "cpu=1").contains("src=\"&quot;><b#cpu=1&amp;embed=1\""));
    }
}
