//! What the input was taken for, and what it held besides manifests.

use serde::{Deserialize, Serialize};

use super::additions;
use super::coverage::{self, CoverageEntry};
use super::policy_yaml::mapping;
use super::{Assumed, Assumption};
use crate::engine::advise::overrun;
use crate::engine::facts::Facts;
use crate::engine::kube::WorkloadState;
use crate::engine::model::{
    COMPOSE_KIND, Coverage, Guess, Guessed, InputFormat, NoteKind, Overrun, PastedErrorKind, Side,
};
use crate::engine::quantity::{Dimension, Quantity};
use crate::engine::read::syntax::yaml_string;
use crate::engine::rules::Place;
use crate::engine::rules::pasted::errors::{self, Explained};
use crate::text::{Language, Phrase};

/// How many of one document's variables are listed as assumptions.
const MAX_VARIABLES: usize = 6;

/// The numbers of further pods that an exceeded quota is worked out for.
pub const FURTHER_PODS: [u64; 4] = [1, 2, 5, 10];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct InputReport {
    /// What became of every file and document.
    pub coverage: Vec<CoverageEntry>,
    /// Each form other than a plain manifest, once.
    pub forms: Vec<TakenFor>,
    /// A cluster's own error sentences.
    pub errors: Vec<PastedErrorReport>,
    /// Each Compose service that sets any amount.
    pub services: Vec<ServiceBlock>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TakenFor {
    pub form: InputFormat,
    pub message: Phrase,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PastedErrorReport {
    /// The object that was refused.
    pub subject: Option<String>,
    pub place: Option<Place>,
    pub message: Phrase,
    pub advice: Vec<Phrase>,
    pub keys: Vec<ExceededKey>,
    /// It raises the quota for one more pod.
    pub command: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ExceededKey {
    pub key: String,
    pub requested: Quantity,
    pub used: Quantity,
    pub hard: Quantity,
    /// The least `hard` for each of [`FURTHER_PODS`].
    pub needed: [Quantity; 4],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ServiceBlock {
    pub name: String,
    /// The Kubernetes `resources:` block that says the same.
    pub resources: String,
}

impl InputReport {
    pub fn new(facts: &Facts) -> InputReport {
        let mut forms: Vec<TakenFor> = Vec::new();
        for note in &facts.reading.inventory.notes {
            match note.kind {
                NoteKind::TakenFor(form) if forms.iter().all(|seen| seen.form != form) => {
                    forms.push(TakenFor {
                        form,
                        message: describe(facts.settings.language, form),
                    });
                }
                _ => {}
            }
        }
        InputReport {
            coverage: coverage::entries(facts),
            forms,
            errors: errors::each_once(facts, None)
                .into_iter()
                .map(|explained| error(facts, explained))
                .collect(),
            services: facts
                .cluster
                .workloads
                .iter()
                .filter_map(service_block)
                .collect(),
        }
    }
}

fn describe(language: Language, form: InputFormat) -> Phrase {
    match form {
        InputFormat::Fragment => language.taken_fragment(),
        InputFormat::HelmValues => language.taken_values(),
        InputFormat::Compose => language.taken_compose(),
        InputFormat::Kubectl => language.taken_kubectl(),
        InputFormat::Recipe => language.taken_recipe(),
        InputFormat::Listing => language.taken_listing(),
        InputFormat::HelmOutput => language.taken_helm_output(),
        InputFormat::Wrapped => language.taken_wrapped(),
        InputFormat::OddSpaces => language.taken_odd_spaces(),
    }
}

fn error(facts: &Facts, explained: Explained) -> PastedErrorReport {
    let Explained {
        pasted_error,
        span,
        headline,
        advice,
    } = explained;
    let (quota, overruns) = match &pasted_error.kind {
        PastedErrorKind::QuotaExceeded { quota, keys } => (quota.as_str(), keys.as_slice()),
        _ => ("", &[][..]),
    };
    let key = |own: &Overrun| ExceededKey {
        key: own.key.clone(),
        requested: own.requested,
        used: own.used,
        hard: own.hard,
        needed: FURTHER_PODS.map(|pods| overrun::needed(own, pods)),
    };
    PastedErrorReport {
        subject: pasted_error.subject.clone(),
        place: Place::of(facts, span),
        message: headline,
        advice,
        keys: overruns.iter().map(key).collect(),
        command: patch_command(
            quota,
            overruns,
            facts.settings.namespace.as_deref().unwrap_or("NAMESPACE"),
        ),
    }
}

/// None unless every name is one that Kubernetes allows, which a shell takes as it is.
fn patch_command(quota: &str, overruns: &[Overrun], namespace: &str) -> Option<String> {
    let is_plain = |name: &str| {
        name.bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"-./_".contains(&byte))
    };
    let is_safe = !overruns.is_empty()
        && overruns
            .iter()
            .map(|own| own.key.as_str())
            .chain([quota, namespace])
            .all(is_plain);
    let entry = |own: &Overrun| {
        format!(
            "\"{}\":\"{}\"",
            own.key,
            overrun::needed(own, 1).for_manifest(Dimension::of(&own.key))
        )
    };
    let hard = overruns.iter().map(entry).collect::<Vec<_>>().join(",");
    is_safe.then(|| {
        format!("kubectl patch resourcequota {quota} -n {namespace} \\\n  -p '{{\"spec\":{{\"hard\":{{{hard}}}}}}}'")
    })
}

fn service_block(workload: &WorkloadState) -> Option<ServiceBlock> {
    let container = workload
        .spec
        .template
        .containers
        .first()
        .filter(|_| workload.object.meta.kind == COMPOSE_KIND)?;
    let sides = Side::BOTH
        .map(|side| mapping("  ", side.key(), &container.resources.side(side).amounts()))
        .concat();
    let resources = format!("# {}\nresources:\n{sides}", yaml_string(workload.name()));
    (!sides.is_empty()).then(|| ServiceBlock {
        name: workload.name().to_owned(),
        resources,
    })
}

/// The guesses that were made in reading workloads, and what operators and webhooks add.
pub fn assumptions(facts: &Facts) -> Vec<Assumption> {
    let language = facts.settings.language;
    let running = || {
        facts
            .cluster
            .workloads
            .iter()
            .filter(|workload| !workload.left_out)
    };
    let mut list = Vec::new();
    for workload in running() {
        let (name, pods) = (workload.label(), workload.replicas.steady);
        let mut assume = |what, value: String, message| {
            list.push(Assumption {
                what,
                subject: Some(workload.id.clone()),
                value,
                message,
            });
        };
        match workload.spec.guess {
            None | Some(Guess::OperatorDefaults) => {}
            Some(Guess::Fragment) => assume(
                Assumed::Replicas,
                pods.to_string(),
                language.guess_fragment(name, pods),
            ),
            Some(Guess::BareAmounts) => {
                assume(
                    Assumed::Replicas,
                    pods.to_string(),
                    language.guess_fragment(name, pods),
                );
                assume(
                    Assumed::Containers,
                    "requests".to_owned(),
                    language.guess_bare_amounts(),
                );
            }
            Some(Guess::HelmValues | Guess::UnknownKind) => {
                assume(
                    Assumed::Replicas,
                    pods.to_string(),
                    language.guess_part(name, pods),
                );
            }
            Some(Guess::NoMaximum) => assume(
                Assumed::Replicas,
                pods.to_string(),
                language.guess_no_maximum(name, pods),
            ),
            Some(Guess::InitOrSidecar) => assume(
                Assumed::Containers,
                "init".to_owned(),
                language.guess_init(name),
            ),
            Some(Guess::OnDemand) => assume(
                Assumed::Replicas,
                pods.to_string(),
                language.guess_on_demand(name, pods),
            ),
        }
    }
    for document in &facts.reading.inventory.documents {
        if let Coverage::Guessed(Guessed::VariableDefaults(defaults)) = &document.coverage {
            for (name, value) in defaults.iter().take(MAX_VARIABLES) {
                let message = language.guess_variable(name, value);
                list.push(Assumption {
                    what: Assumed::Variable,
                    subject: None,
                    value: format!("{name}={value}"),
                    message,
                });
            }
        }
    }
    list.extend(additions::assumptions(facts));
    list
}
