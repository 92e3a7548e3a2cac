//! What a call may ask for besides a preset and a seed.

use serde::Deserialize;
use serde_json::{Map, Value};
use undercroft::{Blueprint, Level, Project};

use crate::errors::Result;

const TILE_SIZE: u32 = 16;

/// A null counts as left out.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Options {
    /// Parameters by key, set in this order.
    set: Option<Map<String, Value>>,
    size: Option<(u64, u64)>,
    place: Option<String>,
    art: Option<bool>,
    tile_size: Option<u32>,
}

impl Options {
    pub fn parse(json: Option<&str>) -> Result<Self> {
        match json.map(str::trim) {
            None | Some("" | "null") => Ok(Self::default()),
            Some(json) if !json.starts_with('{') => {
                Err("options: they have to be a JSON object".into())
            }
            Some(json) => {
                Ok(serde_json::from_str(json).map_err(|error| format!("options: {error}"))?)
            }
        }
    }

    /// The map file, or a world's file.
    pub fn generate(&self, project: &Project, preset: &str, seed: u64) -> Result<String> {
        let blueprint = self.changed(project.blueprint(preset)?)?;
        let wants_art = self.art.unwrap_or(false);
        let map_file = |level: &Level| {
            let art = wants_art.then(|| project.art(level, self.tile_size.unwrap_or(TILE_SIZE)));
            Ok(level.to_json(art.transpose()?.as_ref())?)
        };
        match &self.place {
            Some(name) => map_file(blueprint.world(seed)?.place(name)?),
            None if !blueprint.is_world() => map_file(&blueprint.generate(seed)?),
            None if wants_art => {
                Err("options: art is for one map, so name a place of this world".into())
            }
            None => Ok(blueprint.world(seed)?.to_json()?),
        }
    }

    fn changed(&self, mut blueprint: Blueprint) -> Result<Blueprint> {
        if let Some((width, height)) = self.size {
            blueprint
                .resize(width, height)
                .map_err(|error| format!("options: size: {error}"))?;
        }
        if let Some(parameters) = &self.set {
            for (key, value) in parameters {
                blueprint
                    .set(key, &as_typed(value))
                    .map_err(|error| format!("options: set: {error}"))?;
            }
            blueprint.check_ranges()?;
        }
        Ok(blueprint)
    }
}

/// A value as it would be typed after `--set KEY=`.
fn as_typed(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => "off".to_owned(),
        Value::Array(items) => items.iter().map(as_typed).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}
