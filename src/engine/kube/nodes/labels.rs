//! The labels that the kubelet and the providers put on a node.

use super::catalog::{InstanceType, PriceList};
use super::node::{ARCHITECTURE, INSTANCE_TYPE, ZONE};
use crate::engine::model::{Labels, Provider, is_lettered_zone};

/// AKS gives its Spot nodes this label, and a taint of the same.
pub const AKS_SPOT: (&str, &str) = ("kubernetes.azure.com/scalesetpriority", "spot");

const DEPRECATED_ZONE: &str = "failure-domain.beta.kubernetes.io/zone";
const EBS_ZONE: &str = "topology.ebs.csi.aws.com/zone";
const GKE_ZONE: &str = "topology.gke.io/zone";
const AZURE_DISK_ZONE: &str = "topology.disk.csi.azure.com/zone";

/// Every label whose value is the node's zone. Disk drivers have their own.
pub const ZONE_KEYS: [&str; 5] = [ZONE, DEPRECATED_ZONE, EBS_ZONE, GKE_ZONE, AZURE_DISK_ZONE];
pub const REGION_KEYS: [&str; 2] = [
    "topology.kubernetes.io/region",
    "failure-domain.beta.kubernetes.io/region",
];

/// Adds labels behind those that are there, which so keep their values.
pub fn add(labels: &mut Labels, more: &[(&str, &str)]) {
    let owned = more.iter().map(|&(key, value)| (key.into(), value.into()));
    labels.0.extend(owned);
}

/// The `beta` ones are deprecated, but nodes still get them and older manifests select on them.
pub fn add_machine(labels: &mut Labels, instance_type: Option<&InstanceType>) {
    let architecture = instance_type.map_or("amd64", |known| known.architecture);
    add(
        labels,
        &[
            (ARCHITECTURE, architecture),
            ("beta.kubernetes.io/arch", architecture),
        ],
    );
    if let Some(known) = instance_type {
        add(
            labels,
            &[
                (INSTANCE_TYPE, known.name),
                ("beta.kubernetes.io/instance-type", known.name),
            ],
        );
        if known.provider == Provider::Gke {
            let family = known.name.split('-').next().unwrap_or_default();
            add(labels, &[("cloud.google.com/machine-family", family)]);
        }
    }
}

pub fn add_linux(labels: &mut Labels) {
    add(
        labels,
        &[
            ("kubernetes.io/os", "linux"),
            ("beta.kubernetes.io/os", "linux"),
        ],
    );
}

/// The zone under each of its keys, and on a cloud the region.
pub fn add_place(labels: &mut Labels, provider: Provider, zone: Option<&str>) {
    if let Some(zone) = zone {
        add(labels, &[(ZONE, zone), (DEPRECATED_ZONE, zone)]);
        match provider {
            Provider::Eks => add(labels, &[(EBS_ZONE, zone)]),
            Provider::Gke => add(labels, &[(GKE_ZONE, zone)]),
            Provider::Aks => add(labels, &[(AZURE_DISK_ZONE, zone)]),
            Provider::None => {}
        }
    }
    if let Some(prices) = PriceList::of(provider) {
        let region = zone.and_then(region_of).unwrap_or(prices.region);
        add(labels, &REGION_KEYS.map(|key| (key, region)));
    }
}

/// Zones are named as in `eu-west-1a`, `europe-west1-b` and `westeurope-2`.
fn region_of(zone: &str) -> Option<&str> {
    let (start, end) = zone.rsplit_once('-')?;
    match end.as_bytes() {
        _ if is_lettered_zone(zone) => None,
        [_] => Some(start),
        [b'0'..=b'9', b'a'..=b'z'] => Some(&zone[..zone.len() - 1]),
        _ => None,
    }
}

/// Those of a node group that the provider manages.
pub fn add_pool(labels: &mut Labels, provider: Provider, name: &str, spot: bool) {
    match provider {
        Provider::None => add(labels, &[("pool", name)]),
        Provider::Eks => {
            let capacity_type = if spot { "SPOT" } else { "ON_DEMAND" };
            add(
                labels,
                &[
                    ("eks.amazonaws.com/nodegroup", name),
                    ("eks.amazonaws.com/capacityType", capacity_type),
                ],
            );
        }
        Provider::Gke => {
            let provisioning = if spot { "spot" } else { "standard" };
            add(
                labels,
                &[
                    ("cloud.google.com/gke-nodepool", name),
                    ("cloud.google.com/gke-provisioning", provisioning),
                    ("cloud.google.com/gke-os-distribution", "cos"),
                    ("cloud.google.com/gke-container-runtime", "containerd"),
                    ("cloud.google.com/gke-boot-disk", "pd-balanced"),
                ],
            );
            if spot {
                add(labels, &[("cloud.google.com/gke-spot", "true")]);
            }
        }
        Provider::Aks => {
            add(
                labels,
                &[
                    ("agentpool", name),
                    ("kubernetes.azure.com/agentpool", name),
                ],
            );
            add_aks(labels);
            if spot {
                add(labels, &[AKS_SPOT]);
            }
        }
    }
}

/// What every node of AKS has, whoever launched it.
pub fn add_aks(labels: &mut Labels) {
    add(
        labels,
        &[
            ("kubernetes.azure.com/mode", "user"),
            ("kubernetes.azure.com/role", "agent"),
            ("kubernetes.azure.com/os-sku", "Ubuntu"),
            ("kubernetes.azure.com/storageprofile", "managed"),
            // Azure's add-ons ask only that it exists.
            ("kubernetes.azure.com/cluster", "cluster"),
        ],
    );
}

#[cfg(test)]
mod tests {
    use super::region_of;

    #[test]
    fn a_zones_name_tells_its_region() {
        let zones = [
            "eu-west-1a",
            "europe-west1-b",
            "westeurope-2",
            "zone-a",
            "rack",
        ];
        let regions = [
            Some("eu-west-1"),
            Some("europe-west1"),
            Some("westeurope"),
            None,
            None,
        ];
        assert_eq!(zones.map(region_of), regions);
    }
}
