//! Slow work that the designer starts with a button, and may cancel.

use egui::{Button, ProgressBar, Ui};

use crate::error::Result;
use crate::gui::context::PaneContext;
use crate::gui::jobs::Task;
use crate::gui::theme;
use crate::progress::Progress;

/// The work under way, if there is any, and the last result.
pub struct LabTask<T> {
    running: Option<Task<T>>,
    result: Option<Result<T>>,
}

impl<T> Default for LabTask<T> {
    fn default() -> Self {
        Self {
            running: None,
            result: None,
        }
    }
}

impl<T: Send + 'static> LabTask<T> {
    /// Shows the button that starts it, or else its progress and the button that cancels it.
    /// `prepare` gathers the work's input, and is called only when it starts.
    pub fn controls<W>(
        &mut self,
        ui: &mut Ui,
        cx: &PaneContext<'_>,
        start_label: &str,
        prepare: impl FnOnce() -> W,
    ) where
        W: FnOnce(&Progress) -> Result<T> + Send + 'static,
    {
        if let Some(result) = self.running.as_ref().and_then(Task::finished) {
            self.running = None;
            self.result = Some(result);
        }
        if let Some(progress) = self.running.as_ref().map(Task::progress) {
            if ui.button("Cancel").clicked() {
                self.running = None;
            }
            ui.add(
                ProgressBar::new(progress)
                    .desired_width(120.0)
                    .show_percentage(),
            );
            ui.ctx().request_repaint_after_secs(0.1);
        } else if ui.add(Button::new(start_label).selected(true)).clicked() {
            self.running = Some(cx.jobs.spawn(prepare()));
        }
        if let Some(Err(error)) = &self.result {
            ui.colored_label(theme::colours(ui).error, error.to_string());
        }
    }

    pub fn value(&self) -> Option<&T> {
        self.result.as_ref()?.as_ref().ok()
    }
}
