//! A Deployment.

use std::rc::Rc;

use crate::engine::model::{Body, Labels, Portion, RELOADER_FLAG, Spanned, Update, Workload};
use crate::engine::read::fields::Decoder;
use crate::engine::read::syntax::Node;

#[rustfmt::skip]
const FIELDS: &[&str] = &[
    "replicas", "selector", "template", "strategy", "minReadySeconds", "paused", "progressDeadlineSeconds",
    "revisionHistoryLimit",
];

pub fn read<'a>(d: &mut Decoder<'a>, object: Node<'a>) -> Body {
    let spec = d.spec(object, "v1.DeploymentSpec", FIELDS);
    let has_run = object.get("status").entries().next().is_some();
    Body::Workload(Rc::new(Workload {
        update: strategy(d, spec.get("strategy"), "v1.DeploymentStrategy", "Recreate"),
        intermediate: Some("count/replicasets.apps"),
        idle: d.bool(spec.get("paused")) == Some(true) && !has_run,
        reloader_flags: reloader_flags(spec.at(&["template", "spec", "containers"])),
        ..super::replica_set::replicated(d, object, spec)
    }))
}

/// The flags by which the Prometheus operator sizes its reloaders.
fn reloader_flags(containers: Node) -> Labels {
    let mut flags = Labels::default();
    for argument in containers
        .items()
        .flat_map(|container| container.get("args").items())
    {
        let flag = argument
            .peek()
            .and_then(|text| text.strip_prefix(RELOADER_FLAG)?.split_once('='));
        if let Some((name, value)) = flag
            && (name.ends_with("-request") || name.ends_with("-limit"))
        {
            // Share keeps an argument that a reader took and placed.
            argument.spanned(argument.text());
            flags.0.push((name.to_owned(), value.to_owned()));
        }
    }
    flags
}

/// A strategy whose `type` is `RollingUpdate`, or else `in_place`.
pub fn strategy<'a>(d: &mut Decoder<'a>, node: Node<'a>, go_type: &str, in_place: &str) -> Update {
    let node = d.fields(node, go_type, &["type", "rollingUpdate"]);
    let rolling = d.fields(
        node.get("rollingUpdate"),
        "v1.RollingUpdateDeployment",
        &["maxSurge", "maxUnavailable"],
    );
    match d.string(node.get("type")) {
        Some(name) if name == in_place => {
            if in_place == "Recreate" && !rolling.is_null() {
                d.invalid(
                    rolling,
                    "Forbidden: may not be specified when strategy `type` is 'Recreate'",
                );
            }
            return Update::InPlace;
        }
        None | Some("" | "RollingUpdate") => {}
        Some(other) => d.unsupported(node.get("type"), other, &[in_place, "RollingUpdate"]),
    }
    Update::Rolling {
        surge: portion(d, rolling.get("maxSurge")),
        unavailable: portion(d, rolling.get("maxUnavailable")),
    }
}

/// A number of pods, or a string such as `25%`.
pub fn portion<'a>(d: &mut Decoder<'a>, node: Node<'a>) -> Option<Spanned<Portion>> {
    let Some(text) = node.str() else {
        return d
            .int32(node)
            .map(|pods| node.spanned(Portion::Pods(pods.value)));
    };
    let digits = text
        .strip_suffix('%')
        .filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()));
    let percent = digits.and_then(|digits| digits.parse::<i32>().ok());
    if percent.is_none() {
        let rule = "a valid percent string must be a numeric string followed by an ending '%' \
                    (e.g. '1%',  or '93%', regex used for validation is '[0-9]+%')";
        d.invalid(node, &format!("Invalid value: \"{text}\": {rule}"));
    }
    percent.map(|percent| node.spanned(Portion::Percent(percent.into())))
}
