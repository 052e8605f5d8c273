//! Rewrites a document as plain block YAML, an object at a time: no comments, anchors, flow style or `List`.

use crate::engine::read::syntax::{Excerpt, Node, Value, parse_json, parse_yaml};

/// The objects in `document`; none unless it is YAML, or one or more values of JSON.
pub fn objects(document: &str) -> Option<Vec<String>> {
    let mut objects = Vec::new();
    let mut rest = document.trim_start();
    while let (true, Ok((tree, length))) =
        (rest.starts_with('{'), parse_json(Excerpt::new(rest, 1)))
    {
        add(tree.root(), &mut objects);
        rest = rest.get(length..)?.trim_start();
    }
    if objects.is_empty() {
        let tree = parse_yaml(Excerpt::new(document, 1)).ok()?;
        add(tree.root(), &mut objects);
    }
    Some(objects)
}

fn add(root: Node, objects: &mut Vec<String>) {
    let is_list = root
        .get("kind")
        .str()
        .is_some_and(|kind| kind.ends_with("List"));
    let items = root.get("items").items();
    // The items of a typed list, such as a PodList, do not say what they are.
    if is_list && items.clone().all(|item| item.get("kind").exists()) {
        items.for_each(|item| add(item, objects));
    } else {
        let mut text = String::new();
        write(root, 0, &mut text);
        objects.push([text.trim_start(), "\n"].concat());
    }
}

/// Writes what follows a key's colon or an item's dash.
fn write(node: Node, indent: usize, out: &mut String) {
    let mut is_first = true;
    let mut begin = |out: &mut String, label: &str| {
        if !(std::mem::take(&mut is_first) && out.ends_with('-')) {
            out.push('\n');
            out.extend(std::iter::repeat_n(' ', indent));
        } else {
            out.push(' ');
        }
        out.push_str(label);
    };
    let (entries, mut items) = (node.entries(), node.items().peekable());
    match node.value() {
        Value::Map if entries.len() == 0 => out.push_str(" {}"),
        Value::List if items.peek().is_none() => out.push_str(" []"),
        Value::Map => entries.for_each(|(key, value)| {
            begin(out, &[&scalar(value.key(), key), ":"].concat());
            write(value, indent + 2, out);
        }),
        Value::List => items.for_each(|item| {
            begin(out, "-");
            write(item, indent + 2, out);
        }),
        Value::Null => {}
        _ => out.extend([" ", &scalar(node, node.text().unwrap_or_default())]),
    }
}

fn scalar(node: Node, text: &str) -> String {
    let is_safe = |c: char| c.is_ascii_alphanumeric() || "-_./%+=".contains(c);
    let reads_back =
        || parse_yaml(Excerpt::new(text, 1)).is_ok_and(|tree| tree.root().str() == Some(text));
    if !node.is_string() || (text.chars().all(is_safe) && !text.ends_with('-') && reads_back()) {
        return text.to_owned();
    }
    serde_json::to_string(text).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_anchors_and_flow_style_go() {
        let text = "a: &x {b: [1, {c: 'no', d: 010}], e: []} # why\nf: *x\ng: |\n  two\n  lines\n";
        let inner = "\n  b:\n    - 1\n    - c: \"no\"\n      d: 010\n  e: []\n";
        assert_eq!(
            objects(text).unwrap(),
            [format!("a:{inner}f:{inner}g: \"two\\nlines\\n\"\n")]
        );
    }

    #[test]
    fn lists_and_streams_become_their_objects() {
        let text = r#"{"kind": "List", "items": [{"kind": "A"}, {"kind": "B"}]} {"kind": "C"}"#;
        assert_eq!(
            objects(text).unwrap(),
            ["kind: A\n", "kind: B\n", "kind: C\n"]
        );
    }
}
