//! Paths such as `.count | spec.size | 1`: their syntax, and what they find in an object.

use crate::engine::model::{Condition, FieldPath, FieldStep, Lookup, Part};
use crate::engine::quantity::Quantity;
use crate::engine::read::syntax::Node;

/// Each item may refer to the whole object, so this keeps the work in step with the input's size.
pub const MAX_ITEMS: usize = 200;

pub fn parse(text: &str) -> Option<Lookup> {
    let mut lookup = Lookup::default();
    for term in text.split('|').map(str::trim) {
        if lookup.default.is_some() {
            return None;
        }
        let is_number =
            term.contains(|c: char| c.is_ascii_digit()) && term.parse::<Quantity>().is_ok();
        if is_number {
            lookup.default = Some(term.to_owned());
        } else {
            lookup.paths.push(parse_path(term)?);
        }
    }
    Some(lookup)
}

pub fn parse_condition(text: &str) -> Option<Condition> {
    let (path, equals) = match text.split_once(" = ") {
        Some((path, value)) => (path, Some(value.trim().to_owned())),
        None => (text, None),
    };
    Some(Condition {
        lookup: parse(path)?,
        equals,
    })
}

fn parse_path(text: &str) -> Option<FieldPath> {
    let is_relative = text.starts_with('.');
    let first_key = text.split(['.', '[']).next()?;
    if !is_relative && !matches!(first_key, "spec" | "metadata" | "status") {
        return None;
    }
    let mut steps = Vec::new();
    let mut rest = if text == "." { "" } else { text };
    while !rest.is_empty() {
        if let Some(inside) = rest.strip_prefix('[') {
            let (inside, after) = inside.split_once(']')?;
            steps.push(match inside.split_once('=') {
                Some((key, value)) => FieldStep::Item(key.to_owned(), value.to_owned()),
                None => match inside.parse() {
                    Ok(index) => FieldStep::Index(index),
                    Err(_) => FieldStep::Key(inside.to_owned()),
                },
            });
            rest = after;
            continue;
        }
        rest = rest.strip_prefix('.').unwrap_or(rest);
        let (key, after) = rest.split_at(rest.find(['.', '[']).unwrap_or(rest.len()));
        if key.is_empty() || key.contains([' ', ']', '=']) {
            return None;
        }
        steps.push(FieldStep::Key(key.to_owned()));
        rest = after;
    }
    Some(FieldPath { is_relative, steps })
}

/// Where paths start.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub object: Node<'a>,
    /// The current item of the nearest `each`, or else the object's `spec`.
    pub item: Node<'a>,
}

impl<'a> Scope<'a> {
    pub fn of(object: Node<'a>) -> Scope<'a> {
        Scope {
            object,
            item: object.get("spec"),
        }
    }

    pub fn find(self, lookup: &Lookup) -> Option<Node<'a>> {
        let mut found = lookup
            .paths
            .iter()
            .filter_map(|path| self.follow(path, &path.steps));
        found.find(|node| !node.is_null())
    }

    /// What each of the lookups finds.
    pub fn find_each(self, lookups: &[Lookup]) -> Vec<Node<'a>> {
        lookups.iter().filter_map(|own| self.find(own)).collect()
    }

    /// The mapping that a fix could add the lookup's `resources` key to.
    pub fn holder_of_resources(self, lookup: &Lookup) -> Option<Node<'a>> {
        let path = lookup.paths.first()?;
        match path.steps.split_last()? {
            (FieldStep::Key(key), above) if key == "resources" => {
                self.follow(path, above).filter(|holder| holder.is_map())
            }
            _ => None,
        }
    }

    fn follow(self, path: &FieldPath, steps: &[FieldStep]) -> Option<Node<'a>> {
        let mut node = if path.is_relative {
            self.item
        } else {
            self.object
        };
        for step in steps {
            node = match step {
                FieldStep::Key(key) => node.get(key),
                FieldStep::Index(index) if node.is_list() => node.items().nth(*index)?,
                FieldStep::Index(key) => node.get(&key.to_string()),
                FieldStep::Item(key, value) => {
                    let is_meant = |item: &Node| item.get(key).peek() == Some(value.as_str());
                    let item = node.items().find(is_meant)?;
                    keep_in_link(item.get(key));
                    item
                }
            };
        }
        Some(node)
    }

    pub fn holds(self, condition: &Condition) -> bool {
        let Some(node) = self.find(&condition.lookup) else {
            return false;
        };
        match &condition.equals {
            Some(wanted) => match wanted.strip_suffix('*') {
                Some(start) => node.text().is_some_and(|text| text.starts_with(start)),
                None => node.text() == Some(wanted.as_str()),
            },
            None if node.is_list() => node.items().next().is_some(),
            None => node.is_string() || node.bool() != Some(false),
        }
    }

    pub fn any_holds(self, conditions: &[Condition]) -> bool {
        conditions.iter().any(|condition| self.holds(condition))
    }

    /// A scope for each time that the part exists. There is one more than [`MAX_ITEMS`] at most.
    pub fn instances(self, part: &Part) -> Vec<Scope<'a>> {
        let items = match self.find(&part.each) {
            _ if part.each.paths.is_empty() => vec![self.item],
            Some(list) if list.is_list() => list.items().take(MAX_ITEMS + 1).collect(),
            Some(mapping) => vec![mapping],
            None => Vec::new(),
        };
        let mut scopes = Vec::new();
        for item in items {
            let scope = Scope { item, ..self };
            if part.when.iter().all(|own| scope.holds(own)) && !scope.any_holds(&part.unless) {
                scopes.push(scope);
            }
        }
        scopes
    }

    /// The name of the current item, if `part` has one for each item of a list.
    pub fn item_name(self, part: &Part) -> Option<&'a str> {
        if part.each.paths.is_empty() || self.item.key().exists() {
            return None;
        }
        let mut names = ["name", "groupName"]
            .into_iter()
            .map(|key| self.item.get(key));
        let name = names
            .find(|name| name.exists())
            .unwrap_or_else(|| self.item.at(&["metadata", "name"]));
        keep_in_link(name)
    }
}

/// Its text. Share keeps a list's item only if a reader took a place in it.
pub fn keep_in_link(node: Node<'_>) -> Option<&str> {
    node.span();
    node.text()
}
