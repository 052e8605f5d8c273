//! Files as parameters: a text, after the parameters that describe it.

use super::Params;
use crate::engine::source::{Provenance, ReadAs, Source};

const FORMATS: [(&str, ReadAs); 4] = [
    ("manifest", ReadAs::Manifest),
    ("fragment", ReadAs::Fragment),
    ("helmValues", ReadAs::HelmValues),
    ("compose", ReadAs::Compose),
];

/// Adds each source other than the house rules, with its text as `parameter`.
pub fn write(sources: &[Source], parameter: &str, params: &mut Params) {
    for source in sources.iter().filter(|source| !source.is_house_rules()) {
        if source.provenance == Provenance::InFolder {
            params.add("inFolder", "1");
        }
        for (name, format) in FORMATS {
            if source.read_as == Some(format) {
                params.add("readAs", name);
            }
        }
        if *source.name != default_name(parameter) {
            params.add("file", &source.name);
        }
        params
            .0
            .push((parameter.to_owned(), source.text.to_string()));
    }
}

pub fn read(params: &Params, parameter: &str) -> Vec<Source> {
    let mut sources = Vec::new();
    let unnamed = Source::new(default_name(parameter), "");
    let mut next = unnamed.clone();
    for (name, value) in &params.0 {
        match name.as_str() {
            "file" => next.name = value.as_str().into(),
            "inFolder" if value == "1" => next.provenance = Provenance::InFolder,
            "readAs" => {
                let format = FORMATS.iter().find(|(name, _)| name == value);
                next.read_as = format.map(|(_, format)| *format);
            }
            _ => {
                let mut source = std::mem::replace(&mut next, unnamed.clone());
                if name == parameter {
                    source.text = with_api_groups(value).into();
                    sources.push(source);
                }
            }
        }
    }
    sources
}

/// Links of podfit 0.1.0 hide the `apiVersion` of an autoscaler's target, which must have a group.
fn with_api_groups(text: &str) -> String {
    text.replace("  apiVersion: hidden\n", "  apiVersion: hidden/v1\n")
}

fn default_name(parameter: &str) -> String {
    format!("{parameter}.yaml")
}
