//! Running any wire on the song's clock.

use std::sync::Arc;

use wirework::{Description, Node, Setup, Time, Wire};

use crate::{Beat, Heard, Tempo};

/// An input that says what time it is in the song.
pub trait Timed {
    /// The song time.
    fn song_time(&self) -> Time;

    /// Whether it came here by a seek. A time that has gone back counts as one anyway.
    fn sought(&self) -> bool {
        false
    }
}

impl Timed for Time {
    fn song_time(&self) -> Time {
        *self
    }
}

impl Timed for Heard {
    fn song_time(&self) -> Time {
        self.time
    }

    fn sought(&self) -> bool {
        self.sought
    }
}

impl<T: Timed, U> Timed for (T, U) {
    fn song_time(&self) -> Time {
        self.0.song_time()
    }

    fn sought(&self) -> bool {
        self.0.sought()
    }
}

/// Methods for wires whose input is [`Timed`]. After a seek, the wire starts afresh.
pub trait OnSongTime<N>: Sized {
    /// Steps it by the song's time instead of the game's, so it stops in a pause and follows
    /// the song's speed.
    ///
    /// ```
    /// # use {wirework::prelude::*, wirework_rhythm::prelude::*};
    /// let song_times = [5.0, 5.5, 5.5, 7.0].map(Time::from_secs);
    /// assert_eq!(time().on_song_time().trace(0.01, song_times), [0.0, 0.5, 0.5, 2.0].map(Some));
    /// ```
    fn on_song_time(self) -> Wire<Clocked<N>>;

    /// Steps it by beats, so each of its seconds is a beat. Its clock starts on the last whole beat.
    ///
    /// ```
    /// # use {std::sync::Arc, wirework::prelude::*, wirework_rhythm::prelude::*};
    /// let tempo = Arc::new(Tempo::default());  // A beat is half a second.
    /// let pulse = (periodically(1.0) >> constant("beat")).on_beats(&tempo);
    /// let song_times = [0.2, 0.4, 0.5, 0.9, 1.1].map(Time::from_secs);
    /// assert_eq!(pulse.trace(0.01, song_times), [None, None, Some("beat"), None, Some("beat")]);
    /// ```
    fn on_beats(self, tempo: &Arc<Tempo>) -> Wire<Clocked<N>>;
}

impl<N: Node<In: Timed> + Clone> OnSongTime<N> for Wire<N> {
    #[cfg_attr(feature = "inspect", track_caller)]
    fn on_song_time(self) -> Wire<Clocked<N>> {
        Wire::new(Clocked::new(self, None))
    }

    #[cfg_attr(feature = "inspect", track_caller)]
    fn on_beats(self, tempo: &Arc<Tempo>) -> Wire<Clocked<N>> {
        Wire::new(Clocked::new(self, Some(tempo.clone())))
    }
}

/// The node of [`OnSongTime`]'s methods.
pub struct Clocked<N> {
    inner: Wire<N>,
    original: Wire<N>,
    seeds: Setup,
    tempo: Option<Arc<Tempo>>,
    reached: Option<Time>,
}

wirework::clone_in_place!([N: Clone] Clocked<N> { inner, original, seeds, tempo, reached });

impl<N: Node + Clone> Clocked<N> {
    fn new(inner: Wire<N>, tempo: Option<Arc<Tempo>>) -> Self {
        Self {
            original: inner.clone(),
            inner,
            seeds: Setup::default(),
            tempo,
            reached: None,
        }
    }
}

impl<N: Node<In: Timed> + Clone> Node for Clocked<N> {
    type In = N::In;
    type Out = N::Out;

    fn step(&mut self, _: Time, input: N::In) -> Option<N::Out> {
        let beat = self
            .tempo
            .as_ref()
            .map(|tempo| tempo.beat_at(input.song_time()));
        let now = beat.map_or(input.song_time(), |beat| beat.0);
        if self
            .reached
            .take_if(|reached| input.sought() || now < *reached)
            .is_some()
        {
            self.inner.clone_from(&self.original);
            self.inner.start(&mut self.seeds.branch());
        }
        let origin = beat.map_or(now, |beat| Beat::whole(beat.floor()).0);
        let before = self.reached.replace(now).unwrap_or(origin);
        self.inner.step(now - before, input)
    }

    fn start(&mut self, setup: &mut Setup) {
        self.seeds = setup.branch().with_step(Time::ZERO);
        self.inner.start(&mut self.seeds.branch());
    }

    fn describe(&self) -> Description {
        Description::new(if self.tempo.is_some() {
            "on_beats"
        } else {
            "on_song_time"
        })
        .child(&self.inner)
    }
}
