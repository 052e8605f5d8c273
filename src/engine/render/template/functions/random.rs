//! Stand-ins for random strings, passwords, keys and certificates.
//!
//! They have the shape of the real thing and are the same in every render. None is fit for use.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::engine::render::template::error::Result;
use crate::engine::render::template::runtime::{Call, Function};
use crate::engine::render::template::value::{Struct, StructType, Value};

const ALPHANUMERIC: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
const LETTERS: &str = ALPHANUMERIC.split_at(52).0;
const DIGITS: &str = ALPHANUMERIC.split_at(52).1;
const HEX_DIGITS: &str = "0123456789abcdef";

pub const FUNCTIONS: &[Function] = &[
    ("randAlphaNum", 1..=1, |call| {
        random_string(call, ALPHANUMERIC)
    }),
    ("randAscii", 1..=1, |call| random_string(call, ALPHANUMERIC)),
    ("randAlpha", 1..=1, |call| random_string(call, LETTERS)),
    ("randNumeric", 1..=1, |call| random_string(call, DIGITS)),
    ("randBytes", 1..=1, |call| {
        Ok(BASE64_STANDARD
            .encode(draw(call, call.count(0)?, ALPHANUMERIC)?)
            .into())
    }),
    ("randInt", 2..=2, |call| {
        let (least, end) = (call.int(0)?, call.int(1)?);
        if end <= least {
            return Err(call.error("invalid argument to Intn"));
        }
        Ok(Value::int(least.wrapping_add_unsigned(
            call.runtime.random(end.abs_diff(least)),
        )))
    }),
    ("shuffle", 1..=1, |call| {
        Ok(call.str(0)?.chars().rev().collect::<String>().into())
    }),
    ("uuidv4", 0..=0, |call| {
        let hex = |count| draw(call, count, HEX_DIGITS);
        Ok(format!(
            "{}-{}-4{}-8{}-{}",
            hex(8)?,
            hex(4)?,
            hex(3)?,
            hex(3)?,
            hex(12)?
        )
        .into())
    }),
    ("bcrypt", 1..=1, |call| password_hash(call).map(Value::from)),
    ("htpasswd", 2..=2, |call| {
        Ok(format!("{}:{}", call.str(0)?, password_hash(call)?).into())
    }),
    ("derivePassword", 5..=5, |call| {
        draw(call, 14, ALPHANUMERIC).map(Value::from)
    }),
    ("encryptAES", 2..=2, |call| match call.str(1)?.len() {
        0 => Ok("".into()),
        length => Ok(BASE64_STANDARD
            .encode(draw(call, length / 16 * 16 + 32, ALPHANUMERIC)?)
            .into()),
    }),
    ("genPrivateKey", 1..=1, |call| pem(call, "PRIVATE KEY")),
    ("genCA", 2..=2, certificate),
    ("genCAWithKey", 3..=3, certificate),
    ("genSelfSignedCert", 4..=4, certificate),
    ("genSelfSignedCertWithKey", 5..=5, certificate),
    ("genSignedCert", 5..=5, certificate),
    ("genSignedCertWithKey", 6..=6, certificate),
    ("buildCustomCert", 2..=2, certificate),
];

fn draw(call: &Call, count: usize, alphabet: &str) -> Result<String> {
    call.budget().step(count / 8)?;
    let pick =
        |_| char::from(alphabet.as_bytes()[call.runtime.random(alphabet.len() as u64) as usize]);
    Ok((0..count).map(pick).collect())
}

fn random_string(call: &Call, alphabet: &str) -> Result<Value> {
    let count = if call.int(0)? < 0 { 0 } else { call.count(0)? };
    draw(call, count, alphabet).map(Value::from)
}

fn password_hash(call: &Call) -> Result<String> {
    Ok(format!("$2a$10${}", draw(call, 53, ALPHANUMERIC)?))
}

fn pem(call: &Call, label: &str) -> Result<Value> {
    Ok(format!(
        "-----BEGIN {label}-----\n{}\n-----END {label}-----\n",
        draw(call, 64, ALPHANUMERIC)?
    )
    .into())
}

fn certificate(call: &Call) -> Result<Value> {
    call.budget().allocate(1024)?;
    let fields = vec![
        ("Cert", pem(call, "CERTIFICATE")?),
        ("Key", pem(call, "RSA PRIVATE KEY")?),
    ];
    Ok(Struct {
        of: StructType::Certificate,
        fields,
        string: None,
    }
    .into())
}
