//! Slips: text that is no quantity, or is one that its writer cannot have meant.

use super::parse::Number;
use super::{BINARY_UNITS, DECIMAL_UNITS, Dimension, Format, Quantity};

/// No node has this many cores to give one container, while this many millicores is an everyday request.
const MIN_SUSPECT_CORES: Quantity = Quantity::from_units(100);

/// Below this a bare number is too few bytes to start any process, and a likely count of mebibytes.
const MIN_BYTES_ON_PURPOSE: Quantity = Quantity::from_mebibytes(1);

/// What is wrong with a written amount, and what was probably meant.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    pub kind: MistakeKind,
    /// Sound texts to write in its place, the likeliest first. It may be empty.
    pub corrections: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MistakeKind {
    /// `1GB`, `1,5`, `0.5 cores`: Kubernetes refuses it.
    Invalid,
    /// It is past 2^63, where Kubernetes' arithmetic overflows.
    Overflow,
    /// A size of `512m`, which is half a byte.
    Millibytes,
    /// A size of `512`, which is bytes.
    BareBytes,
    /// A size of `512M`, which is less than `512Mi`.
    DecimalSuffix,
    /// A size of `0.1Gi`, which is not a whole number of bytes.
    Fractional,
    /// A CPU of `100M` or `100Mi`.
    CpuSizeSuffix,
    /// A CPU of `500`, which is cores.
    BareCores,
}

/// Looks for a slip in `text`, as written for a resource of this dimension.
pub fn diagnose(text: &str, dimension: Dimension) -> Option<Mistake> {
    let (kind, guesses) = suspect(text.trim_matches(' '), dimension)?;
    let mut corrections = Vec::new();
    for guess in guesses {
        // A guess that is itself a slip gives way to its own correction. `1G` may well be what `1GB` meant.
        let sound = match suspect(&guess, dimension) {
            None | Some((MistakeKind::DecimalSuffix, _)) => Some(guess),
            Some((MistakeKind::Invalid, _)) => None,
            Some((_, better)) => better
                .into_iter()
                .find(|better| suspect(better, dimension).is_none()),
        };
        corrections.extend(sound.filter(|sound| !corrections.contains(sound)));
    }
    Some(Mistake { kind, corrections })
}

fn suspect(text: &str, dimension: Dimension) -> Option<(MistakeKind, Vec<String>)> {
    let Ok(value) = text.parse::<Quantity>() else {
        return Some((MistakeKind::Invalid, readings(text, dimension)));
    };
    if value.overflows_kubernetes() {
        return Some((MistakeKind::Overflow, Vec::new()));
    }
    if !value.is_positive() {
        return None;
    }
    let suffix = Number::split(text).1;
    let number = &text[..text.len() - suffix.len()];
    let with = |suffixes: &[&str]| {
        suffixes
            .iter()
            .map(|suffix| format!("{number}{suffix}"))
            .collect()
    };
    let is_small = || {
        number
            .parse::<Quantity>()
            .is_ok_and(|bare| bare <= Quantity::from_units(16))
    };
    let decimal = DECIMAL_UNITS.iter().position(|(unit, _)| *unit == suffix);
    let is_size = decimal.is_some() || value.format() == Format::Binary;
    match dimension {
        Dimension::Cores if is_size && is_small() => {
            Some((MistakeKind::CpuSizeSuffix, with(&["", "m"])))
        }
        Dimension::Cores if is_size => Some((MistakeKind::CpuSizeSuffix, with(&["m"]))),
        Dimension::Cores if suffix.is_empty() && value >= MIN_SUSPECT_CORES => {
            Some((MistakeKind::BareCores, with(&["m"])))
        }
        // A longer number with `m` is how the server prints a fractional size, such as 2.3Gi.
        Dimension::Bytes
            if matches!(suffix, "m" | "u" | "n") && value < BINARY_UNITS[0].1 * 100 =>
        {
            Some((MistakeKind::Millibytes, with(&["Mi", "M"])))
        }
        Dimension::Bytes if suffix.is_empty() && value < MIN_BYTES_ON_PURPOSE => Some((
            MistakeKind::BareBytes,
            with(if is_small() { &["Gi", "Mi"] } else { &["Mi"] }),
        )),
        Dimension::Bytes if !value.is_whole() => {
            let (_, step) = BINARY_UNITS[usize::from(value >= BINARY_UNITS[1].1 * 10)];
            Some((
                MistakeKind::Fractional,
                vec![value.round_up_to(step).to_string()],
            ))
        }
        Dimension::Bytes => Some((
            MistakeKind::DecimalSuffix,
            with(&[BINARY_UNITS[decimal?].0]),
        )),
        _ => None,
    }
}

/// What a text that Kubernetes refuses may have meant.
fn readings(text: &str, dimension: Dimension) -> Vec<String> {
    let is_noise = |c: char| c.is_whitespace() || "\"'“”‘’„«»`_".contains(c);
    let cleaned: String = text.chars().take(64).filter(|&c| !is_noise(c)).collect();
    let cleaned = cleaned.trim_end_matches([',', ';']);
    let (digits, word) = cleaned.split_at(
        cleaned
            .find(|c: char| !c.is_ascii_digit() && !",.".contains(c))
            .unwrap_or(cleaned.len()),
    );
    if !digits.contains(|c: char| c.is_ascii_digit()) || text.len() > 64 {
        return Vec::new();
    }
    let numbers = match digits.split_once(',') {
        Some((_, group)) if group.len() == 3 => {
            vec![digits.replace(',', ""), digits.replace(',', ".")]
        }
        Some((_, rest)) if rest.contains([',', '.']) => vec![digits.replace(',', "")],
        _ => vec![digits.replace(',', ".")],
    };
    let suffixes = suffixes_for(word, dimension);
    numbers
        .iter()
        .flat_map(|number| {
            suffixes
                .iter()
                .map(move |suffix| format!("{number}{suffix}"))
        })
        .collect()
}

/// The suffixes that a unit written in words, or in another tool's way, may stand for.
fn suffixes_for(word: &str, dimension: Dimension) -> Vec<&'static str> {
    let word = word.to_ascii_lowercase();
    if dimension != Dimension::Bytes {
        return match word.trim_end_matches('s') {
            "" | "c" | "core" | "cpu" | "vcpu" | "vcore" | "gpu" => vec![""],
            milli if milli.starts_with('m') && dimension == Dimension::Cores => vec!["m"],
            _ => Vec::new(),
        };
    }
    if matches!(word.as_str(), "" | "b" | "byte" | "bytes") {
        return vec![""];
    }
    let Some(at) = "kmgtpe".find(word.chars().next().unwrap_or_default()) else {
        return Vec::new();
    };
    let (binary, decimal) = (BINARY_UNITS[at].0, DECIMAL_UNITS[at].0);
    match &word[1..] {
        "i" | "ib" | "io" | "bi" | "ibibytes" | "ebibytes" => vec![binary],
        "" | "b" | "o" | "ig" | "igs" | "eg" | "egs" | "ilobytes" | "egabytes" | "igabytes" => {
            vec![binary, decimal]
        }
        _ => Vec::new(),
    }
}
