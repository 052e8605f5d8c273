//! Go's values, as far as templates can tell them apart.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::mem;
use std::ops::Deref;
use std::rc::Rc;

use super::budget::Budget;
use super::error::Result;
use super::text::{Mark, Text, TextRef};

/// About what one entry of a map takes in memory.
pub const ENTRY_SIZE: usize = 2 * size_of::<Value>() + size_of::<Rc<str>>();

/// About what a map with one entry takes: a B-tree allocates a whole node for it.
pub const MAP_SIZE: usize = 640;

#[derive(Clone, Default)]
pub struct Value {
    pub kind: Kind,
    pub mark: Mark,
}

#[derive(Clone, Default)]
pub enum Kind {
    #[default]
    Nil,
    Bool(bool),
    /// Go's `int`: constants, lengths and what `int` returns. No `int64` may be passed for one.
    Int(i64),
    Int64(i64),
    /// Every number in a values file is one of these.
    Float(f64),
    String(Rc<Text>),
    Bytes(Rc<Text>),
    List(Rc<List>, ListType),
    Map(Map, MapType),
    Struct(Rc<Struct>),
    /// Seconds since 1970, in UTC.
    Time(i64),
}

#[derive(Clone, Copy, PartialEq)]
pub enum ListType {
    Any,
    /// A nil slice, which is empty and is written as `null`.
    Nil,
    Strings,
    Ints,
    /// `.Capabilities.APIVersions`
    ApiVersions,
}

#[derive(Clone, Copy, PartialEq)]
pub enum MapType {
    Any,
    /// A missing key gives the empty string.
    Strings,
    /// `.Values`, which has methods.
    Values,
    /// `.Files`, which has methods.
    Files,
}

pub struct Struct {
    pub of: StructType,
    pub fields: Vec<(&'static str, Value)>,
    /// What its `String` method returns, if it has one.
    pub string: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum StructType {
    Capabilities,
    KubeVersion,
    HelmVersion,
    Certificate,
    Version,
}

impl Struct {
    pub fn field(&self, name: &str) -> Option<&Value> {
        self.fields
            .iter()
            .find(|field| field.0 == name)
            .map(|field| &field.1)
    }
}

impl Value {
    pub fn list(items: Vec<Value>) -> Value {
        Value::typed_list(items, ListType::Any)
    }

    pub fn typed_list(items: Vec<Value>, of: ListType) -> Value {
        Kind::List(Rc::new(List(items)), of).into()
    }

    pub fn strings<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Value {
        Value::typed_list(
            items.into_iter().map(Into::into).collect(),
            ListType::Strings,
        )
    }

    pub fn int(number: i64) -> Value {
        Kind::Int(number).into()
    }

    pub fn int64(number: i64) -> Value {
        Kind::Int64(number).into()
    }

    pub fn marked(self, mark: Mark) -> Value {
        Value { mark, ..self }
    }

    pub fn is_nil(&self) -> bool {
        matches!(self.kind, Kind::Nil)
    }

    /// What `if` asks, and the opposite of Sprig's `empty`.
    pub fn is_true(&self) -> bool {
        match &self.kind {
            Kind::Nil => false,
            Kind::Bool(value) => *value,
            Kind::Int(number) | Kind::Int64(number) => *number != 0,
            Kind::Float(number) => *number != 0.0,
            Kind::Struct(_) | Kind::Time(_) => true,
            _ => self.length() != Some(0),
        }
    }

    pub fn length(&self) -> Option<usize> {
        match &self.kind {
            Kind::String(text) | Kind::Bytes(text) => Some(text.len()),
            Kind::List(items, _) => Some(items.len()),
            Kind::Map(map, _) => Some(map.len()),
            _ => None,
        }
    }

    pub fn as_text(&self) -> Option<TextRef<'_>> {
        match &self.kind {
            Kind::String(text) => Some(text.whole().or_marked(self.mark)),
            _ => None,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        self.as_text().map(TextRef::as_str)
    }

    pub fn as_list(&self) -> Option<&[Value]> {
        match &self.kind {
            Kind::List(items, _) => Some(items),
            _ => None,
        }
    }

    pub fn as_map(&self) -> Option<&Map> {
        match &self.kind {
            Kind::Map(map, _) => Some(map),
            _ => None,
        }
    }

    /// The memory that would be freed with it, without that of the values in it.
    pub fn unshared_size(&self) -> usize {
        match &self.kind {
            Kind::String(text) | Kind::Bytes(text) if Rc::strong_count(text) == 1 => {
                size_of::<Text>() + text.size()
            }
            Kind::List(items, _) if Rc::strong_count(items) == 1 => {
                (items.len() + 1) * size_of::<Value>()
            }
            Kind::Map(map, _) if Rc::strong_count(&map.0) == 1 => MAP_SIZE + map.len() * ENTRY_SIZE,
            _ => 0,
        }
    }

    /// What `%T` prints.
    pub fn type_name(&self) -> &'static str {
        match &self.kind {
            Kind::Nil => "<nil>",
            Kind::Bool(_) => "bool",
            Kind::Int(_) => "int",
            Kind::Int64(_) => "int64",
            Kind::Float(_) => "float64",
            Kind::String(_) => "string",
            Kind::Bytes(_) => "[]uint8",
            Kind::List(_, ListType::Any | ListType::Nil) => "[]interface {}",
            Kind::List(_, ListType::Strings) => "[]string",
            Kind::List(_, ListType::Ints) => "[]int",
            Kind::List(_, ListType::ApiVersions) => "common.VersionSet",
            Kind::Map(_, MapType::Any) => "map[string]interface {}",
            Kind::Map(_, MapType::Strings) => "map[string]string",
            Kind::Map(_, MapType::Values) => "common.Values",
            Kind::Map(_, MapType::Files) => "engine.files",
            Kind::Time(_) => "time.Time",
            Kind::Struct(value) => match value.of {
                StructType::Capabilities => "*common.Capabilities",
                StructType::KubeVersion => "*common.KubeVersion",
                StructType::HelmVersion => "version.BuildInfo",
                StructType::Certificate => "sprig.certificate",
                StructType::Version => "*semver.Version",
            },
        }
    }

    /// The name of its `reflect.Kind`.
    pub fn kind_name(&self) -> &'static str {
        match &self.kind {
            Kind::Nil => "invalid",
            Kind::Bytes(_) | Kind::List(..) => "slice",
            Kind::Map(..) => "map",
            Kind::Struct(_) if self.type_name().starts_with('*') => "ptr",
            Kind::Struct(_) | Kind::Time(_) => "struct",
            _ => self.type_name(),
        }
    }

    /// A copy that shares no map with the original.
    pub fn deep_copy(&self, budget: &Budget) -> Result<Value> {
        let kind = match &self.kind {
            Kind::List(items, of @ ListType::Any) => {
                let _level = budget.enter()?;
                budget.allocate((items.len() + 1) * size_of::<Value>())?;
                let copies = items
                    .iter()
                    .map(|item| item.deep_copy(budget))
                    .collect::<Result<_>>()?;
                Kind::List(Rc::new(List(copies)), *of)
            }
            Kind::Map(map, of @ (MapType::Any | MapType::Values)) => {
                Kind::Map(map.deep_copy(budget)?, *of)
            }
            unchanging => unchanging.clone(),
        };
        Ok(Value {
            kind,
            mark: self.mark,
        })
    }

    /// Go's `reflect.DeepEqual`, under which values of different types differ.
    pub fn deep_equals(&self, other: &Value, budget: &Budget) -> Result<bool> {
        let _level = budget.enter()?;
        Ok(match (&self.kind, &other.kind) {
            (Kind::Nil, Kind::Nil) => true,
            (Kind::Bool(left), Kind::Bool(right)) => left == right,
            (Kind::Int(left), Kind::Int(right))
            | (Kind::Int64(left), Kind::Int64(right))
            | (Kind::Time(left), Kind::Time(right)) => left == right,
            (Kind::Float(left), Kind::Float(right)) => left == right,
            (Kind::String(left), Kind::String(right)) | (Kind::Bytes(left), Kind::Bytes(right)) => {
                budget.read(left.len().min(right.len()))?;
                left[..] == right[..]
            }
            (Kind::List(left, left_type), Kind::List(right, right_type)) => {
                if left_type != right_type || left.len() != right.len() {
                    return Ok(false);
                }
                for (left, right) in left.iter().zip(right.iter()) {
                    if !left.deep_equals(right, budget)? {
                        return Ok(false);
                    }
                }
                true
            }
            (Kind::Map(left, left_type), Kind::Map(right, right_type)) => {
                left_type == right_type && left.deep_equals(right, budget)?
            }
            (Kind::Struct(left), Kind::Struct(right)) => {
                Rc::ptr_eq(left, right) || (left.string.is_some() && left.string == right.string)
            }
            _ => false,
        })
    }
}

macro_rules! value_from {
    ($($name:ident: $from:ty => $kind:expr,)*) => {$(
        impl From<$from> for Value {
            fn from($name: $from) -> Value {
                Value { kind: $kind, mark: Mark::None }
            }
        }
    )*};
}

value_from! {
    kind: Kind => kind,
    value: bool => Kind::Bool(value),
    number: f64 => Kind::Float(number),
    text: Text => Kind::String(Rc::new(text)),
    part: TextRef<'_> => Kind::String(Rc::new(part.to_text())),
    string: String => Kind::String(Rc::new(string.into())),
    string: &str => Kind::String(Rc::new(string.to_owned().into())),
    map: Map => Kind::Map(map, MapType::Any),
    value: Struct => Kind::Struct(Rc::new(value)),
}

/// No function changes a list in place.
pub struct List(Vec<Value>);

impl Deref for List {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.0
    }
}

/// A reference to a map, as in Go: a change is seen through every clone.
#[derive(Clone, Default)]
pub struct Map(Rc<Entries>);

#[derive(Default)]
struct Entries(RefCell<BTreeMap<Rc<str>, Value>>);

impl Map {
    pub fn len(&self) -> usize {
        self.0.0.borrow().len()
    }

    pub fn get(&self, key: &str) -> Option<Value> {
        self.0.0.borrow().get(key).cloned()
    }

    /// The value of `key`, if that is a map.
    pub fn get_map(&self, key: &str) -> Option<Map> {
        self.0.0.borrow().get(key)?.as_map().cloned()
    }

    /// The value at a path of keys with dots between them.
    pub fn at(&self, path: &str) -> Option<Value> {
        let mut keys = path.split('.');
        let last = keys.next_back()?;
        keys.try_fold(self.clone(), |map, key| map.get_map(key))?
            .get(last)
    }

    pub fn insert(&self, key: impl Into<Rc<str>>, value: impl Into<Value>) {
        self.0.0.borrow_mut().insert(key.into(), value.into());
    }

    pub fn remove(&self, key: &str) {
        self.0.0.borrow_mut().remove(key);
    }

    pub fn clear(&self) {
        self.0.0.take();
    }

    /// The entries as they are now, in the order of their keys.
    pub fn entries(&self) -> Vec<(Rc<str>, Value)> {
        self.0
            .0
            .borrow()
            .iter()
            .map(|(key, value)| (key.clone(), value.clone()))
            .collect()
    }

    pub fn deep_copy(&self, budget: &Budget) -> Result<Map> {
        let _level = budget.enter()?;
        budget.step(self.len())?;
        budget.allocate(MAP_SIZE + self.len() * ENTRY_SIZE)?;
        let mut copy = self.0.0.borrow().clone();
        for value in copy.values_mut() {
            *value = value.deep_copy(budget)?;
        }
        Ok(Map(Rc::new(Entries(RefCell::new(copy)))))
    }

    fn deep_equals(&self, other: &Map, budget: &Budget) -> Result<bool> {
        if Rc::ptr_eq(&self.0, &other.0) {
            return Ok(true);
        }
        if self.len() != other.len() {
            return Ok(false);
        }
        for (left, right) in self.0.0.borrow().iter().zip(other.0.0.borrow().iter()) {
            budget.read(left.0.len())?;
            if left.0 != right.0 || !left.1.deep_equals(right.1, budget)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl<K: Into<Rc<str>>> FromIterator<(K, Value)> for Map {
    fn from_iter<I: IntoIterator<Item = (K, Value)>>(entries: I) -> Map {
        let map = Map::default();
        for (key, value) in entries {
            map.insert(key, value);
        }
        map
    }
}

impl Drop for List {
    fn drop(&mut self) {
        drop_without_recursion(mem::take(&mut self.0));
    }
}

impl Drop for Entries {
    fn drop(&mut self) {
        let is_nested = |value: &Value| matches!(value.kind, Kind::List(..) | Kind::Map(..));
        drop_without_recursion(self.0.take().into_values().filter(is_nested).collect());
    }
}

/// A loop can nest values a million deep, and the usual drop would overflow the stack on them.
fn drop_without_recursion(mut pending: Vec<Value>) {
    while let Some(value) = pending.pop() {
        match value.kind {
            Kind::List(list, _) => {
                if let Some(mut list) = Rc::into_inner(list) {
                    pending.append(&mut list.0);
                }
            }
            Kind::Map(map, _) => {
                if let Some(entries) = Rc::into_inner(map.0) {
                    pending.extend(entries.0.take().into_values());
                }
            }
            _ => {}
        }
    }
}
