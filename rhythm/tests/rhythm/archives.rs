//! Songs in `.osz` and `.zip` files.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use wirework::disk;
use wirework_rhythm::library::{locate, scan};
use zip::CompressionMethod;
use zip::write::SimpleFileOptions;

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let method = if bytes.is_empty() {
            CompressionMethod::Stored
        } else {
            CompressionMethod::Deflated
        };
        zip.start_file(
            *name,
            SimpleFileOptions::default().compression_method(method),
        )
        .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn chart(title: &str) -> Vec<u8> {
    format!("#TITLE:{title};#BPMS:0=60;#NOTES:dance-single::Hard:1::1000;").into()
}

/// Each song's title, or its error.
fn found(folder: &Path) -> Vec<String> {
    let title = |song: Result<(_, wirework_rhythm::Song), _>| song.map(|(_, song)| song.title);
    scan(folder)
        .map(|song| {
            title(song).unwrap_or_else(|error: wirework_rhythm::SongError| error.to_string())
        })
        .collect()
}

/// Changes what the index says of its last file's unpacked size.
fn claiming(size: u32, mut archive: Vec<u8>) -> Vec<u8> {
    let entry = archive
        .windows(4)
        .rposition(|bytes| bytes == b"PK\x01\x02")
        .unwrap();
    archive[entry + 24..][..4].copy_from_slice(&size.to_le_bytes());
    archive
}

#[test]
fn an_archive_is_a_folder_and_may_hold_others() {
    let folder = tempfile::tempdir().unwrap();
    let inner = zipped(&[("c.sm", &chart("Nested")), ("Tune.ogg", b"inner")]);
    let pack = zipped(&[
        ("Pack/A/a.sm", &chart("Slashes")),
        ("Pack\\B\\b.sm", &chart("Backslashes")),
        ("__MACOSX/Pack/A/._a.sm", b"\0"),
        ("Pack/夜.ogg", b"shared"),
        ("set.osz", &inner),
    ]);
    fs::write(folder.path().join("pack.ZIP"), pack).unwrap();
    assert_eq!(found(folder.path()), ["Slashes", "Backslashes", "Nested"]);

    let read = |chart: &str, name| {
        let file = locate(folder.path(), &folder.path().join(chart), name).unwrap();
        disk::read(file, 100).unwrap()
    };
    assert_eq!(read("pack.ZIP/Pack/B/b.sm", "../夜.OGG"), b"shared");
    assert_eq!(read("pack.ZIP/set.osz/c.sm", "tune.ogg"), b"inner");

    fs::write(
        folder.path().join("pack.ZIP"),
        zipped(&[("a.sm", &chart("Replaced"))]),
    )
    .unwrap();
    assert_eq!(found(folder.path()), ["Replaced"]);
}

#[test]
fn no_name_leads_outside_an_archive() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("secret.ogg"), "").unwrap();
    let archive = zipped(&[("../../up.sm", &chart("Up")), ("/root.sm", &chart("Root"))]);
    fs::write(folder.path().join("a.osz"), archive).unwrap();
    let paths: Vec<_> = scan(folder.path()).map(|song| song.unwrap().0).collect();
    assert_eq!(
        paths,
        ["a.osz/root.sm", "a.osz/up.sm"].map(|path| folder.path().join(path))
    );

    let refusal = locate(folder.path(), &paths[0], "../secret.ogg").unwrap_err();
    assert!(refusal.to_string().contains("outside"), "{refusal}");
    assert!(disk::read(folder.path().join("a.osz/../secret.ogg"), 100).is_err());
}

#[test]
fn a_bad_archive_names_its_cause_and_hides_no_other_song() {
    let one = zipped(&[("a.sm", &chart("A"))]);
    let names: Vec<_> = (0..50_001).map(|number| number.to_string()).collect();
    let many: Vec<_> = names.iter().map(|name| (&**name, &[][..])).collect();
    let deep = zipped(&[("b.zip", &zipped(&[("c.zip", &one)]))]);
    for (archive, cause) in [
        (b"not a zip".to_vec(), "is not a zip"),
        (one[..one.len() - 30].to_vec(), "damaged"),
        (claiming(9, one.clone()), "damaged"),
        (claiming(300 << 20, one.clone()), "256 MiB"),
        (zipped(&many), "50000 files"),
        (deep, "inside two others"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.zip"), archive).unwrap();
        fs::write(folder.path().join("z.sm"), chart("Good")).unwrap();
        let found = found(folder.path());
        assert!(
            matches!(&found[..], [bad, good] if bad.contains(cause) && good == "Good"),
            "{found:?}"
        );
    }
}
