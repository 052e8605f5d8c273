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
        let number = term.trim_end_matches('%');
        let is_number =
            number.contains(|c: char| c.is_ascii_digit()) && number.parse::<Quantity>().is_ok();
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
        Some((path, value)) => (path, Some(unquoted(value))),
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
                // The wildcards and filters of JSONPath, which `each` stands in for.
                _ if inside.is_empty() || inside.starts_with(['*', '?']) => return None,
                Some((key, value)) => FieldStep::Item(key.to_owned(), unquoted(value)),
                None => match inside.parse() {
                    Ok(index) => FieldStep::Index(index),
                    Err(_) => FieldStep::Key(unquoted(inside)),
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

fn unquoted(text: &str) -> String {
    text.trim().trim_matches(['"', '\'']).to_owned()
}

/// Where paths start.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub object: Node<'a>,
    /// The current item of the nearest `each`.
    item: Option<Node<'a>>,
}

impl<'a> Scope<'a> {
    pub fn of(object: Node<'a>) -> Scope<'a> {
        Scope { object, item: None }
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

    /// The list or the scalar that a path asks a key of.
    pub fn dead_end(self, lookup: &Lookup) -> Option<Node<'a>> {
        for path in &lookup.paths {
            for (depth, step) in path.steps.iter().enumerate() {
                if matches!(step, FieldStep::Key(_))
                    && let Some(node) = self.follow(path, &path.steps[..depth])
                    && !(node.is_map() || node.is_null() || node.bool().is_some())
                {
                    return Some(node);
                }
            }
        }
        None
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

    fn start_of(self, path: &FieldPath) -> Node<'a> {
        if !path.is_relative {
            return self.object;
        }
        if let Some(item) = self.item {
            return item;
        }
        // kubectl's `.spec.size` is `spec.size`, and so is `.size`.
        let spec = self.object.get("spec");
        match path.steps.first() {
            Some(FieldStep::Key(key)) if key == "spec" && !spec.get(key).exists() => self.object,
            _ => spec,
        }
    }

    fn follow(self, path: &FieldPath, steps: &[FieldStep]) -> Option<Node<'a>> {
        let mut node = self.start_of(path);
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
            // YAML also spells it `False` or `off`.
            Some(wanted) if node.bool().is_some_and(|own| wanted.parse() == Ok(own)) => true,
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

    pub fn meets(self, part: &Part) -> bool {
        part.when.iter().all(|own| self.holds(own)) && !self.any_holds(&part.unless)
    }

    /// A scope for each time that the part exists. There is one more than [`MAX_ITEMS`] at most.
    pub fn instances(self, part: &Part) -> Vec<Scope<'a>> {
        let items = match self.find(&part.each) {
            _ if part.each.paths.is_empty() => vec![self.item],
            Some(list) if list.is_list() => list.items().take(MAX_ITEMS + 1).map(Some).collect(),
            Some(set) if set.is_map() || set.bool() != Some(false) => vec![Some(set)],
            _ => Vec::new(),
        };
        let mut scopes = Vec::new();
        for item in items {
            let scope = Scope { item, ..self };
            if scope.meets(part) {
                scopes.push(scope);
            }
        }
        scopes
    }

    /// The name of the current item, if `part` has one for each item of a list.
    pub fn item_name(self, part: &Part) -> Option<&'a str> {
        if let Some(name) = self.find(&part.name_path) {
            return keep_in_link(name);
        }
        let item = self.item?;
        if part.each.paths.is_empty() || item.key().exists() {
            return None;
        }
        let mut names = ["name", "groupName"].into_iter().map(|key| item.get(key));
        let name = names
            .find(|name| name.exists())
            .unwrap_or_else(|| item.at(&["metadata", "name"]));
        keep_in_link(name)
    }
}

/// Its text. Share keeps a list's item only if a reader took a place in it.
pub fn keep_in_link(node: Node<'_>) -> Option<&str> {
    node.span();
    node.text()
}
