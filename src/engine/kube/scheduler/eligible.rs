//! Where one pod could go on the empty cluster.

use std::rc::Rc;

use foldhash::HashMap;

use super::ties::Purpose;
use super::turn::Turn;
use super::{Scheduler, daemon_runs_on};

const LISTED: usize = 100;

#[derive(Debug, Default)]
pub struct Eligible {
    pub count: usize,
    /// The first hundred.
    pub nodes: Vec<usize>,
    /// The pools of them all.
    pub pools: Vec<usize>,
}

impl Scheduler<'_> {
    /// By subject. Subjects that the empty nodes cannot tell apart share one answer.
    pub fn eligibility(&self) -> Vec<Rc<Eligible>> {
        let smallest = self.empty.room.smallest();
        let mut known: HashMap<Vec<usize>, usize> = HashMap::default();
        let mut all: Vec<Rc<Eligible>> = Vec::new();
        for (index, subject) in self.subjects.iter().enumerate() {
            let twin = match subject.daemon.is_none() && subject.named_node().is_none() {
                true => *known
                    .entry(self.fingerprint(index, &smallest))
                    .or_insert(index),
                false => index,
            };
            all.push(
                all.get(twin)
                    .cloned()
                    .unwrap_or_else(|| Rc::new(self.eligible(index))),
            );
        }
        all
    }

    fn eligible(&self, index: usize) -> Eligible {
        let subject = &self.subjects[index];
        let mut nodes: Vec<usize> = if let Some(name) = subject.named_node() {
            let named = self.by_name.get(name).copied();
            named
                .filter(|node| {
                    self.kubelet_objection(&self.empty, index, *node, 1)
                        .is_none()
                })
                .into_iter()
                .collect()
        } else {
            let turn = Turn::new(self, &self.empty, index);
            let is_target = |node: usize| {
                subject
                    .daemon
                    .is_none_or(|daemon| daemon_runs_on(&self.nodes[node], daemon))
            };
            (0..self.nodes.len())
                .filter(|node| is_target(*node) && turn.obstacle(&self.empty, *node).is_none())
                .collect()
        };
        let count = nodes.len();
        let mut pools: Vec<usize> = nodes.iter().map(|node| self.nodes[*node].pool).collect();
        pools.sort();
        pools.dedup();
        pools.shrink_to_fit();
        nodes.truncate(LISTED);
        nodes.shrink_to_fit();
        Eligible {
            count,
            nodes,
            pools,
        }
    }

    /// Everything about a subject that an empty node could object to, as triples of numbers.
    fn fingerprint(&self, index: usize, smallest: &[i64]) -> Vec<usize> {
        let mut print = vec![self.reach[index]];
        for need in self.needs[index]
            .iter()
            .filter(|need| need.amount > smallest[need.column])
        {
            print.extend([
                need.column + 2,
                (need.amount >> 32) as usize,
                need.amount as u32 as usize,
            ]);
        }
        let own = &self.ties.of[index];
        for watch in &own.watches {
            let attracts_itself = || own.feeds.iter().any(|(tally, _)| *tally == watch.tally);
            match watch.purpose {
                Purpose::Spread(_) => print.extend([0, watch.topology, 0]),
                Purpose::Affinity => print.extend([1, watch.topology, attracts_itself().into()]),
                _ => {}
            }
        }
        print
    }
}
