//! Workloads against pools: where each runs, and what keeps it off the rest.

use serde::{Deserialize, Serialize};

use crate::engine::advise::nodes::obstacles::{self, Cell, Obstacle};
use crate::engine::facts::Facts;
use crate::engine::kube::placement::Placement;
use crate::engine::kube::scheduler::{Filter, Scheduler};
use crate::text::{Language, Phrase};

const MAX_ROWS: usize = 60;
const MAX_COLUMNS: usize = 8;

#[derive(Debug, Serialize, Deserialize)]
pub struct Grid {
    pub pools: Vec<String>,
    /// Workloads with pending pods first.
    pub rows: Vec<GridRow>,
    /// It says what is not shown.
    pub omission: Option<Phrase>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct GridRow {
    pub name: String,
    pub pending: u64,
    /// By pool: the pods that are there, and what keeps out one more.
    pub cells: Vec<(u64, Vec<Phrase>)>,
}

impl Grid {
    pub(super) fn new(facts: &Facts, placement: &Placement) -> Grid {
        let (say, cluster) = (facts.settings.language, &facts.cluster);
        let subjects = cluster.subjects();
        let scheduler = Scheduler::new(&cluster.fleet.nodes, &subjects);
        let pools = cluster
            .fleet
            .pools
            .get(..MAX_COLUMNS)
            .unwrap_or(&cluster.fleet.pools);
        let pending = |index: usize| placement.layout.outcomes[index].pending;
        let with_pods = (0..subjects.len()).filter(|index| subjects[*index].count > 0);
        let listed = with_pods
            .clone()
            .filter(|index| pending(*index) > 0)
            .chain(with_pods.clone().filter(|index| pending(*index) == 0));
        let row = |index: usize| {
            let words = |cell: Cell| {
                // A workload that is whole needs no word on why its pools have no room for more.
                let obstacles = cell
                    .obstacles
                    .iter()
                    .filter(|_| cell.pods == 0 || pending(index) > 0);
                (
                    cell.pods,
                    obstacles.map(|obstacle| describe(say, obstacle)).collect(),
                )
            };
            let cells = obstacles::row(cluster, placement, &scheduler, index, pools)
                .into_iter()
                .map(words)
                .collect();
            GridRow {
                name: cluster.workloads[index].name().to_owned(),
                pending: pending(index),
                cells,
            }
        };
        let rows: Vec<GridRow> = listed.take(MAX_ROWS).map(row).collect();
        let (all_rows, all_pools) = (with_pods.count(), cluster.fleet.pools.len());
        let omission = (rows.len() < all_rows || pools.len() < all_pools).then(|| {
            say.nodes_grid_omission(
                rows.len() as u64,
                all_rows as u64,
                pools.len() as u64,
                all_pools as u64,
            )
        });
        Grid {
            pools: pools.iter().map(|pool| pool.name.clone()).collect(),
            rows,
            omission,
        }
    }
}

fn describe(say: Language, obstacle: &Obstacle) -> Phrase {
    match obstacle {
        Obstacle::Taint(taint) => say.nodes_obstacle_taint(&taint.to_string()),
        Obstacle::Selector(requirement) => say.nodes_obstacle_selector(&requirement.to_string()),
        Obstacle::Shortage { resource, .. } if resource == "pods" => say.nodes_obstacle_slots(),
        Obstacle::Shortage {
            resource,
            needed,
            most_free,
        } => say.nodes_obstacle_shortage(resource, (resource, *needed), (resource, *most_free)),
        Obstacle::Other(Filter::Cordoned) => say.nodes_obstacle_cordoned(),
        Obstacle::Other(Filter::Ports) => say.nodes_obstacle_ports(),
        Obstacle::Other(Filter::SpreadLabel) => say.nodes_obstacle_spread_label(),
        Obstacle::Other(Filter::Spread) => say.nodes_obstacle_spread(),
        Obstacle::Other(Filter::Affinity) => say.nodes_obstacle_affinity(),
        Obstacle::Other(Filter::AntiAffinity) => say.nodes_obstacle_anti_affinity(),
        Obstacle::Other(Filter::Repelled) => say.nodes_obstacle_repelled(),
        Obstacle::Other(_) => say.nodes_obstacle_selection(),
    }
}
