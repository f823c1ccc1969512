//! Pages as they are saved, and files that are not pages.

use super::{creature, latin1, scan};
use crate::desk::{Desk, Ran, items};

fn page(charset: &str) -> String {
    let story = "El niño pidió más café\ny se quedó leyendo.\n".repeat(14);
    format!("<html>\n{charset}\n<title>Año\nnuevo, canción nueva</title>\n<p>{story} exploit</p>\n</html>\n")
}

#[test]
fn line_ends_and_encodings_change_nothing() {
    let (plain, old) = (page(""), page("<meta http-equiv=Content-Type content='text/html; CHARSET=ISO-8859-1'>"));
    let expected = scan(&plain);
    assert_eq!(expected.creature.title.as_deref(), Some("Año nuevo, canción nueva"));
    let marked = format!("\u{feff}{old}");
    let forms = [
        plain.replace('\n', "\r\n").into_bytes(),
        plain.replace('\n', "\r").into_bytes(),
        plain.replace('ñ', "&ntilde;").replace('ó', "&#243;").into_bytes(),
        plain.replace('ñ', "n\u{303}").into_bytes(),
        latin1(&old),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into_bytes(),
    ];
    for (form, bytes) in forms.iter().enumerate() {
        assert_eq!(scan(bytes), expected, "form {form}");
    }
    assert_ne!(creature(plain.replace("café", "cafe")).looks, expected.creature.looks);
}

#[test]
fn a_declared_charset_is_followed_and_a_wrong_or_missing_one_is_named() {
    assert_eq!(creature(b"<meta charset=Shift_JIS><title>\x94\x4c</title>").title.unwrap(), "猫");
    for page in [&b"<meta charset=utf-8><title>a\xf1o</title>"[..], b"<title>a\xf1o</title>"] {
        assert!(scan(page).warning.unwrap().en.contains("not in the encoding that it declares"));
    }
}

#[test]
fn the_title_is_the_first_that_a_reader_would_see() {
    let title = |page| creature(page).title;
    assert_eq!(title("<title>Tom &amp; Jerry&#146;s</title><title>No</title>").unwrap(), "Tom & Jerry’s");
    assert_eq!(title("<body><svg><title>Icon</title></svg><h1><a>Heading</a></h1>").unwrap(), "Heading");
    assert_eq!(title("<title> </title><meta property=og:title content=Shared><h1>No</h1>").unwrap(), "Shared");
    assert_eq!(title("<p>Untitled"), None);
    assert_eq!(creature(format!("<title>{}</title>", "é".repeat(999))).title.unwrap(), "é".repeat(119) + "…");
}

#[test]
fn a_title_cannot_steer_the_terminal_or_reach_the_portrait() {
    let desk = Desk::new();
    desk.write("page.html", "<title>a\u{1b}[2J\u{7}b\u{202e}c&#x2067;d\u{9d} &lt;script&gt;</title>");
    desk.run("domsters scan page.html --portrait it.svg").exits(0).says(&["a[2Jbcd <script>", "Why", "Speed"]);
    let picture = desk.read("it.svg");
    assert!(picture.starts_with("<svg xmlns=") && !picture.contains("<script"), "{picture}");
}

#[test]
fn standard_input_gives_the_json_that_a_file_gives() {
    let desk = Desk::new();
    let json = desk.write("page.html", "<title>Sign in</title><input type=password>").json("domsters scan page.html");
    assert_eq!(json["page_type"], "login");
    assert!(json["rarity"].is_string());
    assert!(["hp", "atk", "def", "luck", "speed"].iter().all(|stat| json["stats"][stat].as_u64() > Some(0)));
    assert!(items(&json["reasons"]).iter().any(|reason| reason["text"] == "1 password field: Login"), "{json}");
    let mut piped = assert_cmd::Command::from_std(desk.command("domsters scan - --json"));
    assert_eq!(Ran::from(piped.write_stdin(desk.read("page.html")).output().unwrap()).json(), json);
    desk.run("domsters scan page.html --lang es").says(&["1 campo de contraseña", "Velocidad"]);
}

#[test]
fn what_is_not_a_page_is_named() {
    let desk = Desk::new();
    let files: [(&[u8], &str); 6] = [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0<p>", "binary data"),
        (b"if a <b and c> d", "no HTML"),
        (b"<svg><title>Logo</title></svg>", "no HTML"),
        (&vec![b' '; (16 << 20) + 1], "limit of 16 MiB"),
    ];
    for (bytes, cause) in files {
        desk.write("it", bytes).run("domsters scan it --portrait it.svg").refuses(&["cannot scan `it`", cause]);
    }
    assert!(!desk.path("it.svg").exists());
    desk.run("domsters scan missing.html").refuses(&["no such file", "https://"]);
    desk.run("domsters scan . --lang es").refuses(&["no se puede escanear"]);
    desk.run("domsters scan it --portrait it").refuses(&["must end in .svg"]);
    desk.run("domsters scan file:///it").refuses(&["only http and https"]);
}

#[test]
fn endless_nesting_is_read_up_to_a_limit() {
    let scan = scan("<i>".repeat((16 << 20) / 3));
    assert_eq!(scan.creature.level, 100);
    assert!(scan.warning.unwrap().en.contains("first 200000 elements"));
}
