//! What lies on a cell and happens when the party steps there.

use super::field::{Style, choice, record, span};
use super::{CustomField, Picture, Ref, Rgb, Species, Sprite};

record! {
    /// A trap, event, treasure, cache, rest tile, prop or piece of debris.
    pub struct Feature stored [role] {
        /// What sort of thing it is, which decides how much the party sees of it.
        role: FeatureRole = FeatureRole::Treasure, "Role";
        /// What the log says when the party steps on it.
        message: String = String::new(), "Message", Style::Lines;
        /// What it does then.
        effects: Vec<Effect> = Vec::new(), "Effects", Style::Inline;
        /// It works every time, and is not used up.
        lasting: bool = false, "Lasting";
        /// Shops sell it at this price. With none, they do not stock it.
        price: Option<i32> = None, "Price", span(0, 9999, "gold");
        /// The character that stands for it in the ASCII style.
        glyph: char = '$', "Glyph";
        /// The Godot scene that an export makes it an instance of, such as res://wolf.tscn.
        scene: String = String::new(), "Godot scene";
        /// A picture from a sheet of your own, in place of the sprite.
        picture: Option<Picture> = None, "Picture";
        /// Its icon.
        sprite: Option<Ref<Sprite>> = None, "Sprite";
        /// The colour of its icon and its glyph.
        colour: Rgb = Rgb::hex(0xf0c040), "Colour";
        /// Values that each one on a map has, for your own game to read.
        fields: Vec<CustomField> = Vec::new(), "Fields", Style::Hidden;
        /// The text field that the log shows when the party steps on it.
        shows: String = String::new(), "Shows", Style::Hidden;
    }

    pub struct Amount {
        /// How much.
        amount: i32 = 5, "Amount", span(0, 999, "");
    }
}

choice! {
    #[derive(Copy, Eq)]
    pub enum FeatureRole {
        /// Under the crawl, unseen until it is scouted.
        Treasure = "Treasure",
        /// Unseen until it is scouted or scanned.
        Trap = "Trap",
        /// Seen as an event. Scouting shows its omen.
        Event(Omen) = "Event",
        /// Always seen.
        Rest = "Rest tile",
        /// Supplies, in plain sight.
        Cache = "Cache",
        /// Scenery that can be walked over.
        Debris = "Debris",
        /// A thing of your own game, in plain sight. With no effects, it stays where it is.
        Prop = "Prop",
    }

    #[derive(Copy, Eq, Hash)]
    pub enum Omen {
        /// Neither helps nor harms much.
        Neutral = "Neutral",
        /// Helps.
        Good = "Good",
        /// Harms.
        Bad = "Bad",
    }

    pub enum Effect {
        /// Takes health, whatever the party's defence.
        Hurt(Amount) = "Hurt",
        /// Gives health, up to the party's maximum.
        Heal(Amount) = "Heal",
        /// Raises both exhaustion bars.
        Tire(Amount) = "Tire",
        /// Lowers both exhaustion bars.
        Refresh(Amount) = "Refresh",
        /// Raises temptation.
        Tempt(Amount) = "Tempt",
        /// Lowers temptation.
        Calm(Amount) = "Calm",
        /// Gives gold.
        Gold(Amount) = "Give gold",
        /// Raises the party's attack.
        Attack(Amount) = "Raise attack",
        /// Raises the party's defence.
        Defence(Amount) = "Raise defence",
        /// Gives explosives.
        Explosives(Amount) = "Give explosives",
        /// Holds the party in place for this many turns.
        Hold(Amount) = "Hold in stasis",
        /// Wakes and draws every hostile within this many cells.
        Alarm(Amount) = "Sound an alarm",
        /// Maps the terrain within this many cells.
        Reveal(Amount) = "Reveal the map",
        /// A hostile of this species appears.
        Summon(Ref<Species>) = "Summon a hostile",
        /// One of this species joins the party.
        Recruit(Ref<Species>) = "Recruit an ally",
        /// Gives rubies, which pay for the tower's jumps.
        Rubies(Amount) = "Give rubies",
        /// Raises the party's health and its maximum.
        MaxHealth(Amount) = "Raise maximum health",
        /// Raises the chance of a hack by this many points, for a party that can hack.
        Hacking(Amount) = "Raise hacking",
    }
}

impl Feature {
    /// Whether it is still there once the party has stepped on it.
    pub fn stays(&self) -> bool {
        self.lasting || (self.role == FeatureRole::Prop && self.effects.is_empty())
    }
}
