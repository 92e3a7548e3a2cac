//! Turns a tile set's Wang sets into a palette.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::tile_set::{TileSet, WangColour, WangSet, WangTile};
use crate::content::{
    Around, Condition, FLOOR, JOINED_TERRAINS, JoinCase, JoinKind, Joins, Palette, Picture,
    PictureVariant, Ref, RuleLayer, Sheet, TileTest, TilingRule, WALL, is_reserved_name,
};
use crate::error::{Result, unknown};

/// A palette that has been made of Wang sets.
pub struct WangImport {
    pub palette: Palette,
    /// The tile that each colour draws, by name.
    pub tiles: BTreeMap<String, String>,
    /// What was guessed or left out.
    pub notes: Vec<String>,
}

impl WangImport {
    /// `chosen` gives tiles for some colours. `tile_like` gives the tile that a colour is named after, if there is one.
    pub fn new(
        tile_set: &TileSet,
        sheet: &Ref<Sheet>,
        chosen: &[(String, String)],
        tile_like: impl Fn(&str) -> Option<String>,
    ) -> Result<Self> {
        let probabilities = tile_set.probabilities();
        let sets: Vec<SetReader<'_>> = tile_set
            .wang_sets
            .iter()
            .filter(|set| !set.tiles.is_empty())
            .map(|set| SetReader::new(set, sheet, &probabilities))
            .collect();
        let mut import = Self {
            palette: Palette::default(),
            tiles: BTreeMap::new(),
            notes: Vec::new(),
        };
        import.assign_tiles(&sets, chosen, tile_like)?;
        let mut ground = Vec::new();
        let mut drawn: Vec<&str> = Vec::new();
        for set in &sets {
            let tiles: Vec<&str> = set
                .colours()
                .map(|colour| import.tiles[set.name(colour)].as_str())
                .collect();
            let is_spare = tiles.iter().all(|tile| drawn.contains(tile));
            if is_spare {
                import.notes.push(format!("the Wang set \"{}\" draws only what an earlier one does, so its layer is muted", set.set.name));
            }
            let is_new = |colour: u8| !drawn.contains(&import.tiles[set.name(colour)].as_str());
            if set.background.is_some_and(is_new) {
                ground.extend(set.background_rule(&import.tiles));
            }
            drawn.extend(tiles);
            let (rules, left_out) = set.joined_rules(&import.tiles);
            import.notes.extend(left_out.filter(|_| !is_spare));
            import.palette.layers.push(RuleLayer {
                name: set.set.name.clone(),
                muted: is_spare,
                rules,
                ..RuleLayer::default()
            });
        }
        if sets.is_empty() {
            import.notes.push("it has no Wang sets, so the palette draws nothing yet; open it in the editor to choose pictures".to_owned());
        }
        if !sets.is_empty() && !import.tiles.values().any(|tile| tile == WALL) {
            import.notes.push(
                "no colour draws the tile \"wall\"; `--as COLOUR=wall` gives it one".to_owned(),
            );
        }
        // The first background lies under everything, and so comes last.
        if let Some(first) = ground.first_mut() {
            first.pattern.clear();
            ground.reverse();
            import.palette.layers.insert(
                0,
                RuleLayer {
                    name: "ground".to_owned(),
                    rules: ground,
                    ..RuleLayer::default()
                },
            );
        }
        for (seed, rule) in (1..).zip(
            import
                .palette
                .layers
                .iter_mut()
                .flat_map(|layer| &mut layer.rules),
        ) {
            rule.seed = seed;
        }
        Ok(import)
    }

    /// A colour that was not given a tile draws the one of its name. Failing that, the first
    /// background is floor, the first other colour is wall, and the rest are new tiles.
    fn assign_tiles(
        &mut self,
        sets: &[SetReader<'_>],
        chosen: &[(String, String)],
        tile_like: impl Fn(&str) -> Option<String>,
    ) -> Result<()> {
        let names: Vec<&str> = sets
            .iter()
            .flat_map(|set| set.colours().map(|colour| set.name(colour)))
            .collect();
        for (colour, tile) in chosen {
            let exact = names.iter().find(|name| *name == colour);
            let Some(name) = exact.or_else(|| {
                names
                    .iter()
                    .find(|name| name.to_lowercase() == colour.to_lowercase())
            }) else {
                return Err(
                    unknown("Wang colour", colour, &names).within(format!("--as {colour}={tile}"))
                );
            };
            self.tiles.insert((*name).to_owned(), tile.clone());
        }
        for name in names {
            if !self.tiles.contains_key(name)
                && let Some(tile) = tile_like(name)
            {
                self.tiles.insert(name.to_owned(), tile);
            }
        }
        for set in sets {
            for colour in set.background.into_iter().chain(set.colours()) {
                let name = set.name(colour);
                if self.tiles.contains_key(name) {
                    continue;
                }
                let usual = if Some(colour) == set.background {
                    [FLOOR, WALL]
                } else {
                    [WALL, FLOOR]
                };
                let free = usual
                    .into_iter()
                    .find(|&tile| self.tiles.values().all(|taken| taken != tile));
                let tile = free.map_or_else(|| tile_name(name), str::to_owned);
                self.notes
                    .push(format!("the colour \"{name}\" draws the tile \"{tile}\""));
                self.tiles.insert(name.to_owned(), tile);
            }
        }
        Ok(())
    }
}

/// A colour's name, fit for a file.
fn tile_name(colour: &str) -> String {
    let words: Vec<&str> = colour
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let name: String = words.join("-").to_lowercase().chars().take(40).collect();
    if name.is_empty() || is_reserved_name(&name) {
        format!("colour-{name}")
    } else {
        name
    }
}

/// A tile, as rules test for it. All that is not wall stands on floor.
fn test_for(tile: &str) -> TileTest {
    if tile == FLOOR {
        TileTest::Ground
    } else {
        TileTest::Tile(Ref::to(tile))
    }
}

struct SetReader<'a> {
    set: &'a WangSet,
    sheet: &'a Ref<Sheet>,
    probabilities: &'a BTreeMap<i32, f64>,
    kind: JoinKind,
    /// Of several colours, the one that the others lie on.
    background: Option<u8>,
    names: Vec<String>,
}

impl<'a> SetReader<'a> {
    fn new(set: &'a WangSet, sheet: &'a Ref<Sheet>, probabilities: &'a BTreeMap<i32, f64>) -> Self {
        let uses = |first: usize| {
            set.tiles.iter().any(|tile| {
                tile.colours
                    .iter()
                    .skip(first)
                    .step_by(2)
                    .any(|&colour| colour > 0)
            })
        };
        let kind = match (uses(0), uses(1)) {
            (true, true) => JoinKind::Blob,
            (true, false) => JoinKind::Edges,
            (false, _) => JoinKind::DualGrid,
        };
        let name = |(number, colour): (usize, &WangColour)| {
            if colour.name.is_empty() {
                format!("{} {number}", set.name)
            } else {
                colour.name.clone()
            }
        };
        let names = (1..).zip(&set.colours).map(name).collect();
        let mut reader = Self {
            set,
            sheet,
            probabilities,
            kind,
            background: None,
            names,
        };
        if set.colours.len() > 1 {
            reader.background = reader.colours().min_by_key(|&colour| {
                (
                    reader.shapes(colour),
                    Reverse(reader.partners(colour)),
                    Reverse(colour),
                )
            });
        }
        reader
    }

    fn colours(&self) -> impl Iterator<Item = u8> + use<> {
        (1..=u8::MAX).take(self.set.colours.len())
    }

    fn name(&self, colour: u8) -> &str {
        &self.names[usize::from(colour) - 1]
    }

    /// In a blob, a corner has a colour only between two edges of it. The background breaks that
    /// rule, so it has the fewest shapes of its own.
    fn shapes(&self, colour: u8) -> usize {
        if self.kind != JoinKind::Blob {
            return 0;
        }
        let shapes: BTreeSet<Around> = self
            .set
            .tiles
            .iter()
            .map(|tile| mask(tile, colour))
            .filter(|&mask| self.kind.can_call_for(mask))
            .collect();
        shapes.len()
    }

    /// How many tiles it shares with other colours.
    fn partners(&self, colour: u8) -> usize {
        let is_shared = |tile: &&WangTile| {
            tile.colours.contains(&colour)
                && tile
                    .colours
                    .iter()
                    .any(|&other| other > 0 && other != colour)
        };
        self.set.tiles.iter().filter(is_shared).count()
    }

    fn weight(&self, tile: &WangTile) -> i32 {
        let probability = self.probabilities.get(&tile.id).copied().unwrap_or(1.0);
        (probability * 100.0).ceil().clamp(0.0, 100_000.0) as i32
    }

    fn is_only(&self, tile: &WangTile, colour: Option<u8>) -> bool {
        tile.colours
            .iter()
            .all(|&other| other == 0 || Some(other) == self.background || Some(other) == colour)
    }

    /// Draws the tiles that are all background.
    fn background_rule(&self, tiles: &BTreeMap<String, String>) -> Option<TilingRule> {
        let name = self.name(self.background?);
        let plain = self
            .set
            .tiles
            .iter()
            .filter(|tile| self.is_only(tile, None));
        let pictures: Vec<PictureVariant> = plain
            .map(|tile| PictureVariant {
                picture: Picture::single(self.sheet, tile.id),
                weight: self.weight(tile),
            })
            .collect();
        (!pictures.is_empty()).then(|| TilingRule {
            name: name.to_owned(),
            pattern: vec![Condition::here(test_for(&tiles[name]))],
            pictures,
            ..TilingRule::default()
        })
    }

    /// The rules of all its colours but the background, and a note of any tiles that they leave out.
    fn joined_rules(&self, tiles: &BTreeMap<String, String>) -> (Vec<TilingRule>, Option<String>) {
        let mut colours: Vec<u8> = self
            .colours()
            .filter(|&colour| Some(colour) != self.background)
            .collect();
        // Floor takes in whatever is not wall, so it is tried last.
        colours.sort_by_key(|&colour| tiles[self.name(colour)] == FLOOR);
        let test = |&colour: &u8| test_for(&tiles[self.name(colour)]);
        let rules: Vec<TilingRule> = if self.kind == JoinKind::DualGrid {
            colours.truncate(JOINED_TERRAINS);
            let number = |colour: u8| {
                (1..)
                    .zip(&colours)
                    .find(|&(_, &listed)| listed == colour)
                    .map(|(number, _)| number)
            };
            let around = |tile: &WangTile| {
                let is_known = |&colour: &u8| {
                    colour == 0 || Some(colour) == self.background || colours.contains(&colour)
                };
                tile.colours
                    .iter()
                    .all(is_known)
                    .then(|| Around(tile.colours.map(|colour| number(colour).unwrap_or(0))))
            };
            vec![self.rule(
                &self.set.name,
                Vec::new(),
                colours.iter().map(test).collect(),
                around,
            )]
        } else {
            colours
                .iter()
                .map(|colour| {
                    let around = |tile: &WangTile| {
                        Some(mask(tile, *colour)).filter(|&mask| {
                            self.is_only(tile, Some(*colour)) && self.kind.can_call_for(mask)
                        })
                    };
                    self.rule(
                        self.name(*colour),
                        vec![Condition::here(test(colour))],
                        vec![test(colour)],
                        around,
                    )
                })
                .collect()
        };
        let used: BTreeSet<i32> = rules
            .iter()
            .flat_map(|rule| &rule.joins)
            .flat_map(|joins| &joins.cases)
            .map(|case| case.number)
            .collect();
        let unused: Vec<String> = self
            .set
            .tiles
            .iter()
            .filter(|tile| !used.contains(&tile.id) && !self.is_only(tile, None))
            .map(|tile| tile.id.to_string())
            .collect();
        let note = (!unused.is_empty()).then(|| {
            format!(
                "in the Wang set \"{}\", no map can call for these tiles, so they are left out: {}",
                self.set.name,
                unused.join(", ")
            )
        });
        (rules, note)
    }

    /// `around` gives the case that a tile shows, if it shows one.
    fn rule(
        &self,
        name: &str,
        pattern: Vec<Condition>,
        with: Vec<TileTest>,
        around: impl Fn(&WangTile) -> Option<Around>,
    ) -> TilingRule {
        let case = |tile: &WangTile| {
            Some(JoinCase {
                around: around(tile)?,
                number: tile.id,
                weight: self.weight(tile),
            })
        };
        let joins = Joins {
            kind: self.kind,
            with,
            sheet: self.sheet.clone(),
            cases: self.set.tiles.iter().filter_map(case).collect(),
        };
        TilingRule {
            name: name.to_owned(),
            pattern,
            joins: Some(joins),
            ..TilingRule::default()
        }
    }
}

/// Where a tile has a colour.
fn mask(tile: &WangTile, colour: u8) -> Around {
    Around(tile.colours.map(|other| u8::from(other == colour)))
}
