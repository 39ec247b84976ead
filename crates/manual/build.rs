//! Turns each Rust sample of the manual into a test.

#[path = "src/samples.rs"]
mod samples;

use samples::{Sample, root, samples};

/// Pages whose samples need a GPU or Bevy. Their own crates run them as doctests.
const ELSEWHERE: [&str; 2] = ["gpu", "bevy"];

fn as_test(Sample { page, line, code }: &Sample) -> String {
    let name = format!("{}_line_{line}", page.to_lowercase().replace('-', "_"));
    let lines = code.lines().map(|line| line.strip_prefix("# ").unwrap_or(line));
    let code = lines.collect::<Vec<_>>().join("\n");
    let call = if code.contains("fn main(") { "main()" } else { "" };
    format!("#[test]\nfn {name}() {{ run(|| {{\n{code}\n{call} }}); }}\n")
}

fn main() -> std::io::Result<()> {
    for watched in ["README.md", "docs"] {
        println!("cargo::rerun-if-changed={}", root().join(watched).display());
    }
    let samples = samples("rust");
    let ours = samples.iter().filter(|sample| !ELSEWHERE.contains(&&*sample.page));
    let folder = std::env::var("OUT_DIR").expect("cargo sets OUT_DIR");
    std::fs::write(format!("{folder}/samples.rs"), ours.map(as_test).collect::<String>())
}
