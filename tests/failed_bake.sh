# usage: failed_bake.sh LODESTAR MAP SCRATCH
# Bakes over an existing file while no file may grow, as on a full disk. The old file must be all that is left.
set -eu
rm -rf "$3"
mkdir -p "$3"
cd "$3"
echo old >out.baked

code=0
printed=$(trap '' XFSZ && ulimit -f 0 && "$1" bake "$2" -o out.baked 2>&1) || code=$?
echo "$printed"
test $code = 2
echo "$printed" | grep -q "out.baked: cannot write it"
test "$(cat out.baked)" = old
test "$(ls)" = out.baked

"$1" bake "$2" -o out.baked
test "$(head -c 8 out.baked)" = LDSTBAKE
