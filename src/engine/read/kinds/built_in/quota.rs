//! A ResourceQuota.

use std::rc::Rc;

use crate::engine::model::{Body, Quota, Scope};
use crate::engine::read::fields::Decoder;
use crate::engine::read::syntax::Node;

pub fn read<'a>(d: &mut Decoder<'a>, object: Node<'a>) -> Body {
    let spec = d.spec(
        object,
        "v1.ResourceQuotaSpec",
        &["hard", "scopes", "scopeSelector"],
    );
    let names = d.list(spec.get("scopes"), "[]v1.ResourceQuotaScope");
    let named = |node: Node<'a>| Scope {
        name: d.text(node).unwrap_or_default(),
        span: node.span(),
        ..Scope::default()
    };
    let mut scopes: Vec<Scope> = names.map(named).collect();
    let selector = d.fields(
        spec.get("scopeSelector"),
        "v1.ScopeSelector",
        &["matchExpressions"],
    );
    let expressions = d.list(
        selector.get("matchExpressions"),
        "[]v1.ScopedResourceSelectorRequirement",
    );
    scopes.extend(expressions.map(|node| expression(d, node)));
    let mut used = d.resource_list(object.at(&["status", "used"]));
    for entry in &mut used.entries {
        entry.editable = false;
    }
    Body::Quota(Rc::new(Quota {
        hard: d.resource_list(spec.get("hard")),
        used,
        scopes,
    }))
}

fn expression<'a>(d: &mut Decoder<'a>, node: Node<'a>) -> Scope {
    let node = d.fields(
        node,
        "v1.ScopedResourceSelectorRequirement",
        &["scopeName", "operator", "values"],
    );
    Scope {
        name: d.text(node.get("scopeName")).unwrap_or_default(),
        operator: Some(d.text(node.get("operator")).unwrap_or_default()),
        values: d.strings(node.get("values")),
        span: node.first_span(),
        ..Scope::default()
    }
}
