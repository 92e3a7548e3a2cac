//! What the play pane shows of a map's gimmicks.

use super::rules::gimmicks::pushing::{current_heading, wind_heading};
use super::sentences::spoken;
use super::view::{Seen, View};
use crate::content::field::Choice;
use crate::content::{Gimmick, Heading};
use crate::grid::Pos;
use crate::words::counted;

impl View<'_> {
    /// What each gimmick does, in a line.
    pub fn gimmick_lines(self) -> Vec<String> {
        let line = |gimmick: &Gimmick| match gimmick {
            Gimmick::Wind(wind) => {
                let turns = wind.every as u32 - self.map.saved.turn % wind.every as u32;
                let heading = wind_heading(wind, self.map).variant().key();
                format!(
                    "A gust blows {heading} in {}. Walls give shelter.",
                    counted(turns, "turn")
                )
            }
            Gimmick::Current(current) => {
                format!(
                    "The {} carries all on it, every {}.",
                    spoken(current.tile.name()),
                    counted(current.every, "turn")
                )
            }
            Gimmick::Fire(fire) => format!(
                "Fire spreads over {}, and hurts for {}.",
                spoken(fire.fuel.name()),
                fire.hurt
            ),
            Gimmick::Digging(digging) => {
                format!(
                    "Walk into {} to dig it, in {}.",
                    spoken(digging.tile.name()),
                    counted(digging.blows, "blow")
                )
            }
            Gimmick::Healing(healing) => {
                format!(
                    "Standing on {} heals anyone {} a turn.",
                    spoken(healing.tile.name()),
                    healing.heal
                )
            }
            Gimmick::Rising(_) => "The slain may rise again. Tread on them to stop it.".to_owned(),
            Gimmick::Blinking(blinking) => format!(
                "Rest on a {} to blink to another.",
                spoken(blinking.tile.name())
            ),
        };
        self.gimmicks().iter().map(line).collect()
    }

    /// Which way a cell in sight pushes: a current always, and the wind in the turn of a gust.
    pub fn push_at(self, at: Pos) -> Option<Heading> {
        self.gimmicks().iter().find_map(|gimmick| match gimmick {
            _ if self.seen(at) != Seen::Now => None,
            Gimmick::Current(current) => current_heading(current, self.map, at),
            Gimmick::Wind(wind) if self.map.ends_period(wind.every) && self.seems_walkable(at) => {
                let heading = wind_heading(wind, self.map);
                (!self.map.terrain().blocks_sight(at - heading.offset())).then_some(heading)
            }
            _ => None,
        })
    }

    /// The fallen in sight who will rise, each with the turns until it does.
    pub fn graves(self) -> impl Iterator<Item = (Pos, u32)> {
        let graves = self.game.rules.gimmicks.graves.by_cell.iter();
        let seen = graves.filter(move |&(&at, _)| self.seen(at) == Seen::Now);
        seen.map(move |(&at, grave)| (at, (grave.due + 1).saturating_sub(self.map.saved.turn)))
    }

    /// The cells that are part dug, each with the blows that it has had.
    pub fn diggings(self) -> impl Iterator<Item = (Pos, i32)> {
        self.game
            .rules
            .gimmicks
            .dug
            .iter()
            .map(|(&at, &blows)| (at, blows))
    }
}
