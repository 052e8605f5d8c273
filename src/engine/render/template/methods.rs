//! The methods of `.Files`, `.Capabilities`, `.Values`, versions and times.

use std::rc::Rc;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::error::{Error, Result};
use super::glob::Glob;
use super::runtime::{Call, Function};
use super::text::Text;
use super::value::{Kind, ListType, Map, MapType, StructType, Value};
use super::version::Version;
use super::{time, yaml};

/// A method is a function whose first argument is its receiver.
pub fn find(receiver: &Value, name: &str) -> Option<&'static Function> {
    let methods = match &receiver.kind {
        Kind::Map(_, MapType::Files) => FILES,
        Kind::Map(_, MapType::Values) => VALUES,
        Kind::List(_, ListType::ApiVersions) => API_VERSIONS,
        Kind::Struct(value) if value.of == StructType::KubeVersion => KUBE_VERSION,
        Kind::Struct(value) if value.of == StructType::Version => VERSION,
        Kind::Time(_) => TIME,
        _ => return None,
    };
    methods.iter().find(|method| method.0 == name)
}

const FILES: &[Function] = &[
    ("Get", 2..=2, |call| Ok(Kind::String(file(call)?).into())),
    (
        "GetBytes",
        2..=2,
        |call| Ok(Kind::Bytes(file(call)?).into()),
    ),
    ("Glob", 2..=2, glob),
    ("Lines", 2..=2, |call| {
        let text = file(call)?;
        call.budget().read(text.len())?;
        call.budget()
            .allocate(text.len() + text.matches('\n').count() * size_of::<Text>())?;
        Ok(Value::strings(text.split_terminator('\n')))
    }),
    ("AsConfig", 1..=1, |call| {
        files_as_yaml(call, |text| text.into())
    }),
    ("AsSecrets", 1..=1, |call| {
        files_as_yaml(call, |text| BASE64_STANDARD.encode(text))
    }),
];

const VALUES: &[Function] = &[
    ("AsMap", 1..=1, |call| {
        Ok(Value::from(call.map(0)?).marked(call.value(0).mark))
    }),
    ("YAML", 1..=1, |call| {
        let mut text = yaml::to_yaml(call.value(0), yaml::Style::Usual, call.budget())?;
        text.push_str("\n");
        Ok(text.into())
    }),
    ("Table", 2..=2, |call| match call.map(0)?.at(call.str(1)?) {
        Some(Value {
            kind: Kind::Map(map, _),
            mark,
        }) => Ok(Value {
            kind: Kind::Map(map, MapType::Values),
            mark,
        }),
        _ => Err(call.error(format!("{:?} is not a table", call.str(1)?))),
    }),
    ("PathValue", 2..=2, |call| {
        match call.map(0)?.at(call.str(1)?) {
            Some(value) if value.as_map().is_none() => Ok(value),
            _ => Err(call.error(format!("{:?} is not a value", call.str(1)?))),
        }
    }),
];

const API_VERSIONS: &[Function] = &[("Has", 2..=2, |call| {
    let wanted = call.str(1)?;
    Ok(call
        .list(0)?
        .iter()
        .any(|known| known.as_str() == Some(wanted))
        .into())
})];

const KUBE_VERSION: &[Function] = &[
    ("String", 1..=1, |call| Ok(call.printed(0)?.into())),
    ("GitVersion", 1..=1, |call| Ok(field(call, "Version"))),
];

const VERSION: &[Function] = &[
    ("Major", 1..=1, |call| {
        Ok(Value::int64(version(call, 0)?.0.major as i64))
    }),
    ("Minor", 1..=1, |call| {
        Ok(Value::int64(version(call, 0)?.0.minor as i64))
    }),
    ("Patch", 1..=1, |call| {
        Ok(Value::int64(version(call, 0)?.0.patch as i64))
    }),
    ("Prerelease", 1..=1, |call| {
        Ok(version(call, 0)?.0.pre.as_str().into())
    }),
    ("Metadata", 1..=1, |call| {
        Ok(version(call, 0)?.0.build.as_str().into())
    }),
    ("String", 1..=1, |call| Ok(call.printed(0)?.into())),
    ("Original", 1..=1, |call| Ok(field(call, "original"))),
    ("IncMajor", 1..=1, |call| {
        increment(call, |old| [old.major.wrapping_add(1), 0, 0])
    }),
    ("IncMinor", 1..=1, |call| {
        increment(call, |old| [old.major, old.minor.wrapping_add(1), 0])
    }),
    // What follows a prerelease is its own release.
    ("IncPatch", 1..=1, |call| {
        increment(call, |old| {
            [
                old.major,
                old.minor,
                old.patch.wrapping_add(old.pre.is_empty().into()),
            ]
        })
    }),
    ("Compare", 2..=2, |call| Ok(Value::int(compare(call)?))),
    ("LessThan", 2..=2, |call| Ok((compare(call)? < 0).into())),
    ("LessThanEqual", 2..=2, |call| {
        Ok((compare(call)? <= 0).into())
    }),
    ("GreaterThan", 2..=2, |call| Ok((compare(call)? > 0).into())),
    ("GreaterThanEqual", 2..=2, |call| {
        Ok((compare(call)? >= 0).into())
    }),
    ("Equal", 2..=2, |call| Ok((compare(call)? == 0).into())),
];

const TIME: &[Function] = &[
    ("UTC", 1..=1, |call| Ok(call.value(0).clone())),
    ("Local", 1..=1, |call| Ok(call.value(0).clone())),
    ("String", 1..=1, |call| Ok(call.printed(0)?.into())),
    ("Unix", 1..=1, |call| Ok(Value::int64(seconds(call)))),
    ("UnixMilli", 1..=1, |call| {
        Ok(Value::int64(seconds(call).wrapping_mul(1_000)))
    }),
    ("UnixNano", 1..=1, |call| {
        Ok(Value::int64(seconds(call).wrapping_mul(1_000_000_000)))
    }),
    ("Year", 1..=1, |call| {
        Ok(Value::int(
            time::format(seconds(call), "2006").parse().unwrap_or(0),
        ))
    }),
    ("Format", 2..=2, |call| {
        call.budget().step(call.str(1)?.len())?;
        Ok(time::format(seconds(call), call.str(1)?).into())
    }),
];

fn files(call: &Call) -> Map {
    call.value(0).as_map().cloned().unwrap_or_default()
}

fn file(call: &Call) -> Result<Rc<Text>> {
    match files(call).get(call.str(1)?).map(|file| file.kind) {
        Some(Kind::Bytes(text)) => Ok(text),
        _ => Ok(Rc::default()),
    }
}

fn glob(call: &Call) -> Result<Value> {
    let (pattern, files) = (call.str(1)?, files(call).entries());
    call.budget()
        .step((pattern.len() + 1).saturating_mul(files.len() + 1))?;
    // Helm takes a broken pattern to match everything.
    let glob = Glob::extended(pattern);
    let matches = files
        .into_iter()
        .filter(|(path, _)| glob.as_ref().is_none_or(|glob| glob.matches(path)));
    Ok(Kind::Map(matches.collect(), MapType::Files).into())
}

fn files_as_yaml(call: &Call, encode: fn(&str) -> String) -> Result<Value> {
    let by_name = Map::default();
    for (path, file) in files(call).entries() {
        if let Kind::Bytes(text) = &file.kind {
            call.budget().allocate(text.len() + size_of::<Value>())?;
            by_name.insert(path.rsplit('/').next().unwrap_or_default(), encode(text));
        }
    }
    Ok(yaml::to_yaml(&by_name.into(), yaml::Style::Usual, call.budget())?.into())
}

fn version(call: &Call, index: usize) -> Result<Version> {
    match &call.value(index).kind {
        Kind::Struct(value) if value.of == StructType::Version => {
            Version::parse(&call.printed(index)?)
                .ok_or_else(|| Error::execution("invalid semantic version"))
        }
        _ => Err(call.wrong_type(index, "*semver.Version")),
    }
}

fn field(call: &Call, name: &str) -> Value {
    match &call.value(0).kind {
        Kind::Struct(value) => value.field(name).cloned().unwrap_or_default(),
        _ => Value::default(),
    }
}

fn increment(call: &Call, next: fn(&semver::Version) -> [u64; 3]) -> Result<Value> {
    let [major, minor, patch] = next(&version(call, 0)?.0);
    let next = Version(semver::Version::new(major, minor, patch));
    let has_prefix = field(call, "original")
        .as_str()
        .is_some_and(|original| original.starts_with('v'));
    Ok(next.to_value(&format!("{}{next}", if has_prefix { "v" } else { "" })))
}

fn compare(call: &Call) -> Result<i64> {
    Ok(version(call, 0)?.compare(&version(call, 1)?) as i64)
}

fn seconds(call: &Call) -> i64 {
    match call.value(0).kind {
        Kind::Time(seconds) => seconds,
        _ => time::NOW,
    }
}
