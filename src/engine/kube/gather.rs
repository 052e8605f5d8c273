//! Sorts objects into namespaces as `kubectl apply` would, each object once.

use std::rc::Rc;

use foldhash::HashMap;

use super::limit_range::Limits;
use super::nodes::ClusterNodes;
use super::owners::{Directory, Identity};
use super::quota::QuotaState;
use super::{Cluster, Member, Namespace, WorkloadState, count, validate};
use crate::engine::model::{Body, Count, Inventory, Object, Span};
use crate::engine::settings::Settings;

/// An object that is given twice. The later one is what stays in the cluster.
pub struct Duplicate {
    pub earlier: Rc<Object>,
    pub later: Rc<Object>,
}

pub fn gather(
    inventory: &Inventory,
    is_house_rule: &dyn Fn(&Object) -> bool,
    settings: &Settings,
) -> Cluster {
    let mut gathering = Gathering {
        home: settings.home_namespace(),
        ..Gathering::default()
    };
    let (objects, index) = gathering.each_once(&inventory.objects);
    let directory = Directory {
        objects: &objects,
        index,
    };

    let (mut house_rules, mut autoscalers, mut owned) = (Vec::new(), Vec::new(), Vec::new());
    let (mut nodes, mut pools) = (Vec::new(), Vec::new());
    for (at, object) in objects.iter().enumerate() {
        let namespace = gathering.namespace_of(object);
        match &object.body {
            Body::Workload(_) => match directory.controller_of(namespace, at) {
                Some(controller) => owned.push((controller, object)),
                None => gathering.add_workload(at, object),
            },
            _ if !gathering.is_accepted(object) => {}
            Body::LimitRange(_) | Body::Quota(_)
                if object.meta.namespace.is_none() && is_house_rule(object) =>
            {
                house_rules.push(object)
            }
            Body::LimitRange(_) | Body::Quota(_) => {
                add_policy(gathering.namespace(namespace), object)
            }
            Body::Namespace => gathering.namespace(&object.meta.name).object = Some(object.clone()),
            Body::Node(node) => nodes.push((&object.meta, &**node)),
            Body::Pool(pool) => pools.push((&**pool, object.meta.span)),
            Body::Observed(_) => gathering.cluster.has_observations = true,
            Body::PriorityClass(_) | Body::RuntimeClass(_) | Body::StorageClass { .. } => {
                gathering.cluster.classes.add(object)
            }
            Body::Claim(_) if is_counted_with_its_pod(&directory, namespace, at) => {}
            body => {
                if let Body::Autoscaler(autoscaler) = body {
                    let target = directory.index.get(&(
                        namespace,
                        &autoscaler.target.kind,
                        &autoscaler.target.name,
                    ));
                    autoscalers.extend(target.map(|target| (*target, object)));
                }
                gathering
                    .namespace(namespace)
                    .members
                    .push(Member::Other(object.clone()));
            }
        }
    }
    for (controller, object) in owned {
        gathering.fold(controller, object);
    }
    for (target, object) in autoscalers {
        if let Some(&target) = gathering.workloads.get(&target) {
            gathering.cluster.workloads[target]
                .autoscaler
                .get_or_insert(object.clone());
        }
    }
    pools.extend(settings.pools.iter().map(|pool| (pool, Span::NOWHERE)));
    gathering.cluster.fleet = ClusterNodes::new(&nodes, &pools);
    gathering.finish(&house_rules)
}

#[derive(Default)]
struct Gathering<'a> {
    home: &'a str,
    cluster: Cluster,
    namespaces: HashMap<String, usize>,
    /// How many workloads with no name of their own have had each id.
    generated_ids: HashMap<String, usize>,
    /// From an object's index to its workload's.
    workloads: HashMap<usize, usize>,
}

impl<'a> Gathering<'a> {
    fn namespace_of<'o>(&self, object: &'o Object) -> &'o str
    where
        'a: 'o,
    {
        object
            .meta
            .namespace
            .as_deref()
            .filter(|name| !name.is_empty())
            .unwrap_or(self.home)
    }

    /// A later object takes the place of an earlier one with the same identity.
    fn each_once(
        &mut self,
        all: &'a [Rc<Object>],
    ) -> (Vec<Rc<Object>>, HashMap<Identity<'a>, usize>) {
        let mut objects: Vec<Rc<Object>> = Vec::with_capacity(all.len());
        let mut index = HashMap::with_capacity_and_hasher(all.len(), Default::default());
        for object in all {
            if matches!(object.body, Body::Observed(_)) {
                objects.push(object.clone());
                continue;
            }
            let meta = &object.meta;
            let at = *index
                .entry((
                    self.namespace_of(object),
                    meta.kind.as_str(),
                    meta.name.as_str(),
                ))
                .or_insert(objects.len());
            let can_repeat = !meta.name_is_generated && !meta.name.is_empty();
            match objects
                .get_mut(at)
                .filter(|earlier| can_repeat && earlier.meta.group == meta.group)
            {
                // A row of a node's table gives way to the Pod itself.
                Some(_) if is_summary(object) => {}
                Some(earlier) if is_summary(earlier) => *earlier = object.clone(),
                Some(earlier) => {
                    let earlier = std::mem::replace(earlier, object.clone());
                    self.cluster.duplicates.push(Duplicate {
                        earlier,
                        later: object.clone(),
                    });
                }
                None => objects.push(object.clone()),
            }
        }
        (objects, index)
    }

    fn namespace_index(&mut self, name: &str) -> usize {
        if let Some(&at) = self.namespaces.get(name) {
            return at;
        }
        self.namespaces
            .insert(name.to_owned(), self.cluster.namespaces.len());
        self.cluster.namespaces.push(Namespace {
            name: name.to_owned(),
            ..Namespace::default()
        });
        self.cluster.namespaces.len() - 1
    }

    fn namespace(&mut self, name: &str) -> &mut Namespace {
        let at = self.namespace_index(name);
        &mut self.cluster.namespaces[at]
    }

    fn is_accepted(&mut self, object: &Rc<Object>) -> bool {
        let refusal = validate::object(object);
        // A node that podfit cannot read whole is still a node.
        let is_accepted = refusal.is_none() || matches!(object.body, Body::Node(_));
        self.cluster
            .refused
            .extend(refusal.map(|refusal| (object.clone(), refusal)));
        is_accepted
    }

    fn add_workload(&mut self, at: usize, object: &Rc<Object>) {
        let Body::Workload(spec) = &object.body else {
            return;
        };
        let name = self.namespace_of(object);
        if spec.status.as_ref().is_some_and(|status| status.finished) {
            return self
                .namespace(name)
                .members
                .push(Member::Leftover(object.clone()));
        }
        let (namespace, index) = (self.namespace_index(name), self.cluster.workloads.len());
        let mut workload = WorkloadState::new(object.clone(), spec.clone(), name, namespace);
        if object.meta.name_is_generated {
            let uses = self.generated_ids.entry(workload.id.clone()).or_default();
            *uses += 1;
            workload.id.extend((*uses > 1).then(|| format!("#{uses}")));
        }
        self.cluster.workloads.push(workload);
        self.workloads.insert(at, index);
        self.cluster.namespaces[namespace].workloads.push(index);
        self.cluster.namespaces[namespace]
            .members
            .push(Member::Workload(index));
    }

    fn fold(&mut self, controller: usize, object: &Rc<Object>) {
        let (Body::Workload(spec), Some(&controller)) =
            (&object.body, self.workloads.get(&controller))
        else {
            return;
        };
        let controller = &mut self.cluster.workloads[controller];
        let is_pod = matches!(spec.count, Count::Single);
        if is_pod && !spec.status.as_ref().is_some_and(|status| status.finished) {
            return controller.live_pods.push(object.clone());
        }
        // The controller is charged for its current ReplicaSet or Job.
        if is_pod || std::mem::replace(&mut controller.has_live_intermediate, true) {
            self.cluster.namespaces[controller.namespace]
                .members
                .push(Member::Leftover(object.clone()));
        }
    }

    fn finish(mut self, house_rules: &[&Rc<Object>]) -> Cluster {
        let Cluster {
            namespaces,
            workloads,
            ..
        } = &mut self.cluster;
        let is_claim = |member: &Member| matches!(member, Member::Other(object) if matches!(object.body, Body::Claim(_)));
        namespaces.retain(|namespace| {
            let has_policy = !namespace.quotas.is_empty() || !namespace.limit_ranges.is_empty();
            has_policy || !namespace.workloads.is_empty() || namespace.members.iter().any(is_claim)
        });
        for (at, namespace) in namespaces.iter_mut().enumerate() {
            namespace.index = at;
            namespace
                .workloads
                .iter()
                .for_each(|&index| workloads[index].namespace = at);
            if !namespace.workloads.is_empty() {
                house_rules
                    .iter()
                    .for_each(|rule| add_policy(namespace, rule));
            }
        }
        self.cluster
    }
}

fn is_summary(object: &Object) -> bool {
    matches!(&object.body, Body::Workload(workload) if workload.is_summary)
}

fn add_policy(namespace: &mut Namespace, object: &Rc<Object>) {
    match &object.body {
        Body::LimitRange(limit_range) => namespace
            .limit_ranges
            .push(Limits::new(object.clone(), limit_range)),
        Body::Quota(quota) => namespace
            .quotas
            .push(QuotaState::new(object.clone(), quota.clone())),
        _ => {}
    }
}

/// A claim that a StatefulSet or an ephemeral volume made is already in its workload's charge.
fn is_counted_with_its_pod(directory: &Directory, namespace: &str, at: usize) -> bool {
    let meta = &directory.objects[at].meta;
    let is_ephemeral = meta.owner.as_ref().is_some_and(|owner| owner.kind == "Pod");
    let makes_claims = |owner: usize| matches!(&directory.objects[owner].body, Body::Workload(own) if !own.claims.is_empty());
    let in_use = |(set, ordinal): (usize, u64)| match &directory.objects[set].body {
        Body::Workload(workload) => ordinal < count::as_written(workload),
        _ => false,
    };
    directory
        .controller_of(namespace, at)
        .is_some_and(|owner| is_ephemeral || makes_claims(owner))
        || directory
            .maker_of_claim(namespace, &meta.name)
            .is_some_and(in_use)
}
