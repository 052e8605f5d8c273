//! KServe: how an InferenceService rolls, and what a runtime in the input gives its predictor.

use std::rc::Rc;

use crate::engine::model::{
    Body, Guess, Inventory, ModelFormat, Object, PodTemplate, ServedModel, ServingRuntime, Side,
    Span, Update, Workload,
};
use crate::engine::read::fields::{Decoder, parts, pod};
use crate::engine::read::kinds::defined::lookup::keep_in_link;
use crate::engine::read::kinds::defined::template::fill;
use crate::engine::read::syntax::Node;

const MAIN_CONTAINER: &str = "kserve-container";

/// Each of these keys is short for a `model` of that format.
#[rustfmt::skip]
const FORMAT_KEYS: [&str; 10] = [
    "sklearn", "xgboost", "tensorflow", "pytorch", "triton", "onnx", "huggingface", "pmml", "lightgbm", "paddle",
];

/// `component` is `predictor`, `transformer` or `explainer`.
pub fn adjust<'a>(_: &mut Decoder<'a>, object: Node<'a>, component: &str, workload: &mut Workload) {
    let mode = object.at(&[
        "metadata",
        "annotations",
        "serving.kserve.io/deploymentMode",
    ]);
    if matches!(mode.text(), Some("RawDeployment" | "Standard")) {
        // Without `maxReplicas`, a Deployment's autoscaler stays at its minimum.
        workload.guess = Some(Guess::OperatorDefaults);
    } else {
        // Knative starts the new revision beside the old one.
        workload.update = Update::SideBySide;
    }
    if component == "predictor" {
        workload.served_model = served_model(object.at(&["spec", "predictor"])).map(Box::new);
    }
}

fn served_model(predictor: Node) -> Option<ServedModel> {
    let owned = |node: Node| node.text().map(str::to_owned);
    let short_key = FORMAT_KEYS
        .into_iter()
        .find(|key| predictor.get(key).is_map());
    let model = predictor.get(short_key.unwrap_or("model"));
    let format = short_key.or(model.at(&["modelFormat", "name"]).text())?;
    let usual_protocol = match format {
        "triton" | "vLLM" => "v2",
        _ => "v1",
    };
    Some(ServedModel {
        runtime: owned(model.get("runtime")),
        format: format.to_owned(),
        version: owned(model.at(&["modelFormat", "version"])),
        protocol: owned(model.get("protocolVersion")).unwrap_or_else(|| usual_protocol.to_owned()),
    })
}

pub fn is_runtime(d: &Decoder) -> bool {
    d.meta.group == "serving.kserve.io" && d.meta.kind.ends_with("ServingRuntime")
}

pub fn runtime(object: Node) -> Body {
    let spec = object.get("spec");
    // It holds some keys of a pod's spec among others of its own, so nothing is refused.
    let mut lenient = Decoder::new(object, Default::default());
    let is_set = |node: Node| node.bool() == Some(true);
    let may_be_chosen = !is_set(spec.get("disabled"))
        && !is_set(spec.get("multiModel"))
        && spec.get("workerSpec").is_null();
    let mut formats = Vec::new();
    for format in spec.get("supportedModelFormats").items() {
        if may_be_chosen && is_set(format.get("autoSelect")) {
            formats.push(ModelFormat {
                name: keep_in_link(format.get("name"))
                    .unwrap_or_default()
                    .to_owned(),
                version: format.get("version").text().map(str::to_owned),
                priority: format.get("priority").int(),
            });
        }
    }
    Body::ServingRuntime(Rc::new(ServingRuntime {
        formats,
        protocols: lenient.strings(spec.get("protocolVersions")),
        template: pod::spec(&mut lenient, spec, "spec"),
    }))
}

pub fn apply_runtimes(inventory: &mut Inventory) {
    let is_runtime = |object: &&Rc<Object>| matches!(object.body, Body::ServingRuntime(_));
    let runtimes: Vec<_> = inventory
        .objects
        .iter()
        .filter(is_runtime)
        .cloned()
        .collect();
    for object in &mut inventory.objects {
        let Some(model) = object.workload().and_then(|own| own.served_model.as_ref()) else {
            continue;
        };
        let chosen = choose(&runtimes, model, object.meta.namespace.as_deref());
        let is_custom = |name: &str| !name.starts_with("kserve-");
        if chosen.is_none() && !model.runtime.as_deref().is_some_and(is_custom) {
            continue;
        }
        if let Body::Workload(workload) = &mut Rc::make_mut(object).body {
            let template = &mut Rc::make_mut(workload).template;
            match chosen {
                Some(runtime) => serve_with(template, runtime),
                None => drop_limits_below_requests(template),
            }
        }
    }
}

/// One in the model's namespace comes before one of the cluster's, and then the higher priority.
fn choose<'a>(
    runtimes: &'a [Rc<Object>],
    model: &ServedModel,
    namespace: Option<&str>,
) -> Option<&'a ServingRuntime> {
    let mut best = None;
    for object in runtimes {
        let Body::ServingRuntime(runtime) = &object.body else {
            continue;
        };
        let is_namespaced = object.meta.kind == "ServingRuntime";
        let own_namespace = object.meta.namespace.as_deref();
        let is_elsewhere = own_namespace.zip(namespace).is_some_and(|(a, b)| a != b);
        let format = supported_format(runtime, model);
        let is_meant = match &model.runtime {
            Some(name) => *name == object.meta.name,
            None => format.is_some(),
        };
        if !is_meant || (is_namespaced && is_elsewhere) {
            continue;
        }
        let rank = (is_namespaced, format.and_then(|format| format.priority));
        if best.is_none_or(|(best_rank, _)| rank > best_rank) {
            best = Some((rank, &**runtime));
        }
    }
    best.map(|(_, runtime)| runtime)
}

fn supported_format<'a>(
    runtime: &'a ServingRuntime,
    model: &ServedModel,
) -> Option<&'a ModelFormat> {
    if !runtime.protocols.is_empty() && !runtime.protocols.contains(&model.protocol) {
        return None;
    }
    runtime.formats.iter().find(|format| {
        format.name == model.format && (model.version.is_none() || model.version == format.version)
    })
}

/// The runtime's amounts take the place of those assumed for KServe's own runtimes.
fn serve_with(template: &mut PodTemplate, runtime: &ServingRuntime) {
    for container in &mut template.containers {
        if container.name == MAIN_CONTAINER {
            for side in Side::BOTH {
                let entries = &mut container.resources.side_mut(side).entries;
                entries.retain(|entry| entry.span != Span::NOWHERE);
            }
        }
    }
    fill(template, runtime.template.clone());
    parts::name_and_order(&mut template.containers);
}

/// The limits of a runtime that is not in the input are unknown, so no error may rest on them.
fn drop_limits_below_requests(template: &mut PodTemplate) {
    for container in &mut template.containers {
        let requests = container.resources.requests.amounts();
        container.resources.limits.entries.retain(|limit| {
            let is_below = limit.value.is_ok_and(|own| own < requests.of(&limit.name));
            limit.span != Span::NOWHERE || !is_below
        });
    }
}
