//! The manual's commands run, and its levels load.

use std::path::Path;
use std::process::Command;

use manual::Sample;

const LIGHTMESH: &str = env!("CARGO_BIN_EXE_lightmesh");

/// Runs a shell line in `folder`, and returns what it printed on standard error.
fn run(folder: &Path, sample: &Sample, line: &str) -> String {
    let script = format!("set -o pipefail; lightmesh() {{ \"$0\" \"$@\"; }}; {line}");
    let output = Command::new("bash").args(["-c", &script, LIGHTMESH]).current_dir(folder).output();
    let output = output.unwrap();
    let messages = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(output.status.success(), "{}:{}: {line}\n{messages}", sample.page, sample.line);
    messages
}

#[test]
fn commands_succeed() {
    let (scratch, mut count) = (manual::scratch(), 0);
    // The GPU crate's tests run the commands that need an adapter.
    for sample in manual::samples("sh").iter().filter(|sample| sample.page != "gpu") {
        let code = sample.code.replace("\\\n", "").replace("cargo run --release --", "lightmesh");
        for line in
            code.lines().filter(|l| l.starts_with("lightmesh ") || l.contains("| lightmesh "))
        {
            run(scratch.path(), sample, line);
            count += 1;
        }
    }
    assert!(count > 0);
}

#[test]
fn levels_load_without_a_warning() {
    let (scratch, samples) = (manual::scratch(), manual::samples("json"));
    assert!(!samples.is_empty());
    for sample in samples {
        std::fs::write(scratch.path().join("examples/sample.json"), &sample.code).unwrap();
        let messages =
            run(scratch.path(), &sample, "lightmesh view examples/sample.json --from 0,0");
        assert_eq!(messages, "", "{}:{}", sample.page, sample.line);
    }
}
