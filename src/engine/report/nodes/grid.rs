//! Workloads against pools: where each runs, and what keeps it off the rest.

use serde::{Deserialize, Serialize};

use crate::engine::advise::nodes::obstacles::{Obstacle, fit_by_pool};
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
        let (language, cluster) = (facts.settings.language, &facts.cluster);
        let groups = cluster.pod_groups();
        let scheduler = Scheduler::new(&cluster.cluster_nodes.nodes, &groups);
        let pending = |workload: usize| placement.snapshot.groups[workload].pending;
        let mut workloads: Vec<usize> = (0..groups.len()).collect();
        workloads.retain(|&workload| groups[workload].count > 0);
        workloads.sort_by_cached_key(|&workload| pending(workload) == 0);

        let mut rows = Vec::new();
        for &workload in workloads.iter().take(MAX_ROWS) {
            let mut cells = Vec::new();
            for mut fit in fit_by_pool(
                &cluster.cluster_nodes,
                placement,
                &scheduler,
                workload,
                MAX_COLUMNS,
            ) {
                // With nothing pending, it needs no word on why its pools have no room for more.
                if fit.pods > 0 && pending(workload) == 0 {
                    fit.obstacles.clear();
                }
                let obstacles = fit
                    .obstacles
                    .iter()
                    .map(|obstacle| describe(language, obstacle));
                cells.push((fit.pods, obstacles.collect()));
            }
            let name = cluster.workloads[workload].label().to_owned();
            rows.push(GridRow {
                name,
                pending: pending(workload),
                cells,
            });
        }
        let all_pools = &cluster.cluster_nodes.pools;
        let names = all_pools.iter().map(|pool| pool.name.clone());
        let pools: Vec<String> = names.take(MAX_COLUMNS).collect();
        let mut omission = None;
        if rows.len() < workloads.len() || pools.len() < all_pools.len() {
            omission = Some(language.nodes_grid_omission(
                rows.len() as u64,
                workloads.len() as u64,
                pools.len() as u64,
                all_pools.len() as u64,
            ));
        }
        Grid {
            pools,
            rows,
            omission,
        }
    }
}

fn describe(language: Language, obstacle: &Obstacle) -> Phrase {
    match obstacle {
        Obstacle::Taint(taint) if taint.means_not_ready() => language.nodes_obstacle_not_ready(),
        Obstacle::Taint(taint) => language.nodes_obstacle_taint(&taint.to_string()),
        Obstacle::Selector(requirement) => {
            language.nodes_obstacle_selector(&requirement.to_string())
        }
        Obstacle::Shortage { resource, .. } if resource == "pods" => {
            language.nodes_obstacle_slots()
        }
        Obstacle::Shortage {
            resource,
            needed,
            most_free,
        } => {
            language.nodes_obstacle_shortage(resource, (resource, *needed), (resource, *most_free))
        }
        Obstacle::Other(Filter::NodeUnschedulable) => language.nodes_obstacle_cordoned(),
        Obstacle::Other(Filter::NodePorts) => language.nodes_obstacle_ports(),
        Obstacle::Other(Filter::SpreadLabel) => language.nodes_obstacle_spread_label(),
        Obstacle::Other(Filter::PodTopologySpread) => language.nodes_obstacle_spread(),
        Obstacle::Other(Filter::PodAffinity) => language.nodes_obstacle_affinity(),
        Obstacle::Other(Filter::PodAntiAffinity) => language.nodes_obstacle_anti_affinity(),
        Obstacle::Other(Filter::ExistingPodsAntiAffinity) => language.nodes_obstacle_repelled(),
        Obstacle::Other(
            Filter::VolumeAffinity | Filter::VolumeProvisioning | Filter::VolumeZone,
        ) => language.nodes_obstacle_volume(),
        Obstacle::Other(_) => language.nodes_obstacle_selection(),
    }
}
