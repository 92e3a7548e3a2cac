//! The commands that work on the prefab being painted.

use std::sync::Arc;

use egui::ViewportCommand;

use super::app::App;
use super::command::Command;
use super::dialogs::Dialog;
use super::intent::Naming;
use crate::content::{Id, Kind, LayerId, Prefab};
use crate::edit::{Clip, Ink, Tool, things};
use crate::error::Result;
use crate::grid::{BitGrid, Pos, Size, Transform};

impl App {
    /// What the painter works on: the open prefab, or the layer that lies over the open map.
    pub(super) fn painted_prefab(&self) -> Option<Arc<Prefab>> {
        if let Some(map) = self.active_map() {
            return map.painted_layer(self.active_region(), self.workspace.revision());
        }
        let id = self.active_id().filter(|id| id.kind == Kind::Prefab)?;
        self.workspace.library().find::<Prefab>(&id.name).cloned()
    }

    pub(super) fn has_selection(&self) -> bool {
        self.painted_prefab()
            .is_some_and(|prefab| self.painter.selection(&prefab).is_some())
    }

    pub(super) fn has_selected_thing(&self) -> bool {
        let is_editable = self.painter.paintable()[LayerId::Script];
        is_editable
            && self
                .painted_prefab()
                .is_some_and(|prefab| self.painter.thing(&prefab).is_some())
    }

    pub(super) fn run_painter_command(&mut self, command: Command) -> Result<()> {
        let Some(prefab) = self.painted_prefab() else {
            return Ok(());
        };
        let id = self.tabs[self.active].source.document();
        let in_place = Pos::default();
        match command {
            Command::Tool(tool) => self.painter.choose_tool(tool),
            Command::Layer(layer) => {
                if !prefab.layers().any(|other| other == layer) {
                    self.commit(&id, "Add a layer", prefab.with_more_decoration().into());
                }
                self.painter.choose_layer(layer)
            }
            Command::Deselect => self.painter.cancel(),
            Command::SelectAll => {
                self.painter.tool = Tool::Select;
                let every_cell = !&BitGrid::new(prefab.size());
                self.painter.select(Some(every_cell));
            }
            Command::Copy => self.copy_selection(&prefab)?,
            Command::Cut => {
                self.copy_selection(&prefab)?;
                // What was cut keeps its references, so that links hold when it is pasted back.
                self.commit(&id, &command.label(), self.painter.cleared(&prefab).into());
            }
            Command::Clear => self.clear_selection(&id, &prefab),
            Command::TurnPrefab => self.turn_prefab(&id, &prefab, Transform::CLOCKWISE),
            Command::TurnPrefabBack => self.turn_prefab(&id, &prefab, Transform::ANTICLOCKWISE),
            Command::FlipPrefab => self.turn_prefab(&id, &prefab, Transform::FLIP_ACROSS),
            Command::Paste => {
                // Whatever is on the system's clipboard arrives as an event, and then takes over.
                self.jobs
                    .ctx
                    .send_viewport_cmd(ViewportCommand::RequestPaste);
                if let Some(clip) = &self.clipboard {
                    self.painter.choose(Ink::Stamp(clip.clone()));
                }
            }
            Command::KeepStamp => {
                let selected = self.selected_clip(&prefab)?;
                let clip = selected.or_else(|| self.painter.stamp().cloned());
                let naming = clip.map(|clip| Naming::Stamp(Box::new(clip)));
                self.dialog = naming.map(|naming| Dialog::naming(naming, &self.workspace));
            }
            Command::Resize => self.dialog = Some(Dialog::resize(id, prefab.size())),
            Command::Nudge(direction) => {
                self.rearrange(&id, &prefab, Transform::default(), direction.offset())?
            }
            Command::FlipAcross => {
                self.rearrange(&id, &prefab, Transform::FLIP_ACROSS, in_place)?
            }
            Command::FlipDown => self.rearrange(&id, &prefab, Transform::FLIP_DOWN, in_place)?,
            Command::Rotate => self.rearrange(&id, &prefab, Transform::CLOCKWISE, in_place)?,
            Command::RotateBack => {
                self.rearrange(&id, &prefab, Transform::ANTICLOCKWISE, in_place)?
            }
            _ => {}
        }
        Ok(())
    }

    fn selected_clip(&self, prefab: &Prefab) -> Result<Option<Clip>> {
        let Some(cells) = self.painter.selection(prefab) else {
            return Ok(None);
        };
        Ok(self.painter.copy(&self.with_map_cells(prefab, cells)?))
    }

    fn copy_selection(&mut self, prefab: &Prefab) -> Result<()> {
        if let Some(clip) = self.selected_clip(prefab)? {
            self.jobs.ctx.copy_text(clip.to_text());
            self.clipboard = Some(clip);
        }
        Ok(())
    }

    fn clear_selection(&mut self, id: &Id, prefab: &Prefab) {
        let cleared = if self.has_selection() {
            let mut cleared = self.painter.cleared(prefab);
            things::tidy(prefab, &mut cleared, None);
            cleared
        } else {
            let cleared = things::without(prefab, &self.painter.thing_cells(prefab));
            self.painter.select_thing(None);
            cleared
        };
        self.commit(id, &Command::Clear.label(), cleared.into());
    }

    fn turn_prefab(&mut self, id: &Id, prefab: &Prefab, transform: Transform) {
        self.painter.leave_prefab();
        let label = if transform.mirrored { "Flip" } else { "Rotate" };
        self.commit(id, label, prefab.transformed(transform).into());
    }

    /// Takes up text from the system's clipboard as a stamp.
    pub(super) fn paste_text(&mut self, text: &str) -> Result<()> {
        let clip = match &self.clipboard {
            // Our own text stands for the clip that it was made from, which has all its layers.
            Some(own) if own.to_text().lines().eq(text.lines()) => own.clone(),
            _ => Clip::from_text(text)?,
        };
        self.painter.choose(Ink::Stamp(clip));
        Ok(())
    }

    pub(super) fn resize_prefab(&mut self, id: &Id, size: Size, offset: Pos) {
        if let Some(prefab) = self.workspace.library().find::<Prefab>(&id.name) {
            let resized = prefab.reframed(size, offset);
            self.commit(id, "Resize", resized.into());
        }
    }

    /// Turns or moves the selection; with none, turns what is on the brush.
    fn rearrange(
        &mut self,
        id: &Id,
        prefab: &Prefab,
        transform: Transform,
        offset: Pos,
    ) -> Result<()> {
        let is_all = |cells: &BitGrid| cells.count() == prefab.size().area();
        if transform.size(prefab.size()) != prefab.size()
            && self.painter.selection(prefab).is_some_and(is_all)
        {
            self.turn_prefab(id, prefab, transform);
            self.painter
                .select(Some(!&BitGrid::new(transform.size(prefab.size()))));
        } else if self.painter.selection(prefab).is_some() {
            let change = self.painter.rearrange(prefab, transform, offset)?;
            self.commit(id, change.label, change.prefab.into());
        } else if !self.painter.turn_ink(transform) {
            self.dock.log(
                "There is nothing to turn: select some cells, or take up a stamp or a machine. Edit > Turn the whole prefab turns all of it."
                    .to_owned(),
            );
        }
        Ok(())
    }
}
