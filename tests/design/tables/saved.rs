//! One table, as people and their programs save it.

use super::{gives, with_sheet, workbook};

const UNITS: &str = r#"
[preset]
knight = { name = "Knight", stats = { hp = 1200, atk = 20.5, crit_chance = 0.15 } }
picaro = { name = "Pícaro", stats = { hp = 90, atk = 18, crit_chance = 0.333 } }
"#;

#[test]
fn a_csv_file_gives_the_clean_result_however_it_was_saved() {
    let files = [
        "name,hp,atk,crit_chance\nKnight,1200,20.5,0.15\nPícaro,90,18,0.333\n",
        // Excel's "CSV UTF-8", in English and in Spanish.
        "\u{feff}Name,HP,Attack,Crit\r\nKnight,\"1,200\",20.5,15%\r\nPícaro,90,18,33.30%\r\n",
        "\u{feff}Nombre;Vida;Ataque;Crítico\r\nKnight;1.200;20,5;15%\r\nPícaro;90;18;33,30%\r\n",
        // Decimal commas in quotes between commas, and no last line break.
        "Nombre,Vida,Ataque,Crítico\r\nKnight,1.200,\"20,5\",15%\r\nPícaro,90,18,\"33,3%\"",
        "\"Nombre\";\"Vida\";\"Ataque\";\"Crítico\"\n\"Knight\";1200;20,5;15,00\u{a0}%\n\"Pícaro\";90;18;33,30\u{a0}%\n",
        "name\thp\tatk\tcrit_chance\rKnight\t1.2E+03\t20.5\t.15\rPícaro\t90\t18\t0.333\r",
        "sep=;\nNAME ; Max HP ; ATK ; Crit Chance (%)\nKnight ; 1 200 ; 20,5 ; 15 %\nPícaro ; 90 ; 18 ; 33,3 %\n",
        "Units, second draft;;;;\n;;;;\n;Name;HP;ATK;critico\n;Knight;1200;20,5;0,15\n;;;;\n\n;Pícaro;90;18;0,333\n;;;;\n",
        "Name,HP,ATK,Crit,# Notes\nMelee,,,,\nKnight,1200,20.5,15%,\"slow,\nand \"\"tough\"\"\"\n# Squire,5,5,5%,cut\n\
         Name,HP,ATK,Crit,# Notes\nPícaro,90,18,33.3%,#REF!\nTotal,1290,38.5,,\n",
    ];
    for file in files {
        println!("{file}");
        gives(with_sheet("presets.csv", file, ""), UNITS);
    }
}

#[test]
fn a_workbook_gives_its_formulas_results_to_the_digits_shown() {
    let sheet = "My units\n\n|Name|Health|ATK|Crit %\n|Knight|=D6*100/1.5→1200.0000000000002|20,5|15%\n\n\
                 |Pícaro|90|=9*2→18|33.3%||a note beside the table";
    let book = workbook(&[("# Read me", "Anything"), ("Units", sheet), ("Sheet3", "")]);
    gives(with_sheet("numbers.XLSX", book, ""), UNITS);
}

/// LibreOffice Calc saved both in a Spanish locale, from one sheet with a title, formulas and percentages.
#[test]
fn what_libreoffice_saved_gives_the_clean_result() {
    gives(with_sheet("unidades.xlsx", include_bytes!("unidades.xlsx"), ""), UNITS);
    gives(with_sheet("unidades.csv", include_bytes!("unidades.csv"), ""), UNITS);
}

#[test]
fn the_entry_settles_what_the_sheet_leaves_open() {
    let file = "Who;Life;Crit %;Lore\nKnight;1.200;15;Old\n";
    let columns = "columns = { who = 'name', Life = 'hp', 'Crit %' = { out_of = 100 }, Lore = false }";
    for (mark, hp) in [(',', 1200.0), ('.', 1.2)] {
        gives(
            with_sheet("mine.csv", file, &format!("holds = 'presets'\ndecimal = '{mark}'\n{columns}")),
            &format!("preset.knight = {{ name = 'Knight', stats = {{ hp = {hp}, crit_chance = 0.15 }} }}"),
        );
    }
}
