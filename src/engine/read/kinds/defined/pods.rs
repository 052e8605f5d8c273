//! Reads an object by the definition of its kind: a workload for each of its sets of pods.

use std::rc::Rc;

use foldhash::HashSet;

use super::containers::{claims, containers};
use super::lookup::{MAX_ITEMS, Scope};
use super::template::template;
use crate::engine::model::{
    Autoscaler, Body, Count, Coverage, FieldError, Guess, Inventory, Lookup, Meta, Metric, NoPods,
    NotCounted, Object, PodSet, Portion, Reference, Role, RunsAs, Spanned, Update, Workload,
    WorkloadKind,
};
use crate::engine::read::fields::Decoder;
use crate::engine::read::fields::parts::bounded_name;
use crate::engine::read::kinds::built_in::deployment::{portion, strategy as read_strategy};
use crate::engine::read::syntax::Node;

/// Stands between an object's name and the name of one of its parts. No name may hold it.
pub const PART_MARK: char = ':';

/// The kind of the autoscaler that stands for part of an object.
pub const OWN_AUTOSCALER: &str = "PodAutoscaler";

/// Arithmetic that paths cannot express. It takes the object and the set's name.
pub type Adjust = for<'a> fn(&mut Decoder<'a>, Node<'a>, &str, &mut Workload);

pub fn read<'a>(
    kind: &WorkloadKind,
    adjust: Option<Adjust>,
    d: Decoder<'a>,
    object: Node<'a>,
    found: &mut Inventory,
) -> Coverage {
    let whole = Scope::of(object);
    let mut sets = Vec::new();
    for set in &kind.pods {
        sets.extend(
            whole
                .instances(&set.part)
                .into_iter()
                .map(|scope| (set, scope)),
        );
    }
    let mut is_complete = !whole.any_holds(&kind.incomplete_when) && sets.len() <= MAX_ITEMS;
    sets.truncate(MAX_ITEMS);

    let mut names = HashSet::default();
    for (index, &(set, scope)) in sets.iter().enumerate() {
        is_complete &= !scope.any_holds(&set.incomplete_when);
        let mut own = Decoder::new(object, d.meta.clone());
        let mut workload = workload(&mut own, scope, set);
        workload.operator = Some(kind.operator.clone());
        let range = autoscaler_range(&mut own, scope, set);
        if range.is_none() && set.is_unbounded {
            workload.guess = Some(Guess::OnDemand);
        }
        if let Some(adjust) = adjust {
            adjust(&mut own, object, &set.part.name, &mut workload);
        }
        if !workload
            .template
            .containers
            .iter()
            .any(|own| own.role == Role::Regular)
        {
            is_complete = false;
            continue;
        }
        if index == 0 {
            own.field_errors.extend_from_slice(&d.field_errors);
        }
        if sets.len() > 1 {
            let mut name = set_name(scope, set);
            if name.is_empty() || !names.insert(name.clone()) {
                name += &index.to_string();
            }
            own.meta.name = format!("{}{PART_MARK}{name}", bounded_name(&d.meta.name));
        }
        if let Some((min, max)) = range {
            found.objects.push(autoscaler(&own.meta, min, max));
        }
        found
            .objects
            .push(own.finish(Body::Workload(Rc::new(workload))));
    }

    let coverage = if !is_complete && kind.pods.is_empty() {
        let (kind, name) = (bounded_name(&d.meta.kind), bounded_name(&d.meta.name));
        Coverage::NotCounted(NotCounted::UnknownKind { kind, name })
    } else if !is_complete {
        in_part(&d.meta)
    } else if sets.is_empty() {
        Coverage::NoPods(NoPods::Kind)
    } else {
        Coverage::Counted
    };
    if found
        .objects
        .last()
        .is_none_or(|last| last.meta.span != d.meta.span)
    {
        found.objects.push(d.finish(Body::Counted));
    }
    coverage
}

pub fn in_part(meta: &Meta) -> Coverage {
    let (kind, name) = (bounded_name(&meta.kind), bounded_name(&meta.name));
    Coverage::NotCounted(NotCounted::InPart { kind, name })
}

fn set_name(scope: Scope, set: &PodSet) -> String {
    match scope.item_name(&set.part) {
        Some(item) if set.part.name.is_empty() => bounded_name(item),
        Some(item) => format!("{}-{}", bounded_name(item), set.part.name),
        None => set.part.name.clone(),
    }
}

fn workload<'a>(d: &mut Decoder<'a>, scope: Scope<'a>, set: &PodSet) -> Workload {
    let mut template = template(d, scope, set);
    let written = std::mem::take(&mut template.containers);
    template.containers = containers(d, scope, &set.containers, written);
    let mut workload = Workload {
        template,
        claims: claims(d, scope, &set.storage),
        idle: scope.any_holds(&set.suspended_when),
        temporary: set.runs_as == Some(RunsAs::Job),
        guess: Some(Guess::OperatorDefaults),
        ..Workload::default()
    };
    let surge = rolling_bound(d, scope, &set.max_surge);
    let unavailable = rolling_bound(d, scope, &set.max_unavailable);
    (workload.update, workload.intermediate) = match set.runs_as {
        Some(RunsAs::Deployment | RunsAs::DaemonSet) => {
            (Update::Rolling { surge, unavailable }, None)
        }
        Some(RunsAs::StatefulSet) => (Update::InPlace, Some("count/statefulsets.apps")),
        Some(RunsAs::Pods) => (Update::InPlace, None),
        Some(RunsAs::Job) => (Update::Never, None),
        Some(RunsAs::BlueGreen) => (Update::SideBySide, None),
        None if surge.is_some() || unavailable.is_some() => {
            (Update::Rolling { surge, unavailable }, None)
        }
        None => (Update::Unknown, None),
    };
    if let Some(strategy) = scope.find(&set.strategy) {
        let in_place = if set.runs_as == Some(RunsAs::DaemonSet) {
            "OnDelete"
        } else {
            "Recreate"
        };
        workload.update = read_strategy(d, strategy, "v1.DeploymentStrategy", in_place);
    }
    if scope.any_holds(&set.recreated_when) {
        workload.update = Update::InPlace;
    }
    // The operator has its own schema, which need not be a pod's in every detail.
    d.field_errors.retain(FieldError::hides_resources);

    if set.runs_as == Some(RunsAs::DaemonSet) {
        workload.count = Count::PerNode;
        return workload;
    }
    let replicas = number(d, scope, &set.replicas);
    if replicas.is_none() && !set.replicas.paths.is_empty() {
        workload.guess = Some(Guess::Fragment);
    }
    let replicas = replicas.unwrap_or(Spanned {
        value: 1,
        span: d.meta.span,
    });
    workload.count = Count::Replicas(Some(pods(d, scope, set, replicas)));
    if let Some(budget) = &set.lone_pod_budget
        && replicas.value == 1
        && scope.meets(budget)
    {
        workload.own_budget = Some(budget.name.replace("{name}", &bounded_name(&d.meta.name)));
    }
    if set.is_autoscaled {
        let times = number(d, scope, &set.times);
        workload.pods_per_group = Some(times.map_or(1, |times| times.value.max(0)));
    }
    workload
}

fn number<'a>(d: &mut Decoder<'a>, scope: Scope<'a>, lookup: &Lookup) -> Option<Spanned<i64>> {
    match scope.find(lookup) {
        Some(node) => match node.text().map(str::parse::<i32>) {
            Some(Ok(value)) => Some(node.spanned(value.into())),
            _ => d.int32(node),
        },
        None => Some(Spanned {
            value: lookup.default.as_ref()?.parse().ok()?,
            span: d.meta.span,
        }),
    }
}

fn rolling_bound<'a>(
    d: &mut Decoder<'a>,
    scope: Scope<'a>,
    lookup: &Lookup,
) -> Option<Spanned<Portion>> {
    if let Some(node) = scope.find(lookup) {
        return portion(d, node);
    }
    let default = lookup.default.as_ref()?;
    let value = match default.strip_suffix('%') {
        Some(percent) => Portion::Percent(percent.parse().ok()?),
        None => Portion::Pods(default.parse().ok()?),
    };
    let span = d.meta.span;
    Some(Spanned { value, span })
}

/// The pods that a number of replicas stands for.
fn pods<'a>(
    d: &mut Decoder<'a>,
    scope: Scope<'a>,
    set: &PodSet,
    replicas: Spanned<i64>,
) -> Spanned<i64> {
    let mut value_or =
        |lookup: &Lookup, default: i64| number(d, scope, lookup).map_or(default, |own| own.value);
    let each = replicas.value.max(value_or(&set.at_least, 0));
    let each = each.min(value_or(&set.at_most, i64::MAX)) + value_or(&set.plus, 0);
    let value = each.max(0).saturating_mul(value_or(&set.times, 1).max(0));
    Spanned { value, ..replicas }
}

fn autoscaler_range<'a>(
    d: &mut Decoder<'a>,
    scope: Scope<'a>,
    set: &PodSet,
) -> Option<(Spanned<i64>, Spanned<i64>)> {
    let max = number(d, scope, &set.max_replicas).filter(|max| max.value > 0)?;
    let min = number(d, scope, &set.min_replicas).unwrap_or(Spanned { value: 0, ..max });
    let max = Spanned {
        value: max.value.max(min.value),
        ..max
    };
    Some((pods(d, scope, set, min), pods(d, scope, set, max)))
}

/// For a kind that is its own autoscaler.
pub fn autoscaler(meta: &Meta, min: Spanned<i64>, max: Spanned<i64>) -> Rc<Object> {
    let autoscaler = Autoscaler {
        target: Reference {
            kind: meta.kind.clone(),
            name: meta.name.clone(),
        },
        min: Some(min),
        max: Some(max),
        scales_to_zero: true,
        metrics: vec![Metric::Other],
    };
    Rc::new(Object {
        meta: Meta {
            kind: OWN_AUTOSCALER.to_owned(),
            features: Vec::new(),
            ..meta.clone()
        },
        body: Body::Autoscaler(Rc::new(autoscaler)),
        field_errors: Vec::new(),
    })
}
