//! From YAML to the texts that a link would have.
//!
//! One visitor reads every key and value, which keeps the page small. It refuses a value while the
//! parser is still at it, so that the error has the right line.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::SettingsFile;
use crate::link::Params;
use crate::link::settings::join_items;
use crate::link::shape::Shape;
use crate::text::nearest;

/// More choices than this are not listed in an error.
const MAX_LISTED: usize = 8;

/// Why a settings file cannot be used.
#[derive(Debug, PartialEq)]
pub struct Refusal {
    pub line: usize,
    pub message: String,
}

pub fn params(yaml: &str) -> Result<Params, Refusal> {
    let yaml = serde_yaml::Deserializer::from_str(yaml.trim_start_matches('\u{feff}'));
    match Reader::new(&super::shape(), Role::File).deserialize(yaml) {
        Ok(text) => Ok(Params::parse(&text)),
        Err(error) => {
            let sentence = error.to_string();
            Err(Refusal {
                line: error.location().map_or(1, |place| place.line()),
                message: sentence.split(" at line ").next().unwrap_or("").to_owned(),
            })
        }
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    shape: &'a Shape,
    role: Role<'a>,
}

#[derive(Clone, Copy)]
enum Role<'a> {
    File,
    /// The value of this key of the file.
    Setting(&'a str),
    /// A key of a mapping that has had these.
    Key(&'a Params),
    Part,
}

impl<'a> Reader<'a> {
    fn new(shape: &'a Shape, role: Role<'a>) -> Reader<'a> {
        Reader { shape, role }
    }

    /// Why `text` is not such a scalar.
    fn objection(self, text: &str) -> Option<String> {
        let is_valid = match (self.shape, self.role) {
            (_, Role::Key(seen)) if seen.get(text).is_some() => {
                return Some(format!("the key `{text}` is given twice"));
            }
            (Shape::Choice(known), role) if !known.contains(&text) => {
                let nearest = nearest(text, known);
                return Some(match role {
                    Role::Key(_) => format!("unknown key `{text}`; the nearest is `{nearest}`"),
                    _ if known.len() > MAX_LISTED => {
                        format!("unknown name `{text}`; the nearest is `{nearest}`")
                    }
                    _ => format!("`{text}` is none of {}", known.join(", ")),
                });
            }
            (Shape::Count(Some(most)), _) if text.parse().is_ok_and(|count: u64| count > *most) => {
                return Some(format!("`{text}` is more than {most}"));
            }
            (Shape::Count(_), _) => text.parse::<u64>().is_ok(),
            (Shape::Flag, _) => text.parse::<bool>().is_ok(),
            (Shape::Checked(_, is_valid), _) => is_valid(text),
            _ => true,
        };
        (!is_valid).then(|| format!("`{text}` is not {}", self.wanted()))
    }

    fn wanted(self) -> &'static str {
        match self.shape {
            Shape::Count(_) => "a whole number",
            Shape::Flag => "true or false",
            Shape::Checked(wanted, _) => wanted,
            Shape::List(_) if self.shape.entries().is_none() => "a list",
            Shape::List(_) | Shape::Record { .. } => "a mapping",
            Shape::Text | Shape::Choice(_) | Shape::Entry(_) => "a single value",
        }
    }

    /// The setting itself has the last word on its whole value.
    fn finish<E: de::Error>(self, text: String) -> Result<String, E> {
        if let Role::Setting(name) = self.role {
            let mut params = Params::default();
            params.add(name, &text);
            if !SettingsFile::default().set(&params) {
                return Err(E::custom(format!("it cannot be `{text}`")));
            }
        }
        Ok(text)
    }

    fn read_record<'de, M: MapAccess<'de>>(
        self,
        mut map: M,
        fields: &[(&'static str, Shape)],
    ) -> Result<Params, M::Error> {
        let keys = Shape::Choice(fields.iter().map(|(name, _)| *name).collect());
        let mut params = Params::default();
        while let Some(key) = map.next_key_seed(Reader::new(&keys, Role::Key(&params)))? {
            let field = fields.iter().find(|(name, _)| *name == key);
            let shape = field.map_or(&Shape::Text, |(_, shape)| shape);
            let role = match self.role {
                Role::File => Role::Setting(&key),
                _ => Role::Part,
            };
            let text = map.next_value_seed(Reader::new(shape, role))?;
            params.0.push((key, text));
        }
        Ok(params)
    }
}

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    /// It is empty for a null, which leaves a setting at its default.
    type Value = String;

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<String, D::Error> {
        match self.role {
            Role::Key(_) => value.deserialize_str(self),
            _ => value.deserialize_option(self),
        }
    }
}

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = String;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.wanted())
    }

    fn visit_none<E>(self) -> Result<String, E> {
        Ok(String::new())
    }

    /// Scalars are taken as they are written, so that `1.30` keeps its 0.
    fn visit_some<D: Deserializer<'de>>(self, value: D) -> Result<String, D::Error> {
        match self.shape {
            Shape::List(_) if self.shape.entries().is_none() => value.deserialize_seq(self),
            Shape::List(_) | Shape::Record { .. } => value.deserialize_map(self),
            _ => value.deserialize_str(self),
        }
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<String, E> {
        match self.objection(text) {
            Some(objection) => Err(E::custom(objection)),
            None => self.finish(text.to_owned()),
        }
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut list: S) -> Result<String, S::Error> {
        let mut items = Vec::new();
        if let Shape::List(shape) = self.shape {
            while let Some(item) = list.next_element_seed(Reader::new(shape, Role::Part))? {
                items.push(item);
            }
        }
        items.retain(|item| !item.is_empty());
        self.finish(join_items(&items))
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<String, M::Error> {
        if let Shape::Record { fields, required } = self.shape {
            let params = self.read_record(map, fields)?;
            return match required.filter(|key| params.get(key).is_none_or(str::is_empty)) {
                Some(key) => Err(de::Error::custom(format!("`{key}` is missing"))),
                None => self.finish(params.for_packing()),
            };
        }
        let values = Reader::new(self.shape.entries().unwrap_or(&Shape::Text), Role::Part);
        let mut entries = Params::default();
        while let Some(key) = map.next_key_seed(Reader::new(&Shape::Text, Role::Key(&entries)))? {
            entries.add(&key, &map.next_value_seed(values)?);
        }
        let item = |(key, value): &(String, String)| format!("{key}:{value}");
        self.finish(join_items(&entries.0.iter().map(item).collect::<Vec<_>>()))
    }
}
