#!/usr/bin/env bash
# Plays a song in a real window. Run it under scripts/with-desktop, as: play.sh GAME FOLDER
# It leaves the play's replay, the window's (window.replay) and the sound (song.f32) in FOLDER for rhythm/window.rs to judge.
set -euo pipefail
# shellcheck source=scripts/desktop.bash
source "$(dirname "$0")/../../scripts/desktop.bash"
game=$1
cd "$2"

XDG_DATA_HOME=$PWD XDG_CONFIG_HOME=$PWD "$game" songs --sound-buffer 4096 --record window.replay 2>messages.txt &
started+=("$!")
focus '^Wirework Rhythm$'
eventually sounding
# The list has filled once it stands still. The player's song is its last.
eventually settled list
xdotool key Up sleep 0.5
record song
xdotool key Return

# The tone starts half a second before the notes. Play for four seconds, and then fail.
toned() { (($(tail -c 4000 song.f32 | tr -d '\0' | wc -c) > 2000)); }
sleep 1
eventually toned
for _ in {1..20}; do
    echo keydown d keydown k sleep 0.05 keyup d keyup k sleep 0.15
done | xargs xdotool
eventually test -s wirework/rhythm/scores.json
# The notes stop moving, and then the results count up and stand still.
sleep 2
eventually settled results
[[ -z ${SCREENSHOTS-} ]] || import -window "$window" "$SCREENSHOTS/osz-results.png"
! cmp -s list.rgb results.rgb
