//! LDtk's integer grids as tiles. A cell that has values on several layers gets a tile for that mixture.

use std::collections::{BTreeMap, BTreeSet};

use super::file::{IntGridValue, Layer, LayerDefinition, Level, Uid};
use crate::content::{FLOOR, Kind, Meaning, Ref, Tile, WALL};
use crate::error::{Result, fail};
use crate::formats::import::Host;
use crate::grid::{Pos, Size};

/// A project can have no more.
const MOST_TILES: usize = 256;
// Each value and each mixture is kept with a number for every grid.
const MOST_GRIDS: usize = 64;
const MOST_VALUES: usize = 4096;
const MOST_MIXTURES: usize = 4096;

/// A cell's value on each of the layers.
type Values = Vec<i32>;

pub struct Terrain<'a> {
    /// Those on the project's grid, the one that rules most often test first.
    layers: Vec<&'a LayerDefinition>,
    tiles: BTreeMap<Values, String>,
}

/// Refuses a project that has too many integer grids, or too many values on them.
pub fn check_grids(grids: &[&LayerDefinition]) -> Result<()> {
    if let Some(extra) = grids.get(MOST_GRIDS) {
        fail!(
            "the layer \"{}\" is past the limit of {MOST_GRIDS} integer grids",
            extra.identifier
        );
    }
    let mut values = 0;
    for grid in grids {
        values += grid.int_grid_values.len();
        if values > MOST_VALUES {
            fail!(
                "the layer \"{}\" takes the integer grids past the limit of {MOST_VALUES} values together",
                grid.identifier
            );
        }
    }
    Ok(())
}

/// Whether a name says that nothing gets through.
fn sounds_solid(name: &str) -> bool {
    let name = name.to_lowercase();
    ["wall", "solid", "block", "collision"]
        .iter()
        .any(|word| name.contains(word))
}

impl<'a> Terrain<'a> {
    /// `take_chosen` gives what the designer has said that one of some names is, if anything.
    pub fn new(
        host: &mut impl Host,
        layers: Vec<&'a LayerDefinition>,
        levels: &[(&Level, Size)],
        mut take_chosen: impl FnMut(&[String]) -> Option<Meaning>,
    ) -> Result<Self> {
        let mut terrain = Self {
            tiles: BTreeMap::new(),
            layers,
        };
        let mut wanted: Vec<(Values, Option<String>, usize, Option<&IntGridValue>)> =
            vec![(terrain.only(0, 0), None, 0, None)];
        for (index, layer) in terrain.layers.iter().enumerate() {
            wanted.extend(
                layer
                    .int_grid_values
                    .iter()
                    .map(|value| (terrain.only(index, value.value), None, index, Some(value))),
            );
        }
        for (_, tile, index, value) in &mut wanted {
            let number = value.map_or(0, |value| value.value).to_string();
            let mut names: Vec<String> = [
                Some(number),
                value.and_then(|value| value.identifier.clone()),
            ]
            .into_iter()
            .flatten()
            .collect();
            if let Some(layer) = terrain.layers.get(*index) {
                let in_layer: Vec<String> = names
                    .iter()
                    .map(|name| format!("{}:{name}", layer.identifier))
                    .collect();
                // A bare number is of the first layer.
                names = [in_layer, names.split_off(usize::from(*index > 0))].concat();
            }
            *tile = match take_chosen(&names) {
                Some(Meaning::Terrain(tile)) => Some(tile.name().to_owned()),
                Some(_) => fail!(
                    "--as {}: a value of a grid can only be a tile",
                    names[names.len() - 1]
                ),
                None => value.and_then(|value| tile_called(host, value.identifier.as_ref()?)),
            };
        }
        // Generators build with wall and floor, so the rules have to know both.
        if wanted
            .iter()
            .all(|(_, tile, ..)| tile.as_deref() != Some(WALL))
        {
            let open = || (1..wanted.len()).filter(|&index| wanted[index].1.is_none());
            let is_solid = |&index: &usize| {
                wanted[index]
                    .3
                    .and_then(|value| value.identifier.as_deref())
                    .is_some_and(sounds_solid)
            };
            if let Some(index) = open().find(is_solid).or_else(|| open().next()) {
                wanted[index].1 = Some(WALL.to_owned());
            }
        }
        wanted[0].1.get_or_insert_with(|| FLOOR.to_owned());

        let mut guesses = Vec::new();
        for (values, tile, index, value) in wanted {
            let layer = terrain
                .layers
                .get(index)
                .map_or("", |layer| &layer.identifier);
            let tile = match (tile, value) {
                (Some(tile), _) => tile,
                (None, value) => {
                    let name = value
                        .and_then(|value| value.identifier.clone())
                        .unwrap_or_else(|| format!("{layer}-{}", values[index]));
                    let usual = Tile::default();
                    let is_solid = sounds_solid(&name);
                    let colour = value.and_then(|value| value.color).unwrap_or(usual.colour);
                    add_tile(
                        host,
                        &name,
                        Tile {
                            walkable: !is_solid,
                            opaque: is_solid,
                            colour,
                            ..usual
                        },
                    )?
                }
            };
            guesses.push(value.map_or(format!("0 is {tile}"), |value| {
                format!("{layer}:{} is {tile}", value.value)
            }));
            terrain.tiles.insert(values, tile);
        }
        host.remark(format!(
            "{}; --as VALUE=TILE says otherwise",
            guesses.join(", ")
        ));
        terrain.add_mixtures(host, levels)?;
        Ok(terrain)
    }

    /// One value on one layer, and none on the others.
    fn only(&self, index: usize, value: i32) -> Values {
        (0..self.layers.len())
            .map(|layer| if layer == index { value } else { 0 })
            .collect()
    }

    fn values_in(&self, level: &Level) -> impl Fn(Pos) -> Values {
        let layers: Vec<_> = self
            .layers
            .iter()
            .map(|&definition| (definition, level.layer(definition)))
            .collect();
        move |at| {
            let value = |(definition, layer): &(&LayerDefinition, Option<&Layer>)| {
                let value = layer.map_or(0, |layer| layer.value(at));
                // LDtk takes a value that is no longer defined as none.
                if value != 0
                    && definition
                        .int_grid_values
                        .iter()
                        .any(|known| known.value == value)
                {
                    value
                } else {
                    0
                }
            };
            layers.iter().map(value).collect()
        }
    }

    fn add_mixtures(&mut self, host: &mut impl Host, levels: &[(&Level, Size)]) -> Result<()> {
        let mut mixtures = BTreeSet::new();
        for (level, size) in levels.iter().filter(|_| self.layers.len() > 1) {
            for values in size.cells().map(self.values_in(level)) {
                if !self.tiles.contains_key(&values) {
                    mixtures.insert(values);
                }
                if mixtures.len() > MOST_MIXTURES {
                    fail!(
                        "level {}: the grids' values are mixed in more ways than the limit of {MOST_MIXTURES}",
                        level.identifier
                    );
                }
            }
        }
        for values in mixtures {
            let parts = values.iter().enumerate().filter(|(_, value)| **value != 0);
            let names: Vec<&str> = parts
                .map(|(index, &value)| self.tiles[&self.only(index, value)].as_str())
                .collect();
            let tiles: Vec<Tile> = names
                .iter()
                .filter_map(|name| Some(Tile::clone(host.library().find(name)?)))
                .collect();
            let tile = Tile {
                walkable: tiles.iter().all(|tile| tile.walkable),
                opaque: tiles.iter().any(|tile| tile.opaque),
                colour: tiles
                    .first()
                    .map_or(Tile::default().colour, |tile| tile.colour),
                ..Tile::default()
            };
            let name = add_tile(host, &names.join("+"), tile)?;
            self.tiles.insert(values, name);
        }
        Ok(())
    }

    /// Gives the name of each cell's tile.
    pub fn of_level<'s>(&'s self, level: &'s Level) -> impl Fn(Pos) -> &'s str {
        let values = self.values_in(level);
        move |at| self.tiles.get(&values(at)).map_or(FLOOR, String::as_str)
    }

    pub fn layer(&self, uid: Uid) -> Option<(usize, &'a LayerDefinition)> {
        self.layers
            .iter()
            .copied()
            .enumerate()
            .find(|(_, layer)| layer.uid == uid)
    }

    /// The tile of a cell with one value on one layer.
    pub fn tile(&self, layer: usize, value: i32) -> Option<Ref<Tile>> {
        self.tiles.get(&self.only(layer, value)).map(Ref::to)
    }

    /// The tiles whose value on a layer passes a test.
    pub fn tiles_where(&self, layer: usize, test: impl Fn(i32) -> bool) -> BTreeSet<&str> {
        let passing = self.tiles.iter().filter(|(values, _)| test(values[layer]));
        passing.map(|(_, name)| name.as_str()).collect()
    }
}

/// The project's tile of a name, in any case and with or without a plural's s.
fn tile_called(host: &impl Host, name: &str) -> Option<String> {
    let name = name.to_lowercase();
    let mut tiles = host.library().names(Kind::Tile);
    let found = tiles.find(|tile| {
        [name.as_str(), name.strip_suffix('s').unwrap_or(&name)]
            .contains(&tile.to_lowercase().as_str())
    });
    found.map(str::to_owned)
}

fn add_tile(host: &mut impl Host, name: &str, tile: Tile) -> Result<String> {
    let library = host.library();
    if library.find::<Tile>(name).is_some() {
        return Ok(name.to_owned());
    }
    if library.names(Kind::Tile).count() >= MOST_TILES {
        fail!("its grids need more tiles than the limit of {MOST_TILES} to a project");
    }
    let glyph = library.free_glyph(Kind::Tile);
    host.add(name, Tile { glyph, ..tile }.into())
}
