use super::*;

const SIZES: &str =
    "resources: {requests: {cpu: 100m, memory: 128Mi}, limits: {cpu: 500m, memory: 256Mi}}";

/// An object from a cluster. `owner` is `Kind/name`, or empty.
fn live(api_version: &str, kind: &str, name: &str, owner: &str, rest: &str) -> String {
    let owner = owner
        .split_once('/')
        .map(|(kind, name)| format!("{{kind: {kind}, name: {name}, controller: true}}"));
    let metadata = format!(
        "name: {name}, uid: a, ownerReferences: [{}]",
        owner.unwrap_or_default()
    );
    format!("---\napiVersion: {api_version}\nkind: {kind}\nmetadata: {{{metadata}}}\n{rest}\n")
}

fn pod(name: &str, owner: &str, phase: &str) -> String {
    live(
        "v1",
        "Pod",
        name,
        owner,
        &format!(
            "spec: {{containers: [{{name: app, image: a, {SIZES}}}]}}\nstatus: {{phase: {phase}}}"
        ),
    )
}

fn replica_set(name: &str, replicas: u32) -> String {
    let spec = API
        .split_once("spec:\n")
        .unwrap()
        .1
        .replace("replicas: 3", &format!("replicas: {replicas}"));
    live(
        "apps/v1",
        "ReplicaSet",
        name,
        "Deployment/api",
        &format!("spec:\n{spec}"),
    )
}

#[test]
fn the_same_pods_count_once_whichever_of_their_owners_are_there() {
    let pods = ["a", "b", "c"]
        .map(|name| pod(name, "ReplicaSet/api-new", "Running"))
        .concat();
    let sets = replica_set("api-old", 0) + &replica_set("api-new", 3);
    let ended = pod("d", "ReplicaSet/api-new", "Failed") + &pod("e", "", "Succeeded");
    let dumps = [
        &[API, &sets, &pods][..],
        &[API, &pods],
        &[&sets, &pods],
        &[&pods, &ended],
        &[&ended, &pods, "---\n", API],
    ];
    check(dumps.map(|parts| (parts.concat(), THREE_PODS)));
}

#[test]
fn a_cluster_s_own_claims_count_once() {
    let claim = "spec: {resources: {requests: {storage: 2Gi}}}";
    let dump = live(
        "postgresql.cnpg.io/v1",
        "Cluster",
        "db",
        "",
        &format!("spec: {{storage: {{size: 2Gi}}, {SIZES}}}"),
    ) + &live("v1", "PersistentVolumeClaim", "db-1", "Cluster/db", claim)
        + &pod("db-1", "Cluster/db", "Running").replace("name: app", "name: postgres");
    assert_eq!(outline(&dump), ONE_POD);
    assert_eq!(
        report(&dump)["namespaces"][0]["steady"]["requests.storage"],
        "2Gi"
    );
}

#[test]
fn a_node_s_rows_give_way_to_what_else_describes_the_same_pods() {
    let node = |pods: &[&str]| {
        let rows: String = pods
            .iter()
            .map(|name| {
                format!("  default  {name}  100m (5%)  500m (25%)  128Mi (3%)  256Mi (6%)  1d\n")
            })
            .collect();
        format!(
            "Name:  a\nAllocatable:\n  cpu:  2\n  memory:  4Gi\n  pods:  110\nNon-terminated Pods:  (1 in total)\n{rows}"
        )
    };
    check([
        (
            node(&["api-586d4b8454-wnmlj", "api-586d4b8454-5fkxj"]) + API,
            THREE_PODS,
        ),
        (
            node(&["api-0"]) + &API.replace("Deployment", "StatefulSet"),
            THREE_PODS,
        ),
        (
            node(&["api-8wgt7"])
                + &API
                    .replace("Deployment", "DaemonSet")
                    .replace("  replicas: 3\n", ""),
            ONE_POD,
        ),
        (pod("a", "", "Running") + &node(&["a"]), ONE_POD),
    ]);
    assert!(
        findings(
            &report(&(node(&["a"]) + &pod("a", "", "Running"))),
            "duplicate-object"
        )
        .is_empty()
    );
}
