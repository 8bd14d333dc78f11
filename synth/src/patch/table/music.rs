use wirework::Time;

use super::table;
use crate::music::{MOST_OVERLAPS, Schedule, Tone, play};
use crate::patch::build::{Argument, Arguments, Recording, Signal, Value, taken};
use crate::patch::error::{Fault, Result};
use crate::patch::syntax::Span;
use crate::prelude::*;

macro_rules! sampled {
    ($arguments:ident, $player:ident) => {
        Ok(match $arguments.recording()? {
            Recording::Mono(sample) => Value::of($player(&sample, $arguments.control()?)),
            Recording::Stereo(sample) => Value::of($player(&sample, $arguments.control()?)),
        })
    };
}

table! { a:
    "Music" {
        Function pattern(bpm: "", steps_per_beat: "", score: "", instrument: ""), Unknown,
            "Plays a score; the instrument is a function of hz, or of hz and seconds",
            "pattern(120, 2, \"C4 E4 G4 . [C4 E4 G4] -\", |hz| pluck(hz, 1) * 0.5)"
            => checked_pattern(a, false);
        Function perform(bpm: "", steps_per_beat: "", score: "", instrument: ""), Unknown,
            "The same with slides and legato; the instrument is a function of hz, which is a wire, and may take seconds and velocity",
            "perform(120, 2, \"A2! - > A3 ~ G3\", |hz, length, velocity| saw(hz) * 0.4 >> ladder(900 * velocity, 0.5) >> decay(length))"
            => checked_pattern(a, true);
        Function note(name: ""), Shortest,
            "The frequency of a note's name",
            "sine(note(\"C#5\")) >> decay(1)"
            => a.pitch().map(Value::Number);
        Function db(decibels: "dB"), Shortest,
            "The gain of so many decibels",
            "noise() * db(-12) >> decay(1)"
            => Ok(Value::Number(db(a.number()?)));
    }
    "Samples" {
        Function play_sample(file: "", rate: ""), Unknown,
            "Plays a sound file once, at rate times its speed",
            "play_sample(\"hit.wav\", 1.5)"
            => sampled!(a, play_sample);
        Function loop_sample(file: "", rate: ""), Shortest,
            "Plays such a file over and over",
            "loop_sample(\"hit.wav\", 1) >> decay(2)"
            => sampled!(a, loop_sample);
    }
    "Imports" {
        Function sfxr(wave: "", hz: "Hz", duty: "", low: "Hz", damping: "Hz", high: "Hz", offset: "s"), Shortest,
            "The voice of sfxr: a square, saw, sine or noise, through its low-pass, high-pass and phaser",
            "sfxr(\"square\", exp_sweep(900, 200, 0.3), 0.25, 20000, 0, 0, 0.001) * 0.4 >> decay(0.3)"
            => Ok(Value::of(sfxr(wave(a.text()?)?, a.control()?, a.control()?, a.control()?, a.control()?, a.control()?, a.control()?)));
    }
}

fn wave((name, span): (&str, Span)) -> Result<SfxrWave> {
    match &*name.to_lowercase() {
        "square" => Ok(SfxrWave::Square),
        "saw" => Ok(SfxrWave::Saw),
        "sine" => Ok(SfxrWave::Sine),
        "noise" => Ok(SfxrWave::Noise),
        _ => Err(Fault::new(
            &span,
            "the waves are square, saw, sine and noise",
        )),
    }
}

fn checked_pattern<I: Signal>(a: &mut Arguments<'_, '_, I>, performed: bool) -> Result<Value<I>> {
    let (bpm, steps_per_beat, score) = (a.number()?, a.number()?, a.score()?);
    if bpm <= 0.0 || steps_per_beat <= 0.0 || bpm * steps_per_beat > 100_000.0 {
        return Err(a.fault("a pattern's tempo and steps to a beat are above 0, and make at most 100,000 steps a minute"));
    }
    if score.has_links() && !performed {
        let fault =
            a.fault("this score has a slide or legato, and a pattern's notes keep one pitch");
        return Err(fault.help("write `perform` in place of `pattern`"));
    }
    let schedule = if performed {
        Schedule::performance(bpm, steps_per_beat, &score)
    } else {
        Schedule::pattern(bpm, steps_per_beat, &score)
    };
    let arguments = |tone: &Tone| {
        let [hz, seconds, velocity] = [tone.hz, tone.seconds, tone.velocity].map(Argument::Number);
        if performed {
            vec![Argument::Pitch(tone.pitch()), seconds, velocity]
        } else {
            vec![hz, seconds]
        }
    };
    let sounds = a.instances(
        schedule
            .tones
            .iter()
            .map(|tone| (arguments(tone), tone.uses.min(MOST_OVERLAPS))),
    )?;
    a.note_last_start(schedule.last_start());
    let endless = sounds.iter().any(|sound| sound.lasts == Time::MAX);
    a.lasts_at_least = if endless { Time::MAX } else { schedule.length };
    Ok(
        if sounds
            .iter()
            .any(|sound| matches!(sound.value, Value::Stereo(_)))
        {
            Value::of(play(schedule, taken::<(), Stereo>(sounds)?))
        } else {
            Value::of(play(schedule, taken::<(), f32>(sounds)?))
        },
    )
}
