//! Tiled's layers as sprites.

use lightmesh::{Color, Level, Light, Point};
use lightmesh_levels::Options;

use crate::support::{open, png, says};

/// Of the tiles, which are 10 × 10, 1 is a crown, 2 the trunk under it with a faint shadow at its foot,
/// and 3 is full. Crowns side by side do not touch.
fn read(layers: &str, upright: &[&str]) -> Result<Level, String> {
    let art = png([30, 10], |x, y| match (x, y) {
        (1..=8, 2..) | (13 | 14, ..=7) | (20.., _) => [0, 200, 0, 255],
        (10..=19, 7 | 8) => [0, 0, 0, 60],
        _ => [0; 4],
    });
    let map = format!(
        "<map orientation='orthogonal' width='4' height='2' tilewidth='10' tileheight='10'>\
         <tileset firstgid='1' tilewidth='10' tileheight='10'><image source='art.png'/>\
         <tile id='1'><objectgroup><object x='3' y='6' width='2' height='2'/></objectgroup></tile></tileset>\
         {layers}</map>"
    );
    let upright = upright.iter().map(|&name| name.into()).collect();
    let options = Options { upright, walls: vec!["tile-shapes".into()], ..Options::default() };
    open(&[("a.tmx", map.as_bytes()), ("art.png", &art)], &options).map(|it| it.level)
}

fn layer(name: &str, gids: &str) -> String {
    format!("<layer name='{name}' width='4' height='2'><data encoding='csv'>{gids}</data></layer>")
}

#[test]
fn tiles_whose_pictures_join_are_one_sprite_that_stands_on_its_foot() {
    let whole = layer("Trees", "1,1,0,3,2,2,0,0");
    let split = layer("Trunks", "0,0,0,0,2,2,0,0") + &layer("Crowns", "1,1,0,3,0,0,0,0");
    let marked = whole
        .replace("<data", "<properties><property name='upright' value='true'/></properties><data");
    for level in [read(&whole, &["trees"]), read(&split, &["Trunks", "Crowns"]), read(&marked, &[])]
    {
        let Level { sprites, background, .. } = level.unwrap();
        let found: Vec<_> = sprites.iter().map(|it| (it.position, it.size, it.root)).collect();
        let tree = |x| (Point::new(x, 18.0), [10.0, 17.0], [0.4, 16.0 / 17.0]);
        assert_eq!(found, [tree(4.0), tree(14.0), (Point::new(35.0, 10.0), [10.0; 2], [0.5, 1.0])]);
        assert_eq!(sprites[0].texture.id(), sprites[1].texture.id());
        assert_eq!(background, None);
    }
    says(&[read(&whole, &["Bushes"]).unwrap_err()], r#"matches "Bushes"; the map has "Trees""#);
}

#[test]
fn an_upright_layers_walls_stop_sight_and_leave_the_shadow_to_the_sprite() {
    let trees = layer("Trees", "0,1,0,0,0,2,0,0");
    let is_lit_far_behind = |upright: &[&str]| {
        let mut level = read(&trees, upright).unwrap();
        level.lights.push(Light { height: 64.0, ..Light::new([2, 17], 99.0) });
        let scene = level.scene().unwrap();
        assert_eq!(scene.sees([2, 17], [30, 17]), Ok(false));
        level.lighting().unwrap().light_at(&scene, [30, 17]).unwrap() != Color::BLACK
    };
    assert_eq!([is_lit_far_behind(&[]), is_lit_far_behind(&["Trees"])], [false, true]);
}
