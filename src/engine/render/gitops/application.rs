//! Argo CD's Application: one or more sources, each a chart, a kustomization or plain files.

use std::slice;

use foldhash::HashSet;

use super::charts;
use super::context::{Context, Located, edit_kustomization, replace_named};
use super::release::{Deployment, ReleaseId, text};
use crate::engine::render::data::{Data, Value};
use crate::engine::render::error::RenderError;
use crate::engine::render::helm::{Release, Set};
use crate::engine::render::kustomize::{is_kustomization, objects, overlay};
use crate::engine::render::target::TargetKind;
use crate::engine::render::template::Glob;
use crate::engine::source::folder::CHART_FILE;
use crate::engine::source::path;
use crate::text::Language;

const SKIP_MARK: &str = "+argocd:skip-file-rendering";

pub fn render(
    context: &mut Context,
    release: &Data,
    into: &mut Deployment,
) -> Result<(), RenderError> {
    let spec = release.get("spec");
    let sources = match spec.get("sources").items() {
        [] => slice::from_ref(spec.get("source")),
        sources => sources,
    };
    let mut application = Application {
        context,
        release,
        sources,
        into,
    };
    let mut rendered = Vec::new();
    for source in sources {
        let only_lends_files = ["path", "chart"]
            .iter()
            .all(|key| text(source, &[key]).is_empty());
        if !only_lends_files || source.get("ref").is_null() {
            rendered.extend(application.render_source(source)?);
        }
    }
    into.objects = rendered;
    into.default_namespace(spec.at(&["destination", "namespace"]));
    // Of two objects with one name, Argo CD applies the later.
    let mut seen = HashSet::default();
    into.objects.reverse();
    into.objects.retain(|object| {
        let id = ReleaseId::of(object);
        id.name.is_empty() || seen.insert((text(object, &["apiVersion"]).to_owned(), id))
    });
    into.objects.reverse();
    Ok(())
}

struct Application<'a, 'tree> {
    context: &'a mut Context<'tree>,
    release: &'a Data,
    sources: &'a [Data],
    into: &'a mut Deployment,
}

impl Application<'_, '_> {
    fn name(&self) -> &str {
        text(self.release, &["metadata", "name"])
    }

    fn render_source(&mut self, source: &Data) -> Result<Vec<Data>, RenderError> {
        let Some(located) = self.locate(source)? else {
            self.into.is_partial = true;
            return Ok(Vec::new());
        };
        let (tree, folder) = (self.context.tree, &located.path);
        let mut source = source.clone();
        for name in [
            ".argocd-source.yaml".to_owned(),
            format!(".argocd-source-{}.yaml", self.name()),
        ] {
            if let Some(file) = tree.file(&path::join(folder, &name)) {
                overlay(&mut source, &Data::parse(&file)?);
            }
        }
        let has = |key| !source.get(key).is_null();
        let is_detected = !["helm", "kustomize", "directory"].into_iter().any(has);
        if has("plugin") {
            self.into.found(folder, TargetKind::Kustomization);
            return Err(source
                .get("plugin")
                .error(Language::gitops_unsupported, "plugin"));
        }
        if has("helm") || (is_detected && tree.file(&path::join(folder, CHART_FILE)).is_some()) {
            charts::claim(tree, folder, self.into);
            let arguments = self.helm_arguments(source.get("helm"), &located)?;
            return charts::render(tree, folder, &arguments);
        }
        self.into.found(folder, TargetKind::Kustomization);
        if has("kustomize") || (is_detected && is_kustomization(tree, folder)) {
            let mut kustomization = self.context.load(folder, source.get("path"), self.into)?;
            edit(&mut kustomization, source.get("kustomize"));
            return self
                .context
                .build(folder, &kustomization, Vec::new(), self.into);
        }
        self.read_directory(&source, folder)
    }

    fn locate(&mut self, source: &Data) -> Result<Option<Located>, RenderError> {
        let url = text(source, &["repoURL"]);
        let name = match text(source, &["chart"]) {
            "" if url.starts_with("oci://") => url,
            "" => {
                return Ok(self
                    .context
                    .locate(url, text(source, &["path"]), self.release));
            }
            name => name,
        };
        let version = source.get("targetRevision");
        let folder = charts::choose(&self.context.charts, name, version, self.into)?;
        Ok(folder.map(|path| Located {
            top: path.clone(),
            path,
        }))
    }

    fn helm_arguments(&mut self, helm: &Data, chart: &Located) -> Result<Release, RenderError> {
        let kube_version = helm.get("kubeVersion").text().or(self.context.kube_version);
        let api_versions = helm
            .get("apiVersions")
            .items()
            .iter()
            .filter_map(Data::text);
        let mut arguments = Release {
            name: helm
                .get("releaseName")
                .text()
                .unwrap_or(self.name())
                .to_owned(),
            namespace: helm
                .get("namespace")
                .text()
                .unwrap_or(self.namespace())
                .to_owned(),
            kube_version: kube_version.map(str::to_owned),
            api_versions: api_versions.map(str::to_owned).collect(),
            // Argo CD never runs a chart's tests.
            skip_tests: true,
            ..Release::default()
        };
        let may_be_missing = helm.get("ignoreMissingValueFiles").bool() == Some(true);
        for entry in helm.get("valueFiles").items() {
            let path = self.file_path(entry, chart, may_be_missing)?;
            if !may_be_missing || self.context.tree.file(&path).is_some() {
                let file = self.context.file(&path, entry, self.into)?;
                arguments.values.extend(Data::parse_all(&file)?);
            }
        }
        match helm.get("valuesObject") {
            object if object.is_null() => arguments
                .values
                .extend(helm.get("values").parse_embedded()?),
            object => arguments.values.push(object.clone()),
        }
        for parameter in helm.get("parameters").items() {
            let value = self.with_environment(text(parameter, &["value"]));
            let is_list = value.starts_with('{') && value.ends_with('}');
            let escaped = if is_list {
                value
            } else {
                value.replace("\\,", ",").replace(',', "\\,")
            };
            arguments.set.push(Set {
                text: format!("{}={escaped}", text(parameter, &["name"])),
                as_string: parameter.get("forceString").bool() == Some(true),
                origin: parameter.get("value").derive(Value::Null).origin,
            });
        }
        for parameter in helm.get("fileParameters").items() {
            let entry = parameter.get("path");
            let path = self.file_path(entry, chart, false)?;
            let file = self.context.file(&path, entry, self.into)?;
            let escaped = file
                .text
                .replace('\\', "\\\\")
                .replace(',', "\\,")
                .replace('{', "\\{");
            arguments.set.push(Set {
                text: format!("{}={escaped}", text(parameter, &["name"])),
                as_string: true,
                origin: entry.derive(Value::Null).origin,
            });
        }
        Ok(arguments)
    }

    fn namespace(&self) -> &str {
        let destination = self.release.at(&["spec", "destination", "namespace"]);
        destination.text().unwrap_or(self.context.namespace)
    }

    /// Fills in those of Argo CD's build variables that the Application itself settles.
    fn with_environment(&self, written: &str) -> String {
        let mut filled = written.to_owned();
        for (name, value) in [
            ("ARGOCD_APP_NAMESPACE", self.namespace()),
            ("ARGOCD_APP_NAME", self.name()),
        ] {
            filled = filled
                .replace(&format!("${{{name}}}"), value)
                .replace(&format!("${name}"), value);
        }
        filled
    }

    /// A file counts from the chart, from the repository's top, or from the source `$ref`.
    fn file_path(
        &mut self,
        entry: &Data,
        chart: &Located,
        may_be_missing: bool,
    ) -> Result<String, RenderError> {
        let written = self.with_environment(text(entry, &[]));
        if written.contains("://") || written.contains(['*', '?', '[']) {
            return Err(entry.error(Language::gitops_unsupported, &written));
        }
        if let Some(from_top) = written.strip_prefix('/') {
            return Ok(path::join(&chart.top, from_top));
        }
        let Some((name, relative)) = written
            .strip_prefix('$')
            .and_then(|rest| rest.split_once('/'))
        else {
            return Ok(path::join(&chart.path, &written));
        };
        let source = self
            .sources
            .iter()
            .find(|source| text(source, &["ref"]) == name);
        let url = source.map_or("", |source| text(source, &["repoURL"]));
        // A file that may be missing is no evidence of where the repository is, but its folder is.
        let mut evidence = relative;
        loop {
            if let Some(located) = self.context.locate(url, evidence, self.release) {
                return Ok(path::join(&located.top, relative));
            }
            if !may_be_missing || path::parent(evidence) == evidence {
                return Err(entry.error(Language::kustomize_missing, relative));
            }
            evidence = path::parent(evidence);
        }
    }

    fn read_directory(&mut self, source: &Data, folder: &str) -> Result<Vec<Data>, RenderError> {
        let options = source.get("directory");
        // Here `*` crosses folders too.
        let glob = |key| {
            let pattern = options.get(key).text().filter(|text| !text.is_empty())?;
            Glob::extended(&pattern.replace("**", "*").replace('*', "**"))
        };
        let (include, exclude) = (glob("include"), glob("exclude"));
        let mut documents = Vec::new();
        for file in self.context.tree.paths_below(folder) {
            let relative = path::below(folder, &file).unwrap_or_default();
            let is_chosen = (options.get("recurse").bool() == Some(true)
                || !relative.contains('/'))
                && include.as_ref().is_none_or(|glob| glob.matches(relative))
                && !exclude.as_ref().is_some_and(|glob| glob.matches(relative));
            match relative.rsplit_once('.') {
                Some((_, "jsonnet")) if is_chosen => {
                    return Err(source
                        .get("path")
                        .error(Language::gitops_unsupported, &file));
                }
                Some((_, "yaml" | "yml" | "json")) if is_chosen => {
                    let file = self.context.file(&file, source.get("path"), self.into)?;
                    if !file.text.contains(SKIP_MARK) {
                        documents.extend(Data::parse_all(&file)?);
                    }
                }
                _ => {}
            }
        }
        documents.retain(|document| !document.get("kind").is_null());
        // A hook may have only a `generateName`, which Kustomize would refuse.
        let (lists, mut single): (Vec<_>, Vec<_>) = documents
            .into_iter()
            .partition(|document| text(document, &["kind"]).ends_with("List"));
        single.extend(objects(lists)?);
        Ok(single)
    }
}

/// What Argo CD does with `kustomize edit` before it builds.
fn edit(kustomization: &mut Data, settings: &Data) {
    edit_kustomization(kustomization, settings);
    if !text(settings, &["namespace"]).is_empty() {
        *kustomization.entry("namespace") = settings.get("namespace").clone();
    }
    for (key, value) in settings.get("commonAnnotations").entries() {
        *kustomization.entry("commonAnnotations").entry(key) = value.clone();
    }
    let mut labels = Data::default();
    let spares_selectors = settings.get("labelWithoutSelector").bool() == Some(true);
    *labels.entry("pairs") = settings.get("commonLabels").clone();
    *labels.entry("includeSelectors") = Value::Bool(!spares_selectors).into();
    *labels.entry("includeTemplates") = settings.get("labelIncludeTemplates").clone();
    kustomization.entry("labels").push(labels);
    for entry in settings.get("replicas").items() {
        let mut entry = entry.clone();
        // The count may be in quotes here.
        entry.entry("count").value = Value::Number(text(&entry, &["count"]).to_owned());
        replace_named(kustomization, "replicas", entry);
    }
    for image in settings.get("images").items() {
        replace_named(kustomization, "images", image_entry(image));
    }
}

/// From `old=new:tag` or `name:tag`, either of which may end in a digest.
fn image_entry(image: &Data) -> Data {
    let written = text(image, &[]);
    let (old_name, new) = written.split_once('=').unwrap_or(("", written));
    let (tagged, digest) = new.split_once('@').unwrap_or((new, ""));
    let (new_name, tag) = match tagged.rsplit_once(':') {
        Some((name, tag)) if !tag.contains('/') => (name, tag),
        _ => (tagged, ""),
    };
    let name = if old_name.is_empty() {
        new_name
    } else {
        old_name
    };
    let mut entry = image.derive(Value::Null);
    for (key, value) in [
        ("name", name),
        ("newName", new_name),
        ("newTag", tag),
        ("digest", digest),
    ] {
        *entry.entry(key) = value.into();
    }
    entry
}
