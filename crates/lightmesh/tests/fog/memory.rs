use fastrand::Rng;
use lightmesh::*;

use crate::{cells, explored, random_eye, soup};

/// Whether a segment has a point in a box.
fn enters([a, b]: [Point; 2], cell: Rect) -> bool {
    let sides = cell.corners().map(|corner| (b - a).cross(corner - a));
    Rect::around([a, b]).unwrap().overlaps(cell)
        && !(sides.iter().all(|&side| side > 0.0) || sides.iter().all(|&side| side < 0.0))
}

#[test]
fn a_cell_is_remembered_just_when_all_of_it_is_seen() {
    let mut remembered = 0;
    for seed in 0..120 {
        let rng = &mut Rng::with_seed(seed);
        let (scene, eye, size) =
            (soup(rng), random_eye(rng), [0.2, 0.25, 0.37, 1.0][seed as usize % 4]);
        let (region, mut fog) = (scene.view(eye).unwrap(), Fog::new(size).unwrap());
        fog.see([&region]).unwrap();
        let outline = region.outline();
        let edges = || outline.iter().zip(outline.iter().cycle().skip(1)).map(|(&a, &b)| [a, b]);
        for cell in cells(size) {
            let inner = cell.padded(-1e-5);
            if fog.remembers(cell.center()) {
                remembered += 1;
                assert!(inner.corners().iter().all(|p| region.contains(p)), "seed {seed}: {cell}");
                let mut walls = scene.occluders().flat_map(|(_, wall)| wall.edges());
                assert!(!walls.any(|wall| enters(wall, inner)), "seed {seed}: {cell}");
            } else if region.contains(cell.center()) {
                assert!(
                    edges().any(|edge| enters(edge, cell.padded(-1e-9))),
                    "seed {seed}: {cell}"
                );
            }
        }
    }
    assert!(remembered > 20_000, "{remembered}");
}

#[test]
fn a_room_on_the_grid_is_remembered_up_to_its_walls_and_no_farther() {
    for offset in [Point::ZERO, Point::new(500_000.0, -6_200_000.0)] {
        let corners = [Point::new(0.3, -0.7), Point::new(7.1, 9.3)].map(|corner| corner + offset);
        let scene = Scene::new([Occluder::wall(Shape::rectangle(corners[0], corners[1]))]).unwrap();
        let mut fog = Fog::new(0.1).unwrap();
        fog.remember(&scene.view(Eye::at(offset + Point::new(1.0, 1.0)).range(20.0)).unwrap())
            .unwrap();
        assert_eq!((fog.remembered_area() * 100.0).round(), 6800.0);
    }
}

#[test]
fn a_team_sees_what_any_member_does_and_remembers_what_it_leaves() {
    let scene = Scene::new([]).unwrap();
    let [west, east] = [-9, 9].map(|x| scene.view(Eye::at([x, 0]).range(3.0)).unwrap());
    let mut fog = Fog::new(0.5).unwrap();
    let states = |fog: &Fog| [-9, 0, 9].map(|x| fog.state([x, 1]));
    fog.see([&west, &east]).unwrap();
    assert_eq!(states(&fog), [FogState::InView, FogState::Unseen, FogState::InView]);
    fog.see([&east]).unwrap();
    assert_eq!(states(&fog), [FogState::Remembered, FogState::Unseen, FogState::InView]);
    assert_eq!(fog.state([f64::NAN, 1.0]), FogState::Unseen);
    fog.clear();
    assert_eq!(states(&fog), [FogState::Unseen; 3]);

    fog.remember_where(&west, |center| center.y > 0.0).unwrap();
    assert!(fog.remembers([-9.0, 0.1]) && !fog.remembers([-9.0, -0.1]));
}

#[test]
fn merging_gives_the_union() {
    let (first, second) = (explored(1), explored(2));
    let mut both = first.clone();
    both.merge(&second).unwrap();
    for point in cells(0.1).map(Rect::center) {
        assert_eq!(both.remembers(point), first.remembers(point) || second.remembers(point));
    }
    assert!(both != first && both != second);
    let error = both.merge(&Fog::new(0.2).unwrap()).unwrap_err();
    assert_eq!(error, FogError::CellsDiffer { ours: 0.1, theirs: 0.2 }.into());
}

#[test]
fn revealing_stays_inside_a_shape_and_hiding_covers_it() {
    let mut fog = Fog::new(1.0).unwrap();
    let [outer, hole] = [100.5, 10.5].map(|half| Rect::new([-half; 2], [half; 2]).corners());
    fog.reveal(&Shape::polygon_with_holes(outer, [hole])).unwrap();
    assert_eq!(fog.remembered_area(), 200.0 * 200.0 - 22.0 * 22.0);
    fog.hide(&Shape::rectangle([50.5, 50.0], [60.5, 60.0])).unwrap();
    assert_eq!(fog.remembered_area(), 200.0 * 200.0 - 22.0 * 22.0 - 11.0 * 10.0);

    fog.clear();
    let star = (0..5).map(|i| Point::from_angle(f64::from(i) * 144_f64.to_radians()) * 50.0);
    fog.reveal(&Shape::polyline(star)).unwrap();
    assert!(fog.remembers([0, 0]) && fog.remembers([30, 0]) && !fog.remembers([-30, 0]));
}

#[test]
fn the_raster_shows_the_cells_and_its_smoothing_reveals_no_others() {
    let (mut fog, mut rng) = (explored(3), Rng::with_seed(3));
    let area = Rect::new([-11.33, -9.1], [7.7, 12.04]);
    let mut raster = fog.raster(area).unwrap();
    for (index, &byte) in (0..).zip(&raster.cells) {
        let cell = Point::new((index % raster.size[0]).into(), (index / raster.size[0]).into());
        let center = raster.area.min + (cell + Point::new(0.5, 0.5)) * 0.1;
        assert_eq!(byte, 255 * u8::from(fog.remembers(center)));
        assert!(
            !area.contains(center)
                || (raster.sample(center) - f32::from(byte) / 255.0).abs() < 1e-4
        );
    }
    for _ in 0..200_000 {
        let point = [rng.f64() * 26.0 - 13.0, rng.f64() * 26.0 - 13.0];
        assert!(fog.remembers(point) || raster.sample(point) < 1e-4, "{point:?}");
    }
    fog.clear();
    fog.raster_into(area, &mut raster).unwrap();
    assert!(raster.cells.iter().all(|&byte| byte == 0));
}

#[test]
fn a_long_game_costs_no_more_memory_than_its_first_lap() {
    let rng = &mut Rng::with_seed(4);
    let (scene, mut fog) = (soup(rng), Fog::new(0.1).unwrap());
    let lap: Vec<_> = (0..100).map(|_| scene.view(random_eye(rng)).unwrap()).collect();
    lap.iter().for_each(|region| fog.see([region]).unwrap());
    let (revision, saved) = (fog.revision(), fog.save());
    let later = allocation_counter::measure(|| {
        lap.iter().cycle().take(5000).for_each(|region| fog.see([region]).unwrap());
    });
    assert_eq!(later.count_total, 0);
    assert_eq!((fog.revision(), fog.save()), (revision, saved));
}

#[test]
fn bad_and_oversized_input_is_refused() {
    for size in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert!(Fog::new(size).unwrap_err().to_string().starts_with("the fog's cell size is"));
    }
    let mut fog = Fog::new(0.001).unwrap();
    let wide = Scene::new([]).unwrap().view(Eye::at([0, 0]).range(1e3)).unwrap();
    assert_eq!(fog.see([&wide]), Err(FogError::TooLarge { cell: 0.001 }.into()));
    let scan = RayScan::bisected(8)
        .view(&mut |_: Point, _: Point, _: f64| None, Eye::at([0, 0]).range(1.0));
    assert_eq!(fog.see([&scan.unwrap()]), Err(FogError::Approximate.into()));
    let far = fog.reveal(&Shape::circle([1e12, 0.0], 1.0, 0.1));
    assert!(matches!(far, Err(Error::Fog(FogError::TooFar { .. }))));
    assert!(fog.hide(&Shape::circle([0, 0], f64::NAN, 0.1)).is_err());
    assert!(fog.raster(Rect::new([0, 0], [100, 1])).is_err());
    fog.reveal(&Shape::polygon([[0; 2]; 0])).unwrap();
    fog.see([&Region::default()]).unwrap();
    assert_eq!(fog.revision(), 0);
}

#[test]
fn a_long_slanted_strip_takes_only_the_room_of_its_own_cells() {
    // The box round it holds nine times the cells that a fog can.
    let strip = Shape::polygon([[0, 0], [5, 0], [100_005, 100_000], [100_000, 100_000]]);
    let mut fog = Fog::new(1.0).unwrap();
    fog.reveal(&strip).unwrap();
    assert_eq!(fog.remembered_area(), 4.0 * 100_000.0);
    assert!(fog.remembers([64_002.5, 64_000.5]) && !fog.remembers([64_000.5, 64_000.5]));
}
