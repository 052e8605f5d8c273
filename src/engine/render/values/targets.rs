//! Merges each chart's layers as `helm -f` does.

use super::charts;
use super::layer::{self, Layer};
use crate::engine::read::fields::parts;
use crate::engine::render::data::{Data, Map, Value};
use crate::engine::render::loose_files::UniqueNames;
use crate::engine::render::rendered::Rendered;
use crate::engine::render::target::{Target, TargetKind};
use crate::engine::source::{Source, path};

/// A lone document of values is left to the reader.
pub fn targets(sources: &[Source]) -> Vec<Target> {
    let charts = charts::group(layer::find(sources));
    let mut names = UniqueNames::default();
    let mut targets = Vec::new();
    for chart in &charts {
        let alternatives = chart.alternatives();
        if charts.len() == 1 && alternatives.len() == 1 && alternatives[0].len() == 1 {
            break;
        }
        let mut key = None;
        if charts.len() > 1 {
            let suffix = if parts::names_part(chart.name()) {
                ""
            } else {
                "-chart"
            };
            key = Some(names.take(&format!("{}{suffix}", chart.name())));
        }
        for layers in &alternatives {
            let named_after = if alternatives.len() > 1 {
                layers
                    .iter()
                    .rfind(|layer| !is_in_all(layer, &alternatives))
            } else {
                layers.first()
            };
            let name = named_after.map_or("", |layer| &layer.source.name);
            targets.push(target(name, layers, key.as_deref()));
        }
    }
    targets
}

fn is_in_all(layer: &Layer, alternatives: &[Vec<&Layer>]) -> bool {
    alternatives
        .iter()
        .all(|layers| layers.iter().any(|own| own.position == layer.position))
}

/// With several charts, each one's values stand under its own `key`, as in an umbrella chart.
fn target(name: &str, layers: &[&Layer], key: Option<&str>) -> Target {
    let mut values = Data::default();
    for layer in layers {
        merge(&mut values, &layer.values);
    }
    if let Some(key) = key {
        let first_value = values.map().and_then(|map| map.values().next());
        values.key_origin = first_value.and_then(|value| value.key_origin.clone());
        values = Value::Map(Map::from_iter([(key.to_owned(), values)])).into();
    }
    let mut files: Vec<_> = layers
        .iter()
        .map(|layer| layer.source.name.clone())
        .collect();
    files.dedup();
    Target {
        name: path::clean(name),
        kind: TargetKind::Values,
        files,
        rendered: Rendered::from_documents([&values]),
        errors: Vec::new(),
    }
}

/// Mappings merge key by key, and anything else replaces what was there. A null stays, and tells
/// the reader that the chart's own default is gone too.
fn merge(base: &mut Data, later: &Data) {
    let (Some(entries), Some(later_entries)) = (base.map_mut(), later.map()) else {
        *base = later.clone();
        return;
    };
    for (key, value) in later_entries {
        merge(entries.entry(key.clone()).or_default(), value);
    }
}
