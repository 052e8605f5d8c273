//! One ResourceQuota's books: the twin of the ResourceQuota admission plugin.

use std::rc::Rc;

use super::charge;
use super::pod::Pod;
use super::refusal::{AdmissionError, RefusalReason};
use crate::engine::model::{Claim, Object, PodTemplate, Qos, Quota, Scope, Span};
use crate::engine::quantity::{Amounts, Key, Quantity};

#[derive(Clone)]
pub struct QuotaState {
    pub object: Rc<Object>,
    pub spec: Rc<Quota>,
    pub hard: Amounts,
    /// What is held by things outside the input, by the keys of `hard`: a live quota's `status.used`, less what the input accounts for.
    pub elsewhere: Amounts,
    /// The same with all that was admitted.
    pub used: Amounts,
    /// `elsewhere` with every object that asks, admitted or not, but for workloads' replicas.
    pub fixed: Amounts,
}

/// What a quota's scopes are matched against.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Pod(&'a Pod, &'a PodTemplate),
    Claim(&'a Claim),
    Other,
}

impl QuotaState {
    pub fn new(object: Rc<Object>, spec: Rc<Quota>) -> QuotaState {
        let (hard, live) = (spec.hard.amounts(), spec.used.amounts());
        let elsewhere: Amounts = hard
            .iter()
            .map(|(key, _)| (key.clone(), live.of(key)))
            .collect();
        QuotaState {
            object,
            spec,
            hard,
            used: elsewhere.clone(),
            fixed: elsewhere.clone(),
            elsewhere,
        }
    }

    pub fn name(&self) -> &str {
        &self.object.meta.name
    }

    /// It came with `status.used`.
    pub fn is_live(&self) -> bool {
        !self.spec.used.entries.is_empty()
    }

    pub fn covers(&self, subject: Subject) -> bool {
        self.spec.scopes.iter().all(|scope| matches(scope, subject))
    }

    /// The part of a charge that this quota counts, under its own keys.
    pub fn share(&self, charge: &Amounts) -> Amounts {
        let shares = self
            .hard
            .iter()
            .map(|(key, _)| (key.clone(), charge::amount(charge, key)));
        shares.filter(|(_, amount)| amount.is_positive()).collect()
    }

    pub fn left(&self, key: &str) -> Quantity {
        self.hard.of(key) - self.used.of(key)
    }

    /// How many more times a share fits.
    pub fn room_for(&self, share: &Amounts) -> u64 {
        share
            .iter()
            .map(|(key, amount)| self.left(key).div_floor(amount))
            .min()
            .unwrap_or(u64::MAX)
    }

    pub fn take(&mut self, share: &Amounts, times: u64) {
        for (key, amount) in share.iter().filter(|_| times > 0) {
            // `used` is stored as text after each object, which can turn a binary amount into a decimal one.
            let after_first = (self.used.of(key) + amount).reprinted();
            self.used.set(
                key.clone(),
                (after_first + amount * (times - 1)).reprinted(),
            );
        }
    }

    /// Why a share does not fit. `index` is this quota's in its namespace, and `refused` the kind of object that asks.
    pub fn excess(&self, index: usize, share: &Amounts, refused: &str) -> Option<AdmissionError> {
        let keys: Vec<Key> = share
            .iter()
            .filter(|(key, amount)| *amount > self.left(key))
            .map(|(key, _)| key.clone())
            .collect();
        let list = |amounts: &Amounts| {
            keys.iter()
                .map(|key| format!("{key}={}", amounts.of(key).echoed()))
                .collect::<Vec<_>>()
                .join(",")
        };
        keys.first()?;
        let sentence = format!(
            "exceeded quota: {}, requested: {}, used: {}, limited: {}",
            self.name(),
            list(share),
            list(&self.used),
            list(&self.hard)
        );
        Some(AdmissionError {
            sentence,
            span: Span::NOWHERE,
            reason: RefusalReason::Exceeded {
                quota: index,
                keys,
                refused: refused.to_owned(),
            },
        })
    }

    /// Each container must state the CPU and memory keys that the quota names, if only as 0.
    pub fn must_specify(&self, index: usize, pod: &Pod) -> Option<AdmissionError> {
        let lacking = |(key, _): (&Key, Quantity)| {
            let (side, resource) = charge::resource_of(key)
                .filter(|(_, resource)| matches!(*resource, "cpu" | "memory"))?;
            let containers = pod
                .containers
                .iter()
                .filter(|container| !container.resources.side(side).has(resource));
            let mut names: Vec<String> =
                containers.map(|container| container.name.clone()).collect();
            names.sort();
            (!names.is_empty()).then(|| (key.clone(), names))
        };
        let missing: Vec<_> = self
            .hard
            .iter()
            .filter(|_| !pod.has_level_resources())
            .filter_map(lacking)
            .collect();
        missing.first()?;
        let list: Vec<String> = missing
            .iter()
            .map(|(key, names)| format!("{key} for: {}", names.join(",")))
            .collect();
        let sentence = format!(
            "failed quota: {}: must specify {}",
            self.name(),
            list.join("; ")
        );
        Some(AdmissionError {
            sentence,
            span: Span::NOWHERE,
            reason: RefusalReason::MustSpecify {
                quota: index,
                missing,
            },
        })
    }
}

fn matches(scope: &Scope, subject: Subject) -> bool {
    match (scope.name.as_str(), subject) {
        ("Terminating", Subject::Pod(_, template)) => template.has_deadline,
        ("NotTerminating", Subject::Pod(_, template)) => !template.has_deadline,
        ("BestEffort", Subject::Pod(pod, _)) => pod.qos == Qos::BestEffort,
        ("NotBestEffort", Subject::Pod(pod, _)) => pod.qos != Qos::BestEffort,
        ("CrossNamespacePodAffinity", Subject::Pod(_, template)) => {
            template.scheduling.looks_across_namespaces()
        }
        ("PriorityClass", Subject::Pod(pod, _)) => selects(scope, pod.priority_class.as_deref()),
        ("VolumeAttributesClass", Subject::Claim(claim)) => {
            selects(scope, claim.attributes_class.as_deref())
        }
        _ => false,
    }
}

fn selects(scope: &Scope, class: Option<&str>) -> bool {
    let is_listed = class.is_some_and(|class| scope.values.iter().any(|value| value == class));
    match scope.operator.as_deref() {
        Some("In") => is_listed,
        Some("NotIn") => !is_listed,
        Some("DoesNotExist") => class.is_none(),
        _ => class.is_some(),
    }
}
