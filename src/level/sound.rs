//! How sound spreads: around corners and through doors and phase walls, but not through rock.

use std::collections::BTreeMap;
use std::mem;

use crate::grid::{Pos, can_step};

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
