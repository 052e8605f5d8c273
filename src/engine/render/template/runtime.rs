//! What functions work with: their arguments, and the state of the render.

use std::cell::{Cell, RefCell};
use std::ops::RangeInclusive;
use std::rc::Rc;

use foldhash::HashMap;
use regex_lite::Regex;

use super::budget::Budget;
use super::error::{Error, Result};
use super::print;
use super::text::{Text, TextRef};
use super::value::{ENTRY_SIZE, Kind, Map, MapType, Value};

/// A function's name, how many arguments it takes, and its body.
pub type Function = (
    &'static str,
    RangeInclusive<usize>,
    fn(&Call) -> Result<Value>,
);

/// As the most arguments of a function.
pub const ANY: usize = usize::MAX;

#[derive(Default)]
pub struct Runtime {
    pub budget: Budget,
    pub regexes: RefCell<HashMap<String, Rc<Regex>>>,
    random_state: Cell<u64>,
    /// Maps that may have come to hold themselves. Counting references would never free those.
    maybe_cyclic: RefCell<Vec<Map>>,
}

impl Runtime {
    /// The same sequence in every render. Its numbers differ, so that two random names do too.
    pub fn random(&self, below: u64) -> u64 {
        let state = self
            .random_state
            .get()
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        self.random_state.set(state);
        (state >> 24) % below.max(1)
    }

    /// Changes a map that others may share.
    pub fn set(&self, map: &Map, key: Rc<str>, value: Value) -> Result<()> {
        self.budget.allocate(ENTRY_SIZE + key.len())?;
        if matches!(value.kind, Kind::List(..) | Kind::Map(..)) {
            self.maybe_cyclic.borrow_mut().push(map.clone());
        }
        map.insert(key, value);
        Ok(())
    }
}

impl Drop for Runtime {
    fn drop(&mut self) {
        self.maybe_cyclic.get_mut().iter().for_each(Map::clear);
    }
}

/// One call. Its methods check an argument's type as Go does.
pub struct Call<'a> {
    pub name: &'a str,
    pub arguments: &'a [Value],
    /// The first argument that is a field with no value. Go takes any other nil for an empty map.
    pub nil_field: Option<usize>,
    pub runtime: &'a Runtime,
}

impl<'a> Call<'a> {
    pub fn budget(&self) -> &'a Budget {
        &self.runtime.budget
    }

    pub fn check_count(&self, wanted: &RangeInclusive<usize>) -> Result<()> {
        let (name, got, least) = (self.name, self.arguments.len(), wanted.start());
        if wanted.contains(&got) {
            return Ok(());
        }
        let at_least = if least == wanted.end() {
            ""
        } else {
            "at least "
        };
        Err(Error::execution(format!(
            "wrong number of args for {name}: want {at_least}{least} got {got}"
        )))
    }

    pub fn error(&self, sentence: impl AsRef<str>) -> Error {
        Error::execution(format!(
            "error calling {}: {}",
            self.name,
            sentence.as_ref()
        ))
    }

    /// The number of arguments is checked before a function's body runs.
    pub fn value(&self, index: usize) -> &'a Value {
        &self.arguments[index]
    }

    pub fn rest(&self, from: usize) -> &'a [Value] {
        &self.arguments[from..]
    }

    pub fn text(&self, index: usize) -> Result<TextRef<'a>> {
        let text = self
            .value(index)
            .as_text()
            .ok_or_else(|| self.wrong_type(index, "string"))?;
        self.budget().read(text.len())?;
        Ok(text)
    }

    pub fn str(&self, index: usize) -> Result<&'a str> {
        self.text(index).map(TextRef::as_str)
    }

    /// Any value, as `toString` gives it.
    pub fn printed(&self, index: usize) -> Result<Text> {
        print::to_text(self.value(index), self.budget())
    }

    pub fn int(&self, index: usize) -> Result<i64> {
        match self.value(index).kind {
            Kind::Int(number) => Ok(number),
            _ => Err(self.wrong_type(index, "int")),
        }
    }

    /// An `int` that says how many.
    pub fn count(&self, index: usize) -> Result<usize> {
        match self.int(index)? {
            ..0 => Err(self.error("negative count")),
            count => Ok(usize::try_from(count).unwrap_or(usize::MAX)),
        }
    }

    pub fn bool(&self, index: usize) -> Result<bool> {
        match self.value(index).kind {
            Kind::Bool(truth) => Ok(truth),
            _ => Err(self.wrong_type(index, "bool")),
        }
    }

    pub fn list(&self, index: usize) -> Result<&'a [Value]> {
        let items = self
            .value(index)
            .as_list()
            .ok_or_else(|| self.wrong_type(index, "a list"))?;
        self.budget().read(size_of_val(items))?;
        Ok(items)
    }

    pub fn map(&self, index: usize) -> Result<Map> {
        match &self.value(index).kind {
            Kind::Map(map, MapType::Any | MapType::Values) => Ok(map.clone()),
            Kind::Nil if self.nil_field != Some(index) => Ok(Map::default()),
            _ => Err(self.wrong_type(index, "map[string]interface {}")),
        }
    }

    pub fn entries(&self, index: usize) -> Result<Vec<(Rc<str>, Value)>> {
        let map = self.map(index)?;
        self.budget().step(map.len())?;
        Ok(map.entries())
    }

    pub fn wrong_type(&self, index: usize, expected: &str) -> Error {
        self.error(format!(
            "wrong type for value; expected {expected}; got {}",
            self.value(index).type_name()
        ))
    }
}
