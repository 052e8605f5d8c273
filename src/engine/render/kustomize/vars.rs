//! `vars`, which came before `replacements`: `$(NAME)` stands for a field of another object.

use foldhash::HashMap;

use super::budget::Budget;
use super::field_path;
use super::field_spec::FieldSpec;
use super::fields::{field, required, string};
use super::replacements::not_found;
use super::resource::{self, Gvk, Id, Resource};
use crate::engine::render::data::{Data, Value};
use crate::engine::render::error::RenderError;
use crate::text::Language;

type Values<'a> = HashMap<&'a str, Data>;

/// Ties a var to its object now, since an overlay may add another of that name.
pub fn bind(resources: &mut [Resource], var: &Data, budget: &Budget) -> Result<(), RenderError> {
    let reference = field(var, "objref");
    let mut gvk = Gvk::new(string(reference, "apiVersion")?, string(reference, "kind")?);
    if gvk.version.is_empty() {
        gvk.group = string(reference, "group")?;
        gvk.version = string(reference, "version")?;
    }
    let namespace = string(reference, "namespace")?;
    let wanted = Id::new(gvk, string(reference, "name")?, namespace);
    let is_source = |id: Id| {
        id.gvk == gvk
            && id.name == wanted.name
            && (namespace.is_empty() || id.namespace == wanted.namespace)
    };
    budget.spend_steps(resource::search_steps(resources))?;
    match resource::find(resources, is_source)[..] {
        [index] => resources[index]
            .vars
            .push(required(var, "name")?.to_owned()),
        [] => {}
        _ => return Err(reference.error(Language::kustomize_ambiguous, &wanted.to_string())),
    }
    Ok(())
}

pub fn resolve(
    resources: &mut [Resource],
    vars: &[Data],
    specs: &[FieldSpec],
    budget: &Budget,
) -> Result<(), RenderError> {
    if vars.is_empty() {
        return Ok(());
    }
    let mut values = Values::default();
    for var in vars {
        budget.spend_steps(resources.len() + vars.len())?;
        let name = required(var, "name")?;
        let value = budget.copy(value_of(var, name, resources)?)?;
        if values.insert(name, value).is_some() {
            return Err(var.error(Language::kustomize_duplicate, name));
        }
    }
    let mut expand_field = |found: &mut Data| {
        expand(found, &values, budget)?;
        found
            .children_mut()
            .try_for_each(|child| expand(child, &values, budget))
    };
    for spec in specs {
        let existing = spec.without_create();
        for resource in &mut *resources {
            existing.visit(&mut resource.object, budget, &mut expand_field)?;
        }
    }
    Ok(())
}

fn value_of<'a>(
    var: &Data,
    name: &str,
    resources: &'a [Resource],
) -> Result<&'a Data, RenderError> {
    let is_source = |resource: &&Resource| resource.vars.iter().any(|bound| bound == name);
    let Some(source) = resources.iter().find(is_source) else {
        let wanted = string(field(var, "objref"), "name")?;
        return Err(var.error(Language::kustomize_no_source, wanted));
    };
    let text = match string(field(var, "fieldref"), "fieldPath")? {
        "" => "metadata.name",
        text => text,
    };
    let mut path = Vec::new();
    for step in field_path::parse(text) {
        // An index is written as in `ports[0]`.
        match step
            .strip_suffix(']')
            .and_then(|step| step.rsplit_once('['))
        {
            Some((key, index)) if index.parse::<usize>().is_ok() => {
                path.extend([key.to_owned(), index.to_owned()]);
            }
            _ => path.push(step),
        }
    }
    field_path::get(&source.object, &path).ok_or_else(|| not_found(var, text, &source.object))
}

/// A string that is one var and nothing else takes that var's type. `$$` stands for `$`.
fn expand(data: &mut Data, values: &Values, budget: &Budget) -> Result<(), RenderError> {
    let Some(mut rest) = data.str().filter(|text| text.contains('$')) else {
        return Ok(());
    };
    budget.spend_steps(rest.len())?;
    if let Some((value, "")) = rest.strip_prefix('$').and_then(|text| var_at(text, values)) {
        *data = budget.copy(value)?;
        return Ok(());
    }
    let mut expanded = String::new();
    while let Some((before, after)) = rest.split_once('$') {
        expanded.push_str(before);
        if let Some((value, following)) = var_at(after, values) {
            budget.spend_bytes(value.size())?;
            expanded.push_str(value.text().unwrap_or_default());
            rest = following;
        } else {
            expanded.push('$');
            rest = after.strip_prefix('$').unwrap_or(after);
        }
    }
    expanded.push_str(rest);
    if data.str() != Some(&expanded) {
        *data = data.derive(Value::String(expanded));
    }
    Ok(())
}

/// The value of the `(NAME)` that `text` starts with, and what follows it.
fn var_at<'a>(text: &'a str, values: &'a Values) -> Option<(&'a Data, &'a str)> {
    let inside = text.strip_prefix('(')?;
    let (name, rest) = inside.split_at(inside.find([')', '$'])?);
    let value = values.get(name)?;
    value.text()?;
    Some((value, rest.strip_prefix(')')?))
}
