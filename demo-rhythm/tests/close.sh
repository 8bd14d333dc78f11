#!/usr/bin/env bash
# Changes a setting and closes the game at once, in each way there is. Run it under
# scripts/with-desktop, as: close.sh GAME FOLDER. It leaves the settings in FOLDER.
set -euo pipefail
# shellcheck source=scripts/desktop.bash
source "$(dirname "$0")/../../scripts/desktop.bash"
game=$1
cd "$2"

for way in window INT TERM; do
    XDG_DATA_HOME=$PWD XDG_CONFIG_HOME=$PWD "$game" &
    pid=$!
    started+=("$pid")
    focus '^Wirework Rhythm$'
    eventually settled list
    xdotool key F1
    eventually settled settings
    # While this holds the lock, the first change is still being saved when the second comes.
    flock wirework/rhythm-settings.json.lock sleep 0.7 &
    xdotool sleep 0.1 key Right sleep 0.1 key Right
    if [[ $way == window ]]; then
        xdotool windowclose "$window"
    else
        kill -s "$way" "$pid"
    fi
    wait "$pid"
done
