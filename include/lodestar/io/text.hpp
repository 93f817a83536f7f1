// Lines, words and numbers for the text readers. Nothing here depends on the locale.
#pragma once

#include <lodestar/io/result.hpp>

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <type_traits>

#ifndef __cpp_lib_to_chars
#include <locale>
#include <sstream>
#endif

namespace lodestar::io::text {

constexpr bool is_space(char c) noexcept { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr char to_lower(char c) noexcept { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

constexpr bool equal_ignoring_case(std::string_view a, std::string_view b) noexcept {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](char x, char y) { return to_lower(x) == to_lower(y); });
}

inline std::string lowered(std::string_view s) {
    std::string out{s};
    for (char& c : out) c = to_lower(c);
    return out;
}

constexpr std::string_view trim(std::string_view s) noexcept {
    while (!s.empty() && is_space(s.front())) s.remove_prefix(1);
    while (!s.empty() && is_space(s.back())) s.remove_suffix(1);
    return s;
}

/// Removes the first word from `s` and returns it; empty when none is left.
constexpr std::string_view take_word(std::string_view& s) noexcept {
    s = trim(s);
    std::size_t length = 0;
    while (length < s.size() && !is_space(s[length])) ++length;
    const std::string_view word = s.substr(0, length);
    s = trim(s.substr(length));
    return word;
}

/// Removes the last word from `s` and returns it; empty when none is left.
constexpr std::string_view take_last_word(std::string_view& s) noexcept {
    s = trim(s);
    std::size_t begin = s.size();
    while (begin > 0 && !is_space(s[begin - 1])) --begin;
    const std::string_view word = s.substr(begin);
    s = trim(s.substr(0, begin));
    return word;
}

/// All of `word` as a finite number of type `T`; nothing if it is anything else or does not fit.
template <class T>
std::optional<T> to_number(std::string_view word) {
    if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
    T value{};
#ifndef __cpp_lib_to_chars  // libc++ before 20 has from_chars for integers only.
    if constexpr (std::is_floating_point_v<T>) {
        std::istringstream in{std::string(word)};
        in.imbue(std::locale::classic());
        if (!(in >> std::noskipws >> value) || !in.eof()) return std::nullopt;
    } else
#endif
    {
        const char* const end = word.data() + word.size();
        const auto [stop, code] = std::from_chars(word.data(), end, value);
        if (code != std::errc{} || stop != end) return std::nullopt;
    }
    // "inf" and "nan" are told by their spelling, which still works under -ffast-math.
    if (std::is_floating_point_v<T> && word.find_first_of("nN") != std::string_view::npos) return std::nullopt;
    return value;
}

/// `s` in quotes for a message: cut short if long, with bytes that are not printable ASCII in hexadecimal.
inline std::string quote(std::string_view s) {
    constexpr std::size_t longest = 40;
    constexpr std::string_view digits = "0123456789ABCDEF";
    std::string out(1, '\'');
    for (const char c : s.substr(0, longest)) {
        const std::size_t byte = static_cast<unsigned char>(c);
        if (byte >= ' ' && byte <= '~') {
            out += c;
        } else {
            out.append({'\\', 'x', digits[byte / 16], digits[byte % 16]});
        }
    }
    return out.append(s.size() > longest ? "...'" : "'");
}

/// Joins strings and integers into a message.
template <class... Parts>
std::string join(const Parts&... parts) {
    std::string out;
    const auto add = [&out](const auto& part) {
        if constexpr (std::is_integral_v<std::remove_cvref_t<decltype(part)>>) {
            out += std::to_string(part);
        } else {
            out += part;
        }
    };
    (add(parts), ...);
    return out;
}

/// Walks the lines of a text, and words errors about them. Takes LF, CRLF or CR, and a UTF-8 BOM.
/// The text and the name must outlive it.
class line_reader {
public:
    line_reader(std::string_view content, std::string_view name) noexcept
        : rest_(content), name_(name), utf16_(content.starts_with("\xFF\xFE") || content.starts_with("\xFE\xFF")) {
        if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
    }

    /// The next line as it stands, even if it is blank; nothing at the end of the text.
    std::optional<std::string_view> next_untrimmed() noexcept {
        if (rest_.empty()) return std::nullopt;
        std::size_t length = 0;
        while (length < rest_.size() && rest_[length] != '\n' && rest_[length] != '\r') ++length;
        const std::string_view line = rest_.substr(0, length);
        rest_.remove_prefix(length);
        if (rest_.starts_with('\r')) rest_.remove_prefix(1);
        if (rest_.starts_with('\n')) rest_.remove_prefix(1);
        ++number_;
        return line;
    }

    /// The next line that is not blank, trimmed; nothing at the end of the text.
    std::optional<std::string_view> next() noexcept {
        while (const auto line = next_untrimmed()) {
            if (!trim(*line).empty()) return trim(*line);
        }
        return std::nullopt;
    }

    /// The number of the line last read, from 1.
    [[nodiscard]] std::size_t number() const noexcept { return number_; }

    /// An error at the line last read, with `parts` joined as its cause.
    template <class... Parts>
    [[nodiscard]] error fail(const Parts&... parts) const {
        return fail_at(number_, parts...);
    }

    template <class... Parts>
    [[nodiscard]] error fail_at(std::size_t line, const Parts&... parts) const {
        // Whatever a parser tripped over in UTF-16, the encoding is the real cause.
        if (utf16_) return {std::string(name_), 0, "the file is UTF-16; save it as UTF-8"};
        return {std::string(name_), line, join(parts...)};
    }

private:
    std::string_view rest_;
    std::string_view name_;
    std::size_t number_ = 0;
    bool utf16_;
};

}  // namespace lodestar::io::text
