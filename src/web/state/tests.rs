use std::rc::Rc;
use std::sync::Arc;

use serde_json::json;
use wasm_bindgen_test::wasm_bindgen_test;

use super::form::{Container, Field, Form};
use super::values::Use;
use super::*;
use crate::engine::model::Role;
use crate::engine::rules::fix::Fix;
use crate::engine::settings::Settings;
use crate::engine::source::Source;
use crate::link::{Fault, Link};
use crate::text::{Language, Phrase};
use crate::web::bridge::EditKind;
use crate::web::examples::EXAMPLES;

fn opened(fragment: &str) -> State {
    State::new(Link::parse(fragment), Language::English, None)
}

impl State {
    fn send_at(&mut self, time: f64, action: Action) {
        self.apply(Dispatched {
            action,
            time,
            field: None,
        });
    }

    fn send(&mut self, action: Action) {
        self.send_at(0.0, action);
    }

    fn texts(&self) -> Vec<&str> {
        let sources = self.tab().files.sources();
        sources.iter().map(|source| source.text.as_str()).collect()
    }

    fn set(&mut self, change: fn(&mut Settings)) {
        let mut settings = Settings::clone(self.settings());
        change(&mut settings);
        self.send(Action::Settings(Rc::new(settings)));
    }
}

fn edit(text: &str, kind: EditKind) -> Action {
    Action::Edit(Side::After, Arc::new(text.into()), kind)
}

#[wasm_bindgen_test]
fn a_link_opens_the_tab_that_shows_what_it_gives() {
    for (fragment, view) in [
        ("cpu=1", View::Calculator),
        ("example=slips", View::Manifest),
        ("before=a&after=b", View::Compare),
        ("topic=qos", View::Reference),
        ("example=slips&view=compare", View::Compare),
    ] {
        assert_eq!(opened(fragment).view, view, "{fragment}");
    }
}

#[wasm_bindgen_test]
fn a_damaged_link_leaves_no_tab_with_an_answer() {
    let mut state = opened("share=1.abc&view=manifest");
    assert_eq!(state.link.fault, Some(Fault::Damaged));
    for view in [View::Calculator, View::Manifest, View::Compare] {
        state.send(Action::Show(view));
        assert!(!state.has_answer(), "{view:?}");
    }
}

#[wasm_bindgen_test]
fn a_new_fragment_loses_nothing_that_was_typed() {
    let mut state = opened("manifest=typed");
    state.send(Action::Follow(
        Link::parse("view=manifest&namespace=shop").into(),
    ));
    assert_eq!(state.texts(), ["typed"]);
    state.send(Action::Follow(Link::parse("example=slips").into()));
    state.send(Action::Undo);
    assert_eq!(state.texts(), ["typed"]);
}

#[wasm_bindgen_test]
fn steps_are_undone_in_order_across_tabs() {
    let mut state = opened("manifest=a");
    state.send_at(0.0, edit("ab", EditKind::Typed));
    state.send_at(200.0, edit("abc", EditKind::Typed));
    state.send_at(5000.0, edit("abcd", EditKind::Typed));
    state.send(Action::Load(EXAMPLES[1].text.into()));
    state.send(Action::Load(EXAMPLES[2].text.into()));
    state.send(Action::Show(View::Calculator));
    state.send(Action::Form(Rc::new(Form::new([""; 4], "9"))));

    state.send(Action::Undo);
    assert_eq!(*state.tab().form, Form::default());
    for text in [EXAMPLES[1].text, "abcd", "abc", "a", "a"] {
        state.send(Action::Undo);
        assert_eq!((state.view, state.texts()), (View::Manifest, vec![text]));
    }
    state.send(Action::Redo);
    assert_eq!(state.texts(), ["abc"]);
}

#[wasm_bindgen_test]
fn long_typing_still_leads_back_to_the_first_text() {
    let mut state = opened("manifest=first");
    for burst in 0..600 {
        state.send_at(
            f64::from(burst) * 5000.0,
            edit(&burst.to_string(), EditKind::Typed),
        );
    }
    let mut steps = 0;
    while state.history.last().is_some() {
        state.send(Action::Undo);
        steps += 1;
    }
    assert_eq!((steps, state.texts()), (500, vec!["first"]));
}

#[wasm_bindgen_test]
fn a_fix_over_two_files_is_one_step_and_applies_once() {
    let mut state = opened("");
    let sources = vec![Source::new("a", "1"), Source::new("b", "2")];
    state.send(Action::Open(View::Manifest, Side::After, Rc::new(sources)));
    let insert = |file| json!({"file": file, "start": 0, "end": 0, "text": "x"});
    let fix = Fix {
        automatic: false,
        title: Phrase::default(),
        edits: serde_json::from_value(json!([insert("a"), insert("b")])).unwrap(),
    };
    let fix = Action::Fix(Rc::new(fix), Rc::new(state.input()));
    state.send(fix.clone());
    state.send(fix);
    assert_eq!(state.texts(), ["x1", "x2"]);
    state.send(Action::Undo);
    assert_eq!(state.texts(), ["1", "2"]);
}

#[wasm_bindgen_test]
fn settings_stay_in_their_tab_and_counts_go_with_their_text() {
    let mut state = opened("topic=quotas");
    state.set(|settings| settings.stop_seconds = Some(1));
    assert_eq!(state.input().settings.stop_seconds, Some(1));
    state.send(Action::Show(View::Manifest));
    assert_eq!(state.input().settings, Settings::default());

    state.set(|settings| settings.left_out.push("web".into()));
    state.send(Action::Show(View::Compare));
    assert_eq!(state.input().settings, Settings::default());

    state.send(Action::Show(View::Manifest));
    state.send(edit("other", EditKind::ReplacedAll));
    assert_eq!(state.input().settings, Settings::default());
    state.send(Action::Undo);
    assert_eq!(state.input().settings.left_out, ["web"]);
}

#[wasm_bindgen_test]
fn compares_example_is_never_taken_for_the_users_older_version() {
    let mut state = opened("view=compare");
    state.send(edit("mine", EditKind::ReplacedAll));
    assert!(state.tab().before.is_blank());
    state.send(Action::Show(View::Manifest));
    assert!(state.tab().before.is_blank());
}

#[wasm_bindgen_test]
fn every_tab_is_answered_in_the_pages_language() {
    let mut state = opened("lang=fr");
    assert_eq!(state.settings().language, Language::French);
    state.set(|settings| settings.stop_seconds = Some(1));
    state.send(Action::Language(Language::Chinese));
    for action in [Action::Undo, Action::Show(View::Compare)] {
        state.send(action);
        assert_eq!(state.input().settings.language, Language::Chinese);
    }
}

#[wasm_bindgen_test]
fn a_form_survives_a_link() {
    let mut full = Form {
        max_replicas: "9".into(),
        surge: "50%".into(),
        convert: "1G".into(),
        ..Form::default()
    };
    full.containers
        .push(Container::new(Role::Sidecar, ["0,5", "", "64Mi", ""]));
    full.quota[1] = "8Gi".into();
    full.node.instance_type = "m6i.2xlarge".into();
    for form in [Form::default(), Form::new([""; 4], ""), full] {
        assert_eq!(Form::from_params(&form.params()), Some(form));
    }
}

#[wasm_bindgen_test]
fn a_field_that_does_not_parse_withholds_the_answer() {
    for (fragment, field) in [
        ("quota=,2%20Gi", Field::Quota(1)),
        ("memory=8GB", Field::Amount(0, 2)),
        ("replicas=3.5", Field::Replicas),
        ("maxSurge=half", Field::Surge),
    ] {
        let state = opened(fragment);
        assert_eq!(state.tab().form.refused_fields(), [field]);
        assert!(!state.has_answer());
    }
}

#[wasm_bindgen_test]
fn typed_text_cannot_leave_its_field() {
    let container = Container::new(Role::Regular, ["010", "", " 1Gi ", "x\"\nkind: y"]);
    let expected = "resources:\n  requests:\n    cpu: \"010\"\n    memory: 1Gi\n  limits:\n    memory: \"x\\\"\\nkind: y\"\n";
    assert_eq!(container.resources(), expected);
    assert_eq!(Container::default().resources(), "");
}

#[wasm_bindgen_test]
fn values_join_an_open_chart_and_leave_the_settings_with_their_file() {
    let mut state = opened("example=chart");
    let uses = |state: &State| -> Vec<_> {
        let listed = values::list(&state.tab().files, state.settings());
        listed
            .into_iter()
            .map(|file| (file.name, file.used_as))
            .collect()
    };
    let (dev, prod) = ("shop/values-dev.yaml", "shop/values-prod.yaml");
    assert_eq!(
        uses(&state),
        [(dev.into(), Use::Unused), (prod.into(), Use::Unused)]
    );

    state.set(|settings| settings.render.values.push("shop/values-prod.yaml".into()));
    for text in ["web: {replicas: 8}", "web: {replicas: 9}"] {
        let mine = Rc::new(vec![Source::new("mine.yaml", text)]);
        state.send(Action::Open(View::Manifest, Side::After, mine));
    }
    assert_eq!(state.settings().render.values, [prod, "mine.yaml"]);
    assert_eq!(*state.tab().files.current().text, "web: {replicas: 9}");
    state.send(Action::RemoveFile(Side::After));
    assert_eq!(state.settings().render.values, [prod]);
}

#[wasm_bindgen_test]
fn a_folders_settings_come_and_go_with_it_and_are_exported_as_they_were_written() {
    let settings = "margin: 20\ncharts:\n  - path: chart\n    values:\n      - ci/prod.yaml\n\
        exclude:\n  - ci\n";
    let folder = [
        ("repo/.podfit.yaml", settings),
        ("repo/chart/Chart.yaml", "name: a"),
        ("repo/ci/job.yaml", "excluded: true"),
        ("repo/ci/prod.yaml", "replicas: 2"),
    ];
    let sources = folder.map(|(name, text)| Source::in_folder(name, text));
    let mut state = opened("");
    state.send(Action::Open(
        View::Manifest,
        Side::After,
        Rc::new(sources.into()),
    ));
    assert_eq!(state.texts(), ["name: a", "replicas: 2"]);
    assert_eq!(
        state.settings().render.charts[0].values,
        ["repo/ci/prod.yaml"]
    );
    assert!(state.tab().settings_file(false).ends_with(settings));

    state.send(Action::Undo);
    assert_eq!(**state.settings(), Settings::default());
}
