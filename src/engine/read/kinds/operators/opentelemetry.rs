//! OpenTelemetry's kinds. A collector in sidecar mode, and an Instrumentation, add containers to
//! the pods that ask for them.

use std::rc::Rc;

use super::building::set_label;
use crate::engine::model::{
    Body, COLLECTOR_ANNOTATION, INSTRUMENTATION_PREFIX, InjectedContainer, Injector, Role, Workload,
};
use crate::engine::quantity::Amounts;
use crate::engine::read::fields::{Decoder, scheduling};
use crate::engine::read::kinds::defined::lookup::keep_in_link;
use crate::engine::read::kinds::defined::values::sizes;
use crate::engine::read::syntax::Node;

const GROUP: &str = "opentelemetry.io";

/// What auto-instrumentation adds for one language.
struct Agent {
    /// As in the pod's annotation.
    language: &'static str,
    /// As in the Instrumentation's `spec`.
    key: &'static str,
    /// The defaults for CPU and memory.
    requests: [&'static str; 2],
    containers: &'static [&'static str],
}

#[rustfmt::skip]
const AGENTS: [Agent; 7] = [
    Agent { language: "java", key: "java", requests: ["50m", "64Mi"], containers: &["opentelemetry-auto-instrumentation-java"] },
    Agent { language: "nodejs", key: "nodejs", requests: ["50m", "128Mi"], containers: &["opentelemetry-auto-instrumentation-nodejs"] },
    Agent { language: "python", key: "python", requests: ["50m", "64Mi"], containers: &["opentelemetry-auto-instrumentation-python"] },
    Agent { language: "dotnet", key: "dotnet", requests: ["50m", "128Mi"], containers: &["opentelemetry-auto-instrumentation-dotnet"] },
    Agent { language: "go", key: "go", requests: ["50m", "64Mi"], containers: &["opentelemetry-auto-instrumentation"] },
    Agent { language: "apache-httpd", key: "apacheHttpd", requests: ["1m", "128Mi"], containers: &[CLONE, "otel-agent-attach-apache"] },
    Agent { language: "nginx", key: "nginx", requests: ["1m", "128Mi"], containers: &[CLONE, "otel-agent-attach-nginx"] },
];

const CLONE: &str = "otel-agent-source-container-clone";

/// `set` is `collector` or `targetallocator` for a collector, and otherwise empty.
pub fn adjust<'a>(d: &mut Decoder<'a>, object: Node<'a>, set: &str, workload: &mut Workload) {
    const NAME: &str = "app.kubernetes.io/name";
    let template = &mut workload.template;
    set_label(&mut template.labels, NAME, d.meta.labels.get(NAME));
    // A collector's ports and autoscaler are not its allocator's.
    if set == "targetallocator" {
        return;
    }
    if d.meta.kind != "OpAMPBridge" {
        for port in object.at(&["spec", "ports"]).items() {
            template
                .scheduling
                .host_ports
                .extend(scheduling::host_port(d, port, false));
        }
    }
    workload.pods_per_group = (set == "collector").then_some(1);
}

/// None unless the object is one that pods ask for.
pub fn injector<'a>(d: &mut Decoder<'a>, object: Node<'a>) -> Option<Body> {
    let spec = object.get("spec");
    match (d.meta.group.as_str(), d.meta.kind.as_str()) {
        (GROUP, "Instrumentation") => Some(instrumentation(d, object)),
        (GROUP, "OpenTelemetryCollector") if spec.get("mode").text() == Some("sidecar") => {
            Some(sidecar(d, spec))
        }
        _ => None,
    }
}

/// Whether it gives each instrumented pod a claim, which is not counted.
pub fn has_claims(object: Node) -> bool {
    let mut settings = AGENTS.iter().map(|agent| object.at(&["spec", agent.key]));
    settings.any(|own| own.get("volumeClaimTemplate").is_map())
}

fn sidecar<'a>(d: &mut Decoder<'a>, spec: Node<'a>) -> Body {
    let mut container = |name: &str, role: Role, holder: Node<'a>| InjectedContainer {
        name: name.to_owned(),
        role,
        resources: sizes(d, holder.get("resources")),
        asked_by: Some(COLLECTOR_ANNOTATION.to_owned()),
        ..InjectedContainer::default()
    };
    let mut containers = Vec::new();
    for init in spec.get("initContainers").items() {
        let name = keep_in_link(init.get("name")).unwrap_or_default();
        containers.push(container(name, Role::Init, init));
    }
    containers.push(container("otc-container", Role::Sidecar, spec));
    body(containers)
}

fn instrumentation<'a>(d: &mut Decoder<'a>, object: Node<'a>) -> Body {
    let mut containers = Vec::new();
    for agent in &AGENTS {
        let (role, sizes_key) = match agent.key {
            "go" => (Role::Regular, "resourceRequirements"),
            "java" => (Role::Init, "resources"),
            _ => (Role::Init, "resourceRequirements"),
        };
        let written = object.at(&["spec", agent.key, sizes_key]);
        let mut resources = sizes(d, written);
        // A side that is written keeps none of its defaults.
        if written.get("requests").is_null() {
            let [cpu, memory] = agent.requests.map(Some);
            resources.requests = Amounts::cpu_and_memory(cpu, memory);
        }
        if written.get("limits").is_null() {
            resources.limits = Amounts::cpu_and_memory(Some("500m"), Some("256Mi"));
        }
        for name in agent.containers {
            containers.push(InjectedContainer {
                name: (*name).to_owned(),
                role,
                resources: resources.clone(),
                asked_by: Some(format!("{INSTRUMENTATION_PREFIX}inject-{}", agent.language)),
                ..InjectedContainer::default()
            });
        }
    }
    body(containers)
}

fn body(containers: Vec<InjectedContainer>) -> Body {
    Body::Injector(Rc::new(Injector {
        webhook: "OpenTelemetry Operator 0.158".to_owned(),
        containers,
        ..Injector::default()
    }))
}
