//! The command line as a check on a repository.

mod about;
mod annotations;
mod fix;
mod ignore;
mod only_new;
mod settings_file;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::support::folder_with;

/// It has no findings.
const POD: &str = "\
apiVersion: v1
kind: Pod
metadata:
  name: api
spec:
  containers:
    - name: app
      image: app
      resources:
        requests: {cpu: 100m, memory: 128Mi}
        limits: {memory: 256Mi}
";

const QUOTA: &str = "\
apiVersion: v1
kind: ResourceQuota
metadata:
  name: team
spec:
  hard: {requests.memory: 1Gi}
";

const CHART: [(&str, &str); 3] = [
    (
        "chart/Chart.yaml",
        "apiVersion: v2\nname: shop\nversion: 1.0.0\n",
    ),
    ("chart/values.yaml", "replicas: 1\nmemory: 128Mi\n"),
    (
        "chart/templates/web.yaml",
        "\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
spec:
  replicas: {{ .Values.replicas }}
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: app
          image: app
          resources:
            requests:
              cpu: 100m
              memory: {{ .Values.memory }}
            limits:
              memory: 256Mi
",
    ),
];

/// Two overlays of one pod, which are alternatives.
const OVERLAYS: [(&str, &str); 4] = [
    ("base/kustomization.yaml", "resources: [pod.yaml]\n"),
    ("base/pod.yaml", POD),
    ("dev/kustomization.yaml", "resources: [../base]\n"),
    ("prod/kustomization.yaml", "resources: [../base]\n"),
];

/// A pod whose memory request, on line 10, is an error.
fn broken(name: &str) -> String {
    POD.replace("128Mi", "128m")
        .replace("name: api", &format!("name: {name}"))
}

struct Repository(PathBuf);

struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Repository {
    fn new(name: &str, files: &[(&str, &str)]) -> Repository {
        let folder = folder_with(&format!("checks-{name}"), files);
        fs::create_dir_all(folder.join(".git")).unwrap();
        Repository(folder)
    }

    fn write(&self, path: &str, text: &str) {
        let path = self.0.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.0.join(path)).unwrap()
    }

    /// Copies all files to `.old`, which is hidden from the input.
    fn keep_as_old(&self) {
        let entries: Vec<_> = walkdir::WalkDir::new(&self.0)
            .into_iter()
            .flatten()
            .collect();
        for file in entries.iter().filter(|entry| entry.file_type().is_file()) {
            let name = file.path().strip_prefix(&self.0).unwrap().to_str().unwrap();
            self.write(&format!(".old/{name}"), &self.read(name));
        }
    }

    fn below(&self, folder: &str) -> Repository {
        Repository(self.0.join(Path::new(folder)))
    }

    /// Spaces part the arguments.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_podfit"));
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.0)
            .env_remove("GITHUB_STEP_SUMMARY")
            .stdin(Stdio::null());
        command
    }

    fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }

    fn report(&self, arguments: &str) -> Value {
        self.run(&format!("{arguments} -o json")).json()
    }
}

impl Run {
    fn of(command: &mut Command) -> Run {
        let output = command.output().unwrap();
        Run {
            code: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}{}", self.out, self.err))
    }

    /// It has this exit code, and has printed each of these texts on one of its streams.
    #[track_caller]
    fn shows(&self, code: i32, texts: &[&str]) {
        let printed = format!("{}{}", self.out, self.err);
        assert_eq!(self.code, code, "{printed}");
        for text in texts {
            assert!(printed.contains(text), "no `{text}` in:\n{printed}");
        }
    }
}
