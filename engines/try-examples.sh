#!/usr/bin/env bash
# Listens to the sirens, and plays Asteroids in macroquad. Run it under scripts/with-desktop, as: try-examples.sh TARGET
set -euo pipefail
# shellcheck source=scripts/desktop.bash
source "$(dirname "$0")/../scripts/desktop.bash"
target=$1
cd "$XDG_RUNTIME_DIR"

# is_heard NAME: whether the recording has a tenth of a second that is not silence.
is_heard() { (($(tr -d '\0' <"$1.f32" | wc -c) > 4 * 4800)); }

for siren in rodio_siren kira_siren; do
    record "$siren"
    "$target/debug/examples/$siren"
    eventually is_heard "$siren"
    kill "$recorder"
done

XDG_DATA_HOME=$PWD "$target/debug/asteroids-macroquad" &
started+=("$!")
focus 'Asteroids in macroquad'
eventually drawn title
record shots
xdotool key --delay 200 Return space space space p
eventually is_heard shots
# Only a pause stands still.
eventually settled paused
mkdir -p "$target/screenshots"
import -window "$window" "$target/screenshots/macroquad.png"
