//! Whose price counts, and what is said beside it.

use super::*;

fn pool(spec: &str) -> String {
    format!(
        "---\n{{apiVersion: podfit/v1, kind: NodePool, metadata: {{name: main}}, spec: {{{spec}}}}}\n"
    )
}

fn cost(input: &str, changes: Value) -> Value {
    report_with(input, &changes)["cluster"]["cost"].take()
}

#[test]
fn a_pools_price_wins_over_a_types_and_that_over_a_discount() {
    let own = json!([{"instance_type": "M5.large", "hourly": "50m"}]);
    let total = |spec, changes| cost(&pool(spec), changes)["total"].take();
    let totals = [
        total("instanceType: m5.large", json!({})),
        total("instanceType: m5.large", json!({"/pricing/discount": 25})),
        total(
            "instanceType: m5.large",
            json!({"/pricing/discount": 25, "/pricing/prices": own}),
        ),
        total(
            "instanceType: m5.large, price: 0.01",
            json!({"/pricing/prices": own}),
        ),
    ];
    assert_eq!(totals, ["70.08", "52.56", "36.5", "7.3"]);
}

#[test]
fn a_list_price_comes_with_its_source() {
    let source = json!([{
        "provider": "eks", "region": "us-east-1", "date": "2026-07-20",
        "credit": "aws/karpenter-provider-aws", "discountPercent": 0,
    }]);
    assert_eq!(
        cost(&pool("instanceType: m5.large"), json!({}))["priceLists"],
        source
    );
    assert_eq!(plan(&deployment("api", 1, SMALL, ""))["priceLists"], source);
    assert_eq!(
        cost(&pool("instanceType: m5.large, price: 1"), json!({}))["priceLists"],
        json!([])
    );
}

#[test]
fn a_list_price_is_not_used_where_it_would_be_wrong() {
    for spec in [
        "instanceType: n1-standard-4, gpus: 1",
        "instanceType: m5.large, price: cheap",
    ] {
        assert_eq!(cost(&pool(spec), json!({})), Value::Null, "{spec}");
    }
}

#[test]
fn the_price_of_a_pool_holds_for_its_type_in_a_plan() {
    let input = deployment("api", 4, SMALL, "") + &pool("instanceType: m5.4xlarge, price: 0.01");
    let option = plan(&input)["options"][0].take();
    let found = ["instanceType", "monthly", "ownPrice"].map(|field| &option[field]);
    assert_eq!(json!(found), json!(["m5.4xlarge", "14.6", true]));
}

#[test]
fn what_is_not_requested_is_idle_only_once_every_pod_has_a_size() {
    let input =
        workload("Deployment", "web", "replicas: 2", "", "") + &pool("instanceType: m5.large");
    let bare = cost(&input, json!({}));
    let sized = cost(
        &input,
        json!({"/plan/assumed_cpu": "500m", "/plan/assumed_memory": "1Gi"}),
    );
    assert_eq!(
        (&bare["unsizedPods"], &sized["unsizedPods"]),
        (&json!(2), &json!(0))
    );
    let parts =
        [&sized["workloads"][0], &sized["agents"], &sized["idle"]].map(|it| dollars(&it["cost"]));
    assert!(parts[0] > 20.0 && (parts.iter().sum::<f64>() - 70.08).abs() < 0.02);
}
