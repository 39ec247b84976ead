use std::io::Read;
use std::process::Stdio;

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
