//! Placement that an operator works out itself, and that podfit does not follow.

use crate::engine::read::syntax::Node;

/// Each gives every group of pods a rack or a zone of its own.
const EXCLUSIVE_TOPOLOGY: [&str; 3] = [
    "alpha.jobset.sigs.k8s.io/exclusive-topology",
    "leaderworkerset.sigs.k8s.io/exclusive-topology",
    "leaderworkerset.sigs.k8s.io/subgroup-exclusive-topology",
];

pub fn is_unknown(kind: &str, object: Node) -> bool {
    let spec = object.get("spec");
    let is_exclusive = |holder: Node| {
        let annotations = holder.at(&["metadata", "annotations"]);
        EXCLUSIVE_TOPOLOGY
            .iter()
            .any(|key| annotations.get(key).text().is_some())
    };
    match kind {
        "LeaderWorkerSet" => is_exclusive(object),
        "JobSet" => {
            let mut jobs = spec.get("replicatedJobs").items();
            is_exclusive(object) || jobs.any(|job| is_exclusive(job.get("template")))
        }
        // New pods must keep off the nodes of the old.
        "Rollout" => ["canary", "blueGreen"].iter().any(|strategy| {
            let rules = spec.at(&["strategy", strategy, "antiAffinity"]);
            rules
                .get("requiredDuringSchedulingIgnoredDuringExecution")
                .exists()
        }),
        "FlinkDeployment" => ["jobManager", "taskManager"].iter().any(|manager| {
            let holders = [spec, spec.get(manager)];
            both_place(holders.map(|holder| holder.at(&["podTemplate", "spec"])))
        }),
        "RabbitmqCluster" => both_place([
            spec,
            spec.at(&["override", "statefulSet", "spec", "template", "spec"]),
        ]),
        _ => false,
    }
}

/// podfit joins the rules of two pod specs, where these operators lay one over the other.
fn both_place(specs: [Node; 2]) -> bool {
    ["tolerations", "affinity"]
        .iter()
        .any(|key| specs.iter().all(|spec| !spec.get(key).is_null()))
}
