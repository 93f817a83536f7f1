// tinyobjloader reads the statements. It takes a malformed number for 0 and checks no index, so both are checked here.
#include <lodestar/io/obj.hpp>

#include "refusal.hpp"

#include <tiny_obj_loader.h>

#include <array>
#include <cmath>
#include <istream>
#include <span>
#include <streambuf>

namespace lodestar::io {
namespace {

using detail::refuse;

/// Hands the parser one line at a time, without its comment, and so knows which line a statement came from.
class statement_feed : public std::streambuf {
public:
    explicit statement_feed(text::line_reader& lines) : lines_(lines) {}

    std::string_view arguments() const {
        std::string_view rest = statement_;
        text::take_word(rest);
        return rest;
    }

private:
    int_type underflow() override {
        statement_.clear();
        while (const auto line = lines_.next()) {
            statement_ += text::trim(line->substr(0, line->find('#')));
            if (!statement_.ends_with('\\') || !(statement_[0] == 'v' || statement_[0] == 'f')) {
                statement_ += " \n";
                setg(statement_.data(), statement_.data(), statement_.data() + statement_.size());
                return traits_type::to_int_type(statement_[0]);
            }
            statement_.back() = ' ';
        }
        return traits_type::eof();
    }

    text::line_reader& lines_;
    std::string statement_;
};

using vector3 = std::array<double, 3>;

vector3 normal_of(const mesh_point& a, const mesh_point& b, const mesh_point& c) {
    const vector3 u{b.x - a.x, b.y - a.y, b.z - a.z};
    const vector3 v{c.x - a.x, c.y - a.y, c.z - a.z};
    return {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]};
}

/// Cuts off ears until a triangle is left. tinyobjloader's own splitting covers the notch of a concave quadrilateral.
void split_face(std::vector<int> face, obj_model& model) {
    const auto at = [&](std::size_t i) { return model.vertices[static_cast<std::size_t>(face[i % face.size()])]; };
    vector3 normal{};
    for (std::size_t i = 2; i < face.size(); ++i) {
        const vector3 part = normal_of(at(0), at(i - 1), at(i));
        for (std::size_t axis = 0; axis < 3; ++axis) normal[axis] += part[axis];
    }
    const auto turn = [&](const mesh_point& a, const mesh_point& b, const mesh_point& c) {
        const vector3 own = normal_of(a, b, c);
        return own[0] * normal[0] + own[1] * normal[1] + own[2] * normal[2];
    };
    const auto is_ear = [&](std::size_t first) {
        const mesh_point a = at(first);
        const mesh_point b = at(first + 1);
        const mesh_point c = at(first + 2);
        if (!(turn(a, b, c) > 0)) return false;
        for (std::size_t i = 3; i < face.size(); ++i) {
            const mesh_point p = at(first + i);
            if (p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0)
                return false;
        }
        return true;
    };
    // A face with no ear left has no area or crosses itself, and the rest of it becomes a fan.
    for (std::size_t first = 0, misses = 0; face.size() > 3 && misses < face.size();
         first = (first + 1) % face.size()) {
        ++misses;
        if (!is_ear(first)) continue;
        for (std::size_t i = 0; i < 3; ++i) model.corners.push_back(face[(first + i) % face.size()]);
        face.erase(face.begin() + static_cast<std::ptrdiff_t>((first + 1) % face.size()));
        misses = 0;
    }
    for (std::size_t i = 2; i < face.size(); ++i)
        model.corners.insert(model.corners.end(), {face[0], face[i - 1], face[i]});
}

class obj_reader {
public:
    obj_reader(std::string_view content, std::string_view name) : lines_(content, name) {}

    obj_model read() {
        tinyobj::callback_t on;
        on.vertex_cb = [](void* self, auto, auto, auto, auto) { static_cast<obj_reader*>(self)->add_vertex(); };
        on.index_cb = [](void* self, tinyobj::index_t* corners, int count) {
            static_cast<obj_reader*>(self)->add_face({corners, static_cast<std::size_t>(count)});
        };
        std::istream stream{&feed_};
        stream.exceptions(std::ios::badbit);
        tinyobj::LoadObjWithCallback(stream, on, this);
        if (faces_.empty())
            throw lines_.fail_at(0, "it has no faces; an OBJ file lists them on lines that begin with 'f'");

        // Some programs write faces before their vertices, so only now can the indices be checked.
        auto first = corners_.begin();
        for (const face& each : faces_) {
            const std::vector<int> corners(first, first + each.size);
            first += each.size;
            if (const int last = std::ranges::max(corners); static_cast<std::size_t>(last) >= model_.vertices.size())
                refuse(each.line, "a face names vertex ", last + 1, ", but the file has ", model_.vertices.size());
            split_face(corners, model_);
        }
        return std::move(model_);
    }

private:
    struct face {
        std::size_t line;
        std::ptrdiff_t size;
    };

    /// The parser's own numbers are `float`s, which are too coarse for a level that is far from the origin.
    void add_vertex() {
        std::string_view rest = feed_.arguments();
        vector3 at{};
        for (double& coordinate : at) {
            const std::string_view word = text::take_word(rest);
            if (word.empty()) refuse(lines_.number(), "a vertex needs three coordinates");
            const auto number = text::to_number<double>(word);
            if (!number) refuse(lines_.number(), "a coordinate must be a finite number, not ", text::quote(word));
            coordinate = *number;
        }
        model_.vertices.emplace_back(at[0], at[1], at[2]);
    }

    void add_face(std::span<const tinyobj::index_t> given) {
        const std::size_t line = lines_.number();
        if (given.size() < 3) refuse(line, "a face needs at least three vertices");
        if (given.size() > max_obj_face_corners) refuse(line, "a face has over ", max_obj_face_corners, " vertices");
        const auto count = static_cast<int>(model_.vertices.size());
        std::string_view rest = feed_.arguments();
        for (const tinyobj::index_t& corner : given) {
            const std::string_view word = text::take_word(rest);
            const int index = corner.vertex_index;
            if (index == 0 || text::to_number<int>(word.substr(0, word.find('/'))) != index)
                refuse(line, "a face names its vertices by whole numbers from 1, not ", text::quote(word));
            if (index < -count) refuse(line, "a face names vertex ", index, ", but only ", count, " come before it");
            corners_.push_back(index < 0 ? count + index : index - 1);
        }
        faces_.push_back({line, static_cast<std::ptrdiff_t>(given.size())});
    }

    text::line_reader lines_;
    statement_feed feed_{lines_};
    obj_model model_;
    std::vector<int> corners_;
    std::vector<face> faces_;
};

}  // namespace

result<obj_model> parse_obj(std::string_view content, std::string_view name) {
    return detail::guarded(name, [&] {
        if (content.size() > max_file_size) refuse(0, "it is larger than 1 GiB");
        return obj_reader{content, name}.read();
    });
}

result<obj_model> read_obj(const std::filesystem::path& path) {
    const auto bytes = read_file(path);
    if (!bytes) return bytes.error();
    return parse_obj(*bytes, display_name(path));
}

}  // namespace lodestar::io
