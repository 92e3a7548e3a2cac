//! How assets are named: their kinds, their ids, and typed references to them.

use std::fmt;
use std::marker::PhantomData;

use serde::{Deserialize, Serialize};

#[cfg(feature = "authoring")]
use crate::error::{Result, fail};

/// Declares [`Kind`] from each kind's type, its noun in messages, and its folder.
macro_rules! kinds {
    ($($type:ident, $noun:literal, $folder:literal;)*) => {
        /// A kind of asset. Names need only be unique within a kind.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum Kind { $($type),* }

        impl Kind {
            /// The kinds that stand on a map, each with a picture of its own.
            #[cfg(feature = "authoring")]
            pub const DRAWN: [Self; 4] = [Self::Tile, Self::Machine, Self::Species, Self::Feature];

            pub const ALL: &[Self] = &[$(Self::$type),*];

            /// The word that opens a file of this kind.
            pub fn tag(self) -> &'static str {
                match self { $(Self::$type => stringify!($type)),* }
            }

            pub fn noun(self) -> &'static str {
                match self { $(Self::$type => $noun),* }
            }

            /// Where in a project a new one is saved.
            pub fn folder(self) -> &'static str {
                match self { $(Self::$type => $folder),* }
            }
        }
    };
}

kinds! {
    Preset, "preset", "presets";
    Prefab, "prefab", "prefabs";
    Tile, "tile", "assets/tiles";
    Machine, "machine", "assets/machines";
    Species, "species", "assets/creatures";
    Template, "template", "assets/templates";
    Feature, "feature", "assets/features";
    Table, "table", "assets/tables";
    Party, "party", "assets/parties";
    Rules, "rule book", "assets/rules";
    Palette, "palette", "assets/palettes";
    Sprite, "sprite", "assets/art";
    Sheet, "tile sheet", "assets/sheets";
    ImportLegend, "legend", "assets/legends";
}

/// The type of one kind of asset.
pub trait HasKind {
    const KIND: Kind;
}

/// Which asset is meant.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Id {
    pub kind: Kind,
    pub name: String,
}

impl Id {
    pub fn new(kind: Kind, name: impl Into<String>) -> Self {
        Self {
            kind,
            name: name.into(),
        }
    }
}

/// Refuses a name that could not be a file's stem on every platform.
#[cfg(feature = "authoring")]
pub fn check_name(name: &str) -> Result<()> {
    let is_forbidden = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
    if let Some(bad) = name.chars().find(|&c| is_forbidden(c)) {
        fail!("a name is also a file name, so it cannot hold {bad:?}");
    }
    if name.is_empty()
        || name.len() > 100
        || name.starts_with(['.', ' '])
        || name.ends_with(['.', ' '])
    {
        fail!("a name has 1 to 100 characters, and no dot or space at either end");
    }
    if is_reserved_name(name) {
        fail!("a name is also a file name, and Windows keeps \"{name}\" for a device");
    }
    Ok(())
}

/// Whether Windows takes a file of this name for a device, which it does in any case and with any extension.
#[cfg(feature = "authoring")]
pub fn is_reserved_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default();
    let stem = stem.trim_end_matches(' ').to_ascii_lowercase();
    match stem.strip_suffix(|last: char| last.is_ascii_digit() || "¹²³".contains(last)) {
        Some(port) => matches!(port, "com" | "lpt"),
        None => matches!(
            stem.as_str(),
            "con" | "prn" | "aux" | "nul" | "conin$" | "conout$"
        ),
    }
}

/// The name of an asset of a known kind, stored as a plain string.
#[derive(Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub struct Ref<T> {
    name: String,
    #[serde(skip)]
    kind: PhantomData<fn() -> T>,
}

impl<T> Ref<T> {
    pub fn to(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            kind: PhantomData,
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn name_mut(&mut self) -> &mut String {
        &mut self.name
    }
}

impl<T: HasKind> Ref<T> {
    pub fn id(&self) -> Id {
        Id::new(T::KIND, &self.name)
    }
}

// Deriving these would demand the same traits of `T`.
impl<T> Default for Ref<T> {
    fn default() -> Self {
        Self::to("")
    }
}

impl<T> Clone for Ref<T> {
    fn clone(&self) -> Self {
        Self::to(&self.name)
    }
}

impl<T> PartialEq for Ref<T> {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl<T> fmt::Debug for Ref<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.name, f)
    }
}

impl<T> fmt::Display for Ref<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
