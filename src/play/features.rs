//! What features do to the party that meets them, and how hidden ones are found.

use super::event::detail::{Cause, Meter};
use super::event::{EndCause, Happening, Participant};
use super::map::{MapState, SavedMap};
use super::party::PartyState;
use super::signal::Signal;
use super::{barriers, combat, spawn};
use crate::content::{Effect, Feature, FeatureRole, Stance};
use crate::grid::Pos;
use crate::level::{FieldValue, ObjectKind, Squad};

/// Lets whatever lies on a cell act on the party, which has just stepped there.
pub fn step_on(map: &mut MapState, at: Pos) {
    let Some(placed) = map.saved.features.get_mut(&at) else {
        return;
    };
    if placed.kind.is_landmark() {
        // On a journey, landmarks are the journey's to answer.
        if placed.kind == ObjectKind::Portal && !map.setup.in_journey {
            let cause = EndCause::TookPortal(placed.name.clone());
            map.leave(map.setup.rules.leaving_relief, cause);
        }
        return;
    }
    let name = placed.name.clone();
    if placed.kind == ObjectKind::Key {
        map.saved.features.remove(&at);
        return barriers::take_key(map, name);
    }
    if placed.kind == ObjectKind::Lever {
        return map.report_here(Happening::PulledLever);
    }
    let Some(feature) = map.setup.library().find::<Feature>(&name).cloned() else {
        return;
    };
    if feature.stays() {
        placed.revealed = true;
    } else {
        map.saved.features.remove(&at);
    }
    show_text(map, &name, &feature.shows);
    apply(map, &name);
}

/// Logs a text field of the feature that the party stands on.
fn show_text(map: &mut MapState, name: &str, field: &str) {
    if field.is_empty() {
        return;
    }
    let at = map.saved.party.at;
    let mut objects = map.setup.level.objects.iter();
    let object = objects.find(|object| object.kind.is_feature() && object.at() == at);
    if let Some(FieldValue::Text(text)) = object.and_then(|object| object.field(field))
        && !text.is_empty()
    {
        let (name, text) = (name.to_owned(), text.clone());
        map.report_here(Happening::Read { name, text });
    }
}

/// Does to the party what the feature of a name does.
pub fn apply(map: &mut MapState, name: &str) {
    let Some(feature) = map.setup.library().find::<Feature>(name).cloned() else {
        return;
    };
    if !feature.message.is_empty() {
        map.report_here(Happening::Feature {
            name: name.to_owned(),
            message: feature.message.clone(),
            is_trap: feature.role == FeatureRole::Trap,
        });
    }
    for effect in &feature.effects {
        apply_effect(map, effect, name);
    }
}

fn apply_effect(map: &mut MapState, effect: &Effect, feature: &str) {
    let cause = Cause::Feature(feature.to_owned());
    if let Some((meter, figure, amount)) = gain(&mut map.saved.party, effect) {
        *figure += amount;
        return map.stage_change(meter, amount, cause);
    }
    let party = &mut map.saved.party;
    let at = party.at;
    let depth = map.setup.level.depth;
    match effect {
        Effect::Hurt(by) => {
            combat::wound_party(map, by.amount, Participant::Feature(feature.to_owned()), at);
        }
        Effect::Heal(by) => _ = map.heal_party(by.amount, cause),
        Effect::MaxHealth(by) => {
            party.max_hp += by.amount;
            map.heal_party(by.amount, cause);
        }
        Effect::Hacking(by) => party.hacking_points += by.amount,
        Effect::Hold(turns) => party.held = turns.amount + 1,
        Effect::Alarm(range) => sound_alarm(map, at, range.amount),
        Effect::Reveal(range) => map
            .saved
            .memory
            .learn_around(&map.saved.floor, at, range.amount),
        Effect::Summon(species) => {
            spawn::summon(
                map,
                species.name(),
                at,
                &Squad::lone(Stance::Wandering),
                depth,
            );
        }
        Effect::Recruit(species) => {
            spawn::summon(map, species.name(), at, &Squad::lone(Stance::Allied), depth);
        }
        // Exhaustion and temptation are the crawl's.
        _ => map.signals.push(Signal::Effect(effect.clone(), cause)),
    }
}

/// The figure that an effect adds to, if that is all it does, and how much.
fn gain<'a>(party: &'a mut PartyState, effect: &Effect) -> Option<(Meter, &'a mut i32, i32)> {
    Some(match effect {
        Effect::Gold(by) => (Meter::Gold, &mut party.gold, by.amount),
        Effect::Rubies(by) => (Meter::Rubies, &mut party.rubies, by.amount),
        Effect::Attack(by) => (Meter::Attack, &mut party.attack_bonus, by.amount),
        Effect::Defence(by) => (Meter::Defence, &mut party.defence, by.amount),
        Effect::Explosives(by) => (Meter::Explosives, &mut party.explosives, by.amount),
        _ => return None,
    })
}

/// Wakes every hostile in range, sends it to the spot, and raises security.
pub fn sound_alarm(map: &mut MapState, at: Pos, range: i32) {
    let rules = map.setup.rules.clone();
    map.change_security(rules.alarm_security, Cause::Alarm);
    map.saved
        .actors
        .rouse_where(at, rules.search_turns, |actor| {
            actor.at().range(at) <= range
        });
}

/// Reveals the features near the party that are of a wanted kind, and says how many were news.
pub fn reveal(saved: &mut SavedMap, range: i32, is_wanted: impl Fn(ObjectKind) -> bool) -> usize {
    let mut revealed = 0;
    for pos in saved.party.at.within(range) {
        if let Some(feature) = saved.features.get_mut(&pos)
            && !feature.revealed
            && is_wanted(feature.kind)
            && !saved.floor.sealed.get(pos)
        {
            feature.revealed = true;
            saved.memory.learn(&saved.floor, pos);
            revealed += 1;
        }
    }
    revealed
}
