//! The kinds of thing that a project holds, one to a file, and the names they go by.

use super::ImportLegend;
use super::Template;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::field::{self, Reflect, Shape};
use super::{
    Feature, Machine, Palette, Party, Prefab, Preset, Rules, Sheet, Species, Sprite, Table, Tile,
};
use crate::error::{Result, fail};

/// A type that is stored as a file of its own.
pub trait Stored: Sized + Clone {
    const KIND: Kind;
    fn of(asset: &Asset) -> Option<&Arc<Self>>;
}

macro_rules! assets {
    ($($type:ident, $noun:literal, $folder:literal;)*) => {
        /// A kind of thing. Names need only be unique within a kind.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum Kind { $($type),* }

        impl Kind {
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

        /// A thing of any kind. A clone shares the original until one of them is changed.
        #[derive(Clone, Debug, Serialize, Deserialize)]
        pub enum Asset { $($type(Arc<$type>)),* }

        impl Asset {
            pub fn new(kind: Kind) -> Self {
                match kind { $(Kind::$type => Self::$type(Arc::default())),* }
            }

            pub fn kind(&self) -> Kind {
                match self { $(Self::$type(_) => Kind::$type),* }
            }

            pub fn fields(&mut self) -> &mut dyn Reflect {
                match self { $(Self::$type(inner) => Arc::<$type>::make_mut(inner)),* }
            }

            /// Reads the bare record of a kind, without the variant around it.
            pub fn read<'de, D: Deserializer<'de>>(kind: Kind, from: D) -> Result<Self, D::Error> {
                match kind { $(Kind::$type => $type::deserialize(from).map(Self::from)),* }
            }

            /// Writes the bare record, without the variant around it.
            pub fn write<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                match self { $(Self::$type(inner) => inner.serialize(to)),* }
            }
        }

        impl PartialEq for Asset {
            fn eq(&self, other: &Self) -> bool {
                match (self, other) {
                    $((Self::$type(a), Self::$type(b)) => Arc::ptr_eq(a, b) || a == b,)*
                    _ => false,
                }
            }
        }

        $(
            impl From<$type> for Asset {
                fn from(inner: $type) -> Self {
                    Self::$type(Arc::new(inner))
                }
            }

            impl Stored for $type {
                const KIND: Kind = Kind::$type;

                fn of(asset: &Asset) -> Option<&Arc<Self>> {
                    if let Asset::$type(inner) = asset { Some(inner) } else { None }
                }
            }
        )*
    };
}

assets! {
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

impl Asset {
    /// Finishes a thing that was just read, and refuses one that no range could have caught.
    pub fn settle(&mut self) -> Result<()> {
        match self {
            Self::Prefab(prefab) => Arc::make_mut(prefab).settle(),
            _ => Ok(()),
        }
    }

    /// The other things that this one names, each with the key that names it.
    pub fn references(&self) -> Vec<(String, Id)> {
        let mut found = Vec::new();
        field::names_in(self.clone().fields(), |key, kind, name| {
            found.push((key.to_owned(), Id::new(kind, &*name)))
        });
        found
    }
}

/// Which thing is meant.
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
pub fn check_name(name: &str) -> Result<()> {
    if let Some(bad) = name
        .chars()
        .find(|&c| c.is_control() || r#"/\:*?"<>|"#.contains(c))
    {
        fail!("a name is also a file name, so it cannot hold {bad:?}");
    }
    if name.is_empty()
        || name.len() > 100
        || name.starts_with(['.', ' '])
        || name.ends_with(['.', ' '])
    {
        fail!("a name has 1 to 100 characters, and no dot or space at either end");
    }
    Ok(())
}

/// The name of a thing of a known kind, stored as a plain string.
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
}

impl<T: Stored> Ref<T> {
    pub fn id(&self) -> Id {
        Id::new(T::KIND, &self.name)
    }
}

impl<T: Stored + 'static> Reflect for Ref<T> {
    fn shape(&mut self) -> Shape<'_> {
        Shape::Name(T::KIND, &mut self.name)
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
