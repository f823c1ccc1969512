//! What scripts mean, and what is refused where.

use liza_lang::ir::{Expr, ExprKind, Script};
use liza_lang::{Checker, Diagnostic, FileId, MAX_NESTING, Member, Power, Scope, Snippet, Span, Type, Vocabulary};

const ROUTINES: [(&str, &str, &str, bool); 2] = [
    ("halve", "amount, times = 1", "amount / 2 ^ times", false),
    ("hurt", "victim: unit, amount", "victim.hp -= amount", true),
];

fn vocabulary() -> Vocabulary {
    let mut words = Vocabulary::new();
    words.members.insert("hp".into(), (Member::Pool(0), Type::Number));
    words.members.insert("attack".into(), (Member::Stat(1), Type::Number));
    words.enums.insert("element".into(), ["fire".into(), "poison".into()].into());
    words.statuses.extend(["burn", "poison"].map(|id| (id.into(), Default::default())));
    words.abilities.insert("ember".into(), Default::default());
    words.options.insert("bonus".into(), Type::Number);
    words
}

fn snippet(text: &str) -> Snippet<'_> {
    Snippet { text, span: Span { file: FileId(0), start: 0, end: text.len() as u32 } }
}

fn check(text: &str, power: Power, gives: Option<Type>) -> Result<Script, Diagnostic> {
    let words = vocabulary();
    let mut checker = Checker::new(&words);
    for (name, takes, body, is_procedure) in ROUTINES {
        checker.declare(name, Checker::parameters(&words, snippet(takes)).unwrap(), snippet(body), is_procedure, false);
    }
    checker.script(snippet(text), &Scope { gives, ..Scope::new(power, Type::Nothing) }.with("target", Type::Unit))
}

fn action(text: &str) -> Result<Script, Diagnostic> {
    check(text, Power::Act, Some(Type::Nothing))
}

/// Enough of an interpreter to show how an expression was grouped.
fn value(expr: &Expr) -> f64 {
    match &expr.kind {
        ExprKind::Constant(constant) => *constant,
        ExprKind::Unary(operator, a) => operator.apply(value(a)).unwrap(),
        ExprKind::Binary(operator, a, b) => operator.apply(value(a), value(b)).unwrap(),
        ExprKind::Compare(operator, a, b) => operator.apply(value(a), value(b)).into(),
        ExprKind::And(a, b) => value(a).min(value(b)),
        ExprKind::Or(a, b) => value(a).max(value(b)),
        ExprKind::If(test, yes, Some(no)) => value(if value(test) == 1.0 { yes } else { no }),
        ExprKind::Block(only) if only.len() == 1 => value(&only[0]),
        other => panic!("not one constant expression: {other:?}"),
    }
}

/// `marked` has the part to be blamed between `«` and `»`. `words` are in the message or in its help.
#[track_caller]
fn refused(power: Power, marked: &str, words: &str) {
    let text = marked.replace(['«', '»'], "");
    let gives = (power == Power::Act).then_some(Type::Nothing);
    let error = check(&text, power, gives).expect_err(marked);
    let said = format!("{} {}", error.message.en, error.help.unwrap_or_default().en);
    assert!(said.contains(words), "{marked}: {said}");
    assert_ne!(error.message.en, error.message.es);
    let (start, end) = error.span.map(|span| (span.start as usize, span.end as usize)).unwrap();
    assert_eq!(format!("{}«{}»{}", &text[..start], &text[start..end], &text[end..]), marked);
}

#[test]
fn operators_group_as_in_arithmetic() {
    let cases = [
        ("2 + 3 * 4", 14.0),
        ("10 - 4 - 3", 3.0),
        ("24 / 4 / 2", 3.0),
        ("2 ^ 3 ^ 2", 512.0),
        ("-2 ^ 2", -4.0),
        ("2 ^ -1 * 4", 2.0),
        ("-7 % 3", 2.0),
        ("1_000 + 1.5e2", 1150.0),
        ("true or false and false", 1.0),
        ("not 1 > 2 and 2 > 3", 0.0),
        ("1 + if false { 1 } else if true { 2 } else { 3 } * 10", 21.0),
    ];
    for (text, expected) in cases {
        assert_eq!(value(&check(text, Power::Formula, None).unwrap().body), expected, "{text}");
    }
}

#[test]
fn an_expression_goes_on_over_a_line_break_beside_an_operator() {
    for text in ["8 -\n 2", "8\n - 2", "2\r\n * 3", "(8\n-2)", "3 # half\n\n + 3", "if false { 1 }\nelse { 6 }"] {
        assert_eq!(value(&check(text, Power::Formula, None).unwrap().body), 6.0, "{text}");
    }
    for text in ["12 % \n 9 * 2", "3 ^\n 1 * 2", "if 1 <\n 2 { 6 } else { 0 }", "if 2\n >= 1 { 6 } else { 0 }"] {
        assert_eq!(value(&check(text, Power::Formula, None).unwrap().body), 6.0, "{text}");
    }
}

#[test]
fn broken_syntax_is_marked_where_it_breaks() {
    refused(Power::Act, "let x = (1 + 2«»", "expected `)`");
    refused(Power::Act, "if target.hp «=» 0 { }", "`==` compares");
    refused(Power::Act, "if true «&»& false { }", "write `and`");
    refused(Power::Act, "apply(target, «\"»burn\")", "without quotes");
    refused(Power::Act, "let «then» = 1", "expected a name");
    refused(Power::Act, "let da«ñ»o = 1", "cannot hold `ñ`");
    refused(Power::Act, "let x = «1e999»", "too large");
    refused(Power::Act, "target.hp -= 1 «target».hp -= 1", "the end of the line");
}

#[test]
fn a_slip_suggests_the_nearest_name() {
    refused(Power::Act, "target.hp -= source.«atack»", "did you mean `attack`?");
    refused(Power::Act, "«taget».hp -= 1", "did you mean `target`?");
    refused(Power::Act, "apply(target, «brun»)", "did you mean `burn`?");
    refused(Power::Act, "«hrut»(target, 1)", "did you mean `hurt`?");
    refused(Power::Act, "hurt(target, «amont»: 1)", "did you mean `amount`?");
    refused(Power::Act, "hurt(target, option.«bonsu»)", "did you mean `bonus`?");
    refused(Power::Act, "for u in «enemys» { }", "did you mean `enemies`?");
    refused(Power::Act, "hurt(target, «attack»)", "as in `source.attack`");
}

#[test]
fn types_must_fit() {
    refused(Power::Act, "if «target.hp» { }", "expected true or false, found a number");
    refused(Power::Act, "hurt(«5», 1)", "expected a unit, found a number");
    refused(Power::Act, "apply(target, «ember»)", "expected a status, found an ability");
    refused(Power::Read, "if true { 1 } else { «false» }", "expected a number");
    refused(Power::Act, "«hurt(target)»", "`amount` is missing");
    refused(Power::Act, "hurt(target, 1, «2»)", "one too many");
    refused(Power::Act, "let x = «hurt(target, 1)»", "gives no value");
}

#[test]
fn a_name_with_two_meanings_is_settled_by_its_place_or_its_type() {
    action("apply(target, poison); let kind = element.poison; if kind == poison { }").unwrap();
    refused(Power::Act, "let kind = «poison»", "several meanings");
}

#[test]
fn nothing_silently_does_nothing() {
    refused(Power::Act, "«target.hp - 1»", "never used");
    refused(Power::Act, "«halve(4)»", "never used");
    refused(Power::Act, "«target.attack» += 1", "through a status");
    refused(Power::Act, "let x = 1; later { «x» = 2 }", "cannot be assigned");
    refused(Power::Act, "if true { let inner = 1 }; target.hp -= «inner»", "unknown name");
}

#[test]
fn a_script_does_no_more_than_its_place_allows() {
    check("halve(target.attack)", Power::Formula, None).unwrap();
    refused(Power::Formula, "target.«hp»", "only constants");
    refused(Power::Read, "«chance(luck, 0.5)»", "dice cannot be rolled");
    refused(Power::Read, "«pick(enemies)»", "dice cannot be rolled");
    refused(Power::Roll, "«hurt»(target, 1); 2", "cannot be changed");
}

#[test]
fn recursion_is_refused() {
    let words = vocabulary();
    let mut checker = Checker::new(&words);
    checker.declare("ping", vec![], snippet("pong()"), false, false);
    checker.declare("pong", vec![], snippet("ping()"), false, false);
    assert!(checker.check_routines().unwrap_err().message.en.contains("`ping` ends up calling itself"));
}

#[test]
fn nesting_stops_at_64() {
    let shapes = [("(", ")"), ("{", "}"), ("abs(", ")"), ("-", ""), ("if true {", "} else { 0 }")];
    for (open, close) in shapes {
        let nest = |depth| check(&format!("{}1{}", open.repeat(depth), close.repeat(depth)), Power::Read, None);
        nest(MAX_NESTING).unwrap();
        for depth in [MAX_NESTING + 1, 100_000] {
            assert!(nest(depth).unwrap_err().message.en.contains("limit of 64"), "{open}");
        }
    }
}

#[test]
fn no_long_chain_overflows_the_stack() {
    let long = |piece: &str| piece.repeat(100_000);
    let widest = format!("{}1{}", "(".repeat(60), format!("{})", " + 1".repeat(190)).repeat(60));
    let chains = [
        long("1 + ") + "1",
        long("2 ^ ") + "1",
        long("if "),
        long("if true { 1 } else ") + "{ 1 }",
        long("then "),
        long("not "),
        long("as "),
        format!("target{}", long(".at")),
        format!("target{}", long("[1]")),
        widest,
    ];
    for text in chains {
        assert!(action(&text).unwrap_err().message.en.contains("limit of"), "{}", &text[..40]);
    }
}

#[test]
fn calls_count_towards_the_depth() {
    let words = vocabulary();
    let bodies: Vec<String> = (1..=1000).map(|next| format!("step_{next}()")).chain(["1".into()]).collect();
    for order in [Vec::from_iter(0..bodies.len()), (0..bodies.len()).rev().collect()] {
        let mut checker = Checker::new(&words);
        for index in order {
            checker.declare(&format!("step_{index}"), vec![], snippet(&bodies[index]), false, false);
        }
        assert!(checker.check_routines().unwrap_err().message.en.contains("limit of 400"));
    }
}

#[test]
fn no_mangled_script_panics_or_points_outside_itself() {
    let scripts = [
        "let x = halve ( 3 , times : 2 ) ; if x > 1 and not false { hurt ( target , - x ) } else { return }",
        "for u in enemies where u . has ( burn ) lowest u . hp take 2 { later apply ( u , burn , stacks : 1 ) }",
        "as pick ( u in target . allies weighted u . attack ) { after 1 { cast ( ember , target ) } }",
        "target . hp -= sum ( n ^ 2 for n in 1 .. roll ( die , 1 , 6 ) ) * option . bonus \n then remove ( none , burn )",
        "leap ( source , pick ( c in cells ( target , 1 ) where c . free ) ) ; let kind = element . fire",
    ];
    let scripts = scripts.map(|script| script.split(' ').collect::<Vec<_>>());
    let pieces = [scripts.concat(), vec!["[", "]", "raise", "é", "\0", "#", "==", "event", "count", "min"]].concat();
    let (mut dice, mut accepted) = (fastrand::Rng::with_seed(1), 0);
    for round in 0..20_000 {
        let mut script = scripts[round % scripts.len()].clone();
        for _ in 0..dice.usize(1..4) {
            let start = dice.usize(..=script.len());
            let end = script.len().min(start + dice.usize(..3));
            script.splice(start..end, (0..dice.usize(..3)).map(|_| pieces[dice.usize(..pieces.len())]));
        }
        let text = script.join(" ");
        match action(&text) {
            Ok(_) => accepted += 1,
            Err(error) => {
                let span = error.span.expect(&text);
                assert!(text.get(span.start as usize..span.end as usize).is_some(), "{text}");
            }
        }
    }
    assert!((500..10_000).contains(&accepted), "{accepted} accepted: the mangling is too harsh or too mild");
}
