//! Arithmetic on awkward numbers gives the bits, or the fault, that working it out step by step gives.

use crate::agreement::games;
use crate::{every_way, native, scenario};
use fastrand::Rng;
use liza_engine::{Linking, Matchup};
use liza_lang::math::{Binary, Compare, Unary};
use liza_lang::{Checker, Power, Scope, Snippet, Span, Type};

const ORDINARY: [f64; 16] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 7.0, 8.0, 16.0, 50.0, 85.0, 100.0, 255.0, 0.5, 1.5, 0.25];

/// Around each place where rounding, a whole-number type or a float runs out.
const AWKWARD: [f64; 22] = [
    0.1,
    1.15,
    2.5,
    1e-9,
    0.999_999_999,
    0.999_999_999_5,
    0.499_999_999_999_999_94,
    5e-324,
    1e-300,
    127.0,
    65_536.0,
    16_777_217.0,
    2_147_483_647.0,
    2_147_483_648.0,
    4_294_967_296.0,
    4_503_599_627_370_495.5,
    9_007_199_254_740_991.0,
    9_007_199_254_740_992.0,
    9_223_372_036_854_775_808.0,
    1e25,
    1e200,
    f64::MAX,
];

const UNARY: [(&str, Unary); 8] = [
    ("-", Unary::Negate),
    ("floor", Unary::Floor),
    ("ceil", Unary::Ceil),
    ("round", Unary::Round),
    ("abs", Unary::Abs),
    ("sqrt", Unary::Sqrt),
    ("exp", Unary::Exp),
    ("ln", Unary::Ln),
];

const INFIX: [(&str, Binary); 6] = [
    ("+", Binary::Add),
    ("-", Binary::Subtract),
    ("*", Binary::Multiply),
    ("/", Binary::Divide),
    ("%", Binary::Remainder),
    ("^", Binary::Power),
];

const COMPARE: [(&str, Compare); 6] = [
    ("<", Compare::Less),
    ("<=", Compare::AtMost),
    (">", Compare::Greater),
    (">=", Compare::AtLeast),
    ("==", Compare::Equal),
    ("!=", Compare::Unequal),
];

/// Its text, and its value or the words of its fault.
type Formula<T = f64> = (String, Result<T, &'static str>);

const NOT_FINITE: &str = "not a finite number";

struct Writer {
    rng: Rng,
    /// One in so many constants is awkward.
    calm: u8,
    /// The stat `weight` of the two units.
    weights: [f64; 2],
    lets: Vec<(String, f64)>,
}

impl Writer {
    fn constant(&mut self) -> f64 {
        let sizes = if self.rng.u8(..self.calm) == 0 { &AWKWARD[..] } else { &ORDINARY };
        let size = sizes[self.rng.usize(..sizes.len())];
        if self.rng.u8(..4) == 0 { -size } else { size }
    }

    /// The clock stands at 0, which linking cannot know; so it knows these exactly, in part, or not at all.
    fn leaf(&mut self) -> (String, f64) {
        let (value, other) = (self.constant(), self.constant());
        match self.rng.u8(..9) {
            0..=2 if !self.lets.is_empty() => self.rng.choice(&self.lets).unwrap().clone(),
            0 | 3 => (format!("(if time == 0 {{ {value:e} }} else {{ {other:e} }})"), value),
            1 | 4 => (format!("({value:e} - time)"), value),
            5 => ("who.weight".into(), self.weights[1]),
            6 => (format!("clamp(floor(time) + {value:e}, 0, 100)"), (0.0 + value).clamp(0.0, 100.0)),
            _ => (format!("({value:e})"), value),
        }
    }

    fn number(&mut self, depth: u8) -> Formula {
        if depth == 0 || self.rng.u8(..6) == 0 {
            let (text, value) = self.leaf();
            return (text, Ok(value));
        }
        let ((left, a), (right, b)) = (self.number(depth - 1), self.number(depth - 1));
        let combine = |binary: Binary| {
            binary.apply(a?, b?).ok_or(if binary == Binary::Power { NOT_FINITE } else { "division by zero" })
        };
        match self.rng.u8(..12) {
            0..=4 => {
                let (sign, binary) = self.seldom_the_last(&INFIX, 4);
                (format!("({left} {sign} {right})"), combine(binary))
            }
            5 => (format!("floor({left} / {right})"), combine(Binary::Divide).map(liza_lang::math::floor)),
            6..=8 => {
                let (name, unary) = self.seldom_the_last(&UNARY, 5);
                (format!("({name}({left}))"), a.and_then(|a| unary.apply(a).ok_or(NOT_FINITE)))
            }
            9 => {
                let (name, binary) = self.rng.choice([("min", Binary::Min), ("max", Binary::Max)]).unwrap();
                (format!("{name}({left}, {right})"), combine(binary))
            }
            _ => {
                let (test, holds) = self.truth(depth - 1);
                (format!("(if {test} {{ {left} }} else {{ {right} }})"), holds.and_then(|it| if it { a } else { b }))
            }
        }
    }

    /// Those after the first `usual` are often faults, which would hide the rest of the formula.
    fn seldom_the_last<T: Copy>(&mut self, all: &[T], usual: usize) -> T {
        let count = if self.rng.bool() { usual } else { all.len() };
        all[self.rng.usize(..count)]
    }

    fn truth(&mut self, depth: u8) -> Formula<bool> {
        if depth > 0 && self.rng.u8(..3) == 0 {
            let ((left, a), (right, b)) = (self.truth(depth - 1), self.truth(depth - 1));
            return match self.rng.u8(..3) {
                0 => (format!("({left} and {right})"), a.and_then(|a| if a { b } else { Ok(false) })),
                1 => (format!("({left} or {right})"), a.and_then(|a| if a { Ok(true) } else { b })),
                _ => (format!("(not {left})"), a.map(|a| !a)),
            };
        }
        let ((left, a), (right, b)) = (self.number(depth), self.number(depth));
        let (sign, compare) = self.rng.choice(COMPARE).unwrap();
        (format!("({left} {sign} {right})"), a.and_then(|a| Ok(compare.apply(a, b?))))
    }

    /// A `let` may hold what is not finite, and may never be read.
    fn script(&mut self) -> Formula {
        let mut text = String::from("let who = if time > 0 { source } else { target }\n");
        self.lets.clear();
        for name in ["a", "b"] {
            let (formula, value) = match self.rng.u8(..12) {
                0 => ("(1e308 - time) * 10".into(), Ok(f64::INFINITY)),
                1 => ("(1e308 - time) * 10 * 0".into(), Ok(f64::NAN)),
                _ => self.number(1),
            };
            text += &format!("let {name} = {formula}\n");
            let Ok(value) = value else { return (text + "1", value) };
            self.lets.push((name.into(), value));
        }
        let (formula, value) = self.number(3);
        (text + &formula, value)
    }
}

const RULES: &str = "game.round = 'round'\nclock.round.of = 'field'\npool.hp = { default = 1, vital = true }\n\
                     stat.weight.min = false";

/// Two sides, and scripts whose `target` is the second.
fn invent(seed: u64) -> (String, Vec<Formula>) {
    let mut writer =
        Writer { rng: Rng::with_seed(seed), calm: 2 + 20 * (seed % 2) as u8, weights: [0.0; 2], lets: vec![] };
    writer.weights = [writer.constant(), writer.constant()];
    let sides = writer.weights.map(|weight| format!("[[side]]\nunit = {{ stats.weight = {weight:e} }}\n"));
    (sides.concat(), (0..50).map(|_| writer.script()).collect())
}

#[test]
fn every_way_of_linking_gives_the_bits_of_plain_arithmetic() {
    let (mut values, mut faults) = (0, 0);
    for seed in games() {
        let (sides, formulas) = invent(seed);
        let scenario = scenario(RULES, &sides);
        let scope = Scope::new(Power::Read, Type::Number).with("target", Type::Unit);
        let check = |(text, _): &Formula| {
            let checked = Checker::new(&scenario.rules.words).script(Snippet { text, span: Span::default() }, &scope);
            checked.unwrap_or_else(|error| panic!("{text}\n{error:?}"))
        };
        let probes: Vec<_> = formulas.iter().map(check).collect();
        for way in every_way() {
            let matchup = Matchup::link(&scenario, &Linking { probes: probes.clone(), ..way.clone() }).unwrap();
            for (probe, (text, expected)) in formulas.iter().enumerate() {
                match (matchup.fight(0, 0).evaluate(probe), expected) {
                    (Ok(found), Ok(expected)) if format!("{found:e}") == format!("{:e}", expected + 0.0) => values += 1,
                    (Err(fault), Err(words)) if fault.message.en.contains(words) => faults += 1,
                    (found, _) => panic!("game {seed}, {way:?}: {found:?} for {expected:?}\n{sides:?}\n{text}"),
                }
            }
        }
    }
    assert!(values > faults && faults > values / 20, "{values} values and {faults} faults");
}

/// Plays a fight that runs these scripts, and counts a round for each that gives its value. `None` if machine code
/// gave up.
fn rounds_in_machine_code(sides: &str, scripts: &[(&String, f64)]) -> Option<u32> {
    let check = |(text, value): &(&String, f64)| {
        format!("if (if time == 0 {{\n{text}\n}} else {{ 0 }}) == ({value:e}) {{ step(field, round) }}\n")
    };
    let checks: String = scripts.iter().map(check).collect();
    let start = format!("let target = pick(u in units highest u.lot)\n{checks}draw(limit)");
    let rules = format!("game.ties = 'listed'\ngame.start = '''\n{start}'''\n{RULES}");
    let matchup = Matchup::link(&scenario(&rules, sides), &Linking::default()).unwrap();
    let mut fight = matchup.fight(0, 0);
    (matchup.compile() && fight.play_natively(0, 0)).then(|| fight.rounds())
}

#[test]
fn machine_code_gives_the_same_bits_or_gives_up() {
    for seed in games().filter(|_| native::is_possible()) {
        let (sides, formulas) = invent(seed);
        let finite = formulas.iter().filter_map(|(text, value)| Some((text, value.ok().filter(|it| it.is_finite())?)));
        let finite: Vec<_> = finite.collect();
        if rounds_in_machine_code(&sides, &finite) != Some(finite.len() as u32) {
            let is_wrong = |script: &&(&String, f64)| rounds_in_machine_code(&sides, &[**script]) != Some(1);
            panic!("game {seed}: {:#?}\n{sides}", finite.iter().find(is_wrong));
        }
        if let Some((text, _)) = formulas.iter().find(|(_, value)| value.is_err()) {
            assert_eq!(rounds_in_machine_code(&sides, &[(text, 0.0)]), None, "game {seed}\n{sides}\n{text}");
        }
    }
}
