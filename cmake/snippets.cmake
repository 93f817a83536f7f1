# Turns the ```cpp blocks of a Markdown page into programs. A block that contains `int main` is a program of its own.
# The others are statements: each becomes a function, and one program per page calls them all.

# Leaves an unchanged file alone, so that editing a page's prose recompiles nothing.
function(lodestar_write_if_changed file text)
    file(WRITE "${file}.new" "${text}")
    file(COPY_FILE "${file}.new" "${file}" ONLY_IF_DIFFERENT)
endfunction()

# Writes the programs of `page` as <stem>.cpp and <stem>_<line>.cpp, and lists them in `out`.
function(lodestar_extract_snippets page stem out)
    set(hoistable "\n[ \t]*(#include[^\n]*|namespace ls = lodestar;)")
    set(programs "")
    set(hoisted "")
    set(functions "")
    set(calls "")
    set(line 1)
    file(READ "${page}" rest)

    # C++ is full of semicolons and brackets, so the text is only ever handled as a quoted string, never as a list.
    while(TRUE)
        string(FIND "${rest}" "```cpp\n" fence)
        if(fence EQUAL -1)
            break()
        endif()
        math(EXPR begin "${fence} + 6")
        string(SUBSTRING "${rest}" 0 ${begin} passed)
        string(SUBSTRING "${rest}" ${begin} -1 rest)
        string(REGEX REPLACE "[^\n]" "" newlines "${passed}")
        string(LENGTH "${newlines}" count)
        math(EXPR line "${line} + ${count}")
        math(EXPR first "${line} + 1")

        string(FIND "${rest}" "```" end)
        if(end EQUAL -1)
            message(FATAL_ERROR "${page}:${line}: this code block is never closed")
        endif()
        string(SUBSTRING "${rest}" 0 ${end} code)
        set(origin "#line ${first} \"${page}\"")

        if(code MATCHES "int main")
            lodestar_write_if_changed("${stem}_${line}.cpp" "${origin}${code}")
            list(APPEND programs "${stem}_${line}.cpp")
        else()
            string(REGEX MATCHALL "\n[ \t]*#include *[<\"][^>\"\n]*[>\"]" includes "${code}")
            string(APPEND hoisted ${includes})
            string(REGEX REPLACE "${hoistable}" "\n" code "${code}")
            string(APPEND functions "\nstatic void snippet_${line}() {\n${origin}${code}}\n")
            string(APPEND calls "    snippet_${line}();\n")
        endif()
    endwhile()

    if(NOT calls STREQUAL "")
        lodestar_write_if_changed("${stem}.cpp" "#include <lodestar/lodestar.hpp>
#include <cassert>
#include <cstdio>
#include <string>
#include <vector>${hoisted}
namespace ls = lodestar;
${functions}
int main() {
${calls}}
")
        list(APPEND programs "${stem}.cpp")
    endif()
    set(${out} "${programs}" PARENT_SCOPE)
endfunction()
