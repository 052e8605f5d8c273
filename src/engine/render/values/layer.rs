//! One document of values, and what its file's name says about it.

use std::sync::Arc;

use crate::engine::read::fields::parts::{self, Size};
use crate::engine::read::formats::{compose, values};
use crate::engine::read::syntax::Node;
use crate::engine::render::data::Data;
use crate::engine::render::loose_files::{may_be, read_documents};
use crate::engine::source::{Provenance, ReadAs, Source, path};

#[rustfmt::skip]
const ENVIRONMENTS: [&str; 20] = [
    "dev", "develop", "development", "local", "test", "testing", "qa", "uat", "int", "integration",
    "sandbox", "preview", "demo", "stage", "staging", "stg", "preprod", "prod", "production", "prd",
];

/// Words in the name of a chart's first layer.
const BASE_WORDS: [&str; 6] = ["values", "base", "common", "default", "defaults", "global"];

/// Words in the name of a later layer that every environment gets.
const OVERRIDE_WORDS: [&str; 5] = ["override", "overrides", "custom", "secret", "secrets"];

/// Folders that only gather a chart's environments.
const GATHERING_FOLDERS: [&str; 6] = ["env", "envs", "environments", "values", "overlays", "ci"];

pub struct Layer {
    pub source: Arc<Source>,
    pub values: Data,
    /// Its place in the input.
    pub position: usize,
    /// Its folder, without the parts that name an environment.
    pub home: String,
    /// The words of its name that mean nothing to podfit: `api` in `api-values-prod.yaml`.
    pub subject: String,
    pub environment: Option<String>,
    /// Its name has only words such as `values`.
    pub is_base: bool,
    /// Its name starts with `values`.
    pub is_named_values: bool,
    /// It would be taken for values with no other file beside it.
    pub is_values: bool,
    /// It names an image, or gives pods both a count and a size.
    pub stands_alone: bool,
    /// The last part of its image's repository, which stays the same from one registry to the next.
    pub image: Option<String>,
}

impl Layer {
    pub fn is_given(&self) -> bool {
        self.source.provenance == Provenance::Given
    }

    /// It sets something that `other` has too.
    pub fn overlaps(&self, other: &Layer) -> bool {
        let mut keys = self.values.map().into_iter().flat_map(|map| map.keys());
        keys.any(|key| other.values.map().is_some_and(|map| map.contains_key(key)))
    }
}

/// Every document that is or may be a layer of values.
pub fn find(sources: &[Source]) -> Vec<Layer> {
    let candidates: Vec<&Source> = sources
        .iter()
        .filter(|source| may_be(source, ReadAs::HelmValues))
        .collect();
    if candidates.len() == 1 && !candidates[0].text.contains("\n---") {
        return Vec::new();
    }
    let mut layers = Vec::new();
    for source in candidates
        .into_iter()
        .filter(|source| is_worth_parsing(source))
    {
        layers.extend(read(source).unwrap_or_default());
    }
    let shared = shared_depth(&layers);
    for (position, layer) in layers.iter_mut().enumerate() {
        layer.position = position;
        read_folders(layer, shared);
    }
    layers
}

/// A repository's other YAML and JSON files are many, and these are its few possible values.
fn is_worth_parsing(source: &Source) -> bool {
    let is_known = |word: &String| {
        let word = word.as_str();
        BASE_WORDS.contains(&word) || OVERRIDE_WORDS.contains(&word) || ENVIRONMENTS.contains(&word)
    };
    source.provenance == Provenance::Given
        || words(source).iter().any(is_known)
        || source.text.contains("resources")
        || source.text.contains("replica")
}

/// None unless the whole file is layers, since a target owns whole files.
fn read(source: &Source) -> Option<Vec<Layer>> {
    let shared = Arc::new(source.clone());
    let layers = read_documents(source, |root| read_document(root, &shared))?;
    let layers: Vec<Layer> = layers.into_iter().collect::<Option<_>>()?;
    let (first, later) = layers.split_first()?;
    let belongs = |layer: &Layer| first.is_values && (layer.is_values || layer.overlaps(first));
    later.iter().all(belongs).then_some(layers)
}

fn read_document(root: Node, source: &Arc<Source>) -> Option<Layer> {
    let is_object = root.get("metadata").exists() || root.get("spec").exists();
    let is_compose = compose::evidence::is_file(root) || compose::evidence::is_piece(root);
    if !root.is_map() || is_object || is_compose {
        return None;
    }
    let words = words(source);
    let has_word = |word: &str| words.iter().any(|own| own == word);
    let mut environment = None;
    let mut subject = Vec::new();
    for word in words.iter().map(String::as_str) {
        if ENVIRONMENTS.contains(&word) {
            environment = Some(word.to_owned());
        } else if !BASE_WORDS.contains(&word) && !OVERRIDE_WORDS.contains(&word) {
            subject.push(word);
        }
    }
    let repository = root.at(&["image", "repository"]).str();
    let image = repository.map(|repository| path::file_name(repository).to_owned());
    let components = parts::find_in_values(root);
    let is_whole = |part: &parts::Part| part.has_count() && matches!(part.size, Size::Written);
    Some(Layer {
        source: source.clone(),
        values: Data::from_node(root, source),
        position: 0,
        home: String::new(),
        subject: subject.join("-"),
        environment,
        is_base: words.iter().all(|word| BASE_WORDS.contains(&word.as_str())),
        is_named_values: words.first().is_some_and(|word| word == "values"),
        is_values: values::is_values(root, &components)
            || (has_word("values") && !components.is_empty()),
        stands_alone: image.is_some() || components.iter().any(is_whole),
        image,
    })
}

fn words(source: &Source) -> Vec<String> {
    let name = path::file_name(&source.name).to_ascii_lowercase();
    let stem = name
        .rsplit_once('.')
        .map_or(name.as_str(), |(stem, _)| stem);
    stem.split(['-', '_', '.']).map(str::to_owned).collect()
}

fn folders(source: &Source) -> Vec<String> {
    let folder = path::clean(path::parent(&source.name));
    folder
        .split('/')
        .filter(|name| !name.is_empty())
        .map(str::to_owned)
        .collect()
}

/// How many folders lead to all of the layers. A `dev` among them is no environment.
fn shared_depth(layers: &[Layer]) -> usize {
    let Some(first) = layers.first().map(|layer| folders(&layer.source)) else {
        return 0;
    };
    let in_common = |layer: &Layer| {
        let own = folders(&layer.source);
        own.iter()
            .zip(&first)
            .take_while(|(own, first)| own == first)
            .count()
    };
    layers.iter().map(in_common).min().unwrap_or(0)
}

fn read_folders(layer: &mut Layer, shared_depth: usize) {
    let mut home = Vec::new();
    for folder in folders(&layer.source).into_iter().skip(shared_depth) {
        let name = folder.as_str();
        if ENVIRONMENTS.contains(&name) {
            layer.environment.get_or_insert(folder);
            layer.is_base = false;
        } else if !GATHERING_FOLDERS.contains(&name) && !BASE_WORDS.contains(&name) {
            home.push(folder);
        }
    }
    layer.home = home.join("/");
}
