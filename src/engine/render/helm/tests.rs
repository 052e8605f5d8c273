//! The renderer against what the real Helm recorded in `tests/charts`, and on bad input.

use std::fs;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::{Chart, Release, Set, render};
use crate::engine::render::archive;
use crate::engine::render::data::Data;
use crate::engine::render::error::RenderError;
use crate::engine::render::rendered::Rendered;
use crate::engine::source::{MemoryTree, Origin, Source};

const CHARTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/charts");

/// The files below a path of `tests/charts`.
fn files(path: &str) -> Vec<Source> {
    let entries = walkdir::WalkDir::new(format!("{CHARTS}/{path}"))
        .into_iter()
        .map(Result::unwrap);
    let read = |entry: walkdir::DirEntry| {
        let name = entry
            .path()
            .strip_prefix(CHARTS)
            .unwrap()
            .to_str()
            .unwrap()
            .replace('\\', "/");
        Source::new(name, fs::read_to_string(entry.path()).unwrap())
    };
    entries
        .filter(|entry| entry.file_type().is_file())
        .map(read)
        .collect()
}

fn release(flags: &str) -> Release {
    let mut release = Release::default();
    let mut words = flags.split_whitespace();
    while let Some(flag) = words.next() {
        let mut value = || words.next().unwrap().to_owned();
        match flag {
            "--values" => release
                .values
                .extend(Data::parse_all(&files(&value())[0]).unwrap()),
            "--set" | "--set-string" => release.set.push(Set {
                text: value(),
                as_string: flag != "--set",
                origin: None,
            }),
            "--namespace" => release.namespace = value(),
            "--kube-version" => release.kube_version = Some(value()),
            "--include-crds" => release.include_crds = true,
            "--skip-tests" => release.skip_tests = true,
            _ => panic!("unknown flag {flag}"),
        }
    }
    release
}

/// Renders a chart of `tests/charts`, with some files added or replaced.
fn render_with(
    chart: &str,
    changes: &[(&str, &str)],
    flags: &str,
) -> Result<Rendered, RenderError> {
    let mut sources = files(chart);
    sources.extend(
        changes
            .iter()
            .map(|(name, text)| Source::new(format!("{chart}/{name}"), *text)),
    );
    render(&MemoryTree::new(&sources), chart, &release(flags))
}

fn evaluate(template: &str) -> Result<Rendered, RenderError> {
    let definition = format!("{{{{ define \"expression\" }}}}{template}{{{{ end }}}}");
    render_with("probe", &[("templates/_expression.tpl", &definition)], "")
}

fn documents(text: &str) -> Vec<Data> {
    Data::parse_all(&Source::new("output", text)).unwrap()
}

/// The error as `FILE:LINE: MESSAGE`.
fn failure(outcome: Result<Rendered, RenderError>) -> String {
    format!("{:?}", outcome.expect_err("it should fail"))
}

#[track_caller]
fn assert_fails(outcome: Result<Rendered, RenderError>, place: &str, words: &str) {
    let message = failure(outcome);
    assert!(
        message.starts_with(place) && message.contains(words),
        "{message}"
    );
}

#[test]
fn expressions_give_what_helm_gives() {
    let mut differences = Vec::new();
    for line in files("expressions.tsv")[0].text.lines() {
        let (template, expected) = line.split_once('\t').unwrap();
        let outcome = evaluate(template);
        let actual = match &outcome {
            Ok(rendered) => rendered.text.split_once("\nout: ").unwrap().1.trim(),
            Err(_) => "error",
        };
        if actual != expected {
            differences.push(format!(
                "{template}\n  helm:   {expected}\n  podfit: {actual} {:?}",
                outcome.as_ref().err()
            ));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn one_loaded_chart_gives_what_helm_gives_for_each_release() {
    let chart = Chart::load(&MemoryTree::new(&files("umbrella")), "umbrella").unwrap();
    for recording in files("recorded") {
        let command = recording.text.lines().next().unwrap();
        let rendered = chart
            .render(&release(
                command.strip_prefix("# helm template umbrella").unwrap(),
            ))
            .unwrap();
        assert!(
            documents(&rendered.text) == documents(&recording.text),
            "{command}\n{}",
            rendered.text
        );
    }
}

#[test]
fn a_chart_saved_on_windows_gives_the_same_objects() {
    let on_windows = |file: &Source| {
        Source::new(
            &file.name,
            format!("\u{feff}{}", file.text.replace('\n', "\r\n")),
        )
    };
    let sources: Vec<Source> = files("umbrella").iter().map(on_windows).collect();
    let rendered = render(&MemoryTree::new(&sources), "umbrella", &Release::default()).unwrap();
    assert!(documents(&rendered.text) == documents(&files("recorded/defaults.yaml")[0].text));
    assert_eq!(
        origin(&rendered, "cpu: ", "5m"),
        "umbrella/templates/deployment.yaml:14 `5m` editable"
    );
}

/// The origin of `value` where it follows `before`: its place, its text and how to change it.
fn origin(rendered: &Rendered, before: &str, value: &str) -> String {
    let start = rendered.text.find(&format!("{before}{value}")).unwrap() + before.len();
    let (_, origin) = rendered
        .origins
        .find(&(start..start + value.len()))
        .unwrap();
    let Origin {
        file,
        bytes,
        is_editable,
        values_path,
    } = origin;
    let line = 1 + file.text[..bytes.start].matches('\n').count();
    let mut described = format!("{}:{line} `{}`", file.name, &file.text[bytes.clone()]);
    if *is_editable {
        described += " editable";
    }
    if let Some(path) = values_path {
        described += &format!(" as {}", path.keys.join("."));
    }
    described
}

#[test]
fn a_value_points_at_the_file_that_set_it() {
    let rendered = render_with("umbrella", &[], "--values production.yaml").unwrap();
    let cases = [
        ("replicas: ", "5", "production.yaml:1 `5` editable"),
        ("memory: ", "512m", "production.yaml:6 `512m` editable"),
        (
            "memory: ",
            "128Mi",
            "umbrella/values.yaml:6 `128Mi` editable as resources.requests.memory",
        ),
        (
            "memory: ",
            "\"96Mi\"",
            "umbrella/values.yaml:16 `96Mi` editable as cache.memory",
        ),
        (
            "cpu: ",
            "\"50m\"",
            "umbrella/charts/cache/values.yaml:2 `50m` editable as cache.cpu",
        ),
        (
            "memory: ",
            "\"64Mi\"",
            "umbrella/charts/cache/values.yaml:1 `64Mi` editable as sessions.memory",
        ),
        // A list can only be overridden whole.
        ("cpu: ", "10m", "umbrella/values.yaml:9 `10m` editable"),
        // The template adds the unit, so a fix cannot write a quantity there.
        ("memory: ", "512Mi", "umbrella/values.yaml:2 `512`"),
        (
            "cpu: ",
            "5m",
            "umbrella/templates/deployment.yaml:14 `5m` editable",
        ),
        (
            "namespace: ",
            "default",
            "umbrella/templates/deployment.yaml:5 `.Release.Namespace`",
        ),
    ];
    for (before, value, expected) in cases {
        assert_eq!(origin(&rendered, before, value), expected);
    }
}

#[test]
fn a_block_of_defaults_knows_its_path() {
    let template = "a:\n  {{- toYaml .Values.resources.requests | nindent 2 }}\nb: {{ .Values.large }}\nc: {{ mul 2 .Values.replicas }}";
    let rendered = render_with("umbrella", &[("templates/deployment.yaml", template)], "").unwrap();
    let block = origin(&rendered, "a:\n  ", "cpu: 100m\n  memory: 128Mi");
    assert!(block.ends_with("editable as resources.requests"), "{block}");
    assert_eq!(
        origin(&rendered, "b: ", "4Gi"),
        "umbrella/charts/cache/values.yaml:6 `4Gi` editable as large"
    );
    assert_eq!(
        origin(&rendered, "c: ", "4"),
        "umbrella/templates/deployment.yaml:4 `mul 2 .Values.replicas`"
    );
}

#[test]
fn a_value_from_the_command_line_points_at_the_template() {
    let rendered = render_with("umbrella", &[], "--set replicas=9").unwrap();
    assert_eq!(
        origin(&rendered, "replicas: ", "9"),
        "umbrella/templates/deployment.yaml:7 `replicas`"
    );
}

#[test]
fn bad_values_are_blamed_where_the_chart_refuses_them() {
    let with = |flags| render_with("umbrella", &[], flags);
    assert_fails(
        with("--set replicas=null"),
        "umbrella/templates/deployment.yaml:7:",
        "replicas must be set",
    );
    assert_fails(
        with("--set forbidden=1"),
        "umbrella/templates/NOTES.txt:1:",
        "forbidden is not allowed",
    );
    assert_fails(
        with("--kube-version 1.20"),
        "umbrella/Chart.yaml:4:",
        "requires Kubernetes",
    );
    assert_fails(
        with("--kube-version latest"),
        "",
        "not a Kubernetes version",
    );
    assert_fails(
        with("--set cache=1"),
        "umbrella/Chart.yaml",
        "type mismatch on cache",
    );
    for broken in ["a", "a=1,b", "a[x]=1", "a[99999]=1", "a={1", "a=1,a.b=2"] {
        assert_fails(
            render_with("umbrella", &[], &format!("--set {broken}")),
            "",
            "cannot be set",
        );
    }
}

#[test]
fn a_broken_chart_is_blamed_at_its_line() {
    let missing = "name: umbrella\nversion: 1.0.0\ndependencies:\n  - name: redis\n";
    let cases = [
        ("Chart.yaml", missing, 4, "helm dependency build umbrella"),
        (
            "Chart.yaml",
            "name: umbrella\nversion: one\n",
            2,
            "version is missing or invalid",
        ),
        (
            "Chart.yaml",
            "name: umbrella\nversion: 1.0.0\ntype: library\n",
            3,
            "library chart",
        ),
        ("values.yaml", "\n- a\n", 2, "must be a mapping"),
        (".helmignore", "a\n**/b\n", 2, "**/b"),
        ("charts/README.md", "Subcharts", 1, "is not a chart"),
        (
            "templates/a.yaml",
            "a: 1\nb: {{ shout 1 }}\n",
            2,
            "function \"shout\" not defined",
        ),
        (
            "templates/a.yaml",
            "a: 1\nb: {{ fromToml \"\" }}\n",
            2,
            "helm template",
        ),
        (
            "templates/a.yaml",
            "a: 1\n\nb: {{ .Values.a.b }}\n",
            3,
            "nil pointer",
        ),
        (
            "templates/a.yaml",
            "a: 1\n{{ if true }}\nb: c: d\n{{ end }}",
            3,
            "broken YAML at b: c: d",
        ),
        (
            "templates/a.yaml",
            "a: 1\n---\nprose\n",
            3,
            "not a Kubernetes object",
        ),
    ];
    for (name, text, line, words) in cases {
        assert_fails(
            render_with("umbrella", &[(name, text)], ""),
            &format!("umbrella/{name}:{line}:"),
            words,
        );
    }
}

#[test]
fn runaway_templates_meet_a_limit() {
    let nested_parentheses = format!("{{{{ {}1{} }}}}", "(".repeat(5000), ")".repeat(5000));
    let cases = [
        (r#"{{ include "expression" . }}"#, "levels deep"),
        (r#"{{ template "expression" . }}"#, "levels deep"),
        (
            r#"{{ $t := "{{ tpl .t . }}" }}{{ tpl $t (dict "t" $t) }}"#,
            "levels deep",
        ),
        (
            r#"{{ $m := dict }}{{ $_ := set $m "self" $m }}{{ toYaml $m }}"#,
            "levels deep",
        ),
        (
            r#"{{ $m := dict }}{{ $_ := set $m "self" $m }}{{ merge $m $m }}"#,
            "levels deep",
        ),
        (
            "{{ $l := list }}{{ range 100000 }}{{ $l = list $l }}{{ end }}{{ $l }}",
            "levels deep",
        ),
        (&nested_parentheses, "levels deep"),
        ("{{ range 1000000000000 }}{{ end }}", "steps"),
        ("{{ until 1000000000000 }}", "steps"),
        (r#"{{ repeat 1000000000000 "a" }}"#, "MiB"),
        (r#"{{ indent 1000000000000 "a" }}"#, "MiB"),
        (
            r#"{{ $s := "a" }}{{ range 99 }}{{ $s = print $s $s }}{{ end }}"#,
            "MiB",
        ),
        (
            "{{ $l := list 1 }}{{ range 99 }}{{ $l = concat $l $l }}{{ end }}",
            "MiB",
        ),
        (
            r#"{{ $l := repeat 99999 "a" }}{{ range 99 }}{{ $l = list $l $l }}{{ end }}{{ $l }}"#,
            "MiB",
        ),
    ];
    for (template, words) in cases {
        assert_fails(evaluate(template), "probe/templates/", words);
    }
    let huge = [("templates/out.yaml", r#"a: {{ repeat 40000000 "a" }}"#)];
    assert_fails(
        render_with("probe", &huge, ""),
        "probe/templates/out.yaml:1:",
        "MiB of YAML",
    );
}

fn pack<'a>(members: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Vec<u8> {
    let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
    for (name, content) in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        tar.append_data(&mut header, name, content).unwrap();
    }
    tar.into_inner().unwrap().finish().unwrap()
}

#[test]
fn a_packaged_chart_with_a_packaged_subchart_renders_as_its_folder_does() {
    let (cache, others): (Vec<_>, Vec<_>) = files("umbrella")
        .into_iter()
        .partition(|file| file.name.contains("/cache/"));
    let subchart = pack(
        cache
            .iter()
            .map(|file| (&file.name["umbrella/charts/".len()..], file.text.as_bytes())),
    );
    let members = others
        .iter()
        .map(|file| (&*file.name, file.text.as_bytes()));
    let package = pack(members.chain([("umbrella/charts/cache-2.3.0.tgz", &subchart[..])]));

    let sources = archive::unpack("umbrella.tgz", &package).unwrap();
    let rendered = render(
        &MemoryTree::new(&sources),
        "umbrella.tgz",
        &Release::default(),
    )
    .unwrap();
    assert!(documents(&rendered.text) == documents(&files("recorded/defaults.yaml")[0].text));
    let expected = "umbrella.tgz/charts/cache-2.3.0.tgz/values.yaml:2 `50m` as cache.cpu";
    assert_eq!(origin(&rendered, "cpu: ", "\"50m\""), expected);
}

#[test]
fn bad_archives_are_refused() {
    let refusal = |bytes: &[u8]| format!("{:?}", archive::unpack("a.tgz", bytes).unwrap_err());
    let sound = pack([("a/Chart.yaml", &b"name: a"[..])]);
    assert!(refusal(b"name: a").contains("not a packaged chart"));
    assert!(refusal(&sound[..sound.len() / 2]).contains("not a packaged chart"));
    assert!(refusal(&pack([("Chart.yaml", &b""[..])])).contains("outside the base directory"));

    let mut zeros = GzEncoder::new(Vec::new(), Compression::fast());
    zeros.write_all(&vec![0; 1 << 20]).unwrap();
    assert!(refusal(&zeros.finish().unwrap().repeat(1000)).contains("more than 100 MiB"));
    let nested = (0..10).fold(sound, |inner, _| pack([("a/charts/a.tgz", &inner[..])]));
    assert!(refusal(&nested).contains("more than 8 deep"));
}
