//! Zooms and pans so that the subject fits a display that is narrower than 16:9.
//!
//! The subject is what stands out from the sky and from the large planes, such as a floor or a
//! wall, or else from the picture's edges. A landscape or a tunnel has none, and is simply cropped.

use glam::{Mat3, Vec2, Vec3};

use super::glance::{Glance, Spot, quantile};
use crate::interpret::LANES;

/// Room to leave on each side, as a share of the subject's half width. The bezel hides some.
const MARGIN: f32 = 0.18;

/// The grid's columns can miss this much of the subject, even over many moments.
const UNSEEN: f32 = 0.04;

/// A plane that holds this share of the picture, and spans its width, is a backdrop.
const BACKDROP: f32 = 0.14;

/// What reaches this far on both sides is only the scenery, unless it is a group of objects.
const EDGE: f32 = 0.85;

/// In a scene that fills the screen, a figure must take this share of it to count as the subject.
const FIGURE: f32 = 0.06;

/// The share of the picture that an object must take to be followed from side to side.
const ROAMER: f32 = 0.09;

/// A wide figure is no mere clutter if it takes the first share of the picture, and sky the second.
const SILHOUETTE: [f32; 2] = [0.13, 0.3];

/// Of the grid of spots.
const ROWS: usize = 8;

/// The zoom, and the pan in view widths. `width` is the share of the 16:9 width shown at zoom 1.
pub fn fit(glances: &[Glance], width: f32) -> (f32, f32) {
    let span = (width < 0.99).then(|| span_of_subject(glances));
    let Some([left, right]) = span.flatten() else { return (1.0, 0.0) };
    let half = (right - left) / 2.0 * (1.0 + MARGIN);
    let middle = Some((left + right) / 2.0).filter(|middle| middle.abs() > 0.08).unwrap_or(0.0);
    let shown = half.max((right - middle).max(middle - left)).clamp(width, 1.0);
    (width / shown, middle.clamp(shown - 1.0, 1.0 - shown) / (2.0 * shown))
}

/// The left and right of what stands out from the sky and the planes, unless that is scenery.
fn span_of_subject(glances: &[Glance]) -> Option<[f32; 2]> {
    let mut moments: Vec<Vec<Spot>> = glances.iter().map(standing_out).collect();
    moments.retain(|spots| !spots.is_empty());
    let is_scenery = |spots: &&Vec<Spot>| {
        [-1.0, 1.0].iter().all(|side| spots.iter().any(|spot| spot.place.x * side > 0.7))
    };
    let scenery = moments.iter().filter(is_scenery).count();
    let objects = span(&moments, 1.0 / 60.0);
    let is_compact = |&[left, right]: &[f32; 2]| {
        (left >= -EDGE || right <= EDGE) && 2 * scenery <= moments.len()
    };
    let is_group = 3 * moments.len() >= 2 * glances.len() && stand_apart(&moments);
    // It reaches both sides in the course of the clip, but seldom at once.
    let roams = 4 * scenery < moments.len() && is_lasting(&moments, glances, ROAMER);
    objects
        .filter(|span| is_compact(span) || is_group)
        .or_else(|| span_of_figure(glances))
        .or(objects.filter(|_| roams))
}

/// Whether nearly every glance has spots, and they take this share of the picture.
fn is_lasting(moments: &[Vec<Spot>], glances: &[Glance], share: f32) -> bool {
    6 * moments.len() > 5 * glances.len()
        && moments.iter().flatten().count() as f32 > share * (LANES * moments.len()) as f32
}

/// Whether these are separate objects, with floor or sky below, above and between them.
fn stand_apart(moments: &[Vec<Spot>]) -> bool {
    let mut filled = [0; ROWS];
    for spot in moments.iter().flatten() {
        filled[(((spot.place.y + 1.0) / 2.0 * ROWS as f32) as usize).min(ROWS - 1)] += 1;
    }
    let shares = filled.map(|count| count as f32 / (moments.len() * LANES / ROWS) as f32);
    let fullest = shares.into_iter().fold(0.0, f32::max);
    (0.25..0.7).contains(&fullest) && shares[0].max(shares[ROWS - 1]) < 0.4 * fullest
}

/// The left and right of what keeps to the middle of the picture, in any kind of surroundings.
fn span_of_figure(glances: &[Glance]) -> Option<[f32; 2]> {
    let mut moments: Vec<Vec<Spot>> = glances.iter().map(figure).collect();
    let counts = |spots: &Vec<Spot>| spots.len() as f32 >= FIGURE * LANES as f32;
    moments.retain(counts);
    let [left, right] = span(&moments, 0.15).filter(|_| 3 * moments.len() >= 2 * glances.len())?;
    // Clutter stands out here and there all over; a figure is narrow, or else all of a piece.
    let is_solid = 2 * moments.iter().flatten().count() > LANES * moments.len();
    let spots = || glances.iter().flat_map(|glance| &glance.spots);
    let sky = spots().filter(|spot| !spot.is_seen()).count() as f32 / spots().count() as f32;
    let is_silhouette = is_lasting(&moments, glances, SILHOUETTE[0]) && sky > SILHOUETTE[1];
    span(&moments, 1.0 / 30.0).filter(|_| right - left < 0.95 || is_solid || is_silhouette)
}

/// From the left to the right of all but a share of the spots at each end.
fn span(moments: &[Vec<Spot>], strays: f32) -> Option<[f32; 2]> {
    let mut across: Vec<f32> = moments.iter().flatten().map(|spot| spot.place.x).collect();
    across.sort_by(f32::total_cmp);
    let stray = (across.len() as f32 * strays) as usize;
    (across.len() >= 4).then(|| [across[stray] - UNSEEN, across[across.len() - 1 - stray] + UNSEEN])
}

/// The spots that are nearer, or far richer, than the picture's edges on both sides of them.
fn figure(glance: &Glance) -> Vec<Spot> {
    let stands_out = |spot: &&Spot| {
        let in_row = |edge: &&Spot| (edge.place.y - spot.place.y).abs() < 0.13;
        let mut edges =
            glance.spots.iter().filter(|edge| edge.place.x.abs() >= 0.75).filter(in_row);
        spot.is_seen()
            && (edges.clone().all(|edge| spot.depth < 0.8 * edge.depth)
                || edges.all(|edge| spot.detail > 0.5 && edge.detail < 0.05))
    };
    glance.spots.iter().filter(stands_out).copied().collect()
}

fn standing_out(glance: &Glance) -> Vec<Spot> {
    let mut rest: Vec<Spot> = glance.spots.iter().copied().filter(Spot::is_seen).collect();
    let is_orthographic = glance.pose.is_orthographic();
    // Across a plane, this is linear in the place on the screen.
    let level = |spot: &Spot| if is_orthographic { spot.depth } else { spot.depth.recip() };
    for _ in 0..5 {
        let plane = largest_plane(&rest, level);
        let spans = |side: f32| plane.iter().any(|&index| rest[index].place.x * side > 0.7);
        if (plane.len() as f32) < BACKDROP * glance.spots.len() as f32
            || !(spans(-1.0) || spans(1.0))
        {
            break;
        }
        plane.into_iter().rev().for_each(|index| _ = rest.remove(index));
    }
    // What lies far behind the nearest things is their background.
    let near = quantile(&rest, 0.2, |spot| (-2.0 * spot.place.length_squared()).exp());
    rest.retain(|spot| near.is_some_and(|near| spot.depth < 2.5 * near));
    rest
}

/// The positions, in order, of the most spots that share a plane.
fn largest_plane(spots: &[Spot], level: impl Fn(&Spot) -> f32) -> Vec<usize> {
    let homogeneous = |place: Vec2| place.extend(1.0);
    let through = |first: usize| {
        let corners = [first, first + 2, first + 9].map(|index| &spots[index % spots.len()]);
        let places =
            Mat3::from_cols_array_2d(&corners.map(|spot| homogeneous(spot.place).to_array()))
                .transpose();
        let plane = (places.determinant().abs() > 1e-3)
            .then(|| places.inverse() * Vec3::from_array(corners.map(&level)));
        let holds = |spot: &Spot| {
            plane.is_some_and(|plane| {
                (plane.dot(homogeneous(spot.place)) / level(spot) - 1.0).abs() < 0.04
            })
        };
        (0..spots.len()).filter(|&index| holds(&spots[index])).collect::<Vec<_>>()
    };
    (0..spots.len()).map(through).max_by_key(Vec::len).unwrap_or_default()
}
