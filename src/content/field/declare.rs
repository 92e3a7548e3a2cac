//! The two macros that declare parameters.

/// Declares a struct whose fields are parameters.
///
/// Each field is `key: Type = default, "Label", style;`, where the style may be left out. Its doc
/// comment is its help. A struct that is a whole file says `stored [keys it must have]`, and gains
/// a `version`. Files may leave out any other field, so a released default must never change.
///
/// Only fields that are empty or off are left out when writing. A struct that says
/// `terse [keys it always writes]` leaves out every other field that has its default.
macro_rules! record {
    (@style) => { $crate::content::field::Style::Plain };
    (@style $style:expr) => { $style };
    ($(
        $(#[doc = $doc:literal])*
        pub struct $name:ident
        $(stored [$($required:ident),*])?
        $(terse [$($written:ident),*])? {$(
            $(#[doc = $help:literal])+
            $key:ident: $type:ty = $default:expr, $label:literal $(, $style:expr)?;
        )*}
    )*) => {$(
        $(#[doc = $doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $($(#[doc = $help])+ pub $key: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $default,)* }
            }
        }

        const _: () = {
            use $crate::content::field::{self, Field, Record, Reflect, Shape};

            impl Record for $name {
                const NAME: &'static str = stringify!($name);
                const KEYS: &'static [&'static str] = &[$(stringify!($key)),*];
                $(
                    const REQUIRED: &'static [&'static str] =
                        &["version" $(, stringify!($required))*];
                )?
                $(
                    const ALWAYS_WRITTEN: Option<&'static [&'static str]> =
                        Some(&[$(stringify!($written)),*]);
                )?
                const FIELDS: &'static [Field] = &[$(Field {
                    key: stringify!($key),
                    label: $label,
                    #[cfg(feature = "gui")]
                    help: concat!($($help),+).trim_ascii(),
                    style: record!(@style $($style)?),
                    #[cfg(feature = "gui")]
                    reset: |value| {
                        if let Some(value) = value.downcast_mut::<$type>() {
                            *value = $default;
                        }
                    },
                    #[cfg(feature = "gui")]
                    is_default: |value| value.downcast_ref::<$type>() == Some(&$default),
                }),*];

                fn read<'de, A: serde::de::MapAccess<'de>>(
                    &mut self,
                    field: &Field,
                    map: &mut A,
                ) -> Result<(), A::Error> {
                    match field.key {
                        $(stringify!($key) => field::read_into(&mut self.$key, field, map),)*
                        other => Err(serde::de::Error::unknown_field(other, Self::KEYS)),
                    }
                }

                fn values(&self) -> Vec<(&dyn erased_serde::Serialize, bool)> {
                    vec![$({
                        let default: $type = $default;
                        (&self.$key, self.$key == default)
                    }),*]
                }
            }

            impl Reflect for $name {
                fn shape(&mut self) -> Shape<'_> {
                    let values = [$(&mut self.$key as &mut dyn Reflect),*];
                    Shape::Record(Self::FIELDS.iter().zip(values).collect())
                }
            }

            impl serde::Serialize for $name {
                fn serialize<S: serde::Serializer>(
                    &self,
                    serializer: S,
                ) -> Result<S::Ok, S::Error> {
                    field::serialize(self, serializer)
                }
            }

            impl<'de> serde::Deserialize<'de> for $name {
                fn deserialize<D: serde::Deserializer<'de>>(
                    deserializer: D,
                ) -> Result<Self, D::Error> {
                    field::deserialize(deserializer)
                }
            }
        };
    )*};
}

/// Declares an enum that a designer picks from.
///
/// Each variant is `Name = "Label"` or `Name(Type) = "Label"`, and its doc comment is its help.
/// The first is the default.
macro_rules! choice {
    // These take the type only so that they can be repeated with an optional payload.
    (@any $type:ty) => { _ };
    (@bind $type:ty, $binding:ident) => { $binding };
    (@payload $type:ty, $binding:ident) => { Some($binding as &mut dyn Reflect) };
    (@payload) => { None };
    ($(
        $(#[$meta:meta])*
        pub enum $name:ident {$(
            $(#[doc = $help:literal])+
            $variant:ident $(($payload:ty))? = $label:literal,
        )+}
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $($(#[doc = $help])+ $variant $(($payload))?,)+
        }

        const _: () = {
            use $crate::content::field::{Choice, Reflect, Shape, Variant};

            const CONSTRUCTORS: &[fn() -> $name] =
                &[$(|| $name::$variant $((<$payload>::default()))?),+];

            impl Default for $name {
                fn default() -> Self {
                    CONSTRUCTORS[0]()
                }
            }

            impl Reflect for $name {
                fn shape(&mut self) -> Shape<'_> {
                    Shape::Choice(self)
                }
            }

            impl Choice for $name {
                fn variants(&self) -> &'static [Variant] {
                    const VARIANTS: &[Variant] = &[$(Variant {
                        name: stringify!($variant),
                        label: $label,
                        #[cfg(feature = "gui")]
                        help: concat!($($help),+).trim_ascii(),
                    }),+];
                    VARIANTS
                }

                fn index(&self) -> usize {
                    let is_variant =
                        [$(matches!(self, Self::$variant $((choice!(@any $payload)))?)),+];
                    is_variant.iter().position(|&found| found).unwrap_or(0)
                }

                fn choose(&mut self, index: usize) {
                    *self = CONSTRUCTORS[index]();
                }

                fn payload(&mut self) -> Option<&mut dyn Reflect> {
                    match self {$(
                        Self::$variant $((choice!(@bind $payload, inner)))? => {
                            choice!(@payload $($payload, inner)?)
                        }
                    )+}
                }
            }
        };
    )*};
}

pub(crate) use {choice, record};
