//! The Manifest tab: texts on one side, and what they request on the other.

mod input;
mod sections;

use yew::prelude::*;

use super::answer::{Answer, Failure};
use super::nodes::plan_progress;
use super::state::TabProps;
use super::ui;
use input::InputPane;
use sections::WholeAnswer;

#[component]
pub fn Manifest(props: &TabProps) -> Html {
    let TabProps { page, analysed } = props;
    let language = page.language();
    html! {
        <div class="panes manifest">
            <InputPane ..props.clone() />
            <div class="stack answer" aria-busy={analysed.percent.is_some().to_string()}>
                {plan_progress(page, analysed.percent)}
                if let Some(percent) = analysed.percent.filter(|_| !page.state.settings().plan.is_wanted()) {
                    <label class="card progress">
                        {language.manifest_reading(percent.into())}
                        <progress max="100" value={percent.to_string()} />
                    </label>
                }
                <Failure {language} analysed={analysed.clone()} />
                if !page.state.has_answer() {
                    <section class="card"><p>{ui::text(&language.manifest_blank())}</p></section>
                }
                if let Some(answer) = Answer::new(page, analysed) {
                    <WholeAnswer ..answer />
                }
            </div>
        </div>
    }
}
