# shellcheck shell=bash
# What test-editing and bench-editing share. Source it at the root, and it moves to a scratch copy in
# which the platformer can be edited. The other crates are links, so they are not built again.

# shellcheck source=scripts/desktop.bash
source scripts/desktop.bash
CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-target}")
scratch=$(mktemp -d)
trap 'kill "${started[@]}" 2>/dev/null || true; rm -rf "$scratch"' EXIT
export CARGO_TARGET_DIR XDG_DATA_HOME=$scratch/data

cp -R Cargo.* .cargo demo-platformer "$scratch"
for folder in */; do
    [[ -e $scratch/$folder ]] || ln -s "$PWD/$folder" "$scratch/"
done
cd "$scratch" || exit
# Under another version, its builds are not taken for the real one's.
sed -i 's/^version.workspace = true/version = "0.1.999"/' demo-platformer/Cargo.toml
cargo build --quiet -p cargo-wirework
cargo build --quiet -p demo-platformer --features wirework-host/inspect
hero=demo-platformer/src/rules/hero.rs

# develop ARGUMENTS...: starts the game. Each line of `log` begins with the second at which it came.
develop() {
    : >log
    cargo wirework dev -p demo-platformer -- "$@" \
        2> >(while IFS= read -r line; do echo "$EPOCHREALTIME $line"; done >>log) &
    command=$!
    started+=("$command")
    focus '^Wick$'
}
# has_said COUNT TEXT: whether the log has it so many times.
has_said() { (($(grep -c "$2" log) >= $1)); }
# edit OLD NEW: in the hero's rules.
edit() { grep -qF "$1" "$hero" && sed -i "s/$1/$2/" "$hero"; }
close_game() { kill "$(pgrep -P "$command" -x demo-platformer)" && wait "$command"; }
