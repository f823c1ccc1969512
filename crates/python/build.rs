//! Names this build after the code and rules that decide a fight. Two checkouts may differ in them under one version.

use std::{fs, io};

const DECISIVE: [&str; 6] =
    ["../board/src", "../lang/src", "../rules/src", "../engine/src", "../lab/src", "../../rules"];

fn main() -> io::Result<()> {
    pyo3_build_config::add_extension_module_link_args();
    // FNV-1a, which no version of Rust changes.
    let mut hash = 0x811c_9dc5_u32;
    for folder in DECISIVE {
        println!("cargo::rerun-if-changed={folder}");
        for entry in walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten() {
            if entry.path().extension().is_some_and(|extension| extension == "rs" || extension == "toml") {
                // A checkout on Windows may have other line endings.
                let bytes = fs::read(entry.path())?.into_iter().filter(|byte| *byte != b'\r');
                hash = bytes.fold(hash, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
            }
        }
    }
    println!("cargo::rustc-env=LIZA_SOURCES={hash:08x}");
    Ok(())
}
