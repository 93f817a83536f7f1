# usage: failed_output.sh LODESTAR FIXTURES SCRATCH
# Runs each subcommand while no file may grow, as on a full disk. Each must say so and fail.
set -eu
lodestar=$1
maps=$2
rm -rf "$3"
mkdir -p "$3"
cd "$3"

# usage: expect WHAT_FAILS STANDARD_OUTPUT ARGUMENT...
expect() {
    what=$1
    output=$2
    shift 2
    code=0
    printed=$(ulimit -f 0 && "$lodestar" "$@" 2>&1 >"$output") || code=$?
    echo "$*: $code: $printed"
    test $code = 2
    echo "$printed" | grep -q "$what: cannot write it"
}

expect "standard output" out.txt --help
expect "standard output" out.txt --version
expect "standard output" out.txt info "$maps/yard.txt"
expect "standard output" out.txt path "$maps/town.gr" --from 1 --to 3
expect "standard output" out.txt path "$maps/town.gr" --from 1 --to 5 --json
expect "standard output" out.txt scen "$maps/rooms.map.scen"
expect "standard output" out.txt demo --size 100
expect "standard output" out.txt compare --size 16
expect out.svg /dev/null demo --svg out.svg
expect out.svg /dev/null path "$maps/yard.csv" --from 0,0 --to 2,0 --svg out.svg
expect out.baked /dev/null bake "$maps/yard.txt" -o out.baked
test "$(ls)" = out.txt
