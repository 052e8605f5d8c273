//! Requests or limits under a misspelt key, or in the wrong place.

use crate::engine::facts::Facts;
use crate::engine::model::{Cause, Stray};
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
        for flaw in object.flaws.iter().filter(|flaw| flaw.hides_resources()) {
            let (mut editor, key) = (Editor::new(facts), facts.text_at(flaw.span).trim_matches(['"', '\'']));
            let (message, title) = match &flaw.cause {
                Cause::UnknownField(Stray::Misspelt { wanted, .. }) => (
                    language.misspelt_key(key, wanted),
                    editor.set_scalar(flaw.span, wanted).map(|()| language.fix_write(wanted)),
                ),
                Cause::UnknownField(Stray::Misplaced { home, entries, into, under }) => {
                    let moved = into.and_then(|into| editor.move_entries(entries, into, under));
                    (language.misplaced_key(key, home), moved.map(|()| language.fix_move(home)))
                }
                Cause::WrongType { correction, .. } => {
                    let corrected = correction.as_ref().and_then(|text| editor.replace(flaw.span, text));
                    (language.misshapen_resources(), corrected.map(|()| language.fix_make_mapping()))
                }
                _ => continue,
            };
            if findings.is_first_at(flaw.span) {
                findings
                    .add(flaw.span, workload, message)
                    .reasons([flaw.sentence.clone()])
                    .fixes(title.and_then(|title| editor.finish(title)));
            }
        }
    }
}
