//! The numbers of the siege.

use super::field::{SHARE, Style, choice, record, span};
use super::waves::SECONDS;

const BRIEF: Style = span(0, 5, "s");
const SPEED: Style = span(1, 100, "cells/s");

choice! {
    #[derive(Copy, Eq)]
    pub enum Stand {
        /// Beside the egg.
        Near = "Near the egg",
        /// Well away from it.
        Far = "Far from the egg",
    }
}

record! {
    /// A round field, where a lich keeps snakes from an egg.
    pub struct Siege {
        /// How far from the egg the snakes enter.
        radius: i32 = 10, "Field radius", span(4, 60, "cells");
        /// The snakes.
        attackers: Attackers = Attackers::default(), "Attackers";
        /// The lich.
        defender: Defender = Defender::default(), "Defender";
        /// How he plans his attacks.
        bouts: Bouts = Bouts::default(), "Bouts";
        /// How long each power takes.
        powers: Powers = Powers::default(), "Powers";
        /// The test of every stand with ten sets of powers.
        sweep: Sweep = Sweep::default(), "Sweep";
    }

    pub struct Attackers {
        /// How fast they make for the egg.
        speed: f64 = 1.0, "Speed", span(0, 100, "cells/s");
    }

    pub struct Defender {
        /// Where he stands.
        stand: Stand = Stand::Near, "Stands";
        /// How far from the egg near is.
        near: f64 = 1.5, "Near", span(0, 60, "cells");
        /// How far from the egg far is.
        far: f64 = 4.0, "Far", span(0, 60, "cells");
        /// How far from him his attacks reach.
        reach: f64 = 9.5, "Reach", span(0, 120, "cells");
        /// He attacks only what is this near the egg.
        guard: f64 = 6.5, "Guarded ground", span(0, 60, "cells");
        /// He plans for what is this near the egg.
        notice: f64 = 8.5, "Notices within", span(0, 60, "cells");
        /// A snake this near in time to the egg is a danger to it.
        danger: f64 = 3.2, "Danger within", SECONDS;
        /// Danger makes a cast under way this many times as fast.
        hurry: f64 = 2.0, "Hurry", span(1, 10, "×");
        /// The wait after a cast, unless there is danger.
        recovery: f64 = 0.25, "Recovery", BRIEF;
        /// A cast with this many targets is a group cast.
        group: i32 = 3, "Group cast from", span(2, 50, "targets");
    }

    pub struct Bouts {
        /// The chance of one attack for the whole bout, with a pack or a spread inbound.
        all_one_in_groups: f64 = 0.6, "All one, for a group", SHARE;
        /// That chance otherwise.
        all_one: f64 = 0.18, "All one, otherwise", SHARE;
        /// How likely two attacks in turn are, among the other plans.
        mix_of_two: i32 = 10, "Mix of 2", span(0, 1000, "");
        /// How likely three are.
        mix_of_three: i32 = 10, "Mix of 3", span(0, 1000, "");
        /// How likely any attack for each cast is.
        rotation: i32 = 10, "Rotation", span(0, 1000, "");
        /// The chance that a mix repeats its last attack.
        repeat: f64 = 0.15, "Repeat", SHARE;
        /// How many casts a bout lasts at most.
        casts: i32 = 6, "Casts", span(1, 99, "");
    }

    pub struct Powers {
        /// The time from choosing targets until any attack begins.
        windup: f64 = 0.25, "Wind-up", BRIEF;
        /// How fast a lone beam, fireball or rock flies, and a volley of rocks.
        missile_speed: f64 = 14.0, "Missile speed", SPEED;
        /// How fast the shots of a group beam fly.
        shot_speed: f64 = 36.0, "Beam shot speed", SPEED;
        /// The gap between two of those shots with no turn between them.
        least_beam_gap: f64 = 0.17, "Shortest beam gap", BRIEF;
        /// The gap with a half turn between them.
        most_beam_gap: f64 = 0.4, "Longest beam gap", BRIEF;
        /// How long a lone snake rises before it dies.
        lift: f64 = 0.45, "Lift", BRIEF;
        /// How long a group takes to rise and be gathered.
        gather: f64 = 1.2, "Gathering", BRIEF;
        /// How far before him it is gathered, and how far at least from the egg.
        gather_distance: f64 = 2.2, "Gathered at", span(1, 20, "cells");
        /// How fast an arc of fire sweeps.
        arc_speed: f64 = 110.0, "Arc speed", span(10, 2000, "°/s");
        /// How far it overshoots the group at each end.
        overshoot: f64 = 18.0, "Overshoot", span(0, 90, "°");
        /// How long an ignited snake burns, and the line that the arc leaves.
        burn: f64 = 0.9, "Burning", BRIEF;
        /// How long the rocks of a volley orbit him.
        orbit: f64 = 1.0, "Orbit", BRIEF;
        /// How fast a lens's focus travels.
        focus_speed: f64 = 12.0, "Focus speed", SPEED;
        /// How near the egg the leak works.
        leak_reach: f64 = 1.5, "Leak reach", span(0, 20, "cells");
        /// How long the leak takes to well up.
        leak: f64 = 0.4, "Leak", BRIEF;
    }

    pub struct Sweep {
        /// How long each case settles before the first wave.
        settle: f64 = 3.0, "Settles for", SECONDS;
        /// How long it then runs.
        seconds: f64 = 90.0, "Runs for", span(1, 3600, "s");
    }
}
