//! What is written holds only pixels, and only those of pictures that the user chose.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use image::ImageFormat;
use lightmesh::Level;
use lightmesh_levels::write::{Drawing, level_json, linked_pictures};
use lightmesh_levels::{Options, decode_image, read};
use serde_json::{Value, json};

use crate::support::{atlas, load, open};

const SECRET: &[u8] = b"taken at home!";

fn encoded(format: ImageFormat) -> Vec<u8> {
    let (picture, mut bytes) = (image::load_from_memory(&atlas()).unwrap(), Vec::new());
    picture.into_rgb8().write_to(&mut Cursor::new(&mut bytes), format).unwrap();
    bytes
}

/// With the secret as Exif, as a comment, and after the end.
fn jpeg() -> Vec<u8> {
    let (plain, length) = (encoded(ImageFormat::Jpeg), SECRET.len() as u8 + 2);
    let [exif, comment] = [0xe1, 0xfe].map(|kind| [&[0xff, kind, 0, length], SECRET].concat());
    [&plain[..2], &exif, &comment, &plain[2..], SECRET].concat()
}

/// In the extended layout, with the secret as Exif and as XMP.
fn webp() -> Vec<u8> {
    let chunk =
        |kind: &[u8], body: &[u8]| [kind, &(body.len() as u32).to_le_bytes(), body].concat();
    let head = chunk(b"VP8X", &[0x0c, 0, 0, 0, 39, 0, 0, 9, 0, 0]);
    let [exif, xmp] = [b"EXIF", b"XMP "].map(|kind| chunk(kind, SECRET));
    chunk(b"RIFF", &[b"WEBP", &head[..], &encoded(ImageFormat::WebP)[12..], &exif, &xmp].concat())
}

/// With the secret as text.
fn png() -> Vec<u8> {
    let (plain, body, mut sum) = (atlas(), [b"tEXtTitle\0", SECRET].concat(), flate2::Crc::new());
    sum.update(&body);
    let ((head, rest), length) = (plain.split_at(33), body.len() as u32 - 4);
    [head, &length.to_be_bytes(), &body, &sum.sum().to_be_bytes(), rest].concat()
}

fn level_naming(picture: &str) -> String {
    let light = json!({"at": [1, 1], "range": 2, "intensity": 0, "cookie": picture});
    json!({"bounds": [0, 0, 4, 1], "lights": [light], "background": {"picture": picture}})
        .to_string()
}

/// The level as JSON and as SVG.
fn written(level: &Level) -> [String; 2] {
    let (mut json, mut svg) = (Vec::new(), Vec::new());
    level_json(&mut json, level, None).unwrap();
    Drawing::of(level, level.frame().unwrap(), [40, 10]).write_svg(&mut svg).unwrap();
    [json, svg].map(|bytes| String::from_utf8(bytes).unwrap())
}

fn embedded(text: &str) -> Vec<Vec<u8>> {
    let decode = |rest: &str| {
        let digits = rest.split('"').next().unwrap();
        base64::Engine::decode(&base64::engine::general_purpose::STANDARD, digits).unwrap()
    };
    text.split(";base64,").skip(1).map(decode).collect()
}

#[test]
fn metadata_is_dropped_and_pixels_are_kept() {
    let has_secret = |bytes: &[u8]| bytes.windows(SECRET.len()).any(|part| part == SECRET);
    for original in [jpeg(), webp(), png()] {
        assert!(has_secret(&original));
        let (named, url) = (level_naming("p"), crate::support::base64(&original));
        let beside = open(&[("a.json", named.as_bytes()), ("p", &original)], &Options::default());
        let inside = load("a.json", &level_naming(&format!("data:image/png;base64,{url}")));
        for text in [beside.unwrap(), inside].iter().flat_map(|it| written(&it.level)) {
            let copies = embedded(&text);
            assert!(!copies.is_empty());
            for copy in copies {
                assert!(!has_secret(&copy));
                assert_eq!(image::guess_format(&copy).ok(), image::guess_format(&original).ok());
                assert!(decode_image(&copy).unwrap() == decode_image(&original).unwrap());
            }
        }
    }
}

#[test]
fn a_picture_outside_the_chosen_folders_stays_a_path() {
    let scratch = tempfile::tempdir().unwrap();
    let at = |name: &str| scratch.path().join(name);
    for picture in ["map/art/own.png", "map 2/private.png"] {
        fs::create_dir_all(at(picture).parent().unwrap()).unwrap();
        fs::write(at(picture), atlas()).unwrap();
    }
    let level = |picture: &str, roots: &[&str]| {
        fs::write(at("map/a.json"), level_naming(picture)).unwrap();
        let picture_roots = roots.iter().map(|root| at(root)).collect();
        read(at("map/a.json"), &Options { picture_roots, ..Options::default() }).unwrap().level
    };
    let is_held = |level: &Level| {
        linked_pictures(level).is_empty() && written(level).iter().all(|it| embedded(it).len() == 1)
    };
    assert!(is_held(&level("art/own.png", &[])) && is_held(&level("../map/art/own.png", &[])));

    let absolute = at("map 2/private.png");
    let mut outside = vec!["../map 2/private.png", absolute.to_str().unwrap()];
    #[cfg(unix)]
    for (target, link, name) in [
        ("../map 2/private.png", "map/link.png", "link.png"),
        ("../map 2", "map/door", "door/private.png"),
    ] {
        std::os::unix::fs::symlink(target, at(link)).unwrap();
        outside.push(name);
    }
    for name in outside {
        assert!(is_held(&level(name, &["map 2"])), "{name}");
        let linked = level(name, &["map/art"]);
        assert_eq!(linked_pictures(&linked).len(), 1, "{name}");
        let [json, svg] = written(&linked);
        assert!(!json.contains("data:") && !svg.contains("data:"), "{name}");
        assert!(svg.contains(r#"href="file:///"#), "{name}");
        let cookie = serde_json::from_str::<Value>(&json).unwrap()["lights"][0]["cookie"].take();
        assert!(Path::new(cookie.as_str().unwrap()).is_absolute());
        // The copy finds its picture from any folder.
        fs::write(at("map/art/copy.json"), json).unwrap();
        assert_eq!(read(at("map/art/copy.json"), &Options::default()).unwrap().level, linked);
    }
}

#[test]
fn warnings_cannot_drive_a_terminal() {
    let warnings = load("a.json", r#"{"bounds": [0, 0, 1, 1], "\u001b[2J": 1}"#).warnings;
    crate::support::says(&warnings, r"unknown key `\u{1b}[2J`");
}
