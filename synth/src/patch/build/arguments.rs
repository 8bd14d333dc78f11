use std::any::Any;
use std::vec;

use wirework::{BoxWire, Time};

use super::value::Width;
use super::{Builder, Built, Signal, Value, no_value};
use crate::param::Control;
use crate::patch::error::{Fault, Result};
use crate::patch::signature::{Lasts, Signature};
use crate::patch::syntax::{Call, Expr, Span};
use crate::sample::{Decoder, MOST_SAMPLES};
use crate::{Sample, SampleError, Score, Stereo};

/// An entry of the table, which builds a call whose input is `I`.
pub type Build<I> = fn(&mut Arguments<'_, '_, I>) -> Result<Value<I>>;

type Lookup<I> = fn(&Signature) -> Build<I>;

/// Finds entries, for each kind of input.
pub struct Table(
    pub Lookup<()>,
    pub Lookup<f64>,
    pub Lookup<f32>,
    pub Lookup<Stereo>,
);

impl Table {
    fn entry<I: Signal>(&self, signature: &Signature) -> Build<I> {
        let lookups: [&dyn Any; 4] = [&self.0, &self.1, &self.2, &self.3];
        let lookup = lookups
            .into_iter()
            .find_map(|lookup| lookup.downcast_ref::<Lookup<I>>());
        lookup.expect("those are all the kinds of signal")(signature)
    }
}

/// The arguments of a call whose input is `I`, which its entry in the table takes in order.
/// A method's receiver comes first.
pub struct Arguments<'b, 'a, I: Signal> {
    builder: &'b mut Builder<'a>,
    call: &'a Call,
    receiver: Option<Built<I>>,
    rest: vec::IntoIter<&'a Expr>,
    /// Of each argument taken so far: how long it is sure to last, and its value if a number.
    taken: Vec<(Time, Option<f64>)>,
    /// How long the call is sure to last, where its entry has worked that out.
    pub lasts_at_least: Time,
    /// The delay memory in the receiver.
    pub receiver_memory: f64,
}

impl<'b, 'a, I: Signal> Arguments<'b, 'a, I> {
    /// Builds one call, or a run of calls to the same method as if it were one.
    pub(super) fn apply(
        builder: &'b mut Builder<'a>,
        receiver: Option<Built<I>>,
        calls: &'a [Call],
        receiver_memory: f64,
    ) -> Result<(Value<I>, Time)> {
        let rest = calls
            .iter()
            .flat_map(|call| &call.arguments)
            .collect::<Vec<_>>()
            .into_iter();
        let call = &calls[0];
        let mut arguments = Self {
            builder,
            call,
            receiver,
            rest,
            taken: Vec::new(),
            lasts_at_least: Time::ZERO,
            receiver_memory,
        };
        let value = arguments.builder.table.entry(call.signature)(&mut arguments)?;
        Ok((value, arguments.lasts()))
    }

    /// The next argument, which sees the call's input.
    pub fn wire(&mut self) -> Result<Built<I>> {
        match self.receiver.take() {
            Some(receiver) => Ok(self.note(receiver)),
            None => self.next(),
        }
    }

    /// All the arguments that are left.
    pub fn wires(&mut self) -> Result<Vec<Built<I>>> {
        (0..self.rest.len() + usize::from(self.receiver.is_some()))
            .map(|_| self.wire())
            .collect()
    }

    /// The next argument, as a parameter whose input is `J`.
    pub fn control<J: Signal>(&mut self) -> Result<Control<J>> {
        let Built { value, span, .. } = self.next()?;
        match value {
            Value::Number(number) => Ok(Control::Fixed(number)),
            Value::Stereo(_) => Err(Fault::new(&span, "a parameter is mono, and this is stereo")),
            wire => f32::take(wire)
                .map(Control::Moving)
                .ok_or_else(|| no_value(&span)),
        }
    }

    /// The next argument, which must be a plain number.
    pub fn number(&mut self) -> Result<f64> {
        let Built { value, span, .. } = self.next::<()>()?;
        match value.number() {
            Some(number) if number.is_nan() => {
                Err(Fault::new(&span, "this comes to NaN (not a number)"))
            }
            Some(number) => Ok(number),
            None => Err(Fault::new(
                &span,
                format!(
                    "`{}` needs a plain number here, not a wire",
                    self.call.signature.name()
                ),
            )),
        }
    }

    /// The next argument, which must be a whole number.
    pub fn count(&mut self) -> Result<usize> {
        match self.number()? {
            count if count >= 0.0 && count.fract() == 0.0 => Ok(count as usize),
            _ => Err(Fault::new(
                &self.call.span,
                "this needs a whole number, 0 or more",
            )),
        }
    }

    /// Gives a processor the call's input.
    pub fn process<T: Signal>(&self, processor: BoxWire<I::Frame, T>) -> Result<Value<I>> {
        I::feed(processor).map(T::wrap).ok_or_else(|| {
            let signature = self.call.signature;
            Fault::new(
                &self.call.span,
                format!(
                    "`{}` changes a sound, but none reaches it",
                    signature.name()
                ),
            )
            .help(format!(
                "put one before it, as in `{}`",
                signature.example()
            ))
        })
    }

    /// The next argument, which must be text, and where the text is.
    pub fn text(&mut self) -> Result<(&'a str, Span)> {
        let expr = self.next_expr();
        self.builder.text(expr)
    }

    /// The next argument, as the name of a sound file.
    pub fn recording(&mut self) -> Result<Recording> {
        let (name, span) = self.text()?;
        if let Some(known) = self.builder.samples.get(name) {
            return Ok(known.clone());
        }
        let path = (self.builder.find_sample)(name).map_err(|reason| Fault::new(&span, reason))?;
        let room = &mut self.builder.room_for_samples;
        let decoded = Decoder::open(&path).and_then(|file| file.whole(*room));
        let decoded = decoded.map_err(|error| match error {
            SampleError::TooLong => Fault::new(
                &span,
                format!("here the patch's files pass the limit of {MOST_SAMPLES} samples"),
            ),
            _ => Fault::new(&span, format!("cannot read the sample {path:?}: {error}")),
        })?;
        *room -= decoded.samples.len();
        let recording = match decoded.channels {
            1 => Recording::Mono(Sample::new(&decoded)),
            _ => Recording::Stereo(Sample::new(&decoded)),
        };
        Ok(self
            .builder
            .samples
            .entry(name)
            .or_insert(recording)
            .clone())
    }

    /// The next argument, as a score.
    pub fn score(&mut self) -> Result<Score> {
        let (text, span) = self.text()?;
        let score: Score = text.parse().map_err(|error: crate::ScoreError| {
            let place = error.span();
            Fault::new(
                &(span.start + place.start..span.start + place.end),
                error.to_string(),
            )
        })?;
        // A score of bar lines alone still takes time to read.
        let room = self
            .builder
            .room_for_notes
            .checked_sub(score.note_count().max(text.len() / 16));
        self.builder.room_for_notes = room.ok_or_else(|| {
            Fault::new(
                &span,
                format!(
                    "here the patch's scores pass the limit of {} notes",
                    Score::MAX_STEPS
                ),
            )
        })?;
        Ok(score)
    }

    /// The next argument, a function, built for each list of numbers and counted so many times.
    pub fn instances(
        &mut self,
        uses: impl Iterator<Item = ([f64; 2], usize)>,
    ) -> Result<Vec<Built<()>>> {
        let (function, builder) = (self.next_expr(), &mut *self.builder);
        uses.map(|(numbers, copies)| {
            let (nodes, memory) = (builder.nodes, builder.memory);
            let built = builder.instance(function, numbers)?;
            builder.count((builder.nodes - nodes) * copies, &function.span)?;
            builder.reserve(
                (builder.memory - memory) * (copies - 1) as f64,
                &function.span,
            )?;
            Ok(built)
        })
        .collect()
    }

    /// Accounts for delay lines of so many seconds of mono sound.
    pub fn reserve(&mut self, seconds: f64) -> Result<()> {
        self.builder.reserve(seconds, &self.call.span)
    }

    /// An error in the call as a whole.
    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::new(&self.call.span, message)
    }

    fn next_expr(&mut self) -> &'a Expr {
        self.rest.next().expect("the parser counted the arguments")
    }

    fn next<J: Signal>(&mut self) -> Result<Built<J>> {
        let expr = self.next_expr();
        let built = self.builder.build(expr)?;
        Ok(self.note(built))
    }

    fn note<J: Signal>(&mut self, built: Built<J>) -> Built<J> {
        self.taken.push((built.lasts, built.value.number()));
        built
    }

    fn lasts(&self) -> Time {
        let each = self.taken.iter().map(|&(lasts, _)| lasts);
        match self.call.signature.lasts() {
            Lasts::Shortest => each.fold(Time::MAX, Time::min),
            Lasts::Longest => each.fold(Time::ZERO, Time::max),
            Lasts::InTurn => each.fold(Time::ZERO, |sum, lasts| sum + lasts),
            Lasts::AsGiven => self.taken[0]
                .1
                .map_or(Time::ZERO, Time::from_secs)
                .clamp(Time::ZERO, each.fold(Time::MAX, Time::min)),
            Lasts::Repeating if self.taken[0].0 > Time::ZERO => Time::MAX,
            Lasts::Endless => Time::MAX,
            Lasts::Repeating | Lasts::Unknown => self.lasts_at_least,
        }
    }
}

/// A sample, with the channels of its file.
#[derive(Clone)]
pub enum Recording {
    Mono(Sample<f32>),
    Stereo(Sample<Stereo>),
}

/// A way to join wires that have the same output, whatever that is.
pub trait Join<I: Signal> {
    fn join<T: Signal>(self, wires: Vec<BoxWire<I, T>>) -> BoxWire<I, T>;

    /// Joins `arms` at the type of the widest.
    fn of(self, arms: Vec<Built<I>>) -> Result<Value<I>>
    where
        Self: Sized,
    {
        Ok(
            match arms
                .iter()
                .map(|arm| arm.value.width())
                .fold(Width::Event, Width::max)
            {
                Width::Event => Value::Event(self.join(taken(arms)?)),
                Width::Precise => Value::Precise(self.join(taken(arms)?)),
                Width::Mono => Value::Mono(self.join(taken(arms)?)),
                Width::Stereo => Value::Stereo(self.join(taken(arms)?)),
            },
        )
    }
}

/// Each as a wire of `T`.
pub fn taken<I: Signal, T: Signal>(arms: Vec<Built<I>>) -> Result<Vec<BoxWire<I, T>>> {
    arms.into_iter()
        .map(|arm| T::take(arm.value).ok_or_else(|| no_value(&arm.span)))
        .collect()
}
