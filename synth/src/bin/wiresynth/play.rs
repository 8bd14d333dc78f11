use crate::Result;
use crate::sound::{Extent, Sound};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    sound: Sound,
    /// Play the file again each time that it is saved, until Ctrl-C
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    extent: Extent,
}

#[cfg(not(feature = "device"))]
pub fn run(_: &Options) -> Result<()> {
    Err("this wiresynth was built without the `device` feature, so it cannot play. In Wirework's folder, run:\n    \
         scripts/install-packages pkg-config libasound2-dev    # on Linux\n    \
         cargo install --path synth --features device"
        .into())
}

#[cfg(feature = "device")]
pub fn run(options: &Options) -> Result<()> {
    use std::sync::mpsc;
    use std::time::Duration;

    use wirework::prelude::*;
    use wirework_synth::mixer::{self, Levels, Mixer, Speaker};
    use wirework_synth::{Patch, PatchWatcher, SampleRate};

    use crate::say;

    const POLL: Duration = Duration::from_millis(10);
    /// The device holds some sound that has not been heard yet.
    const DRAIN: Duration = Duration::from_millis(200);

    let Options {
        sound,
        watch,
        extent,
    } = options;
    let mut watcher = match (watch, sound.file()) {
        (true, Some(file)) if file.is_file() => Some(PatchWatcher::new(file)),
        (true, _) => return Err("--watch needs a patch file that exists".into()),
        (false, _) => None,
    };
    let first = if *watch { None } else { Some(sound.load()?) };

    let ((mut mixer, engine), (warn, warnings)) =
        (Mixer::new(SampleRate::default(), 2), mpsc::channel());
    let _speaker = Speaker::new(engine, None, move |reason| _ = warn.send(reason.to_owned()));
    let start = |mixer: &mut Mixer, patch: Patch| {
        crate::sound::warn(&patch);
        let cut = mixer::Sound::new(patch.stereo() >> lasting(extent.seconds.unwrap_or(Time::MAX)));
        mixer.play(&cut, Time::ZERO, Levels::default(), extent.seed)
    };
    let mut voice = first.map(|patch| start(&mut mixer, patch));
    while watcher.is_some() || mixer.active() > 0 {
        let changed = watcher.as_mut().and_then(PatchWatcher::poll);
        match changed.map(|loaded| -> Result<Patch> { Ok(sound.text.apply(loaded?)?) }) {
            Some(Ok(patch)) => {
                voice
                    .into_iter()
                    .for_each(|old| mixer.stop(old, Time::ZERO));
                voice = Some(start(&mut mixer, patch));
                say("playing");
            }
            Some(Err(error)) => say(format_args!("error: {error}")),
            None => {}
        }
        match warnings.recv_timeout(POLL) {
            Ok(reason) if *watch => say(format_args!("warning: {reason}")),
            Ok(reason) => return Err(reason.into()),
            Err(_) => {}
        }
    }
    warnings
        .recv_timeout(DRAIN)
        .map_or(Ok(()), |reason| Err(reason.into()))
}
