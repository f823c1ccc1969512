//! A caller who makes the units' choices gets the fight that their policies would have played.

use liza_engine::{Control, EventKind, Fight, Linking, Log, Matchup, Pause, Until};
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
jab = { hit = "target.hp -= 10" }
haymaker = { hit = "target.hp -= 30", cooldown = 2 }

[mode.apart]
[mode.together.clock]
swing = false
bell.do = "step(field, round); for u in units { decide(u) }; for u in units { perform(u) }"
"#;

const RED: usize = 0;
const BLUE: usize = 1;
const JAB: usize = 0;
const HAYMAKER: usize = 1;

fn link(files: Memory, name: &str, interactive: bool) -> Matchup {
    let scenario = Library::new(files, Memory::default()).scenario(name).unwrap();
    Matchup::link(&scenario, &Linking { interactive, log: Log::Events, ..Linking::default() }).unwrap()
}

/// Red against Blue, who only jabs.
fn ring(mode: &str, controls: &[Control]) -> Fight {
    let scenario = format!(
        "rules = 'ring'\nmode = '{mode}'\n[[side]]\nunit = [{{ id = 'red', abilities = ['jab', 'haymaker'] }}]\n\
         [[side]]\nunit = [{{ id = 'blue', abilities = ['jab'] }}]"
    );
    let mut files = Memory::default();
    files.add("ring/rules.toml", RULES.as_bytes());
    files.add("ring/scenarios/bout.toml", scenario.into_bytes());
    let mut fight = link(files, "ring/bout", true).fight(1, 0);
    controls.iter().enumerate().for_each(|(unit, control)| fight.control(unit, *control).unwrap());
    fight
}

fn hp(fight: &Fight) -> [f64; 2] {
    [RED, BLUE].map(|unit| fight.pool(unit, 0))
}

#[test]
fn units_that_decide_at_once_act_only_when_all_have() {
    for control in [Control::Blocking, Control::Open] {
        let mut fight = ring("together", &[control; 2]);
        assert_eq!(fight.advance(Until::End), Pause::Decide(vec![RED, BLUE]));
        fight.choose(BLUE, Some((JAB, RED))).unwrap();
        fight.advance(Until::Time(1.5));
        assert_eq!((fight.deciding(), hp(&fight)), (vec![RED], [100.0; 2]), "{control:?}");
        fight.choose(RED, Some((JAB, BLUE))).unwrap();
        assert_eq!((fight.advance(Until::Time(1.5)), hp(&fight)), (Pause::Reached, [90.0; 2]));
    }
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
        // An open choice holds its unit's meters, if only for an instant, and the log says so.
        let deeds = |fight: &Fight| -> Vec<_> {
            fight.events().iter().filter(|event| !matches!(event.kind, EventKind::Meter { .. })).cloned().collect()
        };
        assert_eq!((fight.advance(Until::End), deeds(&fight)), (Pause::Done, deeds(&unattended)), "{control:?}");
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
                files.add(format!("{folder}/{}", path.file_name().unwrap().display()), std::fs::read(path).unwrap());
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
