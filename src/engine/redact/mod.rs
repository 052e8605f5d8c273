//! Input made fit to share: only what podfit reads, and if wanted under other names.
//!
//! The input is read once more while `read::syntax::record` notes what the readers look at, and
//! the shared text is written from those notes. So there is no list of fields to keep in step
//! with the readers. One analysis of the result shows whether it gives the same numbers.

mod documents;
mod draft;
mod heap;
mod kept;
mod names;
mod numbers;
mod rename;
mod terminal;
mod tree;
mod words;

use serde::{Deserialize, Serialize};

use super::analysis::{Analysis, Version};
use super::facts::Facts;
use super::input::Input;
use super::query::Query;
use super::read::syntax::record::record;
use super::read::{built_in_definition, read};
use super::settings::{RenderSettings, Settings};
use super::source::MemoryTree;
use super::source::{HOUSE_RULES, Provenance, Source};
use super::targets::Renderer;
use documents::{Document, File};
use numbers::Numbers;
use rename::Renaming;

/// No link could hold what is left of more input than this, in bytes.
pub const MAX_INPUT: usize = 20_000_000;

/// Nor could it hold more than this when it is trimmed.
const MAX_OUTPUT: usize = 1_000_000;

#[derive(Default, Serialize, Deserialize)]
pub struct Redact {
    pub input: Input,
    pub choices: Choices,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Choices {
    /// Replace the names of objects, namespaces, containers, labels and files too.
    pub rename: bool,
    /// Move its policies and nodes to the house rules.
    pub lift_policies: bool,
    /// Leave out the namespace of each policy that is moved, so that it applies to any.
    pub drop_namespaces: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Redacted {
    pub input: Input,
    pub choices: Choices,
    /// An analysis of it gave the numbers and findings of the original.
    pub is_faithful: bool,
    /// With `rename`: every name of the input that is still in it.
    pub kept_names: Vec<String>,
    /// It has policies or nodes that could be lifted, or that were.
    pub has_policies: bool,
    /// The namespaces that those policies name in the original.
    pub policy_namespaces: Vec<String>,
}

impl Query for Redact {
    const NAME: &'static str = "redact";
    /// None if there is too much of it.
    type Answer = Option<Redacted>;

    fn answer(self, _: &Facts) -> Option<Redacted> {
        self.run()
    }
}

impl Redact {
    pub fn run(self) -> Option<Redacted> {
        let Redact { input, choices } = self;
        let (mut trimmed, original) = Trimmed::new(&input, choices);
        if trimmed.size() > MAX_OUTPUT {
            return None;
        }
        let policies = trimmed.policies();
        let has_policies = policies.clone().next().is_some();
        let mut policy_namespaces: Vec<String> = policies
            .flat_map(|policy| policy.namespaces.clone())
            .collect();
        policy_namespaces.sort_unstable();
        policy_namespaces.dedup();
        if choices.lift_policies && has_policies {
            trimmed.lift_policies();
        }

        let wanted = Numbers::of(&original.report);
        let write = |mut renaming: Renaming| {
            let input = trimmed.write(&input.settings, &mut renaming);
            Redacted {
                is_faithful: Numbers::of(&Analysis::of(&input).report) == wanted,
                input,
                choices,
                kept_names: renaming.kept_names(),
                has_policies,
                policy_namespaces: policy_namespaces.clone(),
            }
        };
        if !choices.rename {
            return Some(write(Renaming::none()));
        }
        let drafts = trimmed.documents().map(|document| &document.draft);
        let renaming = Renaming::new(drafts, &trimmed.definitions, &input.settings);
        let renamed = write(renaming.clone());
        if renamed.is_faithful {
            return Some(renamed);
        }
        // A reader may go by a key's spelling, as for `sidecarResources` in a chart's values.
        match renaming.keeping_section_keys().map(write) {
            Some(with_keys) if with_keys.is_faithful => Some(with_keys),
            _ => Some(renamed),
        }
    }
}

/// What the readers read of both sides of an input.
struct Trimmed {
    files: Vec<File>,
    before: Option<Vec<File>>,
    /// The built-in definitions of its objects' kinds.
    definitions: Vec<&'static str>,
}

impl Trimmed {
    /// Also returns the analysis of the original, which comes from the same reading.
    fn new(input: &Input, choices: Choices) -> (Trimmed, Analysis) {
        let mut definitions = Vec::new();
        let mut trim = |sources: &[Source], version: Version| {
            let project =
                Renderer::default().project(sources, &MemoryTree::new(sources), &input.settings);
            let (reading, recording) = record(|| read(&project.sources));
            let analysis = Analysis::new(&project, reading, &input.settings, version);
            // This reading has only the targets that count.
            let Facts {
                reading, targets, ..
            } = &analysis.facts;
            for object in &reading.inventory.objects {
                let definition = built_in_definition(&object.meta.group, &object.meta.kind);
                definitions.extend(definition.filter(|own| !definitions.contains(own)));
            }
            let drop_namespaces = choices.lift_policies && choices.drop_namespaces;
            let mut files = documents::files(reading, &recording, drop_namespaces);
            if !targets.failures.is_empty() || !targets.open_choices.is_empty() {
                files.push(File::not_rendered());
            }
            (files, analysis)
        };
        let before = input
            .before
            .as_deref()
            .map(|sources| trim(sources, Version::Before));
        let (before, before_analysis) = before.unzip();
        let (files, analysis) = trim(&input.sources, Version::Current(before_analysis.as_ref()));
        (
            Trimmed {
                files,
                before,
                definitions,
            },
            analysis,
        )
    }

    fn documents(&self) -> impl Iterator<Item = &Document> {
        let files = self.files.iter().chain(self.before.iter().flatten());
        files.flat_map(|file| &file.documents)
    }

    fn size(&self) -> usize {
        self.documents()
            .map(|document| document.draft.text().len())
            .sum()
    }

    /// The policies that are not house rules yet.
    fn policies(&self) -> impl Iterator<Item = &Document> + Clone {
        let files = self
            .files
            .iter()
            .filter(|file| !file.source.is_house_rules());
        files
            .flat_map(|file| &file.documents)
            .filter(|document| document.is_policy)
    }

    fn lift_policies(&mut self) {
        let mut rules = Vec::new();
        for file in &mut self.files {
            let is_rules = file.source.is_house_rules();
            let moved = file
                .documents
                .extract_if(.., |document| is_rules || document.is_policy);
            rules.extend(moved);
        }
        self.files.retain(|file| !file.source.is_house_rules());
        self.files.push(File {
            source: Source::new(HOUSE_RULES, ""),
            documents: rules,
        });
    }

    fn write(&self, settings: &Settings, renaming: &mut Renaming) -> Input {
        Input {
            sources: sources(&self.files, renaming),
            before: self.before.as_ref().map(|files| sources(files, renaming)),
            settings: Settings {
                // The rendered text stands for these.
                render: RenderSettings {
                    kube_version: settings.render.kube_version.clone(),
                    ..RenderSettings::default()
                },
                targets: Vec::new(),
                ..renaming.settings(settings)
            },
        }
    }
}

/// A file of which nothing was read is left out, name and all, unless no other is left.
fn sources(files: &[File], renaming: &mut Renaming) -> Vec<Source> {
    let (rules, mut own): (Vec<&File>, Vec<&File>) =
        files.iter().partition(|file| file.source.is_house_rules());
    if own.iter().any(|file| !file.documents.is_empty()) {
        own.retain(|file| !file.documents.is_empty());
    } else {
        own.truncate(1);
    }
    let mut sources = Vec::new();
    for (index, file) in own.iter().chain(&rules).enumerate() {
        let name = match own.len() {
            _ if file.source.is_house_rules() || !renaming.is_wanted() => file.name(),
            1 => String::new(),
            _ => format!("file-{}.yaml", index + 1),
        };
        let texts: Vec<String> = file
            .documents
            .iter()
            .map(|document| renaming.text(&document.draft))
            .collect();
        let mut source = Source::new(name, texts.join("---\n"));
        source.read_as = file.source.read_as;
        if file.source.provenance == Provenance::InFolder {
            source.provenance = Provenance::InFolder;
        }
        sources.push(source);
    }
    sources
}
