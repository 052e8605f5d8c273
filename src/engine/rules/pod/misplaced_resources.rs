//! Requests or limits under a misspelt key, or in the wrong place.

use crate::engine::facts::Facts;
use crate::engine::model::{Cause, UnknownFieldHint};
use crate::engine::rules::fix::Editor;
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "misplaced-resources",
    severity: Severity::Error,
    check,
    title: Language::misplaced_resources_title,
    explanation: Language::misplaced_resources_why,
    example: "containers:\n- name: app\n  image: app\n  requests:\n    cpu: 100m\n    memory: 128Mi\n",
};

fn check(facts: &Facts, findings: &mut Findings) {
    let language = facts.settings.language;
    for (object, workload) in facts.judged() {
        for field_error in object
            .field_errors
            .iter()
            .filter(|field_error| field_error.hides_resources())
        {
            let (mut editor, key) = (
                Editor::new(facts),
                facts.text_at(field_error.span).trim_matches(['"', '\'']),
            );
            let (message, title) = match &field_error.cause {
                Cause::UnknownField(UnknownFieldHint::Misspelt { wanted, .. }) => (
                    language.misspelt_key(key, wanted),
                    editor
                        .set_scalar(field_error.span, wanted)
                        .map(|()| language.fix_write(wanted)),
                ),
                Cause::UnknownField(UnknownFieldHint::Misplaced {
                    home,
                    entries,
                    into,
                    under,
                }) => {
                    let moved = into.and_then(|into| editor.move_entries(entries, into, under));
                    (
                        language.misplaced_key(key, home),
                        moved.map(|()| language.fix_move(home)),
                    )
                }
                Cause::WrongType { correction, .. } => {
                    let corrected = correction
                        .as_ref()
                        .and_then(|text| editor.replace(field_error.span, text));
                    (
                        language.misshapen_resources(),
                        corrected.map(|()| language.fix_make_mapping()),
                    )
                }
                _ => continue,
            };
            if findings.is_first_at(field_error.span) {
                findings
                    .add(field_error.span, workload, message)
                    .reasons([field_error.sentence.clone()])
                    .fixes(title.and_then(|title| editor.finish(title)));
            }
        }
    }
}
