//! The look of a place: its colours, and the layers of rules that dress it in a designer's own art.

use super::field::{SHARE, Style, choice, record, span};
use super::{FLOOR, Picture, Ref, Rgb, Sprite, Tile, TilingRule};

record! {
    /// The look of a place. With layers, its terrain is drawn by their rules and not by sprites.
    pub struct Palette stored [] {
        /// What lies beyond the walls, and wherever no picture falls.
        backdrop: Rgb = Rgb::hex(0x0e0c14), "Backdrop";
        /// The colour of mist.
        mist: Rgb = Rgb::hex(0xc9b8e8), "Mist";
        /// The tiles whose sprite or colour is different here.
        tiles: Vec<Swatch> = Vec::new(), "Tiles";
        /// With layers, a tile that no rule names and that has no picture keeps its sprite or glyph.
        sprites_for_rest: bool = false, "Sprites for the rest";
        /// Sets of tiles that a rule can test for as one.
        groups: Vec<TileGroup> = Vec::new(), "Groups";
        /// The pictures of the start, the exits and the other things that no file defines.
        markers: Vec<MarkerPicture> = Vec::new(), "Markers";
        /// Keys and locks are drawn without the initial of the key's name.
        plain_keys: bool = false, "No initials on keys";
        /// Layers of tiling rules, from the bottom up.
        layers: Vec<RuleLayer> = Vec::new(), "Layers", Style::Hidden;
    }

    pub struct Swatch {
        /// The tile to restyle.
        tile: Ref<Tile> = Ref::to(FLOOR), "Tile";
        /// Its sprite here. With none, it keeps its own.
        sprite: Option<Ref<Sprite>> = None, "Sprite";
        /// Its sprite here while it stands open. With none, it keeps its own.
        open_sprite: Option<Ref<Sprite>> = None, "Sprite when open";
        /// Its colour here.
        colour: Rgb = Rgb::hex(0x808080), "Colour";
    }

    pub struct TileGroup {
        /// What rules call it.
        name: String = "group".to_owned(), "Group's name";
        /// The tiles in it.
        tiles: Vec<Ref<Tile>> = Vec::new(), "Members";
    }

    pub struct MarkerPicture {
        /// The marker.
        marker: Marker = Marker::Start, "Marker", Style::Inline;
        /// Its picture here.
        picture: Option<Picture> = None, "Picture";
    }

    pub struct RuleLayer terse [name] {
        /// What the editor calls it.
        name: String = "layer".to_owned(), "Layer's name";
        /// It draws nothing.
        muted: bool = false, "Muted", Style::Hidden;
        /// It is drawn over creatures and things, as a tree top is.
        overhead: bool = false, "Overhead";
        /// How much it hides what is under it.
        opacity: f64 = 1.0, "Opacity", SHARE;
        /// How far its pictures are moved right, in their sheet's pixels, whichever way they are flipped.
        x: i32 = 0, "Offset across", span(-256, 256, "px");
        /// How far they are moved down.
        y: i32 = 0, "Offset down", span(-256, 256, "px");
        /// They are tried on each cell from the first, which is drawn on top.
        rules: Vec<TilingRule> = Vec::new(), "Rules", Style::Hidden;
    }
}

choice! {
    /// The icons that no file defines.
    #[derive(Copy, Eq, Hash)]
    pub enum Marker {
        /// Where the party begins.
        Start = "Start",
        /// A way out.
        Exit = "Exit",
        /// A garrison's way out.
        Access = "Access point",
        /// A garrison's entry, or an exit that has locked.
        LockedAccess = "Locked access point",
        /// A way to another place.
        Portal = "Portal",
        /// A town's shop.
        Shop = "Shop",
        /// A town's inn.
        Inn = "Inn",
        /// A plane's guarded treasure.
        Trove = "Trove",
        /// A plane's guardian site.
        Guardian = "Guardian",
        /// A key, or a chest that holds one.
        Key = "Key",
        /// A gate between places.
        Gate = "Gate",
        /// A machine that leads into a garrison.
        AccessMachine = "Access machine",
        /// The interplanar tower.
        Tower = "Tower",
        /// A trap that is known only as a trap.
        Trap = "Trap",
        /// Treasure that is known only as treasure.
        Treasure = "Treasure",
        /// A roll on the table of caches.
        Cache = "Cache",
        /// An event whose omen is unknown.
        Event = "Event",
        /// An event with a good omen.
        GoodEvent = "Good event",
        /// An event with a bad omen.
        BadEvent = "Bad event",
        /// An event with a neutral omen.
        NeutralEvent = "Neutral event",
        /// A hostile that sensors have found.
        Blip = "Blip",
        /// A script character that places nothing.
        Waypoint = "Waypoint",
        /// Something that the project does not define.
        Unknown = "Unknown",
        /// A lock on a door.
        Lock = "Lock",
        /// A lever.
        Lever = "Lever",
        /// A door or floor that a lever holds shut.
        Portcullis = "Portcullis",
        /// A door that is passed only upwards.
        OneWayNorth = "One way north",
        /// A door that is passed only to the right.
        OneWayEast = "One way east",
        /// A door that is passed only downwards.
        OneWaySouth = "One way south",
        /// A door that is passed only to the left.
        OneWayWest = "One way west",
    }
}

impl Marker {
    /// What its sprite, a tile sheet and a legend call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Exit => "exit",
            Self::Access => "access",
            Self::LockedAccess => "access-locked",
            Self::Portal => "portal",
            Self::Shop => "shop",
            Self::Inn => "inn",
            Self::Trove => "trove",
            Self::Guardian => "guardian",
            Self::Key => "key",
            Self::Gate => "gate",
            Self::AccessMachine => "access-machine",
            Self::Tower => "tower",
            Self::Trap => "trap",
            Self::Treasure => "treasure",
            Self::Cache => "cache",
            Self::Event => "event",
            Self::GoodEvent => "event-good",
            Self::BadEvent => "event-bad",
            Self::NeutralEvent => "event-neutral",
            Self::Blip => "blip",
            Self::Waypoint => "waypoint",
            Self::Unknown => "unknown",
            Self::Lock => "lock",
            Self::Lever => "lever",
            Self::Portcullis => "portcullis",
            Self::OneWayNorth => "one-way-north",
            Self::OneWayEast => "one-way-east",
            Self::OneWaySouth => "one-way-south",
            Self::OneWayWest => "one-way-west",
        }
    }

    #[cfg(feature = "authoring")]
    pub fn all() -> impl Iterator<Item = Self> {
        use super::field::Choice;

        (0..Self::default().variants().len()).map(|index| {
            let mut marker = Self::default();
            marker.choose(index);
            marker
        })
    }
}

impl Palette {
    /// Whether it draws terrain in the designer's own art.
    pub fn is_tiled(&self) -> bool {
        !self.layers.is_empty()
    }

    pub fn group(&self, name: &str) -> Option<&TileGroup> {
        self.groups.iter().find(|group| group.name == name)
    }

    pub fn rules(&self) -> impl Iterator<Item = &TilingRule> {
        self.layers.iter().flat_map(|layer| &layer.rules)
    }

    /// A seed that none of its rules has.
    #[cfg(feature = "gui")]
    pub fn free_seed(&self) -> i32 {
        let taken: std::collections::BTreeSet<i32> = self.rules().map(|rule| rule.seed).collect();
        (1..).find(|seed| !taken.contains(seed)).unwrap_or_default()
    }
}
