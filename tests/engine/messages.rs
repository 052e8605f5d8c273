//! A finding's message stands on its own, as in a terminal or a pull request.

use crate::support::{list, report};

fn messages(pods: &[(&str, &str)]) -> Vec<String> {
    let pod = |(name, container): &(&str, &str)| {
        format!(
            "---\napiVersion: v1\nkind: Pod\nmetadata: {{name: {name}}}\nspec:\n  containers:\n  \
             - {{name: {container}, image: a, resources: {{requests: {{cpu: 1, memory: 1Gi}}}}}}\n"
        )
    };
    let report = report(&pods.iter().map(pod).collect::<String>());
    let start = |message: &str| message.split(',').next().unwrap().to_owned();
    list(&report["findings"])
        .iter()
        .map(|finding| start(finding["message"].as_str().unwrap()))
        .collect()
}

#[test]
fn among_several_workloads_a_message_names_its_own_once() {
    assert_eq!(
        messages(&[("cart", "server"), ("mail", "mail")]),
        [
            "cart: server has no memory limit",
            "mail has no memory limit"
        ]
    );
}

#[test]
fn a_lone_workload_goes_without_saying() {
    assert_eq!(
        messages(&[("cart", "server")]),
        ["server has no memory limit"]
    );
}

#[test]
fn a_name_that_two_namespaces_share_comes_with_its_namespace() {
    assert_eq!(
        messages(&[
            ("api, namespace: dev", "app"),
            ("api, namespace: prod", "app")
        ]),
        [
            "dev/api: app has no memory limit",
            "prod/api: app has no memory limit"
        ]
    );
}

#[test]
fn a_sentence_tells_apart_the_workloads_that_it_lists() {
    let pod = |namespace| {
        format!(
            "---\napiVersion: v1\nkind: Pod\nmetadata: {{name: api, namespace: {namespace}}}\n\
             spec: {{priorityClassName: high, containers: [{{name: a, image: a}}]}}\n"
        )
    };
    let report = report(&["dev", "prod"].map(pod).concat());
    let assumed = report["assumptions"].to_string();
    assert!(assumed.contains("dev/api and prod/api"), "{assumed}");
}
