//! Runs parsed templates, as Go does with `missingkey=zero`.

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::HashMap;

use super::budget::Budget;
use super::error::{Error, Result};
use super::runtime::{Call, Function, Runtime};
use super::syntax::{Branch, Callee, Command, Node, Operand, Parsed, Pipeline, Template, Term};
use super::text::{Mark, Text};
use super::value::{Kind, MapType, StructType, Value};
use super::{methods, parser, print};

/// What Go prints for nil. Helm removes it from each file and from what `tpl` returns.
const NO_VALUE: &str = "<no value>";

type Definitions = HashMap<Rc<str>, Rc<Template>>;

/// A set of named templates, for one render.
pub struct Engine {
    /// The chart's templates, and then those of each `tpl` call that is under way.
    scopes: RefCell<Vec<Definitions>>,
    runtime: Runtime,
}

impl Default for Engine {
    fn default() -> Engine {
        Engine {
            scopes: RefCell::new(vec![Definitions::default()]),
            runtime: Runtime::default(),
        }
    }
}

impl Engine {
    pub fn budget(&self) -> &Budget {
        &self.runtime.budget
    }

    /// Adds a file and the templates that it defines. Of two with one name, the later wins.
    pub fn add(&self, name: &str, file: &Parsed) {
        self.define(&name.into(), &file.body);
        for (name, template) in &file.definitions {
            self.define(name, template);
        }
    }

    pub fn render(&self, name: &str, data: &Value) -> Result<Text> {
        self.include(name, data).map(remove_no_value)
    }

    fn define(&self, name: &Rc<str>, template: &Rc<Template>) {
        if template.is_blank() && self.find(name).is_ok() {
            return;
        }
        if let Some(scope) = self.scopes.borrow_mut().last_mut() {
            scope.insert(name.clone(), template.clone());
        }
    }

    fn find(&self, name: &str) -> Result<Rc<Template>> {
        let found = self
            .scopes
            .borrow()
            .iter()
            .rev()
            .find_map(|scope| scope.get(name).cloned());
        found.ok_or_else(|| {
            Error::execution(format!(
                "no template {name:?} associated with template \"gotpl\""
            ))
        })
    }

    fn include(&self, name: &str, data: &Value) -> Result<Text> {
        let mut out = Text::default();
        self.run(&*self.find(name)?, data, &mut out)?;
        Ok(out)
    }

    fn tpl(&self, call: &Call) -> Result<Value> {
        let source = call.text(0)?;
        if !source.contains("{{") && !source.contains(NO_VALUE) {
            return Ok(call.value(0).clone());
        }
        let parsed = parser::parse(Rc::new(source.to_text()), self.budget())?;
        self.scopes.borrow_mut().push(Definitions::default());
        for (name, template) in &parsed.definitions {
            self.define(name, template);
        }
        let mut out = Text::default();
        let outcome = self.run(&parsed.body, call.value(1), &mut out);
        self.scopes.borrow_mut().pop();
        outcome.map(|()| remove_no_value(out).into())
    }

    fn run(&self, template: &Template, data: &Value, out: &mut Text) -> Result<()> {
        let mut frame = Frame {
            engine: self,
            source: &template.source,
            variables: vec![("$", data.clone())],
            out,
        };
        frame.nodes(&template.nodes, data).map(drop)
    }
}

fn remove_no_value(text: Text) -> Text {
    if text.contains(NO_VALUE) {
        text.whole().replace(NO_VALUE, Text::default().whole())
    } else {
        text
    }
}

/// How a list of nodes ended.
#[derive(PartialEq)]
enum Flow {
    Finished,
    Break,
    Continue,
}

/// One run of one template.
struct Frame<'a> {
    engine: &'a Engine,
    source: &'a Text,
    variables: Vec<(&'a str, Value)>,
    out: &'a mut Text,
}

impl<'a> Frame<'a> {
    fn budget(&self) -> &'a Budget {
        self.engine.budget()
    }

    fn nodes(&mut self, nodes: &'a [Node], dot: &Value) -> Result<Flow> {
        let _level = self.budget().enter()?;
        for node in nodes {
            let scope = self.variables.len();
            let flow = match node {
                Node::Text(range) => {
                    let size_before = self.out.size();
                    self.out.push(self.source.whole().slice(range.clone()));
                    self.budget().allocate(self.out.size() - size_before)?;
                    continue;
                }
                Node::Action(pipeline) => {
                    self.action(pipeline, dot)
                        .map_err(|error| error.at(pipeline.mark))?;
                    continue;
                }
                Node::Template { name, data, mark } => {
                    self.template(name, data.as_ref(), dot)
                        .map_err(|error| error.at(*mark))?;
                    continue;
                }
                Node::Branch(branches, otherwise) => self.branch(branches, otherwise, dot)?,
                Node::Range {
                    over,
                    body,
                    otherwise,
                } => self
                    .range(over, body, otherwise, dot)
                    .map_err(|error| error.at(over.mark))?,
                Node::Break => Flow::Break,
                Node::Continue => Flow::Continue,
            };
            self.variables.truncate(scope);
            if flow != Flow::Finished {
                return Ok(flow);
            }
        }
        Ok(Flow::Finished)
    }

    fn action(&mut self, pipeline: &'a Pipeline, dot: &Value) -> Result<()> {
        let value = self.pipeline(pipeline, dot)?;
        if !pipeline.variables.is_empty() {
            return Ok(());
        }
        let size_before = self.out.size();
        match value.as_text() {
            Some(text) => self.out.push(text.or_marked(pipeline.mark)),
            None if value.is_nil() => self.out.push_marked(NO_VALUE, pipeline.mark),
            None => {
                let mut printed = Text::default();
                print::print(&mut printed, &value, self.budget())?;
                self.out.push(printed.whole().or_marked(pipeline.mark));
            }
        }
        self.budget().allocate(self.out.size() - size_before)
    }

    fn template(&mut self, name: &str, data: Option<&'a Pipeline>, dot: &Value) -> Result<()> {
        let template = self.engine.find(name)?;
        let data = match data {
            Some(pipeline) => self.pipeline(pipeline, dot)?,
            None => Value::default(),
        };
        self.engine.run(&template, &data, self.out)
    }

    fn branch(
        &mut self,
        branches: &'a [Branch],
        otherwise: &'a [Node],
        dot: &Value,
    ) -> Result<Flow> {
        for Branch {
            condition,
            sets_dot,
            body,
        } in branches
        {
            let value = self
                .pipeline(condition, dot)
                .map_err(|error| error.at(condition.mark))?;
            if value.is_true() {
                return self.nodes(body, if *sets_dot { &value } else { dot });
            }
        }
        self.nodes(otherwise, dot)
    }

    fn range(
        &mut self,
        over: &'a Pipeline,
        body: &'a [Node],
        otherwise: &'a [Node],
        dot: &Value,
    ) -> Result<Flow> {
        let collection = self.pipeline(over, dot)?;
        let mut rounds = rounds(&collection, self.budget())?.peekable();
        if rounds.peek().is_none() {
            return self.nodes(otherwise, dot);
        }
        let scope = self.variables.len();
        for (key, item) in rounds {
            match &over.variables[..] {
                [only] => *self.variable(only)? = item.clone(),
                [first, second] => {
                    *self.variable(first)? = key;
                    *self.variable(second)? = item.clone();
                }
                _ => {}
            }
            let flow = self.nodes(body, &item)?;
            self.variables.truncate(scope);
            if flow == Flow::Break {
                break;
            }
        }
        Ok(Flow::Finished)
    }

    fn variable(&mut self, name: &str) -> Result<&mut Value> {
        self.budget().step(self.variables.len() / 64)?;
        match self
            .variables
            .iter_mut()
            .rfind(|variable| variable.0 == name)
        {
            Some(variable) => Ok(&mut variable.1),
            None => Err(Error::execution(format!("undefined variable: {name}"))),
        }
    }

    fn pipeline(&mut self, pipeline: &'a Pipeline, dot: &Value) -> Result<Value> {
        let _level = self.budget().enter()?;
        let mut piped = None;
        for command in &pipeline.commands {
            piped = Some(self.command(command, piped, dot)?);
        }
        let value = piped.unwrap_or_default();
        for name in &pipeline.variables {
            if pipeline.assigns {
                *self.variable(name)? = value.clone();
            } else {
                self.variables.push((name, value.clone()));
            }
        }
        Ok(value)
    }

    fn command(
        &mut self,
        command: &'a Command,
        piped: Option<Value>,
        dot: &Value,
    ) -> Result<Value> {
        if matches!(&command.head.term, Term::Constant(value) if value.is_nil()) {
            return Err(Error::execution("nil is not a command"));
        }
        self.operand(
            &command.head,
            Arguments {
                written: &command.arguments,
                piped,
            },
            dot,
        )
    }

    /// The arguments go to the operand's last field, or to its function if it has no fields.
    fn operand(
        &mut self,
        operand: &'a Operand,
        arguments: Arguments<'a>,
        dot: &Value,
    ) -> Result<Value> {
        self.budget().step(1 + operand.fields.len() / 4)?;
        let mut value = match &operand.term {
            Term::Function(callee) if operand.fields.is_empty() => {
                return self.call(*callee, arguments, dot);
            }
            Term::Function(callee) => self.call(*callee, Arguments::default(), dot)?,
            Term::Dot => dot.clone(),
            Term::Variable(name) => self.variable(name)?.clone(),
            Term::Constant(value) => value.clone(),
            Term::Pipeline(pipeline) => self.pipeline(pipeline, dot)?,
        };
        let Some((last, earlier)) = operand.fields.split_last() else {
            return if arguments.is_empty() {
                Ok(value)
            } else {
                Err(Error::execution("can't give argument to non-function"))
            };
        };
        // This is why `(.Values.a).b` is safe where `.Values.a.b` is not.
        if value.is_nil() {
            return Ok(Value::default());
        }
        for name in earlier {
            value = self.member(value, name, Arguments::default(), dot)?;
        }
        self.member(value, last, arguments, dot)
    }

    fn member(
        &mut self,
        receiver: Value,
        name: &str,
        arguments: Arguments<'a>,
        dot: &Value,
    ) -> Result<Value> {
        match methods::find(&receiver, name) {
            Some(method) => self.apply(method, vec![receiver], arguments, dot),
            None => field(&receiver, name, !arguments.is_empty()),
        }
    }

    fn call(&mut self, callee: Callee, arguments: Arguments<'a>, dot: &Value) -> Result<Value> {
        let name = match callee {
            Callee::Plain(function) => return self.apply(function, Vec::new(), arguments, dot),
            Callee::And => return self.first_that_is(false, arguments, dot),
            Callee::Or => return self.first_that_is(true, arguments, dot),
            Callee::Include => "include",
            Callee::Tpl => "tpl",
        };
        let mut values = Vec::new();
        self.evaluate(arguments, &mut values, dot)?;
        let call = Call {
            name,
            arguments: &values,
            nil_field: None,
            runtime: &self.engine.runtime,
        };
        call.check_count(&(2..=2))?;
        match callee {
            Callee::Include => self
                .engine
                .include(call.str(0)?, call.value(1))
                .map(Value::from),
            _ => self.engine.tpl(&call),
        }
    }

    fn apply(
        &mut self,
        function: &Function,
        mut values: Vec<Value>,
        arguments: Arguments<'a>,
        dot: &Value,
    ) -> Result<Value> {
        let (name, count, body) = function;
        let nil_field = self.evaluate(arguments, &mut values, dot)?;
        let call = Call {
            name,
            arguments: &values,
            nil_field,
            runtime: &self.engine.runtime,
        };
        call.check_count(count)?;
        let result = body(&call)?;
        self.budget().allocate(result.unshared_size())?;
        Ok(result)
    }

    /// Adds the arguments' values to `values`, and returns [`Call::nil_field`].
    fn evaluate(
        &mut self,
        arguments: Arguments<'a>,
        values: &mut Vec<Value>,
        dot: &Value,
    ) -> Result<Option<usize>> {
        let mut nil_field = None;
        for operand in arguments.written {
            let value = self.operand(operand, Arguments::default(), dot)?;
            if value.is_nil()
                && matches!(operand.term, Term::Dot)
                && !operand.fields.is_empty()
                && !dot.is_nil()
            {
                nil_field = nil_field.or(Some(values.len()));
            }
            values.push(value);
        }
        values.extend(arguments.piped);
        Ok(nil_field)
    }

    /// `or` and `and`: the first argument with this truth, or else the last.
    fn first_that_is(
        &mut self,
        truth: bool,
        arguments: Arguments<'a>,
        dot: &Value,
    ) -> Result<Value> {
        let mut last = None;
        for operand in arguments.written {
            let value = self.operand(operand, Arguments::default(), dot)?;
            if value.is_true() == truth {
                return Ok(value);
            }
            last = Some(value);
        }
        arguments
            .piped
            .or(last)
            .ok_or_else(|| Error::execution("wrong number of args: want at least 1 got 0"))
    }
}

#[derive(Default)]
struct Arguments<'a> {
    written: &'a [Operand],
    /// The value from before the `|`, which comes last.
    piped: Option<Value>,
}

impl Arguments<'_> {
    fn is_empty(&self) -> bool {
        self.written.is_empty() && self.piped.is_none()
    }
}

fn field(receiver: &Value, name: &str, has_arguments: bool) -> Result<Value> {
    let found = match &receiver.kind {
        Kind::Nil => {
            return Err(Error::execution(format!(
                "nil pointer evaluating interface {{}}.{name}"
            )));
        }
        Kind::Map(map, MapType::Strings) => Some(map.get(name).unwrap_or_else(|| "".into())),
        Kind::Map(map, _) => Some(map.get(name).unwrap_or_default()),
        Kind::Struct(value) if value.of != StructType::Version => value.field(name).cloned(),
        // Go has more methods for these than podfit does.
        Kind::Struct(_) | Kind::Time(_) => {
            return Err(Error::unsupported(format!(
                "{}.{name}",
                receiver.type_name()
            )));
        }
        _ => None,
    };
    match found {
        Some(_) if has_arguments => Err(Error::execution(format!(
            "{name} is not a method but has arguments"
        ))),
        Some(value) => Ok(value),
        None => Err(Error::execution(format!(
            "can't evaluate field {name} in type {}",
            receiver.type_name()
        ))),
    }
}

/// The key and the item of each round of a `range`.
fn rounds<'v>(
    collection: &'v Value,
    budget: &Budget,
) -> Result<Box<dyn Iterator<Item = (Value, Value)> + 'v>> {
    Ok(match &collection.kind {
        Kind::Nil => Box::new(std::iter::empty()),
        Kind::List(items, _) => Box::new((0..).map(Value::int).zip(items.iter().cloned())),
        Kind::Int(count) => {
            Box::new((0..*count).map(|index| (Value::int(index), Value::int(index))))
        }
        Kind::Int64(count) => {
            Box::new((0..*count).map(|index| (Value::int(index), Value::int64(index))))
        }
        Kind::Map(map, _) => {
            let entries = map.entries();
            budget.step(entries.len() / 4)?;
            budget.allocate(entries.iter().map(|(key, _)| key.len()).sum())?;
            let key_mark = |item: &Value| {
                if let Mark::Value(id) = item.mark {
                    Mark::Key(id)
                } else {
                    Mark::None
                }
            };
            Box::new(
                entries
                    .into_iter()
                    .map(move |(key, item)| (Value::from(&*key).marked(key_mark(&item)), item)),
            )
        }
        _ => {
            return Err(Error::execution(format!(
                "range can't iterate over a {}",
                collection.type_name()
            )));
        }
    })
}
