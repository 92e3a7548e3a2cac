//! How sound spreads: around corners and through doors and phase walls, but not through rock.

use std::collections::BTreeMap;
use std::mem;

use super::Level;
use crate::content::{Library, Tile};
use crate::grid::{Grid, Pos, can_step};

/// How loud a sound is at each cell that it reaches. It loses one for each step.
pub fn sound_spread(
    source: &[Pos],
    volume: i32,
    carries: impl Fn(Pos) -> bool,
) -> BTreeMap<Pos, i32> {
    let mut heard: BTreeMap<Pos, i32> = source.iter().map(|&pos| (pos, volume + 1)).collect();
    let mut front = source.to_vec();
    for loudness in (1..=volume).rev() {
        for from in mem::take(&mut front) {
            for to in from.around() {
                if !heard.contains_key(&to) && can_step(from, to, &carries) {
                    heard.insert(to, loudness);
                    front.push(to);
                }
            }
        }
    }
    heard
}

/// The loudest machine heard at each cell.
pub fn loudness(level: &Level, library: &Library) -> Grid<i32> {
    let carries = level.where_tile(Tile::carries_sound);
    let mut loudest = Grid::new(level.size(), 0);
    let humming = level
        .machines(library)
        .filter(|(_, machine)| machine.hum > 0);
    for (object, machine) in humming {
        for (pos, loudness) in sound_spread(&object.cells, machine.hum, |pos| carries.get(pos)) {
            loudest[pos] = loudest[pos].max(loudness);
        }
    }
    loudest
}
