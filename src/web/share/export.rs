//! The Export dialog.

use yew::prelude::*;

use super::Context;
use crate::export::Format;
use crate::web::bridge;
use crate::web::ui::{self, Content, el};

/// Laying out megabytes of text would hold the page up.
const MAX_PREVIEW_LENGTH: usize = 50_000;

pub fn view(context: &Context, shown: &NodeRef) -> Html {
    let (language, chosen, analysed) = (
        context.language,
        context.options.format,
        &context.subject.analysed,
    );
    let titles = Format::ALL.map(|format| format.title(language)).into();
    let formats = ui::segmented(
        &language.export_format(),
        titles,
        chosen,
        context.change(|own, at| own.format = at),
    );
    let print = ui::button(
        language.export_print(),
        Callback::from(|()| bridge::print()),
    );
    let choices = ui::row()
        .with(formats)
        .with(el("span", "far").with(print))
        .html();

    let format = Format::ALL[chosen];
    let text = analysed
        .report
        .as_ref()
        .map(|report| format.write(report, language))
        .unwrap_or_default();
    if analysed.pending || text.is_empty() {
        let excuse = if analysed.pending {
            language.share_working()
        } else {
            language.export_nothing()
        };
        return vec![choices, ui::note(excuse).html()].html();
    }
    let preview: String = text.chars().take(MAX_PREVIEW_LENGTH).collect();
    let notes = [
        (preview.len() < text.len()).then(|| language.export_preview_cut()),
        context
            .subject
            .is_embedded
            .then(|| language.export_frame_note()),
    ];
    let (name, media_type) = format.file();
    let copy = ui::copy_button(language, language.ui_copy(), &text, shown);
    let download = ui::button(
        language.export_download(),
        Callback::from(move |()| bridge::download(name, media_type, &text)),
    );
    let caption = el("figcaption", "")
        .with(el("span", "").with(name))
        .with(ui::row().with(copy).with(download));
    let figure = el("figure", "code").with(caption).with(
        el("pre", "")
            .attr("tabindex", "0")
            .node(shown)
            .with(preview),
    );
    vec![
        choices,
        figure.html(),
        Vec::from(notes.map(|note| note.map(ui::note).html())).html(),
    ]
    .html()
}
