//! How many lanes a chart has.

use super::steps::Steps;
use crate::lanes::Lanes;
use crate::song::{Edition, Fault};

/// StepMania's types of steps, by their numbers of lanes.
const STYLES: [(usize, &str); 10] = [
    (3, "dance-threepanel"),
    (
        4,
        "dance-single maniax-single techno-single4 kickbox-human kickbox-quadarm",
    ),
    (
        5,
        "pump-single ez2-single ez2-single-hard para para-single techno-single5 pnm-five",
    ),
    (
        6,
        "dance-solo pump-halfdouble bm-single5 bm-versus5 kickbox-insect",
    ),
    (7, "kb7-single ez2-real"),
    (
        8,
        "dance-double dance-couple dance-routine ds3ddx-single bm-single7 bm-versus7 \
        maniax-double techno-single8 techno-double4 kickbox-arachnid",
    ),
    (9, "pnm-nine"),
    (
        10,
        "pump-double pump-couple pump-routine ez2-double techno-double5",
    ),
    (12, "bm-double5"),
    (16, "bm-double7 techno-double8"),
];

/// What its type has. A type from another game has as many as its rows are wide.
pub fn lanes(steps: &Steps, edition: &Edition) -> Result<usize, Fault> {
    let style = steps.style.to_ascii_lowercase();
    if edition.choose(style == "lights-cabinet", false) {
        return Err(Fault::new(
            "it drives a cabinet's lights, and is not for playing",
        ));
    }
    let by_style = STYLES
        .into_iter()
        .find(|(_, names)| names.split(' ').any(|name| name == style))
        .map(|(count, _)| count);
    let by_rows = steps.rows.usual_width(edition);
    match edition.choose(by_style.or(by_rows), by_rows.or(by_style)) {
        Some(count) if count > Lanes::MAX => {
            Err(Fault::new(format!("it has over {} lanes", Lanes::MAX)))
        }
        count => Ok(count.unwrap_or(4)),
    }
}
