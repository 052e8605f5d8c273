//! What the unit rules share: finding each written amount, saying what is wrong with it, and correcting it.

use crate::engine::advise::change::Change;
use crate::engine::facts::Facts;
use crate::engine::kube::WorkloadState;
use crate::engine::model::{Body, Object, Side, WrittenQuantity};
use crate::engine::quantity::{
    Decimal, Dimension, Format, Mistake, MistakeKind, Quantity, diagnose,
};
use crate::engine::rules::Findings;
use crate::engine::rules::fix::{Editor, Fix, change_resources};
use crate::text::{Language, Phrase};

pub fn report(facts: &Facts, findings: &mut Findings, kinds: &[MistakeKind]) {
    let language = facts.settings.language;
    let mut consider = |written: &WrittenQuantity,
                        slip: Option<Mistake>,
                        workload,
                        fix: &dyn Fn(usize, &str, Phrase) -> Option<Fix>| {
        let Some(slip) =
            slip.filter(|slip| kinds.contains(&slip.kind) && findings.is_first_at(written.span))
        else {
            return;
        };
        let fixes = slip
            .corrections
            .iter()
            .enumerate()
            .filter_map(|(rank, text)| fix(rank, text, language.fix_write(text)));
        let finding = findings.add(
            written.span,
            workload,
            explain(language, &written.text, Dimension::of(&written.name), &slip),
        );
        finding
            .fixes(fixes.filter(|_| written.editable))
            .reasons(written.value.err().map(|error| error.to_string()));
    };
    let alone = |written: &WrittenQuantity, text: &str, title| {
        let mut editor = Editor::new(facts);
        editor.set_scalar(written.span, text)?;
        editor.finish(title)
    };

    for workload in facts
        .cluster
        .workloads
        .iter()
        .filter(|workload| !workload.left_out)
    {
        let template = &workload.spec.template;
        let containers = (0..workload.pod.containers.len())
            .filter_map(|at| Some((Some(at), &workload.written_container(at)?.resources)));
        for (container, requirements) in
            containers.chain(template.resources.as_deref().map(|level| (None, level)))
        {
            for side in Side::BOTH {
                for written in &requirements.side(side).entries {
                    let fix = |rank, text: &str, title| {
                        correct(
                            facts,
                            workload,
                            Change::new(container, side, &written.name, text),
                            rank,
                            title,
                        )
                    };
                    consider(written, slip_in(written), Some(workload), &fix);
                }
            }
        }
        let claims = workload
            .spec
            .claims
            .iter()
            .chain(&template.ephemeral_claims)
            .map(|claim| &claim.requests);
        for written in claims
            .chain([&template.overhead])
            .flat_map(|list| &list.entries)
        {
            consider(
                written,
                slip_in(written),
                Some(workload),
                &|_, text, title| alone(written, text, title),
            );
        }
    }
    for object in facts
        .reading
        .inventory
        .objects
        .iter()
        .filter(|object| !matches!(object.body, Body::Workload(_)))
    {
        for written in object
            .body
            .resource_lists()
            .into_iter()
            .flat_map(|list| &list.entries)
        {
            consider(
                written,
                slip_in_policy(object, written),
                None,
                &|_, text, title| alone(written, text, title),
            );
        }
    }
}

/// It is so far from what was meant that whatever else goes wrong with the amount has this one cause.
pub fn is_serious_mistake(written: &WrittenQuantity) -> bool {
    slip_in(written).is_some_and(|slip| {
        !matches!(
            slip.kind,
            MistakeKind::DecimalSuffix | MistakeKind::Fractional | MistakeKind::BareCores
        )
    })
}

fn slip_in(written: &WrittenQuantity) -> Option<Mistake> {
    let dimension = Dimension::of(&written.name);
    // Nearly every amount leaves here, before any text is looked at.
    let is_usual = written.value.is_ok_and(|value| match dimension {
        _ if value.overflows_kubernetes() => false,
        Dimension::Bytes => {
            (value.format() == Format::Binary && value.is_whole()) || !written.editable
        }
        Dimension::Cores | Dimension::Count => {
            value < Quantity::from_units(10) || !written.editable
        }
    });
    let slip = if is_usual {
        None
    } else {
        diagnose(&written.text, dimension)
    };
    // Disks are sold in decimal units.
    slip.filter(|slip| slip.kind != MistakeKind::DecimalSuffix || written.name.ends_with("memory"))
}

fn slip_in_policy(object: &Object, written: &WrittenQuantity) -> Option<Mistake> {
    let slip = slip_in(written)?;
    let is_sound = match &object.body {
        Body::Quota(_) => slip.kind == MistakeKind::BareCores,
        Body::LimitRange(limit_range) => limit_range.items.iter().any(|item| {
            item.max_ratio
                .entries
                .iter()
                .any(|ratio| ratio.span == written.span)
        }),
        Body::Node(_) => true,
        _ => false,
    };
    (!is_sound || written.value.is_err()).then_some(slip)
}

/// A request and its limit are corrected together, so that the request does not end above the limit.
fn correct(
    facts: &Facts,
    workload: &WorkloadState,
    change: Change,
    rank: usize,
    title: Phrase,
) -> Option<Fix> {
    let other_side = if change.side == Side::Requests {
        Side::Limits
    } else {
        Side::Requests
    };
    let other = |text: &str| Change {
        side: other_side,
        text: text.to_owned(),
        ..change.clone()
    };
    let other_slip = workload
        .written(change.container, other_side, &change.resource)
        .and_then(slip_in);
    let other_corrected = other_slip.and_then(|slip| {
        slip.corrections
            .get(rank)
            .or(slip.corrections.first())
            .map(|text| other(text))
    });
    let limit_raised = (change.side == Side::Requests).then(|| other(&change.text));
    let alone = other_corrected.is_none().then(|| vec![change.clone()]);
    let together = other_corrected
        .into_iter()
        .chain(limit_raised)
        .map(|other| vec![change.clone(), other]);
    alone
        .into_iter()
        .chain(together)
        .find_map(|changes| change_resources(facts, workload, &changes, title.clone()))
}

/// What is wrong with `text`, what will happen, and what to write instead.
fn explain(language: Language, text: &str, dimension: Dimension, slip: &Mistake) -> Phrase {
    let value: Quantity = text.parse().unwrap_or_default();
    let best = slip.corrections.first().map_or("", String::as_str);
    let shown: String = text.chars().take(40).collect();
    let wrong = match slip.kind {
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
    let instead = match (&slip.corrections[..], dimension) {
        _ if slip.kind == MistakeKind::DecimalSuffix => return wrong,
        ([only], _) => language.slip_write(only),
        ([first, second, ..], _) => language.slip_write_either(first, second),
        ([], Dimension::Cores) => language.slip_write_cores(),
        ([], Dimension::Bytes) => language.slip_write_size(),
        ([], Dimension::Count) => language.slip_write_number(),
    };
    language.two_sentences(&wrong, &instead)
}
