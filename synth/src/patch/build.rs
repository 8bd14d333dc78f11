//! Makes wires of a tree.
//!
//! As in Rust, a wire's type depends on its input, so an expression is built for the input that
//! reaches it, and a name is built afresh at each use.

mod arguments;
mod arithmetic;
mod functions;
mod value;

pub use arguments::{Arguments, Build, Join, Recording, Table, taken};
pub use arithmetic::{Total, total};
use std::collections::BTreeMap;
pub(crate) use value::with_wire;
pub use value::{Signal, Value};

use wirework::{BoxWire, Time};

use self::functions::Scope;

use super::error::{Fault, Result};
use super::finder::Find;
use super::limits::{MAX_DELAY, MAX_DEPTH, MAX_NODES};
use super::syntax::{Call, Expr, Kind, Operator, Span, Tree};

/// The patch's sound, which is mono or stereo, and a time for which that is sure to last.
pub fn sound(tree: &Tree, table: &Table, find_sample: &Find) -> Result<(Value<()>, Time)> {
    let (numbers, samples) = (Vec::new(), BTreeMap::new());
    let mut builder = Builder {
        tree,
        table,
        find_sample,
        numbers,
        samples,
        room_for_samples: crate::sample::MOST_SAMPLES,
        room_for_notes: crate::Score::MAX_STEPS,
        scope: None,
        nodes: 0,
        depth: 0,
        memory: 0.0,
    };
    for (_, binding) in &tree.bindings {
        let number = builder
            .is_number(binding)
            .then(|| builder.build::<()>(binding))
            .transpose()?;
        builder
            .numbers
            .push(number.and_then(|number| number.value.number()));
    }
    let Built { value, lasts, span } = builder.build(&tree.result)?;
    match value {
        Value::Stereo(_) => Ok((value, lasts)),
        _ => Ok((
            Value::Mono(f32::take(value).ok_or_else(|| no_value(&span))?),
            lasts,
        )),
    }
}

pub struct Built<I: Signal> {
    pub value: Value<I>,
    /// It is sure to produce for this long, if it is stepped from its start.
    pub lasts: Time,
    pub span: Span,
}

pub struct Builder<'a> {
    tree: &'a Tree,
    table: &'a Table,
    /// The bindings that are plain numbers, each worked out once.
    numbers: Vec<Option<f64>>,
    find_sample: &'a Find,
    /// Each file is read once.
    samples: BTreeMap<&'a str, Recording>,
    room_for_samples: usize,
    room_for_notes: usize,
    scope: Scope<'a>,
    /// Seconds of mono sound in delay lines.
    memory: f64,
    nodes: usize,
    depth: usize,
}

impl<'a> Builder<'a> {
    fn is_number(&self, expr: &Expr) -> bool {
        match &expr.kind {
            Kind::Number(_) => true,
            Kind::Name(index) => self.numbers[*index].is_some(),
            Kind::Negate(operand) => self.is_number(operand),
            Kind::Sum(first, rest) | Kind::Product(first, rest) => {
                self.is_number(first) && rest.iter().all(|(_, operand)| self.is_number(operand))
            }
            _ => false,
        }
    }

    fn build<I: Signal>(&mut self, expr: &'a Expr) -> Result<Built<I>> {
        self.count(1, &expr.span)?;
        // Products and methods wrap their first operand once for each that follows.
        let levels = match &expr.kind {
            Kind::Product(_, rest) if !self.is_number(expr) => rest.len(),
            Kind::Methods(_, calls) => calls.chunk_by(Call::joins).count(),
            _ => 1,
        };
        self.depth += levels;
        if self.depth > MAX_DEPTH {
            return Err(Fault::too_deep(&expr.span));
        }
        let (value, lasts) = self.build_kind(expr)?;
        self.depth -= levels;
        Ok(Built {
            value,
            lasts,
            span: expr.span.clone(),
        })
    }

    fn build_kind<I: Signal>(&mut self, expr: &'a Expr) -> Result<(Value<I>, Time)> {
        match &expr.kind {
            Kind::Number(number) => Ok((Value::Number(*number), Time::MAX)),
            Kind::Name(index) => match self.numbers[*index] {
                Some(number) => Ok((Value::Number(number), Time::MAX)),
                None => self
                    .within(None, |builder| {
                        builder.build(&builder.tree.bindings[*index].1)
                    })
                    .map(|built| (built.value, built.lasts)),
            },
            Kind::Parameter(_) | Kind::Apply(..) => self.substitute(expr),
            Kind::Text(..) => Err(Fault::new(
                &expr.span,
                "this is text, where a wire or a number is needed",
            )
            .help("a pitch is written `note(\"A4\")`")),
            Kind::Function(..) => Err(Fault::new(
                &expr.span,
                "this is a function, where a wire or a number is needed",
            )
            .help("call it with its arguments, as in `bass(110)`")),
            Kind::Call(call) => Arguments::apply(self, None, std::slice::from_ref(call), 0.0),
            Kind::Methods(receiver, calls) => {
                let (nodes_before, memory_before) = (self.nodes, self.memory);
                let mut built = self.build(receiver)?;
                for run in calls.chunk_by(Call::joins) {
                    let span = expr.span.start..run[run.len() - 1].span.end;
                    let (value, lasts) =
                        Arguments::apply(self, Some(built), run, self.memory - memory_before)?;
                    if run[0].signature.keeps_a_copy() {
                        self.count(self.nodes - nodes_before, &span)?;
                    }
                    built = Built { value, lasts, span };
                }
                Ok((built.value, built.lasts))
            }
            Kind::Negate(operand) => {
                let operand = self.build(operand)?;
                Ok((
                    arithmetic::negate(operand.value, &operand.span)?,
                    operand.lasts,
                ))
            }
            Kind::Product(first, rest) => self.operands(first, rest, arithmetic::product),
            Kind::Sum(first, rest) => self.operands(first, rest, arithmetic::sum),
            Kind::Chain(stages) => self.chain(stages),
        }
    }

    fn operands<I: Signal>(
        &mut self,
        first: &'a Expr,
        rest: &'a [(Operator, Expr)],
        combine: impl FnOnce(Built<I>, Vec<(Operator, Built<I>)>) -> Result<Value<I>>,
    ) -> Result<(Value<I>, Time)> {
        let first = self.build(first)?;
        let rest = rest
            .iter()
            .map(|(operator, operand)| Ok((*operator, self.build(operand)?)));
        let rest = rest.collect::<Result<Vec<_>>>()?;
        let lasts = rest
            .iter()
            .map(|(_, operand)| operand.lasts)
            .fold(first.lasts, Time::min);
        Ok((combine(first, rest)?, lasts))
    }

    /// `>>` associates, so a long chain may be split in halves, which keeps it shallow.
    fn chain<I: Signal>(&mut self, stages: &'a [Expr]) -> Result<(Value<I>, Time)> {
        if let [only] = stages {
            return self.build(only).map(|built| (built.value, built.lasts));
        }
        let (first, second) = stages.split_at(stages.len() / 2);
        self.depth += 1;
        let (first, first_lasts) = self.chain::<I>(first)?;
        let (both, lasts) = with_wire!(first, first => self.feed(first, second)?);
        self.depth -= 1;
        Ok((both, lasts.min(first_lasts)))
    }

    fn feed<I: Signal, M: Signal>(
        &mut self,
        first: BoxWire<I, M>,
        stages: &'a [Expr],
    ) -> Result<(Value<I>, Time)> {
        let (second, lasts) = self.chain::<M>(stages)?;
        Ok((
            with_wire!(second, second => Value::of(first >> second)),
            lasts,
        ))
    }

    /// Accounts for a delay line of so many seconds.
    fn reserve(&mut self, seconds: f64, span: &Span) -> Result<()> {
        self.memory += seconds;
        if self.memory > MAX_DELAY {
            let message = format!(
                "here the patch's echoes and reverbs pass the limit of {} seconds of memory",
                MAX_DELAY
            );
            return Err(Fault::new(span, message)
                .help("put one after a pattern or a mix, not one in each voice"));
        }
        Ok(())
    }

    fn count(&mut self, nodes: usize, span: &Span) -> Result<()> {
        self.nodes += nodes;
        if self.nodes > MAX_NODES {
            let fault = Fault::new(
                span,
                format!("the patch grows past {} wires here", MAX_NODES),
            );
            return Err(fault.help("each use of a name is a copy of its wire"));
        }
        Ok(())
    }
}

impl Call {
    /// Whether two calls in a row can be built as one, like `.then(a).then(b)`.
    fn joins(&self, next: &Self) -> bool {
        self.signature.associates() && std::ptr::eq(self.signature, next.signature)
    }
}

pub fn no_value(span: &Span) -> Fault {
    Fault::new(
        span,
        "this only keeps time: it has no sound or number to give",
    )
    .help("put one before it, as in `sine(440) >> lasting(1)`; for a rest, write `0 >> lasting(1)`")
}
