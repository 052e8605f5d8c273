//! A Karpenter NodePool: the nodes that it may launch, and the labels that they could get.

use std::cell::OnceCell;
use std::rc::Rc;

use super::catalog::InstanceType;
use super::karpenter_labels::{self, is_known_of_types, is_unknown_of_types};
use super::labels::{self, REGION_KEYS, ZONE_KEYS};
use super::node::{NodeInfo, Size};
use super::reservations::node_size;
use crate::engine::model::{
    KarpenterPool, Labels, Meta, NodeClass, Operator, Provider, Requirement, Span,
    is_lettered_zone, lettered_zones,
};

pub const NODE_POOL: &str = "karpenter.sh/nodepool";
pub const CAPACITY_TYPE: &str = "karpenter.sh/capacity-type";
const OS: &str = "kubernetes.io/os";

/// How many zones a region is taken to have when nothing names them.
const USUAL_ZONES: usize = 3;

#[derive(Debug)]
pub struct Provisioner {
    pub name: String,
    pub span: Span,
    pub spec: Rc<KarpenterPool>,
    pub class: NodeClass,
    offers: OnceCell<Vec<Offer>>,
}

/// An instance type that the pool's requirements allow.
#[derive(Debug)]
pub struct Offer {
    pub instance_type: &'static InstanceType,
    pub labels: Labels,
    pub size: Size,
}

impl Provisioner {
    /// `classes` are all that the input has, after their names.
    pub fn new(
        meta: &Meta,
        spec: &Rc<KarpenterPool>,
        classes: &[(&str, NodeClass)],
    ) -> Provisioner {
        let class = classes.iter().find(|(name, _)| *name == spec.node_class);
        let mut class = class.map(|(_, class)| *class).unwrap_or_default();
        class.max_pods = spec.max_pods.or(class.max_pods);
        Provisioner {
            name: meta.name.clone(),
            span: meta.span,
            spec: spec.clone(),
            class,
            offers: OnceCell::new(),
        }
    }

    /// The cheapest first.
    pub fn offers(&self) -> &[Offer] {
        self.offers.get_or_init(|| {
            let mut types: Vec<&InstanceType> = InstanceType::of(self.spec.provider).collect();
            types.sort_by_cached_key(|known| known.list_price);
            types
                .into_iter()
                .filter_map(|known| self.offer(known))
                .collect()
        })
    }

    fn offer(&self, instance_type: &'static InstanceType) -> Option<Offer> {
        let labels = karpenter_labels::of_type(instance_type, self.spec.is_auto_mode);
        for requirement in &self.spec.requirements {
            let key = &requirement.key;
            if is_known_of_types(key) && !requirement.holds_for(labels.get(key)) {
                return None;
            }
        }
        let mut hardware = instance_type.hardware();
        hardware.disk = self.class.disk.unwrap_or(hardware.disk);
        if let Some(max_pods) = self.class.max_pods {
            // Karpenter works out the reservation itself, from the limit that it sets.
            (hardware.max_pods, hardware.interface_pods) = (max_pods, None);
        }
        Some(Offer {
            instance_type,
            labels,
            size: node_size(instance_type.provider, &hardware),
        })
    }

    pub fn owns(&self, node: &NodeInfo) -> bool {
        node.labels.get(NODE_POOL) == Some(&self.name)
    }

    pub fn allows(&self, key: &str, value: &str) -> bool {
        let mut requirements = self.spec.requirements.iter();
        requirements.all(|it| it.key != key || it.holds_for(Some(value)))
    }

    /// Its requirements on what podfit does not know of a type, which any is taken to meet.
    pub fn unchecked_keys(&self) -> impl Iterator<Item = &str> {
        let keys = self.spec.requirements.iter().map(|it| it.key.as_str());
        keys.filter(|key| is_unknown_of_types(key))
    }

    /// Karpenter chooses its value for each node anew, and not by the instance type.
    pub fn chooses(&self, key: &str) -> bool {
        let is_required = self.spec.requirements.iter().any(|it| it.key == key);
        key == CAPACITY_TYPE
            || ZONE_KEYS.contains(&key)
            || (is_required && key != OS && !is_known_of_types(key))
    }

    /// The zones that it lists, or else the cluster's, or else those that a pod has `wanted`.
    pub fn zones(&self, of_cluster: &[String], wanted: &[Requirement]) -> Vec<String> {
        let is_zone = |it: &&Requirement| ZONE_KEYS.contains(&it.key.as_str());
        let listed = |requirements: &[Requirement]| {
            let mut on_zones = requirements.iter().filter(is_zone);
            on_zones
                .find(|it| it.operator == Operator::In)
                .map(|it| it.values.clone())
        };
        let mut zones = listed(&self.spec.requirements)
            .or(listed(wanted))
            .unwrap_or_else(|| {
                if of_cluster.is_empty() {
                    lettered_zones().take(USUAL_ZONES).collect()
                } else {
                    of_cluster.to_vec()
                }
            });
        let all = self.spec.requirements.iter().chain(wanted);
        zones.retain(|zone| {
            all.clone()
                .filter(is_zone)
                .all(|it| it.holds_for(Some(zone)))
        });
        zones
    }

    /// The labels of a node for a pod that has `wanted` these things, less those of its type and
    /// its zone. None if the pool and the pod cannot agree on one.
    pub fn labels_for(&self, wanted: &[Requirement]) -> Option<Labels> {
        let mut all = self.spec.labels.clone();
        labels::add(&mut all, &[(NODE_POOL, &self.name)]);
        if self.spec.provider == Provider::Aks {
            labels::add_aks(&mut all);
        }
        if self.spec.is_auto_mode {
            labels::add(&mut all, &[("eks.amazonaws.com/compute-type", "auto")]);
        }
        let of_pool = self.spec.requirements.iter().map(|it| it.key.as_str());
        let of_pod = wanted.iter().map(|it| it.key.as_str());
        let of_pod = of_pod.filter(|key| is_unknown_of_types(key) || REGION_KEYS.contains(key));
        for key in [OS, CAPACITY_TYPE].into_iter().chain(of_pool).chain(of_pod) {
            if all.get(key).is_some() || is_known_of_types(key) || ZONE_KEYS.contains(&key) {
                continue;
            }
            if let Some(value) = self.choose(key, wanted)? {
                all.0.push((key.to_owned(), value));
            }
        }
        let os = all.get(OS).unwrap_or_default().to_owned();
        labels::add(&mut all, &[("beta.kubernetes.io/os", &os)]);
        Some(all)
    }

    /// The first value that suits both the pool and the pod, which may be to have no such label.
    fn choose(&self, key: &str, wanted: &[Requirement]) -> Option<Option<String>> {
        let both = self.spec.requirements.iter().chain(wanted);
        let both: Vec<&Requirement> = both.filter(|it| it.key == key).collect();
        let suits = |value: Option<&str>| both.iter().all(|it| it.holds_for(value));
        let mut candidates = Vec::new();
        match key {
            OS if self.allows(OS, "linux") => candidates.push("linux".to_owned()),
            // Karpenter prefers Spot wherever that is allowed.
            CAPACITY_TYPE => candidates.extend(["spot", "on-demand", "reserved"].map(String::from)),
            _ if key != OS && suits(None) => return Some(None),
            _ => {
                candidates.extend(both.iter().flat_map(|it| values_that_meet(it)));
                candidates.push("any".to_owned());
            }
        }
        candidates
            .into_iter()
            .find(|value| suits(Some(value)))
            .map(Some)
    }

    /// Adds the labels of a zone. A zone with a real name tells the region, whatever was wanted.
    pub fn add_zone(&self, all: &mut Labels, zone: &str) {
        if !is_lettered_zone(zone) {
            all.0
                .retain(|(key, _)| !REGION_KEYS.contains(&key.as_str()));
        }
        labels::add_place(all, self.spec.provider, Some(zone));
    }
}

fn values_that_meet(requirement: &Requirement) -> Vec<String> {
    let step = match requirement.operator {
        Operator::In => return requirement.values.clone(),
        Operator::Gt => 1,
        Operator::Lt => -1,
        _ => return Vec::new(),
    };
    let bounds = requirement
        .values
        .iter()
        .filter_map(|it| it.parse::<i64>().ok());
    bounds
        .map(|bound| bound.saturating_add(step).to_string())
        .collect()
}
