// Single key presses from a terminal, with no echo. The terminal is put back as it was.
#pragma once

#include <lodestar/draw/terminal.hpp>

#include <cstdio>

#ifdef _WIN32
#include <conio.h>

#include <chrono>
#include <thread>
#else
#include <poll.h>
#include <termios.h>
#include <unistd.h>
#endif

class keyboard {
public:
    static constexpr int none = -1;
    static constexpr int up = 256;
    static constexpr int down = 257;
    static constexpr int right = 258;
    static constexpr int left = 259;

    static bool available() { return lodestar::is_terminal(stdin) && lodestar::is_terminal(stdout); }

    keyboard(const keyboard&) = delete;
    keyboard& operator=(const keyboard&) = delete;

#ifdef _WIN32
    keyboard() = default;

    int read(int timeout_ms) const {
        for (int waited = 0; timeout_ms >= 0 && _kbhit() == 0; waited += 10) {
            if (waited >= timeout_ms) return none;
            std::this_thread::sleep_for(std::chrono::milliseconds{10});
        }
        const int key = _getch();
        if (key != 0 && key != 224) return key == 3 ? 'q' : key;
        const int code = _getch();
        return code == 72 ? up : code == 80 ? down : code == 77 ? right : code == 75 ? left : none;
    }
#else
    keyboard() : changed_(tcgetattr(STDIN_FILENO, &saved_) == 0) {
        termios raw = saved_;
        raw.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO | ISIG);
        raw.c_cc[VMIN] = 1;
        raw.c_cc[VTIME] = 0;
        if (changed_) tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    }

    ~keyboard() {
        if (changed_) tcsetattr(STDIN_FILENO, TCSANOW, &saved_);
    }

    /// A character, an arrow, or `none` after the timeout; a negative one waits. Ctrl-C and the end of input are 'q'.
    int read(int timeout_ms) const {
        const int key = next_byte(timeout_ms);
        if (key != '\x1b') return key;
        const int opener = next_byte(20);
        const int code = opener == '[' || opener == 'O' ? next_byte(20) : none;
        return code >= 'A' && code <= 'D' ? up + code - 'A' : none;
    }

private:
    static int next_byte(int timeout_ms) {
        pollfd input{STDIN_FILENO, POLLIN, 0};
        if (poll(&input, 1, timeout_ms) <= 0) return none;
        unsigned char byte = 0;
        return ::read(STDIN_FILENO, &byte, 1) != 1 || byte == 3 || byte == 4 ? 'q' : byte;
    }

    termios saved_{};
    bool changed_;
#endif
};
