//! A PersistentVolumeClaim, or the template of one.

use std::rc::Rc;

use crate::engine::model::{Body, Claim};
use crate::engine::read::fields::Decoder;
use crate::engine::read::syntax::Node;

#[rustfmt::skip]
const FIELDS: &[&str] = &[
    "accessModes", "resources", "storageClassName", "dataSource", "dataSourceRef", "selector",
    "volumeAttributesClassName", "volumeMode", "volumeName",
];

pub fn read<'a>(d: &mut Decoder<'a>, object: Node<'a>) -> Body {
    let claim = template(d, object, object.at(&["metadata", "name"]));
    Body::Claim(Rc::new(Claim {
        name: d.meta.name.clone(),
        ..claim
    }))
}

/// The claims of a pod's generic ephemeral volumes.
pub fn of_volumes<'a>(d: &mut Decoder<'a>, volumes: Node<'a>) -> Vec<Claim> {
    let claim = |volume: Node<'a>| {
        (
            volume.at(&["ephemeral", "volumeClaimTemplate"]),
            volume.get("name"),
        )
    };
    let ephemeral = d
        .list(volumes, "[]v1.Volume")
        .map(claim)
        .filter(|(node, _)| node.is_map());
    ephemeral
        .map(|(node, name)| template(d, node, name))
        .collect()
}

/// The claims that a pod's volumes refer to.
pub fn names_in(volumes: Node) -> Vec<String> {
    let mut names = Vec::new();
    for volume in volumes.items() {
        let name = volume.at(&["persistentVolumeClaim", "claimName"]);
        names.extend(name.str().map(str::to_owned));
    }
    names
}

pub fn template<'a>(d: &mut Decoder<'a>, node: Node<'a>, name: Node<'a>) -> Claim {
    let spec = d.spec(node, "v1.PersistentVolumeClaimSpec", FIELDS);
    let claim = of_spec(d, spec);
    let older_class = node.at(&[
        "metadata",
        "annotations",
        "volume.beta.kubernetes.io/storage-class",
    ]);
    Claim {
        name: d.text(name).unwrap_or_default(),
        class: if older_class.exists() {
            d.text(older_class)
        } else {
            claim.class
        },
        span: name.span().or(node.first_span()),
        ..claim
    }
}

/// It has no name or place yet.
pub fn of_spec<'a>(d: &mut Decoder<'a>, spec: Node<'a>) -> Claim {
    let resources = d.fields(
        spec.get("resources"),
        "v1.VolumeResourceRequirements",
        &["requests", "limits"],
    );
    Claim {
        class: d.text(spec.get("storageClassName")),
        attributes_class: d.text(spec.get("volumeAttributesClassName")),
        is_for_many_nodes: spec
            .get("accessModes")
            .items()
            .any(|mode| matches!(mode.str(), Some("ReadWriteMany" | "ReadOnlyMany"))),
        volume: spec.get("volumeName").str().map(str::to_owned),
        requests: d.resource_list(resources.get("requests")),
        ..Claim::default()
    }
}
