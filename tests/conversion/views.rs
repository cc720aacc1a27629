//! Converts, draws, and cuts quilts into views.

use quiltify::display::Layout;
use quiltify::render::{Moment, Picture, Settings, draw_frames};
use quiltify::{Conversion, Options, Shader, convert};

use crate::support::{load, repository};

pub const VIEW: [u32; 2] = [192, 108];

pub fn fixture(path: &str) -> Shader {
    load(&repository("fixtures").join(path))
}

/// The shader with some text replaced, which must be there.
pub fn edited(shader: &Shader, old: &str, new: &str) -> Shader {
    let mut shader = shader.clone();
    let tab = shader
        .tabs
        .iter_mut()
        .find(|tab| tab.code.contains(old))
        .unwrap_or_else(|| panic!("no {old:?}"));
    tab.code = tab.code.replacen(old, new, 1);
    shader
}

/// Three 16:9 views in a row.
pub fn three_views() -> Options {
    let layout = Layout {
        columns: 3,
        rows: 1,
        aspect: 16.0 / 9.0,
        width: 3 * VIEW[0],
        height: VIEW[1],
        view_cone: 40.0,
    };
    Options { layout, ..Options::default() }
}

pub fn converted(shader: &Shader, options: &Options) -> Conversion {
    convert(shader, options).unwrap_or_else(|refusal| panic!("{:#?}", refusal.diagnostic))
}

/// The third frame, by when buffers have filled.
pub fn draw(shader: &Shader, size: [u32; 2], time: f32, high_performance: bool) -> Picture {
    let moments = (0..3).map(|frame| Moment { frame, ..Moment::at(time) });
    draw_frames(shader, &Settings { high_performance, ..Settings::new(size) }, moments).unwrap()
}

pub fn draw_three(quilt: &Shader, time: f32, high_performance: bool) -> [Picture; 3] {
    let picture = draw(quilt, [3 * VIEW[0], VIEW[1]], time, high_performance);
    [0, 1, 2].map(|column| tile(&picture, VIEW, [column, 0]))
}

pub fn tile(quilt: &Picture, size: [u32; 2], [column, row]: [u32; 2]) -> Picture {
    let pixels = places(size).map(|[x, y]| quilt.at(column * size[0] + x, row * size[1] + y));
    Picture { size, pixels: pixels.collect() }
}

pub fn places(size: [u32; 2]) -> impl Iterator<Item = [u32; 2]> {
    (0..size[1]).flat_map(move |y| (0..size[0]).map(move |x| [x, y]))
}

/// The mean difference of a colour channel, as displayed.
pub fn difference(a: &Picture, b: &Picture) -> f32 {
    let channels = a.pixels.iter().zip(&b.pixels).flat_map(|(a, b)| a[..3].iter().zip(&b[..3]));
    channels.map(|(a, b)| (a.clamp(0.0, 1.0) - b.clamp(0.0, 1.0)).abs()).sum::<f32>()
        / (3 * a.pixels.len()) as f32
}

/// The pixels in which a colour channel is bright.
pub fn lit(picture: &Picture, channel: usize, threshold: f32) -> Vec<[u32; 2]> {
    places(picture.size).filter(|&[x, y]| picture.at(x, y)[channel] > threshold).collect()
}

/// Checks three views of the marker scene, whose red, green and blue balls stand in that order.
/// Returns how far each moves.
pub fn assert_light_field(views: &[Picture; 3], name: &str) -> [f32; 3] {
    let centre = |view: &Picture, channel| {
        let pixels = lit(view, channel, 0.3);
        assert!(pixels.len() > 10, "{name}: a ball is missing from a view");
        [0, 1].map(|axis| {
            pixels.iter().map(|pixel| pixel[axis] as f32).sum::<f32>() / pixels.len() as f32
        })
    };
    let moves = [0, 1, 2].map(|channel| {
        let [left, middle, right] = views.each_ref().map(|view| centre(view, channel));
        assert!((left[0] + right[0] - 2.0 * middle[0]).abs() < 4.0, "{name}: the views are uneven");
        assert!((right[1] - left[1]).abs() < 1.5, "{name}: a ball moves up or down");
        right[0] - left[0]
    });
    assert!(
        moves[0] + 2.0 < moves[1] && moves[1] + 2.0 < moves[2],
        "{name}: flat or inside out, {moves:?}"
    );
    assert!(moves[0] < 6.0 && moves[2] > -6.0, "{name}: the focus is outside the scene, {moves:?}");
    moves
}
