//! Flux's HelmRelease: installs a chart with values, and may patch what it renders.

use sha2::{Digest, Sha256};

use super::catalog::{Place, describe, pairs};
use super::charts::{self, Without};
use super::context::{Context, Located};
use super::flux_kustomization::apply_settings;
use super::release::{ChartAddress, Deployment, text};
use super::substitute::is_decisive;
use crate::engine::render::data::{Data, Value};
use crate::engine::render::error::RenderError;
use crate::engine::render::helm::{Release, Set};
use crate::engine::source::{FileTree, path};
use crate::text::Language;

const MAX_NAME_LENGTH: usize = 53;
const HASH_LENGTH: usize = 12;

pub fn render(
    context: &mut Context,
    release: &Data,
    place: &Place,
    into: &mut Deployment,
) -> Result<(), RenderError> {
    let spec = release.get("spec");
    let Some(template) = chart_template(context, release, place)? else {
        return Ok(());
    };
    let Some(chart) = locate_chart(context, &template, release, place, into)? else {
        let source = context
            .catalog
            .find(template.get("sourceRef"), release, place)?;
        let repository = source.filter(|source| text(source, &["kind"]) == "HelmRepository");
        into.missing_chart = Some(ChartAddress {
            chart: text(&template, &["chart"]).to_owned(),
            repository: repository.map(|source| text(source, &["spec", "url"]).to_owned()),
            version: template.get("version").text().map(str::to_owned),
        });
        return Ok(());
    };
    charts::claim(context.tree, &chart.path, into);
    let namespace = match spec.get("targetNamespace") {
        target if text(target, &[]).is_empty() => release.at(&["metadata", "namespace"]),
        target => target,
    };
    let mut arguments = Release {
        name: release_name(release),
        namespace: namespace.text().unwrap_or(context.namespace).to_owned(),
        kube_version: context.kube_version.map(str::to_owned),
        skip_tests: spec.at(&["test", "enable"]).bool() != Some(true),
        ..Release::default()
    };

    // `valuesFiles` take the place of the chart's own values, unless those are among them.
    let without_defaults = Without {
        tree: context.tree,
        path: path::join(&chart.path, "values.yaml"),
    };
    let mut tree: &dyn FileTree = context.tree;
    for (index, entry) in template.get("valuesFiles").items().iter().enumerate() {
        let path = path::join(&chart.top, text(entry, &[]).trim_start_matches('/'));
        if index == 0 && path == without_defaults.path {
            continue;
        } else if index == 0 {
            tree = &without_defaults;
        }
        let may_be_missing = template.get("ignoreMissingValuesFiles").bool() == Some(true);
        if !may_be_missing || context.tree.file(&path).is_some() {
            arguments
                .values
                .extend(Data::parse_all(&context.file(&path, entry, into)?)?);
        }
    }
    add_values(context, release, place, &mut arguments)?;

    let mut objects = charts::render(tree, &chart.path, &arguments)?;
    for post_renderer in spec.get("postRenderers").items() {
        let mut kustomization = post_renderer.derive(Value::Map(Default::default()));
        apply_settings(&mut kustomization, post_renderer.get("kustomize"));
        objects = context.build(&chart.path, &kustomization, objects, into)?;
    }
    into.objects = objects;
    into.default_namespace(namespace);
    into.add_metadata(spec.get("commonMetadata"));
    Ok(())
}

/// The release's `chart.spec`, or the same fields from the object that its `chartRef` names.
fn chart_template(
    context: &Context,
    release: &Data,
    place: &Place,
) -> Result<Option<Data>, RenderError> {
    let reference = release.at(&["spec", "chartRef"]);
    if reference.is_null() {
        return Ok(Some(release.at(&["spec", "chart", "spec"]).clone()));
    }
    let Some(source) = context.catalog.find(reference, release, place)? else {
        return Ok(None);
    };
    let spec = source.get("spec");
    if text(source, &["kind"]) == "HelmChart" {
        return Ok(Some(spec.clone()));
    }
    let mut template = Data::default();
    *template.entry("chart") = spec.get("url").clone();
    for key in ["tag", "semver"] {
        if !spec.at(&["ref", key]).is_null() {
            *template.entry("version") = spec.at(&["ref", key]).clone();
        }
    }
    Ok(Some(template))
}

/// `top` is the folder that `valuesFiles` count from.
fn locate_chart(
    context: &mut Context,
    template: &Data,
    release: &Data,
    place: &Place,
    into: &mut Deployment,
) -> Result<Option<Located>, RenderError> {
    let (name, source) = (text(template, &["chart"]), template.get("sourceRef"));
    let mut version = template.get("version");
    let any_version = Data::default();
    if matches!(text(source, &["kind"]), "GitRepository" | "Bucket") {
        if let Some(located) = context.locate_in_source(source, name, release, place)? {
            return Ok(Some(located));
        }
        // Flux ignores the version of a chart in a repository of files.
        version = &any_version;
    }
    let folder = charts::choose(&context.charts, name, version, into)?;
    Ok(folder.map(|path| Located {
        top: path.clone(),
        path,
    }))
}

fn release_name(release: &Data) -> String {
    let own_name = text(release, &["metadata", "name"]);
    let spec = release.get("spec");
    let name = match (
        text(spec, &["releaseName"]),
        text(spec, &["targetNamespace"]),
    ) {
        ("", "") => own_name.to_owned(),
        ("", namespace) => format!("{namespace}-{own_name}"),
        (given, _) => given.to_owned(),
    };
    if name.len() <= MAX_NAME_LENGTH {
        return name;
    }
    let start: String = name
        .chars()
        .take(MAX_NAME_LENGTH - HASH_LENGTH - 1)
        .collect();
    let hash = format!("{:x}", Sha256::digest(&name));
    format!("{start}-{}", &hash[..HASH_LENGTH])
}

/// `valuesFrom` in order, then `values`. An entry with a `targetPath` wins over both.
fn add_values(
    context: &Context,
    release: &Data,
    place: &Place,
    arguments: &mut Release,
) -> Result<(), RenderError> {
    for reference in release.at(&["spec", "valuesFrom"]).items() {
        let key = reference.get("valuesKey").text().unwrap_or("values.yaml");
        let target_path = text(reference, &["targetPath"]);
        let object = context.catalog.find(reference, release, place)?;
        let found = object
            .map(pairs)
            .unwrap_or_default()
            .into_iter()
            .rfind(|pair| pair.0 == key);
        let value = match found {
            Some((_, Some(value))) => value,
            None if reference.get("optional").bool() == Some(true) => continue,
            // A password or an address is often kept out of the repository.
            _ if !target_path.is_empty() && !is_decisive(target_path) => "unknown".into(),
            Some((_, None)) => {
                return Err(reference.error(Language::gitops_encrypted, &describe(reference)));
            }
            None if object.is_some() => {
                return Err(reference.error(Language::gitops_missing_key, key));
            }
            None => {
                return Err(reference.error(Language::gitops_missing_object, &describe(reference)));
            }
        };
        if target_path.is_empty() {
            arguments
                .values
                .extend(value.parse_embedded()?.into_iter().take(1));
            continue;
        }
        let written = value.text().unwrap_or_default();
        let is_quoted = ['"', '\'']
            .iter()
            .any(|quote| written.starts_with(*quote) && written.ends_with(*quote));
        let unquoted = if is_quoted {
            written.trim_matches(['"', '\''])
        } else {
            written
        };
        arguments.set.push(Set {
            text: format!("{target_path}={unquoted}"),
            as_string: is_quoted,
            origin: value.derive(Value::Null).origin,
        });
    }
    let inline = release.at(&["spec", "values"]);
    if !inline.is_null() {
        arguments.values.push(inline.clone());
    }
    Ok(())
}
