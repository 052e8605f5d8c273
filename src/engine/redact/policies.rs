//! Makes house rules of the policies and nodes in a text.

use crate::engine::model::Body;
use crate::engine::read::read;
use crate::engine::source::{HOUSE_RULES, Source};

/// The trimmed `sources` with those documents moved to the house rules, which come last. None if there are none to move.
pub fn lift(sources: &[Source]) -> Option<Vec<Source>> {
    let (rules, own): (Vec<_>, Vec<_>) = sources.iter().partition(|source| source.is_house_rules());
    let mut policies: Vec<&str> = rules.iter().map(|rules| rules.text.as_str()).collect();
    let mut lifted = Vec::new();
    for source in own {
        let mut others = Vec::new();
        for document in source.text.split("---\n") {
            if is_policy(document) {
                &mut policies
            } else {
                &mut others
            }
            .push(document);
        }
        lifted.push(Source::new(&source.name, others.join("---\n")));
    }
    lifted.push(Source::new(HOUSE_RULES, policies.join("---\n")));
    (policies.len() > rules.len()).then_some(lifted)
}

fn is_policy(document: &str) -> bool {
    let objects = read(&[Source::new("", document)]).inventory.objects;
    let is_standing = |body: &Body| {
        matches!(
            body,
            Body::LimitRange(_)
                | Body::Quota(_)
                | Body::Node(_)
                | Body::Pool(_)
                | Body::RuntimeClass(_)
                | Body::PriorityClass(_)
        )
    };
    !objects.is_empty() && objects.iter().all(|object| is_standing(&object.body))
}
