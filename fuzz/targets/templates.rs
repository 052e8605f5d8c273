//! Any text as a chart's template, with what follows its first NUL as the values and a `--set`.
#![no_main]

use podfit::fuzzing::render_template;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let mut parts = input.splitn(3, '\0');
    let template = parts.next().unwrap_or_default();
    let values = parts.next().unwrap_or(include_str!("../../tests/charts/probe/values.yaml"));
    render_template(template, values, parts.next().unwrap_or_default());
});
