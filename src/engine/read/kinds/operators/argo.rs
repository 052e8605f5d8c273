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
    let (update, step_surges) = strategy(d, spec);
    Body::Workload(Rc::new(Workload {
        count: Count::Replicas(d.int32(spec.get("replicas"))),
        update,
        step_surges,
        template: pod::template(d, spec.get("template"), "spec.template.spec"),
        template_source: template_source.map(Box::new),
        intermediate: Some("count/replicasets.apps"),
        min_ready_seconds: d
            .int32(spec.get("minReadySeconds"))
            .map_or(0, |seconds| seconds.value),
        ..Workload::default()
    }))
}

/// With the workload's `step_surges`.
fn strategy<'a>(d: &mut Decoder<'a>, spec: Node<'a>) -> (Update, Vec<(i64, i64)>) {
    let strategy = spec.get("strategy");
    let canary = strategy.get("canary");
    let replicas = number(spec.get("replicas")).unwrap_or(1).max(1);
    let steps = steps(canary);
    let mut surges = Vec::new();
    let update = if strategy.get("blueGreen").exists() {
        Update::SideBySide
    } else if canary.get("trafficRouting").is_null() {
        let surge = portion(d, canary.get("maxSurge"));
        let may_surge = !matches!(
            surge.map(|own| own.value),
            Some(Portion::Pods(0) | Portion::Percent(0))
        );
        for step in steps.iter().filter(|step| step.experiment > 0) {
            let spare = may_surge && takes_spare_pod(replicas, step.weight.min(100));
            surges.push((0, step.experiment + i64::from(spare)));
        }
        let unavailable = portion(d, canary.get("maxUnavailable"));
        Update::Rolling { surge, unavailable }
    } else if canary.get("dynamicStableScale").bool() == Some(true) {
        let widest = |replicas| widest_step(canary, &steps, replicas);
        surges.push((0, widest(replicas)));
        // A percentage, since an autoscaler may change the count. Both sets round up, so it may be
        // more than any step's weight.
        let percent = |replicas| (widest(replicas) - 1) * 100 / replicas + 1;
        let percent = percent(replicas).max(percent(replicas.max(100)));
        let bound = |value| Some(canary.key().spanned(value));
        Update::Rolling {
            surge: bound(Portion::Percent(percent)),
            unavailable: bound(Portion::Pods(0)),
        }
    } else {
        // The stable set keeps all of its pods.
        let (full_weight, least_pods) = routing_bounds(canary);
        for step in &steps {
            if let Some(count) = step.held_count {
                surges.push((0, count + step.experiment));
            } else if step.weight > 0 {
                surges.push(((step.weight * 100 - 1) / full_weight + 1, step.experiment));
                surges.push((0, least_pods + step.experiment));
            } else {
                surges.push((0, step.experiment));
            }
        }
        Update::SideBySide
    };
    (update, surges)
}

fn number(node: Node) -> Option<i64> {
    node.int().map(|value| value.clamp(0, i32::MAX.into()))
}

/// How a canary stands during one of its steps.
struct Step {
    /// The canary's share of the traffic.
    traffic: i64,
    /// Its share of the replicas. `setCanaryScale` holds that, or its count, whatever its traffic.
    weight: i64,
    held_count: Option<i64>,
    /// The pods that run beside both sets, whatever `maxSurge` says.
    experiment: i64,
}

fn steps(canary: Node) -> Vec<Step> {
    let mut steps = Vec::new();
    let (mut traffic, mut held_count, mut held_weight) = (0, None, None);
    for step in canary.get("steps").items() {
        let scale = step.get("setCanaryScale");
        if scale.is_map() {
            held_count = number(scale.get("replicas"));
            held_weight = number(scale.get("weight"));
        }
        traffic = number(step.get("setWeight")).unwrap_or(traffic);
        let templates = step.at(&["experiment", "templates"]).items();
        let pods = templates.map(|own| number(own.get("replicas")).unwrap_or(1));
        steps.push(Step {
            traffic,
            weight: held_count.map_or(held_weight.unwrap_or(traffic), |_| 0),
            held_count,
            experiment: pods.sum::<i64>().min(i32::MAX.into()),
        });
    }
    steps
}

/// The weight of all traffic, and the fewest pods of a set that has any.
fn routing_bounds(canary: Node) -> (i64, i64) {
    let full_weight = number(canary.at(&["trafficRouting", "maxTrafficWeight"]));
    let least_pods = number(canary.get("minPodsPerReplicaSet"));
    (full_weight.unwrap_or(100).max(1), least_pods.unwrap_or(0))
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

/// With `dynamicStableScale`, the stable set shrinks only once the traffic has left it. This is
/// the most pods that the two sets exceed the replicas by.
fn widest_step(canary: Node, steps: &[Step], replicas: i64) -> i64 {
    let (full_weight, least_pods) = routing_bounds(canary);
    let pods = |weight: i64| match weight.min(full_weight) {
        ..=0 => 0,
        weight => ((weight * replicas + full_weight - 1) / full_weight).max(least_pods),
    };
    let (mut traffic, mut most) = (0, 0);
    for step in steps {
        let stable = pods(full_weight - step.weight.min(traffic));
        most = most.max(step.held_count.unwrap_or(pods(step.weight)) + stable + step.experiment);
        traffic = step.traffic;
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
