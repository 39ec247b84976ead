use std::fmt::{self, Display};

/// A measured cost.
#[derive(Clone, Copy, Debug)]
pub enum Figure {
    /// A time.
    Seconds(f64),
    /// An amount of memory.
    Bytes(f64),
    /// Anything else, such as an error or a count.
    Number(f64),
}

impl Figure {
    fn value(self) -> f64 {
        let (Self::Seconds(value) | Self::Bytes(value) | Self::Number(value)) = self;
        value
    }
}

impl Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (value, units) = match *self {
            Self::Seconds(seconds) => (seconds * 1e9, [" ns", " µs", " ms", " s"]),
            Self::Bytes(bytes) => (bytes, [" B", " kB", " MB", " GB"]),
            Self::Number(small) if small > 0.0 && small < 0.01 => return write!(f, "{small:.1e}"),
            Self::Number(number) => return f.write_str(&three_digits(number)),
        };
        let step = (value.log10() / 3.0).clamp(0.0, 3.0) as i32;
        write!(f, "{}{}", three_digits(value / 1000_f64.powi(step)), units[step as usize])
    }
}

fn three_digits(value: f64) -> String {
    format!("{value:.*}", 2 - value.log10().clamp(0.0, 2.0) as usize)
}

/// How our cost should compare with the other.
#[derive(Clone, Copy, Debug)]
pub enum Target {
    /// The other costs at least this many times ours.
    Ahead(f64),
    /// Ours costs at most this many times the other.
    Within(f64),
    /// No target; the ratio is the other's cost over ours.
    None,
}

/// Prints a row of the table: job, input, ours, the other's name and figure, ratio and target.
pub fn row(job: &str, input: &str, ours: Figure, (name, other): (&str, Figure), target: Target) {
    let lead = other.value() / ours.value();
    let verdict = |is_met| if is_met { "" } else { " (missed)" };
    let (ratio, target) = match target {
        Target::Ahead(least) => (lead, format!("≥ {least}×{}", verdict(lead >= least))),
        Target::Within(most) => (1.0 / lead, format!("≤ {most}×{}", verdict(1.0 / lead <= most))),
        Target::None => (lead, String::new()),
    };
    println!(
        "| {job} | {input} | {ours} | {name} | {other} | {}× | {target} |",
        three_digits(ratio)
    );
}
