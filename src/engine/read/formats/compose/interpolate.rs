//! Compose's variables: `$NAME`, `${NAME}`, and `${NAME:-word}` with its siblings.

pub type Variables = foldhash::HashMap<String, String>;

/// How deep one default may stand in another.
const MAX_DEPTH: usize = 16;

/// No size or path is longer, and variables that refer to each other could grow without end.
const MAX_LENGTH: usize = 4096;

/// The error is the name of a variable that is needed and has no value. Compose would take it from
/// the shell, which podfit does not see.
pub fn interpolate(text: &str, variables: &Variables) -> Result<String, String> {
    expand(text, variables, 0)
}

fn expand(text: &str, variables: &Variables, depth: usize) -> Result<String, String> {
    let mut result = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('$') {
        result.push_str(before);
        let (expression, following) = match split_braces(after) {
            Some(parts) => parts,
            None => split_name(after),
        };
        if expression.is_empty() {
            result.push('$');
            rest = after.strip_prefix('$').unwrap_or(after);
            continue;
        }
        if depth > MAX_DEPTH || result.len() > MAX_LENGTH {
            return Err(split_name(expression).0.to_owned());
        }
        result.push_str(&evaluate(expression, variables, depth)?);
        rest = following;
    }
    result.push_str(rest);
    Ok(result)
}

/// `expression` is what stands between the braces.
fn evaluate(expression: &str, variables: &Variables, depth: usize) -> Result<String, String> {
    let (name, mut modifier) = split_name(expression);
    let mut value = variables.get(name);
    if let Some(after_colon) = modifier.strip_prefix(':') {
        // With a colon, an empty value counts as unset.
        value = value.filter(|value| !value.is_empty());
        modifier = after_colon;
    }
    match (modifier.split_at_checked(1), value) {
        (Some(("+", word)), Some(_)) | (Some(("-", word)), None) => {
            expand(word, variables, depth + 1)
        }
        (Some(("+", _)), None) => Ok(String::new()),
        (None | Some(("-" | "?", _)), Some(value)) => Ok(value.clone()),
        _ => Err(name.to_owned()),
    }
}

fn split_name(text: &str) -> (&str, &str) {
    if text.starts_with(|first: char| first.is_ascii_digit()) {
        return ("", text);
    }
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    text.split_at(text.len() - rest.len())
}

/// What the braces at the start of `text` hold, and what follows them.
fn split_braces(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('{')?;
    let mut open = 1;
    for (at, brace) in inside.match_indices(['{', '}']).take(4 * MAX_DEPTH) {
        open += if brace == "{" { 1 } else { -1 };
        if open == 0 {
            return Some((&inside[..at], &inside[at + 1..]));
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_gives_what_compose_gives() {
        let pairs = [("SET", "2"), ("EMPTY", "")];
        let variables = pairs
            .iter()
            .map(|(name, value)| (name.to_string(), value.to_string()));
        let variables: Variables = variables.collect();
        for (text, expected) in [
            ("$SET ${SET}g", Ok("2 2g")),
            ("${SET:-1} ${EMPTY:-1} ${UNSET:-1}", Ok("2 1 1")),
            ("${SET-1} ${EMPTY-1} ${UNSET-1}", Ok("2  1")),
            ("${SET:+1} ${EMPTY:+1} ${UNSET:+1}", Ok("1  ")),
            ("${SET+1} ${EMPTY+1} ${UNSET+1}", Ok("1 1 ")),
            ("${SET:?no}${EMPTY?no}", Ok("2")),
            (
                "a${X:-${Y:-{b}}}c $ $1 $$X ${X:-a}b",
                Ok("a{b}c $ $1 $X ab"),
            ),
            ("${SET:-$UNSET}", Ok("2")),
            ("${EMPTY:?no}", Err("EMPTY")),
            ("${X:-$UNSET}", Err("UNSET")),
        ] {
            let result = interpolate(text, &variables);
            assert_eq!(
                result.as_deref().map_err(String::as_str),
                expected,
                "{text}"
            );
        }
    }
}
