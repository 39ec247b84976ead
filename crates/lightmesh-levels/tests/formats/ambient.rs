//! The ambient light that readers make up is drawn, and reveals nobody.

use lightmesh::{Color, Eye, Rect, Viewer};
use lightmesh_levels::UNLIT_MAP;

use crate::support::load;

#[test]
fn a_dark_map_reveals_no_monster() {
    let foundry = r#"{"width": 100, "height": 100, "padding": 0, "grid": 50, "darkness": 1,
        "walls": [{"c": [0, 0, 0, 9]}]}"#;
    let uvtt = r#"{"resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 99, "y": 99}},
        "line_of_sight": []}"#;
    let tiled = r#"<map orientation="orthogonal" width="9" height="9" tilewidth="10" tileheight="10">
        <objectgroup name="walls"><object x="0" y="0" width="5" height="5"/></objectgroup></map>"#;
    for (name, text) in [("a.json", foundry), ("a.dd2vtt", uvtt), ("a.tmx", tiled)] {
        let level = load(name, text).level;
        let (scene, mut lighting) = (level.scene().unwrap(), level.lighting().unwrap());
        let (player, monster) = (Viewer::new(Eye::at([20, 20])), [30, 20]);
        assert_eq!(lighting.light_at(&scene, monster).unwrap(), Color::BLACK, "{name}");
        assert!(!lighting.perceives(&scene, &player, monster).unwrap(), "{name}");
        assert!(lighting.perceives(&scene, &player.darkvision(11.0), monster).unwrap(), "{name}");
        assert_eq!(lighting.frame(&scene, Rect::new([0, 0], [9, 9])).unwrap().ambient, UNLIT_MAP);
    }
}
