use std::borrow::Cow;
use std::rc::Rc;

use super::framework::Scheduler;
use super::pod_group::PodGroup;
use crate::engine::kube::nodes::{HOSTNAME, NodeInfo, Size, ZONE};
use crate::engine::model::{
    HostPort, Labels, Operator, PodSelector, PodTerm, Requirement, Scheduling, Selector, Spread,
};
use crate::engine::quantity::{Amounts, Quantity};

fn amounts(cpu: i128, pods: i128) -> Amounts {
    let units = [("cpu", cpu), ("memory", cpu << 30), ("pods", pods)];
    units
        .into_iter()
        .map(|(name, units)| (name, Quantity::from_units(units)))
        .collect()
}

/// Three nodes of 4 cores, in two zones.
fn nodes() -> Vec<Rc<NodeInfo>> {
    let node = |(name, zone): (&str, &str)| {
        Rc::new(NodeInfo {
            name: name.into(),
            labels: Labels(vec![
                (HOSTNAME.into(), name.into()),
                (ZONE.into(), zone.into()),
            ]),
            size: Size {
                capacity: amounts(4, 110),
                allocatable: amounts(4, 110),
            },
            ..NodeInfo::default()
        })
    };
    [("a1", "a"), ("a2", "a"), ("b1", "b")].map(node).into()
}

/// Pods of 1 core: two with a host port, three with anti-affinity, and four spread by zone.
fn groups(labels: &[Labels; 3]) -> Vec<PodGroup<'_>> {
    let pods = |app: &str| PodSelector {
        labels: Some(Selector(vec![Requirement::new("app", Operator::In, app)])),
        ..PodSelector::default()
    };
    let port = Scheduling {
        host_ports: vec![HostPort {
            port: 80,
            ..HostPort::default()
        }],
        ..Scheduling::default()
    };
    let anti_affinity = Scheduling {
        pod_terms: vec![PodTerm {
            is_anti_affinity: true,
            topology_key: HOSTNAME.into(),
            pods: pods("db"),
            ..PodTerm::default()
        }],
        ..Scheduling::default()
    };
    let spread = Scheduling {
        spread: vec![Spread {
            topology_key: ZONE.into(),
            max_skew: 2,
            required: true,
            pods: pods("api"),
            ..Spread::default()
        }],
        ..Scheduling::default()
    };
    let mut groups = Vec::new();
    for (labels, (scheduling, count)) in
        labels
            .iter()
            .zip([(port, 2), (anti_affinity, 3), (spread, 4)])
    {
        groups.push(PodGroup {
            namespace: "default",
            namespace_labels: labels,
            labels,
            scheduling: Cow::Owned(scheduling),
            pinned_to: None,
            daemon: None,
            is_replicated: true,
            requests: Cow::Owned(amounts(1, 0)),
            non_zero_requests: Cow::Owned(amounts(1, 0)),
            count,
            running_on: Vec::new(),
            volumes: None,
        });
    }
    groups
}

fn labels() -> [Labels; 3] {
    ["proxy", "db", "api"].map(|app| Labels(vec![("app".into(), app.into())]))
}

#[test]
fn removing_the_pods_that_were_added_restores_the_snapshot() {
    let (nodes, labels) = (nodes(), labels());
    let groups = groups(&labels);
    let scheduler = Scheduler::new(&nodes, &groups);
    let before = scheduler.run();
    for group in 0..groups.len() {
        for node in 0..nodes.len() {
            let mut snapshot = before.clone();
            scheduler.add_pods(&mut snapshot, group, node, 2);
            assert_ne!(snapshot, before);
            scheduler.remove_pods(&mut snapshot, group, node, 2);
            assert_eq!(snapshot, before);
        }
    }
}

#[test]
fn a_removed_pod_frees_its_host_port_and_its_anti_affinity() {
    let (nodes, labels) = (nodes(), labels());
    let groups = groups(&labels);
    let scheduler = Scheduler::new(&nodes[..1], &groups[..2]);
    for group in 0..2 {
        let mut snapshot = scheduler.run();
        let is_refused =
            |snapshot: &_| !scheduler.reasons_by_set(snapshot, group, &[&[0]])[0].is_empty();
        assert!(is_refused(&snapshot));
        scheduler.remove_pods(&mut snapshot, group, 0, u64::MAX);
        assert!(!is_refused(&snapshot));
    }
}

#[test]
fn trying_the_loss_of_nodes_leaves_the_snapshot_as_it_was() {
    let (nodes, labels) = (nodes(), labels());
    let groups = groups(&labels);
    let scheduler = Scheduler::new(&nodes, &groups);
    let before = scheduler.run();
    assert_eq!(before.pending(), []);
    let mut snapshot = before.clone();
    for lost in [&[0][..], &[2], &[0, 1]] {
        let pending = scheduler.pending_without(&mut snapshot, lost);
        assert!(pending.contains(&(1, lost.len() as u64)), "{pending:?}");
        assert_eq!(snapshot, before);
    }
}
