//! The scheduler, with its default filters and scores, and without preemption or retries.

mod census;
mod eligible;
mod layout;
mod reach;
mod reason;
mod room;
mod score;
mod subject;
mod ties;
mod turn;

use std::cell::OnceCell;
use std::rc::Rc;

use foldhash::HashMap;

pub use eligible::Eligible;
pub use layout::{Layout, Outcome};
pub use reach::{barring_taints, daemon_runs_on, selects};
pub use reason::{Filter, FitError, Reason};
pub use room::whole;
pub use subject::Subject;

use self::reach::Standing;
use self::room::{Need, Room};
use self::score::Scores;
use self::subject::Weights;
use self::ties::Ties;
use self::turn::Turn;
use super::nodes::NodeInfo;
use crate::engine::model::{Effect, Toleration};

/// Like the scheduler, score only a sample of a large cluster's feasible nodes, each beginning where the last ended.
const SAMPLE: usize = 100;
/// In a crowded cluster, make do with a smaller sample after looking at this many nodes.
const PATIENCE: usize = 500;

/// Nodes and subjects, with all that can be worked out before any pod is placed.
pub struct Scheduler<'a> {
    pub nodes: &'a [Rc<NodeInfo>],
    pub subjects: &'a [Subject<'a>],
    by_name: HashMap<&'a str, usize>,
    has_soft_taints: bool,
    empty: Layout,
    ties: Ties<'a>,
    needs: Vec<Vec<Need>>,
    weights: Vec<Weights>,
    /// By subject: the first subject with the same selector, node affinity and tolerations, whose `standings` it shares.
    reach: Vec<usize>,
    standings: Vec<OnceCell<Vec<Standing>>>,
}

impl<'a> Scheduler<'a> {
    pub fn new(nodes: &'a [Rc<NodeInfo>], subjects: &'a [Subject<'a>]) -> Scheduler<'a> {
        let (room, needs) = Room::survey(nodes, subjects);
        let ties = Ties::new(nodes, subjects);
        let mut firsts = HashMap::default();
        let reach = subjects.iter().enumerate().map(|(index, subject)| {
            let pod = &*subject.scheduling;
            let tolerations: Vec<&Toleration> = pod
                .tolerations
                .iter()
                .map(|toleration| &toleration.value)
                .collect();
            let daemon = subject.daemon.map(|_| pod.host_network);
            *firsts
                .entry((&pod.node_selector, &pod.node_terms, tolerations, daemon))
                .or_insert(index)
        });
        Scheduler {
            nodes,
            subjects,
            by_name: nodes
                .iter()
                .enumerate()
                .map(|(index, node)| (&*node.name, index))
                .collect(),
            has_soft_taints: nodes
                .iter()
                .any(|node| node.taints.iter().any(|taint| !taint.is_hard())),
            empty: Layout::new(room, nodes.len(), subjects.len(), ties.tallies),
            ties,
            needs,
            weights: subjects.iter().map(Subject::weights).collect(),
            reach: reach.collect(),
            standings: vec![OnceCell::new(); subjects.len()],
        }
    }

    /// Pods that already run stay where they are. The rest are placed in input order.
    pub fn run(&self) -> Layout {
        let mut layout = self.empty.clone();
        for (index, subject) in self.subjects.iter().enumerate() {
            for (name, _) in subject.running.iter().zip(0..subject.count) {
                self.bind_by_name(&mut layout, index, name, 1);
            }
        }
        for (index, subject) in self.subjects.iter().enumerate() {
            let left = subject.count - layout.outcomes[index].scheduled;
            self.place(&mut layout, index, left);
        }
        layout
    }

    /// Places more pods of one subject. A DaemonSet's go to those of its nodes that have none, if there are that many.
    pub fn place(&self, layout: &mut Layout, subject: usize, pods: u64) {
        self.place_beside(layout, subject, pods, 0);
    }

    /// Places the extra pods of a rollout, which are of a new revision.
    pub fn surge(&self, layout: &mut Layout, subject: usize, pods: u64) {
        for tally in &self.ties.of[subject].of_revision {
            layout.tallies[*tally] = Default::default();
        }
        self.place_beside(layout, subject, pods, 1);
    }

    /// Takes nodes out of the cluster, and places anew those of their pods that could run elsewhere.
    pub fn lose(&self, layout: &mut Layout, nodes: &[usize]) {
        nodes.iter().for_each(|node| layout.lost[*node] = true);
        layout.domains.get_mut().clear();
        let mut displaced = vec![0; self.subjects.len()];
        for (subject, count) in displaced.iter_mut().enumerate() {
            let gone: Vec<(usize, u64)> = layout.outcomes[subject]
                .nodes()
                .filter(|(node, _)| layout.lost[*node])
                .collect();
            for (node, pods) in gone {
                self.bind(layout, subject, node, -signed(pods));
                *count += pods;
            }
        }
        for (index, subject) in self.subjects.iter().enumerate() {
            if subject.daemon.is_none() && subject.pinned_to.is_none() {
                self.place(layout, index, displaced[index]);
            }
        }
    }

    /// For each group of nodes, what it has against one more pod of a subject: each reason, with a node that gives it.
    /// A group where some node would take the pod has none.
    pub fn errors(
        &self,
        layout: &Layout,
        subject: usize,
        groups: &[&[usize]],
    ) -> Vec<Vec<(Reason, usize)>> {
        let turn = Turn::new(self, layout, subject);
        let of_group = |nodes: &&[usize]| {
            let mut errors: Vec<(Reason, usize)> = Vec::new();
            for &node in *nodes {
                turn.obstacle(layout, node)?;
                for (reason, _) in turn.fit_error(layout, &mut [node].into_iter()).reasons {
                    if !errors.iter().any(|(known, _)| *known == reason) {
                        errors.push((reason, node));
                    }
                }
            }
            Some(errors)
        };
        groups
            .iter()
            .map(|nodes| of_group(nodes).unwrap_or_default())
            .collect()
    }

    /// The share of a node's CPU that is requested, plus that of its memory, in percent.
    pub fn fullness(&self, layout: &Layout, node: usize) -> i64 {
        let share = |column| {
            let allocatable = self.empty.room.of(node, column);
            score::percent(
                allocatable.saturating_sub(layout.room.of(node, column)),
                allocatable,
            )
        };
        share(room::CPU).saturating_add(share(room::MEMORY))
    }

    /// A DaemonSet's pods go to those of its nodes that have `beside` of them already.
    fn place_beside(&self, layout: &mut Layout, index: usize, pods: u64, beside: i64) {
        let subject = &self.subjects[index];
        let targets = subject.daemon.filter(|_| pods > 0).map(|template| {
            let present = &layout.outcomes[index].by_node;
            let is_due = |node: &usize| {
                present.get(*node as u32) == beside && daemon_runs_on(&self.nodes[*node], template)
            };
            layout
                .live_nodes()
                .filter(is_due)
                .take(pods.try_into().unwrap_or(usize::MAX))
                .collect::<Vec<_>>()
        });
        match (subject.pinned_to, targets) {
            _ if pods == 0 => {}
            (Some(name), targets) => self.pin(
                layout,
                index,
                name,
                targets.map_or(pods, |nodes| nodes.len() as u64),
            ),
            (None, Some(targets)) => self.place_daemons(layout, index, &targets),
            (None, None) => self.schedule(layout, index, pods),
        }
    }

    fn schedule(&self, layout: &mut Layout, subject: usize, pods: u64) {
        let mut turn = Turn::new(self, layout, subject);
        let (mut scores, mut feasible) = (Scores::default(), Vec::new());
        let mut left = pods;
        while left > 0 {
            self.sample(&turn, layout, &mut feasible);
            let Some(node) = scores.best(&turn, layout, &feasible) else {
                let fit_error = turn.fit_error(layout, &mut layout.live_nodes());
                return leave_pending(&mut layout.outcomes[subject], left, fit_error);
            };
            let stride = turn.stride(layout, node, signed(left));
            self.bind(layout, subject, node, stride);
            turn.note(node, stride);
            left -= stride.unsigned_abs();
        }
    }

    fn sample(&self, turn: &Turn, layout: &mut Layout, feasible: &mut Vec<usize>) {
        feasible.clear();
        let order = (layout.cursor..self.nodes.len()).chain(0..layout.cursor);
        for (seen, node) in order.enumerate() {
            if feasible.len() == SAMPLE || (seen >= PATIENCE && !feasible.is_empty()) {
                layout.cursor = node;
                return;
            }
            if !layout.lost[node] && turn.obstacle(layout, node).is_none() {
                feasible.push(node);
            }
        }
    }

    fn place_daemons(&self, layout: &mut Layout, subject: usize, targets: &[usize]) {
        let mut turn = Turn::new(self, layout, subject);
        let others = layout.live_nodes().count().saturating_sub(1);
        for &node in targets {
            let mut fit_error = turn.fit_error(layout, &mut [node].into_iter());
            if fit_error.reasons.is_empty() {
                self.bind(layout, subject, node, 1);
                turn.note(node, 1);
            } else {
                fit_error.nodes += others;
                fit_error.add(Reason::Filter(Filter::Unlisted), others);
                leave_pending(&mut layout.outcomes[subject], 1, fit_error);
            }
        }
    }

    /// Pods with `nodeName` never meet the scheduler.
    fn pin(&self, layout: &mut Layout, subject: usize, name: &str, pods: u64) {
        let node = self.by_name.get(name).filter(|_| pods > 0);
        if let Some(reason) =
            node.and_then(|node| self.kubelet_objection(layout, subject, *node, signed(pods)))
        {
            layout.outcomes[subject].rejection = Some(reason);
        }
        self.bind_by_name(layout, subject, name, pods);
    }

    /// The kubelet repeats some of the scheduler's filters when it admits a pod.
    fn kubelet_objection(
        &self,
        layout: &Layout,
        subject: usize,
        node: usize,
        pods: i64,
    ) -> Option<Reason> {
        let (machine, pod) = (&self.nodes[node], &self.subjects[subject].scheduling);
        let is_short = |need: &&Need| layout.room.holds(node, std::slice::from_ref(need)) < pods;
        let filter = if let Some(need) = self.needs[subject].iter().find(is_short) {
            return Some(Reason::Insufficient(need.resource.clone()));
        } else if !selects(pod, machine) {
            Filter::Unselected
        } else if self.ports_clash(layout, subject, node)
            || (pods > 1 && !pod.host_ports.is_empty())
        {
            Filter::Ports
        } else {
            barring_taints(machine, pod, false).find(|taint| taint.effect == Effect::NoExecute)?;
            Filter::Tainted
        };
        Some(Reason::Filter(filter))
    }

    fn bind_by_name(&self, layout: &mut Layout, subject: usize, name: &str, pods: u64) {
        match self.by_name.get(name) {
            Some(node) if pods > 0 => self.bind(layout, subject, *node, signed(pods)),
            _ => layout.outcomes[subject].scheduled += pods,
        }
    }

    /// Puts pods on a node, or takes them off a lost one.
    fn bind(&self, layout: &mut Layout, subject: usize, node: usize, pods: i64) {
        let outcome = &mut layout.outcomes[subject];
        outcome.by_node.add(node as u32, pods);
        outcome.scheduled = outcome.scheduled.saturating_add_signed(pods);
        layout.room.take(node, &self.needs[subject], pods);
        for (used, each) in layout.assumed[node]
            .iter_mut()
            .zip(self.weights[subject].assumed)
        {
            *used = used.saturating_add(each.saturating_mul(pods));
        }
        if !self.subjects[subject].scheduling.host_ports.is_empty() {
            layout.port_holders[node].push(subject);
        }
        for (tally, amount) in &self.ties.of[subject].feeds {
            layout.tallies[*tally].add(node as u32, amount.saturating_mul(pods));
        }
    }

    fn ports_clash(&self, layout: &Layout, subject: usize, node: usize) -> bool {
        let ports = |subject: usize| self.subjects[subject].scheduling.host_ports.iter();
        ports(subject).any(|own| {
            layout.port_holders[node]
                .iter()
                .any(|held| ports(*held).any(|port| port.clashes_with(own)))
        })
    }

    fn standings(&self, subject: usize) -> &[Standing] {
        let Subject {
            scheduling, daemon, ..
        } = &self.subjects[subject];
        self.standings[self.reach[subject]].get_or_init(|| {
            self.nodes
                .iter()
                .map(|node| Standing::of(node, scheduling, daemon.is_some()))
                .collect()
        })
    }
}

fn leave_pending(outcome: &mut Outcome, pods: u64, fit_error: FitError) {
    outcome.pending = outcome.pending.saturating_add(pods);
    outcome.fit_error.get_or_insert(fit_error);
}

fn signed(pods: u64) -> i64 {
    pods.try_into().unwrap_or(i64::MAX)
}
