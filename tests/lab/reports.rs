//! Web pages and CSV files.

use crate::desk::{Desk, has};

const NAMES: &str = r#"
game.name = "<title>&"
ability.jab.name = { en = "<script>alert(1)</script>", es = "Puñetazo, \"rápido\"" }
preset.boxer.name = "=HYPERLINK(1)"
preset.other = { like = "boxer", name = '"><img src=x onerror=alert(1)>', stats.atk = 11 }
preset.third = { like = "boxer", name = "@SUM(1)", stats.atk = 20 }
"#;

fn records(text: &str) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    reader.deserialize().map(Result::unwrap).collect()
}

fn files(desk: &Desk) -> Vec<String> {
    let entries = std::fs::read_dir(desk.path("")).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_page_stands_alone_and_names_stay_text() {
    let desk = Desk::game(NAMES);
    for line in ["sim game/mirror", "matrix game", "matrix game --team 2 --matchups 32", "diff ring game"] {
        desk.run(&format!("{line} -n 10 --html page.html")).exits(0);
        let page = desk.read("page.html");
        let markup: Vec<_> = page.split('<').skip(1).map(|tag| tag.split('>').next().unwrap()).collect();
        assert!(
            !markup.iter().any(|tag| ["script", "img", "link", "iframe"].iter().any(|it| tag.starts_with(it))),
            "{page}"
        );
        assert!(["http:", "https:", "url(", "@import", "href"].iter().all(|it| !page.contains(it)), "{page}");
        assert!(page.contains("&lt;") && page.starts_with("<!DOCTYPE html>") && page.ends_with("</html>\n"), "{page}");
    }
}

#[test]
fn a_simulation_s_page_has_its_figures_in_the_chosen_language() {
    let desk = Desk::game("preset.boxer.assumed = ['abilities']");
    let line = "sim game/mirror -n 1000 --set unit.red.atk=25 --lang es";
    let plain = desk.run(line).exits(0).out;
    assert_eq!(desk.run(&format!("{line} --html page.html --csv table.csv")).exits(0).out, plain);
    let phrases =
        ["<html lang=\"es\">", "1.000 combates", "con unit.red.atk=25", "4: 100 %", "<svg", "Supuesto", "jab"];
    has(&desk.read("page.html"), &phrases);
}

#[test]
fn csv_holds_the_raw_figures_of_the_json() {
    let desk = Desk::new();
    let report = desk.json("sim gen5/reference -n 777 --csv table.csv");
    let rows = records(&desk.read("table.csv"));
    assert_eq!(rows[0], ["section", "side", "unit", "id", "name", "measure", "value", "value_low", "value_high"]);
    let odds = rows.iter().find(|row| row[0] == "odds").unwrap();
    assert_eq!(odds[6..], ["win_rate", "low", "high"].map(|key| report["sides"][0][key].to_string()));
    let lengths = rows.iter().filter(|row| row[0] == "rounds").map(|row| row[6].parse::<u64>().unwrap());
    assert_eq!(lengths.sum::<u64>(), 777);
    assert_eq!(records(&desk.run("sim gen5/reference -n 777 --csv -").exits(0).out), rows);
}

#[test]
fn a_spreadsheet_gets_accents_and_runs_no_name() {
    let desk = Desk::game(NAMES);
    desk.run("sim game/mirror -n 1 --lang es --csv sim.csv").exits(0);
    let text = desk.read("sim.csv");
    assert!(
        text.starts_with('\u{feff}')
            && records(&text).iter().any(|row| row[3] == "jab" && row[4] == "Puñetazo, \"rápido\""),
        "{text}"
    );
    let rows = records(&desk.run("matrix game -n 2 --csv -").exits(0).out);
    assert!(["'=HYPERLINK(1)", "'@SUM(1)"].iter().all(|name| rows.iter().any(|row| row[1] == *name)), "{rows:?}");
    // A negative number is still a number.
    let rows = records(
        &desk
            .run("diff game game --with preset.boxer.atk=1 --preset boxer,third --csv - --set preset.boxer.atk=50")
            .out,
    );
    assert_eq!((&*rows[0][7], &*rows[1][7]), ("delta", "-1"));
}

#[test]
fn a_file_that_cannot_be_written_is_refused_before_the_fights() {
    let desk = Desk::game("");
    let run = |outputs: &str| desk.run(&format!("sim game/mirror -n 1e12 {outputs}"));
    run("--html missing/page.html").refuses(&["`missing/page.html`", "its folder does not exist"]);
    run("--csv game").refuses(&["`game`", "it is a folder"]);
    run("--csv same --html ./same").refuses(&["both name"]);
    run("--csv game/rules.toml").refuses(&["rules or scenario file"]);
    run("--csv - --json").refuses(&["only one of"]);
    assert_eq!(files(&desk), ["game", "ring"]);
}

#[test]
fn an_old_file_is_replaced_whole_or_left_alone() {
    let desk = Desk::game("");
    desk.write("page.html", "old").run("sim game/mirror -n 0 --html page.html").exits(2);
    assert_eq!(desk.read("page.html"), "old");
    desk.run("sim game/mirror -n 1 --html page.html").exits(0);
    assert!(desk.read("page.html").starts_with("<!DOCTYPE") && files(&desk) == ["game", "page.html", "ring"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_does_not_cost_the_answer() {
    let ran = Desk::game("").run("sim game/mirror -n 1 --html /dev/full").exits(2).says(&["Red", "95% interval"]);
    has(&ran.err, &["cannot write `/dev/full`"]);
}
