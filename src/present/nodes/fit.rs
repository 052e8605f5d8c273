//! "On this node type, N of these pods fit."

use super::picture::{Capacity, capacity};
use crate::engine::model::Pool;
use crate::engine::report::nodes::Fit;
use crate::present::presenter::Presenter;
use crate::text::Phrase;

impl Presenter<'_> {
    /// For the workload at `index` on nodes of `pool`. None while the pool's size cannot be read.
    pub fn on_a_node(self, index: usize, pool: &Pool) -> Option<(Phrase, Capacity)> {
        let (language, workload) = (self.language, self.report.workloads.get(index)?);
        let (size, requests, replicas) =
            (pool.size().ok()?, &workload.pod.requests, workload.replicas);
        // A terminating pod still holds its room, so this is the count that the totals show too.
        let fit = Fit::new(language, &size, requests, replicas.max, replicas.draining);
        Some((
            fit.message,
            capacity(language, &size, requests, fit.per_node),
        ))
    }
}
