//! Building elements, and turning phrases into them.

use std::rc::Rc;

use crate::web::ui::focus;
use yew::prelude::*;
use yew::virtual_dom::{Listener, ListenerKind, VList, VTag, VText};

use crate::text::{Phrase, Style};

/// An element being built: `el("p", "note").attr("id", "hint").with(phrase).html()`.
pub struct Tag(Box<VTag>);

/// Starts an element. `class` may be empty.
#[inline(never)]
pub fn el(name: &'static str, class: &'static str) -> Tag {
    let tag = Tag(Box::new(VTag::new(name)));
    if class.is_empty() {
        tag
    } else {
        tag.attr("class", class)
    }
}

impl Tag {
    pub fn attr(self, name: &'static str, value: impl Into<AttrValue>) -> Tag {
        self.set(name, value.into())
    }

    /// An attribute that counts by being there, such as `disabled`.
    pub fn flag(self, name: &'static str, present: bool) -> Tag {
        if present { self.attr(name, "") } else { self }
    }

    /// An ARIA state, which is always there.
    pub fn state(self, name: &'static str, on: bool) -> Tag {
        self.attr(name, if on { "true" } else { "false" })
    }

    /// Its name for a screen reader.
    pub fn label(self, name: &Phrase) -> Tag {
        self.attr("aria-label", name.to_string())
    }

    /// Adds a child.
    pub fn with(self, child: impl Content) -> Tag {
        self.push(child.html())
    }

    /// Keeps its state when its siblings come, go or move. Give a key to all of them or to none.
    pub fn key(mut self, key: &str) -> Tag {
        self.0.key = Some(key.into());
        self
    }

    pub fn node(mut self, node: &NodeRef) -> Tag {
        self.0.node_ref = node.clone();
        self
    }

    #[inline(never)]
    pub fn on(mut self, kind: ListenerKind, callback: Callback<Event>) -> Tag {
        self.0.add_listener(Rc::new(Handler { kind, callback }));
        self
    }

    #[inline(never)]
    pub fn onclick(self, callback: Callback<()>) -> Tag {
        self.on(ListenerKind::onclick, callback.reform(|_| ()))
    }

    /// For what is a property of the element and not an attribute, such as an input's value.
    pub(super) fn inner(&mut self) -> &mut VTag {
        &mut self.0
    }

    #[inline(never)]
    fn set(mut self, name: &'static str, value: AttrValue) -> Tag {
        self.0.add_attribute(name, value);
        self
    }

    #[inline(never)]
    fn push(mut self, child: Html) -> Tag {
        self.0.add_child(child);
        self
    }
}

/// Brings the element with this id to the top of the window, and focuses it.
pub fn go_to(id: &'static str) -> Callback<()> {
    Callback::from(move |()| {
        focus(id)
            .iter()
            .for_each(|element| element.scroll_into_view())
    })
}

struct Handler {
    kind: ListenerKind,
    callback: Callback<Event>,
}

impl Listener for Handler {
    fn kind(&self) -> ListenerKind {
        self.kind.clone()
    }

    fn handle(&self, event: Event) {
        self.callback.emit(event);
    }

    fn passive(&self) -> bool {
        self.kind == ListenerKind::onscroll
    }
}

/// What can stand inside an element. Text always stays text.
pub trait Content {
    fn html(self) -> Html;
}

impl Content for Html {
    fn html(self) -> Html {
        self
    }
}

impl Content for Tag {
    #[inline(never)]
    fn html(self) -> Html {
        (*self.0).into()
    }
}

impl Content for String {
    #[inline(never)]
    fn html(self) -> Html {
        VText::new(self).into()
    }
}

impl Content for &str {
    #[inline(never)]
    fn html(self) -> Html {
        self.to_owned().html()
    }
}

impl Content for &Phrase {
    #[inline(never)]
    fn html(self) -> Html {
        let piece = |(style, text): (Style, &str)| match style {
            Style::Plain => text.html(),
            Style::Name => el("b", "").with(text).html(),
            Style::Code => el("code", "").with(text).html(),
        };
        self.pieces().map(piece).collect::<Vec<_>>().html()
    }
}

impl Content for Phrase {
    #[inline(never)]
    fn html(self) -> Html {
        (&self).html()
    }
}

/// `None` still takes a place, so that its siblings keep theirs, and with it their state.
impl<C: Content> Content for Option<C> {
    fn html(self) -> Html {
        self.map(C::html).unwrap_or_default()
    }
}

impl Content for Vec<Html> {
    #[inline(never)]
    fn html(self) -> Html {
        VList::from(self).into()
    }
}
