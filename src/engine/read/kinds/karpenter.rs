//! Karpenter's NodePool, and the node classes that it refers to.

use std::rc::Rc;

use super::built_in::{ReadKind, node};
use crate::engine::model::{Body, KarpenterPool, NodeClass, Operator, Provider, Requirement};
use crate::engine::quantity::Quantity;
use crate::engine::read::fields::Decoder;
use crate::engine::read::syntax::Node;

/// Each with the versions that are served.
#[rustfmt::skip]
pub const KINDS: &[(&str, &[&str], ReadKind)] = &[
    ("NodePool", &["karpenter.sh/v1", "karpenter.sh/v1beta1"], read_pool),
    ("EC2NodeClass", &["karpenter.k8s.aws/v1", "karpenter.k8s.aws/v1beta1"], read_ec2_class),
    ("AKSNodeClass", &["karpenter.azure.com/v1beta1", "karpenter.azure.com/v1alpha2"], read_aks_class),
];

const OPERATORS: [&str; 8] = [
    "In",
    "NotIn",
    "Exists",
    "DoesNotExist",
    "Gt",
    "Lt",
    "Gte",
    "Lte",
];

fn read_pool<'a>(d: &mut Decoder<'a>, object: Node<'a>) -> Body {
    let spec = d.unchecked_spec(object);
    let template = spec.get("template");
    let node_spec = template.get("spec");
    let class = node_spec.get("nodeClassRef");
    let requirements = d.list(
        node_spec.get("requirements"),
        "[]v1.NodeSelectorRequirement",
    );
    let taints = d.list(node_spec.get("taints"), "[]v1.Taint");
    Body::KarpenterPool(Rc::new(KarpenterPool {
        requirements: requirements
            .filter_map(|item| requirement(d, item))
            .collect(),
        labels: d.labels(template.at(&["metadata", "labels"])),
        taints: taints.filter_map(|item| node::taint(d, item)).collect(),
        limits: d.resource_list(spec.get("limits")),
        weight: d.int32(spec.get("weight")).map_or(0, |weight| weight.value),
        provider: match class.get("kind").str() {
            Some("AKSNodeClass") => Provider::Aks,
            Some("GCENodeClass") => Provider::Gke,
            None | Some("EC2NodeClass" | "NodeClass") => Provider::Eks,
            Some(_) => Provider::None,
        },
        is_auto_mode: class.get("group").str() == Some("eks.amazonaws.com"),
        node_class: d.text(class.get("name")).unwrap_or_default(),
        max_pods: count(d, node_spec.at(&["kubelet", "maxPods"])),
    }))
}

/// Pods get the root volume, or on Bottlerocket the larger data volume.
fn read_ec2_class<'a>(d: &mut Decoder<'a>, object: Node<'a>) -> Body {
    let spec = object.get("spec");
    let size = |mapping: Node| {
        mapping
            .at(&["ebs", "volumeSize"])
            .text()?
            .parse::<Quantity>()
            .ok()
    };
    let sizes = spec.get("blockDeviceMappings").items().filter_map(size);
    Body::NodeClass(NodeClass {
        max_pods: count(d, spec.at(&["kubelet", "maxPods"])),
        disk: sizes
            .filter(|size| size.is_positive() && !size.overflows_kubernetes())
            .max(),
    })
}

fn read_aks_class<'a>(d: &mut Decoder<'a>, object: Node<'a>) -> Body {
    let spec = object.get("spec");
    let gibibytes = count(d, spec.get("osDiskSizeGB"));
    Body::NodeClass(NodeClass {
        max_pods: count(d, spec.get("maxPods")),
        disk: gibibytes.map(|size| Quantity::from_mebibytes(1024 * i128::from(size))),
    })
}

fn count<'a>(d: &mut Decoder<'a>, node: Node<'a>) -> Option<u32> {
    d.int32(node)?.value.try_into().ok()
}

/// Karpenter has two operators more than a pod, which become the strict ones.
fn requirement<'a>(d: &mut Decoder<'a>, node: Node<'a>) -> Option<Requirement> {
    let Some(key) = d.text(node.get("key")) else {
        d.required(node, "key");
        return None;
    };
    let mut values = d.strings(node.get("values"));
    let (operator, shift) = match d.string(node.get("operator")) {
        Some("In") => (Operator::In, 0),
        Some("NotIn") => (Operator::NotIn, 0),
        Some("Exists") => (Operator::Exists, 0),
        Some("DoesNotExist") => (Operator::DoesNotExist, 0),
        Some("Gt") => (Operator::Gt, 0),
        Some("Lt") => (Operator::Lt, 0),
        Some("Gte") => (Operator::Gt, -1),
        Some("Lte") => (Operator::Lt, 1),
        Some(other) => {
            d.unsupported(node.get("operator"), other, &OPERATORS);
            return None;
        }
        None => {
            d.required(node, "operator");
            return None;
        }
    };
    if let [bound] = &mut values[..]
        && shift != 0
        && let Ok(number) = bound.parse::<i64>()
    {
        *bound = number.saturating_add(shift).to_string();
    }
    Some(Requirement {
        key,
        operator,
        values,
    })
}
