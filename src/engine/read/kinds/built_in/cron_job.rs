//! A CronJob.

use std::rc::Rc;

use crate::engine::model::Body;
use crate::engine::read::fields::{Decoder, metadata};
use crate::engine::read::syntax::Node;

#[rustfmt::skip]
const FIELDS: &[&str] = &[
    "schedule", "jobTemplate", "suspend", "concurrencyPolicy", "failedJobsHistoryLimit", "startingDeadlineSeconds",
    "successfulJobsHistoryLimit", "timeZone",
];

pub fn read<'a>(d: &mut Decoder<'a>, object: Node<'a>) -> Body {
    let spec = d.spec(object, "v1.CronJobSpec", FIELDS);
    let job = d.fields(
        spec.get("jobTemplate"),
        "v1.JobTemplateSpec",
        &["metadata", "spec"],
    );
    metadata::labels(d, job.get("metadata"));
    let mut workload = super::job::run(d, job.get("spec"), "spec.jobTemplate.spec.template.spec");
    workload.idle |= d.bool(spec.get("suspend")) == Some(true);
    let policy = spec.get("concurrencyPolicy").text();
    workload.runs_may_overlap = !matches!(policy, Some("Forbid" | "Replace"));
    workload.intermediate = Some("count/jobs.batch");
    Body::Workload(Rc::new(workload))
}
