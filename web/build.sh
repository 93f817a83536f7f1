#!/usr/bin/env bash
# Builds the playground into build/web, compiling only if a source is newer than the last build.
# The argument is the level of optimisation, by default -O2.
set -euo pipefail
cd "$(dirname "$0")/.."

level=${1:--O2}
# Debian's emscripten needs Debian's acorn, which a Node.js from elsewhere does not look for.
export NODE_PATH=${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs

# compile MODULE LOADER SOURCE FOLDER makes MODULE.js, which defines the function LOADER. FOLDER holds what SOURCE includes.
compile() {
    local module=build/web/$1.js stamp=build/web/$1$level.stamp
    [[ ! -f $module || ! -f $stamp || -n $(find include web/build.sh "$3" "$4" -type f ! -name '*.js' -newer "$stamp") ]] || return 0
    echo "compiling $3 to WebAssembly" >&2
    rm -f "build/web/$1"-*.stamp
    em++ -std=c++20 "$level" -DNDEBUG -Wall -Wextra -fno-exceptions -Iinclude "$3" -o "$module" --no-entry \
        -sMODULARIZE -sEXPORT_NAME="$2" -sENVIRONMENT=web -sALLOW_MEMORY_GROWTH -sFILESYSTEM=0 \
        -sEXPORTED_RUNTIME_METHODS=UTF8ToString,HEAPU8
    touch "$stamp"
}

mkdir -p build/web
compile lodestar loadLodestar web/playground.cpp web/playground
cp web/{index.html,style.css} web/{playground,address,controls,drawing,gestures,library,report,view}.js build/web/

compile lodestar_scenes loadLodestar web/scenes/all.cpp web/scenes
mkdir -p build/web/scenes
cp web/scenes.html build/web/
cp web/scenes/*.{js,css} build/web/scenes/
