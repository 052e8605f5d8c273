//! Holds the fast parser to libyaml. Both the tests and the fuzzer call this.

use super::{Node, fast, yaml};

/// Whether the fast parser took this text. Panics if it took it and read it otherwise than libyaml does.
pub fn fast_parser_agrees(text: &str) -> bool {
    let Some(fast) = fast::parse(text) else { return false };
    match yaml::parse_plainly(text) {
        Ok(plain) => assert_eq!(outline(fast.root()), outline(plain.root()), "{text:?}"),
        Err(error) => panic!("only the fast parser takes {text:?}: {error:?}"),
    }
    true
}

/// All that a reader can learn from a node.
fn outline(node: Node) -> String {
    let entries = node.entries().map(|(key, value)| format!("{key:?}: {}", outline(value)));
    let children: Vec<String> = entries.chain(node.items().map(outline)).collect();
    format!("{:?} {:?} {:?} [{}]", node.value(), node.text(), node.block(), children.join(", "))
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
        fn both_parsers_read_a_damaged_manifest_alike(
            edits in prop::collection::vec((any::<Index>(), 0..4usize, select(SCRAPS)), 1..4),
        ) {
            let mut text: Vec<char> = MANIFEST.chars().collect();
            for (at, removed, scrap) in edits {
                let at = at.index(text.len());
                text.splice(at..text.len().min(at + removed), scrap.chars());
            }
            fast_parser_agrees(&String::from_iter(text));
        }
    }
}
