//! A field spec says which field of which kinds a transformer writes.

use super::budget::{Budget, check_depth};
use super::field_path::split;
use super::fields::{is_set, list, string};
use super::resource::Gvk;
use crate::engine::render::data::{Data, Value};
use crate::engine::render::error::RenderError;
use crate::text::Language;

pub type Setter<'a> = dyn FnMut(&mut Data) -> Result<(), RenderError> + 'a;

/// A [`Gvk`] that owns its text.
#[derive(Clone, PartialEq)]
pub struct KindFilter {
    group: String,
    version: String,
    kind: String,
}

impl KindFilter {
    /// `text` is `Kind`, `version/Kind` or `group/version/Kind`, where any part may be empty.
    pub fn parse(text: &str) -> KindFilter {
        let mut parts = text.rsplit('/');
        let mut next = || parts.next().unwrap_or_default().to_owned();
        KindFilter {
            kind: next(),
            version: next(),
            group: next(),
        }
    }

    pub fn read(entry: &Data) -> Result<KindFilter, RenderError> {
        Ok(KindFilter {
            group: string(entry, "group")?.to_owned(),
            version: string(entry, "version")?.to_owned(),
            kind: string(entry, "kind")?.to_owned(),
        })
    }

    pub fn gvk(&self) -> Gvk<'_> {
        Gvk {
            group: &self.group,
            version: &self.version,
            kind: &self.kind,
        }
    }
}

#[derive(Clone, PartialEq)]
pub struct FieldSpec {
    pub kinds: KindFilter,
    /// Lists on the way are entered, whether or not their key ends in `[]`.
    pub path: Vec<String>,
    pub create: bool,
}

impl FieldSpec {
    pub fn new(kinds: &str, path: &str, create: bool) -> FieldSpec {
        FieldSpec {
            kinds: KindFilter::parse(kinds),
            path: split(path, '/'),
            create,
        }
    }

    pub fn read_all(parent: &Data, key: &str) -> Result<Vec<FieldSpec>, RenderError> {
        let mut specs = Vec::new();
        for entry in list(parent, key)? {
            let path = split(string(entry, "path")?, '/');
            check_depth(path.len())?;
            specs.push(FieldSpec {
                kinds: KindFilter::read(entry)?,
                path,
                create: is_set(entry, "create"),
            });
        }
        Ok(specs)
    }

    pub fn without_create(&self) -> FieldSpec {
        FieldSpec {
            create: false,
            ..self.clone()
        }
    }

    pub fn is_metadata(&self, key: &str) -> bool {
        self.path == ["metadata", key]
    }

    /// Calls `set` on each field of `object` that this names. One that it creates is null.
    pub fn visit(
        &self,
        object: &mut Data,
        budget: &Budget,
        set: &mut Setter,
    ) -> Result<(), RenderError> {
        budget.spend_steps(1)?;
        if !self.kinds.gvk().selects(Gvk::of(object)) {
            return Ok(());
        }
        self.descend(object, &self.path, budget, set)
    }

    fn descend(
        &self,
        data: &mut Data,
        path: &[String],
        budget: &Budget,
        set: &mut Setter,
    ) -> Result<(), RenderError> {
        budget.spend_steps(1)?;
        let Some((step, rest)) = path.split_first() else {
            return set(data);
        };
        match &mut data.value {
            Value::Null => Ok(()),
            Value::List(items) => {
                for item in items {
                    self.descend(item, path, budget, set)?;
                }
                Ok(())
            }
            Value::Map(map) => {
                let key = step.trim_end_matches("[]");
                let may_create = self.create && key == step;
                if may_create && !map.contains_key(key) {
                    budget.spend_bytes(size_of::<Data>() + key.len())?;
                    map.insert(key.to_owned(), Data::default());
                }
                let Some(child) = map.get_mut(key) else {
                    return Ok(());
                };
                if may_create && child.is_null() && !rest.is_empty() {
                    child.value = Value::Map(Default::default());
                }
                self.descend(child, rest, budget, set)
            }
            _ => Err(data.error(Language::kustomize_not_a_mapping, &self.path.join("/"))),
        }
    }
}

/// Adds those of `incoming` that cover no field spec which is there already. So, as in Kustomize,
/// one for all kinds is dropped if one for a single kind has its path.
pub fn merge(specs: &mut Vec<FieldSpec>, incoming: &[FieldSpec]) {
    for spec in incoming {
        let covers = |known: &FieldSpec| {
            spec.path == known.path && spec.kinds.gvk().selects(known.kinds.gvk())
        };
        if !specs.iter().any(covers) {
            specs.push(spec.clone());
        }
    }
}
