use super::{Followed, Root, follow};
use crate::engine::render::data::Data;
use crate::engine::render::kustomize::tests::{files, place};
use crate::engine::render::kustomize::{build, is_kustomization};
use crate::engine::source::{MemoryTree, path};

const CHART: &str = "-- charts/web/Chart.yaml --
{apiVersion: v2, name: web, version: 1.2.0}
-- charts/web/values.yaml --
{replicas: 1, memory: 1Gi}
-- charts/web/large.yaml --
{replicas: 8, memory: 8Gi}
-- charts/web/templates/web.yaml --
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
spec:
  replicas: {{ .Values.replicas }}
  memory: {{ .Values.memory | default \"none\" }}
";

fn deployment(name: &str, replicas: &str) -> String {
    format!(
        "apiVersion: apps/v1\nkind: Deployment\nmetadata: {{name: {name}}}\n\
         spec: {{replicas: '{replicas}', memory: 1Gi}}\n"
    )
}

fn object(api_version: &str, kind: &str, name: &str, rest: &str) -> String {
    format!(
        "---\napiVersion: {api_version}\nkind: {kind}\n\
         metadata: {{name: {name}, namespace: ops}}\n{rest}\n"
    )
}

fn kustomization(name: &str, spec: &str) -> String {
    let spec = format!("spec: {{sourceRef: {{kind: GitRepository, name: fleet}}, {spec}}}");
    object(
        "kustomize.toolkit.fluxcd.io/v1",
        "Kustomization",
        name,
        &spec,
    )
}

fn helm_release(name: &str, spec: &str) -> String {
    object(
        "helm.toolkit.fluxcd.io/v2",
        "HelmRelease",
        name,
        &format!("spec: {{{spec}}}"),
    )
}

fn application(name: &str, spec: &str) -> String {
    let spec = format!("spec: {{destination: {{namespace: shop}}, {spec}}}");
    object("argoproj.io/v1alpha1", "Application", name, &spec)
}

/// Follows a repository, whose folders outside `charts` hold kustomizations or loose files.
fn follow_in(text: &str) -> Followed {
    let sources = files(&format!("{text}{CHART}"));
    let tree = MemoryTree::new(&sources);
    let mut inputs = Vec::new();
    for file in sources
        .iter()
        .filter(|file| !file.name.starts_with("charts/"))
    {
        let folder = path::parent(&file.name);
        if file.name.ends_with("kustomization.yaml") {
            inputs.push((folder, build(&tree, folder, None).unwrap().objects));
        } else if file.name.ends_with(".yaml") && !is_kustomization(&tree, folder) {
            inputs.push((&*file.name, Data::parse_all(file).unwrap()));
        }
    }
    let roots: Vec<Root> = inputs
        .iter()
        .map(|(name, objects)| Root { name, objects })
        .collect();
    follow(&tree, &roots, &["charts/web".into()], None, "default")
}

/// Each Deployment as `target: namespace/name replicas memory`, and each error.
fn outcome(followed: &Followed) -> Vec<String> {
    let mut lines = Vec::new();
    for target in &followed.targets {
        for object in target.rendered.documents().unwrap() {
            if object.get("kind").str() == Some("Deployment") {
                let text = |path: &[&str]| object.at(path).text().unwrap_or("-");
                let (namespace, name) = (
                    text(&["metadata", "namespace"]),
                    text(&["metadata", "name"]),
                );
                let (replicas, memory) = (text(&["spec", "replicas"]), text(&["spec", "memory"]));
                lines.push(format!(
                    "{}: {namespace}/{name} {replicas} {memory}",
                    target.name
                ));
            }
        }
        lines.extend(target.errors.iter().map(|error| format!("{error:?}")));
    }
    lines.sort();
    lines
}

fn resolved(followed: &Followed) -> Vec<&str> {
    let mut ids = Vec::from_iter(&followed.resolved);
    ids.sort();
    ids.into_iter().map(|id| id.name.as_str()).collect()
}

const LOCAL_CHART: &str = "chart: {spec: {chart: ./charts/web, sourceRef: {kind: GitRepository}}}";

#[test]
fn a_release_is_rendered_once_with_the_patches_and_variables_of_what_deploys_it() {
    let settings = "path: ./apps, targetNamespace: shop, \
        patches: [{target: {kind: HelmRelease}, patch: '[{op: add, path: /spec/values/memory, value: 3Gi}]'}], \
        postBuild: {substitute: {count: '4'}, substituteFrom: [{kind: ConfigMap, name: sizes}]}";
    let followed = follow_in(&format!(
        "-- apps/kustomization.yaml --\nresources: [all.yaml]\n-- apps/all.yaml --\n{}{}\
         -- cluster/apps.yaml --\n{}{}",
        deployment("api", "${other:=${api}}"),
        helm_release(
            "web",
            &format!("{LOCAL_CHART}, values: {{replicas: '${{count}}'}}")
        ),
        kustomization("apps", settings),
        object("v1", "ConfigMap", "sizes", "data: {api: '6', count: '9'}"),
    ));
    assert_eq!(
        outcome(&followed),
        ["apps: shop/api 6 1Gi", "charts/web: shop/web 4 3Gi"]
    );
    assert_eq!(followed.used, ["apps", "charts/web"]);
    let api = &followed.targets[0].rendered.documents().unwrap()[0];
    assert_eq!(serde_json::json!(api.at(&["spec", "replicas"])), 6);
}

#[test]
fn clusters_that_deploy_themselves_stay_apart() {
    let cluster = |name: &str, count: &str| {
        format!(
            "-- clusters/{name}/sync.yaml --\n{}{}{}",
            kustomization(
                "apps",
                "path: apps, postBuild: {substituteFrom: [{kind: ConfigMap, name: sizes}]}"
            ),
            kustomization("flux-system", &format!("path: ./clusters/{name}")),
            object(
                "v1",
                "ConfigMap",
                "sizes",
                &format!("data: {{count: '{count}'}}")
            ),
        )
    };
    let followed = follow_in(&format!(
        "{}{}-- apps/deep/api.yaml --\n{}-- apps/old/api.yaml --\n{}-- .sourceignore --\nold/\n",
        cluster("dev", "1"),
        cluster("prod", "5"),
        deployment("api", "${count}"),
        deployment("old", "1"),
    ));
    assert_eq!(
        outcome(&followed),
        ["clusters/dev: -/api 1 1Gi", "clusters/prod: -/api 5 1Gi"]
    );
    assert_eq!(resolved(&followed), ["apps", "flux-system"]);
}

#[test]
fn an_unknown_variable_is_an_error_unless_it_decides_nothing() {
    let with = |replicas: &str, secret: &str| {
        let spec = "path: apps, postBuild: {substituteFrom: [{kind: Secret, name: vault}]}";
        outcome(&follow_in(&format!(
            "-- apps/api.yaml --\n{}host: ${{count}}\n-- sync.yaml --\n{}{secret}",
            deployment("api", replicas),
            kustomization("apps", spec),
        )))
    };
    let secret = |value| {
        object(
            "v1",
            "Secret",
            "vault",
            &format!("data: {{count: '{value}'}}"),
        )
    };
    assert_eq!(with("${count}", &secret("Mw==")), ["apps: -/api 3 1Gi"]);
    assert_eq!(
        with("2", &secret("ENC[AES256_GCM,data:x]")),
        ["apps: -/api 2 1Gi"]
    );
    assert!(with("${count:=1}", &secret("ENC[AES256_GCM,data:x]"))[0].contains("encrypted"));
    assert!(with("${count:=1}", "")[0].contains("Secret/vault"));
}

#[test]
fn helm_releases_stack_their_values_and_patch_their_output() {
    let remote = |version| {
        format!(
            "chart: {{spec: {{chart: web, version: {version}, sourceRef: {{kind: HelmRepository}}}}}}"
        )
    };
    let patch = "postRenderers: [{kustomize: {patches: [{target: {kind: Deployment}, \
        patch: '[{op: replace, path: /spec/replicas, value: 7}]'}]}}]";
    let values_from = "valuesFrom: [{kind: ConfigMap, name: values}], values: {replicas: 3}";
    let target_path = "values: {replicas: 3}, \
        valuesFrom: [{kind: ConfigMap, name: values, valuesKey: count, targetPath: replicas}]";
    let own_files = "chart: {spec: {chart: charts/web, sourceRef: {kind: GitRepository}, valuesFiles: [few.yaml]}}";
    let releases = [
        object(
            "v1",
            "ConfigMap",
            "values",
            "data:\n  count: '5'\n  values.yaml: |\n    replicas: 2\n    memory: 512m",
        ),
        object(
            "source.toolkit.fluxcd.io/v1",
            "OCIRepository",
            "oci",
            "spec: {url: 'oci://r/web', ref: {tag: 1.2.0}}",
        ),
        helm_release(
            "a",
            &format!("{}, {values_from}, targetNamespace: shop", remote("1.x")),
        ),
        helm_release(
            "b",
            &format!("chartRef: {{kind: OCIRepository, name: oci}}, {patch}"),
        ),
        helm_release(
            "c",
            &format!("{LOCAL_CHART}, releaseName: own, {target_path}"),
        ),
        helm_release("d", own_files),
        helm_release("e", &remote("2.x")),
        helm_release(
            "f",
            "chart: {spec: {chart: redis, sourceRef: {kind: HelmRepository}}}",
        ),
    ];
    let followed = follow_in(&format!(
        "-- few.yaml --\nreplicas: 2\n-- all.yaml --\n{}",
        releases.concat()
    ));
    let lines = outcome(&followed);
    assert!(lines[0].contains("needs version"), "{lines:?}");
    let expected = [
        "charts/web@ops/a: shop/shop-a 3 512m",
        "charts/web@ops/b: ops/b 7 1Gi",
        "charts/web@ops/c: ops/own 5 1Gi",
        "charts/web@ops/d: ops/d 2 none",
    ];
    assert_eq!(lines[1..], expected);
    assert_eq!(resolved(&followed), ["a", "b", "c", "d", "e"]);
    let first = &followed.targets[0].rendered.documents().unwrap()[0];
    assert_eq!(place(&first.at(&["spec", "memory"]).origin), "all.yaml:9");
}

#[test]
fn applications_render_charts_kustomizations_and_folders() {
    let source =
        |rest: &str| format!("source: {{repoURL: 'git@example.com:shop/fleet.git', {rest}}}");
    let helm = "helm: {valueFiles: [large.yaml], values: 'memory: 2Gi', parameters: [{name: replicas, value: '3'}]}";
    let sources = "sources: [{chart: web, targetRevision: 1.2.0, helm: {valueFiles: [$own/values/b.yaml]}}, \
        {repoURL: 'https://example.com/shop/fleet', ref: own}]";
    let applications = [
        application("a", &source(&format!("path: charts/web, {helm}"))),
        application("b", sources),
        application(
            "c",
            &source("path: base, kustomize: {namePrefix: c-, replicas: [{name: api, count: '4'}]}"),
        ),
        application(
            "d",
            &source("path: plain, directory: {recurse: true, exclude: '*/old.yaml'}"),
        ),
        application(
            "elsewhere",
            "source: {repoURL: 'https://example.com/other/one', path: plain}",
        ),
    ];
    let followed = follow_in(&format!(
        "-- root.yaml --\n{}-- apps/all.yaml --\n{}-- values/b.yaml --\nreplicas: 6\n\
         -- base/kustomization.yaml --\nresources: [api.yaml]\n-- base/api.yaml --\n{}\
         -- plain/a/new.yaml --\n{}-- plain/a/old.yaml --\n{}",
        application("root", &source("path: apps")),
        applications.concat(),
        deployment("api", "1"),
        deployment("new", "1"),
        deployment("old", "1"),
    ));
    let expected = [
        "base: shop/c-api 4 1Gi",
        "charts/web@ops/a: shop/a 3 2Gi",
        "charts/web@ops/b: shop/b 6 1Gi",
        "plain: shop/new 1 1Gi",
    ];
    assert_eq!(outcome(&followed), expected);
    assert_eq!(resolved(&followed), ["a", "b", "c", "d", "root"]);
}

#[test]
fn releases_that_make_more_releases_meet_a_limit() {
    let next = kustomization(
        "'${name}x'",
        "path: loop, postBuild: {substitute: {name: '${name}x'}}",
    );
    let first = kustomization(
        "flux-system",
        "path: loop, postBuild: {substitute: {name: a}}",
    );
    let followed = follow_in(&format!(
        "-- loop/next.yaml --\n{next}-- first.yaml --\n{first}"
    ));
    assert!(outcome(&followed)[0].contains("podfit stops after"));
}

#[test]
fn a_folder_that_only_looks_like_another_repository_is_not_taken_for_it() {
    let source = |url| {
        let spec = format!("spec: {{url: '{url}'}}");
        object(
            "source.toolkit.fluxcd.io/v1",
            "GitRepository",
            "other",
            &spec,
        )
    };
    for (url, path) in [
        ("https://example.com/x/teams", "./"),
        ("https://example.com/x/y", "prod"),
    ] {
        let other = kustomization("other", &format!("path: {path}")).replace("fleet", "other");
        let followed = follow_in(&format!(
            "-- sync.yaml --\n{}-- teams/prod/other.yaml --\n{other}{}",
            kustomization("teams", "path: teams/prod"),
            source(url),
        ));
        assert_eq!(resolved(&followed), ["teams"]);
    }
}

#[test]
fn a_missing_chart_has_its_repository_s_address() {
    let url = "spec: {url: 'https://example.com/charts'}";
    let chart = "chart: {spec: {chart: redis, sourceRef: {kind: HelmRepository, name: public}}}";
    let followed = follow_in(&format!(
        "-- all.yaml --\n{}{}",
        object(
            "source.toolkit.fluxcd.io/v1",
            "HelmRepository",
            "public",
            url
        ),
        helm_release("cache", chart),
    ));
    let repository = followed.missing_charts[0].1.repository.as_deref();
    assert_eq!(repository, Some("https://example.com/charts"));
}
