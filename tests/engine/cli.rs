//! The command line's flags and exit codes, which are promised for good.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;

const POD: &str = "apiVersion: v1\nkind: Pod\nmetadata: {name: api}\nspec:\n  containers:\n  - name: app\n    image: app\n    \
    resources: {requests: {cpu: 100m, memory: 128Mi}, limits: {memory: 256Mi}}\n";

/// The exit code, and all that was printed.
pub fn podfit(arguments: &[&str], input: impl AsRef<[u8]>) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_podfit"));
    let mut child = command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A bad call ends before it reads.
    child.stdin.take().unwrap().write_all(input.as_ref()).ok();
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

fn json(arguments: &[&str], input: impl AsRef<[u8]>) -> Value {
    serde_json::from_str(&podfit(&[arguments, &["--output", "json"]].concat(), input).1).unwrap()
}

fn folder(name: &str, files: &[(&str, &str)]) -> String {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    for (path, text) in files {
        fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        fs::write(folder.join(path), text).unwrap();
    }
    folder.display().to_string()
}

#[test]
fn the_exit_code_follows_the_worst_finding() {
    let (warning, error) = (POD.replace("128Mi", "128M"), POD.replace("128Mi", "128m"));
    let codes =
        |arguments: &[&str]| [POD, &warning, &error].map(|input| podfit(arguments, input).0);
    assert_eq!(codes(&[]), [0, 0, 1]);
    assert_eq!(codes(&["--fail-on", "warning"]), [0, 1, 1]);
    assert_eq!(codes(&["--fail-on", "never"]), [0, 0, 0]);
    assert_eq!(
        codes(&[
            "--fail-on=warning",
            "--ignore",
            "memory-millibytes,memory-decimal-suffix"
        ]),
        [0, 0, 0]
    );
}

#[test]
fn formats_without_findings_still_tell_of_errors() {
    let broken = format!("{POD}---\nkind: [\n");
    for format in ["csv", "policy"] {
        assert!(
            podfit(&["--output", format], &broken)
                .1
                .trim_end()
                .ends_with("(syntax)"),
            "{format}"
        );
        assert!(
            !podfit(&["--output", format], POD).1.contains("podfit:"),
            "{format}"
        );
    }
}

#[test]
fn a_bad_call_exits_with_2_and_names_its_cause() {
    for call in [
        &["--ignore", "no-such-rule"][..],
        &["--output", "xml"],
        &["missing.yaml"],
        &["--lang", "xx"],
        &["--frobnicate"],
    ] {
        let (code, printed) = podfit(call, POD);
        assert!(
            code == 2 && printed.contains(call[call.len() - 1]),
            "{call:?} gave {code}: {printed}"
        );
    }
}

#[test]
fn text_leads_with_the_answer_and_aligns_its_tables() {
    insta::assert_snapshot!(podfit(&["-n", "shop"], POD.replace("128Mi", "128M")).1);
}

#[test]
fn a_folder_is_read_in_name_order_and_findings_name_their_file() {
    let other = POD
        .replace("name: api", "name: db")
        .replace("256Mi", "256m");
    let folder = folder(
        "manifests",
        &[
            ("a.yaml", POD),
            ("sub/b.yml", &other),
            ("notes.md", "no: [manifest"),
            (".git/c.yaml", "["),
        ],
    );
    let report = json(&[&folder, "-"], POD.replace("name: api", "name: piped"));
    let ids: Vec<&Value> = report["workloads"]
        .as_array()
        .unwrap()
        .iter()
        .map(|workload| &workload["id"])
        .collect();
    assert_eq!(
        ids,
        ["Pod/default/api", "Pod/default/db", "Pod/default/piped"]
    );
    assert_eq!(
        (&report["complete"], &report["findings"][0]["file"]),
        (
            &Value::from(true),
            &Value::from(format!("{folder}/sub/b.yml"))
        )
    );
}

#[test]
fn before_compares_two_inputs() {
    let folder = folder(
        "compare",
        &[
            ("old.yaml", POD),
            ("new.yaml", &POD.replace("100m", "250m")),
        ],
    );
    let report = json(
        &[
            "--before",
            &format!("{folder}/old.yaml"),
            &format!("{folder}/new.yaml"),
        ],
        "",
    );
    let change = ["what", "subject", "before", "after"].map(|field| &report["changes"][0][field]);
    assert_eq!(change, ["requests.cpu", "default", "100m", "250m"]);
}

#[test]
fn utf_16_is_read_as_powershell_writes_it() {
    let bytes: Vec<u8> = format!("\u{feff}{}", POD.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(
        json(&[], bytes)["totals"]["steady"]["requests.memory"],
        "128Mi"
    );
}

#[test]
fn a_name_cannot_command_the_terminal() {
    for format in ["text", "markdown", "csv", "policy", "json"] {
        let (_, printed) = podfit(
            &["--output", format],
            POD.replace("{name: api}", r#"{name: "a\e[2Jb", namespace: "\e]0;x\a"}"#),
        );
        assert!(
            !printed.contains(['\u{1b}', '\u{7}']) && printed.contains("]0;x"),
            "{format}: {printed}"
        );
    }
}

#[test]
fn before_reviews_a_change() {
    let old = folder("before", &[("api.yaml", POD)]);
    let new = POD.replace("100m", "250m");
    let change = &json(&["--before", &old], &new)["changes"][0];
    assert_eq!(
        ["what", "subject", "before", "after"].map(|key| &change[key]),
        ["requests.cpu", "default", "100m", "250m"]
    );
    let (code, markdown) = podfit(&["--before", &old, "--output", "markdown"], &new);
    assert!(
        code == 0 && markdown.contains("| `requests.cpu` in all | 0.1 | 0.25 | +0.15 (+150%) |"),
        "{markdown}"
    );
    assert_eq!(podfit(&["--before", "-"], POD).0, 2);
}
