//! Every Rust sample runs, and every link between pages leads somewhere.

use std::process::{ExitCode, Termination};
use std::sync::Mutex;

use pulldown_cmark::{Event, Parser, Tag};

/// Samples name files relative to the current folder, which all threads share.
fn run<T: Termination>(sample: impl FnOnce() -> T) {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    let scratch = manual::scratch();
    std::env::set_current_dir(scratch.path()).unwrap();
    assert_eq!(sample().report(), ExitCode::SUCCESS);
}

#[allow(unused_variables, reason = "a sample may stop at the value that it shows how to get")]
mod page {
    use super::run;
    include!(concat!(env!("OUT_DIR"), "/samples.rs"));
}

#[test]
fn links_lead_to_files() {
    for page in manual::pages() {
        for event in Parser::new(&std::fs::read_to_string(&page).unwrap()) {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event {
                let file = dest_url.split('#').next().unwrap();
                let is_there = file.contains("://") || page.parent().unwrap().join(file).exists();
                assert!(is_there, "{} links to {dest_url}", page.display());
            }
        }
    }
}
