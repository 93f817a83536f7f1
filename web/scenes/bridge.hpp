// How the scenes hand lists of numbers to JavaScript. On a board, cell (x, y) reaches from (x, y) to (x + 1, y + 1).
#pragma once

#include <initializer_list>
#include <vector>

#include <emscripten.h>

#include <lodestar/lodestar.hpp>

namespace ls = lodestar;

#define SCENE_EXPORT extern "C" EMSCRIPTEN_KEEPALIVE

/// Numbers that follow their count, as `rows` in library.js reads them. They last until the next table is made.
class table {
public:
    table() { numbers_.assign(1, 0); }

    void add(std::initializer_list<double> row) {
        numbers_.insert(numbers_.end(), row);
        numbers_[0] += static_cast<double>(row.size());
    }

    const double* data() const { return numbers_.data(); }

private:
    static inline std::vector<double> numbers_;
};

/// Returns an error's sentence, or null if there is no error.
inline const char* message_of(ls::error fault) { return fault ? fault.message() : nullptr; }
