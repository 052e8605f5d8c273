//! From the short description of a pool to what its nodes are like.

use super::catalog::InstanceType;
use super::node::{ARCHITECTURE, INSTANCE_TYPE, NodeInfo, Size};
use super::reservations::{Hardware, node_size};
use crate::engine::model::{Effect, Labels, Machine, Pool, PoolField, PoolNodes, Provider, Taint};

/// AKS gives its Spot nodes this label, and a taint of the same.
const AKS_SPOT: (&str, &str) = ("kubernetes.azure.com/scalesetpriority", "spot");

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
        Ok(node_template(&self.parse_nodes()?, &self.name, self.spot)?.size)
    }
}

/// A node of the pool, without a name or a zone. It fails for an instance type that is not known.
pub fn node_template(
    nodes: &PoolNodes,
    pool_name: &str,
    spot: bool,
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
        let (key, value) = AKS_SPOT;
        taints.push(Taint {
            key: key.into(),
            value: value.into(),
            effect: Effect::NoSchedule,
        });
    }
    let mut labels = nodes.labels.clone();
    let added = [
        kubelet_labels(instance_type),
        provider_labels(provider, pool_name, spot),
    ];
    for (key, value) in added.into_iter().flatten() {
        labels.push((key.to_owned(), value.to_owned()));
    }
    Ok(NodeInfo {
        labels: Labels(labels),
        taints,
        size,
        ..NodeInfo::default()
    })
}

/// The `beta` ones are deprecated, but nodes still get them and older manifests select on them.
fn kubelet_labels(instance_type: Option<&InstanceType>) -> Vec<(&str, &str)> {
    let architecture = instance_type.map_or("amd64", |known| known.architecture);
    let mut labels = vec![
        ("kubernetes.io/os", "linux"),
        ("beta.kubernetes.io/os", "linux"),
        (ARCHITECTURE, architecture),
        ("beta.kubernetes.io/arch", architecture),
    ];
    if let Some(known) = instance_type {
        labels.push((INSTANCE_TYPE, known.name));
        labels.push(("beta.kubernetes.io/instance-type", known.name));
    }
    labels
}

fn provider_labels(provider: Provider, pool_name: &str, spot: bool) -> Vec<(&str, &str)> {
    let pool_key = match provider {
        Provider::Eks => "eks.amazonaws.com/nodegroup",
        Provider::Gke => "cloud.google.com/gke-nodepool",
        Provider::Aks => "kubernetes.azure.com/agentpool",
        Provider::None => "pool",
    };
    let mut labels = vec![(pool_key, pool_name)];
    match (provider, spot) {
        (Provider::Eks, true) => labels.push(("eks.amazonaws.com/capacityType", "SPOT")),
        (Provider::Eks, false) => labels.push(("eks.amazonaws.com/capacityType", "ON_DEMAND")),
        (Provider::Gke, true) => labels.push(("cloud.google.com/gke-spot", "true")),
        (Provider::Aks, true) => labels.push(AKS_SPOT),
        _ => {}
    }
    labels
}
