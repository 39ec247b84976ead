//! A level as a Universal VTT map.

use std::collections::BTreeMap;
use std::io::{self, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use lightmesh::{
    Body, Channels, Color, Error, GridKind, Level, Light, Occluder, Point, Rect, Scene, Shape,
    Walker,
};
use serde::Serialize;
use serde_json::json;

use crate::native::placed_rings;

/// What tabletops commonly use.
const PIXELS_PER_SQUARE: f64 = 70.0;
/// The longest side of a picture that most graphics cards take.
const MOST_PIXELS: f64 = 8192.0;
/// A level with no grid gets squares of a power of ten, and at most this many along a side.
const MOST_GUESSED_SQUARES: f64 = 256.0;

/// A level in that format's terms: grid squares, from the top left of its picture.
#[derive(Debug)]
pub struct UniversalVtt {
    /// What the picture must cover: whole squares, in the level's coordinates.
    pub area: Rect,
    /// The side of a square, in those coordinates.
    pub square: f64,
    /// The width and the height that the picture must have.
    pub pixels: [u32; 2],
    /// What the format cannot hold, and how many of each the level has.
    pub losses: BTreeMap<&'static str, usize>,
    y_down: bool,
    ambient: Option<Color>,
    contents: Contents,
}

#[derive(Debug, Default, Serialize)]
struct Contents {
    line_of_sight: Vec<Vec<Xy>>,
    objects_line_of_sight: Vec<Vec<Xy>>,
    portals: Vec<serde_json::Value>,
    lights: Vec<serde_json::Value>,
}

#[derive(Clone, Copy, Debug, Serialize)]
struct Xy {
    x: f64,
    y: f64,
}

impl UniversalVtt {
    /// Lays squares over `frame`. Their side is `square`, or else that of the level's grid or tiles.
    ///
    /// # Errors
    /// A side would have more than 8,192 squares, or the level's floors have a bad number.
    pub fn of(level: &Level, frame: Rect, square: Option<f64>) -> io::Result<Self> {
        let guess =
            || libm::exp10(libm::log10(frame.extent() / MOST_GUESSED_SQUARES).ceil().max(0.0));
        let square =
            square.or(level.grid.as_ref().map(|it| it.size)).or(level.cell).unwrap_or_else(guess);
        let origin = level.grid.as_ref().map_or(Point::ZERO, |grid| grid.origin);
        let [near, far] = [frame.min, frame.max].map(|corner| (corner - origin) / square);
        // A frame that is whole squares but for rounding gains no row.
        let near = Point::new((near.x + 1e-6).floor(), (near.y + 1e-6).floor());
        let squares = Point::new((far.x - 1e-6).ceil() - near.x, (far.y - 1e-6).ceil() - near.y);
        if !(squares.x.min(squares.y) >= 1.0 && squares.x.max(squares.y) <= MOST_PIXELS) {
            let Point { x, y } = squares;
            return Err(io::Error::other(format!(
                "squares of {square} make a map of {x} × {y}; each side must have from 1 to {MOST_PIXELS}"
            )));
        }
        let art = level
            .background
            .as_ref()
            .and_then(|it| Some((it.picture.as_ref()?.size()[0], it.area.size().x)));
        let wanted = art.map_or(PIXELS_PER_SQUARE, |(pixels, width)| {
            (f64::from(pixels) * square / width).round()
        });
        // Small tiles are enlarged by a whole number, since tabletops want 50 pixels or more.
        let wanted = wanted.max(1.0) * (50.0 / wanted.max(1.0)).ceil();
        let per_square = wanted.min((MOST_PIXELS / squares.x.max(squares.y)).floor());
        let mut map = Self {
            area: Rect::new(origin + near * square, origin + (near + squares) * square),
            square,
            pixels: [squares.x, squares.y].map(|count| (count * per_square) as u32),
            losses: BTreeMap::new(),
            y_down: level.y_down,
            ambient: (level.ambient_for_show == Color::BLACK).then_some(level.ambient),
            contents: Contents::default(),
        };
        let (floors, others): (Vec<_>, Vec<_>) =
            level.occluders.iter().partition(|it| it.body() == Body::Floor);
        map.add_floors(floors).map_err(io::Error::other)?;
        others.into_iter().for_each(|it| map.add_occluder(it));
        level.lights.iter().for_each(|it| map.add_light(it));
        let is_hex = |kind| !matches!(kind, GridKind::Square | GridKind::Gridless);
        map.lose("the hexagons", level.grid.as_ref().is_some_and(|grid| is_hex(grid.kind)));
        map.lose("the weld", level.weld > 0.0);
        map.lose("the sun", level.sun.is_some());
        Ok(map)
    }

    /// Writes the map with its picture, which is a PNG or a WebP file.
    ///
    /// # Errors
    /// The destination failed.
    pub fn write(&self, out: impl Write, picture: &[u8]) -> io::Result<()> {
        #[derive(Serialize)]
        struct File<'a> {
            #[serde(flatten)]
            head: serde_json::Value,
            #[serde(flatten)]
            contents: &'a Contents,
            image: String,
        }
        let [x, y] =
            <[f64; 2]>::from(self.area.size() / self.square).map(|count| count.round() as u32);
        let mut head = json!({
            "format": 0.3,
            "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": x, "y": y}, "pixels_per_grid": self.pixels[0] / x},
            "environment": {"baked_lighting": false},
        });
        if let Some(ambient) = self.ambient {
            head["environment"]["ambient_light"] = argb(ambient).into();
        }
        Ok(serde_json::to_writer(
            out,
            &File { head, contents: &self.contents, image: STANDARD.encode(picture) },
        )?)
    }

    fn lose(&mut self, what: &'static str, is_lost: bool) -> bool {
        if is_lost {
            *self.losses.entry(what).or_default() += 1;
        }
        is_lost
    }

    fn place(&self, Point { x, y }: Point) -> Xy {
        let Rect { min, max } = self.area;
        Xy {
            x: (x - min.x) / self.square,
            y: if self.y_down { y - min.y } else { max.y - y } / self.square,
        }
    }

    fn line(&self, points: &[Point], is_closed: bool) -> Vec<Xy> {
        points
            .iter()
            .chain(points.first().filter(|_| is_closed))
            .map(|&it| self.place(it))
            .collect()
    }

    /// Floors that touch are one, so only the outline of their union is a wall.
    fn add_floors(&mut self, floors: Vec<&Occluder>) -> Result<(), Error> {
        if !floors.is_empty() {
            let ground = Scene::new(floors.into_iter().cloned())?.free_space(&Walker::default())?;
            let lines: Vec<_> =
                ground.iter().flat_map(Shape::rings).map(|it| self.line(it, true)).collect();
            self.contents.line_of_sight.extend(lines);
        }
        Ok(())
    }

    fn add_occluder(&mut self, occluder: &Occluder) {
        let (rules, is_closed) = (&occluder.rules, occluder.shape().is_closed());
        let passes_sight = !rules.blocks.intersects(Channels::SIGHT)
            || rules.tint.is_some()
            || (rules.proximity.intersects(Channels::SIGHT) && rules.sight_threshold > 0.0);
        let stops_nothing = passes_sight && !rules.blocks.intersects(Channels::MOVEMENT);
        if self.lose("walls that stop neither sight nor movement", stops_nothing)
            || self.lose("walls that float", rules.base > 0.0)
        {
            return;
        }
        let is_object = rules.lit
            || rules.terrain.intersects(Channels::SIGHT)
            || (is_closed && rules.one_way.is_some());
        self.lose("the heights of walls", rules.height.is_finite());
        self.lose("the sides of one-way walls", rules.one_way.is_some() && !is_closed);
        self.lose(
            "the thresholds of walls",
            rules.proximity | rules.reverse_proximity != Channels::NONE,
        );
        self.lose("secret doors, which become walls", rules.secret);
        self.lose("the locks of doors", rules.locked);
        self.lose("the state of open doors, which are written shut", rules.open);
        for ring in placed_rings(occluder).filter(|ring| ring.len() > 1) {
            let (line, Contents { line_of_sight, objects_line_of_sight, portals, .. }) =
                (self.line(&ring, is_closed), &mut self.contents);
            if passes_sight || (rules.door && !rules.secret) {
                portals.extend(line.windows(2).map(|ends| portal(ends[0], ends[1], !passes_sight)));
            } else if is_object {
                objects_line_of_sight.push(line);
            } else {
                line_of_sight.push(line);
            }
        }
    }

    fn add_light(&mut self, light: &Light) {
        if self.lose("sources of darkness", light.darkness)
            || self.lose("lights that are off", light.intensity == 0.0)
        {
            return;
        }
        self.lose("the cones of lights", light.spot.is_some());
        let most = light.color.r.max(light.color.g).max(light.color.b).max(1.0);
        self.contents.lights.push(json!({
            "position": self.place(light.position),
            "range": light.range / self.square,
            "intensity": light.intensity * most,
            "color": argb(light.color * (1.0 / most)),
            "shadows": light.channels != Channels::NONE,
        }));
    }
}

fn portal(from: Xy, to: Xy, closed: bool) -> serde_json::Value {
    json!({
        "position": Xy { x: from.x.midpoint(to.x), y: from.y.midpoint(to.y) },
        "bounds": [from, to],
        "rotation": libm::atan2(to.y - from.y, to.x - from.x),
        "closed": closed,
        "freestanding": false,
    })
}

fn argb(color: Color) -> String {
    let [r, g, b] = color.to_srgb();
    format!("ff{r:02x}{g:02x}{b:02x}")
}
