//! The commands whose output podfit reads best.

use yew::Html;

use crate::text::{Language, Phrase};
use crate::web::ui::{self, Content};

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

pub fn commands(language: Language) -> Html {
    ui::fold(language.pastes_commands(), move || {
        let blocks: Vec<Html> = COMMANDS
            .iter()
            .map(|(title, text)| ui::code(language, title(language), text))
            .collect();
        ui::stack()
            .with(ui::note(language.pastes_anything()))
            .with(blocks)
            .html()
    })
}
