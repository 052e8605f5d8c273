//! Paths and URLs.

use crate::engine::render::template::error::{Error, Result};
use crate::engine::render::template::runtime::{Call, Function};
use crate::engine::render::template::value::{Map, Value};

pub const FUNCTIONS: &[Function] = &[
    ("base", 1..=1, |call| {
        let path = call.str(0)?;
        let name = path.split('/').rfind(|name| !name.is_empty());
        Ok(name
            .unwrap_or(if path.is_empty() { "." } else { "/" })
            .into())
    }),
    ("dir", 1..=1, |call| {
        Ok(clean(call.str(0)?.trim_end_matches(|character| character != '/')).into())
    }),
    ("clean", 1..=1, |call| Ok(clean(call.str(0)?).into())),
    ("ext", 1..=1, |call| {
        let name = call.str(0)?.rsplit('/').next().unwrap_or_default();
        Ok(name.rfind('.').map_or("", |dot| &name[dot..]).into())
    }),
    ("isAbs", 1..=1, |call| {
        Ok(call.str(0)?.starts_with('/').into())
    }),
    ("urlParse", 1..=1, parse_url),
    ("urlJoin", 1..=1, join_url),
];

/// Go's `path.Clean`.
fn clean(path: &str) -> String {
    let is_absolute = path.starts_with('/');
    let mut names = Vec::new();
    for name in path.split('/') {
        match name {
            "" | "." => {}
            ".." if names.last().is_some_and(|last| *last != "..") => drop(names.pop()),
            ".." if is_absolute => {}
            _ => names.push(name),
        }
    }
    match (is_absolute, names.join("/")) {
        (true, joined) => format!("/{joined}"),
        (false, joined) if joined.is_empty() => ".".into(),
        (false, joined) => joined,
    }
}

/// As Go's `url.Parse`, which takes relative URLs too and changes little.
fn parse_url(call: &Call) -> Result<Value> {
    let url = call.str(0)?;
    call.budget().allocate(2 * url.len())?;
    let (rest, fragment) = url.split_once('#').unwrap_or((url, ""));
    let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
    let is_scheme = |name: &str| {
        name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte))
    };
    let (scheme, rest) = rest
        .split_once(':')
        .filter(|(name, _)| is_scheme(name))
        .unwrap_or(("", rest));
    let (authority, path, opaque) = match rest.strip_prefix("//") {
        Some(rest) => {
            let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
            (authority, path, "")
        }
        None if !scheme.is_empty() && !rest.starts_with('/') => ("", "", rest),
        None => ("", rest, ""),
    };
    let (user, host) = authority.rsplit_once('@').unwrap_or(("", authority));
    let has_port = |(_, port): &(&str, &str)| port.bytes().all(|byte| byte.is_ascii_digit());
    let hostname = host
        .rsplit_once(':')
        .filter(has_port)
        .map_or(host, |(name, _)| name);
    let fields = [
        ("scheme", scheme.to_ascii_lowercase()),
        ("host", host.into()),
        ("hostname", hostname.trim_matches(['[', ']']).into()),
        (
            "path",
            unescape(path).ok_or_else(|| call.error("invalid URL escape"))?,
        ),
        ("query", query.into()),
        ("opaque", opaque.into()),
        (
            "fragment",
            unescape(fragment).ok_or_else(|| call.error("invalid URL escape"))?,
        ),
        ("userinfo", user.into()),
    ];
    Ok(fields
        .into_iter()
        .map(|(name, value)| (name, value.into()))
        .collect::<Map>()
        .into())
}

fn unescape(text: &str) -> Option<String> {
    let mut parts = text.split('%');
    let mut bytes = parts.next()?.as_bytes().to_vec();
    for part in parts {
        let (digits, rest) = part.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

fn join_url(call: &Call) -> Result<Value> {
    let parts = call.map(0)?;
    let part = |name: &str, before: &str, after: &str| match parts.get(name) {
        None => Ok(String::new()),
        Some(value) => match value.as_str() {
            Some("") => Ok(String::new()),
            Some(text) => Ok([before, text, after].concat()),
            None => Err(call.error(format!(
                "unable to parse {name} key, must be of type string"
            ))),
        },
    };
    let (scheme, opaque, path) = (
        part("scheme", "", ":")?,
        part("opaque", "", "")?,
        part("path", "", "")?,
    );
    let authority = part("userinfo", "", "@")? + &part("host", "", "")?;
    let fragment = part("fragment", "#", "")?;
    let needs_escaping =
        |byte: u8| !byte.is_ascii_alphanumeric() && !b"-_.~$&+,/:;=@".contains(&byte);
    if path
        .bytes()
        .chain(fragment.bytes().skip(1))
        .any(needs_escaping)
    {
        return Err(Error::unsupported(format!(
            "urlJoin {:?}",
            path + &fragment
        )));
    }
    let middle = if !opaque.is_empty() {
        opaque
    } else if authority.is_empty() && (scheme.is_empty() || path.is_empty()) {
        path
    } else if authority.is_empty() || path.is_empty() || path.starts_with('/') {
        format!("//{authority}{path}")
    } else {
        format!("//{authority}/{path}")
    };
    Ok([scheme, middle, part("query", "?", "")?, fragment]
        .concat()
        .into())
}
