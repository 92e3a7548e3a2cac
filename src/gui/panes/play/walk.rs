//! A walk of many steps, taken one at a time, which stops for anything that the player would stop for.

use std::collections::BTreeSet;

use super::session::Session;
use super::text::{mark_text, token_name};
use crate::content::Stance;
use crate::grid::{Direction, Pos};
use crate::level::ObjectKind;
use crate::play::{Action, ActorId, EventKind, Forecast, Mark, View};

/// A meter is in danger from this share of its cap.
const DANGER: f32 = 0.8;

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Cell(Pos),
    /// The nearest cell that has not been explored, and then the next.
    Unknown,
    WayOut,
}

/// The end of a walk, with its reason unless that is plain to see.
pub struct Stop(pub Option<String>);

fn stop<T>(reason: impl Into<String>) -> Result<T, Stop> {
    Err(Stop(Some(reason.into())))
}

pub struct Walk {
    goal: Goal,
    /// What the party knew of as it set out.
    tokens: BTreeSet<ActorId>,
    marks: BTreeSet<Pos>,
    /// The cell that the last step was to.
    heading_for: Option<Pos>,
    /// When that was, by the window's clock.
    pub stepped_at: Option<f64>,
}

impl Walk {
    pub fn new(goal: Goal, view: View<'_>) -> Self {
        Self {
            goal,
            tokens: view.tokens().map(|token| token.id).collect(),
            marks: view.marks().map(|(at, _)| at).collect(),
            heading_for: None,
            stepped_at: None,
        }
    }

    pub fn next_step(&mut self, session: &Session, reveals_all: bool) -> Result<Direction, Stop> {
        let game = session.run().game();
        let view = game.players_view(reveals_all);
        let party = game.position();
        if let Some(expected) = self.heading_for {
            if party != expected || self.goal == Goal::Cell(party) || game.outcome().is_some() {
                return Err(Stop(None));
            }
            self.look_round(session, view)?;
        }
        let next = self.route(session, view)?;
        let Some(direction) = next.and_then(|next| Direction::between(party, next)) else {
            return stop("The party knows no way nearer to there.");
        };
        let next = party.step(direction);
        // A refused step is tried, so that the game gives its reason.
        if view.refusal(Action::Walk(direction)).is_none() {
            self.mind_meters(view, next)?;
        }
        self.heading_for = Some(next);
        Ok(direction)
    }

    /// The next cell of the way.
    fn route(&mut self, session: &Session, view: View<'_>) -> Result<Option<Pos>, Stop> {
        let route = match self.goal {
            Goal::Cell(goal) => view.route_to(goal),
            Goal::WayOut => {
                let Some(way) = view.nearest_way_out() else {
                    return stop("The party knows of no way out that it can reach.");
                };
                self.goal = Goal::Cell(way);
                view.route_to(way)
            }
            Goal::Unknown => {
                let trail = session.chronicle.trail(session.run().game().place());
                let has_stood_on = |pos| trail.is_some_and(|trail| trail.hum.contains_key(&pos));
                match view.route_to_unknown(has_stood_on) {
                    Some(route) => route,
                    None => {
                        return stop(
                            "Nothing is left to explore, without passing a trap, an event, a lever or a hostile.",
                        );
                    }
                }
            }
        };
        Ok(route.first().copied())
    }

    /// Stops for whatever the last step brought.
    fn look_round(&self, session: &Session, view: View<'_>) -> Result<(), Stop> {
        let events = session
            .run()
            .past()
            .last()
            .map_or(&[][..], |played| &played.events);
        if events
            .iter()
            .any(|event| event.is_told() && event.kind() != EventKind::Hit)
        {
            return stop("Stopped: something happened.");
        }
        for token in view.tokens() {
            if !self.tokens.contains(&token.id) && token.stance != Stance::Allied {
                return stop(format!("Stopped: {} in sight.", token_name(&token)));
            }
            if token.hostile && token.is_hunting {
                return stop(format!(
                    "Stopped: the {} is after the party.",
                    token_name(&token)
                ));
            }
        }
        let is_news = |(at, mark): &(Pos, Mark)| {
            !self.marks.contains(at) && !matches!(mark, Mark::Plain(ObjectKind::Debris, _))
        };
        match view.marks().find(is_news) {
            Some((at, mark)) => stop(format!("Stopped: {} in sight.", mark_text(view, at, &mark))),
            None => Ok(()),
        }
    }

    /// A walk never loses the run to a meter. With one in danger, it goes one step to a click.
    fn mind_meters(&self, view: View<'_>, next: Pos) -> Result<(), Stop> {
        let is_blow = view.tokens().any(|token| token.at == next && token.hostile);
        if is_blow {
            return if self.heading_for.is_some() {
                Err(Stop(None))
            } else {
                Ok(())
            };
        }
        match danger(view, view.forecast(&[next])[0]) {
            Some(Danger::Fatal) => {
                stop("Stopped: one more turn in this mist loses the run. Clear it first.")
            }
            Some(Danger::Near(meter)) if self.heading_for.is_some() => {
                stop(format!("Stopped: {meter} is nearly full."))
            }
            _ => Ok(()),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Danger {
    Near(&'static str),
    Fatal,
}

/// What the party would risk by the end of some steps.
pub fn danger(view: View<'_>, forecast: Forecast) -> Option<Danger> {
    let crawl = view.crawl()?;
    let is_near =
        |now: i32, rise: i32, cap: i32| rise > 0 && (now + rise) as f32 >= DANGER * cap as f32;
    let (rules, most_tired) = (&crawl.rules, crawl.exhaustion[0].max(crawl.exhaustion[1]));
    let can_lose = !view.is_invulnerable();
    if can_lose && crawl.temptation + forecast.temptation >= rules.temptation_cap {
        Some(Danger::Fatal)
    } else if can_lose && is_near(crawl.temptation, forecast.temptation, rules.temptation_cap) {
        Some(Danger::Near("temptation"))
    } else if is_near(most_tired, forecast.exhaustion, rules.exhaustion_cap) {
        Some(Danger::Near("exhaustion"))
    } else {
        None
    }
}
