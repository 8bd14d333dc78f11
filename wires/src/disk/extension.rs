use std::io::{self, ErrorKind};
use std::path::Path;

/// The formats that someone may hope to get by naming a file after them.
const FORMATS: &str = "aac ac3 aif aifc aiff alac ape au caf flac m4a mid midi mka mp2 mp3 oga ogg \
    opus pcm raw w64 wav weba wma wv \
    avif bmp eps gif ico jpeg jpg pdf png ppm svg tga tif tiff webp \
    avi mkv mov mp4 ogv webm \
    csv dot gz html json osu osz sm ssc toml txt wire xml yaml zip";

/// Refuses to write a file whose extension names another format than its own. `own` are the
/// extensions that suit it, in lower case. One that names no format, such as `.tmp`, is let by.
///
/// ```
/// # use wirework::disk::check_extension;
/// assert!(check_extension("boom.WAV", &["wav"]).is_ok());
/// assert!(check_extension("boom.ogg", &["wav"]).is_err());
/// ```
///
/// # Errors
///
/// Of the kind `InvalidInput`, saying what to call the file.
pub fn check_extension(path: impl AsRef<Path>, own: &[&str]) -> io::Result<()> {
    let extension = path.as_ref().extension().unwrap_or_default();
    let extension = extension.to_string_lossy().to_lowercase();
    if own.contains(&&*extension) || FORMATS.split(' ').all(|format| format != extension) {
        return Ok(());
    }
    let usual = own.first().copied().unwrap_or_default();
    let message = format!("it would not be a .{extension} file; end its name in .{usual}");
    Err(io::Error::new(ErrorKind::InvalidInput, message))
}
