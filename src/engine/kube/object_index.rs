//! The input's objects, each once, with lookups by name and by owner reference.

use std::rc::Rc;

use foldhash::HashMap;

use super::count;
use crate::engine::model::{Body, Object, Workload};

/// Longer than any real chain of owners, and an end to one that loops.
const MAX_OWNER_DEPTH: usize = 8;

/// How many dashes of a claim's name are tried as the end of its template's name.
const MAX_NAME_SPLITS: usize = 8;

/// An object that is given twice. The later one is what stays in the cluster.
pub struct Duplicate {
    pub earlier: Rc<Object>,
    pub later: Rc<Object>,
}

pub struct ObjectIndex<'a> {
    /// In input order. Every lookup returns an index of this list.
    pub objects: Vec<&'a Rc<Object>>,
    pub duplicates: Vec<Duplicate>,
    /// By namespace, kind and name.
    by_name: HashMap<(&'a str, &'a str, &'a str), usize>,
    default_namespace: &'a str,
}

impl<'a> ObjectIndex<'a> {
    /// As with `kubectl apply`, a later object replaces an earlier one of the same name.
    pub fn new(objects: &'a [Rc<Object>], default_namespace: &'a str) -> ObjectIndex<'a> {
        let mut index = ObjectIndex {
            objects: Vec::with_capacity(objects.len()),
            duplicates: Vec::new(),
            by_name: HashMap::with_capacity_and_hasher(objects.len(), Default::default()),
            default_namespace,
        };
        for object in objects {
            index.insert(object);
        }
        index
    }

    fn insert(&mut self, object: &'a Rc<Object>) {
        if matches!(object.body, Body::Observed(_)) {
            self.objects.push(object);
            return;
        }
        let meta = &object.meta;
        let key = (self.namespace_of(object), &*meta.kind, &*meta.name);
        let position = *self.by_name.entry(key).or_insert(self.objects.len());
        let has_fixed_name = !meta.name_is_generated && !meta.name.is_empty();
        let earlier = match self.objects.get(position) {
            Some(&earlier) if has_fixed_name && earlier.meta.group == meta.group => earlier,
            _ => {
                self.objects.push(object);
                return;
            }
        };
        // A stand-in gives way to the object itself, and is no duplicate.
        if is_stand_in(object) {
            return;
        }
        if !is_stand_in(earlier) {
            self.duplicates.push(Duplicate {
                earlier: earlier.clone(),
                later: object.clone(),
            });
        }
        self.objects[position] = object;
    }

    pub fn namespace_of(&self, object: &'a Object) -> &'a str {
        match object.meta.namespace.as_deref() {
            None | Some("") => self.default_namespace,
            Some(name) => name,
        }
    }

    pub fn find(&self, namespace: &str, kind: &str, name: &str) -> Option<usize> {
        self.by_name.get(&(namespace, kind, name)).copied()
    }

    /// The topmost workload among the owners of an object.
    pub fn controller_of(&self, object: &'a Object) -> Option<usize> {
        let namespace = self.namespace_of(object);
        let mut controller = None;
        let mut current = object;
        for _ in 0..MAX_OWNER_DEPTH {
            let Some(owner) = self.owner_of(namespace, current) else {
                return controller;
            };
            if self.workload_at(owner).is_some() {
                controller = Some(owner);
            }
            current = self.objects[owner];
        }
        None
    }

    /// A claim that a StatefulSet or an ephemeral volume made is counted with its pod.
    pub fn is_claim_of_workload(&self, claim: &'a Object) -> bool {
        if let Some(controller) = self.controller_of(claim) {
            let is_ephemeral = claim
                .meta
                .owner
                .as_ref()
                .is_some_and(|owner| owner.kind == "Pod");
            let has_claim_templates = self
                .workload_at(controller)
                .is_some_and(|workload| !workload.claims.is_empty());
            if is_ephemeral || has_claim_templates {
                return true;
            }
        }
        match self.stateful_set_of(claim) {
            Some((set, ordinal)) => ordinal < count::as_written(set),
            None => false,
        }
    }

    /// The StatefulSet and the ordinal in a claim's name, which is `TEMPLATE-SET-ORDINAL`.
    fn stateful_set_of(&self, claim: &'a Object) -> Option<(&'a Workload, u64)> {
        let (stem, ordinal) = claim.meta.name.rsplit_once('-')?;
        let ordinal = ordinal.parse().ok()?;
        for (dash, _) in stem.match_indices('-').take(MAX_NAME_SPLITS) {
            let (template_name, set_name) = (&stem[..dash], &stem[dash + 1..]);
            if let Some(position) = self.find(self.namespace_of(claim), "StatefulSet", set_name)
                && let Some(set) = self.workload_at(position)
                && set
                    .claims
                    .iter()
                    .any(|template| template.name == template_name)
            {
                return Some((set, ordinal));
            }
        }
        None
    }

    fn workload_at(&self, position: usize) -> Option<&'a Workload> {
        match &self.objects[position].body {
            Body::Workload(workload) => Some(workload),
            _ => None,
        }
    }

    fn owner_of(&self, namespace: &str, object: &Object) -> Option<usize> {
        let owner = object.meta.owner.as_ref()?;
        let find = |kind: &str, name: &str| self.find(namespace, kind, name);
        if let Some(position) = find(&owner.kind, &owner.name) {
            return Some(position);
        }
        // `kubectl get deploy,pods` leaves out the ReplicaSet, whose name is its Deployment's and
        // a hash. A Job's name is its CronJob's and a time.
        let (stem, suffix) = owner.name.rsplit_once('-')?;
        let is_time = suffix.len() >= 8 && suffix.bytes().all(|byte| byte.is_ascii_digit());
        match owner.kind.as_str() {
            "ReplicaSet" => find("Deployment", stem).or(find("Rollout", stem)),
            "ReplicationController" => find("DeploymentConfig", stem),
            "Job" if is_time => find("CronJob", stem),
            _ => None,
        }
    }
}

/// A pod's totals as a node lists them, or a claim that an operator would make.
fn is_stand_in(object: &Object) -> bool {
    match &object.body {
        Body::Workload(workload) => workload.is_summary,
        Body::Claim(claim) => claim.is_implied,
        _ => false,
    }
}
