//! `helmCharts`, as with `--enable-helm`, for charts that are in the tree already.

use super::fields::{field, is_set, list, required, string};
use super::loader::{Loader, objects};
use super::references::chart_folder;
use super::resource::Resource;
use crate::engine::render::data::Data;
use crate::engine::render::error::RenderError;
use crate::engine::render::helm::{self, Release};
use crate::engine::source::path;
use crate::text::Language;

/// A chart may take seconds, so a build gets about a hundred.
const STEPS_PER_CHART: usize = 150_000;

pub struct ChartEntry<'a> {
    pub entry: &'a Data,
    /// The `helmGlobals`.
    pub globals: &'a Data,
    /// The kustomization's.
    pub folder: &'a str,
}

impl ChartEntry<'_> {
    pub fn chart_folder(&self) -> String {
        path::join(self.folder, &chart_folder(self.entry, self.globals))
    }

    /// `namespace` and `kube_version` hold unless the entry has its own.
    pub fn render(
        &self,
        loader: &mut Loader,
        namespace: &str,
        kube_version: Option<&str>,
    ) -> Result<Vec<Resource>, RenderError> {
        let (entry, chart) = (self.entry, self.chart_folder());
        if !loader.tree.is_folder(&chart) {
            return Err(self.missing(&chart)?);
        }
        loader.budget.spend_steps(STEPS_PER_CHART)?;
        loader.files.extend(loader.tree.paths_below(&chart));
        let api_versions = list(entry, "apiVersions")?.iter().filter_map(Data::str);
        let mut release = Release {
            kube_version: field(entry, "kubeVersion")
                .text()
                .or(kube_version)
                .map(str::to_owned),
            api_versions: api_versions.map(str::to_owned).collect(),
            values: self.values(loader)?,
            include_crds: is_set(entry, "includeCRDs"),
            skip_tests: is_set(entry, "skipTests"),
            ..Release::default()
        };
        for name in [
            string(entry, "nameTemplate")?,
            string(entry, "releaseName")?,
        ] {
            if name.contains("{{") {
                return Err(entry.error(Language::kustomize_unsupported, "nameTemplate"));
            } else if !name.is_empty() {
                release.name = name.to_owned();
            }
        }
        for namespace in [namespace, string(entry, "namespace")?] {
            if !namespace.is_empty() {
                release.namespace = namespace.to_owned();
            }
        }
        let documents = helm::render(loader.tree, &chart, &release)?.documents()?;
        let mut resources = Vec::new();
        for object in objects(loader.charged(documents)?)? {
            let is_hook = !object
                .at(&["metadata", "annotations", "helm.sh/hook"])
                .is_null();
            if !(is_hook && is_set(entry, "skipHooks")) {
                let mut resource = Resource::new(object);
                resource.is_from_chart = true;
                resources.push(resource);
            }
        }
        Ok(resources)
    }

    fn values(&self, loader: &mut Loader) -> Result<Vec<Data>, RenderError> {
        let (file, inline) = (
            field(self.entry, "valuesFile"),
            field(self.entry, "valuesInline"),
        );
        let mut values = Vec::new();
        if !file.is_null() {
            values = loader.documents(self.folder, file)?;
        }
        if inline.entries().next().is_some() {
            let mut from_file = values.into_iter().next().unwrap_or_default();
            let mut merged = inline.clone();
            match string(self.entry, "valuesMerge")? {
                "replace" => {}
                "merge" => {
                    if file.is_null() {
                        let defaults = loader.file(&self.chart_folder(), "values.yaml", inline)?;
                        from_file = Data::parse(&defaults)?;
                    }
                    overlay(&mut merged, &from_file);
                }
                _ => {
                    overlay(&mut from_file, inline);
                    // A fix adds its keys to the inline values, since those win.
                    from_file.origin = inline.origin.clone();
                    merged = from_file;
                }
            }
            values = vec![merged];
        }
        for additional in list(self.entry, "additionalValuesFiles")? {
            values.extend(loader.documents(self.folder, additional)?);
        }
        Ok(values)
    }

    fn missing(&self, chart: &str) -> Result<RenderError, RenderError> {
        let (name, repository) = (required(self.entry, "name")?, string(self.entry, "repo")?);
        if repository.is_empty() {
            return Ok(self.entry.error(Language::kustomize_missing, chart));
        }
        let mut command = if repository.starts_with("oci://") {
            format!("helm pull {}/{name}", repository.trim_end_matches('/'))
        } else {
            format!("helm pull {name} --repo {repository}")
        };
        if let Some(version) = field(self.entry, "version").text() {
            command.extend([" --version ", version]);
        }
        command.extend([" --untar --untardir ", path::parent(chart)]);
        let chart = chart.to_owned();
        Ok(RenderError::new(
            self.entry.origin.as_ref(),
            move |language| language.kustomize_chart_missing(&chart, &command),
        ))
    }
}

/// Merges two mappings. A null drops its key, so Helm never sees it and the default stays.
pub fn overlay(base: &mut Data, top: &Data) {
    for (key, value) in top.entries() {
        if value.is_null() {
            base.remove(key);
        } else if value.entries().next().is_some() {
            overlay(base.entry(key), value);
        } else if value.map().is_none() || base.get(key).is_null() {
            *base.entry(key) = value.clone();
        }
    }
}
