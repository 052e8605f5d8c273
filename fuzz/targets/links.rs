//! Any text as a link's fragment, and an analysis under whatever settings it gives.
#![no_main]

use podfit::fuzzing::Link;
use podfit::{Source, analyze};

libfuzzer_sys::fuzz_target!(|fragment: &str| {
    let link = Link::parse(fragment);
    let mut sources = link.sources("manifest");
    sources.extend(link.rules.map(|rules| rules.source));
    sources.push(Source::new("shop.yaml", include_str!("../../static/examples/shop.yaml")));
    analyze(&sources, &link.settings);
});
