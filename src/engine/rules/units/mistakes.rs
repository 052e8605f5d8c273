//! What the unit rules share: finding the written amounts that have a mistake, and reporting them.

use crate::engine::advise::change::Change;
use crate::engine::facts::Facts;
use crate::engine::kube::WorkloadState;
use crate::engine::model::{Body, LimitItem, Object, Side, WrittenQuantity};
use crate::engine::quantity::{
    Decimal, Dimension, Format, Mistake, MistakeKind, Quantity, diagnose, only_reading,
};
use crate::engine::rules::Findings;
use crate::engine::rules::fix::{Editor, Fix, correct_resources};
use crate::text::{Language, Phrase};

/// Below this, the number before an `M` or a `G` is no likely count of millicores.
const MIN_LIKELY_MILLICORES: u64 = 50;

/// Where an amount is written.
#[derive(Clone, Copy)]
enum Site<'a> {
    /// In the `resources` of a container, or with no container of the pod.
    Resources(&'a WorkloadState, Option<usize>, Side),
    /// In a workload's claims or overhead.
    Workload(&'a WorkloadState),
    Other(&'a Object),
}

/// Reports every amount whose mistake is of one of `kinds`.
pub fn report(facts: &Facts, findings: &mut Findings, kinds: &[MistakeKind]) {
    let language = facts.settings.language;
    for_each_amount(facts, &mut |site, written| {
        let Some(mistake) = mistake_in(written) else {
            return;
        };
        let workload = match site {
            Site::Resources(workload, ..) | Site::Workload(workload) => Some(workload),
            Site::Other(object) if is_meant(object, written, mistake.kind) => return,
            Site::Other(_) => None,
        };
        if !kinds.contains(&mistake.kind) || !findings.is_first_at(written.span) {
            return;
        }
        let message = explain(
            language,
            &written.text,
            Dimension::of(&written.name),
            &mistake,
        );
        findings
            .add(written.span, workload, message)
            .fixes(fixes(facts, site, written, &mistake))
            .reasons(written.value.err().map(|error| error.to_string()));
    });
}

fn for_each_amount<'a>(facts: &'a Facts, visit: &mut dyn FnMut(Site<'a>, &'a WrittenQuantity)) {
    let mut visit_all = |site, entries: &'a [WrittenQuantity]| {
        for written in entries {
            visit(site, written);
        }
    };
    for workload in facts.counted() {
        let template = &workload.spec.template;
        let containers = (0..workload.pod.containers.len()).map(Some);
        for container in containers.chain([None]) {
            let Some(requirements) = workload.written_resources(container) else {
                continue;
            };
            for side in Side::BOTH {
                visit_all(
                    Site::Resources(workload, container, side),
                    &requirements.side(side).entries,
                );
            }
        }
        for claim in workload
            .spec
            .claims
            .iter()
            .chain(&template.ephemeral_claims)
        {
            visit_all(Site::Workload(workload), &claim.requests.entries);
        }
        visit_all(Site::Workload(workload), &template.overhead.entries);
    }
    for object in &facts.reading.inventory.objects {
        if !matches!(object.body, Body::Workload(_)) {
            for list in object.body.resource_lists() {
                visit_all(Site::Other(object), &list.entries);
            }
        }
    }
}

/// It is so far from what was meant that whatever else goes wrong with the amount has this cause.
pub fn is_serious_mistake(written: &WrittenQuantity) -> bool {
    use MistakeKind::{BareCores, DecimalSuffix, Fractional};
    mistake_in(written)
        .is_some_and(|mistake| !matches!(mistake.kind, DecimalSuffix | Fractional | BareCores))
}

fn mistake_in(written: &WrittenQuantity) -> Option<Mistake> {
    let dimension = Dimension::of(&written.name);
    // Nearly every amount leaves here, before any text is looked at.
    if let Ok(value) = written.value
        && !value.overflows_kubernetes()
    {
        let is_usual = match dimension {
            Dimension::Bytes => value.format() == Format::Binary && value.is_whole(),
            Dimension::Cores | Dimension::Count => value < Quantity::from_units(10),
        };
        if is_usual || !written.editable {
            return None;
        }
    }
    let mistake = diagnose(&written.text, dimension)?;
    // Disks are sold in decimal units.
    if mistake.kind == MistakeKind::DecimalSuffix && !written.name.ends_with("memory") {
        return None;
    }
    Some(mistake)
}

/// What would be a mistake in a container can be right in a policy or on a node.
fn is_meant(object: &Object, written: &WrittenQuantity, kind: MistakeKind) -> bool {
    if written.value.is_err() {
        return false;
    }
    let is_many_cores =
        kind == MistakeKind::CpuSizeSuffix && is_printed_core_count(object, written);
    match &object.body {
        Body::Quota(_) => kind == MistakeKind::BareCores || is_many_cores,
        Body::LimitRange(range) => {
            let is_it = |entry: &WrittenQuantity| entry.span == written.span;
            let is_ratio = |item: &LimitItem| item.max_ratio.entries.iter().any(is_it);
            let is_max = |item: &LimitItem| item.max.entries.iter().any(is_it);
            range.items.iter().any(is_ratio) || (is_many_cores && range.items.iter().any(is_max))
        }
        Body::KarpenterPool(_) => kind == MistakeKind::BareCores || written.text.ends_with('k'),
        Body::Node(_) => true,
        _ => false,
    }
}

/// The server prints a cap of 90,000 cores as `90k`, and one of a million as `1M`.
fn is_printed_core_count(object: &Object, written: &WrittenQuantity) -> bool {
    let text = written.text.trim();
    if text.ends_with('k') {
        return true;
    }
    let number = text
        .strip_suffix(['M', 'G', 'T', 'P', 'E'])
        .map(str::parse::<u64>);
    object.meta.live && matches!(number, Some(Ok(..MIN_LIKELY_MILLICORES)))
}

/// One fix for each correction, the likeliest first.
fn fixes(facts: &Facts, site: Site, written: &WrittenQuantity, mistake: &Mistake) -> Vec<Fix> {
    let mut fixes = Vec::new();
    if !written.editable {
        return fixes;
    }
    for (rank, text) in mistake.corrections.iter().enumerate() {
        let title = facts.settings.language.fix_write(text);
        if let Site::Resources(workload, container, side) = site {
            let change = Change::new(container, side, &written.name, text);
            fixes.extend(correct_pair(facts, workload, change, rank, title));
        } else {
            let mut editor = Editor::everywhere(facts);
            if editor.set_scalar(written.span, text).is_some() {
                fixes.extend(editor.finish(title));
            }
        }
    }
    if let [only] = &mut fixes[..] {
        only.automatic = only_respells(facts, site, written, only);
    }
    fixes
}

/// Whether `fix` does nothing but write the one reading of this amount, and perhaps of its request
/// or limit. One that also picks a unit, or raises a limit or a quota, is the user's to choose.
fn only_respells(facts: &Facts, site: Site, written: &WrittenQuantity, fix: &Fix) -> bool {
    // A cap that Kubernetes takes may be meant to be out of reach, and lowering it stops pods.
    if matches!(site, Site::Other(_)) && written.value.is_ok() {
        return false;
    }
    let mut amounts = vec![written];
    if let Site::Resources(workload, container, _) = site {
        amounts.extend(
            Side::BOTH
                .into_iter()
                .filter_map(|side| workload.written(container, side, &written.name))
                .filter(|other| other.span != written.span),
        );
    }
    let mut editor = Editor::everywhere(facts);
    for amount in amounts {
        if let Some(text) = only_reading(&amount.text, Dimension::of(&amount.name)) {
            editor.set_scalar(amount.span, &text);
        }
    }
    let respelling = editor.finish(Phrase::default());
    respelling.is_some_and(|respelling| respelling.edits == fix.edits)
}

/// A request and its limit are corrected together, so that the request does not end up above the
/// limit. `rank` is that of the change among its mistake's corrections.
fn correct_pair(
    facts: &Facts,
    workload: &WorkloadState,
    change: Change,
    rank: usize,
    title: Phrase,
) -> Option<Fix> {
    let other_side = match change.side {
        Side::Requests => Side::Limits,
        Side::Limits => Side::Requests,
    };
    let with_other_side = |text: &str| {
        let other = Change::new(change.container, other_side, &change.resource, text);
        vec![change.clone(), other]
    };
    let other_mistake = workload
        .written(change.container, other_side, &change.resource)
        .and_then(mistake_in);
    let other_corrections = other_mistake.map_or(Vec::new(), |mistake| mistake.corrections);

    let mut attempts = vec![
        match other_corrections.get(rank).or(other_corrections.first()) {
            Some(text) => with_other_side(text),
            None => vec![change.clone()],
        },
    ];
    if change.side == Side::Requests {
        // Failing that, the limit is raised to the corrected request.
        attempts.push(with_other_side(&change.text));
    }
    attempts
        .iter()
        .find_map(|changes| correct_resources(facts, workload, changes, title.clone()))
}

/// What is wrong with `text`, what will happen, and what to write instead.
fn explain(language: Language, text: &str, dimension: Dimension, mistake: &Mistake) -> Phrase {
    let value: Quantity = text.parse().unwrap_or_default();
    let best = mistake.corrections.first().map_or("", String::as_str);
    let shown: String = text.chars().take(40).collect();
    let wrong = match mistake.kind {
        MistakeKind::Invalid if text.contains(['“', '”', '‘', '’']) => {
            language.slip_curly_quotes(&shown)
        }
        MistakeKind::Invalid if text.trim().is_empty() => language.slip_empty(),
        MistakeKind::Invalid => language.slip_invalid(&shown),
        MistakeKind::Overflow => language.slip_overflow(&shown),
        MistakeKind::Millibytes => language.slip_millibytes(&shown, Decimal::exact(value)),
        MistakeKind::BareBytes => language.slip_bare_bytes(&shown, Decimal::exact(value)),
        MistakeKind::DecimalSuffix => {
            let binary = best.parse().unwrap_or_default();
            language.slip_decimal_suffix(
                &shown,
                value,
                Decimal::percent(binary - value, binary, 1),
                best,
            )
        }
        MistakeKind::Fractional => language.slip_fractional(&shown, &value.stored().to_string()),
        MistakeKind::CpuSizeSuffix => language.slip_cpu_size_suffix(&shown, value),
        MistakeKind::BareCores => language.slip_bare_cores(&shown, value),
    };
    let instead = match (&mistake.corrections[..], dimension) {
        _ if mistake.kind == MistakeKind::DecimalSuffix => return wrong,
        ([only], _) => language.slip_write(only),
        ([first, second, ..], _) => language.slip_write_either(first, second),
        ([], Dimension::Cores) => language.slip_write_cores(),
        ([], Dimension::Bytes) => language.slip_write_size(),
        ([], Dimension::Count) => language.slip_write_number(),
    };
    language.two_sentences(&wrong, &instead)
}
