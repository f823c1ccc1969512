//! Runs the Playwright tests in `web/tests` against this build.

use std::path::Path;
use std::process::Command;

#[test]
fn the_pages_work_in_a_browser() {
    if crate::pages::are_left_out() {
        return;
    }
    let web = Path::new(env!("CARGO_MANIFEST_DIR")).join("web");
    let npm = |arguments: &[&str]| {
        let mut command = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
        let ran = command.args(arguments).current_dir(&web).env("LIZA_BIN", env!("CARGO_BIN_EXE_liza")).status();
        let ran = ran.expect("the browser tests need Node.js 20.19 or later, with npm; LIZA_NO_WEB=1 leaves them out");
        assert!(ran.success(), "`npm {}` failed, as printed above", arguments.join(" "));
    };
    let changed = |file: &str| web.join(file).metadata().and_then(|it| it.modified()).ok();
    if changed("node_modules/.package-lock.json") < changed("package-lock.json") {
        npm(&["ci", "--ignore-scripts", "--no-audit", "--no-fund"]);
    }
    npm(&["test"]);
}
