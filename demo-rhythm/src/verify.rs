use wirework_rhythm::{Mode, Recording, RecordingError, Song};

/// Judges a replay afresh, on whichever of the songs' charts it was made. If its result is what
/// it states, this gives the new recording.
pub fn verify(recording: &Recording, songs: &[Song]) -> Result<Recording, RecordingError> {
    let presses = || recording.presses().clone();
    let charts = songs.iter().flat_map(|song| &song.charts);
    let mut verdicts = charts.map(|chart| match &chart.mode {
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
