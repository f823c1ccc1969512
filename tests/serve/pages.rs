//! The app's files, for a client that is not a browser.

use crate::lab::Lab;
use flate2::read::GzDecoder;
use std::io::{Read, Write, read_to_string};
use std::net::TcpStream;

pub fn are_left_out() -> bool {
    let switch = option_env!("LIZA_NO_WEB").filter(|value| !value.is_empty() && *value != "0");
    switch.inspect(|_| eprintln!("skipped: LIZA_NO_WEB left the pages out of this build")).is_some()
}

/// The body as it was sent: an HTTP client would decompress it.
fn page(lab: &Lab, headers: &str) -> Vec<u8> {
    let (mut socket, mut response) = (TcpStream::connect(&lab.host).unwrap(), Vec::new());
    write!(socket, "GET / HTTP/1.1\r\nHost: {}\r\nConnection: close\r\n{headers}\r\n", lab.host).unwrap();
    socket.read_to_end(&mut response).unwrap();
    response.split_off(response.windows(4).position(|it| it == b"\r\n\r\n").unwrap() + 4)
}

#[test]
fn a_page_is_compressed_only_for_a_client_that_asks() {
    if are_left_out() {
        return;
    }
    let lab = Lab::new();
    let plain = String::from_utf8(page(&lab, "")).unwrap();
    assert!(plain.contains("<html"), "{plain}");
    assert_eq!(read_to_string(GzDecoder::new(&page(&lab, "Accept-Encoding: br, gzip\r\n")[..])).unwrap(), plain);
}
