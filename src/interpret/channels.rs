//! Sampling: from coordinates to weighted texels.

use glam::{IVec3, Vec3, Vec3Swizzles, Vec4};

use super::lanes::{LANES, LaneSet, PerLane, shared_value};
use crate::front::ir::{ExprId, SamplerKind};

pub const CUBE_FACES: u32 = 6;

/// One read of a channel, in every active lane.
#[derive(Clone)]
pub struct Read {
    pub expr: ExprId,
    pub channel: u8,
    /// Whether `at` counts texels, as for `texelFetch`.
    pub in_texels: bool,
    pub at: PerLane<Vec3>,
    pub lanes: LaneSet,
}

/// Answers a pass's reads.
pub trait Texels {
    fn size(&self, channel: u8) -> [u32; 3];
    fn read(&mut self, read: &Read) -> PerLane<Vec4>;
}

/// Answers with black where the lanes read some channels at different places.
pub struct StateOnly<'a> {
    pub texels: &'a mut dyn Texels,
    pub channels: [bool; 4],
}

impl Texels for StateOnly<'_> {
    fn size(&self, channel: u8) -> [u32; 3] {
        self.texels.size(channel)
    }

    fn read(&mut self, read: &Read) -> PerLane<Vec4> {
        let is_picture = self.channels[usize::from(read.channel)]
            && shared_value(&read.at, read.lanes).is_none();
        if is_picture { [Vec4::ZERO; LANES] } else { self.texels.read(read) }
    }
}

/// How a channel turns coordinates into texels.
#[derive(Clone, Copy)]
pub struct Sampler {
    pub kind: SamplerKind,
    pub size: [u32; 3],
    pub nearest: bool,
    pub repeat: bool,
}

impl Sampler {
    /// Calls `each` with the texels that one lane of a read blends, and their weights.
    #[inline]
    pub fn footprint(&self, read: &Read, lane: usize, mut each: impl FnMut([u32; 3], f32)) {
        let (at, size) = (read.at[lane], glam::UVec3::from_array(self.size).as_ivec3());
        if read.in_texels {
            if at.cmpge(Vec3::ZERO).all() && at.cmplt(size.as_vec3()).all() {
                each(at.as_uvec3().to_array(), 1.0);
            }
            return;
        }
        let at = match self.kind {
            SamplerKind::Cube => face_coordinates(at),
            _ => at,
        };
        // Biased so that truncating floors, and rounded to 256ths of a texel as a GPU does.
        let inside = if self.repeat { at - at.floor() } else { at.clamp(Vec3::ZERO, Vec3::ONE) };
        let fixed =
            (inside * size.as_vec3() * 256.0 + if self.nearest { 256.0 } else { 128.5 }).as_ivec3();
        let low: IVec3 = (fixed >> 8_i32) - 1;
        let fraction = if self.nearest { IVec3::ZERO } else { fixed & 255 };
        let axis = |axis: usize| {
            let wrap = |texel: i32| match texel {
                ..0 if self.repeat => size[axis] - 1,
                _ if self.repeat && texel >= size[axis] => 0,
                _ => texel.clamp(0, size[axis] - 1),
            };
            let weight = fraction[axis] as f32 / 256.0;
            [(wrap(low[axis]) as u32, 1.0 - weight), (wrap(low[axis] + 1) as u32, weight)]
        };
        let layers = match self.kind {
            SamplerKind::Volume => axis(2),
            _ => [((at.z * size.z as f32) as u32, 1.0), (0, 0.0)],
        };
        let (columns, rows) = (axis(0), axis(1));
        for (z, depth) in layers.into_iter().filter(|layer| layer.1 > 0.0) {
            for (y, height) in rows.into_iter().filter(|row| row.1 > 0.0) {
                for (x, width) in columns.into_iter().filter(|column| column.1 > 0.0) {
                    each([x, y, z.min(self.size[2] - 1)], width * height * depth);
                }
            }
        }
    }
}

/// The axes of each face of a cubemap, in OpenGL's order: right, up, outward.
const FACES: [[Vec3; 3]; CUBE_FACES as usize] = [
    [Vec3::NEG_Z, Vec3::NEG_Y, Vec3::X],
    [Vec3::Z, Vec3::NEG_Y, Vec3::NEG_X],
    [Vec3::X, Vec3::Z, Vec3::Y],
    [Vec3::X, Vec3::NEG_Z, Vec3::NEG_Y],
    [Vec3::X, Vec3::NEG_Y, Vec3::Z],
    [Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z],
];

/// Where a direction meets the cube, with the face as the third coordinate.
fn face_coordinates(direction: Vec3) -> Vec3 {
    let axis = direction.abs().max_position();
    let face = 2 * axis + usize::from(direction[axis] < 0.0);
    let local = Vec3::from_array(FACES[face].map(|axis| axis.dot(direction)));
    (local.xy() / local.z * 0.5 + 0.5).extend((face as f32 + 0.5) / CUBE_FACES as f32)
}

pub fn cube_direction([x, y, face]: [u32; 3], side: u32) -> Vec3 {
    let [right, up, outward] = FACES[face as usize];
    let across = |texel: u32| (texel as f32 + 0.5) / side as f32 * 2.0 - 1.0;
    (outward + right * across(x) + up * across(y)).normalize()
}
