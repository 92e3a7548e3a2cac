//! Undo as snapshots, one to a gesture. Snapshots share whatever did not change.

/// One press of the pointer, or one visit to a text field. Its edits merge into one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gesture(u64);

impl Gesture {
    /// Starts the next one.
    pub fn advance(&mut self) -> Self {
        self.0 += 1;
        *self
    }
}

/// The states that a document has been in, and which of them it is in now.
#[derive(Clone, Debug)]
pub struct History<T> {
    /// Each state with the name of the edit that made it. Never empty.
    steps: Vec<(String, T)>,
    cursor: usize,
    /// The gesture that made the newest step, for as long as it may add to it.
    open_gesture: Option<Gesture>,
}

impl<T: PartialEq> History<T> {
    pub fn new(first: T) -> Self {
        Self {
            steps: vec![("Opened".to_owned(), first)],
            cursor: 0,
            open_gesture: None,
        }
    }

    pub fn present(&self) -> &T {
        &self.steps[self.cursor].1
    }

    /// Records an edit and says whether it changed anything.
    pub fn record(&mut self, label: &str, state: T, gesture: Gesture) -> bool {
        if state == *self.present() {
            return false;
        }
        let merges = self.open_gesture == Some(gesture) && self.steps[self.cursor].0 == label;
        let kept = if merges { self.cursor } else { self.cursor + 1 };
        self.steps.truncate(kept);
        // A drag that comes back to where it began leaves no step.
        let is_new = self.steps.last().is_none_or(|(_, before)| *before != state);
        if is_new {
            self.steps.push((label.to_owned(), state));
        }
        self.cursor = self.steps.len() - 1;
        self.open_gesture = is_new.then_some(gesture);
        true
    }

    /// The states before the present one, the latest first.
    pub fn earlier(&self) -> impl Iterator<Item = &T> {
        self.steps[..self.cursor]
            .iter()
            .rev()
            .map(|(_, state)| state)
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// The name of every step, oldest first.
    pub fn labels(&self) -> impl ExactSizeIterator<Item = &str> {
        self.steps.iter().map(|(label, _)| label.as_str())
    }

    pub fn seek(&mut self, step: usize) {
        self.cursor = step.min(self.steps.len() - 1);
        self.open_gesture = None;
    }

    /// Rewrites every state, as a rename has to so that undo does not bring the old name back.
    pub fn rewrite(&mut self, change: impl Fn(&mut T)) {
        for (_, state) in &mut self.steps {
            change(state);
        }
    }
}
