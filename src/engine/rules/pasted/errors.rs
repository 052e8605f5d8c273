//! A cluster's own error sentences, explained.

use foldhash::HashSet;

use crate::engine::advise::overrun;
use crate::engine::facts::Facts;
use crate::engine::model::{
    NoteKind, OutOfRange, Overrun, PastedError, PastedErrorKind, RangeBound, RequiredScope, Side,
    Span,
};
use crate::engine::quantity::{Decimal, Dimension};
use crate::text::{Language, Phrase};

pub struct Explained<'a> {
    pub pasted_error: &'a PastedError,
    pub span: Span,
    /// What is wrong, and by how much.
    pub headline: Phrase,
    pub advice: Vec<Phrase>,
}

type ReasonMessage = fn(Language, u64) -> Phrase;

/// Words of the scheduler's reasons, the most telling first.
const REASONS: [(&str, ReasonMessage); 9] = [
    ("Too many pods", Language::pasted_nodes_full),
    ("taint", Language::pasted_nodes_tainted),
    ("olume", Language::pasted_nodes_volume),
    ("anti-affinity", Language::pasted_nodes_anti_affinity),
    ("pod affinity", Language::pasted_nodes_affinity),
    ("selector", Language::pasted_nodes_selector),
    ("were unschedulable", Language::pasted_nodes_cordoned),
    ("free ports", Language::pasted_nodes_ports),
    ("topology spread", Language::pasted_nodes_spread),
];

/// Those of one rule, or all. A controller repeats its error, so equal ones count once.
pub fn each_once<'a>(facts: &'a Facts, rule: Option<&str>) -> Vec<Explained<'a>> {
    let language = facts.settings.language;
    let mut seen = HashSet::default();
    let mut list = Vec::new();
    for note in &facts.reading.inventory.notes {
        let NoteKind::PastedError(pasted_error) = &note.kind else {
            continue;
        };
        if rule.is_some_and(|rule| rule != rule_of(&pasted_error.kind)) {
            continue;
        }
        let (headline, advice) = explain(language, &pasted_error.kind);
        let whole_text = language.sentences(advice.iter().chain([&headline]).cloned());
        if seen.insert(whole_text.to_string()) {
            list.push(Explained {
                pasted_error,
                span: note.span,
                headline,
                advice,
            });
        }
    }
    list
}

fn rule_of(kind: &PastedErrorKind) -> &'static str {
    match kind {
        PastedErrorKind::QuotaExceeded { .. } | PastedErrorKind::NoQuotaForScopes(_) => {
            "quota-exceeded"
        }
        PastedErrorKind::MustSpecify { .. } => "quota-must-specify",
        PastedErrorKind::OutOfRange(_) => "limitrange-violation",
        PastedErrorKind::RequestAboveLimit { .. } => "request-above-limit",
        PastedErrorKind::Unschedulable { .. } => "unschedulable",
    }
}

fn explain(language: Language, kind: &PastedErrorKind) -> (Phrase, Vec<Phrase>) {
    match kind {
        PastedErrorKind::QuotaExceeded { quota, keys } => exceeded(language, quota, keys),
        PastedErrorKind::NoQuotaForScopes(scopes) => no_quota_for_scopes(language, scopes),
        PastedErrorKind::MustSpecify { quota, keys } => {
            let lack = |(key, containers): &(String, Vec<String>)| match containers.len() {
                0 => language.pasted_specify_somewhere(key),
                _ => language
                    .pasted_specify_in(key, &language.names(containers.iter().map(String::as_str))),
            };
            (
                language.sentences(keys.iter().map(lack)),
                vec![
                    language.pasted_specify_why(quota),
                    language.pasted_specify_default(),
                ],
            )
        }
        PastedErrorKind::OutOfRange(violation) => (
            out_of_range(language, violation),
            vec![language.pasted_range_advice()],
        ),
        PastedErrorKind::RequestAboveLimit {
            resource,
            request,
            limit: None,
        } => (
            language.pasted_above_some_limit(resource, &request.to_string()),
            vec![language.pasted_above_limit_advice()],
        ),
        PastedErrorKind::RequestAboveLimit {
            resource,
            request,
            limit: Some(limit),
        } => {
            let of = |amount| (resource.as_str(), amount);
            let headline = language.pasted_above_limit(
                resource,
                &request.to_string(),
                of(*request - *limit),
                &limit.to_string(),
            );
            (headline, vec![language.pasted_above_limit_advice()])
        }
        PastedErrorKind::Unschedulable { nodes, reasons } => {
            let mut advice: Vec<Phrase> = reasons
                .iter()
                .map(|(nodes, reason)| scheduler_reason(language, *nodes, reason))
                .collect();
            advice.push(language.pasted_nodes_advice());
            (language.pasted_nodes_none(*nodes), advice)
        }
    }
}

fn exceeded(language: Language, quota: &str, keys: &[Overrun]) -> (Phrase, Vec<Phrase>) {
    let mut headlines = Vec::new();
    let mut advice = Vec::new();
    for own in keys {
        let key = own.key.as_str();
        let of = |amount| (key, amount);
        let short = overrun::shortfall(own);
        let needed = overrun::needed(own, 1);
        let room = overrun::room(own);
        headlines.push(language.pasted_quota_raise(
            quota,
            of(short),
            key,
            of(own.hard),
            of(needed),
        ));
        advice.push(language.pasted_quota_each(of(own.requested), key));
        if room.is_positive() && Dimension::of(key) != Dimension::Count {
            advice.push(language.pasted_quota_shrink(key, of(room)));
        }
    }
    advice.push(language.pasted_quota_whole());
    (language.sentences(headlines), advice)
}

fn no_quota_for_scopes(language: Language, scopes: &[RequiredScope]) -> (Phrase, Vec<Phrase>) {
    let mut advice = Vec::new();
    for scope in scopes {
        let mut expression = format!("scopeName: {}, operator: {}", scope.name, scope.operator);
        if !scope.values.is_empty() {
            expression += &format!(", values: [{}]", scope.values.join(", "));
        }
        let selector = format!("scopeSelector: {{matchExpressions: [{{{expression}}}]}}");
        advice.push(language.scopes_add_quota(&selector));
        match scope.name.as_str() {
            "PriorityClass" => advice.push(language.scopes_change_class()),
            "CrossNamespacePodAffinity" => advice.push(language.scopes_change_affinity()),
            _ => {}
        }
    }
    let names = language.codes(scopes.iter().map(|scope| scope.name.as_str()));
    (language.scopes_no_quota(&names), advice)
}

fn out_of_range(language: Language, violation: &OutOfRange) -> Phrase {
    let OutOfRange {
        bound,
        resource,
        per,
        allowed,
        side,
        found,
    } = violation;
    let key = format!("{}.{resource}", side.key());
    let of = |amount| (resource.as_str(), amount);
    match (bound, *found) {
        (RangeBound::Min, Some(found)) => {
            language.pasted_range_below(&key, of(found), of(*allowed - found), of(*allowed), per)
        }
        (RangeBound::Max, Some(found)) => {
            language.pasted_range_above(&key, of(found), of(found - *allowed), of(*allowed), per)
        }
        (RangeBound::Min, None) => language.pasted_range_needs_min(&key, of(*allowed), per),
        (RangeBound::Max, None) => language.pasted_range_needs_max(&key, of(*allowed), per),
        (RangeBound::Ratio, Some(found)) => language.pasted_range_ratio(
            resource,
            Decimal::exact(found),
            Decimal::exact(*allowed),
            per,
        ),
        (RangeBound::Ratio, None) => {
            let both = Side::BOTH.map(|side| format!("{}.{resource}", side.key()));
            language.pasted_range_needs_both(&both[0], &both[1], Decimal::exact(*allowed), per)
        }
    }
}

fn scheduler_reason(language: Language, nodes: u64, reason: &str) -> Phrase {
    if let Some(resource) = reason.strip_prefix("Insufficient ") {
        return language.pasted_nodes_short(nodes, resource);
    }
    match REASONS.iter().find(|(words, _)| reason.contains(words)) {
        Some((_, message)) => message(language, nodes),
        None => language.pasted_nodes_other(nodes, reason),
    }
}
