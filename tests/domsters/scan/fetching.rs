//! Pages from a server that each test starts on loopback.

use super::latin1;
use crate::desk::{Desk, Ran};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::mpsc;

/// Scans `/` of a server that sends `answer` of each path. Also gives the paths that were asked for.
fn fetch(options: &str, answer: fn(&str) -> Vec<u8>) -> (Ran, Vec<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, (asked, paths)) = (listener.local_addr().unwrap(), mpsc::channel());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
            let path = head[0].split(' ').nth(1).unwrap();
            asked.send(path.to_owned()).unwrap();
            // The client hangs up when it has had enough, and may do so early.
            let _ = stream.write_all(&answer(path)).and_then(|()| stream.read(&mut [0]));
        }
    });
    let mut command = Desk::new().command(&format!("domsters scan http://{address}/ {options}"));
    command.current_dir(std::env::temp_dir());
    for proxy in ["ALL_PROXY", "HTTPS_PROXY", "HTTP_PROXY"] {
        command.env_remove(proxy).env_remove(proxy.to_lowercase());
    }
    (Ran::of(command), paths.try_iter().collect())
}

fn response(head: &str, body: &[u8]) -> Vec<u8> {
    [format!("HTTP/1.1 {head}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.len()).as_bytes(), body]
        .concat()
}

#[test]
fn a_redirect_is_followed_the_servers_charset_wins_and_nothing_linked_is_loaded() {
    let (ran, paths) = fetch("--json", |path| match path {
        "/" => response("302 Found\r\nLocation: /page", b""),
        _ => response(
            "200 OK\r\nContent-Type: text/html; charset=\"ISO-8859-15\"",
            &latin1("<meta charset=koi8-r><title>5 ¤</title><img src=/a><script src=/b></script><iframe src=/c>"),
        ),
    });
    assert_eq!(ran.exits(0).json()["title"], "5 €");
    assert_eq!(paths, ["/", "/page"]);
}

#[test]
fn an_http_error_is_named() {
    fetch("", |_| response("404 Not Found", b"<p>Gone")).0.refuses(&["http://127.0.0.1:", "HTTP 404 Not Found"]);
}

#[test]
fn redirects_end() {
    let (ran, paths) = fetch("", |_| response("301 Moved\r\nLocation: /", b""));
    ran.refuses(&["redirects more than 5 times"]);
    assert_eq!(paths.len(), 6);
}

#[test]
fn a_body_that_never_ends_times_out() {
    fetch("--timeout 1", |_| b"HTTP/1.1 200 OK\r\n\r\n<p>And then".into()).0.refuses(&["within 1 s"]);
}

#[test]
fn the_size_limit_holds_after_decompression() {
    let (ran, _) = fetch("", |_| {
        let mut zip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        zip.write_all(&vec![b' '; 1 << 16]).unwrap();
        // Members of a gzip file are joined as they are read.
        response("200 OK\r\nContent-Encoding: gzip", &zip.finish().unwrap().repeat(300))
    });
    ran.refuses(&["limit of 16 MiB"]);
}
