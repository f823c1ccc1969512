//! The type checker: from syntax to the typed tree.

mod call;
mod expression;
mod name;
mod select;

pub(crate) use select::circle_named;

use crate::ir::{Expr, ExprKind, Local, Routine, Script, Uses};
use crate::math::Unary;
use crate::syntax::{self, Name, Node, NodeKind};
use crate::{Diagnostic, Names, Parameter, Shape, Snippet, Span, Type, VariableShape, Vocabulary, text};
use std::collections::BTreeSet;

type Checked<T> = Result<T, Diagnostic>;

/// How deep expressions may nest, counted through the routines that they call.
const MAX_DEPTH: usize = 400;

const MAX_PARAMETERS: usize = 64;

/// A script lists all that its routines name, so many callers of a routine that names many things multiply.
const MAX_MENTIONS: usize = 10_000_000;

/// How much a script may do. Each level includes the ones before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Power {
    /// Reads constants and one unit's stats.
    Formula,
    /// Reads the fight.
    Read,
    Roll,
    Act,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OwnKind {
    Ability,
    Status,
}

/// The ability or status that a script belongs to.
#[derive(Clone, Copy, Debug)]
pub struct Own<'a> {
    pub kind: OwnKind,
    pub values: &'a Names<Shape>,
    pub variables: &'a Names<VariableShape>,
}

/// Where a script stands: what it is handed, may do and must give.
#[derive(Clone, Debug)]
pub struct Scope<'a> {
    pub power: Power,
    /// `None` accepts any type.
    pub gives: Option<Type>,
    /// A name such as `event.amount` is written just so in the script.
    pub takes: Vec<(String, Type)>,
    /// The parameters that the script may assign.
    pub editable: std::ops::Range<usize>,
    pub own: Option<Own<'a>>,
    pub is_test: bool,
}

impl<'a> Scope<'a> {
    pub fn new(power: Power, gives: Type) -> Self {
        Self { power, gives: Some(gives), takes: Vec::new(), editable: 0..0, own: None, is_test: false }
    }

    pub fn action() -> Self {
        Self::new(Power::Act, Type::Nothing)
    }

    pub fn with(mut self, name: &str, ty: Type) -> Self {
        self.takes.push((name.into(), ty));
        self
    }

    pub fn of(self, own: Own<'a>) -> Self {
        Self { own: Some(own), ..self }
    }
}

enum Progress<'a> {
    Waiting {
        takes: Vec<Parameter>,
        body: Snippet<'a>,
        is_procedure: bool,
        quiet: bool,
    },
    Checking,
    /// With the depth of its deepest expression.
    Done(Box<Routine>, usize),
}

/// Checks scripts against one vocabulary. A routine is checked when first called, since its type is inferred.
pub struct Checker<'a> {
    words: &'a Vocabulary,
    pending: Names<Progress<'a>>,
    known: Option<&'a Names<Routine>>,
    depth: usize,
    deepest: usize,
    mentions: usize,
}

impl<'a> Checker<'a> {
    pub fn new(words: &'a Vocabulary) -> Self {
        Self { words, pending: Names::new(), known: None, depth: 0, deepest: 0, mentions: 0 }
    }

    /// A checker for further scripts of a ruleset whose routines are already checked.
    pub fn resume(words: &'a Vocabulary, routines: &'a Names<Routine>) -> Self {
        Self { known: Some(routines), ..Self::new(words) }
    }

    pub fn declare(&mut self, name: &str, takes: Vec<Parameter>, body: Snippet<'a>, is_procedure: bool, quiet: bool) {
        self.pending.insert(name.into(), Progress::Waiting { takes, body, is_procedure, quiet });
    }

    /// Checks every declared routine, called or not.
    pub fn check_routines(&mut self) -> Checked<()> {
        (0..self.pending.len()).try_for_each(|index| self.routine(index, Span::default()).map(drop))
    }

    pub fn into_routines(self) -> Names<Routine> {
        let done = |(name, progress)| match progress {
            Progress::Done(routine, _) => Some((name, *routine)),
            _ => None,
        };
        self.pending.into_iter().filter_map(done).collect()
    }

    /// Reads a list such as `target: unit, coef, pierce = 0`.
    pub fn parameters(words: &Vocabulary, snippet: Snippet) -> Checked<Vec<Parameter>> {
        let mut takes: Vec<Parameter> = Vec::new();
        for node in syntax::parse_parameters(snippet)? {
            let name = node.name.text;
            if takes.len() == MAX_PARAMETERS {
                let message = text!(
                    "this parameter is past the limit of {MAX_PARAMETERS}",
                    "este parámetro supera el límite de {MAX_PARAMETERS}"
                );
                return Err(Diagnostic::at(node.name.span, message));
            }
            if takes.iter().any(|earlier| earlier.name == name) || name::is_built_in(name) {
                let message = text!("the name `{name}` is already taken", "el nombre `{name}` ya está en uso");
                return Err(Diagnostic::at(node.name.span, message));
            }
            let unknown =
                |ty: Name| Diagnostic::unknown(ty.span, &text!("type", "el tipo"), ty.text, words.type_names());
            let stated = node.ty.map(|ty| words.type_named(ty.text).ok_or_else(|| unknown(ty))).transpose()?;
            let default = node.default.map(|default| Checker::new(words).literal(&default, stated)).transpose()?;
            let ty = stated.or(default.map(|(ty, _)| ty)).unwrap_or(Type::Number);
            takes.push(Parameter { name: name.into(), ty, default: default.map(|(_, value)| value) });
        }
        Ok(takes)
    }

    pub fn script(&mut self, snippet: Snippet, scope: &Scope) -> Checked<Script> {
        let tree = syntax::parse_script(snippet)?;
        let mut body = Body::new(self, scope);
        let checked = body.whole(&tree)?;
        Ok(body.finish(checked))
    }

    /// Checks a selector of units, such as `u in enemies lowest u.hp`. The script's body picks from it.
    pub fn selector(&mut self, snippet: Snippet, scope: &Scope) -> Checked<Script> {
        let tree = syntax::parse_selector(snippet)?;
        let mut body = Body::new(self, scope);
        let picked = body.pick(&tree)?;
        let picked = body.fit(picked, Type::Unit)?;
        Ok(body.finish(picked))
    }

    fn literal(&mut self, node: &Node, ty: Option<Type>) -> Checked<(Type, f64)> {
        let scope = Scope::new(Power::Formula, Type::Nothing);
        let mut body = Body::new(self, &scope);
        let expr = match ty {
            Some(ty) => body.typed(node, ty)?,
            None => body.value(node, None)?,
        };
        match (&expr.kind, &node.kind) {
            (ExprKind::Constant(value), _) => Ok((expr.ty, *value)),
            (_, NodeKind::Unary(Unary::Negate, inner)) => self.literal(inner, ty).map(|(ty, value)| (ty, -value)),
            _ => Err(Diagnostic::at(
                node.span,
                text!("a default must be a plain value", "un valor por defecto debe ser un valor simple"),
            )),
        }
    }

    fn routine_index(&self, name: &str) -> Option<usize> {
        self.known.map_or_else(|| self.pending.get_index_of(name), |known| known.get_index_of(name))
    }

    fn routine_names(&self) -> impl Iterator<Item = &str> {
        self.pending.keys().chain(self.known.into_iter().flat_map(Names::keys)).map(String::as_str)
    }

    fn routine(&mut self, index: usize, called_at: Span) -> Checked<&Routine> {
        if let Some(known) = self.known {
            return Ok(&known[index]);
        }
        match std::mem::replace(&mut self.pending[index], Progress::Checking) {
            Progress::Waiting { takes, body, is_procedure, quiet } => {
                let scope = Scope {
                    gives: None,
                    takes: takes.iter().map(|parameter| (parameter.name.clone(), parameter.ty)).collect(),
                    editable: 0..takes.len(),
                    ..Scope::new(if is_procedure { Power::Act } else { Power::Read }, Type::Nothing)
                };
                let deepest = std::mem::replace(&mut self.deepest, self.depth);
                let script = self.script(body, &scope)?;
                let height = std::mem::replace(&mut self.deepest, deepest) - self.depth;
                if !is_procedure && script.body.ty == Type::Nothing {
                    let message = text!("a function must end in a value", "una función debe terminar en un valor");
                    return Err(Diagnostic::at(body.span, message));
                }
                let routine = Routine { takes, gives: script.body.ty, is_procedure, quiet, script };
                self.pending[index] = Progress::Done(Box::new(routine), height);
            }
            Progress::Checking => {
                let name = self.pending.get_index(index).map_or("", |(name, _)| name);
                let message = text!(
                    "`{name}` ends up calling itself, and scripts have no recursion",
                    "`{name}` acaba llamándose a sí misma, y los scripts no admiten recursión"
                );
                return Err(Diagnostic::at(called_at, message));
            }
            done => self.pending[index] = done,
        }
        let Progress::Done(routine, height) = &self.pending[index] else { unreachable!("checked just above") };
        self.deepest = self.deepest.max(self.depth + height);
        if self.deepest > MAX_DEPTH { Err(too_deep(called_at)) } else { Ok(routine) }
    }
}

fn too_deep(span: Span) -> Diagnostic {
    let message = text!(
        "calls and expressions nest deeper here than the limit of {MAX_DEPTH}",
        "aquí las llamadas y expresiones superan el límite de {MAX_DEPTH} niveles"
    );
    Diagnostic::at(span, message)
}

/// The state of checking one script.
struct Body<'c, 'a> {
    checker: &'c mut Checker<'a>,
    words: &'a Vocabulary,
    scope: &'c Scope<'c>,
    locals: Vec<Local>,
    /// The locals in reach under each name, innermost last.
    visible: Names<Vec<usize>>,
    declared: Vec<usize>,
    /// Locals that `let` made; loop variables and most parameters cannot be assigned.
    assignable: Vec<bool>,
    /// For each queued block being checked: the number of locals before it, and those of them that it reads.
    queued: Vec<(usize, Vec<usize>)>,
    returns: Option<Type>,
    uses: Uses,
    /// The routines whose mentions are in `uses` already.
    called: BTreeSet<usize>,
}

impl<'c, 'a> Body<'c, 'a> {
    fn new(checker: &'c mut Checker<'a>, scope: &'c Scope<'c>) -> Self {
        let mut body = Self {
            words: checker.words,
            checker,
            scope,
            locals: Vec::new(),
            visible: Names::new(),
            declared: Vec::new(),
            assignable: Vec::new(),
            queued: Vec::new(),
            returns: scope.gives,
            uses: Uses::default(),
            called: BTreeSet::new(),
        };
        for (index, (name, ty)) in scope.takes.iter().enumerate() {
            body.declare(name, *ty, scope.editable.contains(&index));
        }
        body
    }

    fn whole(&mut self, tree: &Node) -> Checked<Expr> {
        let body = match self.scope.gives {
            Some(Type::Nothing) => return self.statement(tree),
            gives => self.expression(tree, gives)?,
        };
        match self.returns {
            Some(ty) => Ok(Expr { ty, ..self.fit(body, ty)? }),
            None => Ok(body),
        }
    }

    fn finish(self, body: Expr) -> Script {
        Script { locals: self.locals, body, uses: self.uses }
    }

    fn declare(&mut self, name: &str, ty: Type, assignable: bool) -> usize {
        let local = self.locals.len();
        self.locals.push(Local { name: name.into(), ty, is_read: false, is_assigned: false });
        self.assignable.push(assignable);
        self.visible.entry(name.into()).or_default().push(local);
        self.declared.push(local);
        local
    }

    /// Runs `check`, then forgets the names that it declared.
    fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        let outer = self.declared.len();
        let checked = check(self);
        for local in self.declared.drain(outer..) {
            self.visible[&self.locals[local].name].pop();
        }
        checked
    }

    /// Adds what a routine names to what the script does.
    fn mention_all_of(&mut self, routine: usize, span: Span) -> Checked<()> {
        if !self.called.insert(routine) {
            return Ok(());
        }
        let named = &self.checker.routine(routine, span)?.script.uses.mentions;
        if self.uses.mentions.is_empty() {
            self.uses.mentions.clone_from(named);
        } else {
            self.uses.mentions.extend(named);
        }
        let count = named.len();
        self.checker.mentions += count;
        if self.checker.mentions <= MAX_MENTIONS {
            return Ok(());
        }
        let message = text!(
            "the things that scripts name, counted through their calls, pass the limit of {MAX_MENTIONS}",
            "las cosas que nombran los scripts, contando sus llamadas, superan el límite de {MAX_MENTIONS}"
        );
        Err(Diagnostic::at(span, message))
    }

    /// Notes that the script needs `power`, and refuses it where the scope gives less.
    fn needs(&mut self, power: Power, span: Span) -> Checked<()> {
        match power {
            Power::Formula => {}
            Power::Read => self.uses.reads_fight = true,
            Power::Roll => self.uses.rolls = true,
            Power::Act => self.uses.acts = true,
        }
        let message = match self.scope.power {
            allowed if allowed >= power => return Ok(()),
            Power::Formula => text!(
                "this formula can read only constants and its own unit's stats",
                "esta fórmula solo puede leer constantes y los atributos de su propia unidad"
            ),
            _ if power == Power::Roll => text!("dice cannot be rolled here", "aquí no se pueden tirar dados"),
            _ => text!("the fight cannot be changed here", "aquí no se puede cambiar el combate"),
        };
        Err(Diagnostic::at(span, message))
    }
}
