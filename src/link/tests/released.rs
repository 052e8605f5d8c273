//! Links and snippets that podfit 0.1.0 made, with the totals that it showed. Never change them.

use crate::engine::analysis::Analysis;
use crate::link::*;

fn open(name: &str) -> Link {
    let path = format!("{}/tests/links/{name}.txt", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap().replace("&amp;", "&");
    let (_, fragment) = text.split_once('#').unwrap();
    let link = Link::parse(fragment.split(['"', '\n']).next().unwrap());
    assert_eq!(link.fault, None, "{name}");
    link
}

/// Pods, and the requests of CPU in millicores and of memory in Mi.
fn totals(link: &Link, parameter: &str) -> [i128; 3] {
    let report = Analysis::of(&Input {
        sources: link.sources(parameter),
        before: None,
        settings: link.settings.clone(),
    })
    .report;
    assert!(report.complete, "{:#?}", report.findings);
    let [pods, cpu, memory] =
        ["pods", "requests.cpu", "requests.memory"].map(|key| report.total(key));
    [pods.units(), cpu.millis(), memory.units() >> 20]
}

#[test]
fn shared_texts_give_their_totals() {
    for (name, expected) in [
        ("shop", [6, 1800, 3200]),
        ("renamed", [7, 1150, 1792]),
        ("described-quota", [3, 750, 1536]),
        ("helm-values", [5, 1100, 2048]),
        ("compose", [3, 1000, 1536]),
        ("frame", [3, 750, 1536]),
        ("element", [3, 750, 1536]),
    ] {
        assert_eq!(totals(&open(name), "manifest"), expected, "{name}");
    }
}

#[test]
fn a_comparison_has_both_sides() {
    let link = open("compare");
    assert_eq!(totals(&link, "before")[1..], [750, 1536]);
    assert_eq!(totals(&link, "after")[1..], [1500, 2304]);
}

#[test]
fn settings_and_house_rules_come_along() {
    let settings = open("shop").settings;
    assert_eq!(settings.namespace.as_deref(), Some("shop"));
    assert_eq!(settings.sizing.margin_percent, 20);
    let pool = pool_text(&settings.pools[0]);
    assert_eq!(pool, "name=main&instanceType=m5.large&count=3&price=0.1");
    for name in ["frame", "element"] {
        let rules = open(name).rules.unwrap();
        assert!(rules.source.text.contains("kind: ResourceQuota"));
        assert_eq!(rules.date, "2026-12-29");
    }
}
