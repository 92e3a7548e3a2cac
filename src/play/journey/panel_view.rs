//! What the play pane shows of a journey, beyond what a bot asks.

use super::time::HOURS_A_DAY;
use super::tower::{fare, travellers};
use super::view::JourneyView;
use crate::content::Travel;
use crate::play::action::{Action, Refusal};

/// A jump that the tower offers.
pub struct Jump {
    pub action: Action,
    pub name: String,
    /// In rubies, for all the travellers.
    pub price: i32,
}

impl<'a> JourneyView<'a> {
    pub fn rules(self) -> &'a Travel {
        self.journey.rules()
    }

    /// The world's day, from 1, and its hour.
    pub fn day_and_hour(self) -> (u32, u32) {
        let hours = self.progress().clock / self.rules().hour_turns as u32;
        (hours / HOURS_A_DAY + 1, hours % HOURS_A_DAY)
    }

    /// What the journey is for, as seen from this place.
    pub fn goal(self) -> String {
        let graph = self.journey.graph();
        let here = self.progress().here;
        if self.journey.is_in_tower() && !self.progress().tower.cleared {
            return "Clear the tower".to_owned();
        }
        match graph.ids().find(|&place| graph.is_goal(place)) {
            Some(last) if !graph.is_goal(here) => {
                format!("Find the way home, in “{}”", graph[last].name)
            }
            _ => "Find the way home".to_owned(),
        }
    }

    pub fn access_chance(self) -> f64 {
        self.journey.access_chance(self.map).min(1.0)
    }

    pub fn has_tower(self) -> bool {
        self.journey.tower().is_some()
    }

    /// The price of a jump into a saved run, if the tower offers one, and why the party cannot pay it.
    pub fn jump_to_saved_run(self) -> Option<(i32, Option<Refusal>)> {
        let each = self.journey.cleared_tower().ok()?.chosen_price;
        Some((each * travellers(self.map), fare(each, self.map).err()))
    }

    /// The jumps that the cleared tower offers a party inside it.
    pub fn jumps(self) -> Vec<Jump> {
        let Ok(tower) = self.journey.cleared_tower() else {
            return Vec::new();
        };
        let travellers = travellers(self.map);
        let jump = |action, name: &str, each: i32| Jump {
            action,
            name: name.to_owned(),
            price: each * travellers,
        };

        let mut jumps = vec![
            jump(Action::JumpHome, "home", tower.home_price),
            jump(Action::JumpAnywhere, "at random", tower.random_price),
        ];
        for to in self.journey.destinations() {
            let place = &self.journey.graph()[to];
            let name = format!("to {} ({})", place.name, place.level);
            jumps.push(jump(Action::Jump(to.0 as u16), &name, tower.chosen_price));
        }
        jumps
    }
}
