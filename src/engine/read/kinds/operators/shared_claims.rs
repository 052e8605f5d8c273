//! Claims that exist once for an object, however many of its pods mount them.

use std::rc::Rc;

use foldhash::HashSet;

use crate::engine::model::{Body, Claim, FieldError, Meta, Object, Workload};
use crate::engine::read::fields::parts::bounded_name;
use crate::engine::read::fields::{Decoder, claim};
use crate::engine::read::kinds::defined::lookup::keep_in_link;
use crate::engine::read::syntax::Node;

pub fn read(maker: &Meta, object: Node) -> Vec<Rc<Object>> {
    let mut claims = Vec::new();
    for (stem, spec) in templates(&maker.kind, object) {
        let meta = Meta {
            kind: "PersistentVolumeClaim".to_owned(),
            name: name(stem, maker),
            namespace: maker.namespace.as_deref().map(bounded_name),
            live: maker.live,
            span: maker.span,
            ..Meta::default()
        };
        let mut d = Decoder::new(object, meta);
        let claim = Claim {
            name: d.meta.name.clone(),
            span: maker.span,
            is_implied: true,
            ..claim::of_spec(&mut d, spec)
        };
        d.field_errors.retain(FieldError::hides_resources);
        let size = claim.requests.get("storage");
        if size.is_some_and(|size| !size.value.is_ok_and(|amount| amount.is_zero())) {
            claims.push(d.finish(Body::Claim(Rc::new(claim))));
        }
    }
    claims
}

/// The start of each claim's name, and its `spec`.
fn templates<'a>(kind: &str, object: Node<'a>) -> Vec<(&'a str, Node<'a>)> {
    let mut templates = Vec::new();
    if kind == "VMSingle" {
        templates.push(("vmsingle", object.at(&["spec", "storage"])));
    } else if kind == "JobSet" {
        for policy in object.at(&["spec", "volumeClaimPolicies"]).items() {
            for own in policy.get("templates").items() {
                let stem = keep_in_link(own.at(&["metadata", "name"]));
                templates.push((stem.unwrap_or_default(), own.get("spec")));
            }
        }
    }
    templates
}

fn name(stem: &str, maker: &Meta) -> String {
    format!("{}-{}", bounded_name(stem), bounded_name(&maker.name))
}

pub fn vm_single<'a>(d: &mut Decoder<'a>, _: Node<'a>, _: &str, workload: &mut Workload) {
    workload
        .template
        .claim_names
        .push(name("vmsingle", &d.meta));
}

/// A Job's pods get the claims that their containers mount.
pub fn job_set<'a>(d: &mut Decoder<'a>, object: Node<'a>, _: &str, workload: &mut Workload) {
    let mut unmounted: HashSet<&str> = HashSet::default();
    for (stem, _) in templates("JobSet", object) {
        unmounted.insert(stem);
    }
    let template = &mut workload.template;
    let own = template.labels.get("jobset.sigs.k8s.io/replicatedjob-name");
    let mut jobs = object.at(&["spec", "replicatedJobs"]).items();
    let Some(job) = jobs.find(|job| job.get("name").peek() == own) else {
        return;
    };
    for key in ["initContainers", "containers"] {
        for container in job
            .at(&["template", "spec", "template", "spec", key])
            .items()
        {
            for mount in container.get("volumeMounts").items() {
                if unmounted.remove(mount.get("name").peek().unwrap_or_default()) {
                    let stem = keep_in_link(mount.get("name")).unwrap_or_default();
                    template.claim_names.push(name(stem, &d.meta));
                }
            }
        }
    }
}
