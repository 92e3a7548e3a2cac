//! What is drawn over the terrain: creatures, machines, features and markers.

use crate::content::{
    ACCESS, Entry, Feature, Heading, Library, Machine, Marker, Picture, Placement, Ref, Reference,
    Rgb, Species, Sprite, Stance, Template,
};
#[cfg(feature = "gui")]
use crate::content::{PARTY_PICTURE, Party};
use crate::grid::{Pos, Size};
use crate::level::{Barrier, Gate, ObjectKind};
use crate::random::Rng;

/// How many tables deep a script character's icon is looked for.
const DEEPEST_TABLE: usize = 8;

/// Something that is drawn over the terrain of one cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Icon {
    /// What a tile sheet and a legend call it.
    pub name: String,
    pub sprite: Option<String>,
    /// The designer's own, which comes before the sprite.
    pub picture: Option<Picture>,
    pub marker: Option<Marker>,
    pub glyph: char,
    pub colour: Rgb,
    pub part: Part,
    /// A small character in the bottom right corner, such as a squad's number.
    pub badge: Option<char>,
    /// That of a key's name. It stands where there is no badge, unless the palette leaves it off.
    pub initial: Option<char>,
    /// A star in the top right corner.
    pub elite: bool,
    /// Drawn drained of colour.
    pub inert: bool,
}

/// Which cell this is of something that is stretched over several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Part {
    pub cell: Pos,
    /// The size of the whole, in cells.
    pub of: Size,
    /// If not, the picture stands at its own size on the middle of the bottom edge.
    pub is_stretched: bool,
}

impl Part {
    pub const WHOLE: Self = Self {
        cell: Pos::new(0, 0),
        of: Size::new(1, 1),
        is_stretched: true,
    };

    /// For a picture that stands at its own size, how far above its foot this cell is.
    pub fn rows_above_foot(self) -> i32 {
        if self.is_stretched {
            0
        } else {
            self.of.height - 1 - self.cell.y
        }
    }
}

impl Icon {
    pub fn new(name: &str, sprite: Option<&Ref<Sprite>>, glyph: char, colour: Rgb) -> Self {
        Self {
            name: name.to_owned(),
            sprite: sprite.map(|sprite| sprite.name().to_owned()),
            picture: None,
            marker: None,
            glyph,
            colour,
            part: Part::WHOLE,
            badge: None,
            initial: None,
            elite: false,
            inert: false,
        }
    }

    pub fn marker(marker: Marker) -> Self {
        let name = marker.name();
        let (glyph, colour) = match marker {
            Marker::Start => ('<', 0x70e0a0),
            Marker::Exit => ('>', 0xf0e080),
            Marker::Access => ('>', 0x70f0d0),
            Marker::LockedAccess => ('<', 0xf05050),
            Marker::Portal => ('Ω', 0xb070f8),
            Marker::Shop => ('$', 0xe8b060),
            Marker::Inn => ('&', 0xf09868),
            Marker::Trove => ('*', 0xf0d050),
            Marker::Guardian => ('!', 0xe86868),
            Marker::Key => ('(', 0xf8e070),
            Marker::Gate => ('>', 0xc8c0a8),
            Marker::AccessMachine => ('=', 0x48d8e0),
            Marker::Tower => ('I', 0xa8b0f8),
            Marker::Trap => ('^', 0xe05050),
            Marker::Treasure => ('$', 0xf0c040),
            Marker::Cache => ('$', 0xf0b040),
            Marker::Event => ('?', 0xe8d070),
            Marker::GoodEvent => ('+', 0x70e090),
            Marker::BadEvent => ('!', 0xe05070),
            Marker::NeutralEvent => ('=', 0xb0b8d0),
            Marker::Blip => ('?', 0xf07060),
            Marker::Waypoint => ('*', 0x80c0f0),
            Marker::Unknown => ('?', 0xc0c0c0),
            Marker::Lock => ('+', 0xf0c040),
            Marker::Lever => ('/', 0xe04840),
            Marker::Portcullis => ('#', 0x8590a6),
            Marker::OneWayNorth => ('↑', 0xe8e0b0),
            Marker::OneWayEast => ('→', 0xe8e0b0),
            Marker::OneWaySouth => ('↓', 0xe8e0b0),
            Marker::OneWayWest => ('←', 0xe8e0b0),
        };
        Self {
            marker: Some(marker),
            ..Self::new(name, Some(&Ref::to(name)), glyph, Rgb::hex(colour))
        }
    }

    #[must_use]
    fn with_picture(self, picture: Option<&Picture>) -> Self {
        Self {
            picture: picture.cloned(),
            ..self
        }
    }

    #[cfg(feature = "gui")]
    pub fn party(party: &Party) -> Self {
        Self::new(PARTY_PICTURE, party.sprite.as_ref(), '@', party.colour)
            .with_picture(party.picture.as_ref())
    }

    /// The icon of a species, machine or feature; a question mark if the project has no such asset.
    pub fn of(library: &Library, kind: ObjectKind, name: &str) -> Self {
        let icon = match kind {
            ObjectKind::Creature => library.find::<Species>(name).map(|species| {
                Self::new(name, species.sprite.as_ref(), species.glyph, species.colour)
                    .with_picture(species.picture.as_ref())
            }),
            ObjectKind::Machine => library.find::<Machine>(name).map(|machine| {
                Self::new(name, machine.sprite.as_ref(), machine.glyph, machine.colour)
                    .with_picture(machine.picture.as_ref())
            }),
            ObjectKind::Trap
            | ObjectKind::Event
            | ObjectKind::Treasure
            | ObjectKind::Rest
            | ObjectKind::Cache
            | ObjectKind::Prop
            | ObjectKind::Debris => library.find::<Feature>(name).map(|feature| {
                Self::new(name, feature.sprite.as_ref(), feature.glyph, feature.colour)
                    .with_picture(feature.picture.as_ref())
            }),
            ObjectKind::Portal => Some(Self::marker(Marker::Portal)),
            ObjectKind::Shop => Some(Self::marker(Marker::Shop)),
            ObjectKind::Inn => Some(Self::marker(Marker::Inn)),
            ObjectKind::Trove => Some(Self::marker(Marker::Trove)),
            ObjectKind::Guardian => Some(Self::marker(Marker::Guardian)),
            ObjectKind::Chest => Some(Self::marker(Marker::Key)),
            ObjectKind::Gate => Some(Self::marker(Marker::Gate)),
            ObjectKind::Access => Some(Self::marker(Marker::AccessMachine)),
            ObjectKind::Tower => Some(Self::marker(Marker::Tower)),
            ObjectKind::Key => Some(Self::keyed(Marker::Key, name)),
            ObjectKind::Lock => Some(Self::keyed(Marker::Lock, name)),
            ObjectKind::OneWay => Some(Self::one_way(Heading::default())),
            ObjectKind::Lever => Some(Self::marker(Marker::Lever)),
            ObjectKind::Tile => Some(Self::marker(Marker::Waypoint)),
        };
        icon.unwrap_or_else(|| Self {
            name: name.to_owned(),
            ..Self::marker(Marker::Unknown)
        })
    }

    /// A key or a lock, in the colour of the key's name and with its initial.
    fn keyed(marker: Marker, key: &str) -> Self {
        Self {
            colour: key_colour(key),
            initial: key.chars().next(),
            ..Self::marker(marker)
        }
    }

    /// What only the painter shows, since no map has it once it is rolled.
    fn of_variation(name: &str, glyph: char) -> Self {
        Self::new(name, Some(&Ref::to(name)), glyph, Rgb::hex(0xd0a0f8))
    }

    fn one_way(heading: Heading) -> Self {
        Self::marker(match heading {
            Heading::North => Marker::OneWayNorth,
            Heading::East => Marker::OneWayEast,
            Heading::South => Marker::OneWaySouth,
            Heading::West => Marker::OneWayWest,
        })
    }

    /// From the bottom up.
    pub fn of_barrier(barrier: &Barrier) -> impl Iterator<Item = Self> + use<> {
        let gate = (barrier.gate == Some(Gate::Shut)).then(|| Self::marker(Marker::Portcullis));
        let lock = barrier
            .lock
            .as_ref()
            .map(|lock| Self::keyed(Marker::Lock, &lock.key));
        [gate, barrier.one_way.map(Self::one_way), lock]
            .into_iter()
            .flatten()
    }

    /// The icon of what a reference most likely places, or else of its barrier.
    pub fn of_reference(library: &Library, reference: &Reference) -> Self {
        let barrier = Barrier {
            lock: reference.lock.clone(),
            one_way: reference.one_way,
            gate: None,
        };
        match Self::of_barrier(&barrier).last() {
            Some(icon) if reference.places_nothing() => icon,
            None if reference.places_nothing() && !reference.terrain.is_empty() => {
                Self::of_variation("rolled", '?')
            }
            _ => likeliest(library, &reference.place, DEEPEST_TABLE)
                .with_stance(reference.state, None),
        }
    }

    /// The icon of a script character: the thing itself.
    pub fn of_script(library: &Library, letter: char, reference: Option<&Reference>) -> Self {
        match reference {
            _ if letter == ACCESS => Self::marker(Marker::Access),
            Some(reference) => Self::of_reference(library, reference),
            None => Self::marker(Marker::Unknown),
        }
    }

    /// The icon as a script character shows in an export, whose layers hold those characters.
    #[must_use]
    pub fn lettered(self, letter: char) -> Self {
        Self {
            glyph: letter,
            badge: Some(letter),
            ..self
        }
    }

    /// The icon in a template's tint, with its badge where no other is needed.
    #[must_use]
    pub fn with_template(self, library: &Library, template: Option<&Ref<Template>>) -> Self {
        let Some(template) = template.and_then(|template| library.get(template).ok()) else {
            return self;
        };
        Self {
            colour: self.colour.mix(template.tint, 75),
            badge: self.badge.or(Some(template.badge)),
            ..self
        }
    }

    /// Badges a creature with its number, or else with what it is doing if that is worth knowing.
    #[must_use]
    pub fn with_stance(self, stance: Stance, count: Option<usize>) -> Self {
        let badge = match (count, stance) {
            (Some(count @ 2..), _) => Some(char::from_digit(count as u32, 10).unwrap_or('+')),
            (_, Stance::Asleep | Stance::Dormant) => Some('z'),
            (_, Stance::Unpowered) => Some('x'),
            (_, Stance::Disabled) => Some('/'),
            (_, Stance::Allied) => Some('+'),
            _ => self.badge,
        };
        Self {
            badge,
            inert: matches!(stance, Stance::Unpowered | Stance::Disabled),
            ..self
        }
    }

    /// The icon with no badge, initial or star.
    #[must_use]
    pub fn unbadged(&self) -> Self {
        Self {
            badge: None,
            initial: None,
            elite: false,
            ..self.clone()
        }
    }
}

/// The icon of the entry with the most weight, and of equals the first.
fn likeliest(library: &Library, entries: &[Entry], tables_left: usize) -> Icon {
    let heaviest = entries
        .iter()
        .rev()
        .filter(|entry| entry.what != Placement::Nothing)
        .max_by_key(|entry| entry.weight);
    match heaviest.map(|entry| &entry.what) {
        Some(Placement::Creature(species)) => {
            Icon::of(library, ObjectKind::Creature, species.name())
        }
        Some(Placement::Feature(feature)) => {
            Icon::of(library, ObjectKind::Treasure, feature.name())
        }
        Some(Placement::Table(table)) => match library.get(table) {
            Ok(table) if tables_left > 0 => likeliest(library, &table.entries, tables_left - 1),
            _ => Icon::marker(Marker::Unknown),
        },
        Some(Placement::Key(name)) => Icon::keyed(Marker::Key, name),
        Some(Placement::Lever) => Icon::marker(Marker::Lever),
        Some(Placement::Prefab(_)) => Icon::of_variation("slot", '['),
        Some(Placement::Site) => Icon::marker(Marker::Trove),
        Some(Placement::Cache) => Icon::marker(Marker::Cache),
        Some(Placement::Start) => Icon::marker(Marker::Start),
        Some(Placement::Exit) => Icon::marker(Marker::Exit),
        Some(Placement::Portal(_)) => Icon::marker(Marker::Portal),
        Some(Placement::Nothing) | None => Icon::marker(Marker::Waypoint),
    }
}

/// The colour that a key's name speaks of, or else one that depends on the name alone.
fn key_colour(name: &str) -> Rgb {
    const COLOURS: [(&str, u32); 13] = [
        ("gold", 0xf0c040),
        ("silver", 0xd0d8e8),
        ("bronze", 0xc88848),
        ("iron", 0x8890a0),
        ("red", 0xe85050),
        ("green", 0x58c868),
        ("blue", 0x4890e8),
        ("yellow", 0xf0e858),
        ("purple", 0xb070f0),
        ("orange", 0xf09038),
        ("white", 0xf4f4f0),
        ("pink", 0xf088b8),
        ("small", 0x58d8c8),
    ];
    let name = name.to_lowercase();
    let mut words = name.split(|letter: char| !letter.is_alphabetic());
    let named = words.find_map(|word| COLOURS.iter().find(|&&(colour, _)| colour == word));
    let (_, colour) = named.unwrap_or_else(|| &COLOURS[Rng::new(0, &name).below(COLOURS.len())]);
    Rgb::hex(*colour)
}
