//! A mistake in a sheet is told with its cause and its cell.

use super::{refused, rewritten, with_sheet, workbook};
use crate::desk::Desk;

#[test]
fn a_bad_cell_of_a_csv_file_is_named_with_its_cause() {
    let cases: [(&str, &[&str]); 15] = [
        ("name;hp\n\nKnight;1.200\n", &["`1.200` is ambiguous", "row 3, column B: hp", "makes it 1200"]),
        ("name;hp;atk\nA;1,200;0.5\nB;5;0,5\n", &["`1,200` is ambiguous", "presets.csv:B2"]),
        ("name,crit %\nKnight,15\n", &["out of 100 or out of 1", "row 2, column B"]),
        ("name,hp\r\nKnight,1\r\n\r\nRogue,2\r\nKNIGHT ,3\r\n", &["`knight` is already in row 2", "row 5, column A"]),
        ("name;hp\nKnight;#¡DIV/0!\n", &["holds the error `#¡DIV/0!`", "row 2, column B"]),
        ("name,hp\nKnight,Err:502\n", &["holds the error `Err:502`"]),
        ("name,hp\n#N/A,5\n", &["holds the error `#N/A`", "row 2, column A"]),
        ("name,hp\nKnight,=2*3\n", &["formula was saved without its value"]),
        ("name,hp\nKnight,01-may\n", &["is a date or a time"]),
        ("name,hp\nKnight,12O\n", &["`12O` is not a number"]),
        ("name,atk\nKnight,20,5\n", &["more cells than the header", "row 2, column C"]),
        ("name,hp\n\"Knight,5\nRogue,6\n", &["a quote in row 2, column A", "never closed"]),
        ("name,atack\nKnight,5\n", &["column `atack` is neither a stat", "did you mean", "row 1, column B"]),
        ("name,atk,Attack\nKnight,5,6\n", &["column B already gives `atk`", "row 1, column C"]),
        ("name,hp\nKnight,5\n,6\n", &["this row has no `name`", "row 3, column A"]),
    ];
    for (file, phrases) in cases {
        refused(with_sheet("presets.csv", file, ""), phrases);
    }
}

#[test]
fn a_mistake_in_a_workbook_names_the_sheet_too() {
    let cases: [(&str, &str, &[&str]); 6] = [
        ("Units", "name|hp\nKnight|=1/0→#DIV/0!", &["the error `#DIV/0!`", "sheet `Units`, row 2, column B: hp"]),
        ("Units", "name|hp|crit\nKnight|5|15", &["sheet `Units`, row 2, column C: crit"]),
        ("Units", "name|abilities\nKnight|Jab, Jabb", &["`jabb`", "sheet `Units`, row 2, column B"]),
        ("Abilities", "id|hit\nkick|target.hpp -= 1", &["`hpp`", "sheet `Abilities`, row 2, column B: hit"]),
        ("Abilities", "id|power\njab|2", &["already set at game/rules.toml:", "sheet `Abilities`, row 2, column B"]),
        ("Abilities", "id|Notes\njab|far too strong", &["row 2, column B: Notes", "begin its header with `#`"]),
    ];
    for (name, sheet, phrases) in cases {
        refused(with_sheet("book.xlsx", workbook(&[(name, sheet)]), ""), phrases);
    }
    let unsaved = rewritten(workbook(&[("Units", "name|hp\nKnight|=3+4→7")]), |_, text| text.replace("<v>7</v>", ""));
    refused(with_sheet("book.xlsx", unsaved, ""), &["formula was saved without its value", "book.xlsx:Units!B2 |"]);
}

#[test]
fn a_file_that_cannot_be_read_says_how_to_save_it() {
    let utf16: Vec<u8> = "name,hp\nKnight,5\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    refused(with_sheet("presets.csv", b"name;hp\r\nP\xedcaro;5\r\n", ""), &["is not UTF-8 text (line 2)", "CSV UTF-8"]);
    refused(with_sheet("presets.csv", [&[0xff, 0xfe], &utf16[..]].concat(), ""), &["is not UTF-8 text"]);
    refused(with_sheet("presets.csv", utf16, ""), &["is not UTF-8 text"]);
    refused(with_sheet("presets.csv", "\n,,\n", ""), &["is empty"]);
    refused(with_sheet("presets.ods", "PK", ""), &["save it as .xlsx"]);
    refused(with_sheet("presets.xlsx", "name,hp\n", ""), &["is not a sound workbook"]);
    refused(with_sheet("presets.xlsx", [0xd0, 0xcf, 0x11, 0xe0], ""), &["has a password"]);
}

#[test]
fn nothing_is_left_unread_without_a_word() {
    let book = workbook(&[("Units", "name|hp\nKnight|5"), ("Bosses", "name|hp\nDragon|50")]);
    refused(with_sheet("book.xlsx", &book, ""), &["nothing says what `Bosses` holds"]);
    refused(with_sheet("book.xlsx", &book, "sheet = 'Boses'"), &["did you mean `Bosses`"]);
    refused(with_sheet("book.xlsx", &book, "sheet = 'units'\ncolumns.Might = 'atk'"), &["has no column `Might`"]);
    refused(with_sheet("table.xp.csv", "level,xp,why\n1,5,easy\n", ""), &["not a number", "header with `#`"]);
    refused(with_sheet("table.xp.csv", "level,xp\n1,5\n1.0,6\n", ""), &["the key `1` is already in row 2"]);
    refused(with_sheet("table.xp.csv", "level,xp,gold\n1,5,\n", ""), &["needs a value", "row 2, column C: gold"]);
}

#[test]
fn the_command_shows_the_row_in_spanish() {
    let desk = Desk::game("[[spreadsheet]]\nfile = 'libro.xlsx'");
    desk.write("game/libro.xlsx", workbook(&[("Unidades", "Nombre|hp\nboxer|mucha")]));
    desk.run("check game --lang es").refuses(&[
        "`mucha` no es un número (hoja `Unidades`, fila 2, columna B: hp)",
        "game/libro.xlsx:Unidades!B2",
        "2 | boxer | mucha",
    ]);
}
