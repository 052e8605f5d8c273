//! Paths such as `spec.containers.[name=api].image`, for `replacements` and `vars`.

use super::budget::{Budget, check_depth};
use super::selector::regex;
use crate::engine::render::data::{Data, Value};
use crate::engine::render::error::RenderError;
use crate::text::Language;

/// A backslash before the separator keeps it in the step.
pub fn split(path: &str, separator: char) -> Vec<String> {
    let mut steps: Vec<String> = Vec::new();
    for part in path
        .strip_prefix(separator)
        .unwrap_or(path)
        .split(separator)
    {
        match steps.last_mut() {
            Some(last) if last.ends_with('\\') => {
                last.pop();
                last.push(separator);
                last.push_str(part);
            }
            _ => steps.push(part.to_owned()),
        }
    }
    steps
}

/// Dots between brackets stay in their step, as in `annotations.[example.com/team]`.
pub fn parse(path: &str) -> Vec<String> {
    let mut steps = Vec::new();
    let mut parts = split(path, '.').into_iter();
    while let Some(mut step) = parts.next() {
        if step.starts_with('[') && !step.ends_with(']') {
            while !step.ends_with(']')
                && let Some(part) = parts.next()
            {
                step.extend([".", &part]);
            }
            if !step.contains('=') {
                step = step.trim_matches(['[', ']']).to_owned();
            }
        }
        steps.push(step);
    }
    steps
}

/// The parser passes over a CustomResourceDefinition's schema, which is long and runs no pods. So
/// there is nothing in it to change.
pub fn enters_crd_schema(path: &[String]) -> bool {
    path.iter().any(|step| step == "openAPIV3Schema")
}

/// The key and value of a step such as `[name=api]`.
fn condition(step: &str) -> Option<(&str, &str)> {
    step.strip_prefix('[')?.strip_suffix(']')?.split_once('=')
}

/// What a condition compares. With no key, as in `[=api]`, it is the item itself.
fn compared<'a>(item: &'a Data, key: &str) -> Option<&'a str> {
    if key.is_empty() {
        item.text()
    } else {
        item.get(key).text()
    }
}

/// The first value at `path`.
pub fn get<'a>(mut data: &'a Data, path: &[String]) -> Option<&'a Data> {
    for step in path
        .iter()
        .map(|step| step.trim())
        .filter(|step| !step.is_empty())
    {
        data = if let Some((key, value)) = condition(step) {
            let mut items = data.items().iter();
            items.find(|item| compared(item, key) == Some(value))?
        } else if step == "-" {
            data.items().last()?
        } else if let Ok(index) = step.parse::<usize>() {
            data.items().get(index)?
        } else {
            data.map()?.get(step)?
        };
    }
    Some(data)
}

/// Writes to every value at a path.
pub struct Writer<'a> {
    /// Missing fields and items are added, as null.
    pub create: bool,
    pub budget: &'a Budget,
    pub set: &'a dyn Fn(&mut Data) -> Result<(), RenderError>,
}

impl Writer<'_> {
    /// Returns how many values it wrote.
    pub fn write(&self, data: &mut Data, path: &[String]) -> Result<usize, RenderError> {
        self.budget.spend_steps(1)?;
        let Some((step, rest)) = path.split_first() else {
            (self.set)(data)?;
            return Ok(1);
        };
        if data.str().is_some() {
            return self.write_embedded(data, path);
        }
        let may_add_item = self.create && matches!(data.value, Value::Null | Value::List(_));
        let indices = if let Ok(index) = step.parse::<usize>() {
            if may_add_item && index == data.items().len() {
                data.push(Data::default());
            }
            vec![index]
        } else if step == "*" {
            (0..data.items().len()).collect()
        } else if let Some((key, pattern)) = condition(step) {
            let mut indices = self.matching(data, key, pattern)?;
            if may_add_item && indices.is_empty() {
                indices.push(data.items().len());
                data.push(new_item(key, pattern));
            }
            indices
        } else {
            if self.create && matches!(data.value, Value::Null | Value::Map(_)) {
                self.budget.spend_bytes(size_of::<Data>() + step.len())?;
                return self.write(data.entry(step), rest);
            }
            return data
                .get_mut(step)
                .map_or(Ok(0), |field| self.write(field, rest));
        };
        let mut written = 0;
        for index in indices {
            if let Some(item) = data.items_mut().get_mut(index) {
                written += self.write(item, rest)?;
            }
        }
        Ok(written)
    }

    /// In a target, the value of a condition is a regular expression that may match any part.
    fn matching(&self, list: &Data, key: &str, pattern: &str) -> Result<Vec<usize>, RenderError> {
        let items = list.items();
        self.budget
            .spend_steps((items.len() + 1) * (pattern.len() + 1))?;
        let regex = regex(pattern);
        let regex = regex.ok_or_else(|| list.error(Language::kustomize_invalid, "fieldPaths"))?;
        let matches =
            |index: &usize| compared(&items[*index], key).is_some_and(|text| regex.is_match(text));
        Ok((0..items.len()).filter(matches).collect())
    }

    /// A path may go on into the YAML or JSON that a string holds.
    fn write_embedded(&self, string: &mut Data, path: &[String]) -> Result<usize, RenderError> {
        let Some(mut document) = string.parse_embedded()?.into_iter().next() else {
            return Ok(0);
        };
        if document.text().is_some() {
            return Ok(0);
        }
        self.budget.spend_bytes(document.size())?;
        let written = self.write(&mut document, path)?;
        check_depth(document.depth())?;
        // JSON is also YAML, so it serves whoever reads the string.
        let text = serde_json::to_string(&document).unwrap_or_default();
        *string = string.derive(Value::String(text));
        Ok(written)
    }
}

fn new_item(key: &str, value: &str) -> Data {
    if key.is_empty() {
        return value.into();
    }
    let mut item = Data::default();
    *item.entry(key) = value.into();
    item
}
