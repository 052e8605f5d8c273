//! After renaming, points references such as an autoscaler's target at the new names.

use super::budget::Budget;
use super::config::{Config, NameReference};
use super::resource::{CLUSTER_SCOPE, Gvk, Resource};
use crate::engine::render::data::{Data, Value};
use crate::engine::render::error::RenderError;
use crate::text::Language;

pub fn update(
    resources: &mut [Resource],
    config: &Config,
    budget: &Budget,
) -> Result<(), RenderError> {
    let mut by_old_name: foldhash::HashMap<&str, Vec<&Resource>> = Default::default();
    for resource in &*resources {
        for id in resource.previous_ids() {
            let holders = by_old_name.entry(id.name).or_default();
            if !holders
                .last()
                .is_some_and(|last| std::ptr::eq(*last, resource))
            {
                holders.push(resource);
            }
        }
    }
    if by_old_name.is_empty() {
        return Ok(());
    }
    // Referrers are updated as copies, since every resource must stay readable meanwhile.
    let mut updated = Vec::new();
    for (index, referrer) in resources.iter().enumerate() {
        let gvk = referrer.original_id().gvk;
        let mut copy = None;
        budget.spend_steps(config.name_references().count() / 10)?;
        for reference in config.name_references() {
            if !reference.referrer.kinds.gvk().selects(gvk) {
                continue;
            }
            let search = Search {
                resources,
                by_old_name: &by_old_name,
                referrer,
                reference,
                budget,
            };
            let object = copy.get_or_insert_with(|| referrer.object.clone());
            let spec = reference.referrer.without_create();
            spec.visit(object, budget, &mut |found| search.update(found))?;
        }
        updated.extend(copy.map(|object| (index, object)));
    }
    for (index, object) in updated {
        resources[index].object = object;
    }
    Ok(())
}

/// Looks for the objects that one field of one object means.
struct Search<'a> {
    resources: &'a [Resource],
    by_old_name: &'a foldhash::HashMap<&'a str, Vec<&'a Resource>>,
    referrer: &'a Resource,
    reference: &'a NameReference,
    budget: &'a Budget,
}

impl<'a> Search<'a> {
    /// `found` is a name, a mapping with a name and perhaps a namespace, or a list of either.
    fn update(&self, found: &mut Data) -> Result<(), RenderError> {
        match &mut found.value {
            Value::List(items) => items.iter_mut().try_for_each(|item| self.update(item))?,
            Value::Map(_) => {
                let namespace = found.get("namespace").text();
                if let Some(target) = self.target(found.get("name"), namespace)? {
                    self.rename(found.entry("name"), target)?;
                    if !target.written_namespace().is_empty() {
                        let namespace = target.object.at(&["metadata", "namespace"]);
                        *found.entry("namespace") = self.budget.copy(namespace)?;
                    }
                }
            }
            _ => {
                if let Some(target) = self.target(found, None)? {
                    self.rename(found, target)?;
                }
            }
        }
        Ok(())
    }

    fn rename(&self, name: &mut Data, target: &Resource) -> Result<(), RenderError> {
        let new_name = target.id().name;
        if name.text() != Some(new_name) {
            self.budget.spend_bytes(new_name.len())?;
            *name = name.derive(Value::String(new_name.to_owned()));
        }
        Ok(())
    }

    fn target(
        &self,
        name: &Data,
        namespace: Option<&str>,
    ) -> Result<Option<&'a Resource>, RenderError> {
        let old_name = name.text().unwrap_or_default();
        let Some(holders) = self.by_old_name.get(old_name) else {
            return Ok(None);
        };
        self.budget.spend_steps(holders.len())?;
        let mut candidates = holders.clone();
        candidates.retain(|each| self.has_wanted_kind(each) && self.is_in_reach(each));
        let referrer_namespace = self.referrer.id().namespace;
        if referrer_namespace != CLUSTER_SCOPE {
            candidates.retain(|each| {
                let id = each.id();
                [CLUSTER_SCOPE, referrer_namespace].contains(&id.namespace)
                    || id.gvk.kind == "ServiceAccount"
            });
        }
        if let Some(namespace) = namespace {
            self.budget.spend_steps(self.resources.len())?;
            let started_there = |each: &Resource| each.original_id().namespace == namespace;
            if self
                .resources
                .iter()
                .any(|each| started_there(each) && self.is_in_reach(each))
            {
                candidates.retain(|each| started_there(each));
            } else {
                candidates.retain(|each| each.id().namespace == namespace);
            }
        }
        for may_be_empty in [true, false] {
            if candidates.len() > 1 {
                candidates.retain(|each| self.has_same_affixes(each, may_be_empty));
            }
        }
        let Some(first) = candidates.first() else {
            return Ok(None);
        };
        if candidates
            .iter()
            .any(|each| each.id().name != first.id().name)
        {
            return Err(name.error(Language::kustomize_ambiguous, old_name));
        }
        Ok(Some(first))
    }

    fn has_wanted_kind(&self, candidate: &Resource) -> bool {
        let has_been = |kinds: Gvk| candidate.previous_ids().any(|id| kinds.selects(id.gvk));
        let role = self.referrer.object.get("roleRef");
        let role_kind = Gvk {
            group: role.get("apiGroup").text().unwrap_or_default(),
            version: "",
            kind: role.get("kind").text().unwrap_or_default(),
        };
        let is_role = self.reference.referrer.path == ["roleRef", "name"];
        has_been(self.reference.target.gvk()) && (!is_role || has_been(role_kind))
    }

    /// A name reaches across namespaces only for the subjects of a role binding.
    fn is_in_reach(&self, candidate: &Resource) -> bool {
        let (from, to) = (self.referrer.id(), candidate.id());
        let is_there = |subject: &Data| {
            subject.get("kind").str() == Some("ServiceAccount")
                && subject.get("namespace").str() == Some(candidate.written_namespace())
        };
        let subjects = self.referrer.object.get("subjects").items();
        from.namespace == CLUSTER_SCOPE
            || to.namespace == CLUSTER_SCOPE
            || from.namespace == to.namespace
            || (from.gvk.kind == "RoleBinding" && subjects.iter().any(is_there))
    }

    /// Whether both went through the same overlays, as far as their names tell.
    fn has_same_affixes(&self, candidate: &Resource, may_be_empty: bool) -> bool {
        let agree = |a: &[String], b: &[String]| {
            if a.is_empty() != b.is_empty() {
                return may_be_empty;
            }
            a.ends_with(b) || b.ends_with(a)
        };
        agree(&candidate.prefixes, &self.referrer.prefixes)
            && agree(&candidate.suffixes, &self.referrer.suffixes)
    }
}
