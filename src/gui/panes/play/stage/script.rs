//! Turns the events of one action into cues. Steps happen together, and blows one after another.

use std::collections::BTreeMap;

use egui::Color32;

use super::cue::{Act, Cue};
use crate::content::{Opening, Response};
use crate::draw::Icon;
use crate::grid::Pos;
use crate::gui::panes::play::text::meter_name;
use crate::gui::theme;
use crate::level::Gate;
use crate::play::{
    Alert, Battle, Cause, Creature, Damage, Detail, Event, EventKind, Find, Hack, Happening, Meter,
    MeterChange, Participant, Scouting, Travel, View, Wave, Who,
};

/// However much happens in an action, the last of it begins within this many seconds.
const LONGEST_WAIT: f32 = 1.6;
/// The pause after a blow lands.
const BEAT: f32 = 0.12;
/// How long the front of a blast takes to cross a cell.
pub const BLAST_FRONT: f32 = 0.06;

/// The cues of an action's events, with times from zero. `view` is the game after them.
pub fn write(events: &[Event], view: View<'_>) -> Vec<Cue> {
    // What came before a crossing was on another map.
    let is_arrival =
        |event: &Event| matches!(event.happening, Happening::Travel(Travel::Arrived(_)));
    let first = events.iter().rposition(is_arrival).unwrap_or(0);
    let mut script = Script {
        view,
        cues: Vec::new(),
        now: 0.0,
        landed: 0.0,
        blast: None,
        moving_until: BTreeMap::new(),
        labels: BTreeMap::new(),
    };
    for event in &events[first..] {
        if view.shows(event) || is_shown_unseen(event) {
            script.add_event(event);
        }
    }
    let mut cues = script.cues;
    let last = cues
        .iter()
        .map(|cue| cue.start)
        .fold(LONGEST_WAIT, f32::max);
    for cue in &mut cues {
        cue.start *= LONGEST_WAIT / last;
    }
    cues
}

/// The party's own step is reported before it has looked round, and a phase wall that drops is felt anywhere.
fn is_shown_unseen(event: &Event) -> bool {
    matches!(
        event.happening,
        Happening::Detail(
            Detail::Stepped {
                who: Who::Party,
                ..
            } | Detail::Razed(Opening::Phase)
        )
    )
}

struct Script<'a> {
    view: View<'a>,
    cues: Vec<Cue>,
    /// When the next thing can begin.
    now: f32,
    /// When the last blow landed.
    landed: f32,
    /// When the last blast went off, and where.
    blast: Option<(f32, Pos)>,
    moving_until: BTreeMap<Who, f32>,
    /// How many labels each cell has.
    labels: BTreeMap<Pos, u8>,
}

fn who(participant: &Participant) -> Option<Who> {
    match participant {
        Participant::Party => Some(Who::Party),
        Participant::Creature(creature) => Some(Who::Actor(creature.id)),
        _ => None,
    }
}

fn is_friend(participant: &Participant) -> bool {
    match participant {
        Participant::Party => true,
        Participant::Creature(creature) => !creature.is_hostile,
        _ => false,
    }
}

impl Script<'_> {
    /// Gives the time at which it ends.
    fn add_at(&mut self, start: f32, act: Act) -> f32 {
        self.cues.push_mut(Cue::new(start, act)).end()
    }

    fn add(&mut self, act: Act) {
        self.add_at(self.when_still(Some(Who::Party)), act);
    }

    fn when_still(&self, who: Option<Who>) -> f32 {
        let until = who.and_then(|who| self.moving_until.get(&who));
        until.map_or(self.now, |until| until.max(self.now))
    }

    /// When the front of the last blast reaches a cell; with no blast, now.
    fn when_reached(&self, at: Pos) -> f32 {
        self.blast.map_or(self.now, |(start, centre)| {
            start + BLAST_FRONT * centre.range(at) as f32
        })
    }

    fn label_at(&mut self, start: f32, at: Pos, text: String, colour: Color32) {
        let count = self.labels.entry(at).or_default();
        let row = std::mem::replace(count, count.saturating_add(1));
        self.add_at(
            start,
            Act::Label {
                at,
                text,
                colour,
                row,
            },
        );
    }

    fn label(&mut self, at: Pos, text: impl Into<String>, colour: Color32) {
        self.label_at(self.when_still(Some(Who::Party)), at, text.into(), colour);
    }

    /// Banners wait for one another.
    fn banner(&mut self, title: String, colour: Color32) {
        let banners = self
            .cues
            .iter()
            .filter(|cue| matches!(cue.act, Act::Banner { .. }));
        let start = banners.map(|cue| cue.start + 0.9).fold(self.now, f32::max);
        self.add_at(start, Act::Banner { title, colour });
    }

    fn notice(&mut self, creature: &Creature, sign: &'static str) {
        self.add(Act::Notice {
            who: Who::Actor(creature.id),
            sign,
        });
    }

    fn ripple(&mut self, at: Pos, radius: i32, colour: Color32) {
        self.add(Act::Ripple {
            at,
            radius: radius as f32 + 0.5,
            colour,
        });
    }

    fn add_event(&mut self, event: &Event) {
        let at = event.at;
        match &event.happening {
            Happening::Detail(detail) => self.add_detail(at, detail),
            Happening::Damage(damage) => self.add_damage(at, damage),
            Happening::Slain {
                victim, left: 0, ..
            } => {
                let icon = Box::new(Icon::of_creature(victim, self.view.library()));
                self.add_at(
                    self.landed,
                    Act::Death {
                        who: Who::Actor(victim.id),
                        at,
                        icon,
                    },
                );
            }
            Happening::Slain { left, .. } => {
                self.add_at(
                    self.landed,
                    Act::Sparks {
                        at,
                        colour: theme::FAULT,
                    },
                );
                self.label_at(
                    self.landed,
                    at,
                    format!("1 slain, {left} to go"),
                    theme::POINTER,
                );
            }
            Happening::Explosion {
                from,
                radius,
                cells,
            } => self.add_explosion(*from, at, *radius, cells),
            Happening::Destroyed(_) => {
                _ = self.add_at(
                    self.landed,
                    Act::Sparks {
                        at,
                        colour: theme::HUM,
                    },
                )
            }
            Happening::Woke(creature) | Happening::PoweredUp(creature) => {
                self.notice(creature, "?")
            }
            Happening::NoticedParty(creature)
            | Happening::Battle(Battle::Began(creature) | Battle::Joined(creature)) => {
                self.notice(creature, "!")
            }
            Happening::Summoned { summoner, help } => {
                self.add(Act::Signal {
                    from: summoner.at,
                    to: at,
                    colour: theme::PHASE,
                });
                self.add(Act::Arrival(Who::Actor(help.id)));
            }
            Happening::Invaded(invader) => self.add(Act::Arrival(Who::Actor(invader.id))),
            Happening::Feature { name, is_trap, .. } => {
                let colour = if *is_trap {
                    theme::FAULT
                } else {
                    theme::HIGHLIGHT
                };
                self.add(Act::Sparks { at, colour });
                self.label(at, crate::play::spoken(name), colour);
            }
            Happening::Trigger {
                effect: Response::Alert,
                ..
            } => self.ripple(at, 6, theme::FAULT),
            Happening::Trigger { from, .. } => self.add(Act::Signal {
                from: *from,
                to: at,
                colour: theme::TRIGGER,
            }),
            Happening::GateMoved { from, gate } => {
                self.add(Act::Signal {
                    from: *from,
                    to: at,
                    colour: theme::TRIGGER,
                });
                self.add(Act::Door {
                    at,
                    opened: *gate == Gate::Open,
                });
            }
            Happening::Unlocked { .. } => self.label(at, "unlocked", theme::HIGHLIGHT),
            Happening::PhaseWallHeard { .. } => self.ripple(at, 1, theme::PHASE),
            Happening::MistCleared { range, .. } => self.ripple(at, *range, theme::POINTER),
            Happening::Scouted(Scouting::Scanned { .. } | Scouting::Mapped) => {
                self.ripple(at, self.view.kit().scanner, theme::FRIENDLY)
            }
            Happening::Scouted(Scouting::Searched { .. }) => {
                let range = self.view.crawl().map_or(1, |crawl| crawl.rules.scout_range);
                self.ripple(at, range, theme::FRIENDLY);
            }
            Happening::LevelGained(level) => self.banner(format!("Level {level}"), theme::HEALING),
            Happening::Found(Find::Key(key) | Find::DoorKey(key)) => {
                self.label(at, crate::play::key_phrase(key), theme::HIGHLIGHT)
            }
            Happening::Found(Find::Site { gold, .. }) => {
                self.label(at, format!("+{gold} gold"), theme::HIGHLIGHT)
            }
            Happening::Found(Find::Parts { .. }) => self.add(Act::Sparks {
                at,
                colour: theme::DUST,
            }),
            Happening::Wave(wave) => self.add_wave(wave),
            Happening::Hack(hack) => self.add_hack(at, hack),
            Happening::Alert(Alert::GeneratorLost { .. }) => {
                self.banner("Every phase wall drops".to_owned(), theme::PHASE)
            }
            Happening::Alert(Alert::CarrierSent) => {
                self.banner("An assault carrier is coming".to_owned(), theme::FAULT)
            }
            Happening::Alert(Alert::RelayLost { .. }) => self.label(at, "relay down", theme::HUM),
            Happening::Travel(Travel::Arrived(place)) => {
                self.add(Act::FadeIn);
                self.banner(place.name.clone(), theme::POINTER);
            }
            _ if event.kind() == EventKind::Exit => self.label(at, "locked", theme::FAULT),
            _ => {}
        }
    }

    fn add_detail(&mut self, at: Pos, detail: &Detail) {
        match *detail {
            Detail::Stepped { who, from } => {
                let end = self.add_at(self.when_still(Some(who)), Act::Step { who, from, to: at });
                self.moving_until.insert(who, end);
            }
            Detail::Swung {
                opening: Opening::Door,
                opened,
            } => _ = self.add_at(self.now, Act::Door { at, opened }),
            Detail::Swung { .. } => _ = self.add_at(self.now, Act::Shimmer(at)),
            Detail::Razed(Opening::Phase) => {
                _ = self.add_at(self.when_reached(at), Act::Shimmer(at))
            }
            Detail::Razed(_) => {
                _ = self.add_at(
                    self.when_reached(at),
                    Act::Sparks {
                        at,
                        colour: theme::DUST,
                    },
                )
            }
            Detail::Caught(ref damage) => self.add_damage(at, damage),
            Detail::Mended(amount) => self.label(at, format!("+{amount}"), theme::HEALING),
            Detail::Meter(ref change) => self.add_change(at, change),
            Detail::TurnEnded => {}
        }
    }

    /// Only what is out of the ordinary: every step would otherwise trail figures.
    fn add_change(&mut self, at: Pos, change: &MeterChange) {
        let MeterChange { meter, by, cause } = change;
        match (meter, cause) {
            (Meter::Health, _) => {
                self.add(Act::Flinch {
                    who: Who::Party,
                    hp_lost: -by,
                });
                self.label(at, format!("{by:+}"), theme::HEALING);
            }
            (Meter::Exhaustion(1..), _) => {}
            (_, Cause::Feature(_)) => self.label(
                at,
                format!("{by:+} {}", meter_name(*meter)),
                theme::TEMPTATION,
            ),
            (_, Cause::Alarm) => self.ripple(at, 6, theme::FAULT),
            _ => {}
        }
    }

    fn add_damage(&mut self, at: Pos, damage: &Damage) {
        let (attacker, victim) = (who(&damage.source), who(&damage.target));
        let first = self.cues.len();
        let start = self.when_still(attacker).max(self.when_still(victim));
        self.landed = match attacker {
            Some(who) => {
                let Damage { from, is_shot, .. } = *damage;
                let is_hostile = !is_friend(&damage.source);
                self.add_at(
                    start,
                    Act::Lunge {
                        who,
                        from,
                        to: at,
                        is_shot,
                    },
                );
                let end = self.add_at(
                    start,
                    Act::Attack {
                        from,
                        to: at,
                        is_shot,
                        is_hostile,
                    },
                );
                // A blow lands at the far end of its lunge.
                if is_shot { end } else { start.midpoint(end) }
            }
            None if damage.source == Participant::Explosion => self.when_reached(at),
            None => start,
        };
        self.now = self.now.max(self.landed + BEAT);
        if let Some(who) = victim {
            self.add_at(
                self.landed,
                Act::Flinch {
                    who,
                    hp_lost: damage.hp_lost,
                },
            );
        }
        let colour = if is_friend(&damage.target) {
            theme::FAULT
        } else {
            theme::HIGHLIGHT
        };
        let text = match damage.amount {
            0 => "unhurt".to_owned(),
            amount => format!("−{amount}"),
        };
        self.label_at(self.landed, at, text, colour);
        for cue in &mut self.cues[first..] {
            cue.follows = victim;
        }
    }

    fn add_explosion(&mut self, from: Pos, centre: Pos, radius: i32, cells: &[Pos]) {
        if from != centre {
            self.add(Act::Lunge {
                who: Who::Party,
                from,
                to: centre,
                is_shot: false,
            });
            self.now = self.add_at(self.now, Act::Throw { from, to: centre });
        }
        self.add_at(
            self.now,
            Act::Blast {
                centre,
                radius,
                cells: cells.to_vec(),
            },
        );
        self.blast = Some((self.now, centre));
        self.now += BLAST_FRONT * radius as f32 + 2.0 * BEAT;
    }

    fn add_hack(&mut self, at: Pos, hack: &Hack) {
        let party = self.view.party().at;
        let (from, word, colour) = match hack {
            Hack::Hacked(_) | Hack::Rewired(_) | Hack::AccessOpened => {
                (party, "hacked", theme::HEALING)
            }
            Hack::Resisted(_) | Hack::AccessHeld { .. } => (party, "resisted", theme::FAULT),
            Hack::Attacked {
                by,
                is_turned: true,
                ..
            } => (by.at, "rewired", theme::FAULT),
            Hack::Attacked { by, .. } => (by.at, "resisted", theme::HEALING),
        };
        self.add(Act::Signal {
            from,
            to: at,
            colour,
        });
        self.label(at, word, colour);
    }

    fn add_wave(&mut self, wave: &Wave) {
        match wave {
            Wave::Arrived { number, .. } => {
                self.now += 2.0 * BEAT;
                self.banner(format!("Wave {number}"), theme::HIGHLIGHT);
                // A horde's wave comes only once no hostile is left, so all of these are new.
                for token in self.view.tokens().filter(|token| token.hostile) {
                    self.add(Act::Arrival(Who::Actor(token.id)));
                }
            }
            Wave::Shaped { number, .. } => self.banner(format!("Wave {number}"), theme::HIGHLIGHT),
            Wave::Cleared { essence, .. } => self.label(
                self.view.party().at,
                format!("+{essence} essence"),
                theme::TEMPTATION,
            ),
            Wave::Outlasted(_) => {
                self.banner("The last wave has fallen".to_owned(), theme::HEALING)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Act, write};
    use crate::content::Formation;
    use crate::grid::Pos;
    use crate::play::{ActorId, Creature, Event, Hack, Happening};
    use crate::testing::preset;

    #[test]
    fn a_programmers_hack_comes_from_the_programmer_and_says_that_it_worked() {
        let robot = |at: Pos| Creature {
            id: ActorId::default(),
            at,
            home: at,
            species: "programmer".to_owned(),
            elite: None,
            template: None,
            count: 1,
            formation: Formation::Wedge,
            is_hostile: true,
        };
        let (programmer, ally) = (Pos::new(1, 1), Pos::new(3, 1));
        let event = Event {
            at: ally,
            happening: Happening::Hack(Hack::Attacked {
                ally: robot(ally),
                by: robot(programmer),
                is_turned: true,
            }),
            is_noticed: true,
        };
        let game = preset("horde", "").play(1).unwrap();
        let cues = write(&[event], game.players_view(false));
        assert!(matches!(cues[0].act, Act::Signal { from, .. } if from == programmer));
        assert!(matches!(&cues[1].act, Act::Label { text, .. } if text == "rewired"));
    }
}
