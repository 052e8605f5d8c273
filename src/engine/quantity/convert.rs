//! One amount in other units, and what a size loses when it is written with `M` for `Mi`.

use super::parse::Number;
use super::{
    BINARY_UNITS, DECIMAL_UNITS, Decimal, Dimension, Format, Quantity, diagnose, parse_docker_size,
};

/// A bare number from here up is likelier a count of bytes than of cores.
const MIN_LIKELY_BYTES: Quantity = Quantity::from_units(1024);

/// What stands before a size on Docker's and the JVM's command lines.
const SIZE_OPTIONS: [&str; 5] = ["-Xmx", "-Xms", "--memory=", "--memory ", "-m "];

/// An amount as a number of some unit.
pub struct InUnit {
    pub number: Decimal,
    pub suffix: &'static str,
    pub is_exact: bool,
}

impl Quantity {
    /// In each of `units` that gives a number worth reading: from a thousandth to a billion.
    pub(crate) fn in_units(self, units: &[(&'static str, Quantity)]) -> Vec<InUnit> {
        let thousandths = self * 1000;
        let readable = units
            .iter()
            .filter(|(_, unit)| (1..1_000_000_000_000).contains(&thousandths.div_floor(*unit)));
        let convert = |&(suffix, unit): &(&'static str, Quantity)| InUnit {
            number: Decimal::ratio(self, unit, 3),
            suffix,
            is_exact: thousandths.round_up_to(unit) == thousandths,
        };
        readable.map(convert).collect()
    }

    /// In the largest binary unit that it fills, where a round figure says more than an exact one:
    /// `5.9Mi` for 6072Ki.
    pub(crate) fn roughly(self) -> InUnit {
        let (suffix, unit) = *BINARY_UNITS
            .iter()
            .rev()
            .find(|(_, unit)| self >= *unit)
            .unwrap_or(&("", Quantity::from_units(1)));
        InUnit {
            number: Decimal::ratio(self, unit, 1),
            suffix,
            is_exact: (self * 10).round_up_to(unit) == self * 10,
        }
    }
}

/// A number as podfit prints it, such as `≈1,5Gi` or `1,073,741,824`, as a manifest would have it.
/// Marks that stand where `decimal_mark`'s language would not put them are left alone.
pub fn without_marks(text: &str, decimal_mark: char) -> String {
    let text = text.trim().trim_start_matches('≈').trim_start();
    let is_in_number =
        |own: char| own.is_ascii_digit() || own.is_whitespace() || ",.".contains(own);
    let (number, suffix) = text.split_at(text.find(|own| !is_in_number(own)).unwrap_or(text.len()));
    let (whole, fraction) = match number.split_once(decimal_mark) {
        Some((whole, fraction)) => (whole, format!(".{fraction}")),
        None => (number, String::new()),
    };
    let groups: Vec<&str> = whole
        .split(|own: char| own == ',' || own.is_whitespace())
        .collect();
    let starts_well = (1..=3).contains(&groups[0].len()) && !groups[0].starts_with('0');
    if groups.len() == 1 || starts_well && groups[1..].iter().all(|group| group.len() == 3) {
        format!("{}{fraction}{suffix}", groups.concat())
    } else {
        text.to_owned()
    }
}

/// What a text that comes with no resource's name most likely measures.
pub fn likely_dimension(text: &str) -> Dimension {
    let corrected =
        |dimension| diagnose(text, dimension).is_some_and(|slip| !slip.corrections.is_empty());
    let is_size = match (text.parse::<Quantity>(), Number::split(text).1) {
        (Ok(_), "m" | "u" | "n") => false,
        (Ok(amount), suffix) if suffix.is_empty() || amount.format() == Format::Exponent => {
            amount >= MIN_LIKELY_BYTES
        }
        (Ok(_), _) => true,
        (Err(_), suffix) => {
            let names_a_size = suffix.contains(['b', 'B', 'M']) || !corrected(Dimension::Cores);
            names_a_size && corrected(Dimension::Bytes)
        }
    };
    if is_size {
        Dimension::Bytes
    } else {
        Dimension::Cores
    }
}

/// What Docker or the JVM would make of a size with a unit, such as `1.5g` or `-Xmx512m`.
pub fn foreign_size(text: &str) -> Option<Quantity> {
    let size = SIZE_OPTIONS
        .iter()
        .find_map(|option| text.strip_prefix(option))
        .unwrap_or(text);
    parse_docker_size(size)
        .filter(|bytes| bytes.is_positive() && size.ends_with(|c: char| c.is_ascii_alphabetic()))
}

/// The same number under a binary suffix and under its decimal twin.
pub struct SuffixGap {
    pub binary_text: String,
    pub decimal_text: String,
    pub binary: Quantity,
    pub decimal: Quantity,
}

impl SuffixGap {
    /// For a size written with either suffix.
    pub fn of(text: &str) -> Option<SuffixGap> {
        let suffix = Number::split(text).1;
        let number = text.strip_suffix(suffix)?;
        let mut twins = BINARY_UNITS
            .iter()
            .zip(&DECIMAL_UNITS)
            .map(|(binary, decimal)| [binary.0, decimal.0]);
        let [binary_text, decimal_text] = twins
            .find(|twins| twins.contains(&suffix))?
            .map(|s| format!("{number}{s}"));
        let (binary, decimal) = (binary_text.parse().ok()?, decimal_text.parse().ok()?);
        Some(SuffixGap {
            binary_text,
            decimal_text,
            binary,
            decimal,
        })
        .filter(|gap| gap.binary > gap.decimal)
    }

    /// What the decimal size lacks, `times` over.
    pub fn lost(&self, times: u64) -> Quantity {
        (self.binary - self.decimal) * times
    }

    /// The same, as a percentage of the binary size.
    pub fn percent(&self) -> Decimal {
        Decimal::percent(self.lost(1), self.binary, 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_is_shown_in_the_units_that_suit_it() {
        let size: Quantity = "1G".parse().unwrap();
        let shown = |units| -> Vec<_> {
            let show = |it: InUnit| {
                format!(
                    "{}{}{}",
                    if it.is_exact { "" } else { "≈" },
                    it.number,
                    it.suffix
                )
            };
            size.in_units(units).into_iter().map(show).collect()
        };
        assert_eq!(
            shown(&BINARY_UNITS),
            ["976562.5Ki", "≈953.674Mi", "≈0.931Gi"]
        );
        assert_eq!(shown(&DECIMAL_UNITS), ["1000000k", "1000M", "1G", "0.001T"]);
    }

    #[test]
    fn a_lone_value_is_taken_for_cpu_or_for_a_size() {
        for text in [
            "0.5",
            "750m",
            "2",
            "1,5",
            "0.5 cores",
            "250 millicores",
            "lots",
        ] {
            assert_eq!(likely_dimension(text), Dimension::Cores, "{text}");
        }
        for text in [
            "1G",
            "512Mi",
            "1073741824",
            "129e6",
            "1GB",
            "512 MB",
            "512mb",
            "1.5g",
        ] {
            assert_eq!(likely_dimension(text), Dimension::Bytes, "{text}");
        }
    }

    #[test]
    fn printed_numbers_are_taken_back() {
        for (printed, decimal_mark, plain) in [
            ("≈953.674Mi", '.', "953.674Mi"),
            ("1,073,741,824", '.', "1073741824"),
            ("1\u{202f}073 741 824", ',', "1073741824"),
            ("≈0,931Gi", ',', "0.931Gi"),
            ("0.5", ',', "0.5"),
            ("1,5", '.', "1,5"),
            ("0,250", '.', "0,250"),
            ("2 Gi", '.', "2 Gi"),
            ("-Xmx1.5g", '.', "-Xmx1.5g"),
        ] {
            assert_eq!(without_marks(printed, decimal_mark), plain);
        }
    }

    #[test]
    fn other_tools_sizes_need_a_unit() {
        let sizes = ["-Xmx512m", "--memory=1.5g", "512", "512Mi"]
            .map(|text| foreign_size(text).map(|it| it.to_string()));
        assert_eq!(
            sizes,
            [Some("512Mi".into()), Some("1536Mi".into()), None, None]
        );
    }

    #[test]
    fn the_gap_is_the_same_from_either_spelling() {
        for text in ["512M", "512Mi"] {
            let gap = SuffixGap::of(text).unwrap();
            assert_eq!(
                (gap.percent().to_string(), gap.lost(3).units()),
                ("4.6".into(), 74_612_736)
            );
            assert_eq!(
                format!(
                    "{}{}",
                    gap.lost(3).roughly().number,
                    gap.lost(3).roughly().suffix
                ),
                "71.2Mi"
            );
        }
        assert!(
            ["512", "0Mi", "500m"]
                .into_iter()
                .all(|text| SuffixGap::of(text).is_none())
        );
    }
}
