//! Any text as a link's fragment, and an analysis under whatever settings it gives.
#![no_main]

use podfit::fuzzing::open_link;
use podfit::{Source, analyze};

libfuzzer_sys::fuzz_target!(|fragment: &str| {
    let (mut sources, settings) = open_link(fragment);
    sources.push(Source::new("shop.yaml", include_str!("../../static/examples/shop.yaml")));
    analyze(&sources, &settings);
});
