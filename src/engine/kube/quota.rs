//! One ResourceQuota and its usage, as the ResourceQuota admission plugin keeps it.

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
    /// What is held by things outside the input, by the keys of `hard`: a live quota's
    /// `status.used`, less what the input accounts for.
    pub elsewhere: Amounts,
    /// The same with all that was admitted.
    pub used: Amounts,
    /// What does not depend on replica counts: `elsewhere`, and every object of the input other
    /// than pods and their claims, admitted or not.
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

    pub fn add_usage(&mut self, share: &Amounts, times: u64) {
        if times == 0 {
            return;
        }
        for (key, amount) in share.iter() {
            // `used` is stored as text after each object, which can make a binary amount decimal.
            let after_first = (self.used.of(key) + amount).reprinted();
            let after_all = after_first + amount * (times - 1);
            self.used.set(key.clone(), after_all.reprinted());
        }
    }

    /// Takes a share that turns out to be the input's own out of `elsewhere`.
    pub fn release(&mut self, share: &Amounts, times: u64) {
        for (key, amount) in share.iter() {
            let rest = self.elsewhere.of(key) - amount * times;
            self.elsewhere.set(key.clone(), rest.max(Quantity::ZERO));
        }
    }

    /// Why a share does not fit. `index` is this quota's in its namespace, and `kind` is that of
    /// the object that asks.
    pub fn check_room(&self, index: usize, share: &Amounts, kind: &str) -> Option<AdmissionError> {
        let mut keys: Vec<Key> = Vec::new();
        for (key, amount) in share.iter() {
            if amount > self.left(key) {
                keys.push(key.clone());
            }
        }
        if keys.is_empty() {
            return None;
        }
        let list = |amounts: &Amounts| {
            let pairs = keys
                .iter()
                .map(|key| format!("{key}={}", amounts.of(key).echoed()));
            pairs.collect::<Vec<_>>().join(",")
        };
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
                refused: kind.to_owned(),
            },
        })
    }

    /// Each container must state the CPU and memory keys that the quota names, if only as 0.
    pub fn must_specify(&self, index: usize, pod: &Pod) -> Option<AdmissionError> {
        if pod.has_level_resources() {
            return None;
        }
        let mut missing = Vec::new();
        let mut clauses = Vec::new();
        for (key, _) in self.hard.iter() {
            let Some((side, resource @ ("cpu" | "memory"))) = charge::resource_of(key) else {
                continue;
            };
            let mut names = Vec::new();
            for container in &pod.containers {
                if !container.resources.side(side).has(resource) {
                    names.push(container.name.clone());
                }
            }
            if !names.is_empty() {
                names.sort_unstable();
                clauses.push(format!("{key} for: {}", names.join(",")));
                missing.push((key.clone(), names));
            }
        }
        if missing.is_empty() {
            return None;
        }
        Some(AdmissionError {
            sentence: format!(
                "failed quota: {}: must specify {}",
                self.name(),
                clauses.join("; ")
            ),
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
            !scope.is_ineffective && selects(scope, claim.attributes_class.as_deref())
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
