//! Worlds: places, the links between them, the tower, and the numbers of a journey.

use super::field::{SHARE, Style, choice, record, span};
use super::{Denizens, Feature, Hoard, Preset, Ref};

record! {
    /// Places joined by exits and portals, played by one party.
    pub struct World {
        /// The party starts in the first.
        places: Vec<Place> = Vec::new(), "Places", Style::Hidden;
        /// The ways between places.
        links: Vec<Link> = Vec::new(), "Links", Style::Hidden;
        /// The place whose last way out wins the run. If empty, it is the last place.
        goal: String = String::new(), "Goal";
        /// The key that the last way out needs, if any.
        goal_key: String = String::new(), "Goal's key";
        /// Planes of rising level, rolled from the seed, that follow the last place.
        branches: Option<Branches> = None, "Branching planes";
    }

    pub struct Place {
        /// What links call it. If empty, it goes by its preset's name.
        name: String = String::new(), "Name";
        /// What its map is made from, and played by.
        preset: Ref<Preset> = Ref::default(), "Preset";
        /// Its level, in place of the preset's depth.
        level: Option<i32> = None, "Level", span(1, 99, "");
        /// It has a shop and an inn, as every plane does.
        town: bool = false, "Shop and inn";
        /// The keys that lie here.
        keys: Vec<Key> = Vec::new(), "Keys";
    }

    pub struct Key {
        /// What locks call it.
        name: String = "key".to_owned(), "Key's name";
        /// What holds it.
        found: Hoard = Hoard::Chest, "Found in";
    }

    pub struct Link {
        /// The place where it stands.
        from: String = String::new(), "From", Style::Hidden;
        /// The place that it leads to.
        to: String = String::new(), "To", Style::Hidden;
        /// What it is.
        by: Passage = Passage::Exit, "By";
        /// The keys that open it: all of them are needed.
        keys: Vec<String> = Vec::new(), "Locked by";
        /// There is no way back.
        one_way: bool = false, "One way";
        /// The party knows where this portal leads, with no check.
        known: bool = false, "Known";
    }

    pub struct Branches {
        /// The planes that are drawn from.
        planes: Vec<Ref<Preset>> = Vec::new(), "Planes";
        /// The level of the first plane.
        least_level: i32 = 5, "First level", span(1, 99, "");
        /// The level of the last plane, which is the goal.
        most_level: i32 = 20, "Last level", span(1, 99, "");
        /// How many levels lie between one choice of planes and the next.
        step: i32 = 3, "Step", span(1, 20, "levels");
        /// How many planes there are to choose among at each step.
        width: i32 = 2, "Choices", span(1, 6, "planes");
        /// The chance that a plane's portals onward need a key from one of its sites.
        locked: f64 = 0.5, "Locked", SHARE;
    }

    /// The one tower that stands in every region and plane.
    pub struct Tower {
        /// The preset of its inside.
        inside: Ref<Preset> = Ref::to("tower"), "Inside";
        /// Who holds it.
        denizens: Denizens = Denizens::default(), "Held by";
        /// The lowest level of the fight for it.
        least_level: i32 = 16, "Lowest fight", span(1, 99, "level");
        /// The highest level of the fight for it.
        most_level: i32 = 20, "Highest fight", span(1, 99, "level");
        /// The price of a jump home, for each traveller.
        home_price: i32 = 1, "Jump home", span(0, 99, "rubies");
        /// The price of a jump to a random place, for each traveller.
        random_price: i32 = 2, "Random jump", span(0, 99, "rubies");
        /// The price of a jump to a chosen place, for each traveller.
        chosen_price: i32 = 5, "Chosen jump", span(0, 99, "rubies");
        /// What each jump adds to the chance of a disaster on the next.
        jump_danger: i32 = 10, "Danger a jump", span(0, 100, "points");
        /// The chance each day that the danger falls.
        easing_chance: f64 = 0.05, "Easing chance", SHARE;
        /// How far it then falls.
        easing: i32 = 1, "Eases by", span(0, 100, "points");
        /// The chance each day that an incursion retakes the cleared tower.
        incursion_chance: f64 = 0.1, "Incursion chance", SHARE;
        /// In a disaster, one of these befalls the party as it arrives.
        disasters: Vec<Ref<Feature>> = vec![Ref::to("rift-storm"), Ref::to("rift-hunter")], "Disasters";
    }

    /// The numbers of a run that crosses maps.
    pub struct Travel {
        /// The highest level that the party can reach.
        top_level: i32 = 20, "Top level", span(1, 99, "");
        /// The experience that a level takes.
        level_points: i32 = 100, "A level takes", span(1, 9999, "points");
        /// The experience for a creature of the party's level. It doubles with every two levels above.
        kill_points: i32 = 30, "A kill gives", span(0, 999, "points");
        /// The experience for claiming a trove or a guardian's prize of the party's level.
        site_points: i32 = 20, "A site gives", span(0, 999, "points");
        /// The health that each level adds.
        level_hp: i32 = 7, "Health a level", span(0, 999, "hp");
        /// The attack that each level adds.
        level_attack: f64 = 0.9, "Attack a level", span(0, 99, "");
        /// The defence that each level adds.
        level_defence: f64 = 0.3, "Defence a level", span(0, 99, "");
        /// The gold in a trove or on a guardian, for each of its levels.
        site_gold: i32 = 4, "Site's gold", span(0, 999, "× level");
        /// The rubies in a trove.
        trove_rubies: i32 = 1, "Trove's rubies", span(0, 99, "");
        /// The rubies that a guardian pays.
        guardian_rubies: i32 = 2, "Guardian's rubies", span(0, 99, "");
        /// What a shop asks for a key. Once the map has no site left to loot, it takes what the party has.
        key_price: i32 = 40, "Price of a key", span(0, 9999, "gold");
        /// What an inn asks. It turns nobody away, and takes what a poorer party has.
        inn_price: i32 = 5, "Price of a bed", span(0, 9999, "gold");
        /// How long a night at an inn lasts.
        inn_hours: i32 = 8, "A night lasts", span(0, 24, "hours");
        /// The turns in an hour. A day has 24 hours.
        hour_turns: i32 = 30, "An hour lasts", span(1, 999, "turns");
        /// The most turns that a map's creatures move while the map catches up with the clock.
        catch_up: i32 = 20, "Catching up", span(0, 200, "turns");
        /// Naming a portal takes a roll of this plus the level beyond it.
        knowledge_base: i32 = 10, "Knowledge needed", span(0, 99, "");
        /// The die of that roll, to which the party adds its level and its knowledge.
        knowledge_die: i32 = 20, "Knowledge die", span(1, 100, "sides");
        /// The most planes in a chain of portals onward.
        longest_chain: i32 = 3, "Longest chain", span(1, 10, "planes");
        /// How often an invasion portal sends creatures out.
        invasion_turns: i32 = 60, "Invasion every", span(1, 9999, "turns");
        /// It sends no more while this many of its squads are abroad.
        invaders: i32 = 2, "Invaders", span(0, 40, "squads");
        /// The chance to hack a garrison's access machine, before the party's hacking is added.
        access_chance: f64 = 0.25, "Access chance", SHARE;
        /// What a failed try adds to security.
        access_security: i32 = 5, "Security a failure", span(0, 999, "");
        /// The share of a garrison's relay bonus that holds on the next map. None holds after that.
        relay_carry: f64 = 0.5, "Relays, next map", SHARE;
        /// How much smaller enemy squads are when a garrison lets the party out on the map that it left.
        squad_loss: i32 = 1, "Squads shrink by", span(0, 12, "");
    }
}

choice! {
    #[derive(Copy, Eq)]
    pub enum Passage {
        /// One of the map's exits, or a gate when it has no exit to spare.
        Exit = "Exit",
        /// A portal, which the party may or may not be able to name.
        Portal = "Portal",
        /// A portal that also sends creatures out.
        Invasion = "Invasion portal",
        /// A machine that has to be hacked open. Where the party comes out again is not known in advance.
        Access = "Garrison access",
    }
}

impl Place {
    /// What links call it.
    pub fn title(&self) -> &str {
        if self.name.is_empty() {
            self.preset.name()
        } else {
            &self.name
        }
    }
}

impl World {
    /// Changes a place. If that renames it, all that names it follows.
    pub fn replace_place(&mut self, index: usize, place: Place) {
        let name = place.title().to_owned();
        let old = std::mem::replace(&mut self.places[index], place);
        let ends = self
            .links
            .iter_mut()
            .flat_map(|link| [&mut link.from, &mut link.to]);
        ends.chain([&mut self.goal])
            .filter(|end| *end == old.title())
            .for_each(|end| end.clone_from(&name));
    }

    /// Removes a place and its links.
    pub fn remove_place(&mut self, index: usize) {
        let name = self.places.remove(index).title().to_owned();
        self.links
            .retain(|link| link.from != name && link.to != name);
        if self.goal == name {
            self.goal.clear();
        }
    }
}

/// The first of `stem`, `stem-2`, `stem-3`… that is not taken.
pub fn unused_name(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = [stem.to_owned()]
        .into_iter()
        .chain((2..).map(|number: u64| format!("{stem}-{number}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}
