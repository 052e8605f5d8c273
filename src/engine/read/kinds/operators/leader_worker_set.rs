//! A LeaderWorkerSet, which rolls and scales by whole groups of pods.

use crate::engine::model::{Portion, Update, Workload};
use crate::engine::read::fields::Decoder;
use crate::engine::read::kinds::built_in::deployment::portion;
use crate::engine::read::syntax::Node;

/// `set` is `leader`, `worker`, or empty where one template serves both.
pub fn adjust<'a>(d: &mut Decoder<'a>, object: Node<'a>, set: &str, workload: &mut Workload) {
    let spec = object.get("spec");
    let count = |node: Node| node.int().unwrap_or(1).clamp(0, i32::MAX.into());
    let groups = count(spec.get("replicas"));
    let size = count(spec.at(&["leaderWorkerTemplate", "size"]));
    let pods_per_group = match set {
        "leader" => 1,
        "worker" => (size - 1).max(0),
        _ => size,
    };
    workload.pods_per_group = Some(pods_per_group);

    let rolling = spec.at(&["rolloutStrategy", "rollingUpdateConfiguration"]);
    let mut hundredths =
        |key: &str, default: i64| match portion(d, rolling.get(key)).map(|bound| bound.value) {
            Some(Portion::Pods(groups)) => groups.max(0) * 100,
            Some(Portion::Percent(percent)) => percent * groups,
            None => default * 100,
        };
    let mut surge = (hundredths("maxSurge", 0) + 99) / 100;
    let unavailable = (hundredths("maxUnavailable", 1) / 100).min(groups);
    if surge >= groups {
        // No group is added for those that may be down.
        surge = groups - unavailable;
    }
    if surge > 0 && pods_per_group > 0 {
        let pods = |groups: i64| {
            Some(
                rolling
                    .key()
                    .spanned(Portion::Pods(groups * pods_per_group)),
            )
        };
        workload.update = Update::Rolling {
            surge: pods(surge),
            unavailable: pods(unavailable),
        };
    }
}
