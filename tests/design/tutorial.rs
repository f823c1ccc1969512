//! The tutorial, followed word for word in an empty folder.

use crate::desk::{Desk, has, near};
use crate::pages::blocks;

/// What the diff shows before its change must be in the text once.
fn edited(text: &str, diff: &str) -> String {
    let side = |sign| diff.split_inclusive('\n').filter_map(|line| line.strip_prefix([sign, ' '])).collect::<String>();
    assert_eq!(text.matches(&side('-')).count(), 1, "{diff}\n{text}");
    text.replace(&side('-'), &side('+'))
}

#[test]
fn it_ends_in_a_balance_change_and_a_report() {
    let (desk, mut printed) = (Desk::new(), String::new());
    for block in blocks("tutorial") {
        match &*block.language {
            "sh" => {
                let run = |line: &str| desk.run(line.strip_prefix("liza ").unwrap()).exits(0);
                printed =
                    block.code.lines().map(run).inspect(|ran| assert_eq!(ran.err, "")).map(|ran| ran.out).collect();
            }
            "text" => has(&printed, &[&block.code.split_whitespace().collect::<Vec<_>>().join(" ")]),
            "diff" => _ = desk.write(block.file(), edited(&desk.read(block.file()), &block.code)),
            _ => _ = desk.write(block.file(), &block.code),
        }
    }
    // On dice that `solve` did not see.
    near(&desk.json("sim arena/duel --seed 2")["sides"][0]["win_rate"], 0.5, 0.025);
    desk.run("test arena --only Aimed").exits(0);
    has(&desk.read("balance.html"), &["<svg", "Ranger", "Paladin"]);
}
