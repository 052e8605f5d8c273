//! The Export dialog.

use std::rc::Rc;

use yew::prelude::*;

use crate::engine::report::Report;
use crate::engine::report::nodes::{AboutNodes, NodesAnswer};
use crate::engine::source::folder::SETTINGS_FILE;
use crate::export::Format;
use crate::text::Language;
use crate::web::bridge::{self, Analysed, use_answer};
use crate::web::state::{TabProps, View};
use crate::web::ui::{Button, Callout, CopyButton, Note, Segmented, Tone};

/// Laying out megabytes of text would hold the page up.
const MAX_PREVIEW_LENGTH: usize = 50_000;

#[component]
pub fn Export(TabProps { page, analysed }: &TabProps) -> Html {
    let language = page.language();
    let chosen = use_state(|| 0);
    // The settings come after the formats of the report.
    let format = Format::ALL.get(*chosen).copied();
    let mut titles = Vec::from(Format::ALL.map(|format| format.title(language)));
    titles.push(language.settings_file_title());
    let report = use_whole_report(analysed);
    let is_working = analysed.pending || (analysed.report.is_some() && report.is_none());
    let text = match (format, &report) {
        (None, _) => page
            .state
            .tab()
            .settings_file(page.state.link.rules.is_some()),
        _ if is_working || !page.state.has_answer() => String::new(),
        (Some(format), Some(report)) if page.state.view == View::Compare => {
            format.write_changes(report, language)
        }
        (Some(format), Some(report)) => format.write(report, language),
        (_, None) => String::new(),
    };
    let file = format.map_or((SETTINGS_FILE, "application/yaml"), Format::file);
    let set_chosen = chosen.setter();
    html! {
        <>
            <div class="row">
                <Segmented
                    name={language.export_format()}
                    options={titles}
                    chosen={*chosen}
                    onchoose={move |index| set_chosen.set(index)}
                />
                <span class="far">
                    <Button label={language.export_print()} onclick={|()| bridge::print()} />
                </span>
            </div>
            if let Some((_, text)) = page.state.choices().refused(language) {
                <Callout tone={Tone::Warning} {text} />
            } else if is_working {
                <Note text={language.share_working()} />
            } else if text.is_empty() {
                <Note text={language.export_nothing()} />
            } else {
                <Preview {language} {file} text={Rc::from(text)} />
                if format.is_none() {
                    <Note text={language.settings_file_note()} />
                }
                if page.state.link.is_embedded() {
                    <Note text={language.export_frame_note()} />
                }
            }
        </>
    }
}

/// The report with the nodes needed and the remedies, as the CLI has it. None until they have come.
#[hook]
fn use_whole_report(analysed: &Analysed) -> Option<Rc<Report>> {
    let reply = use_answer(analysed, &Some(AboutNodes::Searches));
    let mut report = analysed.report.clone()?;
    if report.cluster.is_some()
        && let Some(NodesAnswer::Searches(searches)) = reply.as_deref()?
    {
        searches.clone().add_to(Rc::make_mut(&mut report));
    }
    Some(report)
}

#[derive(PartialEq, Properties)]
struct PreviewProps {
    language: Language,
    /// The name to save it under, and its media type.
    file: (&'static str, &'static str),
    text: Rc<str>,
}

#[component]
fn Preview(props: &PreviewProps) -> Html {
    let (language, shown) = (props.language, use_node_ref());
    let (name, media_type) = props.file;
    let preview: String = props.text.chars().take(MAX_PREVIEW_LENGTH).collect();
    let is_cut = preview.len() < props.text.len();
    let text = props.text.clone();
    let download = move |()| bridge::download(name, media_type, &text);
    html! {
        <>
            <figure class="code">
                <figcaption>
                    <span>{name}</span>
                    <div class="row">
                        <CopyButton {language} label={language.ui_copy()} text={props.text.clone()} shown={&shown} />
                        <Button label={language.export_download()} onclick={download} />
                    </div>
                </figcaption>
                <pre tabindex="0" ref={&shown}>{preview}</pre>
            </figure>
            if is_cut {
                <Note text={language.export_preview_cut()} />
            }
        </>
    }
}
