//! A workload, and what becomes of it.

use std::rc::Rc;

use super::count::{self, Replicas};
use super::pod::Pod;
use super::refusal::{AdmissionError, Refusal, RefusalReason};
use super::rollout::{Plan, Rollout};
use super::scheduler::Volumes;
use crate::engine::model::{
    Autoscaler, Body, Container, Count, Object, Requirements, Side, Span, Workload, WrittenQuantity,
};
use crate::engine::quantity::Amounts;
use crate::engine::settings::Settings;

pub struct WorkloadState {
    /// `Kind/namespace/name`.
    pub id: String,
    /// Set once all workloads are known.
    pub(super) label: String,
    /// An index into the cluster's namespaces.
    pub namespace: usize,
    pub object: Rc<Object>,
    pub spec: Rc<Workload>,
    pub autoscaler: Option<Rc<Object>>,
    /// Its unfinished Pods in a live dump.
    pub live_pods: Vec<Rc<Object>>,
    /// The dump has a ReplicaSet or a Job of its own.
    pub has_live_intermediate: bool,
    /// It is ticked off, as Helm tests are by default, so that it has no replicas.
    pub left_out: bool,

    /// One of its pods after all defaulting, even if that pod is refused.
    pub pod: Pod,
    /// Nothing but a quota could refuse that pod.
    pub pod_is_sound: bool,
    /// What one replica asks for, by quota key: its pod and its claims.
    pub charge: Amounts,
    pub replicas: Replicas,
    /// What its claims tie its pods to, if it has any.
    pub volumes: Option<Box<Volumes>>,
    /// How many runs of a CronJob exist at once. It is 1 for anything else.
    pub runs: u64,
    /// It runs on each node, and the input does not tell how many there are.
    pub nodes_are_assumed: bool,
    /// How it rolls from `steady`.
    pub plan: Plan,

    /// How many of `steady` get in.
    pub admitted: u64,
    /// Why the rest do not.
    pub refusal: Option<Refusal>,
    /// The object itself is refused, and not only its pods.
    pub is_object_refused: bool,
    /// What validation would go on to say, if the server got that far; and why the claims of its
    /// ephemeral volumes are refused.
    pub further_errors: Vec<AdmissionError>,
    /// Indices of the namespace's quotas that its pods or claims fall under.
    pub quotas: Vec<usize>,
    /// The charge of one pod of the version that it replaces, in an upgrade.
    pub replaces: Option<Amounts>,
    /// Under a quota, if it is of a kind that rolls.
    pub rollout: Option<Rollout>,
}

impl WorkloadState {
    pub fn new(
        object: Rc<Object>,
        spec: Rc<Workload>,
        namespace_name: &str,
        namespace: usize,
    ) -> WorkloadState {
        WorkloadState {
            id: [object.meta.kind.as_str(), namespace_name, &object.meta.name].join("/"),
            label: String::new(),
            namespace,
            object,
            spec,
            autoscaler: None,
            live_pods: Vec::new(),
            has_live_intermediate: false,
            left_out: false,
            pod: Pod::default(),
            pod_is_sound: false,
            charge: Amounts::default(),
            replicas: Replicas::default(),
            volumes: None,
            runs: 1,
            nodes_are_assumed: false,
            plan: Plan::default(),
            admitted: 0,
            refusal: None,
            is_object_refused: false,
            further_errors: Vec::new(),
            quotas: Vec::new(),
            replaces: None,
            rollout: None,
        }
    }

    pub fn name(&self) -> &str {
        &self.object.meta.name
    }

    /// What a sentence calls it: its name, with what it takes to tell it from all others.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// It is a DaemonSet that would have a pod on any new node that suits it.
    pub fn follows_nodes(&self) -> bool {
        self.is_daemon() && self.refusal.is_none() && !self.left_out
    }

    /// Its autoscaler, unless 0 replicas switch that off.
    pub fn scaling(&self) -> Option<&Autoscaler> {
        match &self.autoscaler.as_ref()?.body {
            Body::Autoscaler(autoscaler) if self.replicas.max > 0 => Some(autoscaler),
            _ => None,
        }
    }

    /// All that is said against it, whether or not the server would get as far as saying it.
    pub fn errors(&self) -> impl Iterator<Item = &AdmissionError> + Clone {
        self.refusal
            .iter()
            .flat_map(|refusal| &refusal.errors)
            .chain(&self.further_errors)
    }

    /// It is refused for what a chart or an operator may well put right: a missing amount, or a
    /// field that only looks like a pod's.
    pub fn refusal_is_guessed(&self) -> bool {
        self.refusal.is_some() && self.errors().all(|error| self.is_guessed(error))
    }

    fn is_guessed(&self, error: &AdmissionError) -> bool {
        if !self.spec.is_pod_guessed() {
            return false;
        }
        match &error.reason {
            RefusalReason::Invalid | RefusalReason::MustSpecify { .. } => true,
            RefusalReason::OutOfRange(violation) => !violation.is_written,
            RefusalReason::RequestAboveLimit {
                container,
                resource,
            } => Side::BOTH
                .iter()
                .any(|&side| self.written(*container, side, resource).is_none()),
            RefusalReason::Reading | RefusalReason::Exceeded { .. } => false,
        }
    }

    /// The text of one of its pod's containers, unless admission added it.
    pub fn written_container(&self, index: usize) -> Option<&Container> {
        self.spec
            .template
            .containers
            .get(self.pod.containers.get(index)?.written?)
    }

    /// The `resources` block of a container, or with no container that of the pod.
    pub fn written_resources(&self, container: Option<usize>) -> Option<&Requirements> {
        match container {
            Some(index) => Some(&self.written_container(index)?.resources),
            None => self.spec.template.resources.as_deref(),
        }
    }

    /// The text of one amount in that block.
    pub fn written(
        &self,
        container: Option<usize>,
        side: Side,
        resource: &str,
    ) -> Option<&WrittenQuantity> {
        self.written_resources(container)?.side(side).get(resource)
    }

    /// Where to point for a container: at itself, or else at the workload.
    pub fn span_of(&self, container: usize) -> Span {
        self.written_container(container)
            .map_or(Span::NOWHERE, |container| container.span)
            .or(self.object.meta.span)
    }

    /// Where to point for its number of pods.
    pub fn span_of_count(&self) -> Span {
        match &self.spec.count {
            Count::Replicas(Some(replicas)) => replicas.span.or(self.object.meta.span),
            _ => self.object.meta.span,
        }
    }

    /// `eligible_nodes` is how many nodes a DaemonSet runs on, if the input has Nodes.
    pub(super) fn count_replicas(&mut self, settings: &Settings, eligible_nodes: Option<u64>) {
        self.left_out = !settings.is_counted(&self.id, self.object.meta.is_helm_test);
        if self.spec.runs_may_overlap {
            self.runs = self
                .setting_in(&settings.runs)
                .unwrap_or(1)
                .min(count::MAX_REPLICAS);
        }

        let wanted = if matches!(self.spec.count, Count::PerNode) {
            self.nodes_are_assumed = eligible_nodes.is_none() && self.live_pods.is_empty();
            if self.nodes_are_assumed {
                settings.assumed_nodes
            } else {
                eligible_nodes.unwrap_or(self.live_pods.len() as u64)
            }
        } else {
            let written = (count::as_written(&self.spec) * self.runs).min(count::MAX_REPLICAS);
            self.setting_in(&settings.replicas).unwrap_or(written)
        };
        let (steady, max) = match self.autoscaler.as_ref().map(|object| &object.body) {
            _ if self.left_out || self.spec.idle => (0, 0),
            Some(Body::Autoscaler(autoscaler)) => count::scaled(wanted, autoscaler),
            _ => (wanted, wanted),
        };

        let from_max = Plan::new(&self.spec, max, settings);
        self.replicas = Replicas {
            steady,
            max,
            peak: from_max.peak(),
            draining: from_max.draining(),
        };
        self.plan = Plan::new(&self.spec, steady, settings);
    }

    fn setting_in(&self, by_id: &[(String, u64)]) -> Option<u64> {
        let (_, value) = by_id.iter().find(|(id, _)| *id == self.id)?;
        Some(*value)
    }
}
