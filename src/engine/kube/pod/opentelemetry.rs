//! The OpenTelemetry Operator's webhook: a collector as a sidecar, and auto-instrumentation.

use super::mesh::Request;
use super::resources::Pod;
use super::webhooks::{Webhooks, add_containers};
use crate::engine::model::{COLLECTOR_ANNOTATION, INSTRUMENTATION_PREFIX, Injector, Unsized};

/// In the order of their containers. `sdk` has none.
#[rustfmt::skip]
const LANGUAGES: [&str; 8] = ["java", "nodejs", "python", "dotnet", "go", "apache-httpd", "nginx", "sdk"];

/// What an annotation's value picks among the objects in the input.
enum Picked<'a> {
    One(&'a Injector),
    Several,
    Absent,
}

pub fn inject(pod: &mut Pod, request: &Request, webhooks: &Webhooks) {
    let annotations = [&request.template.mesh, &request.namespace.mesh];
    let mut keys = annotations.into_iter().flat_map(|own| &own.0);
    if !keys.any(|(key, _)| key == COLLECTOR_ANNOTATION || key.starts_with(INSTRUMENTATION_PREFIX))
    {
        return;
    }
    let mut agents = Vec::new();
    for language in LANGUAGES {
        let key = format!("{INSTRUMENTATION_PREFIX}inject-{language}");
        match pick(&key, request, webhooks) {
            // The webhook fails, and the pod is admitted as it is.
            Some(Picked::Several) => return,
            Some(picked) => agents.push((targets(language, request), key, picked)),
            None => {}
        }
    }
    match pick(COLLECTOR_ANNOTATION, request, webhooks) {
        _ if pod.has_container("otc-container") => {}
        Some(Picked::One(collector)) => {
            add_containers(pod, collector, Some(COLLECTOR_ANNOTATION), request);
        }
        Some(Picked::Absent) => pod.unknown_injection = Some(Unsized::Collector),
        Some(Picked::Several) | None => {}
    }

    // Of several languages, each must name its containers.
    if agents.len() > 1 && agents.iter().any(|(targets, ..)| targets.is_empty()) {
        return;
    }
    for (targets, key, picked) in agents {
        if !targets.is_empty() && !targets.iter().any(|name| pod.has_container(name)) {
            continue;
        }
        match picked {
            Picked::One(instrumentation) => {
                add_containers(pod, instrumentation, Some(&key), request)
            }
            _ if key.ends_with("-sdk") => {}
            _ => pod.unknown_injection = Some(Unsized::Instrumentation),
        }
    }
}

/// The value of one of OpenTelemetry's annotations, from the pod or its namespace, unless it is off.
fn asked_for<'a>(key: &str, request: &Request<'a>) -> Option<&'a str> {
    let is_on = |value: &&str| !value.is_empty() && !value.eq_ignore_ascii_case("false");
    let inherited = request.namespace.mesh.get(key).filter(is_on);
    match request.template.mesh.get(key) {
        None | Some("") => inherited,
        Some(own) if own.eq_ignore_ascii_case("true") => inherited.or(Some(own)),
        own => own.filter(is_on),
    }
}

/// The pod asks by `true`, a name, or a namespace and a name. None if it does not, or if an
/// `Injector` in the input has taken the annotation over.
fn pick<'a>(key: &str, request: &Request, webhooks: &'a Webhooks) -> Option<Picked<'a>> {
    let wanted = asked_for(key, request)?;
    if webhooks.describes(key, request) {
        return None;
    }
    let kind = match key {
        COLLECTOR_ANNOTATION => "OpenTelemetryCollector",
        _ => "Instrumentation",
    };
    let (home, name) = wanted
        .split_once('/')
        .unwrap_or((request.namespace_name, wanted));
    let mut candidates = webhooks.in_input().filter(|(namespace, meta, _)| {
        meta.kind == kind
            && *namespace == home
            && (wanted.eq_ignore_ascii_case("true") || name == meta.name)
    });
    Some(match (candidates.next(), candidates.next()) {
        (None, _) => Picked::Absent,
        (Some((_, _, only)), None) => Picked::One(only),
        _ => Picked::Several,
    })
}

/// The containers that are named for a language. With none, the pod's first is instrumented.
fn targets<'a>(language: &str, request: &Request<'a>) -> Vec<&'a str> {
    let own = match language {
        "nginx" => "inject-nginx-".to_owned(),
        _ => format!("{language}-"),
    };
    let mut names = Vec::new();
    for start in ["", &own] {
        let key = format!("{INSTRUMENTATION_PREFIX}{start}container-names");
        if let Some(list) = asked_for(&key, request) {
            names.extend(list.split(','));
        }
    }
    names
}
