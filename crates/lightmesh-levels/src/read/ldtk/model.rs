//! What an LDtk project holds.

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Project {
    pub defs: Definitions,
    pub levels: Vec<Level>,
    pub world_layout: Option<String>,
    #[serde(default)]
    pub worlds: Vec<World>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct World {
    pub identifier: String,
    pub levels: Vec<Level>,
    pub world_layout: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Definitions {
    pub layers: Vec<LayerDefinition>,
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
    #[serde(default)]
    pub entities: Vec<EntityDefinition>,
}

impl Definitions {
    pub fn layer(&self, layer: &Layer) -> Option<&LayerDefinition> {
        self.layers.iter().find(|it| it.uid == layer.layer_def_uid)
    }

    pub fn tileset(&self, layer: &Layer) -> Option<&Tileset> {
        self.tilesets.iter().find(|it| Some(it.uid) == layer.tileset_uid)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct EntityDefinition {
    pub identifier: String,
    pub render_mode: String,
    pub field_defs: Vec<FieldDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct FieldDefinition {
    pub identifier: String,
    /// `RadiusGrid` for a radius in cells, and `RadiusPx` for one in pixels.
    pub editor_display_mode: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Tileset {
    pub uid: i64,
    pub tile_grid_size: u32,
    #[serde(default)]
    pub enum_tags: Vec<TileTag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TileTag {
    pub enum_value_id: String,
    pub tile_ids: HashSet<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub uid: i64,
    pub identifier: String,
    #[serde(default)]
    pub int_grid_values: Vec<GridValue>,
    #[serde(default)]
    pub int_grid_values_groups: Vec<GridGroup>,
}

impl LayerDefinition {
    /// Each IntGrid value, with its number.
    pub fn values(&self) -> impl Iterator<Item = (u32, &GridValue)> {
        (1..).zip(&self.int_grid_values).map(|(position, it)| (it.value.unwrap_or(position), it))
    }

    /// The name of the value's group, and its own. Either may be empty.
    pub fn names<'a>(&'a self, value: &'a GridValue) -> [&'a str; 2] {
        let group = self.int_grid_values_groups.iter().find(|it| Some(it.uid) == value.group_uid);
        let names = [group.and_then(|it| it.identifier.as_deref()), value.identifier.as_deref()];
        names.map(Option::unwrap_or_default)
    }
}

#[derive(Deserialize)]
pub(super) struct GridGroup {
    uid: i64,
    identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct GridValue {
    /// Old files give none, and count from 1 down the list.
    value: Option<u32>,
    identifier: Option<String>,
    group_uid: Option<i64>,
    pub color: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Level {
    pub identifier: String,
    #[serde(default)]
    pub world_x: f64,
    #[serde(default)]
    pub world_y: f64,
    #[serde(default)]
    pub world_depth: i64,
    pub px_wid: f64,
    pub px_hei: f64,
    #[serde(rename = "__bgColor")]
    pub color: Option<String>,
    pub bg_rel_path: Option<String>,
    #[serde(rename = "__bgPos")]
    pub backdrop: Option<Backdrop>,
    pub external_rel_path: Option<String>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
    /// The top one first.
    pub layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Backdrop {
    pub top_left_px: [f64; 2],
    pub scale: [f64; 2],
    pub crop_rect: [f64; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__cWid")]
    pub width: u32,
    #[serde(rename = "__cHei")]
    pub height: u32,
    #[serde(rename = "__gridSize")]
    pub cell: u32,
    #[serde(rename = "__opacity")]
    pub opacity: Option<f64>,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: f64,
    #[serde(rename = "__tilesetRelPath")]
    pub tileset: Option<String>,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset_uid: Option<i64>,
    pub layer_def_uid: i64,
    pub visible: Option<bool>,
    #[serde(default)]
    pub int_grid_csv: Vec<u32>,
    #[serde(default)]
    pub int_grid: Option<Vec<SparseCell>>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    pub grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
}

impl Layer {
    pub fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.auto_layer_tiles.iter().chain(&self.grid_tiles)
    }

    /// The column, row and value of each IntGrid cell that has one.
    pub fn cells(&self) -> impl Iterator<Item = ([i32; 2], u32)> {
        let sparse = self.int_grid.iter().flatten().filter(|_| self.int_grid_csv.is_empty());
        let sparse = sparse.map(|cell| (cell.coord_id, cell.v.saturating_add(1).max(0) as u32));
        let all = (0..).zip(self.int_grid_csv.iter().copied()).chain(sparse);
        let used = all.filter(|&(_, value)| value > 0 && self.width > 0);
        used.map(|(index, value)| {
            ([index % self.width, index / self.width].map(|at| at as i32), value)
        })
    }

    /// The cell in which a tile lies.
    pub fn cell_of(&self, tile: &Tile) -> [i32; 2] {
        tile.px.map(|at| at.div_euclid(self.cell.clamp(1, i32::MAX as u32) as i32))
    }
}

/// A cell as versions before 0.8 wrote it. Its value counts from 0.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SparseCell {
    pub coord_id: u32,
    pub v: i32,
}

#[derive(Deserialize)]
pub(super) struct Tile {
    pub px: [i32; 2],
    pub src: [u32; 2],
    /// Its number in its tileset.
    pub t: Option<u32>,
    /// Bit 0 flips x, and bit 1 flips y.
    #[serde(default)]
    pub f: u8,
    pub a: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__tags", default)]
    pub tags: Vec<String>,
    #[serde(rename = "__pivot", default)]
    pub pivot: [f64; 2],
    pub px: [f64; 2],
    #[serde(default)]
    pub width: f64,
    #[serde(default)]
    pub height: f64,
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

#[derive(Deserialize)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__value", default)]
    pub value: Value,
}
