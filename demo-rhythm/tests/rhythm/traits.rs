//! The traits that programs may rely on. This crate is the one that sees every library.

use std::error::Error;
use std::fmt::Debug;

use wirework::prelude::*;
use wirework::{disk, input, music, replay, task};
use wirework_host as host;
use wirework_rhythm::{self as rhythm, lanes::Lanes};
use wirework_synth::{self as synth, mixer};

/// It holds if it compiles.
macro_rules! all_are {
    ([$($bounds:tt)*] $($each:ty),*) => {
        const _: () = {
            const fn is<T: $($bounds)* + 'static>() {}
            $(is::<$each>();)*
        };
    };
}

all_are!([Clone + Debug + Send + Sync]
    BoxWire<(), f32>, BoxRunner<(), f32>, Time, Random, Tween<f32>, Particles, Cloud, Collider, Input<char>,
    wirework::Setup, wirework::Description, disk::Kind, input::InputQueue<u8, char>, music::Transport, music::Playhead,
    replay::Replay<u8>, replay::Recorder<u8>, task::Request, task::Replies,
    synth::Patch, synth::PatchWatcher, synth::Render, synth::Sample<f32>, synth::Score, mixer::Sound, mixer::Music,
    rhythm::Song, rhythm::Recording, rhythm::Tempo, rhythm::Play<Lanes>, rhythm::PlayState<Lanes>, rhythm::Stage<Lanes>,
    host::Frame, host::Image, host::Picture, host::Sounds, host::Soundtrack
);

all_are!([Debug + Send] mixer::Mixer, mixer::Engine, mixer::Feeder, host::Conductor);

all_are!([Error + Send + Sync]
    replay::ReplayError, task::TaskError,
    synth::PatchError, synth::PatchFileError, synth::RateError, synth::RenderError, synth::SampleError, synth::ScoreError,
    rhythm::SongError, rhythm::RecordingError, rhythm::EditError, rhythm::TempoError, rhythm::lanes::LanesError,
    rhythm::catch::CatchError, host::ImageError
);
