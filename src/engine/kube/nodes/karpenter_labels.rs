//! The labels that Karpenter describes an instance type with, as far as its name and size tell.

use super::catalog::InstanceType;
use super::labels;
use crate::engine::model::{Labels, Provider};

const AWS: &str = "karpenter.k8s.aws/instance-";
const AUTO_MODE: &str = "eks.amazonaws.com/instance-";
const AZURE: &str = "karpenter.azure.com/sku-";
const GOOGLE: &str = "karpenter.k8s.gcp/instance-";

#[rustfmt::skip]
const AWS_NAMES: [&str; 11] = [
    "category", "family", "generation", "size", "cpu", "memory", "hypervisor", "cpu-manufacturer",
    "gpu-count", "gpu-manufacturer", "gpu-name",
];
const AZURE_NAMES: [&str; 6] = ["name", "family", "version", "cpu", "memory", "gpu-count"];
const GOOGLE_NAMES: [&str; 4] = ["family", "cpu", "memory", "gpu-count"];

#[rustfmt::skip]
const GPU_NAMES: [(&str, &str); 10] = [
    ("g4dn", "t4"), ("g5", "a10g"), ("g5g", "t4g"), ("g6", "l4"), ("g6e", "l40s"), ("p3dn", "v100"),
    ("p4d", "a100"), ("p4de", "a100"), ("p5", "h100"), ("p5en", "h200"),
];

/// It describes the instance type in a way that podfit knows for each.
pub fn is_known_of_types(key: &str) -> bool {
    let is_among = |prefix, names: &[&str]| {
        key.strip_prefix(prefix)
            .is_some_and(|name| names.contains(&name))
    };
    key.ends_with("kubernetes.io/arch")
        || key.ends_with("kubernetes.io/instance-type")
        || is_among(AWS, &AWS_NAMES)
        || is_among(AUTO_MODE, &AWS_NAMES)
        || is_among(AZURE, &AZURE_NAMES)
        || is_among(GOOGLE, &GOOGLE_NAMES)
}

/// It describes the instance type in some other way, such as by its network or its local disks.
pub fn is_unknown_of_types(key: &str) -> bool {
    let prefixes = [AWS, AUTO_MODE, AZURE, GOOGLE];
    prefixes.iter().any(|prefix| key.starts_with(prefix)) && !is_known_of_types(key)
}

pub fn of_type(known: &InstanceType, is_auto_mode: bool) -> Labels {
    let [cpu, memory, gpus] =
        [known.cores.into(), known.mebibytes, known.gpus].map(|number| number.to_string());
    let mut values = vec![("cpu", cpu.as_str()), ("memory", &memory)];
    if known.gpus > 0 {
        values.push(("gpu-count", &gpus));
    }
    let prefix = match known.provider {
        Provider::Aks => {
            let series = known.name.trim_start_matches("Standard_");
            let version = series.rsplit_once("_v").map_or("1", |(_, version)| version);
            let family = series.get(..1).unwrap_or_default();
            values.extend([
                ("name", known.name),
                ("family", family),
                ("version", version),
            ]);
            AZURE
        }
        Provider::Gke => {
            values.push(("family", known.name.split('-').next().unwrap_or_default()));
            GOOGLE
        }
        Provider::Eks | Provider::None => {
            values.extend(aws_values(known));
            if is_auto_mode { AUTO_MODE } else { AWS }
        }
    };
    let mut all = Labels::default();
    labels::add_machine(&mut all, Some(known));
    for (name, value) in values {
        all.0.push((format!("{prefix}{name}"), value.to_owned()));
    }
    all
}

/// `c6gn.large` is of the category `c` and the generation 6, with the options `gn`.
fn aws_values(known: &InstanceType) -> Vec<(&'static str, &'static str)> {
    let (family, size) = known.name.split_once('.').unwrap_or_default();
    let is_digit = |c: char| c.is_ascii_digit();
    let (category, rest) = family.split_at(family.find(is_digit).unwrap_or(0));
    let options = rest.trim_start_matches(is_digit);
    let manufacturer = if known.is_arm() {
        "aws"
    } else if options.starts_with('a') || matches!(family, "g5" | "g6" | "g6e" | "g6f" | "p5") {
        "amd"
    } else {
        "intel"
    };
    let mut values = vec![
        ("category", category),
        ("family", family),
        ("generation", &rest[..rest.len() - options.len()]),
        ("size", size),
        ("hypervisor", if family == "i3" { "xen" } else { "nitro" }),
        ("cpu-manufacturer", manufacturer),
    ];
    if known.gpus > 0 {
        values.push(("gpu-manufacturer", "nvidia"));
        let name = GPU_NAMES.iter().find(|(own, _)| *own == family);
        values.extend(name.map(|(_, name)| ("gpu-name", *name)));
    }
    values
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_taken_apart() {
        let labels = of_type(InstanceType::named("c7i-flex.large").unwrap(), false);
        let values = AWS_NAMES.map(|name| labels.get(&format!("{AWS}{name}")).unwrap_or("-"));
        assert_eq!(
            values.join(" "),
            "c c7i-flex 7 large 2 4096 nitro intel - - -"
        );
    }

    #[test]
    fn every_label_of_a_type_counts_as_known() {
        for known in InstanceType::all() {
            for (key, _) in of_type(known, false).0 {
                assert!(
                    is_known_of_types(&key) || key.ends_with("machine-family"),
                    "{key}"
                );
            }
        }
    }
}
