//! The glossary.

use crate::{library, patched, refused};

#[test]
fn a_word_names_a_value_a_tag_an_argument_a_let_or_a_roll() {
    patched(
        r#"
        game.tags = ["slow"]
        function.twice = { description = "Doubles.", takes = "of: unit, x", gives = "let sum = x + x; sum" }
        [word]
        power = { en = "Might", es = "Fuerza" }
        steps = "Steps"
        cooldown = "Wait"
        slow = "Slow"
        x = "X"
        "twice.sum" = { name = "Sum", description = "Both.", percent = true }
        ward = "Ward"
        "#,
    )
    .unwrap();
}

#[test]
fn a_word_that_names_nothing_is_refused() {
    refused(patched, "[word]\n«powr = 'Might'", "did you mean `power`");
    refused(patched, "[word]\n«'boosted.tir' = 'Tier'", "did you mean `boosted.tier`");
    refused(patched, "[word]\n«'damage.tier' = 'Tier'", "names no value");
    refused(patched, "[word]\n«spark = 'Spark'", "names no value");
    refused(patched, "[mode.long.word]\n«powr = 'Might'", "did you mean `power`");
    refused(patched, "[word]\npower = { name = 'Might', «percnt = true }", "did you mean `percent`");
}

#[test]
fn a_word_outlives_what_it_names_and_either_form_changes_the_other() {
    let library = library(&[
        (
            "base/rules.toml",
            r#"extends = "game"
            mode.long.rule.stage.values.late = 1
            [word]
            late = "Late"
            ward = "Ward"
            steps = "Steps"
            scale = { name = "Scale", percent = true }
            power = { en = "Might", es = "Fuerza" }"#,
        ),
        (
            "patch/rules.toml",
            r#"extends = "../base"
            equipment.ward.before = false
            word = { scale = "Size", power.percent = true, steps = false }"#,
        ),
    ]);
    let rules = library.rules("patch").unwrap();
    let word = |id| rules.word(id).map(|word| (word.name.es, word.percent));
    assert_eq!(word("scale"), Some(("Size".into(), true)));
    assert_eq!(word("power"), Some(("Fuerza".into(), true)));
    assert_eq!(word("atk"), Some(("Ataque".into(), false)));
    assert_eq!(word("steps"), None);
}
