//! Worlds: places, the links between them, and the tower.

use super::field::{SHARE, Style, choice, record, span};
use super::{Denizens, Feature, Hoard, Preset, Ref, Species};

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
        /// What every shop sells for the essence that a horde pays.
        essence_wares: Vec<EssenceWare> = Vec::new(), "Sold for essence";
        /// Who is sent after a party that is wanted, on maps without garrison rules.
        pursuit: Option<Pursuit> = None, "Pursuit";
    }

    pub struct EssenceWare {
        /// What is sold.
        feature: Ref<Feature> = Ref::default(), "Ware";
        /// What it costs.
        price: i32 = 30, "Price", span(1, 9999, "essence");
    }

    pub struct Pursuit {
        /// Who is sent. No more come to a map while one of them is there.
        species: Ref<Species> = Ref::default(), "Sent";
        /// How many come together.
        squad: i32 = 2, "Squad", span(1, 12, "");
        /// They are sent from this security on.
        security: i32 = 20, "From", span(0, 9999, "security");
        /// How often they are sent.
        every: i32 = 30, "Every", span(1, 9999, "turns");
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
        disasters: Vec<Ref<Feature>> =
            vec![Ref::to("rift-storm"), Ref::to("rift-hunter")], "Disasters";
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
    #[cfg(feature = "gui")]
    pub fn replace_place(&mut self, index: usize, place: Place) {
        let name = place.title().to_owned();
        let old = std::mem::replace(&mut self.places[index], place);
        let ends = self
            .links
            .iter_mut()
            .flat_map(|link| [&mut link.from, &mut link.to]);
        for mention in ends.chain([&mut self.goal]) {
            if mention.as_str() == old.title() {
                mention.clone_from(&name);
            }
        }
    }

    /// Keeps the world whole though a preset that it names is about to get another name.
    #[cfg(feature = "gui")]
    pub fn prepare_for_preset_rename(&mut self, old: &str, new: &str) {
        // A place's links, seed and hidden keys all go by its name, so it keeps the one that it has had.
        for place in &mut self.places {
            if place.name.is_empty() && place.preset.name() == old {
                old.clone_into(&mut place.name);
            }
        }
        // A goal that is not listed is a rolled plane, which is named after its preset and may be numbered.
        let is_listed = self.places.iter().any(|place| place.title() == self.goal);
        let is_number = |text: &str| text.parse::<u32>().is_ok();
        if !is_listed
            && let Some(suffix) = self.goal.strip_prefix(old)
            && (suffix.is_empty() || suffix.strip_prefix('-').is_some_and(is_number))
        {
            self.goal = format!("{new}{suffix}");
        }
    }

    /// Removes a place and its links.
    #[cfg(feature = "gui")]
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
    let mut name = stem.to_owned();
    let mut number: u64 = 1;
    while is_taken(&name) {
        number += 1;
        name = format!("{stem}-{number}");
    }
    name
}
