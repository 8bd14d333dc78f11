//! Compiles each mistake in `docs/mistakes.md`, whose first error must have the words quoted after it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

#[test]
fn each_mistake_gets_the_message_that_the_guide_quotes_and_its_mended_form_compiles() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let guide = fs::read_to_string(root.join("docs/mistakes.md")).unwrap();
    let blocks: Vec<_> = guide
        .split("```")
        .skip(1)
        .step_by(2)
        .map(|block| block.split_once('\n').unwrap().1)
        .collect();
    let (cases, []) = blocks.as_chunks::<3>() else {
        panic!("each mistake has its code, its message and its mended code")
    };
    assert!(cases.len() >= 10);

    let package = Path::new(env!("CARGO_TARGET_TMPDIR")).join("mistakes");
    fs::remove_dir_all(package.join("src")).ok();
    fs::create_dir_all(package.join("src/bin")).unwrap();
    let manifest = format!(
        "[workspace]\n[package]\nname = \"mistakes\"\nedition = \"2024\"\n[dependencies]\nwirework.path = {:?}\n",
        root.join("wires")
    );
    fs::write(package.join("Cargo.toml"), manifest).unwrap();
    fs::copy(root.join("Cargo.lock"), package.join("Cargo.lock")).unwrap();
    for (number, [wrong, _, mended]) in cases.iter().enumerate() {
        for (name, code) in [("wrong", wrong), ("mended", mended)] {
            fs::write(
                package.join(format!("src/bin/{name}{number}.rs")),
                format!("use wirework::prelude::*;\nfn main() {{\n{code}}}"),
            )
            .unwrap();
        }
    }
    let arguments = [
        "check",
        "--offline",
        "--bins",
        "--keep-going",
        "--message-format=json",
        "--target-dir=target",
    ];
    let output = Command::new(env!("CARGO"))
        .args(arguments)
        .current_dir(&package)
        .output()
        .unwrap();

    let mut first_errors = BTreeMap::new();
    for message in serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter::<Value>()
        .flatten()
        .filter(|line| line["message"]["level"] == "error")
    {
        first_errors
            .entry(message["target"]["name"].as_str().unwrap().to_owned())
            .or_insert(message["message"]["rendered"].as_str().unwrap().to_owned());
    }
    let mut faults = Vec::new();
    for (number, [wrong, quoted, _]) in cases.iter().enumerate() {
        let error = first_errors
            .remove(&format!("wrong{number}"))
            .unwrap_or_default();
        faults.extend(
            (!quoted.lines().all(|line| error.contains(line)))
                .then(|| format!("{wrong}should give\n{quoted}but gives\n{error}")),
        );
    }
    faults.extend(first_errors.into_values());
    assert!(
        faults.is_empty(),
        "{}\n{}",
        faults.join("\n"),
        String::from_utf8_lossy(&output.stderr)
            .lines()
            .last()
            .unwrap_or_default()
    );
}
