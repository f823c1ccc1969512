//! A precedence-climbing parser.

use super::token::{Kind, Token, is_reserved, tokens};
use super::{Argument, Infix, MAX_NESTING, Name, Node, NodeKind, ParameterNode, Selection};
use crate::math::{Binary, Compare, Unary};
use crate::{Diagnostic, Snippet, Span, Text, text};

type Parsed<T> = Result<T, Diagnostic>;

/// A chain such as `a + b + c` nests to the left, and later passes recurse over it.
const MAX_CHAIN: usize = 200;

pub(crate) fn parse_script(snippet: Snippet<'_>) -> Parsed<Node<'_>> {
    Parser::whole(snippet, |parser| Ok(Node { kind: NodeKind::Block(parser.statements()?), span: snippet.span }))
}

pub(crate) fn parse_selector(snippet: Snippet<'_>) -> Parsed<Selection<'_>> {
    Parser::whole(snippet, Parser::selection)
}

pub(crate) fn parse_parameters(snippet: Snippet<'_>) -> Parsed<Vec<ParameterNode<'_>>> {
    Parser::whole(snippet, |parser| {
        parser.tokens.retain(|token| token.kind != Kind::LineEnd);
        parser.list("", |parser| {
            let name = parser.name()?;
            let ty = parser.after(":", Parser::name)?;
            Ok(ParameterNode { name, ty, default: parser.after("=", Parser::expression)? })
        })
    })
}

struct Parser<'a> {
    tokens: Vec<Token<'a>>,
    at: usize,
    nesting: usize,
    chain: usize,
}

impl<'a> Parser<'a> {
    fn whole<T>(snippet: Snippet<'a>, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let mut parser = Self { tokens: tokens(snippet)?, at: 0, nesting: 0, chain: 0 };
        let parsed = rule(&mut parser)?;
        parser.eat("\n");
        match parser.peek().kind {
            Kind::End => Ok(parsed),
            _ => Err(parser.expected(&text!("the end of the script", "el final del script"))),
        }
    }

    fn statements(&mut self) -> Parsed<Vec<Node<'a>>> {
        let mut statements = Vec::new();
        loop {
            while self.eat("\n") || self.eat(";") {}
            if matches!(self.peek().text, "}" | "") {
                return Ok(statements);
            }
            statements.push(self.statement()?);
            if !self.at_statement_end() {
                return Err(self.expected(&text!("the end of the line", "el final de la línea")));
            }
        }
    }

    fn at_statement_end(&self) -> bool {
        matches!(self.peek().text, "\n" | ";" | "}" | "")
    }

    fn statement(&mut self) -> Parsed<Node<'a>> {
        let start = self.peek().span;
        let kind = if self.eat("let") {
            let name = self.name()?;
            self.expect("=")?;
            NodeKind::Let(name, Box::new(self.expression()?))
        } else if self.eat("return") {
            NodeKind::Return(if self.at_statement_end() { None } else { Some(Box::new(self.expression()?)) })
        } else if self.eat("for") {
            NodeKind::For(Box::new(self.selection()?), Box::new(self.block()?))
        } else if self.eat("raise") {
            let name = self.name()?;
            self.expect("(")?;
            NodeKind::Raise(name, self.arguments()?)
        } else if self.eat("later") {
            NodeKind::Later(Box::new(self.nested(Self::statement)?))
        } else if self.eat("then") {
            NodeKind::Then(Box::new(self.nested(Self::statement)?))
        } else if self.eat("after") {
            NodeKind::After(Box::new(self.expression()?), Box::new(self.block()?))
        } else {
            let left = self.expression()?;
            let operator = match self.peek().text {
                "=" => None,
                "+=" => Some(Binary::Add),
                "-=" => Some(Binary::Subtract),
                "*=" => Some(Binary::Multiply),
                "/=" => Some(Binary::Divide),
                _ => return Ok(left),
            };
            self.at += 1;
            NodeKind::Assign(Box::new(left), operator, Box::new(self.expression()?))
        };
        Ok(self.node(start, kind))
    }

    fn block(&mut self) -> Parsed<Node<'a>> {
        let start = self.peek().span;
        self.expect("{")?;
        let statements = self.nested(Self::statements)?;
        self.expect("}")?;
        Ok(self.node(start, NodeKind::Block(statements)))
    }

    fn selection(&mut self) -> Parsed<Selection<'a>> {
        let start = self.peek().span;
        let name = self.label("in")?;
        let group = self.expression()?;
        let range_end = self.after("..", Self::expression)?;
        let filter = self.after("where", Self::expression)?;
        let mut keys = Vec::new();
        while let word @ ("lowest" | "highest") = self.peek().text {
            self.at += 1;
            keys.push((self.expression()?, word == "highest"));
        }
        let weight = if keys.is_empty() { self.after("weighted", Self::expression)? } else { None };
        let take = self.after("take", Self::expression)?;
        Ok(Selection { name, group, range_end, filter, keys, weight, take, span: self.since(start) })
    }

    fn expression(&mut self) -> Parsed<Node<'a>> {
        self.binding_tighter_than(0)
    }

    fn binding_tighter_than(&mut self, least: u8) -> Parsed<Node<'a>> {
        let (start, chain) = (self.peek().span, self.chain);
        let mut left = self.operand()?;
        while let Some((infix, strength)) = infix(self.peek().text).filter(|(_, strength)| *strength > least) {
            self.lengthen_chain()?;
            self.at += 1;
            let groups_right = matches!(infix, Infix::Math(Binary::Power));
            let right = self.binding_tighter_than(strength - u8::from(groups_right))?;
            left = self.node(start, NodeKind::Infix(infix, Box::new(left), Box::new(right)));
        }
        self.chain = chain;
        Ok(left)
    }

    fn operand(&mut self) -> Parsed<Node<'a>> {
        let start = self.peek().span;
        for (word, operator, strength) in [("-", Unary::Negate, 6), ("not", Unary::Not, 2)] {
            if self.eat(word) {
                let operand = self.nested(|parser| parser.binding_tighter_than(strength))?;
                return Ok(self.node(start, NodeKind::Unary(operator, Box::new(operand))));
            }
        }
        let mut node = self.primary()?;
        loop {
            let kind = if self.eat("[") {
                NodeKind::Index(Box::new(node), self.nested(|parser| parser.list("]", Self::expression))?)
            } else if self.eat(".") {
                let name = self.name()?;
                if self.eat("(") {
                    let mut arguments = self.arguments()?;
                    arguments.insert(0, Argument { label: None, value: node });
                    NodeKind::Call(name, arguments)
                } else {
                    NodeKind::Member(Box::new(node), name)
                }
            } else {
                return Ok(node);
            };
            self.lengthen_chain()?;
            node = self.node(start, kind);
        }
    }

    fn primary(&mut self) -> Parsed<Node<'a>> {
        let token = self.peek();
        let kind = if token.kind == Kind::Number {
            self.at += 1;
            let number = token.text.replace('_', "").parse().ok().filter(|number: &f64| number.is_finite());
            let too_large = || text!("this number is too large", "este número es demasiado grande");
            NodeKind::Number(number.ok_or_else(|| Diagnostic::at(token.span, too_large()))?)
        } else if self.eat("true") || self.eat("false") {
            NodeKind::Bool(token.text == "true")
        } else if self.eat("(") {
            let inner = self.nested(Self::expression)?;
            self.expect(")")?;
            inner.kind
        } else if token.text == "{" {
            return self.block();
        } else if self.eat("if") {
            self.lengthen_chain()?;
            let (condition, yes) = (self.expression()?, self.block()?);
            let otherwise =
                |parser: &mut Self| if parser.peek().text == "if" { parser.primary() } else { parser.block() };
            NodeKind::If(Box::new(condition), Box::new(yes), self.after("else", otherwise)?.map(Box::new))
        } else if self.eat("as") {
            NodeKind::As(Box::new(self.nested(Self::expression)?), Box::new(self.block()?))
        } else {
            let name = self.name().map_err(|_| self.expected(&text!("a value", "un valor")))?;
            if self.eat("(") { NodeKind::Call(name, self.arguments()?) } else { NodeKind::Name(name) }
        };
        Ok(self.node(token.span, kind))
    }

    fn arguments(&mut self) -> Parsed<Vec<Argument<'a>>> {
        self.nested(|parser| parser.list(")", Self::argument))
    }

    fn argument(&mut self) -> Parsed<Argument<'a>> {
        let label = self.label(":")?;
        let start = self.peek().span;
        let each = if self.second_is("in") { None } else { Some(self.expression()?) };
        let value = match each {
            Some(value) if !self.eat("for") => value,
            each => {
                let selection = Box::new(self.selection()?);
                self.node(start, NodeKind::Select(each.map(Box::new), selection))
            }
        };
        Ok(Argument { label, value })
    }

    fn list<T>(&mut self, close: &str, item: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while self.peek().text != close {
            items.push(item(self)?);
            if !self.eat(",") {
                break;
            }
        }
        if !close.is_empty() {
            self.expect(close)?;
        }
        Ok(items)
    }

    /// A name followed by `mark`, as in `coef:` or `u in`.
    fn label(&mut self, mark: &str) -> Parsed<Option<Name<'a>>> {
        if !self.second_is(mark) {
            return Ok(None);
        }
        let name = self.name()?;
        self.at += 1;
        Ok(Some(name))
    }

    fn name(&mut self) -> Parsed<Name<'a>> {
        let Token { kind, text, span } = self.peek();
        if kind != Kind::Word || is_reserved(text) {
            return Err(self.expected(&text!("a name", "un nombre")));
        }
        self.at += 1;
        Ok(Name { text, span })
    }

    fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting == MAX_NESTING {
            let message = text!(
                "this script is nested deeper than the limit of {MAX_NESTING}",
                "este script supera el límite de {MAX_NESTING} niveles de anidamiento"
            );
            return Err(Diagnostic::at(self.peek().span, message));
        }
        self.nesting += 1;
        let parsed = rule(self);
        self.nesting -= 1;
        parsed
    }

    fn lengthen_chain(&mut self) -> Parsed<()> {
        self.chain += 1;
        if self.chain <= MAX_CHAIN {
            return Ok(());
        }
        let message = text!(
            "this expression chains more than the limit of {MAX_CHAIN} operations",
            "esta expresión encadena más del límite de {MAX_CHAIN} operaciones"
        );
        Err(Diagnostic::at(self.peek().span, message).help(text!("split it with `let`", "divídela con `let`")))
    }

    fn after<T>(&mut self, word: &str, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<Option<T>> {
        self.eat(word).then(|| rule(self)).transpose()
    }

    fn peek(&self) -> Token<'a> {
        self.tokens[self.at]
    }

    fn second_is(&self, word: &str) -> bool {
        self.tokens.get(self.at + 1).is_some_and(|token| token.text == word)
    }

    fn eat(&mut self, word: &str) -> bool {
        let found = self.peek().text == word;
        self.at += usize::from(found);
        found
    }

    fn expect(&mut self, word: &str) -> Parsed<()> {
        if self.eat(word) { Ok(()) } else { Err(self.expected(&Text::same(format!("`{word}`")))) }
    }

    fn expected(&self, what: &Text) -> Diagnostic {
        let token = self.peek();
        let found = match token.kind {
            Kind::End => text!("the end of the script", "el final del script"),
            Kind::LineEnd => text!("the end of the line", "el final de la línea"),
            _ => Text::same(format!("`{}`", token.text)),
        };
        let message =
            text!("expected {what}, found {found}", "se esperaba {what} y hay {found}", what = what, found = found);
        let error = Diagnostic::at(token.span, message);
        match (&self.tokens[..self.at], token.text) {
            (_, "=") => error.help(text!("`==` compares", "para comparar se usa `==`")),
            ([.., number, sign], _) if number.kind == Kind::Number && sign.text == "%" => error.help(text!(
                "`%` gives a remainder: write 30% as 0.3",
                "`%` da el resto de una división: escribe el 30 % como 0.3"
            )),
            ([.., count], die) if count.kind == Kind::Number && is_die(die) => {
                let (count, sides) = (count.text, &die[1..]);
                error.help(text!("write `dice(name, {count}, {sides})`", "escribe `dice(nombre, {count}, {sides})`"))
            }
            _ => error,
        }
    }

    fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.at - 1].span)
    }

    fn node(&self, start: Span, kind: NodeKind<'a>) -> Node<'a> {
        Node { kind, span: self.since(start) }
    }
}

fn infix(word: &str) -> Option<(Infix, u8)> {
    Some(match word {
        "or" => (Infix::Or, 1),
        "and" => (Infix::And, 2),
        "<" => (Infix::Compare(Compare::Less), 3),
        "<=" => (Infix::Compare(Compare::AtMost), 3),
        ">" => (Infix::Compare(Compare::Greater), 3),
        ">=" => (Infix::Compare(Compare::AtLeast), 3),
        "==" => (Infix::Compare(Compare::Equal), 3),
        "!=" => (Infix::Compare(Compare::Unequal), 3),
        "+" => (Infix::Math(Binary::Add), 4),
        "-" => (Infix::Math(Binary::Subtract), 4),
        "*" => (Infix::Math(Binary::Multiply), 5),
        "/" => (Infix::Math(Binary::Divide), 5),
        "%" => (Infix::Math(Binary::Remainder), 5),
        "^" => (Infix::Math(Binary::Power), 7),
        _ => return None,
    })
}

/// As `d6` is.
fn is_die(word: &str) -> bool {
    word.strip_prefix(['d', 'D']).is_some_and(|sides| sides.parse::<u32>().is_ok())
}
