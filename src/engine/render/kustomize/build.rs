//! Walks a kustomization and its bases, and gathers their objects.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::budget;
use super::config::Config;
use super::fields::{field, item_text, list, string};
use super::helm_charts::ChartEntry;
use super::kustomization::{self, is_component};
use super::loader::{Loader, is_inline, objects};
use super::patches::{OpenApi, Patcher};
use super::resource::{Gvk, Resource, check_unique};
use super::{generators, metadata, name_references, order, plugins, vars};
use crate::engine::render::data::Data;
use crate::engine::render::error::RenderError;
use crate::engine::source::{FileTree, path};
use crate::text::Language;

const MAX_NESTED_BASES: usize = 64;

#[derive(Debug)]
pub struct Built {
    pub objects: Vec<Data>,
    /// Every file that was read.
    pub files: Vec<Arc<str>>,
    /// The folders of the bases, components and charts that it pulled in, at any depth.
    pub included: Vec<String>,
}

/// `kube_version` is for `helmCharts`.
pub fn build(
    tree: &dyn FileTree,
    folder: &str,
    kube_version: Option<&str>,
) -> Result<Built, RenderError> {
    let mut builder = Builder::new(tree, kube_version);
    let kustomization = builder.load(folder, &Data::default())?;
    builder.build(folder, &kustomization, Vec::new())
}

/// What a kustomization hands to the one that includes it.
#[derive(Default)]
struct Accumulator {
    resources: Vec<Resource>,
    config: Config,
    vars: Vec<Data>,
}

/// One build. Flux and Argo CD change the kustomization between [`Builder::load`] and
/// [`Builder::build`].
pub struct Builder<'a> {
    loader: Loader<'a>,
    kube_version: Option<&'a str>,
    included: BTreeSet<String>,
    /// The folders of the kustomizations that are being built, outermost first.
    ancestors: Vec<String>,
    /// The nearest `namespace` among them, which charts are rendered for.
    namespace: String,
    openapi: Option<OpenApi>,
}

impl<'a> Builder<'a> {
    pub fn new(tree: &'a dyn FileTree, kube_version: Option<&'a str>) -> Builder<'a> {
        Builder {
            loader: Loader::new(tree),
            kube_version,
            included: BTreeSet::new(),
            ancestors: Vec::new(),
            namespace: String::new(),
            openapi: None,
        }
    }

    /// The kustomization in `folder`, which `entry` asked for.
    pub fn load(&mut self, folder: &str, entry: &Data) -> Result<Data, RenderError> {
        kustomization::load(&mut self.loader, folder, entry)
    }

    /// `documents` come before those that the kustomization names.
    pub fn build(
        mut self,
        folder: &str,
        kustomization: &Data,
        documents: Vec<Data>,
    ) -> Result<Built, RenderError> {
        let mut accumulator = Accumulator::default();
        accumulator
            .resources
            .extend(objects(documents)?.into_iter().map(Resource::new));
        let outcome = self
            .accumulate(&mut accumulator, folder, kustomization)
            .and_then(|()| self.finish(accumulator, kustomization));
        match outcome {
            Ok(objects) => {
                let mut files = Vec::from_iter(self.loader.files);
                files.sort_unstable();
                let included = self.included.into_iter().collect();
                Ok(Built {
                    objects,
                    files,
                    included,
                })
            }
            Err(mut error) => {
                // A limit is no single line's fault.
                error.origin = error.origin.or_else(|| kustomization.origin.clone());
                Err(error)
            }
        }
    }

    fn accumulate(
        &mut self,
        into: &mut Accumulator,
        folder: &str,
        kustomization: &Data,
    ) -> Result<(), RenderError> {
        self.ancestors.push(folder.to_owned());
        let outer_namespace = self.namespace.clone();
        let namespace = string(kustomization, "namespace")?;
        if !namespace.is_empty() {
            self.namespace = namespace.to_owned();
        }
        self.load_openapi(folder, kustomization)?;
        for entry in list(kustomization, "resources")?
            .iter()
            .chain(list(kustomization, "bases")?)
        {
            self.add_resource(into, folder, entry)?;
        }
        check_unique(&into.resources)?;
        self.load_configurations(into, folder, kustomization)?;
        self.generate(into, folder, kustomization)?;
        for entry in list(kustomization, "components")? {
            self.add_component(into, folder, entry)?;
        }
        let mut patcher = self.patcher(folder, &mut into.resources);
        plugins::transform(&mut patcher, kustomization, &into.config)?;
        for key in ["transformers", "validators"] {
            self.run_plugins(into, folder, list(kustomization, key)?)?;
        }
        self.loader.budget.spend_steps(into.resources.len())?;
        check_unique(&into.resources)?;
        for var in list(kustomization, "vars")? {
            vars::bind(&mut into.resources, var, &self.loader.budget)?;
            into.vars.push(var.clone());
        }
        self.namespace = outer_namespace;
        self.ancestors.pop();
        Ok(())
    }

    /// Adds a file's objects, or those of the kustomization in a folder.
    fn add_resource(
        &mut self,
        into: &mut Accumulator,
        folder: &str,
        entry: &Data,
    ) -> Result<(), RenderError> {
        let path = path::join(folder, item_text(entry, "resources")?);
        if !self.loader.tree.is_folder(&path) {
            let objects = objects(self.loader.documents(folder, entry)?)?;
            into.resources
                .extend(objects.into_iter().map(Resource::new));
            return Ok(());
        }
        let kustomization = self.include(&path, entry)?;
        if is_component(&kustomization) {
            return Err(entry.error(Language::kustomize_component_as_resource, &path));
        }
        let mut base = Accumulator::default();
        self.accumulate(&mut base, &path, &kustomization)?;
        into.resources.append(&mut base.resources);
        into.vars.append(&mut base.vars);
        into.config.merge(base.config, &self.loader.budget)
    }

    /// Unlike a base, a component sees and changes what has been gathered so far.
    fn add_component(
        &mut self,
        into: &mut Accumulator,
        folder: &str,
        entry: &Data,
    ) -> Result<(), RenderError> {
        let relative = item_text(entry, "components")?;
        let path = path::join(folder, relative);
        if !self.loader.tree.is_folder(&path) {
            // This says whether it is remote or missing.
            self.loader.file(folder, relative, entry)?;
        }
        let kustomization = self.include(&path, entry)?;
        if !is_component(&kustomization) {
            return Err(entry.error(Language::kustomize_resource_as_component, &path));
        }
        self.accumulate(into, &path, &kustomization)
    }

    fn include(&mut self, folder: &str, entry: &Data) -> Result<Data, RenderError> {
        if self.ancestors.iter().any(|ancestor| ancestor == folder) {
            let written = entry.str().unwrap_or_default();
            return Err(entry.error(Language::kustomize_cycle, written));
        }
        budget::check(
            self.ancestors.len(),
            MAX_NESTED_BASES,
            Language::kustomize_limit_bases,
        )?;
        self.included.insert(folder.to_owned());
        self.load(folder, entry)
    }

    /// The first schema that is named holds for the whole build.
    fn load_openapi(&mut self, folder: &str, kustomization: &Data) -> Result<(), RenderError> {
        let entry = field(field(kustomization, "openapi"), "path");
        if entry.is_null() {
            return Ok(());
        }
        let document = self
            .loader
            .documents(folder, entry)?
            .pop()
            .unwrap_or_default();
        self.openapi.get_or_insert(OpenApi {
            document,
            is_from_base: self.ancestors.len() > 1,
        });
        Ok(())
    }

    fn load_configurations(
        &mut self,
        into: &mut Accumulator,
        folder: &str,
        kustomization: &Data,
    ) -> Result<(), RenderError> {
        for entry in list(kustomization, "configurations")? {
            if let Some(document) = self.loader.documents(folder, entry)?.first() {
                into.config
                    .merge(Config::read(document)?, &self.loader.budget)?;
            }
        }
        for entry in list(kustomization, "crds")? {
            // Only these marks make a definition change the output.
            let marks = ["annotation", "identity", "label-selector", "object-ref"];
            let file = self.loader.file(folder, item_text(entry, "crds")?, entry)?;
            if marks
                .iter()
                .any(|mark| file.text.contains(&format!("x-kubernetes-{mark}")))
            {
                return Err(entry.error(Language::kustomize_unsupported, "crds"));
            }
        }
        Ok(())
    }

    fn generate(
        &mut self,
        into: &mut Accumulator,
        folder: &str,
        kustomization: &Data,
    ) -> Result<(), RenderError> {
        let defaults = field(kustomization, "generatorOptions");
        for (key, kind) in [
            ("configMapGenerator", "ConfigMap"),
            ("secretGenerator", "Secret"),
        ] {
            for entry in list(kustomization, key)? {
                let (resources, loader) = (&mut into.resources, &mut self.loader);
                generators::generate(resources, kind, entry, defaults, loader, folder)?;
            }
        }
        if let Some(entry) = list(kustomization, "helmChartInflationGenerator")?.first() {
            return Err(entry.error(
                Language::kustomize_unsupported,
                "helmChartInflationGenerator",
            ));
        }
        for entry in list(kustomization, "helmCharts")? {
            let globals = field(kustomization, "helmGlobals");
            self.add_chart(
                into,
                &ChartEntry {
                    entry,
                    globals,
                    folder,
                },
                true,
            )?;
        }
        self.run_plugins(into, folder, list(kustomization, "generators")?)
    }

    fn add_chart(
        &mut self,
        into: &mut Accumulator,
        chart: &ChartEntry,
        inherits_namespace: bool,
    ) -> Result<(), RenderError> {
        let namespace = if inherits_namespace {
            &self.namespace
        } else {
            ""
        };
        into.resources
            .extend(chart.render(&mut self.loader, namespace, self.kube_version)?);
        self.included.insert(chart.chart_folder());
        Ok(())
    }

    /// Each entry is a plugin's configuration, a file of them, or a kustomization that makes them.
    fn run_plugins(
        &mut self,
        into: &mut Accumulator,
        folder: &str,
        entries: &[Data],
    ) -> Result<(), RenderError> {
        let mut configured = Accumulator::default();
        for entry in entries.iter().filter(|entry| is_inline(entry)) {
            let objects = objects(self.loader.embedded(entry)?)?;
            configured
                .resources
                .extend(objects.into_iter().map(Resource::new));
        }
        for entry in entries.iter().filter(|entry| !is_inline(entry)) {
            self.add_resource(&mut configured, folder, entry)?;
        }
        for Resource { object: plugin, .. } in &configured.resources {
            if Gvk::of(plugin) == Gvk::new("builtin", "HelmChartInflationGenerator") {
                let chart = ChartEntry {
                    entry: plugin,
                    globals: plugin,
                    folder,
                };
                self.add_chart(into, &chart, false)?;
            } else {
                plugins::run(&mut self.patcher(folder, &mut into.resources), plugin)?;
            }
        }
        Ok(())
    }

    fn patcher<'b>(
        &'b mut self,
        folder: &'b str,
        resources: &'b mut Vec<Resource>,
    ) -> Patcher<'b, 'a> {
        Patcher {
            loader: &mut self.loader,
            folder,
            openapi: self.openapi.as_ref(),
            resources,
        }
    }

    /// The steps that only the outermost kustomization takes.
    fn finish(
        &self,
        accumulator: Accumulator,
        kustomization: &Data,
    ) -> Result<Vec<Data>, RenderError> {
        let Accumulator {
            mut resources,
            config,
            vars,
        } = accumulator;
        let budget = &self.loader.budget;
        for resource in resources.iter_mut().filter(|resource| resource.needs_hash) {
            generators::add_hash_to_name(resource);
        }
        name_references::update(&mut resources, &config, budget)?;
        vars::resolve(&mut resources, &vars, &config.specs("varReference"), budget)?;
        order::sort(&mut resources, field(kustomization, "sortOptions"));
        let mut objects = Vec::new();
        for Resource { mut object, .. } in resources {
            metadata::normalize_pairs(&mut object, "annotations");
            let local = object.at(&[
                "metadata",
                "annotations",
                "config.kubernetes.io/local-config",
            ]);
            if matches!(local.str(), None | Some("false")) {
                objects.push(object);
            }
        }
        Ok(objects)
    }
}
