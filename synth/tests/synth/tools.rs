//! The rest of `wiresynth`: batches, pipes, plots and new patches.

use hound::WavReader;
use wirework_synth::SoundKind;

use crate::command::{Folder, output_of};
use crate::measure::peak;

fn run(folder: &Folder, arguments: &str) -> (Option<i32>, String) {
    let output = folder
        .command(&arguments.split(' ').collect::<Vec<_>>())
        .output()
        .unwrap();
    (
        output.status.code(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn many_sounds_go_into_a_folder_and_a_bad_one_does_not_stop_the_rest() {
    let folder = Folder::new();
    folder.write("bad.wire", "sin(1)");
    let (status, messages) = run(&folder, "render coin bad.wire whoosh -o out --variants 2");
    assert!(
        status == Some(1) && messages.contains("2 of 6 sounds failed"),
        "{messages}"
    );
    folder.render(&["coin"], 0);
    assert_eq!(folder.read("out/coin-1.wav"), folder.read("out.wav"));
    assert_ne!(folder.read("out/coin-2.wav"), folder.read("out.wav"));
    assert_eq!(
        WavReader::new(&folder.read("out/whoosh-2.wav")[..])
            .unwrap()
            .spec()
            .channels,
        2
    );

    assert!(
        run(&folder, "render coin a/COIN.wire -o out")
            .1
            .contains("would replace")
    );
    assert!(
        run(&folder, "render coin pew -o both.wav")
            .1
            .contains("folder")
    );
}

#[test]
fn set_overrides_a_let_and_normalize_sets_the_peak() {
    let folder = Folder::new();
    let patch = [
        "-e",
        "let length = 9; sine(440) * 0.1 >> lasting(length)",
        "--format",
        "f32",
    ];
    folder.render(
        &[&patch[..], &["--set", "length=1/4", "--normalize"]].concat(),
        0,
    );
    let samples: Vec<f32> = WavReader::new(&folder.read("out.wav")[..])
        .unwrap()
        .into_samples()
        .map(Result::unwrap)
        .collect();
    assert!(samples.len() == 12_000 && (peak(&samples) - 0.99).abs() < 1e-6);
    assert!(
        folder
            .render(&[&patch[..], &["--set", "lenght=1"]].concat(), 1)
            .contains("`length`")
    );
    folder.render(&[&patch[..], &["--set", "length"]].concat(), 2);
}

#[test]
fn a_pipe_gets_what_a_file_does() {
    let folder = Folder::new();
    folder.render(&["gunshot"], 0);
    assert_eq!(
        folder
            .command(&["render", "gunshot", "-o", "-"])
            .output()
            .unwrap()
            .stdout,
        folder.read("out.wav")
    );
    assert_eq!(folder.files(), 1);
}

#[test]
fn a_plot_is_brightest_at_the_tones_frequency() {
    let folder = Folder::new();
    let brightest_row = |hz: u32| {
        assert_eq!(
            run(&folder, &format!("plot -e sine({hz}) --seconds 1 -o p.png")).0,
            Some(0)
        );
        let mut png = png::Decoder::new(std::io::Cursor::new(folder.read("p.png")))
            .read_info()
            .unwrap();
        let mut pixels = vec![0; png.output_buffer_size().unwrap()];
        png.next_frame(&mut pixels).unwrap();
        (260..580)
            .max_by_key(|row| pixels[3 * (row * 1000 + 500) + 1])
            .unwrap() as f64
    };
    // Decades are evenly spaced, and the 334 rows cover 30 Hz to 20 kHz.
    let decade = brightest_row(800) - brightest_row(8000);
    assert!(
        (decade - 334.0 / (20_000.0_f64 / 30.0).log10()).abs() < 4.0,
        "{decade}"
    );
}

#[test]
fn generate_mutate_and_completions_print_their_text() {
    assert_eq!(
        output_of(&["generate", "Coin", "--seed", "4"]),
        SoundKind::Coin.generate(4)
    );
    let [one, two] = ["1", "2"].map(|seed| output_of(&["mutate", "laser", "--seed", seed]));
    assert!(one != two && one.starts_with("// A sharp zap.\nlet pitch = exp_sweep("));
    assert!(output_of(&["completions", "bash"]).contains("--normalize"));
}

#[cfg(not(feature = "device"))]
#[test]
fn play_says_how_to_get_a_device() {
    let (status, message) = run(&Folder::new(), "play coin");
    assert!(status == Some(1) && message.contains("--features device"));
}

#[test]
fn graph_prints_a_patchs_wires_as_dot() {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_wiresynth"))
        .args(["graph", "-e", "sine(440) >> decay(2)"])
        .output()
        .unwrap();
    let dot = String::from_utf8(output.stdout).unwrap();
    assert!(
        dot.starts_with("digraph")
            && [
                "\">>\"",
                "sine(hz: 440.0)",
                "decay(duration: 2.0",
                "n0 -> n1",
                "n0 -> n2"
            ]
            .iter()
            .all(|part| dot.contains(part)),
        "{dot}"
    );
}
