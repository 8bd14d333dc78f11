#![allow(clippy::disallowed_methods, reason = "a plot is only looked at")]

use std::f32::consts::PI;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::register_font;
use realfft::RealFftPlanner;
use wirework::disk;
use wirework_synth::{AudioFrame, Render, SampleRate, Stereo};

use crate::sound::{Extent, Sound, explain, keep_apart, warn};
use crate::{Result, print};

const SIZE: (u32, u32) = (1000, 640);
const FONT: (&str, u32) = ("sans-serif", 16);
const LOWEST_HZ: f64 = 30.0;
const HIGHEST_HZ: f64 = 20_000.0;
/// The quietest that the spectrogram shows.
const FLOOR_DB: f32 = -90.0;

type Area<'a> = DrawingArea<BitMapBackend<'a>, Shift>;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    sound: Sound,
    /// The picture to write, or - for standard output
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    #[command(flatten)]
    extent: Extent,
}

pub fn run(
    Options {
        sound,
        output,
        extent,
    }: &Options,
) -> Result<()> {
    if extent.seconds > Some(Render::DEFAULT_LIMIT) {
        return Err("--seconds is at most 600 for a plot".into());
    }
    let is_piped = output.as_os_str() == "-";
    if is_piped && io::stdout().is_terminal() {
        return Err(
            "a PNG file is not for a terminal; pipe it to a program, or name a file".into(),
        );
    }
    let patch = sound.load()?;
    warn(&patch);
    keep_apart(sound.file(), output)?;
    let unwritable = |error| format!("cannot write {output:?}: {error}");
    disk::check_extension(output, &["png"]).map_err(unwritable)?;
    let frames = extent
        .delivery()
        .render(&patch)
        .and_then(|render| Ok(render.samples(patch.stereo())?));
    let frames = frames.map_err(|error| explain(error, output))?;
    if frames.is_empty() {
        return Err("the sound is empty, so there is nothing to plot".into());
    }

    register_font(
        FONT.0,
        FontStyle::Normal,
        epaint_default_fonts::HACK_REGULAR,
    )
    .map_err(|_| "the font is damaged")?;
    let mut pixels = vec![255; (3 * SIZE.0 * SIZE.1) as usize];
    let (above, below) = BitMapBackend::with_buffer(&mut pixels, SIZE)
        .into_drawing_area()
        .split_vertically(240);
    let seconds = frames.len() as f64 / f64::from(SampleRate::default().hz());
    waveform(&above, &frames, seconds, patch.is_stereo())?;
    spectrogram(&below, &frames, seconds)?;
    drop((above, below));

    let mut bytes = Vec::new();
    let mut png = png::Encoder::new(&mut bytes, SIZE.0, SIZE.1);
    png.set_color(png::ColorType::Rgb);
    png.write_header()?.write_image_data(&pixels)?;
    if is_piped {
        return print(bytes);
    }
    Ok(disk::replace(output, |file| file.write_all(&bytes)).map_err(unwritable)?)
}

fn chart<'a, 'b, 'c>(area: &'a Area<'c>) -> ChartBuilder<'a, 'b, BitMapBackend<'c>> {
    let mut chart = ChartBuilder::on(area);
    chart
        .margin(12)
        .margin_right(28)
        .x_label_area_size(42)
        .y_label_area_size(72);
    chart
}

fn waveform(area: &Area, frames: &[Stereo], seconds: f64, stereo: bool) -> Result<()> {
    let top = frames.iter().map(|frame| frame.peak()).fold(1.0, f32::max);
    let mut chart = chart(area).build_cartesian_2d(0.0..seconds, -top..top)?;
    let label = if stereo { "Left, right" } else { "Level" };
    chart
        .configure_mesh()
        .max_light_lines(0)
        .y_labels(5)
        .x_desc("Time (s)")
        .y_desc(label)
        .label_style(FONT)
        .draw()?;
    let each = frames
        .len()
        .div_ceil(chart.plotting_area().dim_in_pixel().0 as usize);
    let colors = [
        RGBColor(30, 90, 200).mix(0.9),
        RGBColor(235, 120, 30).mix(0.55),
    ];
    for (channel, color) in colors.into_iter().enumerate().take(1 + usize::from(stereo)) {
        let extremes = frames.chunks(each).enumerate().flat_map(|(column, part)| {
            let samples = part.iter().map(|frame| frame.samples()[channel]);
            let time = seconds * (column * each) as f64 / frames.len() as f64;
            [
                (time, samples.clone().fold(f32::MAX, f32::min)),
                (time, samples.fold(f32::MIN, f32::max)),
            ]
        });
        chart.draw_series([PathElement::new(extremes.collect::<Vec<_>>(), color)])?;
    }
    Ok(())
}

fn spectrogram(area: &Area, frames: &[Stereo], seconds: f64) -> Result<()> {
    let mut chart =
        chart(area).build_cartesian_2d(0.0..seconds, (LOWEST_HZ..HIGHEST_HZ).log_scale())?;
    let mut mesh = chart.configure_mesh();
    mesh.disable_mesh()
        .x_desc("Time (s); from black at -90 dB to white at 0 dB")
        .y_desc("Frequency (Hz)")
        .label_style(FONT);
    mesh.y_label_formatter(&|hz| format!("{hz:.0}")).draw()?;

    // A short sound needs sharp times, and a long one sharp pitches.
    let len = (frames.len() / 16).next_power_of_two().clamp(512, 4096);
    let window: Vec<_> = (0..len)
        .map(|at| (PI * at as f32 / len as f32).sin().powi(2) * 4.0 / len as f32)
        .collect();
    let fft = RealFftPlanner::new().plan_fft_forward(len);
    let (mut part, mut bins) = (fft.make_input_vec(), fft.make_output_vec());
    let picture = chart.plotting_area().strip_coord_spec();
    let (width, height) = picture.dim_in_pixel();
    let bin_at = |row: u32| {
        let hz = HIGHEST_HZ * (LOWEST_HZ / HIGHEST_HZ).powf(f64::from(row) / f64::from(height));
        (hz * len as f64 / f64::from(SampleRate::default().hz())).round() as usize
    };
    for column in 0..width {
        let middle = frames.len() * column as usize / width as usize;
        for (at, (sample, weight)) in part.iter_mut().zip(&window).enumerate() {
            let frame = frames.get((middle + at).wrapping_sub(len / 2));
            *sample = frame.map_or(0.0, |&frame| f32::from_stereo(frame) * weight);
        }
        fft.process(&mut part, &mut bins)?;
        for row in 0..height {
            let power = bins[bin_at(row + 1)..=bin_at(row)]
                .iter()
                .map(|bin| bin.norm_sqr())
                .fold(0.0, f32::max);
            picture.draw_pixel(
                (column as i32, row as i32),
                &heat(1.0 - 10.0 * power.log10() / FLOOR_DB),
            )?;
        }
    }
    Ok(())
}

/// Black, purple, orange, yellow and white, from 0 to 1.
fn heat(level: f32) -> RGBColor {
    const STOPS: [[f32; 3]; 5] = [
        [0.0, 0.0, 8.0],
        [70.0, 15.0, 110.0],
        [205.0, 60.0, 80.0],
        [252.0, 180.0, 30.0],
        [255.0; 3],
    ];
    let place = level.clamp(0.0, 0.999) * 4.0;
    let [from, to] = [0, 1].map(|next| STOPS[place as usize + next]);
    let [red, green, blue] =
        std::array::from_fn(|part| (from[part] + (to[part] - from[part]) * place.fract()) as u8);
    RGBColor(red, green, blue)
}
