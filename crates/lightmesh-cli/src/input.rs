//! Numbers and folders from arguments.

use std::path::PathBuf;
use std::str::FromStr;

use lightmesh::{MAX_COORDINATE, Rect};

/// Parses `N` values between commas.
fn list<T: FromStr, const N: usize>(text: &str) -> Option<[T; N]> {
    let values: Option<Vec<T>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
    values?.try_into().ok()
}

pub fn numbers<const N: usize>(text: &str) -> Result<[f64; N], String> {
    let is_sound = |numbers: &[f64; N]| numbers.iter().all(|x| x.abs() <= MAX_COORDINATE);
    list(text).filter(is_sound).ok_or_else(|| match N {
        1 => "expected a finite number within ±1e15".into(),
        _ => format!("expected {N} finite numbers within ±1e15, with commas between"),
    })
}

pub fn number(text: &str) -> Result<f64, String> {
    numbers(text).map(|[number]| number)
}

pub fn length(text: &str) -> Result<f64, String> {
    Some(number(text)?).filter(|&length| length >= 0.0).ok_or("it must be 0 or more".into())
}

pub fn pixels<const N: usize>(text: &str) -> Result<[u32; N], String> {
    list(text).ok_or_else(|| format!("expected {N} whole numbers of pixels, with commas between"))
}

pub fn folder(text: &str) -> Result<PathBuf, String> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("there is no such folder".into())
}

pub fn area(text: &str) -> Result<Rect, String> {
    let [x0, y0, x1, y1] = numbers(text)?;
    let bounds = Rect::new([x0, y0], [x1, y1]);
    bounds.is_usable().then_some(bounds).ok_or("each maximum must be above its minimum".into())
}
