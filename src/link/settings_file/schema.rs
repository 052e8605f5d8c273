//! The file's JSON Schema, for editors.

use serde_json::{Map, Value, json};

use crate::link::shape::Shape;

/// What an editor shows beside a key of the file.
#[rustfmt::skip]
const DESCRIPTIONS: &[(&str, &str)] = &[
    ("namespace", "Where objects with no namespace go."),
    ("ignore", "Rules whose findings are counted and not listed."),
    ("install", "How the input stands to a live quota's usage."),
    ("start", "Seconds for a new pod to become available."),
    ("stop", "Seconds for an old pod to exit."),
    ("atOnce", "How many workloads of a namespace roll together."),
    ("nodes", "Nodes to count a DaemonSet on when the input has none."),
    ("leftOut", "Ids of workloads that do not count, such as Job/shop/seed."),
    ("tests", "Ids of Helm tests that count."),
    ("runs", "How many runs of a CronJob overlap, by its id."),
    ("counts", "Replica counts to assume, by workload id."),
    ("margin", "Percent to add to the suggested quota."),
    ("capMemory", "Whether the suggested quota has limits.memory."),
    ("capCpu", "Whether the suggested quota has limits.cpu."),
    ("defaultCpu", "The suggested LimitRange's CPU request."),
    ("defaultMemory", "The suggested LimitRange's memory request."),
    ("defaultCpuLimit", "The suggested LimitRange's CPU limit."),
    ("defaultMemoryLimit", "The suggested LimitRange's memory limit."),
    ("pools", "Node pools, with the fields of a NodePool's spec and a name."),
    ("plan", "The provider whose instance types are ranked by their cost."),
    ("survive", "What the planned cluster may lose, and still run every pod."),
    ("planFor", "Plan for the steady state, or for every autoscaler at its maximum."),
    ("zones", "How many zones the planned nodes are in."),
    ("arm", "Whether the plan includes Arm types."),
    ("burstable", "Whether the plan includes burstable and shared-core types."),
    ("assumeCpu", "The CPU to plan for each pod that requests none."),
    ("assumeMemory", "The memory to plan for each pod that requests none."),
    ("discount", "Percent off every list price."),
    ("prices", "Your hourly prices of types, such as m6i.large=0.08."),
    ("targets", "The names of the charts and overlays that count."),
    ("kubeVersion", "The Kubernetes version, such as 1.33."),
    ("release", "The name of a chart's release."),
    ("values", "Values files for every chart. A later one wins."),
    ("environments", "Values files that each make a target of every chart."),
    ("set", "Values for every chart, as with Helm's --set."),
    ("setString", "The same, with every value a string."),
    ("charts", "Installs of charts, each a target with values of its own."),
    ("rules", "Files of policies and node pools that apply to every input."),
    ("exclude", "Files and folders to pass over, as in .gitignore."),
    ("failOn", "The mildest finding that makes the exit code 1."),
    ("lang", "The language of the command line's messages."),
];

pub fn schema() -> Value {
    let mut schema = of(&super::shape());
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!("podfit's settings");
    for (key, description) in DESCRIPTIONS {
        if let Some(property) = schema["properties"].get_mut(key) {
            property["description"] = json!(description);
        }
    }
    schema
}

fn of(shape: &Shape) -> Value {
    if let Some(value) = shape.entries() {
        return json!({"type": "object", "additionalProperties": of(value)});
    }
    match shape {
        Shape::Text | Shape::Checked(..) | Shape::Entry(_) => json!({"type": ["string", "number"]}),
        Shape::Count(Some(most)) => json!({"type": "integer", "minimum": 0, "maximum": most}),
        Shape::Count(None) => json!({"type": "integer", "minimum": 0}),
        Shape::Flag => json!({"type": "boolean"}),
        Shape::Choice(names) => json!({"enum": names}),
        Shape::List(item) => json!({"type": "array", "items": of(item)}),
        Shape::Record { fields, required } => {
            let property = |(name, shape): &(&str, Shape)| (name.to_string(), of(shape));
            json!({
                "type": "object",
                "properties": fields.iter().map(property).collect::<Map<_, _>>(),
                "required": required.as_slice(),
                "additionalProperties": false,
            })
        }
    }
}
