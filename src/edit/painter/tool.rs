//! The tools that the painter offers.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Point,
    Brush,
    Erase,
    Fill,
    Line,
    Rectangle,
    Ellipse,
    Scatter,
    Replace,
    Select,
    Wand,
    Pick,
}

impl Tool {
    pub const ALL: [Self; 12] = [
        Self::Point,
        Self::Brush,
        Self::Erase,
        Self::Fill,
        Self::Line,
        Self::Rectangle,
        Self::Ellipse,
        Self::Scatter,
        Self::Replace,
        Self::Select,
        Self::Wand,
        Self::Pick,
    ];

    pub fn label(self) -> &'static str {
        match self {
            Self::Point => "Select and link things",
            Self::Brush => "Brush",
            Self::Erase => "Erase",
            Self::Fill => "Fill",
            Self::Line => "Line",
            Self::Rectangle => "Rectangle",
            Self::Ellipse => "Ellipse",
            Self::Scatter => "Scatter",
            Self::Replace => "Replace all",
            Self::Select => "Select",
            Self::Wand => "Wand",
            Self::Pick => "Pick",
        }
    }

    /// Whether it lays down ink.
    pub fn paints(self) -> bool {
        !matches!(
            self,
            Self::Point | Self::Erase | Self::Select | Self::Wand | Self::Pick
        )
    }
}
