//! Gimmicks: ways in which a map's own ground and weather take part in play.

use super::field::{SHARE, Style, choice, record, span};
use super::{Ref, Tile, WALL};

/// At least two, so that whoever walks against a push makes headway.
const PUSH_PERIOD: Style = span(2, 99, "turns");

choice! {
    pub enum Gimmick {
        /// Gusts push everyone who has nothing to shelter behind.
        Wind(Wind) = "Wind",
        /// A tile carries everyone along its length, southwards or eastwards.
        Current(Current) = "Current",
        /// Fire leaps from one tile to another, and spreads over that.
        Fire(Fire) = "Spreading fire",
        /// The party digs through a tile by walking into it.
        Digging(Digging) = "Digging",
        /// A tile heals whoever stands on it, friend or foe.
        Healing(Healing) = "Healing ground",
        /// The slain rise again, once, unless the party treads where they fell.
        Rising(Rising) = "The slain rise",
        /// Resting on a tile takes the party to another cell of it.
        Blinking(Blinking) = "Blinking",
    }
}

record! {
    pub struct Wind {
        /// How often a gust comes.
        every: i32 = 4, "A gust every", PUSH_PERIOD;
        /// How long the wind keeps to one direction.
        veers: i32 = 24, "Veers after", span(1, 9999, "turns");
    }

    pub struct Current {
        /// What flows.
        tile: Ref<Tile> = Ref::to("tide"), "Tile";
        /// How often it carries.
        every: i32 = 2, "Carries every", PUSH_PERIOD;
    }

    pub struct Fire {
        /// What is always alight.
        source: Ref<Tile> = Ref::to("flame"), "Source";
        /// What catches fire.
        fuel: Ref<Tile> = Ref::to("embers"), "Fuel";
        /// The chance each turn that fuel beside a source catches.
        spark: f64 = 0.08, "Sparking", SHARE;
        /// Only the sources this near the party spark.
        range: i32 = 12, "Sparks within", span(1, 40, "cells");
        /// The chance each turn that fuel beside a burning cell catches.
        spread: f64 = 0.3, "Spreading", SHARE;
        /// How long a cell burns.
        burns: i32 = 4, "Burns for", span(1, 99, "turns");
        /// How long it then cannot catch again.
        cools: i32 = 20, "Spent for", span(0, 999, "turns");
        /// What ending a turn on a burning cell costs, whatever the defence.
        hurt: i32 = 5, "Hurts", span(0, 999, "hp");
        /// Hostiles are at home in it, and take no harm.
        spares_hostiles: bool = false, "Spares hostiles";
    }

    pub struct Digging {
        /// What can be dug. The map's border never can.
        tile: Ref<Tile> = Ref::to(WALL), "Tile";
        /// How many blows turn a cell into floor.
        blows: i32 = 3, "Blows", span(1, 99, "");
    }

    pub struct Healing {
        /// What heals.
        tile: Ref<Tile> = Ref::to("golden-grass"), "Tile";
        /// What a turn that ends on it heals.
        heal: i32 = 1, "Heals", span(1, 999, "hp");
    }

    pub struct Rising {
        /// The chance that one of a slain squad comes back.
        chance: f64 = 0.5, "Chance", SHARE;
        /// How long it lies first.
        after: i32 = 8, "Rises after", span(1, 999, "turns");
    }

    pub struct Blinking {
        /// What the party rests on.
        tile: Ref<Tile> = Ref::to("rune"), "Tile";
        /// It lands on a cell at least this far away, of those that it could walk to.
        least: i32 = 10, "Shortest blink", span(1, 999, "cells");
    }
}

impl Gimmick {
    /// The tiles that it works on.
    pub fn tiles(&self) -> Vec<&Ref<Tile>> {
        match self {
            Self::Wind(_) | Self::Rising(_) => Vec::new(),
            Self::Fire(fire) => vec![&fire.source, &fire.fuel],
            Self::Current(Current { tile, .. })
            | Self::Digging(Digging { tile, .. })
            | Self::Healing(Healing { tile, .. })
            | Self::Blinking(Blinking { tile, .. }) => vec![tile],
        }
    }
}
