//! A small room that shows an asset in place, in the project's own art.

use std::sync::Arc;

use crate::content::{
    Asset, FLOOR, FLOOR_GLYPH, Fit, Id, Kind, Layer, Layers, Library, Palette, Placement, Prefab,
    Preset, Ref, Reference, Rgb, Role, Sprite, Swatch, Tile, WALL,
};
use crate::draw::{Icon, MapStyle, Scene};
use crate::generate::Blueprint;
use crate::grid::{Pos, Rect, Size};

/// The tile that is made up to show the sprite of a pool.
const POOL: &str = "sample pool";
/// Where in the sample room the asset is shown.
const SPOT: Pos = Pos::new(3, 2);
const SAMPLE: [&str; 6] = [
    "########", "#......#", "#......+", "#....~~#", "#.#..~~#", "########",
];

/// A small room with the asset in it, if the asset is of a kind that can be seen.
pub fn sample(library: &Library, id: &Id, style: MapStyle) -> Option<Arc<Scene>> {
    let asset = library.asset(id).ok()?;
    let mut library = library.clone();
    let mut terrain = Layer::from(SAMPLE.map(String::from).to_vec());
    for glyph in ['+', '~'] {
        if library.owner_of_glyph(Kind::Tile, glyph).is_none() {
            terrain.replace(glyph, FLOOR_GLYPH);
        }
    }
    let mut room = Prefab::with_terrain(Role::Level, terrain);
    let mut preset = library.plain_preset();
    let mut icon = None;
    match asset {
        Asset::Tile(tile) => {
            for pos in [SPOT, SPOT + Pos::new(1, 0), SPOT + Pos::new(0, 1)] {
                room.terrain.set(pos, tile.glyph);
            }
        }
        Asset::Machine(machine) => {
            let area = Rect::at(Pos::new(1, 1), Size::new(machine.width, machine.height));
            let floor = Layer::filled(area.grown(1).size(), FLOOR_GLYPH);
            room = Prefab::with_terrain(Role::Level, floor);
            for pos in area.cells() {
                room.machines.set(pos, machine.glyph);
            }
        }
        Asset::Sprite(sprite) if sprite.shape != Fit::Icon => {
            preset = Preset {
                palette: Ref::to(&id.name),
                ..Preset::default()
            };
            wear_as_terrain(&mut library, &mut room, &id.name, sprite.shape);
        }
        _ => icon = Some(sample_icon(&library, id, asset)?),
    }
    let blueprint = Blueprint::new(&library, "", preset.into());
    let art_set = Arc::new(blueprint.art_set(style).ok()?);
    let mut scene = Scene::of_prefab(&room, &art_set, Layers::default());
    if let Some(icon) = icon {
        scene.add(SPOT, icon);
    }
    Some(Arc::new(scene))
}

/// The icon of an asset that stands on a cell.
fn sample_icon(library: &Library, id: &Id, asset: &Asset) -> Option<Icon> {
    let placed = |what| Icon::of_reference(library, &Reference::placing(what));
    let icon = match asset {
        Asset::Species(species) => Icon {
            glyph: species.glyph,
            ..placed(Placement::Creature(Ref::to(&id.name)))
        },
        Asset::Feature(feature) => Icon {
            glyph: feature.glyph,
            ..placed(Placement::Feature(Ref::to(&id.name)))
        },
        Asset::Template(_) => {
            let creature = placed(Placement::Creature(Ref::to(library.sample_species()?)));
            creature.with_template(library, Some(&Ref::to(&id.name)))
        }
        Asset::Party(party) => Icon::party(party),
        Asset::Sprite(_) => Icon::new(
            "",
            Some(&Ref::to(&id.name)),
            '?',
            sprite_colour(library, &id.name),
        ),
        _ => return None,
    };
    Some(icon)
}

/// Makes a palette of a sprite's name, in which the room's walls, its floor or a pool in it wear the sprite.
fn wear_as_terrain(library: &mut Library, room: &mut Prefab, name: &str, shape: Fit) {
    let tile = match shape {
        Fit::Wall => WALL,
        Fit::Pool => {
            let glyph = library.free_glyph(Kind::Tile);
            library.insert(
                POOL,
                Tile {
                    glyph,
                    ..Tile::default()
                }
                .into(),
            );
            for pos in Rect::at(SPOT, Size::new(4, 3)).cells().skip(1) {
                room.terrain.set(pos, glyph);
            }
            POOL
        }
        Fit::Ground | Fit::Icon => FLOOR,
    };
    let swatch = Swatch {
        tile: Ref::to(tile),
        sprite: Some(Ref::to(name)),
        open_sprite: None,
        colour: sprite_colour(library, name),
    };
    library.insert(
        name,
        Palette {
            tiles: vec![swatch],
            ..Palette::default()
        }
        .into(),
    );
}

/// The colour of the first thing that wears a sprite, or else grey.
pub fn sprite_colour(library: &Library, name: &str) -> Rgb {
    let is_worn =
        |sprite: &Option<Ref<Sprite>>| sprite.as_ref().is_some_and(|sprite| sprite.name() == name);
    let colour = library.assets().find_map(|(_, asset)| match asset {
        Asset::Tile(tile) => {
            (is_worn(&tile.sprite) || is_worn(&tile.open_sprite)).then_some(tile.colour)
        }
        Asset::Machine(machine) => is_worn(&machine.sprite).then_some(machine.colour),
        Asset::Species(species) => is_worn(&species.sprite).then_some(species.colour),
        Asset::Feature(feature) => is_worn(&feature.sprite).then_some(feature.colour),
        Asset::Party(party) => is_worn(&party.sprite).then_some(party.colour),
        Asset::Palette(palette) => palette
            .tiles
            .iter()
            .find(|swatch| is_worn(&swatch.sprite))
            .map(|swatch| swatch.colour),
        _ => None,
    });
    colour.unwrap_or(Rgb::hex(0x9aa3ad))
}
