//! A Service, as far as a quota charges for it.

use crate::engine::model::{Body, Service};
use crate::engine::read::fields::Decoder;
use crate::engine::read::syntax::Node;

pub fn read<'a>(d: &mut Decoder<'a>, object: Node<'a>) -> Body {
    let spec = d.map(object.get("spec"), "v1.ServiceSpec");
    let kind = d.string(spec.get("type"));
    let is_load_balancer = kind == Some("LoadBalancer");
    let ports = d.list(spec.get("ports"), "[]v1.ServicePort");
    let node_ports = match d.bool(spec.get("allocateLoadBalancerNodePorts")) {
        Some(false) if is_load_balancer => ports
            .filter(|port| port.get("nodePort").int().is_some_and(|port| port != 0))
            .count(),
        _ if is_load_balancer || kind == Some("NodePort") => ports.count(),
        _ => 0,
    };
    Body::Service(Service {
        is_load_balancer,
        node_ports: node_ports as u64,
    })
}
