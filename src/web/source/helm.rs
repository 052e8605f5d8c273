//! What `helm template` would be told: the values files and the release's name.

use yew::prelude::*;

use crate::engine::settings::ChartSettings;
use crate::text::{Language, Phrase, Style};
use crate::web::state::values::{self, Use, ValuesFile};
use crate::web::state::{Action, Page, Side, View};
use crate::web::ui::{Button, Fold, Layout, Look, Note, Select, TextField};

/// A repository may hold hundreds. Those in use come first.
const MAX_LISTED: usize = 40;

#[component]
pub fn HelmOptions(page: &Page) -> Html {
    let (tab, language) = (page.state.tab(), page.language());
    if !tab.files.has_chart() {
        return Html::default();
    }
    let listed = values::list(&tab.files, &tab.settings);
    // Both versions are rendered with the same settings.
    let is_compared = page.state.view == View::Compare;
    let can_choose = !is_compared
        || listed
            .iter()
            .all(|file| tab.before.get(&file.name).is_some());
    let shown = MAX_LISTED.max(
        listed
            .iter()
            .rposition(|file| file.used_as != Use::Unused)
            .map_or(0, |at| at + 1),
    );
    let set_release = page.change(|settings, name: String| {
        let name = name.trim();
        settings.render.release = (!name.is_empty()).then(|| name.to_owned());
    });
    html! {
        <div class="helm-options">
            <Fold title={language.chart_options()} hint={in_brief(language, &listed, tab.settings.render.charts.len())} open={!is_compared && listed.len() <= 4}>
                if can_choose {
                    for index in 0..listed.len().min(shown) {
                        <ValuesRow key={listed[index].name.clone()} page={page.clone()} listed={listed.clone()} {index} />
                    }
                    if listed.len() > shown {
                        <Note text={language.chart_more_values((listed.len() - shown) as u64)} />
                    }
                } else {
                    <Note text={language.chart_values_by_side()} />
                }
                if !tab.settings.render.charts.is_empty() {
                    {installs(page)}
                }
                <div class="row">
                    if !is_compared {
                        <Button label={language.chart_new_values()} onclick={page.act(Action::NewValues)} />
                    }
                    <TextField
                        {language}
                        layout={Layout::Inline}
                        label={language.chart_release()}
                        value={tab.settings.render.release.clone().unwrap_or_default()}
                        placeholder="release-name"
                        oninput={set_release}
                    />
                </div>
            </Fold>
        </div>
    }
}

/// The charts that have values of their own from the settings file.
fn installs(page: &Page) -> Html {
    let language = page.language();
    let forget = page.change(|settings, ()| settings.render.charts.clear());
    html! {
        <div>
            <div>
                for chart in &page.state.settings().render.charts {
                    <Note text={language.settings_file_chart(&chart.path, &helm_flags(chart))} />
                }
            </div>
            <Button look={Look::Link} label={language.settings_file_forget()} onclick={forget} />
        </div>
    }
}

fn helm_flags(chart: &ChartSettings) -> String {
    let mut command = format!(
        "helm install {}",
        chart.release.as_deref().unwrap_or("release-name")
    );
    for (flag, texts) in [
        ("-n", chart.namespace.as_slice()),
        ("-f", &chart.values),
        ("--set", &chart.set),
        ("--set-string", &chart.set_string),
    ] {
        for text in texts {
            command += &format!(" {flag} {text}");
        }
    }
    command
}

fn in_brief(language: Language, listed: &[ValuesFile], installs: usize) -> Phrase {
    let count = |used_as| listed.iter().filter(|file| file.used_as == used_as).count() as u64;
    match (count(Use::Stacked), count(Use::Environment)) {
        _ if installs > 0 => language.settings_file_installs(installs as u64),
        (0, 0) => language.chart_defaults_alone(),
        (stacked, 0) => language.chart_stacked_count(stacked),
        (_, environments) => language.chart_environment_count(environments),
    }
}

#[derive(PartialEq, Properties)]
struct RowProps {
    page: Page,
    listed: Vec<ValuesFile>,
    index: usize,
}

#[component]
fn ValuesRow(
    RowProps {
        page,
        listed,
        index,
    }: &RowProps,
) -> Html {
    let (index, file, language) = (*index, &listed[*index], page.language());
    let mut uses = vec![
        (Use::Stacked, language.chart_stacked()),
        (Use::Environment, language.chart_environment()),
    ];
    if file.is_optional || file.used_as == Use::Unused {
        uses.push((Use::Unused, language.chart_unused()));
    }
    let (uses, options): (Vec<_>, Vec<_>) = uses.into_iter().unzip();
    let chosen = uses
        .iter()
        .position(|own| *own == file.used_as)
        .unwrap_or(0);
    let all = listed.clone();
    let onchoose = page.change(move |settings, choice: usize| {
        let mut all = all.clone();
        all[index].used_as = uses[choice];
        values::apply(&all, &mut settings.render);
    });
    let all = listed.clone();
    let move_up = page.change(move |settings, ()| {
        let mut all = all.clone();
        all.swap(index - 1, index);
        values::apply(&all, &mut settings.render);
    });
    html! {
        <div class="values-file">
            <Button
                look={Look::Link}
                label={Phrase::styled(Style::Plain, &file.name)}
                onclick={page.act(Action::ShowFile(Side::After, file.name.as_str().into()))}
            />
            if file.used_as == Use::Stacked && index > 0 {
                <Button look={Look::Icon("↑")} label={language.chart_move_up(&file.name)} onclick={move_up} />
            }
            <Select name={language.chart_use_of(&file.name)} {options} {chosen} {onchoose} />
        </div>
    }
}
