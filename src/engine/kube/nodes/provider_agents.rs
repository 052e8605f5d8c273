//! The pods that a provider runs on each of its nodes.

use std::rc::Rc;

use crate::engine::model::{Agent, Provider};

impl Provider {
    /// What a cluster with the provider's defaults runs on each node, as a pool's `agents`.
    pub fn agents(self) -> &'static str {
        match self {
            Provider::None => "",
            Provider::Eks => "aws-node=50m, kube-proxy=100m",
            Provider::Gke => {
                "kube-proxy=100m, fluentbit-gke=105m/230Mi, gke-metrics-agent=21m/145Mi, \
                 pdcsi-node=15m/50Mi"
            }
            Provider::Aks => {
                "kube-proxy=100m, azure-cns=40m/250Mi, azure-ip-masq-agent=100m/50Mi, \
                 cloud-node-manager=50m/50Mi, csi-azuredisk-node=30m/60Mi, \
                 csi-azurefile-node=30m/60Mi"
            }
        }
    }
}

/// The agents that are `listed`, or else the provider's, but for the input's own `daemon_sets`.
pub fn assumed(
    listed: Option<&[Agent]>,
    provider: Provider,
    daemon_sets: &[String],
) -> Rc<[Agent]> {
    let mut agents = match listed {
        Some(agents) => agents.to_vec(),
        None => Agent::parse_list(provider.agents()).unwrap_or_default(),
    };
    agents.retain(|agent| !daemon_sets.contains(&agent.name));
    agents.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_providers_list_can_be_read() {
        let counts = Provider::ALL.map(|provider| assumed(None, provider, &[]).len());
        assert_eq!(counts, [2, 4, 6, 0]);
    }
}
