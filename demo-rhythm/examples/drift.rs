//! Measures the song clock against the sound that comes out, in a real window:
//!
//! `scripts/with-desktop cargo run -p demo-rhythm --example drift [SECONDS]`
//!
//! The music is a click on each second. `parec` records it, and both the recording and the clock
//! are stamped by the system's clock. Stamps are only ever late, so the earliest nearby is used.

use std::error::Error;
use std::io::Read;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Instant;

use wirework::prelude::*;
use wirework_host::prelude::*;
use wirework_rhythm::prelude::*;

const RATE: f64 = 48_000.0;
/// The clicks that are averaged into one row.
const ROW: usize = 30;

/// Pairs of a time on the system's clock and a place in some sound, in seconds.
type Stamps = Vec<(f64, f64)>;

fn main() -> Result<(), Box<dyn Error>> {
    let seconds: f64 = std::env::args()
        .nth(1)
        .map_or(Ok(300.0), |text| text.parse())?;
    let (start, (sender, clock)) = (Instant::now(), mpsc::channel());
    let options = "-d out.monitor --rate=48000 --channels=1 --format=float32le --latency-msec=5";
    let mut recorder = Command::new("parec")
        .args(options.split(' '))
        .stdout(Stdio::piped())
        .spawn()?;
    let recording = recorder
        .stdout
        .take()
        .map(|pipe| thread::spawn(move || listen(pipe, start)));

    let click = (constant(0.8_f32) >> lasting_steps(8)).or(constant(0.0)) >> lasting(1.0);
    let music = Music::new(Sound::new(click.forever()));
    let controls = on(|input: &Input<()>| Controls::<Lanes>::new(input, |()| None));
    let begun = once()
        .map(|controls: Controls<_>| controls.with(Order::Calibrate(Bpm::default())))
        .then(identity());
    let game = (controls >> begun >> stage())
        .until(move |stage| stage.heard.time.as_secs() > seconds + 0.6)
        .map(move |stage| {
            sender
                .send((start.elapsed().as_secs_f64(), stage.heard.time.as_secs()))
                .ok();
            Frame::drawn(BLACK, |frame| {
                stage
                    .transport
                    .into_iter()
                    .for_each(|transport| frame.play_music(&music, transport, 1.0))
            })
        });
    let played = Window::new("Drift", vec2(320.0, 200.0))
        .sound_buffer(4096)
        .run(game);
    recorder.kill()?;
    recorder.wait()?;
    played?;

    let (clicks, recorded) = recording
        .and_then(|thread| thread.join().ok())
        .ok_or("nothing was recorded")?;
    let clock: Stamps = clock.try_iter().collect();
    // How far the clock was ahead of each click, when that was recorded.
    let lead = |(second, click): (usize, &f64)| {
        (time_of(&recorded, *click) - time_of(&clock, second as f64)) * 1000.0
    };
    let leads: Vec<_> = clicks.iter().enumerate().skip(1).map(lead).collect();
    let mean = |leads: &[f64]| leads.iter().sum::<f64>() / leads.len() as f64;
    let range = |leads: &[f64]| {
        leads
            .iter()
            .fold((f64::MAX, f64::MIN), |(least, most), lead| {
                (least.min(*lead), most.max(*lead))
            })
    };
    println!("| Seconds | Mean lead | Least | Most |\n|---|---|---|---|");
    for (row, leads) in leads.chunks(ROW).enumerate() {
        let (least, most) = range(leads);
        println!(
            "| {} to {} | {:.2} ms | {least:.2} | {most:.2} |",
            row * ROW + 1,
            row * ROW + leads.len(),
            mean(leads)
        );
    }
    let means: Vec<_> = leads.chunks(ROW).map(mean).collect();
    let ((least, most), (first, last)) = (
        range(&leads),
        means
            .first()
            .zip(means.last())
            .ok_or("no click was heard")?,
    );
    println!(
        "\nDrift from the first row to the last: {:.2} ms. All clicks lie within {:.2} ms.",
        last - first,
        most - least
    );
    Ok(())
}

/// Gives where each click is in the recording, and when each piece of that arrived.
fn listen(mut pipe: impl Read, start: Instant) -> (Vec<f64>, Stamps) {
    let (mut clicks, mut stamps, mut count, mut piece) = (Vec::new(), Vec::new(), 0.0, [0; 4 * 48]);
    while pipe.read_exact(&mut piece).is_ok() {
        for sample in piece.as_chunks().0 {
            if f32::from_le_bytes(*sample) > 0.3
                && clicks.last().is_none_or(|last| count / RATE > last + 0.5)
            {
                clicks.push(count / RATE);
            }
            count += 1.0;
        }
        stamps.push((start.elapsed().as_secs_f64(), count / RATE));
    }
    (clicks, stamps)
}

/// When a place was reached, by the earliest stamp in the quarter second after it.
fn time_of(stamps: &Stamps, place: f64) -> f64 {
    let nearby = stamps
        .iter()
        .filter(|(_, at)| (place..place + 0.25).contains(at));
    nearby
        .map(|(time, at)| time - (at - place))
        .fold(f64::NAN, f64::min)
}
