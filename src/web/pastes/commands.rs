//! The commands whose output podfit reads best.

use yew::prelude::*;

use crate::text::{Language, Phrase};
use crate::web::ui::{Code, Fold, Note};

type Title = fn(Language) -> Phrase;

const COMMANDS: [(Title, &str); 6] = [
    (
        Language::pastes_from_namespace,
        "kubectl get deploy,sts,ds,cronjob,job,pod,hpa,pvc,quota,limits -n NAMESPACE -o yaml",
    ),
    (
        Language::pastes_from_nodes,
        "kubectl get nodes,pods -A -o yaml",
    ),
    (
        Language::pastes_from_chart,
        "helm template RELEASE CHART -f values.yaml",
    ),
    (
        Language::pastes_from_release,
        "helm get manifest RELEASE -n NAMESPACE",
    ),
    (Language::pastes_from_overlay, "kubectl kustomize FOLDER"),
    (
        Language::pastes_from_events,
        "kubectl get events -n NAMESPACE --field-selector type=Warning",
    ),
];

#[derive(PartialEq, Properties)]
pub struct CommandsProps {
    pub language: Language,
}

#[component]
pub fn Commands(props: &CommandsProps) -> Html {
    let language = props.language;
    html! {
        <Fold title={language.pastes_commands()}>
            <Note text={language.pastes_anything()} />
            for (title, text) in COMMANDS {
                <Code {language} title={title(language)} {text} />
            }
        </Fold>
    }
}
