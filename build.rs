//! Lists the files under `rules/`, so that the built-in games are inside the binary.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=rules");
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("rules");
    let mut list = String::from("&[\n");
    for entry in walkdir::WalkDir::new(&root).min_depth(2).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "toml") {
            let parts: Vec<_> = path.strip_prefix(&root)?.iter().map(|part| part.to_string_lossy()).collect();
            writeln!(list, "({:?}, include_bytes!({path:?})),", parts.join("/"))?;
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("built_in.rs"), list + "]")?)
}
