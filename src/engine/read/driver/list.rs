//! A `List` read an item at a time, so that a dump of a whole cluster needs no tree of all of it.

use super::document;
use crate::engine::model::Inventory;
use crate::engine::read::kinds::object::ItemType;
use crate::engine::read::syntax::{Excerpt, Fault, SyntaxError, parse_json, parse_yaml, split};

/// All that the reading of an item depends on, apart from its own text.
#[derive(PartialEq)]
pub struct List {
    /// None in JSON.
    dash_column: Option<usize>,
    implied: Option<ItemType>,
}

/// What came next in a list. Each holds the length of its text.
pub enum Next {
    Item(usize),
    /// An item that does not parse. The list goes on.
    BrokenItem(usize),
    End(usize),
    /// The cut cannot be trusted: the document is to be read in one piece.
    Whole,
}

impl List {
    /// The list that starts `text`, and where its first item is.
    pub fn open(text: &str) -> Option<(List, usize)> {
        let start = text.len() - text.trim_start_matches('\u{feff}').len();
        let text = text.get(start..)?;
        let (head, first_item, dash_column) = match split::json_list(text) {
            Some(json) => (json.head, json.first_item, None),
            None => {
                let yaml = split::yaml_list(text)?;
                (
                    text.get(yaml.head)?.to_owned(),
                    yaml.first_item,
                    Some(yaml.dash_column),
                )
            }
        };
        let tree = parse_yaml(Excerpt::new(&head, 0)).ok()?;
        let is_list = dash_column.is_none() || holds_only_list_keys(&head);
        is_list.then(|| {
            (
                List {
                    dash_column,
                    implied: ItemType::of(tree.root()),
                },
                start + first_item,
            )
        })
    }

    /// Whether an item of this length, read earlier, would still end there.
    pub fn still_ends_at(&self, text: &str, length: usize) -> bool {
        self.dash_column
            .is_none_or(|column| split::yaml_item(text, column) == Some(length))
    }

    /// Reads what starts `text`. `whole_parses` is asked when an error may come from the cut alone.
    pub fn read_next(
        &self,
        text: Excerpt,
        whole_parses: &mut dyn FnMut() -> bool,
        found: &mut Inventory,
    ) -> Next {
        match self.dash_column {
            Some(column) => self.read_yaml(text, column, whole_parses, found),
            None => self
                .read_json(text, whole_parses, found)
                .unwrap_or(Next::Whole),
        }
    }

    fn read_yaml(
        &self,
        text: Excerpt,
        dash_column: usize,
        whole_parses: &mut dyn FnMut() -> bool,
        found: &mut Inventory,
    ) -> Next {
        let Some(length) = split::yaml_item(text.as_str(), dash_column) else {
            let tail = split::document(text.as_str());
            let is_sound = tail.bad_separator.is_none()
                && text
                    .as_str()
                    .get(..tail.body.end)
                    .is_some_and(holds_only_list_keys);
            if is_sound {
                return Next::End(tail.next);
            }
            // If it is no part of the list, what follows the items is read as a document of its own.
            return if whole_parses() {
                Next::Whole
            } else {
                Next::End(document::read_first(text, found))
            };
        };
        let item = text.slice(0..length);
        match parse_yaml(item) {
            Ok(tree) => {
                let read = |node| document::read_tree(&tree, node, self.implied.as_ref(), found);
                if tree.root().items().all(read) {
                    Next::Item(length)
                } else {
                    Next::Whole
                }
            }
            Err(error) if may_come_from_cut(&error, item.as_str()) && whole_parses() => Next::Whole,
            Err(error) => {
                found.errors.push(document::read_error(item, &error));
                Next::BrokenItem(length)
            }
        }
    }

    fn read_json(
        &self,
        text: Excerpt,
        whole_parses: &mut dyn FnMut() -> bool,
        found: &mut Inventory,
    ) -> Option<Next> {
        let json = text.as_str();
        if let Some(length) = split::json_tail(json) {
            return Some(Next::End(length));
        }
        let error = match parse_json(text) {
            Ok((tree, end)) => {
                document::read_tree(&tree, tree.root(), self.implied.as_ref(), found)
                    .then_some(())?;
                match split::after(json, end, ",") {
                    Some(next) => return Some(Next::Item(next)),
                    None => match json.get(end..).and_then(split::json_tail) {
                        Some(tail) => return Some(Next::End(end + tail)),
                        None => SyntaxError::after_json_item(json, end),
                    },
                }
            }
            Err(error) => error,
        };
        if !error.is_at_end(json) && whole_parses() {
            return None;
        }
        found.errors.push(document::read_error(text, &error));
        Some(Next::End(split::broken_json_end(json, error.at)))
    }
}

/// Whether these lines of YAML could stand before or after a list's `items`.
fn holds_only_list_keys(lines: &str) -> bool {
    parse_yaml(Excerpt::new(lines, 0)).is_ok_and(|tree| {
        let root = tree.root();
        let is_unindented = matches!(
            lines.get(..root.span().start as usize).map(str::as_bytes),
            Some([] | [.., b'\n'])
        );
        let has_list_keys = root
            .entries()
            .all(|(key, _)| matches!(key, "apiVersion" | "kind" | "metadata"));
        !root.exists() || (root.is_map() && is_unindented && has_list_keys)
    })
}

/// An alias may name an anchor of another item, and a quote or a bracket may run on past the cut.
fn may_come_from_cut(error: &SyntaxError, item: &str) -> bool {
    match &error.fault {
        Fault::Yaml(sentence) => {
            error.is_at_end(item) || sentence.contains("anchor") || sentence.ends_with("stream")
        }
        Fault::TooManyAliases => true,
        Fault::Json(_) | Fault::TooDeep => false,
    }
}
