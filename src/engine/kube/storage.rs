//! From the input's claims, volumes and classes to what they tie each workload's pods to.

use std::collections::BTreeSet;
use std::rc::Rc;

use foldhash::HashMap;

use super::classes::Classes;
use super::nodes::{HOSTNAME, REGION_KEYS, ZONE_KEYS};
use super::object_index::ObjectIndex;
use super::scheduler::{Filter, VolumeRule, VolumeRules, Volumes};
use super::workload_state::WorkloadState;
use crate::engine::model::{
    Body, Claim, Labels, MAX_NODES, NodeTerm, Object, Operator, Provisioning, Reach, Requirement,
    Selector, is_lettered_zone, lettered_zones,
};
use crate::engine::settings::Settings;

/// Parts of the names of provisioners whose volumes lie on the node itself.
#[rustfmt::skip]
const LOCAL_PROVISIONERS: [&str; 6] = [
    "no-provisioner", "local", "hostpath", "topolvm", "zfs.csi", "directpv",
];
/// And of those whose volumes are served over the network, from no one zone.
#[rustfmt::skip]
const NETWORK_PROVISIONERS: [&str; 13] = [
    "efs.csi", "fsx", "s3.csi", "file.csi.azure", "azure-file", "blob.csi", "filestore", "gcsfuse",
    "nfs", "smb.csi", "ceph", "longhorn", "portworx",
];
/// Classes that are known by name to be such, for when they are not in the input.
#[rustfmt::skip]
const NETWORK_CLASSES: [&str; 11] = [
    "azurefile", "azurefile-csi", "azurefile-premium", "azurefile-csi-premium", "standard-rwx",
    "premium-rwx", "enterprise-rwx", "efs-sc", "nfs-client", "nfs-csi", "longhorn",
];

#[derive(Default)]
pub struct Storage {
    /// By [`key`].
    objects: HashMap<String, Rc<Object>>,
    has_volumes: bool,
    /// Every zone that a volume or a class names, in order.
    zones: Vec<String>,
}

/// A volume is also found under its claim's namespace and name.
fn key(kind: &str, namespace: &str, name: &str) -> String {
    [kind, namespace, name].join("/")
}

impl Storage {
    pub(super) fn new(index: &ObjectIndex) -> Storage {
        let mut storage = Storage::default();
        let mut zones = BTreeSet::new();
        for &object in &index.objects {
            let mut add = |key| storage.objects.insert(key, object.clone());
            let name = &object.meta.name;
            let terms = match &object.body {
                Body::Claim(_) => {
                    add(key("claim", index.namespace_of(object), name));
                    continue;
                }
                Body::Volume(volume) => {
                    add(key("volume", "", name));
                    if let Some((namespace, claim)) = &volume.claim {
                        add(key("volume", namespace, claim));
                    }
                    storage.has_volumes = true;
                    affinity_of(object).0
                }
                Body::StorageClass { provisioning, .. } => {
                    add(key("class", "", name));
                    provisioning.allowed_topologies.clone()
                }
                _ => continue,
            };
            zones.extend(values_of(&terms, &ZONE_KEYS).cloned());
        }
        storage.zones = zones.into_iter().collect();
        storage
    }

    /// None if it has no claims. One that is named and not in the input could be of any kind, and
    /// so ties it to nothing.
    pub(super) fn volumes_of(
        &self,
        workload: &WorkloadState,
        namespace: &str,
        classes: &Classes,
        settings: &Settings,
    ) -> Option<Box<Volumes>> {
        let spec = &workload.spec;
        let has_no_claims = spec.claims.is_empty() && spec.template.claim_names.is_empty();
        if has_no_claims || workload.is_daemon() {
            return None;
        }
        let mut volumes = Volumes {
            own: self.own_rules(workload, namespace),
            ..Volumes::default()
        };
        let provision = |claim: &Claim, volumes: &mut Volumes| {
            let class = classes.storage_of(claim).unwrap_or_default();
            volumes.common.0.extend(self.class_rule(class));
            let reach = self.reach_of(claim, class);
            volumes.is_assumed |= reach == Reach::Zone;
            match reach {
                Reach::Zone if settings.regional_disks => Reach::Anywhere,
                reach => reach,
            }
        };
        if (volumes.own.len() as u64) < workload.replicas.max {
            for claim in &spec.claims {
                let reach = provision(claim, &mut volumes);
                volumes.reach_of_each = volumes.reach_of_each.min(reach);
            }
        }
        for name in &spec.template.claim_names {
            if let Some(volume) = self.volume_of(namespace, name) {
                volumes.common.0.extend(self.volume_rule(volume));
            } else if let Some(claim) = self.claim(namespace, name) {
                let reach = provision(claim, &mut volumes);
                volumes.reach_of_shared = volumes.reach_of_shared.min(reach);
            }
        }
        Some(Box::new(volumes))
    }

    /// A StatefulSet's claims are called `TEMPLATE-SET-ORDINAL`.
    fn own_rules(&self, workload: &WorkloadState, namespace: &str) -> Vec<VolumeRules> {
        let mut all = Vec::new();
        if !self.has_volumes || workload.spec.claims.is_empty() {
            return all;
        }
        for ordinal in 0..workload.replicas.steady.min(MAX_NODES as u64) {
            let mut rules: Option<VolumeRules> = None;
            for template in &workload.spec.claims {
                let name = format!("{}-{}-{ordinal}", template.name, workload.name());
                if let Some(volume) = self.volume_of(namespace, &name) {
                    rules
                        .get_or_insert_default()
                        .0
                        .extend(self.volume_rule(volume));
                }
            }
            all.extend(rules);
        }
        all
    }

    fn claim(&self, namespace: &str, name: &str) -> Option<&Claim> {
        match &self.objects.get(&key("claim", namespace, name))?.body {
            Body::Claim(claim) => Some(claim),
            _ => None,
        }
    }

    fn class(&self, name: &str) -> Option<&Provisioning> {
        match &self.objects.get(&key("class", "", name))?.body {
            Body::StorageClass { provisioning, .. } => Some(provisioning),
            _ => None,
        }
    }

    /// The volume that a claim is bound to, which either of the two may say.
    fn volume_of(&self, namespace: &str, claim: &str) -> Option<&Object> {
        let named = self
            .claim(namespace, claim)
            .and_then(|it| it.volume.as_deref());
        let key = match named {
            None | Some("") => key("volume", namespace, claim),
            Some(name) => key("volume", "", name),
        };
        self.objects.get(&key).map(|volume| &**volume)
    }

    /// Of a volume that is not in the input.
    fn reach_of(&self, claim: &Claim, class_name: &str) -> Reach {
        if claim.is_for_many_nodes {
            return Reach::Anywhere;
        }
        let Some(class) = self.class(class_name) else {
            return match class_name {
                "local-path" => Reach::Node,
                name if NETWORK_CLASSES.contains(&name) => Reach::Anywhere,
                _ => Reach::Zone,
            };
        };
        let is_among = |parts: &[&str]| parts.iter().any(|part| class.provisioner.contains(part));
        if class.is_replicated || is_among(&NETWORK_PROVISIONERS) {
            Reach::Anywhere
        } else if is_among(&LOCAL_PROVISIONERS) {
            Reach::Node
        } else {
            Reach::Zone
        }
    }

    fn class_rule(&self, name: &str) -> Option<VolumeRule> {
        let terms = self.class(name)?.allowed_topologies.clone();
        self.rule(terms, Filter::VolumeProvisioning)
    }

    fn volume_rule(&self, volume: &Object) -> Option<VolumeRule> {
        let (terms, filter) = affinity_of(volume);
        self.rule(terms, filter)
    }

    fn rule(&self, terms: Vec<NodeTerm>, filter: Filter) -> Option<VolumeRule> {
        if terms.is_empty() {
            return None;
        }
        let zones: Vec<&String> = values_of(&terms, &ZONE_KEYS).collect();
        let hosts = values_of(&terms, &[HOSTNAME]).count();
        let reach = match (hosts, &zones[..]) {
            (1, _) => Reach::Node,
            (_, [first, rest @ ..]) if rest.iter().all(|zone| zone == first) => Reach::Zone,
            _ => Reach::Anywhere,
        };
        let mut lettered: Vec<String> = zones.iter().filter_map(|zone| self.letter(zone)).collect();
        if zones.is_empty() && values_of(&terms, &REGION_KEYS).next().is_some() {
            lettered.extend(lettered_zones());
        }
        Some(VolumeRule {
            lettered_zones: if hosts == 0 { lettered } else { Vec::new() },
            terms,
            reach,
            filter,
        })
    }

    /// The input's first zone stands for `zone-a`, its second for `zone-b`, and so on.
    fn letter(&self, zone: &String) -> Option<String> {
        if is_lettered_zone(zone) {
            return Some(zone.clone());
        }
        lettered_zones().nth(self.zones.binary_search(zone).ok()?)
    }
}

/// A volume's node affinity, or what its zone label says in the place of one.
fn affinity_of(object: &Object) -> (Vec<NodeTerm>, Filter) {
    if let Body::Volume(volume) = &object.body
        && let Some(terms) = &volume.node_terms
    {
        return (terms.clone(), Filter::VolumeAffinity);
    }
    (zone_terms(&object.meta.labels), Filter::VolumeZone)
}

/// A regional disk has its zones in one label, with `__` between them.
fn zone_terms(labels: &Labels) -> Vec<NodeTerm> {
    let [current, deprecated, ..] = ZONE_KEYS;
    let Some(zones) = labels.get(current).or(labels.get(deprecated)) else {
        return Vec::new();
    };
    let term = |key: &str| NodeTerm {
        labels: Selector(vec![Requirement {
            key: key.to_owned(),
            operator: Operator::In,
            values: zones.split("__").map(str::to_owned).collect(),
        }]),
        names: Vec::new(),
    };
    // A node that has no zone at all passes.
    let mut unlabelled = NodeTerm::default();
    for key in [current, deprecated] {
        unlabelled
            .labels
            .0
            .push(Requirement::new(key, Operator::DoesNotExist, ""));
    }
    vec![term(current), term(deprecated), unlabelled]
}

/// The values that these labels are required to have.
fn values_of<'a>(terms: &'a [NodeTerm], keys: &'a [&str]) -> impl Iterator<Item = &'a String> {
    let requirements = terms.iter().flat_map(|term| &term.labels.0);
    requirements
        .filter(|it| it.operator == Operator::In && keys.contains(&it.key.as_str()))
        .flat_map(|requirement| &requirement.values)
}
