//! How views get reports and answers.

use std::rc::Rc;

use js_sys::Uint8Array;
use yew::prelude::*;

use super::client;
use crate::engine::query::Query;
use crate::engine::report::Report;
use crate::engine::session::{EncodedQuery, Input, Slot};
use crate::engine::source::HOUSE_RULES;

/// The analysis of a slot, as far as it has come. It is cheap to clone and to compare, so pass it
/// as a prop or a context.
#[derive(Clone)]
pub struct Analysed {
    pub slot: Slot,
    /// The latest report, which stays until the next replaces it. None before the first, and after
    /// a failure.
    pub report: Option<Rc<Report>>,
    /// What `report` was made from: its offsets count in these sources.
    pub input: Rc<Input>,
    /// A report of newer input is on its way.
    pub pending: bool,
    /// How much of that input has been read, once the wait is long enough to see.
    pub percent: Option<u8>,
    /// The engine failed on the latest input. It starts afresh with the next.
    pub failed: bool,
}

impl Analysed {
    /// Whether the source with this name is one that Manifest's editor can show and fix.
    pub fn is_in_editor(&self, file: &str) -> bool {
        let is_open = || {
            self.input
                .sources
                .iter()
                .any(|source| &*source.name == file)
        };
        self.slot == Slot::Manifest && file != HOUSE_RULES && is_open()
    }
}

impl PartialEq for Analysed {
    fn eq(&self, other: &Self) -> bool {
        let key = |own: &Self| {
            (
                own.slot,
                own.report.as_ref().map(Rc::as_ptr),
                own.pending,
                own.percent,
                own.failed,
            )
        };
        key(self) == key(other)
    }
}

/// Has `input` analysed whenever it changes. One component at a time may use a slot; its report
/// outlives the component.
///
/// Keep each `Source` in state and clone it: one that is made anew on every render is compared and
/// sent anew.
#[hook]
pub fn use_report(slot: Slot, input: &Input) -> Analysed {
    let redraw = use_force_update();
    client::analyse(slot, input, Callback::from(move |()| redraw.force_update()));
    let client::Status {
        result,
        wanted,
        percent,
        failed,
    } = client::status(slot);
    let is_current = result
        .as_ref()
        .zip(wanted)
        .is_some_and(|((_, input), wanted)| Rc::ptr_eq(input, &wanted));
    let (report, input) = result.unzip();
    Analysed {
        slot,
        report,
        input: input.unwrap_or_default(),
        pending: !is_current && !failed,
        percent,
        failed,
    }
}

/// The answer to `question`, which is asked again of every new report. Mount the caller only when
/// the answer is to be seen.
///
/// It is none until the first answer comes. After that the last answer stays until the next one, so
/// that nothing flickers.
#[hook]
pub fn use_answer<Q: Query>(analysed: &Analysed, query: &Q) -> Option<Rc<Q::Answer>>
where
    Q::Answer: 'static,
{
    let bytes = use_encoded_answer(analysed, EncodedQuery::new(query));
    let decoded = use_memo(bytes, |Encoded(bytes)| {
        postcard::from_bytes(bytes).ok().map(Rc::new)
    });
    (*decoded).clone()
}

#[derive(Clone, Default, PartialEq)]
struct Encoded(Rc<Vec<u8>>);

/// The part of [`use_answer`] that need not be compiled once for each question.
#[hook]
fn use_encoded_answer(analysed: &Analysed, query: EncodedQuery) -> Encoded {
    let answer = use_state(Encoded::default);
    let setter = answer.setter();
    use_effect_with((analysed.clone(), query), move |(analysed, query)| {
        if analysed.report.is_some() && !analysed.pending {
            let keep = move |bytes: Option<Uint8Array>| {
                setter.set(Encoded(Rc::new(
                    bytes.map(|bytes| bytes.to_vec()).unwrap_or_default(),
                )));
            };
            client::ask(analysed.slot, query.clone(), keep.into());
        }
    });
    (*answer).clone()
}
