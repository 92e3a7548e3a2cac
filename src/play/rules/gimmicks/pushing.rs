//! Wind and currents. A push is always a step that the token could have taken, and could take back.

use std::cmp::Reverse;

use crate::content::{Current, Heading, Wind};
use crate::grid::Pos;
use crate::level::ObjectKind;
use crate::play::event::{GimmickNews, Happening};
use crate::play::map::MapState;
use crate::play::perform::move_party;
use crate::random::Rng;

/// How far each way a current's tile is followed, to tell which way it runs.
const LOOKED_ALONG: i32 = 8;

/// Where the wind blows to in the turn in hand.
pub fn wind_heading(wind: &Wind, map: &MapState) -> Heading {
    let spell = map.saved.turn / wind.veers as u32;
    Heading::ALL[Rng::new(map.setup.level.seed, &format!("wind/{spell}")).below(4)]
}

/// Where a current on a cell runs, if there is one.
pub fn current_heading(current: &Current, map: &MapState, at: Pos) -> Option<Heading> {
    let flows = |at| map.terrain().is_of(at, &current.tile);
    let stretch = |step: Pos| {
        (1..=LOOKED_ALONG)
            .take_while(|&cells| flows(at + step * cells))
            .count()
    };
    let length = |heading: &Heading| stretch(heading.offset()) + stretch(heading.offset() * -1);
    flows(at).then(|| {
        [Heading::South, Heading::East]
            .into_iter()
            .max_by_key(length)
    })?
}

pub(super) fn blow(wind: &Wind, map: &mut MapState) {
    if map.ends_period(wind.every) {
        let heading = wind_heading(wind, map);
        let is_exposed = |map: &MapState, at: Pos| {
            let upwind = at - heading.offset();
            !map.terrain().blocks_sight(upwind) && !map.saved.floor.machine_at.contains_key(&upwind)
        };
        push_all(
            map,
            |map, at| is_exposed(map, at).then_some(heading),
            GimmickNews::Blown,
        );
    }
}

pub(super) fn carry(current: &Current, map: &mut MapState) {
    if map.ends_period(current.every) {
        push_all(
            map,
            |map, at| current_heading(current, map, at),
            GimmickNews::Carried,
        );
    }
}

/// Whether a cell is open floor on which nothing would take the party away, or be set off for good.
pub(super) fn can_land_on(map: &MapState, at: Pos) -> bool {
    let terrain = map.terrain();
    let feature = map.saved.features.get(&at);
    terrain.party_can_stand(at)
        && terrain.tile(at).is_open_ground()
        && !terrain.is_sealed(at)
        && !terrain.level.exits.contains(&at)
        && feature
            .is_none_or(|feature| !feature.kind.is_landmark() && feature.kind != ObjectKind::Lever)
}

/// Pushes each token the way that `heading_at` gives for its cell, the foremost first. Those in a
/// battle hold their ground, and so does whoever stands in a doorway or on a landmark.
fn push_all(
    map: &mut MapState,
    heading_at: impl Fn(&MapState, Pos) -> Option<Heading>,
    news: fn(Heading) -> GimmickNews,
) {
    if map.saved.actors.iter().any(|actor| actor.in_battle) {
        return;
    }
    let cells = map
        .saved
        .actors
        .iter()
        .map(|actor| actor.at())
        .chain([map.saved.party.at]);
    let mut pushes: Vec<(Pos, Heading)> = cells
        .filter(|&at| can_land_on(map, at))
        .filter_map(|at| Some((at, heading_at(map, at)?)))
        .collect();
    pushes.sort_by_key(|&(at, heading)| {
        Reverse(at.x * heading.offset().x + at.y * heading.offset().y)
    });
    for (from, heading) in pushes {
        let to = from + heading.offset();
        if !can_land_on(map, to) || map.obstacles().is_occupied(to) {
            continue;
        }
        if let Some(id) = map.saved.actors.at(from).map(|actor| actor.id) {
            map.shift_actor(id, to);
            map.saved.actors.update(id, |actor| actor.path.clear());
        } else if map.saved.party.at == from {
            map.report(to, Happening::Gimmick(news(heading)));
            move_party(map, to);
        }
    }
}
