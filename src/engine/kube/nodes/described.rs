//! From the short description of a pool to what its nodes are like.

use super::catalog::InstanceType;
use super::node::{NodeInfo, Size};
use super::reservations::{Hardware, node_size};
use super::{labels, provider_agents};
use crate::engine::model::{Effect, Labels, Machine, Pool, PoolField, PoolNodes, Provider, Taint};

impl Pool {
    /// The first field that cannot be understood.
    pub fn fault(&self) -> Option<PoolField> {
        if !self.is_price_tag()
            && let Err(field) = self.size()
        {
            return Some(field);
        }
        self.parse().prices.err()
    }

    /// The size of one of its nodes.
    pub fn size(&self) -> Result<Size, PoolField> {
        Ok(node_template(&self.parse_nodes()?, &self.name, self.spot, &[])?.size)
    }
}

/// A node of the pool, without a name. It fails for an instance type that is not known.
/// The input's `daemon_sets` take the place of the agents with their names.
pub fn node_template(
    nodes: &PoolNodes,
    pool_name: &str,
    spot: bool,
    daemon_sets: &[String],
) -> Result<NodeInfo, PoolField> {
    let (instance_type, provider, mut hardware) = match nodes.machine {
        Machine::InstanceType(ref name) => {
            let known = InstanceType::named(name).ok_or(PoolField::InstanceType)?;
            (
                Some(known),
                nodes.provider.unwrap_or(known.provider),
                known.hardware(),
            )
        }
        Machine::Custom { cpu, memory } => {
            let provider = nodes.provider.unwrap_or_default();
            (None, provider, Hardware::custom(provider, cpu, memory))
        }
    };
    hardware.max_pods = nodes.max_pods.unwrap_or(hardware.max_pods);
    hardware.disk = nodes.disk.unwrap_or(hardware.disk);
    hardware.gpus = nodes.gpus.unwrap_or(hardware.gpus);
    let size = node_size(provider, &hardware);

    let mut taints = nodes.taints.clone();
    if spot && provider == Provider::Aks {
        let (key, value) = labels::AKS_SPOT;
        taints.push(Taint {
            key: key.into(),
            value: value.into(),
            effect: Effect::NoSchedule,
        });
    }
    let mut all = Labels(nodes.labels.clone());
    labels::add_linux(&mut all);
    labels::add_machine(&mut all, instance_type);
    labels::add_place(&mut all, provider, nodes.zones.first().map(String::as_str));
    labels::add_pool(&mut all, provider, pool_name, spot);
    Ok(NodeInfo {
        labels: all,
        taints,
        size,
        agents: provider_agents::assumed(nodes.agents.as_deref(), provider, daemon_sets),
        is_described: true,
        ..NodeInfo::default()
    })
}
