//! Where the list prices come from. It is shown beside every one of them.

use crate::engine::model::Provider;

/// Its prices are for Linux, on demand, in US dollars.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PriceList {
    pub region: &'static str,
    /// `YYYY-MM-DD`.
    pub date: &'static str,
    /// The projects that published the figures, all under Apache-2.0.
    pub credit: &'static str,
}

impl PriceList {
    pub fn of(provider: Provider) -> Option<PriceList> {
        match provider {
            Provider::None => None,
            Provider::Eks => Some(PriceList {
                region: "us-east-1",
                date: "2026-07-20",
                credit: "aws/karpenter-provider-aws",
            }),
            Provider::Gke => Some(PriceList {
                region: "us-central1",
                date: "2026-08-22",
                credit: "kubernetes/autoscaler, Cyclenerd/google-cloud-pricing-cost-calculator",
            }),
            Provider::Aks => Some(PriceList {
                region: "eastus",
                date: "2026-06-18",
                credit: "Azure/karpenter-provider-azure",
            }),
        }
    }
}
