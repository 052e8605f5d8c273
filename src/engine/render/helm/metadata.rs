//! `Chart.yaml`

use crate::engine::render::data::{self, Data};
use crate::engine::render::error::RenderError;
use crate::engine::render::template::{Constraints, Kind, Map, MapType, Value, Version};
use crate::engine::source::{Origin, Source};

/// The fields of `.Chart` that are strings, with their keys in the file.
const STRING_FIELDS: [(&str, &str); 9] = [
    ("AppVersion", "appVersion"),
    ("Condition", "condition"),
    ("Description", "description"),
    ("Home", "home"),
    ("Icon", "icon"),
    ("KubeVersion", "kubeVersion"),
    ("Tags", "tags"),
    ("Type", "type"),
    ("Version", "version"),
];

pub struct Metadata {
    pub name: String,
    pub version: Version,
    /// None if the key is missing, which Helm treats differently from an empty list.
    pub dependencies: Option<Vec<Dependency>>,
    data: Data,
}

pub struct Dependency {
    pub name: String,
    /// Its alias, or else its name.
    pub key: String,
    pub data: Data,
}

impl Metadata {
    /// Charts of `apiVersion: v1` list their dependencies in `requirements`.
    pub fn parse(file: &Source, requirements: Option<&Source>) -> Result<Metadata, RenderError> {
        let data = Data::parse(file)?;
        let invalid = |key: &'static str| {
            let bytes = data
                .get(key)
                .origin
                .as_ref()
                .map_or(0..0, |origin| origin.bytes.clone());
            RenderError::in_file(file, bytes, move |language| language.helm_bad_metadata(key))
        };
        let name = string(data.get("name"));
        if matches!(name.as_str(), "" | "." | "..") || name.contains('/') {
            return Err(invalid("name"));
        }
        let version =
            Version::parse(&string(data.get("version"))).ok_or_else(|| invalid("version"))?;
        if !matches!(
            string(data.get("type")).as_str(),
            "" | "application" | "library"
        ) {
            return Err(invalid("type"));
        }
        let mut dependencies = parse_dependencies(&data)?;
        if let Some(requirements) = requirements {
            dependencies = parse_dependencies(&Data::parse(requirements)?)?.or(dependencies);
        }
        Ok(Metadata {
            name,
            version,
            dependencies,
            data,
        })
    }

    pub fn string(&self, key: &str) -> String {
        string(self.data.get(key))
    }

    pub fn origin(&self, key: &str) -> Option<&Origin> {
        self.data.get(key).origin.as_ref()
    }

    pub fn is_library(&self) -> bool {
        self.data.get("type").str() == Some("library")
    }

    pub fn api_version(&self) -> &str {
        self.data.get("apiVersion").str().unwrap_or("v1")
    }

    /// `.Chart`, for the chart under this name and with these of its dependencies enabled.
    pub fn to_value(&self, name: &str, is_root: bool, dependencies: &[&Dependency]) -> Value {
        let chart = string_fields(&self.data, &STRING_FIELDS);
        chart.insert("Name", name);
        chart.insert("APIVersion", self.api_version());
        chart.insert("IsRoot", is_root);
        chart.insert(
            "Deprecated",
            self.data.get("deprecated").bool() == Some(true),
        );
        chart.insert("Keywords", string_list(self.data.get("keywords")));
        chart.insert("Sources", string_list(self.data.get("sources")));
        let annotations = self.data.get("annotations").map().into_iter().flatten();
        let annotations = annotations.map(|(key, value)| (key.as_str(), scalar(value).into()));
        chart.insert(
            "Annotations",
            Kind::Map(annotations.collect(), MapType::Strings),
        );
        let maintainer = |data| {
            string_fields(
                data,
                &[("Name", "name"), ("Email", "email"), ("URL", "url")],
            )
            .into()
        };
        chart.insert(
            "Maintainers",
            Value::list(
                self.data
                    .get("maintainers")
                    .items()
                    .iter()
                    .map(maintainer)
                    .collect(),
            ),
        );
        chart.insert(
            "Dependencies",
            Value::list(dependencies.iter().map(|each| each.to_value()).collect()),
        );
        chart.into()
    }
}

impl Dependency {
    pub fn is_met_by(&self, chart: &Metadata) -> bool {
        let versions = || Constraints::parse(&string(self.data.get("version")));
        chart.name == self.name && versions().is_some_and(|versions| versions.allow(&chart.version))
    }

    fn to_value(&self) -> Value {
        let fields = [
            ("Version", "version"),
            ("Repository", "repository"),
            ("Condition", "condition"),
            ("Alias", "alias"),
        ];
        let dependency = string_fields(&self.data, &fields);
        dependency.insert("Name", self.key.as_str());
        dependency.insert("Enabled", true);
        dependency.insert("Tags", string_list(self.data.get("tags")));
        dependency.into()
    }
}

fn parse_dependencies(file: &Data) -> Result<Option<Vec<Dependency>>, RenderError> {
    let list = file.get("dependencies");
    let invalid = |data: &Data| {
        RenderError::new(data.origin.as_ref(), |language| {
            language.helm_bad_dependency()
        })
    };
    let items = match &list.value {
        data::Value::Null => return Ok(None),
        data::Value::List(items) => items,
        _ => return Err(invalid(list)),
    };
    let mut keys = foldhash::HashSet::default();
    let mut dependencies = Vec::new();
    for item in items {
        let (name, alias) = (string(item.get("name")), string(item.get("alias")));
        let is_alias_valid = alias
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
        let key = if alias.is_empty() {
            name.clone()
        } else {
            alias
        };
        if name.is_empty() || !is_alias_valid || !keys.insert(key.clone()) {
            return Err(invalid(item));
        }
        dependencies.push(Dependency {
            name,
            key,
            data: item.clone(),
        });
    }
    Ok(Some(dependencies))
}

/// Helm takes any scalar where it wants a string, and keeps it on one line.
pub fn string(data: &Data) -> String {
    scalar(data).replace(char::is_whitespace, " ")
}

fn scalar(data: &Data) -> String {
    match &data.value {
        data::Value::String(text) | data::Value::Number(text) => text.clone(),
        data::Value::Bool(truth) => truth.to_string(),
        _ => String::new(),
    }
}

fn string_fields(data: &Data, fields: &[(&str, &str)]) -> Map {
    fields
        .iter()
        .map(|(field, key)| (*field, string(data.get(key)).into()))
        .collect()
}

fn string_list(data: &Data) -> Value {
    Value::list(
        data.items()
            .iter()
            .map(|item| string(item).into())
            .collect(),
    )
}
