//! The commands that steer a generator: keeping, releasing, rerolling, and asking for more of the same.

use std::sync::Arc;

use super::app::App;
use super::command::Command;
use super::panes::MapPane;
use super::tab::Pane;
use crate::content::{Asset, Id, Kind, Layer, LayerId, Layout, Prefab, Preset, Ref, Region, Role};
use crate::edit::{Tool, steering};
use crate::error::{Result, fail};
use crate::grid::BitGrid;

impl App {
    pub(super) fn active_map(&self) -> Option<&MapPane> {
        match &self.tab()?.pane {
            Pane::Map(pane) => Some(pane),
            _ => None,
        }
    }

    pub(super) fn active_region(&self) -> Option<&Region> {
        let id = self
            .tab()?
            .source
            .id()
            .filter(|id| id.kind == Kind::Preset)?;
        self.workspace
            .library()
            .find::<Preset>(&id.name)?
            .map
            .region()
    }

    /// What an edit makes of a document. Painting on a preset's map changes its kept cells, if it can have any.
    pub(super) fn as_stored(&self, id: &Id, edit: Asset) -> Asset {
        let (Asset::Prefab(layer), Ok(Asset::Preset(preset))) =
            (&edit, self.workspace.library().asset(id))
        else {
            return edit;
        };
        let mut preset = Preset::clone(preset);
        if let Layout::Region(region) = &mut preset.map {
            steering::store_layer(
                region,
                layer,
                self.painter.ground.as_ref().unwrap_or(&Layer::default()),
            );
        }
        preset.into()
    }

    /// The painter's prefab with some cells taken from the map that it lies over, if it lies over one.
    pub(super) fn with_map_cells(&self, prefab: &Prefab, cells: &BitGrid) -> Result<Prefab> {
        match self.active_map().and_then(MapPane::shown) {
            Some((level, blueprint)) => steering::keep(prefab, cells, level, blueprint),
            None => Ok(prefab.clone()),
        }
    }

    pub(super) fn run_steering_command(&mut self, command: Command) -> Result<()> {
        if command == Command::Steer {
            if let Pane::Map(pane) = &mut self.tabs[self.active].pane {
                pane.is_steering = !pane.is_steering;
            }
            self.painter.leave_prefab();
            self.painter.choose_layer(LayerId::Terrain);
            self.painter.choose_tool(Tool::Select);
            return Ok(());
        }
        let Some(prefab) = self.painted_prefab() else {
            return Ok(());
        };
        let selection = self.painter.selection(&prefab).cloned();
        if command == Command::MoreLikeThis {
            return self.more_like_this(&prefab, selection);
        }
        let (Some(id), Some(cells)) = (self.active_id(), selection) else {
            return Ok(());
        };
        let (label, layer) = match command {
            Command::KeepCells => ("Keep", self.with_map_cells(&prefab, &cells)?),
            Command::ReleaseCells => ("Release", steering::release(&prefab, &cells)),
            _ => (
                "Keep the rest",
                steering::release(&self.with_map_cells(&prefab, &!&cells)?, &cells),
            ),
        };
        self.commit(&id, label, layer.into());
        let still_kept = self
            .active_region()
            .map(|region| steering::kept_cells(region, self.workspace.library()));
        if command != Command::KeepCells
            && let Some(at) = cells
                .iter()
                .find(|&cell| still_kept.as_ref().is_some_and(|kept| kept.get(cell)))
        {
            self.dock.log(format!("The cell at {at} is still kept by another piece. Move or remove that under Kept, in the preset's form."));
        }
        if command == Command::Reroll {
            self.set_seed(self.active_seed().wrapping_add(1));
        } else {
            self.painter.select(None);
        }
        Ok(())
    }

    /// Makes a sketch of some cells or of all, and a region that samples it, and opens both.
    fn more_like_this(&mut self, prefab: &Arc<Prefab>, cells: Option<BitGrid>) -> Result<()> {
        let (source, library) = (&self.tabs[self.active].source, self.workspace.library());
        let stem = source.name().replace('.', "-");
        let model = source.blueprint(library)?.preset;
        let region_name = self
            .workspace
            .free_name(Kind::Preset, &format!("more-{stem}"));
        if prefab.role == Role::Sketch && cells.is_none() {
            return self.create(
                &region_name,
                steering::region_like(&model, &stem).into(),
                false,
            );
        }
        let terrain = self.painter.ground.as_ref().unwrap_or(&prefab.terrain);
        let cells = cells.unwrap_or_else(|| !&BitGrid::new(prefab.size()));
        let Some(mut sketch) = steering::sketch_of(terrain, &cells, &model, library) else {
            fail!("nothing is selected")
        };
        sketch.preset = Some(Ref::to(&region_name));
        let sketch_name = self
            .workspace
            .free_name(Kind::Prefab, &format!("{stem}-sketch"));
        self.create(
            &region_name,
            steering::region_like(&model, &sketch_name).into(),
            false,
        )?;
        self.create(&sketch_name, sketch.into(), false)
    }
}
