//! Sorts layers of values by chart, and each chart's by environment.

use std::sync::Arc;

use super::layer::Layer;
use crate::engine::source::path;

pub struct Chart {
    /// Never empty. The first is the one that the others joined.
    layers: Vec<Layer>,
}

pub fn group(mut layers: Vec<Layer>) -> Vec<Chart> {
    // A base must be there before its overrides look for it, however the files were listed.
    layers.sort_by_cached_key(|layer| {
        (
            !layer.is_base,
            layer.environment.is_some(),
            !layer.is_values,
        )
    });
    let mut charts: Vec<Chart> = Vec::new();
    for layer in layers {
        let is_only_chart = charts.len() == 1;
        let same_name = charts.iter().rposition(|chart| chart.has_name_of(&layer));
        let overridden = || {
            charts
                .iter()
                .position(|chart| chart.takes_override(&layer, is_only_chart))
        };
        match same_name.or_else(overridden) {
            Some(index) => charts[index].layers.push(layer),
            None if layer.is_values => charts.push(Chart {
                layers: vec![layer],
            }),
            None => {}
        }
    }
    charts
}

impl Chart {
    fn first(&self) -> &Layer {
        &self.layers[0]
    }

    /// What to call it among other charts.
    pub fn name(&self) -> &str {
        let first = self.first();
        let image = first.image.as_deref().unwrap_or_default();
        let is_whole_paste = !first.source.name.contains('.');
        let subject = if is_whole_paste { "" } else { &first.subject };
        let names = [subject, path::file_name(&first.home), image];
        names
            .into_iter()
            .find(|name| !name.is_empty())
            .unwrap_or("chart")
    }

    /// The layers that merge, in order, for each environment. No two environments ever merge.
    pub fn alternatives(&self) -> Vec<Vec<&Layer>> {
        let mut ordered: Vec<&Layer> = self.layers.iter().collect();
        ordered.sort_by_cached_key(|layer| {
            let is_first = layer.is_base
                || (layer.position == self.first().position && layer.environment.is_none());
            let is_last = !layer.is_given() && self.variant_of(layer).is_some();
            (!is_first, is_last, layer.position)
        });
        let mut variants = Vec::new();
        for variant in ordered.iter().filter_map(|layer| self.variant_of(layer)) {
            if !variants.contains(&variant) {
                variants.push(variant);
            }
        }
        if variants.is_empty() {
            return vec![ordered];
        }
        let layers_for = |variant: &String| {
            let applies = |layer: &&Layer| self.variant_of(layer).is_none_or(|own| own == *variant);
            ordered.iter().copied().filter(applies).collect()
        };
        variants.iter().map(layers_for).collect()
    }

    /// None for a layer that always applies. In a folder, nothing says that `values-ha.yaml` and
    /// `values-small.yaml` go together. Naming both does.
    fn variant_of(&self, layer: &Layer) -> Option<String> {
        if layer.is_given() || layer.subject == self.first().subject {
            return layer.environment.clone();
        }
        Some(format!(
            "{} {}",
            layer.environment.as_deref().unwrap_or_default(),
            layer.subject
        ))
    }

    fn has_other_image_than(&self, layer: &Layer) -> bool {
        let mut images = self.layers.iter().filter_map(|own| own.image.as_ref());
        layer
            .image
            .as_ref()
            .is_some_and(|image| images.any(|own| own != image))
    }

    fn has_name_of(&self, layer: &Layer) -> bool {
        let first = self.first();
        if first.home != layer.home || first.subject != layer.subject {
            return false;
        }
        if Arc::ptr_eq(&first.source, &layer.source) {
            let has_same_image = layer.image.is_some() && layer.image == first.image;
            return !layer.stands_alone || has_same_image;
        }
        layer.is_values || layer.is_named_values || layer.overlaps(first)
    }

    fn takes_override(&self, layer: &Layer, is_only_chart: bool) -> bool {
        let first = self.first();
        if self.has_other_image_than(layer) || Arc::ptr_eq(&first.source, &layer.source) {
            return false;
        }
        let is_partial = !layer.stands_alone && layer.overlaps(first);
        if first.home != layer.home {
            let is_environment = layer.environment.is_some() && layer.subject.is_empty();
            let is_override =
                !layer.is_base && (is_partial || is_environment && layer.overlaps(first));
            return layer.is_given() && is_only_chart && is_override;
        }
        let has_same_image = layer.image.is_some() && layer.image == first.image;
        (first.is_base && layer.is_named_values)
            || (layer.is_given() && (is_partial || has_same_image))
    }
}
