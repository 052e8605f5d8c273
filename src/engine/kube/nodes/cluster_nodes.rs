//! All of a cluster's nodes and pools, and what-ifs with more, fewer or other nodes.

use std::rc::Rc;

use super::catalog::InstanceType;
use super::described::node_template;
use super::node::NodeInfo;
use super::pasted::sort_into_pools;
use super::pool::NodePool;
use super::provisioner::Provisioner;
use crate::engine::model::{MAX_NODES, Meta, Node, PoolField, PoolNodes, PoolSpec, Prices, Span};
use crate::engine::quantity::Amounts;

/// The most nodes in all described pools together.
const MAX_DESCRIBED: usize = 4 * MAX_NODES;

#[derive(Clone, Debug, Default)]
pub struct ClusterNodes {
    pub nodes: Vec<Rc<NodeInfo>>,
    pub pools: Vec<NodePool>,
    pub faults: Vec<PoolFault>,
    /// Karpenter's NodePools, the heaviest first. A what-if with other numbers of nodes has none.
    pub provisioners: Rc<[Provisioner]>,
    /// The names of the input's DaemonSets, which no described pool runs as agents too.
    pub(super) daemon_sets: Rc<[String]>,
}

/// A pool that is left out, or left without a price.
#[derive(Clone, Debug)]
pub struct PoolFault {
    pub name: String,
    pub span: Span,
    pub field: PoolField,
    /// As it was written, if there is one.
    pub instance_type: String,
}

impl ClusterNodes {
    /// These pools in place of all that it has, for the same workloads.
    pub fn only_described(&self, pools: &[PoolSpec]) -> ClusterNodes {
        let described: Vec<_> = pools.iter().map(|pool| (pool, Span::NOWHERE)).collect();
        ClusterNodes::new(self.daemon_sets.clone(), &[], &described)
    }

    /// For an input whose DaemonSets have these names.
    pub fn new(
        daemon_sets: Rc<[String]>,
        pasted: &[(&Meta, &Node)],
        described: &[(&PoolSpec, Span)],
    ) -> ClusterNodes {
        let (nodes, pools) = sort_into_pools(pasted);
        let mut all = ClusterNodes {
            nodes,
            pools,
            daemon_sets,
            ..ClusterNodes::default()
        };
        let most_nodes = pasted.len() + MAX_DESCRIBED;
        for (index, &(spec, span)) in described.iter().enumerate() {
            let name = match spec.name.as_str() {
                "" => format!("pool-{}", index + 1),
                name => name.to_owned(),
            };
            if let Err(field) = all.add(spec, &name, span, most_nodes) {
                all.faults.push(PoolFault {
                    name,
                    span,
                    field,
                    instance_type: spec.instance_type().unwrap_or_default().to_owned(),
                });
            }
        }
        all
    }

    fn add(
        &mut self,
        spec: &PoolSpec,
        name: &str,
        span: Span,
        most_nodes: usize,
    ) -> Result<(), PoolField> {
        let namesake = self.pools.iter().position(|pool| pool.name == name);
        let index = match &spec.nodes {
            Err(field) => return Err(*field),
            Ok(None) => namesake.ok_or(PoolField::Name)?,
            Ok(Some(nodes)) if self.nodes.len() + nodes.count > most_nodes => {
                return Err(PoolField::Count);
            }
            Ok(Some(nodes)) => {
                let name = match namesake {
                    Some(_) => format!("{name}-{}", self.pools.len() + 1),
                    None => name.to_owned(),
                };
                self.add_pool(nodes, name, spec.spot, span)?
            }
        };
        self.pools[index].spot |= spec.spot;
        self.pools[index].prices = spec.prices?;
        Ok(())
    }

    /// Returns the pool's index.
    fn add_pool(
        &mut self,
        nodes: &PoolNodes,
        name: String,
        spot: bool,
        span: Span,
    ) -> Result<usize, PoolField> {
        let index = self.pools.len();
        let pool = NodePool {
            template: NodeInfo {
                pool: index,
                span,
                ..node_template(nodes, &name, spot, &self.daemon_sets)?
            },
            name,
            members: (self.nodes.len()..).take(nodes.count).collect(),
            zones: nodes.zones.clone(),
            spot,
            prices: Prices::default(),
            description: Some(nodes.clone()),
            launched_by: None,
        };
        self.nodes
            .extend((0..nodes.count).map(|ordinal| pool.new_node(ordinal)));
        self.pools.push(pool);
        Ok(index)
    }

    /// The same pools with these numbers of nodes, which come and go evenly across a pool's zones.
    pub fn resized(&self, counts: &[usize]) -> ClusterNodes {
        let mut resized = ClusterNodes {
            daemon_sets: self.daemon_sets.clone(),
            ..ClusterNodes::default()
        };
        for (pool, &count) in self.pools.iter().zip(counts) {
            let first = resized.nodes.len();
            let kept = self.members_to_keep(pool, count);
            resized
                .nodes
                .extend(kept.iter().map(|&member| self.nodes[member].clone()));
            resized
                .nodes
                .extend((kept.len()..count).map(|ordinal| pool.new_node(ordinal)));
            resized.pools.push(NodePool {
                members: (first..resized.nodes.len()).collect(),
                ..pool.clone()
            });
        }
        resized
    }

    /// The first node of each zone, then the second of each, and so on up to `count`.
    fn members_to_keep(&self, pool: &NodePool, count: usize) -> Vec<usize> {
        let no_zone = pool.zones.len();
        let mut seen = vec![0; no_zone + 1];
        let mut ranked = Vec::with_capacity(pool.members.len());
        for &member in &pool.members {
            let name = self.nodes[member].zone();
            let zone = pool
                .zones
                .iter()
                .position(|zone| Some(zone.as_str()) == name);
            let zone = zone.unwrap_or(no_zone);
            ranked.push((seen[zone], zone, member));
            seen[zone] += 1;
        }
        ranked.sort_unstable();
        let mut kept: Vec<usize> = ranked
            .iter()
            .take(count)
            .map(|&(.., member)| member)
            .collect();
        kept.sort_unstable();
        kept
    }

    /// The same, with one pool's nodes replaced by as many of another type. What was chosen for the
    /// pool stays: its disk, its pod limit, its GPUs and its agents.
    pub fn with_instance_type(
        &self,
        pool: usize,
        instance_type: &InstanceType,
    ) -> Option<ClusterNodes> {
        let mut changed = self.clone();
        let pool = changed.pools.get_mut(pool)?;
        pool.set_instance_type(instance_type, &self.daemon_sets)?;
        for (ordinal, &member) in pool.members.iter().enumerate() {
            changed.nodes[member] = pool.new_node(ordinal);
        }
        Some(changed)
    }

    /// By pool.
    pub fn counts(&self) -> Vec<usize> {
        self.pools.iter().map(|pool| pool.members.len()).collect()
    }

    /// Some node is a real one, which running pods can be on.
    pub fn has_pasted_nodes(&self) -> bool {
        self.pools.iter().any(|pool| pool.description.is_none())
    }

    /// The index of the Karpenter NodePool that the node belongs to, pasted or not.
    pub fn provisioner_of(&self, node: usize) -> Option<usize> {
        self.provisioners
            .iter()
            .position(|it| it.owns(&self.nodes[node]))
    }

    /// Lets the pods of a group be placed afresh.
    pub fn forget_nominated(&mut self, group: usize) {
        for node in &mut self.nodes {
            if node.nominated.iter().any(|(own, _)| *own == group) {
                Rc::make_mut(node)
                    .nominated
                    .retain(|(own, _)| *own != group);
            }
        }
    }

    pub fn has_several_zones(&self) -> bool {
        let mut zones = self.pools.iter().flat_map(|pool| &pool.zones);
        zones
            .next()
            .is_some_and(|first| zones.any(|zone| zone != first))
    }

    pub fn allocatable(&self) -> Amounts {
        let mut sum = Amounts::default();
        for node in &self.nodes {
            sum.add_all(&node.size.allocatable, 1);
        }
        sum
    }
}
