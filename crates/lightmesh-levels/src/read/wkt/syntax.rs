//! The grammar that every geometry shares: a type, then a list in brackets of positions or of more
//! geometries, whose types may be left to their parent.
//!
//! The `wkt` crate reads neither curves nor surfaces, nor Z as PostGIS writes it.

use lightmesh::Point;

use crate::error::{Fault, Place, excerpt};

const MAX_NESTING: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Point,
    Line,
    Arcs,
    /// Lines and arcs, end to end.
    Compound,
    Polygon,
    Triangle,
    /// A collection, whose parts are of this kind unless they say.
    Many(Option<&'static Kind>),
}

const KINDS: [(&str, Kind); 17] = [
    ("POINT", Kind::Point),
    ("LINESTRING", Kind::Line),
    ("LINEARRING", Kind::Line),
    ("CIRCULARSTRING", Kind::Arcs),
    ("COMPOUNDCURVE", Kind::Compound),
    ("POLYGON", Kind::Polygon),
    ("CURVEPOLYGON", Kind::Polygon),
    ("TRIANGLE", Kind::Triangle),
    ("MULTIPOINT", Kind::Many(Some(&Kind::Point))),
    ("MULTILINESTRING", Kind::Many(Some(&Kind::Line))),
    ("MULTICURVE", Kind::Many(Some(&Kind::Line))),
    ("MULTIPOLYGON", Kind::Many(Some(&Kind::Polygon))),
    ("MULTISURFACE", Kind::Many(Some(&Kind::Polygon))),
    ("POLYHEDRALSURFACE", Kind::Many(Some(&Kind::Polygon))),
    ("TIN", Kind::Many(Some(&Kind::Triangle))),
    ("GEOMETRYCOLLECTION", Kind::Many(None)),
    ("GEOMCOLLECTION", Kind::Many(None)),
];

/// A geometry has positions or parts. An empty one has neither.
pub(super) struct Geometry {
    pub kind: Kind,
    /// Where it starts in the text.
    pub offset: usize,
    pub positions: Vec<Point>,
    pub parts: Vec<Geometry>,
}

pub(super) struct Parser<'t> {
    text: &'t str,
    rest: &'t str,
}

impl<'t> Parser<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, rest: text }
    }

    /// The next geometry in the text, with its SRID if it has one.
    pub fn next(&mut self) -> Result<Option<(Option<&'t str>, Geometry)>, Fault> {
        let is_filler = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\'');
        self.rest = self.rest.trim_start_matches(is_filler);
        if self.rest.is_empty() {
            return Ok(None);
        }
        if self.rest.starts_with(')') {
            return Err(self.fault("this `)` closes nothing".into()));
        }
        let mut srid = None;
        if self.takes_word("SRID") && self.takes('=') {
            srid = Some(self.word());
            self.rest = self.rest[self.word().len()..].trim_start_matches(is_filler);
        }
        Ok(Some((srid, self.geometry(None, 0)?)))
    }

    fn geometry(&mut self, implied: Option<Kind>, depth: usize) -> Result<Geometry, Fault> {
        if depth == MAX_NESTING {
            return Err(self.fault(format!("nested over {MAX_NESTING} deep")));
        }
        self.word();
        let offset = self.offset();
        let kind = self.kind().or(implied).ok_or_else(|| self.unexpected("a type of geometry"))?;
        let mut geometry = Geometry { kind, offset, positions: Vec::new(), parts: Vec::new() };
        if self.takes_word("EMPTY") {
            return Ok(geometry);
        }
        if !self.takes('(') {
            // The points of a MULTIPOINT need no brackets of their own.
            if implied != Some(Kind::Point) {
                return Err(self.unexpected("`(` or EMPTY"));
            }
            geometry.positions.push(self.position()?);
            return Ok(geometry);
        }
        loop {
            match kind {
                Kind::Point | Kind::Line | Kind::Arcs => geometry.positions.push(self.position()?),
                Kind::Many(part) => geometry.parts.push(self.geometry(part.copied(), depth + 1)?),
                _ => geometry.parts.push(self.geometry(Some(Kind::Line), depth + 1)?),
            }
            if self.takes(')') {
                return Ok(geometry);
            }
            if !self.takes(',') {
                return Err(self.unexpected("`,` or `)`"));
            }
        }
    }

    /// A type, with any Z, M or ZM, whether or not a space parts them.
    fn kind(&mut self) -> Option<Kind> {
        let word = self.word();
        let name = word.trim_end_matches(['Z', 'M', 'z', 'm']);
        let &(_, kind) = KINDS.iter().find(|(known, _)| name.eq_ignore_ascii_case(known))?;
        self.rest = &self.rest[word.len()..];
        let _ = ["Z", "M", "ZM"].into_iter().any(|tag| self.takes_word(tag));
        Some(kind)
    }

    /// Two numbers, and then perhaps a Z and an M, which are often NaN.
    fn position(&mut self) -> Result<Point, Fault> {
        let mut coordinate = || {
            let number = self.takes_number(f64::is_finite);
            number.ok_or_else(|| self.unexpected("a finite number"))
        };
        let position = Point::new(coordinate()?, coordinate()?);
        self.takes_number(|_| true).and_then(|_| self.takes_number(|_| true));
        Ok(position)
    }

    /// Skips any space, and shows the word or number that comes next.
    fn word(&mut self) -> &'t str {
        self.rest = self.rest.trim_start();
        let is_end = |c: char| !c.is_alphanumeric() && !matches!(c, '.' | '-' | '+');
        &self.rest[..self.rest.find(is_end).unwrap_or(self.rest.len())]
    }

    fn takes(&mut self, symbol: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(symbol).inspect(|rest| self.rest = rest).is_some()
    }

    fn takes_word(&mut self, expected: &str) -> bool {
        let is_next = self.word().eq_ignore_ascii_case(expected);
        self.rest = &self.rest[if is_next { expected.len() } else { 0 }..];
        is_next
    }

    fn takes_number(&mut self, is_sound: fn(f64) -> bool) -> Option<f64> {
        let word = self.word();
        let number = word.parse().ok().filter(|&number| is_sound(number))?;
        self.rest = &self.rest[word.len()..];
        Some(number)
    }

    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    fn fault(&self, cause: String) -> Fault {
        Place::in_text(self.text, self.offset()).fault(cause)
    }

    fn unexpected(&mut self, expected: &str) -> Fault {
        let word = self.word();
        let cause = match self.rest.chars().next() {
            None => format!("it lacks {expected}; the file may have been cut short"),
            Some(symbol) if word.is_empty() => format!("{symbol:?} is not {expected}"),
            Some(_) => format!("{} is not {expected}", excerpt(word)),
        };
        self.fault(cause)
    }
}
