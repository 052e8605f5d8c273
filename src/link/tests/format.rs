//! Links that are in documents already must go on meaning what they do here. Add to these; never
//! change them.

use crate::engine::model::Pool;
use crate::engine::settings::{Install, Sizing};
use crate::link::*;

const SETTINGS: &str = "namespace=shop&ignore=limit-ratio,cpu-throttling&install=upgrade&start=10&stop=60&atOnce=2&nodes=5\
    &leftOut=Job/shop/seed&tests=Pod/shop/smoke&runs=CronJob/shop/sync:3\
    &counts=Deployment/shop/web:4&margin=20&capMemory=false&capCpu=true&defaultCpu=50m\
    &defaultMemory=64Mi&defaultCpuLimit=2&defaultMemoryLimit=1Gi\
    &pools=name%3Dmain%26instanceType%3Dm5.large%26count%3D3%26labels%3Da%3Db%252Cc%3Dd%26spot%3Dtrue";

fn settings() -> Settings {
    let text = str::to_owned;
    let amount = |text: &str| text.parse().unwrap();
    Settings {
        namespace: Some(text("shop")),
        ignore: vec![text("limit-ratio"), text("cpu-throttling")],
        install: Install::Upgrade,
        start_seconds: Some(10),
        stop_seconds: Some(60),
        rolling_at_once: Some(2),
        assumed_nodes: 5,
        left_out: vec![text("Job/shop/seed")],
        counted_tests: vec![text("Pod/shop/smoke")],
        runs: vec![(text("CronJob/shop/sync"), 3)],
        replicas: vec![(text("Deployment/shop/web"), 4)],
        sizing: Sizing {
            margin_percent: 20,
            cap_memory: Some(false),
            cap_cpu: true,
            default_cpu_request: amount("50m"),
            default_memory_request: amount("64Mi"),
            default_cpu_limit: amount("2"),
            default_memory_limit: amount("1Gi"),
        },
        pools: vec![Pool {
            name: text("main"),
            instance_type: text("m5.large"),
            count: text("3"),
            labels: text("a=b,c=d"),
            spot: true,
            ..Pool::default()
        }],
        ..Settings::default()
    }
}

/// Made with Python's zlib, and not with podfit.
const SHARED: &str = "#share=1.eNpLy8xJtU3Uq0zMzVHLTczLTEstLrFNLii1UjBUUFYwNDBQNTJVUDUyU8jNL0rlQihJUisqzUkttk2G0C6JJam2RgZGZroGhrrGhmp5ibmpxQWJyam2xRn5BQBuGCCD&view=manifest";

#[test]
fn settings_keep_their_names() {
    assert_eq!(Link::parse(SETTINGS).settings, settings());
    let input = Input {
        settings: settings(),
        ..Input::default()
    };
    assert_eq!(
        fragment("calculator", Params::default(), &input, "").unwrap(),
        format!("{SETTINGS}&view=calculator")
    );
}

#[test]
fn version_one_still_opens() {
    let link = Link::parse(SHARED);
    assert_eq!(link.fault, None);
    assert_eq!(
        link.sources("manifest"),
        [
            Source::new("a.yaml", "cpu: 1 # 100% & more\n"),
            Source::new("manifest.yaml", "b")
        ]
    );
    assert_eq!(
        link.rules,
        Some(HouseRules {
            source: Source::new(HOUSE_RULES, "c"),
            date: "2026-01-31".to_owned()
        })
    );
    assert_eq!(link.settings.namespace.as_deref(), Some("shop"));
}

#[test]
fn a_typed_parameter_wins_over_a_packed_one() {
    assert_eq!(
        Link::parse(&format!("namespace=other&{}", &SHARED[1..]))
            .settings
            .namespace
            .as_deref(),
        Some("other")
    );
}

#[test]
fn a_link_that_is_cut_or_altered_anywhere_is_damaged() {
    let end = SHARED.find('&').unwrap();
    for at in "#share=1.".len()..end - 1 {
        let other = if &SHARED[at..=at] == "A" { "B" } else { "A" };
        for broken in [
            SHARED[..at].to_owned(),
            [&SHARED[..at], other, &SHARED[at + 1..]].concat(),
        ] {
            let link = Link::parse(&broken);
            let is_unharmed = link.sources("manifest") == Link::parse(SHARED).sources("manifest");
            assert!(
                link.fault == Some(Fault::Damaged) || is_unharmed,
                "{broken}"
            );
        }
    }
}

#[test]
fn each_fault_is_told_apart() {
    let fault = |fragment: &str| Link::parse(fragment).fault;
    assert_eq!(fault("share=2.abc"), Some(Fault::Newer));
    assert_eq!(fault("share=abc"), Some(Fault::Damaged));
    assert_eq!(fault("stop=soon&start=3"), Some(Fault::BadValue("stop")));
    assert_eq!(fault("cpu=1&later=whatever"), None);

    use base64::Engine;
    let bomb = miniz_oxide::deflate::compress_to_vec_zlib(&vec![b'a'; 5_000_000], 1);
    let bomb = base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(bomb);
    assert_eq!(fault(&format!("share=1.{bomb}")), Some(Fault::TooLong));
}

#[test]
fn what_could_not_be_opened_is_not_made() {
    let input = Input {
        sources: vec![Source::new("a", "a".repeat(5_000_000))],
        ..Input::default()
    };
    assert_eq!(
        fragment("manifest", Params::default(), &input, ""),
        Err(Fault::TooLong)
    );
}

#[test]
fn a_file_keeps_the_way_that_it_is_read() {
    let mut values = Source::in_folder("chart/values.yaml", "a: 1");
    values.read_as = Some(crate::engine::source::ReadAs::HelmValues);
    let input = Input {
        sources: vec![values, Source::new("manifest.yaml", "b: 2")],
        ..Input::default()
    };
    let link = Link::parse(&fragment("manifest", Params::default(), &input, "").unwrap());
    assert_eq!(link.sources("manifest"), input.sources);
}

#[test]
fn a_plan_and_its_prices_keep_their_names() {
    let typed = "plan=gke&survive=zone&planFor=max&zones=2&arm=true&burstable=true&assumeCpu=100m\
        &assumeMemory=256Mi&discount=20&prices=m5.large%3D0.08";
    let link = Link::parse(typed);
    assert_eq!(link.fault, None);
    let input = Input {
        settings: link.settings,
        ..Input::default()
    };
    let written = fragment("calculator", Params::default(), &input, "").unwrap();
    assert_eq!(written, format!("{typed}&view=calculator"));
    for refused in ["plan=aws", "discount=100", "zones=27", "prices=m5.lage=1"] {
        assert!(Link::parse(refused).fault.is_some(), "{refused}");
    }
}
