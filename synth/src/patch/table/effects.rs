use super::{process, table};
use crate::patch::build::{Arguments, Signal, Value};
use crate::patch::error::Result;
use crate::prelude::*;
use crate::processors::reverb::{LARGEST_ROOM, room_memory};

table! { a:
    "Effects with tails" {
        Function echo(delay: "s", feedback: ""), Shortest,
            "Repeats the sound, each time feedback times as loud",
            "sine(880) * 0.5 >> decay(0.1) >> echo(0.2, 0.5)"
            => process!(a, echo(a.delay()?, a.control()?));
        Function delay_by(delay: "s"), Shortest,
            "Makes the sound late",
            "sine(880) * 0.5 >> decay(0.1) >> mix([identity(), delay_by(0.25)])"
            => process!(a, delay_by(a.delay()?));
        Function flanger(hz: "Hz", depth: "", feedback: ""), Shortest,
            "The sweep of a jet; depth is from 0 to 1",
            "noise() * 0.4 >> decay(2) >> flanger(0.4, 1, 0.7)"
            => {
                a.reserve(0.012)?;
                process!(a, flanger(a.control()?, a.control()?, a.control()?))
            };
        Function chorus(hz: "Hz", depth: ""), Shortest,
            "Thickens a sound, in stereo; depth is from 0 to 1",
            "saw(220) * 0.5 >> decay(2) >> chorus(0.8, 0.5)"
            => {
                a.reserve(0.05)?;
                process!(a, chorus(a.control()?, a.control()?))
            };
        Function reverb(size: "m", decay: "s", wet: ""), Shortest,
            "A stereo room; wet is its share, from 0 to 1",
            "noise() * 0.5 >> decay(0.05) >> reverb(12, 1.5, 0.3)"
            => checked_reverb(a);
    }
    "Stereo" {
        Function pan(position: ""), Shortest,
            "Places a sound from -1 (left) to 1 (right)",
            "sine(440) >> pan(sine(1)) >> decay(2)"
            => process!(a, pan(a.control()?));
        Function width(amount: ""), Shortest,
            "0 is mono, 1 is unchanged, and more is wider",
            "saw(220) * 0.4 >> decay(1) >> chorus(1, 1) >> width(1.5)"
            => process!(a, width(a.control()?));
        Function mono(), Shortest,
            "The mean of the two sides",
            "saw(220) * 0.4 >> decay(1) >> chorus(1, 1) >> mono()"
            => process!(a, mono());
    }
}

fn checked_reverb<I: Signal>(a: &mut Arguments<'_, '_, I>) -> Result<Value<I>> {
    let size = a.number()?;
    if !(1.0..=LARGEST_ROOM).contains(&size) {
        return Err(a.fault(format!(
            "a reverb's size is from 1 to {LARGEST_ROOM} metres, to limit its memory"
        )));
    }
    a.reserve(room_memory(size))?;
    process!(a, reverb(size, a.control()?, a.control()?))
}
