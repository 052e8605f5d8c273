//! Which subcharts a release has, under which names, and with which values.

use std::rc::Rc;

use super::chart::Package;
use super::coalesce::{Nulls, add_defaults, fill, pass_globals};
use super::metadata::{self, Dependency};
use super::origins::{KeyPath, OriginTable};
use super::values;
use crate::engine::render::template::{Budget, Error, Kind, Map, Result, Value};

/// About what one default takes in memory, with its origin.
const BYTES_PER_DEFAULT: usize = 256;

/// A chart as one release uses it. With aliases, one subchart has several of these.
pub struct Instance<'a> {
    pub package: &'a Package,
    pub name: Rc<str>,
    /// Those of the chart's dependencies that are enabled.
    pub dependencies: Vec<&'a Dependency>,
    pub subcharts: Vec<Instance<'a>>,
    defaults: Map,
    path: KeyPath,
}

impl<'a> Instance<'a> {
    /// The chart with its enabled subcharts, and the final values.
    pub fn choose(
        chart: &'a Package,
        given: &Map,
        origins: &mut OriginTable<'a>,
        budget: &Budget,
    ) -> Result<(Instance<'a>, Map)> {
        let mut root = Instance::new(
            chart,
            chart.metadata.name.as_str().into(),
            KeyPath::Top,
            origins,
            budget,
        )?;
        root.enable(given, "", origins, budget)?;
        root.import_values(origins, budget)?;
        let values = root.coalesced(given, Nulls::Delete, budget)?;
        Ok((root, values))
    }

    fn new(
        package: &'a Package,
        name: Rc<str>,
        path: KeyPath,
        origins: &mut OriginTable<'a>,
        budget: &Budget,
    ) -> Result<Instance<'a>> {
        let count_before = origins.len();
        let defaults = values::stack(&package.defaults, &path, origins);
        budget.allocate((origins.len() - count_before + 1) * BYTES_PER_DEFAULT)?;
        let mut instance = Instance {
            package,
            name,
            dependencies: Vec::new(),
            subcharts: Vec::new(),
            defaults,
            path,
        };
        for subchart in &package.subcharts {
            instance.add_subchart(subchart, &subchart.metadata.name, origins, budget)?;
        }
        Ok(instance)
    }

    fn add_subchart(
        &mut self,
        package: &'a Package,
        name: &str,
        origins: &mut OriginTable<'a>,
        budget: &Budget,
    ) -> Result<()> {
        let name: Rc<str> = name.into();
        let path = self.path.join(&name);
        self.subcharts
            .push(Instance::new(package, name, path, origins, budget)?);
        Ok(())
    }

    /// Applies aliases, tags and conditions. `prefix` leads from `values` to this chart's part.
    fn enable(
        &mut self,
        values: &Map,
        prefix: &str,
        origins: &mut OriginTable<'a>,
        budget: &Budget,
    ) -> Result<()> {
        let package = self.package;
        let Some(dependencies) = &package.metadata.dependencies else {
            return Ok(());
        };
        budget.step(dependencies.len().saturating_mul(package.subcharts.len()))?;
        // A subchart that no dependency asks for is rendered too, under its own name.
        self.subcharts.retain(|subchart| {
            let mut users = dependencies
                .iter()
                .filter(|each| each.is_met_by(&subchart.package.metadata))
                .peekable();
            users.peek().is_none() || users.any(|dependency| dependency.key == dependency.name)
        });
        for dependency in dependencies
            .iter()
            .filter(|dependency| dependency.key != dependency.name)
        {
            if let Some(subchart) = package
                .subcharts
                .iter()
                .find(|each| dependency.is_met_by(&each.metadata))
            {
                self.add_subchart(subchart, &dependency.key, origins, budget)?;
            }
        }

        let values = self.coalesced(values, Nulls::Delete, budget)?;
        for dependency in dependencies {
            if is_enabled(dependency, &values, prefix) {
                self.dependencies.push(dependency);
            } else {
                self.subcharts
                    .retain(|subchart| *subchart.name != dependency.key);
            }
        }
        for subchart in &mut self.subcharts {
            subchart.enable(
                &values,
                &format!("{prefix}{}.", subchart.name),
                origins,
                budget,
            )?;
        }
        Ok(())
    }

    /// Copies the `import-values` of subcharts into this chart's defaults, where it has none.
    fn import_values(&mut self, origins: &mut OriginTable<'a>, budget: &Budget) -> Result<()> {
        for subchart in &mut self.subcharts {
            subchart.import_values(origins, budget)?;
        }
        if self.dependencies.is_empty() {
            return Ok(());
        }
        let defaults = self.coalesced(&Map::default(), Nulls::Keep, budget)?;
        let imported = Map::default();
        for dependency in &self.dependencies {
            for import in dependency.data.get("import-values").items() {
                let (child, parent) = match import.str() {
                    Some(export) => (format!("exports.{export}"), ".".into()),
                    None => (
                        metadata::string(import.get("child")),
                        metadata::string(import.get("parent")),
                    ),
                };
                let Some(mut value) = defaults.at(&format!("{}.{child}", dependency.key)) else {
                    continue;
                };
                if value.as_map().is_none() {
                    continue;
                }
                if parent != "." {
                    for key in parent.rsplit('.') {
                        value = Map::from_iter([(key, value)]).into();
                    }
                }
                if let Some(copy) = value.deep_copy(budget)?.as_map() {
                    move_under(copy, &self.path, origins);
                    fill(&imported, copy, Nulls::Keep);
                }
            }
        }
        // The copy parts the globals that charts share, so that an import changes this chart's
        // only.
        self.defaults = defaults.deep_copy(budget)?;
        fill(&self.defaults, &imported, Nulls::Keep);
        Ok(())
    }

    /// A copy of `values`, with the defaults of this chart and its subcharts beneath.
    fn coalesced(&self, values: &Map, nulls: Nulls, budget: &Budget) -> Result<Map> {
        let values = values.deep_copy(budget)?;
        self.coalesce(&values, nulls, budget)?;
        Ok(values)
    }

    fn coalesce(&self, values: &Map, nulls: Nulls, budget: &Budget) -> Result<()> {
        let is_subchart = |key: &str| self.subcharts.iter().any(|subchart| *subchart.name == *key);
        add_defaults(values, &self.defaults, nulls, is_subchart, budget)?;
        for subchart in &self.subcharts {
            let section = values
                .get(&subchart.name)
                .unwrap_or_else(|| Map::default().into());
            let Some(own_values) = section.as_map() else {
                let sentence = format!(
                    "type mismatch on {}: the values of a subchart must be a map",
                    subchart.name
                );
                return Err(Error::execution(sentence).at(section.mark));
            };
            pass_globals(values, own_values);
            subchart.coalesce(own_values, nulls, budget)?;
            values.insert(subchart.name.clone(), section);
        }
        Ok(())
    }
}

/// The first condition that is a boolean decides. Without one, it is off only if all its tags that
/// are set are false.
fn is_enabled(dependency: &Dependency, values: &Map, prefix: &str) -> bool {
    let truth = |value: Option<Value>| match value?.kind {
        Kind::Bool(truth) => Some(truth),
        _ => None,
    };
    let conditions = metadata::string(dependency.data.get("condition"));
    let mut decided = conditions
        .trim()
        .split(',')
        .filter_map(|path| truth(values.at(&format!("{prefix}{path}"))));
    if let Some(is_enabled) = decided.next() {
        return is_enabled;
    }
    let tags = values.get_map("tags").unwrap_or_default();
    let own_tags = dependency.data.get("tags").items().iter();
    own_tags
        .filter_map(|tag| truth(tags.get(&metadata::string(tag))))
        .max()
        .unwrap_or(true)
}

/// An imported value is overridden under its new keys, and not under the subchart's.
fn move_under(map: &Map, path: &KeyPath, origins: &mut OriginTable) {
    for (key, value) in map.entries() {
        let path = path.join(&key);
        if let Some(inner) = value.as_map() {
            move_under(inner, &path, origins);
        }
        let mark = origins.moved(value.mark, path);
        map.insert(key, value.marked(mark));
    }
}
