//! Runs the templates of a chart and its subcharts, in Helm's order.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::chart::TemplateFile;
use super::dependencies::Instance;
use super::release::Release;
use crate::engine::render::template::{Engine, Kind, Map, MapType, Mark, Result, Text, Value};
use crate::engine::source::path;

/// What one template gave.
pub struct Output {
    /// Such as `shop/charts/redis/templates/service.yaml`.
    pub name: String,
    pub text: Text,
    /// The start of the template.
    pub start: Mark,
}

struct Job<'a> {
    file: &'a TemplateFile,
    /// The `.` that all templates of its chart share.
    scope: Map,
    base_path: String,
}

/// The outputs are in the order of their names.
pub fn run(
    engine: &Engine,
    root: &Instance,
    values: Map,
    release: &Release,
    capabilities: Value,
) -> Result<Vec<Output>> {
    let release = Map::from_iter([
        ("Name", release.name.as_str().into()),
        ("Namespace", release.namespace.as_str().into()),
        ("IsInstall", true.into()),
        ("IsUpgrade", false.into()),
        ("Revision", Value::int(1)),
        ("Service", "Helm".into()),
    ]);
    let mut collector = Collector {
        release,
        capabilities,
        jobs: HashMap::default(),
    };
    collector.collect(root, &root.name, values);
    let mut jobs = Vec::from_iter(collector.jobs);
    // The deepest come first, so that a parent's `define` replaces that of its subchart.
    jobs.sort_by_cached_key(|(name, _)| Reverse((name.matches('/').count(), name.clone())));
    for (name, job) in &jobs {
        engine.add(name, job.file.parsed(engine.budget())?);
    }

    let mut outputs = Vec::new();
    for (
        name,
        Job {
            file,
            scope,
            base_path,
        },
    ) in jobs
    {
        if is_partial(&name) {
            continue;
        }
        let template = Map::from_iter([
            ("Name", name.as_str().into()),
            ("BasePath", base_path.into()),
        ]);
        scope.insert("Template", Kind::Map(template, MapType::Values));
        let text = engine.render(&name, &Kind::Map(scope, MapType::Values).into());
        let text = text.map_err(|error| error.at(file.start()))?;
        // The notes are no manifest, but charts often check their values there.
        if !name.ends_with("NOTES.txt") {
            outputs.push(Output {
                name,
                text,
                start: file.start(),
            });
        }
    }
    outputs.sort_by_cached_key(|output| output.name.to_string());
    Ok(outputs)
}

fn is_partial(name: &str) -> bool {
    path::file_name(name).starts_with('_')
}

struct Collector<'a> {
    release: Map,
    capabilities: Value,
    jobs: HashMap<String, Job<'a>>,
}

impl<'a> Collector<'a> {
    /// Adds the jobs of a chart and its subcharts, and returns the chart's scope.
    fn collect(&mut self, chart: &Instance<'a>, full_name: &str, values: Map) -> Map {
        let subcharts = Map::default();
        for subchart in &chart.subcharts {
            let own_values = values.get_map(&subchart.name).unwrap_or_default();
            let scope = self.collect(
                subchart,
                &format!("{full_name}/charts/{}", subchart.name),
                own_values,
            );
            subcharts.insert(subchart.name.clone(), scope);
        }
        let package = chart.package;
        let is_root = !full_name.contains('/');
        let scope = Map::from_iter([
            ("Capabilities", self.capabilities.clone()),
            (
                "Chart",
                package
                    .metadata
                    .to_value(&chart.name, is_root, &chart.dependencies),
            ),
            (
                "Files",
                Kind::Map(package.files.clone(), MapType::Files).into(),
            ),
            ("Release", self.release.clone().into()),
            ("Subcharts", subcharts.into()),
            ("Values", Kind::Map(values, MapType::Values).into()),
        ]);
        for file in &package.templates {
            if is_partial(&file.name) || !package.metadata.is_library() {
                let job = Job {
                    file,
                    scope: scope.clone(),
                    base_path: format!("{full_name}/templates"),
                };
                self.jobs.insert(format!("{full_name}/{}", file.name), job);
            }
        }
        scope
    }
}
