//! A recording, in JSON: a run that can be replayed for a bug report, or resumed as a saved game.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::map::{MapFile, from_json, to_json};
use super::world::WorldFile;
use super::write_failed;
use crate::content::field::Version;
use crate::content::{Asset, Kind, Library, Preset};
use crate::error::{Error, Result, fail};
use crate::generate::Blueprint;
use crate::play::{Action, Game, Options, RULES_VERSION, Run, Setup};
use crate::random::Digest;

/// The kinds that play reads. They travel with a recording; art does not.
const CARRIED: [Kind; 8] = [
    Kind::Tile,
    Kind::Machine,
    Kind::Species,
    Kind::Template,
    Kind::Feature,
    Kind::Party,
    Kind::Rules,
    Kind::Palette,
];

#[derive(Serialize, Deserialize)]
struct File {
    kind: String,
    version: Version,
    rules_version: u32,
    preset: String,
    seed: String,
    options: Options,
    steps: Vec<Step>,
    /// The state that the steps start from, if that is not the map's beginning.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    resumed_from: Option<Saved>,
    end: Saved,
    definition: Arc<Preset>,
    /// A run on one map has that map. A journey has its world, and the definition of each place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    map: Option<MapFile>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    world: Option<WorldFile>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    definitions: Vec<Arc<Preset>>,
    content: Vec<Carried>,
}

#[derive(Serialize, Deserialize)]
struct Step {
    action: String,
    digest: String,
}

#[derive(Serialize, Deserialize)]
struct Carried {
    name: String,
    #[serde(rename = "thing")]
    asset: Asset,
}

/// A game's state. The checksum is of the text as stored, so it outlasts changes to the types.
#[derive(Serialize, Deserialize)]
struct Saved {
    checksum: String,
    state: Value,
}

impl Saved {
    /// The maps are summed too, since a state means nothing on others.
    fn checksum(state: &Value, game: &Game) -> String {
        let setups = game
            .journey_setup()
            .map_or(std::slice::from_ref(game.setup()), |journey_setup| {
                &journey_setup.setups
            });
        let maps = setups
            .iter()
            .map(|setup| format!("{} {}", setup.level.size(), setup.level.objects.len()));
        let links = game
            .journey_setup()
            .map(|journey_setup| journey_setup.world_map.graph.links.len().to_string());
        maps.chain(links)
            .fold(Digest::default().of(state), |digest, part| {
                digest.with(part.as_bytes())
            })
            .0
            .to_string()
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
        let state = Deserialize::deserialize(&self.state)
            .map_err(|error| Error::new(format!("the saved state cannot be read: {error}")))?;
        fresh.resume(state)
    }
}

/// The run up to its present.
pub fn write(run: &Run) -> Result<String> {
    let (setup, journey_setup) = (run.game().setup(), run.game().journey_setup());
    let (blueprint, seed) = journey_setup
        .map_or((&setup.blueprint, setup.level.seed), |journey_setup| {
            (&journey_setup.blueprint, journey_setup.world_map.seed)
        });
    let carried = blueprint
        .library
        .assets()
        .filter(|(id, _)| CARRIED.contains(&id.kind));
    to_json(&File {
        kind: "recording".to_owned(),
        version: Version,
        rules_version: RULES_VERSION,
        preset: blueprint.name.clone(),
        seed: seed.to_string(),
        options: run.game().options().clone(),
        steps: run
            .past()
            .iter()
            .map(|played| Step {
                action: played.action.to_string(),
                digest: played.digest.to_string(),
            })
            .collect(),
        resumed_from: run
            .is_resumed()
            .then(|| Saved::of(run.beginning()))
            .transpose()?,
        end: Saved::of(run.game())?,
        definition: blueprint.preset.clone(),
        map: journey_setup
            .is_none()
            .then(|| MapFile::new(&setup.level, None)),
        world: journey_setup.map(|journey_setup| WorldFile::new(&journey_setup.world_map)),
        definitions: journey_setup
            .iter()
            .flat_map(|journey_setup| &journey_setup.world_map.graph.places)
            .map(|place| place.preset.clone())
            .collect(),
        content: carried
            .map(|(id, asset)| Carried {
                name: id.name,
                asset: asset.clone(),
            })
            .collect(),
    })
}

/// A recording that has been read.
pub struct Recording {
    /// The run before its first action.
    beginning: Run,
    steps: Vec<(Action, u64)>,
    rules_version: u32,
    /// The game where the recording ends, from its saved state.
    pub end: Game,
}

impl Recording {
    pub fn is_one(text: &str) -> bool {
        text.contains("\"rules_version\"")
    }

    /// The library lends its art, and nothing else.
    pub fn read(text: &str, library: &Library) -> Result<Self> {
        let file: File = from_json(text)?;
        let mut library = library.without(&CARRIED);
        file.content
            .into_iter()
            .for_each(|Carried { name, asset }| library.insert(&name, asset));
        let blueprint = Blueprint::new(&library, &file.preset, file.definition);
        let fresh = match (file.map, file.world) {
            (Some(map), _) => Game::new(Setup::new(
                &blueprint,
                Arc::new(map.into_level(&library)?),
                file.options,
            )?)?,
            (_, Some(world)) => blueprint.play_world(
                Arc::new(world.into_world_map(&library, &file.definitions)?),
                file.options,
            )?,
            (None, None) => fail!("the recording has neither a map nor a world"),
        };
        let read_step = |(number, step): (usize, &Step)| {
            let digest = step
                .digest
                .parse()
                .map_err(|_| Error::new(format!("\"{}\" is not a digest", step.digest)));
            step.action
                .parse::<Action>()
                .and_then(|action| Ok((action, digest?)))
                .map_err(|error| error.within(format!("step {number}")))
        };
        Ok(Self {
            steps: (1..)
                .zip(&file.steps)
                .map(read_step)
                .collect::<Result<_>>()?,
            rules_version: file.rules_version,
            end: file.end.resume(&fresh)?,
            beginning: match file.resumed_from {
                Some(saved) => Run::resume(saved.resume(&fresh)?),
                None => Run::new(fresh),
            },
        })
    }

    /// Plays it again from the beginning, checking every step.
    pub fn replay(&self) -> Result<Run> {
        let mut run = self.beginning.clone();
        let outcome = run.replay(&self.steps).and_then(|()| match run.game().digest() == self.end.digest() {
            true => Ok(run),
            false => {
                fail!("the replay drifts after turn {}: the actions do not lead to the saved state", run.game().turn())
            }
        });
        outcome.map_err(|error| match self.rules_version {
            RULES_VERSION => error,
            other => error.within(format!(
                "recorded under rules version {other}, and these are version {RULES_VERSION}"
            )),
        })
    }
}
