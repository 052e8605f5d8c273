//! The settings that say how an input is to be read.

use yew::prelude::*;

use crate::engine::model::{InputFormat, KubeVersion};
use crate::engine::report::Report;
use crate::engine::settings::Settings;
use crate::engine::source::ReadAs;
use crate::link::{self, Params};
use crate::text::{Language, Phrase, Style};
use crate::web::state::{Action, Page, TabProps};
use crate::web::ui::{self, Button, Layout, Look, Select, TextField};

type Label = fn(Language) -> Phrase;

const FORMATS: [(ReadAs, Label); 4] = [
    (ReadAs::Manifest, Language::read_as_manifest),
    (ReadAs::Fragment, Language::read_as_fragment),
    (ReadAs::HelmValues, Language::read_as_values),
    (ReadAs::Compose, Language::read_as_compose),
];

/// Where objects that name no namespace go, and the cluster's version.
#[component]
pub fn ClusterFields(page: &Page) -> Html {
    let language = page.language();
    let oninput = page.change(|settings, name: String| {
        let name = name.trim();
        settings.namespace = (!name.is_empty()).then(|| name.to_owned());
    });
    html! {
        <>
            <TextField
                {language}
                layout={Layout::Inline}
                label={language.manifest_install_into()}
                value={page.state.settings().namespace.clone().unwrap_or_default()}
                placeholder="default"
                {oninput}
            />
            {version_choice(page)}
        </>
    }
}

/// Without a choice it is that of the input's nodes, or else podfit's default.
fn version_choice(page: &Page) -> Html {
    let language = page.language();
    let versions: Vec<_> = KubeVersion::all().collect();
    let mut options = vec![language.read_as_automatic()];
    for version in &versions {
        options.push(Phrase::styled(Style::Plain, &version.to_string()));
    }
    let written = page.state.settings().render.kube_version.as_deref();
    let version = written
        .and_then(KubeVersion::parse)
        .map(KubeVersion::nearest_followed);
    let position = versions.iter().position(|own| Some(*own) == version);
    let chosen = position.map_or(0, |index| index + 1);
    let onchoose = page.change(move |settings, index: usize| {
        let version = index.checked_sub(1).map(|index| versions[index]);
        settings.render.kube_version = version.map(|version| version.to_string());
    });
    html! {
        <label class="inline-field">
            {"Kubernetes"}
            <Select name={language.shell_kube_version()} {options} {chosen} {onchoose} />
        </label>
    }
}

/// What the file in the editor was taken for, and the other things that it could be.
#[component]
pub fn ReadAsChoice(TabProps { page, analysed }: &TabProps) -> Html {
    let (language, files) = (page.language(), &page.state.tab().files);
    let read_as = files.current().read_as;
    // A report says what its input was taken for, but not file by file.
    let detected = match &analysed.report {
        Some(report) if read_as.is_none() && files.sources().len() == 1 => {
            detected(language, report)
        }
        _ => None,
    };
    let mut options = vec![match detected {
        Some(format) => language.read_as_detected(&format),
        None => language.read_as_automatic(),
    }];
    options.extend(FORMATS.map(|(_, title)| title(language)));
    let chosen = FORMATS
        .iter()
        .position(|(format, _)| Some(*format) == read_as);
    let onchoose = page
        .dispatch
        .reform(|index: usize| Action::ReadAs(index.checked_sub(1).map(|index| FORMATS[index].0)));
    html! {
        <label class="inline-field">
            {language.read_as()}
            <Select name={language.read_as()} {options} chosen={chosen.map_or(0, |index| index + 1)} {onchoose} />
        </label>
    }
}

fn detected(language: Language, report: &Report) -> Option<Phrase> {
    for taken_for in &report.input.forms {
        match taken_for.form {
            InputFormat::Fragment => return Some(language.read_as_fragment()),
            InputFormat::HelmValues => return Some(language.read_as_values()),
            InputFormat::Compose => return Some(language.read_as_compose()),
            InputFormat::Kubectl => return Some(language.read_as_kubectl()),
            _ => {}
        }
    }
    (!report.workloads.is_empty()).then(|| language.read_as_manifest())
}

#[derive(Properties)]
pub struct OtherSettingsProps {
    pub page: Page,
    /// Of some settings, those that the tab has controls for.
    pub visible: fn(&Settings) -> Settings,
}

impl PartialEq for OtherSettingsProps {
    fn eq(&self, other: &Self) -> bool {
        self.page == other.page
    }
}

/// Names the settings that a link gave the tab, and that it has no controls for.
#[component]
pub fn OtherSettings(OtherSettingsProps { page, visible }: &OtherSettingsProps) -> Html {
    let (language, settings, visible) = (page.language(), page.state.settings(), *visible);
    let shown = as_params(&visible(settings));
    let mut others = as_params(settings);
    others.retain(|setting| !shown.contains(setting));
    if others.is_empty() {
        return Html::default();
    }
    let others: Vec<_> = others
        .iter()
        .map(|(name, value)| format!("{name}={value}"))
        .collect();
    let sentence =
        language.shell_other_settings(&language.codes(others.iter().map(String::as_str)));
    let reset = page.change(move |settings, ()| *settings = visible(settings));
    html! {
        <p class="note">
            {ui::text(&sentence)}{" "}
            <Button look={Look::Link} label={language.shell_reset_settings()} onclick={reset} />
        </p>
    }
}

fn as_params(settings: &Settings) -> Vec<(String, String)> {
    let mut params = Params::default();
    link::settings::write(settings, &mut params);
    params.0
}
