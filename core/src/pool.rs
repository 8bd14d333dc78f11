mod maker;
mod publisher;
mod wire;

use std::fmt;

pub use publisher::Publisher;
pub use wire::pool;

use self::maker::Maker;
use crate::description::Role;
use crate::origin::Origin;
use crate::{Description, Node, Parts, Setup, Time, Wire, clone_in_place};

/// Names a member of a [`Pool`]. A pool never gives the same id twice, so the id of a member that
/// is gone finds nothing. Ids order as their members were spawned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Id(u64);

/// Wires that come and go, such as bullets, each made from a value of `S`.
///
/// A member leaves when it inhibits or is removed. Members are stepped and listed in the order in
/// which they were spawned, and each gets its own seeds. A pool of steady size allocates nothing.
///
/// Use it as a [`part!`](crate::part), or see [`pool`] for it as a wire.
///
/// ```
/// # use wirework::prelude::*;
/// let mut fuses = Pool::of(|seconds: f64| lasting(seconds) >> time());
/// let (short, long) = (fuses.spawn(1.0), fuses.spawn(5.0));
/// fuses.step(Time::from_secs(1.0), ());
/// fuses.step(Time::from_secs(1.0), ());
/// assert_eq!((fuses.get(short), fuses.get(long)), (None, Some(&2.0)));
/// ```
pub struct Pool<S, N: Node> {
    make: Maker<S, N>,
    /// In order of id. Removed members stay until the next step, so that removing moves nothing.
    members: Vec<Member<N>>,
    len: usize,
    next_id: u64,
    seeds: Setup,
    origin: Origin,
}

struct Member<N: Node> {
    id: Id,
    wire: Wire<N>,
    output: Option<N::Out>,
    removed: bool,
}

clone_in_place!([S, N: Node<Out: Clone> + Clone] Pool<S, N> { make, members, len, next_id, seeds, origin });
clone_in_place!([N: Node<Out: Clone> + Clone] Member<N> { id, wire, output, removed });

impl<S, N: Node> Pool<S, N> {
    /// An empty pool whose members come from `make`.
    #[cfg_attr(feature = "inspect", track_caller)]
    pub fn of(make: fn(S) -> Wire<N>) -> Self {
        Self::new(Maker::Function(make))
    }

    /// As [`of`](Self::of), for a closure that captures something, such as the level. Snapshots
    /// share the closure.
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// let heights = vec![3.0, 7.0];
    /// let mut coins = Pool::from_fn(move |column: usize| constant(heights[column]));
    /// coins.spawn(1);
    /// coins.step(Time::ZERO, ());
    /// assert_eq!(coins.to_vec(), [7.0]);
    /// ```
    #[cfg_attr(feature = "inspect", track_caller)]
    pub fn from_fn(make: impl Fn(S) -> Wire<N> + Send + Sync + 'static) -> Self {
        Self::new(Maker::shared(make))
    }

    #[cfg_attr(feature = "inspect", track_caller)]
    fn new(make: Maker<S, N>) -> Self {
        Self {
            make,
            members: Vec::new(),
            len: 0,
            next_id: 0,
            seeds: Setup::default(),
            origin: Origin::here(),
        }
    }

    /// Names it, as [`Wire::label`] does a wire.
    #[must_use]
    pub fn label(self, label: &'static str) -> Self {
        Self {
            origin: self.origin.labelled(label),
            ..self
        }
    }

    /// Adds a member. It has no output until the pool is next stepped.
    pub fn spawn(&mut self, from: S) -> Id {
        let (id, mut wire) = (Id(self.next_id), self.make.make(from));
        wire.start(&mut self.seeds.branch());
        self.members.push(Member {
            id,
            wire,
            output: None,
            removed: false,
        });
        self.next_id += 1;
        self.len += 1;
        id
    }

    /// Steps every member on the same input, and drops those that inhibit.
    pub fn step(&mut self, dt: Time, input: N::In)
    where
        N::In: Clone,
    {
        self.step_each(dt, |_, _| input.clone());
    }

    /// Steps each member on its own input, made from its id and its last output.
    pub fn step_each(&mut self, dt: Time, mut input: impl FnMut(Id, Option<&N::Out>) -> N::In) {
        self.members.retain_mut(|member| {
            if !member.removed {
                member.output = member
                    .wire
                    .step(dt, input(member.id, member.output.as_ref()));
            }
            member.output.is_some()
        });
        self.len = self.members.len();
    }

    /// Removes a member, and gives its last output.
    pub fn remove(&mut self, id: Id) -> Option<N::Out> {
        let index = self.index_of(id)?;
        let member = &mut self.members[index];
        self.len -= usize::from(!member.removed);
        member.removed = true;
        member.output.take()
    }

    /// Removes each member whose last output fails the test. One that has no output yet stays.
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// let mut coins = Pool::of(constant);
    /// coins.extend([1, 5, 9]);
    /// coins.step(Time::ZERO, ());
    /// coins.retain(|_, place| *place != 5);
    /// assert_eq!((coins.to_vec(), coins.len()), (vec![1, 9], 2));
    /// ```
    pub fn retain(&mut self, mut keep: impl FnMut(Id, &N::Out) -> bool) {
        for member in &mut self.members {
            if member
                .output
                .take_if(|output| !keep(member.id, output))
                .is_some()
            {
                member.removed = true;
                self.len -= 1;
            }
        }
    }

    /// A member's last output.
    pub fn get(&self, id: Id) -> Option<&N::Out> {
        self.members[self.index_of(id)?].output.as_ref()
    }

    /// The id and last output of each member that has been stepped.
    pub fn iter(&self) -> impl Iterator<Item = (Id, &N::Out)> + Clone {
        self.members
            .iter()
            .filter_map(|member| Some((member.id, member.output.as_ref()?)))
    }

    /// The last output of each member that has been stepped.
    pub fn values(&self) -> impl Iterator<Item = &N::Out> + Clone {
        self.iter().map(|(_, output)| output)
    }

    /// The same as [`values`](Self::values), as a list of copies.
    pub fn to_vec(&self) -> Vec<N::Out>
    where
        N::Out: Clone,
    {
        let mut outputs = Vec::with_capacity(self.len);
        outputs.extend(self.values().cloned());
        outputs
    }

    /// The number of members, those not yet stepped included.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it has no members.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    fn index_of(&self, id: Id) -> Option<usize> {
        self.members
            .binary_search_by_key(&id, |member| member.id)
            .ok()
    }

    /// One member stands for all.
    fn describe(&self) -> Description {
        let pool = Description::new("pool")
            .parameter("members", self.len)
            .with_role(Role::Pool(self.len));
        #[cfg(feature = "inspect")]
        let pool = pool.of_wire(self.origin, Default::default());
        let example = self.members.iter().filter(|member| !member.removed).take(1);
        example.fold(pool, |pool, member| pool.child(&member.wire))
    }
}

impl<S, N: Node> Extend<S> for Pool<S, N> {
    fn extend<I: IntoIterator<Item = S>>(&mut self, spawns: I) {
        for from in spawns {
            self.spawn(from);
        }
    }
}

impl<S, N: Node<Out: Clone> + Clone> Parts for Pool<S, N> {
    fn start(&mut self, setup: &mut Setup) {
        self.seeds = setup.branch();
        for member in &mut self.members {
            member.wire.start(&mut self.seeds.branch());
        }
    }

    fn describe_in(&self, parent: Description) -> Description {
        parent.part(self.describe())
    }

    fn or_label(self, label: &'static str) -> Self {
        Self {
            origin: self.origin.or_labelled(label),
            ..self
        }
    }
}

impl<S, N: Node> fmt::Debug for Pool<S, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.describe(), f)
    }
}
