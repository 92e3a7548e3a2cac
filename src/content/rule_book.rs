//! The rule book: the numbers that all maps share.

use super::field::{SHARE, record, span};
use super::{Affix, Formation, Species, Stats};

record! {
    /// The numbers of the turn loop, which every map runs on. Those that version 1 lacked are written only if they are
    /// changed, so that its files are saved as they were.
    pub struct Rules stored [] terse [
        least_damage, hp_growth, attack_growth, elite_chance, elite_hp, swift_speed,
        armoured_defence, vampiric_share, volatile_blast, wake_chance, search_turns, ambush_steps,
        pack_bonus, pack_call, coward_share, coward_distance, coward_healing, summon_turns,
        summon_limit, cure_price, cure_hp, retreat_turns, ally_leash, trigger_chain, alert_range,
        alarm_security, security_decay, leaving_relief, line_front, wedge_front, column_front,
        travel
    ] {
        /// No blow does less than this.
        least_damage: i32 = 1, "Least damage", span(0, 99, "hp");
        /// The health that a creature gains for each depth below its least, as a share of its own.
        hp_growth: f64 = 0.12, "Health growth", SHARE;
        /// The attack that it gains likewise.
        attack_growth: f64 = 0.08, "Attack growth", SHARE;
        /// The chance that a squad is an elite, for each depth below the first.
        elite_chance: f64 = 0.03, "Elite chance a depth", SHARE;
        /// The health that any elite gains, as a share of its own.
        elite_hp: f64 = 0.5, "Elite health", span(0, 10, "");
        /// The speed that a swift elite gains.
        swift_speed: i32 = 50, "Swift speed", span(0, 300, "%");
        /// The defence that an armoured elite gains.
        armoured_defence: i32 = 2, "Armoured defence", span(0, 99, "");
        /// The share of the damage that it deals which a vampiric elite heals.
        vampiric_share: f64 = 1.0, "Vampiric healing", SHARE;
        /// The attack of a volatile elite's explosion, which reaches one cell.
        volatile_blast: i32 = 6, "Volatile blast", span(0, 999, "attack");
        /// The chance each turn that a sleeper who could see the party wakes.
        wake_chance: f64 = 0.35, "Waking chance", SHARE;
        /// How long a hunter who has lost sight of the party keeps looking.
        search_turns: i32 = 8, "Search time", span(0, 99, "turns");
        /// How near, through phase walls too, the party comes before an ambush is sprung.
        ambush_steps: i32 = 4, "Ambush reach", span(1, 30, "steps");
        /// The attack that a pack hunter gains for each other hostile beside its prey.
        pack_bonus: i32 = 1, "Pack bonus", span(0, 99, "attack");
        /// How far a pack hunter's call brings its own kind.
        pack_call: i32 = 6, "Pack call", span(0, 60, "cells");
        /// A coward flees at or below this share of its health.
        coward_share: f64 = 0.5, "Coward's nerve", SHARE;
        /// How far a coward who flees keeps away, before it turns to fight again.
        coward_distance: i32 = 5, "Coward's distance", span(1, 30, "cells");
        /// The health that a coward regains each turn at that distance.
        coward_healing: i32 = 1, "Coward's healing", span(1, 99, "hp");
        /// The wait between a summoner's calls.
        summon_turns: i32 = 4, "Summoning wait", span(1, 99, "turns");
        /// How many calls a summoner has.
        summon_limit: i32 = 3, "Summons", span(0, 20, "");
        /// A garrison sends no assault carrier while this many hostiles have come to hunt the party.
        hunter_limit: i32 = 24, "Most hunters", span(1, Rules::ANY_HUNTERS, "");
        /// What a vendor asks for a cure.
        cure_price: i32 = 10, "Price of a cure", span(0, 9999, "gold");
        /// What a cure heals.
        cure_hp: i32 = 15, "Cure", span(1, 9999, "hp");
        /// The wait before an archer or a summoner backs away again.
        retreat_turns: i32 = 3, "Retreating wait", span(1, 99, "turns");
        /// How far from the party an ally goes to fight.
        ally_leash: i32 = 5, "Ally's leash", span(1, 30, "cells");
        /// How many triggers can set one another off in a row.
        trigger_chain: i32 = 8, "Longest trigger chain", span(1, 99, "");
        /// How far the alarm of an Alert trigger is heard.
        alert_range: i32 = 12, "Alert range", span(0, 99, "cells");
        /// The security that an alarm adds.
        alarm_security: i32 = 10, "Security an alarm", span(0, 999, "");
        /// Outside garrisons, security falls by one each time this many turns have passed.
        security_decay: i32 = 5, "Security falls every", span(1, 999, "turns");
        /// The share of security that leaving a map sheds, garrisons apart.
        leaving_relief: f64 = 0.75, "Relief on leaving", SHARE;
        /// How many of a squad in line can strike at once.
        line_front: i32 = 3, "Front of a line", span(1, 12, "");
        /// How many of a squad in a wedge can strike at once.
        wedge_front: i32 = 2, "Front of a wedge", span(1, 12, "");
        /// How many of a squad in column can strike at once.
        column_front: i32 = 1, "Front of a column", span(1, 12, "");
        /// The numbers of a run that crosses maps.
        travel: Travel = Travel::default(), "Journeys";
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

impl Rules {
    /// A `hunter_limit` that no run comes to.
    pub const ANY_HUNTERS: i32 = 99_999;

    /// The stats of a creature at a depth, with what it gains as an elite.
    pub fn stats(&self, species: &Species, depth: i32, elite: Option<Affix>) -> Stats {
        let depths_below = f64::from((depth - species.depth).clamp(0, 999));
        let grown = |base: i32, share: f64| base + (f64::from(base) * share) as i32;
        let bonus = |affix, amount| if elite == Some(affix) { amount } else { 0 };
        let mut hp = grown(species.hp, self.hp_growth * depths_below);
        if elite.is_some() {
            hp = grown(hp, self.elite_hp);
        }
        Stats {
            hp,
            attack: grown(species.attack, self.attack_growth * depths_below),
            defence: species.defence + bonus(Affix::Armoured, self.armoured_defence),
            speed: species.speed + bonus(Affix::Swift, self.swift_speed),
        }
    }

    /// How many of a squad can strike at once.
    pub fn front(&self, formation: Formation) -> usize {
        let front = match formation {
            Formation::Line => self.line_front,
            Formation::Wedge => self.wedge_front,
            Formation::Column => self.column_front,
        };
        front as usize
    }
}
