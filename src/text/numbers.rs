//! Numbers for prose and tables, with the locale's marks. Anything meant for a manifest never comes
//! through here.

use super::Language;
use crate::engine::quantity::{Decimal, Dimension, Quantity};

impl Language {
    pub(crate) fn count(self, count: u64) -> String {
        self.localise(count.to_string())
    }

    pub(crate) fn decimal(self, decimal: Decimal) -> String {
        self.localise(decimal.to_string())
    }

    /// For a number before a suffix, where `1,000k` would be copied and refused.
    pub(crate) fn ungrouped(self, decimal: Decimal) -> String {
        decimal.to_string().replace('.', self.marks().0)
    }

    /// With two decimal places.
    pub(crate) fn money(self, amount: Decimal) -> String {
        let text = amount.to_string();
        let (whole, cents) = text.split_once('.').unwrap_or((&text, ""));
        self.localise(format!("{whole}.{cents:0<2}"))
    }

    /// An amount of a resource or of a quota's key: `1.57` for CPU, `29.75Gi` or `≈488.3Mi` for a
    /// size.
    pub(crate) fn amount(self, resource: &str, amount: Quantity) -> String {
        let text = amount.readable(Dimension::of(resource));
        if text.ends_with('i') {
            text.replace('.', self.marks().0)
        } else {
            self.localise(text)
        }
    }

    /// Like [`Language::amount`], but as a manifest has it where that would round.
    pub(crate) fn exact_amount(self, resource: &str, amount: Quantity) -> String {
        let text = self.amount(resource, amount);
        if text.starts_with('≈') {
            amount.for_manifest(Dimension::of(resource))
        } else {
            text
        }
    }

    /// The decimal mark, and the one between thousands.
    fn marks(self) -> (&'static str, &'static str) {
        if self == Language::French {
            (",", "\u{202f}")
        } else {
            (".", ",")
        }
    }

    fn localise(self, number: String) -> String {
        let (point, thousands) = self.marks();
        let start = usize::from(number.starts_with('-'));
        let digits = number[start..]
            .bytes()
            .take_while(u8::is_ascii_digit)
            .count();
        let mut text = if point == "." {
            number
        } else {
            number.replace('.', point)
        };
        if digits > 4 {
            for group in 1..digits.div_ceil(3) {
                text.insert_str(start + digits - 3 * group, thousands);
            }
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_in_gi_from_1gi_up() {
        for (size, readable, exact) in [
            ("1023Mi", "1023Mi", "1023Mi"),
            ("1536Mi", "1.5Gi", "1.5Gi"),
            ("30464Mi", "29.75Gi", "29.75Gi"),
            ("2820Mi", "≈2.75Gi", "2820Mi"),
            ("-1280Mi", "-1.25Gi", "-1.25Gi"),
        ] {
            let size = size.parse().unwrap();
            assert_eq!(Language::English.amount("memory", size), readable);
            assert_eq!(Language::English.exact_amount("memory", size), exact);
        }
    }

    #[test]
    fn french_has_its_own_marks() {
        let shown = |language: Language| {
            let amount = |resource, text: &str| language.amount(resource, text.parse().unwrap());
            [
                amount("cpu", "1570m"),
                amount("limits.memory", "512M"),
                language.count(1_234_567),
                language.count(5000),
            ]
        };
        assert_eq!(
            shown(Language::English),
            ["1.57", "≈488.3Mi", "1,234,567", "5000"]
        );
        assert_eq!(
            shown(Language::French),
            ["1,57", "≈488,3Mi", "1\u{202f}234\u{202f}567", "5000"]
        );
    }
}
