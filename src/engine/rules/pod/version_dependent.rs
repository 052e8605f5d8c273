//! A field that the chosen version of Kubernetes drops, or on which versions differ.

use crate::engine::facts::Facts;
use crate::engine::kube::pod::native_proxy_matters;
use crate::engine::kube::version;
use crate::engine::model::{Feature, KubeVersion, Span, Support};
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::{Language, Phrase};

pub const RULE: Rule = Rule {
    name: "version-dependent",
    severity: Severity::Warning,
    check,
    title: Language::version_dependent_title,
    explanation: Language::version_dependent_why,
    example: "\
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  resources:
    requests: {cpu: 500m, memory: 256Mi}
    limits: {cpu: 500m, memory: 256Mi}
  containers:
    - name: app
      image: app:1
",
};

fn check(facts: &Facts, findings: &mut Findings) {
    let (inventory, language) = (&facts.reading.inventory, facts.settings.language);
    let given = version::given(inventory, &facts.settings);
    let followed = given.unwrap_or_default().nearest_followed();
    if let Some(text) = &facts.settings.render.kube_version
        && KubeVersion::parse(text) != Some(followed)
    {
        let message = language.version_not_followed(text, &followed.to_string());
        findings.add(Span::NOWHERE, None, message);
    }
    for workload in facts.counted() {
        if given.is_none() && native_proxy_matters(&workload.pod, &workload.spec.template) {
            let message = language.version_istio(workload.label(), &followed.to_string());
            findings.add(workload.object.meta.span, Some(workload), message);
        }
    }
    for object in &inventory.objects {
        for feature in version::features(object) {
            let (field, version) = (feature.value.field(), followed.to_string());
            let message = match given {
                Some(_) if followed.support(feature.value) == Support::Dropped => {
                    language.version_drops(&version, field)
                }
                Some(_) if followed.support(feature.value) == Support::Ineffective => {
                    language.version_cannot_use(&version, field)
                }
                None if feature.value.changes_the_answer() => {
                    language.version_differs(field, &differences(language, feature.value), &version)
                }
                _ => continue,
            };
            if findings.is_first_at(feature.span) {
                findings.add(
                    feature.span,
                    None,
                    language.about(&object.meta.name, &message),
                );
            }
        }
    }
}

/// A sentence for each run of versions that treat it alike.
fn differences(language: Language, feature: Feature) -> Phrase {
    let versions: Vec<KubeVersion> = KubeVersion::all().collect();
    let mut sentences = Vec::new();
    for run in versions.chunk_by(|one, next| one.support(feature) == next.support(feature)) {
        let range = match run {
            [first, .., last] => format!("{first}–{last}"),
            _ => run[0].to_string(),
        };
        sentences.push(match run[0].support(feature) {
            Support::Works => language.version_works(&range),
            Support::Dropped => language.version_dropped(&range),
            Support::Ineffective => language.version_ineffective(&range),
            Support::Unknown | Support::Refused => language.version_refused(&range),
        });
    }
    language.sentences(sentences)
}
