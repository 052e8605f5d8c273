//! The zones that a planned cluster is in.

use super::pods::Pods;
use super::selectors::selected_values;
use crate::engine::kube::Cluster;
use crate::engine::kube::scheduler::PodGroup;
use crate::engine::model::{Operator, Scheduling};
use crate::engine::settings::{PlanSettings, Survive};

const USUAL_ZONES: usize = 3;

pub fn is_zone_key(key: &str) -> bool {
    key.ends_with("/zone")
}

/// The zones that pods select or have disks in come first, and then those of the input's nodes.
pub fn zones(cluster: &Cluster, pods: &Pods, settings: &PlanSettings) -> Vec<String> {
    let mut names = Vec::new();
    let mut zones_matter = settings.survive == Survive::Zone;
    for group in pods.replicated() {
        let scheduling = &pods.groups[group].scheduling;
        zones_matter |= spreads_over_zones(scheduling);
        for name in selected_values(scheduling, is_zone_key) {
            add(&mut names, name);
        }
        for name in zones_of_disks(&pods.groups[group]) {
            add(&mut names, name);
        }
    }
    let selected = names.len();
    for pool in &cluster.cluster_nodes.pools {
        for name in &pool.zones {
            add(&mut names, name);
        }
    }

    let mut count = match settings.zones.get() as usize {
        0 if zones_matter => names.len().max(USUAL_ZONES),
        0 => names.len().max(1),
        given => given.max(selected),
    };
    if settings.survive == Survive::Zone {
        count = count.max(2);
    }
    for letter in 'a'..='z' {
        add(&mut names, &format!("zone-{letter}"));
    }
    names.truncate(count);
    names
}

/// As a pool's `zones` has them: a number, unless their names matter.
pub fn as_text(zones: &[String]) -> String {
    let is_usual = |(zone, letter): (&String, char)| *zone == format!("zone-{letter}");
    if zones.iter().zip('a'..='z').all(is_usual) {
        zones.len().to_string()
    } else {
        zones.join(", ")
    }
}

/// AKS labels a node that is in no zone with a bare number.
fn add(names: &mut Vec<String>, name: &str) {
    if name.contains(|c: char| c.is_ascii_alphabetic()) && !names.iter().any(|own| own == name) {
        names.push(name.to_owned());
    }
}

fn zones_of_disks<'a>(group: &PodGroup<'a>) -> Vec<&'a str> {
    let Some(volumes) = group.volumes else {
        return Vec::new();
    };
    let mut zones = Vec::new();
    for rule in volumes
        .own
        .iter()
        .chain([&volumes.common])
        .flat_map(|rules| &rules.0)
    {
        for requirement in rule.terms.iter().flat_map(|term| &term.labels.0) {
            if requirement.operator == Operator::In && is_zone_key(&requirement.key) {
                zones.extend(requirement.values.iter().map(String::as_str));
            }
        }
    }
    zones
}

fn spreads_over_zones(scheduling: &Scheduling) -> bool {
    let by_spread = scheduling.spread.iter().map(|it| &it.topology_key);
    let terms = scheduling.pod_terms.iter();
    let by_anti_affinity = terms
        .filter(|term| term.is_anti_affinity)
        .map(|term| &term.topology_key);
    by_spread
        .chain(by_anti_affinity)
        .any(|key| is_zone_key(key))
}
