#!/usr/bin/env bash
# Plays the game in a real window. Run it under scripts/with-desktop, as: play.sh GAME FOLDER
# It leaves screenshots (.rgb) and recordings (.f32) in FOLDER for asteroids/window.rs to judge.
set -euo pipefail
# shellcheck source=scripts/desktop.bash
source "$(dirname "$0")/../../scripts/desktop.bash"
game=$1
cd "$2"

# pew NAME: records one shot, fired between two pauses.
pew() {
    record "$1"
    sleep 0.3
    xdotool key p sleep 0.1 key space sleep 0.2 key p
    sleep 1.5
    kill "$recorder"
}

mkdir sounds
CARGO_MANIFEST_DIR=$PWD XDG_DATA_HOME=$PWD "$game" --seed 3 --sound-buffer 4096 2>messages.txt &
player=$!
started+=("$player")
focus '^Asteroids$'
eventually drawn title
eventually sounding

xdotool key Return sleep 0.1 key p
eventually settled start
pew shot
xdotool key p keydown Up sleep 0.7 keyup Up key p
eventually settled thrust
xdotool keydown r key p sleep 1.5 key p keyup r
eventually settled rewound

for size in '1 1' '300 900' '1200 900'; do
    # shellcheck disable=SC2086
    xdotool windowsize --sync "$window" $size
    sleep 0.3
done
eventually settled large

# Hiding the window takes its focus, which pauses the game.
xdotool key p sleep 0.1 windowunmap --sync "$window" sleep 0.3 windowmap --sync "$window"
eventually settled refocused
xdotool windowfocus --sync "$window"

kill -STOP "$player"
sleep 10
kill -CONT "$player"
sleep 1
pew shot-after-stall

kill -KILL "$WITH_DESKTOP_PULSE_PID"
eventually test -s messages.txt
sleep 2.5
rm -f "${PULSE_SERVER#unix:}"
HOME=$PWD pulseaudio -n --daemonize=no --use-pid-file=no --exit-idle-time=-1 --disable-shm=yes \
    -L 'module-null-sink sink_name=out rate=44100 norewinds=1' \
    -L "module-native-protocol-unix socket=${PULSE_SERVER#unix:} auth-anonymous=1" &>pulseaudio.log &
started+=("$!")
eventually sounding 2>/dev/null
sleep 1
pew shot-again
echo 'sine(3000) >> decay(0.2)' >sounds/pew.wire
pew edited
kill -0 "$player"
