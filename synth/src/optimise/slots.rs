//! The blocks that a program's values are kept in.

use std::any::TypeId;

use wirework::{Block, Steps};

use crate::Stereo;

/// The types that a graph can carry, from the narrowest to the widest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Event,
    Precise,
    Mono,
    Stereo,
}

/// Evaluates `$body` with `$type` standing for the type of a [`Kind`].
macro_rules! with_kind {
    ($kind:expr, $type:ident => $body:expr) => {
        $crate::optimise::slots::with_kind!($kind, $type => $body, {
            type $type = ();
            $body
        })
    };
    ($kind:expr, $type:ident => $body:expr, $for_event:expr) => {
        match $kind {
            Kind::Event => $for_event,
            Kind::Precise => {
                type $type = f64;
                $body
            }
            Kind::Mono => {
                type $type = f32;
                $body
            }
            Kind::Stereo => {
                type $type = $crate::Stereo;
                $body
            }
        }
    };
}
pub(super) use with_kind;

impl Kind {
    pub fn of<T: 'static>() -> Option<Self> {
        Self::of_id(TypeId::of::<T>())
    }

    pub fn of_id(id: TypeId) -> Option<Self> {
        [Self::Event, Self::Precise, Self::Mono, Self::Stereo]
            .into_iter()
            .find(|&kind| with_kind!(kind, T => TypeId::of::<T>()) == id)
    }
}

/// Where a value is kept.
#[derive(Clone, Copy)]
pub struct Slot {
    pub kind: Kind,
    pub index: u32,
}

/// The blocks of each kind.
pub struct Slots<'a> {
    pub events: &'a mut [Block<()>],
    pub precise: &'a mut [Block<f64>],
    pub mono: &'a mut [Block<f32>],
    pub stereo: &'a mut [Block<Stereo>],
}

impl Slots<'_> {
    #[inline(always)]
    pub fn reborrow(&mut self) -> Slots<'_> {
        Slots {
            events: self.events,
            precise: self.precise,
            mono: self.mono,
            stereo: self.stereo,
        }
    }
}

/// The blocks of one kind: those before the one that is being written, and those after it.
pub struct Others<'a, T>(&'a [Block<T>], &'a [Block<T>]);

/// What an operation may read.
pub struct Inputs<'a> {
    slots: &'a [Slot],
    events: Others<'a, ()>,
    precise: Others<'a, f64>,
    mono: Others<'a, f32>,
    stereo: Others<'a, Stereo>,
}

impl<'a> Inputs<'a> {
    /// One of its inputs, by its number.
    #[inline(always)]
    pub fn get<T: Value>(&self, input: usize) -> &'a Block<T> {
        let (Others(before, after), index) = (T::others(self), self.slots[input].index as usize);
        before
            .get(index)
            .unwrap_or_else(|| &after[index - before.len() - 1])
    }

    #[inline(always)]
    pub fn steps(&self, input: usize) -> Steps {
        with_kind!(self.slots[input].kind, T => self.get::<T>(input).steps())
    }
}

/// The type of a [`Kind`].
pub trait Value: Copy + Default + Send + Sync + 'static {
    const KIND: Kind;

    fn blocks<'a>(slots: &'a mut Slots<'_>) -> &'a mut [Block<Self>];

    /// One block to write, and the rest to read.
    fn split<'a>(
        slots: Slots<'a>,
        out: u32,
        inputs: &'a [Slot],
    ) -> (&'a mut Block<Self>, Inputs<'a>);

    fn others<'a, 'b>(inputs: &'b Inputs<'a>) -> &'b Others<'a, Self>;
}

macro_rules! values {
    ($($type:ty: $kind:ident in $field:ident, beside $($other:ident)*;)*) => {$(
        impl Value for $type {
            const KIND: Kind = Kind::$kind;

            #[inline(always)]
            fn blocks<'a>(slots: &'a mut Slots<'_>) -> &'a mut [Block<Self>] {
                slots.$field
            }

            #[inline(always)]
            fn split<'a>(
                slots: Slots<'a>,
                out: u32,
                inputs: &'a [Slot],
            ) -> (&'a mut Block<Self>, Inputs<'a>) {
                let (before, rest) = slots.$field.split_at_mut(out as usize);
                let (out, after) = rest.split_at_mut(1);
                let inputs = Inputs {
                    slots: inputs,
                    $field: Others(before, after),
                    $($other: Others(slots.$other, &[]),)*
                };
                (&mut out[0], inputs)
            }

            #[inline(always)]
            fn others<'a, 'b>(inputs: &'b Inputs<'a>) -> &'b Others<'a, Self> {
                &inputs.$field
            }
        }
    )*};
}

values! {
    (): Event in events, beside precise mono stereo;
    f64: Precise in precise, beside events mono stereo;
    f32: Mono in mono, beside events precise stereo;
    Stereo: Stereo in stereo, beside events precise mono;
}
