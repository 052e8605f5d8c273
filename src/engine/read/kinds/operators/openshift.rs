//! OpenShift's DeploymentConfig.

use std::rc::Rc;

use crate::engine::model::{Body, Count, Inventory, Portion, Spanned, Update, Workload};
use crate::engine::read::fields::{Decoder, pod};
use crate::engine::read::kinds::built_in::deployment::portion;
use crate::engine::read::syntax::Node;

pub fn deployment_config<'a>(d: &mut Decoder<'a>, spec: Node<'a>, _: &mut Inventory) -> Body {
    // Unlike a Deployment's, its `replicas` has no default.
    let replicas = d.int32(spec.get("replicas")).unwrap_or(Spanned {
        value: 0,
        span: d.meta.span,
    });
    Body::Workload(Rc::new(Workload {
        count: Count::Replicas(Some(replicas)),
        update: strategy(d, spec.get("strategy")),
        template: pod::template(d, spec.get("template"), "spec.template.spec"),
        intermediate: Some("count/replicationcontrollers"),
        min_ready_seconds: d
            .int32(spec.get("minReadySeconds"))
            .map_or(0, |seconds| seconds.value),
        ..Workload::default()
    }))
}

fn strategy<'a>(d: &mut Decoder<'a>, strategy: Node<'a>) -> Update {
    if matches!(strategy.get("type").str(), Some("Recreate" | "Custom")) {
        return Update::InPlace;
    }
    let [surge, unavailable] =
        ["maxSurge", "maxUnavailable"].map(|key| portion(d, strategy.at(&["rollingParams", key])));
    // A bound that is given alone leaves the other at 0, unless it is 0 itself.
    let beside = |other: Option<Spanned<Portion>>| {
        let other =
            other.filter(|other| !matches!(other.value, Portion::Pods(0) | Portion::Percent(0)))?;
        Some(Spanned {
            value: Portion::Pods(0),
            ..other
        })
    };
    Update::Rolling {
        surge: surge.or(beside(unavailable)),
        unavailable: unavailable.or(beside(surge)),
    }
}
