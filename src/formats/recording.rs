//! A recording, in JSON: a run that can be replayed for a bug report, or resumed as a saved game.

use std::slice;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::map::{MapFile, ResultKind};
use super::world::WorldFile;
use super::write_failed;
use super::{as_text, json};
use crate::content::field::Version;
use crate::content::{Asset, Kind, Library, Preset, Rules, Stored as _};
use crate::error::{Error, Result, fail};
use crate::generate::Blueprint;
use crate::play::{Action, Game, Options, Part, READ_BY_PLAY, RULES_VERSION, Run, Setup};
use crate::random::Digest;

/// The kinds that travel with a recording: those that play reads, and palettes. Pictures do not.
fn carried_kinds() -> Vec<Kind> {
    [&READ_BY_PLAY[..], &[Kind::Palette]].concat()
}

#[derive(Serialize, Deserialize)]
struct RecordingFile {
    #[serde(with = "as_text")]
    kind: ResultKind,
    version: Version,
    rules_version: u32,
    preset: String,
    seed: String,
    options: Options,
    steps: Vec<Step>,
    /// The state that the steps start from, if that is not the map's beginning.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    resumed_from: Option<SavedState>,
    end: SavedState,
    definition: Arc<Preset>,
    /// A run on one map has that map. A journey has its world, and the definition of each place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    map: Option<MapFile>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    world: Option<WorldFile>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    definitions: Vec<Arc<Preset>>,
    content: Vec<CarriedAsset>,
    /// What was edited just before these steps, if anything was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    edit: Option<String>,
    /// The parts of the run before that edit, oldest first, each a recording with no earlier parts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    earlier: Vec<RecordingFile>,
}

/// An action, and the digest of the game after it.
#[derive(Serialize, Deserialize)]
struct Step {
    action: String,
    digest: String,
}

impl Step {
    fn parse(&self) -> Result<(Action, u64)> {
        let action = self.action.parse::<Action>()?;
        let Ok(digest) = self.digest.parse() else {
            fail!("\"{}\" is not a digest", self.digest)
        };
        Ok((action, digest))
    }
}

#[derive(Serialize, Deserialize)]
struct CarriedAsset {
    name: String,
    #[serde(rename = "thing")]
    asset: Asset,
}

/// A game's state. The checksum is of the text as stored, so it outlasts changes to the types.
#[derive(Serialize, Deserialize)]
struct SavedState {
    checksum: String,
    state: Value,
}

impl SavedState {
    /// The maps are summed too, since a state means nothing on others.
    fn checksum(state: &Value, game: &Game) -> String {
        let journey = game.journey_setup();
        let setups = match journey {
            Some(journey) => journey.maps.as_slice(),
            None => slice::from_ref(game.setup()),
        };
        let mut digest = Digest::default().of(state);
        for setup in setups {
            let map = format!("{} {}", setup.level.size(), setup.level.objects.len());
            digest = digest.with(map.as_bytes());
        }
        if let Some(journey) = journey {
            let links = journey.world_map.graph.links.len().to_string();
            digest = digest.with(links.as_bytes());
        }
        digest.0.to_string()
    }

    fn of(game: &Game) -> Result<Self> {
        let state = serde_json::to_value(game.state()).map_err(write_failed)?;
        Ok(Self {
            checksum: Self::checksum(&state, game),
            state,
        })
    }

    fn resume(&self, fresh: &Game) -> Result<Game> {
        if Self::checksum(&self.state, fresh) != self.checksum {
            fail!(
                "the saved state does not match its checksum, so the file has been changed or damaged"
            );
        }
        fresh
            .resume(&self.state)
            .map_err(|error| error.within("the saved state cannot be read"))
    }
}

/// The run up to its present.
pub fn write(run: &Run) -> Result<String> {
    let mut parts = run
        .parts()
        .iter()
        .map(file_of)
        .collect::<Result<Vec<_>>>()?;
    let Some(last) = parts.pop() else {
        fail!("no run has begun")
    };
    json::write(&RecordingFile {
        earlier: parts,
        ..last
    })
}

fn file_of(part: &Part<'_>) -> Result<RecordingFile> {
    let game = part.end;
    let setup = game.setup();
    let journey = game.journey_setup();
    let (blueprint, seed) = match journey {
        Some(journey) => (&journey.blueprint, journey.world_map.seed),
        None => (&setup.blueprint, setup.level.seed),
    };
    let steps = part.steps.iter().map(|played| Step {
        action: played.action.to_string(),
        digest: played.digest.to_string(),
    });
    let resumed_from = if part.is_resumed {
        Some(SavedState::of(part.beginning)?)
    } else {
        None
    };
    let mut file = RecordingFile {
        kind: ResultKind::Recording,
        version: Version,
        rules_version: RULES_VERSION,
        preset: blueprint.name.clone(),
        seed: seed.to_string(),
        options: game.options().clone(),
        steps: steps.collect(),
        resumed_from,
        end: SavedState::of(game)?,
        definition: blueprint.preset.clone(),
        map: None,
        world: None,
        definitions: Vec::new(),
        content: carried_assets(&blueprint.library),
        edit: part.edit.map(str::to_owned),
        earlier: Vec::new(),
    };
    if let Some(journey) = journey {
        let places = &journey.world_map.graph.places;
        file.world = Some(WorldFile::new(&journey.world_map));
        file.definitions = places.iter().map(|place| place.preset.clone()).collect();
    } else {
        file.map = Some(MapFile::new(&setup.level));
    }
    Ok(file)
}

fn carried_assets(library: &Library) -> Vec<CarriedAsset> {
    let kinds = carried_kinds();
    library
        .assets()
        .filter(|(id, _)| kinds.contains(&id.kind))
        .map(|(id, asset)| CarriedAsset {
            name: id.name,
            asset: asset.clone(),
        })
        .collect()
}

/// A recorded preset, held to the same checks as one in a file of its own.
fn settled(preset: Arc<Preset>) -> Result<Arc<Preset>> {
    let mut asset = Asset::Preset(preset);
    asset.settle().map_err(|error| error.within("definition"))?;
    Ok(Preset::of(&asset).cloned().unwrap_or_default())
}

/// A recording that has been read.
pub struct Recording {
    /// The part up to the first edit, and those after each.
    first: RecordedPart,
    later: Vec<RecordedPart>,
    rules_version: u32,
    /// The game where the recording ends, from its saved state.
    pub end: Game,
}

struct RecordedPart {
    /// The run before the part's first action.
    beginning: Run,
    edit: String,
    steps: Vec<(Action, u64)>,
    end: Game,
}

impl RecordedPart {
    fn read(file: RecordingFile, library: &Library) -> Result<Self> {
        let mut library = library.without(&carried_kinds());
        for CarriedAsset { name, mut asset } in file.content {
            let noun = asset.kind().noun();
            asset
                .settle()
                .map_err(|error| error.within(format!("{noun} \"{name}\"")))?;
            // Those rules had no such limit.
            if let (1, Asset::Rules(rules)) = (file.rules_version, &mut asset) {
                Arc::make_mut(rules).hunter_limit = Rules::ANY_HUNTERS;
            }
            library.insert(&name, asset);
        }
        let blueprint = Blueprint::new(&library, &file.preset, settled(file.definition)?);
        let fresh = if let Some(map) = file.map {
            let level = Arc::new(map.into_level(&library)?);
            Game::new(Setup::new(&blueprint, level, file.options)?)?
        } else if let Some(world) = file.world {
            let definitions = file.definitions.into_iter().map(settled);
            let definitions = definitions.collect::<Result<Vec<_>>>()?;
            let world_map = Arc::new(world.into_world_map(&library, &definitions)?);
            let mut options = file.options;
            options.arena_needs_no_key |= file.rules_version == 1;
            blueprint.play_world(world_map, options)?
        } else {
            fail!("the recording has neither a map nor a world")
        };
        let mut steps = Vec::new();
        for (index, step) in file.steps.iter().enumerate() {
            let name_step = |error: Error| error.within(format!("step {}", index + 1));
            steps.push(step.parse().map_err(name_step)?);
        }
        let end = file.end.resume(&fresh)?;
        let beginning = match file.resumed_from {
            Some(saved) => Run::resume(saved.resume(&fresh)?),
            None => Run::new(fresh),
        };
        Ok(Self {
            beginning,
            edit: file.edit.unwrap_or_default(),
            steps,
            end,
        })
    }

    fn replay(&self, run: &mut Run) -> Result<()> {
        run.replay(&self.steps)?;
        if run.game().digest() != self.end.digest() {
            fail!(
                "the replay drifts after turn {}: the actions do not lead to the saved state",
                run.game().turn()
            );
        }
        Ok(())
    }
}

impl Recording {
    /// The library lends its art, and nothing else.
    pub fn read(text: &str, library: &Library) -> Result<Self> {
        let mut file: RecordingFile = json::read(text)?;
        let rules_version = file.rules_version;
        let mut parts = Vec::new();
        for (number, earlier) in (1..).zip(std::mem::take(&mut file.earlier)) {
            let name_part = |error: Error| error.within(format!("earlier part {number}"));
            parts.push(RecordedPart::read(earlier, library).map_err(name_part)?);
        }
        let end = parts
            .push_mut(RecordedPart::read(file, library)?)
            .end
            .clone();
        Ok(Self {
            first: parts.remove(0),
            later: parts,
            rules_version,
            end,
        })
    }

    /// Plays it again from the beginning, checking every step.
    pub fn replay(&self) -> Result<Run> {
        self.replay_to_end()
            .map_err(|error| match self.rules_version {
                RULES_VERSION => error,
                other => error.within(format!(
                    "recorded under rules version {other}, and these are version {RULES_VERSION}"
                )),
            })
    }

    fn replay_to_end(&self) -> Result<Run> {
        let mut run = self.first.beginning.clone();
        self.first.replay(&mut run)?;
        for part in &self.later {
            run.edit(part.beginning.game().clone(), part.edit.clone());
            part.replay(&mut run)?;
        }
        Ok(run)
    }
}
