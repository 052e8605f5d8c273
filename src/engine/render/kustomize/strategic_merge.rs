//! Strategic merge, as Kustomize does it. It differs from the API server's in its corners.

use std::mem;

use super::budget::Budget;
use super::resource::Gvk;
use super::schema::Schema;
use crate::engine::render::data::{Data, Value};
use crate::engine::render::error::RenderError;
use crate::text::Language;

const DIRECTIVE: &str = "$patch";

#[derive(Clone, Copy, PartialEq)]
enum Directive {
    Merge,
    Replace,
    Delete,
}

impl Directive {
    fn of(mapping: &Data) -> Result<Directive, RenderError> {
        let directive = mapping.get(DIRECTIVE);
        match directive.text() {
            None | Some("merge") => Ok(Directive::Merge),
            Some("replace") => Ok(Directive::Replace),
            Some("delete") => Ok(Directive::Delete),
            Some(_) => Err(directive.error(Language::kustomize_invalid, DIRECTIVE)),
        }
    }
}

pub struct Merger<'a> {
    pub openapi: Option<&'a Data>,
    pub budget: &'a Budget,
}

impl<'a> Merger<'a> {
    /// Leaves `object` null if the patch deletes it.
    pub fn apply(&self, object: &mut Data, patch: &Data) -> Result<(), RenderError> {
        self.budget.spend_bytes(patch.size())?;
        self.merge(object, patch, Schema::Unknown, "")
    }

    /// `base` is null if it is missing, and is left null if it is to go. `name` is its key.
    fn merge(
        &self,
        base: &mut Data,
        patch: &Data,
        schema: Schema<'a>,
        name: &str,
    ) -> Result<(), RenderError> {
        match (&base.value, &patch.value) {
            (_, Value::Null) => *base = Data::default(),
            (Value::Null | Value::Map(_), Value::Map(_)) => self.merge_map(base, patch, schema)?,
            (Value::Null | Value::List(_), Value::List(_)) => match schema.merge_keys() {
                Some(keys) => self.merge_list(base, patch, &keys, schema.items(), name)?,
                None => *base = patch.clone(),
            },
            (Value::Map(_) | Value::List(_), _) | (_, Value::Map(_) | Value::List(_)) => {
                return Err(patch.error(Language::kustomize_patch_shape, name));
            }
            _ => {
                let was_quoted = base
                    .written()
                    .is_some_and(|old| old.starts_with(['"', '\'']));
                *base = patch.clone();
                // The new value takes over the old one's quotes.
                if was_quoted && let Some(text) = patch.text() {
                    base.value = Value::String(text.to_owned());
                }
            }
        }
        Ok(())
    }

    fn merge_map(
        &self,
        base: &mut Data,
        patch: &Data,
        mut schema: Schema<'a>,
    ) -> Result<(), RenderError> {
        if matches!(schema, Schema::Unknown) {
            let typed = if base.is_null() { patch } else { &*base };
            schema = Schema::of(Gvk::of(typed), self.openapi);
        }
        let directive = Directive::of(patch)?;
        if directive == Directive::Delete {
            *base = Data::default();
            return Ok(());
        }
        if directive == Directive::Replace || base.is_null() {
            *base = emptied(patch, Value::Map(Default::default()));
        }
        for (key, value) in patch.entries().filter(|(key, _)| *key != DIRECTIVE) {
            let field = base.entry(key);
            self.merge(field, value, schema.field(key), key)?;
            if field.is_null() {
                self.budget.spend_steps(base.entries().count())?;
                base.remove(key);
            }
        }
        Ok(())
    }

    fn merge_list(
        &self,
        base: &mut Data,
        patch: &Data,
        keys: &[&str],
        schema: Schema<'a>,
        name: &str,
    ) -> Result<(), RenderError> {
        let is_directive =
            |item: &&Data| item.entries().count() == 1 && !item.get(DIRECTIVE).is_null();
        let (directives, items): (Vec<&Data>, Vec<&Data>) =
            patch.items().iter().partition(is_directive);
        let mut directive = Directive::Merge;
        if let Some(first) = directives.first() {
            if base.is_null() {
                // Kustomize leaves the directive in its output, in place of the items.
                return Err(first.error(Language::kustomize_patch_no_list, name));
            }
            directive = Directive::of(first)?;
        }
        if directive == Directive::Delete {
            *base = Data::default();
            return Ok(());
        }
        if directive == Directive::Replace || base.is_null() {
            *base = emptied(patch, Value::List(Vec::new()));
        }
        let Value::List(list) = &mut base.value else {
            return Ok(());
        };
        let length = list.len() + items.len();
        self.budget.spend_steps(length.saturating_mul(length))?;
        if keys.is_empty() {
            let old = mem::take(list);
            for item in items.into_iter().cloned().chain(old) {
                if !list.contains(&item) {
                    list.push(item);
                }
            }
            return Ok(());
        }
        if let Some(item) = items.iter().find(|item| item.get(keys[0]).text().is_none()) {
            return Err(item.error(Language::kustomize_patch_no_merge_key, keys[0]));
        }
        let has_key = |key: &&str| {
            let mut all_items = list.iter().chain(items.iter().copied());
            all_items.any(|item| !item.get(key).is_null())
        };
        let used_keys: Vec<&str> = keys.iter().copied().filter(has_key).collect();
        match used_keys[..] {
            [key] => self.merge_by_key(list, &items, key, schema, name),
            _ => self.merge_by_keys(list, &items, &used_keys, schema, name),
        }
    }

    /// The items that the patch names come first, in its order.
    fn merge_by_key(
        &self,
        list: &mut Vec<Data>,
        items: &[&Data],
        key: &str,
        schema: Schema<'a>,
        name: &str,
    ) -> Result<(), RenderError> {
        let is_same = |a: &Data, b: &Data| a.get(key).text() == b.get(key).text();
        let mut rest = mem::take(list);
        for (index, item) in items.iter().enumerate() {
            if items[..index].iter().any(|earlier| is_same(earlier, item)) {
                continue;
            }
            let position = rest.iter().position(|old| is_same(old, item));
            let mut merged = position.map(|at| rest.remove(at)).unwrap_or_default();
            self.merge_item(&mut merged, item, schema, name)?;
            if merged.is_null() {
                rest.retain(|old| !is_same(old, item));
            } else {
                list.push(merged);
            }
        }
        for old in rest {
            match list.iter_mut().find(|kept| is_same(kept, &old)) {
                Some(kept) => *kept = old,
                None => list.push(old),
            }
        }
        Ok(())
    }

    /// For ports and topology spread constraints. New items come first, and the old keep their
    /// order. An old item that lacks a key wins over a new one that differs only in having it.
    fn merge_by_keys(
        &self,
        list: &mut Vec<Data>,
        items: &[&Data],
        keys: &[&str],
        schema: Schema<'a>,
        name: &str,
    ) -> Result<(), RenderError> {
        let agrees = |partial: &Data, other: &Data| {
            keys.iter().all(|key| {
                let value = partial.get(key).text();
                value.is_none() || value == other.get(key).text()
            })
        };
        let mut old_items = mem::take(list);
        for item in items {
            let has_fuller_match = |old: &Data| agrees(item, old) && !agrees(old, item);
            let lacks_key = keys.iter().any(|key| item.get(key).is_null());
            let deletes = Directive::of(item)? == Directive::Delete;
            if lacks_key && (deletes || old_items.iter().any(has_fuller_match)) {
                // Kustomize looks for all the keys, and so finds nothing.
                continue;
            }
            match old_items.iter_mut().find(|old| agrees(item, old)) {
                Some(old) => self.merge_item(old, item, schema, name)?,
                None => {
                    let mut new = Data::default();
                    self.merge_item(&mut new, item, schema, name)?;
                    list.push(new);
                }
            }
        }
        for old in old_items.into_iter().filter(|old| !old.is_null()) {
            list.retain(|kept| !agrees(&old, kept));
            list.push(old);
        }
        list.retain(|item| !item.is_null());
        Ok(())
    }

    fn merge_item(
        &self,
        old: &mut Data,
        item: &Data,
        schema: Schema<'a>,
        name: &str,
    ) -> Result<(), RenderError> {
        // Kustomize puts the old item back over one that asks to replace it.
        if !old.is_null() && Directive::of(item)? == Directive::Replace {
            return Ok(());
        }
        self.merge(old, item, schema, name)
    }
}

/// An empty list or mapping, written where `patch` is.
fn emptied(patch: &Data, value: Value) -> Data {
    Data {
        value,
        origin: patch.origin.clone(),
        key_origin: patch.key_origin.clone(),
    }
}
