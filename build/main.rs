//! Turns the catalogues in `src/text` into one typed method per message, and one table per
//! language.

mod catalogue;
#[path = "../src/text/marks.rs"]
mod marks;
mod template;

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use catalogue::Entry;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for language in ["en", "fr", "zh"] {
        println!("cargo::rerun-if-changed=src/text/{language}");
    }
    let english = catalogue::read("en")?;
    let mut code = String::from("impl Language {\n");
    for (id, entry) in english.iter().enumerate() {
        code += &method(id, entry)?;
    }
    code += "}\n";

    let originals = english
        .iter()
        .map(|entry| template::compile(entry, entry))
        .collect::<Result<Vec<_>, _>>()?;
    let mut faults = Vec::new();
    code += &table("EN", &originals);
    for language in ["fr", "zh"] {
        code += &table(
            &language.to_uppercase(),
            &translate(language, &english, &originals, &mut faults)?,
        );
    }
    writeln!(
        code,
        "#[cfg(test)]\nconst TRANSLATION_FAULTS: &[&str] = &{faults:?};"
    )?;
    Ok(fs::write(
        Path::new(&env::var("OUT_DIR")?).join("messages.rs"),
        code,
    )?)
}

/// A message that is missing or wrong stays English, and fails a test and not the build.
fn translate(
    language: &str,
    english: &[Entry],
    originals: &[String],
    faults: &mut Vec<String>,
) -> Result<Vec<String>, String> {
    let mut entries = catalogue::read(language)?;
    let mut templates = Vec::new();
    for (source, original) in english.iter().zip(originals) {
        let translation = match entries.iter().position(|entry| entry.key == source.key) {
            Some(at) => template::compile(&entries.swap_remove(at), source),
            None => Err(format!(
                "{}: {} is not in {language}",
                source.place, source.key
            )),
        };
        templates.push(translation.unwrap_or_else(|fault| {
            faults.push(fault);
            original.clone()
        }));
    }
    faults.extend(
        entries
            .iter()
            .map(|entry| format!("{}: {} is not in English", entry.place, entry.key)),
    );
    Ok(templates)
}

fn method(id: usize, entry: &Entry) -> Result<String, String> {
    let (mut parameters, mut arguments) = (String::new(), String::new());
    for (name, kind) in &entry.parameters {
        let (rust_type, variant) = match kind.as_str() {
            "name" => ("&str", "Name"),
            "code" => ("&str", "Code"),
            "plain" => ("&str", "Plain"),
            "text" => ("&Phrase", "Text"),
            "count" => ("u64", "Count"),
            "decimal" => ("Decimal", "Decimal"),
            "cpu" => ("Quantity", "Cpu"),
            "bytes" => ("Quantity", "Bytes"),
            "amount" => ("(&str, Quantity)", "Amount"),
            "exact" => ("(&str, Quantity)", "Exact"),
            _ => {
                return Err(format!(
                    "{}: {kind} is no type of parameter; src/text/mod.rs lists them",
                    entry.place
                ));
            }
        };
        parameters += &format!(", {name}: {rust_type}");
        arguments += &format!("Argument::{variant}({name}), ");
    }
    let Entry { key, text, .. } = entry;
    // The wasm32 build finds the unused messages, and has no command line.
    let lint = if key.starts_with("cli_") {
        "#[allow(dead_code)]"
    } else {
        ""
    };
    Ok(format!(
        "/// `{text:?}`\n{lint}pub(crate) fn {key}(self{parameters}) -> Phrase {{ self.say({id}, &[{arguments}]) }}\n"
    ))
}

fn table(name: &str, templates: &[String]) -> String {
    let joined = templates.join(&marks::NEXT_MESSAGE.to_string());
    format!("static {name}: Catalogue = LazyLock::new(|| templates({joined:?}));\n")
}
