//! All that is kept of an environment or a command line: the settings of a language runtime.

use super::words::is_figure;

/// Variables whose whole value is an amount.
const AMOUNT_VARIABLES: [&str; 2] = ["GOMEMLIMIT", "GOMAXPROCS"];

/// Variables that a runtime reads itself. The name decides which of two settings wins.
const OPTION_VARIABLES: [&str; 4] = [
    "JAVA_TOOL_OPTIONS",
    "JDK_JAVA_OPTIONS",
    "_JAVA_OPTIONS",
    "NODE_OPTIONS",
];

/// It stands for any variable that only a start script reads.
const SCRIPT_VARIABLE: &str = "OPTIONS";

const FLAG_STARTS: [&str; 9] = [
    "-Xm",
    "-XX:Max",
    "-XX:MinHeap",
    "-XX:InitialHeap",
    "-XX:ActiveProcessorCount",
    "--max-old",
    "--max_old",
    "--max-semi",
    "--max_semi",
];

pub fn variable_name(name: &str) -> &str {
    if AMOUNT_VARIABLES.contains(&name) || OPTION_VARIABLES.contains(&name) {
        name
    } else {
        SCRIPT_VARIABLE
    }
}

/// The settings in the value of `variable`, or with an empty name in an argument. Perhaps none.
pub fn settings(variable: &str, value: &str) -> String {
    if AMOUNT_VARIABLES.contains(&variable) && is_figure(value) {
        return value.to_owned();
    }
    let mut flags = Vec::new();
    for word in value.split(|c: char| c.is_whitespace() || "\"';,\\".contains(c)) {
        // A script's `JAVA_OPTS=-Xmx1g` is one word.
        let word = word.find("=-").map_or(word, |at| &word[at + 1..]);
        let amount = word.trim_start_matches(|c: char| !c.is_ascii_digit());
        if FLAG_STARTS.iter().any(|start| word.starts_with(start)) && is_figure(amount) {
            flags.push(word);
        }
    }
    flags.join(" ")
}
