use super::*;

const SIZES: &str =
    "resources: {requests: {cpu: 100m, memory: 128Mi}, limits: {cpu: 500m, memory: 256Mi}}";

#[test]
fn values_count_each_enabled_component() {
    let disabled = format!("metrics:\n  enabled: false\n  exporter:\n    {SIZES}\n");
    let volume = "persistence:\n  size: 8Gi\n  resources: {requests: {storage: 8Gi}}\n";
    check(
        [
            format!("replicaCount: 3\n{SIZES}\n{disabled}{volume}"),
            format!(
                "kind: Deployment\nreplicaCount: 3\nimage: {{tag: a}}\n{SIZES}\ninitContainers: []\nsidecars: {{}}"
            ),
            format!("controller:\n  replicaCount: 2\n  {SIZES}\n  webhook:\n    {SIZES}\n"),
            format!("Web:\n  replicas: 3\n  {SIZES}\n"),
            format!("server:\n  replicas: 3\n  container:\n    {SIZES}\n"),
            format!("deployment:\n  replicas: 3\n{SIZES}\nimage: {{tag: a}}"),
            format!("workers:\n- name: a\n  replicas: 2\n  {SIZES}\n- name: b\n  {SIZES}\n- enabled: false\n  {SIZES}"),
            format!("services:\n  a:\n    image: a\n    replicas: 3\n    {SIZES}\n"),
            format!("global:\n  {SIZES}\nweb:\n  replicas: \"3\"\n  {SIZES}\n"),
            format!("replicaCount: 1\n{SIZES}\nautoscaling: {{enabled: true, minReplicas: 3, maxReplicas: 9}}"),
            format!("replicaCount: 3\n{SIZES}\nautoscaling: {{enabled: false, minReplicas: 5, maxReplicas: 9}}"),
            format!("$ helm get values shop\nUSER-SUPPLIED VALUES:\nreplicaCount: 3\n{SIZES}\n"),
            format!("## @param replicaCount How many\nreplicaCount: 3\nhost: \"{{{{ .Release.Name }}}}\"\n{SIZES}\n"),
        ]
        .map(|text| (text, THREE_PODS)),
    );
    check([
        (
            format!("replicaCount: 3\n{SIZES}\nsidecars:\n- name: a\n  {SIZES}"),
            "3 pods, 600m 768Mi, up to 3 1536Mi",
        ),
        (
            "replicaCount: 2\nimage: {tag: a}\nresources: {}\n  # limits:\n  #   cpu: 100m"
                .to_owned(),
            "2 pods, 0 0, up to 0 0",
        ),
        (disabled, "0 pods, 0 0, up to 0 0"),
    ]);
}

#[test]
fn values_are_marked_as_a_guess() {
    let report = report(&format!("worker:\n  replicas: 3\n  {SIZES}"));
    assert_eq!(each(&report["input"]["forms"], "form"), ["helmValues"]);
    assert_eq!(report["assumptions"][0]["subject"], "Values/default/worker");
}

#[test]
fn a_template_is_named_once_at_its_first_action() {
    let at = |line| format!("at least 0 pods, 0 0, up to 0 0; unrendered-template at {line}");
    for (text, line) in [
        (
            format!("{{{{- if .Values.on }}}}\n{API}---\n{SIZES}\n{{{{- end }}}}"),
            1,
        ),
        (
            API.replace("replicas: 3", "replicas: {{ .Values.count }}"),
            6,
        ),
        (API.replace("name: api", "name: '{{ .name }}'"), 4),
        (
            API.replace("cpu: 100m", "cpu: {{ .Values.cpu | quote }}"),
            18,
        ),
        (
            API.replace("name: api", "name: \"{{ include \"name\" . }}\""),
            4,
        ),
        (
            format!(
                "{{{{/*\nCommon labels for all objects.\n*/}}}}\n{}",
                API.replace("3", "{{ .n }}")
            ),
            1,
        ),
        (
            "```\nresources:\n  {{- toYaml .Values.resources | nindent 2 }}\n```".to_owned(),
            3,
        ),
    ] {
        assert_eq!(outline(&text), at(line), "{text}");
    }
}

#[test]
fn braces_in_a_manifest_s_strings_are_no_template() {
    let annotated = API.replace(
        "  name: api\n",
        "  name: api\n  annotations:\n    a: '{{ .a }}'\n    b: |\n      {{ if .b }}\n",
    );
    assert_eq!(outline(&annotated), THREE_PODS);
    assert!(outline(&format!("{annotated}  - broken")).contains("syntax"));
}

#[test]
fn a_chart_s_and_a_kustomization_s_own_files_are_named_and_not_counted() {
    let kustomization = "resources:\n- api.yaml\nnamespace: shop";
    let typed = format!(
        "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n{kustomization}"
    );
    for text in [
        "apiVersion: v2\nname: shop\nversion: 1.0.0",
        kustomization,
        &typed,
    ] {
        assert_eq!(
            outline(&format!("{text}\n---\n{API}")),
            format!("at least {THREE_PODS}")
        );
        assert_eq!(each(&report(text)["input"]["forms"], "form"), ["recipe"]);
    }
}

#[test]
fn a_size_that_only_the_chart_knows_is_not_counted() {
    for unknown in [
        "{replicaCount: 2, resourcesPreset: large, resources: {}}",
        "{resourcesPreset: nano}",
        "{replicas: 2, resources: {preset: big}}",
        "{replicas: 2, resources: small}",
        "{replicaCount: 2, size: Large, resources: {}}",
        "{replicaCount: 2}",
    ] {
        let text = format!("replicaCount: 3\n{SIZES}\nworker: {unknown}");
        assert_eq!(outline(&text), format!("at least {THREE_PODS}"), "{text}");
        let report = report(&text);
        assert_eq!(findings(&report, "not-counted")[0]["line"], 3, "{text}");
        assert!(findings(&report, "missing-request").is_empty(), "{text}");
    }
    check([
        (
            format!("replicaCount: 3\nresourcesPreset: large\n{SIZES}"),
            THREE_PODS,
        ),
        (
            format!("replicaCount: 3\n{SIZES}\nmetrics: {{enabled: false, resourcesPreset: nano}}"),
            THREE_PODS,
        ),
        (
            format!("replicaCount: 3\nimage: {{tag: a}}\napp:\n  {SIZES}"),
            THREE_PODS,
        ),
        (
            "replicaCount: 2\nresourcesPreset: none".to_owned(),
            "2 pods, 0 0, up to 0 0",
        ),
        (
            "image: {tag: a}".to_owned(),
            "at least 0 pods, 0 0, up to 0 0",
        ),
    ]);
}

#[test]
fn a_null_removes_an_amount() {
    let text = "replicaCount: 1\nresources: {requests: {cpu: 1}, limits: {cpu: null}}";
    check([(text, "1 pods, 1 0, up to 0 0")]);
}

#[test]
fn other_tools_files_are_not_values() {
    for text in [
        "global: {scrape_interval: 15s}",
        "api: {resources: {limits: {perMinute: 60}}}",
        "image: {width: 3}",
    ] {
        assert!(
            each(&report(text)["input"]["forms"], "form").is_empty(),
            "{text}"
        );
    }
}
