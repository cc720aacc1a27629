//! One value per pixel.

/// Pixels in a run. They form an 8 by 8 grid, row by row, which is what derivatives rely on.
pub const LANES: usize = 64;

pub type PerLane<T> = [T; LANES];

/// A register: the bits of one scalar in every lane. `true` is all ones.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Register(pub PerLane<u32>);

impl Register {
    #[inline]
    pub const fn splat(bits: u32) -> Self {
        Self([bits; LANES])
    }

    #[inline]
    pub fn float(&self, lane: usize) -> f32 {
        f32::from_bits(self.0[lane])
    }

    /// The lanes that hold `true`.
    pub fn lanes(&self) -> LaneSet {
        let half = |lanes: &[u32]| {
            lanes.iter().zip(0..32).fold(0, |set, (bits, lane)| set | bits & 1 << lane)
        };
        LaneSet(u64::from(half(&self.0[..32])) | u64::from(half(&self.0[32..])) << 32)
    }

    #[inline(always)]
    pub fn is_zero(&self) -> bool {
        self.0.iter().fold(0, |any, bits| any | bits) == 0
    }
}

/// Some of the lanes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LaneSet(pub u64);

impl LaneSet {
    pub const ALL: Self = Self(u64::MAX);

    #[inline]
    pub fn of(mut member: impl FnMut(usize) -> bool) -> Self {
        Self((0..LANES).fold(0, |set, lane| set | u64::from(member(lane)) << lane))
    }

    #[inline]
    pub fn filter(self, mut keep: impl FnMut(usize) -> bool) -> Self {
        Self(self.iter().fold(0, |set, lane| set | u64::from(keep(lane)) << lane))
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn contains(self, lane: usize) -> bool {
        self.0 >> lane & 1 == 1
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let lane = (rest != 0).then(|| rest.trailing_zeros() as usize);
            rest &= rest.wrapping_sub(1);
            lane
        })
    }
}

/// The value, if it is the same in all the lanes.
pub fn shared_value<T: Copy + PartialEq>(values: &PerLane<T>, lanes: LaneSet) -> Option<T> {
    let first = values[lanes.iter().next()?];
    lanes.iter().all(|lane| values[lane] == first).then_some(first)
}
