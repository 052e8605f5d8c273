//! Numbers as Go reads and writes them.

/// `strconv.ParseInt` with base 0: a prefix gives the base, and a leading zero means octal.
pub fn parse_int(text: &str) -> Option<i64> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'o' | b'O', ..] => (8, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        [b'0', ..] => (8, unsigned),
        [b'1'..=b'9', ..] => (10, unsigned),
        _ => return None,
    };
    if digits.starts_with(['+', '-']) || digits.ends_with('_') || digits.contains("__") {
        return None;
    }
    let size = i128::from_str_radix(&digits.replace('_', ""), radix).ok()?;
    i64::try_from(if text.starts_with('-') { -size } else { size }).ok()
}

/// `strconv.ParseFloat`, which takes hexadecimal too: charts write a gibibyte as `0x1p30`.
pub fn parse_float(text: &str) -> Option<f64> {
    let Some((mantissa, exponent)) = text.split_once(['p', 'P']) else {
        return text.parse().ok();
    };
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    if !whole.contains(['x', 'X']) {
        return None;
    }
    let digits = parse_int(&[whole, fraction].concat())?;
    let exponent = i32::from(exponent.parse::<i16>().ok()?)
        - 4 * i32::from(u8::try_from(fraction.len()).ok()?);
    Some(digits as f64 * 2_f64.powi(exponent))
}

/// Go's `%e`. With no precision, it has the fewest digits that give the same number back.
pub fn scientific(number: f64, precision: Option<usize>) -> String {
    let (mantissa, exponent) = split_exponent(number, precision);
    format!("{mantissa}e{exponent:+03}")
}

/// Go's `%g`, which `%v` uses too: a million is `1e+06`.
pub fn general(number: f64, precision: Option<usize>) -> String {
    if !number.is_finite() {
        return not_finite(number).into();
    }
    let digits = precision.map(|digits| digits.max(1));
    let (mantissa, exponent) = split_exponent(number, digits.map(|digits| digits - 1));
    let mantissa = if mantissa.contains('.') {
        mantissa.trim_end_matches('0').trim_end_matches('.')
    } else {
        &mantissa
    };
    if exponent < -4 || exponent >= digits.unwrap_or(6) as i32 {
        return format!("{mantissa}e{exponent:+03}");
    }
    format!("{mantissa}e{exponent}")
        .parse()
        .unwrap_or(number)
        .to_string()
}

/// As `encoding/json` writes it: a million is `1000000`.
pub fn json(number: f64) -> String {
    if number == 0.0 || (1e-6..1e21).contains(&number.abs()) {
        return number.to_string();
    }
    let (mantissa, exponent) = split_exponent(number, None);
    format!("{mantissa}e{exponent:+}")
}

pub fn not_finite(number: f64) -> &'static str {
    match number {
        f64::INFINITY => "+Inf",
        f64::NEG_INFINITY => "-Inf",
        _ => "NaN",
    }
}

pub fn split_exponent(number: f64, precision: Option<usize>) -> (String, i32) {
    let written = match precision {
        Some(precision) => format!("{number:.precision$e}"),
        None => format!("{number:e}"),
    };
    let (mantissa, exponent) = written.split_once('e').unwrap_or((&written, "0"));
    (mantissa.into(), exponent.parse().unwrap_or(0))
}
