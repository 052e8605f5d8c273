//! The cluster's version, and objects as an API server of that version takes them.

use std::rc::Rc;

use crate::engine::model::{
    Body, Cause, Feature, FieldError, Inventory, KubeVersion, Metric, Object, Reference, Spanned,
    Support, UnknownFieldHint,
};
use crate::engine::settings::Settings;

/// The version in the settings, or else the Nodes'. It may be one that podfit does not follow.
pub fn given(inventory: &Inventory, settings: &Settings) -> Option<KubeVersion> {
    let chosen = settings.render.kube_version.as_deref();
    chosen
        .and_then(KubeVersion::parse)
        .or_else(|| inventory.newest_kubelet())
}

/// What an object uses that versions treat differently. One from a cluster is past all that.
pub fn features(object: &Object) -> Vec<Spanned<Feature>> {
    if object.meta.live {
        return Vec::new();
    }
    let mut features = object.meta.features.clone();
    let mut add = |value, span| features.push(Spanned { value, span });
    match &object.body {
        Body::Workload(workload) => {
            if let Some(resources) = &workload.template.resources {
                let key = resources.block.unwrap_or_default().key;
                add(Feature::PodResources, key.or(object.meta.span));
            }
        }
        Body::Autoscaler(autoscaler) if !autoscaler.scales_to_zero => {
            if let Some(min) = autoscaler.min
                && min.value == 0
            {
                add(Feature::ScaleToZero, min.span);
            }
        }
        Body::Quota(quota) => {
            for scope in &quota.scopes {
                if scope.name == "VolumeAttributesClass" {
                    add(Feature::AttributesClassScope, scope.span);
                }
            }
        }
        _ => {}
    }
    features
}

/// Reading and validation follow [`KubeVersion::DEFAULT`], but take newer versions' fields. This
/// makes up the difference to `version`.
pub fn as_received(object: &Rc<Object>, version: KubeVersion) -> Rc<Object> {
    let mut received = object.clone();
    for Spanned {
        value: feature,
        span,
    } in features(object)
    {
        let Object {
            body, field_errors, ..
        } = Rc::make_mut(&mut received);
        let mut refuse = |sentence, cause| {
            field_errors.push(FieldError {
                span,
                sentence,
                cause,
            })
        };
        match (feature, version.support(feature), body) {
            (_, Support::Unknown, body) => {
                let path = match (feature, body) {
                    (Feature::PodResources, Body::Workload(workload)) => {
                        format!("{}.resources", workload.template.path)
                    }
                    (Feature::RestartPolicyRules, _) => feature.field().to_owned(),
                    (_, Body::Workload(workload)) => {
                        format!("{}.{}", workload.template.path, feature.field())
                    }
                    _ => feature.field().to_owned(),
                };
                let cause = Cause::UnknownField(UnknownFieldHint::Unrelated);
                refuse(format!("unknown field \"{path}\""), cause);
            }
            (Feature::PodResources, Support::Dropped, Body::Workload(workload)) => {
                Rc::make_mut(workload).template.resources = None;
            }
            (Feature::AttributesClassScope, Support::Refused, _) => {
                let sentence = "Invalid value: \"VolumeAttributesClass\": unsupported scope";
                refuse(format!("spec.scopeSelector: {sentence}"), Cause::Invalid);
            }
            (Feature::AttributesClassScope, Support::Ineffective, Body::Quota(quota)) => {
                for scope in &mut Rc::make_mut(quota).scopes {
                    scope.is_ineffective = true;
                }
            }
            (Feature::ResizeRestart, Support::Dropped, _) => {
                field_errors.retain(|error| !error.sentence.contains(".resizePolicy: "));
            }
            (Feature::ScaleToZero, Support::Works, Body::Autoscaler(autoscaler)) => {
                // Without a pod, only an object's or an external metric can wake the workload.
                let mut metrics = autoscaler.metrics.iter();
                if metrics.any(|metric| matches!(metric, Metric::Other)) {
                    Rc::make_mut(autoscaler).scales_to_zero = true;
                }
            }
            (Feature::TargetWithoutGroup, Support::Ineffective, Body::Autoscaler(autoscaler)) => {
                // The controller looks for the kind in the core group, and finds none.
                Rc::make_mut(autoscaler).target = Reference::default();
                field_errors.retain(|error| !error.sentence.ends_with("must specify API group"));
            }
            _ => {}
        }
    }
    received
}
