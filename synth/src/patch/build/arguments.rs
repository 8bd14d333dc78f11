use std::any::Any;
use std::vec;

use wirework::{BoxWire, Time, Wire};

use super::value::Width;
use super::{Argument, Builder, Built, Materials, Signal, Total, Value, no_value};
use crate::drawn::MOST_DRAWS;
use crate::param::Control;
use crate::patch::error::{Fault, Result};
use crate::patch::signature::{Lasts, Signature};
use crate::patch::syntax::{Call, Expr, Span};
use crate::processors::delays::{LONGEST_ECHO, LONGEST_MOVING_ECHO};
use crate::processors::mono;
use crate::sample::{Decoder, MOST_SAMPLES};
use crate::{AudioFrame, Drawn, Sample, SampleError, Score, Stereo};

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
        let value = arguments.builder.materials.table.entry(call.signature)(&mut arguments)?;
        Ok((value, arguments.lasts()))
    }

    /// The next argument, which sees the call's input.
    pub fn wire(&mut self) -> Result<Built<I>> {
        match self.receiver.take() {
            Some(receiver) => Ok(self.note(receiver)),
            None => self.next(),
        }
    }

    /// All the arguments that are left. A list stands for its items.
    pub fn wires(&mut self) -> Result<Vec<Built<I>>> {
        let mut wires = Vec::from_iter(self.receiver.take().map(|receiver| self.note(receiver)));
        while let Some(expr) = self.rest.next() {
            let written = self.builder.written(expr);
            for item in self
                .builder
                .items(written.clone())?
                .unwrap_or_else(|| vec![written])
            {
                let built = self.builder.build_argument(item, &expr.span)?;
                wires.push(self.note(built));
            }
        }
        if wires.is_empty() {
            return Err(self.fault(format!(
                "`{}` needs at least one wire",
                self.call.signature.name()
            )));
        }
        Ok(wires)
    }

    /// The same, as what is to be added up.
    pub fn terms(&mut self, total: Total) -> Result<Value<I>> {
        let terms = self.wires()?;
        if matches!(total, Total::Sum) {
            self.builder.check_sum(terms.iter());
        }
        super::total(total, self.builder.solo(self.call, terms)?)
    }

    /// The next argument, as the delay of a line, whose memory is accounted for.
    pub fn delay(&mut self) -> Result<Control<()>> {
        let span = self.rest.as_slice()[0].span.clone();
        let delay = self.control()?;
        let seconds = match &delay {
            Control::Fixed(seconds) if *seconds > LONGEST_ECHO => {
                return Err(self.fault(format!(
                    "a delay is at most {LONGEST_ECHO} seconds, to limit its memory"
                )));
            }
            Control::Fixed(seconds) => seconds.max(0.0),
            Control::Moving(wire) => {
                self.builder.check_delay::<I>(wire, &span);
                LONGEST_MOVING_ECHO
            }
        };
        self.reserve(seconds * I::Frame::CHANNELS as f64)?;
        Ok(delay)
    }

    /// The next argument, as a sound that is only listened to.
    pub fn key(&mut self) -> Result<Control<()>> {
        let expr = self.next_expr();
        let Built { value, span, .. } = self.builder.build(expr)?;
        match value {
            Value::Stereo(wire) => Ok(Control::Moving((wire >> mono()).boxed())),
            value => control(value, &span),
        }
    }

    /// The next argument, as a parameter whose input is `J`.
    pub fn control<J: Signal>(&mut self) -> Result<Control<J>> {
        let Built { value, span, .. } = self.next()?;
        control(value, &span)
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
    pub fn process<T: Signal>(&mut self, processor: BoxWire<I::Frame, T>) -> Result<Value<I>> {
        self.builder.checks.hear::<I>();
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

    /// A wire that passes the call's input on.
    pub fn passing<T: Signal>(&mut self, wire: Wire![I => T]) -> Result<Value<I>> {
        self.builder.checks.hear::<I>();
        Ok(Value::of(wire))
    }

    /// The next argument, which must be text, and where the text is.
    pub fn text(&mut self) -> Result<(&'a str, Span)> {
        let expr = self.next_expr();
        self.builder.text(expr)
    }

    /// The next argument, as the name of a sound file.
    pub fn recording(&mut self) -> Result<Recording> {
        let (name, span) = self.text()?;
        let Materials {
            files,
            finder,
            recordings,
            ..
        } = &mut self.builder.materials;
        let path = finder
            .sample(&files.relative(name, &span))
            .map_err(|reason| Fault::new(&span, reason))?;
        if let Some(known) = recordings.get(&path) {
            return Ok(known.clone());
        }
        let room = MOST_SAMPLES - recordings.values().map(Recording::samples).sum::<usize>();
        let decoded = Decoder::open(&path).and_then(|file| file.whole(room));
        let decoded = decoded.map_err(|error| match error {
            SampleError::TooLong => Fault::new(
                &span,
                format!("here the patch's files pass the limit of {MOST_SAMPLES} samples"),
            ),
            _ => Fault::new(&span, format!("cannot read the sample {path:?}: {error}")),
        })?;
        let recording = match decoded.channels {
            1 => Recording::Mono(Sample::new(&decoded)),
            _ => Recording::Stereo(Sample::new(&decoded)),
        };
        Ok(recordings.entry(path).or_insert(recording).clone())
    }

    /// The next argument, as a score.
    pub fn score(&mut self) -> Result<Score> {
        let expr = self.next_expr();
        self.builder.score(expr)
    }

    pub fn note_last_start(&mut self, start: Option<Time>) {
        self.builder.findings.last_note = self.builder.findings.last_note.max(start);
    }

    /// The next argument, as a note's name.
    pub fn pitch(&mut self) -> Result<f64> {
        self.builder.findings.has_notes = true;
        let (name, span) = self.text()?;
        crate::music::note(name)
            .ok_or_else(|| Fault::new(&span, "this is not a note, such as C4, F#3 or Bb2"))
    }

    /// The next argument, a function, built for each list of arguments and counted so many times.
    /// It need not take them all.
    pub fn instances(
        &mut self,
        uses: impl Iterator<Item = (Vec<Argument<'a>>, usize)>,
    ) -> Result<Vec<Built<()>>> {
        let (expr, builder) = (self.next_expr(), &mut *self.builder);
        uses.map(|(arguments, copies)| {
            let (nodes, memory) = (builder.nodes, builder.memory);
            let body = builder.function(expr)?.called(arguments, true)?;
            let built = builder.build_argument(body, &expr.span)?;
            builder.count((builder.nodes - nodes) * copies, &expr.span)?;
            builder.reserve((builder.memory - memory) * (copies - 1) as f64, &expr.span)?;
            Ok(built)
        })
        .collect()
    }

    /// The next argument, a function, built for a number that is yet to be drawn.
    pub fn of_drawn(&mut self) -> Result<(Drawn, Value<I>)> {
        let (expr, drawn) = (self.next_expr(), Drawn(self.builder.draws));
        if drawn.0 == MOST_DRAWS {
            return Err(self.fault(format!("`with_random` nests at most {MOST_DRAWS} deep")));
        }
        let body = self
            .builder
            .function(expr)?
            .called(vec![Argument::Drawn(drawn)], false)?;
        self.builder.draws += 1;
        let built = self.builder.build_argument(body, &expr.span)?;
        self.builder.draws -= 1;
        Ok((drawn, self.note(built).value))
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
        let index = self.call.arguments.len().saturating_sub(self.rest.len());
        let (expr, is_musical) = (self.next_expr(), self.call.signature.is_musical(index));
        let built = self
            .builder
            .musically(is_musical, |builder| builder.build(expr))?;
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

fn control<J: Signal>(value: Value<J>, span: &Span) -> Result<Control<J>> {
    match value {
        Value::Number(number) => Ok(Control::Fixed(number)),
        Value::Stereo(_) => {
            Err(Fault::new(span, "a parameter is mono, and this is stereo").help("add `>> mono()`"))
        }
        wire => f32::take(wire)
            .map(Control::Moving)
            .ok_or_else(|| no_value(span)),
    }
}

/// A sample, with the channels of its file.
#[derive(Clone, Debug)]
pub enum Recording {
    Mono(Sample<f32>),
    Stereo(Sample<Stereo>),
}

impl Recording {
    fn samples(&self) -> usize {
        match self {
            Self::Mono(sample) => sample.samples(),
            Self::Stereo(sample) => sample.samples(),
        }
    }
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
