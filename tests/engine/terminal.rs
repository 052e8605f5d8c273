//! What the command line prints for a person.

use std::fs;
use std::path::Path;
use std::process::Command;

const POD: &str = "
apiVersion: v1
kind: Pod
metadata: {name: api}
spec:
  containers:
  - {name: app, image: app, resources: {requests: {cpu: 1, memory: 1G}, limits: {memory: 1G}}}
";

/// What is printed for a file with this name.
fn text(file: &str, arguments: &[&str], environment: &[(&str, &str)]) -> String {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    fs::write(folder.join(file), POD).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_podfit"))
        .current_dir(folder)
        .arg(file)
        .args(arguments)
        .env_clear()
        .envs(environment.iter().copied())
        .output()
        .unwrap();
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn notes_are_counted_unless_they_are_asked_for() {
    let brief = text("notes.yaml", &[], &[]);
    assert!(brief.contains("1 note is not shown."), "{brief}");
    assert!(!brief.contains("(almost-guaranteed)"));
    assert!(text("notes.yaml", &["--verbose"], &[]).contains("(almost-guaranteed)"));
}

#[test]
fn colour_is_for_terminals_and_yields_to_no_color() {
    let has_colour = |environment| text("colour.yaml", &[], environment).contains('\u{1b}');
    assert!(!has_colour(&[]));
    assert!(has_colour(&[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[cfg(unix)]
#[test]
fn a_file_name_is_printed_as_text() {
    let printed = text("a\u{1b}[2Jb.yaml", &[], &[("CLICOLOR_FORCE", "1")]);
    assert!(printed.contains("a\u{fffd}[2Jb.yaml:7"), "{printed}");
}
