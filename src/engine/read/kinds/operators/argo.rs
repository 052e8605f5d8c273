//! Argo Rollouts.

use std::rc::Rc;

use foldhash::HashMap;

use crate::engine::model::{
    Body, Count, Coverage, Inventory, NotCounted, Object, Portion, ReadError, ReadErrorKind,
    Reference, Span, Spanned, TemplateSource, Update, Workload,
};
use crate::engine::read::fields::{Decoder, pod};
use crate::engine::read::kinds::built_in::deployment::portion;
use crate::engine::read::syntax::Node;

pub fn rollout<'a>(d: &mut Decoder<'a>, spec: Node<'a>, _: &mut Inventory) -> Body {
    let source = spec.get("workloadRef");
    let template_source = d.text(source.get("name")).map(|name| TemplateSource {
        workload: Reference {
            kind: d
                .text(source.get("kind"))
                .unwrap_or_else(|| "Deployment".to_owned()),
            name,
        },
        is_scaled_down: matches!(
            source.get("scaleDown").str(),
            Some("onsuccess" | "progressively")
        ),
    });
    Body::Workload(Rc::new(Workload {
        count: Count::Replicas(d.int32(spec.get("replicas"))),
        update: strategy(d, spec),
        template: pod::template(d, spec.get("template"), "spec.template.spec"),
        template_source: template_source.map(Box::new),
        intermediate: Some("count/replicasets.apps"),
        min_ready_seconds: d
            .int32(spec.get("minReadySeconds"))
            .map_or(0, |seconds| seconds.value),
        ..Workload::default()
    }))
}

fn strategy<'a>(d: &mut Decoder<'a>, spec: Node<'a>) -> Update {
    let strategy = spec.get("strategy");
    let canary = strategy.get("canary");
    let replicas = spec
        .get("replicas")
        .int()
        .unwrap_or(1)
        .clamp(1, i32::MAX.into());
    let is_routed = !canary.get("trafficRouting").is_null();
    if is_routed && canary.get("dynamicStableScale").bool() == Some(true) {
        let widest = surge_percent(canary, replicas);
        let bound = |value| Some(canary.key().spanned(value));
        Update::Rolling {
            surge: bound(Portion::Percent(widest)),
            unavailable: bound(Portion::Pods(0)),
        }
    } else if is_routed || strategy.get("blueGreen").exists() {
        Update::SideBySide
    } else {
        let surge = portion(d, canary.get("maxSurge"));
        Update::Rolling {
            surge: surge_with_experiments(canary, replicas, surge),
            unavailable: portion(d, canary.get("maxUnavailable")),
        }
    }
}

fn number(node: Node) -> Option<i64> {
    node.int().map(|value| value.clamp(0, i32::MAX.into()))
}

/// A step's experiment runs beside the stable and the canary set, whatever `maxSurge` says.
fn experiment_pods(step: Node) -> i64 {
    let templates = step.at(&["experiment", "templates"]).items();
    let pods: i64 = templates
        .map(|own| number(own.get("replicas")).unwrap_or(1))
        .sum();
    pods.min(i32::MAX.into())
}

/// `maxSurge`, raised where an experiment needs more.
fn surge_with_experiments(
    canary: Node,
    replicas: i64,
    surge: Option<Spanned<Portion>>,
) -> Option<Spanned<Portion>> {
    let written = surge.map_or(Portion::Percent(25), |surge| surge.value);
    let allowed = match written {
        Portion::Pods(pods) => pods,
        Portion::Percent(percent) => (replicas * percent + 99) / 100,
    };
    let (mut weight, mut most) = (0, 0);
    for step in canary.get("steps").items() {
        weight = number(step.get("setWeight")).unwrap_or(weight).min(100);
        let spare = allowed > 0 && takes_spare_pod(replicas, weight);
        most = most.max(experiment_pods(step) + i64::from(spare));
    }
    if most <= allowed || allowed < 0 {
        return surge;
    }
    Some(canary.key().spanned(match written {
        Portion::Percent(1..) => Portion::Percent((most - 1) * 100 / replicas + 1),
        _ => Portion::Pods(most),
    }))
}

/// Without traffic routing, a canary has one pod more if that comes closer to its weight.
fn takes_spare_pod(replicas: i64, weight: i64) -> bool {
    let (down, up) = (replicas * weight / 100, (replicas * weight + 99) / 100);
    let miss = |total: i64| {
        let is_tied = total * weight % 100 == 50;
        let of = |canary: i64, is_allowed: bool| match is_allowed {
            true => ((canary * 100) as f64 / total as f64 - weight as f64).abs(),
            false => f64::INFINITY,
        };
        of(up, up < total).min(of(down, down > 0 && !is_tied))
    };
    down != up && miss(replicas + 1) < miss(replicas)
}

/// The surge as a percentage, since an autoscaler may change the count. Both sets round up, so
/// that may be more than any step's weight.
fn surge_percent(canary: Node, replicas: i64) -> i64 {
    let least_percent = |replicas: i64| (widest_step(canary, replicas) - 1) * 100 / replicas + 1;
    least_percent(replicas).max(least_percent(replicas.max(100)))
}

/// With `dynamicStableScale`, the stable set shrinks only once the traffic has left it. This is
/// the most pods that the two sets exceed the replicas by.
fn widest_step(canary: Node, replicas: i64) -> i64 {
    let full_weight = number(canary.at(&["trafficRouting", "maxTrafficWeight"]));
    let full_weight = full_weight.unwrap_or(100).max(1);
    let least_pods = number(canary.get("minPodsPerReplicaSet")).unwrap_or(0);
    let pods = |weight: i64| match weight.min(full_weight) {
        ..=0 => 0,
        weight => ((weight * replicas + full_weight - 1) / full_weight).max(least_pods),
    };
    let (mut traffic, mut most) = (0, 0);
    // `setCanaryScale` holds the canary at a count or a weight, whatever its traffic.
    let (mut held_count, mut held_weight) = (None, None);
    for step in canary.get("steps").items() {
        let scale = step.get("setCanaryScale");
        if scale.is_map() {
            held_count = number(scale.get("replicas"));
            held_weight = number(scale.get("weight"));
        }
        let next = number(step.get("setWeight")).unwrap_or(traffic);
        // While the canary is held at a count, the stable set keeps all of its pods.
        let weight = held_count.map_or(held_weight.unwrap_or(next), |_| 0);
        let stable = pods(full_weight - weight.min(traffic));
        most = most.max(held_count.unwrap_or(pods(weight)) + stable + experiment_pods(step));
        traffic = next;
    }
    most.max(replicas + pods(full_weight - traffic)) - replicas
}

/// Gives each Rollout with a `workloadRef` the template of the workload that it names.
pub fn resolve_references(inventory: &mut Inventory) {
    if !inventory
        .objects
        .iter()
        .any(|object| source_of(object).is_some())
    {
        return;
    }
    let objects = inventory.objects.clone();
    let workloads = objects
        .iter()
        .enumerate()
        .filter(|(_, object)| object.workload().is_some());
    let mut places: HashMap<_, usize> = workloads
        .map(|(at, own)| {
            (
                (
                    own.meta.namespace.as_deref(),
                    own.meta.kind.as_str(),
                    own.meta.name.as_str(),
                ),
                at,
            )
        })
        .collect();
    for (at, rollout) in objects.iter().enumerate().rev() {
        let Some(source) = source_of(rollout) else {
            continue;
        };
        let Reference { kind, name } = &source.workload;
        // Two Rollouts would fight over one workload, so it goes to the last.
        let mut place = |namespace| places.remove(&(namespace, kind.as_str(), name.as_str()));
        let Some(from) = place(rollout.meta.namespace.as_deref()).or_else(|| place(None)) else {
            let kind = ReadErrorKind::MissingTemplate {
                name: rollout.meta.name.clone(),
                source: source.workload.clone(),
            };
            inventory.errors.push(ReadError {
                span: rollout.meta.span,
                kind,
            });
            inventory.settle(rollout.meta.span, Coverage::NotCounted(NotCounted::Error));
            Rc::make_mut(&mut inventory.objects[at]).body = Body::Counted;
            continue;
        };
        let template = objects[from]
            .workload()
            .map(|source| source.template.clone())
            .unwrap_or_default();
        change(&mut inventory.objects[at], &|rollout| {
            rollout.template = template.clone()
        });
        if source.is_scaled_down {
            let none = Count::Replicas(Some(Spanned {
                value: 0,
                span: Span::NOWHERE,
            }));
            change(&mut inventory.objects[from], &|source| {
                source.count = none.clone()
            });
        }
    }
}

fn source_of(object: &Object) -> Option<&TemplateSource> {
    object.workload()?.template_source.as_deref()
}

fn change(object: &mut Rc<Object>, change: &dyn Fn(&mut Workload)) {
    if let Body::Workload(workload) = &mut Rc::make_mut(object).body {
        change(Rc::make_mut(workload));
    }
}
