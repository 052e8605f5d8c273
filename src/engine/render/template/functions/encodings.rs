//! YAML, JSON, TOML, Base64 and hashes.

use base32ct::{Base32Upper, Encoding};
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};
use base64::prelude::{BASE64_STANDARD, Engine};
use sha1::Sha1;
use sha2::{Digest, Sha256, Sha512};

use crate::engine::render::template::decode::{from_json, from_yaml};
use crate::engine::render::template::error::Result;
use crate::engine::render::template::json::{self, to_json};
use crate::engine::render::template::print::hex;
use crate::engine::render::template::runtime::{Call, Function};
use crate::engine::render::template::toml::to_toml;
use crate::engine::render::template::value::{Kind, Map, Value};
use crate::engine::render::template::yaml::{self, to_yaml};

/// Go does not mind spare bits in the last character.
const BASE64_AS_GO_READS: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true),
);

pub const FUNCTIONS: &[Function] = &[
    ("toYaml", 1..=1, |call| {
        to_yaml(call.value(0), yaml::Style::Usual, call.budget()).map(Value::from)
    }),
    ("toYamlPretty", 1..=1, |call| {
        to_yaml(call.value(0), yaml::Style::Pretty, call.budget()).map(Value::from)
    }),
    ("toJson", 1..=1, |call| {
        to_json(call.value(0), json::Style::Compact, call.budget()).map(Value::from)
    }),
    ("toRawJson", 1..=1, |call| {
        to_json(call.value(0), json::Style::Raw, call.budget()).map(Value::from)
    }),
    ("toPrettyJson", 1..=1, |call| {
        to_json(call.value(0), json::Style::Pretty, call.budget()).map(Value::from)
    }),
    ("toToml", 1..=1, |call| {
        to_toml(call.value(0), call.budget()).map(Value::from)
    }),
    ("fromYaml", 1..=1, |call| {
        Ok(as_map(
            from_yaml(call.text(0)?, call.budget())?,
            YAML_PREFIX,
        ))
    }),
    ("fromYamlArray", 1..=1, |call| {
        Ok(as_list(
            from_yaml(call.text(0)?, call.budget())?,
            YAML_PREFIX,
        ))
    }),
    ("fromJson", 1..=1, |call| {
        Ok(as_map(from_json(call.text(0)?, call.budget())?, ""))
    }),
    ("fromJsonArray", 1..=1, |call| {
        Ok(as_list(from_json(call.text(0)?, call.budget())?, ""))
    }),
    ("mustFromJson", 1..=1, |call| {
        from_json(call.text(0)?, call.budget())?.map_err(|sentence| call.error(sentence))
    }),
    ("b64enc", 1..=1, |call| {
        Ok(BASE64_STANDARD.encode(call.str(0)?).into())
    }),
    ("b32enc", 1..=1, |call| {
        Ok(Base32Upper::encode_string(call.str(0)?.as_bytes()).into())
    }),
    ("b64dec", 1..=1, |call| {
        Ok(decoded(
            BASE64_AS_GO_READS.decode(on_one_line(call)?).ok(),
            "base64",
        ))
    }),
    ("b32dec", 1..=1, |call| {
        Ok(decoded(
            Base32Upper::decode_vec(&on_one_line(call)?).ok(),
            "base32",
        ))
    }),
    ("sha1sum", 1..=1, |call| {
        Ok(hex(&Sha1::digest(call.str(0)?)).into())
    }),
    ("sha256sum", 1..=1, |call| {
        Ok(hex(&Sha256::digest(call.str(0)?)).into())
    }),
    ("sha512sum", 1..=1, |call| {
        Ok(hex(&Sha512::digest(call.str(0)?)).into())
    }),
    ("adler32sum", 1..=1, |call| {
        Ok(adler2::adler32_slice(call.str(0)?.as_bytes())
            .to_string()
            .into())
    }),
];

const YAML_PREFIX: &str = "error unmarshaling JSON: while decoding JSON: ";

/// Helm returns an error as the map's key `Error`, which charts test for.
fn as_map(decoded: std::result::Result<Value, String>, prefix: &str) -> Value {
    let sentence = match decoded {
        Ok(value) if value.as_map().is_some() => return value,
        Ok(value) if value.is_nil() => return Map::default().into(),
        Ok(value) => mismatch(&value, "map[string]interface {}", prefix),
        Err(sentence) => sentence,
    };
    Map::from_iter([("Error", sentence.into())]).into()
}

/// Helm returns an error as the list's only item.
fn as_list(decoded: std::result::Result<Value, String>, prefix: &str) -> Value {
    let sentence = match decoded {
        Ok(value) if value.as_list().is_some() => return value,
        Ok(value) if value.is_nil() => return Value::list(Vec::new()),
        Ok(value) => mismatch(&value, "[]interface {}", prefix),
        Err(sentence) => sentence,
    };
    Value::list(vec![sentence.into()])
}

fn mismatch(value: &Value, wanted: &str, prefix: &str) -> String {
    let found = match value.kind {
        Kind::Map(..) => "object",
        Kind::List(..) => "array",
        Kind::Float(_) => "number",
        _ => value.type_name(),
    };
    format!("{prefix}json: cannot unmarshal {found} into Go value of type {wanted}")
}

fn on_one_line(call: &Call) -> Result<String> {
    Ok(call.str(0)?.replace(['\r', '\n'], ""))
}

/// Sprig returns an error's sentence as if it were the result.
fn decoded(bytes: Option<Vec<u8>>, encoding: &str) -> Value {
    match bytes {
        Some(bytes) => String::from_utf8_lossy(&bytes).into_owned().into(),
        None => format!("illegal {encoding} data at input byte 0").into(),
    }
}
