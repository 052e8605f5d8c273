//! A word on what was just done to an editor's text.

use yew::prelude::*;

use crate::web::state::{Action, Change, Page, Side};
use crate::web::ui::{self, Button};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub page: Page,
    pub side: Side,
}

#[component]
pub fn Notice(Props { page, side }: &Props) -> Html {
    let language = page.language();
    let change = match page.state.notice {
        Some((changed, change)) if changed == *side => Some(change),
        _ => None,
    };
    let sentence = change.map(|change| match change {
        Change::Fixed => language.manifest_fixed(),
        Change::Added => language.chart_added(),
        Change::Nothing => language.files_none_in_folder(),
        Change::Removed => language.manifest_removed(),
        _ => language.manifest_replaced(),
    });
    let settings_file = match &page.state.settings_file {
        Some(Ok(())) if *side == Side::After => Some(("good", language.settings_file_applied())),
        Some(Err(cause)) if *side == Side::After => {
            Some(("error", language.settings_file_refused(cause)))
        }
        _ => None,
    };
    html! {
        <div role="status">
            if let Some((tone, sentence)) = settings_file {
                <div class="row toolbar notice">
                    <p class="verdict" data-tone={tone}>{ui::text(&sentence)}</p>
                </div>
            }
            if let Some(sentence) = sentence {
                <div class="row toolbar notice">
                    <p>{ui::text(&sentence)}</p>
                    if change == Some(Change::Opened) {
                        <Button label={language.manifest_keep_both()} onclick={page.act(Action::KeepBoth(*side))} />
                    }
                </div>
            }
        </div>
    }
}
