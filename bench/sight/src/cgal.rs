//! CGAL in a process of its own, driven by `cgal.cc`.

use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use bench_harness::levels::Input;
use lightmesh::{Occluder, Shape};

pub struct Cgal(Child);

impl Cgal {
    /// Compiles the driver if it is out of date, and gives it the level.
    pub fn new(input: &Input) -> Self {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("cgal.cc");
        let driver = std::env::current_exe().unwrap().with_file_name("cgal-driver");
        let age = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
        if age(&driver) < age(&source) {
            let mut compiler = Command::new("g++");
            compiler.args(["-O3", "-DNDEBUG", "-std=c++17", "-o"]).args([&driver, &source]);
            let status = compiler.args(["-lgmp", "-lmpfr"]).status();
            assert!(status.is_ok_and(|it| it.success()), "this needs g++ and CGAL (libcgal-dev)");
        }
        let child = Command::new(driver).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.expect("the driver starts");

        let mut segments = input.segments();
        let border = Occluder::wall(Shape::polygon(input.level.bounds.unwrap().corners()));
        segments.extend(border.edges());
        let mut out = BufWriter::new(child.stdin.as_mut().unwrap());
        for (count, points) in
            [(segments.len(), segments.as_flattened()), (input.eyes.len(), &input.eyes)]
        {
            writeln!(out, "{count}").unwrap();
            points.iter().for_each(|point| writeln!(out, "{} {}", point.x, point.y).unwrap());
        }
        drop(out);
        Self(child)
    }

    /// Runs `build`, or `expansion` or `sweep` from the first `count` eyes. Gives the seconds, and
    /// the areas.
    pub fn run(&mut self, command: &str, count: usize) -> (f64, Vec<f64>) {
        writeln!(self.0.stdin.as_mut().unwrap(), "{command} {count}").unwrap();
        let mut line = String::new();
        BufReader::new(self.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let mut numbers = line.split_whitespace().map(|number| number.parse().unwrap());
        (numbers.next().expect("the driver answers"), numbers.collect())
    }
}

impl Drop for Cgal {
    fn drop(&mut self) {
        self.0.wait().expect("the driver ends with its input");
    }
}
