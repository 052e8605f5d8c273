//! `--fix` and `--diff`.

use std::fs;

use super::{CHART, OVERLAYS, POD, QUOTA, Repository, Run};

/// What `--fix` makes of a file.
fn fixed(folder: &Repository, text: &str) -> String {
    folder.write("a.yaml", text);
    assert_ne!(folder.run("a.yaml --fix").code, 2);
    folder.read("a.yaml")
}

#[test]
fn a_slip_with_one_reading_is_mended_and_nothing_else_moves() {
    let folder = Repository::new("fix", &[]);
    let sound = format!(
        "# The API.\n\n{}",
        POD.replace("image: app", "image: app   # pinned")
    );
    for (right, wrong) in [
        ("128Mi", "128MiB"),
        ("128Mi", "128mi"),
        ("100m", "100Mi"),
        ("100m", "100 millicores"),
        ("resources:", "resouces:"),
        ("image:", "Image:"),
        ("Mi}", "MiB}"),
    ] {
        for line_end in ["\n", "\r\n"] {
            let sound = sound.replace('\n', line_end);
            assert_eq!(
                fixed(&folder, &sound.replace(right, wrong)),
                sound,
                "{wrong}"
            );
        }
    }
}

#[test]
fn a_choice_is_left_to_the_user() {
    let folder = Repository::new("choices", &[]);
    let tight_quota = QUOTA.replace("1Gi", "64Mi");
    for text in [
        POD.replace("128Mi", "128m"),
        POD.replace("128Mi", "128M"),
        POD.replace("128Mi", "128MB"),
        POD.replace("128Mi", "128"),
        POD.replace("128Mi", "128 bytes"),
        POD.replace("100m", "100"),
        POD.replace("128Mi", "1Gi"),
        // Its fix would raise the limit, pick the limit's unit, or raise the quota.
        POD.replace("128Mi", "1GiB"),
        POD.replace("128Mi", "128MiB").replace("256Mi", "256MB"),
        format!("{tight_quota}---\n{}", POD.replace("128Mi", "128MiB")),
        format!("{tight_quota}---\n{POD}"),
        QUOTA.replace("memory: 1Gi", "cpu: 500M"),
        format!("{POD}      resouces: {{}}\n"),
        format!("{POD}      image: other\n"),
        format!("{POD}      memory: 1Gi\n"),
    ] {
        assert_eq!(fixed(&folder, &text), text);
    }
    folder
        .run("a.yaml --fix --ignore invalid")
        .shows(1, &["Nothing can be fixed"]);
}

#[test]
fn one_fix_uncovers_the_next_and_each_is_told() {
    let other = POD.replace(": api", ": db");
    let folder = Repository::new(
        "rounds",
        &[(
            "a.yaml",
            &format!("{POD}{}", other.replace("128Mi", "128MiB")),
        )],
    );
    let run = folder.run(". --fix");
    run.shows(
        0,
        &[
            "(syntax)",
            "Use 128Mi (quantity-invalid)",
            "Made 2 fixes in 1 file.",
            "2 pods request",
        ],
    );
    assert_eq!(folder.read("a.yaml"), format!("{POD}---\n{other}"));
    assert_eq!(
        fs::read_dir(&folder.0).unwrap().count(),
        2,
        "a.yaml and .git"
    );
}

#[test]
fn what_is_ignored_is_not_fixed() {
    let text = POD.replace("128Mi", "128MiB");
    let folder = Repository::new("fix-ignored", &[("a.yaml", &text)]);
    folder
        .run(". --fix --ignore quantity-invalid")
        .shows(0, &["Nothing can be fixed"]);
    assert_eq!(folder.read("a.yaml"), text);
}

#[test]
fn diff_shows_the_fixes_and_writes_nothing() {
    let text = POD.replace("128Mi", "128MiB");
    let folder = Repository::new("diff", &[("k8s/a.yaml", &text), ("b.yaml", POD)]);
    let run = folder.run("./k8s --diff");
    run.shows(1, &["would make 1 fix in 1 file"]);
    assert_eq!(
        run.out,
        "\
--- a/k8s/a.yaml
+++ b/k8s/a.yaml
@@ -7,5 +7,5 @@
     - name: app
       image: app
       resources:
-        requests: {cpu: 100m, memory: 128MiB}
+        requests: {cpu: 100m, memory: 128Mi}
         limits: {memory: 256Mi}
"
    );
    assert_eq!(folder.read("k8s/a.yaml"), text);
    folder.run("b.yaml --diff").shows(0, &[]);

    let input = || fs::File::open(folder.0.join("k8s/a.yaml")).unwrap();
    Run::of(folder.command("--diff").stdin(input())).shows(1, &["+++ b/stdin"]);
    Run::of(folder.command("--fix").stdin(input())).shows(2, &["--fix needs files"]);
}

#[test]
fn a_rendered_value_is_fixed_where_it_was_set() {
    let chart = Repository::new("fix-chart", &CHART);
    chart.write("prod.yaml", "memory: 200MiB # measured\n");
    chart
        .run("chart -f prod.yaml --fix")
        .shows(0, &["prod.yaml:1"]);
    assert_eq!(chart.read("prod.yaml"), "memory: 200Mi # measured\n");

    let overlays = Repository::new("fix-base", &OVERLAYS);
    for input in [".", "prod"] {
        overlays.write("base/pod.yaml", &POD.replace("128Mi", "128MiB"));
        overlays
            .run(&format!("{input} --fix"))
            .shows(0, &["Made 1 fix in 1 file."]);
        assert_eq!(overlays.read("base/pod.yaml"), POD);
    }
}

#[test]
fn a_file_in_another_encoding_is_left_whole() {
    let text = format!("\u{feff}{}", POD.replace("128Mi", "128MiB"));
    let utf_16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin_1 = [b"# caf\xe9\n", &text.as_bytes()[3..]].concat();
    let folder = Repository::new("encodings", &[]);
    for bytes in [utf_16, latin_1] {
        fs::write(folder.0.join("a.yaml"), &bytes).unwrap();
        folder
            .run("a.yaml --fix")
            .shows(1, &["a.yaml is left as it is"]);
        assert_eq!(fs::read(folder.0.join("a.yaml")).unwrap(), bytes);
    }
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_the_file_keeps_its_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Repository::new(
        "fix-link",
        &[("real.yaml", &POD.replace("128Mi", "128MiB"))],
    );
    let (real, link) = (folder.0.join("real.yaml"), folder.0.join("link.yaml"));
    fs::set_permissions(&real, fs::Permissions::from_mode(0o664)).unwrap();
    symlink(&real, &link).unwrap();
    folder.run("link.yaml --fix").shows(0, &[]);
    assert!(link.is_symlink());
    assert_eq!(folder.read("real.yaml"), POD);
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o664);
}
