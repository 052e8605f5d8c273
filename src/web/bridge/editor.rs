//! CodeMirror as a Yew component. Every offset counts UTF-8 bytes in the `value` that it was given.
//!
//! It keeps no history: the page's own undoes what is typed here.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::Arc;

use js_sys::{Array, Object, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;

use super::patch;
use crate::text::Language;

#[derive(Properties, PartialEq)]
pub struct EditorProps {
    pub language: Language,
    /// The accessible name.
    pub label: AttrValue,
    pub value: Arc<String>,
    #[prop_or_default]
    pub onchange: Callback<(Arc<String>, EditKind)>,
    #[prop_or_default]
    pub is_read_only: bool,
    #[prop_or_default]
    pub placeholder: AttrValue,
    /// None keeps the last ones, which follow the text as it is edited.
    #[prop_or_default]
    pub annotations: Option<Rc<Annotations>>,
    #[prop_or_default]
    pub handle: EditorHandle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditKind {
    Typed,
    /// Or cut, dragged or replaced: a step of its own.
    Pasted,
    /// Nothing of the old text is left.
    ReplacedAll,
}

/// Texts by line number.
pub type Hints = Vec<(usize, String)>;

/// What is shown in and beside one version of a text.
#[derive(Default, PartialEq)]
pub struct Annotations {
    pub marks: Vec<Mark>,
    /// The user chose an action in a tooltip: the index of the mark, and of the action in it.
    pub onaction: Callback<(usize, usize)>,
    /// What to show after some of these lines, by line number. It is asked for the lines in view.
    pub hints: Option<Callback<RangeInclusive<usize>, Hints>>,
}

/// An underlined range, with what its tooltip shows.
#[derive(Clone, PartialEq)]
pub struct Mark {
    pub start: u32,
    pub end: u32,
    /// `error`, `warning` or `info`.
    pub severity: &'static str,
    pub message: String,
    /// The labels of its buttons.
    pub actions: Vec<String>,
}

/// A way to command an editor from outside. Keep one in a `use_memo`, and pass it as `handle`.
#[derive(Clone, Default)]
pub struct EditorHandle(Rc<RefCell<Attachment>>);

#[derive(Default)]
struct Attachment {
    view: Option<View>,
    waiting_reveal: Option<(u32, u32)>,
}

impl EditorHandle {
    /// Selects a range and scrolls to it. An editor that is not drawn yet does so when it appears.
    pub fn reveal(&self, start: u32, end: u32) {
        match self.view() {
            Some(view) => view.reveal(start, end),
            None => self.0.borrow_mut().waiting_reveal = Some((start, end)),
        }
    }

    pub fn open_search(&self) {
        if let Some(view) = self.view() {
            view.open_search();
        }
    }

    fn view(&self) -> Option<View> {
        self.0.borrow().view.clone()
    }

    fn attach(&self, view: Option<View>) {
        let old = self.0.replace(Attachment {
            view,
            waiting_reveal: None,
        });
        if let Some((start, end)) = old.waiting_reveal {
            self.reveal(start, end);
        }
    }
}

impl PartialEq for EditorHandle {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// What the view holds. JavaScript calls back into this, at any time.
#[derive(Default)]
struct Shown {
    text: RefCell<Arc<String>>,
    annotations: RefCell<Rc<Annotations>>,
}

pub struct Editor {
    parent: NodeRef,
    view: Option<View>,
    shown: Rc<Shown>,
    on_change: Closure<dyn Fn(JsValue, String)>,
    on_action: Closure<dyn Fn(usize, usize)>,
    hints: Closure<dyn Fn(usize, usize) -> Array>,
}

impl Component for Editor {
    type Message = (Arc<String>, EditKind);
    type Properties = EditorProps;

    fn create(context: &Context<Self>) -> Self {
        let shown = Rc::<Shown>::default();
        let (link, own) = (context.link().clone(), shown.clone());
        let on_change = move |patch: JsValue, kind: String| {
            let kind = match kind.as_str() {
                "typed" => EditKind::Typed,
                "replaced" => EditKind::ReplacedAll,
                _ => EditKind::Pasted,
            };
            let text = Arc::new(patch::from_js(patch).apply(&own.text.borrow()));
            own.text.replace(text.clone());
            link.send_message((text, kind));
        };
        let own = shown.clone();
        let on_action = move |mark, action| {
            let annotations = own.annotations.borrow().clone();
            annotations.onaction.emit((mark, action));
        };
        let own = shown.clone();
        let hints = move |first, last| {
            let annotations = own.annotations.borrow().clone();
            let hints = annotations
                .hints
                .iter()
                .flat_map(|hints| hints.emit(first..=last));
            hints
                .map(|(line, hint)| Array::of2(&line.into(), &hint.into()))
                .collect()
        };
        Editor {
            parent: NodeRef::default(),
            view: None,
            shown,
            on_change: Closure::new(on_change),
            on_action: Closure::new(on_action),
            hints: Closure::new(hints),
        }
    }

    fn update(&mut self, context: &Context<Self>, change: Self::Message) -> bool {
        context.props().onchange.emit(change);
        false
    }

    fn changed(&mut self, context: &Context<Self>, old: &EditorProps) -> bool {
        let (Some(view), new) = (&self.view, context.props()) else {
            return false;
        };
        // A keystroke's own echo is not copied back into the view.
        let is_echo = Arc::ptr_eq(&new.value, &self.shown.text.borrow());
        if !is_echo && !Arc::ptr_eq(&new.value, &old.value) {
            self.shown.text.replace(new.value.clone());
            view.set_text(&new.value);
        }
        if (new.language, &new.label, &new.placeholder)
            != (old.language, &old.label, &old.placeholder)
        {
            view.set_names(&new.label, &new.placeholder, &phrases(new.language));
        }
        self.annotate(view, new);
        false
    }

    fn view(&self, _: &Context<Self>) -> Html {
        html! { <div class="editor" ref={&self.parent} /> }
    }

    fn rendered(&mut self, context: &Context<Self>, _first: bool) {
        let (None, Some(parent)) = (&self.view, self.parent.cast::<Element>()) else {
            return;
        };
        let props = context.props();
        self.shown.text.replace(props.value.clone());
        let view = View::new(
            &parent,
            &props.value,
            props.is_read_only,
            &self.on_change,
            &self.on_action,
            &self.hints,
        );
        view.set_names(&props.label, &props.placeholder, &phrases(props.language));
        self.annotate(&view, props);
        props.handle.attach(Some(view.clone()));
        self.view = Some(view);
    }

    fn destroy(&mut self, context: &Context<Self>) {
        let Some(view) = self.view.take() else { return };
        // A successor may have taken the handle over already.
        if context.props().handle.view().as_ref() == Some(&view) {
            context.props().handle.attach(None);
        }
        view.destroy();
    }
}

impl Editor {
    fn annotate(&self, view: &View, props: &EditorProps) {
        let Some(annotations) = &props.annotations else {
            return;
        };
        let old = self.shown.annotations.replace(annotations.clone());
        if !Rc::ptr_eq(&old, annotations) {
            view.annotate(&annotations.marks.iter().map(mark_to_js).collect());
        }
    }
}

fn mark_to_js(mark: &Mark) -> Array {
    let actions: Array = mark.actions.iter().map(JsValue::from).collect();
    Array::of5(
        &mark.start.into(),
        &mark.end.into(),
        &mark.severity.into(),
        &(&mark.message).into(),
        &actions,
    )
}

/// CodeMirror's own words, by their English.
fn phrases(language: Language) -> Object {
    let phrases = Object::new();
    for (english, phrase) in [
        ("Find", language.editor_find()),
        ("Replace", language.editor_replace_with()),
        ("next", language.editor_next()),
        ("previous", language.editor_previous()),
        ("all", language.editor_select_all()),
        ("match case", language.editor_match_case()),
        ("regexp", language.editor_regexp()),
        ("by word", language.editor_whole_word()),
        ("replace", language.editor_replace()),
        ("replace all", language.editor_replace_all()),
        ("close", language.ui_close()),
        ("Fold line", language.editor_fold()),
        ("Unfold line", language.editor_unfold()),
        ("unfold", language.editor_unfold()),
        ("folded code", language.editor_folded()),
    ] {
        _ = Reflect::set(&phrases, &english.into(), &phrase.to_string().into());
    }
    phrases
}

#[wasm_bindgen(js_namespace = podfitBridge)]
extern "C" {
    #[wasm_bindgen(js_name = Editor)]
    #[derive(Clone, PartialEq)]
    type View;

    #[wasm_bindgen(constructor, js_class = Editor)]
    fn new(
        parent: &Element,
        text: &str,
        is_read_only: bool,
        on_change: &Closure<dyn Fn(JsValue, String)>,
        on_action: &Closure<dyn Fn(usize, usize)>,
        hints: &Closure<dyn Fn(usize, usize) -> Array>,
    ) -> View;
    #[wasm_bindgen(method, js_name = setNames)]
    fn set_names(view: &View, label: &str, placeholder: &str, phrases: &Object);
    #[wasm_bindgen(method, js_name = setText)]
    fn set_text(view: &View, text: &str);
    #[wasm_bindgen(method)]
    fn annotate(view: &View, marks: &Array);
    #[wasm_bindgen(method)]
    fn reveal(view: &View, start: u32, end: u32);
    #[wasm_bindgen(method, js_name = openSearch)]
    fn open_search(view: &View);
    #[wasm_bindgen(method)]
    fn destroy(view: &View);
}
