//! Makes wires of a tree.
//!
//! As in Rust, a wire's type depends on its input, so an expression is built for the input that
//! reaches it, and a name is built afresh at each use.

mod arguments;
mod arithmetic;
mod findings;
mod functions;
mod lists;
mod scores;
mod value;
mod warnings;

use std::collections::BTreeMap;
use std::path::PathBuf;

pub use arguments::{Arguments, Build, Join, Recording, Table, taken};
pub use arithmetic::{Total, total};
#[cfg(feature = "delivery")]
pub use findings::IsHeard;
pub use findings::{Findings, Request};
pub use functions::Argument;
pub(crate) use value::with_wire;
pub use value::{Signal, Value};
use wirework::{BoxWire, Time};

use self::functions::Scope;
use self::warnings::Checks;
use super::error::{Fault, Result};
use super::files::Files;
use super::finder::Finder;
use super::limits::{MAX_DELAY, MAX_DEPTH, MAX_NODES};
use super::syntax::{Call, Expr, Kind, Operator, Span, Tree};

/// The samples that have been read, by their paths.
pub type Recordings = BTreeMap<PathBuf, Recording>;

/// What a tree is built with.
pub struct Materials<'a> {
    pub table: &'a Table,
    pub files: &'a Files,
    pub finder: &'a Finder,
    pub recordings: &'a mut Recordings,
}

/// The patch's sound, which is mono or stereo.
pub fn sound<'a>(
    tree: &'a Tree,
    materials: Materials<'a>,
    request: Request,
) -> Result<(Built<()>, Findings)> {
    let mut builder = Builder {
        tree,
        materials,
        request,
        findings: Findings::default(),
        checks: Checks::default(),
        numbers: Vec::new(),
        room_for_notes: crate::Score::MAX_STEPS,
        scope: None,
        is_musical: false,
        draws: 0,
        nodes: 0,
        lookups: 0,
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
    let mut built = builder.build(&tree.result)?;
    if !matches!(built.value, Value::Stereo(_)) {
        built.value = Value::Mono(f32::take(built.value).ok_or_else(|| no_value(&built.span))?);
    }
    Ok((built, builder.findings))
}

pub struct Built<I: Signal> {
    pub value: Value<I>,
    /// It is sure to produce for this long, if it is stepped from its start.
    pub lasts: Time,
    pub span: Span,
}

pub struct Builder<'a> {
    tree: &'a Tree,
    materials: Materials<'a>,
    request: Request,
    findings: Findings,
    checks: Checks,
    /// The bindings that are plain numbers, each worked out once.
    numbers: Vec<Option<f64>>,
    room_for_notes: usize,
    scope: Scope<'a>,
    /// Whether this place goes to make a pitch or a time.
    is_musical: bool,
    /// How many `with_random`s are around this place.
    draws: usize,
    /// Seconds of mono sound in delay lines.
    memory: f64,
    nodes: usize,
    /// The work that has gone into functions, lists and scores.
    lookups: usize,
    depth: usize,
}

impl<'a> Builder<'a> {
    fn is_number(&self, expr: &Expr) -> bool {
        match &expr.kind {
            Kind::Number(_) | Kind::Note(_) => true,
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
            Kind::Number(number) | Kind::Note(number) => Ok(self.plain(*number, expr)),
            Kind::Name(index) => match self.numbers[*index] {
                Some(number) => Ok(self.plain(number, expr)),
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
            .help("a pitch is written `A4`, or `note(\"A4\")`")),
            Kind::List(_) | Kind::Range(..) => Err(lists::misplaced(&expr.span)),
            Kind::Methods(_, calls) if calls.iter().any(|call| !call.signature.is_wire()) => {
                Err(lists::misplaced(&expr.span))
            }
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
            Kind::Product(first, rest) => self.operands(first, rest, |_, first, rest| {
                arithmetic::product(first, rest)
            }),
            Kind::Sum(first, rest) => self.operands(first, rest, |builder, first, rest| {
                builder.check_sum(std::iter::once(&first).chain(rest.iter().map(|(_, term)| term)));
                arithmetic::sum(first, rest)
            }),
            Kind::Chain(stages) => self.chain(stages, true),
        }
    }

    fn operands<I: Signal>(
        &mut self,
        first: &'a Expr,
        rest: &'a [(Operator, Expr)],
        combine: impl FnOnce(&mut Self, Built<I>, Vec<(Operator, Built<I>)>) -> Result<Value<I>>,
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
        Ok((combine(self, first, rest)?, lasts))
    }

    /// `>>` associates, so a long chain may be split in halves, which keeps it shallow.
    fn chain<I: Signal>(&mut self, stages: &'a [Expr], leads: bool) -> Result<(Value<I>, Time)> {
        if let [only] = stages {
            let built = if leads {
                self.build(only)
            } else {
                self.build_fed(only)
            };
            return built.map(|built| (built.value, built.lasts));
        }
        let (first, second) = stages.split_at(stages.len() / 2);
        self.depth += 1;
        let (first, first_lasts) = self.chain::<I>(first, leads)?;
        let outer = self.checks.input_lasts;
        self.checks.input_lasts = first_lasts.min(self.checks.input_lasts::<I>());
        let (both, lasts) = with_wire!(first, first => self.feed(first, second)?);
        self.checks.input_lasts = outer;
        self.depth -= 1;
        Ok((both, lasts.min(first_lasts)))
    }

    fn feed<I: Signal, M: Signal>(
        &mut self,
        first: BoxWire<I, M>,
        stages: &'a [Expr],
    ) -> Result<(Value<I>, Time)> {
        let (second, lasts) = self.chain::<M>(stages, false)?;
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
    pub fn joins(&self, next: &Self) -> bool {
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
