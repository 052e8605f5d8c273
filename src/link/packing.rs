//! The value of `share`: a version, a dot, and more parameters as zlib in base64url.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::{Fault, Params};

const VERSION: &str = "1";

/// The most characters in a packed value. Browsers take more, but little else does.
pub const MAX_PACKED: usize = 100_000;

/// The most bytes that it may unpack to.
const MAX_UNPACKED: usize = 4_000_000;

pub fn pack(params: &Params) -> Result<String, Fault> {
    let text = params.for_packing();
    let packed = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(text.as_bytes(), 9));
    if text.len() > MAX_UNPACKED || packed.len() > MAX_PACKED {
        return Err(Fault::TooLong);
    }
    Ok([VERSION, ".", &packed].concat())
}

pub fn unpack(value: &str) -> Result<Params, Fault> {
    let (version, packed) = value.split_once('.').ok_or(Fault::Damaged)?;
    if version != VERSION {
        return Err(if version.parse::<u32>().is_ok() {
            Fault::Newer
        } else {
            Fault::Damaged
        });
    }
    // Mail breaks long lines, and a sentence may leave its full stop on the end.
    let packed: String = packed
        .chars()
        .filter(|&c| c.is_ascii_alphanumeric() || c == '-' || c == '_')
        .collect();
    if packed.len() > MAX_PACKED {
        return Err(Fault::TooLong);
    }
    let compressed = URL_SAFE_NO_PAD.decode(packed).map_err(|_| Fault::Damaged)?;
    match decompress_to_vec_zlib_with_limit(&compressed, MAX_UNPACKED) {
        Ok(bytes) => Ok(Params::parse(
            str::from_utf8(&bytes).map_err(|_| Fault::Damaged)?,
        )),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(Fault::TooLong),
        Err(_) => Err(Fault::Damaged),
    }
}
