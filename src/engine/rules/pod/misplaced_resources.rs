//! Requests or limits under a misspelt key, or in the wrong place.

use crate::engine::facts::Facts;
use crate::engine::model::{Cause, FieldError, UnknownFieldHint};
use crate::engine::rules::fix::{Editor, Fix};
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::{Language, Phrase};

pub const RULE: Rule = Rule {
    name: "misplaced-resources",
    severity: Severity::Error,
    check,
    title: Language::misplaced_resources_title,
    explanation: Language::misplaced_resources_why,
    example: "containers:\n- name: app\n  image: app\n  requests:\n    cpu: 100m\n    memory: 128Mi\n",
};

fn check(facts: &Facts, findings: &mut Findings) {
    for (object, workload) in facts.judged() {
        for error in &object.field_errors {
            if error.hides_resources()
                && let Some((message, fix)) = explain(facts, error)
                && findings.is_first_at(error.span)
            {
                findings
                    .add(error.span, workload, message)
                    .reasons([error.sentence.clone()])
                    .fixes(fix);
            }
        }
    }
}

fn explain(facts: &Facts, error: &FieldError) -> Option<(Phrase, Option<Fix>)> {
    let language = facts.settings.language;
    let key = facts.text_at(error.span).trim_matches(['"', '\'']);
    let mut editor = Editor::everywhere(facts);
    let (message, edited, title) = match &error.cause {
        Cause::UnknownField(UnknownFieldHint::Misspelt { wanted, .. }) => {
            let edited = editor.set_scalar(error.span, wanted);
            (
                language.misspelt_key(key, wanted),
                edited,
                language.fix_write(wanted),
            )
        }
        Cause::UnknownField(UnknownFieldHint::Misplaced {
            home,
            entries,
            into,
            under,
        }) => {
            let edited = into.and_then(|into| editor.move_entries(entries, into, under));
            (
                language.misplaced_key(key, home),
                edited,
                language.fix_move(home),
            )
        }
        Cause::WrongType { correction, .. } => {
            let edited = correction
                .as_ref()
                .and_then(|text| editor.replace(error.span, text));
            (
                language.misshapen_resources(),
                edited,
                language.fix_make_mapping(),
            )
        }
        _ => return None,
    };
    let has_one_reading = match &error.cause {
        Cause::UnknownField(UnknownFieldHint::Misspelt { is_certain, .. }) => *is_certain,
        // A bare `cpu` may be a request or a limit.
        Cause::UnknownField(_) => matches!(key, "resources" | "requests" | "limits"),
        _ => true,
    };
    let fix = edited.and_then(|()| editor.finish(title));
    Some((message, fix.map(|fix| fix.automatic_if(has_one_reading))))
}
