//! `metadata`, of an object or of a template.

use crate::engine::model::{
    Cause, IGNORE_ANNOTATION, Ignore, Labels, Meta, Reference, is_mesh_annotation,
};
use crate::engine::read::fields::{Decoder, in_force};
use crate::engine::read::syntax::Node;

#[rustfmt::skip]
const FIELDS: &[&str] = &[
    "name", "namespace", "labels", "annotations", "uid", "creationTimestamp", "ownerReferences", "generateName",
    "generation", "resourceVersion", "managedFields", "finalizers", "deletionGracePeriodSeconds", "deletionTimestamp",
    "selfLink",
];

/// Argo CD's annotation does the job of a label, so it is kept as one, with its Application's name.
pub const TRACKING_ID: &str = "argocd.argoproj.io/tracking-id";

/// Starts the reading of an object with its metadata.
pub fn open<'a>(object: Node<'a>, group: &str, kind: &str) -> Decoder<'a> {
    let node = object.get("metadata");
    let (name, generated) = (node.get("name"), node.get("generateName"));
    let live = !node.get("uid").is_null()
        || !node.get("creationTimestamp").is_null()
        || says_anything(object.get("status"));
    let span = if name.is_null() {
        generated.span().or(object.first_span())
    } else {
        name.span()
    };
    let mut d = Decoder::new(
        object,
        Meta {
            group: group.to_owned(),
            kind: kind.to_owned(),
            live,
            is_helm_test: !live && is_helm_test(object),
            span,
            ..Meta::default()
        },
    );
    d.meta.labels = labels(&mut d, node);
    if let Some(id) = node.at(&["annotations", TRACKING_ID]).str() {
        let application = id.split(':').next().unwrap_or_default();
        d.meta
            .labels
            .0
            .push((TRACKING_ID.to_owned(), application.to_owned()));
    }
    d.meta.mesh = webhook_annotations(node.get("annotations"));
    d.meta.namespace = d.text(node.get("namespace"));
    d.meta.owner = controller(node.get("ownerReferences"));
    let name = d.text(name);
    d.meta.name_is_generated = name.is_none();
    d.meta.name = name.or_else(|| d.text(generated)).unwrap_or_default();
    d
}

/// Checks all of a `metadata`, and returns its labels.
pub fn labels<'a>(d: &mut Decoder<'a>, node: Node<'a>) -> Labels {
    let node = d.fields(node, "v1.ObjectMeta", FIELDS);
    d.annotations(node.get("annotations"));
    d.labels(node.get("labels"))
}

/// Those of the annotations that a mesh or another webhook reads.
pub fn webhook_annotations(annotations: Node) -> Labels {
    let mut own = Labels::default();
    for (key, _) in annotations.entries() {
        if is_mesh_annotation(key) || in_force::is_injector_annotation(key) {
            // Share keeps a key that is asked for by name.
            let value = annotations.get(key).text().unwrap_or_default();
            own.0.push((key.to_owned(), value.to_owned()));
        }
    }
    own
}

/// Its `podfit/ignore` annotations. Those of its pod template count too, since many a chart lets
/// its users set no others.
pub fn ignores(object: Node<'_>) -> impl Iterator<Item = Ignore> {
    let holders: [&[&str]; 3] = [
        &[],
        &["spec", "template"],
        &["spec", "jobTemplate", "spec", "template"],
    ];
    holders.into_iter().filter_map(move |path| {
        let value = object
            .at(path)
            .at(&["metadata", "annotations", IGNORE_ANNOTATION]);
        Some(Ignore {
            text: value.spanned(value.text()?.to_owned()),
            object: object.span(),
        })
    })
}

/// Helm or Argo CD runs it at some point of a release, and it then ends.
pub fn is_hook(object: Node) -> bool {
    let annotations = object.at(&["metadata", "annotations"]);
    ["helm.sh/hook", "argocd.argoproj.io/hook"]
        .iter()
        .any(|key| annotations.get(key).exists())
}

/// Every hook that it names is a test. `test-success` and `test-failure` are Helm 2's names.
fn is_helm_test(object: Node) -> bool {
    let Some(hooks) = object
        .at(&["metadata", "annotations", "helm.sh/hook"])
        .text()
    else {
        return false;
    };
    hooks
        .split(',')
        .all(|hook| matches!(hook.trim(), "test" | "test-success" | "test-failure"))
}

pub fn check_name<'a>(d: &mut Decoder<'a>, object: Node<'a>) {
    let (name, namespace) = (
        object.at(&["metadata", "name"]),
        object.at(&["metadata", "namespace"]),
    );
    if d.meta.namespace.is_some() {
        check_label_name(d, namespace);
    }
    if d.meta.name.is_empty() {
        let sentence = "metadata.name: Required value: name or generateName is required";
        d.note(d.meta.span, sentence.to_owned(), Cause::Invalid);
    } else if d.meta.kind == "Namespace" {
        check_label_name(d, name);
    } else if let Some(text) = name
        .str()
        .filter(|text| !text.is_empty() && !text.split('.').all(is_dns_label))
    {
        let rule = "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.'";
        refuse_name(d, name, text, rule);
    }
}

/// Checks a name that may hold no dot, such as a container's.
pub fn check_label_name<'a>(d: &mut Decoder<'a>, name: Node<'a>) {
    if let Some(text) = name.str().filter(|text| !is_dns_label(text)) {
        refuse_name(
            d,
            name,
            text,
            "a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-'",
        );
    }
}

fn refuse_name<'a>(d: &mut Decoder<'a>, name: Node<'a>, text: &str, rule: &str) {
    d.invalid(
        name,
        &format!("Invalid value: \"{text}\": {rule}, and must start and end with an alphanumeric character"),
    );
}

fn is_dns_label(text: &str) -> bool {
    let bytes = text.as_bytes();
    bytes
        .iter()
        .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
        && !matches!(bytes, [] | [b'-', ..] | [.., b'-'])
}

/// `kubectl create --dry-run` prints a `status` of empty mappings and zeros for an object that never ran.
fn says_anything(status: Node) -> bool {
    if status.is_map() {
        return status.entries().any(|(_, value)| says_anything(value));
    }
    !status.is_null() && status.text() != Some("0")
}

fn controller(owners: Node) -> Option<Reference> {
    let owner = owners
        .items()
        .find(|owner| owner.get("controller").bool() == Some(true))?;
    Some(Reference {
        kind: owner.get("kind").text()?.to_owned(),
        name: owner.get("name").text()?.to_owned(),
    })
}
