//! Amounts by name.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::value::Quantity;

/// A resource's name (`cpu`) or a quota's key (`requests.cpu`).
pub type Key = Cow<'static, str>;

/// A key from text. The usual ones cost no allocation.
pub fn key(name: &str) -> Key {
    const USUAL: [&str; 5] = ["cpu", "memory", "ephemeral-storage", "storage", "pods"];
    USUAL
        .into_iter()
        .find(|usual| *usual == name)
        .map_or_else(|| Cow::Owned(name.to_owned()), Cow::Borrowed)
}

/// Like `v1.ResourceList`, sorted by key. A key that is absent is not the same as one that is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Amounts(Vec<(Key, Quantity)>);

impl Amounts {
    /// As the API server would store them. Text that is no quantity sets nothing.
    pub fn cpu_and_memory(cpu: Option<&str>, memory: Option<&str>) -> Amounts {
        let mut amounts = Amounts::default();
        for (resource, text) in [("cpu", cpu), ("memory", memory)] {
            if let Some(Ok(amount)) = text.map(str::parse::<Quantity>) {
                amounts.set(resource, amount.stored());
            }
        }
        amounts
    }

    pub fn get(&self, name: &str) -> Option<Quantity> {
        self.0
            .get(self.search(name).ok()?)
            .map(|(_, amount)| *amount)
    }

    /// The amount of `name`, or 0.
    pub fn of(&self, name: &str) -> Quantity {
        self.get(name).unwrap_or_default()
    }

    pub fn has(&self, name: &str) -> bool {
        self.search(name).is_ok()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Key, Quantity)> + Clone {
        self.0.iter().map(|(name, amount)| (name, *amount))
    }

    pub fn set(&mut self, name: impl Into<Key>, amount: Quantity) {
        *self.entry(&name.into()) = amount;
    }

    /// Adds to one key.
    pub fn add(&mut self, name: impl Into<Key>, amount: Quantity) {
        *self.entry(&name.into()) += amount;
    }

    /// Adds all of `other`, `times` over.
    pub fn add_all(&mut self, other: &Amounts, times: u64) {
        for (name, amount) in other.iter() {
            let own = self.entry(name);
            // A lone term keeps its spelling, as upstream's does.
            *own = if own.is_zero() && times == 1 {
                amount
            } else {
                *own + amount * times
            };
        }
    }

    /// Keeps the larger amount of each key.
    pub fn raise_to(&mut self, other: &Amounts) {
        for (name, amount) in other.iter() {
            if self.get(name).is_none_or(|own| amount > own) {
                *self.entry(name) = amount;
            }
        }
    }

    /// See [`Quantity::reprinted`].
    pub fn reprint(&mut self) {
        for (_, amount) in &mut self.0 {
            *amount = amount.reprinted();
        }
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&str, Quantity) -> bool) {
        self.0.retain(|(name, amount)| keep(name, *amount));
    }

    fn search(&self, name: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|(own, _)| (**own).cmp(name))
    }

    fn entry(&mut self, name: &Key) -> &mut Quantity {
        let at = self.search(name).unwrap_or_else(|at| {
            // Most lists hold two keys, and a dump holds many lists.
            if self.0.capacity() == 0 {
                self.0.reserve_exact(2);
            }
            self.0.insert(at, (name.clone(), Quantity::ZERO));
            at
        });
        &mut self.0[at].1
    }
}

impl<K: Into<Key>> FromIterator<(K, Quantity)> for Amounts {
    fn from_iter<I: IntoIterator<Item = (K, Quantity)>>(entries: I) -> Amounts {
        let mut amounts = Amounts::default();
        for (name, amount) in entries {
            amounts.set(name, amount);
        }
        amounts
    }
}

impl Serialize for Amounts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, amount)| (name, amount)))
    }
}

impl<'de> Deserialize<'de> for Amounts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Amounts, D::Error> {
        deserializer.deserialize_map(Amounts::default())
    }
}

impl<'de> serde::de::Visitor<'de> for Amounts {
    type Value = Amounts;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("quantities by name")
    }

    fn visit_map<A: serde::de::MapAccess<'de>>(mut self, mut map: A) -> Result<Amounts, A::Error> {
        while let Some((name, amount)) = map.next_entry::<String, Quantity>()? {
            self.set(name, amount);
        }
        Ok(self)
    }
}
