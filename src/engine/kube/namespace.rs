//! One namespace: its objects and its policies.

use std::rc::Rc;

use super::limit_range::Limits;
use super::pod::webhooks::Webhooks;
use super::quota::QuotaState;
use super::rollout::{Shortfall, Verdict};
use crate::engine::model::{Body, Object};
use crate::engine::quantity::Amounts;

#[derive(Default)]
pub struct Namespace {
    /// Its index among the cluster's namespaces.
    pub index: usize,
    pub name: String,
    /// Its Namespace object, if the input has one.
    pub object: Option<Rc<Object>>,
    /// Indices of the cluster's workloads.
    pub workloads: Vec<usize>,
    /// Everything in it but its policies, in input order.
    pub objects: Vec<NamespacedObject>,
    pub webhooks: Rc<Webhooks>,
    pub limit_ranges: Vec<Limits>,
    pub quotas: Vec<QuotaState>,
    /// What its claims ask for, apart from those of its workloads.
    pub claims: Amounts,
    /// The verdict on all its workloads rolling together, if any falls under a quota.
    pub upgrade: Option<Verdict>,
    /// What they lack for that.
    pub upgrade_shortfall: Option<Shortfall>,
    /// Indices of the cluster's refused objects.
    pub refused: Vec<usize>,
}

pub enum NamespacedObject {
    /// An index of the cluster's workloads.
    Workload(usize),
    /// An object that runs no pods now: a Service, a claim, an old ReplicaSet, a finished Pod.
    Other(Rc<Object>),
}

impl Namespace {
    pub fn has_policy(&self) -> bool {
        !self.quotas.is_empty() || !self.limit_ranges.is_empty()
    }

    pub(super) fn add_policy(&mut self, object: &Rc<Object>) {
        match &object.body {
            Body::LimitRange(range) => self.limit_ranges.push(Limits::new(object.clone(), range)),
            Body::Quota(quota) => self
                .quotas
                .push(QuotaState::new(object.clone(), quota.clone())),
            _ => {}
        }
    }

    pub(super) fn add_other(&mut self, object: &Rc<Object>) {
        self.objects.push(NamespacedObject::Other(object.clone()));
    }

    pub(super) fn has_claim(&self) -> bool {
        self.objects.iter().any(|entry| match entry {
            NamespacedObject::Other(object) => matches!(object.body, Body::Claim(_)),
            NamespacedObject::Workload(_) => false,
        })
    }
}
