#!/usr/bin/env bash
# Builds the playground into build/web, compiling only if a source is newer than the last build.
set -euo pipefail
cd "$(dirname "$0")/.."

mkdir -p build/web
module=build/web/lodestar.js
if [[ ! -f $module || -n $(find include web/playground.cpp web/build.sh -newer $module) ]]; then
    echo "compiling web/playground.cpp to WebAssembly" >&2
    # Debian's emscripten needs Debian's acorn, which a Node.js from elsewhere does not look for.
    export NODE_PATH=${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs
    em++ -std=c++20 -O2 -DNDEBUG -Wall -Wextra -fno-exceptions -Iinclude web/playground.cpp -o $module --no-entry \
        -sMODULARIZE -sEXPORT_NAME=loadLodestar -sENVIRONMENT=web -sALLOW_MEMORY_GROWTH -sFILESYSTEM=0 \
        -sEXPORTED_RUNTIME_METHODS=UTF8ToString,HEAPU8
fi
cp web/index.html web/style.css web/playground.js web/view.js build/web/
