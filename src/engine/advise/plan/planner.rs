//! Makes a plan in short steps, so that the page can show progress and give up.
//!
//! Pools are sized one after another. Those that still wait stand in as boundless nodes, so that
//! every trial places every pod.

use super::bound::{Bound, Load, before_zone_loss};
use super::needs::{GENERAL, Need, needs, sized};
use super::pods::Pods;
use super::search::{Candidate, Step, next_step};
use super::shapes::{Shape, shapes};
use super::trial::{Loss, Trial, build_nodes, make_boundless};
use super::zones::{as_text, zones};
use super::{Limit, Outcome, Purchase};
use crate::engine::kube::Cluster;
use crate::engine::kube::nodes::{ClusterNodes, DISK, InstanceType};
use crate::engine::model::{MAX_NODES, Pool};
use crate::engine::quantity::{Amounts, Dimension, Key};
use crate::engine::settings::{Settings, Survive};

/// How many types are ranked for the main pool.
const OPTIONS: usize = 10;
/// A label that keeps pods to their own pool in a trial.
const OWN_POOL: &str = "podfit/pool";
/// About half of a search's trials, for telling its progress.
const USUAL_TRIALS: usize = 30;

pub struct Planner {
    outcome: Outcome,
    survive: Survive,
    /// Those that are sized come first, and match the outcome's other pools. The main one is last.
    pools: Vec<Sizing>,
    trials: usize,
}

/// One pool, and the search for its type.
struct Sizing {
    need: Need,
    shapes: Vec<Shape>,
    /// So many boundless nodes do all that any number could.
    plenty: usize,
    /// These two are by shape.
    candidates: Vec<Candidate>,
    tightest: Vec<Key>,
    load: Amounts,
}

/// What every step is given. It borrows from the cluster, and so is made anew for each turn.
struct Context<'a> {
    cluster: &'a Cluster,
    pods: Pods<'a>,
    /// The same, each kept to its own pool. None with one pool.
    confined: Option<Pods<'a>>,
}

impl Planner {
    pub fn new(cluster: &Cluster, settings: &Settings) -> Planner {
        let mut planner = Planner {
            outcome: Outcome::default(),
            survive: settings.plan.survive,
            pools: Vec::new(),
            trials: 0,
        };
        let mut pods = Pods::new(cluster, &settings.plan);
        for group in 0..pods.groups.len() {
            if pods.groups[group].pinned_to.is_some() && pods.count(group) > 0 {
                planner.outcome.pinned.push(group);
                pods.leave_out(group, u64::MAX);
            }
        }
        planner.find_pools(&mut pods, cluster, settings);

        let is_too_large =
            |group| pods.is_one_a_node(group) && pods.count(group) > MAX_NODES as u64;
        if pods.replicated().any(is_too_large)
            || planner.pools.iter().any(|it| it.shapes.is_empty())
        {
            planner.pools.clear();
        }
        if !planner.pools.is_empty() {
            planner.find_the_hopeless(&planner.context(cluster, settings));
        }

        let pods = planner.context(cluster, settings).pods;
        let counts = pods.replicated().map(|group| pods.count(group));
        planner.outcome.pods = counts.fold(0, u64::saturating_add);
        for pool in &mut planner.pools {
            pool.need.groups.retain(|&group| pods.count(group) > 0);
            pool.begin(&pods, planner.survive, &planner.outcome);
        }
        planner.pools.retain(|pool| !pool.need.groups.is_empty());
        planner
    }

    /// Works until the plan is done, which it tells, or `time_is_up`. It must be given what
    /// [`Planner::new`] was.
    pub fn advance(
        &mut self,
        cluster: &Cluster,
        settings: &Settings,
        time_is_up: &mut dyn FnMut() -> bool,
    ) -> bool {
        let context = self.context(cluster, settings);
        while self.step(&context) {
            if time_is_up() {
                return false;
            }
        }
        true
    }

    /// An estimate, since it is not known how many trials are left. It never falls.
    pub fn percent(&self) -> usize {
        let pools = self.pools.len().max(1);
        let by_options = 100
            * (self.outcome.other_pools.len() * OPTIONS + self.outcome.options.len())
            / (pools * OPTIONS);
        let by_trials = 100 * self.trials / (self.trials + USUAL_TRIALS * pools);
        by_options.max(by_trials).min(99)
    }

    pub fn finish(mut self) -> Outcome {
        if self.outcome.options.is_empty() {
            self.outcome.other_pools.clear();
        }
        self.outcome
    }

    /// Sorts the pods into pools, and leaves out those that fit no type.
    fn find_pools(&mut self, pods: &mut Pods, cluster: &Cluster, settings: &Settings) {
        let zones = zones(cluster, pods, &settings.plan);
        self.outcome.zones = zones.len();
        let base = Pool {
            name: GENERAL.to_owned(),
            zones: as_text(&zones),
            ..Pool::default()
        };
        let mut types = InstanceType::of(settings.plan.provider);
        let usual = types.find(|known| !known.is_arm() && known.gpus == 0);
        let plain = usual.map(|known| build_nodes(cluster, &[sized(&base, known, 1)]));
        let Some(plain) = plain.as_ref().and_then(|all| all.nodes.first()) else {
            return;
        };
        for mut need in needs(pods, &base, plain) {
            let mut shapes = shapes(&need, zones.len(), pods, cluster, settings);
            for &group in &need.groups {
                if !shapes.iter().any(|shape| shape.fits(&pods.groups[group])) {
                    self.outcome.unplaced.push((group, pods.count(group)));
                    pods.leave_out(group, u64::MAX);
                }
            }
            need.groups.retain(|&group| pods.count(group) > 0);
            shapes.retain(|shape| need.groups.iter().all(|&it| shape.fits(&pods.groups[it])));
            if !need.groups.is_empty() {
                self.pools.push(Sizing {
                    need,
                    shapes,
                    plenty: 2 * zones.len(),
                    candidates: Vec::new(),
                    tightest: Vec::new(),
                    load: Amounts::default(),
                });
            }
        }
    }

    /// Finds the pods that stay pending however many nodes there are, however large. They must not
    /// drive the search.
    fn find_the_hopeless(&mut self, context: &Context) {
        let pods = context.confined.as_ref().unwrap_or(&context.pods);
        let by_rules = pods.replicated().map(|it| pods.most_nodes_by_rules(it));
        let a_zone = by_rules.fold(2, u64::saturating_add).min(MAX_NODES as u64);
        let most = (a_zone as usize * self.outcome.zones).min(MAX_NODES);
        loop {
            let all = self.nodes(context, None);
            let mut trial = Trial::new(&all.nodes, pods);
            let (pending, casualties) = (trial.pending(), trial.casualties(self.survive));
            let is_clean = pending.is_empty() && casualties.is_empty();
            if is_clean || self.pools.iter().all(|pool| pool.plenty >= most) {
                self.outcome.unplaced.extend(pending);
                self.outcome.casualties = casualties;
                return;
            }
            for pool in &mut self.pools {
                pool.plenty = (2 * pool.plenty).min(most);
            }
        }
    }

    fn context<'a>(&self, cluster: &'a Cluster, settings: &Settings) -> Context<'a> {
        let mut pods = Pods::new(cluster, &settings.plan);
        for &group in &self.outcome.pinned {
            pods.leave_out(group, u64::MAX);
        }
        for &(group, count) in &self.outcome.unplaced {
            pods.leave_out(group, count);
        }
        let mut confined = None;
        if self.pools.len() > 1 {
            let confined = confined.insert(pods.clone());
            for (index, pool) in self.pools.iter().enumerate() {
                for &group in &pool.need.groups {
                    let selector = &mut confined.groups[group].scheduling.to_mut().node_selector;
                    selector.0.push((OWN_POOL.to_owned(), index.to_string()));
                }
            }
        }
        Context {
            cluster,
            pods,
            confined,
        }
    }

    /// False when there is no more to do.
    fn step(&mut self, context: &Context) -> bool {
        let current = self.outcome.other_pools.len();
        let Some(pool) = self.pools.get_mut(current) else {
            return false;
        };
        match next_step(&mut pool.candidates) {
            None => return false,
            Some(Step::Try { shape, count }) => {
                let tried = pool.pool(shape, 0, count, &context.pods);
                let has_passed = self.passes(context, &self.nodes(context, Some(tried)));
                self.pools[current].candidates[shape].record(count, has_passed);
                self.trials += 1;
            }
            Some(Step::Rank {
                shape,
                index,
                count,
            }) => {
                let purchase = self.purchase(context, shape, index, count);
                if current + 1 == self.pools.len() {
                    self.outcome.options.push(purchase);
                } else {
                    self.outcome.other_pools.push(purchase);
                }
            }
        }
        self.outcome.options.len() < OPTIONS
    }

    /// The pools that are sized, then `tried`, and then boundless nodes for the rest.
    fn nodes(&self, context: &Context, tried: Option<Pool>) -> ClusterNodes {
        let sized_pools = self.outcome.other_pools.iter();
        let mut pools: Vec<Pool> = sized_pools.map(|it| it.pool.clone()).chain(tried).collect();
        let real = pools.len();
        for waiting in &self.pools[real..] {
            let (known, _) = waiting.shapes[0].types[0];
            pools.push(waiting.need.pool_of(known, waiting.plenty));
        }
        for (index, pool) in pools.iter_mut().enumerate() {
            pool.labels += &format!(", {OWN_POOL}={index}");
        }
        let mut all = build_nodes(context.cluster, &pools);
        for node in all.nodes.iter_mut().filter(|node| node.pool >= real) {
            make_boundless(node);
        }
        all
    }

    /// Each pool must hold its own pods, and all must fit when they go wherever they may.
    fn passes(&self, context: &Context, all: &ClusterNodes) -> bool {
        let mut both = context.confined.iter().chain([&context.pods]);
        both.all(|pods| Trial::new(&all.nodes, pods).passes(self.survive, &self.outcome.casualties))
    }

    fn purchase(&self, context: &Context, shape: usize, index: usize, count: usize) -> Purchase {
        let sizing = &self.pools[self.outcome.other_pools.len()];
        let Shape {
            types,
            samples,
            free,
        } = &sizing.shapes[shape];
        let (instance_type, price) = types[index];
        let unused =
            ["cpu", "memory"].map(|it| (it, free.of(it) * count as u64 - sizing.load.of(it)));
        Purchase {
            pool: sizing.pool(shape, index, count, &context.pods),
            instance_type,
            count,
            price,
            limit: self.limit(context, sizing, shape, count),
            allocatable: samples[0].size.allocatable.clone(),
            unused: Amounts::from_iter(unused),
            workloads: sizing.need.groups.clone(),
            is_general: sizing.need.pool.name == GENERAL,
            is_unselected: sizing.need.is_unselected,
        }
    }

    fn limit(&self, context: &Context, sizing: &Sizing, shape: usize, count: usize) -> Limit {
        let spare = usize::from(self.survive != Survive::None);
        if count <= 1 + spare {
            return Limit::Minimum;
        }
        if count <= sizing.plenty {
            let fewer = sizing.pool(shape, 0, count - 1, &context.pods);
            let mut all = self.nodes(context, Some(fewer));
            all.nodes.iter_mut().for_each(make_boundless);
            if !self.passes(context, &all) {
                return Limit::Constraints;
            }
        }
        Limit::Resource(sizing.tightest[shape].clone())
    }
}

impl Sizing {
    /// Starts each shape at its lower bound.
    fn begin(&mut self, pods: &Pods, survive: Survive, outcome: &Outcome) {
        // What must be placed again after a loss, if that is not everything.
        let after = |loss| {
            let mut groups = self.need.groups.clone();
            groups.retain(|&group| !outcome.casualties.contains(&(loss, group)));
            (groups.len() < self.need.groups.len()).then(|| Load::new(groups, pods))
        };
        let (after_node, after_zone) = (after(Loss::Node), after(Loss::Zone));
        let load = Load::new(self.need.groups.clone(), pods);
        // A DaemonSet may have been left out since.
        self.shapes.retain_mut(|shape| shape.measure(pods));
        for shape in &self.shapes {
            let Bound {
                nodes: for_all,
                tightest,
            } = load.bound(&shape.free, pods);
            let left_after = |loss: &Option<Load>| match loss {
                Some(load) => load.bound(&shape.free, pods).nodes,
                None => for_all,
            };
            let mut nodes = for_all;
            if survive != Survive::None {
                let left = left_after(&after_node);
                nodes = nodes.max(left.saturating_add(left.min(1)));
            }
            if survive == Survive::Zone {
                let left = left_after(&after_zone);
                nodes = nodes.max(before_zone_loss(left, outcome.zones as u64));
            }
            let least = nodes.clamp(1, MAX_NODES as u64 + 1) as usize;
            // Packing wastes less than this, so what still fails here fails for another reason.
            let most = (4 * least + 2 * self.plenty).min(MAX_NODES);
            let prices = shape.types.iter().map(|(_, price)| price.monthly).collect();
            self.candidates.push(Candidate::new(prices, least, most));
            self.tightest.push(tightest);
        }
        self.load = load.requests;
    }

    /// So many nodes of the type at `index` among a shape's, with a larger disk if pods ask for it.
    fn pool(&self, shape: usize, index: usize, count: usize, pods: &Pods) -> Pool {
        let shape = &self.shapes[shape];
        let mut pool = self.need.pool_of(shape.types[index].0, count);
        let total = self.load.of(DISK);
        let each = self
            .need
            .groups
            .iter()
            .map(|&it| pods.groups[it].requests.of(DISK));
        // Twice an even share, since the scheduler does not spread pods by it.
        let share = total.scaled(2, count as u64) + each.max().unwrap_or_default();
        let wanted = total.min(share) + shape.daemons(pods).of(DISK);
        let mut size = shape.samples[0].size.clone();
        while size.allocatable.of(DISK) < wanted {
            pool.disk = (size.capacity.of(DISK) * 2).for_manifest(Dimension::Bytes);
            match pool.size() {
                Ok(larger) => size = larger,
                Err(_) => break,
            }
        }
        pool
    }
}
