//! Mistakes: text that is no quantity, or is one that its writer cannot have meant.

use super::dimension::Dimension;
use super::parse::Number;
use super::print::{BINARY_UNITS, DECIMAL_UNITS};
use super::value::{Format, Quantity};

const KIBIBYTE: Quantity = BINARY_UNITS[0].1;
const MEBIBYTE: Quantity = BINARY_UNITS[1].1;

/// No container gets this many cores, while this many millicores is an everyday request.
const MIN_SUSPECT_CORES: Quantity = Quantity::from_units(100);

/// Below this a bare number is too few bytes to start any process, and likely means mebibytes.
const MIN_BYTES_ON_PURPOSE: Quantity = MEBIBYTE;

/// A longer text is no attempt at an amount.
const MAX_TEXT_BYTES: usize = 64;

/// What is wrong with a written amount, and what was probably meant.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    pub kind: MistakeKind,
    /// Valid texts to write in its place, the likeliest first. It may be empty.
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

/// Looks for a mistake in `text`, as written for a resource of this dimension.
pub fn diagnose(text: &str, dimension: Dimension) -> Option<Mistake> {
    let Mistake {
        kind,
        corrections: guesses,
    } = find_mistake(text.trim_matches(' '), dimension)?;
    let mut corrections = Vec::new();
    for guess in guesses {
        if let Some(correction) = refine(guess, dimension)
            && !corrections.contains(&correction)
        {
            corrections.push(correction);
        }
    }
    Some(Mistake { kind, corrections })
}

/// What `text` should be, if it can mean nothing else: `1Gi` for `1GiB`, but nothing for `1GB`, which
/// may be `1G`, nor for 500 cores, which somebody may have.
pub fn only_reading(text: &str, dimension: Dimension) -> Option<String> {
    let text = text.trim_matches(' ');
    let Mistake { kind, corrections } = find_mistake(text, dimension)?;
    let [only] = <[String; 1]>::try_from(corrections).ok()?;
    let is_misspelt = match kind {
        MistakeKind::Invalid => true,
        MistakeKind::CpuSizeSuffix => text.ends_with('M') || text.ends_with("Mi"),
        _ => false,
    };
    (is_misspelt && find_mistake(&only, dimension).is_none()).then_some(only)
}

/// A guess that is itself a mistake gives way to its own correction.
fn refine(guess: String, dimension: Dimension) -> Option<String> {
    let Some(mistake) = find_mistake(&guess, dimension) else {
        return Some(guess);
    };
    match mistake.kind {
        // `1G` may well be what `1GB` meant.
        MistakeKind::DecimalSuffix => Some(guess),
        MistakeKind::Invalid => None,
        _ => mistake
            .corrections
            .into_iter()
            .find(|text| find_mistake(text, dimension).is_none()),
    }
}

/// Its corrections are first guesses, which may have mistakes of their own.
fn find_mistake(text: &str, dimension: Dimension) -> Option<Mistake> {
    let mistake = |kind, corrections| Some(Mistake { kind, corrections });
    let Ok(value) = text.parse::<Quantity>() else {
        return mistake(MistakeKind::Invalid, likely_meanings(text, dimension));
    };
    if value.overflows_kubernetes() {
        return mistake(MistakeKind::Overflow, Vec::new());
    }
    if !value.is_positive() {
        return None;
    }
    let (_, suffix) = Number::split(text);
    let number = &text[..text.len() - suffix.len()];
    let with = |suffixes: &[&str]| {
        suffixes
            .iter()
            .map(|new| format!("{number}{new}"))
            .collect()
    };
    let is_small = number
        .parse()
        .is_ok_and(|bare: Quantity| bare <= Quantity::from_units(16));
    let decimal_unit = DECIMAL_UNITS.iter().position(|(unit, _)| *unit == suffix);
    let has_size_suffix = decimal_unit.is_some() || value.format() == Format::Binary;
    // A longer number with `m` is how the server prints a fractional size, such as 2.3Gi.
    let is_millibytes = matches!(suffix, "m" | "u" | "n") && value < KIBIBYTE * 100;

    match dimension {
        Dimension::Cores if has_size_suffix => {
            let suffixes: &[_] = if is_small { &["", "m"] } else { &["m"] };
            mistake(MistakeKind::CpuSizeSuffix, with(suffixes))
        }
        Dimension::Cores if suffix.is_empty() && value >= MIN_SUSPECT_CORES => {
            mistake(MistakeKind::BareCores, with(&["m"]))
        }
        Dimension::Bytes if is_millibytes => mistake(MistakeKind::Millibytes, with(&["Mi", "M"])),
        Dimension::Bytes if suffix.is_empty() && value < MIN_BYTES_ON_PURPOSE => {
            let suffixes: &[_] = if is_small { &["Gi", "Mi"] } else { &["Mi"] };
            mistake(MistakeKind::BareBytes, with(suffixes))
        }
        Dimension::Bytes if !value.is_whole() => {
            let step = if value >= MEBIBYTE * 10 {
                MEBIBYTE
            } else {
                KIBIBYTE
            };
            mistake(
                MistakeKind::Fractional,
                vec![value.round_up_to(step).to_string()],
            )
        }
        Dimension::Bytes => {
            let (binary_suffix, _) = BINARY_UNITS[decimal_unit?];
            mistake(MistakeKind::DecimalSuffix, with(&[binary_suffix]))
        }
        Dimension::Cores | Dimension::Count => None,
    }
}

/// What a text that Kubernetes refuses may have meant.
fn likely_meanings(text: &str, dimension: Dimension) -> Vec<String> {
    let mut meanings = Vec::new();
    if text.len() > MAX_TEXT_BYTES {
        return meanings;
    }
    let cleaned = text.replace(
        |c: char| c.is_whitespace() || "\"'“”‘’„«»`_".contains(c),
        "",
    );
    let cleaned = cleaned.trim_end_matches([',', ';']);
    let unit = cleaned.trim_start_matches(|c: char| c.is_ascii_digit() || c == ',' || c == '.');
    let digits = &cleaned[..cleaned.len() - unit.len()];
    if !digits.contains(|c: char| c.is_ascii_digit()) {
        return meanings;
    }
    // A comma may group thousands, or be a decimal mark.
    let (as_grouping, as_decimal) = (digits.replace(',', ""), digits.replace(',', "."));
    let numbers = match digits.split_once(',') {
        Some((_, group)) if group.len() == 3 => vec![as_grouping, as_decimal],
        Some((_, rest)) if rest.contains([',', '.']) => vec![as_grouping],
        _ => vec![as_decimal],
    };
    for number in numbers {
        for suffix in suffixes_for(unit, dimension) {
            meanings.push(format!("{number}{suffix}"));
        }
    }
    meanings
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
