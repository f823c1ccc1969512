//! Inlines a script: its locals, and who is acting in it.

use super::Linker;
use super::flow::Var;
use super::memory::{Key, StatusCopy};
use super::op::{Label, Value, ZERO};
use liza_lang::ir::{Expr, Script};
use liza_lang::math::Compare;
use liza_lang::{Span, Type};
use liza_rules::Holder;

#[derive(Clone, Copy)]
pub(super) struct Actor {
    pub source: Value,
    pub ability: Option<usize>,
    /// What tallies and dice belong to.
    pub origin: Option<Holder>,
    pub own: Own,
}

/// Whose values and variables a script's bare names are.
#[derive(Clone, Copy)]
pub(super) enum Own {
    Nothing,
    Cast {
        ability: usize,
        caster: Value,
    },
    Status(Borne),
    /// No bare names: this copy of a thing that `source` holds is being checked for its slot.
    Slot {
        holder: Holder,
        copy: usize,
    },
}

/// One copy of a status on one unit.
#[derive(Clone, Copy)]
pub(super) struct Borne {
    pub what: StatusCopy,
    pub bearer: Value,
    /// The stacks that it had, once it has been taken off.
    pub last_stacks: Option<Value>,
}

pub(super) struct Frame<'a> {
    pub script: &'a Script,
    pub routine: Option<usize>,
    pub locals: Vec<Local>,
    /// Where `return` goes, and where it leaves its value.
    pub exit: (Label, Var),
}

#[derive(Clone, Copy)]
pub(super) enum Local {
    Value(Value),
    Var(Var),
}

/// Code that must not be inlined inside itself.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Inlined {
    Trigger { status: usize, index: usize, bearer: Value },
    Script(*const Script),
}

impl Actor {
    pub fn unit(source: Value) -> Self {
        Self { source, ability: None, origin: None, own: Own::Nothing }
    }

    pub fn casting(ability: usize, caster: Value) -> Self {
        let own = Own::Cast { ability, caster };
        Self { source: caster, ability: Some(ability), origin: Some(Holder::Ability(ability)), own }
    }
}

impl<'a> Linker<'a> {
    pub(super) fn acting<T>(&mut self, actor: Actor, body: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.actor, actor);
        let result = body(self);
        self.actor = outer;
        result
    }

    pub(super) fn as_status<T>(&mut self, borne: Borne, body: impl FnOnce(&mut Self) -> T) -> T {
        let source = self.source_of(borne);
        let origin = Some(Holder::Status(borne.what.status));
        self.acting(Actor { source, ability: None, origin, own: Own::Status(borne) }, body)
    }

    pub(super) fn source_of(&mut self, borne: Borne) -> Value {
        if self.rules.statuses[borne.what.status].is_equipment {
            borne.bearer
        } else {
            self.read(Key::Source(borne.what), borne.bearer)
        }
    }

    /// Faults in the body point here.
    pub(super) fn at<T>(&mut self, span: Span, body: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.site.span, span);
        let result = body(self);
        self.site.span = outer;
        result
    }

    /// The body's `let`s stay out of the log.
    pub(super) fn quietly<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        self.depth.quiet += 1;
        let result = body(self);
        self.depth.quiet -= 1;
        result
    }

    pub(super) fn run(&mut self, script: &'a Script, arguments: &[Value]) -> Value {
        let locals = self.parameters(script, arguments);
        self.run_part(script, None, locals, &script.body)
    }

    pub(super) fn run_if_any(&mut self, script: &'a Option<Script>, arguments: &[Value]) {
        if let Some(script) = script {
            self.run(script, arguments);
        }
    }

    /// Gives false where the script would be inside itself.
    pub(super) fn run_once(&mut self, script: &'a Script) -> Value {
        let mark = Inlined::Script(script);
        if self.inlined.contains(&mark) {
            return ZERO;
        }
        self.inlined.push(mark);
        let result = self.run(script, &[]);
        self.inlined.pop();
        result
    }

    /// Runs a script whose result must be finite.
    pub(super) fn number(&mut self, script: &'a Script, arguments: &[Value]) -> Value {
        let value = self.quietly(|this| this.run(script, arguments));
        self.at(script.body.span, |this| this.finite(value))
    }

    /// Goes on only if the script gives true.
    pub(super) fn need_script(&mut self, script: &'a Script, locals: Vec<Local>, otherwise: Label) {
        self.quietly(|this| {
            let (exit, result) =
                this.in_frame(script, None, locals, |this| this.jump_if(&script.body, false, otherwise));
            if this.is_jumped_to(exit) {
                this.set(result, true.into());
                this.place(exit);
                let returned = this.get(result);
                this.need(returned, Compare::Unequal, false, otherwise);
            }
        });
    }

    pub(super) fn parameters(&mut self, script: &Script, arguments: &[Value]) -> Vec<Local> {
        let local = |(value, local): (&Value, &liza_lang::ir::Local)| {
            if local.is_assigned { Local::Var(self.var(*value)) } else { Local::Value(*value) }
        };
        arguments.iter().zip(&script.locals).map(local).collect()
    }

    /// Runs a script's body, or a queued block within it.
    pub(super) fn run_part(
        &mut self,
        script: &'a Script,
        routine: Option<usize>,
        locals: Vec<Local>,
        part: &'a Expr,
    ) -> Value {
        let mut value = ZERO;
        let (exit, result) = self.in_frame(script, routine, locals, |this| value = this.value(part));
        if !self.is_jumped_to(exit) {
            return value;
        }
        self.set(result, value);
        self.place(exit);
        if part.ty == Type::Nothing { ZERO } else { self.get(result) }
    }

    /// Gives the frame's exit, which is not yet placed.
    pub(super) fn in_frame(
        &mut self,
        script: &'a Script,
        routine: Option<usize>,
        mut locals: Vec<Local>,
        body: impl FnOnce(&mut Self),
    ) -> (Label, Var) {
        locals.resize(script.locals.len(), Local::Value(ZERO));
        let exit = (self.label(), self.unset_var());
        let outer = self.frame.replace(Frame { script, routine, locals, exit });
        body(self);
        self.frame = outer;
        exit
    }

    pub(super) fn frame(&mut self) -> &mut Frame<'a> {
        self.frame.as_mut().expect("expressions are lowered inside a script")
    }

    pub(super) fn local_value(&mut self, local: Local) -> Value {
        match local {
            Local::Value(value) => self.simplest(value),
            Local::Var(var) => self.get(var),
        }
    }

    pub(super) fn local(&mut self, local: usize) -> Value {
        let local = self.frame().locals[local];
        self.local_value(local)
    }
}
