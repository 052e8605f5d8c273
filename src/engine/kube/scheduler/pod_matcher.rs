//! Which pods an affinity term or a spread constraint is about.

use foldhash::HashMap;

use super::pod_group::PodGroup;
use crate::engine::model::{Operator, PodSelector, PodTerm, Requirement, Selector, Spread};

/// Labels that a controller gives to the pods of one revision, and to no others.
const REVISION_KEYS: [&str; 2] = ["pod-template-hash", "controller-revision-hash"];
/// The label that the server gives every namespace.
const NAMESPACE_NAME: &str = "kubernetes.io/metadata.name";

/// Upstream's `AffinityTerm`, without its topology key.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct PodMatcher<'a> {
    selector: Selector,
    namespaces: Vec<&'a str>,
    namespace_selector: Option<&'a Selector>,
    /// A revision's hash in `matchLabelKeys` matches this group alone.
    pub only_group: Option<usize>,
    /// In `mismatchLabelKeys`, it matches all but this one.
    except_group: Option<usize>,
}

impl<'a> PodMatcher<'a> {
    /// `index` is that of `owner`, the group that has the term.
    pub fn of_term(index: usize, owner: &PodGroup<'a>, term: &'a PodTerm) -> PodMatcher<'a> {
        let mut matcher = PodMatcher::new(index, owner, &term.pods);
        if !term.namespaces.is_empty() || term.namespace_selector.is_some() {
            matcher.namespaces = term.namespaces.iter().map(String::as_str).collect();
            matcher.namespace_selector = term.namespace_selector.as_ref();
        }
        matcher
    }

    pub fn of_spread(index: usize, owner: &PodGroup<'a>, spread: &Spread) -> PodMatcher<'a> {
        let mut matcher = PodMatcher::new(index, owner, &spread.pods);
        // In a spread constraint alone, an empty selector counts no pod.
        if matcher.selector.0.is_empty() && matcher.only_group.is_none() {
            matcher.namespaces.clear();
        }
        matcher
    }

    fn new(index: usize, owner: &PodGroup<'a>, pods: &PodSelector) -> PodMatcher<'a> {
        let mut selector = pods.labels.clone().unwrap_or_else(Selector::nothing);
        // The API server merges these keys into the selector, with the pod's own values.
        let mut merge = |keys: &[String], operator| {
            let mut revision = None;
            for key in keys {
                if owner.is_replicated && REVISION_KEYS.contains(&key.as_str()) {
                    revision = Some(index);
                } else if let Some(value) = owner.labels.get(key) {
                    selector.0.push(Requirement::new(key, operator, value));
                }
            }
            revision
        };
        let only_group = merge(&pods.same_keys, Operator::In);
        let except_group = merge(&pods.different_keys, Operator::NotIn);
        PodMatcher {
            selector,
            namespaces: vec![owner.namespace],
            namespace_selector: None,
            only_group,
            except_group,
        }
    }

    fn matches(&self, index: usize, group: &PodGroup) -> bool {
        self.only_group.is_none_or(|only| only == index)
            && self.except_group != Some(index)
            && self.matches_namespace(group)
            && self.selector.matches(group.labels)
    }

    fn matches_namespace(&self, group: &PodGroup) -> bool {
        if self.namespaces.contains(&group.namespace) {
            return true;
        }
        let Some(Selector(requirements)) = self.namespace_selector else {
            return false;
        };
        requirements
            .iter()
            .all(|requirement| match requirement.key.as_str() {
                NAMESPACE_NAME => requirement.holds_for(Some(group.namespace)),
                key => requirement.holds_for(group.namespace_labels.get(key)),
            })
    }
}

/// Groups by label and by namespace, so that thousands need not each be held against all others.
pub struct GroupIndex<'a> {
    groups: &'a [PodGroup<'a>],
    by_label: HashMap<(&'a str, &'a str), Vec<usize>>,
    by_namespace: HashMap<&'a str, Vec<usize>>,
}

impl<'a> GroupIndex<'a> {
    pub fn new(groups: &'a [PodGroup<'a>]) -> GroupIndex<'a> {
        let mut by_label: HashMap<_, Vec<usize>> = HashMap::default();
        let mut by_namespace: HashMap<_, Vec<usize>> = HashMap::default();
        for (index, group) in groups.iter().enumerate() {
            by_namespace.entry(group.namespace).or_default().push(index);
            for (key, value) in &group.labels.0 {
                by_label
                    .entry((key.as_str(), value.as_str()))
                    .or_default()
                    .push(index);
            }
        }
        GroupIndex {
            groups,
            by_label,
            by_namespace,
        }
    }

    /// The groups that all of `matchers` match, in order.
    pub fn matching(&self, matchers: &[PodMatcher]) -> Vec<usize> {
        let Some(first) = matchers.first() else {
            return Vec::new();
        };
        let mut found = self.candidates(first);
        found.sort_unstable();
        found.dedup();
        found.retain(|&at| {
            matchers
                .iter()
                .all(|matcher| matcher.matches(at, &self.groups[at]))
        });
        found
    }

    /// The shortest list at hand that holds every match.
    fn candidates(&self, matcher: &PodMatcher) -> Vec<usize> {
        if let Some(only) = matcher.only_group {
            return vec![only];
        }
        let by_label: &HashMap<(&str, &str), Vec<usize>> = &self.by_label;
        let mut choices: Vec<Vec<&Vec<usize>>> = Vec::new();
        for Requirement {
            key,
            operator,
            values,
        } in &matcher.selector.0
        {
            if *operator == Operator::In {
                let labels = values.iter().map(|value| (key.as_str(), value.as_str()));
                choices.push(labels.filter_map(|label| by_label.get(&label)).collect());
            }
        }
        if matcher.namespace_selector.is_none() {
            let namespaces = matcher.namespaces.iter();
            choices.push(
                namespaces
                    .filter_map(|name| self.by_namespace.get(*name))
                    .collect(),
            );
        }
        let length = |lists: &Vec<&Vec<usize>>| lists.iter().map(|list| list.len()).sum::<usize>();
        match choices.into_iter().min_by_key(length) {
            Some(lists) => lists.into_iter().flatten().copied().collect(),
            None => (0..self.groups.len()).collect(),
        }
    }
}
