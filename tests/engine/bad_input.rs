//! Input that nobody should paste gets a finding that names the cause, and hides nothing beside it.

use podfit::{Report, Settings, Source, analyze};

use crate::support::{report, rules};

fn deployment(replicas: &str, memory: &str) -> String {
    let resources =
        format!("{{requests: {{cpu: 100m, memory: {memory}}}, limits: {{memory: {memory}}}}}");
    let template =
        format!("{{spec: {{containers: [{{name: c, image: i, resources: {resources}}}]}}}}");
    format!(
        "apiVersion: apps/v1\nkind: Deployment\nmetadata: {{name: a}}\nspec: {{replicas: {replicas}, template: {template}}}\n"
    )
}

/// The report on `bad`, beside a sound source with one pod in it.
fn beside_a_pod(bad: impl Into<String>) -> Report {
    let sound = deployment("1", "64Mi").replace("name: a", "name: sound");
    analyze(
        &[Source::new("sound", sound), Source::new("bad", bad)],
        &Settings::default(),
    )
}

#[track_caller]
fn assert_found(bad: impl Into<String>, rule: &str, words: &str) -> Report {
    let report = beside_a_pod(bad);
    let worst = &report.findings[0];
    assert_eq!(
        (worst.rule.as_str(), worst.file.as_deref()),
        (rule, Some("bad"))
    );
    assert!(worst.message().contains(words), "{}", worst.message());
    assert!(report.total("pods").units() >= 1);
    assert!(
        serde_json::to_string(&report).unwrap().len() < 50_000,
        "the report repeats the input"
    );
    report
}

#[test]
fn an_alias_bomb_is_refused() {
    let level = |n: usize| format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(9));
    let lists = format!("a0: &a0 x\n{}", (1..30).map(level).collect::<String>());
    let merges = lists
        .replace("a0 x", "a0 {k: v}")
        .replace('[', "{<<: [")
        .replace(']', "]}");
    for bomb in [lists, merges] {
        assert!(!assert_found(bomb, "input-limit", "100 times").complete);
    }
}

#[test]
fn nesting_stops_at_its_limit() {
    let indented = (0..2000)
        .map(|depth| format!("{}a:\n", " ".repeat(depth)))
        .collect();
    let chained = (1..300)
        .map(|n| format!("a{n}: &a{n} [*a{}] # {}\n", n - 1, "-".repeat(40)))
        .collect::<String>();
    let flows = ["[", "{a: ", "{\"a\":", "- ", "? "].map(|open| open.repeat(200_000));
    for deep in flows
        .into_iter()
        .chain([indented, format!("a0: &a0 x\n{chained}")])
    {
        assert!(!assert_found(deep, "input-limit", "200 levels").complete);
    }
    let allowed = format!(
        "apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: a}}\ndata: {}{}",
        "[".repeat(199),
        "]".repeat(199)
    );
    assert!(beside_a_pod(allowed).complete);
}

#[test]
fn input_past_the_size_limit_is_not_read() {
    assert!(!assert_found("\n".repeat(200_000_000), "input-limit", "200 MB").complete);
}

#[test]
fn a_binary_file_gets_one_finding() {
    let bytes: Vec<u8> = (0..100_000_u32)
        .map(|n| (n.wrapping_mul(2_654_435_761) >> 24) as u8)
        .collect();
    let report = assert_found(String::from_utf8_lossy(&bytes), "syntax", "not text");
    assert_eq!(
        report
            .findings
            .iter()
            .filter(|finding| finding.file.as_deref() == Some("bad"))
            .count(),
        1
    );
}

#[test]
fn impossible_amounts_are_named() {
    let digits = "9".repeat(1_000_000);
    for memory in [
        "1e999999999",
        "'1e999999999'",
        &digits,
        &format!("{digits}Mi"),
        &format!("{digits}x"),
    ] {
        assert_found(deployment("2147483647", memory), "quantity-invalid", "");
    }
}

#[test]
fn impossible_replica_counts_are_named() {
    for replicas in [
        "-1",
        "2147483648",
        "99999999999999999999",
        "1e999999999",
        "0.5",
        &"9".repeat(1_000_000),
    ] {
        let report = assert_found(deployment(replicas, "64Mi"), "invalid", "replicas");
        assert_eq!(report.complete, replicas == "-1");
    }
}

#[test]
fn the_largest_replica_count_is_multiplied_out() {
    assert_eq!(
        beside_a_pod(deployment("2147483647", "64Mi"))
            .total("requests.cpu")
            .millis(),
        100 << 31
    );
}

#[test]
fn broken_json_that_mentions_a_kill_is_still_an_error() {
    let report = report(
        r#"{"apiVersion": "v1", "kind": "Pod", "spec": {}, "status": {"reason": "OOMKilled", "#,
    );
    assert_eq!(
        (rules(&report), &report["complete"]),
        (vec!["syntax"], &false.into())
    );
}

#[test]
fn three_dots_between_two_objects_do_not_merge_them() {
    let one = deployment("1", "64Mi");
    let report = report(&format!("{one}...\n{}", one.replace("name: a", "name: b")));
    assert_eq!(report["totals"]["steady"]["pods"], "2");
}
