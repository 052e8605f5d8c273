//! Holds the fast parser to libyaml, and the JSON parser to serde_json. Both the tests and the
//! fuzzer call this.

use serde::de::IgnoredAny;
use serde_json::Value as Json;

use super::tree::is_never_read;
use super::{Excerpt, Fault, Node, fast, parse_json, yaml};

/// Whether the fast parser took this text. Panics if it took it and read it otherwise than libyaml
/// does.
pub fn fast_parser_agrees(text: &str) -> bool {
    let plain = yaml::parse_plainly(text).map(|tree| outline(tree.root()));
    let Some(fast) = fast::parse(text) else {
        return false;
    };
    assert_eq!(Ok(outline(fast.root())), plain, "{text:?}");
    true
}

/// Panics unless both refuse this text as one JSON value, or both read the same value from it.
pub fn json_parser_agrees(text: &str) {
    let is_rest_blank = |end: usize| text[end..].trim_matches([' ', '\t', '\n', '\r']).is_empty();
    let tree = match parse_json(Excerpt::new(text, 1)) {
        Ok((tree, end)) if is_rest_blank(end) => Some(tree),
        Err(error) if error.fault == Fault::TooDeep => return,
        _ => None,
    };
    assert_eq!(
        tree.is_some(),
        serde_json::from_str::<IgnoredAny>(text).is_ok(),
        "{text:?}"
    );
    // serde_json has no value for half a surrogate pair, or for a number past a float's range.
    if let (Some(tree), Ok(expected)) = (tree, serde_json::from_str(text)) {
        assert!(is_same_json(tree.root(), &expected), "{text:?}");
    }
}

fn is_same_json(node: Node, expected: &Json) -> bool {
    match expected {
        Json::Null => node.is_null(),
        Json::Bool(value) => node.bool() == Some(*value),
        Json::Number(number) => {
            let own = node
                .text()
                .and_then(|text| text.parse::<serde_json::Number>().ok());
            !node.is_string() && own.as_ref() == Some(number)
        }
        Json::String(text) => node.str() == Some(text),
        Json::Array(items) => {
            let mut pairs = node.items().zip(items);
            node.is_list()
                && node.items().count() == items.len()
                && pairs.all(|(own, item)| is_same_json(own, item))
        }
        Json::Object(members) => {
            let is_same = |(key, value): (&String, _)| {
                is_never_read(key.as_bytes()) || is_same_json(node.get(key), value)
            };
            node.is_map() && node.entries().len() == members.len() && members.iter().all(is_same)
        }
    }
}

/// All that a reader can learn from a node.
fn outline(node: Node) -> String {
    let entries = node
        .entries()
        .map(|(key, value)| format!("{key:?}: {}", outline(value)));
    let children: Vec<String> = entries.chain(node.items().map(outline)).collect();
    format!(
        "{:?} {:?} {:?} [{}]",
        node.value(),
        node.text(),
        node.block(),
        children.join(", ")
    )
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};
    use proptest::test_runner::RngSeed;

    use super::*;

    const MANIFEST: &str = r#"# A comment
apiVersion: v1
"kind": 'Pod'   # trailing
metadata:
  annotations:
    folded: one
      two
    quoted: "a\tb\u00e9
      c"
    single: 'it''s'
    literal: |+
      kept

    stated: >2-
        indented
      text
    empty:
    port: :80
  managedFields:
  - f:spec: {}
spec:
  containers:
    - args: [a, "b", {c: d}, []]
      url: http://host:80/#top
    -
      - nested
      -
    - - 010
"#;

    const SCRAPS: &[&str] = &[
        "",
        " ",
        "  ",
        "\n",
        "\r\n",
        "\r",
        "\t",
        ":",
        ": ",
        "- ",
        "-",
        "#",
        " #",
        "'",
        "\"",
        "\\",
        "{",
        "}",
        "[",
        "]",
        ",",
        "|",
        ">",
        "? ",
        "&a ",
        "*a",
        "!t ",
        "%",
        "<<: ",
        "~",
        "null",
        "...",
        "---",
        "é",
        "\u{85}",
        "\u{feff}",
        "\0",
        "k: v",
        "managedFields: ",
    ];

    #[test]
    fn the_fast_parser_takes_ordinary_yaml() {
        assert!(fast_parser_agrees(MANIFEST));
        assert!(fast_parser_agrees(&MANIFEST.replace('\n', "\r\n")));
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(8), ..ProptestConfig::default() })]

        #[test]
        fn both_yaml_parsers_read_a_damaged_manifest_alike(text in damaged(MANIFEST)) {
            fast_parser_agrees(&text);
        }

        #[test]
        fn both_json_parsers_read_damaged_json_alike(text in damaged(r#"{"a": [1, -0.5e+3, true, null], "b\u00e9\n": {}}"#)) {
            json_parser_agrees(&text);
        }
    }

    fn damaged(sound: &'static str) -> impl Strategy<Value = String> {
        prop::collection::vec((any::<Index>(), 0..4usize, select(SCRAPS)), 1..4).prop_map(|edits| {
            let mut text: Vec<char> = sound.chars().collect();
            for (at, removed, scrap) in edits {
                let at = at.index(text.len());
                text.splice(at..text.len().min(at + removed), scrap.chars());
            }
            String::from_iter(text)
        })
    }
}
