//! Applies an input to an empty cluster, step by step.

use super::cluster::Cluster;
use super::create::create_pod;
use super::{admission, builder, charge, karpenter};
use crate::engine::model::{Inventory, Object, SharedNames, WorkloadName};
use crate::engine::settings::{Install, Settings};

impl Cluster {
    /// A policy with no namespace for which `is_house_rule` holds applies to every namespace that
    /// has workloads. `before` is an older input, which this one replaces in an upgrade.
    pub fn new(
        inventory: &Inventory,
        is_house_rule: &dyn Fn(&Object) -> bool,
        settings: &Settings,
        before: Option<&Cluster>,
    ) -> Cluster {
        let build = || builder::build(inventory, is_house_rule, settings);
        let mut cluster = build().with_pods(settings, before);
        // Karpenter launches nodes for the pods that are admitted, and DaemonSets then follow the
        // nodes, so the pods are made once more.
        if let Some((cluster_nodes, not_launched)) = karpenter::launch_for(&cluster) {
            let with_nodes = Cluster {
                cluster_nodes,
                not_launched,
                ..build()
            };
            cluster = with_nodes.with_pods(settings, before);
        }
        cluster.placement = cluster.place();
        cluster
    }

    fn label_workloads(&mut self) {
        let names = self.workloads.iter().map(|workload| WorkloadName {
            kind: &workload.object.meta.kind,
            namespace: &self.namespaces[workload.namespace].name,
            name: workload.name(),
        });
        let shared = SharedNames::among(names.clone());
        let labels: Vec<String> = names.map(|name| shared.label(name)).collect();
        for (workload, label) in self.workloads.iter_mut().zip(labels) {
            workload.label = label;
        }
    }

    fn with_pods(self, settings: &Settings, before: Option<&Cluster>) -> Cluster {
        let mut cluster = self;
        cluster.label_workloads();
        for workload in &mut cluster.workloads {
            workload.count_replicas(settings, workload.daemon_nodes(&cluster.cluster_nodes));
            let namespace = &cluster.namespaces[workload.namespace];
            let created = create_pod(workload, &workload.spec, namespace, &[], &cluster.classes);
            workload.charge = charge::of_replica(&created.pod, &workload.spec, &cluster.classes);
            workload.pod_is_sound = created.refusal.is_none();
            workload.pod = created.pod;
            workload.refusal = created.refusal;
            workload.is_object_refused = created.is_object_refused;
            workload.further_errors = created.further_errors;
            let (storage, classes) = (&cluster.storage, &cluster.classes);
            workload.volumes = storage.volumes_of(workload, &namespace.name, classes, settings);
        }
        cluster.learn_agents();
        let replaced = match settings.install {
            Install::Upgrade => before,
            Install::New | Install::Running => None,
        };
        admission::admit_all(&mut cluster, settings, replaced);
        admission::rollouts::check_all(&mut cluster, settings);
        cluster
    }
}
