//! A caller makes a unit's choices, while the fight waits or while time runs on.

use liza_engine::{Control, EventKind, Fight, Linking, Log, Matchup, Outcome, Pause, Until};
use liza_rules::{Library, Memory};

const RULES: &str = r#"
[game]
round = "round"
limit = 50

[clock]
round = { of = "field" }
bell = { of = "field", every = 1, do = "step(field, round)" }
swing = { every = 1, do = "decide(unit); perform(unit)" }

[pool.hp]
default = 100
vital = true

[ability]
jab = { hit = "target.hp -= 10", preview.left = "target.hp - 10" }
haymaker = { hit = "target.hp -= 30", cooldown = 2 }

[mode.apart]
[mode.together.clock]
swing = false
bell.do = "step(field, round); for u in units { decide(u) }; for u in units { perform(u) }"
"#;

const RED: usize = 0;
const BLUE: usize = 1;
const GREEN: usize = 2;
const JAB: usize = 0;
const HAYMAKER: usize = 1;

fn link(files: Memory, name: &str, interactive: bool) -> Matchup {
    let scenario = Library::new(files, Memory::default()).scenario(name).unwrap();
    Matchup::link(&scenario, &Linking { interactive, log: Log::Events, ..Linking::default() }).unwrap()
}

/// Red against Blue, who jabs, and Green, who does nothing.
fn ring(mode: &str, controls: &[Control]) -> Fight {
    let scenario = format!(
        "rules = 'ring'\nmode = '{mode}'\n[[side]]\nunit = [{{ id = 'red', abilities = ['jab', 'haymaker'] }}]\n\
         [[side]]\nunit = [{{ id = 'blue', abilities = ['jab'] }}, {{ id = 'green' }}]"
    );
    let mut files = Memory::default();
    files.add("ring/rules.toml", RULES.as_bytes());
    files.add("ring/scenarios/bout.toml", scenario.into_bytes());
    let mut fight = link(files, "ring/bout", true).fight(1, 0);
    controls.iter().enumerate().for_each(|(unit, control)| fight.control(unit, *control).unwrap());
    fight
}

fn hp(fight: &Fight) -> [f64; 3] {
    [RED, BLUE, GREEN].map(|unit| fight.pool(unit, 0))
}

fn menu(fight: &mut Fight) -> Vec<(usize, usize, Vec<f64>)> {
    let mut menu: Vec<_> = fight.choices(RED).into_iter().map(|it| (it.ability, it.target, it.previews)).collect();
    menu.sort_by_key(|(ability, target, _)| (*ability, *target));
    menu
}

#[test]
fn a_blocking_choice_holds_the_clock_and_is_played_on_its_target() {
    let mut fight = ring("apart", &[Control::Blocking]);
    for until in [Until::End, Until::Time(9.0), Until::Step] {
        assert_eq!((fight.advance(until), fight.seconds()), (Pause::Decide(vec![RED]), 1.0));
    }
    let haymakers = [(HAYMAKER, BLUE, vec![]), (HAYMAKER, GREEN, vec![])];
    assert_eq!(menu(&mut fight), [[(JAB, BLUE, vec![90.0]), (JAB, GREEN, vec![90.0])], haymakers].concat());
    fight.choose(RED, Some((HAYMAKER, GREEN))).unwrap();
    assert_eq!((fight.advance(Until::Time(1.5)), hp(&fight)), (Pause::Reached, [90.0, 100.0, 70.0]));

    assert_eq!((fight.advance(Until::End), fight.seconds()), (Pause::Decide(vec![RED]), 2.0));
    assert_eq!(menu(&mut fight), [(JAB, BLUE, vec![90.0]), (JAB, GREEN, vec![60.0])]);
    fight.choose(RED, None).unwrap();
    assert_eq!((fight.advance(Until::Time(2.5)), hp(&fight)), (Pause::Reached, [80.0, 100.0, 70.0]));
}

#[test]
fn a_choice_that_is_not_legal_is_refused_and_changes_nothing() {
    let mut fight = ring("apart", &[Control::Blocking]);
    assert!(fight.choose(RED, Some((JAB, BLUE))).is_err(), "it is too early");
    fight.advance(Until::End);
    let events = fight.events().len();
    for (unit, choice) in [(RED, (JAB, RED)), (RED, (9, BLUE)), (RED, (JAB, 9)), (BLUE, (JAB, RED)), (9, (JAB, RED))] {
        assert!(fight.choose(unit, Some(choice)).is_err(), "{unit} {choice:?}");
    }
    assert_eq!((fight.deciding(), fight.events().len()), (vec![RED], events));
    assert!([3, 4, 99].into_iter().all(|nobody| fight.choices(nobody).is_empty()));
    fight.choose(RED, Some((JAB, BLUE))).unwrap();
    assert!(fight.choose(RED, Some((JAB, GREEN))).is_err(), "it has chosen");
}

#[test]
fn units_that_decide_at_once_act_only_when_all_have() {
    for control in [Control::Blocking, Control::Open] {
        let mut fight = ring("together", &[control; 2]);
        assert_eq!(fight.advance(Until::End), Pause::Decide(vec![RED, BLUE]));
        fight.choose(BLUE, Some((JAB, RED))).unwrap();
        fight.advance(Until::Time(1.5));
        assert_eq!((fight.deciding(), hp(&fight)), (vec![RED], [100.0; 3]), "{control:?}");
        fight.choose(RED, Some((JAB, BLUE))).unwrap();
        assert_eq!((fight.advance(Until::Time(1.5)), hp(&fight)), (Pause::Reached, [90.0, 90.0, 100.0]));
    }
}

#[test]
fn time_runs_on_while_a_choice_is_open() {
    let mut fight = ring("apart", &[Control::Open]);
    assert_eq!((fight.advance(Until::Time(3.5)), fight.seconds()), (Pause::Decide(vec![RED]), 1.0));
    assert_eq!((fight.advance(Until::Time(3.5)), hp(&fight)), (Pause::Reached, [70.0, 100.0, 100.0]));
    fight.choose(RED, Some((JAB, BLUE))).unwrap();
    let chosen = fight.events().last().unwrap();
    assert_eq!((chosen.time, &chosen.kind), (3.5, &EventKind::Chose { ability: Some(JAB) }));
    assert_eq!((fight.advance(Until::Time(3.5)), hp(&fight)), (Pause::Reached, [70.0, 90.0, 100.0]));
    // Its meter stood still while it thought.
    assert_eq!((fight.advance(Until::End), fight.seconds()), (Pause::Decide(vec![RED]), 4.5));
}

#[test]
fn a_unit_can_fall_while_it_thinks() {
    let mut fight = ring("apart", &[Control::Open]);
    fight.advance(Until::End);
    assert_eq!((fight.advance(Until::End), fight.seconds(), fight.deciding()), (Pause::Done, 10.0, vec![]));
    assert!(matches!(fight.outcome(), Some(Outcome::Ended { winner: Some(1), .. })));
    assert!(fight.choose(RED, None).is_err());
}

#[test]
fn a_paused_fight_can_be_copied_restarted_or_left_to_its_policy() {
    let mut unattended = ring("apart", &[]);
    assert_eq!(unattended.advance(Until::End), Pause::Done);
    for control in [Control::Blocking, Control::Open] {
        let mut fight = ring("apart", &[control]);
        fight.advance(Until::End);
        let mut copy = fight.clone();
        copy.choose(RED, Some((HAYMAKER, BLUE))).unwrap();
        copy.advance(Until::Time(1.0));
        assert_eq!((hp(&copy)[BLUE], hp(&fight)[BLUE], fight.deciding()), (70.0, 100.0, vec![RED]));

        fight.control(RED, Control::Policy).unwrap();
        assert_eq!((fight.advance(Until::End), fight.events()), (Pause::Done, unattended.events()), "{control:?}");
        copy.advance(Until::End);
        copy.restart(1, 0);
        copy.run();
        assert_eq!(copy.events(), unattended.events(), "{control:?}");
    }
}

#[test]
fn a_caller_who_chooses_as_the_policy_did_gets_the_same_duel() {
    let files = || {
        let (root, mut files) = (std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("rules"), Memory::default());
        for folder in ["gen5", "gen5/scenarios"] {
            for path in root.join(folder).read_dir().unwrap().map(|it| it.unwrap().path()).filter(|it| it.is_file()) {
                files.add(&format!("{folder}/{}", path.file_name().unwrap().display()), std::fs::read(path).unwrap());
            }
        }
        files
    };
    let deeds = |fight: &Fight| {
        fight.events().iter().filter(|it| !matches!(it.kind, EventKind::Chose { .. })).cloned().collect::<Vec<_>>()
    };
    for (name, control) in [("gen5/reference", Control::Blocking), ("gen5/mirror", Control::Open)] {
        let (automatic, played) = (link(files(), name, false), link(files(), name, true));
        for index in 0..20 {
            let (mut expected, mut fight) = (automatic.fight(1, index), played.fight(1, index));
            expected.run();
            let mut choices = [0, 1].map(|unit| {
                let own = expected.events().iter().filter(move |event| event.source == Some(unit));
                own.filter_map(|it| if let EventKind::Chose { ability } = it.kind { Some(ability) } else { None })
            });
            (0..2).for_each(|unit| fight.control(unit, control).unwrap());
            while let Pause::Decide(units) = fight.advance(Until::End) {
                for unit in units {
                    let ability = choices[unit].next().unwrap();
                    let choice = fight.choices(unit).into_iter().find(|it| Some(it.ability) == ability);
                    fight.choose(unit, choice.map(|it| (it.ability, it.target))).unwrap();
                }
            }
            assert!(choices.iter_mut().all(|left| left.next().is_none()), "{name}");
            assert_eq!(deeds(&fight), deeds(&expected), "{name}, fight {index}");
        }
    }
}
