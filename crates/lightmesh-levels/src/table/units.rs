//! Units in a header, as in `fov (rad)` or `range_ft`.

use std::f64::consts::PI;

use crate::error::excerpt;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Unit {
    /// In degrees.
    Angle(f64),
    /// In metres.
    Length(f64),
    /// A length of no known size.
    Count(&'static str),
}

/// Singular, and in lower case.
const UNITS: [(&[&str], Unit); 17] = [
    (&["deg", "degree", "°", "º"], Unit::Angle(1.0)),
    (&["rad", "radian"], Unit::Angle(180.0 / PI)),
    (&["mrad", "milliradian"], Unit::Angle(0.18 / PI)),
    (&["gon", "gradian"], Unit::Angle(0.9)),
    (&["turn", "rev", "revolution"], Unit::Angle(360.0)),
    (&["m", "metre", "meter"], Unit::Length(1.0)),
    (&["mm", "millimetre", "millimeter"], Unit::Length(0.001)),
    (&["cm", "centimetre", "centimeter"], Unit::Length(0.01)),
    (&["km", "kilometre", "kilometer"], Unit::Length(1000.0)),
    (&["ft", "foot", "feet"], Unit::Length(0.3048)),
    (&["in", "inch", "inches"], Unit::Length(0.0254)),
    (&["yd", "yard"], Unit::Length(0.9144)),
    (&["mi", "mile"], Unit::Length(1609.344)),
    (&["px", "pixel"], Unit::Count("pixels")),
    (&["tile"], Unit::Count("tiles")),
    (&["cell"], Unit::Count("cells")),
    (&["square"], Unit::Count("squares")),
];

impl Unit {
    fn named(word: &str) -> Option<Self> {
        let is_it = |name: &&str| *name == word || word.strip_suffix('s') == Some(name);
        UNITS.iter().find(|(names, _)| names.iter().any(is_it)).map(|&(_, unit)| unit)
    }

    /// How many of `base` make one of this. The feet of surveyors count as feet.
    fn in_terms_of(self, base: Self) -> Option<f64> {
        match (self, base) {
            (Self::Length(a), Self::Length(b)) => {
                Some(if (a / b - 1.0).abs() < 1e-5 { 1.0 } else { a / b })
            }
            _ => (self == base).then_some(1.0),
        }
    }
}

/// One cell of a header.
pub(super) struct Heading {
    /// In lower case, without quotes, a comment mark, inner gaps or a unit.
    pub name: String,
    unit: Option<Unit>,
    /// Whether it has brackets that name no unit.
    has_remark: bool,
    text: String,
}

impl Heading {
    pub fn new(cell: &[u8]) -> Self {
        let text = String::from_utf8_lossy(cell).trim().to_string();
        let lower = text.to_lowercase().replace('°', " ° ");
        let words = |text: &str| -> Vec<String> {
            let words = text.split(|c: char| !c.is_alphanumeric() && c != '°');
            words.filter(|word| !word.is_empty()).map(String::from).collect()
        };
        let (name, remark) = lower.split_once(['(', '[']).unwrap_or((&lower, ""));
        let (mut name, remark) = (words(name), words(remark));
        let is_suffixed = name.len() > 1 && name.last().is_some_and(|it| Unit::named(it).is_some());
        let suffix = name.pop_if(|_| is_suffixed);
        // The last, so that "in metres" is not inches.
        let unit = remark.iter().chain(&suffix).rev().find_map(|word| Unit::named(word));
        name.pop_if(|word| is_suffixed && word == "in");
        Self { name: name.concat(), unit, has_remark: unit.is_none() && !remark.is_empty(), text }
    }

    fn refuse(&self, remedy: &str) -> String {
        format!("the unit of the column {} {remedy}", excerpt(&self.text))
    }
}

/// What each of the `others` is multiplied by, to give degrees or the level's unit of length. That
/// unit is `level_unit` metres or, if that is not known, the one that the `coordinates` are in.
pub(super) fn factors<const M: usize>(
    coordinates: &[&Heading],
    others: [Option<&Heading>; M],
    level_unit: Option<f64>,
) -> Result<[f64; M], String> {
    let mut base = level_unit.map(Unit::Length);
    for heading in coordinates {
        if let Some(unit) = heading.unit.filter(|&unit| unit != Unit::Angle(1.0))
            && (matches!(unit, Unit::Angle(_))
                || unit.in_terms_of(*base.get_or_insert(unit)) != Some(1.0))
        {
            return Err(heading.refuse("is not that of the other coordinates, or of the level"));
        }
    }
    let (is_base_known, mut factors) = (base.is_some(), [1.0; M]);
    for (factor, heading) in factors.iter_mut().zip(others) {
        let Some(heading) = heading else { continue };
        let is_angle = ["facing", "fov"].contains(&&*heading.name);
        *factor = match heading.unit {
            None if !(is_angle && heading.has_remark) => 1.0,
            Some(Unit::Angle(degrees)) if is_angle => degrees,
            _ if is_angle => return Err(heading.refuse("is not an angle's; write (deg) or (rad)")),
            None | Some(Unit::Angle(_)) => return Err(heading.refuse("is not a length's")),
            Some(unit) => (unit.in_terms_of(*base.get_or_insert(unit)))
                .filter(|&factor| is_base_known || factor == 1.0)
                .ok_or_else(|| {
                    heading.refuse("cannot be converted; give it in the level's unit")
                })?,
        };
    }
    Ok(factors)
}
