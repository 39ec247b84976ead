//! `lightmesh trace`.

use png::ColorType;

use crate::folder::Folder;

/// An 8 × 4 sheet: a 3 × 3 ring round one clear pixel, and a half-clear 2 × 2 block.
const SHEET: &str = "###.....#.#..++.###..++.........";

fn with_sheet(color: ColorType) -> Folder {
    let folder = Folder::with(&[]);
    let mut encoder =
        png::Encoder::new(std::fs::File::create(folder.path("sheet.png")).unwrap(), 8, 4);
    let alphas = [0, 100, 255];
    encoder.set_color(color);
    if color == ColorType::Indexed {
        encoder.set_palette(vec![200; 9]);
        encoder.set_trns(alphas.to_vec());
    }
    let pixel = |index: usize| match color {
        ColorType::Rgba => vec![200, 0, 0, alphas[index]],
        ColorType::GrayscaleAlpha => vec![200, alphas[index]],
        _ => vec![index as u8],
    };
    let bytes: Vec<u8> = SHEET.chars().flat_map(|c| pixel(".+#".find(c).unwrap())).collect();
    encoder.write_header().unwrap().write_image_data(&bytes).unwrap();
    folder
}

#[test]
fn any_kind_of_alpha_gives_a_level_that_blocks() {
    for color in [ColorType::Rgba, ColorType::GrayscaleAlpha, ColorType::Indexed] {
        let folder = with_sheet(color);
        folder.run("trace sheet.png --pivot 0,0 --y-down -o level.json");
        let rows =
            folder.rows("view level.json --from 1.5,1.5 --from 0.5,0.5 --from 6,2 --range 9");
        assert_eq!(rows[0].number("area"), 1.0);
        assert_eq!([rows[1].text("status"), rows[2].text("status")], ["inside_solid", "ok"]);
        assert_eq!(folder.run("trace sheet.png --pivot 0,0 --y-down").0, folder.text("level.json"));
    }
}

#[test]
fn options_move_and_fill_the_outline() {
    let folder = with_sheet(ColorType::Rgba);
    for (options, solid) in [
        ("--threshold 100", "2,0"),
        ("--fill-holes", "-2.5,0.5"),
        ("--min-pixels 2", "-2.5,0.5"),
        ("--hull --threshold 1", "0,0"),
        ("--flip-x", "3.5,1.5"),
        ("--flip-y", "-3.5,-1.5"),
        ("--pixels-per-unit 4", "-0.9,0.4"),
        ("--frame 4,0,4,4 --threshold 1", "0,0"),
        ("--frames 4,4 --threshold 1", "4,0"),
    ] {
        for (options, expected) in [("", "ok"), (options, "inside_solid")] {
            folder.run(&format!("trace sheet.png {options} -o level.json"));
            let rows = folder.rows(&format!("view level.json --from {solid} --range 1"));
            assert_eq!(rows[0].text("status"), expected, "{options} at {solid}");
        }
    }
    assert_eq!(folder.json("level.json")["solids"].as_array().unwrap().len(), 2);
}

#[test]
fn a_preview_draws_the_outline_over_the_sprite() {
    let folder = with_sheet(ColorType::Rgba);
    folder.run("trace sheet.png --width 400 -o preview.png");
    let (size, pixel) = folder.picture("preview.png");
    assert_eq!((size, pixel(25, 25), pixel(150, 150)), ([400, 200], [200, 0, 0], [255; 3]));
    assert!(pixel(150, 75)[2] > 200);
}

#[test]
fn bad_sprites_are_refused() {
    let folder = with_sheet(ColorType::Rgba);
    folder.refuses("trace none.png", "none.png");
    folder.refuses("trace room.json", "room.json: the picture cannot be decoded");
    folder.refuses("trace sheet.png --frames 9,4", "the picture is 8 × 4");
    folder.refuses("trace sheet.png --frame 4,0,4,4", "lower --threshold");
    folder.refuses("trace sheet.png --frame 1,2", "4 whole numbers");
    folder.refuses("trace sheet.png --pixels-per-unit 0", "pixels per unit");
    folder.refuses("trace sheet.png -o sheet.png", "also an input");
    folder.refuses("trace sheet.png -o out.txt", ".json, .svg, .png");
    assert_eq!(folder.names(), ["room.json", "sheet.png"]);
    assert!(
        with_sheet(ColorType::Grayscale)
            .run("trace sheet.png")
            .1
            .contains("no pixel is transparent")
    );
}
