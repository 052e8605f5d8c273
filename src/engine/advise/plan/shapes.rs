//! The instance types that could make a pool. Those that the scheduler cannot tell apart are tried
//! as one.

use std::rc::Rc;

use super::needs::{Need, is_machine_key};
use super::pods::Pods;
use super::selectors::{selected_values, tested_keys};
use super::trial::build_nodes;
use crate::engine::advise::nodes::Density;
use crate::engine::advise::nodes::prices::{NodePrice, PriceBook};
use crate::engine::kube::Cluster;
use crate::engine::kube::nodes::{DISK, InstanceType, NodeInfo};
use crate::engine::kube::scheduler::{PodGroup, daemon_runs_on, matches_node_affinity};
use crate::engine::quantity::{Amounts, Quantity};
use crate::engine::settings::Settings;

pub struct Shape {
    /// Cheapest first.
    pub types: Vec<(&'static InstanceType, NodePrice)>,
    /// One node in each zone.
    pub samples: Vec<Rc<NodeInfo>>,
    /// What a node has left beside its agents and DaemonSets.
    pub free: Amounts,
}

impl Shape {
    /// A disk costs little and is chosen apart from the type, so it rules out none.
    const ANY_DISK: Quantity = Quantity::from_bytes(1 << 50);

    pub fn fits(&self, group: &PodGroup) -> bool {
        let is_selected = |node: &Rc<NodeInfo>| matches_node_affinity(&group.scheduling, node);
        self.samples.iter().any(is_selected) && Density::of(&self.free, &group.requests).pods > 0
    }

    /// What the DaemonSets that run on all its nodes request of each.
    pub fn daemons(&self, pods: &Pods) -> Amounts {
        let mut requests = Amounts::default();
        for group in &pods.groups {
            if let Some(template) = group.daemon
                && group.count == u64::MAX
                && self.samples.iter().all(|it| daemon_runs_on(it, template))
            {
                requests.add_all(&group.requests, 1);
                requests.add("pods", Quantity::from_units(1));
            }
        }
        requests
    }

    /// False if its DaemonSets alone are too much for it.
    pub fn measure(&mut self, pods: &Pods) -> bool {
        let Some(node) = self.samples.first() else {
            return false;
        };
        let (mut room, daemons) = (node.room(), self.daemons(pods));
        room.set(DISK, Shape::ANY_DISK);
        let left = room
            .iter()
            .map(|(resource, amount)| (resource.clone(), amount - daemons.of(resource)));
        self.free = left.collect();
        self.free.iter().all(|(_, left)| !left.is_negative())
    }
}

/// Of the provider's types that were asked for, or that the pool's pods select.
pub fn shapes(
    need: &Need,
    zones: usize,
    pods: &Pods,
    cluster: &Cluster,
    settings: &Settings,
) -> Vec<Shape> {
    let schedulings = || need.groups.iter().map(|&it| &*pods.groups[it].scheduling);
    let mut selected: Option<Vec<&str>> = None;
    for scheduling in schedulings() {
        let values = selected_values(scheduling, is_machine_key);
        let by_all = selected.get_or_insert_with(|| values.clone());
        by_all.retain(|value| values.contains(value));
    }
    let selected = selected.unwrap_or_default();
    let is_allowed = |known: &InstanceType| {
        let arm_is_allowed = settings.plan.arm || selected.contains(&"arm64");
        let is_usual =
            (!known.is_arm() || arm_is_allowed) && (!known.burstable || settings.plan.burstable);
        let family = known.name.split('.').next().unwrap_or_default();
        is_usual || selected.contains(&known.name) || selected.contains(&family)
    };
    let prices = PriceBook::new(cluster, &settings.pricing);
    let mut allowed = InstanceType::of(settings.plan.provider).filter(|known| is_allowed(known));
    let names_matter = pods.groups.iter().any(selects_by_type);

    let mut shapes = Vec::new();
    for types in prices.alike(&mut allowed, names_matter) {
        let pool = need.pool_of(types[0].0, zones);
        let mut shape = Shape {
            types,
            samples: build_nodes(cluster, &[pool]).nodes,
            free: Amounts::default(),
        };
        if shape.measure(pods) {
            shapes.push(shape);
        }
    }
    shapes
}

/// Whether it could tell two types of the same size and architecture apart.
pub fn selects_by_type(group: &PodGroup) -> bool {
    tested_keys(&group.scheduling).any(|key| is_machine_key(key) && !key.ends_with("/arch"))
}
