use super::field::Field;
use super::nodes::{NodeReply, Pool};
use super::*;
use crate::engine::analysis::Analysis;
use crate::engine::input::Input;
use crate::engine::query::Query;
use crate::engine::report::nodes::AboutNodes;
use crate::{Source, analyze};

const QUOTA: &str = "
apiVersion: v1
kind: ResourceQuota
metadata: {name: team}
spec: {hard: {pods: 10}}
";

fn pod(metadata: &str, resources: &str) -> String {
    format!(
        "---\napiVersion: v1\nkind: Pod\nmetadata: {{{metadata}}}\n\
         spec: {{containers: [{{name: app, image: app, resources: {{{resources}}}}}]}}\n"
    )
}

/// An input, with what a reader has done to its answer.
#[derive(Default)]
struct Reader {
    text: String,
    settings: Settings,
    choices: Choices,
}

impl Reader {
    fn of(text: &str) -> Reader {
        Reader {
            text: text.to_owned(),
            ..Reader::default()
        }
    }

    fn change(&mut self, change: Change) {
        change.apply(&mut self.settings, &mut self.choices);
    }

    fn sees<T>(&self, part: impl FnOnce(Presenter) -> T) -> T {
        let report = analyze(&[Source::new("a.yaml", &*self.text)], &self.settings);
        part(Presenter::new(&report, &self.settings, &self.choices))
    }

    fn verdicts(&self) -> Vec<String> {
        let shown = self.sees(|it| it.verdicts_and_alerts().shown);
        let text = |verdict: &Verdict| verdict.statement.message.to_string();
        shown.iter().map(text).collect()
    }
}

#[test]
fn a_name_is_qualified_only_where_it_is_ambiguous_or_an_operators() {
    let prometheus = "---\napiVersion: monitoring.coreos.com/v1\nkind: Prometheus\n\
        metadata: {name: k8s}\nspec: {resources: {requests: {memory: 1Gi}}}\n";
    let text = [
        &pod("name: api, namespace: prod", "requests: {memory: 4Gi}"),
        &pod("name: api, namespace: dev", "requests: {memory: 3Gi}"),
        &pod("name: web", "requests: {memory: 2Gi}"),
        prometheus,
    ];
    let legend = Reader::of(&text.concat()).sees(|it| it.shares().unwrap().legend);
    let mut names: Vec<String> = legend.iter().map(|(_, it)| it.text.to_string()).collect();
    names.sort();
    assert_eq!(names, ["Prometheus/k8s", "dev/api", "prod/api", "web"]);
}

#[test]
fn no_limit_says_on_how_many_containers() {
    let text = pod("name: a", "limits: {cpu: 1}") + &pod("name: b", "");
    let (tiles, without) = Reader::of(&text).sees(|it| (it.tiles(), it.pods_without_requests()));
    let limit = |tile: usize| {
        tiles[tile].lines[0]
            .in_words(Default::default())
            .to_string()
    };
    assert_eq!(limit(1), "no limit (on 1 of 2 containers)");
    assert_eq!(limit(2), "no limit");
    assert_eq!(
        without.unwrap().to_string(),
        "1 of 2 pods requests nothing."
    );
}

#[test]
fn a_verdict_comes_with_its_fix() {
    let reader = Reader::of(include_str!("../../static/examples/stuck-rollout.yaml"));
    let verdicts = reader.sees(|it| it.verdicts_and_alerts().shown);
    let [verdict] = &verdicts[..] else {
        panic!("{:?}", reader.verdicts())
    };
    assert_eq!(verdict.statement.tone, Tone::Error);
    let fixed = verdict
        .fix
        .as_ref()
        .unwrap()
        .apply("a.yaml", &reader.text)
        .unwrap();
    let tone = Reader::of(&fixed).sees(|it| it.verdicts().shown[0].statement.tone);
    assert_ne!(tone, Tone::Error);
}

#[test]
fn a_verdict_on_part_of_an_input_says_so() {
    let release = |name| {
        format!(
            "---\napiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\n\
             metadata: {{name: {name}}}\nspec: {{chart: {{spec: {{chart: {name}}}}}}}\n"
        )
    };
    let text = [
        QUOTA.to_owned(),
        pod("name: a", ""),
        release("b"),
        release("c"),
    ];
    let verdicts = Reader::of(&text.concat()).verdicts();
    assert_eq!(verdicts, ["Fits so far. 2 releases are not counted."]);
}

#[test]
fn a_refused_field_withholds_the_verdict_and_keeps_its_text() {
    let mut reader = Reader::of(&(QUOTA.to_owned() + &pod("name: a", "")));
    reader.change(Change::Type(Field::DefaultMemoryRequest, "2 Gi".into()));
    assert_eq!(
        reader.verdicts(),
        ["No verdict yet: Default memory cannot be 2 Gi."]
    );
    assert!(reader.sees(|it| it.policy(0).unwrap().yaml.is_none()));
    assert_eq!(
        reader.sees(|it| it.default_requests()[1].text.clone()),
        "2 Gi"
    );

    reader.change(Change::Type(Field::DefaultMemoryRequest, "2048Mi".into()));
    assert!(reader.verdicts()[0].starts_with("Fits."));
    assert_eq!(
        reader.sees(|it| it.default_requests()[1].text.clone()),
        "2048Mi"
    );

    // As after an undo.
    reader.settings = Settings::default();
    assert_eq!(
        reader.sees(|it| it.default_requests()[1].text.clone()),
        "128Mi"
    );
}

#[test]
fn an_unreadable_pool_gives_no_verdict_on_the_others() {
    let mut reader = Reader::of(&pod("name: a", "requests: {cpu: 1}"));
    for _ in 0..2 {
        reader.change(reader.sees(|it| it.add_pool(Some("t3.small"))));
    }
    assert_eq!(reader.verdicts(), ["The pod fits on 6 nodes."]);
    let broken = Pool {
        count: "many".into(),
        ..reader.settings.pools[1].clone()
    };
    reader.change(Change::Pool(1, Box::new(broken)));
    assert!(reader.verdicts()[0].starts_with("No verdict on nodes yet"));
    assert_eq!(reader.sees(|it| it.described_pools().len()), 2);
}

#[test]
fn neighbours_on_a_node_never_share_a_colour() {
    // Only every seventh pod requests memory, so these would meet with one colour there.
    let resources = |number: usize| match number % 7 {
        0 => "requests: {cpu: 10m, memory: 10Mi}",
        _ => "requests: {cpu: 10m}",
    };
    let text: String = (0..15)
        .map(|it| pod(&format!("name: p{it}"), resources(it)))
        .collect();
    let pool = Pool {
        instance_type: "m6i.large".into(),
        ..Pool::default()
    };
    let (settings, choices) = (
        Settings {
            pools: vec![pool],
            ..Settings::default()
        },
        Choices::default(),
    );
    let analysis = Analysis::of(&Input {
        sources: vec![Source::new("a.yaml", text)],
        before: None,
        settings: settings.clone(),
    });
    let query = Some(AboutNodes::Pictures {
        pool: 0,
        from: 0,
        to: 1,
    });
    let answer = query.answer(&analysis.facts).unwrap();
    let NodeReply::Pictures(pictures) =
        Presenter::new(&analysis.report, &settings, &choices).node_reply(&answer)
    else {
        panic!("no pictures")
    };
    let gauges = &pictures.nodes[0].gauges;
    assert_eq!(
        [gauges[0].segments.len(), gauges[1].segments.len()],
        [17, 3]
    );
    for pair in gauges.iter().flat_map(|gauge| gauge.segments.windows(2)) {
        assert_ne!(pair[0].paint.colour, pair[1].paint.colour);
    }
}

#[test]
fn the_qos_reason_agrees_with_the_figures() {
    let reason = |text: &str| Reader::of(text).sees(|it| it.qos(0).unwrap().1.to_string());
    assert_eq!(
        reason(&pod("name: a", "requests: {cpu: 2}, limits: {cpu: 1}")),
        "Container app requests more CPU than its limit, which Kubernetes refuses."
    );
    let two = pod(
        "name: a",
        "requests: {cpu: 1}, limits: {cpu: 3}}}, {name: b, image: b, resources: {limits: {cpu: 1}",
    );
    assert!(reason(&two).ends_with("For the pod as a whole: The CPU limit is 2× the request."));
}

#[test]
fn a_maximum_below_the_replicas_is_explained() {
    let text = "
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 5
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: app}]}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec: {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}
";
    assert_eq!(
        Reader::of(text)
            .sees(|it| it.replicas_reason(0))
            .unwrap()
            .to_string(),
        "Replicas is 5, but the autoscaler holds it to its maximum of 3."
    );
}
