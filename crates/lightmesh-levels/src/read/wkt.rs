//! Well-known text: any number of geometries, one after another.
//!
//! The `wkt` crate parses each. It gives no positions, ignores what follows a geometry and
//! recurses without limit, so the geometries are first told apart by their brackets.

use std::ops::Range;
use std::str::FromStr;

use lightmesh::{Body, Occluder, Shape};
use wkt::Wkt;
use wkt::types::{LineString, Polygon};

use super::Reader;
use super::globe::{self, Declared};
use crate::error::{Fault, Place, excerpt};

const MAX_NESTING: usize = 32;

pub(super) fn parse(reader: &mut Reader, text: &str) -> Result<(), Fault> {
    let body = reader.options.polygons.unwrap_or(Body::Wall);
    let mut found = Found { occluders: Vec::new(), points: 0, body };
    let mut next = 0;
    while let Some(range) = next_geometry(text, next)? {
        let fault = |offset, cause| Place::in_text(text, range.start + offset).fault(cause);
        let (source, first) = (&text[range.clone()], found.occluders.len());
        let geometry = Wkt::from_str(source).map_err(|cause| match bad_number(source) {
            Some((at, word)) => fault(at, format!("{} is not a finite number", excerpt(word))),
            None => fault(0, format!("{} is not valid WKT: {cause}", excerpt(source))),
        })?;
        found.add(&geometry);
        let check = found.occluders[first..].iter().try_for_each(Occluder::check);
        check.map_err(|cause| fault(0, cause.to_string()))?;
        next = range.end;
    }
    if next == 0 {
        return Err(Place::File.fault("the file holds no geometry"));
    }
    reader.warn_of(found.points, "points block nothing and are left out");
    reader.level().occluders = found.occluders;
    let start = text.trim_start_matches(is_filler).split_at_checked(5);
    let srid = start.filter(|(key, _)| key.eq_ignore_ascii_case("srid="));
    let declared = srid.and_then(|(_, rest)| rest.split(';').next()).map(Declared::named);
    globe::project(reader, declared.unwrap_or(Declared::SeldomDegrees))
}

fn is_filler(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"')
}

/// Where the first geometry from `offset` on lies, without its `SRID=n;`.
fn next_geometry(text: &str, offset: usize) -> Result<Option<Range<usize>>, Fault> {
    let mut rest = text[offset..].trim_start_matches(is_filler);
    if rest.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("srid=")) {
        rest = rest[5..].trim_start_matches(|c: char| c.is_ascii_digit() || is_filler(c));
    }
    let start = text.len() - rest.len();
    let mut depth = 0;
    for (at, byte) in (start..).zip(rest.bytes()) {
        let fault = |cause: String| Err(Place::in_text(text, at).fault(cause));
        let word = &text.as_bytes()[at.saturating_sub(4)..=at];
        match byte {
            b'(' if depth == MAX_NESTING => {
                return fault(format!("nested over {MAX_NESTING} deep"));
            }
            b'(' => depth += 1,
            b')' if depth == 0 => return fault("this `)` closes nothing".into()),
            b')' if depth == 1 => return Ok(Some(start..at + 1)),
            b')' => depth -= 1,
            _ if depth == 0 && word.eq_ignore_ascii_case(b"empty") => {
                return Ok(Some(start..at + 1));
            }
            _ => {}
        }
    }
    let cause = match depth {
        _ if rest.is_empty() => return Ok(None),
        0 => "is not a geometry",
        _ => "lacks a closing `)`; the file may have been cut short",
    };
    Err(Place::in_text(text, start).fault(format!("{} {cause}", excerpt(rest))))
}

/// The first word inside brackets that is neither a finite number nor a keyword, and its offset.
fn bad_number(source: &str) -> Option<(usize, &str)> {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, '(' | ')' | ',');
    let is_keyword = |word: &str| {
        let word = word.to_lowercase();
        let kinds = ["point", "linestring", "polygon", "collection", "empty"];
        matches!(word.as_str(), "" | "z" | "m" | "zm") || kinds.iter().any(|k| word.contains(k))
    };
    let mut words = source[source.find('(')?..].split(is_gap);
    let word = words.find(|word| !word.parse().is_ok_and(f64::is_finite) && !is_keyword(word))?;
    Some((word.as_ptr().addr() - source.as_ptr().addr(), word))
}

struct Found {
    occluders: Vec<Occluder>,
    points: usize,
    body: Body,
}

impl Found {
    fn add(&mut self, geometry: &Wkt) {
        match geometry {
            Wkt::Point(_) => self.points += 1,
            Wkt::MultiPoint(all) => self.points += all.points().len(),
            Wkt::LineString(line) => self.add_line(line),
            Wkt::MultiLineString(all) => all.line_strings().iter().for_each(|l| self.add_line(l)),
            Wkt::Polygon(polygon) => self.add_polygon(polygon),
            Wkt::MultiPolygon(all) => all.polygons().iter().for_each(|p| self.add_polygon(p)),
            Wkt::GeometryCollection(all) => all.geometries().iter().for_each(|g| self.add(g)),
        }
    }

    fn add_line(&mut self, line: &LineString) {
        if !line.coords().is_empty() {
            self.occluders.push(Occluder::wall(Shape::polyline(points(line))));
        }
    }

    fn add_polygon(&mut self, polygon: &Polygon) {
        if let [outline, holes @ ..] = polygon.rings() {
            let shape = Shape::polygon_with_holes(points(outline), holes.iter().map(points));
            self.occluders.push(Occluder::new(shape, self.body));
        }
    }
}

fn points(line: &LineString) -> impl Iterator<Item = [f64; 2]> {
    line.coords().iter().map(|at| [at.x, at.y])
}
