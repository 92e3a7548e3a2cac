//! Turns a floor plan into a level: rooms, corridors, doors, and what the mission puts in them.

use super::layout::{FloorPlan, PlacedOutline};
use super::mission::Mission;
use super::piece::Piece;
use super::walk;
use crate::content::{
    Cue, DoorLock, Dungeon, Heading, Layer, LayerId, Opening, Ref, Response, Tile,
};
use crate::error::{Result, fail};
use crate::generate::GeneratorContext;
use crate::generate::variation::Variant;
use crate::grid::shapes::can_be_walked_round;
use crate::grid::{BitGrid, Grid, Pos, Rect};
use crate::level::{
    Legend, Level, LevelDetails, Object, ObjectKind, PlacedPassage, PlacedRoom, PlacedTrigger,
    TileId,
};

/// A shorter passage, doors counted, has a door at only one end, unless both are painted as something more.
const TWO_DOORS: usize = 5;

pub struct Built {
    pub level: Level,
    /// For each room, the cells of its [floor](Piece::floor).
    pub floors: Vec<Vec<Pos>>,
    /// The cells that no pass may change: those of scripts, doors and things, and the ways to them.
    pub kept: BitGrid,
}

pub struct Builder<'a> {
    pub context: &'a GeneratorContext<'a>,
    pub dungeon: &'a Dungeon,
    pub mission: &'a Mission,
    pub pieces: &'a [Piece<'a>],
    /// What its random streams are named under.
    pub stream: &'a str,
}

impl Builder<'_> {
    pub fn build(&self, mut plan: FloorPlan) -> Result<Built> {
        let area = |room: &PlacedOutline| {
            Rect::at(
                room.origin,
                room.transform.size(self.pieces[room.prefab].prefab.size()),
            )
        };
        let corners = plan
            .rooms
            .iter()
            .flat_map(|room| [room.bounds, area(room)])
            .flat_map(|rect| [rect.min, rect.max]);
        let whole = Rect::bounding(corners.chain(plan.passages.concat()))
            .unwrap_or(area(&plan.rooms[0]))
            .grown(1);
        plan.move_by(whole.min * -1);

        let mut terrain = Grid::new(whole.size(), TileId::WALL);
        let mut kept = BitGrid::of(
            whole.size(),
            plan.passages
                .iter()
                .flat_map(|cells| [cells[0], cells[cells.len() - 1]]),
        );
        let variants = self.paint_rooms(&plan, &kept, &mut terrain)?;
        let marks = plan
            .rooms
            .iter()
            .zip(&variants)
            .flat_map(|(placed, variant)| {
                variant
                    .prefab
                    .script
                    .marks()
                    .map(|(cell, _)| cell + placed.origin)
            });
        let scripted = BitGrid::of(whole.size(), marks);
        for (link, cells) in plan.passages.iter().enumerate() {
            self.dig(link, cells, &scripted, &mut terrain)?;
        }
        let mut level = self.context.level(terrain);
        let (mut rooms, mut floors) = (Vec::new(), Vec::new());
        kept = &kept.grown() | &scripted;
        for (index, (visits, placed)) in walk::visits(self.mission)
            .into_iter()
            .zip(&plan.rooms)
            .enumerate()
        {
            let (room, piece, variant) = (
                &self.mission.rooms[index],
                &self.pieces[placed.prefab],
                &variants[index],
            );
            let exits = (level.exits.len(), level.held_exits.len());
            let marks = self.context.furnish(
                &mut level,
                variant,
                placed.origin,
                &format!("{}/{}", self.stream, room.name),
            )?;
            marks.list_prefab(piece.name, &mut level);
            // The graph says where the start and the exits are.
            if !room.exit {
                level.exits.truncate(exits.0);
                level.held_exits.truncate(exits.1);
            }
            level.start = level.start.or(marks.start.filter(|_| room.start));

            floors.push(
                piece
                    .floor
                    .iter()
                    .map(|&cell| placed.transform.apply(cell, piece.prefab.size()) + placed.origin)
                    .collect(),
            );
            rooms.push(PlacedRoom {
                name: room.name.clone(),
                prefab: piece.name.to_owned(),
                bounds: area(placed),
                visits,
            });
        }
        let mut built = Built {
            level,
            floors,
            kept,
        };
        let levers = self.place_things(&mut built, &rooms)?;
        self.keep_pinned_cells(&plan, &mut built);
        let passages = self.bar_links(plan.passages, &levers, &mut built.level);
        built.level.details = LevelDetails::Dungeon { rooms, passages };
        Ok(built)
    }

    /// No pass may change a room that is pinned with its cells, or fill it.
    fn keep_pinned_cells(&self, plan: &FloorPlan, built: &mut Built) {
        for ((room, placed), floor) in self
            .mission
            .rooms
            .iter()
            .zip(&plan.rooms)
            .zip(&mut built.floors)
        {
            for (cell, _) in room
                .pinned_cells()
                .iter()
                .flat_map(|cells| cells.terrain.marks())
            {
                let size = self.pieces[placed.prefab].prefab.size();
                built
                    .kept
                    .set(placed.transform.apply(cell, size) + placed.origin, true);
                floor.clear();
            }
        }
    }

    /// Sets each link's lock, one-way door and gate on the cells that were dug for it.
    fn bar_links(
        &self,
        corridors: Vec<Vec<Pos>>,
        levers: &[(&str, Pos)],
        level: &mut Level,
    ) -> Vec<PlacedPassage> {
        let mut passages = Vec::new();
        for (link, cells) in self.mission.links.iter().zip(corridors) {
            // A secret link's first door hides whatever bars it.
            let last = cells.len() - 1;
            let (at, step) = if link.secret {
                (cells[last], cells[last] - cells[last - 1])
            } else {
                (cells[0], cells[1] - cells[0])
            };
            if !link.lock.is_empty() {
                level.objects.push(Object::lock(
                    &DoorLock {
                        key: link.lock.clone(),
                        uses_up: link.uses_up,
                    },
                    at,
                ));
            }
            let heading = Heading::ALL
                .into_iter()
                .find(|heading| link.one_way && heading.offset() == step);
            level
                .objects
                .extend(heading.map(|heading| Object::one_way(heading, at)));
            for &(_, lever) in levers.iter().filter(|(name, _)| *name == link.lever) {
                level.triggers.push(PlacedTrigger {
                    on: Cue::Entered,
                    cells: vec![lever],
                    effect: Response::Toggle,
                    targets: vec![at],
                });
            }
            passages.push(PlacedPassage {
                from: link.from.clone(),
                to: link.to.clone(),
                cells,
            });
        }
        passages
    }

    /// Gives each room's variant, as it lies. `used` has the cells that become doors.
    fn paint_rooms(
        &self,
        plan: &FloorPlan,
        used: &BitGrid,
        terrain: &mut Grid<TileId>,
    ) -> Result<Vec<Variant>> {
        let (legend, mut variants) = (&self.context.legend, Vec::new());
        for (room, placed) in self.mission.rooms.iter().zip(&plan.rooms) {
            let piece = &self.pieces[placed.prefab];
            let stream = format!("{}/{}", self.stream, room.name);
            let variant = match room.pinned_cells() {
                Some(cells) => self.context.vary_own(piece.name, cells, &stream)?,
                None => self.context.vary(piece.name, &stream)?,
            };
            let mut variant = variant.transformed(placed.transform);
            let prefab = &mut variant.prefab;
            for (cell, _) in prefab.terrain.marks() {
                terrain[cell + placed.origin] = legend.tile_in(prefab, cell);
            }
            let doors = piece
                .doors
                .iter()
                .map(|&door| placed.transform.apply(door, piece.prefab.size()));
            let mut changed: Vec<Pos> = doors
                .filter(|&door| !used.get(door + placed.origin))
                .collect();
            for &door in &changed {
                let beside = door
                    .sides()
                    .into_iter()
                    .filter(|&side| prefab.terrain.at(side) != Layer::BLANK);
                let wall = beside
                    .map(|side| legend.tile_in(prefab, side))
                    .find(|&tile| legend[tile].is_sheer_wall());
                terrain[door + placed.origin] = wall.unwrap_or(TileId::WALL);
            }
            if piece.doors.is_empty() {
                changed.extend(
                    prefab
                        .size()
                        .cells()
                        .filter(|&cell| used.get(cell + placed.origin)),
                );
            }
            // Their pictures are those of what they were.
            for layer in prefab
                .layers()
                .filter(|layer| matches!(layer, LayerId::Decoration(_)))
            {
                changed
                    .iter()
                    .for_each(|&cell| prefab[layer].set(cell, Layer::BLANK));
            }
            variants.push(variant);
        }
        Ok(variants)
    }

    /// Lays a link's corridor, and hangs its doors.
    fn dig(
        &self,
        index: usize,
        cells: &[Pos],
        scripted: &BitGrid,
        terrain: &mut Grid<TileId>,
    ) -> Result<()> {
        let (legend, link) = (&self.context.legend, &self.mission.links[index]);
        let (first, last) = (cells[0], cells[cells.len() - 1]);
        let door = first_tile(legend, self.dungeon.door.as_ref(), Opening::Door)?;
        let lacking = |what| {
            self.mission.at_link(
                index,
                format!("it needs a tile that opens as a {what}, and the project has none"),
            )
        };
        if door.is_none() && !link.lever.is_empty() {
            return Err(lacking("door"));
        }
        let door = door.unwrap_or(TileId::FLOOR);
        let [at_first, at_last] = [first, last].map(|end| {
            if legend[terrain[end]].walkable {
                terrain[end]
            } else {
                door
            }
        });
        let [at_first, at_last] = if link.secret {
            let hidden = first_tile(legend, self.dungeon.secret_door.as_ref(), Opening::Hidden)?
                .ok_or_else(|| lacking("hidden door"))?;
            [hidden, if link.is_barred() { door } else { hidden }]
        } else if cells.len() < TWO_DOORS && at_last == door && !scripted.get(last) {
            [at_first, TileId::FLOOR]
        } else if cells.len() < TWO_DOORS
            && at_first == door
            && !scripted.get(first)
            && !link.is_barred()
        {
            [TileId::FLOOR, at_last]
        } else {
            [at_first, at_last]
        };
        cells.iter().for_each(|&cell| terrain[cell] = TileId::FLOOR);
        (terrain[first], terrain[last]) = (at_first, at_last);
        Ok(())
    }

    /// Places the start, the exits, the keys and the levers. Gives each lever's name and cell.
    fn place_things(&self, built: &mut Built, rooms: &[PlacedRoom]) -> Result<Vec<(&str, Pos)>> {
        let Built {
            level,
            floors,
            kept,
        } = built;
        let mut open = level.party_floor();
        let mut taken = level.taken();
        let mut levers = Vec::new();
        for (index, room) in self.mission.rooms.iter().enumerate() {
            let (floor, bounds) = (&floors[index], rooms[index].bounds);
            // A painted site is best, and then the middle. Stepping on an exit or a lever does something, so those keep out of the way.
            let mut spot = |what: &str, is_obstacle: bool, level: &mut Level| {
                let free = floor
                    .iter()
                    .copied()
                    .filter(|&cell| open.get(cell) && !taken.get(cell));
                let rank = |&cell: &Pos| {
                    (
                        is_obstacle && !can_be_walked_round(&open, cell),
                        !level.sites.contains(&cell),
                        kept.get(cell),
                        cell.distance_squared(bounds.centre()),
                    )
                };
                let lacking = || {
                    self.mission.at_room(
                        index,
                        format!(
                            "\"{}\" has no free floor for its {what}",
                            rooms[index].prefab
                        ),
                    )
                };
                let at = free.min_by_key(rank).ok_or_else(lacking)?;
                level.sites.retain(|&site| site != at);
                taken.set(at, true);
                open.set(at, !is_obstacle);
                at.sides()
                    .into_iter()
                    .chain([at])
                    .for_each(|cell| kept.set(cell, true));
                Result::<Pos>::Ok(at)
            };
            if room.exit && !level.exits.iter().any(|exit| floor.contains(exit)) {
                let at = spot("exit", true, level)?;
                level.exits.push(at);
            }
            if room.start && level.start.is_none() {
                level.start = Some(spot("start", false, level)?);
            }
            if !room.lever.is_empty() {
                let at = spot("lever", true, level)?;
                level.objects.push(Object::new(
                    ObjectKind::Lever,
                    ObjectKind::Lever.name(),
                    vec![at],
                ));
                levers.push((room.lever.as_str(), at));
            }
            if !room.key.is_empty() {
                let at = spot("key", false, level)?;
                level
                    .objects
                    .push(Object::new(ObjectKind::Key, &room.key, vec![at]));
            }
        }
        Ok(levers)
    }
}

/// The tile that is named, or else one that opens in some way. One called `door` comes first.
fn first_tile(
    legend: &Legend,
    named: Option<&Ref<Tile>>,
    opening: Opening,
) -> Result<Option<TileId>> {
    if let Some(name) = named {
        let tile = legend.id(name)?;
        if !legend[tile].walkable {
            fail!(
                "\"{}\" cannot be a door, since it is not walkable",
                name.name()
            );
        }
        return Ok(Some(tile));
    }
    let tiles = legend
        .ids()
        .filter(|&tile| legend[tile].opening == opening && legend[tile].walkable);
    Ok(tiles.min_by_key(|&tile| legend.name(tile) != "door"))
}
