// Reads a Tiled map, TMX or JSON, with its tilesets and templates, into `tiled::map`.
// Needs pugixml, nlohmann/json, zlib and zstd; the limits are in tiled_limits.hpp.
#pragma once

#include <lodestar/io/file.hpp>
#include <lodestar/io/result.hpp>
#include <lodestar/io/text.hpp>
#include <lodestar/io/tiled/detail/assets.hpp>
#include <lodestar/io/tiled/detail/buffers.hpp>
#include <lodestar/io/tiled/detail/document.hpp>
#include <lodestar/io/tiled/detail/objects.hpp>
#include <lodestar/io/tiled/detail/tile_data.hpp>
#include <lodestar/io/tiled/limits.hpp>
#include <lodestar/io/tiled/model.hpp>

#include <cstddef>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <functional>
#include <new>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

namespace lodestar::io {
namespace tiled {

/// Sees a map before its chunks hold any tiles, which is where its memory goes, and may refuse it.
using screen = std::function<std::optional<error>(const map&)>;

}  // namespace tiled

namespace tiled::detail {

class map_reader {
public:
    map_reader(const file_source& source, std::size_t size) : budget_(size), assets_(map_, source, budget_) {}

    map read(const node& root, const screen& objection) {
        read_header(root);
        assets_.read_tilesets(root);
        read_layers(root, {}, 0);
        if (const std::optional<error> why = objection ? objection(map_) : std::nullopt) throw refusal{*why};
        decode_tiles();
        return std::move(map_);
    }

private:
    static std::uint64_t area(int width, int height) {
        return static_cast<std::uint64_t>(width) * static_cast<std::uint64_t>(height);
    }

    /// Whether a field says `other` and not `usual`.
    static bool choice(const node& from, const char* key, std::string_view usual, std::string_view other) {
        const std::string_view value = from.string(key);
        if (!value.empty() && value != usual && value != other) {
            from.fail("'", key, "' is ", text::quote(value), ", not ", usual, " or ", other);
        }
        return value == other;
    }

    void read_header(const node& root) {
        map_.file = display_name(root.file().path());
        map_.orientation = root.string("orientation");
        if (map_.orientation.empty()) root.fail("it is not a Tiled map: 'orientation' is missing");
        map_.infinite = root.flag("infinite", false);
        const auto unstated = map_.infinite ? std::optional(0) : std::nullopt;
        map_.width = root.extent("width", unstated);
        map_.height = root.extent("height", unstated);
        if (!map_.infinite && area(map_.width, map_.height) > max_tiles) {
            root.fail("the map is too large: ", map_.width, " x ", map_.height, " cells, and the limit is ", max_tiles);
        }
        map_.tile_width = root.extent("tilewidth");
        map_.tile_height = root.extent("tileheight");
        map_.hex_side_length = root.extent("hexsidelength", 0);
        map_.stagger_x = choice(root, "staggeraxis", "y", "x");
        map_.stagger_even = choice(root, "staggerindex", "odd", "even");
        read_properties(root.child("properties"), map_.properties, budget_);
    }

    void read_layers(const node& parent, const layer& group, int depth) {
        if (depth > max_nesting) parent.fail("groups are nested too deeply: the limit is ", max_nesting);
        parent.each("", "layers", [&](const node& item) {
            const std::string_view type = item.is_json() ? item.string("type") : item.name();
            const bool tiles = type == (item.is_json() ? "tilelayer" : "layer");
            if (!tiles && type != "objectgroup" && type != "imagelayer" && type != "group") {
                if (!item.is_json()) return;
                item.fail("layer ", text::quote(item.string("name")), " has the unknown type ", text::quote(type));
            }
            layer out = read_common(item, group, depth);
            if (type == "group") return read_layers(item, out, depth + 1);
            if (tiles) {
                read_chunks(item, out);
            } else if (type == "objectgroup") {
                out.kind = layer_kind::objects;
                item.each("object", "objects",
                          [&](const node& each) { out.objects.push_back(assets_.read_map_object(each)); });
            } else {
                out.kind = layer_kind::image;
            }
            map_.layers.push_back(std::move(out));
        });
    }

    layer read_common(const node& item, const layer& group, int depth) {
        budget_.spend(item, group.path.size() + weight(group.properties));
        layer out;
        out.name = item.string("name");
        out.path = depth == 0 ? out.name : text::join(group.path, "/", out.name);
        out.type = item.string("class");
        out.visible = item.flag("visible", true) && group.visible;
        const point offset = item.pair("offsetx", "offsety");
        out.offset = {group.offset.x + offset.x, group.offset.y + offset.y};
        out.properties = group.properties;
        read_properties(item.child("properties"), out.properties, budget_);
        return out;
    }

    /// Lays out a layer's chunks; `decode_tiles` fills them once the rest of the map has proved sound.
    void read_chunks(const node& item, layer& out) {
        const node data = item.child("data");
        const node& format = item.is_json() ? item : data;
        tile_data stored{data, item.string("name"), format.string("encoding"), format.string("compression")};
        const auto add = [&](const node& box, const node& content) {
            if (!content) box.fail("layer ", text::quote(out.name), " has no data");
            stored.content = content;
            stored.width = box.extent("width", map_.width);
            stored.height = box.extent("height", map_.height);
            tile_total_ += area(stored.width, stored.height);
            if (tile_total_ > max_tiles) {
                box.fail("layer ", text::quote(out.name), " is too large: ", stored.width, " x ", stored.height,
                         " tiles, and the limit for all layers together is ", max_tiles);
            }
            const cell origin{box.number("x", 0), box.number("y", 0)};
            for (const int coordinate : {origin.x, origin.y}) {
                if (coordinate < -max_extent || coordinate > max_extent) {
                    box.fail("layer ", text::quote(out.name), " has tiles more than ", max_extent, " from the origin");
                }
            }
            out.chunks.push_back({origin, stored.width, stored.height, {}});
            pending_.push_back(stored);
        };
        format.each("chunk", "chunks", [&](const node& box) { add(box, box.is_json() ? box.child("data") : box); });
        if (!out.chunks.empty()) return;
        // An empty layer of an infinite map has neither chunks nor tiles.
        if (!map_.infinite || data.is(json_kind::tiles) || data.child("tile") || !text::trim(data.body()).empty()) {
            add(item, data);
        }
    }

    void decode_tiles() {
        std::size_t inflated = 0;
        for (const tile_data& stored : pending_) {
            if (!stored.compressed()) continue;
            inflated += stored.count();
            if (inflated > max_unproved_tiles) stored.prove();
        }
        // Plain data goes first: it takes memory only in proportion to the file.
        for (const bool compressed : {false, true}) {
            auto stored = pending_.begin();
            for (layer& each : map_.layers) {
                for (chunk& part : each.chunks) {
                    if (stored->compressed() == compressed) part.tiles = stored->decode();
                    ++stored;
                }
            }
        }
    }

    map map_;
    copy_budget budget_;
    assets assets_;
    std::vector<tile_data> pending_;  ///< One for each chunk of each layer, in order.
    std::uint64_t tile_total_ = 0;
};

/// Runs `job`, and turns whatever it throws into an error about `path`.
template <class Job>
result<map> guarded(const std::filesystem::path& path, Job&& job) {
    try {
        return job();
    } catch (const refusal& failure) {
        return failure.why;
    } catch (const std::bad_alloc&) {
        return error{display_name(path), 0, "there is not enough memory to read it"};
    } catch (const std::exception& failure) {
        return error{display_name(path), 0, failure.what()};
    }
}

inline map read_map(std::string bytes, const std::filesystem::path& path, std::function<std::string()> original,
                    const file_source& source, const screen& objection = {}) {
    map_reader reader(source, bytes.size());
    document file(std::move(bytes), path, std::move(original));
    return reader.read(root_of(file, "map"), objection);
}

}  // namespace tiled::detail

/// Reads a map from TMX or JSON text. `path` names it in errors, and its references are relative to it.
inline result<tiled::map> parse_tiled(std::string_view content, const std::filesystem::path& path = {},
                                      const tiled::file_source& source = tiled::read_referenced_file) {
    const auto original = [content] { return std::string(content); };
    return tiled::detail::guarded(path, [&] { return tiled::detail::read_map(original(), path, original, source); });
}

/// Reads a map file. Its content tells TMX from JSON, whatever its extension.
inline result<tiled::map> read_tiled(const std::filesystem::path& path, const tiled::screen& objection = {}) {
    const auto original = [&path] {
        result<std::string> again = error{};
        if (std::error_code code; std::filesystem::is_regular_file(path, code)) again = read_file(path);
        return again ? *std::move(again) : std::string();
    };
    return tiled::detail::guarded(path, [&]() -> result<tiled::map> {
        result<std::string> bytes = tiled::detail::read_large_file(path);
        if (!bytes) return bytes.error();
        return tiled::detail::read_map(*std::move(bytes), path, original, tiled::read_referenced_file, objection);
    });
}

}  // namespace lodestar::io
