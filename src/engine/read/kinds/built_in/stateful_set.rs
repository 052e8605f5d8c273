//! A StatefulSet, with its claims.

use std::rc::Rc;

use crate::engine::model::{Body, Feature, Update, Workload};
use crate::engine::read::fields::{Decoder, claim};
use crate::engine::read::syntax::Node;

#[rustfmt::skip]
const FIELDS: &[&str] = &[
    "replicas", "selector", "template", "serviceName", "volumeClaimTemplates", "updateStrategy", "minReadySeconds",
    "ordinals", "persistentVolumeClaimRetentionPolicy", "podManagementPolicy", "revisionHistoryLimit",
];

pub fn read<'a>(d: &mut Decoder<'a>, object: Node<'a>) -> Body {
    let spec = d.spec(object, "v1.StatefulSetSpec", FIELDS);
    let unavailable = spec.at(&["updateStrategy", "rollingUpdate", "maxUnavailable"]);
    d.note_feature(Feature::StatefulSetMaxUnavailable, unavailable);
    let templates = d.list(
        spec.get("volumeClaimTemplates"),
        "[]v1.PersistentVolumeClaim",
    );
    let claims =
        templates.map(|template| claim::template(d, template, template.at(&["metadata", "name"])));
    Body::Workload(Rc::new(Workload {
        claims: claims.collect(),
        update: Update::InPlace,
        ..super::replica_set::replicated(d, object, spec)
    }))
}
