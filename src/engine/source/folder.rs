//! Which files of a folder are input. The page and the command line both ask here.

use super::path;

const MANIFEST_EXTENSIONS: [&str; 3] = ["yaml", "yml", "json"];

pub const CHART_FILE: &str = "Chart.yaml";

pub const KUSTOMIZATION_FILES: [&str; 3] =
    ["kustomization.yaml", "kustomization.yml", "Kustomization"];

pub const SETTINGS_FILE: &str = ".podfit.yaml";

/// Hidden files that podfit, a chart, a kustomization or a Compose project reads.
const HIDDEN_PROJECT_FILES: [&str; 5] = [
    SETTINGS_FILE,
    ".helmignore",
    ".env",
    ".sourceignore",
    ".argocd-source.yaml",
];

/// Whether a folder of this name is passed over, with all that it holds.
pub fn is_skipped_folder(name: &str) -> bool {
    name.starts_with('.') || name == "node_modules"
}

/// Whether a file that is found in a folder is read, unless a chart or a kustomization owns it.
pub fn is_manifest(file: &str) -> bool {
    let name = path::file_name(file);
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    let is_known = |known: &&str| extension.eq_ignore_ascii_case(known);
    !name.starts_with('.') && MANIFEST_EXTENSIONS.iter().any(is_known)
}

/// A packed chart.
pub fn is_archive(file: &str) -> bool {
    file.ends_with(".tgz")
}

/// Whether its folder is a chart or a kustomization.
pub fn starts_project(file: &str) -> bool {
    let name = path::file_name(file);
    name == CHART_FILE || KUSTOMIZATION_FILES.contains(&name)
}

/// Which of the files in a folder are loaded: manifests, and whatever a chart or a kustomization
/// may refer to. `paths` count from that folder.
pub fn choose<'a>(paths: &[&'a str]) -> Vec<&'a str> {
    let is_reached = |file: &&str| !path::parent(file).split('/').any(is_skipped_folder);
    let reached: Vec<&str> = paths.iter().copied().filter(is_reached).collect();
    let projects: foldhash::HashSet<&str> = reached
        .iter()
        .filter(|file| starts_project(file))
        .map(|file| path::parent(file))
        .collect();
    let is_in_project = |file: &str| {
        let mut folders = file.match_indices('/').map(|(end, _)| &file[..end]);
        projects.contains("") || folders.any(|folder| projects.contains(folder))
    };
    let is_wanted = |file: &&str| match path::file_name(file) {
        name if name.starts_with('.') => HIDDEN_PROJECT_FILES.contains(&name),
        name => is_manifest(name) || is_archive(name) || is_in_project(file),
    };
    reached.into_iter().filter(is_wanted).collect()
}

#[cfg(test)]
mod tests {
    use super::choose;

    #[test]
    fn other_files_are_chosen_only_inside_a_project() {
        let paths = [
            ".github/ci.yml",
            "README.md",
            "chart/.helmignore",
            "chart/Chart.yaml",
            "chart/templates/_helpers.tpl",
            "k8s/api.YAML",
            "node_modules/a/package.json",
        ];
        assert_eq!(choose(&paths), paths[2..6]);
    }
}
