//! A PersistentVolume, which matters for the nodes that can attach it.

use std::rc::Rc;

use crate::engine::model::{Body, Volume};
use crate::engine::read::fields::Decoder;
use crate::engine::read::fields::scheduling::node_term;
use crate::engine::read::syntax::Node;

pub fn read<'a>(d: &mut Decoder<'a>, object: Node<'a>) -> Body {
    let spec = d.unchecked_spec(object);
    let mut volume = Volume::default();
    let required = spec.at(&["nodeAffinity", "required"]);
    if required.is_map() {
        let terms = d.list(required.get("nodeSelectorTerms"), "[]v1.NodeSelectorTerm");
        volume.node_terms = Some(terms.map(|term| node_term(d, term)).collect());
    }
    let [namespace, name] = ["namespace", "name"].map(|key| d.text(spec.at(&["claimRef", key])));
    volume.claim = namespace.zip(name);
    Body::Volume(Rc::new(volume))
}
