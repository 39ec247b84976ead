use lightmesh::{Channels, Color, Eye, Scene};
use lightmesh_levels::{Format, Options};

use crate::support::{area, atlas, base64, load, open, pixel, refuses, says, sides};

/// Four squares by two, split down the middle by a wall and a door.
pub fn map(image: &str) -> String {
    let text = r#"{"format": 0.3,
      "resolution": {"map_origin": {"x": 10, "y": 20}, "map_size": {"x": 4, "y": 2}, "pixels_per_grid": 10},
      "line_of_sight": [[{"x": 12, "y": 0}, {"x": 12, "y": 21}]],
      "objects_line_of_sight": [[{"x": 13, "y": 20.5}, {"x": 13.5, "y": 20.5}, {"x": 13, "y": 21}, {"x": 13, "y": 20.504}]],
      "portals": [{"bounds": [{"x": 12, "y": 21}, {"x": 12, "y": 22}], "closed": true}],
      "lights": [{"position": {"x": 11, "y": 21}, "range": 5, "intensity": 2, "color": "ff102030", "shadows": false}],
      "environment": {"ambient_light": "ff404040"}, "image": "IMAGE"}"#;
    text.replace("IMAGE", image)
}

#[test]
fn geometry_lies_over_the_picture_from_the_origin() {
    let level = load("a.uvtt", &map(&base64(&atlas()))).level;
    assert_eq!(sides(level.background.as_ref().unwrap().area), [10.0, 20.0, 14.0, 22.0]);
    assert_eq!((area(&level, [11, 21]), pixel(&level, 3, 4)), (4.0, [3, 4, 0, 255]));
    assert!((area(&level, [13.1, 20.6]) - 0.125).abs() < 1e-9, "the outline is closed");
    let light = &level.lights[0];
    assert_eq!(
        (light.color, light.intensity, light.channels),
        (Color::srgb(16, 32, 48), 2.0, Channels::NONE)
    );
    assert_eq!(level.ambient, Color::srgb(64, 64, 64));
}

#[test]
fn an_object_is_seen_itself_and_hides_what_is_behind_it() {
    let ring = r#"{"x": 13.5, "y": 20.5}, {"x": 13, "y": 21}"#;
    for text in [map(""), map("").replace(ring, r#"{"x": 13, "y": 21}, {"x": 13.5, "y": 20.5}"#)] {
        let scene = load("a.uvtt", &text).level.scene().unwrap();
        for channels in [Channels::SIGHT, Channels::LIGHT] {
            let sees = |x| scene.sees(Eye::at([12.5, 20.6]).channels(channels), [x, 20.6]).unwrap();
            assert_eq!([13.2, 13.6].map(sees), [true, false]);
        }
    }
}

#[test]
fn a_portal_that_passes_sight_stops_movement_until_it_is_opened() {
    let loaded = load("a.json", &map("").replace("true", "false"));
    assert_eq!(loaded.format, Format::UniversalVtt);
    let mut scene = loaded.level.scene().unwrap();
    let passes = |scene: &Scene| {
        [Channels::SIGHT, Channels::MOVEMENT]
            .map(|it| scene.sees(Eye::at([11.0, 21.5]).channels(it), [13.0, 21.5]).unwrap())
    };
    assert_eq!(passes(&scene), [true, false]);
    let portal = scene.occluders().last().unwrap().0;
    scene.set_open(portal, true).unwrap();
    assert_eq!(passes(&scene), [true, true]);
}

#[test]
fn a_picture_that_is_not_wanted_is_not_decoded() {
    let text = map("AAAA");
    assert!(
        open(
            &[("a.df2vtt", text.as_bytes())],
            &Options { skip_pictures: true, ..Options::default() }
        )
        .is_ok()
    );
    says(&load("a.df2vtt", &text).warnings, "not drawn: image: the picture cannot be decoded");
    refuses(
        "a.dd2vtt",
        &map("").replace("\"range\": 5", "\"range\": -5"),
        "lights[0]: the range is -5",
    );
    refuses("a.dd2vtt", &map("").replace("\"x\": 4", "\"x\": 0"), "is empty or too large");
}
