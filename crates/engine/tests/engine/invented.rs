//! Writes random games that use every concept, in ways that nobody would think of.

use fastrand::Rng;
use std::fmt::Write;

const STATUSES: usize = 4;
const EQUIPMENT: usize = 3;
const ABILITIES: usize = 4;

/// Gives the rules and the scenario's sides.
pub fn game(seed: u64) -> (String, String) {
    let mut author = Author { rng: Rng::with_seed(seed), scope: Scope::default(), names: 0 };
    (author.rules(), author.sides())
}

struct Author {
    rng: Rng,
    scope: Scope,
    names: usize,
}

/// What a script can name.
#[derive(Clone, Default)]
struct Scope {
    units: Vec<String>,
    numbers: Vec<String>,
    assignable: Vec<String>,
    may_roll: bool,
    may_call: bool,
}

fn owned(names: &[&str]) -> Vec<String> {
    names.iter().map(|name| name.to_string()).collect()
}

impl Author {
    fn one(&mut self, choices: &[&str]) -> String {
        choices[self.rng.usize(..choices.len())].into()
    }

    fn among(&mut self, names: fn(&Scope) -> &Vec<String>, otherwise: &str) -> String {
        self.rng.choice(names(&self.scope)).cloned().unwrap_or(otherwise.into())
    }

    fn fresh(&mut self) -> String {
        self.names += 1;
        format!("x{}", self.names)
    }

    fn status(&mut self) -> String {
        format!("s{}", self.rng.usize(..STATUSES))
    }

    fn ability(&mut self) -> String {
        format!("a{}", self.rng.usize(..ABILITIES))
    }

    fn scoped(&mut self, write: impl FnOnce(&mut Self) -> String) -> String {
        let outer = self.scope.clone();
        let text = write(self);
        self.scope = outer;
        text
    }

    /// Leaves its variable in scope.
    fn selector(&mut self, depth: u8, is_ranked: bool) -> String {
        let group = self.one(&["units", "allies", "enemies", "enemies", "everyone", "fallen", "bench"]);
        let of = if self.rng.u8(..5) == 0 { format!("{}.", self.unit(0)) } else { String::new() };
        let name = self.fresh();
        self.scope.units.extend([name.clone(), name.clone(), name.clone()]);
        let filter = if self.rng.bool() { format!(" where {}", self.truth(depth)) } else { String::new() };
        let order = match self.rng.u8(..6) {
            _ if !is_ranked => String::new(),
            0 | 1 => format!(" lowest {}", self.number(depth)),
            2 => format!(" highest {} lowest {}", self.number(0), self.number(0)),
            3 => format!(" weighted abs({})", self.number(0)),
            _ => String::new(),
        };
        format!("{name} in {of}{group}{filter}{order}")
    }

    fn unit(&mut self, depth: u8) -> String {
        match self.rng.u8(..12) {
            0 | 1 if depth > 0 && self.scope.may_roll => {
                self.scoped(|this| format!("pick({})", this.selector(depth - 1, true)))
            }
            2 => format!("{}.rival", self.among(|scope| &scope.units, "source")),
            3 => self.one(&["source", "source", "(if true { field } else { source })"]),
            _ => self.among(|scope| &scope.units, "source"),
        }
    }

    fn number(&mut self, depth: u8) -> String {
        let inner = depth.saturating_sub(1);
        match self.rng.u8(..if depth == 0 { 7 } else { 16 }) {
            0 => self.one(&["0", "1", "2", "3", "0.5", "7", "200"]),
            1 | 2 => self.among(|scope| &scope.numbers, "4"),
            3 => format!("floor(7 / ({}.size + 1) - {}.size)", self.unit(0), self.unit(0)),
            4 | 5 => format!(
                "{}.{}",
                self.unit(inner),
                self.one(&["hp", "mana", "atk", "speed", "combo", "turn", "lot", "max_hp"])
            ),
            6 => format!("{}.stacks({})", self.unit(0), self.status()),
            7..=9 => format!("({} {} {})", self.number(inner), self.one(&["+", "-", "+", "*"]), self.number(0)),
            10 => format!("{}({} / 3, {})", self.one(&["min", "max"]), self.number(inner), self.number(inner)),
            11 => format!("(if {} {{ {} }} else {{ {} }})", self.truth(inner), self.number(inner), self.number(0)),
            12 if self.scope.may_roll => {
                self.one(&["roll(die, 1, 6)", "uniform(spread, 0, 2)", "one_of(way, 1, 0, 2)"])
            }
            13 => self.scoped(|this| {
                let selector = this.selector(inner, false);
                format!("{}({} for {selector})", this.one(&["sum", "min", "max"]), this.number(0))
            }),
            14 => format!("min({}.remaining({}), 9)", self.unit(0), self.status()),
            _ => {
                let (ability, unit) = (self.ability(), self.unit(0));
                self.one(&[
                    &format!("cooldown_left({ability})"),
                    &format!("{unit}.act"),
                    "floor(time)",
                    "count(enemies)",
                ])
            }
        }
    }

    fn truth(&mut self, depth: u8) -> String {
        let inner = depth.saturating_sub(1);
        match self.rng.u8(..if depth == 0 { 7 } else { 11 }) {
            0 | 1 if self.scope.may_roll => format!("chance(luck, {})", self.one(&["0.5", "0.3", "0", "1"])),
            0..=2 => {
                format!("{} {} {}", self.number(inner), self.one(&["<", "<=", "==", "!=", ">", ">="]), self.number(0))
            }
            3 => format!("{}.has({})", self.unit(0), self.status()),
            4 => format!("{}.{}", self.unit(0), self.one(&["active", "alive", "has(bad)"])),
            5 => format!("{} != {}", self.unit(0), self.unit(0)),
            6 => format!("ready({})", self.ability()),
            7 => format!("not ({})", self.truth(inner)),
            8 => self.scoped(|this| format!("any({})", this.selector(inner, false))),
            _ => format!("({} {} {})", self.truth(inner), self.one(&["and", "or"]), self.truth(inner)),
        }
    }

    fn block(&mut self, depth: u8) -> String {
        self.scoped(|this| (0..this.rng.u8(1..4)).map(|_| this.statement(depth)).collect::<Vec<_>>().join("\n"))
    }

    fn statement(&mut self, depth: u8) -> String {
        let inner = depth.saturating_sub(1);
        match self.rng.u8(..if depth == 0 { 16 } else { 25 }) {
            _ if self.rng.u8(..8) == 0 => self.spatial(),
            0 | 1 => format!("{}.hp -= clamp({}, -3, 15)", self.unit(1), self.number(2)),
            2 => format!("{}.mana {} min({}, 50)", self.unit(1), self.one(&["+=", "-=", "="]), self.number(1)),
            3 | 4 => {
                let with = self.one(&["", "", ", stacks: 2", ", duration: 1.5", ", power: 3"]);
                format!("apply({}, {}{with})", self.unit(1), self.status())
            }
            5 => format!("remove({}, {}{})", self.unit(0), self.status(), self.one(&["", ", 1"])),
            6 | 7 => {
                let (name, value) = (self.fresh(), self.number(2));
                self.scope.numbers.push(name.clone());
                self.scope.assignable.push(name.clone());
                format!("let {name} = {value}")
            }
            8 | 9 => {
                let (name, operator) = (self.among(|scope| &scope.assignable, "source.combo"), self.one(&["=", "+="]));
                format!("{name} {operator} clamp({}, -9, 9)", self.number(1))
            }
            10 => format!("{}.rival = {}", self.unit(0), self.unit(1)),
            11 | 12 if self.scope.may_call => format!("strike({}, {})", self.unit(1), self.number(1)),
            13 => format!("tally(notes, clamp({}, -9, 9))", self.number(1)),
            14 => format!("raise ping({})", self.unit(0)),
            11..=15 => self.seldom(),
            16..=18 => {
                let (condition, yes) = (self.truth(2), self.block(inner));
                let no = if self.rng.bool() { format!(" else {{\n{}\n}}", self.block(inner)) } else { String::new() };
                format!("if {condition} {{\n{yes}\n}}{no}")
            }
            19 | 20 => self.scoped(|this| {
                let (selector, take) = (this.selector(1, true), this.one(&["", "", "", " take 1", " take 2"]));
                format!("for {selector}{take} {{\n{}\n}}", this.block(inner))
            }),
            21 => self.scoped(|this| {
                let (name, last) = (this.fresh(), this.number(0));
                this.scope.numbers.push(name.clone());
                format!("for {name} in 1..min({last}, 3) {{\n{}\n}}", this.block(inner))
            }),
            22 => format!("as {} {{\n{}\n}}", self.unit(0), self.block(inner)),
            _ => self.scoped(|this| {
                this.scope.assignable.clear();
                format!("{} {{\n{}\n}}", this.one(&["later", "then", "after 0.4"]), this.block(inner))
            }),
        }
    }

    /// These also load without a board.
    fn spatial(&mut self) -> String {
        let (unit, other, cell) = (self.unit(0), self.unit(0), self.fresh());
        self.one(&[
            &format!("walk({unit}, {other}, 2, 1)"),
            &format!("push({unit}, {other}, 2)"),
            &format!("push({unit}, {other}, -1)"),
            &format!("leap({unit}, pick({cell} in cells({other}, 1) where {cell}.free))"),
            &format!("apply({unit}.at, embers)"),
            &format!("for {cell} in cells(wave, {other}) {{ {cell}.occupant.hp -= 1 }}"),
            &format!("if reaches({unit}, {other}, 1, 1) {{ tally(notes, min(distance({unit}, {other}), 9)) }}"),
        ])
    }

    fn seldom(&mut self) -> String {
        let (unit, ability, condition) = (self.unit(0), self.ability(), self.truth(1));
        self.one(&[
            &format!("dispel({unit}, bad, 1)"),
            &format!("if chance(again, 0.1) {{ cast({ability}) }}"),
            &format!("if chance(again, 0.1) {{ cast({ability}, {unit}) }}"),
            &format!("set_cooldown({ability}, 2)"),
            &format!("{unit}.act *= 0.9"),
            &format!("revive({unit}, 5)"),
            &format!("enter({unit})"),
            "if count(allies) > 1 and chance(leave, 0.2) { withdraw(source) }",
            &format!("if {condition} {{ return }}"),
        ])
    }

    fn enter(&mut self, units: &[&str], numbers: &[&str], assignable: &[&str]) {
        let (units, numbers, assignable) = (owned(units), owned(numbers), owned(assignable));
        self.scope = Scope { units, numbers, assignable, may_roll: true, may_call: true };
    }

    /// A script under the key, some of the time.
    fn maybe(&mut self, one_in: u8, key: &str) -> String {
        if self.rng.u8(..one_in) == 0 { format!("{key} = '''\n{}\n'''\n", self.block(1)) } else { String::new() }
    }

    fn trigger(&mut self, hook: &str) -> String {
        let when = self.one(&["before", "on", "on"]);
        let numbers: &[&str] = if hook == "hurt" { &["power", "stacks", "event.amount"] } else { &["power", "stacks"] };
        let assignable: &[&str] =
            if hook == "hurt" && when == "before" { &["event.amount", "power"] } else { &["power"] };
        self.enter(&["bearer", "event.unit", "event.source"], numbers, assignable);
        let key = format!("{when}.{hook}");
        let of = self.one(&["bearer", "bearer", "allies", "enemies", "anyone"]);
        let rule = self.one(&["chains = false", "every = 2", "limit = 2", "posthumous = true"]);
        let filter = if self.rng.bool() { format!("{key}.if = '{}'\n", self.truth(1)) } else { String::new() };
        self.scope.may_call = when == "on";
        format!("{key}.of = '{of}'\n{key}.{rule}\n{filter}{}", self.maybe(1, &format!("{key}.do")))
    }

    fn effects(&mut self) -> String {
        let mut text = String::from("variables = { power = 1 }\n");
        text += &self.one(&[
            "",
            "add.atk = 'power * stacks'\n",
            "percent.speed = 0.25\n",
            "multiply.hp = 1.5\n",
            "add.speed = 'min(bearer.atk, 9) * 0 + 1'\n",
        ]);
        for hook in ["hurt", "ping", "cast", "finish", "death", "start", "moved"] {
            if self.rng.u8(..6) == 0 {
                text += &self.trigger(hook);
            }
        }
        self.enter(&["bearer"], &["power", "stacks"], &["power"]);
        self.scope.may_call = false;
        text + &self.maybe(5, "applied") + &self.maybe(6, "removed") + &self.maybe(4, "tick")
    }

    fn rules(&mut self) -> String {
        let timeline = self.one(&["turn", "real"]);
        let mut text = format!("[game]\ntimeline = '{timeline}'\n{}", include_str!("frame.toml"));
        if let Some(shape) = self.rng.choice([None, None, Some("square"), Some("hex")]).flatten() {
            _ = writeln!(text, "[board]\nshape = '{shape}'\nsize = [4, 6]\nfallen_block = {}", self.rng.bool());
            text += "zones = [{ y = [0, 1] }, { y = [4, 5] }, { y = [2, 3] }]\n";
        }
        self.enter(&["target"], &["amount"], &["amount"]);
        self.scope.may_call = false;
        let extra = self.block(0);
        _ = writeln!(text, "[procedure.strike]\ntakes = 'target: unit, amount'");
        _ = writeln!(
            text,
            "do = '''\nraise hurt(target, amount)\ntarget.hp -= clamp(amount, 0, 20)\n{extra}\nreturn\n'''"
        );
        for status in 0..STATUSES {
            let clock = self.one(&["'seconds'", "'act'", "'turn'", "'round'", "'turn'\nclock_of = 'source'"]);
            let stacking =
                self.one(&["'refresh'", "'extend'", "'keep'", "'stack'\nmax_stacks = 3", "'separate'\ncopies = 2"]);
            let tags = self.one(&["'bad'", "[]"]);
            _ = writeln!(text, "[status.s{status}]\nclock = {clock}\nstacking = {stacking}\ntags = {tags}");
            text += &self.effects();
            if self.rng.u8(..4) > 0 {
                text += &format!("duration = {}\n{}", self.rng.u8(1..4), self.maybe(4, "expired"));
            }
        }
        for piece in 0..EQUIPMENT {
            text += &format!("[equipment.e{piece}]\n{}", self.effects());
        }
        for ability in 0..ABILITIES {
            self.enter(&[], &[], &[]);
            let target: String =
                self.scoped(|this| if this.rng.bool() { "enemies".into() } else { this.selector(0, true) });
            let limits = self.one(&[
                "",
                "cost.mana = 5",
                "uses = 3",
                "cooldown = 2",
                "cooldown = 2\nclock = 'turn'",
                "cooldown = 2\nclock = 'act'",
            ]);
            _ = writeln!(
                text,
                "[ability.a{ability}]\nvariables = {{ tally_so_far = 0 }}\ntarget = '{target}'\n{limits}"
            );
            if !target.contains("weighted") {
                text += &self.one(&[
                    "",
                    "range = 2\nmove = 2\n",
                    "range = 3\nmove = 1\narea = 'blast'\n",
                    "area = 'wave'\n",
                ]);
            }
            self.enter(&["target", "target", "caster"], &["tally_so_far"], &["tally_so_far"]);
            text += &(self.maybe(3, "cast") + &self.maybe(4, "finish"));
            self.scope.numbers.push("hit.number".into());
            let (hits, extra) = (self.one(&["[0]", "[0.1, 0.3]"]), self.block(2));
            _ = writeln!(
                text,
                "hits = {hits}\nhit = '''\nif caught(target) {{ strike(target, source.atk) }}\n{extra}\n'''"
            );
        }
        text
    }

    fn sides(&mut self) -> String {
        let mut text = String::new();
        for _ in 0..if self.rng.u8(..8) == 0 { 3 } else { 2 } {
            text += "[[side]]\n";
            for place in 0..self.rng.choice([1, 1, 1, 2, 3]).unwrap() {
                let (id, policy) = (self.fresh(), self.one(&["first", "random", "careful"]));
                let (first, speed, bench) =
                    (self.rng.usize(..ABILITIES), self.rng.u8(9..12), place == 2 && self.rng.bool());
                let equip =
                    (0..self.rng.u8(..3)).map(|_| format!("e{}", self.rng.usize(..EQUIPMENT))).collect::<Vec<_>>();
                _ = writeln!(
                    text,
                    "[[side.unit]]\nid = '{id}'\npolicy = '{policy}'\nbench = {bench}\nequip = {equip:?}"
                );
                let second =
                    if self.rng.u8(..6) == 0 { "call".into() } else { format!("a{}", (first + 1) % ABILITIES) };
                _ = writeln!(
                    text,
                    "stats = {{ speed = {speed}, size = {place} }}\nabilities = ['{second}', 'a{first}']"
                );
            }
        }
        text
    }
}
