//! Which fields each transformer writes: Kustomize's defaults, and what `configurations` add.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::budget::Budget;
use super::field_spec::{self, FieldSpec, KindFilter};
use super::fields::{check_known, list};
use crate::engine::render::data::Data;
use crate::engine::render::error::RenderError;

const SECTIONS: [&str; 11] = [
    "commonAnnotations",
    "commonLabels",
    "images",
    "labels",
    "namePrefix",
    "nameReference",
    "nameSuffix",
    "namespace",
    "replicas",
    "templateLabels",
    "varReference",
];

static DEFAULTS: LazyLock<Config> = LazyLock::new(|| parse(include_str!("default_config.txt")));

/// A field that holds the name of an object of another kind.
#[derive(Clone, PartialEq)]
pub struct NameReference {
    pub target: KindFilter,
    pub referrer: FieldSpec,
}

/// Holds only the sections that differ from the defaults. Its methods fill in the rest.
#[derive(Default)]
pub struct Config {
    sections: HashMap<&'static str, Vec<FieldSpec>>,
    name_references: Vec<NameReference>,
}

impl Config {
    /// A file of `configurations`.
    pub fn read(document: &Data) -> Result<Config, RenderError> {
        check_known(document, &SECTIONS)?;
        let mut config = Config::default();
        for section in SECTIONS {
            if section != "nameReference" && !list(document, section)?.is_empty() {
                let specs = FieldSpec::read_all(document, section)?;
                config.sections.insert(section, specs);
            }
        }
        for entry in list(document, "nameReference")? {
            let target = KindFilter::read(entry)?;
            for referrer in FieldSpec::read_all(entry, "fieldSpecs")? {
                let target = target.clone();
                config
                    .name_references
                    .push(NameReference { target, referrer });
            }
        }
        Ok(config)
    }

    pub fn merge(&mut self, other: Config, budget: &Budget) -> Result<(), RenderError> {
        budget.spend_steps(other.len().saturating_mul(self.len() + other.len()))?;
        for (section, incoming) in other.sections {
            let mut specs = self.specs(section);
            field_spec::merge(&mut specs, &incoming);
            self.sections.insert(section, specs);
        }
        for reference in other.name_references {
            if !self.name_references().any(|known| *known == reference) {
                self.name_references.push(reference);
            }
        }
        Ok(())
    }

    pub fn specs(&self, section: &str) -> Vec<FieldSpec> {
        let specs = self.sections.get(section);
        let specs = specs.or_else(|| DEFAULTS.sections.get(section));
        specs.cloned().unwrap_or_default()
    }

    pub fn name_references(&self) -> impl Iterator<Item = &NameReference> {
        DEFAULTS.name_references.iter().chain(&self.name_references)
    }

    fn len(&self) -> usize {
        self.sections.values().map(Vec::len).sum::<usize>() + self.name_references.len()
    }
}

fn parse(table: &'static str) -> Config {
    let mut config = Config::default();
    for line in table.lines().filter(|line| !line.starts_with('#')) {
        let words: Vec<&str> = line.split_whitespace().collect();
        let [sections, kinds, paths @ ..] = &words[..] else {
            continue;
        };
        for section in sections.split(',') {
            for kind in kinds.split(',') {
                let specs = paths.iter().map(|path| parse_spec(kind, path));
                let Some(target) = section.strip_prefix('>') else {
                    config.sections.entry(section).or_default().extend(specs);
                    continue;
                };
                config
                    .name_references
                    .extend(specs.map(|referrer| NameReference {
                        target: KindFilter::parse(target),
                        referrer,
                    }));
            }
        }
    }
    config
}

fn parse_spec(kind: &str, path: &str) -> FieldSpec {
    let pod_spec = match kind.rsplit('/').next() {
        Some("Pod") => "spec/",
        Some("PodTemplate") => "template/spec/",
        Some("CronJob") => "spec/jobTemplate/spec/template/spec/",
        _ => "spec/template/spec/",
    };
    let full_path = path.trim_end_matches('+').replace('@', pod_spec);
    FieldSpec::new(kind.trim_matches('*'), &full_path, path.ends_with('+'))
}
