//! Rules may come from a stranger, so their sheets stay inside their folder and within their limits.

use super::{load, refused, rewritten, with_sheet, workbook};
use crate::desk::Desk;
use std::io::{Cursor, Write};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const UNITS: &str = "name,hp\nsecret,5\n";

/// A sound workbook of a few kilobytes, with this many further parts of 1 MiB.
fn padded(mebibytes: usize) -> Vec<u8> {
    let mut zip = ZipWriter::new_append(Cursor::new(workbook(&[("Units", "name|hp\nKnight|5")]))).unwrap();
    zip.start_file("pad0", SimpleFileOptions::default()).unwrap();
    zip.write_all(&vec![0; 1 << 20]).unwrap();
    (1..mebibytes).for_each(|copy| zip.deep_copy_file("pad0", &format!("pad{copy}")).unwrap());
    zip.finish().unwrap().into_inner()
}

#[test]
fn workbooks_that_together_unpack_past_the_limit_are_refused() {
    let both = "[[spreadsheet]]\nfile = 'a.xlsx'\n[[spreadsheet]]\nfile = 'b.xlsx'";
    let files = [("a.xlsx", &padded(2)[..]), ("b.xlsx", &padded(62)[..])];
    refused(load(both, &files), &["`game/b.xlsx` unpacks past the limit of 64 MiB"]);
}

#[test]
fn a_part_is_not_unpacked_past_the_size_that_it_declares() {
    let mut book = rewritten(workbook(&[("Units", "name|hp")]), |name, text| match name {
        "xl/worksheets/sheet1.xml" => text.clone() + &" ".repeat((1 << 20) - text.len()),
        _ => text,
    });
    let size = (1_u32 << 20).to_le_bytes();
    for (signature, offset) in [(b"PK\x03\x04", 22), (b"PK\x01\x02", 24)] {
        for at in 0..book.len() - 28 {
            if book[at..].starts_with(signature) && book[at + offset..].starts_with(&size) {
                book[at + offset..][..4].copy_from_slice(&[9, 0, 0, 0]);
            }
        }
    }
    refused(with_sheet("book.xlsx", book, ""), &["larger than its declared uncompressed size"]);
}

#[test]
fn sheets_are_counted_over_all_entries() {
    let many = "[[spreadsheet]]\nfile = 'presets.csv'\n".repeat(257);
    refused(load(&many, &[("presets.csv", b"name,hp\n")]), &["limit of 256 sheets"]);
}

#[test]
fn many_sheets_cannot_share_one_large_part() {
    let sheets: String = (0..200).map(|n| format!(r#"<sheet name="s{n}" sheetId="1" r:id="rId1"/>"#)).collect();
    let book = rewritten(workbook(&[("Units", "name|hp")]), |name, text| match name {
        "xl/workbook.xml" => text.replace("</sheets>", &format!("{sheets}</sheets>")),
        _ => text.replace("</worksheet>", &format!("</worksheet>{}", " ".repeat(1 << 20))),
    });
    refused(with_sheet("book.xlsx", book, ""), &["unpacked over and over"]);
}

#[test]
fn a_far_cell_is_refused_and_costs_no_memory() {
    let book = rewritten(workbook(&[("Units", "name|hp\nKnight|5")]), |_, text| text.replace("B2\"", "XFD1048576\""));
    refused(with_sheet("book.xlsx", book, ""), &["a cell at XFD1048576, past the limit of 100000 rows"]);
}

#[test]
fn a_table_outside_the_folder_is_refused() {
    let whole = Desk::new();
    let whole_path = whole.write("presets.csv", UNITS).path("presets.csv").display().to_string();
    for file in ["../presets.csv", "data/../../presets.csv", &whole_path] {
        let desk = Desk::game(&format!("[[spreadsheet]]\nfile = '{file}'"));
        desk.write("presets.csv", UNITS).write("game/data/presets.csv", UNITS);
        desk.run("check game").refuses(&["is outside the ruleset's folder", "game/rules.toml:3"]);
    }
}

#[cfg(unix)]
#[test]
fn a_link_may_lead_only_to_a_table_inside_the_folder() {
    let run = |file: &str, link: &str, to: &str| {
        let desk = Desk::game(&format!("[[spreadsheet]]\nfile = '{file}'"));
        desk.write("game2/presets.csv", UNITS).write("game/data/presets.csv", UNITS);
        std::os::unix::fs::symlink(to, desk.path(link)).unwrap();
        desk.run("list game presets")
    };
    run("presets.csv", "game/presets.csv", "../game2/presets.csv").refuses(&["is outside the ruleset's folder"]);
    run("far/presets.csv", "game/far", "../game2").refuses(&["is outside the ruleset's folder"]);
    run("presets.csv", "game/presets.csv", "data/presets.csv").exits(0).says(&["secret"]);
}
