//! The bench signature: one number for how fixed fights go. Tuning the engine must leave it alone.

use liza::{Scenario, Simulation};
use serde_json::Value;

/// Change one only with a change that is meant to alter those fights or the report's figures.
const SIGNATURES: [(&str, u64); 6] = [
    ("atlyss/dungeon", 0x17e7_b0da_698b_2758),
    ("domsters/mirror", 0x473d_049a_c756_2638),
    ("gen5/reference", 0xfc7f_6b22_2882_58eb),
    ("sword-x-staff/duel", 0x446c_04b8_b15c_d462),
    ("sword-x-staff/team", 0x1031_2b57_e045_c636),
    ("tft/boards", 0xd69b_dbc2_0d9a_4cd8),
];

/// FNV-1a over the numbers alone, so that wording can change.
fn hash(so_far: u64, value: &Value) -> u64 {
    let add = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    match value {
        Value::Number(number) => number.as_f64().unwrap().to_le_bytes().into_iter().fold(so_far, add),
        Value::Array(items) => items.iter().fold(so_far, hash),
        Value::Object(fields) => fields.values().fold(so_far, hash),
        _ => so_far,
    }
}

#[test]
fn fixed_fights_go_as_they_did() {
    let signatures = SIGNATURES.map(|(name, _)| {
        let report = Simulation::new(200).run(&Scenario::load(name).unwrap()).unwrap();
        let report: Value = serde_json::from_str(&report.to_json()).unwrap();
        (name, ["sides", "rounds", "units"].iter().map(|part| &report[part]).fold(0xcbf2_9ce4_8422_2325, hash))
    });
    assert_eq!(signatures, SIGNATURES, "now {signatures:#x?}");
}
