//! A plan is held against plain analyses of its NodePools, which know nothing of the search.

use proptest::prelude::*;

use super::*;
use crate::support::seeded;

const TYPES: &str = include_str!("../../../src/engine/kube/nodes/catalog/types.tsv");

/// Each goal, and the scenarios in which it leaves no pod pending.
const GOALS: [(&str, &[&str]); 3] = [
    ("none", &["rest"]),
    ("node", &["rest", "nodeLoss"]),
    ("zone", &["rest", "nodeLoss", "zoneLoss"]),
];

/// Up to `most` Deployments, some of them constrained, and perhaps a DaemonSet.
fn workloads(most: usize) -> impl Strategy<Value = String> {
    let one = (1..6_u64, 1..20_u64, 1..32_u64, 0..5);
    (prop::collection::vec(one, 1..=most), any::<bool>()).prop_map(|(all, has_agent)| {
        let mut input = String::new();
        for (index, (replicas, cpu, memory, rule)) in all.into_iter().enumerate() {
            let name = format!("app-{index}");
            let pod = match rule {
                0 => anti_affinity(&name, "kubernetes.io/hostname"),
                1 => format!(
                    "topologySpreadConstraints: [{{topologyKey: topology.kubernetes.io/zone, maxSkew: 1, \
                     whenUnsatisfiable: DoNotSchedule, labelSelector: {{matchLabels: {{app: {name}}}}}}}]"
                ),
                _ => String::new(),
            };
            let size = [format!("{}m", 100 * cpu), format!("{}Mi", 128 * memory)];
            input += &deployment(&name, replicas, [&size[0], &size[1]], &pod);
        }
        if has_agent {
            input += &workload("DaemonSet", "logs", "", "", "requests: {cpu: 200m, memory: 300Mi}");
        }
        input
    })
}

fn providers() -> impl Strategy<Value = &'static str> {
    prop::sample::select(vec!["eks", "gke", "aks"])
}

/// An option's NodePool, with another type and count.
fn changed(option: &Value, instance_type: &str, count: u64) -> String {
    text(&option["pool"])
        .replace(text(&option["instanceType"]), instance_type)
        .replace(
            &format!("count: {}\n", option["count"]),
            &format!("count: {count}\n"),
        )
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn each_option_places_everything_and_one_node_fewer_does_not(
        input in workloads(6),
        provider in providers(),
        (survive, scenarios) in prop::sample::select(&GOALS[..]),
    ) {
        let plan = plan_with(&input, json!({"/plan/provider": provider, "/plan/survive": survive}));
        let options = list(&plan["options"]);
        prop_assert_eq!((options.len(), &plan["complete"]), (10, &json!(true)));
        prop_assert!(options.is_sorted_by_key(|option| dollars(&option["monthly"])));
        for option in options {
            prop_assert_eq!(pending_on(&input, text(&option["pool"]), scenarios), 0, "{}", option);
            let fewer = changed(option, text(&option["instanceType"]), option["count"].as_u64().unwrap() - 1);
            prop_assert!(pending_on(&input, &fewer, scenarios) > 0, "{}", option);
        }
    }
}

proptest! {
    #![proptest_config(seeded(9))]

    #[test]
    fn no_type_in_any_number_is_cheaper_than_the_first_option(
        input in workloads(2),
        provider in providers(),
        (survive, scenarios) in prop::sample::select(&GOALS[..]),
    ) {
        let plan = plan_with(&input, json!({"/plan/provider": provider, "/plan/survive": survive}));
        let best = &plan["options"][0];
        for row in TYPES.lines().skip(1) {
            let cells: Vec<&str> = row.split('\t').collect();
            if [cells[0], cells[2], cells[7]] != [provider, "amd64", "no"] {
                continue;
            }
            let a_node = 730.0 * cells[8].parse::<f64>().unwrap();
            let is_cheaper = |count: &u64| a_node * (*count as f64) < dollars(&best["monthly"]) - 0.01;
            for count in (1..).take_while(is_cheaper) {
                let pool = changed(best, cells[1], count);
                prop_assert!(pending_on(&input, &pool, scenarios) > 0, "{} beats {}", pool, best);
            }
        }
    }
}
