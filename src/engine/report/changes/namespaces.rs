//! What changes in each namespace: its totals, its verdict, its quotas and its LimitRanges.

use super::table::{Table, Value};
use crate::engine::advise::compare::{Pair, differing, pair_by};
use crate::engine::kube::Cluster;
use crate::engine::model::{Body, Object, Quota};
use crate::engine::quantity::Amounts;
use crate::engine::report::namespace::NamespaceReport;
use crate::engine::report::verdict::Tone;

pub fn totals_and_verdicts(table: &mut Table, namespaces: [&[NamespaceReport]; 2]) {
    for pair in pair_by(namespaces, |namespace| namespace.name.clone()) {
        if let Some(namespace) = pair[1].or(pair[0]) {
            totals(table, &namespace.name, pair);
            verdict(table, &namespace.name, pair);
        }
    }
}

fn totals(table: &mut Table, name: &str, pair: Pair<&NamespaceReport>) {
    let nothing = Amounts::default();
    let totals = pair.map(|namespace| namespace.map_or(&nothing, |namespace| &namespace.steady));
    for (key, amounts) in differing(totals) {
        let amounts = amounts.map(|amount| Some(amount.unwrap_or_default()));
        if amounts[0] == amounts[1] {
            continue;
        }
        let lacks_limit = pair.map(|namespace| {
            let mut resources = namespace.iter().flat_map(|namespace| &namespace.unbounded);
            resources.any(|resource| key.strip_prefix("limits.") == Some(resource))
        });
        table.record(key, name, None, amounts.map(Value::of));
        table.sums(
            name,
            table.language.compare_total(key),
            key,
            amounts,
            lacks_limit,
        );
    }
}

fn verdict(table: &mut Table, name: &str, pair: Pair<&NamespaceReport>) {
    let [before, after] = pair.map(|namespace| {
        let namespace = namespace?;
        Some((namespace.verdict.as_ref()?, namespace.upgrade))
    });
    let Some((verdict, upgrade)) = after else {
        return;
    };
    if before == after {
        return;
    }
    let language = table.language;
    let mut sentences = vec![language.compare_verdict(name, &verdict.message)];
    if let Some((old, old_upgrade)) = before
        && (old.tone, old_upgrade) != (verdict.tone, upgrade)
    {
        sentences.push(language.compare_verdict_before(&old.message));
    }
    table.note(verdict.tone, language.sentences(sentences));
}

pub fn policies(table: &mut Table, clusters: [&Cluster; 2]) {
    let language = table.language;
    for pair in pair_by(clusters.map(policies_of), |(id, _)| id.clone()) {
        let id = match &pair {
            [None, Some((id, _))] => {
                table.note(Tone::Neutral, language.compare_policy_added(id));
                id
            }
            [Some((id, _)), None] => {
                table.note(Tone::Warning, language.compare_policy_removed(id));
                id
            }
            [_, Some((id, _))] => id,
            [None, None] => continue,
        };
        let objects = pair
            .each_ref()
            .map(|policy| policy.as_ref().map(|(_, object)| *object));
        let what = if id.starts_with("LimitRange") {
            "limitRange"
        } else {
            "quota"
        };
        let [before, after] = objects.map(|object| object.map(amounts_of).unwrap_or_default());
        for (key, amounts) in differing([&before, &after]) {
            table.record(what, id, Some(key), amounts.map(Value::of));
            let resource = key.rsplit(' ').next().unwrap_or(key);
            table.amounts(id, language.compare_field(key), resource, amounts);
        }
        let scopes = objects.map(|object| match &object?.body {
            Body::Quota(quota) => scopes_of(quota),
            _ => None,
        });
        table.texts(id, language.compare_field("scopes"), scopes);
    }
}

/// Each quota and LimitRange, after its `Kind/namespace/name`.
fn policies_of(cluster: &Cluster) -> Vec<(String, &Object)> {
    let mut policies = Vec::new();
    for namespace in &cluster.namespaces {
        let quotas = namespace.quotas.iter().map(|quota| &*quota.object);
        let limit_ranges = namespace.limit_ranges.iter().map(|range| &*range.object);
        for object in quotas.chain(limit_ranges) {
            let id = format!(
                "{}/{}/{}",
                object.meta.kind, namespace.name, object.meta.name
            );
            policies.push((id, object));
        }
    }
    policies
}

/// A quota's `hard`, or a LimitRange's amounts under keys such as `Container max cpu`.
fn amounts_of(policy: &Object) -> Amounts {
    let limit_range = match &policy.body {
        Body::Quota(quota) => return quota.hard.amounts(),
        Body::LimitRange(limit_range) => limit_range,
        _ => return Amounts::default(),
    };
    let mut amounts = Amounts::default();
    for item in &limit_range.items {
        for (field, list) in [
            ("min", &item.min),
            ("max", &item.max),
            ("default", &item.default),
            ("defaultRequest", &item.default_request),
            ("maxLimitRequestRatio", &item.max_ratio),
        ] {
            for (resource, amount) in list.amounts().iter() {
                amounts.set(format!("{} {field} {resource}", item.subject.value), amount);
            }
        }
    }
    amounts
}

fn scopes_of(quota: &Quota) -> Option<String> {
    let mut scopes = Vec::new();
    for scope in &quota.scopes {
        let mut words = vec![scope.name.as_str()];
        words.extend(scope.operator.as_deref());
        words.extend(scope.values.iter().map(String::as_str));
        scopes.push(words.join(" "));
    }
    if scopes.is_empty() {
        return None;
    }
    scopes.sort_unstable();
    Some(scopes.join(", "))
}
