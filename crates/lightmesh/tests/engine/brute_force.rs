//! Exact answers for small integer scenes, by trying every wall against every ray.
//!
//! It shares nothing with the engine: no grid, no noding and no symbolic ties. A line is nudged by
//! really turning it, and fractions are compared by cross-multiplying.

use lightmesh::{Body, Channels, Occluder, Rect, Rules, Shape, Side};

pub type P = [i32; 2];
type V = [i128; 2];

/// The world runs from 0 to this on both axes.
pub const SIZE: i32 = 12;

pub fn bounds() -> Rect {
    Rect::new([0, 0], [SIZE, SIZE])
}

#[derive(Clone, Debug)]
pub struct Item {
    pub points: Vec<P>,
    pub is_solid: bool,
    pub rules: Rules,
}

impl Item {
    pub fn occluder(&self) -> Occluder {
        let body = if self.is_solid { Body::Solid } else { Body::Wall };
        let mut occluder = Occluder::new(Shape::polyline(&self.points), body);
        occluder.rules = self.rules;
        occluder
    }

    /// The edges from `eye`, a solid's turned counter-clockwise.
    fn edges(&self, eye: P) -> Vec<[V; 2]> {
        let mut points: Vec<V> = self.points.iter().map(|&p| from(eye, p)).collect();
        if self.is_solid {
            points.push(points[0]);
            if points.windows(2).map(|pair| cross(pair[0], pair[1])).sum::<i128>() < 0 {
                points.reverse();
            }
        }
        points.windows(2).map(|pair| [pair[0], pair[1]]).collect()
    }
}

fn from(eye: P, p: P) -> V {
    [(p[0] - eye[0]).into(), (p[1] - eye[1]).into()]
}

fn cross(a: V, b: V) -> i128 {
    a[0] * b[1] - a[1] * b[0]
}

fn minus(a: V, b: V) -> V {
    [a[0] - b[0], a[1] - b[1]]
}

/// Where `ray` meets the edge's line, as a fraction of the ray.
fn reach([a, b]: [V; 2], ray: V) -> (i128, i128) {
    (cross(a, b).abs(), cross(ray, minus(b, a)).abs())
}

fn border() -> Item {
    let points = vec![[0, 0], [SIZE, 0], [SIZE, SIZE], [0, SIZE]];
    Item { points, is_solid: true, rules: Rules::default() }
}

/// The edge that stops a ray which passes through no corner or crossing; `None` if it starts into
/// a solid or out of bounds.
fn stop(items: &[Item], eye: P, ray: V) -> Option<[V; 2]> {
    let crossed = |item: &Item| -> Vec<([V; 2], i128)> {
        let signed = item.edges(eye).into_iter().map(|[a, b]| ([a, b], cross(a, b).signum()));
        signed.filter(|&([a, b], s)| cross(a, ray) * s > 0 && cross(ray, b) * s > 0).collect()
    };
    let [(limit, _)] = crossed(&border())[..] else { return None };
    let mut hits = vec![(limit, false)];
    for item in items {
        let Rules { blocks, terrain, one_way, lit, open, .. } = item.rules;
        if open || !blocks.intersects(Channels::SIGHT) {
            continue;
        }
        let (is_terrain, crossed) = (terrain.intersects(Channels::SIGHT), crossed(item));
        let winding: i128 = crossed.iter().map(|&(_, side)| side).sum();
        if item.is_solid && !is_terrain && one_way.is_none() && winding != 0 {
            return None;
        }
        let only_from = one_way.or((lit && item.is_solid).then_some(Side::Left));
        let blocks = |side: i128| only_from.is_none_or(|only| (only == Side::Left) == (side > 0));
        hits.extend(crossed.iter().filter(|hit| blocks(hit.1)).map(|hit| (hit.0, is_terrain)));
    }
    let compare = |a: [V; 2], b: [V; 2]| {
        let ((p, q), (r, s)) = (reach(a, ray), reach(b, ray));
        (p * s).cmp(&(r * q))
    };
    hits.sort_by(|a, b| compare(a.0, b.0).then(a.1.cmp(&b.1)));
    hits.dedup_by(|a, b| compare(a.0, b.0).is_eq());
    Some(hits[usize::from(hits[0].1)].0)
}

/// The area seen from `eye`. Only the final sum is rounded.
pub fn area(items: &[Item], eye: P) -> f64 {
    let edges: Vec<_> = items.iter().chain([&border()]).flat_map(|item| item.edges(eye)).collect();
    let mut cuts = vec![[1, 0], [0, 1], [-1, 0], [0, -1]];
    for &[a, b] in &edges {
        cuts.extend([a, b]);
        for &[c, d] in &edges {
            let (whole, part) = (cross(minus(b, a), minus(d, c)), cross(minus(c, a), minus(d, c)));
            let crossing = [0, 1].map(|k| (a[k] * whole + (b[k] - a[k]) * part) * whole.signum());
            cuts.extend((0..=whole * whole).contains(&(part * whole)).then_some(crossing));
        }
    }
    cuts.retain(|&cut| cut != [0, 0]);
    let order = |a: &V, b: &V| {
        let is_lower = |v: &V| (v[1], v[0]) < (0, 0);
        is_lower(a).cmp(&is_lower(b)).then(0.cmp(&cross(*a, *b)))
    };
    cuts.sort_by(order);
    cuts.dedup_by(|a, b| order(a, b).is_eq());
    let sector = |(&u, &v): (&V, &V)| {
        let edge = stop(items, eye, [u[0] + v[0], u[1] + v[1]])?;
        let ((p, q), (r, s)) = (reach(edge, u), reach(edge, v));
        Some((p * r * cross(u, v)) as f64 / (2 * q * s) as f64)
    };
    cuts.iter().zip(cuts.iter().cycle().skip(1)).filter_map(sector).sum()
}

/// Whether `eye` sees a different point, by the rule of the two nudges.
pub fn sees(items: &[Item], eye: P, target: P) -> bool {
    let [x, y] = from(eye, target);
    [1, -1].into_iter().any(|side| {
        let nudged = [(x << 30) - side * y, (y << 30) + side * x];
        stop(items, eye, nudged).is_some_and(|edge| {
            let (part, whole) = reach(edge, [x, y]);
            part >= whole
        })
    })
}

/// Whether the point lies on a wall or on the bounds.
pub fn is_on_wall(items: &[Item], point: P) -> bool {
    let edges =
        items.iter().chain([&border()]).flat_map(|item| item.edges(point)).collect::<Vec<_>>();
    edges.iter().any(|&[a, b]| cross(a, b) == 0 && a[0] * b[0] + a[1] * b[1] <= 0)
}
