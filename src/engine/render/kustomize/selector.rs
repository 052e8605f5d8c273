//! The `target` of a patch, and the `select` and `reject` of a replacement.

use regex_lite::{Regex, RegexBuilder};

use super::budget::Budget;
use super::fields::{check_known, field, invalid, string};
use super::resource::{Gvk, Id, Resource, search_steps};
use crate::engine::render::data::Data;
use crate::engine::render::error::RenderError;

const MAX_REGEX_BYTES: usize = 20_000;

/// A regular expression, or plain text if it has no operators.
pub enum Pattern {
    Any,
    Exact(String),
    Regex(Regex),
}

impl Pattern {
    /// The pattern in `key`, which must match a whole text.
    fn read(parent: &Data, key: &str) -> Result<Pattern, RenderError> {
        let text = string(parent, key)?;
        if text.is_empty() {
            return Ok(Pattern::Any);
        }
        if regex_lite::escape(text).replace("\\-", "-") == text {
            return Ok(Pattern::Exact(text.to_owned()));
        }
        let whole = regex(&format!("^(?:{text})$"));
        whole
            .map(Pattern::Regex)
            .ok_or_else(|| invalid(parent, key))
    }

    fn matches(&self, text: &str) -> bool {
        match self {
            Pattern::Any => true,
            Pattern::Exact(wanted) => wanted == text,
            Pattern::Regex(regex) => regex.is_match(text),
        }
    }

    fn steps(&self) -> usize {
        match self {
            Pattern::Regex(regex) => regex.as_str().len(),
            _ => 0,
        }
    }
}

pub fn regex(pattern: &str) -> Option<Regex> {
    let mut builder = RegexBuilder::new(pattern);
    builder.size_limit(MAX_REGEX_BYTES).build().ok()
}

/// One term of a label selector, such as `tier in (web, api)`.
struct Requirement {
    key: String,
    /// With none, the key only has to be there.
    values: Vec<String>,
    is_negated: bool,
}

impl Requirement {
    fn parse(term: &str) -> Option<Requirement> {
        let term = term.trim();
        let (key, values, is_negated) = if let Some((before, set)) = term.split_once('(') {
            let (key, operator) = before.trim().rsplit_once(' ')?;
            if !["in", "notin"].contains(&operator) {
                return None;
            }
            let values = set.strip_suffix(')')?.split(',').collect();
            (key, values, operator == "notin")
        } else if let Some((key, value)) = term.split_once("!=") {
            (key, vec![value], true)
        } else if let Some((key, value)) = term.split_once('=') {
            (key, vec![value.trim_start_matches('=')], false)
        } else {
            let key = term.trim_start_matches('!');
            (key, Vec::new(), term.starts_with('!'))
        };
        let key = key.trim();
        let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "-_./".contains(letter);
        if key.is_empty() || !key.chars().all(is_allowed) {
            return None;
        }
        Some(Requirement {
            key: key.to_owned(),
            values: values.iter().map(|value| value.trim().to_owned()).collect(),
            is_negated,
        })
    }

    fn read_all(parent: &Data, key: &str) -> Result<Vec<Requirement>, RenderError> {
        let selector = string(parent, key)?.trim();
        if selector.is_empty() {
            return Ok(Vec::new());
        }
        let mut is_in_set = false;
        let terms = selector.split(|letter| {
            is_in_set = letter == '(' || (is_in_set && letter != ')');
            letter == ',' && !is_in_set
        });
        let requirements: Option<_> = terms.map(Requirement::parse).collect();
        requirements.ok_or_else(|| invalid(parent, key))
    }

    fn is_met_by(&self, labels: &Data) -> bool {
        let is_wanted =
            |found| self.values.is_empty() || self.values.iter().any(|value| value == found);
        labels.get(&self.key).text().is_some_and(is_wanted) != self.is_negated
    }
}

pub struct Selector {
    group: Pattern,
    version: Pattern,
    kind: Pattern,
    name: Pattern,
    namespace: Pattern,
    labels: Vec<Requirement>,
    annotations: Vec<Requirement>,
}

impl Selector {
    /// The selector in `key`, which must be there.
    pub fn read_field(parent: &Data, key: &str) -> Result<Selector, RenderError> {
        let selector = field(parent, key);
        if selector.map().is_none() {
            return Err(invalid(parent, key));
        }
        Selector::read(selector)
    }

    pub fn read(selector: &Data) -> Result<Selector, RenderError> {
        Ok(Selector {
            group: Pattern::read(selector, "group")?,
            version: Pattern::read(selector, "version")?,
            kind: Pattern::read(selector, "kind")?,
            name: Pattern::read(selector, "name")?,
            namespace: Pattern::read(selector, "namespace")?,
            labels: Requirement::read_all(selector, "labelSelector")?,
            annotations: Requirement::read_all(selector, "annotationSelector")?,
        })
    }

    /// Only a kustomization's own selectors are held to this, and not those in other files.
    pub fn check_fields(selector: &Data) -> Result<(), RenderError> {
        let known = [
            "group",
            "version",
            "kind",
            "name",
            "namespace",
            "labelSelector",
            "annotationSelector",
        ];
        check_known(selector, &known)
    }

    /// The indices of the resources that a patch with this target applies to.
    pub fn select(
        &self,
        resources: &[Resource],
        budget: &Budget,
    ) -> Result<Vec<usize>, RenderError> {
        self.spend_on(resources, budget)?;
        let is_selected = |index: &usize| {
            let resource = &resources[*index];
            let ids = [resource.id(), resource.original_id()];
            self.matches_gvk(ids[0].gvk)
                && ids.iter().any(|id| self.name.matches(id.name))
                && ids.iter().any(|id| self.namespace.matches(id.namespace))
                && self.matches_metadata(&resource.object)
        };
        Ok((0..resources.len()).filter(is_selected).collect())
    }

    pub fn spend_on(&self, resources: &[Resource], budget: &Budget) -> Result<(), RenderError> {
        let patterns: usize = self.patterns().iter().map(|pattern| pattern.steps()).sum();
        let steps = 1 + patterns / 8 + self.labels.len() + self.annotations.len();
        budget.spend_steps(steps.saturating_mul(search_steps(resources)))
    }

    /// Replacements look at every id that a resource has had, and at its namespace as written.
    pub fn matches_any_id(&self, resource: &Resource) -> bool {
        let current = Id {
            namespace: resource.written_namespace(),
            ..resource.id()
        };
        resource.previous_ids().chain([current]).any(|id| {
            self.matches_gvk(id.gvk)
                && self.name.matches(id.name)
                && self.namespace.matches(id.namespace)
        })
    }

    pub fn matches_metadata(&self, object: &Data) -> bool {
        let are_met = |requirements: &[Requirement], key| {
            let pairs = object.at(&["metadata", key]);
            requirements.iter().all(|each| each.is_met_by(pairs))
        };
        are_met(&self.labels, "labels") && are_met(&self.annotations, "annotations")
    }

    /// As a `reject`, either its id or its label selectors are enough.
    pub fn rejects(&self, resource: &Resource) -> bool {
        let has_id = !self
            .patterns()
            .iter()
            .all(|each| matches!(each, Pattern::Any));
        let has_terms = !self.labels.is_empty() || !self.annotations.is_empty();
        (has_id && self.matches_any_id(resource))
            || (has_terms && self.matches_metadata(&resource.object))
    }

    fn matches_gvk(&self, gvk: Gvk) -> bool {
        self.kind.matches(gvk.kind)
            && self.group.matches(gvk.group)
            && self.version.matches(gvk.version)
    }

    fn patterns(&self) -> [&Pattern; 5] {
        [
            &self.group,
            &self.version,
            &self.kind,
            &self.name,
            &self.namespace,
        ]
    }
}
