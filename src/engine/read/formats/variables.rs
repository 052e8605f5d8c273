//! `${NAME:=default}` in a manifest, which Flux and envsubst fill in before it is applied.

use std::ops::Range;

const OPERATORS: [&str; 4] = [":=", ":-", "=", "-"];

pub struct Variable<'a> {
    pub name: &'a str,
    pub default: &'a str,
    /// From its `$` to its `}`.
    pub range: Range<usize>,
}

impl Variable<'_> {
    /// Deleting these leaves the default where it stands, so a fix can still edit it.
    pub fn deletions(&self) -> [(Range<usize>, &'static str); 2] {
        let brace = self.range.end - 1;
        [
            (self.range.start..brace - self.default.len(), ""),
            (brace..self.range.end, ""),
        ]
    }
}

pub fn with_defaults(text: &str) -> Vec<Variable<'_>> {
    text.match_indices("${")
        .filter_map(|(start, _)| variable_at(text, start))
        .collect()
}

fn variable_at(text: &str, start: usize) -> Option<Variable<'_>> {
    if text[..start].ends_with('$') {
        return None;
    }
    let inside = &text[start + "${".len()..];
    let length = inside.find(['}', '\n', '$'])?;
    if !inside[length..].starts_with('}') {
        return None;
    }
    let inside = &inside[..length];
    let name_length = inside.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')?;
    let (name, rest) = inside.split_at(name_length);
    let default = OPERATORS
        .iter()
        .find_map(|operator| rest.strip_prefix(operator))?;
    let range = start..start + "${".len() + length + 1;
    (!name.is_empty()).then_some(Variable {
        name,
        default,
        range,
    })
}

#[cfg(test)]
mod tests {
    use super::with_defaults;

    #[test]
    fn only_variables_with_a_default_are_found() {
        let found = with_defaults("${A:=5Gi} ${B} $${C:=1} ${D:-2} ${E:?no} ${F=x-y} ${G:=${H}}");
        let pairs: Vec<_> = found.iter().map(|own| (own.name, own.default)).collect();
        assert_eq!(pairs, [("A", "5Gi"), ("D", "2"), ("F", "x-y")]);
    }
}
