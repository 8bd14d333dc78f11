#!/usr/bin/env bash
# Plays the game in a real window. Run it under scripts/with-desktop, as: play.sh GAME FOLDER
# It leaves a screenshot and the save file in FOLDER for platformer/window.rs to judge.
set -euo pipefail
# shellcheck source=scripts/desktop.bash
source "$(dirname "$0")/../../scripts/desktop.bash"
cd "$2"

XDG_DATA_HOME=$PWD "$1" &
player=$!
started+=("$player")
focus '^Wick$'
xdotool windowsize --sync "$window" 1000 700
eventually sounding
# The title has come once the picture moves.
moving() { shoot before && sleep 0.3 && drawn after && ! cmp -s before.rgb after.rgb; }
eventually moving

# click X Y: in the game's units.
click() { xdotool mousemove --window "$window" $((116 + 2 * $1)) $((134 + 2 * $2)) click 1 sleep 0.3; }
click 192 120
xdotool key Escape
eventually settled paused
click 192 136
click 192 152

# Another program holds the save file for longer than a closing game waits for other jobs.
flock wick/progress.json.lock sh -c 'touch held; sleep 5.5' &
eventually test -e held
click 209 92
kill "$player"
wait "$player"
