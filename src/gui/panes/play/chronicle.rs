//! What a run has come to so far: its log, its route, the hum along that, and what hurt.

use std::collections::{BTreeMap, BTreeSet};

use super::text::{cause_text, changes_text, source_name};
use crate::grid::Pos;
use crate::play::{
    Cause, Detail, Event, EventKind, Hack, Happening, Meter, MeterChange, Participant, Played, Run,
};
use crate::world_map::PlaceId;

#[derive(Default)]
pub struct Chronicle {
    pub lines: Vec<Line>,
    trails: BTreeMap<PlaceId, Trail>,
    /// The health that the party has lost, by the name of what took it.
    pub damage: BTreeMap<String, i32>,
    /// The temptation that it has gained, likewise.
    pub temptation: BTreeMap<String, i32>,
    /// How many of the run's actions it covers.
    steps: usize,
}

pub struct Line {
    pub turn: u32,
    pub text: String,
    pub tone: Tone,
}

/// What a line means for the party.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    /// The everyday changes of meters.
    Routine,
    Good,
    Warning,
    Bad,
    /// Of another place, or from outside the game.
    Aside,
}

/// Where the party has been on one map.
#[derive(Default)]
pub struct Trail {
    /// Each visit's cells, in order.
    pub visits: Vec<Vec<Pos>>,
    /// Each cell that it has stood on, and how loud the hum last was there.
    pub hum: BTreeMap<Pos, i32>,
    /// Where it stood when it heard a phase wall.
    pub heard: BTreeSet<Pos>,
    /// The health that it lost on each cell.
    pub hurt: BTreeMap<Pos, i32>,
}

impl Chronicle {
    pub fn of(run: &Run) -> Self {
        let mut chronicle = Self::default();
        let game = run.beginning();
        let trail = chronicle.trails.entry(game.place()).or_default();
        trail.visits.push(vec![game.position()]);
        trail.hum.insert(game.position(), game.view(false).hum());
        chronicle.add_events(game.turn(), game.place(), game.opening_events());
        chronicle.catch_up(run);
        chronicle
    }

    pub fn trail(&self, place: PlaceId) -> Option<&Trail> {
        self.trails.get(&place)
    }

    /// Takes in the actions that the run has gone on by.
    pub fn catch_up(&mut self, run: &Run) {
        let past = run.past();
        for step in self.steps..past.len() {
            let from = step
                .checked_sub(1)
                .map_or(run.beginning().place(), |before| past[before].place);
            let turn = self.add_action(&past[step], from);
            if let Some(edit) = run.edit_at(step + 1) {
                self.lines.push(Line {
                    turn,
                    text: edit.summary.clone(),
                    tone: Tone::Aside,
                });
            }
        }
        self.steps = past.len();
        // The turn in which a run ends is never counted.
        if run.game().outcome().is_some() {
            let last = run.game().turn();
            self.lines
                .iter_mut()
                .for_each(|line| line.turn = line.turn.min(last));
        }
    }

    /// `from` is the place where it was done. Gives the turn of the last line.
    fn add_action(&mut self, played: &Played, from: PlaceId) -> u32 {
        self.add_events(played.turn + 1, from, &played.events);
        let trail = self.trails.entry(played.place).or_default();
        match trail.visits.last_mut() {
            Some(visit) if from == played.place => {
                if visit.last() != Some(&played.at) {
                    visit.push(played.at);
                }
            }
            _ => trail.visits.push(vec![played.at]),
        }
        trail.hum.insert(played.at, played.hum);
        self.lines
            .last()
            .map_or(0, |line| line.turn)
            .max(played.turn + 1)
    }

    fn add_events(&mut self, mut turn: u32, place: PlaceId, events: &[Event]) {
        // Changes that follow one another share a line.
        let mut changes = Vec::new();
        for event in events.iter().filter(|event| event.is_noticed) {
            self.tally(place, event);
            match &event.happening {
                Happening::Detail(Detail::Meter(change)) if change.cause != Cause::Told => {
                    changes.push(change)
                }
                Happening::Detail(Detail::TurnEnded) => {
                    self.add_changes(turn, &mut changes);
                    turn += 1;
                }
                Happening::Detail(Detail::Caught(damage)) => {
                    let told = Event {
                        happening: Happening::Damage(damage.clone()),
                        ..*event
                    };
                    self.lines.push(Line {
                        turn,
                        text: told.for_player(),
                        tone: tone_of(&told),
                    });
                }
                Happening::Detail(_) => {}
                _ => {
                    self.add_changes(turn, &mut changes);
                    self.lines.push(Line {
                        turn,
                        text: event.for_player(),
                        tone: tone_of(event),
                    });
                }
            }
        }
        self.add_changes(turn, &mut changes);
    }

    fn add_changes(&mut self, turn: u32, changes: &mut Vec<&MeterChange>) {
        if !changes.is_empty() {
            self.lines.push(Line {
                turn,
                text: changes_text(changes),
                tone: Tone::Routine,
            });
            changes.clear();
        }
    }

    fn tally(&mut self, place: PlaceId, event: &Event) {
        let trail = self.trails.entry(place).or_default();
        match &event.happening {
            Happening::Damage(damage)
                if damage.target == Participant::Party && damage.hp_lost > 0 =>
            {
                *self.damage.entry(source_name(&damage.source)).or_default() += damage.hp_lost;
                *trail.hurt.entry(event.at).or_default() += damage.hp_lost;
            }
            Happening::Detail(Detail::Meter(MeterChange {
                meter: Meter::Temptation,
                by: by @ 1..,
                cause,
            })) => {
                *self.temptation.entry(cause_text(cause)).or_default() += by;
            }
            Happening::PhaseWallHeard { .. } => _ = trail.heard.insert(event.at),
            _ => {}
        }
    }
}

fn tone_of(event: &Event) -> Tone {
    match &event.happening {
        Happening::Slain { victim, .. } if !victim.is_hostile => return Tone::Bad,
        Happening::Damage(damage) if matches!(&damage.target, Participant::Creature(victim) if !victim.is_hostile) =>
        {
            return Tone::Warning;
        }
        Happening::Hack(Hack::Resisted(_) | Hack::AccessHeld { .. }) => return Tone::Warning,
        _ => {}
    }
    match event.kind() {
        EventKind::Hurt | EventKind::Trap | EventKind::Lost => Tone::Bad,
        EventKind::Alert
        | EventKind::Battle
        | EventKind::Explosion
        | EventKind::Noticed
        | EventKind::Summoned
        | EventKind::Wave
        | EventKind::Trigger
        | EventKind::Exit => Tone::Warning,
        EventKind::Travel => Tone::Aside,
        EventKind::Level | EventKind::Won | EventKind::Slain | EventKind::Hack => Tone::Good,
        _ => Tone::Plain,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::survey::{BotStyle, Playtest};
    use crate::testing::preset;

    #[test]
    fn an_allys_death_is_bad_news_and_a_hostiles_good() {
        let bot = Playtest {
            style: BotStyle::Careful,
            cap: 500,
        };
        let mut run = bot.replay(preset("horde", "").play(1).unwrap());
        run.seek(run.length());
        let lines = Chronicle::of(&run).lines;
        let deaths = lines.iter().filter(|line| line.text.ends_with("is slain."));
        let (allies, hostiles): (Vec<&Line>, Vec<&Line>) =
            deaths.partition(|line| line.text.contains("hound"));
        assert_eq!(allies[0].tone, Tone::Bad);
        assert_eq!(hostiles[0].tone, Tone::Good);
    }
}
