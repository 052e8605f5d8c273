//! What one of the cluster's pools would cost, were its nodes of another type.

use super::bound::Load;
use super::pods::Pods;
use super::shapes::selects_by_type;
use crate::engine::advise::nodes::prices::{NodePrice, PriceBook};
use crate::engine::advise::nodes::{Alternative, Demand, Density};
use crate::engine::kube::Cluster;
use crate::engine::kube::nodes::{GPU, InstanceType, NodePool, Provider};
use crate::engine::kube::scheduler::{matches_node_affinity, untolerated_taints};
use crate::engine::quantity::{Amounts, Quantity};
use crate::engine::settings::{PlanSettings, Settings};

/// How many types are listed, beside the pool's own.
const LISTED: usize = 10;

pub struct OtherType {
    pub instance_type: &'static InstanceType,
    pub price: NodePrice,
    pub is_current: bool,
    /// It leaves no more pods pending than any other type.
    pub is_viable: bool,
    pub needs: Alternative,
}

impl OtherType {
    pub fn monthly(&self) -> Quantity {
        self.price.monthly * self.needs.nodes as u64
    }
}

/// The cheapest types that would do, and the pool's own.
pub fn other_types(cluster: &Cluster, settings: &Settings, index: usize) -> Option<Vec<OtherType>> {
    let pool = cluster.cluster_nodes.pools.get(index)?;
    let current = pool.instance_type().and_then(InstanceType::named);
    let pods = Pods::new(cluster, &PlanSettings::default());
    let prices = PriceBook::new(cluster, &settings.pricing);
    let types = comparable(pool, current, &settings.plan);
    let sets = prices.alike(
        &mut types.iter().copied(),
        pods.groups.iter().any(selects_by_type),
    );
    let firsts: Vec<_> = sets.iter().map(|set| set[0].0).collect();
    let fewest_nodes = lower_bounds(cluster, &pods, index, &firsts)?;

    // The largest type shows how many pods can be placed at all, and the pool's own is always shown.
    let largest = (0..sets.len()).max_by_key(|&set| (firsts[set].gpus, firsts[set].mebibytes))?;
    let is_current = |known: &InstanceType| current.is_some_and(|it| it.name == known.name);
    let mut waiting: Vec<(Quantity, usize)> = Vec::new();
    for (set, types) in sets.iter().enumerate() {
        if set == largest || types.iter().any(|(known, _)| is_current(known)) {
            waiting.push((Quantity::ZERO, set));
        } else if let Some(nodes) = fewest_nodes[set] {
            waiting.push((types[0].1.monthly * nodes, set));
        }
    }

    let demand = Demand::of(cluster);
    let (mut ranked, mut fewest_pending) = (Vec::<OtherType>::new(), u64::MAX);
    while let Some(next) = (0..waiting.len()).min_by_key(|&at| waiting[at]) {
        let (least_cost, set) = waiting.swap_remove(next);
        let mut viable = ranked
            .iter()
            .filter(|it| it.needs.pending == fewest_pending);
        if viable
            .nth(LISTED - 1)
            .is_some_and(|last| last.monthly() < least_cost)
        {
            break;
        }
        let needs = demand.with_instance_type(&cluster.cluster_nodes, index, firsts[set])?;
        fewest_pending = fewest_pending.min(needs.pending);
        for &(instance_type, price) in &sets[set] {
            let other = OtherType {
                instance_type,
                price,
                is_current: is_current(instance_type),
                is_viable: false,
                needs: needs.clone(),
            };
            let at = ranked.partition_point(|it| it.monthly() <= other.monthly());
            ranked.insert(at, other);
        }
    }

    let (mut listed, mut unfit) = (Vec::new(), Vec::new());
    for mut other in ranked {
        other.is_viable = other.needs.pending == fewest_pending;
        if other.is_viable && (other.is_current || listed.len() < LISTED) {
            listed.push(other);
        } else if other.is_current {
            unfit.push(other);
        }
    }
    listed.append(&mut unfit);
    Some(listed)
}

/// Those of the pool's provider, or of all if that is not known. A pool that is Arm or burstable
/// already may stay so, and one with GPUs must.
fn comparable(
    pool: &NodePool,
    current: Option<&InstanceType>,
    plan: &PlanSettings,
) -> Vec<&'static InstanceType> {
    let described = pool.description.as_ref();
    let provider = current
        .map(|known| known.provider)
        .or(described.and_then(|nodes| nodes.provider))
        .unwrap_or_default();
    let arm = plan.arm || current.is_some_and(InstanceType::is_arm);
    let burstable = plan.burstable || current.is_some_and(|known| known.burstable);
    let mut types = Vec::new();
    for known in InstanceType::all() {
        let is_sold_there = provider == Provider::None || known.provider == provider;
        if is_sold_there && (arm || !known.is_arm()) && (burstable || !known.burstable) {
            types.push(known);
        }
    }
    // Where no type comes with GPUs, as on GKE, they are attached to any.
    let has_gpus = pool.template.size.allocatable.of(GPU).is_positive();
    if has_gpus && types.iter().any(|known| known.gpus > 0) {
        let given = described.and_then(|nodes| nodes.gpus).unwrap_or(1);
        types
            .retain(|known| known.gpus >= given || current.is_some_and(|it| it.name == known.name));
    }
    types
}

/// By type, the fewest nodes that could do. There is none for a type that is too small for a pod
/// which has no other pool to go to.
fn lower_bounds(
    cluster: &Cluster,
    pods: &Pods,
    index: usize,
    types: &[&InstanceType],
) -> Option<Vec<Option<u64>>> {
    let all = &cluster.cluster_nodes;
    let without_nodes = all.resized(&vec![0; all.pools.len()]);
    let mut rooms = Vec::new();
    for known in types {
        let changed = without_nodes.with_instance_type(index, known)?;
        rooms.push(changed.pools[index].template.room());
    }
    let fits =
        |room: &Amounts, group: usize| Density::of(room, &pods.groups[group].requests).pods > 0;

    let (eligible, template) = (
        &cluster.placement.as_ref()?.eligible,
        &all.pools[index].template,
    );
    let (mut here, mut only_here) = (Vec::new(), Vec::new());
    for group in pods.replicated() {
        let scheduling = &pods.groups[group].scheduling;
        let is_welcome = matches_node_affinity(scheduling, template)
            && untolerated_taints(template, scheduling, false)
                .next()
                .is_none();
        if is_welcome
            && pods.groups[group].pinned_to.is_none()
            && rooms.iter().any(|room| fits(room, group))
        {
            here.push(group);
            if eligible[group].pools.iter().all(|pool| *pool == index) {
                only_here.push(group);
            }
        }
    }
    let mut overflow = Load::new(here, pods).requests;
    for node in all.nodes.iter().filter(|node| node.pool != index) {
        for resource in ["cpu", "memory"] {
            overflow.set(
                resource,
                overflow.of(resource) - node.size.allocatable.of(resource),
            );
        }
    }
    let own = Load::new(only_here.clone(), pods);
    let bound = |room: &Amounts| {
        if !only_here.iter().all(|&group| fits(room, group)) {
            return None;
        }
        let mut nodes = own.bound(room, pods).nodes.max(1);
        for resource in ["cpu", "memory"] {
            nodes = nodes.max(overflow.of(resource).div_floor(room.of(resource)));
        }
        Some(nodes)
    };
    Some(rooms.iter().map(bound).collect())
}
