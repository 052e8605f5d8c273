//! Times Share beside a plain analysis: `cargo bench --bench share [-- FILE...]`.
//!
//! It fails if Share takes more than three times as long, or changes a number.

use std::fmt::Write;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use podfit::{Settings, Source, analyze, share};

const MAX_RATIO: f64 = 3.0;
const RUNS: usize = 15;

fn main() -> ExitCode {
    let mut inputs = vec![
        ("values.yaml".to_owned(), values(42_000)),
        ("deployments.yaml".to_owned(), deployments(1000)),
        (
            "shop.yaml".to_owned(),
            include_str!("../static/examples/shop.yaml").to_owned(),
        ),
        (
            "describe-nodes.txt".to_owned(),
            include_str!("../tests/kubectl-output/describe-nodes-two.txt").to_owned(),
        ),
    ];
    for path in std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
    {
        let text = std::fs::read_to_string(&path).expect("a file of text");
        inputs.push((path, text));
    }

    let mut outcome = ExitCode::SUCCESS;
    for (name, text) in inputs {
        let kilobytes = text.len() / 1000;
        let sources = [Source::new(&name, text)];
        let analysis = time(|| drop(analyze(&sources, &Settings::default())));
        let [plain, renamed] = [false, true].map(|rename| {
            let sharing = time(|| assert_eq!(share(&sources, rename), Some(true), "{name}"));
            sharing.div_duration_f64(analysis)
        });
        println!(
            "{name}, {kilobytes} KB: analysed in {analysis:.2?}, shared in {plain:.1} times that, \
             and {renamed:.1} times with the names replaced"
        );
        if plain.max(renamed) > MAX_RATIO {
            outcome = ExitCode::FAILURE;
        }
    }
    outcome
}

/// The best of several runs.
fn time(work: impl Fn()) -> Duration {
    let run = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    (0..RUNS).map(run).min().unwrap_or_default()
}

/// A chart's values of about this many bytes: components with a few amounts among many settings.
fn values(bytes: usize) -> String {
    let mut text = String::from("nameOverride: shop\n");
    for component in 0.. {
        if text.len() >= bytes {
            break;
        }
        let _ = write!(
            text,
            "service{component}:\n  enabled: true\n  replicaCount: 2\n  \
             image:\n    repository: registry.example.com/service{component}\n    tag: 1.2.3\n  \
             resources:\n    requests:\n      cpu: 100m\n      memory: 128Mi\n  config:\n"
        );
        for setting in 0..20 {
            let _ = writeln!(text, "    # What setting {setting} is for.");
            let _ = writeln!(text, "    setting{setting}: value-{setting}");
        }
    }
    text
}

fn deployments(count: usize) -> String {
    let mut text = String::new();
    for index in 0..count {
        let _ = write!(
            text,
            "---\napiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: app-{index}\n\
             spec:\n  replicas: 3\n  selector:\n    matchLabels:\n      app: app-{index}\n  \
             template:\n    metadata:\n      labels:\n        app: app-{index}\n    spec:\n      \
             containers:\n      - name: main\n        image: registry.example.com/app:1\n        \
             env:\n        - name: TOKEN\n          value: abcdef\n        \
             resources:\n          requests:\n            cpu: 100m\n            memory: 128Mi\n"
        );
    }
    text
}
