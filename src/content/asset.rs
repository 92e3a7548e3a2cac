//! An asset of any kind: what one file of a project holds.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::field::{self, Reflect};
use super::{
    CustomField, FLOOR, FLOOR_GLYPH, Feature, HasKind, Id, ImportLegend, Kind, Machine, Palette,
    Party, Prefab, Preset, Rules, Sheet, Species, Sprite, Table, Template, Tile, WALL, WALL_GLYPH,
};
use crate::error::Result;

/// A type that is stored as a file of its own.
pub trait Stored: HasKind + Clone {
    /// What an asset holds, if it is of this type.
    fn of(asset: &Asset) -> Option<&Arc<Self>>;
}

/// Declares [`Asset`] from the type of each [`Kind`], which has the kind's name.
macro_rules! assets {
    ($($type:ident),*) => {
        /// An asset of any kind. A clone shares the original until one of them is changed.
        #[derive(Clone, Debug, Serialize, Deserialize)]
        pub enum Asset { $($type(Arc<$type>)),* }

        impl Asset {
            #[cfg(feature = "gui")]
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

            impl HasKind for $type {
                const KIND: Kind = Kind::$type;
            }

            impl Stored for $type {
                fn of(asset: &Asset) -> Option<&Arc<Self>> {
                    if let Asset::$type(inner) = asset { Some(inner) } else { None }
                }
            }
        )*
    };
}

assets! {
    Preset, Prefab, Tile, Machine, Species, Template, Feature, Table, Party, Rules, Palette,
    Sprite, Sheet, ImportLegend
}

impl Asset {
    /// Finishes an asset that was just read, and refuses one that no range could have caught.
    pub fn settle(&mut self) -> Result<()> {
        let fields = self.custom_fields();
        for (index, field) in fields.iter().enumerate() {
            field
                .check_declaration(&fields[..index])
                .map_err(|error| error.within(format!("field \"{}\"", field.name)))?;
        }
        match self {
            Self::Prefab(prefab) => Arc::make_mut(prefab).settle(),
            Self::Preset(preset) => Arc::make_mut(preset).settle(),
            _ => Ok(()),
        }
    }

    /// The prefab that it is, or those that are stored in it.
    pub fn prefabs(&self) -> Vec<&Prefab> {
        match self {
            Self::Prefab(prefab) => vec![prefab],
            Self::Preset(preset) => preset.own_prefabs(),
            _ => Vec::new(),
        }
    }

    #[cfg(feature = "gui")]
    pub fn prefabs_mut(&mut self) -> Vec<&mut Prefab> {
        match self {
            Self::Prefab(prefab) => vec![Arc::make_mut(prefab)],
            Self::Preset(preset) => Arc::make_mut(preset).own_prefabs_mut(),
            _ => Vec::new(),
        }
    }

    /// The fields that the designer has declared on it.
    pub fn custom_fields(&self) -> &[CustomField] {
        match self {
            Self::Preset(preset) => &preset.fields,
            Self::Prefab(prefab) => &prefab.fields,
            Self::Tile(tile) => &tile.fields,
            Self::Machine(machine) => &machine.fields,
            Self::Species(species) => &species.fields,
            Self::Feature(feature) => &feature.fields,
            _ => &[],
        }
    }

    /// `None` for a kind that can have none.
    #[cfg(feature = "gui")]
    pub fn custom_fields_mut(&mut self) -> Option<&mut Vec<CustomField>> {
        Some(match self {
            Self::Preset(preset) => &mut Arc::make_mut(preset).fields,
            Self::Prefab(prefab) => &mut Arc::make_mut(prefab).fields,
            Self::Tile(tile) => &mut Arc::make_mut(tile).fields,
            Self::Machine(machine) => &mut Arc::make_mut(machine).fields,
            Self::Species(species) => &mut Arc::make_mut(species).fields,
            Self::Feature(feature) => &mut Arc::make_mut(feature).fields,
            _ => return None,
        })
    }

    /// The character that prefabs hold it by, if it is a tile or a machine.
    pub fn glyph(&self) -> Option<char> {
        match self {
            Self::Tile(tile) => Some(tile.glyph),
            Self::Machine(machine) => Some(machine.glyph),
            _ => None,
        }
    }

    /// The other assets that this one names, each with the key that names it.
    pub fn references(&self) -> Vec<(String, Id)> {
        let mut found = Vec::new();
        field::names_in(self.clone().fields(), |key, kind, name| {
            found.push((key.to_owned(), Id::new(kind, &*name)))
        });
        found
    }

    pub fn refers_to(&self, id: &Id) -> bool {
        self.references().iter().any(|(_, named)| named == id)
    }
}

impl Id {
    /// The glyph that prefabs are filled with for this tile, if it is wall or floor.
    pub fn fixed_glyph(&self) -> Option<char> {
        match (self.kind, self.name.as_str()) {
            (Kind::Tile, WALL) => Some(WALL_GLYPH),
            (Kind::Tile, FLOOR) => Some(FLOOR_GLYPH),
            _ => None,
        }
    }

    /// Whether it is one of the two tiles that every map needs.
    pub fn is_wall_or_floor(&self) -> bool {
        self.fixed_glyph().is_some()
    }
}
