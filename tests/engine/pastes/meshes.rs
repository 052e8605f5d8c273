use super::*;

const WITH_ISTIO: &str = "3 pods, 600m 768Mi, up to 7500m 3840Mi";

/// [`API`] with more metadata on its pods, in a namespace with this metadata.
fn meshed(namespace: &str, labels: &str, annotations: &str) -> String {
    let metadata =
        format!("      labels: {{app: api, {labels}}}\n      annotations: {{{annotations}}}\n");
    let api = API.replace("      labels: {app: api}\n", &metadata);
    format!("{api}---\napiVersion: v1\nkind: Namespace\nmetadata: {{name: default, {namespace}}}\n")
}

#[test]
fn istio_injects_by_labels() {
    let (enabled, [yes, no]) = (
        "labels: {istio-injection: enabled}",
        ["true", "false"].map(|own| format!("sidecar.istio.io/inject: '{own}'")),
    );
    check([
        (meshed(enabled, "", ""), WITH_ISTIO),
        (meshed("labels: {istio.io/rev: a}", "", ""), WITH_ISTIO),
        (meshed("", &yes, &no), WITH_ISTIO),
        (meshed("", "", &yes), THREE_PODS),
        (meshed(enabled, "", &no), THREE_PODS),
        (
            meshed("labels: {istio-injection: disabled}", &yes, ""),
            THREE_PODS,
        ),
        (
            meshed(enabled, "", "").replace(
                "      containers:",
                "      hostNetwork: true\n      containers:",
            ),
            THREE_PODS,
        ),
        (
            meshed(enabled, "", "sidecar.istio.io/proxyCPULimit: 50m"),
            "3 pods, 450m 384Mi, up to 1650m 768Mi",
        ),
    ]);
}

#[test]
fn linkerd_injects_by_annotations_and_its_proxy_meets_the_limit_range() {
    let enabled =
        "annotations: {linkerd.io/inject: enabled, config.linkerd.io/proxy-cpu-request: 10m}";
    let defaults = "---\napiVersion: v1\nkind: LimitRange\nmetadata: {name: a}\nspec: {limits: [{type: Container, default: {memory: 64Mi}}]}";
    check([
        (
            meshed(enabled, "", ""),
            "3 pods, 330m 384Mi, up to 1500m 768Mi",
        ),
        (
            meshed(enabled, "", "config.linkerd.io/proxy-cpu-request: 20m"),
            "3 pods, 360m 384Mi, up to 1500m 768Mi",
        ),
        (
            meshed(enabled, "", "linkerd.io/inject: disabled"),
            THREE_PODS,
        ),
        (
            meshed("", "", "linkerd.io/inject: enabled") + defaults,
            "3 pods, 300m 576Mi, up to 1500m 960Mi",
        ),
    ]);
}

#[test]
fn a_native_proxy_runs_beside_the_init_containers() {
    let init = "      initContainers: [{name: a, image: a, resources: {requests: {cpu: 1}}}]\n      containers:";
    let cpu = |annotations| {
        let text = meshed("labels: {istio-injection: enabled}", "", annotations)
            .replace("      containers:", init);
        report(&text)["workloads"][0]["pod"]["requests"]["cpu"].clone()
    };
    assert_eq!(
        ["", "sidecar.istio.io/nativeSidecar: 'false'"].map(cpu),
        ["1100m", "1"]
    );
}
