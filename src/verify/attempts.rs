//! Writes the quilt in one style after another, until it verifies under every switch.

use super::verify;
use crate::camera::{Camera, Variant};
use crate::diagnostic::{Code, Diagnostic};
use crate::front::token::Switches;
use crate::rewrite::{Plan, Style};
use crate::shader::{EditSet, Shader};

/// A side view this near its prediction cannot be bettered. One further off may be noisy, or may
/// have its ray moved twice.
const EXACT: f32 = 0.1;

/// A quilt that has passed.
struct Attempt {
    quilt: Shader,
    /// Of the shader as it stands, and then of its variants.
    misfits: Vec<f32>,
}

impl Attempt {
    fn worst(&self) -> f32 {
        self.misfits.iter().copied().fold(0.0, f32::max)
    }
}

/// Why an attempt failed, and in which variant, if not in the shader as it stands.
type Setback = (Option<usize>, Diagnostic);

/// The quilt, and a warning for each variant that had to be given up. `cameras` are the variants'.
pub fn write_verified<'a>(
    mut plan: Plan<'a>,
    variants: &'a [Variant],
    cameras: &'a [Result<Camera, Diagnostic>],
) -> Result<(Shader, Vec<Diagnostic>), Diagnostic> {
    let (mut usable, mut warnings) = (Vec::new(), Vec::new());
    for (variant, camera) in variants.iter().zip(cameras) {
        match camera {
            Ok(camera) => usable.push((variant, camera)),
            Err(error) => warnings.push(variant.unconverted(error.clone())?),
        }
    }
    loop {
        plan.variants = usable.iter().map(|&(variant, camera)| (&variant.studio, camera)).collect();
        let (culprit, error) = match try_styles(&plan, &usable) {
            Ok(attempt) if spoils_default(&mut plan, &attempt) => (None, moved_twice()),
            Ok(attempt) => return Ok((attempt.quilt, warnings)),
            Err(setback) => setback,
        };
        // A fault in the shader as it stands may still come from a variant's edits.
        let Some(culprit) = culprit.or(usable.len().checked_sub(1)) else { return Err(error) };
        warnings.push(usable.remove(culprit).0.unconverted(error)?);
    }
}

/// Whether the edits for the variants make the shader as it stands fit worse than it would alone.
fn spoils_default(plan: &mut Plan, attempt: &Attempt) -> bool {
    if attempt.misfits[0] < EXACT || plan.variants.is_empty() {
        return false;
    }
    plan.variants.clear();
    try_styles(plan, &[]).is_ok_and(|alone| alone.misfits[0] + EXACT < attempt.misfits[0])
}

fn moved_twice() -> Diagnostic {
    Diagnostic::error(
        Code::EditFailed,
        "its camera needs edits that would move the ray twice otherwise",
    )
}

fn try_styles(plan: &Plan, variants: &[(&Variant, &Camera)]) -> Result<Attempt, Setback> {
    let (mut written, mut passable, mut setbacks) = (Vec::new(), Vec::new(), Vec::new());
    for style in Style::all(variants.len()) {
        let edits = plan.write(style).map_err(|error| (None, error))?;
        let quilt = edits.apply(plan.shader);
        if written.contains(&quilt) {
            continue;
        }
        match verify_all(plan, &quilt, &edits, variants) {
            Ok(misfits) => passable.push(Attempt { quilt: quilt.clone(), misfits }),
            Err(setback) => setbacks.push(setback),
        }
        if passable.last().is_some_and(|attempt| attempt.worst() < EXACT) {
            break;
        }
        written.push(quilt);
    }
    if let Some(best) = passable.into_iter().min_by(|a, b| a.worst().total_cmp(&b.worst())) {
        return Ok(best);
    }
    // The attempt that got furthest says best which variant is in the way.
    let furthest = (0..setbacks.len()).rev().max_by_key(|&index| setbacks[index].0);
    Err(setbacks.swap_remove(furthest.unwrap_or(0)))
}

fn verify_all(
    plan: &Plan,
    quilt: &Shader,
    edits: &EditSet,
    variants: &[(&Variant, &Camera)],
) -> Result<Vec<f32>, Setback> {
    let own = verify(plan, quilt, &Switches::default(), plan.studio, plan.camera);
    let mut misfits = vec![own.map_err(|error| (None, error))?];
    for (index, (variant, camera)) in variants.iter().enumerate() {
        let negated = variant.switches.negated.iter().map(|&span| edits.moved(span)).collect();
        let switches = Switches { negated, ..variant.switches.clone() };
        let misfit = verify(plan, quilt, &switches, &variant.studio, camera);
        misfits.push(misfit.map_err(|error| (Some(index), error))?);
    }
    Ok(misfits)
}
