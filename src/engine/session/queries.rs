//! The queries that can cross from the page, by name.

use crate::engine::facts::Facts;
use crate::engine::query::Query;
use crate::engine::{redact, report};

type Answerer = fn(&Facts, &[u8]) -> Option<Vec<u8>>;

const QUERIES: &[(&str, Answerer)] = &[
    entry::<redact::Redact>(),
    entry::<report::Explain>(),
    entry::<report::RenderedYaml>(),
    entry::<report::runtime::Inspect>(),
    entry::<report::runtime::Pressure>(),
    entry::<report::runtime::RightSize>(),
    entry::<Option<report::nodes::AboutNodes>>(),
    entry::<report::HowManyFit>(),
    entry::<report::MakeGuaranteed>(),
    entry::<report::WhyThisMuch>(),
];

/// Both the query and its answer are in postcard.
pub fn answer(facts: &Facts, name: &str, query: &[u8]) -> Option<Vec<u8>> {
    let (_, answer) = QUERIES.iter().find(|(own, _)| *own == name)?;
    answer(facts, query)
}

const fn entry<Q: Query>() -> (&'static str, Answerer) {
    (Q::NAME, |facts, bytes| {
        let query: Q = postcard::from_bytes(bytes).ok()?;
        postcard::to_allocvec(&query.answer(facts)).ok()
    })
}
