//! The room on each node: a table of whole numbers, with a column for each resource that pods ask for.

use std::rc::Rc;

use foldhash::HashMap;

use super::Subject;
use crate::engine::kube::nodes::NodeInfo;
use crate::engine::quantity::{Key, Quantity};

pub const CPU: usize = 0;
pub const MEMORY: usize = 1;
const PODS: usize = 2;
/// Stands for every resource that no node has.
const ABSENT: usize = 3;

/// An amount as the scheduler counts it: millicores for CPU, and whole units for the rest.
pub fn whole(resource: &str, amount: Quantity) -> i64 {
    let amount = if resource == "cpu" {
        amount.millis()
    } else {
        amount.units()
    };
    amount.clamp(0, i64::MAX.into()) as i64
}

/// What one pod takes of one resource. It is never 0.
#[derive(Clone)]
pub struct Need {
    pub resource: Key,
    pub column: usize,
    pub amount: i64,
}

#[derive(Clone)]
pub struct Room {
    columns: usize,
    cells: Vec<i64>,
}

impl Room {
    /// The room on the empty nodes, and the needs of each subject.
    pub fn survey(nodes: &[Rc<NodeInfo>], subjects: &[Subject]) -> (Room, Vec<Vec<Need>>) {
        let mut columns: HashMap<&str, usize> = HashMap::default();
        columns.extend(
            nodes
                .iter()
                .flat_map(|node| node.size.allocatable.iter())
                .map(|(name, _)| (&**name, ABSENT)),
        );
        let mut names = vec!["cpu", "memory", "pods", ""];
        columns.extend([("cpu", CPU), ("memory", MEMORY)]);
        let mut needs = Vec::new();
        for subject in subjects {
            let mut own = vec![Need {
                resource: "pods".into(),
                column: PODS,
                amount: 1,
            }];
            for (name, amount) in subject
                .requests
                .iter()
                .filter(|(_, amount)| amount.is_positive())
            {
                let column = columns.get_mut(&**name).map_or(ABSENT, |column| {
                    if *column == ABSENT {
                        *column = names.len();
                        names.push(name);
                    }
                    *column
                });
                own.push(Need {
                    resource: name.clone(),
                    column,
                    amount: whole(name, amount),
                });
            }
            needs.push(own);
        }
        let cells = nodes.iter().flat_map(|node| {
            names
                .iter()
                .map(|name| whole(name, node.size.allocatable.of(name)))
        });
        (
            Room {
                columns: names.len(),
                cells: cells.collect(),
            },
            needs,
        )
    }

    pub fn of(&self, node: usize, column: usize) -> i64 {
        self.cells[node * self.columns + column]
    }

    pub fn lacks(&self, node: usize, need: &Need) -> bool {
        need.amount > self.of(node, need.column)
    }

    pub fn fits(&self, node: usize, needs: &[Need]) -> bool {
        !needs.iter().any(|need| self.lacks(node, need))
    }

    /// How many more such pods the node has room for.
    pub fn holds(&self, node: usize, needs: &[Need]) -> i64 {
        needs
            .iter()
            .map(|need| self.of(node, need.column).max(0) / need.amount)
            .min()
            .unwrap_or(0)
    }

    pub fn take(&mut self, node: usize, needs: &[Need], pods: i64) {
        for need in needs {
            let cell = &mut self.cells[node * self.columns + need.column];
            *cell = cell.saturating_sub(need.amount.saturating_mul(pods));
        }
    }

    /// The least that any node has, by column.
    pub fn smallest(&self) -> Vec<i64> {
        let least = |column| {
            self.cells
                .iter()
                .skip(column)
                .step_by(self.columns)
                .copied()
                .min()
                .unwrap_or(0)
        };
        (0..self.columns).map(least).collect()
    }
}
