//! From the texts that a link would have to YAML.

use crate::engine::read::syntax::yaml_string;
use crate::link::Params;
use crate::link::settings::split_items;
use crate::link::shape::Shape;

const HEADING: &str = "# .podfit.yaml: podfit reads it in this folder and in those below.\n";

pub fn document(params: &Params, shape: &Shape) -> String {
    let mut yaml = HEADING.to_owned();
    for line in lines(&params.for_packing(), shape) {
        yaml += &line;
        yaml.push('\n');
    }
    yaml
}

fn lines(text: &str, shape: &Shape) -> Vec<String> {
    let mut all = Vec::new();
    match shape {
        Shape::Count(_) | Shape::Flag => all.push(text.to_owned()),
        Shape::Text | Shape::Choice(_) | Shape::Checked(..) => all.push(yaml_string(text).into()),
        Shape::Entry(value) => {
            let (key, text) = text.rsplit_once(':').unwrap_or_default();
            add_entry(&mut all, key, text, value);
        }
        Shape::Record { fields, .. } => {
            let params = Params::parse(text);
            for (key, shape) in fields {
                if let Some(text) = params.get(key) {
                    add_entry(&mut all, key, text, shape);
                }
            }
        }
        Shape::List(item) => {
            for text in split_items(text) {
                for (index, line) in lines(&text, item).iter().enumerate() {
                    let lead = match index {
                        _ if shape.entries().is_some() => "",
                        0 => "- ",
                        _ => "  ",
                    };
                    all.push(format!("{lead}{line}"));
                }
            }
        }
    }
    all
}

fn add_entry(all: &mut Vec<String>, key: &str, text: &str, shape: &Shape) {
    let (key, value) = (yaml_string(key), lines(text, shape));
    if matches!(shape, Shape::List(_) | Shape::Record { .. }) {
        all.push(format!("{key}:"));
        all.extend(value.iter().map(|line| format!("  {line}")));
    } else {
        all.push(format!("{key}: {}", value.concat()));
    }
}
