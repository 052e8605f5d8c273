//! A described pod, or the `Pod Template` of a controller.

use super::outline::Field;
use super::output::Output;
use super::scheduling;
use crate::engine::model::{
    Block, Container, EmptyDir, NotCounted, PodTemplate, Requirements, Role,
};
use crate::engine::read::fields::heap::described_heap;
use crate::engine::read::fields::parts::bounded_name;

/// It has no containers if `spec` describes something else.
pub fn read(output: &mut Output, spec: Field) -> PodTemplate {
    let mut template = PodTemplate {
        path: "spec",
        labels: spec.get("Labels").labels(),
        mesh: spec.get("Annotations").mesh_annotations(),
        priority: spec.get("Priority").number(),
        priority_class: output.text(spec.get("Priority Class Name")),
        runtime_class: output.text(spec.get("Runtime Class Name")),
        scheduling: scheduling::read(output, spec),
        ..PodTemplate::default()
    };
    add_containers(output, spec, &mut template);
    if template.containers.is_empty() {
        template.containers = cut_containers(output, spec);
    } else if spec.has("Resources") {
        template.resources = Some(Box::new(requirements(output, spec.get("Resources"))));
    }
    add_volumes(output, spec.get("Volumes"), &mut template);
    template
}

fn add_containers(output: &Output, spec: Field, template: &mut PodTemplate) {
    let pod_is_running = spec.get("Status").value() == Some("Running");
    for (heading, is_init) in [("Init Containers", true), ("Containers", false)] {
        for field in spec.find(heading).fields() {
            if field.beneath.is_empty() {
                continue;
            }
            let role = if is_init {
                init_role(field, pod_is_running)
            } else {
                Role::Regular
            };
            if role != Role::Init {
                template
                    .scheduling
                    .host_ports
                    .extend(scheduling::host_ports(field));
            }
            template.containers.push(container(output, field, role));
        }
    }
}

/// Only a sidecar can have probes, or still run once the pod does.
fn init_role(container: Field, pod_is_running: bool) -> Role {
    let has_probe = ["Liveness", "Readiness", "Startup"]
        .iter()
        .any(|probe| container.has(probe));
    let still_runs = pod_is_running && container.get("State").value() == Some("Running");
    if has_probe || still_runs {
        Role::Sidecar
    } else {
        Role::Init
    }
}

fn container(output: &Output, field: Field, role: Role) -> Container {
    let mut lines = field
        .beneath
        .iter()
        .map(|line| (line.text, output.line_span(*line)));
    Container {
        name: field.name().to_owned(),
        role,
        resources: requirements(output, field),
        readiness_delay_seconds: probe_delay(field.get("Readiness")).unwrap_or(0),
        heap: described_heap(&mut lines),
        span: output.span(field.line, field.name()),
        ..Container::default()
    }
}

/// `http-get http://:80/ delay=5s timeout=1s`.
fn probe_delay(probe: Field) -> Option<i64> {
    let (_, rest) = probe.value()?.split_once("delay=")?;
    let (seconds, _) = rest.split_once('s')?;
    seconds.parse().ok()
}

fn requirements(output: &Output, field: Field) -> Requirements {
    Requirements {
        requests: output.amounts(field.get("Requests")),
        limits: output.amounts(field.get("Limits")),
        block: None,
    }
}

/// The containers of a copy that starts below `Containers:`. kubectl prints each one's limits
/// before its requests.
fn cut_containers(output: &Output, spec: Field) -> Vec<Container> {
    let mut containers: Vec<Container> = Vec::new();
    for (index, line) in spec.beneath.iter().enumerate() {
        let is_limits = line.text == "Limits:";
        if !is_limits && line.text != "Requests:" {
            continue;
        }
        let amounts = output.amounts(Field::holding(&spec.beneath[index + 1..]));
        if amounts.entries.is_empty() {
            continue;
        }
        if let Some(last) = containers.last_mut()
            && !is_limits
            && last.resources.requests.entries.is_empty()
        {
            last.resources.requests = amounts;
            continue;
        }
        let mut container = Container {
            name: format!("container-{}", containers.len() + 1),
            span: output.line_span(*line),
            ..Container::default()
        };
        if is_limits {
            container.resources.limits = amounts;
        } else {
            container.resources.requests = amounts;
        }
        containers.push(container);
    }
    containers
}

fn add_volumes(output: &mut Output, volumes: Field, template: &mut PodTemplate) {
    for volume in volumes.fields() {
        let name = bounded_name(volume.name());
        let source = volume.get("Type").value().unwrap_or_default();
        if source.starts_with("EmptyDir") {
            template.empty_dirs.push(EmptyDir {
                name,
                in_memory: volume.get("Medium").value() == Some("Memory"),
                size_limit: output.field_amount("memory", volume.get("SizeLimit")),
                block: Block::default(),
            });
        } else if let Some(claim) = volume.get("ClaimName").value() {
            template.claim_names.push(claim.to_owned());
        } else if source.starts_with("EphemeralVolume") {
            output.leave_out(output.line_span(volume.line), NotCounted::ClaimSize(name));
        }
    }
}
