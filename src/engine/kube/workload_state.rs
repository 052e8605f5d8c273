//! A workload, and what becomes of it.

use std::rc::Rc;

use super::classes::Classes;
use super::count::{self, Replicas};
use super::pod::Pod;
use super::refusal::{AdmissionError, Refusal};
use super::rollout::{Plan, Rollout};
use super::{Namespace, charge};
use crate::engine::model::{
    Autoscaler, Body, Container, Count, Object, Side, Span, Workload, WrittenQuantity,
};
use crate::engine::quantity::Amounts;
use crate::engine::settings::Settings;

pub struct WorkloadState {
    /// `Kind/namespace/name`.
    pub id: String,
    /// An index into the cluster's namespaces.
    pub namespace: usize,
    pub object: Rc<Object>,
    pub spec: Rc<Workload>,
    pub autoscaler: Option<Rc<Object>>,
    /// Its unfinished Pods in a live dump.
    pub live_pods: Vec<Rc<Object>>,
    /// The dump has a ReplicaSet or a Job of its own.
    pub has_live_intermediate: bool,
    /// The user ticked it off, so that it has no replicas.
    pub left_out: bool,

    /// One of its pods after all defaulting, even if that pod is refused.
    pub pod: Pod,
    /// Nothing but a quota could refuse that pod.
    pub pod_is_sound: bool,
    /// What one replica asks for, by quota key: its pod and its claims.
    pub charge: Amounts,
    pub replicas: Replicas,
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
    /// What validation would go on to say, were the object readable; and the refusals of its ephemeral volumes' claims.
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

    /// The text of one of its pod's containers, unless admission added it.
    pub fn written_container(&self, index: usize) -> Option<&Container> {
        self.spec
            .template
            .containers
            .get(self.pod.containers.get(index)?.written?)
    }

    /// The text of one amount of a container, or with no container of the pod-level resources.
    pub fn written(
        &self,
        container: Option<usize>,
        side: Side,
        resource: &str,
    ) -> Option<&WrittenQuantity> {
        let requirements = match container {
            Some(index) => &self.written_container(index)?.resources,
            None => self.spec.template.resources.as_deref()?,
        };
        requirements.side(side).get(resource)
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
    pub(super) fn count(&mut self, settings: &Settings, eligible_nodes: Option<u64>) {
        self.left_out = !settings.is_counted(&self.id, self.object.meta.is_helm_test);
        let seen = Some(self.live_pods.len() as u64).filter(|pods| *pods > 0);
        let chosen = settings
            .replicas
            .iter()
            .find(|(id, _)| *id == self.id)
            .map(|(_, replicas)| *replicas);
        let wanted = match self.spec.count {
            _ if self.left_out || self.spec.idle => 0,
            Count::PerNode => eligible_nodes.or(seen).unwrap_or(settings.assumed_nodes),
            _ => chosen.unwrap_or_else(|| count::as_written(&self.spec)),
        };
        self.nodes_are_assumed = self.is_daemon() && eligible_nodes.or(seen).is_none();
        let (steady, max) = match self.autoscaler.as_ref().map(|object| &object.body) {
            Some(Body::Autoscaler(autoscaler)) if !self.left_out && !self.spec.idle => {
                count::scaled(wanted, autoscaler)
            }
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

    pub(super) fn create_pod(&mut self, namespace: &Namespace, classes: &Classes) {
        let created = super::create::create_pod(self, &self.spec, namespace, &[], classes);
        self.charge = charge::of_replica(&created.pod, &self.spec, classes);
        self.pod_is_sound = created.refusal.is_none();
        (self.pod, self.refusal, self.is_object_refused) =
            (created.pod, created.refusal, created.is_object_refused);
        self.further_errors = created.further_errors;
    }
}
