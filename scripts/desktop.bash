# shellcheck shell=bash
# What the games' tests share under with-desktop. Jobs in `started` are ended on exit.

started=()
trap 'kill "${started[@]}" 2>/dev/null || true' EXIT

# eventually COMMAND...: tries for up to a minute, since a software GPU can be slow.
eventually() {
    local deadline=$((SECONDS + 60))
    until "$@"; do
        ((SECONDS < deadline)) || { echo "gave up on: $*" >&2 && return 1; }
        sleep 0.1
    done
}
shoot() { import -window "$window" -depth 8 "rgb:$1.rgb"; }
# A still picture shows that the window has caught up with a pause.
settled() { shoot before && sleep 0.3 && shoot "$1" && cmp -s before.rgb "$1.rgb" && drawn "$1"; }
drawn() { shoot "$1" && (($(tr -d '\0' <"$1.rgb" | wc -c) > 100000)); }
sounding() { [[ $(pactl list short sink-inputs) ]]; }
record() {
    parec -d out.monitor --rate=48000 --channels=1 --format=float32le --latency-msec=50 >"$1.f32" &
    recorder=$!
    started+=("$recorder")
    eventually test -s "$1.f32"
}
focus() {
    window=$(timeout 60 xdotool search --sync --onlyvisible --name "$1")
    xdotool windowfocus --sync "$window"
}
