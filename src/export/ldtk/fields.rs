//! The values of fields, each in the two forms that LDtk keeps: one for games, and one for its editor.

use serde::Serialize;
use serde_json::{Value, json};

use super::definitions::{FieldDefinition, FieldSource, TileRect};
use super::ids::Iids;
use crate::content::Rgb;
use crate::export::engine::EngineMap;
use crate::export::things::{Property, Thing};
use crate::level::FieldValue;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Field {
    #[serde(rename = "__identifier")]
    identifier: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__value")]
    value: Value,
    #[serde(rename = "__tile")]
    tile: Option<TileRect>,
    def_uid: usize,
    real_editor_values: Vec<Option<EditorValue>>,
}

#[derive(Serialize)]
#[serde(tag = "id", content = "params")]
enum EditorValue {
    #[serde(rename = "V_Bool")]
    Bool([bool; 1]),
    #[serde(rename = "V_Int")]
    Int([i32; 1]),
    #[serde(rename = "V_Float")]
    Float([f64; 1]),
    #[serde(rename = "V_String")]
    Text([String; 1]),
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct EntityRef {
    entity_iid: String,
    layer_iid: String,
    level_iid: String,
    world_iid: String,
}

/// One value in both forms.
type Item = (Value, EditorValue);

impl EntityRef {
    fn item(self) -> Item {
        (json!(self), EditorValue::Text([self.entity_iid]))
    }
}

impl Field {
    fn new(definition: &FieldDefinition, items: impl IntoIterator<Item = Item>) -> Self {
        let (mut values, editor_values): (Vec<_>, Vec<_>) = items
            .into_iter()
            .map(|(value, editor)| (value, Some(editor)))
            .unzip();
        Self {
            identifier: definition.identifier.clone(),
            kind: definition.display_kind.clone(),
            value: if definition.is_array {
                values.into()
            } else {
                values.pop().unwrap_or_default()
            },
            tile: None,
            def_uid: definition.uid,
            real_editor_values: editor_values,
        }
    }

    pub fn name(definition: &FieldDefinition, name: &str) -> Self {
        Self::new(
            definition,
            [(json!(name), EditorValue::Text([name.to_owned()]))],
        )
    }
}

/// Makes the fields of what is in one level.
pub struct FieldValues<'a> {
    pub iids: &'a Iids,
    pub world: &'a str,
}

impl FieldValues<'_> {
    pub fn reference(&self, thing: usize) -> EntityRef {
        EntityRef {
            entity_iid: self.iids.things[thing].clone(),
            layer_iid: self.iids.things_layer.clone(),
            level_iid: self.iids.level.clone(),
            world_iid: self.world.to_owned(),
        }
    }

    pub fn of_level(&self, definitions: &[FieldDefinition], map: &EngineMap) -> Vec<Field> {
        let fields = definitions
            .iter()
            .map(|definition| self.field(definition, &map.name, &map.fields));
        fields.collect()
    }

    pub fn of_thing(
        &self,
        definitions: &[FieldDefinition],
        thing: &Thing,
        picture: Option<TileRect>,
        mut arrival: Option<EntityRef>,
    ) -> Vec<Field> {
        let field = |definition: &FieldDefinition| match definition.source {
            FieldSource::Arrival => Field::new(definition, arrival.take().map(EntityRef::item)),
            FieldSource::Picture(tileset) => {
                // The field can name only one tile set. LDtk then shows the entity's usual picture.
                let picture = picture.filter(|picture| picture.tileset_uid == tileset);
                let item = |rect: TileRect| {
                    (
                        json!(rect),
                        EditorValue::Text([format!("{},{},{},{}", rect.x, rect.y, rect.w, rect.h)]),
                    )
                };
                Field {
                    tile: picture,
                    ..Field::new(definition, picture.map(item))
                }
            }
            _ => self.field(definition, &thing.name, &thing.properties),
        };
        definitions.iter().map(field).collect()
    }

    fn field(&self, definition: &FieldDefinition, name: &str, properties: &[Property]) -> Field {
        let FieldSource::Property(wanted, kind) = &definition.source else {
            return Field::name(definition, name);
        };
        let found = properties.iter().find(|property| {
            property.name == *wanted
                && property.kind == *kind
                && property.is_list() == definition.is_array
        });
        let items = found
            .into_iter()
            .flat_map(|property| property.value.items());
        Field::new(definition, items.filter_map(|item| self.item(item)))
    }

    fn item(&self, item: &FieldValue) -> Option<Item> {
        Some(match item {
            FieldValue::Bool(on) => (json!(on), EditorValue::Bool([*on])),
            FieldValue::Int(number) => (json!(number), EditorValue::Int([*number])),
            FieldValue::Float(number) => (json!(number), EditorValue::Float([*number])),
            // The editor reads these two escapes in text of several lines.
            FieldValue::Text(text) => (
                json!(text),
                EditorValue::Text([text.replace('\\', "\\\\").replace('\n', "\\n")]),
            ),
            &FieldValue::Colour([red, green, blue]) => (
                json!(Rgb([red, green, blue])),
                EditorValue::Int([i32::from_be_bytes([0, red, green, blue])]),
            ),
            FieldValue::Point(at) => {
                let at = (*at)?;
                (
                    json!({"cx": at.x, "cy": at.y}),
                    EditorValue::Text([format!("{},{}", at.x, at.y)]),
                )
            }
            FieldValue::Link(thing) => self.reference((*thing)?).item(),
            FieldValue::List(_) => return None,
        })
    }
}
