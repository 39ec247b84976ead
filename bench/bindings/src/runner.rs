use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

/// Another language's process. It reads the level as a line of JSON and then a task a line, and
/// answers each with the seconds that it took and the sum of its results.
pub struct Runner(Child, BufReader<ChildStdout>);

impl Runner {
    /// Runs a script or an assembly, and tells it the level.
    pub fn start(program: &str, file: &str, setting: &serde_json::Value) -> Self {
        let mut command = Command::new(program);
        command.arg(file);
        Self::of(command, setting)
    }

    /// As [`Self::start`], for a command that is set up already.
    pub fn of(mut command: Command, setting: &serde_json::Value) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().expect("the runner starts");
        let answers = BufReader::new(child.stdout.take().expect("its output is piped"));
        let mut runner = Self(child, answers);
        runner.say(&setting.to_string());
        runner
    }

    fn say(&mut self, line: &str) {
        let input = self.0.stdin.as_mut().expect("its input is piped");
        writeln!(input, "{line}").expect("the runner is listening");
    }

    /// The seconds that a task took, and the sum of its results.
    pub fn ask(&mut self, task: &str) -> (f64, f64) {
        self.say(task);
        let mut answer = String::new();
        self.1.read_line(&mut answer).expect("the runner answers");
        serde_json::from_str(&answer).expect("the answer is two numbers")
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        _ = self.0.wait();
    }
}
