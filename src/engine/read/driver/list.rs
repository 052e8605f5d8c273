//! A `List` read an item at a time, so that a dump of a whole cluster needs no tree of all of it.

use super::document::{DocumentReader, read_objects};
use super::parse::syntax_error;
use crate::engine::model::{Coverage, Inventory, NoPods, NotCounted, ReadError, ReadErrorKind};
use crate::engine::read::kinds::object::{self, ItemType};
use crate::engine::read::syntax::{
    Excerpt, Fault, Node, SyntaxError, parse_json, parse_yaml, split,
};

/// All that the reading of an item depends on, apart from its own text.
#[derive(PartialEq)]
pub struct List {
    /// None in JSON.
    dash_column: Option<usize>,
    implied: Option<ItemType>,
    /// Its `kind` stands before its items. kubectl writes it after them.
    starts_with_kind: bool,
    starts_with_version: bool,
    /// The server has more items than it sent.
    is_partial: bool,
}

/// What came next in a list. Each holds the length of its text.
pub enum Next {
    Item(usize),
    /// An item that does not parse. The list goes on.
    BrokenItem(usize),
    End(usize),
    /// It cannot be split by lines, so the document is to be read in one piece.
    Whole,
}

/// Asked only when an error may come from the splitting alone, since it parses the whole list.
type WholeParses<'a> = &'a mut dyn FnMut() -> bool;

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
        if dash_column.is_some() && !holds_only_list_keys(&head) {
            return None;
        }
        let list = List {
            dash_column,
            implied: ItemType::of(tree.root()),
            starts_with_kind: object::has_list_kind(tree.root()),
            starts_with_version: tree.root().get("apiVersion").exists(),
            is_partial: object::is_partial_list(tree.root()),
        };
        Some((list, start + first_item))
    }

    /// Whether an item of this length, read earlier, would still end there.
    pub fn still_ends_at(&self, text: &str, length: usize) -> bool {
        self.dash_column
            .is_none_or(|column| split::yaml_item(text, column) == Some(length))
    }

    /// Reads what starts `text`.
    pub fn read_next(
        &self,
        text: Excerpt,
        whole_parses: WholeParses,
        found: &mut Inventory,
    ) -> Next {
        let Some(column) = self.dash_column else {
            return self.read_json(text, whole_parses, found);
        };
        match split::yaml_item(text.as_str(), column) {
            Some(length) => self.read_yaml_item(text.slice(0..length), whole_parses, found),
            None => self.read_yaml_end(text, whole_parses, found),
        }
    }

    fn read_yaml_item(
        &self,
        item: Excerpt,
        whole_parses: WholeParses,
        found: &mut Inventory,
    ) -> Next {
        let length = item.as_str().len();
        match parse_yaml(item) {
            Ok(tree) => {
                let read = |node| read_objects(&tree, node, self.implied.as_ref(), found);
                if tree.root().items().all(read) {
                    Next::Item(length)
                } else {
                    Next::Whole
                }
            }
            Err(error) if may_come_from_split(&error, item.as_str()) && whole_parses() => {
                Next::Whole
            }
            Err(error) => {
                let ReadError { span, kind } = syntax_error(item, &error);
                found.refuse(span, kind);
                Next::BrokenItem(length)
            }
        }
    }

    fn read_yaml_end(
        &self,
        text: Excerpt,
        whole_parses: WholeParses,
        found: &mut Inventory,
    ) -> Next {
        let document = split::document(text.as_str());
        let tail = text.as_str().get(..document.body.end).unwrap_or_default();
        if document.bad_separator.is_none() && holds_only_list_keys(tail) {
            self.account_end(text, tail, found);
            return Next::End(document.next);
        }
        if whole_parses() {
            return Next::Whole;
        }
        // The list's last keys are followed by something else, such as a prompt or an error.
        let keys = &tail[..list_keys_length(tail)];
        self.account_end(text, keys, found);
        let rest = text.slice(keys.len()..text.as_str().len());
        let mut own = Inventory::default();
        let length = DocumentReader::default().read_first(rest, &mut own);
        match own.documents.as_slice() {
            [only] if only.coverage == Coverage::NoPods(NoPods::Unrelated) => {
                found.refuse(only.span, ReadErrorKind::NoObject)
            }
            _ => found.append(&own),
        }
        Next::End(keys.len() + length)
    }

    fn read_json(&self, text: Excerpt, whole_parses: WholeParses, found: &mut Inventory) -> Next {
        let json = text.as_str();
        if let Some(length) = self.read_json_end(text, found) {
            return Next::End(length);
        }
        let error = match parse_json(text) {
            Ok((tree, end)) => {
                if !read_objects(&tree, tree.root(), self.implied.as_ref(), found) {
                    return Next::Whole;
                }
                if let Some(next) = split::after(json, end, ",") {
                    return Next::Item(next);
                }
                if let Some(length) = self.read_json_end(text.slice(end..json.len()), found) {
                    return Next::End(end + length);
                }
                SyntaxError::after_json_item(json, end)
            }
            Err(error) => error,
        };
        if !error.is_at_end(json) && whole_parses() {
            return Next::Whole;
        }
        let ReadError { span, kind } = syntax_error(text, &error);
        found.refuse(span, kind);
        Next::End(split::broken_json_end(json, error.at))
    }

    /// The length of what closes the list, if that starts `text`.
    fn read_json_end(&self, text: Excerpt, found: &mut Inventory) -> Option<usize> {
        let length = split::json_tail(text.as_str())?;
        self.account_end(
            text,
            &format!("{{\"items\": [{}", &text.as_str()[..length]),
            found,
        );
        Some(length)
    }

    /// `keys` are those that follow the items.
    fn account_end(&self, text: Excerpt, keys: &str, found: &mut Inventory) {
        let tree = parse_yaml(Excerpt::new(keys, 0));
        let has = |test: fn(Node) -> bool| tree.as_ref().is_ok_and(|tree| test(tree.root()));
        let has_kind = self.starts_with_kind || has(object::has_list_kind);
        let has_version = self.starts_with_version || has(|keys| keys.get("apiVersion").exists());
        let coverage =
            if has_version && has_kind && !self.is_partial && !has(object::is_partial_list) {
                Coverage::NoPods(NoPods::List)
            } else {
                Coverage::NotCounted(NotCounted::CutOff)
            };
        found.account_object(text.span(0..0), coverage);
    }
}

/// Whether these lines of YAML could stand before or after a list's `items`.
fn holds_only_list_keys(lines: &str) -> bool {
    let Ok(tree) = parse_yaml(Excerpt::new(lines, 0)) else {
        return false;
    };
    let root = tree.root();
    let before_root = lines.get(..root.span().start as usize).unwrap_or_default();
    let is_unindented = before_root.is_empty() || before_root.ends_with('\n');
    let has_list_keys = root
        .entries()
        .all(|(key, _)| matches!(key, "apiVersion" | "kind" | "metadata"));
    !root.exists() || (root.is_map() && is_unindented && has_list_keys)
}

/// The length of the `kind` and `metadata` that start `tail`, if they are sound.
fn list_keys_length(tail: &str) -> usize {
    let is_own = |line: &&str| {
        ["kind:", "metadata:", " "]
            .iter()
            .any(|start| line.starts_with(start))
    };
    let length = tail
        .split_inclusive('\n')
        .take_while(is_own)
        .map(str::len)
        .sum();
    if holds_only_list_keys(&tail[..length]) {
        length
    } else {
        0
    }
}

/// An alias may name an anchor of another item, and a quote or a bracket may run on into the next.
fn may_come_from_split(error: &SyntaxError, item: &str) -> bool {
    match &error.fault {
        Fault::Yaml(sentence) => {
            error.is_at_end(item) || sentence.contains("anchor") || sentence.ends_with("stream")
        }
        Fault::TooManyAliases => true,
        Fault::Json(_) | Fault::TooDeep => false,
    }
}
