//! A parsed template.

use std::ops::Range;
use std::rc::Rc;

use super::runtime::Function;
use super::text::{Mark, Text};
use super::value::Value;

/// One file, or one string given to `tpl`.
pub struct Parsed {
    pub body: Rc<Template>,
    /// Its `define` and `block` actions.
    pub definitions: Vec<(Rc<str>, Rc<Template>)>,
}

pub struct Template {
    pub source: Rc<Text>,
    pub nodes: Vec<Node>,
}

impl Template {
    /// Such a template does not replace an earlier one of the same name.
    pub fn is_blank(&self) -> bool {
        self.nodes.iter().all(|node| match node {
            Node::Text(range) => self.source[range.clone()].trim().is_empty(),
            _ => false,
        })
    }
}

pub enum Node {
    /// A range of the source.
    Text(Range<usize>),
    Action(Pipeline),
    /// `if` or `with`, and each `else if` or `else with` after it.
    Branch(Vec<Branch>, Vec<Node>),
    Range {
        over: Pipeline,
        body: Vec<Node>,
        otherwise: Vec<Node>,
    },
    Template {
        name: Rc<str>,
        data: Option<Pipeline>,
        mark: Mark,
    },
    Break,
    Continue,
}

pub struct Branch {
    pub condition: Pipeline,
    /// It is a `with`, whose body has the condition's value as its dot.
    pub sets_dot: bool,
    pub body: Vec<Node>,
}

pub struct Pipeline {
    /// The variables that get its value.
    pub variables: Vec<Rc<str>>,
    /// It has `=`, and not `:=`.
    pub assigns: bool,
    pub commands: Vec<Command>,
    pub mark: Mark,
}

pub struct Command {
    pub head: Operand,
    pub arguments: Vec<Operand>,
}

/// Such as `$item.resources.limits`.
pub struct Operand {
    pub term: Term,
    pub fields: Vec<Box<str>>,
}

pub enum Term {
    Dot,
    Variable(Rc<str>),
    Constant(Value),
    Function(Callee),
    Pipeline(Box<Pipeline>),
}

#[derive(Clone, Copy)]
pub enum Callee {
    /// `and` and `or` evaluate only the arguments that they need.
    And,
    Or,
    /// `include` and `tpl` run other templates.
    Include,
    Tpl,
    Plain(&'static Function),
}
