//! CodeMirror as a Yew component. Every offset counts UTF-8 bytes in the `value` that it was given.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct EditorProps {
    /// The accessible name.
    pub label: AttrValue,
    /// The text. Changing it from outside is one step that the user can undo.
    pub value: Rc<str>,
    pub onchange: Callback<Rc<str>>,
    #[prop_or_default]
    pub placeholder: AttrValue,
    /// Underlines. They follow the text as it is edited, until others are given: give none that were made for an older text.
    #[prop_or_default]
    pub marks: Rc<Vec<Mark>>,
    /// The user chose an action in a mark's tooltip: the index of the mark, and of the action in it.
    #[prop_or_default]
    pub onaction: Callback<(usize, usize)>,
    #[prop_or_default]
    pub handle: EditorHandle,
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
    /// Selects a range and scrolls to it. An editor that is not on screen yet does so when it appears.
    pub fn reveal(&self, start: u32, end: u32) {
        match self.view() {
            Some(view) => view.reveal(start, end),
            None => self.0.borrow_mut().waiting_reveal = Some((start, end)),
        }
    }

    fn view(&self) -> Option<View> {
        self.0.borrow().view.clone()
    }

    fn attach(&self, view: Option<View>) {
        if let Some((start, end)) = self
            .0
            .replace(Attachment {
                view,
                waiting_reveal: None,
            })
            .waiting_reveal
        {
            self.reveal(start, end);
        }
    }
}

impl PartialEq for EditorHandle {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

pub struct Editor {
    parent: NodeRef,
    view: Option<View>,
    /// What the view holds, so that a keystroke's own echo is not copied back into it.
    shown: Rc<str>,
    on_change: Closure<dyn Fn(String)>,
    on_action: Closure<dyn Fn(usize, usize)>,
}

pub enum Message {
    Typed(String),
    Chose(usize, usize),
}

impl Component for Editor {
    type Message = Message;
    type Properties = EditorProps;

    fn create(context: &Context<Self>) -> Self {
        let (typing, choosing) = (context.link().clone(), context.link().clone());
        Editor {
            parent: NodeRef::default(),
            view: None,
            shown: context.props().value.clone(),
            on_change: Closure::new(move |text| typing.send_message(Message::Typed(text))),
            on_action: Closure::new(move |mark, action| {
                choosing.send_message(Message::Chose(mark, action))
            }),
        }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Typed(text) => {
                self.shown = text.into();
                context.props().onchange.emit(self.shown.clone());
            }
            Message::Chose(mark, action) => context.props().onaction.emit((mark, action)),
        }
        false
    }

    fn changed(&mut self, context: &Context<Self>, old: &EditorProps) -> bool {
        let (Some(view), new) = (&self.view, context.props()) else {
            return false;
        };
        if !Rc::ptr_eq(&new.value, &old.value) && !Rc::ptr_eq(&new.value, &self.shown) {
            self.shown = new.value.clone();
            view.set_text(&new.value);
        }
        if new.label != old.label || new.placeholder != old.placeholder {
            view.set_names(&new.label, &new.placeholder);
        }
        if !Rc::ptr_eq(&new.marks, &old.marks) {
            view.set_marks(&marks_to_js(&new.marks));
        }
        if new.handle != old.handle {
            old.handle.attach(None);
            new.handle.attach(Some(view.clone()));
        }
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
        self.shown = props.value.clone();
        let view = View::new(&parent, &props.value, &self.on_change, &self.on_action);
        view.set_names(&props.label, &props.placeholder);
        view.set_marks(&marks_to_js(&props.marks));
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

fn marks_to_js(marks: &[Mark]) -> Array {
    let mark_to_js = |mark: &Mark| {
        let actions: Array = mark.actions.iter().map(JsValue::from).collect();
        Array::of5(
            &mark.start.into(),
            &mark.end.into(),
            &mark.severity.into(),
            &(&mark.message).into(),
            &actions,
        )
    };
    marks.iter().map(mark_to_js).collect()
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
        on_change: &Closure<dyn Fn(String)>,
        on_action: &Closure<dyn Fn(usize, usize)>,
    ) -> View;
    #[wasm_bindgen(method, js_name = setNames)]
    fn set_names(view: &View, label: &str, hint: &str);
    #[wasm_bindgen(method, js_name = setText)]
    fn set_text(view: &View, text: &str);
    #[wasm_bindgen(method, js_name = setMarks)]
    fn set_marks(view: &View, marks: &Array);
    #[wasm_bindgen(method)]
    fn reveal(view: &View, start: u32, end: u32);
    #[wasm_bindgen(method)]
    fn destroy(view: &View);
}
