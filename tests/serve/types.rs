//! The app's types are the server's.

use std::fs;
use std::path::Path;

#[test]
fn the_committed_types_are_current() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("web/src/api/types");
    for (name, wanted) in liza_server::typescript() {
        if std::env::var_os("LIZA_WRITE_TYPES").is_some() {
            fs::write(folder.join(&name), &wanted).unwrap();
        }
        let found = fs::read_to_string(folder.join(&name)).unwrap_or_default();
        let remedy = "LIZA_WRITE_TYPES=1 cargo test --workspace --test serve types";
        assert!(found.lines().eq(wanted.lines()), "web/src/api/types/{name} is stale: run `{remedy}`");
    }
}
