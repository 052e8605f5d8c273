//! What a link does to the state: when the page opens, and whenever its fragment is changed.

use std::rc::Rc;

use super::{Change, File, Files, State, Theme, View};
use crate::engine::rules;
use crate::link::{Fault, Link};
use crate::text::Language;
use crate::web::calculator::Form;
use crate::web::examples::example;

impl State {
    /// Texts that the link does not give stay as they are.
    pub(super) fn follow(&mut self, mut link: Link) {
        let language = link
            .params
            .get("lang")
            .and_then(Language::from_tag)
            .unwrap_or(self.settings.language);
        self.settings = Rc::new(link.settings.clone());
        Rc::make_mut(&mut self.settings).language = language;
        self.theme = link
            .params
            .get("theme")
            .and_then(Theme::from_code)
            .or(self.theme);
        self.form = Rc::new(Form::from_params(&link.params.0));
        self.topic = link.params.get("topic").map(Rc::from);
        self.show(if self.topic.is_some() {
            View::Reference
        } else {
            View::Calculator
        });

        let named = link.params.get("example").map(example);
        let view = link
            .params
            .get("view")
            .map(|code| View::ALL.into_iter().find(|view| view.code() == code));
        let manifests = link.sources("manifest");
        if !manifests.is_empty() {
            self.replace(Files::of(manifests), Change::Replaced);
        } else if let Some(Some(example)) = named {
            self.replace(Files::pasted(example.text), Change::Replaced);
        } else if link.has_lost_its_input() {
            // The opening example must not pass for what the link was meant to show.
            self.replace(Files::pasted(""), Change::Replaced);
        }
        for (parameter, file) in [("before", &mut self.before), ("after", &mut self.after)] {
            if let Some(mut source) = link.sources(parameter).pop() {
                source.name = file.source.name.clone();
                *file = File::new(source);
            }
        }
        if link.params.get("after").is_some() {
            self.show(View::Compare);
        }
        view.flatten().into_iter().for_each(|view| self.show(view));

        let is_unknown = [
            ("example", matches!(named, Some(None))),
            ("view", view == Some(None)),
            (
                "ignore",
                link.settings
                    .ignore
                    .iter()
                    .any(|name| rules::named(name).is_none()),
            ),
        ];
        let unknown = is_unknown
            .into_iter()
            .find_map(|(name, is_unknown)| is_unknown.then_some(Fault::BadValue(name)));
        link.fault = link.fault.or(unknown);
        self.link = Rc::new(link);
    }
}

#[cfg(test)]
mod tests {
    use wasm_bindgen_test::wasm_bindgen_test;

    use super::*;

    fn opened(fragment: &str) -> State {
        State::new(Link::parse(fragment))
    }

    #[wasm_bindgen_test]
    fn a_link_opens_the_tab_that_shows_what_it_gives() {
        let views = [
            "cpu=1",
            "example=slips",
            "before=a&after=b",
            "topic=qos",
            "example=slips&view=compare",
        ];
        let expected = [
            View::Calculator,
            View::Manifest,
            View::Compare,
            View::Reference,
            View::Compare,
        ];
        assert_eq!(views.map(|fragment| opened(fragment).view), expected);
    }

    #[wasm_bindgen_test]
    fn a_damaged_link_shows_no_example_in_its_place() {
        let state = opened("share=1.abc&view=manifest");
        assert!(state.files.is_blank());
        assert_eq!(state.link.fault, Some(Fault::Damaged));
    }

    #[wasm_bindgen_test]
    fn a_new_fragment_loses_nothing_that_was_typed() {
        let mut state = opened("manifest=typed");
        state.follow(Link::parse("view=manifest&namespace=shop"));
        assert_eq!(*state.files.current().source.text, "typed");
        state.follow(Link::parse("example=slips"));
        assert!(state.undo.is_some());
    }
}
