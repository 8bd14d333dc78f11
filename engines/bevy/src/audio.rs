use std::iter::FlatMap;
use std::path::PathBuf;
use std::time::Duration;

use bevy_app::prelude::*;
use bevy_asset::io::Reader;
use bevy_asset::io::file::FileAssetReader;
use bevy_asset::{Asset, AssetApp, AssetEvent, AssetLoader, AssetPlugin, LoadContext};
use bevy_audio::{
    AddAudioSource, AudioPlayer, AudioSink, ChannelCount, Decodable, Sample, SampleRate, Source,
    SpatialAudioSink,
};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use wirework_synth::mixer::{Levels, Player, Sound};
use wirework_synth::{AudioFrame, Patch, Stereo};

/// A sound for an `AudioPlayer`. Load it from a `.wire` file, or make it of any [`Sound`].
#[derive(Asset, TypePath, Clone, Debug)]
pub struct WireAudio(pub Sound);

/// Loads `.wire` files as [`WireAudio`]. When one is reloaded, what was playing it starts again. Add
/// it after Bevy's own plugins.
#[derive(Debug, Default)]
pub struct WireAudioPlugin;

impl Plugin for WireAudioPlugin {
    fn build(&self, app: &mut App) {
        let assets = app.get_added_plugins::<AssetPlugin>();
        let folder = &assets
            .first()
            .expect("Bevy's AssetPlugin must be added first")
            .file_path;
        let folder = FileAssetReader::get_base_path().join(folder);
        app.add_audio_source::<WireAudio>()
            .register_asset_loader(Loader { folder })
            .add_systems(Update, restart);
    }
}

#[derive(TypePath)]
struct Loader {
    folder: PathBuf,
}

impl AssetLoader for Loader {
    type Asset = WireAudio;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<WireAudio, BevyError> {
        let name = context.path().path().to_owned();
        let Ok(folder) = self.folder.canonicalize() else {
            // The assets are not files, as when they are embedded, so the patch can use no others.
            let mut bytes = Vec::new();
            reader.read_to_end(&mut bytes).await?;
            let patch = Patch::parse_named(&name.to_string_lossy(), str::from_utf8(&bytes)?)?;
            return Ok(WireAudio(patch.sound()));
        };
        let patch = Patch::load(folder.join(name))?;
        // Reading a file through Bevy makes a change to it reload this asset.
        for used in patch
            .files()
            .filter_map(|file| file.strip_prefix(&folder).ok())
        {
            context.read_asset_bytes(used.to_owned()).await?;
        }
        Ok(WireAudio(patch.sound()))
    }

    fn extensions(&self) -> &[&str] {
        &["wire"]
    }
}

/// Bevy starts each player that has no sink.
fn restart(
    mut events: MessageReader<AssetEvent<WireAudio>>,
    players: Query<(Entity, &AudioPlayer<WireAudio>)>,
    mut commands: Commands,
) {
    for event in events.read() {
        for (entity, _) in players
            .iter()
            .filter(|(_, player)| event.is_modified(&player.0))
        {
            commands
                .entity(entity)
                .remove::<(AudioSink, SpatialAudioSink)>();
        }
    }
}

impl Decodable for WireAudio {
    type Decoder = Decoder;

    fn decoder(&self) -> Decoder {
        let player = Player::new(&self.0, Default::default(), Levels::default(), 0);
        Decoder {
            rate: SampleRate::new(player.rate().hz()).expect("a rate is never zero"),
            samples: player.flat_map(Stereo::samples),
        }
    }
}

/// Bevy's rodio is older than `wirework-rodio`'s, so it has a source of its own.
pub struct Decoder {
    rate: SampleRate,
    samples: Interleaved,
}

type Interleaved = FlatMap<Player, [Sample; 2], fn(Stereo) -> [Sample; 2]>;

impl Iterator for Decoder {
    type Item = Sample;

    fn next(&mut self) -> Option<Sample> {
        self.samples.next()
    }
}

impl Source for Decoder {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { ChannelCount::new(2).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        self.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
