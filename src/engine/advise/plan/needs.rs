//! Which workloads need a pool of their own, and the labels and taints of each pool.

use super::pods::Pods;
use super::selectors::tested_keys;
use super::zones::is_zone_key;
use crate::engine::kube::nodes::{GPU, HOSTNAME, InstanceType, NodeInfo, karpenter_labels};
use crate::engine::kube::scheduler::PodGroup;
use crate::engine::model::{Effect, Operator, Pool, Requirement, Scheduling, Taint};

pub const GENERAL: &str = "general";

/// Taints under these keys are Kubernetes' or a provider's. Tolerating one asks for no pool.
const COMMON_TAINTS: [&str; 8] = [
    "kubernetes.io/",
    "k8s.io/",
    "CriticalAddonsOnly",
    "karpenter.sh/",
    "eks.amazonaws.com/",
    "cloud.google.com/",
    "gke.io/",
    "azure.com/",
];

/// A pool that is needed, whatever its type.
pub struct Need {
    /// Without a type or a count.
    pub pool: Pool,
    pub groups: Vec<usize>,
    /// Its pods only tolerate its taint, and do not select it.
    pub is_unselected: bool,
    /// Karpenter's labels of a type that its pods test, which a described node would lack.
    type_keys: Vec<String>,
}

impl Need {
    pub fn pool_of(&self, known: &InstanceType, count: usize) -> Pool {
        let mut pool = sized(&self.pool, known, count);
        for key in &self.type_keys {
            let is_auto_mode = key.starts_with("eks.amazonaws.com/");
            if let Some(value) = karpenter_labels::of_type(known, is_auto_mode).get(key) {
                let comma = if pool.labels.is_empty() { "" } else { ", " };
                pool.labels += &format!("{comma}{key}={value}");
            }
        }
        pool
    }
}

pub fn sized(pool: &Pool, known: &InstanceType, count: usize) -> Pool {
    Pool {
        instance_type: known.name.to_owned(),
        count: count.to_string(),
        ..pool.clone()
    }
}

/// Workloads that wish for the same share a pool.
#[derive(Default, PartialEq)]
struct Wish {
    gpus: bool,
    labels: Vec<(String, String)>,
    /// The types, or the architecture other than the usual one, that it selects.
    machines: Vec<String>,
    /// Only of a workload that wishes for nothing else.
    taints: Vec<Taint>,
}

/// The pools in the order in which they are sized, so with the main one last. `plain` is a node of
/// the general pool.
pub fn needs(pods: &Pods, base: &Pool, plain: &NodeInfo) -> Vec<Need> {
    let mut wishes: Vec<(Wish, Vec<usize>)> = Vec::new();
    for group in pods.replicated() {
        let wish = Wish::of(&pods.groups[group], plain);
        match wishes.iter_mut().find(|(known, _)| *known == wish) {
            Some((_, groups)) => groups.push(group),
            None => {
                // A pool with more labels may get another's pods too, so it is sized after it.
                let at = wishes.partition_point(|(known, _)| known.rank() <= wish.rank());
                wishes.insert(at, (wish, vec![group]));
            }
        }
    }
    let is_alone = wishes.len() == 1;
    let mut needs: Vec<Need> = Vec::new();
    for (wish, groups) in wishes {
        let name = unique_name(&wish, &needs);
        let mut taints = shared_taints(&wish, &groups, pods);
        if taints.is_empty() && !is_alone && !wish.is_plain() {
            // It needs no toleration, and keeps other pods away while they have room elsewhere.
            taints.push(format!("dedicated={name}:PreferNoSchedule"));
        }
        let is_unselected = !wish.taints.is_empty();
        let mut labels: Vec<String> = Vec::new();
        for (key, value) in &wish.labels {
            labels.push(format!("{key}={value}"));
        }
        let pool = Pool {
            name,
            labels: labels.join(", "),
            taints: taints.join(", "),
            spot: wish
                .labels
                .iter()
                .any(|(key, value)| means_spot(key, value)),
            ..base.clone()
        };
        let mut type_keys = Vec::new();
        for &group in &groups {
            for key in tested_keys(&pods.groups[group].scheduling) {
                if is_machine_key(key)
                    && plain.labels.get(key).is_none()
                    && !type_keys.contains(key)
                {
                    type_keys.push(key.clone());
                }
            }
        }
        needs.push(Need {
            type_keys,
            pool,
            groups,
            is_unselected,
        });
    }
    needs
}

/// Whether a node has this label from its instance type.
pub fn is_machine_key(key: &str) -> bool {
    karpenter_labels::is_known_of_types(key) || key.ends_with("/machine-family")
}

impl Wish {
    fn of(group: &PodGroup, plain: &NodeInfo) -> Wish {
        let scheduling = &*group.scheduling;
        let with_term = |term: &[Requirement]| {
            let mut wish = Wish::default();
            for (key, value) in &scheduling.node_selector.0 {
                wish.add(&Requirement::new(key, Operator::In, value), plain);
            }
            for requirement in term {
                wish.add(requirement, plain);
            }
            wish
        };
        // A node need meet only one term, so take the one that asks least.
        let terms = scheduling.node_terms.iter().flatten();
        let mut wish = terms
            .filter(|term| term.names.is_empty())
            .map(|term| with_term(&term.labels.0))
            .min_by_key(|wish| wish.labels.len() + wish.machines.len())
            .unwrap_or_else(|| with_term(&[]));
        wish.gpus = group.requests.of(GPU).is_positive();
        if wish.is_plain() {
            wish.taints = own_taints(scheduling, &wish);
        }
        wish
    }

    fn add(&mut self, requirement: &Requirement, plain: &NodeInfo) {
        let Requirement {
            key,
            operator,
            values,
        } = requirement;
        let holds = requirement.holds_for(plain.labels.get(key));
        if is_machine_key(key) {
            if key.ends_with("/arch") {
                self.machines.extend((!holds).then(|| "arm".to_owned()));
            } else if *operator == Operator::In {
                self.machines.extend_from_slice(values);
            } else if !holds {
                let name = key.rsplit('/').next().unwrap_or(key);
                self.machines.push(name.to_owned());
                self.machines.extend_from_slice(values);
            }
            return;
        }
        let cannot_be_chosen = key == HOSTNAME || key.ends_with("/os") || is_zone_key(key);
        if holds || cannot_be_chosen {
            return;
        }
        let bound = values.first().and_then(|text| text.parse::<i64>().ok());
        let value = match operator {
            Operator::In => values.first().cloned(),
            Operator::Exists => Some("true".to_owned()),
            Operator::Gt => bound.map(|bound| bound.saturating_add(1).to_string()),
            Operator::Lt => bound.map(|bound| bound.saturating_sub(1).to_string()),
            Operator::NotIn | Operator::DoesNotExist => None,
        };
        if let Some(value) = value
            && self.label(key).is_none()
        {
            let at = self.labels.partition_point(|(own, _)| own < key);
            self.labels.insert(at, (key.clone(), value));
        }
    }

    fn label(&self, key: &str) -> Option<&str> {
        let (_, value) = self.labels.iter().find(|(own, _)| own == key)?;
        Some(value)
    }

    fn is_plain(&self) -> bool {
        *self == Wish::default()
    }

    fn rank(&self) -> (bool, bool, usize) {
        let selected = self.labels.len() + self.machines.len();
        (self.is_plain(), self.gpus, selected)
    }

    fn name(&self) -> &str {
        let by_label = self.labels.iter().map(|(key, value)| (key, value));
        let by_taint = self.taints.iter().map(|taint| (&taint.key, &taint.value));
        match by_label.chain(by_taint).next() {
            Some((key, value)) if matches!(value.as_str(), "" | "true" | "yes") => {
                key.rsplit('/').next().unwrap_or(key)
            }
            Some((_, value)) => value,
            None if self.gpus => "gpu",
            None => self.machines.first().map_or(GENERAL, String::as_str),
        }
    }
}

fn unique_name(wish: &Wish, needs: &[Need]) -> String {
    let name = wish.name().to_ascii_lowercase().replace(['.', '_'], "-");
    let is_taken = needs.iter().any(|need| need.pool.name == name);
    if is_taken || (name == GENERAL && !wish.is_plain()) {
        return format!("{name}-{}", needs.len() + 1);
    }
    name
}

/// The taints that a pod's tolerations were written for, in the order of their keys.
fn own_taints(scheduling: &Scheduling, wish: &Wish) -> Vec<Taint> {
    let mut taints: Vec<Taint> = Vec::new();
    for toleration in &scheduling.tolerations {
        let (key, toleration) = (&toleration.value.key, &toleration.value);
        let is_common = COMMON_TAINTS.iter().any(|common| key.contains(common));
        let is_own = match wish.label(key) {
            Some(_) => true,
            None if key == GPU => wish.gpus,
            None => !key.is_empty() && !is_common,
        };
        let taint = Taint {
            key: key.clone(),
            value: (toleration.value.as_deref().or(wish.label(key)))
                .unwrap_or_default()
                .to_owned(),
            effect: toleration.effect.unwrap_or(Effect::NoSchedule),
        };
        if is_own && taint.is_hard() && !taints.contains(&taint) {
            let at = taints.partition_point(|own| own.key <= taint.key);
            taints.insert(at, taint);
        }
    }
    taints
}

/// Those that all of a pool's workloads tolerate.
fn shared_taints(wish: &Wish, groups: &[usize], pods: &Pods) -> Vec<String> {
    let scheduling = |group: usize| &pods.groups[group].scheduling;
    let mut taints = own_taints(scheduling(groups[0]), wish);
    taints.retain(|taint| groups.iter().all(|&it| scheduling(it).tolerates(taint)));
    taints.iter().map(Taint::to_string).collect()
}

fn means_spot(key: &str, value: &str) -> bool {
    value.eq_ignore_ascii_case("spot") || key.ends_with("/gke-spot")
}
