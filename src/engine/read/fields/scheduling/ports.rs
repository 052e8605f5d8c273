//! The ports that a pod holds on its node.

use super::validate::one_of;
use crate::engine::model::HostPort;
use crate::engine::read::fields::decoder::Decoder;
use crate::engine::read::syntax::Node;

/// Each port is held against the others, and there is a limit to what that is worth.
const MAX_COMPARED: usize = 256;

/// A plain init container is gone before the pod runs, so its ports are not held.
pub fn read<'a>(d: &mut Decoder<'a>, spec: Node<'a>, host_network: bool) -> Vec<HostPort> {
    let sidecars = spec
        .get("initContainers")
        .items()
        .filter(|init| init.get("restartPolicy").str() == Some("Always"));
    let mut held: Vec<HostPort> = Vec::new();
    for (containers, must_differ) in [
        (spec.get("containers").items().collect(), true),
        (Vec::from_iter(sidecars), false),
    ] {
        for item in containers
            .into_iter()
            .flat_map(|container| container.get("ports").items())
        {
            let Some(port) = host_port(d, item, host_network) else {
                continue;
            };
            if must_differ && held.iter().take(MAX_COMPARED).any(|other| *other == port) {
                let address = item.get("hostIP").text().unwrap_or_default();
                d.invalid_at(
                    item,
                    "hostPort",
                    &format!(
                        "Duplicate value: \"{}/{address}/{}\"",
                        port.protocol, port.port
                    ),
                );
            }
            held.push(port);
        }
    }
    held
}

pub fn host_port<'a>(d: &mut Decoder<'a>, node: Node<'a>, host_network: bool) -> Option<HostPort> {
    if !host_network && !node.get("hostPort").exists() {
        return None;
    }
    let [container_port, written_host_port] = ["containerPort", "hostPort"].map(|field| {
        let port = d
            .int32(node.get(field))
            .map(|port| port.value)
            .filter(|port| *port != 0)?;
        if !(1..=65535).contains(&port) {
            d.invalid_at(
                node,
                field,
                &format!("Invalid value: {port}: must be between 1 and 65535, inclusive"),
            );
        }
        Some(port)
    });
    if let Some(port) = written_host_port
        && host_network
        && written_host_port != container_port
    {
        let rule = "must match `containerPort` when `hostNetwork` is true";
        d.invalid_at(node, "hostPort", &format!("Invalid value: {port}: {rule}"));
    }
    let protocol = one_of(d, node.get("protocol"), &["SCTP", "TCP", "UDP"]);
    let port = match written_host_port {
        None if host_network => container_port?,
        written => written?,
    };
    Some(HostPort {
        port,
        protocol: if protocol.is_empty() { "TCP" } else { protocol }.to_owned(),
        address: d.text(node.get("hostIP")),
    })
}
