//! Which targets of a repository are compared.

use yew::prelude::*;

use crate::text::{Phrase, Style};
use crate::web::state::TabProps;
use crate::web::ui::{Fold, Switch};

#[component]
pub fn TargetChoice(TabProps { page, analysed }: &TabProps) -> Html {
    let targets = analysed
        .report
        .as_ref()
        .map_or(&[][..], |report| &report.targets);
    if targets.len() < 2 {
        return Html::default();
    }
    let mut chosen = page.state.settings().targets.clone();
    if chosen.is_empty() {
        let selected = targets.iter().filter(|target| target.selected);
        chosen.extend(selected.map(|target| target.name.clone()));
    }
    let toggle = |name: &String| {
        let (name, chosen) = (name.clone(), chosen.clone());
        page.change(move |settings, on: bool| {
            settings.targets.clone_from(&chosen);
            settings.targets.retain(|own| *own != name);
            if on {
                settings.targets.push(name.clone());
            }
        })
    };
    let must_choose = targets.iter().any(|target| target.alternative);
    html! {
        <div class="card">
            <Fold title={page.language().chart_compared_targets()} open={must_choose}>
                for target in targets {
                    <Switch
                        label={Phrase::styled(Style::Plain, &target.name)}
                        on={chosen.contains(&target.name)}
                        ontoggle={toggle(&target.name)}
                    />
                }
            </Fold>
        </div>
    }
}
