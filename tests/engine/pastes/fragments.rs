use podfit::{Quantity, Settings, Source, analyze};

use super::*;

const WRITTEN: &str = "\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
  labels:
    app: shop
spec:
  selector:
    matchLabels:
      app: shop
  template:
    metadata:
      labels:
        app: shop
    spec:
      serviceAccountName: shop
      containers:
        - name: app
          image: app:1
          command:
            - sh
            - -c
            - |
              echo starting: now
              exec app
          env:
            - name: MODE
              value: \"fast\"
          # Sized for the morning peak.
          resources:
            requests:
              cpu: 1m
              memory: 1Mi
            limits:
              cpu: 2m
              memory: 2Mi

          ports:
            - containerPort: 80
        - name: proxy
          resources:
            limits:
              cpu: 8m
            requests:
              cpu: 4m
          image: proxy:1
      nodeSelector:
        pool: web
      volumes:
        - name: scratch
          emptyDir: {}
";

/// As kubectl prints it: sorted keys, and lists that are not indented.
const PRINTED: &str = "\
apiVersion: v1
kind: Pod
metadata:
  name: shop
spec:
  containers:
  - args:
    - --port=80
    image: app:1
    name: app
    resources:
      limits:
        cpu: 2m
        memory: 2Mi
      requests:
        cpu: 1m
        memory: 1Mi
    terminationMessagePolicy: File
  - image: proxy:1
    name: proxy
    resources:
      limits:
        cpu: 8m
      requests:
        cpu: 4m
  dnsPolicy: ClusterFirst
  tolerations:
  - effect: NoExecute
    operator: Exists
status:
  phase: Running
";

/// The CPU amounts are distinct powers of two, so a sum tells which were counted, and on which
/// side.
#[test]
fn every_cut_counts_the_amounts_that_it_holds() {
    let json =
        serde_json::to_string_pretty(&serde_yaml::from_str::<Value>(PRINTED).unwrap()).unwrap();
    let wide: String = WRITTEN
        .lines()
        .map(|line| " ".repeat(line.len() - line.trim_start().len()) + line + "\n")
        .collect();
    let wide = wide.replace("- name", "-   name");
    let mut faults = Vec::new();
    for manifest in [WRITTEN, PRINTED, &json, &wide] {
        let lines: Vec<&str> = manifest.split_inclusive('\n').collect();
        for (start, end) in (3..lines.len())
            .flat_map(|start| (start + 1..=lines.len()).map(move |end| (start, end)))
        {
            let cut = lines[start..end].concat();
            for text in [cut.as_str(), cut.trim()] {
                faults.extend(fault(text).map(|fault| format!("{text}\n=> {fault}\n")));
            }
        }
    }
    assert!(
        faults.is_empty(),
        "{} cuts, such as\n{}",
        faults.len(),
        faults[..faults.len().min(4)].join("\n")
    );
}

fn fault(cut: &str) -> Option<String> {
    let held = |amounts: [i128; 2]| {
        amounts
            .into_iter()
            .filter(|millis| cut.contains(&format!("{millis}m")))
            .sum::<i128>()
    };
    let (requests, limits) = (held([1, 4]), held([2, 8]));
    if requests + limits == 0 {
        return None;
    }
    let report = analyze(&[Source::new("cut", cut)], &Settings::default());
    let [requested, limited] =
        ["requests.cpu", "limits.cpu"].map(|key| Quantity::millis(report.total(key)));
    // Where a cut starts among amounts, their side is a guess. A limit with no request is copied to
    // it.
    let first_key = cut.trim_start_matches([' ', '"']);
    let is_guess = first_key.starts_with("cpu") || first_key.starts_with("memory");
    let is_right = (limited == limits && requested & 5 == requests)
        || (is_guess && requested | limited == requests | limits);
    let is_quiet = report.complete
        && report
            .findings
            .iter()
            .all(|finding| finding.severity != podfit::Severity::Error);
    (!is_right || !is_quiet).then(|| outline(cut))
}

#[test]
fn pieces_count_as_one_pod() {
    check([
        "requests:\n  cpu: 100m\n  memory: 128Mi\nlimits:\n  cpu: 500m\n  memory: 256Mi",
        "resources: {requests: {cpu: 100m, memory: 128Mi}, limits: {cpu: 500m, memory: 256Mi}}",
        r#"{"limits":{"cpu":"500m","memory":"256Mi"},"requests":{"cpu":"100m","memory":"128Mi"}}"#,
        r#"[{"name":"a","resources":{"limits":{"cpu":"500m","memory":"256Mi"},"requests":{"cpu":"100m","memory":"128Mi"}}}]"#,
        "cpu: 100m\n    memory: 128Mi\n  limits:\n    cpu: 500m\n    memory: 256Mi",
        "spec:\n  containers:\n  - name: a\n    ...\n    resources:\n      requests: {cpu: 100m, memory: 128Mi}\n      limits: {cpu: 500m, memory: 256Mi}\n...",
    ].map(|text| (text, ONE_POD)));
}

#[test]
fn a_cut_keeps_what_it_says_of_the_pod() {
    let init = "  - name: a\n    resources: {requests: {cpu: 2}}\n  containers:\n  - name: b\n    resources: {requests: {cpu: 1}}";
    let sidecar = init.replacen("name: a", "name: a\n    restartPolicy: Always", 1);
    let claims =
        "  volumeClaimTemplates:\n  - spec:\n      resources:\n        requests: {storage: 1Gi}\n";
    let without_head = API.split_once("spec:\n").unwrap().1;
    check([
        (init, "1 pods, 2 0, up to 0 0"),
        (&sidecar, "1 pods, 3 0, up to 0 0"),
        (without_head, THREE_PODS),
        (without_head.trim(), THREE_PODS),
        (&format!("{without_head}{claims}"), THREE_PODS),
        (
            &format!("{without_head}---\n{API}"),
            "6 pods, 600m 768Mi, up to 3 1536Mi",
        ),
        (
            &format!("hard:\n  pods: 2\n---\n{API}"),
            "3 pods, 300m 384Mi, up to 1500m 768Mi; quota-exceeded at 9",
        ),
    ]);
}

#[test]
fn a_slip_in_a_cut_is_still_found() {
    check([
        (
            "resources:\n    requests:\n      memory: 512m\n  ports: []",
            "1 pods, 0 512m, up to 0 0; memory-millibytes at 3",
        ),
        (
            "resources:\n  requests:\n    cpu: 1\n     memory: 1Gi",
            "at least 0 pods, 0 0, up to 0 0; syntax at 4",
        ),
        (
            "resources:\n  request:\n    cpu: 1",
            "at least 1 pods, 0 0, up to 0 0; misplaced-resources at 2",
        ),
        (
            "name: a\nport: 80",
            "at least 0 pods, 0 0, up to 0 0; syntax at 1",
        ),
    ]);
}

#[test]
fn each_cut_has_its_own_id_and_says_that_its_count_is_a_guess() {
    let report = report("requests: {cpu: 1}\n---\nrequests: {cpu: 2}\n");
    assert_eq!(
        each(&report["workloads"], "id"),
        ["Fragment/default/pod", "Fragment/default/pod#2"]
    );
    assert_eq!(each(&report["input"]["forms"], "form"), ["fragment"]);
    assert_eq!(
        each(&report["assumptions"], "what")[..2],
        ["replicas", "replicas"]
    );
}

#[test]
fn a_block_that_replaces_another_is_not_lost_in_silence() {
    assert_eq!(
        findings(
            &report("resources: {requests: {cpu: 1}}\nresources: {requests: {cpu: 2}}"),
            "duplicate-key"
        )
        .len(),
        1
    );
}

#[test]
fn a_fix_edits_the_cut_as_it_was_given() {
    let text = "- name: a\n        resources:\n          requests:\n            memory: 512m\n";
    assert_eq!(
        fixed(text, "memory-millibytes"),
        text.replace("512m", "512Mi")
    );
}
