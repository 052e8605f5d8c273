//! Go's template language, with the functions that Sprig and Helm add to it.
//!
//! Every piece of the output carries a [`Mark`], which says where it came from. All work is charged
//! to a [`Budget`], so no template can hang, exhaust memory or overflow the stack.

mod budget;
mod decode;
mod error;
mod evaluate;
mod functions;
mod glob;
mod json;
mod lexer;
mod methods;
mod number;
mod parser;
mod print;
mod runtime;
mod syntax;
mod text;
mod time;
mod toml;
mod value;
mod version;
mod yaml;

pub use budget::Budget;
pub use decode::mark_of;
pub use error::{Error, Fault, Limit, Result};
pub use evaluate::Engine;
pub use glob::Glob;
pub use parser::parse;
pub use syntax::Parsed;
pub use text::{Mark, Text, TextRef};
pub use value::{Kind, ListType, Map, MapType, Struct, StructType, Value};
pub use version::{Constraints, Version};
