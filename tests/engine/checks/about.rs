//! What is printed with no input.

use super::{POD, Repository, Run};

#[test]
fn explain_prints_a_rules_page_in_the_chosen_language() {
    let folder = Repository::new("explain", &[(".podfit.yaml", "lang: fr\n")]);
    let page = [
        "memory-millibytes",
        "memory: ",
        "`podfit/ignore: memory-millibytes`",
    ];
    folder
        .run("--explain memory-millibytes -o markdown")
        .shows(0, &page);
    folder.run("--explain syntax").shows(0, &["Pour ignorer"]);
    folder
        .run("--explain syntax --lang en")
        .shows(0, &["To ignore"]);
    folder
        .run("--explain memory-milibytes")
        .shows(2, &["memory-millibytes"]);
}

#[test]
fn completions_and_the_manual_know_the_flags() {
    let folder = Repository::new("manual", &[]);
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        folder
            .run(&format!("--completions {shell}"))
            .shows(0, &["only-new"]);
    }
    folder
        .run("--completions bash")
        .shows(0, &["quota-exceeded", "sarif"]);
    folder
        .run("--man")
        .shows(0, &[".TH podfit 1", r"\-\-only\-new", "Exit codes"]);
    let schema = folder.run("--config-schema").json();
    assert_eq!(schema["properties"]["failOn"]["enum"][1], "warning");
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_the_usage_and_is_not_waited_on() {
    let terminal = std::fs::File::open("/dev/ptmx").unwrap();
    let folder = Repository::new("usage", &[]);
    Run::of(folder.command("").stdin(terminal)).shows(2, &["Usage: podfit"]);
}

#[test]
fn an_empty_pipe_is_told_once_and_plainly() {
    let folder = Repository::new("empty-pipe", &[("pod.yaml", POD)]);
    assert_eq!(
        folder.run("").out,
        "✖ Error: Nothing to count (no-input)\n  \
         stdin:1  There are no manifests here. If a command was to print them, check whether it failed.\n"
    );
    folder
        .run("pod.yaml -")
        .shows(1, &["stdin:1  It has no manifests."]);
}
