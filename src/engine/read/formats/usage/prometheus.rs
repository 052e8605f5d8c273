//! The answer of Prometheus' `query_range` or `query` to a question about CPU or memory.

use crate::engine::model::{Observation, Subject, Usage};
use crate::engine::quantity::Quantity;
use crate::engine::read::fields::measured::{owned, reading};
use crate::engine::read::syntax::Node;

/// `rate()` drops a metric's name. No container uses this many cores, or runs in this few bytes.
const CORES_OR_BYTES: Quantity = Quantity::from_units(10_000);

enum Meter {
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
    let data = Some(root.get("data"))
        .filter(|data| data.is_map())
        .unwrap_or(root);
    matches!(data.get("resultType").str()?, "matrix" | "vector").then(|| {
        data.get("result")
            .items()
            .filter_map(series)
            .map(Observation::Usage)
            .collect()
    })
}

fn series(series: Node) -> Option<Usage> {
    let labels = series.get("metric");
    let label = |names: &[&str]| {
        names
            .iter()
            .map(|name| owned(labels.get(name)))
            .find(|value| !value.is_empty())
    };
    let subject = Subject {
        namespace: label(&["namespace"]).unwrap_or_default(),
        pod: label(&["pod", "pod_name", "workload", "deployment"]).unwrap_or_default(),
        container: label(&["container", "container_name"]).unwrap_or_default(),
    };
    let points = series.get("values").items().chain([series.get("value")]);
    let samples: Vec<Sample> = points.filter_map(sample).collect();
    let seconds = whole(
        samples.last()?.time - samples.first()?.time,
        Quantity::units,
    );
    // cAdvisor gives the sandbox this name.
    let mut usage = (subject.container != "POD").then(|| Usage {
        subject,
        seconds,
        ..Usage::default()
    })?;
    let values = |convert| {
        samples
            .iter()
            .map(move |sample| whole(sample.value, convert))
            .collect()
    };
    match meter(label(&["__name__", "resource"]), &samples)? {
        Meter::Cores => usage.millicores = values(Quantity::millis),
        Meter::Bytes => usage.bytes = values(Quantity::units),
        Meter::CpuSeconds => {
            usage.millicores = samples
                .iter()
                .zip(samples.iter().skip(1))
                .filter_map(rate)
                .collect()
        }
    }
    Some(usage)
}

fn sample(point: Node) -> Option<Sample> {
    let mut parts = point.items().map(|part| part.text().and_then(reading));
    Some(Sample {
        time: parts.next()??,
        value: parts.next()??,
    })
}

/// None for a metric that is not a container's use, such as its limit.
fn meter(name: Option<String>, samples: &[Sample]) -> Option<Meter> {
    let Some(name) = name else {
        let is_large = samples.iter().any(|sample| sample.value >= CORES_OR_BYTES);
        return Some(if is_large { Meter::Bytes } else { Meter::Cores });
    };
    let holds = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
    if name == "container_cpu_usage_seconds_total" {
        Some(Meter::CpuSeconds)
    } else if name == "cpu" || holds(&["cpu_usage"]) {
        Some(Meter::Cores)
    } else {
        (name == "memory" || holds(&["memory_working_set", "memory_usage", "memory_rss"]))
            .then_some(Meter::Bytes)
    }
}

/// Millicores between two readings of the counter; none across a restart, which resets it.
fn rate((earlier, later): (&Sample, &Sample)) -> Option<u64> {
    let (used, passed) = (later.value - earlier.value, later.time - earlier.time);
    (!used.is_negative() && passed.is_positive()).then(|| (used * 1000).div_floor(passed))
}

fn whole(amount: Quantity, convert: fn(Quantity) -> i128) -> u64 {
    convert(amount).clamp(0, u64::MAX.into()) as u64
}
