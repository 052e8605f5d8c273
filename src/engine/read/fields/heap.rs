//! The heap settings of the JVM, Go and Node.js, in a container's environment and command line.

use super::measured::reading;
use crate::engine::model::{Heap, HeapRuntime, HeapSize, Span};
use crate::engine::quantity::Quantity;
use crate::engine::read::syntax::Node;

const GO_FLAG: &str = "GOMEMLIMIT=";

const FLAGS: [(&str, Parameter); 11] = [
    ("-Xmx", Parameter::MaxHeap),
    ("-XX:MaxHeapSize=", Parameter::MaxHeap),
    ("-Xms", Parameter::InitialHeap),
    ("-XX:InitialHeapSize=", Parameter::InitialHeap),
    ("-XX:MinHeapSize=", Parameter::InitialHeap),
    ("-XX:MaxRAM=", Parameter::MaxRam),
    (Heap::PERCENTAGE, Parameter::MaxRamPercentage),
    ("--max-old-space-size=", Parameter::OldSpace),
    ("--max_old_space_size=", Parameter::OldSpace),
    ("--max-semi-space-size=", Parameter::SemiSpace),
    ("--max_semi_space_size=", Parameter::SemiSpace),
];

/// What a flag sets. Several spellings set the same one.
#[derive(Clone, Copy, PartialEq)]
enum Parameter {
    MaxHeap,
    InitialHeap,
    MaxRam,
    MaxRamPercentage,
    OldSpace,
    SemiSpace,
    GoLimit,
}

/// The order in which a runtime takes its options. The later wins, whatever the order of `env`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    /// `JAVA_TOOL_OPTIONS`, `NODE_OPTIONS` and `GOMEMLIMIT`.
    Environment,
    /// `JDK_JAVA_OPTIONS`, which the launcher puts before the arguments.
    Launcher,
    /// `JAVA_OPTS` and its like, which a start script puts on the command line.
    Script,
    Arguments,
    /// `_JAVA_OPTIONS`.
    Override,
}

/// Where some text stands.
#[derive(Clone, Copy)]
enum Site<'a> {
    Scalar(Node<'a>),
    /// Nothing there can be edited.
    Fixed(Span),
}

struct Flag<'a> {
    parameter: Parameter,
    precedence: Precedence,
    /// The variable that holds it; empty for an argument.
    variable: &'a str,
    heap: Heap,
}

/// How far the command line has been read. What follows the program goes to it, not its runtime.
#[derive(Clone, Copy, Default, PartialEq)]
enum CommandLine {
    #[default]
    RuntimeOptions,
    /// The next word is a module that Node.js loads first, and not yet the program.
    Preload,
    /// After `-jar`, the first word that is no option is the program.
    AfterJarOption,
    ProgramArguments,
}

#[derive(Default)]
struct Flags<'a> {
    found: Vec<Flag<'a>>,
    command_line: CommandLine,
}

/// The setting that takes effect.
pub fn heap(container: Node) -> Option<Box<Heap>> {
    let mut flags = Flags::default();
    for variable in container.get("env").items() {
        let name = variable.get("name").text().unwrap_or_default();
        // Of two variables with one name, the container sees only the later.
        flags.found.retain(|flag| flag.variable != name);
        let value = variable.get("value");
        if let Some(text) = value.text() {
            flags.read_variable(name, text, Site::Scalar(value));
        } else if name == "GOMEMLIMIT"
            && let Some(heap) = go_limit_from_field(variable)
        {
            flags.add_go_limit(heap);
        }
    }
    for word in container
        .get("command")
        .items()
        .chain(container.get("args").items())
    {
        flags.read_argument(word.text().unwrap_or_default(), Site::Scalar(word));
    }
    flags.effective().map(Box::new)
}

/// The same, among the lines that `kubectl describe` prints for a container.
pub fn described_heap(lines: &mut dyn Iterator<Item = (&str, Span)>) -> Option<Box<Heap>> {
    let mut flags = Flags::default();
    for (line, span) in lines {
        match line.split_once(": ") {
            Some((name, value)) => flags.read_variable(name, value.trim(), Site::Fixed(span)),
            None => flags.read_argument(line, Site::Fixed(span)),
        }
    }
    flags.effective().map(Box::new)
}

impl<'a> Flags<'a> {
    fn read_variable(&mut self, name: &'a str, value: &str, site: Site) {
        if name == "GOMEMLIMIT" && is_literal(value) {
            self.add_go_limit(parse(Parameter::GoLimit, GO_FLAG, value, site));
        }
        if !may_hold_flag(value) {
            return;
        }
        let precedence = match name {
            "JAVA_TOOL_OPTIONS" | "NODE_OPTIONS" => Precedence::Environment,
            "JDK_JAVA_OPTIONS" => Precedence::Launcher,
            "_JAVA_OPTIONS" => Precedence::Override,
            _ => Precedence::Script,
        };
        for word in words(value) {
            self.read_word(word, site, precedence, name);
        }
    }

    fn read_argument(&mut self, argument: &str, site: Site) {
        // A long script is split into words only if it is worth it.
        if argument.contains(' ') && !may_hold_flag(argument) {
            return;
        }
        for word in words(argument) {
            self.command_line = self.command_line.after(word);
            let is_assignment = word.contains("=-");
            if self.command_line != CommandLine::ProgramArguments || is_assignment {
                self.read_word(word, site, Precedence::Arguments, "");
            }
        }
    }

    fn read_word(&mut self, word: &str, site: Site, precedence: Precedence, variable: &'a str) {
        // A script's `JAVA_OPTS=-Xmx1g` is one word.
        let word = word.find("=-").map_or(word, |at| &word[at + 1..]);
        for (flag, parameter) in FLAGS {
            if let Some(value) = word.strip_prefix(flag)
                && is_literal(value)
            {
                self.found.push(Flag {
                    parameter,
                    precedence,
                    variable,
                    heap: parse(parameter, flag, value, site),
                });
            }
        }
    }

    fn add_go_limit(&mut self, heap: Heap) {
        self.found.push(Flag {
            parameter: Parameter::GoLimit,
            precedence: Precedence::Environment,
            variable: "GOMEMLIMIT",
            heap,
        });
    }

    /// The flag that decides a parameter. To the JVM and Node.js, 0 means their default.
    fn winner(&self, parameter: Parameter) -> Option<Heap> {
        let flags = self.found.iter().filter(|flag| flag.parameter == parameter);
        let heap = &flags.max_by_key(|flag| flag.precedence)?.heap;
        if heap.size == HeapSize::Fixed(Quantity::ZERO) && parameter != Parameter::GoLimit {
            return None;
        }
        Some(heap.clone())
    }

    fn effective(&self) -> Option<Heap> {
        // A runtime exits on a malformed flag, even on one that a later flag would override.
        let mut all = self.found.iter().map(|flag| &flag.heap);
        if let Some(malformed) = all.find(|heap| heap.size == HeapSize::Malformed) {
            return Some(malformed.clone());
        }
        let strongest = self.found.iter().max_by_key(|flag| flag.precedence)?;
        match strongest.heap.runtime {
            HeapRuntime::Jvm => self.jvm_heap(),
            HeapRuntime::Go => self.winner(Parameter::GoLimit),
            HeapRuntime::NodeJs => Some(Heap {
                semi_space: self
                    .winner(Parameter::SemiSpace)
                    .and_then(|flag| flag.fixed_size()),
                ..self.winner(Parameter::OldSpace)?
            }),
        }
    }

    /// A size beats a percentage, wherever each stands.
    fn jvm_heap(&self) -> Option<Heap> {
        let initial = self.winner(Parameter::InitialHeap);
        let percentage = self.winner(Parameter::MaxRamPercentage);
        let maximum = if let Some(size) = self.winner(Parameter::MaxHeap) {
            size
        } else if let Some(ram) = self.winner(Parameter::MaxRam) {
            let percent = match percentage.map(|flag| flag.size) {
                Some(HeapSize::Percent(percent)) => Some(percent),
                _ => None,
            };
            let size = HeapSize::ShareOfRam {
                ram: ram.fixed_size()?,
                percent,
            };
            Heap { size, ..ram }
        } else if let Some(percentage) = percentage {
            percentage
        } else {
            let initial = initial?;
            let size = HeapSize::AtLeast(initial.fixed_size()?);
            return Some(Heap { size, ..initial });
        };
        Some(Heap {
            initial: initial.map(Box::new),
            ..maximum
        })
    }
}

impl CommandLine {
    fn after(self, word: &str) -> CommandLine {
        let is_script = || {
            [".js", ".mjs", ".cjs"]
                .iter()
                .any(|ending| word.ends_with(ending))
        };
        match (self, word.rsplit('/').next().unwrap_or(word)) {
            (_, "java" | "node" | "&&" | "||") | (CommandLine::Preload, _) => {
                CommandLine::RuntimeOptions
            }
            (CommandLine::RuntimeOptions, "-r" | "--require" | "--import") => CommandLine::Preload,
            (CommandLine::AfterJarOption, _) if !word.starts_with('-') => {
                CommandLine::ProgramArguments
            }
            (CommandLine::RuntimeOptions, "-jar") => CommandLine::AfterJarOption,
            _ if !word.starts_with('-') && is_script() => CommandLine::ProgramArguments,
            _ => self,
        }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| c.is_whitespace() || "\"';,\\".contains(c));
    words.filter(|word| !word.is_empty())
}

/// It runs on every variable of every pod, where setting up `str::contains` would cost more than
/// the search.
fn may_hold_flag(text: &str) -> bool {
    let mut rest = text.as_bytes();
    while let [_, after @ ..] = rest {
        if matches!(rest, [b'-', b'X', ..] | [b'-', b'-', b'm', b'a', b'x', ..]) {
            return true;
        }
        rest = after;
    }
    false
}

/// It is not left to a variable or a template.
fn is_literal(value: &str) -> bool {
    value.starts_with(|c: char| c.is_ascii_digit())
        && value
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b'.')
}

/// `GOMEMLIMIT` set to the container's memory limit, in bytes.
fn go_limit_from_field(variable: Node) -> Option<Heap> {
    let field = variable.at(&["valueFrom", "resourceFieldRef"]);
    let is_bytes = matches!(field.get("divisor").text(), None | Some("0" | "1"));
    if !is_bytes || field.get("resource").str() != Some("limits.memory") {
        return None;
    }
    let site = Site::Fixed(field.span());
    Some(Heap {
        size: HeapSize::WholeLimit,
        ..parse(Parameter::GoLimit, GO_FLAG, "limits.memory", site)
    })
}

fn parse(parameter: Parameter, flag: &'static str, value: &str, site: Site) -> Heap {
    const JVM_UNITS: &[(&str, u32)] = &[("k", 10), ("m", 20), ("g", 30), ("t", 40), ("", 0)];
    const GO_UNITS: &[(&str, u32)] = &[
        ("KiB", 10),
        ("MiB", 20),
        ("GiB", 30),
        ("TiB", 40),
        ("B", 0),
        ("", 0),
    ];
    let (runtime, size) = match parameter {
        Parameter::GoLimit => (HeapRuntime::Go, size(value, GO_UNITS)),
        Parameter::OldSpace | Parameter::SemiSpace => {
            (HeapRuntime::NodeJs, size(value, &[("", 20)]))
        }
        Parameter::MaxRamPercentage => (HeapRuntime::Jvm, percentage(value)),
        _ => (
            HeapRuntime::Jvm,
            size(&value.to_ascii_lowercase(), JVM_UNITS),
        ),
    };
    let written_flag = if parameter == Parameter::GoLimit {
        ""
    } else {
        flag
    };
    let (span, editable) = site.find(written_flag, value);
    Heap {
        runtime,
        size,
        flag,
        value: value.to_owned(),
        span,
        editable,
        initial: None,
        semi_space: None,
    }
}

/// A whole number with one of `units`, each of which is a power of 2.
fn size(value: &str, units: &[(&str, u32)]) -> HeapSize {
    for (suffix, power) in units {
        if let Some(digits) = value.strip_suffix(suffix)
            && let Ok(number) = digits.parse::<u64>()
        {
            return HeapSize::Fixed(Quantity::from_bytes(i128::from(number) << power));
        }
    }
    HeapSize::Malformed
}

fn percentage(value: &str) -> HeapSize {
    let has_suffix = value.ends_with(|c: char| c.is_ascii_alphabetic());
    match reading(value) {
        Some(percent) if !has_suffix && percent <= Quantity::from_units(100) => {
            HeapSize::Percent(percent)
        }
        _ => HeapSize::Malformed,
    }
}

impl Site<'_> {
    /// Where `value` stands after `flag`, and whether a fix may edit it there.
    fn find(self, flag: &str, value: &str) -> (Span, bool) {
        let node = match self {
            Site::Scalar(node) => node,
            Site::Fixed(span) => return (span, false),
        };
        let whole = node.span();
        match node.written().rfind(&[flag, value].concat()) {
            Some(at) if !node.block().shared => {
                let start = whole.start.saturating_add((at + flag.len()) as u32);
                let end = start.saturating_add(value.len() as u32);
                (
                    Span {
                        start,
                        end,
                        ..whole
                    },
                    true,
                )
            }
            _ => (whole, false),
        }
    }
}
