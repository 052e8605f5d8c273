//! Parses a template, and refuses what Go's parser refuses.
//!
//! Functions are looked up here, so an unknown one is an error even where it would never run.

use std::mem;
use std::ops::Range;
use std::rc::Rc;

use super::budget::Budget;
use super::error::{Error, Fault, Result};
use super::lexer::{Token, TokenKind, tokenize, unquote};
use super::syntax::{Branch, Callee, Command, Node, Operand, Parsed, Pipeline, Template, Term};
use super::text::{Mark, Text};
use super::value::Value;
use super::{functions, number};

/// About what a token and its part of the tree take in memory.
const BYTES_PER_TOKEN: usize = 128;

pub fn parse(source: Rc<Text>, budget: &Budget) -> Result<Parsed> {
    // In the worst case every byte is a token.
    budget.has_room(source.len(), size_of::<Token>())?;
    budget.read(source.len())?;
    let tokens =
        tokenize(&source).map_err(|(sentence, at)| syntax_error(&source, sentence, at..at + 1))?;
    budget.allocate(tokens.len() * BYTES_PER_TOKEN)?;
    let mut parser = Parser {
        source: &source,
        tokens,
        next: 0,
        variables: vec!["$".into()],
        open_loops: 0,
        definitions: Vec::new(),
        budget,
    };
    let (nodes, ending) = parser.nodes(true)?;
    if ending != Ending::Source {
        return Err(parser.unexpected(ending));
    }
    let definitions = parser.definitions;
    Ok(Parsed {
        body: Rc::new(Template { source, nodes }),
        definitions,
    })
}

fn syntax_error(source: &Text, sentence: impl Into<String>, range: Range<usize>) -> Error {
    Error::from(Fault::Syntax(sentence.into())).at(source.whole().slice(range).mark())
}

/// What ended a list of nodes.
#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Source,
    End,
    /// The rest of the action is still to be read.
    Else,
}

struct Parser<'a> {
    source: &'a Rc<Text>,
    tokens: Vec<Token>,
    next: usize,
    /// The variables in scope.
    variables: Vec<Rc<str>>,
    open_loops: usize,
    definitions: Vec<(Rc<str>, Rc<Template>)>,
    budget: &'a Budget,
}

impl<'a> Parser<'a> {
    fn nodes(&mut self, is_top_level: bool) -> Result<(Vec<Node>, Ending)> {
        let _level = self
            .budget
            .enter()
            .map_err(|error| error.at(self.mark(self.peek().range())))?;
        let mut nodes = Vec::new();
        loop {
            let token = self.advance();
            match token.kind {
                TokenKind::End => return Ok((nodes, Ending::Source)),
                TokenKind::Text => nodes.push(Node::Text(token.range())),
                _ if self.take_word("else") => return Ok((nodes, Ending::Else)),
                _ if self.take_word("end") => {
                    self.expect(TokenKind::Close, "end")?;
                    return Ok((nodes, Ending::End));
                }
                _ if is_top_level && self.take_word("define") => {
                    let name = self.template_name("define clause")?;
                    self.expect(TokenKind::Close, "define clause")?;
                    self.definition(name)?;
                }
                _ => nodes.push(self.action()?),
            }
        }
    }

    fn action(&mut self) -> Result<Node> {
        let keyword = self.peek();
        let word = self.written(keyword);
        if !matches!(
            word,
            "if" | "with" | "range" | "template" | "block" | "break" | "continue"
        ) {
            return Ok(Node::Action(self.pipeline("command", TokenKind::Close)?));
        }
        self.advance();
        match word {
            "if" | "with" => self.branches(word),
            "range" => self.range(),
            "template" | "block" => self.template_call(word == "block", self.mark(keyword.range())),
            _ if self.open_loops == 0 => {
                Err(self.error(format!("{{{{{word}}}}} outside {{{{range}}}}")))
            }
            _ => {
                self.expect(TokenKind::Close, word)?;
                Ok(if word == "break" {
                    Node::Break
                } else {
                    Node::Continue
                })
            }
        }
    }

    fn branches(&mut self, keyword: &str) -> Result<Node> {
        let scope = self.variables.len();
        let mut branches = Vec::new();
        let otherwise = loop {
            let condition = self.pipeline(keyword, TokenKind::Close)?;
            let (body, ending) = self.nodes(false)?;
            branches.push(Branch {
                condition,
                sets_dot: keyword == "with",
                body,
            });
            if ending != Ending::Else || !self.take_word(keyword) {
                break self.otherwise(ending)?;
            }
        };
        self.variables.truncate(scope);
        Ok(Node::Branch(branches, otherwise))
    }

    fn range(&mut self) -> Result<Node> {
        let scope = self.variables.len();
        let over = self.pipeline("range", TokenKind::Close)?;
        self.open_loops += 1;
        let (body, ending) = self.nodes(false)?;
        self.open_loops -= 1;
        let otherwise = self.otherwise(ending)?;
        self.variables.truncate(scope);
        Ok(Node::Range {
            over,
            body,
            otherwise,
        })
    }

    /// The `else` part of a block whose body had this ending.
    fn otherwise(&mut self, ending: Ending) -> Result<Vec<Node>> {
        match ending {
            Ending::End => Ok(Vec::new()),
            Ending::Source => Err(self.unexpected(ending)),
            Ending::Else => {
                self.expect(TokenKind::Close, "else")?;
                self.nodes_until_end()
            }
        }
    }

    fn nodes_until_end(&mut self) -> Result<Vec<Node>> {
        match self.nodes(false)? {
            (nodes, Ending::End) => Ok(nodes),
            (_, ending) => Err(self.unexpected(ending)),
        }
    }

    fn template_call(&mut self, is_block: bool, mark: Mark) -> Result<Node> {
        let name = self.template_name("template clause")?;
        let mut data = None;
        if is_block || !self.take(TokenKind::Close) {
            data = Some(self.pipeline("template clause", TokenKind::Close)?);
        }
        if is_block {
            self.definition(name.clone())?;
        }
        Ok(Node::Template { name, data, mark })
    }

    fn template_name(&mut self, context: &str) -> Result<Rc<str>> {
        let token = self.expect(TokenKind::String, context)?;
        Ok(self.string(token)?.into())
    }

    fn definition(&mut self, name: Rc<str>) -> Result<()> {
        let outer_variables = mem::replace(&mut self.variables, vec!["$".into()]);
        let outer_loops = mem::take(&mut self.open_loops);
        let template = Template {
            source: self.source.clone(),
            nodes: self.nodes_until_end()?,
        };
        (self.variables, self.open_loops) = (outer_variables, outer_loops);
        self.budget.step(self.definitions.len() / 16)?;
        let is_taken = self
            .definitions
            .iter()
            .any(|(other, earlier)| *other == name && !earlier.is_blank());
        if is_taken && !template.is_blank() {
            return Err(self.error(format!("multiple definition of template {name:?}")));
        }
        self.definitions.push((name, Rc::new(template)));
        Ok(())
    }

    /// Reads up to and with the `end` token.
    fn pipeline(&mut self, context: &str, end: TokenKind) -> Result<Pipeline> {
        let first = self.peek();
        let _level = self
            .budget
            .enter()
            .map_err(|error| error.at(self.mark(first.range())))?;
        let (variables, assigns) = self.declarations(context)?;
        let mut commands = Vec::new();
        while self.peek().kind != end {
            let command = self.command(context)?;
            let is_constant = matches!(command.head.term, Term::Constant(_) | Term::Dot)
                && command.head.fields.is_empty();
            if is_constant && !commands.is_empty() {
                return Err(self.error(format!(
                    "non executable command in pipeline stage {}",
                    commands.len() + 1
                )));
            }
            commands.push(command);
        }
        if commands.is_empty() {
            return Err(self.error(format!("missing value for {context}")));
        }
        let mark = self.mark(first.start..self.previous().end);
        self.advance();
        Ok(Pipeline {
            variables,
            assigns,
            commands,
            mark,
        })
    }

    fn declarations(&mut self, context: &str) -> Result<(Vec<Rc<str>>, bool)> {
        use TokenKind::{Assign, Comma, Declare, Variable};
        let ahead = [0, 1, 2, 3].map(|distance| self.peek_at(distance));
        let (names, operator) = match ahead.map(|token| token.kind) {
            [Variable, operator @ (Assign | Declare), ..] => (&ahead[..1], operator),
            [Variable, Comma, Variable, operator @ (Assign | Declare)] if context == "range" => {
                (&ahead[..3], operator)
            }
            _ => return Ok((Vec::new(), false)),
        };
        self.next += names.len() + 1;
        let variables: Vec<Rc<str>> = names
            .iter()
            .step_by(2)
            .map(|name| self.written(*name).into())
            .collect();
        self.variables.extend(variables.iter().cloned());
        Ok((variables, operator == Assign))
    }

    /// Reads the `|` after it too.
    fn command(&mut self, context: &str) -> Result<Command> {
        let head = self.operand(context)?;
        let mut arguments = Vec::new();
        while !self.take(TokenKind::Pipe)
            && !matches!(
                self.peek().kind,
                TokenKind::Close | TokenKind::RightParenthesis
            )
        {
            if self.is_joined() {
                return Err(self.unexpected_token(self.peek(), "operand"));
            }
            arguments.push(self.operand("operand")?);
        }
        Ok(Command { head, arguments })
    }

    fn operand(&mut self, context: &str) -> Result<Operand> {
        let token = self.advance();
        let mut fields = Vec::new();
        let term = match token.kind {
            TokenKind::Dot => {
                return Ok(Operand {
                    term: Term::Dot,
                    fields,
                });
            }
            TokenKind::Field => {
                fields.push(self.written(token)[1..].into());
                Term::Dot
            }
            TokenKind::LeftParenthesis => Term::Pipeline(Box::new(
                self.pipeline("parenthesized pipeline", TokenKind::RightParenthesis)?,
            )),
            _ => self.term(token, context)?,
        };
        while self.peek().kind == TokenKind::Field
            && self.is_joined()
            && !matches!(term, Term::Constant(_))
        {
            let field = self.advance();
            fields.push(self.written(field)[1..].into());
        }
        Ok(Operand { term, fields })
    }

    fn term(&self, token: Token, context: &str) -> Result<Term> {
        let written = self.written(token);
        let constant = match (token.kind, written) {
            (TokenKind::Variable, _) => {
                self.budget.step(self.variables.len() / 16)?;
                let known = self
                    .variables
                    .iter()
                    .rfind(|name| ***name == *written)
                    .cloned();
                return known
                    .map(Term::Variable)
                    .ok_or_else(|| self.error(format!("undefined variable {written:?}")));
            }
            (TokenKind::Word, "true") => true.into(),
            (TokenKind::Word, "false") => false.into(),
            (TokenKind::Word, "nil") => Value::default(),
            (TokenKind::Word, _) => {
                let callee = callee(written)
                    .ok_or_else(|| self.error(format!("function {written:?} not defined")))?;
                return Ok(Term::Function(callee));
            }
            (TokenKind::String, _) => self.string(token)?.into(),
            (TokenKind::Character, _) => match self.string(token)?.parse::<char>() {
                Ok(character) => Value::int(u32::from(character).into()),
                Err(_) => {
                    return Err(self.error(format!("malformed character constant: {written}")));
                }
            },
            (TokenKind::Number, _) => match (
                number::parse_int(written),
                number::parse_float(&written.replace('_', "")),
            ) {
                (Some(number), _) => Value::int(number),
                (None, Some(number)) if written.contains(['.', 'e', 'E', 'p', 'P']) => {
                    number.into()
                }
                _ => return Err(self.error(format!("illegal number syntax: {written:?}"))),
            },
            _ => return Err(self.unexpected_token(token, context)),
        };
        Ok(Term::Constant(constant.marked(self.mark(token.range()))))
    }

    fn string(&self, token: Token) -> Result<String> {
        unquote(self.written(token))
            .ok_or_else(|| self.error(format!("invalid syntax: {}", self.written(token))))
    }

    fn peek_at(&self, distance: usize) -> Token {
        self.tokens[(self.next + distance).min(self.tokens.len() - 1)]
    }

    fn peek(&self) -> Token {
        self.peek_at(0)
    }

    fn previous(&self) -> Token {
        self.tokens[self.next.saturating_sub(1)]
    }

    fn advance(&mut self) -> Token {
        let token = self.peek();
        if token.kind != TokenKind::End {
            self.next += 1;
        }
        token
    }

    /// No space stands before the next token.
    fn is_joined(&self) -> bool {
        self.previous().end == self.peek().start
    }

    fn take(&mut self, kind: TokenKind) -> bool {
        let is_next = self.peek().kind == kind;
        self.next += usize::from(is_next);
        is_next
    }

    fn take_word(&mut self, word: &str) -> bool {
        self.written(self.peek()) == word && self.take(TokenKind::Word)
    }

    fn expect(&mut self, kind: TokenKind, context: &str) -> Result<Token> {
        let token = self.advance();
        if token.kind == kind {
            Ok(token)
        } else {
            Err(self.unexpected_token(token, context))
        }
    }

    fn written(&self, token: Token) -> &'a str {
        &self.source[token.range()]
    }

    fn mark(&self, range: Range<usize>) -> Mark {
        self.source.whole().slice(range).mark()
    }

    fn error(&self, sentence: impl Into<String>) -> Error {
        syntax_error(self.source, sentence, self.previous().range())
    }

    fn unexpected_token(&self, token: Token, context: &str) -> Error {
        self.error(format!(
            "unexpected {:?} in {context}",
            self.written(token).trim()
        ))
    }

    fn unexpected(&self, ending: Ending) -> Error {
        self.error(match ending {
            Ending::Source => "unexpected EOF",
            Ending::End => "unexpected {{end}}",
            Ending::Else => "unexpected {{else}}",
        })
    }
}

fn callee(name: &str) -> Option<Callee> {
    match name {
        "and" => Some(Callee::And),
        "or" => Some(Callee::Or),
        "include" => Some(Callee::Include),
        "tpl" => Some(Callee::Tpl),
        _ => functions::find(name).map(Callee::Plain),
    }
}
