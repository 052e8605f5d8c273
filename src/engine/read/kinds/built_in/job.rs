//! A Job.

use std::rc::Rc;

use crate::engine::model::{Body, Count, Workload};
use crate::engine::read::fields::{Decoder, pod};
use crate::engine::read::syntax::Node;

#[rustfmt::skip]
const FIELDS: &[&str] = &[
    "template", "parallelism", "completions", "suspend", "activeDeadlineSeconds", "backoffLimit",
    "backoffLimitPerIndex", "completionMode", "managedBy", "manualSelector", "maxFailedIndexes", "podFailurePolicy",
    "podReplacementPolicy", "selector", "successPolicy", "ttlSecondsAfterFinished",
];

pub fn read<'a>(d: &mut Decoder<'a>, object: Node<'a>) -> Body {
    let (spec, status) = (d.unchecked_spec(object), object.get("status"));
    let mut workload = run(d, spec, "spec.template.spec");
    if let Count::Run { succeeded, .. } = &mut workload.count {
        *succeeded = d
            .int32(status.get("succeeded"))
            .map_or(0, |pods| pods.value);
    }
    workload.idle |= status.get("conditions").items().any(has_ended);
    Body::Workload(Rc::new(workload))
}

/// One run of a Job's spec. `path` is that of the pod spec inside it.
pub fn run<'a>(d: &mut Decoder<'a>, spec: Node<'a>, path: &'static str) -> Workload {
    let spec = d.fields(spec, "v1.JobSpec", FIELDS);
    let (parallelism, completions) = (
        d.int32(spec.get("parallelism")),
        d.int32(spec.get("completions")),
    );
    Workload {
        count: Count::Run {
            parallelism,
            completions,
            succeeded: 0,
        },
        template: pod::template(d, spec.get("template"), path),
        idle: d.bool(spec.get("suspend")) == Some(true),
        temporary: true,
        ..Workload::default()
    }
}

fn has_ended(condition: Node) -> bool {
    matches!(condition.get("type").text(), Some("Complete" | "Failed"))
        && condition.get("status").text() == Some("True")
}
