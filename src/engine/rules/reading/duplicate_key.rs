//! A key written twice in one mapping, of which kubectl silently keeps the later.

use crate::engine::facts::Facts;
use crate::engine::model::ReadErrorKind;
use crate::engine::rules::fix::Editor;
use crate::engine::rules::{Findings, Place, Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "duplicate-key",
    severity: Severity::Warning,
    check,
    title: Language::duplicate_key_title,
    explanation: Language::duplicate_key_explanation,
    example: "\
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: app
      image: app:1
      resources:
        requests: {cpu: 100m, memory: 128Mi}
      resources:
        limits: {cpu: 500m, memory: 256Mi}
",
};

fn check(facts: &Facts, findings: &mut Findings) {
    let language = facts.settings.language;
    for read_error in &facts.reading.inventory.errors {
        if let ReadErrorKind::DuplicateKey { key, lost } = &read_error.kind {
            let line = Place::of(facts, lost.key)
                .map_or(0, |place| place.line)
                .to_string();
            let mut editor = Editor::everywhere(facts);
            let fix = editor
                .remove(*lost)
                .and_then(|()| editor.finish(language.duplicate_key_remove(key, &line)));
            findings
                .add(
                    read_error.span,
                    None,
                    language.duplicate_key_found(key, &line),
                )
                .fixes(fix);
        }
    }
}
