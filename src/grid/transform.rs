//! The eight ways to turn and flip a grid.

use super::{Pos, Size};

/// A mirroring on the main diagonal, or none, followed by quarter turns clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Transform {
    pub mirrored: bool,
    pub turns: u8,
}

impl Transform {
    pub const CLOCKWISE: Self = Self {
        mirrored: false,
        turns: 1,
    };
    pub const ANTICLOCKWISE: Self = Self {
        mirrored: false,
        turns: 3,
    };
    pub const FLIP_ACROSS: Self = Self {
        mirrored: true,
        turns: 1,
    };
    pub const FLIP_DOWN: Self = Self {
        mirrored: true,
        turns: 3,
    };

    pub const TRANSPOSE: Self = Self {
        mirrored: true,
        turns: 0,
    };

    /// All eight, starting with the one that changes nothing.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|index| Self {
            mirrored: index >= 4,
            turns: index % 4,
        })
    }

    /// This and then another, as one.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        // A mirror reverses the turns that came before it.
        let turns = if next.mirrored {
            4 - self.turns
        } else {
            self.turns
        };
        Self {
            mirrored: self.mirrored != next.mirrored,
            turns: (turns + next.turns) % 4,
        }
    }

    /// What undoes it.
    #[must_use]
    pub fn inverse(self) -> Self {
        let turns = if self.mirrored {
            self.turns
        } else {
            (4 - self.turns) % 4
        };
        Self { turns, ..self }
    }

    /// The size that a grid has afterwards.
    pub fn size(self, size: Size) -> Size {
        let turns_sideways = self.turns % 2 == 1;
        if self.mirrored == turns_sideways {
            size
        } else {
            transposed(size)
        }
    }

    /// Where a cell of a grid of the given size ends up.
    pub fn apply(self, mut pos: Pos, mut size: Size) -> Pos {
        if self.mirrored {
            pos = Pos::new(pos.y, pos.x);
            size = transposed(size);
        }
        for _ in 0..self.turns {
            pos = Pos::new(size.height - 1 - pos.y, pos.x);
            size = transposed(size);
        }
        pos
    }
}

fn transposed(size: Size) -> Size {
    Size::new(size.height, size.width)
}
