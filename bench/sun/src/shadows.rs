//! The peer shifts each outline along the light and takes the convex hull of both copies.

use std::f64::consts::TAU;

use bench_harness::Figure::Seconds;
use bench_harness::{Target, on_threads, race, row, seconds};
use geo::algorithm::convex_hull::quick_hull;
use geo::{Area, BoundingRect, Coord, Intersects, LineString, Polygon};
use lightmesh::{IntoPoint, Occluder, Outlines, Point, Scene, Shape, Sun, SunShadows};
use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};

struct Town {
    name: String,
    side: f64,
    scene: Scene,
    outlines: Vec<(Vec<Point>, f64)>,
}

impl Town {
    /// Casters of `corners` corners, every second one drawn in to `waist` of the radius.
    fn new(count: usize, kind: &str, corners: u32, waist: f64) -> Self {
        let (mut random, across) = (fastrand::Rng::with_seed(3), count.isqrt());
        let outline = |index: usize| {
            let middle = Point::new((index % across) as f64, (index / across) as f64) * 10.0;
            let (radius, turn) = (2.0 + 2.0 * random.f64(), TAU * random.f64());
            let corner = |i: u32| {
                let radius = if i.is_multiple_of(2) { radius } else { radius * waist };
                middle + Point::from_angle(turn + TAU * f64::from(i) / f64::from(corners)) * radius
            };
            ((0..corners).map(corner).collect::<Vec<_>>(), 1.0 + 5.0 * random.f64())
        };
        let outlines: Vec<_> = (0..count).map(outline).collect();
        let solid = |(ring, height): &(Vec<Point>, f64)| {
            Occluder::solid(Shape::polygon(ring)).height(*height)
        };
        let scene = Scene::new(outlines.iter().map(solid)).expect("the town is sound");
        Self { name: format!("{count} {kind}"), side: 10.0 * across as f64, scene, outlines }
    }

    fn hulls(&self, sun: &Sun, hulls: &mut Vec<LineString>) {
        let (throw, mut doubled) =
            (Point::from_angle(sun.shadow_direction) * sun.stretch(), Vec::new());
        hulls.clear();
        for (ring, height) in &self.outlines {
            doubled.clear();
            let both = ring.iter().flat_map(|&point| [point, point + throw * *height]);
            doubled.extend(both.map(|Point { x, y }| Coord { x, y }));
            hulls.push(quick_hull(&mut doubled));
        }
    }

    /// Times the meshing of one new sun after another.
    fn turning(&self, mut sun: Sun) -> impl FnMut() -> f64 {
        let mut shadows = SunShadows::new(&self.scene, sun.clone()).expect("the sun is sound");
        move || {
            sun.shadow_direction += 0.7;
            seconds(|| {
                shadows.set_sun(sun.clone()).expect("the sun is sound");
                shadows.update(&self.scene);
                shadows.meshes().outlines.indices.len()
            })
        }
    }

    /// The ground in shadow as polygons that do not overlap. The casters must be convex.
    fn race_polygons(&self) {
        let sun = Sun::new(0.3, 0.6);
        let ours = || self.scene.shadows(&sun).expect("the sun is sound");
        let theirs = || {
            let mut hulls = Vec::new();
            self.hulls(&sun, &mut hulls);
            geo::unary_union(&Vec::from_iter(hulls.into_iter().map(|it| Polygon::new(it, vec![]))))
        };
        let area_of = |ring: &[Point]| -> f64 {
            ring.iter().zip(ring.iter().cycle().skip(1)).map(|(a, b)| a.cross(*b) / 2.0).sum()
        };
        let area: f64 = ours().iter().flat_map(Shape::rings).map(area_of).sum();
        assert!((area / theirs().unsigned_area() - 1.0).abs() < 1e-4, "the shadows' areas differ");
        let [ours, theirs] =
            on_threads(1, || race([&mut || seconds(ours), &mut || seconds(theirs)]));
        let peer = ("geo hulls and their union", Seconds(theirs));
        row("shadows as polygons", &self.name, Seconds(ours), peer, Target::Ahead(2.0));
    }

    fn check_hulls(&self, sun: Sun) {
        let mut hulls = Vec::new();
        self.hulls(&sun, &mut hulls);
        let theirs: f64 =
            hulls.into_iter().map(|hull| Polygon::new(hull, vec![]).unsigned_area()).sum();
        let shadows =
            SunShadows::new(&self.scene, sun.outlines(Outlines::Hull)).expect("the sun is sound");
        let triangles =
            shadows.meshes().outlines.triangles().map(|t| t.map(|v| v.position.into_point()));
        let ours: f64 = triangles.map(|[a, b, c]| (b - a).cross(c - a) / 2.0).sum();
        assert!((ours / theirs - 1.0).abs() < 1e-5, "the hulls' areas differ: {ours} and {theirs}");
    }
}

fn morning() -> Sun {
    Sun::new(0.3, 0.6)
}

pub fn new_sun() {
    for (kind, corners, waist) in
        [("boxes", 4, 1.0), ("octagons", 8, 1.0), ("stars of 24 corners", 24, 0.6)]
    {
        let town = Town::new(10_000, kind, corners, waist);
        town.check_hulls(morning());
        let (mut sun, mut hulls) = (morning(), Vec::new());
        let [exact, hull, soft, theirs] = race([
            &mut town.turning(morning()),
            &mut town.turning(morning().outlines(Outlines::Hull)),
            &mut town.turning(morning().softness(0.3)),
            &mut || {
                sun.shadow_direction += 0.7;
                hulls.clear();
                seconds(|| town.hulls(&sun, &mut hulls))
            },
        ]);
        // Only hulls are what the peer makes. An exact shadow is drawn as triangles that overlap.
        let (peer, own) = (("geo convex hulls", Seconds(theirs)), ("our hulls", Seconds(hull)));
        row("new sun, hulls", &town.name, Seconds(hull), peer, Target::Ahead(2.0));
        row("new sun, exact", &town.name, Seconds(exact), own, Target::None);
        row("new sun, exact with a fringe", &town.name, Seconds(soft), own, Target::None);
        if waist == 1.0 {
            town.race_polygons();
        }
    }
}

pub fn scaling() {
    let [small, large] = [10_000, 100_000].map(|count| Town::new(count, "boxes", 4, 1.0));
    let mut still = SunShadows::new(&large.scene, morning()).expect("the sun is sound");
    let [few, many, unchanged] =
        race([&mut small.turning(morning()), &mut large.turning(morning()), &mut || {
            seconds(|| {
                still.set_sun(morning()).expect("the sun is sound");
                still.update(&large.scene);
                still.meshes().outlines.indices.len()
            })
        }]);
    row(
        "new sun",
        &large.name,
        Seconds(many),
        ("10 × 10000 boxes", Seconds(10.0 * few)),
        Target::Within(1.5),
    );
    row(
        "unchanged sun",
        &large.name,
        Seconds(unchanged),
        ("a new sun", Seconds(many)),
        Target::None,
    );
}

/// The peer puts its hulls in an R-tree.
pub fn hours() {
    let (town, mut random) = (Town::new(2500, "boxes", 4, 1.0), fastrand::Rng::with_seed(4));
    let points: Vec<_> =
        (0..50_000).map(|_| [random.f64(), random.f64()].map(|x| x * town.side)).collect();
    let day =
        || (1..12).map(|hour| f64::from(hour) * TAU / 24.0).map(|turn| Sun::new(turn, turn.sin()));
    let (mut ours, mut theirs, mut hulls) = (Vec::new(), vec![0.0; points.len()], Vec::new());
    let mut with_geo = || {
        theirs.fill(0.0);
        for sun in day() {
            town.hulls(&sun, &mut hulls);
            let entries = hulls.drain(..).filter_map(|hull| {
                let corners = hull
                    .bounding_rect()
                    .map(|area| [area.min(), area.max()].map(<[f64; 2]>::from))?;
                Some(GeomWithData::new(
                    Rectangle::from_corners(corners[0], corners[1]),
                    Polygon::new(hull, vec![]),
                ))
            });
            let tree = RTree::bulk_load(entries.collect());
            for (total, point) in theirs.iter_mut().zip(&points) {
                let is_shaded = tree
                    .locate_all_at_point(*point)
                    .any(|it| it.data.intersects(&Coord::from(*point)));
                *total += f64::from(is_shaded);
            }
        }
    };
    let mut with_ours = || {
        ours =
            town.scene.shade_hours(&points, day().map(|sun| (sun, 1.0))).expect("the day is sound")
    };
    let [our_time, their_time] =
        race([&mut || on_threads(1, || seconds(&mut with_ours)), &mut || seconds(&mut with_geo)]);
    // A point within the rounding of `f32` of an edge may fall either way.
    let differing = ours.iter().zip(&theirs).filter(|(a, b)| a != b).count();
    assert!(differing < 20, "{differing} points differ");
    let input = format!("{}, {} points, 11 suns", town.name, points.len());
    row(
        "hours of shade, one core",
        &input,
        Seconds(our_time),
        ("geo and rstar", Seconds(their_time)),
        Target::Ahead(2.0),
    );
}
