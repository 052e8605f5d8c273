//! Sorts objects into namespaces, and ties pods and autoscalers to their workloads.

use std::rc::Rc;

use foldhash::HashMap;

use super::cluster::Cluster;
use super::disruption::add_operators_budgets;
use super::namespace::{Namespace, NamespacedObject};
use super::nodes::{ClusterNodes, Provisioner};
use super::object_index::ObjectIndex;
use super::pod::webhooks::Webhooks;
use super::storage::Storage;
use super::workload_state::WorkloadState;
use super::{validate, version};
use crate::engine::model::{Body, Count, Inventory, KarpenterPool, Meta, Object, Span, Workload};
use crate::engine::settings::Settings;

/// The cluster before any pod is created.
pub fn build(
    inventory: &Inventory,
    is_house_rule: &dyn Fn(&Object) -> bool,
    settings: &Settings,
) -> Cluster {
    let given = version::given(inventory, settings);
    let version = given.unwrap_or_default().nearest_followed();
    let mut webhooks = Webhooks {
        injectors: Vec::new(),
        version,
        oldest_kubelet: inventory.kubelets().fold(version, Ord::min),
    };
    let mut objects = inventory.objects.clone();
    if given.is_some() {
        for object in &mut objects {
            *object = version::as_received(object, version);
        }
    }
    let index = ObjectIndex::new(&objects, settings.home_namespace());
    let mut builder = ClusterBuilder::default();
    let mut house_rules = Vec::new();
    let mut autoscalers = Vec::new();
    let mut owned = Vec::new();
    let mut nodes = Vec::new();
    let mut pools = Vec::new();
    let mut karpenter_pools: Vec<(&Meta, &Rc<KarpenterPool>)> = Vec::new();
    let mut node_classes = Vec::new();

    for (position, &object) in index.objects.iter().enumerate() {
        let namespace = index.namespace_of(object);
        if let Body::Workload(spec) = &object.body {
            match index.controller_of(object) {
                Some(controller) => owned.push((controller, object, spec)),
                None => builder.add_workload(position, namespace, object, spec),
            }
            continue;
        }
        if let Some(refusal) = validate::object(object) {
            builder.cluster.refused.push((object.clone(), refusal));
            // A node that podfit cannot read whole is still a node.
            if !matches!(object.body, Body::Node(_)) {
                continue;
            }
        }
        match &object.body {
            Body::LimitRange(_) | Body::Quota(_) => {
                if object.meta.namespace.is_none() && is_house_rule(object) {
                    house_rules.push(object);
                } else {
                    builder.namespace(namespace).add_policy(object);
                }
            }
            Body::Namespace => builder.namespace(&object.meta.name).object = Some(object.clone()),
            Body::Node(node) => nodes.push((&object.meta, &**node)),
            Body::Pool(pool) => pools.push((&**pool, object.meta.span)),
            Body::KarpenterPool(pool) => {
                let heavier = karpenter_pools.partition_point(|(meta, other)| {
                    (pool.weight, &meta.name) < (other.weight, &object.meta.name)
                });
                karpenter_pools.insert(heavier, (&object.meta, pool));
            }
            Body::NodeClass(class) => node_classes.push((object.meta.name.as_str(), *class)),
            Body::WorkloadKind(_) | Body::Volume(_) => {}
            Body::Injector(_) => webhooks
                .injectors
                .push((namespace.to_owned(), object.clone())),
            Body::Observed(_) => builder.cluster.has_observations = true,
            Body::PriorityClass(_) | Body::RuntimeClass(_) | Body::StorageClass { .. } => {
                builder.cluster.classes.add(object);
            }
            Body::Autoscaler(autoscaler) => {
                let target = &autoscaler.target;
                if let Some(target) = index.find(namespace, &target.kind, &target.name) {
                    autoscalers.push((target, object));
                }
                builder.namespace(namespace).add_other(object);
            }
            Body::Budget(_) => {
                let budget = (namespace.to_owned(), object.clone());
                builder.cluster.budgets.push(budget);
                builder.namespace(namespace).add_other(object);
            }
            Body::Claim(_) if index.is_claim_of_workload(object) => {}
            // A test's ConfigMaps and claims exist only while tests run.
            _ if object.meta.is_helm_test && settings.counted_tests.is_empty() => {}
            _ => builder.namespace(namespace).add_other(object),
        }
    }

    for (controller, object, spec) in owned {
        builder.add_owned(controller, object, spec);
    }
    for (target, autoscaler) in autoscalers {
        if let Some(workload) = builder.workload_at(target) {
            workload.autoscaler.get_or_insert(autoscaler.clone());
        }
    }
    add_operators_budgets(&mut builder.cluster);
    let from_form: Vec<_> = settings.pools.iter().map(|pool| pool.parse()).collect();
    pools.extend(from_form.iter().map(|pool| (pool, Span::NOWHERE)));
    let workloads = builder.cluster.workloads.iter();
    let daemon_sets = workloads.filter(|workload| workload.is_daemon());
    let daemon_sets = daemon_sets.map(|workload| workload.name().to_owned());
    builder.cluster.cluster_nodes = ClusterNodes::new(daemon_sets.collect(), &nodes, &pools);
    let provisioners = karpenter_pools.into_iter();
    let provisioners = provisioners.map(|(meta, pool)| Provisioner::new(meta, pool, &node_classes));
    builder.cluster.cluster_nodes.provisioners = provisioners.collect();
    builder.cluster.storage = Storage::new(&index);
    builder.cluster.duplicates = index.duplicates;
    let webhooks = Rc::new(webhooks);
    for namespace in &mut builder.cluster.namespaces {
        namespace.webhooks = webhooks.clone();
    }
    builder.finish(&house_rules)
}

/// A definition's labels may hold the namespace, which reading does not always know.
fn with_namespace(spec: &Rc<Workload>, namespace: &str) -> Rc<Workload> {
    const MARK: &str = "{namespace}";
    let mut spec = spec.clone();
    let mut labels = spec.template.labels.0.iter();
    if spec.operator.is_some() && labels.any(|(_, value)| value.contains(MARK)) {
        for (_, value) in &mut Rc::make_mut(&mut spec).template.labels.0 {
            *value = value.replace(MARK, namespace);
        }
    }
    spec
}

#[derive(Default)]
struct ClusterBuilder {
    cluster: Cluster,
    namespace_indices: HashMap<String, usize>,
    /// From a position in the [`ObjectIndex`] to an index of the cluster's workloads.
    workload_indices: HashMap<usize, usize>,
    /// How many workloads with a generated name have had each id.
    generated_ids: HashMap<String, usize>,
}

impl ClusterBuilder {
    fn namespace(&mut self, name: &str) -> &mut Namespace {
        let namespaces = &mut self.cluster.namespaces;
        if let Some(&index) = self.namespace_indices.get(name) {
            return &mut namespaces[index];
        }
        let index = namespaces.len();
        self.namespace_indices.insert(name.to_owned(), index);
        namespaces.push(Namespace {
            index,
            name: name.to_owned(),
            ..Namespace::default()
        });
        &mut namespaces[index]
    }

    fn workload_at(&mut self, position: usize) -> Option<&mut WorkloadState> {
        let index = *self.workload_indices.get(&position)?;
        self.cluster.workloads.get_mut(index)
    }

    fn add_workload(
        &mut self,
        position: usize,
        namespace_name: &str,
        object: &Rc<Object>,
        spec: &Rc<Workload>,
    ) {
        let index = self.cluster.workloads.len();
        let namespace = self.namespace(namespace_name);
        if is_finished(spec) {
            namespace.add_other(object);
            return;
        }
        namespace.workloads.push(index);
        namespace.objects.push(NamespacedObject::Workload(index));

        let mut workload = WorkloadState::new(
            object.clone(),
            with_namespace(spec, namespace_name),
            namespace_name,
            namespace.index,
        );
        if object.meta.name_is_generated {
            let uses = self.generated_ids.entry(workload.id.clone()).or_default();
            *uses += 1;
            if *uses > 1 {
                workload.id += &format!("#{uses}");
            }
        }
        self.cluster.workloads.push(workload);
        self.workload_indices.insert(position, index);
    }

    /// A Pod, ReplicaSet or Job from a dump, whose pods its controller already stands for.
    fn add_owned(&mut self, controller: usize, object: &Rc<Object>, spec: &Workload) {
        let Some(controller) = self.workload_at(controller) else {
            return;
        };
        let is_pod = matches!(spec.count, Count::Single);
        if is_pod && !is_finished(spec) {
            controller.live_pods.push(object.clone());
        } else if !is_pod && !controller.has_live_intermediate {
            // The controller is charged for its current ReplicaSet or Job.
            controller.has_live_intermediate = true;
        } else {
            let namespace = controller.namespace;
            self.cluster.namespaces[namespace].add_other(object);
        }
    }

    /// Drops the namespaces that hold nothing of interest, and applies the house rules.
    fn finish(self, house_rules: &[&Rc<Object>]) -> Cluster {
        let mut cluster = self.cluster;
        cluster.namespaces.retain(|namespace| {
            namespace.has_policy() || !namespace.workloads.is_empty() || namespace.has_claim()
        });
        for (index, namespace) in cluster.namespaces.iter_mut().enumerate() {
            namespace.index = index;
            for &workload in &namespace.workloads {
                cluster.workloads[workload].namespace = index;
            }
            if !namespace.workloads.is_empty() {
                for policy in house_rules {
                    namespace.add_policy(policy);
                }
            }
        }
        cluster
    }
}

fn is_finished(spec: &Workload) -> bool {
    spec.status.as_ref().is_some_and(|status| status.finished)
}
