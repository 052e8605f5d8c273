//! A PodDisruptionBudget.

use std::rc::Rc;

use super::deployment::portion;
use crate::engine::model::{Body, Bound, Budget, BudgetStatus, Portion};
use crate::engine::read::fields::Decoder;
use crate::engine::read::fields::scheduling::{label_selector, one_of};
use crate::engine::read::syntax::Node;

const FIELDS: &[&str] = &[
    "selector",
    "minAvailable",
    "maxUnavailable",
    "unhealthyPodEvictionPolicy",
];

pub fn read<'a>(d: &mut Decoder<'a>, object: Node<'a>) -> Body {
    let spec = d.spec(object, "v1.PodDisruptionBudgetSpec", FIELDS);
    let (min, max) = (spec.get("minAvailable"), spec.get("maxUnavailable"));
    if !min.is_null() && !max.is_null() {
        let rule = "minAvailable and maxUnavailable cannot be both set";
        d.invalid(spec, &format!("Invalid value: {rule}"));
    }
    let min_available = checked_portion(d, min).map(Bound::MinAvailable);
    let max_unavailable = checked_portion(d, max).map(Bound::MaxUnavailable);
    let stated = if min.is_null() { max } else { min };
    let policy = spec.get("unhealthyPodEvictionPolicy");
    let status = object.get("status");
    Body::Budget(Rc::new(Budget {
        selector: label_selector(d, spec.get("selector")),
        bound: min_available.or(max_unavailable),
        entry: (!stated.is_null()).then(|| stated.block()),
        evicts_unhealthy: one_of(d, policy, &["AlwaysAllow", "IfHealthyBudget"]) == "AlwaysAllow",
        status: BudgetStatus::new(
            status.get("expectedPods").int(),
            status.get("currentHealthy").int(),
        ),
    }))
}

fn checked_portion<'a>(d: &mut Decoder<'a>, node: Node<'a>) -> Option<Portion> {
    let portion = portion(d, node)?.value;
    match portion {
        Portion::Pods(pods @ ..0) => d.invalid(
            node,
            &format!("Invalid value: {pods}: must be greater than or equal to 0"),
        ),
        Portion::Percent(percent @ 101..) => d.invalid(
            node,
            &format!("Invalid value: \"{percent}%\": must not be greater than 100%"),
        ),
        _ => {}
    }
    Some(portion)
}
