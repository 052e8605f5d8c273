//! The functions of Go, Sprig and Helm, by name.

mod builtin;
mod dates;
mod encodings;
mod lists;
mod maps;
mod math;
mod paths;
mod patterns;
mod random;
mod strings;
mod values;
mod words;

use std::sync::LazyLock;

use foldhash::HashMap;

use super::error::Error;
use super::runtime::{ANY, Function};

const GROUPS: [&[Function]; 13] = [
    builtin::FUNCTIONS,
    dates::FUNCTIONS,
    encodings::FUNCTIONS,
    lists::FUNCTIONS,
    maps::FUNCTIONS,
    math::FUNCTIONS,
    paths::FUNCTIONS,
    patterns::FUNCTIONS,
    random::FUNCTIONS,
    strings::FUNCTIONS,
    values::FUNCTIONS,
    words::FUNCTIONS,
    UNSUPPORTED,
];

/// Helm has these, so a template may name them. Calling one is an error.
const UNSUPPORTED: &[Function] = &[
    ("call", 0..=ANY, |call| Err(Error::unsupported(call.name))),
    ("decryptAES", 0..=ANY, |call| {
        Err(Error::unsupported(call.name))
    }),
    ("fromToml", 0..=ANY, |call| {
        Err(Error::unsupported(call.name))
    }),
];

/// Other names for a function. Most `must` forms differ only in how they report an error.
const ALIASES: &[(&str, &str)] = &[
    ("biggest", "max"),
    ("date_in_zone", "dateInZone"),
    ("date_modify", "dateModify"),
    ("must_date_modify", "mustDateModify"),
    ("mustAppend", "append"),
    ("mustChunk", "chunk"),
    ("mustCompact", "compact"),
    ("mustDeepCopy", "deepCopy"),
    ("mustFirst", "first"),
    ("mustHas", "has"),
    ("mustInitial", "initial"),
    ("mustLast", "last"),
    ("mustMerge", "merge"),
    ("mustMergeOverwrite", "mergeOverwrite"),
    ("mustPrepend", "prepend"),
    ("mustPush", "append"),
    ("mustRegexFind", "regexFind"),
    ("mustRegexFindAll", "regexFindAll"),
    ("mustRegexReplaceAll", "regexReplaceAll"),
    ("mustRegexReplaceAllLiteral", "regexReplaceAllLiteral"),
    ("mustRegexSplit", "regexSplit"),
    ("mustRest", "rest"),
    ("mustReverse", "reverse"),
    ("mustSlice", "slice"),
    ("mustToJson", "toJson"),
    ("mustToPrettyJson", "toPrettyJson"),
    ("mustToRawJson", "toRawJson"),
    ("mustToToml", "toToml"),
    ("mustToYaml", "toYaml"),
    ("mustUniq", "uniq"),
    ("mustWithout", "without"),
    ("osBase", "base"),
    ("osClean", "clean"),
    ("osDir", "dir"),
    ("osExt", "ext"),
    ("osIsAbs", "isAbs"),
    ("push", "append"),
    ("trimall", "trimAll"),
    ("tuple", "list"),
];

pub fn find(name: &str) -> Option<&'static Function> {
    static BY_NAME: LazyLock<HashMap<&str, &Function>> = LazyLock::new(|| {
        let mut by_name: HashMap<_, _> = GROUPS
            .into_iter()
            .flatten()
            .map(|function| (function.0, function))
            .collect();
        for (alias, name) in ALIASES {
            if let Some(function) = by_name.get(name).copied() {
                by_name.insert(alias, function);
            }
        }
        by_name
    });
    BY_NAME.get(name).copied()
}
