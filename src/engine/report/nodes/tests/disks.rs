//! Pods go where their disks are.

use super::*;

const ZONE: &str = "topology.kubernetes.io/zone";

pub fn database(replicas: u64, claim: &str) -> String {
    let spec = format!(
        "replicas: {replicas}\n  volumeClaimTemplates: \
         [{{metadata: {{name: data}}, spec: {{resources: {{requests: {{storage: 1Gi}}}}, {claim}}}}}]"
    );
    workload("StatefulSet", "db", &spec, "1Gi", "")
}

fn class(fields: &str) -> String {
    format!(
        "{{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {{name: fast}}, {fields}}}"
    )
}

pub fn volume(claim: &str, key: &str, values: &str) -> String {
    format!(
        "{{apiVersion: v1, kind: PersistentVolume, metadata: {{name: pv-{claim}}}, \
         spec: {{claimRef: {{namespace: default, name: {claim}}}, nodeAffinity: {{required: \
         {{nodeSelectorTerms: [{{matchExpressions: [{{key: {key}, operator: In, values: [{values}]}}]}}]}}}}}}}}"
    )
}

/// Of a node, and of a zone.
fn losses(analysis: &Analysis) -> [u64; 2] {
    [Scenario::NodeLoss, Scenario::ZoneLoss].map(|scenario| pending(analysis, scenario).unwrap())
}

fn message(analysis: &Analysis) -> &str {
    let placement = analysis.report.workloads[0].placement.as_ref().unwrap();
    placement.message.as_deref().unwrap()
}

#[test]
fn a_disk_goes_as_far_as_its_claim_and_its_class_allow() {
    let once = "accessModes: [ReadWriteOnce], storageClassName: fast";
    for (claim, fields, expected) in [
        (once, "provisioner: ebs.csi.aws.com", [0, 1]),
        (
            "accessModes: [ReadWriteOnce]",
            "provisioner: efs.csi.aws.com",
            [0, 1],
        ),
        (
            "accessModes: [ReadWriteMany]",
            "provisioner: ebs.csi.aws.com",
            [0, 0],
        ),
        (
            "storageClassName: azurefile-csi",
            "provisioner: ebs.csi.aws.com",
            [0, 0],
        ),
        (once, "provisioner: efs.csi.aws.com", [0, 0]),
        (
            once,
            "provisioner: disk.csi.azure.com, parameters: {skuName: Premium_ZRS}",
            [0, 0],
        ),
        (
            once,
            "provisioner: pd.csi.storage.gke.io, parameters: {replication-type: regional-pd}",
            [0, 0],
        ),
        (once, "provisioner: rancher.io/local-path", [1, 1]),
    ] {
        let analysis = analyse(&[
            pool("core", "count: 4, zones: 2"),
            database(1, claim),
            class(fields),
        ]);
        assert_eq!(losses(&analysis), expected, "{claim}; {fields}");
    }
}

#[test]
fn the_user_may_say_that_disks_are_regional() {
    let text = [pool("core", "count: 3, zones: 3"), database(1, "")].join("\n---\n");
    for (regional_disks, value, expected) in [(false, "zonal", [1, 1]), (true, "regional", [0, 0])]
    {
        let analysis = Analysis::of(&Input {
            sources: vec![Source::new("test", text.clone())],
            before: None,
            settings: Settings {
                regional_disks,
                ..Settings::default()
            },
        });
        assert_eq!(losses(&analysis), expected);
        assert!(
            analysis
                .report
                .assumptions
                .iter()
                .any(|it| it.value == value)
        );
    }
}

#[test]
fn a_second_node_in_its_zone_saves_a_disk_from_the_loss_of_a_node_and_not_of_the_zone() {
    let analysis = analyse(&[pool("core", "count: 3, zones: 3"), database(1, "")]);
    assert_eq!(needed(&analysis, Scenario::NodeLoss), "4 in core (+1)");
    assert_eq!(
        needed(&analysis, Scenario::ZoneLoss),
        "More nodes would not help"
    );
    assert_eq!(
        ask(&analysis, AboutNodes::Trial(Scenario::ZoneLoss)),
        ["Without zone-a, 1 pod is Pending: db. The disks of db cannot leave their zone."]
    );
}

#[test]
fn each_pod_of_a_stateful_set_goes_to_its_own_volume() {
    let with_volumes_in = |zones: &str, first: &str, second: &str| {
        analyse(&[
            database(2, ""),
            pool("core", &format!("count: 3, zones: {zones}")),
            volume("data-db-0", ZONE, first),
            volume("data-db-1", ZONE, second),
        ])
    };
    let named = "[eu-1a, eu-1b, eu-1c]";
    assert_eq!(
        pods_by_node(&with_volumes_in(named, "eu-1c", "eu-1c")),
        [0, 0, 2]
    );
    assert_eq!(
        losses(&with_volumes_in(named, "eu-1a, eu-1b", "eu-1a, eu-1b")),
        [0, 0]
    );
    // Zones that were given as a number stand for the volumes' own.
    assert_eq!(
        pods_by_node(&with_volumes_in("3", "eu-1f", "eu-1d")),
        [1, 1, 0]
    );

    let elsewhere = with_volumes_in(named, "eu-1b", "eu-1d");
    assert_eq!(pods_by_node(&elsewhere), [0, 1, 0]);
    assert_eq!(
        message(&elsewhere),
        "0/3 nodes are available: 3 node(s) didn't match PersistentVolume's node affinity."
    );
    assert_eq!(
        ask(&elsewhere, AboutNodes::Grid),
        ["Its volume cannot be attached here"]
    );
}

#[test]
fn pods_that_share_a_disk_follow_the_first_one_or_its_volume() {
    let claim = "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: files}, \
                 spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}";
    let mount = "volumes: [{name: v, persistentVolumeClaim: {claimName: files}}]";
    let mut parts = vec![
        deployment("api", 2, "1Gi", mount),
        pool("core", "count: 4, zones: 2"),
    ];
    assert_eq!(pods_by_node(&analyse(&parts)), [1, 1, 0, 0]);
    parts.push(claim.into());
    assert_eq!(pods_by_node(&analyse(&parts)), [1, 0, 1, 0]);
    parts.push(volume("files", "kubernetes.io/hostname", "core-4"));
    let local = analyse(&parts);
    assert_eq!(
        (pods_by_node(&local), losses(&local)),
        (vec![0, 0, 0, 2], [2, 2])
    );
}

#[test]
fn a_class_makes_volumes_only_in_its_allowed_zones() {
    let allowed = format!(
        "provisioner: a, allowedTopologies: [{{matchLabelExpressions: [{{key: {ZONE}, values: [eu-1b]}}]}}]"
    );
    let on = |zones: &str| {
        let nodes = pool("core", &format!("count: 2, zones: [{zones}]"));
        analyse(&[
            database(2, "storageClassName: fast"),
            nodes,
            class(&allowed),
        ])
    };
    assert_eq!(pods_by_node(&on("eu-1a, eu-1b")), [0, 2]);
    assert!(message(&on("eu-1a")).ends_with("didn't find available persistent volumes to bind."));
}

#[test]
fn a_described_volume_brings_its_node_affinity() {
    let described = "\
Name:              pvc-1
Labels:            <none>
StorageClass:      gp3
Status:            Bound
Claim:             default/data-db-0
Reclaim Policy:    Delete
Access Modes:      RWO
Capacity:          1Gi
Node Affinity:
  Required Terms:
    Term 0:        topology.kubernetes.io/zone in [eu-1b, eu-1c]
                   kubernetes.io/hostname notin [core-2]
Message:
";
    let nodes = pool("core", "count: 3, zones: [eu-1a, eu-1b, eu-1c]");
    let analysis = analyse(&[database(1, ""), nodes, described.into()]);
    assert_eq!(pods_by_node(&analysis), [0, 0, 1]);
}
