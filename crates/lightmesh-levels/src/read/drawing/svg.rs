//! Vector drawings: a stroke is a wall along its path, and a dark fill is solid.

use std::collections::HashMap;
use std::ops::Range;

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::float::single::SingleFloatOverlay;
use lightmesh::{Occluder, Point, Rect, Shape, Transform};
use usvg::roxmltree::{Document, Node as Element, ParsingOptions};
use usvg::tiny_skia_path::PathSegment;
use usvg::{Group, ImageHrefResolver, Node, Paint, Resolvers, Tree};

use super::curves::add_cubic;
use super::layers::{Layers, Verdict};
use crate::error::{Fault, Place, excerpt};
use crate::read::{Reader, Setting};

/// Arrowheads are no walls.
const STYLE: &str =
    "* {marker-start: none !important; marker-mid: none !important; marker-end: none !important}";
/// What starts the ids that are added to elements which have none.
const ADDED_ID: &str = "lightmesh-element-";
const MOST_NESTING: u32 = 128;

/// By an element's id, its classes and the name that an editor shows for it.
type Names = HashMap<String, Vec<String>>;
/// Outlines, each followed by its holes.
type Polygons = Vec<Vec<Vec<[f64; 2]>>>;

/// One filled path, in the order of painting.
struct Fill {
    polygons: Polygons,
    area: Rect,
    id: String,
    is_dark: bool,
    is_outlined: bool,
}

struct Plan<'a, 'r> {
    reader: &'a mut Reader<'r>,
    names: Names,
    layers: Layers,
    fills: Vec<Fill>,
    clipped: usize,
}

pub(in crate::read) fn parse(reader: &mut Reader, text: &str) -> Result<(), Fault> {
    let unsound =
        |cause: &dyn std::fmt::Display| Place::File.fault(format!("it is not sound SVG: {cause}"));
    let document = Document::parse_with_options(
        text,
        ParsingOptions { allow_dtd: true, ..Default::default() },
    );
    let (text, names, view_box) = prepared(&document.map_err(|cause| unsound(&cause))?);
    let options = usvg::Options {
        style_sheet: Some(STYLE.into()),
        max_depth: MOST_NESTING,
        ..Default::default()
    };
    // No picture is a wall, so none is opened.
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    let tree = Tree::from_str(&text, &options, &Resolvers { image_href })
        .map_err(|cause| unsound(&cause))?;

    let layers = Layers::new(reader);
    let mut plan = Plan { reader, names, layers, fills: Vec::new(), clipped: 0 };
    let corner = view_box.map_or(Point::ZERO, |area| area.min);
    plan.add_group(tree.root(), Transform::at(corner), Verdict::default(), 1.0)?;
    plan.add_solids(view_box)?;
    let Plan { layers, clipped, .. } = plan;
    reader.warn_of(clipped, "clips and masks are ignored, so all that is under them counts");
    (reader.level().bounds, reader.level().y_down) = (view_box, true);
    layers.report(reader)
}

/// The text with an id on every element that has a name, since `usvg` keeps only ids, and with the
/// size of its view box, so that its units are kept. Also those names, and what the page covers.
fn prepared(document: &Document) -> (String, Names, Option<Rect>) {
    let (text, root) = (document.input_text(), document.root_element());
    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    let mut insert = |element: Element, attributes: String| {
        let start = element.range().start;
        let tag = text[start..].find(|c: char| c.is_whitespace() || c == '/' || c == '>');
        edits.extend(tag.map(|length| (start + length..start + length, attributes)));
    };
    let mut names = Names::new();
    for (index, element) in root.descendants().enumerate().filter(|it| it.1.is_element()) {
        let own = element.attributes().flat_map(|it| match it.name() {
            "class" => it.value().split_whitespace().map(String::from).collect(),
            "label" | "data-name" => vec![it.value().into()],
            _ => Vec::new(),
        });
        let own: Vec<_> = own.collect();
        let id = element.attribute("id").map_or(format!("{ADDED_ID}{index}"), String::from);
        if !element.has_attribute("id") && (!own.is_empty() || element.has_tag_name("use")) {
            insert(element, format!(r#" id="{id}""#));
        }
        // A copy has the names of its original.
        let link = element
            .attributes()
            .find(|it| it.name() == "href")
            .map(|it| it.value().trim_start_matches('#'));
        let inherited = link
            .into_iter()
            .flat_map(|link| names.get(link).into_iter().flatten().cloned().chain([link.into()]));
        let all: Vec<_> = own.into_iter().chain(inherited.take(8)).collect();
        names.entry(id).or_default().extend(all);
    }
    let numbers = |name| {
        let parts =
            root.attribute(name)?.trim().trim_end_matches("px").split([' ', ',', '\t', '\n']);
        parts.filter(|it| !it.is_empty()).map(|it| it.parse().ok()).collect::<Option<Vec<f64>>>()
    };
    let mut page = None;
    if let Some(&[x, y, width, height]) = numbers("viewBox").as_deref() {
        page = Some(Rect::new([x, y], [x + width, y + height]));
        insert(root, format!(r#" width="{width}" height="{height}""#));
        let sizes = root
            .attributes()
            .filter(|it| it.namespace().is_none() && matches!(it.name(), "width" | "height"));
        edits.extend(sizes.map(|it| (it.range(), String::new())));
    } else if let (Some(&[width]), Some(&[height])) =
        (numbers("width").as_deref(), numbers("height").as_deref())
    {
        page = Some(Rect::new([0.0, 0.0], [width, height]));
    }
    edits.sort_by_key(|it| it.0.start);
    // An entity's elements share their text, which takes only the first's id.
    edits.dedup_by(|a, b| a.0 == b.0 && a.1.starts_with(" id") && b.1.starts_with(" id"));
    let (mut edited, mut done) = (String::new(), 0);
    for (Range { start, end }, with) in edits {
        edited.extend([text.get(done..start).unwrap_or_default(), &with]);
        done = end;
    }
    (edited + &text[done..], names, page.filter(|it| it.is_usable()))
}

/// The shortest decimal that gives this `f32`, which is most often what the file has.
fn widened(number: f32) -> f64 {
    zmij::Buffer::new().format(number).parse().unwrap_or(number.into())
}

fn point(x: f32, y: f32) -> Point {
    Point::new(widened(x), widened(y))
}

/// Each subpath, placed, and whether it is closed.
fn subpaths(path: &usvg::Path, place: Transform) -> Vec<(Vec<Point>, bool)> {
    let mut all: Vec<(Vec<Point>, bool)> = Vec::new();
    let at = |it: usvg::tiny_skia_path::Point| place.apply(point(it.x, it.y));
    for segment in path.data().segments() {
        if let PathSegment::MoveTo(start) = segment {
            all.push((vec![at(start)], false));
        }
        let Some((points, is_closed)) = all.last_mut() else { continue };
        let last = points[points.len() - 1];
        match segment {
            PathSegment::MoveTo(_) => {}
            PathSegment::LineTo(end) => points.push(at(end)),
            PathSegment::QuadTo(bend, end) => {
                let toward = |from: Point| from + (at(bend) - from) * (2.0 / 3.0);
                add_cubic(points, [last, toward(last), toward(at(end)), at(end)]);
            }
            PathSegment::CubicTo(b, c, end) => add_cubic(points, [last, at(b), at(c), at(end)]),
            PathSegment::Close => *is_closed = true,
        }
    }
    all
}

/// From 0 for black to 1 for white. A pattern is hatching, and has none.
fn lightness(paint: &Paint) -> Option<f32> {
    let of =
        |it: usvg::Color| [it.red, it.green, it.blue].map(f32::from).iter().sum::<f32>() / 765.0;
    let stops = match paint {
        Paint::Color(color) => return Some(of(*color)),
        Paint::LinearGradient(gradient) => gradient.stops(),
        Paint::RadialGradient(gradient) => gradient.stops(),
        Paint::Pattern(_) => return None,
    };
    Some(
        stops.iter().map(|it| 1.0 - (1.0 - of(it.color())) * it.opacity().get()).sum::<f32>()
            / stops.len() as f32,
    )
}

impl Plan<'_, '_> {
    fn judge(&mut self, mut verdict: Verdict, id: &str, is_group: bool) -> Verdict {
        for name in self.names.get(id).into_iter().flatten() {
            verdict = self.layers.judge(verdict, name);
        }
        match id {
            _ if id.is_empty() || id.starts_with(ADDED_ID) => verdict,
            // Editors number every element, as in `path1234`.
            _ if !is_group && id.ends_with(|c: char| c.is_ascii_digit()) => {
                self.layers.match_only(verdict, id)
            }
            _ => self.layers.judge(verdict, id),
        }
    }

    fn add_group(
        &mut self,
        group: &Group,
        outer: Transform,
        verdict: Verdict,
        opacity: f32,
    ) -> Result<(), Fault> {
        let usvg::Transform { sx, ky, kx, sy, tx, ty } = group.transform();
        let place =
            Transform { x_axis: point(sx, ky), y_axis: point(kx, sy), translation: point(tx, ty) }
                .then(outer);
        let (verdict, opacity) =
            (self.judge(verdict, group.id(), true), opacity * group.opacity().get());
        self.clipped += usize::from(group.clip_path().is_some() || group.mask().is_some());
        group.children().iter().try_for_each(|child| match child {
            Node::Group(inner) => self.add_group(inner, place, verdict, opacity),
            Node::Path(path) if path.is_visible() && opacity > 0.0 => {
                let verdict = self.judge(verdict, path.id(), false);
                if self.layers.takes(verdict) {
                    self.add_path(path, place, opacity)
                } else {
                    Ok(())
                }
            }
            _ => Ok(()),
        })
    }

    fn add_path(&mut self, path: &usvg::Path, place: Transform, opacity: f32) -> Result<(), Fault> {
        let subpaths = subpaths(path, place);
        let is_outlined = path.stroke().is_some_and(|it| it.opacity().get() > 0.0);
        let (mut is_dark, corners) = (false, || subpaths.iter().flat_map(|it| &it.0));
        if let Some((fill, area)) = path.fill().zip(Rect::around(corners()))
            && let Some(lightness) = lightness(fill.paint())
            && corners().all(|corner| corner.is_usable())
        {
            let darkness = if self.reader.options.invert { lightness } else { 1.0 - lightness };
            let (opacity, is_even_odd) =
                (opacity * fill.opacity().get(), fill.rule() == usvg::FillRule::EvenOdd);
            let rings: Vec<Vec<[f64; 2]>> =
                subpaths.iter().map(|it| it.0.iter().map(|&it| it.into()).collect()).collect();
            let polygons = match rings.simplify_shape(if is_even_odd {
                FillRule::EvenOdd
            } else {
                FillRule::NonZero
            }) {
                // Where nothing was resolved, the corners need not be rounded to the library's grid.
                one if matches!((&one[..], &rings[..]), ([it], [ring]) if it.len() == 1 && it[0].len() == ring.len()) =>
                {
                    vec![rings]
                }
                polygons => polygons,
            };
            is_dark = darkness * opacity > 0.5 && !polygons.is_empty();
            if is_dark || opacity > 0.5 {
                self.fills.push(Fill {
                    polygons,
                    area,
                    id: path.id().into(),
                    is_dark,
                    is_outlined,
                });
            }
        }
        let is_wall = |it: &(Vec<Point>, bool)| is_outlined && !is_dark && it.0.len() > 1;
        subpaths.into_iter().filter(is_wall).try_for_each(|(points, is_closed)| {
            let shape = if is_closed { Shape::polygon(points) } else { Shape::polyline(points) };
            self.add(Occluder::wall(shape.with_f32(true)), path.id())
        })
    }

    /// Adds the dark fills, less the light ones that are painted over them.
    fn add_solids(&mut self, page: Option<Rect>) -> Result<(), Fault> {
        let mut fills = std::mem::take(&mut self.fills);
        if self.layers.are_chosen() && !fills.iter().any(|it| it.is_dark) {
            fills.iter_mut().for_each(|it| it.is_dark = !it.is_outlined);
        }
        let (dark, light): (Vec<_>, Vec<_>) = fills.iter().enumerate().partition(|it| it.1.is_dark);
        for (index, Fill { polygons, area, id, .. }) in dark {
            let later = &light[light.partition_point(|it| it.0 < index)..];
            let over =
                later.iter().filter(|it| it.1.area.overlaps(*area)).flat_map(|it| &it.1.polygons);
            let cuts: Polygons = over.flat_map(|it| it.simplify_shape(FillRule::NonZero)).collect();
            let is_paper = |page: Rect| {
                area.union(page) == *area && polygons.iter().flatten().flatten().count() <= 5
            };
            if cuts.is_empty() && page.is_some_and(is_paper) {
                let invert = self.reader.options.spell(Setting::Invert);
                self.reader.note(format!(
                    "a dark page is taken for paper; if light fills are solid, pass {invert}"
                ));
                continue;
            }
            let left = match cuts.is_empty() {
                true => polygons.clone(),
                false => polygons.overlay(&cuts, OverlayRule::Difference, FillRule::NonZero),
            };
            for rings in left {
                let shape = Shape::polygon_with_holes(&rings[0], &rings[1..]);
                self.add(Occluder::solid(shape.with_f32(true)), id)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, mut occluder: Occluder, id: &str) -> Result<(), Fault> {
        occluder.tag = Some(id.into()).filter(|_| !id.is_empty() && !id.starts_with(ADDED_ID));
        let item = occluder.tag.as_deref().map_or("a path".into(), excerpt);
        self.reader.add(occluder, item)
    }
}
