//! Which prefabs each room of a mission may be, and dealing them out.

use super::mission::Mission;
use super::piece::Piece;
use crate::content::{DungeonRoom, Pin, Prefab, Ref, Role};
use crate::error::{Result, unknown};
use crate::generate::GeneratorContext;
use crate::random::Rng;
use crate::words::counted;

pub struct Pools<'a> {
    pub pieces: Vec<Piece<'a>>,
    /// For each room, the indices of the pieces that have its tags and enough doors.
    pub of_rooms: Vec<Vec<usize>>,
}

impl<'a> Pools<'a> {
    pub fn new(context: &GeneratorContext<'a>, mission: &'a Mission) -> Result<Self> {
        let mut pieces = Vec::new();
        for (name, prefab) in context.library.all::<Prefab>() {
            if prefab.role == Role::Room
                && prefab.weight > 0
                && mission
                    .rooms
                    .iter()
                    .any(|room| room.pin.is_none() && prefab.matches(&room.tags))
            {
                context.validate_prefab(&Ref::to(name))?;
                pieces.push(Piece::new(context, name, prefab));
            }
        }
        let drawn = pieces.len();
        let mut of_rooms = Vec::new();
        for (index, room) in mission.rooms.iter().enumerate() {
            let links = mission
                .ends
                .iter()
                .filter(|&&(from, to)| from == index || to == index)
                .count();
            let mut pool: Vec<usize> = if let Some(pin) = &room.pin {
                let piece = pinned_piece(context, pin)
                    .map_err(|error| mission.at_room(index, format!("its pin: {error}")))?;
                pieces.push(piece);
                vec![pieces.len() - 1]
            } else {
                (0..drawn)
                    .filter(|&piece| pieces[piece].prefab.matches(&room.tags))
                    .collect()
            };
            let doors = |&piece: &usize| pieces[piece].outline.most_doors();
            let Some(best) = pool.iter().copied().max_by_key(doors) else {
                return Err(mission.at_room(index, lack_of(room, context)));
            };
            pool.retain(|piece| doors(piece) >= links);
            if pool.is_empty() && doors(&best) == 0 {
                let cause = format!(
                    "\"{}\" has no place for a door, which needs an outer wall one cell thick, with floor behind it and wall on both sides",
                    pieces[best].name
                );
                return Err(mission.at_room(index, cause));
            } else if pool.is_empty() {
                let (links, most) = (counted(links, "link"), counted(doors(&best), "door"));
                let cause = format!(
                    "it has {links}, and its prefabs have at most {most}, as \"{}\" has; remove a link, or paint a Room with more doors",
                    pieces[best].name
                );
                return Err(mission.at_room(index, cause));
            }
            of_rooms.push(pool);
        }
        Ok(Self { pieces, of_rooms })
    }

    /// A piece for each room, with as few repeats as the pools allow. Of equals, weight decides.
    pub fn deal(&self, rng: &mut Rng) -> Vec<usize> {
        let mut dealt = vec![0; self.of_rooms.len()];
        let mut holders: Vec<Vec<usize>> = vec![Vec::new(); self.pieces.len()];
        let mut order: Vec<usize> = (0..dealt.len()).collect();
        rng.shuffle(&mut order);
        for room in order {
            // It can have any piece of its pool if whoever has that can change to another, and so on.
            let mut wanted_by = vec![None; self.pieces.len()];
            let (mut rooms, mut done, mut found) = (vec![room], 0, Vec::new());
            while let Some(&wanting) = rooms.get(done) {
                for &piece in &self.of_rooms[wanting] {
                    if wanted_by[piece].is_none() {
                        wanted_by[piece] = Some(wanting);
                        found.push(piece);
                        rooms.extend(&holders[piece]);
                    }
                }
                done += 1;
            }
            let least = found.iter().map(|&piece| holders[piece].len()).min();
            found.retain(|&piece| Some(holders[piece].len()) == least);
            let mut freed = rng
                .weighted(&found, |&piece| self.pieces[piece].prefab.weight.max(1))
                .copied();
            while let Some((piece, taker)) =
                freed.and_then(|piece| Some((piece, wanted_by[piece]?)))
            {
                freed = (taker != room).then_some(dealt[taker]);
                holders[dealt[taker]].retain(|&holder| holder != taker);
                holders[piece].push(taker);
                dealt[taker] = piece;
            }
        }
        dealt
    }
}

fn pinned_piece<'a>(context: &GeneratorContext<'a>, pin: &'a Pin) -> Result<Piece<'a>> {
    let prefab = match &pin.cells {
        Some(cells) => cells,
        None => context.library.get(&pin.prefab)?,
    };
    context.validate(prefab)?;
    Ok(Piece::new(context, pin.prefab.name(), prefab))
}

/// Why no prefab suits a room.
fn lack_of(room: &DungeonRoom, context: &GeneratorContext<'_>) -> String {
    let rooms = context
        .library
        .all::<Prefab>()
        .filter(|(_, prefab)| prefab.role == Role::Room && prefab.weight > 0);
    match &room.tags[..] {
        [] => "the project has no Room prefab with a weight above zero".to_owned(),
        [first, ..] => {
            let nearest = unknown("tag", first, rooms.flat_map(|(_, prefab)| &prefab.tags));
            format!("no Room prefab has any of its tags: {nearest}")
        }
    }
}
