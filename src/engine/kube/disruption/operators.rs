//! The PodDisruptionBudgets that operators make.

use std::rc::Rc;

use crate::engine::kube::Cluster;
use crate::engine::model::{Body, Bound, Budget, Meta, Object, Portion, Selector};

/// Adds those that the input lacks. Each stands where its workload does.
pub fn add_operators_budgets(cluster: &mut Cluster) {
    for workload in &cluster.workloads {
        let Some(name) = &workload.spec.own_budget else {
            continue;
        };
        let namespace = &cluster.namespaces[workload.namespace].name;
        let mut known = cluster.budgets.iter();
        if known.any(|(home, object)| home == namespace && object.meta.name == *name) {
            continue;
        }
        let budget = Budget {
            selector: Some(Selector::of(&workload.spec.template.labels)),
            bound: Some(Bound::MinAvailable(Portion::Pods(1))),
            ..Budget::default()
        };
        let object = Object {
            meta: Meta {
                kind: "PodDisruptionBudget".to_owned(),
                name: name.clone(),
                span: workload.object.meta.span,
                ..Meta::default()
            },
            body: Body::Budget(Rc::new(budget)),
            field_errors: Vec::new(),
        };
        cluster.budgets.push((namespace.clone(), Rc::new(object)));
    }
}
