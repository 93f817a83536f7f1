// A progress bar on standard error, shown only at a terminal and only once a run has proved long.
#pragma once

#include <lodestar/draw/terminal.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <string>

namespace cli {

class progress_bar {
public:
    explicit progress_bar(const char* label) : label_(label) {}
    progress_bar(const progress_bar&) = delete;
    progress_bar& operator=(const progress_bar&) = delete;
    ~progress_bar() { clear(); }

    /// `done` runs from 0 to 1. The note follows the percentage.
    void show(double done, const char* note = "") {
        if (!enabled_ || clock::now() < next_) return;
        next_ = clock::now() + std::chrono::milliseconds{100};
        done = std::clamp(done, 0.0, 1.0);
        const std::string filled(static_cast<std::size_t>(done * 30), '#');
        clear();  // the note may have become shorter
        drawn_ = std::fprintf(stderr, "\r%s [%-30s] %3.0f%% %s", label_, filled.c_str(), done * 100, note);
    }

    /// Call before printing anything else.
    void clear() {
        if (drawn_ > 0) std::fprintf(stderr, "\r%*s\r", drawn_, "");
        drawn_ = 0;
    }

private:
    using clock = std::chrono::steady_clock;

    const char* label_;
    bool enabled_ = lodestar::is_terminal(stderr);
    clock::time_point next_ = clock::now() + std::chrono::milliseconds{300};
    int drawn_ = 0;
};

}  // namespace cli
