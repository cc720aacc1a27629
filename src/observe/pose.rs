//! Where a camera is and what it takes in.

use glam::{Vec2, Vec3};

use super::fit::{Affine, Fan};
use super::hooks::Rays;
use crate::interpret::PerLane;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// The middle pixel's origin, from which depths are measured.
    pub eye: Vec3,
    /// The way that rays move with the screen's x.
    pub right: Vec3,
    /// The middle pixel's direction, made square to `right`.
    pub forward: Vec3,
    pub up: Vec3,
    /// Half the view's size at the eye; zero for a pinhole.
    pub half_size: Vec2,
    /// How that grows with depth; zero for an orthographic camera.
    pub tangent: Vec2,
    /// The middle pixel's direction, scaled to one unit of depth.
    pub middle: Vec3,
}

impl Pose {
    pub fn fit(places: &PerLane<Vec2>, rays: &Rays) -> Option<Self> {
        // Rays that only see the sky may be done with before the origin is reached.
        let any = rays.with_origin.iter().next().unwrap_or(0);
        let origins =
            Affine::fit(places, rays.lanes.and(rays.with_origin), |lane| rays.origins[lane])
                .or_else(|| Affine::fit(places, rays.lanes, |_| rays.origins[any]))?;
        let (across, upward, middle) = match Fan::fit(places, rays.lanes, &rays.directions) {
            Some(Fan { matrix }) => (matrix.x_axis, matrix.y_axis, matrix.z_axis),
            None => {
                (Vec3::ZERO, Vec3::ZERO, rays.common_direction().filter(|_| origins.is_sheet())?)
            }
        };
        let sheet = if origins.is_sheet() {
            [origins.matrix.x_axis, origins.matrix.y_axis]
        } else {
            [Vec3::ZERO; 2]
        };
        let [x, y] = if across == Vec3::ZERO {
            sheet.map(|axis| axis.reject_from(middle))
        } else {
            [across, upward]
        };
        let right = x.try_normalize()?;
        let forward = middle.reject_from_normalized(right).try_normalize()?;
        let up = right.cross(forward) * right.cross(forward).dot(y).signum();
        let reach = middle.dot(forward);
        Some(Self {
            eye: origins.matrix.z_axis,
            right,
            forward,
            up,
            half_size: Vec2::new(sheet[0].dot(right), sheet[1].dot(up)),
            tangent: Vec2::new(across.dot(right), upward.dot(up)) / reach,
            middle: middle / reach,
        })
    }

    pub fn is_orthographic(&self) -> bool {
        self.tangent.x == 0.0
    }

    pub fn depth_of(&self, point: Vec3) -> f32 {
        (point - self.eye).dot(self.forward)
    }

    /// Half the view's size at a depth.
    pub fn half_size_at(&self, depth: f32) -> Vec2 {
        self.half_size + self.tangent * depth
    }

    /// The change of slope that moves the picture by about this share of its width.
    pub fn slope_for(&self, share: f32) -> f32 {
        2.0 * share * self.tangent.x.clamp(if self.half_size.x > 0.0 { 0.25 } else { 0.0 }, 1.2)
    }

    /// Whether two poses look the same way.
    pub fn faces_like(&self, other: &Self) -> bool {
        self.right.dot(other.right) > 0.95 && self.forward.dot(other.forward) > 0.95
    }
}
