//! A scratch folder to run the command in.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// A 10 × 10 room with a 2 × 2 pillar. From (2, 5) an area of 70 is seen.
pub const ROOM: &str = r#"{"bounds": [0, 0, 10, 10], "solids": [{"rectangle": [4, 4, 6, 6]}]}"#;

pub struct Folder(tempfile::TempDir);

impl Folder {
    /// Holds `room.json` and these files.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, text) in [("room.json", ROOM)].iter().chain(files) {
            fs::write(folder.path(name), text).unwrap();
        }
        folder
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_str(&self.text(name)).unwrap()
    }

    /// A PNG's size, and its red, green and blue at a pixel.
    pub fn picture(&self, name: &str) -> ([u32; 2], impl Fn(u32, u32) -> [u8; 3] + use<>) {
        let bytes = std::io::Cursor::new(fs::read(self.path(name)).unwrap());
        let mut reader = png::Decoder::new(bytes).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut pixels).unwrap();
        let at = move |x, y| (y * info.width + x) as usize * info.color_type.samples();
        ([info.width, info.height], move |x, y| *pixels[at(x, y)..].first_chunk().unwrap())
    }

    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lightmesh"));
        command.current_dir(self.0.path()).args(line.split_whitespace());
        command
    }

    /// The standard output and standard error of a run that succeeds.
    #[track_caller]
    pub fn run(&self, line: &str) -> (String, String) {
        succeeded(self.command(line).output().unwrap())
    }

    /// The rows that a run prints.
    #[track_caller]
    pub fn rows(&self, line: &str) -> Vec<Row> {
        rows(&self.run(line).0)
    }

    /// Checks that a run fails, without a panic, and says `message`.
    #[track_caller]
    pub fn refuses(&self, line: &str, message: &str) {
        let output = self.command(line).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(1 | 2)), "{line}: {}: {said}", output.status);
        assert!(said.contains(message), "{line} should say {message:?}, but says {said}");
    }
}

#[track_caller]
pub fn succeeded(output: Output) -> (String, String) {
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{}: {err}", output.status);
    (out, err)
}

pub struct Row(HashMap<String, String>);

impl Row {
    pub fn text(&self, column: &str) -> &str {
        &self.0[column]
    }

    pub fn number(&self, column: &str) -> f64 {
        self.text(column).parse().unwrap()
    }
}

/// The rows of a CSV table without quotes.
pub fn rows(text: &str) -> Vec<Row> {
    let mut lines = text.lines().map(|line| line.split(',').map(String::from));
    let header = lines.next().unwrap();
    lines.map(|cells| Row(header.clone().zip(cells).collect())).collect()
}

/// A table of `count` eyes spread over the room.
pub fn many_eyes(count: u32) -> String {
    let row = |i| format!("{},{}\n", f64::from(i) * 0.618_034 % 10.0, f64::from(i) * 0.4142 % 10.0);
    "x,y\n".to_owned() + &(0..count).map(row).collect::<String>()
}
