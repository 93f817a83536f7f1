// Collects nlohmann/json's events into a flat tree in which scalars are text, as in XML, and tiles take four bytes.
#pragma once

#include <lodestar/io/tiled/limits.hpp>
#include <lodestar/io/tiled/model.hpp>

#include <nlohmann/json.hpp>

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace lodestar::io::tiled::detail {

enum class json_kind : std::uint8_t { scalar, object, array, tiles };

struct json_value {
    std::string key;
    std::string text;
    json_value* first = nullptr;
    json_value* next = nullptr;
    std::vector<gid>* tiles = nullptr;  ///< Of an array named `data` that holds nothing but tile numbers.
    json_kind kind = json_kind::scalar;
};

/// A SAX handler. Nulls are left out.
class json_tree {
public:
    std::string problem;  ///< Why parsing stopped.
    std::size_t problem_offset = std::string::npos;

    json_value* root() { return values_.empty() ? nullptr : &values_.front(); }

    bool null() { return not_a_tile(); }
    bool boolean(bool value) { return scalar(value ? "true" : "false"); }
    bool number_integer(std::int64_t value) { return scalar(std::to_string(value)); }
    bool string(std::string& value) { return scalar(std::move(value)); }
    bool binary(nlohmann::json::binary_t&) { return false; }

    bool number_unsigned(std::uint64_t value) {
        if (tiles_ == nullptr || value > 0xFFFFFFFF) return scalar(std::to_string(value));
        tiles_->push_back({static_cast<std::uint32_t>(value)});
        return true;
    }

    bool number_float(double, std::string spelling) {
        for (char& c : spelling) {  // The lexer has put in the locale's decimal point.
            if (std::string_view("0123456789+-eE").find(c) == std::string_view::npos) c = '.';
        }
        return scalar(std::move(spelling));
    }

    bool key(std::string& name) {
        key_ = name;
        return true;
    }

    bool start_object(std::size_t) { return open(json_kind::object); }
    bool start_array(std::size_t) { return open(json_kind::array); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool parse_error(std::size_t offset, const std::string&, const nlohmann::json::exception& failure) {
        // Keep the cause alone: the position comes before it, and after it a token of any length.
        std::string_view cause = failure.what();
        if (const auto dash = cause.find(" - "); dash != std::string_view::npos) cause.remove_prefix(dash + 3);
        problem = cause.substr(0, cause.find("; last read")).substr(0, 120);
        problem_offset = offset == 0 ? 0 : offset - 1;
        return false;
    }

private:
    struct level {
        json_value* parent;
        json_value* last;
    };

    /// Turns the array being filled, if any, into an ordinary one.
    bool not_a_tile() {
        if (tiles_ != nullptr) open_.back().parent->kind = json_kind::array;
        tiles_ = nullptr;
        return true;
    }

    json_value& add() {
        not_a_tile();
        json_value& value = values_.emplace_back();
        if (!open_.empty()) {
            level& top = open_.back();
            if (top.parent->kind == json_kind::object) value.key = key_;
            (top.last == nullptr ? top.parent->first : top.last->next) = &value;
            top.last = &value;
        }
        return value;
    }

    bool scalar(std::string spelling) {
        // Tiled has no use for lists of scalars but as tiles; one item is enough to tell that a list is wrong.
        if (!open_.empty() && open_.back().parent->kind == json_kind::array && open_.back().last != nullptr)
            return true;
        add().text = std::move(spelling);
        return true;
    }

    bool open(json_kind kind) {
        // A group takes two levels, and may hold properties that nest in turn.
        if (open_.size() > std::size_t{4} * max_nesting) {
            problem = "it is nested too deeply";
            return false;
        }
        json_value& value = add();
        value.kind = kind;
        if (kind == json_kind::array && value.key == "data") {
            value.kind = json_kind::tiles;
            value.tiles = tiles_ = &arrays_.emplace_back();
        }
        open_.push_back({&value, nullptr});
        return true;
    }

    bool close() {
        tiles_ = nullptr;
        open_.pop_back();
        return true;
    }

    std::deque<json_value> values_;
    std::deque<std::vector<gid>> arrays_;
    std::vector<level> open_;
    std::vector<gid>* tiles_ = nullptr;
    std::string key_;
};

}  // namespace lodestar::io::tiled::detail
