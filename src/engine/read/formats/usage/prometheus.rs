//! The answer of Prometheus' `query_range` or `query` to a question about CPU or memory.

use foldhash::HashSet;

use crate::engine::model::{Observation, Subject, Usage};
use crate::engine::quantity::Quantity;
use crate::engine::read::fields::measured::reading;
use crate::engine::read::syntax::Node;

/// `rate()` drops a metric's name. No container uses this many cores, or runs in this few bytes.
const CORES_OR_BYTES: Quantity = Quantity::from_units(10_000);

enum Unit {
    Cores,
    /// The raw counter of CPU seconds.
    CpuSeconds,
    Bytes,
}

struct Sample {
    time: Quantity,
    value: Quantity,
}

pub fn read(root: Node) -> Option<Vec<Observation>> {
    let data = if root.get("data").is_map() {
        root.get("data")
    } else {
        root
    };
    if !matches!(data.get("resultType").str()?, "matrix" | "vector") {
        return None;
    }
    let mut all: Vec<Usage> = data.get("result").items().filter_map(series).collect();

    // cAdvisor also reports each pod's own cgroup, which repeats the sum of its containers.
    let pod_of = |usage: &Usage| {
        let Subject { namespace, pod, .. } = usage.subject.clone();
        (namespace, pod, usage.bytes.is_empty())
    };
    let of_containers = all
        .iter()
        .filter(|usage| !usage.subject.container.is_empty());
    let itemised: HashSet<_> = of_containers.map(pod_of).collect();
    all.retain(|usage| !usage.subject.container.is_empty() || !itemised.contains(&pod_of(usage)));
    Some(all.into_iter().map(Observation::Usage).collect())
}

fn series(series: Node) -> Option<Usage> {
    let labels = series.get("metric");
    if is_no_workload(labels) {
        return None;
    }
    let points = series.get("values").items().chain([series.get("value")]);
    let samples: Vec<Sample> = points.filter_map(sample).collect();
    let length = samples.last()?.time - samples.first()?.time;
    let mut usage = Usage {
        subject: Subject {
            namespace: label(labels, &["namespace"]).into(),
            pod: label(labels, &["pod", "pod_name", "workload", "deployment"]).into(),
            container: label(labels, &["container", "container_name"]).into(),
        },
        seconds: saturated(length.units()),
        ..Usage::default()
    };
    let values = samples.iter().map(|sample| sample.value);
    match unit(label(labels, &["__name__", "resource"]), &samples)? {
        Unit::Cores => usage.millicores = values.map(|cores| saturated(cores.millis())).collect(),
        Unit::Bytes => usage.bytes = values.map(|bytes| saturated(bytes.units())).collect(),
        Unit::CpuSeconds => {
            let pairs = samples.windows(2);
            usage.millicores = pairs.filter_map(|pair| rate(&pair[0], &pair[1])).collect();
        }
    }
    Some(usage)
}

/// It is about a pod's sandbox (the pause container), or about a cgroup of the node itself.
fn is_no_workload(labels: Node) -> bool {
    let has = |names: &[&str]| !label(labels, names).is_empty();
    match label(labels, &["container", "container_name"]) {
        // Docker and CRI-O name the sandbox so. containerd gives it an image and no name.
        "POD" => true,
        "" if label(labels, &["image"]).contains("pause") => true,
        "" if has(&["image"]) && has(&["id", "name"]) => true,
        "" => has(&["id"]) && !has(&["pod", "pod_name"]),
        _ => false,
    }
}

/// The value of the first of `names` that has one, or else empty.
fn label<'a>(labels: Node<'a>, names: &[&str]) -> &'a str {
    let mut values = names.iter().filter_map(|name| labels.get(name).text());
    values.find(|value| !value.is_empty()).unwrap_or_default()
}

fn sample(point: Node) -> Option<Sample> {
    let mut parts = point.items();
    Some(Sample {
        time: reading(parts.next()?.text()?)?,
        value: reading(parts.next()?.text()?)?,
    })
}

/// None for a metric that is not a container's use, such as its limit.
fn unit(metric: &str, samples: &[Sample]) -> Option<Unit> {
    const MEMORY_USE: [&str; 3] = ["memory_working_set", "memory_usage", "memory_rss"];
    match metric {
        "" if samples.iter().any(|sample| sample.value >= CORES_OR_BYTES) => Some(Unit::Bytes),
        "" | "cpu" => Some(Unit::Cores),
        "memory" => Some(Unit::Bytes),
        "container_cpu_usage_seconds_total" => Some(Unit::CpuSeconds),
        _ if metric.contains("cpu_usage") => Some(Unit::Cores),
        _ if MEMORY_USE.iter().any(|part| metric.contains(part)) => Some(Unit::Bytes),
        _ => None,
    }
}

/// Millicores between two readings of the counter; none across a restart, which resets it.
fn rate(earlier: &Sample, later: &Sample) -> Option<u64> {
    let used = later.value - earlier.value;
    let passed = later.time - earlier.time;
    if used.is_negative() || !passed.is_positive() {
        return None;
    }
    Some((used * 1000).div_floor(passed))
}

fn saturated(number: i128) -> u64 {
    number.clamp(0, u64::MAX.into()) as u64
}
