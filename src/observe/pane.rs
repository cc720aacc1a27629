//! One of the equal parts of a screen that is mirrored or tiled.

use glam::{UVec2, Vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pane {
    /// How many columns and rows the screen has.
    pub grid: UVec2,
    cell: UVec2,
}

impl Pane {
    pub const WHOLE: Self = Self { grid: UVec2::ONE, cell: UVec2::ZERO };

    /// A grid's panes, from the top right, which a mirror leaves as it is.
    pub fn all(grid: UVec2) -> impl Iterator<Item = Self> {
        (0..grid.element_product())
            .rev()
            .map(move |index| Self { grid, cell: UVec2::new(index % grid.x, index / grid.x) })
    }

    /// The pixel that lies in this pane as the given one does in the whole screen.
    pub fn locate(self, pixel: Vec2, resolution: Vec2) -> Vec2 {
        (self.cell.as_vec2() * resolution + pixel) / self.grid.as_vec2()
    }
}
