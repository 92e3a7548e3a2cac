//! What each window of a small part of the map can still be, and the propagation that narrows that.

use std::collections::VecDeque;
use std::ops::Range;

use super::sets::{Set, Sets, is_empty, is_within, meet};
use crate::grid::{Direction, Grid, Pos, Rect};

/// Some window has no pattern left.
pub struct Contradiction;

/// Windows go by their top left cell. One whose set is empty is left out, and constrains nothing.
pub struct Wave<'a> {
    sets: &'a Sets,
    /// That of a frame round the windows, which is left out.
    corner: Pos,
    /// Each window's set, in reading order.
    bits: Vec<u64>,
    /// The windows whose neighbours have yet to follow them.
    is_ahead: Grid<bool>,
    /// Each window that was changed, and whether it was ahead.
    trail: Vec<(Pos, bool)>,
    /// The sets that those had.
    trail_bits: Vec<u64>,
    /// A window that has no pattern left is dropped, and is no contradiction.
    is_lenient: bool,
    queue: VecDeque<Pos>,
    sides: Vec<u64>,
}

impl<'a> Wave<'a> {
    /// All its windows start left out.
    pub fn new(windows: Rect, sets: &'a Sets, is_lenient: bool) -> Self {
        let framed = windows.grown(1);
        Self {
            sets,
            corner: framed.min,
            bits: vec![0; framed.size().area() * sets.words()],
            is_ahead: Grid::new(framed.size(), false),
            trail: Vec::new(),
            trail_bits: Vec::new(),
            is_lenient,
            queue: VecDeque::new(),
            sides: Vec::new(),
        }
    }

    fn words_of(&self, window: Pos) -> Range<usize> {
        let at = window - self.corner;
        let first = (at.y * self.is_ahead.size().width + at.x) as usize * self.sets.words();
        first..first + self.sets.words()
    }

    pub fn get(&self, window: Pos) -> &Set {
        &self.bits[self.words_of(window)]
    }

    /// Brings a window in.
    pub fn put(&mut self, window: Pos, set: &Set) {
        let words = self.words_of(window);
        self.bits[words].copy_from_slice(set);
        self.is_ahead[window - self.corner] = !is_within(&self.sets.endless, set);
    }

    /// Notes a window on the trail, as it is about to change.
    fn mark(&mut self, window: Pos, is_ahead: bool) {
        let was_ahead = std::mem::replace(&mut self.is_ahead[window - self.corner], is_ahead);
        self.trail.push((window, was_ahead));
        self.trail_bits
            .extend_from_slice(&self.bits[self.words_of(window)]);
    }

    /// Says whether that changed it. Its neighbours follow at a propagation.
    #[inline]
    pub fn restrict(&mut self, window: Pos, allowed: &Set) -> Result<bool, Contradiction> {
        let words = self.words_of(window);
        if is_within(&self.bits[words.clone()], allowed) {
            return Ok(false);
        }
        self.mark(window, true);
        let set = &mut self.bits[words];
        meet(set, allowed);
        if is_empty(set) && !self.is_lenient {
            return Err(Contradiction);
        }
        Ok(true)
    }

    /// Makes the neighbours of some windows follow them, and theirs in turn. What comes of that
    /// outside `focus` waits until a later call starts from those windows.
    pub fn propagate(&mut self, from: Rect, focus: Rect) -> Result<(), Contradiction> {
        self.queue.clear();
        for window in from.cells() {
            if self.is_ahead[window - self.corner] {
                self.queue.push_back(window);
            }
        }
        let mut sides = std::mem::take(&mut self.sides);
        sides.resize(Direction::SIDES.len() * self.sets.words(), 0);
        while let Some(window) = self.queue.pop_front() {
            if !self.is_ahead[window - self.corner] || is_empty(self.get(window)) {
                continue;
            }
            self.mark(window, false);
            self.sets.neighbours(self.get(window), &mut sides);
            for (next, allowed) in window
                .sides()
                .into_iter()
                .zip(sides.chunks(self.sets.words()))
            {
                if self.restrict(next, allowed)? && focus.contains(next) {
                    self.queue.push_back(next);
                }
            }
        }
        self.sides = sides;
        Ok(())
    }

    /// A moment that it can be taken back to.
    pub fn moment(&self) -> usize {
        self.trail.len()
    }

    pub fn go_back_to(&mut self, moment: usize) {
        while self.trail.len() > moment
            && let Some((window, was_ahead)) = self.trail.pop()
        {
            let (words, first) = (self.words_of(window), self.trail.len() * self.sets.words());
            self.bits[words].copy_from_slice(&self.trail_bits[first..]);
            self.trail_bits.truncate(first);
            self.is_ahead[window - self.corner] = was_ahead;
        }
    }
}
