//! The database under kills, races and damage, with real processes.

use crate::desk::Ran;
use crate::home::{DATABASE, Home, blog};
use rusqlite::Connection;
use serde_json::json;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

fn rich() -> Home {
    Home::with(&[blog(), blog(), blog()], json!({ "coins": 5300, "bag": { "stone_speed": 1 }, "deeds": { "wins": 1 } }))
}

fn start(home: &Home, line: &str) -> Child {
    home.command(line).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn a_kill_leaves_all_of_a_fusion_purchase_or_capture_or_none() {
    let capture = (1..20).map(|seed| format!("fight --auto --json --seed {seed}"));
    let capture = capture.into_iter().find(|line| rich().run(line).json()["verdict"] == "captured").unwrap();
    for line in ["fuse 1 2 --stone speed --yes", "shop stone_offense", &capture] {
        let whole = rich();
        let before = whole.state();
        whole.run(line).exits(0);
        let after = whole.state();
        assert_ne!(before, after);
        // A reader holds the commit back, so the first kill surely falls inside the transaction. The rest race it.
        for delay in [None, Some(0), Some(100), Some(400), Some(1600)] {
            let home = rich();
            let (reader, journal) =
                (Connection::open(home.0.path(DATABASE)).unwrap(), home.0.path(&format!("{DATABASE}-journal")));
            reader.execute_batch("BEGIN; SELECT * FROM player").unwrap();
            let mut child = start(&home, line);
            while !journal.exists() {
                assert!(child.try_wait().unwrap().is_none(), "`{line}` wrote nothing");
                std::thread::sleep(Duration::from_micros(200));
            }
            if let Some(micros) = delay {
                reader.execute_batch("ROLLBACK").unwrap();
                std::thread::sleep(Duration::from_micros(micros));
            }
            child.kill().and_then(|()| child.wait()).unwrap();
            drop(reader);
            let found = home.state();
            assert!(found == before || found == after && delay.is_some(), "`{line}` left {found}");
        }
    }
}

#[test]
fn of_two_processes_only_one_gets_the_coins_the_parent_the_stone_or_the_reward() {
    let races = [
        ["shop stone_offense", "shop stone_defense"],
        ["fuse 1 2 --yes", "fuse 2 3 --yes"],
        ["missions --claim first_win", "missions --claim first_win"],
    ];
    for lines in races {
        let (home, alone, began) = (rich(), [rich(), rich()], Instant::now());
        (0..2).for_each(|it| drop(alone[it].run(lines[it]).exits(0)));
        // Both read the same state, and then wait at this lock.
        let (gate, wait) =
            (Connection::open(home.0.path(DATABASE)).unwrap(), began.elapsed().min(Duration::from_secs(3)));
        gate.execute_batch("BEGIN IMMEDIATE").unwrap();
        let children = lines.map(|line| start(&home, line));
        std::thread::sleep(wait);
        drop(gate);
        let ends = children.map(|child| Ran::from(child.wait_with_output().unwrap()));
        let winner = ends.iter().position(|end| end.status == Some(0)).unwrap();
        assert_eq!(ends[1 - winner].status, Some(2), "{ends:?}");
        assert!(!ends[1 - winner].err.contains("another program"), "{ends:?}");
        assert_eq!(home.state(), alone[winner].state());
    }
}

#[test]
fn first_runs_at_once_make_one_starter() {
    let home = Home::empty();
    let ends = [(); 3].map(|()| start(&home, "")).map(|child| Ran::from(child.wait_with_output().unwrap()).exits(0));
    assert_eq!(ends.iter().filter(|end| end.out.contains("Welcome")).count(), 1);
    assert_eq!(home.player().status().unwrap().creatures, 1);
}

#[test]
fn a_damaged_foreign_or_newer_file_is_named_and_left_untouched() {
    let after = |sql: &str| {
        let home = rich();
        Connection::open(home.0.path(DATABASE)).unwrap().execute_batch(sql).unwrap();
        std::fs::read(home.0.path(DATABASE)).unwrap()
    };
    let (sound, mut scribbled) = (after(""), after(""));
    scribbled[8192..8300].fill(0xff);
    let files = [
        (b"x".to_vec(), "damaged"),
        (b"not a database\n".repeat(99), "damaged"),
        (sound[..sound.len() / 2].to_vec(), "damaged"),
        (scribbled, "damaged"),
        (after("DROP TABLE counts"), "damaged"),
        (after("UPDATE creatures SET creature = '{'"), "damaged"),
        (after("PRAGMA application_id = 0"), "another program's"),
        (after("PRAGMA user_version = 99"), "newer Liza"),
    ];
    for (bytes, words) in files {
        let home = Home::empty();
        home.0.write(DATABASE, &bytes);
        home.run("fuse 1 2 --yes").refuses(&[words, "collection.db", "untouched"]);
        assert!(std::fs::read(home.0.path(DATABASE)).unwrap() == bytes);
    }
}
