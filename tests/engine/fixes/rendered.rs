//! A fix to a chart or an overlay edits the user's own files, and the finding is gone after it.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::{list, report_in, rules};

const CHART: &str = "name: shop\nversion: 1.0.0\napiVersion: v2\n";

const POD: &str = "\
apiVersion: v1
kind: Pod
metadata:
  name: {{ .Release.Name }}
spec:
  containers:
    - name: api
      image: {{ .Chart.Name }}
      resources:
        {{- toYaml .Values.api.resources | nindent 8 }}
";

const QUOTA: &str = "\
apiVersion: v1
kind: ResourceQuota
metadata: {name: team}
spec:
  hard: {requests.memory: 10Gi, limits.memory: 10Gi}
";

const TYPO: &str = "api:\n  resources:\n    requests:\n      memory: 512m\n";

struct Project {
    folder: PathBuf,
    arguments: Vec<&'static str>,
}

impl Project {
    fn new(name: &str, files: &[(&str, &str)], arguments: &'static str) -> Project {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"))
            .join("fixes")
            .join(name);
        let _ = fs::remove_dir_all(&folder);
        for (path, text) in files {
            fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
            fs::write(folder.join(path), text).unwrap();
        }
        Project {
            folder,
            arguments: arguments.split(' ').collect(),
        }
    }

    /// The chart `shop` with these defaults, rendered with `prod.yaml`.
    fn chart(name: &str, template: &str, defaults: &str, values: &str) -> Project {
        let files = [
            ("shop/Chart.yaml", CHART),
            ("shop/templates/pod.yaml", template),
            ("shop/templates/quota.yaml", QUOTA),
            ("shop/values.yaml", defaults),
            ("prod.yaml", values),
        ];
        Project::new(name, &files, "shop --values prod.yaml")
    }

    fn report(&self) -> Value {
        report_in(&self.folder, &self.arguments)
    }

    fn fixes(&self, rule: &str) -> Vec<Value> {
        let report = self.report();
        let finding = list(&report["findings"])
            .iter()
            .find(|finding| finding["rule"] == rule);
        list(&finding.unwrap_or_else(|| panic!("no {rule} in {:?}", rules(&report)))["fixes"])
            .to_vec()
    }

    /// Applies the rule's first fix, which must edit only `file`, and returns that file's new text.
    fn fix(&self, rule: &str, file: &str) -> String {
        let fix = self.fixes(rule).into_iter().next().expect("a fix");
        assert!(
            list(&fix["edits"]).iter().all(|edit| edit["file"]
                .as_str()
                .unwrap()
                .trim_start_matches("./")
                == file),
            "{fix}"
        );
        let path = self.folder.join(file);
        let fixed = super::apply(&fs::read_to_string(&path).unwrap(), &fix);
        fs::write(path, &fixed).unwrap();
        let after = self.report();
        assert!(
            after["complete"] == true && !rules(&after).contains(&rule),
            "{:?}\n{fixed}",
            rules(&after)
        );
        fixed
    }
}

#[test]
fn a_value_is_mended_where_the_user_wrote_it() {
    let values = "api:\n  resources: {requests: {memory: '512m'}} # kept\n";
    let project = Project::chart("own", POD, TYPO, values);
    assert_eq!(
        project.fix("memory-millibytes", "prod.yaml"),
        values.replace("512m", "512Mi")
    );
}

#[test]
fn a_default_is_overridden_in_the_users_values() {
    let cases = [
        (
            "",
            "api:\n  resources:\n    requests:\n      memory: 512Mi\n",
        ),
        (
            "# Production",
            "# Production\napi:\n  resources:\n    requests:\n      memory: 512Mi\n",
        ),
        (
            "api:\n  a: 1\nb: 2\n",
            "api:\n  a: 1\n  resources:\n    requests:\n      memory: 512Mi\nb: 2\n",
        ),
        (
            "a: 1\r\n",
            "a: 1\r\napi:\r\n  resources:\r\n    requests:\r\n      memory: 512Mi\r\n",
        ),
        (
            "api:\n  resources: {} # kept\n",
            "api:\n  resources: # kept\n    requests:\n      memory: 512Mi\n",
        ),
        (
            r#"{"api": {"a": 1}}"#,
            r#"{"api": {"a": 1, "resources": {"requests": {"memory": "512Mi"}}}}"#,
        ),
    ];
    for (values, expected) in cases {
        let project = Project::chart("default", POD, TYPO, values);
        assert_eq!(project.fix("memory-millibytes", "prod.yaml"), expected);
    }
}

#[test]
fn without_values_of_the_users_the_default_itself_is_mended() {
    let mut project = Project::chart("no-values", POD, TYPO, "");
    project.arguments.truncate(1);
    assert_eq!(
        project.fix("memory-millibytes", "shop/values.yaml"),
        TYPO.replace("512m", "512Mi")
    );
}

#[test]
fn missing_amounts_are_added_to_the_users_values() {
    let empty = "api:\n  resources: {}\n";
    let partial = "api:\n  resources:\n    requests:\n      cpu: 1\n";
    for (defaults, values) in [
        (empty, ""),
        (empty, empty),
        (partial, "a: 1\n"),
        (empty, partial),
        (partial, partial),
    ] {
        let fixed =
            Project::chart("missing", POD, defaults, values).fix("quota-must-specify", "prod.yaml");
        assert!(fixed.contains("\n    limits:\n      memory: "), "{fixed}");
    }
}

#[test]
fn a_misplaced_or_misspelt_key_is_mended_in_the_users_values() {
    let project = Project::chart(
        "misplaced",
        POD,
        "",
        "api:\n  resources:\n    memory: 1Gi\n",
    );
    let fixed = project.fix("misplaced-resources", "prod.yaml");
    assert_eq!(
        fixed,
        "api:\n  resources:\n    requests:\n      memory: 1Gi\n"
    );

    let project = Project::chart(
        "misspelt",
        POD,
        "",
        "api:\n  resources:\n    limit: {memory: 1Gi}\n",
    );
    let fixed = project.fix("misplaced-resources", "prod.yaml");
    assert_eq!(fixed, "api:\n  resources:\n    limits: {memory: 1Gi}\n");
}

#[test]
fn text_in_a_template_is_mended_there() {
    let template = POD.replace(
        "{{- toYaml .Values.api.resources | nindent 8 }}",
        "limits: {memory: 512m}",
    );
    let project = Project::chart("template", &template, "", "");
    assert_eq!(
        project.fix("memory-millibytes", "shop/templates/pod.yaml"),
        template.replace("512m", "512Mi")
    );
}

#[test]
fn a_computed_value_has_no_fix() {
    let template = POD.replace(
        "{{- toYaml .Values.api.resources | nindent 8 }}",
        "limits: {memory: {{ .Values.size }}m}",
    );
    let project = Project::chart("computed", &template, "", "size: 512\n");
    assert_eq!(project.fixes("memory-millibytes"), [] as [Value; 0]);
}

#[test]
fn a_value_of_two_containers_is_changed_only_if_it_is_wrong_in_both() {
    let second = POD
        .split_once("  containers:\n")
        .unwrap()
        .1
        .replace("name: api", "name: worker");
    let template = format!("{POD}{second}");
    let inverted = "api:\n  resources: {requests: {memory: 2Gi}, limits: {memory: 1Gi}}\n";
    let project = Project::chart("shared", &template, "", inverted);
    assert_eq!(project.fixes("request-above-limit"), [] as [Value; 0]);

    let project = Project::chart("shared", &template, "", TYPO);
    assert_eq!(
        project.fix("memory-millibytes", "prod.yaml"),
        TYPO.replace("512m", "512Mi")
    );
}

#[test]
fn a_flag_inside_a_value_is_mended_in_the_users_values() {
    let template = format!(
        "{POD}      env:\n        - name: JAVA_TOOL_OPTIONS\n          value: {{{{ quote .Values.java }}}}\n"
    );
    let defaults = "java: -Xss1m -Xmx4g\napi:\n  resources: {limits: {memory: 1Gi}}\n";
    for values in ["", "java: -Xss1m -Xmx4g\n"] {
        let fixed = Project::chart("flag", &template, defaults, values)
            .fix("heap-above-limit", "prod.yaml");
        assert!(
            fixed.starts_with("java: ") && fixed.contains("-Xss1m -Xmx"),
            "{fixed}"
        );
    }
}

#[test]
fn an_overlay_is_mended_in_the_patch_or_the_base_that_set_the_value() {
    let pod = |container: &str| {
        format!(
            "apiVersion: v1\nkind: Pod\nmetadata:\n  name: api\nspec:\n  containers:\n  - name: api\n{container}"
        )
    };
    let base = pod("    image: api\n    resources:\n      requests: {memory: 512m}\n");
    let patch =
        pod("    resources:\n      limits:\n        cpu: 1\n      requests:\n        cpu: 2\n");
    let files = [
        ("base/kustomization.yaml", "resources: [pod.yaml]\n"),
        ("base/pod.yaml", &base),
        (
            "prod/kustomization.yaml",
            "resources: [../base]\npatches: [{path: size.yaml}]\n",
        ),
        ("prod/size.yaml", &patch),
    ];
    let project = Project::new("overlay", &files, "prod");
    assert_ne!(project.fix("request-above-limit", "prod/size.yaml"), patch);
    assert_eq!(
        project.fix("memory-millibytes", "base/pod.yaml"),
        base.replace("512m", "512Mi")
    );
}

#[test]
fn a_default_is_overridden_in_the_release_that_installs_the_chart() {
    let release = "\
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: shop}
spec:
  values:
    a: 1
  chart:
    spec:
      chart: ./shop
      sourceRef: {kind: GitRepository, name: self}
";
    let kustomization = "\
helmGlobals: {chartHome: ..}
helmCharts:
  - name: shop
    valuesInline:
      a: 1
    releaseName: shop
";
    for (path, text, argument, indent) in [
        ("release.yaml", release, ".", "    "),
        ("prod/kustomization.yaml", kustomization, "prod", "      "),
    ] {
        let files = [
            ("shop/Chart.yaml", CHART),
            ("shop/templates/pod.yaml", POD),
            ("shop/values.yaml", TYPO),
            (path, text),
        ];
        let added: String = TYPO
            .lines()
            .map(|line| format!("{indent}{}\n", line.replace("512m", "512Mi")))
            .collect();
        let fixed = Project::new("release", &files, argument).fix("memory-millibytes", path);
        assert_eq!(fixed, text.replace(" a: 1\n", &format!(" a: 1\n{added}")));
    }
}
