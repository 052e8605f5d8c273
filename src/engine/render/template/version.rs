//! Versions and constraints in the dialect of Masterminds/semver, which is looser than Cargo's.

use std::cmp::Ordering;
use std::fmt;

use semver::{BuildMetadata, Prerelease};

use super::value::{Struct, StructType, Value};

#[derive(Clone)]
pub struct Version(pub semver::Version);

impl Version {
    /// Takes a leading `v`, and zero for a missing minor or patch number.
    pub fn parse(text: &str) -> Option<Version> {
        match Version::parse_with_wildcards(text, &[])? {
            (version, 1..) => Some(version),
            _ => None,
        }
    }

    pub fn compare(&self, other: &Version) -> Ordering {
        self.0.cmp_precedence(&other.0)
    }

    /// What Sprig's `semver` returns for the text `original`.
    pub fn to_value(&self, original: &str) -> Value {
        Struct {
            of: StructType::Version,
            fields: vec![("original", original.into())],
            string: Some(self.to_string()),
        }
        .into()
    }

    fn numbers(&self) -> [u64; 3] {
        [self.0.major, self.0.minor, self.0.patch]
    }

    /// Also says how many numbers stand before the first that is missing or a wildcard.
    fn parse_with_wildcards(text: &str, wildcards: &[&str]) -> Option<(Version, usize)> {
        let text = text.strip_prefix('v').unwrap_or(text);
        if text.ends_with('+') {
            return None;
        }
        let (text, build) = text.split_once('+').unwrap_or((text, ""));
        let (core, pre) = match text.split_once('-') {
            Some((_, "")) => return None,
            parts => parts.unwrap_or((text, "")),
        };
        let mut numbers = [0; 3];
        let mut given = 0;
        for part in core.split('.').take_while(|part| !wildcards.contains(part)) {
            *numbers.get_mut(given)? = part.parse().ok()?;
            given += 1;
        }
        let [major, minor, patch] = numbers;
        let (pre, build) = (Prerelease::new(pre).ok()?, BuildMetadata::new(build).ok()?);
        Some((
            Version(semver::Version {
                major,
                minor,
                patch,
                pre,
                build,
            }),
            given,
        ))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// Such as `>=1.21-0, <2 || 3.x`: a version must meet every comparison of one alternative.
pub struct Constraints(Vec<Vec<Comparison>>);

struct Comparison {
    operator: &'static str,
    version: Version,
    /// How many of the three numbers are written.
    given: usize,
}

/// Of two that start alike, the longer comes first.
const OPERATORS: [&str; 12] = [
    ">=", "=>", "<=", "=<", "!=", "~>", ">", "<", "=", "~", "^", "",
];

impl Constraints {
    pub fn parse(text: &str) -> Option<Constraints> {
        text.split("||")
            .map(parse_alternative)
            .collect::<Option<_>>()
            .map(Constraints)
    }

    pub fn allow(&self, version: &Version) -> bool {
        self.0.iter().any(|comparisons| {
            let takes_prereleases = comparisons
                .iter()
                .any(|comparison| !comparison.version.0.pre.is_empty());
            (takes_prereleases || version.0.pre.is_empty())
                && comparisons
                    .iter()
                    .all(|comparison| comparison.allows(version))
        })
    }
}

fn parse_alternative(text: &str) -> Option<Vec<Comparison>> {
    let mut comparisons: Vec<Comparison> = Vec::new();
    let mut rest = text.trim_start();
    loop {
        let mut operator = *OPERATORS
            .iter()
            .find(|operator| rest.starts_with(**operator))?;
        rest = &rest[operator.len()..];
        if let (Some(after_dash), Some(lower)) = (rest.strip_prefix("- "), comparisons.last_mut()) {
            (lower.operator, operator, rest) = (">=", "<=", after_dash);
        }
        rest = rest.trim_start();
        let written;
        (written, rest) = rest.split_at(rest.find([' ', '\t', '\n', ',']).unwrap_or(rest.len()));
        let (version, given) = Version::parse_with_wildcards(written, &["x", "X", "*"])?;
        comparisons.push(Comparison {
            operator,
            version,
            given,
        });
        rest = rest.trim_start();
        if rest.is_empty() {
            return Some(comparisons);
        }
        rest = rest.strip_prefix(',').unwrap_or(rest).trim_start();
    }
}

impl Comparison {
    fn allows(&self, version: &Version) -> bool {
        let order = version.compare(&self.version);
        let (own, other) = (self.version.numbers(), version.numbers());
        let order_of_first = |count: usize| other[..count].cmp(&own[..count]);
        match (self.operator, self.given) {
            (">=" | "=>", _) => order.is_ge(),
            ("<", _) => order.is_lt(),
            (">", 0 | 3) => order.is_gt(),
            (">", given) => order_of_first(given).is_gt(),
            ("<=" | "=<", 3) => order.is_le(),
            ("<=" | "=<", 0) => order_of_first(2).is_le(),
            ("<=" | "=<", given) => order_of_first(given).is_le(),
            ("!=", 0 | 3) => order.is_ne(),
            ("!=", 1) => order_of_first(1).is_ne(),
            ("!=", _) => order_of_first(2).is_ne() || version.0.pre != self.version.0.pre,
            ("" | "=", 3) => order.is_eq(),
            ("^", given) => {
                let leading_zeros = own.iter().take_while(|number| **number == 0).count();
                let fixed = (leading_zeros + 1).min(if given == 0 { 3 } else { given });
                order.is_ge() && order_of_first(fixed).is_eq()
            }
            // What is left is a tilde, or a version with a wildcard.
            (_, 0 | 3) if own == [0; 3] => order.is_ge(),
            (_, given) => order.is_ge() && order_of_first(given.min(2)).is_eq(),
        }
    }
}
