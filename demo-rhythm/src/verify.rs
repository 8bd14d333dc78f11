use wirework_rhythm::{Mode, Recording, RecordingError, Song};

/// Judges a replay afresh, on whichever of the songs' charts it was made, as it is read now or
/// as it was before a correction. If its result is what it states, this gives the new recording.
///
/// # Errors
///
/// If no song has its chart, or its result is not what it states.
pub fn verify(recording: &Recording, songs: &[Song]) -> Result<Recording, RecordingError> {
    let presses = || recording.presses().clone();
    let current = songs
        .iter()
        .flat_map(|song| &song.charts)
        .map(|chart| &chart.mode);
    let superseded = songs
        .iter()
        .flat_map(|song| &song.superseded)
        .map(|old| &old.mode);
    let mut verdicts = current.chain(superseded).map(|mode| match mode {
        Mode::Lanes(lanes) => recording
            .verify(lanes)
            .map(|_| Recording::new(lanes, presses())),
        Mode::Catch(catch) => recording
            .verify(catch)
            .map(|_| Recording::new(catch, presses())),
        _ => Err(RecordingError::OtherChart),
    });
    let other = Err(RecordingError::OtherChart);
    verdicts.find(|verdict| *verdict != other).unwrap_or(other)
}
