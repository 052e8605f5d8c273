//! `toToml`, in the layout of the Go library that Helm uses.

use std::rc::Rc;

use super::budget::Budget;
use super::error::{Error, Result};
use super::json::{self, Json};
use super::number;
use super::value::Value;

pub fn to_toml(value: &Value, budget: &Budget) -> Result<String> {
    let mut writer = Writer {
        out: String::new(),
        path: Vec::new(),
        budget,
    };
    match Json::of(value)? {
        Json::Object(entries) => writer.table(&entries)?,
        _ => writer.inline(value)?,
    }
    Ok(writer.out)
}

struct Writer<'a> {
    out: String,
    /// The keys of the table that is being written.
    path: Vec<String>,
    budget: &'a Budget,
}

impl Writer<'_> {
    fn table(&mut self, entries: &[(Rc<str>, Value)]) -> Result<()> {
        let _level = self.budget.enter()?;
        self.budget.step(entries.len())?;
        let indent = "  ".repeat(self.path.len());
        for (key, value) in entries {
            if !value.is_nil() && tables_in(value).is_none() {
                self.write(&format!("{indent}{} = ", quote_key(key)))?;
                self.inline(value)?;
                self.write("\n")?;
            }
        }
        for (key, value) in entries {
            self.path.push(quote_key(key));
            for table in tables_in(value).unwrap_or_default() {
                let is_in_list = value.as_list().is_some();
                if !self.out.is_empty() && (is_in_list || self.path.len() == 1) {
                    self.write("\n")?;
                }
                let (open, close) = if is_in_list { ("[[", "]]") } else { ("[", "]") };
                self.write(&format!("{indent}{open}{}{close}\n", self.path.join(".")))?;
                self.table(&table.as_map().map(|map| map.entries()).unwrap_or_default())?;
            }
            self.path.pop();
        }
        Ok(())
    }

    fn inline(&mut self, value: &Value) -> Result<()> {
        let _level = self.budget.enter()?;
        match Json::of(value)? {
            Json::Null => Err(Error::unsupported("toToml nil")),
            Json::Bool(truth) => self.write(&truth.to_string()),
            Json::Integer(number) => self.write(&number.to_string()),
            Json::Float(number) => {
                let written = number::general(number, None);
                self.write(&written)?;
                self.write(if written.contains(['.', 'e']) {
                    ""
                } else {
                    ".0"
                })
            }
            Json::String(text) => self.write(&json::quote(&text, json::Style::Raw)),
            Json::Array(items) => {
                self.write("[")?;
                for (index, item) in items.iter().enumerate() {
                    self.write(if index == 0 { "" } else { ", " })?;
                    self.inline(item)?;
                }
                self.write("]")
            }
            Json::Object(entries) => {
                self.write("{")?;
                for (index, (key, member)) in entries.iter().enumerate() {
                    self.write(&format!(
                        "{}{} = ",
                        if index == 0 { "" } else { ", " },
                        quote_key(key)
                    ))?;
                    self.inline(member)?;
                }
                self.write("}")
            }
        }
    }

    fn write(&mut self, string: &str) -> Result<()> {
        self.budget.allocate(string.len())?;
        self.out.push_str(string);
        Ok(())
    }
}

/// The tables that a value is written as, under headers: itself, or its items if all are maps.
fn tables_in(value: &Value) -> Option<&[Value]> {
    let tables = value.as_list().unwrap_or(std::slice::from_ref(value));
    if tables.is_empty() || tables.iter().any(|table| table.as_map().is_none()) {
        return None;
    }
    Some(tables)
}

fn quote_key(key: &str) -> String {
    let is_bare = !key.is_empty()
        && key
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    if is_bare {
        key.into()
    } else {
        json::quote(key, json::Style::Raw)
    }
}
