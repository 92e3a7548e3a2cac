//! The numbers of the rule sets that a preset can switch on.

use super::field::{SHARE, record, span};
use super::{Feature, Ref, Species};

record! {
    /// The mist crawl.
    pub struct Crawl {
        /// The member who scouts.
        scout: String = "Ethel".to_owned(), "Scout";
        /// The member who clears mist.
        clearer: String = "Nema".to_owned(), "Mist clearer";
        /// An action that would take a bar past this is refused.
        exhaustion_cap: i32 = 100, "Exhaustion cap", span(1, 999, "");
        /// What a walk adds to both bars.
        walk_cost: i32 = 1, "Walking", span(0, 99, "exhaustion");
        /// The turns that a walk takes.
        walk_turns: i32 = 1, "Walking takes", span(0, 9, "turns");
        /// What a run adds to both bars.
        run_cost: i32 = 4, "Running", span(0, 99, "exhaustion");
        /// The turns that a run takes.
        run_turns: i32 = 0, "Running takes", span(0, 9, "turns");
        /// How often the party may run in one turn.
        runs: i32 = 1, "Runs a turn", span(0, 9, "");
        /// What clearing mist adds to the clearer's bar.
        clear_cost: i32 = 3, "Clearing", span(0, 99, "exhaustion");
        /// The turns that clearing takes.
        clear_turns: i32 = 1, "Clearing takes", span(0, 9, "turns");
        /// How far mist is cleared.
        clear_range: i32 = 2, "Clearing range", span(0, 30, "cells");
        /// What scouting adds to the scout's bar.
        scout_cost: i32 = 3, "Scouting", span(0, 99, "exhaustion");
        /// The turns that scouting takes.
        scout_turns: i32 = 1, "Scouting takes", span(0, 9, "turns");
        /// How far scouting reveals contents.
        scout_range: i32 = 3, "Scouting range", span(0, 30, "cells");
        /// What a short rest takes off both bars.
        rest_relief: i32 = 2, "Resting", span(0, 99, "exhaustion");
        /// The turns that a short rest takes.
        rest_turns: i32 = 1, "Resting takes", span(0, 9, "turns");
        /// Cleared cells are soft mist again after this many more turns.
        soft_after: i32 = 4, "Soft mist after", span(0, 99, "turns");
        /// Soft mist is hard again after this many more.
        hard_after: i32 = 4, "Hard mist after", span(0, 99, "turns");
        /// What ending a turn in soft mist adds.
        soft_temptation: i32 = 1, "Soft mist tempts", span(0, 99, "");
        /// What ending a turn in hard mist adds.
        hard_temptation: i32 = 2, "Hard mist tempts", span(0, 99, "");
        /// The run is lost when temptation reaches this.
        temptation_cap: i32 = 100, "Temptation cap", span(1, 9999, "");
        /// How far the party sees.
        sight: i32 = 3, "Party's sight", span(1, 30, "cells");
        /// How far enemies see. They chase for as long as they see the party.
        enemy_sight: i32 = 2, "Enemies' sight", span(1, 30, "cells");
        /// How long a round of battle lasts.
        round_seconds: i32 = 5, "A round lasts", span(1, 60, "s");
        /// How much battle makes one turn of the world.
        turn_seconds: i32 = 15, "A turn lasts", span(1, 600, "s");
        /// Other squads keep moving during a battle, and join it when they arrive.
        reinforcements: bool = false, "Reinforcements";
        /// A scan maps only the terrain, so that traps have to be scouted.
        fogs_scanner: bool = false, "Scans miss traps";
    }

    /// Garrison play.
    pub struct GarrisonRules {
        /// The largest closed room that counts as a checkpoint.
        checkpoint_cells: i32 = 12, "Largest checkpoint", span(1, 100, "cells");
        /// How near its door a move has to end to risk opening it.
        checkpoint_range: i32 = 2, "Checkpoint range", span(1, 9, "cells");
        /// The chance that each such move opens it.
        checkpoint_chance: f64 = 0.2, "Checkpoint chance", SHARE;
        /// How long the party can stay in a dormant robot's sight before it wakes.
        linger_turns: i32 = 5, "Lingering", span(1, 99, "turns");
        /// How near an alerted robot wakes a dormant one.
        wake_range: i32 = 3, "Waking range", span(0, 30, "cells");
        /// What the parts of an unpowered robot mend.
        parts_hp: i32 = 6, "Parts mend", span(0, 999, "hp");
        /// Stripping a robot also gives one of these, if there are any.
        parts: Vec<Ref<Feature>> = Vec::new(), "Parts";
        /// How far away the party can hack a robot.
        hack_range: i32 = 3, "Hacking range", span(1, 30, "cells");
        /// Only a species with this tag can be hacked or rewired.
        robot_tag: String = "robot".to_owned(), "Tag of robots";
        /// What each destroyed relay adds to the chance of a hack.
        relay_hacking: f64 = 0.15, "Hacking a relay", SHARE;
        /// The security that destroying a relay adds.
        relay_security: i32 = 15, "Security a relay", span(0, 999, "");
        /// The points that destroying a relay scores.
        relay_score: i32 = 100, "Score a relay", span(0, 9999, "points");
        /// The points that destroying a robot scores.
        robot_score: i32 = 10, "Score a robot", span(0, 9999, "points");
        /// The security that destroying a phase generator adds.
        generator_security: i32 = 30, "Security a generator", span(0, 999, "");
        /// What destroyed robots and machines leave behind. Nobody clears it.
        scrap: Ref<Feature> = Ref::to("scrap"), "Scrap";
        /// Sensors are scrambled until a phase generator is destroyed.
        scrambling: bool = true, "Scrambling";
        /// On a map that is made with no phase generator, phase walls are floor and nothing is scrambled.
        needs_generator: bool = false, "Needs a generator";
        /// How far away a phase wall is heard opening or closing.
        phase_sound: i32 = 8, "Phase wall sound", span(0, 40, "steps");
        /// The chance that an exit locks when it is first tried.
        lock_chance: f64 = 0.5, "Locking chance", SHARE;
        /// What each destroyed relay takes off that chance.
        relay_unlocking: f64 = 0.15, "Unlocking a relay", SHARE;
        /// Security rises, with an alert, each time this many turns have passed.
        security_turns: i32 = 25, "Security rises every", span(1, 999, "turns");
        /// How much it rises then.
        security_rise: i32 = 5, "Security rises by", span(0, 999, "");
        /// From this security on, each alert sends an assault carrier.
        assault_security: i32 = 70, "Assault from", span(0, 9999, "security");
        /// What high security sends.
        carrier: Ref<Species> = Ref::to("carrier"), "Assault carrier";
        /// The share of security that leaving a garrison sheds.
        leaving_relief: f64 = 0.25, "Relief on leaving", SHARE;
    }

    /// The horde.
    pub struct Horde {
        /// How many monsters the first wave has.
        base: i32 = 3, "First wave", span(1, 200, "monsters");
        /// How many more each wave has than the last.
        growth: i32 = 1, "Growth", span(0, 50, "a wave");
        /// No wave has more than this.
        cap: i32 = 12, "Largest wave", span(1, 500, "monsters");
        /// Clearing wave n banks n times this.
        essence: i32 = 5, "Essence", span(0, 999, "× wave");
        /// The health regained as each wave begins.
        heal: i32 = 4, "Healing", span(0, 999, "hp");
        /// How much likelier an elite is with each wave after the first.
        elite_growth: f64 = 0.04, "Elite chance a wave", SHARE;
        /// Species with one of these tags never come. Vendors never do.
        barred: Vec<String> = vec!["robot".to_owned(), "tame".to_owned()], "Barred tags";
        /// The wave that play starts at.
        first_wave: i32 = 1, "Start at wave", span(1, 999, "");
        /// Clearing this wave wins the run. With none, the horde never ends.
        last_wave: Option<i32> = None, "Win after wave", span(1, 999, "");
    }
}

impl Horde {
    /// How many monsters a wave has, room permitting. Waves count from one.
    pub fn count(&self, wave: i32) -> usize {
        (self.base + (wave - 1) * self.growth).min(self.cap) as usize
    }

    pub fn elite_chance(&self, wave: i32) -> f64 {
        (f64::from(wave - 1) * self.elite_growth).min(1.0)
    }
}
