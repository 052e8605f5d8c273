//! What the definitions of databases and brokers cannot say in paths.

use super::building::set_label;
use crate::engine::model::{Meta, Selector, Span, Workload};
use crate::engine::read::fields::{Decoder, scheduling};
use crate::engine::read::syntax::Node;

/// A CloudNativePG Pooler's pods bear the name of its Cluster.
pub fn pooler<'a>(_: &mut Decoder<'a>, object: Node<'a>, _: &str, workload: &mut Workload) {
    let cluster = object.at(&["spec", "cluster", "name"]);
    for key in ["cnpg.io/cluster", "app.kubernetes.io/instance"] {
        set_label(&mut workload.template.labels, key, cluster.text());
    }
}

/// Of the keys of a pod's spec, a Zalando pooler takes only the tolerations.
pub fn zalando<'a>(d: &mut Decoder<'a>, object: Node<'a>, set: &str, workload: &mut Workload) {
    let (spec, template) = (object.get("spec"), &mut workload.template);
    set_label(&mut template.labels, "team", spec.get("teamId").text());
    if set == "postgres" {
        let class = spec.get("podPriorityClassName");
        template.priority_class = d.text(class).map(|name| class.spanned(name));
    } else {
        let mut lenient = Decoder::new(object, Meta::default());
        template.scheduling.tolerations = scheduling::read(&mut lenient, spec).tolerations;
    }
}

/// Percona fills in what a spread constraint lacks.
pub fn percona<'a>(_: &mut Decoder<'a>, _: Node<'a>, _: &str, workload: &mut Workload) {
    let template = &mut workload.template;
    for spread in &mut template.scheduling.spread {
        spread.max_skew = spread.max_skew.max(1);
        spread.required |= spread.action_span == Span::NOWHERE;
        if spread.topology_key.is_empty() {
            spread.topology_key = "kubernetes.io/hostname".to_owned();
        }
        let own = || Selector::of(&template.labels);
        spread.pods.labels.get_or_insert_with(own);
    }
}

/// With secrets in Vault, the operator asks for Vault's agent.
pub fn rabbitmq<'a>(_: &mut Decoder<'a>, object: Node<'a>, _: &str, workload: &mut Workload) {
    const INJECT: &str = "vault.hashicorp.com/agent-inject";
    let mesh = &mut workload.template.mesh;
    if object.at(&["spec", "secretBackend", "vault"]).is_map() && mesh.get(INJECT).is_none() {
        mesh.0.push((INJECT.to_owned(), "true".to_owned()));
    }
}
