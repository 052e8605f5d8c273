use super::*;

fn service(keys: &str) -> String {
    format!(
        "services:\n  api:\n    image: api:1\n{}",
        prefixed("    ", keys)
    )
}

#[test]
fn every_spelling_of_a_size_is_read() {
    let limits = "1 pods, 500m 1536Mi, up to 500m 1536Mi";
    let deploy = "deploy:\n  replicas: 3\n  resources:\n    limits: {cpus: '0.5', memory: 256M}\n    reservations: {cpus: 0.1, memory: 128mb}";
    check([
        (service(deploy), THREE_PODS),
        (deploy.to_owned(), THREE_PODS),
        (prefixed("    ", deploy).trim().to_owned(), THREE_PODS),
        (format!("api:\n{}", prefixed("  ", deploy)), THREE_PODS),
        (service("mem_limit: 1.5g\ncpus: .5"), limits),
        (service("mem_limit: 1610612736\ncpu_quota: 50000"), limits),
        (
            service("mem_limit: 1536 MiB\ncpu_quota: 25000\ncpu_period: 50000"),
            limits,
        ),
        (
            service("mem_limit: ${MEMORY:-1536m}\ncpus: \"${CPUS-0.5}\"\nscale: ${COUNT:-1}"),
            limits,
        ),
        (
            service("mem_limit: 1536m\ncpus: 0.5\ndeploy: {resources: {limits: {memory: 1.5G}}}"),
            limits,
        ),
        (
            service("mem_reservation: 64m\ncpu_shares: 512\ncpus: 0\nscale: 2"),
            "2 pods, 1 128Mi, up to 0 0",
        ),
        (
            service("deploy: {mode: global}\nmem_limit: 1g"),
            "3 pods, 0 3Gi, up to 0 3Gi",
        ),
        (service("ports: ['80:80']"), "1 pods, 0 0, up to 0 0"),
        ("mem_limit: 1.5g\ncpus: 0.5".to_owned(), limits),
    ]);
}

#[test]
fn anchors_and_extends_are_followed() {
    let anchored = "version: '3'\nx-small: &small\n  mem_limit: 1g\nservices:\n  a: {<<: *small, image: a}\n  b: {<<: *small, mem_limit: 2g}";
    let extended =
        "services:\n  a: {image: a, mem_limit: 1g}\n  b: {extends: {service: a}, scale: 2}";
    check([
        (anchored, "2 pods, 0 3Gi, up to 0 3Gi"),
        (extended, "3 pods, 0 3Gi, up to 0 3Gi"),
    ]);
}

#[test]
fn what_compose_refuses_or_cannot_know_is_an_error() {
    check([
        (
            service("mem_limit: 512Mi"),
            "at least 1 pods, 0 0, up to 0 0; quantity-invalid at 4",
        ),
        (
            service("cpus: 500m"),
            "at least 1 pods, 0 0, up to 0 0; quantity-invalid at 4",
        ),
        (
            service("mem_limit: ${MEMORY}"),
            "at least 1 pods, 0 0, up to 0 0; unrendered-template at 4",
        ),
        (
            service("mem_limit: 1g\ndeploy: {resources: {limits: {memory: 2g}}}"),
            "at least 1 pods, 0 2Gi, up to 0 2Gi; invalid at 4",
        ),
    ]);
}

#[test]
fn each_service_gets_its_kubernetes_block() {
    let gpus = "deploy: {resources: {reservations: {devices: [{capabilities: [gpu], count: 2}]}}}";
    let report = report(&service(&format!(
        "mem_limit: 512m\nmem_reservation: 300M\ncpus: 2\n{gpus}"
    )));
    let block = "resources:\n  requests:\n    memory: 300Mi\n  limits:\n    cpu: \"2\"\n    memory: 512Mi\n    nvidia.com/gpu: \"2\"\n";
    assert_eq!(
        each(&report["input"]["services"], "resources"),
        [format!("# api\n{block}")]
    );
}

#[test]
fn tags_undo_what_a_service_extends() {
    let extending = |keys: &str| {
        let base = "{image: a, cpus: 2, deploy: {replicas: 2, resources: {limits: {memory: 1g}}}}";
        format!(
            "services:\n  base: {base}\n  web:\n    extends: base\n{}",
            prefixed("    ", keys)
        )
    };
    check([
        (extending("cpus:"), "4 pods, 8 4Gi, up to 8 4Gi"),
        (extending("cpus: !reset"), "4 pods, 4 4Gi, up to 4 4Gi"),
        (extending("cpus: !reset 3"), "4 pods, 4 4Gi, up to 4 4Gi"),
        (extending("deploy: !reset {}"), "3 pods, 6 2Gi, up to 6 2Gi"),
        (
            extending("deploy: !override\n  replicas: 3"),
            "5 pods, 10 2Gi, up to 10 2Gi",
        ),
        (
            extending("deploy: # !override\n  replicas: 3"),
            "5 pods, 10 5Gi, up to 10 5Gi",
        ),
    ]);
}

#[test]
fn what_a_lone_file_cannot_reach_is_not_counted() {
    let rest = "at least 1 pods, 0 1Gi, up to 0 1Gi";
    let refused = "at least 1 pods, 0 1Gi, up to 0 1Gi; invalid at 5";
    check([
        (
            format!("include: [db.yml]\n{}", service("mem_limit: 1g")),
            rest,
        ),
        (
            service("mem_limit: 1g\nextends: {file: common.yml, service: api}"),
            rest,
        ),
        (service("mem_limit: 1g\nextends: absent"), refused),
        (
            service("mem_limit: 1g\nextends: api"),
            "at least 1 pods, 0 1Gi, up to 0 1Gi; invalid at 2",
        ),
    ]);
}

#[test]
fn shares_stay_within_the_limit() {
    check([(
        service("cpus: 0.5\ncpu_shares: 1024\nmem_limit: -1"),
        "1 pods, 500m 0, up to 500m 0",
    )]);
}

#[test]
fn other_tools_files_are_not_compose() {
    for text in [
        "scripts: {build: tsc}\ndependencies: {express: '4'}",
        "app: {restart: always, env_file: a}",
        "services:\n  mailer: {class: Mailer, arguments: []}",
        "stages: [test]\nservices:\n  db: {image: postgres}",
        "cpus: 4\nmemory: 8GiB\nmounts: []",
        "replicaCount: 1\nservices:\n  a: {image: a, build: 7}",
    ] {
        let forms = each(&report(text)["input"]["forms"], "form");
        assert!(!forms.contains(&"compose".to_owned()), "{text}");
    }
}
