use midly::{Format, Header, MetaMessage, TrackEventKind};

/// A tick, a track's number, and what happens.
pub type Event<'a> = (u64, usize, TrackEventKind<'a>);

/// Every track's events, in order of time.
///
/// midly's strict mode refuses what many programs write, and its lax mode stops at damage without a
/// word. So this is lax, and asks that each track reaches its end.
pub fn read(file: &[u8]) -> Result<(Header, Vec<Event<'_>>), String> {
    // midly overflows in negating this one rate, in whichever header it stands.
    let is_128_frames = |header: &[u8]| header.starts_with(b"MThd") && header[12] == 0x80;
    if file.windows(13).any(is_128_frames) {
        return Err("its time code has 128 frames a second, which MIDI does not allow".into());
    }
    let (header, mut tracks) = midly::parse(file).map_err(|error| error.to_string())?;
    let (mut events, mut tick) = (Vec::new(), 0);
    for track in 0..tracks.size_hint().0 {
        let cut = || format!("track {} is missing, or breaks off", track + 1);
        let mut unread = tracks.next().and_then(Result::ok).ok_or_else(cut)?;
        if header.format != Format::Sequential {
            tick = 0;
        }
        loop {
            let status = unread.running_status();
            let event = unread.next().and_then(Result::ok).ok_or_else(cut)?;
            // A meta event should end a running status, but programs count on its not doing so.
            *unread.running_status_mut() = unread.running_status().or(status);
            tick += u64::from(event.delta.as_int());
            events.push((tick, track, event.kind));
            if event.kind == TrackEventKind::Meta(MetaMessage::EndOfTrack) {
                break;
            }
        }
    }
    events.sort_by_key(|&(tick, ..)| tick);
    Ok((header, events))
}
