use std::io::{Read, Write};
use std::process::{Command, Stdio};

use crate::folder::{Folder, ROOM, many_eyes, succeeded};

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = Folder::with(&[("eyes.csv", &many_eyes(50_000))]);
    let mut command = folder.command("view room.json --eyes eyes.csv");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    assert_eq!(succeeded(child.wait_with_output().unwrap()).1, "");
}

#[test]
fn a_failed_run_leaves_the_old_output_and_no_litter() {
    let eyes = many_eyes(10_000) + "1,oops\n";
    let folder = Folder::with(&[("eyes.csv", &eyes), ("old.csv", "kept")]);
    folder.refuses("view room.json --eyes eyes.csv -o old.csv", "eyes.csv:10002: y is \"oops\"");
    folder.refuses("view room.json --eyes eyes.csv -o new.csv", "eyes.csv:10002");
    assert_eq!(folder.text("old.csv"), "kept");
    assert_eq!(folder.names(), ["eyes.csv", "old.csv", "room.json"]);
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_leaves_no_partial_file() {
    // Started in the background, this process ignores Ctrl-C, and its children would inherit that.
    ctrlc::set_handler(|| std::process::exit(130)).unwrap();
    for signal in ["INT", "TERM"] {
        let folder = Folder::with(&[]);
        let mut command = folder.command("view room.json --eyes - -o out.csv");
        let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
        // While its input stays open, the run is not over.
        let mut input = child.stdin.take().unwrap();
        input.write_all(many_eyes(50_000).as_bytes()).unwrap();
        while folder.names().len() < 2 {
            std::thread::yield_now();
        }
        let kill = format!("kill -s {signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert!(!child.wait().unwrap().success());
        assert_eq!(folder.names(), ["room.json"], "{signal}");
    }
}

#[test]
fn control_codes_in_files_are_spelt_out() {
    let light = r#"{"lights": [{"at": [1, 1], "range": 2, "falloff": "\u001b[31m\u009b\u0007"}]}"#;
    let folder = Folder::with(&[("escape.json", light), ("eyes.csv", "id,x,y\n\u{1b}[2Jé,2,5\n")]);
    folder.refuses("check escape.json", r"`\u{1b}[31m\u{9b}\u{7}`");
    assert_eq!(folder.rows("view room.json --eyes eyes.csv")[0].text("id"), r"\u{1b}[2Jé");
}

#[test]
fn an_input_is_never_overwritten() {
    let folder = Folder::with(&[("eyes.csv", "x,y\n2,5\n")]);
    folder.refuses("view room.json --eyes eyes.csv -o ./eyes.csv", "also an input");
    assert_eq!(folder.text("eyes.csv"), "x,y\n2,5\n");
    assert_eq!(folder.text("room.json"), ROOM);
}

#[test]
fn a_missing_folder_is_named() {
    Folder::with(&[]).refuses("view room.json --from 1,1 -o no/a.csv", "folder no does not exist");
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through() {
    let folder = Folder::with(&[("real.csv", "old")]);
    std::os::unix::fs::symlink("real.csv", folder.path("link.csv")).unwrap();
    folder.run("view room.json --from 2,5 -o link.csv");
    assert!(folder.path("link.csv").is_symlink() && folder.text("real.csv").contains("2,5,70,"));
}

#[test]
fn a_picture_from_elsewhere_is_copied_only_from_a_named_root() {
    let folder = Folder::with(&[("private.pgm", "P2\n1 1\n255\n9\n")]);
    std::fs::create_dir(folder.path("map")).unwrap();
    let level = ROOM.replacen('{', r#"{"background": {"picture": "../private.pgm"}, "#, 1);
    std::fs::write(folder.path("map/a.json"), level).unwrap();
    for (command, file) in [("convert", "b.json"), ("convert", "b.svg"), ("check", "c.svg")] {
        let said = folder.run(&format!("{command} map/a.json -o {file}")).1;
        assert!(said.contains("private.pgm lies outside") && said.contains("--picture-root"));
        assert!(!folder.text(file).contains("data:"));
        assert_eq!(folder.run(&format!("{command} map/a.json -o {file} --picture-root .")).1, "");
        assert!(folder.text(file).contains("data:image/png"));
    }
    folder.refuses("convert map/a.json --picture-root nowhere", "no such folder");
}
