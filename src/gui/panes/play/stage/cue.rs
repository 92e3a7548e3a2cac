//! The things that can be shown happening, each at its time.

use egui::Color32;

use crate::draw::Icon;
use crate::grid::Pos;
use crate::play::Who;

/// Times are in seconds of the stage's own clock, which runs at the pace that is set.
#[derive(Clone, Debug)]
pub struct Cue {
    pub start: f32,
    pub length: f32,
    pub act: Act,
    /// The token that its mark moves with, if that steps on.
    pub follows: Option<Who>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Act {
    Step {
        who: Who,
        from: Pos,
        to: Pos,
    },
    /// A token throws itself at a neighbour. With a shot, it kicks back instead.
    Lunge {
        who: Who,
        from: Pos,
        to: Pos,
        is_shot: bool,
    },
    /// A token loses health, or with a negative amount regains it.
    Flinch {
        who: Who,
        hp_lost: i32,
    },
    Arrival(Who),
    /// The last of a token falls. Until then it stays on show.
    Death {
        who: Who,
        at: Pos,
        icon: Box<Icon>,
    },
    /// A blow or a shot, from the attacker's cell. Its trace stays until the next action.
    Attack {
        from: Pos,
        to: Pos,
        is_shot: bool,
        is_hostile: bool,
    },
    Throw {
        from: Pos,
        to: Pos,
    },
    /// A figure or a word that rises from a cell. `row` stacks those on one cell.
    Label {
        at: Pos,
        text: String,
        colour: Color32,
        row: u8,
    },
    /// A sign over a token's head, wherever it goes.
    Notice {
        who: Who,
        sign: &'static str,
    },
    Blast {
        centre: Pos,
        radius: i32,
        cells: Vec<Pos>,
    },
    Sparks {
        at: Pos,
        colour: Color32,
    },
    Door {
        at: Pos,
        opened: bool,
    },
    Shimmer(Pos),
    Ripple {
        at: Pos,
        radius: f32,
        colour: Color32,
    },
    /// A pulse that runs from a cause to its effect.
    Signal {
        from: Pos,
        to: Pos,
        colour: Color32,
    },
    /// The party has come to another map.
    FadeIn,
    Banner {
        title: String,
        colour: Color32,
    },
}

impl Act {
    /// How long it takes, unless its distance decides that.
    pub fn length(&self) -> f32 {
        match self {
            Self::Step { .. } => STEP,
            Self::Lunge { .. } => 0.2,
            Self::Flinch { .. } | Self::Door { .. } => 0.28,
            Self::Attack { is_shot: false, .. } => 0.2,
            Self::Attack { from, to, .. } => 0.12 + 0.03 * from.range(*to) as f32,
            Self::Throw { from, to } => 0.2 + 0.04 * from.range(*to) as f32,
            Self::Blast { radius, .. } => 0.6 + 0.2 * (*radius).min(6) as f32,
            Self::Arrival(_) | Self::Sparks { .. } | Self::Signal { .. } | Self::FadeIn => 0.45,
            Self::Death { .. } | Self::Ripple { .. } => 0.55,
            Self::Shimmer(_) | Self::Label { .. } | Self::Notice { .. } => 0.8,
            Self::Banner { .. } => 1.8,
        }
    }

    /// Whether the next turn of a walk or a bot should wait for it.
    pub fn holds_the_turn(&self) -> bool {
        matches!(
            self,
            Self::Lunge { .. }
                | Self::Attack { .. }
                | Self::Throw { .. }
                | Self::Blast { .. }
                | Self::Flinch { .. }
        )
    }
}

/// How long one step takes.
pub const STEP: f32 = 0.12;

impl Cue {
    pub fn new(start: f32, act: Act) -> Self {
        Self {
            start,
            length: act.length(),
            act,
            follows: None,
        }
    }

    pub fn end(&self) -> f32 {
        self.start + self.length
    }

    /// Below 0 before it starts, and from 1 once it has ended.
    pub fn age(&self, clock: f32) -> f32 {
        (clock - self.start) / self.length
    }
}
