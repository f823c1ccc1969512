//! The database that the first release wrote, in `tests/stored`, opens whole.

use crate::client::{hello, listed};
use crate::desk::{Desk, items};
use crate::host::Host;
use serde_json::json;

#[test]
fn a_character_a_mute_and_a_ban_are_still_there() {
    let mut host = Host::at(Desk::stored(), "--rules practice");
    let (bea, mut ana) = (host.join("Bea"), host.join("Ana"));
    let sheet = ana.expect("sheet");
    let (build, weapons) = (&sheet["build"], items(&sheet["weapons"]).iter().map(|weapon| &weapon["id"]));
    assert_eq!(weapons.collect::<Vec<_>>(), ["wooden_sword", "wooden_hammer"]);
    assert_eq!(
        json!([sheet["level"], build["attributes"], build["weapon"], build["talents"]]),
        json!([11, { "strength": 7, "vitality": 4 }, 1, { "mend": 1 }])
    );
    ana.roster(|roster| listed(roster, &bea.id)["is_muted"] == true);
    host.turns_away(1, hello("Cruz"), "banned");
    host.types("/bans").shows("Ban 1: Cruz · 127.0.0.9");
}
