//! Rules that ask for endless work are refused by every command that meets them, with the limit's name.

use crate::desk::Desk;

const TEST: &str = "[[test]]\nname = 'a jab'\nsource.preset = 'boxer'\ncast = 'jab'\nexpect = 'true'\n";

/// A line for each of 50 levels, which is given its number and the next.
fn levels(line: impl Fn(usize, usize) -> String) -> String {
    (0..50).map(|level| line(level, level + 1) + "\n").collect()
}

#[test]
fn functions_that_double_at_each_level_are_refused_by_every_command() {
    let functions = levels(|this, next| format!("function.f{this}.gives = 'f{next}() + f{next}()'"));
    let desk = Desk::game(&format!("{functions}function.f50.gives = 1\nstat.might.formula = 'f0()'\n{TEST}"));
    for line in ["check game", "sim game/mirror", "eval game f0()", "test game"] {
        desk.run(line).refuses(&["limit of 2000000 operations", "rules.toml"]);
    }
    // A unit's sheet is still worth reading without its final stats.
    desk.run("show game/mirror red").exits(0).says(&["cannot be worked out", "limit of 2000000 operations"]);
}

#[test]
fn whatever_else_doubles_at_each_level_is_refused_too() {
    let procedures = levels(|this, next| format!("procedure.p{this}.do = 'p{next}(); p{next}()'"));
    let triggers = levels(|this, next| {
        format!("hook.h{next} = {{}}\nstatus.echo.before.h{this} = 'raise h{next}(bearer); raise h{next}(bearer)'")
    });
    let games = [
        procedures + "procedure.p50.do = 'return'\nability.jab.hit = 'p0()'",
        triggers + "hook.h0 = {}\nability.jab.hit = 'apply(source, echo); raise h0(source)'",
    ];
    for game in games {
        Desk::game(&game).run("sim game/mirror").refuses(&["limit of 2000000 operations"]);
    }
}

#[test]
fn a_stat_is_worked_out_once_however_often_it_is_read() {
    let stats = levels(|this, next| format!("stat.s{this}.formula = 'unit.s{next} + unit.s{next}'"));
    let desk = Desk::game(&format!("{stats}stat.s50 = 1\nability.jab.hit = 'target.hp -= source.s0 / 2 ^ 45'"));
    // 32 a jab against 100 hit points.
    assert_eq!(desk.json("sim game/mirror -n 1")["rounds"]["mean"], 4.0);
}

#[test]
fn endless_loops_and_jobs_are_faults() {
    let nested = format!("{}source.hp += 1{}", "for i in 1..4 { ".repeat(30), " }".repeat(30));
    for (hit, limit) in [(&*nested, "turns of loops"), ("cast(jab); cast(jab)", "100000 jobs")] {
        Desk::game(&format!("ability.jab.hit = '{hit}'")).run("sim game/mirror -n 1").exits(1).says(&[limit]);
    }
    Desk::game("").run("eval game 'sum(i for i in 1..1e18)'").refuses(&["turns of loops"]);
}
