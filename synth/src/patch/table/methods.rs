use wirework::prelude::*;

use super::table;
use crate::patch::build::{
    Arguments, Built, Join, Signal, Total, Value, no_value, taken, with_wire,
};
use crate::patch::error::Result;
use crate::prelude::{SoundMethods, Stereo};

table! { a:
    "Joining and switching" {
        List mix(), Longest,
            "Adds sounds, and ends with the longest (+ ends with the shortest)",
            "mix([sine(440) >> decay(1), noise() >> decay(0.1)]) / 2"
            => a.terms(Total::Mix);
        List sum(), Shortest,
            "Adds sounds, as + does",
            "sum([sine(440), sine(550), sine(660)]) / 3 >> decay(1)"
            => a.terms(Total::Sum);
        Associative mix(b: ""), Longest,
            "The same as mix([a, b])",
            "(sine(440) >> decay(1)).mix(noise() >> decay(0.1)) / 2"
            => a.terms(Total::Mix);
        Associative then(b: ""), InTurn,
            "Plays a, and when that ends, b",
            "(sine(660) >> lasting(0.1)).then(sine(880) >> decay(0.4))"
            => Then.of(a.wires()?);
        Method then_at(time: "s", b: ""), Unknown,
            "Plays a, and b from the time on, while a rings out",
            "(pluck(220, 2).then_at(0.5, pluck(330, 2))) / 2"
            => then_at(a);
        Method feedback(gain: ""), Shortest,
            "Adds gain times the output of a, an effect, to its next input",
            "pluck(440, 0.3) * 0.5 >> mix([identity(), (delay_by(0.2) >> lowpass(1500, 0.7)).feedback(0.6)])"
            => looped(a);
        Associative or(b: ""), Longest,
            "Falls back on b whenever a inhibits",
            "(sine(440) >> decay(0.2)).or(0) >> lasting(1)"
            => Or.of(a.wires()?);
        Restarting forever(), Repeating,
            "Starts a afresh each time it ends",
            "(sine(880) >> decay(0.25)).forever() >> lasting(1)"
            => Ok(with_wire!(a.wire()?.value, wire => Value::of(wire.forever())));
        Restarting switch_on(trigger: "", b: ""), Unknown,
            "Plays a, and a fresh b each time the trigger produces",
            "constant(0).switch_on(periodically(0.25), noise() >> half_life(0.02)) >> lasting(1)"
            => {
                let (first, trigger, next) = (a.wire()?, a.wire()?, a.wire()?);
                let trigger = with_wire!(trigger.value, trigger => trigger.map(drop).boxed());
                SwitchOn(trigger).of(vec![first, next])
            };
        Restarting rearm(), Unknown,
            "Starts a afresh each time it has produced",
            "(after(0.01) >> noise()).rearm().hold(0) >> decay(1)"
            => Ok(with_wire!(a.wire()?.value, wire => Value::of(wire.rearm())));
        Method hold(initial: ""), Endless,
            "Repeats the last output while a inhibits; before any, initial",
            "(noise() >> periodically(0.002)).hold(0) >> decay(1)"
            => hold(a.wire()?, a.number()?);
        Method hold_last(), Repeating,
            "Repeats the last output while a inhibits",
            "sine((800 - time() * 2000 >> lasting(0.2)).hold_last()) >> decay(1)"
            => Ok(with_wire!(a.wire()?.value, wire => Value::of(wire.hold_last())));
        Method hold_for(duration: "s"), Shortest,
            "Repeats the last output, for up to the duration",
            "(periodically(0.2).hold_for(0.05) >> sine(880)).or(0) >> lasting(1)"
            => Ok(with_wire!(a.wire()?.value, wire => Value::of(wire.hold_for(a.number()?))));
        Method time_scaled(factor: ""), Unknown,
            "Runs a faster or slower, which changes its pitch too",
            "(sine(440) >> decay(1)).time_scaled(2)"
            => {
                let (wire, factor) = (a.wire()?, a.number()?);
                if factor > 0.0 {
                    // Shorter steps need longer delay lines.
                    a.reserve(a.receiver_memory / factor - a.receiver_memory)?;
                }
                Ok(with_wire!(wire.value, wire => Value::of(wire.time_scaled(factor))))
            };
    }
}

fn then_at<I: Signal>(a: &mut Arguments<'_, '_, I>) -> Result<Value<I>> {
    fn joined<I: Signal, F: Signal + crate::AudioFrame>(
        time: f64,
        both: Vec<Built<I>>,
    ) -> Result<Value<I>> {
        let mut both = taken::<I, F>(both)?;
        Ok(Value::of(both.remove(0).then_at(time, both.remove(0))))
    }
    let (first, time, next) = (a.wire()?, a.number()?, a.wire()?);
    a.lasts_at_least = first.lasts.max(Time::from_secs(time.max(0.0)) + next.lasts);
    if [&first, &next]
        .iter()
        .any(|part| matches!(part.value, Value::Stereo(_)))
    {
        joined::<I, Stereo>(time, vec![first, next])
    } else {
        joined::<I, f32>(time, vec![first, next])
    }
}

fn looped<I: Signal>(a: &mut Arguments<'_, '_, I>) -> Result<Value<I>> {
    let (Built { value, span, .. }, gain) = (a.wire()?, a.control()?);
    match value {
        Value::Stereo(effect) => a.process(I::as_processor(effect).feedback(gain)),
        mono => {
            let effect = f32::take(mono).ok_or_else(|| no_value(&span))?;
            a.process(I::as_processor(effect).feedback(gain))
        }
    }
}

fn hold<I: Signal>(Built { value, span, .. }: Built<I>, initial: f64) -> Result<Value<I>> {
    Ok(match value.into_wire() {
        Value::Precise(wire) => Value::of(wire.hold(initial)),
        Value::Mono(wire) => Value::of(wire.hold(initial as f32)),
        Value::Stereo(wire) => Value::of(wire.hold(wirework::Convert::convert(initial))),
        _ => return Err(no_value(&span)),
    })
}

/// Joins wires in pairs, and those in pairs, so that a long melody stays shallow.
fn balanced<W>(mut wires: Vec<W>, join: &impl Fn(W, W) -> W) -> W {
    if wires.len() == 1 {
        return wires.remove(0);
    }
    let second = wires.split_off(wires.len() / 2);
    join(balanced(wires, join), balanced(second, join))
}

struct Then;

impl<I: Signal> Join<I> for Then {
    fn join<T: Signal>(self, wires: Vec<BoxWire<I, T>>) -> BoxWire<I, T> {
        balanced(wires, &|first, second| first.then(second).boxed())
    }
}

struct Or;

impl<I: Signal> Join<I> for Or {
    fn join<T: Signal>(self, wires: Vec<BoxWire<I, T>>) -> BoxWire<I, T> {
        balanced(wires, &|first, second| first.or(second).boxed())
    }
}

struct SwitchOn<I: Signal>(BoxWire<I, ()>);

impl<I: Signal> Join<I> for SwitchOn<I> {
    fn join<T: Signal>(self, mut wires: Vec<BoxWire<I, T>>) -> BoxWire<I, T> {
        wires.remove(0).switch_on(self.0, wires.remove(0)).boxed()
    }
}
