//! A StorageClass, which matters if claims that name no class get it.

use crate::engine::model::Body;
use crate::engine::read::fields::Decoder;
use crate::engine::read::syntax::Node;

const DEFAULT_MARKS: [&str; 2] = [
    "storageclass.kubernetes.io/is-default-class",
    "storageclass.beta.kubernetes.io/is-default-class",
];

pub fn read<'a>(_: &mut Decoder<'a>, object: Node<'a>) -> Body {
    let annotations = object.at(&["metadata", "annotations"]);
    Body::StorageClass {
        is_default: DEFAULT_MARKS
            .iter()
            .any(|mark| annotations.get(mark).str() == Some("true")),
    }
}
