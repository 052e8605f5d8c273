//! The Prometheus operator's flags, which size the reloaders in every pod that it makes.

use std::rc::Rc;

use crate::engine::model::{Body, Inventory, Labels, Requirements, Side, Span, WrittenQuantity};
use crate::engine::quantity::Quantity;

pub fn apply_reloader_flags(inventory: &mut Inventory) {
    let mut workloads = inventory
        .objects
        .iter()
        .filter_map(|object| object.workload());
    let Some(operator) = workloads.rfind(|workload| !workload.reloader_flags.0.is_empty()) else {
        return;
    };
    let flags = operator.reloader_flags.clone();
    for object in &mut inventory.objects {
        if object.meta.group == "monitoring.coreos.com"
            && let Body::Workload(workload) = &mut Rc::make_mut(object).body
        {
            for container in &mut Rc::make_mut(workload).template.containers {
                if matches!(
                    container.name.as_str(),
                    "config-reloader" | "init-config-reloader"
                ) {
                    resize(&mut container.resources, &flags);
                }
            }
        }
    }
}

/// A flag replaces a default, and a flag of 0 takes it away.
fn resize(resources: &mut Requirements, flags: &Labels) {
    for (side, ending) in [(Side::Requests, "request"), (Side::Limits, "limit")] {
        resources.side_mut(side).entries.retain_mut(|entry| {
            let flag = flags.get(&format!("{}-{ending}", entry.name));
            match flag.map(str::parse::<Quantity>) {
                Some(Ok(amount)) if entry.span == Span::NOWHERE => {
                    *entry = WrittenQuantity::derived(&entry.name, amount, Span::NOWHERE);
                    !amount.is_zero()
                }
                _ => true,
            }
        });
    }
}
