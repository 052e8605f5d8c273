//! Which nodes to buy: the options, and all that a reader must know to trust them.

use serde::{Deserialize, Serialize};

use super::cluster::unknown_placement;
use super::pool_yaml::NodePools;
use super::prices::{PriceSource, money};
use crate::engine::advise::nodes::Unrequested;
use crate::engine::advise::plan::{Limit, Loss, Outcome, Planner, Purchase};
use crate::engine::facts::Facts;
use crate::engine::kube::nodes::{GPU, InstanceType, Provider};
use crate::engine::quantity::{Amounts, Decimal, Quantity};
use crate::engine::settings::{SizedFor, Survive};
use crate::text::Phrase;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    pub provider: Provider,
    pub survive: Survive,
    pub sized_for: SizedFor,
    pub zones: usize,
    pub summary: Phrase,
    /// False if there is no option, or pods are left out of them, or do not survive.
    pub complete: bool,
    /// Cheapest first. They differ in the main pool.
    pub options: Vec<PlanOption>,
    /// Those that come with every option.
    pub other_pools: Vec<PlanOption>,
    /// How many pods request neither CPU nor memory.
    pub without_requests: u64,
    /// What makes the plan cheaper, or less safe, than it looks.
    pub warnings: Vec<Phrase>,
    pub notes: Vec<Phrase>,
    pub price_lists: Vec<PriceSource>,
}

/// One pool. In an option, `monthly` and `pool` take in the other pools too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PlanOption {
    pub name: String,
    pub instance_type: String,
    pub count: u64,
    pub monthly: Decimal,
    /// It rests on a price of the user's, and not on the list.
    pub own_price: bool,
    pub arm: bool,
    pub burstable: bool,
    /// The type's memory capacity was not measured.
    pub estimated: bool,
    /// Of one node.
    pub allocatable: Amounts,
    pub waste: Waste,
    /// A resource, `constraints` or `minimum`.
    pub limited_by: String,
    pub pool: NodePools,
}

/// The percentages that nothing requests. One is unknown while some pod has no such request.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Waste {
    pub cpu: Option<Decimal>,
    pub memory: Option<Decimal>,
}

impl Plan {
    /// In one go. None unless the settings ask for a plan.
    pub fn of(facts: &Facts, input_is_complete: bool) -> Option<Plan> {
        let (cluster, settings) = (&facts.cluster, &facts.settings);
        if !settings.plan.is_wanted() {
            return None;
        }
        let mut planner = Planner::new(cluster, settings);
        planner.advance(cluster, settings, &mut || false);
        Some(Plan::new(facts, &planner.finish(), input_is_complete))
    }

    pub fn new(facts: &Facts, outcome: &Outcome, input_is_complete: bool) -> Plan {
        let settings = &facts.settings;
        let unrequested = Unrequested::new(&facts.cluster, &settings.plan, settings.plan.sized_for);
        let option = |it, others| PlanOption::new(it, others, &unrequested);
        let options = outcome.options.iter();
        let options: Vec<_> = options.map(|it| option(it, &outcome.other_pools)).collect();

        let mut warnings = gaps(facts, outcome);
        if !input_is_complete {
            warnings.push(settings.language.plan_incomplete_input());
        }
        let complete = warnings.is_empty() && !options.is_empty();
        let mut notes = Vec::new();
        if !options.is_empty() {
            warnings.extend(unrequested_warning(facts, &unrequested));
            notes = self::notes(facts, outcome, &unrequested);
        }
        let purchases = outcome.options.iter().chain(&outcome.other_pools);
        let prices: Vec<_> = purchases.map(|it| it.price).collect();
        Plan {
            provider: settings.plan.provider,
            survive: settings.plan.survive,
            sized_for: settings.plan.sized_for,
            zones: outcome.zones,
            summary: summary(facts, outcome, options.first()),
            complete,
            options,
            other_pools: outcome
                .other_pools
                .iter()
                .map(|it| option(it, &[]))
                .collect(),
            without_requests: unrequested.pods(&["cpu", "memory"]),
            warnings,
            notes,
            price_lists: PriceSource::of_all(&prices, settings),
        }
    }
}

impl PlanOption {
    fn new(purchase: &Purchase, others: &[Purchase], unrequested: &Unrequested) -> PlanOption {
        let all = || [purchase].into_iter().chain(others);
        let known = purchase.instance_type;
        let waste = |resource| {
            if unrequested.hides(resource, &purchase.workloads) {
                return None;
            }
            let allocatable = purchase.allocatable.of(resource) * purchase.count as u64;
            Some(Decimal::percent(
                purchase.unused.of(resource),
                allocatable,
                0,
            ))
        };
        PlanOption {
            name: purchase.pool.name.clone(),
            instance_type: known.name.to_owned(),
            count: purchase.count as u64,
            monthly: money(all().map(Purchase::monthly).sum()),
            own_price: purchase.price.listed.is_none(),
            arm: known.is_arm(),
            burstable: known.burstable,
            estimated: !known.is_measured(),
            allocatable: purchase.allocatable.clone(),
            waste: Waste {
                cpu: waste("cpu"),
                memory: waste("memory"),
            },
            limited_by: match &purchase.limit {
                Limit::Resource(resource) => resource.to_string(),
                Limit::Constraints => "constraints".to_owned(),
                Limit::Minimum => "minimum".to_owned(),
            },
            pool: NodePools::new(all().map(|it| it.pool.clone()).collect()),
        }
    }
}

fn summary(facts: &Facts, outcome: &Outcome, best: Option<&PlanOption>) -> Phrase {
    let (language, plan) = (facts.settings.language, &facts.settings.plan);
    let provider = plan.provider.key().to_ascii_uppercase();
    let Some(best) = best else {
        let has_no_pods = outcome.pods == 0 && outcome.unplaced.is_empty();
        return if has_no_pods {
            language.plan_no_pods()
        } else {
            language.plan_none(&provider)
        };
    };
    let purchases = outcome.options.iter().take(1).chain(&outcome.other_pools);
    let nodes =
        purchases.map(|it| language.nodes_count_of_type(it.count as u64, it.instance_type.name));
    let cost = language.plan_cheapest(
        &provider,
        &language.list(nodes.collect()),
        &language.money(best.monthly),
    );
    let level = match plan.sized_for {
        SizedFor::Steady => language.plan_level_steady(),
        SizedFor::Max => language.plan_level_max(),
    };
    let zones = outcome.zones as u64;
    let goal = match plan.survive {
        Survive::None => language.plan_goal_none(&level, zones),
        Survive::Node => language.plan_goal_node(&level, zones),
        Survive::Zone => language.plan_goal_zone(&level, zones),
    };
    language.sentences([cost, goal])
}

fn names(facts: &Facts, workloads: &mut dyn Iterator<Item = usize>) -> Option<Phrase> {
    let names: Vec<_> = workloads
        .map(|it| facts.cluster.workloads[it].label())
        .collect();
    if names.is_empty() {
        return None;
    }
    Some(facts.settings.language.names(names))
}

/// The pods for which the plan's promise does not hold.
fn gaps(facts: &Facts, outcome: &Outcome) -> Vec<Phrase> {
    let (language, workloads) = (facts.settings.language, &facts.cluster.workloads);
    let mut gaps = Vec::new();
    let mut add = |workloads: &mut dyn Iterator<Item = usize>, say: &dyn Fn(&Phrase) -> Phrase| {
        gaps.extend(names(facts, workloads).as_ref().map(say));
    };
    let has_no_gpus = InstanceType::of(facts.settings.plan.provider).all(|known| known.gpus == 0);
    let lacks_gpus =
        |&it: &usize| has_no_gpus && workloads[it].pod.effective.requests.of(GPU).is_positive();
    let unplaced = || outcome.unplaced.iter().map(|(workload, _)| *workload);
    add(&mut unplaced().filter(lacks_gpus), &|names| {
        language.plan_no_gpus(names)
    });
    add(&mut unplaced().filter(|it| !lacks_gpus(it)), &|names| {
        language.plan_unplaced(names)
    });
    add(&mut outcome.pinned.iter().copied(), &|names| {
        language.plan_pinned(names)
    });
    let is_refused = |&it: &usize| workloads[it].refusal.is_some() && !workloads[it].left_out;
    add(&mut (0..workloads.len()).filter(is_refused), &|names| {
        language.plan_refused(names)
    });
    let lost_with = |loss| {
        let casualties = outcome.casualties.iter().filter(move |it| it.0 == loss);
        casualties.map(|(_, workload)| *workload)
    };
    add(&mut lost_with(Loss::Zone), &|names| {
        language.plan_lost_with_zone(names)
    });
    add(&mut lost_with(Loss::Node), &|names| {
        language.plan_lost_with_node(names)
    });
    gaps.extend(unknown_placement(facts));
    gaps
}

fn unrequested_warning(facts: &Facts, unrequested: &Unrequested) -> Option<Phrase> {
    let language = facts.settings.language;
    let fact = match (
        unrequested.unsized_pods("cpu"),
        unrequested.unsized_pods("memory"),
    ) {
        (0, 0) => return None,
        (cpu, 0) => language.plan_no_cpu(cpu),
        (0, memory) => language.plan_no_memory(memory),
        (cpu, memory) if cpu == memory && cpu == unrequested.pods(&["cpu", "memory"]) => {
            language.plan_no_requests(cpu)
        }
        (cpu, memory) => language.plan_no_either(cpu, memory),
    };
    Some(language.sentences([fact, language.plan_assume()]))
}

fn notes(facts: &Facts, outcome: &Outcome, unrequested: &Unrequested) -> Vec<Phrase> {
    let (language, plan) = (facts.settings.language, &facts.settings.plan);
    let mut notes = Vec::new();
    let purchases = || outcome.options.iter().take(1).chain(&outcome.other_pools);
    for purchase in purchases().filter(|it| !it.is_general && !outcome.other_pools.is_empty()) {
        let names = names(facts, &mut purchase.workloads.iter().copied()).unwrap_or_default();
        let mut sentences = vec![language.plan_own_pool(&purchase.pool.name, &names)];
        if purchase.is_unselected {
            sentences.push(language.plan_unselected());
        }
        notes.push(language.sentences(sentences));
    }
    notes.extend(purchases().filter_map(|it| overcommit(facts, it)));
    if purchases().any(|it| it.pool.spot) {
        notes.push(language.plan_spot());
    }
    for (resource, assumed) in plan.assumed() {
        let pods = unrequested.pods(&[resource]);
        if let Some(amount) = assumed.filter(|it| *it > Quantity::ZERO && pods > 0) {
            notes.push(language.plan_assumed(pods, resource, (resource, amount)));
        }
    }
    let can_grow = facts
        .counted()
        .any(|it| it.replicas.max > it.replicas.steady);
    if can_grow && plan.sized_for == SizedFor::Steady {
        notes.push(language.plan_not_for_max());
    }
    if !facts.cluster.cluster_nodes.pools.is_empty() {
        notes.push(language.plan_replaces());
    }
    notes
}

fn overcommit(facts: &Facts, purchase: &Purchase) -> Option<Phrase> {
    let mut limits = Quantity::ZERO;
    for &index in &purchase.workloads {
        let workload = &facts.cluster.workloads[index];
        let pods = workload.planned_pods(facts.settings.plan.sized_for);
        limits += workload.pod.effective.limits.of("memory") * pods;
    }
    let allocatable = purchase.allocatable.of("memory") * purchase.count as u64;
    if limits <= allocatable {
        return None;
    }
    let percent = Decimal::percent(limits, allocatable, 0);
    Some(
        facts
            .settings
            .language
            .plan_overcommit(&purchase.pool.name, percent),
    )
}
