use serde_json::Value;

use super::*;
use crate::engine::source::Source;

fn pods(name: &str, count: usize) -> Source {
    let pod = |index| {
        format!(
            "apiVersion: v1\nkind: Pod\nmetadata: {{name: {name}-{index}}}\nspec: {{containers: [{{name: c, image: i}}]}}\n"
        )
    };
    Source::new(name, (0..count).map(pod).collect::<Vec<_>>().join("---\n"))
}

fn input(sources: &[&Source]) -> Input {
    Input {
        sources: sources.iter().copied().cloned().collect(),
        ..Input::default()
    }
}

fn owned(patch: &Patch<&str>) -> Patch<String> {
    Patch {
        head: patch.head,
        middle: patch.middle.to_owned(),
        tail: patch.tail,
    }
}

/// Sends a request as the page does, and returns how many texts went with it.
fn send(
    session: &mut Session,
    ticket: Ticket,
    slot: Slot,
    input: &Input,
    previous: Option<&Input>,
) -> usize {
    let (task, texts) = Task::analyse(input, previous, Encoding::Json);
    let bytes = postcard::to_allocvec(&Request { ticket, slot, task }).unwrap();
    session.receive(
        postcard::from_bytes(&bytes).unwrap(),
        texts.iter().map(owned).collect(),
    );
    texts.len()
}

/// Each finished request with its report, when every turn is one step long.
fn finish(session: &mut Session) -> Vec<(Ticket, Value)> {
    let mut finished = Vec::new();
    while let Some(ticket) = session.next_ticket() {
        if let Some(Outcome::Done(json)) = session.take_turn(&mut || true) {
            finished.push((ticket, serde_json::from_slice(&json).unwrap()));
        }
    }
    finished
}

fn workload_counts(session: &mut Session) -> Vec<(Ticket, usize)> {
    let count =
        |(ticket, report): (Ticket, Value)| (ticket, report["workloads"].as_array().unwrap().len());
    finish(session).into_iter().map(count).collect()
}

#[test]
fn a_newer_request_cancels_an_older_one_of_its_slot() {
    let mut session = Session::default();
    send(
        &mut session,
        1,
        Slot::Manifest,
        &input(&[&pods("a", 9)]),
        None,
    );
    session.take_turn(&mut || true);
    send(
        &mut session,
        2,
        Slot::Manifest,
        &input(&[&pods("a", 4)]),
        None,
    );
    assert_eq!(workload_counts(&mut session), [(2, 4)]);
}

#[test]
fn a_short_job_overtakes_a_long_one_of_another_slot() {
    let mut session = Session::default();
    send(
        &mut session,
        1,
        Slot::Manifest,
        &input(&[&pods("a", 20)]),
        None,
    );
    send(
        &mut session,
        2,
        Slot::Calculator,
        &input(&[&pods("b", 1)]),
        None,
    );
    assert_eq!(workload_counts(&mut session), [(2, 1), (1, 20)]);
}

#[test]
fn every_message_is_answered_in_order() {
    let mut session = Session::default();
    for (ticket, count) in [(1, 7), (2, 1), (3, 3)] {
        send(
            &mut session,
            ticket,
            Slot::Message,
            &input(&[&pods("a", count)]),
            None,
        );
    }
    assert_eq!(workload_counts(&mut session), [(1, 7), (2, 1), (3, 3)]);
}

#[test]
fn only_changed_texts_are_sent_even_after_a_cancelled_request() {
    let mut session = Session::default();
    let (a, b, c) = (pods("a", 1), pods("b", 2), pods("c", 4));
    let (first, second) = (input(&[&a, &b]), input(&[&b, &c, &a]));
    assert_eq!(send(&mut session, 1, Slot::Manifest, &first, None), 2);
    assert_eq!(
        send(&mut session, 2, Slot::Manifest, &second, Some(&first)),
        1
    );
    assert_eq!(workload_counts(&mut session), [(2, 7)]);
}

#[test]
fn progress_rises_across_both_sides_of_a_comparison() {
    let mut session = Session::default();
    let both = Input {
        before: Some(vec![pods("a", 5)]),
        ..input(&[&pods("a", 5)])
    };
    send(&mut session, 1, Slot::Compare, &both, None);
    let mut seen = Vec::new();
    while let Some(Outcome::Working { percent }) = session.take_turn(&mut || true) {
        seen.push(percent);
    }
    assert!(
        seen.is_sorted() && seen.contains(&50) && seen.ends_with(&[100]),
        "{seen:?}"
    );
}

#[test]
fn a_question_waits_for_the_analysis_before_it() {
    let mut session = Session::default();
    let ask = |ticket| {
        let query = EncodedQuery::new(&crate::engine::redact::Redact::default());
        Request {
            ticket,
            slot: Slot::Manifest,
            task: Task::Ask(query),
        }
    };
    session.receive(ask(1), Vec::new());
    assert_eq!(
        session.take_turn(&mut || true),
        Some(Outcome::Done(Vec::new()))
    );

    send(
        &mut session,
        2,
        Slot::Manifest,
        &input(&[&pods("a", 3)]),
        None,
    );
    session.receive(ask(3), Vec::new());
    let turns =
        std::iter::from_fn(|| Some((session.next_ticket()?, session.take_turn(&mut || true)?)));
    assert!(matches!(turns.last(), Some((3, Outcome::Done(answer))) if !answer.is_empty()));
}

#[test]
fn a_patch_is_short_and_never_cuts_a_character() {
    let old = "容器 é ".repeat(40);
    for (at, _) in old.char_indices() {
        for inserted in ["", "宾", "x"] {
            let new = [
                &old[..at],
                inserted,
                old[at..].strip_prefix(|_| true).unwrap(),
            ]
            .concat();
            let patch = Patch::between(&old, &new);
            assert!(patch.middle.len() < 24, "{}", patch.middle);
            assert_eq!(owned(&patch).apply(&old), new);
        }
    }
}

#[test]
fn an_edit_is_applied_to_the_text_that_stood_in_its_place() {
    let (mut session, kept) = (Session::default(), pods("a", 2));
    let (first, second) = (
        input(&[&kept, &pods("b", 3)]),
        input(&[&kept, &pods("b", 5)]),
    );
    send(&mut session, 1, Slot::Manifest, &first, None);
    send(&mut session, 2, Slot::Manifest, &second, Some(&first));
    assert_eq!(workload_counts(&mut session), [(2, 7)]);
}

fn with_a_plan() -> Input {
    let mut input = input(&[&pods("a", 40)]);
    input.settings.plan.provider = crate::engine::model::Provider::Eks;
    input
}

#[test]
fn a_plan_is_made_in_turns_that_tell_their_progress() {
    let (mut session, input) = (Session::default(), with_a_plan());
    send(&mut session, 1, Slot::Manifest, &input, None);
    let mut percents = Vec::new();
    let json = loop {
        match session.take_turn(&mut || true).unwrap() {
            Outcome::Working { percent } => percents.push(percent),
            Outcome::Done(json) => break json,
        }
    };
    assert!(percents.is_sorted() && percents.last() > Some(&50));
    let in_one_go = crate::analyze(&input.sources, &input.settings);
    let in_turns: Value = serde_json::from_slice(&json).unwrap();
    assert_eq!(in_turns["plan"]["options"].as_array().unwrap().len(), 10);
    assert_eq!(in_turns["plan"], serde_json::json!(in_one_go.plan));

    let bytes = postcard::to_allocvec(&in_one_go).unwrap();
    let on_the_page: crate::Report = postcard::from_bytes(&bytes).unwrap();
    let pools = |report: crate::Report| report.plan.unwrap().options.remove(0).pool;
    assert_eq!(pools(on_the_page), pools(in_one_go));
}

#[test]
fn a_plan_is_given_up_for_a_newer_request() {
    let mut session = Session::default();
    send(&mut session, 1, Slot::Manifest, &with_a_plan(), None);
    while matches!(
        session.take_turn(&mut || true),
        Some(Outcome::Working { percent: ..20 })
    ) {}
    send(
        &mut session,
        2,
        Slot::Manifest,
        &input(&[&pods("a", 40)]),
        None,
    );
    let plans: Vec<_> = finish(&mut session)
        .into_iter()
        .map(|(ticket, mut report)| (ticket, report["plan"].take()))
        .collect();
    assert_eq!(plans, [(2, Value::Null)]);
}
