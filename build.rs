//! Puts the built-in games and the web lab inside the binary.

use std::error::Error;
use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

type Done<T = ()> = Result<T, Box<dyn Error>>;

const PACKAGES: [&str; 3] = ["package.json", "package-lock.json", ".npmrc"];
const SOURCES: [&str; 5] = ["src", "public", "index.html", "vite.config.ts", "tsconfig.json"];

fn main() -> Done {
    let (root, out) = (PathBuf::from(env::var("CARGO_MANIFEST_DIR")?), PathBuf::from(env::var("OUT_DIR")?));
    println!("cargo::rerun-if-changed=rules");
    fs::write(out.join("built_in.rs"), embedded("CARGO_MANIFEST_DIR", "rules", 2, "toml")?)?;
    if env::var_os("CARGO_FEATURE_COMMAND").is_some() {
        fs::write(out.join("app.rs"), app(&root.join("web"), &out.join("web"))?)?;
    }
    Ok(())
}

/// Rust for a list of the files with this extension, at least `depth` deep: each one's path and bytes.
///
/// `folder` is within the variable `base`, which is read again when compiling: this script is not rerun for a move.
fn embedded(base: &str, folder: &str, depth: usize, extension: &str) -> Done<String> {
    let (top, mut list) = (Path::new(&env::var(base)?).join(folder), String::from("&[\n"));
    for entry in walkdir::WalkDir::new(&top).min_depth(depth).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|found| found == extension) {
            let parts: Vec<_> = path.strip_prefix(&top)?.iter().map(|part| part.to_string_lossy()).collect();
            let name = parts.join("/");
            writeln!(list, r#"({name:?}, include_bytes!(concat!(env!({base:?}), "/{folder}/", {name:?}))),"#)?;
        }
    }
    Ok(list + "]")
}

/// Rust for a `liza_server::App`. Whatever stops the app from being built leaves the rest of Liza whole.
fn app(web: &Path, copy: &Path) -> Done<String> {
    println!("cargo::rerun-if-env-changed=LIZA_NO_WEB");
    if env::var_os("LIZA_NO_WEB").is_some_and(|value| !value.is_empty() && value != "0") {
        return Ok("App::SwitchedOff".into());
    }
    PACKAGES.iter().chain(&SOURCES).for_each(|input| println!("cargo::rerun-if-changed=web/{input}"));
    let Err(cause) = bundle(web, copy) else {
        return Ok(format!("App::Built({})", embedded("OUT_DIR", "web/dist", 1, "gz")?));
    };
    println!("cargo::rerun-if-env-changed=PATH");
    println!("cargo::warning=the web lab is left out; it needs Node.js 20.19 or later, with npm");
    cause.to_string().lines().for_each(|line| println!("cargo::warning={line}"));
    Ok("App::Failed".into())
}

/// Works on a copy, since a build script may write only under `OUT_DIR`.
fn bundle(web: &Path, copy: &Path) -> Done {
    let steps: [(&str, &[&str], &[&str]); 2] = [
        ("installed", &PACKAGES, &["ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"]),
        ("built", &SOURCES, &["run", "build"]),
    ];
    let mut seen = DefaultHasher::new();
    for (step, inputs, arguments) in steps {
        for input in inputs {
            mirror(web, copy, input, &mut seen)?;
        }
        let (stamp, fingerprint) = (copy.join(step), seen.finish().to_string());
        if fs::read_to_string(&stamp).ok().as_ref() != Some(&fingerprint) {
            fs::write(&stamp, "")?;
            npm(copy, arguments)?;
            fs::write(&stamp, fingerprint)?;
        }
    }
    Ok(())
}

/// Copies a file or a folder afresh, and adds its names and bytes to `seen`.
fn mirror(web: &Path, copy: &Path, input: &str, seen: &mut DefaultHasher) -> Done {
    if copy.join(input).is_dir() {
        fs::remove_dir_all(copy.join(input))?;
    }
    for entry in walkdir::WalkDir::new(web.join(input)).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            let (target, bytes) = (copy.join(entry.path().strip_prefix(web)?), fs::read(entry.path())?);
            (&target, &bytes).hash(seen);
            fs::create_dir_all(target.parent().unwrap_or(copy))?;
            fs::write(target, bytes)?;
        }
    }
    Ok(())
}

fn npm(folder: &Path, arguments: &[&str]) -> Done {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let cannot_run = |cause: io::Error| format!("cannot run npm: {cause}");
    let ran = Command::new(program).args(arguments).current_dir(folder).output().map_err(cannot_run)?;
    if ran.status.success() {
        return Ok(());
    }
    Err(format!("`npm {}` failed:\n{}", arguments.join(" "), String::from_utf8_lossy(&ran.stderr)).into())
}
