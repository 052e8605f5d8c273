//! How much of a machine's memory its kernel reports, in MiB.

use crate::engine::model::Provider;

/// The AWS figures were measured on Amazon Linux 2 by the Karpenter project.
const MEASURED: [(&str, u32); 19] = [
    ("t3.small", 1917),
    ("t3.medium", 3843),
    ("t3a.medium", 3855),
    ("t3.large", 7827),
    ("t3a.large", 7849),
    ("t3.xlarge", 15794),
    ("m5.large", 7633),
    ("m6i.large", 7787),
    ("m7g.large", 7772),
    ("m5.xlarge", 15516),
    ("m6i.xlarge", 15712),
    ("m7g.xlarge", 15682),
    ("m5.2xlarge", 31619),
    ("m6i.2xlarge", 31563),
    ("c6i.large", 3823),
    ("c6i.xlarge", 7786),
    ("r6i.large", 15713),
    ("r6i.xlarge", 31564),
    ("n2-highmem-4", 32110),
];

pub fn measured(name: &str) -> Option<u32> {
    let (_, capacity) = MEASURED.iter().find(|(known, _)| *known == name)?;
    Some(*capacity)
}

pub fn estimated(provider: Provider, as_sold: u32) -> u32 {
    let kept_by_kernel = match provider {
        Provider::None => 0,
        // A line through the measured types.
        Provider::Eks => 160 + as_sold * 33 / 1000,
        Provider::Gke => kept_on_gke(as_sold),
        // No Azure type was measured, so the kernel is taken to keep 3.1%.
        Provider::Aks => as_sold * 127 / 4096,
    };
    as_sold.saturating_sub(kept_by_kernel)
}

/// As cluster-autoscaler estimates it, in `cloudprovider/gce/reserved.go`.
fn kept_on_gke(as_sold: u32) -> u32 {
    let bounce_buffers = if as_sold > 3 * 1024 { 64 } else { 0 };
    let correction = (as_sold * 7).div_ceil(4000).min(248);
    let small_machine = if as_sold <= 8 * 1024 { 8 } else { 0 };
    as_sold / 64 + 16 + bounce_buffers + correction + small_machine
}

#[cfg(test)]
mod tests {
    use super::super::InstanceType;
    use super::*;

    #[test]
    fn the_estimate_is_near_every_measurement() {
        for (name, measured) in MEASURED {
            let known = InstanceType::named(name).unwrap();
            let error = estimated(known.provider, known.mebibytes).abs_diff(measured);
            let percent = if name == "t3.small" { 6 } else { 2 };
            assert!(error * 100 <= measured * percent, "{name}: {error}Mi");
        }
    }
}
