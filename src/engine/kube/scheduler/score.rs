//! The choice among feasible nodes: the scheduler's default scoring plugins and weights, less ImageLocality.

use super::Layout;
use super::reach::meets;
use super::room::{CPU, MEMORY};
use super::turn::Turn;

/// Buffers that are reused from pod to pod.
#[derive(Default)]
pub struct Scores {
    totals: Vec<i64>,
    raw: Vec<i64>,
    /// For each domain, the last count in which it was seen.
    seen: Vec<u64>,
    counts: u64,
}

impl Scores {
    /// The node with the highest score. The scheduler breaks a tie at random; here the first wins.
    pub fn best(&mut self, turn: &Turn, layout: &Layout, feasible: &[usize]) -> Option<usize> {
        if feasible.len() > 1 {
            self.totals.clear();
            self.totals.extend(
                feasible
                    .iter()
                    .map(|node| resource_score(turn, layout, *node)),
            );
            self.add_node_preferences(turn, feasible);
            self.add_pod_preferences(turn, feasible);
            self.add_spread(turn, feasible);
            return feasible
                .iter()
                .zip(&self.totals)
                .rev()
                .max_by_key(|(_, total)| **total)
                .map(|(node, _)| *node);
        }
        feasible.first().copied()
    }

    fn add_node_preferences(&mut self, turn: &Turn, feasible: &[usize]) {
        let nodes = turn.scheduler.nodes;
        let pod = &turn.scheduler.subjects[turn.subject].scheduling;
        if turn.scheduler.has_soft_taints {
            let (_, most) = self.measure(feasible, &|node| {
                nodes[node]
                    .taints
                    .iter()
                    .filter(|taint| !taint.is_hard() && !pod.tolerates(taint))
                    .count() as i64
            });
            self.add(3, &|taints| 100 - percent(taints, most));
        }
        if !pod.preferred_node_terms.is_empty() {
            let (_, most) = self.measure(feasible, &|node| {
                pod.preferred_node_terms
                    .iter()
                    .filter(|(_, term)| meets(&nodes[node], term))
                    .map(|met| met.0)
                    .sum()
            });
            self.add(2, &|weight| percent(weight, most));
        }
    }

    fn add_pod_preferences(&mut self, turn: &Turn, feasible: &[usize]) {
        if !turn.preferences.is_empty() {
            let (least, most) = self.measure(feasible, &|node| {
                let pulls = turn
                    .preferences
                    .iter()
                    .map(|(census, weight)| census.at(node).unwrap_or(0).saturating_mul(*weight));
                pulls.fold(0, i64::saturating_add)
            });
            self.add(2, &|pull| {
                percent(pull.saturating_sub(least), most.saturating_sub(least))
            });
        }
    }

    fn add_spread(&mut self, turn: &Turn, feasible: &[usize]) {
        if turn.soft_spread.is_empty() {
            return;
        }
        // A node without the label of a written constraint scores 0; the default constraints are lenient.
        const LEFT_OUT: i64 = -1;
        let lenient = turn.scheduler.subjects[turn.subject]
            .scheduling
            .spread
            .is_empty();
        let takes_part = |node| {
            lenient
                || turn
                    .soft_spread
                    .iter()
                    .all(|(census, _)| census.domain(node).is_some())
        };
        self.seen.resize(turn.scheduler.nodes.len() + 1, 0);
        let mut weights = Vec::new();
        for (census, _) in &turn.soft_spread {
            self.counts += 1;
            let mut domains = 0;
            for node in feasible.iter().filter(|node| takes_part(**node)) {
                let seen =
                    &mut self.seen[census.domain(*node).map_or(0, |domain| domain as usize + 1)];
                domains += u32::from(std::mem::replace(seen, self.counts) != self.counts);
            }
            weights.push(f64::from(domains + 2).ln());
        }
        let (_, most) =
            self.measure(feasible, &|node| {
                let crowding = turn.soft_spread.iter().zip(&weights).filter_map(
                    |((census, max_skew), weight)| {
                        Some(census.at(node)? as f64 * weight + (max_skew - 1) as f64)
                    },
                );
                if takes_part(node) {
                    (crowding.sum::<f64>() + 0.5) as i64
                } else {
                    LEFT_OUT
                }
            });
        let least = self
            .raw
            .iter()
            .copied()
            .filter(|raw| *raw != LEFT_OUT)
            .min()
            .unwrap_or(0);
        self.add(2, &|crowding| match (crowding, most) {
            (LEFT_OUT, _) => 0,
            (_, 0) => 100,
            _ => percent(most - crowding + least, most),
        });
    }

    /// Takes one plugin's raw scores, and returns the least and the most.
    fn measure(&mut self, feasible: &[usize], raw: &dyn Fn(usize) -> i64) -> (i64, i64) {
        self.raw.clear();
        self.raw.extend(feasible.iter().map(|node| raw(*node)));
        self.raw
            .iter()
            .fold((i64::MAX, i64::MIN), |(least, most), raw| {
                (least.min(*raw), most.max(*raw))
            })
    }

    fn add(&mut self, weight: i64, normalize: &dyn Fn(i64) -> i64) {
        self.totals
            .iter_mut()
            .zip(&self.raw)
            .for_each(|(total, raw)| *total += weight * normalize(*raw));
    }
}

/// LeastAllocated plus BalancedAllocation.
fn resource_score(turn: &Turn, layout: &Layout, node: usize) -> i64 {
    let scheduler = turn.scheduler;
    let weights = &scheduler.weights[turn.subject];
    let (mut free, mut resources, mut shares) = (0, 0, [0.0; 2]);
    for column in [CPU, MEMORY] {
        let allocatable = scheduler.empty.room.of(node, column);
        if allocatable > 0 {
            let assumed = layout.assumed[node][column].saturating_add(weights.assumed[column]);
            free += percent((allocatable - assumed).max(0), allocatable);
            let left = layout
                .room
                .of(node, column)
                .saturating_sub(weights.requested[column])
                .max(0);
            shares[column] = (allocatable - left) as f64 / allocatable as f64;
            resources += 1;
        }
    }
    let imbalance = if resources == 2 {
        (shares[CPU] - shares[MEMORY]).abs() / 2.0
    } else {
        0.0
    };
    let balanced = if weights.requested == [0, 0] {
        0
    } else {
        ((1.0 - imbalance) * 100.0) as i64
    };
    free / resources.max(1) + balanced
}

pub fn percent(part: i64, whole: i64) -> i64 {
    part.saturating_mul(100).checked_div(whole).unwrap_or(0)
}
