//! A scene's `TileSet`: an atlas for each sheet, and four clear tiles that carry collision, navigation and occlusion.

use std::io::{Result, Write};

use crate::draw::LayeredArt;
use crate::export::engine::Collision;

pub fn write(art: &LayeredArt, out: &mut dyn Write) -> Result<()> {
    let (side, half) = (art.side, f64::from(art.side) / 2.0);
    let square = format!(
        "PackedVector2Array(-{half}, -{half}, {half}, -{half}, {half}, {half}, -{half}, {half})"
    );
    writeln!(
        out,
        "\n[sub_resource type=\"NavigationPolygon\" id=\"walkable\"]\nvertices = {square}"
    )?;
    writeln!(
        out,
        "polygons = Array[PackedInt32Array]([PackedInt32Array(0, 1, 2, 3)])"
    )?;
    writeln!(
        out,
        "outlines = Array[PackedVector2Array]([{square}])\nagent_radius = 0.0"
    )?;
    writeln!(
        out,
        "\n[sub_resource type=\"OccluderPolygon2D\" id=\"opaque\"]\npolygon = {square}"
    )?;

    for (index, sheet) in art.sheets.iter().enumerate() {
        let grid = sheet.pictures.grid;
        writeln!(
            out,
            "\n[sub_resource type=\"TileSetAtlasSource\" id=\"atlas_{index}\"]"
        )?;
        writeln!(out, "texture = ExtResource(\"sheet_{index}\")")?;
        writeln!(out, "margins = Vector2i({0}, {0})", grid.margin)?;
        writeln!(out, "separation = Vector2i({0}, {0})", grid.spacing)?;
        writeln!(out, "texture_region_size = Vector2i({side}, {side})")?;
        // All of them, so that they can be painted with.
        for cell in grid.cells.cells() {
            writeln!(out, "{}:{}/0 = 0", cell.x, cell.y)?;
        }
        for collision in Collision::all().filter(|_| sheet.name.is_none()) {
            let tile = format!("{}:0/0", collision.number());
            if collision.walkable {
                writeln!(
                    out,
                    "{tile}/navigation_layer_0/polygon = SubResource(\"walkable\")"
                )?;
            } else {
                writeln!(out, "{tile}/physics_layer_0/polygon_0/points = {square}")?;
            }
            if collision.opaque {
                writeln!(
                    out,
                    "{tile}/occlusion_layer_0/polygon = SubResource(\"opaque\")"
                )?;
            }
            writeln!(out, "{tile}/custom_data_0 = {}", collision.walkable)?;
            writeln!(out, "{tile}/custom_data_1 = {}", collision.opaque)?;
        }
    }

    writeln!(
        out,
        "\n[sub_resource type=\"TileSet\" id=\"tiles\"]\ntile_size = Vector2i({side}, {side})"
    )?;
    writeln!(
        out,
        "occlusion_layer_0/light_mask = 1\nphysics_layer_0/collision_layer = 1\nnavigation_layer_0/layers = 1"
    )?;
    for (index, name) in ["walkable", "opaque"].into_iter().enumerate() {
        writeln!(
            out,
            "custom_data_layer_{index}/name = \"{name}\"\ncustom_data_layer_{index}/type = 1"
        )?;
    }
    (0..art.sheets.len())
        .try_for_each(|index| writeln!(out, "sources/{index} = SubResource(\"atlas_{index}\")"))
}
