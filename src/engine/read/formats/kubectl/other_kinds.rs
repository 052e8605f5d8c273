//! Described objects that run no pods: claims, Services, classes, and what a quota only counts.

use std::rc::Rc;

use super::outline::Field;
use super::output::Output;
use super::{scheduling, storage};
use crate::engine::model::{
    Body, Bound, Budget, BudgetStatus, Claim, NotCounted, Portion, PriorityClass, Service,
};

/// The kind is not printed, so each is told by a field of its own.
#[rustfmt::skip]
const COUNTED_KINDS: [(&str, &str, &str); 7] = [
    ("Image pull secrets", "", "ServiceAccount"),
    ("Subsets", "", "Endpoints"),
    ("Default backend", "networking.k8s.io", "Ingress"),
    ("Created on", "networking.k8s.io", "NetworkPolicy"),
    ("AddressType", "discovery.k8s.io", "EndpointSlice"),
    ("Type", "", "Secret"),
    ("Data", "", "ConfigMap"),
];

/// False if it is none of these kinds.
pub fn read(output: &mut Output, described: Field) -> bool {
    // A copy from the middle of a pod's description has some of the same fields.
    if !described.has("Name") {
        return false;
    }
    if described.has("Volume") && described.has("StorageClass") {
        read_claim(output, described);
    } else if described.has("Type") && described.has("Selector") {
        read_service(output, described);
    } else if described.has("Min available") || described.has("Max unavailable") {
        read_budget(output, described);
    } else if described.has("GlobalDefault") {
        let class = PriorityClass {
            value: described.get("Value").number().unwrap_or(0),
            global_default: described.get("GlobalDefault").is_true(),
            never_preempts: described.get("PreemptionPolicy").value() == Some("Never"),
        };
        let meta = output.cluster_meta("scheduling.k8s.io", "PriorityClass", described);
        output.add(meta, Body::PriorityClass(class));
    } else if described.has("IsDefaultClass") {
        storage::read_class(output, described);
    } else if described.has("Reclaim Policy") {
        storage::read_volume(output, described);
    } else {
        return read_counted(output, described);
    }
    true
}

/// kubectl prints the capacity of a bound claim, and never what a claim requests.
fn read_claim(output: &mut Output, described: Field) {
    let meta = output.meta("", "PersistentVolumeClaim", described);
    let mut claim = Claim {
        name: meta.name.clone(),
        class: described.get("StorageClass").value().map(str::to_owned),
        is_for_many_nodes: storage::is_for_many_nodes(described),
        volume: described.get("Volume").value().map(str::to_owned),
        span: meta.span,
        ..Claim::default()
    };
    match output.field_amount("storage", described.get("Capacity")) {
        // A claim that names its volume prints 0 until it is bound.
        Some(size) if size.text != "0" => claim.requests.entries.push(size),
        _ => output.leave_out(meta.span, NotCounted::ClaimSize(meta.name.clone())),
    }
    output.add(meta, Body::Claim(Rc::new(claim)));
}

fn read_service(output: &mut Output, described: Field) {
    let service = Service {
        is_load_balancer: described.get("Type").value() == Some("LoadBalancer"),
        node_ports: described.all("NodePort").count() as u64,
    };
    output.add(
        output.meta("", "Service", described),
        Body::Service(service),
    );
}

fn read_budget(output: &mut Output, described: Field) {
    let portion = |name| {
        let text = described.get(name).value()?;
        let number = text.trim_end_matches('%').parse::<i32>().ok()?.into();
        Some(if text.ends_with('%') {
            Portion::Percent(number)
        } else {
            Portion::Pods(number)
        })
    };
    let min_available = portion("Min available").map(Bound::MinAvailable);
    let status = described.get("Status");
    // An empty selector is printed as `<none>`, and a missing one as `<unset>`.
    let selector = match described.get("Selector").line.field() {
        None | Some((_, "<unset>")) => None,
        Some((_, text)) => Some(scheduling::selector(text)),
    };
    let budget = Budget {
        selector,
        bound: min_available.or(portion("Max unavailable").map(Bound::MaxUnavailable)),
        status: BudgetStatus::new(status.get("Total").number(), status.get("Current").number()),
        ..Budget::default()
    };
    let meta = output.meta("policy", "PodDisruptionBudget", described);
    output.add(meta, Body::Budget(Rc::new(budget)));
}

fn read_counted(output: &mut Output, described: Field) -> bool {
    let is_kind = |(field, _, kind): &&(&str, &str, &str)| {
        described.has(field) && (*kind != "Secret" || described.has("Data"))
    };
    let Some((_, group, kind)) = COUNTED_KINDS.iter().find(is_kind) else {
        return false;
    };
    output.add(output.meta(group, kind, described), Body::Counted);
    true
}
