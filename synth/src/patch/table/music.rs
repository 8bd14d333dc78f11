use wirework::Time;

use super::table;
use crate::music::MOST_OVERLAPS;
use crate::patch::build::{Arguments, Recording, Signal, Value, taken};
use crate::patch::error::{Fault, Result};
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
            => checked_pattern(a);
        Function note(name: ""), Shortest,
            "The frequency of a note's name",
            "sine(note(\"C#5\")) >> decay(1)"
            => {
                let (name, span) = a.text()?;
                note(name).map(Value::Number).ok_or_else(|| Fault::new(&span, "this is not a note, such as C4, F#3 or Bb2"))
            };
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
}

fn checked_pattern<I: Signal>(a: &mut Arguments<'_, '_, I>) -> Result<Value<I>> {
    let (bpm, steps_per_beat, score) = (a.number()?, a.number()?, a.score()?);
    if bpm <= 0.0 || steps_per_beat <= 0.0 || bpm * steps_per_beat > 100_000.0 {
        return Err(a.fault("a pattern's tempo and steps to a beat are above 0, and make at most 100,000 steps a minute"));
    }
    let seconds = |steps| crate::music::seconds(bpm, steps_per_beat, steps);
    let uses = || {
        score
            .sounds()
            .map(|((hz, steps), count)| ([hz, seconds(steps)], count.min(MOST_OVERLAPS)))
    };
    let sounds = a.instances(uses())?;
    let endless = sounds.iter().any(|sound| sound.lasts == Time::MAX);
    a.lasts_at_least = if endless {
        Time::MAX
    } else {
        Time::from_secs(seconds(score.steps()))
    };
    let keys: Vec<_> = uses().map(|(key, _)| key).collect();
    let index = |hz, seconds| keys.partition_point(|key| *key < [hz, seconds]);
    Ok(
        if sounds
            .iter()
            .any(|sound| matches!(sound.value, Value::Stereo(_)))
        {
            let sounds = taken::<(), Stereo>(sounds)?;
            Value::of(pattern(bpm, steps_per_beat, &score, |hz, seconds| {
                sounds[index(hz, seconds)].clone()
            }))
        } else {
            let sounds = taken::<(), f32>(sounds)?;
            Value::of(pattern(bpm, steps_per_beat, &score, |hz, seconds| {
                sounds[index(hz, seconds)].clone()
            }))
        },
    )
}
