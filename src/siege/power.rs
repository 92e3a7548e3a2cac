//! The defender's six powers, and which of them he holds.

use std::fmt;
use std::str::FromStr;

use crate::content::field::choice;

choice! {
    /// In the order of a mask's digits.
    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub enum Power {
        /// A fireball, or an arc that sweeps a group.
        Fire = "Fire",
        /// Raises snakes and crushes them.
        Lift = "Lift",
        /// A rock, or a volley that orbits him first.
        Rock = "Rock",
        /// A last resort that works only close to the egg.
        Leak = "Leak",
        /// A beam, or one quick shot to each of a group.
        Beam = "Beam",
        /// A focus that travels from snake to snake.
        Lens = "Lens",
    }
}

impl Power {
    pub const ALL: [Self; 6] = [
        Self::Fire,
        Self::Lift,
        Self::Rock,
        Self::Leak,
        Self::Beam,
        Self::Lens,
    ];
    /// Those that join bouts and have a group cast.
    pub const ATTACKS: [Self; 5] = [Self::Fire, Self::Lift, Self::Rock, Self::Beam, Self::Lens];
}

/// A set of powers, written as a mask such as `100001`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PowerSet(pub [bool; 6]);

impl PowerSet {
    pub const ALL: Self = Self([true; 6]);

    pub fn has(self, power: Power) -> bool {
        self.0[power as usize]
    }

    pub fn attacks(self) -> Vec<Power> {
        Power::ATTACKS
            .into_iter()
            .filter(|&attack| self.has(attack))
            .collect()
    }
}

const MASK_HELP: &str =
    "write six 0s and 1s, for fire, lift, rock, leak, beam and lens, such as 100001";

impl FromStr for PowerSet {
    type Err = &'static str;

    fn from_str(mask: &str) -> Result<Self, Self::Err> {
        match <[u8; 6]>::try_from(mask.as_bytes()) {
            Ok(digits) if digits.iter().all(|digit| b"01".contains(digit)) => {
                Ok(Self(digits.map(|digit| digit == b'1')))
            }
            _ => Err(MASK_HELP),
        }
    }
}

impl fmt::Display for PowerSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for held in self.0 {
            f.write_str(if held { "1" } else { "0" })?;
        }
        Ok(())
    }
}
