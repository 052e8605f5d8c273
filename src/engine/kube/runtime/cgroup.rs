//! What the kubelet tells the kernel about a container: `pkg/kubelet/cm/helpers_linux.go`.

use crate::engine::kube::pod::Pod;
use crate::engine::model::Side;
use crate::engine::quantity::Quantity;

pub const PERIOD_MICROS: u64 = 100_000;
const MIN_SHARES: u64 = 2;
const MAX_SHARES: u64 = 262_144;

/// The limit that the kernel holds a container to: its own, or else the pod-level one.
pub fn enforced_limit(pod: &Pod, container: usize, resource: &str) -> Option<Quantity> {
    let own = pod
        .containers
        .get(container)?
        .resources
        .positive(Side::Limits, resource);
    own.or_else(|| pod.level.as_ref()?.positive(Side::Limits, resource))
}

pub struct Cgroup {
    pub shares: u64,
    pub quota_micros: Option<u64>,
    pub memory_bytes: Option<i128>,
}

impl Cgroup {
    pub fn of(pod: &Pod, container: usize) -> Cgroup {
        let cpu_limit = enforced_limit(pod, container, "cpu");
        // The kubelet takes the limit for a missing request, and that may be the pod-level one.
        let request = pod
            .containers
            .get(container)
            .and_then(|container| container.resources.requests.get("cpu"))
            .or(cpu_limit);
        Cgroup {
            shares: shares(request.unwrap_or_default()),
            quota_micros: cpu_limit.and_then(quota_micros),
            memory_bytes: enforced_limit(pod, container, "memory").map(Quantity::units),
        }
    }

    pub fn cpu_max(&self) -> String {
        format!(
            "{} {PERIOD_MICROS}",
            or_word(self.quota_micros.map(i128::from), "max")
        )
    }

    pub fn memory_max(&self) -> String {
        or_word(self.memory_bytes, "max")
    }

    /// Each file of cgroup v2, and then of v1, with what is written to it.
    pub fn files(&self) -> [(&'static str, String); 7] {
        [
            ("cpu.weight", quadratic_weight(self.shares).to_string()),
            (
                "cpu.weight (runc < 1.3.2, crun < 1.23)",
                linear_weight(self.shares).to_string(),
            ),
            ("cpu.max", self.cpu_max()),
            ("memory.max", self.memory_max()),
            ("cpu.shares (v1)", self.shares.to_string()),
            (
                "cpu.cfs_quota_us (v1)",
                or_word(self.quota_micros.map(i128::from), "-1"),
            ),
            (
                "memory.limit_in_bytes (v1)",
                or_word(self.memory_bytes, "-1"),
            ),
        ]
    }
}

fn or_word(number: Option<i128>, word: &str) -> String {
    number.map_or_else(|| word.to_owned(), |number| number.to_string())
}

fn shares(request: Quantity) -> u64 {
    (request.millis().saturating_mul(1024) / 1000).clamp(MIN_SHARES.into(), MAX_SHARES.into())
        as u64
}

/// The CPU time for each period. A limit under 10m acts as 10m, and 0 as none.
pub fn quota_micros(limit: Quantity) -> Option<u64> {
    if !limit.is_positive() {
        return None;
    }
    Some(
        limit
            .millis()
            .saturating_mul(100)
            .clamp(1000, i64::MAX.into()) as u64,
    )
}

/// `cpu.weight` as runc writes it before 1.3.2, and crun before 1.23.
fn linear_weight(shares: u64) -> u64 {
    1 + (shares.clamp(MIN_SHARES, MAX_SHARES) - MIN_SHARES) * 9999 / (MAX_SHARES - MIN_SHARES)
}

/// `cpu.weight` as they write it since, in floating point as they do.
fn quadratic_weight(shares: u64) -> u64 {
    match shares {
        ..=MIN_SHARES => 1,
        MAX_SHARES.. => 10_000,
        _ => {
            let log = (shares as f64).log2();
            10_f64
                .powf((log * log + 125.0 * log) / 612.0 - 7.0 / 34.0)
                .ceil() as u64
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_becomes_shares_and_a_weight() {
        let table = [
            ("0", [2, 1, 1]),
            ("10m", [10, 1, 4]),
            ("100m", [102, 4, 17]),
            ("250m", [256, 10, 35]),
            ("500m", [512, 20, 59]),
            ("1", [1024, 39, 100]),
            ("2", [2048, 79, 174]),
            ("4", [4096, 157, 303]),
            ("999", [262_144, 10_000, 10_000]),
        ];
        for (request, expected) in table {
            let shares = shares(request.parse().unwrap());
            assert_eq!(
                [shares, linear_weight(shares), quadratic_weight(shares)],
                expected,
                "{request}"
            );
        }
    }

    #[test]
    fn a_limit_becomes_a_quota() {
        let quota = |limit: &str| quota_micros(limit.parse().unwrap());
        assert_eq!(
            ["0", "1m", "10m", "500m", "2"].map(quota),
            [None, Some(1000), Some(1000), Some(50_000), Some(200_000)]
        );
    }
}
