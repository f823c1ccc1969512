//! Each limit is met exactly, and named when it is passed.

use super::{DUEL, assert_says, library, patched, scenario};
use liza_rules::Error;

#[track_caller]
fn assert_limit<T>(limit: usize, words: &str, load: impl Fn(usize) -> Result<T, Error>) {
    if let Err(error) = load(limit) {
        panic!("refused at the limit:\n{error}");
    }
    assert_says(&load(limit + 1).err().expect("accepted past the limit"), words);
}

fn numbered(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

#[test]
fn a_file_has_16_mib() {
    assert_limit(16 << 20, "limit of 16 MiB", |size| scenario(&format!("{DUEL}{}", "#".repeat(size - DUEL.len()))));
}

#[test]
fn a_script_nests_64_deep() {
    assert_limit(64, "limit of 64", |depth| {
        patched(&format!("game.limit = '{}1{}'", "(".repeat(depth), ")".repeat(depth)))
    });
}

#[test]
fn a_fight_has_64_units() {
    assert_limit(64, "limit of 64 units", |count| {
        scenario(&format!("{DUEL}[[side]]\nunit = [{}]", "{}, ".repeat(count - 2)))
    });
}

#[test]
fn an_ability_has_256_hits() {
    assert_limit(256, "up to 256", |count| patched(&format!("ability.hail.hits = [{}]", "0, ".repeat(count))));
}

#[test]
fn tables_have_four_million_cells_between_them() {
    let load = |tables: usize, side: usize| {
        let rows = numbered(side, |key| format!("rows.{key}.{key} = 1\n"));
        let tables = numbered(tables, |n| format!("[table.t{n}]\nkeys = ['number', 'number']\n{rows}"));
        library(&[("my/rules.toml", &format!("game.round = 'round'\nclock.round.of = 'field'\n{tables}"))]).rules("my")
    };
    assert_limit(2048, "limit of 4194304 cells", |side| load(1, side));
    assert_limit(4, "limit of 4194304 cells", |tables| load(tables, 1024));
}

#[test]
fn a_chain_of_extends_has_32_rulesets() {
    assert_limit(32, "limit of 32", |count| {
        let parent = |n: usize| if n == 1 { "game".into() } else { format!("../r{}", n - 1) };
        let files: Vec<_> =
            (1..count).map(|n| (format!("r{n}/rules.toml"), format!("extends = '{}'", parent(n)))).collect();
        let files: Vec<_> = files.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect();
        library(&files).rules(&format!("r{}", count - 1))
    });
}

#[test]
fn like_goes_16_deep_in_whatever_order_it_is_written() {
    assert_limit(16, "limit of 16", |depth| {
        patched(
            &(numbered(depth, |n| format!("ability.a{n}.like = 'a{}'\n", n + 1)) + &format!("ability.a{depth} = {{}}")),
        )
    });
    assert_limit(16, "limit of 16", |depth| {
        patched(&format!("ability.a0 = {{}}\n{}", numbered(depth, |n| format!("ability.a{}.like = 'a{n}'\n", n + 1))))
    });
}

#[test]
fn toml_nested_without_end_is_refused() {
    let many = |piece: &str| piece.repeat(200_000);
    let keys_in_tables = format!("a = {}1{}", format!("{{ {}a = ", "a.".repeat(70)).repeat(70), "}".repeat(70));
    let texts = [format!("a = {}", many("[")), format!("a = {}", many("{a=")), many("a.") + "a = 1", keys_in_tables];
    for text in texts {
        let shown = patched(&text).unwrap_err().to_string();
        assert!(shown.len() < 1000, "a long line is cut short");
    }
}

#[test]
fn values_nest_64_deep() {
    let nest = |depth: usize| patched(&format!("wrong = {}{}", "[".repeat(depth), "]".repeat(depth))).unwrap_err();
    assert_says(&nest(64), "`wrong`");
    assert_says(&nest(65), "limit of 64");
}

#[test]
fn a_huge_name_is_cut_short_in_its_message() {
    let shown = patched(&format!("game.limit = '{}'", "x".repeat(1_000_000))).unwrap_err().to_string();
    assert!(shown.contains("unknown name `xxx") && shown.len() < 2000, "{} bytes", shown.len());
}

#[test]
fn a_ruleset_has_32_modes() {
    assert_limit(32, "limit of 32", |count| patched(&numbered(count - 2, |n| format!("mode.m{n}.name = 'M{n}'\n"))));
}

#[test]
fn what_frames_a_game_has_1024_entries() {
    // With how many the game has already.
    let sections = [("stat", 4, "1"), ("pool", 2, "1"), ("clock", 2, "{}"), ("tally", 2, "{}"), ("policy", 1, "{}")];
    for (section, given, entry) in sections {
        assert_limit(1024, &format!("`{section}` passes the limit of 1024"), |count| {
            patched(&format!("[{section}]\n{}", numbered(count - given, |n| format!("extra_{n} = {entry}\n"))))
        });
    }
}

#[test]
fn a_routine_has_64_parameters() {
    for key in ["function.wide.gives = 1\nfunction.wide.takes", "hook.wide"] {
        assert_limit(64, "limit of 64", |count| {
            patched(&format!("{key} = '{}'", numbered(count, |n| format!("p{n}, "))))
        });
    }
}

#[test]
fn things_inherit_32_mib() {
    let long = "x".repeat((1 << 20) - 100);
    for (parent, heir) in [("defaults.preset", "{}"), ("preset.parent", "{ like = 'parent' }")] {
        assert_limit(31 + usize::from(heir != "{}"), "limit of 32 MiB", |count| {
            let heirs = numbered(count, |n| format!("preset.heir_{n} = {heir}\n"));
            patched(&format!("{parent}.unmodelled = '{long}'\n{heirs}"))
        });
    }
}

#[test]
fn like_does_not_double_at_each_level() {
    let level =
        |n| format!("ability.a{} = {{ like = [{}], assumed = 'a guess' }}\n", n + 1, format!("'a{n}', ").repeat(8));
    patched(&format!("ability.a0.assumed = 'a guess'\n{}", numbered(16, level))).unwrap();
}

#[test]
fn routines_name_ten_million_things_for_their_callers() {
    let names = numbered(5000, |n| format!("let x = s{n}; "));
    let rules = numbered(5000, |n| format!("status.s{n} = {{}}\n")) + &format!("function.all.gives = '{names}1'\n");
    let error = patched(&(rules + &numbered(2001, |n| format!("function.f{n}.gives = 'all()'\n")))).unwrap_err();
    assert_says(&error, "limit of 10000000");
    assert!(error.place().unwrap().line_text.starts_with("function.f2000."), "{error}");
}
