//! Holds reports against the expected ones in `tests/cases`. An expected report is a subset: only
//! what it names is compared.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::{cases, folder_cases, list, quantity, report, report_in};

/// Maps of quantities that are compared on every key, and those compared on the expected keys. An
/// absent key is 0.
const WHOLE_MAPS: [&str; 2] = ["requests", "limits"];
const OPEN_MAPS: [&str; 6] = [
    "steady",
    "max",
    "peak",
    "used",
    "suggestedQuota",
    "allocatable",
];

macro_rules! groups {
    ($($group:ident),*) => {$(
        #[test]
        fn $group() {
            check(stringify!($group));
        }
    )*};
}

groups!(
    advice, accounting, drains, cloud, limitrange, nodes, operators, pastes, placement, pods,
    projects, quota, recorded, runtime, sizing, units, verdicts, versions, workloads, yaml
);

/// A recording lists every workload, so one more is a fault too.
const RECORDED_GROUPS: [&str; 6] = [
    "limitrange",
    "placement",
    "pods",
    "quota",
    "recorded",
    "workloads",
];

fn check(group: &str) {
    let mut faults = Vec::new();
    for mut case in cases(group) {
        let got = match case.expected.as_object_mut().unwrap().remove("arguments") {
            Some(arguments) => {
                let mut arguments: Vec<&str> =
                    list(&arguments).iter().filter_map(Value::as_str).collect();
                arguments.push(&case.name);
                report_in(Path::new("."), &arguments)
            }
            None => report(&case.input),
        };
        compare(&case.expected, &got, &case.name, &mut faults);
        let count = |report: &Value| report["workloads"].as_array().map_or(0, Vec::len);
        if RECORDED_GROUPS.contains(&group) && count(&got) != count(&case.expected) {
            faults.push(format!("{}: {} workloads", case.name, count(&got)));
        }
    }
    for (folder, mut expected) in folder_cases(group) {
        let arguments = expected
            .as_object_mut()
            .unwrap()
            .remove("arguments")
            .unwrap();
        let arguments: Vec<&str> = list(&arguments).iter().filter_map(Value::as_str).collect();
        compare(
            &expected,
            &report_in(&folder, &arguments),
            &folder.display().to_string(),
            &mut faults,
        );
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn compare(want: &Value, got: &Value, path: &str, faults: &mut Vec<String>) {
    let field = path.rsplit('.').next().unwrap();
    let is_same = match (want, got) {
        (Value::Array(wanted), Value::Array(found)) if field == "findings" => {
            wanted.iter().all(|finding| is_met(finding, found))
        }
        (Value::Object(wanted), Value::Object(found))
            if WHOLE_MAPS.contains(&field) || OPEN_MAPS.contains(&field) =>
        {
            // A recording shows a pod's limits through a quota, which tracks only these.
            let is_seen = |key: &&String| {
                !path.ends_with(".pod.limits")
                    || ["cpu", "memory", "ephemeral-storage"].contains(&key.as_str())
            };
            let others = found
                .keys()
                .filter(is_seen)
                .filter(|_| WHOLE_MAPS.contains(&field));
            wanted
                .keys()
                .chain(others)
                .all(|key| quantity(&want[key]) == quantity(&got[key]))
        }
        (Value::Object(wanted), Value::Object(_)) if field != "reasons" => {
            return wanted.iter().for_each(|(key, value)| {
                compare(value, &got[key], &format!("{path}.{key}"), faults)
            });
        }
        (Value::Array(wanted), Value::Array(found))
            if wanted.first().is_some_and(Value::is_object) =>
        {
            let labels = ["id", "name", "workload", "scenario", "what"];
            let label = labels
                .into_iter()
                .find(|label| wanted[0].get(label).is_some())
                .unwrap();
            let twin = |item: &Value| {
                found
                    .iter()
                    .find(|other| other[label] == item[label])
                    .unwrap_or(&Value::Null)
            };
            return wanted.iter().for_each(|item| {
                compare(
                    item,
                    twin(item),
                    &format!("{path}[{}]", item[label]),
                    faults,
                )
            });
        }
        (Value::Array(wanted), Value::Array(found)) if field != "evictionOrder" => {
            sorted(wanted) == sorted(found)
        }
        _ => want == got,
    };
    faults.extend((!is_same).then(|| format!("{path}: want {want}, got {got}")));
}

fn is_met(wanted: &Value, found: &[Value]) -> bool {
    let fields = || {
        wanted
            .as_object()
            .unwrap()
            .iter()
            .filter(|(key, _)| *key != "absent")
    };
    found
        .iter()
        .any(|finding| fields().all(|(key, value)| finding[key] == *value))
        != (wanted["absent"] == true)
}

fn sorted(values: &[Value]) -> Vec<String> {
    let mut texts: Vec<String> = values.iter().map(Value::to_string).collect();
    texts.sort();
    texts
}

#[test]
fn a_report_that_differs_is_caught() {
    let got = json!({"workloads": [{"id": "a", "pod": {"requests": {"cpu": "1", "memory": "1Gi"}}}], "findings": [{"rule": "x"}]});
    let faults_for = |want: Value| {
        let mut faults = Vec::new();
        compare(&want, &got, "case", &mut faults);
        faults.len()
    };
    assert_eq!(
        faults_for(
            json!({"workloads": [{"id": "a", "pod": {"requests": {"cpu": "1000m", "memory": "1024Mi"}}}]})
        ),
        0
    );
    assert_eq!(
        faults_for(
            json!({"workloads": [{"id": "a", "pod": {"requests": {"cpu": "1"}}}, {"id": "b"}]})
        ),
        2
    );
    assert_eq!(
        faults_for(json!({"findings": [{"rule": "x", "absent": true}]})),
        1
    );
}

#[test]
fn each_recorded_spelling_is_stored_or_refused_on_its_line() {
    for row in include_str!("../cases/quantities.tsv").lines().skip(1) {
        let [spelling, _, stored] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let pod = "apiVersion: v1\nkind: Pod\nmetadata: {name: q}\nspec:\n  containers:\n  - name: app\n    image: app\n    resources:\n";
        let report = report(&format!(
            "{pod}      requests:\n        memory: {spelling}\n"
        ));
        let has_error = list(&report["findings"])
            .iter()
            .any(|finding| finding["line"] == 10 && finding["severity"] == "error");
        let overflows = spelling
            .trim_matches('"')
            .parse::<podfit::Quantity>()
            .is_ok_and(|value| value.units() >= i64::MAX.into());
        match stored
            .parse::<podfit::Quantity>()
            .ok()
            .filter(|_| !overflows)
        {
            Some(stored) => assert_eq!(
                quantity(&report["workloads"][0]["containers"][0]["requests"]["memory"]),
                stored,
                "{spelling}"
            ),
            None => assert!(has_error, "{spelling}"),
        }
    }
}

/// `server` is what `kubectl create --dry-run=server` printed on its standard error.
#[test]
fn objects_are_refused_when_the_server_refuses_them_and_in_its_words() {
    for line in include_str!("../cases/refusals.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let (server, report) = (
            case["server"].as_str().unwrap(),
            report(case["input"].as_str().unwrap()),
        );
        let messages = list(&report["findings"])
            .iter()
            .filter(|finding| finding["rule"] == "invalid")
            .map(|finding| finding["message"].as_str().unwrap());
        let sentences: Vec<&str> = messages
            .map(|message| message.split_once(": ").unwrap().1.trim_end_matches('.'))
            .collect();
        assert_eq!(sentences.is_empty(), server.is_empty(), "{line}");
        assert!(
            sentences.iter().all(|sentence| server.contains(sentence)),
            "{sentences:?} against {line}"
        );
    }
}
