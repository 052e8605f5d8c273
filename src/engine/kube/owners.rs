//! Which objects of a live dump stand for the same pods.

use std::rc::Rc;

use foldhash::HashMap;

use crate::engine::model::{Body, Object};

/// Longer than any real chain, and an end to one that loops.
const MAX_CHAIN_LENGTH: usize = 8;

/// Namespace, kind and name.
pub type Identity<'a> = (&'a str, &'a str, &'a str);

/// Looks objects up by identity, as indices into `objects`.
pub struct Directory<'a> {
    pub objects: &'a [Rc<Object>],
    pub index: HashMap<Identity<'a>, usize>,
}

impl Directory<'_> {
    /// The topmost workload among the owners of an object.
    pub fn controller_of(&self, namespace: &str, at: usize) -> Option<usize> {
        let owner_of = |at: &usize| self.owner_of(namespace, &self.objects[*at]);
        let chain: Vec<usize> = std::iter::successors(owner_of(&at), owner_of)
            .take(MAX_CHAIN_LENGTH)
            .collect();
        let top = chain
            .iter()
            .rev()
            .find(|&&owner| matches!(self.objects[owner].body, Body::Workload(_)));
        top.copied().filter(|_| chain.len() < MAX_CHAIN_LENGTH)
    }

    /// The StatefulSet that made a claim, by its name, `TEMPLATE-SET-ORDINAL`, and that ordinal.
    pub fn maker_of_claim(&self, namespace: &str, name: &str) -> Option<(usize, u64)> {
        let (stem, ordinal) = name.rsplit_once('-')?;
        let ordinal = ordinal.parse().ok()?;
        stem.match_indices('-')
            .take(MAX_CHAIN_LENGTH)
            .find_map(|(dash, _)| {
                let set = *self
                    .index
                    .get(&(namespace, "StatefulSet", &stem[dash + 1..]))?;
                let Body::Workload(workload) = &self.objects[set].body else {
                    return None;
                };
                workload
                    .claims
                    .iter()
                    .any(|claim| claim.name == stem[..dash])
                    .then_some((set, ordinal))
            })
    }

    fn owner_of(&self, namespace: &str, object: &Object) -> Option<usize> {
        let owner = object.meta.owner.as_ref()?;
        let find = |kind: &str, name: &str| self.index.get(&(namespace, kind, name)).copied();
        // `kubectl get deploy,pods` leaves out the ReplicaSet, whose name is its Deployment's and a hash.
        find(&owner.kind, &owner.name).or_else(|| {
            let (stem, suffix) = owner.name.rsplit_once('-')?;
            match owner.kind.as_str() {
                "ReplicaSet" => find("Deployment", stem).or(find("Rollout", stem)),
                "ReplicationController" => find("DeploymentConfig", stem),
                "Job" if suffix.len() >= 8 && suffix.bytes().all(|byte| byte.is_ascii_digit()) => {
                    find("CronJob", stem)
                }
                _ => None,
            }
        })
    }
}
