//! The page's end of the worker: what was sent, who waits for what, and starting again after a
//! failure.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use yew::Callback;

use crate::engine::report::Report;
use crate::engine::session::{EncodedQuery, Encoding, Input, Patch, Request, Slot, Task, Ticket};
use crate::web::bridge::patch;

/// Where the analysis of a slot stands.
#[derive(Clone, Default)]
pub struct Status {
    /// The latest report, and the input that it is of.
    pub result: Option<(Rc<Report>, Rc<Input>)>,
    /// The latest input.
    pub wanted: Option<Rc<Input>>,
    pub percent: Option<u8>,
    pub failed: bool,
}

/// Analyses `input` unless it is the slot's latest already, and tells `watcher` whenever the slot's
/// status changes.
pub fn analyse(slot: Slot, input: &Input, watcher: Callback<()>) {
    with(|client| {
        let view = &mut client.views[slot as usize];
        view.watcher = watcher;
        if view.status.wanted.as_deref() != Some(input) {
            let input = Rc::new(input.clone());
            view.status = Status {
                result: view.status.result.take(),
                wanted: Some(input.clone()),
                ..Status::default()
            };
            client.waiting.retain(|job| job.slot != slot);
            client.send(slot, Order::Report(input));
        }
    });
}

pub fn status(slot: Slot) -> Status {
    with(|client| client.views[slot as usize].status.clone())
}

/// Puts a question to the slot's latest analysis. A newer input cancels it, and then `reply` is not
/// called.
pub fn ask(slot: Slot, query: EncodedQuery, reply: Reply) {
    with(|client| {
        let View { status, sent, .. } = &client.views[slot as usize];
        // A worker that has been restarted knows nothing.
        if let (None, Some(input)) = (sent, status.wanted.clone()) {
            client.send(slot, Order::Restore(input));
        }
        client.send(slot, Order::Answer(query, reply));
    });
}

/// Analyses `input`, whose empty sources stand for the JavaScript strings `texts`, which thus skip
/// the page's own memory.
pub fn analyse_message(input: Input, texts: Array, reply: Reply) {
    with(|client| client.send(Slot::Message, Order::Json(Rc::new(input), texts, reply)));
}

/// Takes the bytes of a result, or none if the engine failed.
type Reply = Callback<Option<Uint8Array>>;

#[derive(Default)]
struct Client {
    worker: Option<Worker>,
    last_ticket: Ticket,
    waiting: Vec<Job>,
    views: [View; Slot::COUNT],
}

#[derive(Default)]
struct View {
    status: Status,
    /// The last input that the present worker was sent.
    sent: Option<Rc<Input>>,
    watcher: Callback<()>,
}

struct Job {
    ticket: Ticket,
    slot: Slot,
    order: Order,
}

enum Order {
    Report(Rc<Input>),
    /// An analysis whose report the page has already.
    Restore(Rc<Input>),
    Json(Rc<Input>, Array, Reply),
    Answer(EncodedQuery, Reply),
}

thread_local!(static CLIENT: RefCell<Client> = RefCell::default());

/// Callbacks may call back in, so they are never run inside this.
fn with<T>(action: impl FnOnce(&mut Client) -> T) -> T {
    CLIENT.with_borrow_mut(action)
}

impl Client {
    fn send(&mut self, slot: Slot, order: Order) {
        let sent = &mut self.views[slot as usize].sent;
        let (task, texts) = match &order {
            Order::Answer(query, _) => (Task::Ask(query.clone()), Array::new()),
            Order::Report(input) | Order::Restore(input) => {
                let (task, texts) = Task::analyse(
                    input,
                    sent.replace(input.clone()).as_deref(),
                    Encoding::Postcard,
                );
                (task, texts.iter().map(patch::to_js).collect())
            }
            Order::Json(input, given, _) => {
                let (task, texts) = Task::analyse(input, None, Encoding::Json);
                let mut given = given.iter();
                let string = |text: &Patch<&str>| match text.middle {
                    "" => given.next().unwrap_or_default(),
                    whole => whole.into(),
                };
                (task, texts.iter().map(string).collect())
            }
        };
        self.last_ticket = self.last_ticket.wrapping_add(1);
        let request = postcard::to_allocvec(&Request {
            ticket: self.last_ticket,
            slot,
            task,
        })
        .unwrap_or_default();
        self.worker
            .get_or_insert_with(start_worker)
            .send(request, &texts);
        self.waiting.push(Job {
            ticket: self.last_ticket,
            slot,
            order,
        });
        show_activity(true);
    }

    fn take(&mut self, ticket: Ticket) -> Option<Job> {
        Some(
            self.waiting
                .remove(self.waiting.iter().position(|job| job.ticket == ticket)?),
        )
    }
}

fn start_worker() -> Worker {
    let on_progress = Closure::<dyn Fn(Ticket, u8)>::new(progressed).into_js_value();
    let on_result = Closure::<dyn Fn(Ticket, Uint8Array)>::new(finished).into_js_value();
    let on_failure = Closure::<dyn Fn(Option<Ticket>)>::new(failed).into_js_value();
    Worker::new(on_progress, on_result, on_failure)
}

fn progressed(ticket: Ticket, percent: u8) {
    let slot = with(|client| {
        client
            .waiting
            .iter()
            .find(|job| job.ticket == ticket && matches!(job.order, Order::Report(_)))
            .map(|job| job.slot)
    });
    if let Some(slot) = slot {
        update(slot, &|status| status.percent = Some(percent));
    }
}

fn finished(ticket: Ticket, bytes: Uint8Array) {
    if let Some(job) = with(|client| client.take(ticket)) {
        deliver(job, Some(bytes));
    }
}

/// The worker is gone. The job that it was on fails, and the others go to a new one; if it was on
/// none, all fail.
fn failed(culprit: Option<Ticket>) {
    let jobs = with(|client| {
        client.worker = None;
        client.views.iter_mut().for_each(|view| view.sent = None);
        std::mem::take(&mut client.waiting)
    });
    let mut lost = Vec::new();
    for job in jobs {
        // What waits behind a view's failed analysis would only bring it about again.
        let is_doomed =
            job.slot != Slot::Message && lost.iter().any(|lost: &Job| lost.slot == job.slot);
        match job.order {
            _ if is_doomed || culprit.is_none_or(|ticket| ticket == job.ticket) => lost.push(job),
            Order::Answer(query, reply) => ask(job.slot, query, reply),
            order => with(|client| client.send(job.slot, order)),
        }
    }
    lost.into_iter().for_each(|job| deliver(job, None));
}

fn deliver(job: Job, bytes: Option<Uint8Array>) {
    show_activity(with(|client| !client.waiting.is_empty()));
    match job.order {
        Order::Restore(_) => {}
        // Its view would otherwise wait for ever.
        Order::Answer(..) if bytes.is_none() => update(job.slot, &|status| status.failed = true),
        Order::Json(.., reply) | Order::Answer(_, reply) => reply.emit(bytes),
        Order::Report(input) => {
            let report =
                bytes.and_then(|bytes| postcard::from_bytes::<Report>(&bytes.to_vec()).ok());
            let result = report.map(|report| (Rc::new(report), input));
            update(job.slot, &|status| {
                (status.result, status.percent, status.failed) =
                    (result.clone(), None, result.is_none());
            });
        }
    }
}

fn update(slot: Slot, change: &dyn Fn(&mut Status)) {
    let watcher = with(|client| {
        let view = &mut client.views[slot as usize];
        change(&mut view.status);
        view.watcher.clone()
    });
    watcher.emit(());
}

/// Tells style sheets and tests whether the engine has work.
fn show_activity(is_busy: bool) {
    let activity = if is_busy { "busy" } else { "idle" };
    _ = gloo_utils::document_element().set_attribute("data-engine", activity);
}

#[wasm_bindgen(js_namespace = podfitBridge)]
extern "C" {
    #[wasm_bindgen(js_name = EngineWorker)]
    type Worker;

    #[wasm_bindgen(constructor, js_class = EngineWorker)]
    fn new(on_progress: JsValue, on_result: JsValue, on_failure: JsValue) -> Worker;
    #[wasm_bindgen(method)]
    fn send(worker: &Worker, request: Vec<u8>, texts: &Array);
}
