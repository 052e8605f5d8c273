//! A `.env` file, as Compose reads it.

use crate::engine::read::formats::compose::interpolate::{Variables, interpolate};

/// Adds the variables of `text` to `variables`. Those of `outer` are stronger, and stay.
pub fn read(text: &str, outer: &Variables, variables: &mut Variables) {
    let mut rest = text.trim_start_matches('\u{feff}').trim_start();
    while !rest.is_empty() {
        let line = rest.lines().next().unwrap_or(rest);
        let mut end = line.len();
        if let Some(sign) = line.find(['=', ':'])
            && !line.starts_with('#')
        {
            let name = line[..sign].trim_start_matches("export ").trim();
            let start = line.len() - line[sign + 1..].trim_start().len();
            let (value, length) = read_value(&rest[start..], variables);
            end = end.max(start + length);
            if !outer.contains_key(name) {
                match value {
                    Some(value) => variables.insert(name.to_owned(), value),
                    None => variables.remove(name),
                };
            }
        }
        rest = rest[end..].trim_start();
    }
}

/// The value that `text` starts with, unless it rests on an unset variable, and its length there.
fn read_value(text: &str, variables: &Variables) -> (Option<String>, usize) {
    if let Some(literal) = quoted(text, '\'') {
        return (Some(literal.to_owned()), literal.len() + 2);
    }
    if let Some(inside) = quoted(text, '"') {
        let value = interpolate(&inside.replace("\\$", "$$"), variables);
        return (value.ok(), inside.len() + 2);
    }
    let line = text.lines().next().unwrap_or_default();
    let value = line
        .split_once(" #")
        .map_or(line, |(value, _comment)| value);
    (interpolate(value.trim_end(), variables).ok(), line.len())
}

/// What stands between the quotes, perhaps on several lines.
fn quoted(text: &str, quote: char) -> Option<&str> {
    let inside = text.strip_prefix(quote)?;
    let mut quotes = inside.match_indices(quote).map(|(at, _)| &inside[..at]);
    quotes.find(|before| !before.ends_with('\\'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_what_compose_gives() {
        let text = "\u{feff}export M = \"4g\" # c\r\nA: 1\r\n# A=2\nB=x${A}y #c\nD='${A}'\nE\nF=a#b\n\
                    KEY=\"one\nA=3\"\nG=\nH=$UNSET";
        let mut variables = Variables::default();
        read(text, &Variables::default(), &mut variables);
        let values = ["M", "A", "B", "D", "E", "F", "G", "H"]
            .map(|name| variables.get(name).map_or("unset", String::as_str));
        assert_eq!(
            values,
            ["4g", "1", "x1y", "${A}", "unset", "a#b", "", "unset"]
        );
    }
}
