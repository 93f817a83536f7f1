// Reads the header and layers of a Tiled map.
#include "assets.hpp"
#include "tile_data.hpp"

namespace lodestar::io {
namespace tiled {
namespace {

class map_reader {
public:
    map_reader(const file_source& source, std::size_t size) : budget_(size), assets_(map_, source, budget_) {}

    map read(const node& root, const screen& objection) {
        read_header(root);
        assets_.read_tilesets(root);
        read_layers(root, {}, 0);
        if (const std::optional<error> why = objection ? objection(map_) : std::nullopt) throw error{*why};
        auto stored = pending_.begin();
        for (layer& each : map_.layers) {
            for (chunk& part : each.chunks) (stored++)->decode(part);
        }
        return std::move(map_);
    }

private:
    static std::uint64_t area(int width, int height) {
        return static_cast<std::uint64_t>(width) * static_cast<std::uint64_t>(height);
    }

    void read_header(const node& root) {
        map_.file = display_name(root.file->path);
        map_.orientation = root.string("orientation");
        if (map_.orientation.empty()) root.fail("it is not a Tiled map: 'orientation' is missing");
        map_.infinite = root.says("infinite", "true", "false");
        const auto unstated = map_.infinite ? std::optional(0) : std::nullopt;
        map_.width = root.extent("width", unstated);
        map_.height = root.extent("height", unstated);
        if (!map_.infinite && area(map_.width, map_.height) > max_tiles) {
            root.fail("the map is too large: ", map_.width, " x ", map_.height, " cells, and the limit is ", max_tiles);
        }
        map_.tile_width = root.extent("tilewidth");
        map_.tile_height = root.extent("tileheight");
        map_.hex_side_length = root.extent("hexsidelength", 0);
        map_.stagger_x = root.says("staggeraxis", "x", "y");
        map_.stagger_even = root.says("staggerindex", "even", "odd");
        read_properties(root.child("properties"), map_.properties, budget_);
    }

    void read_layers(const node& parent, const layer& group, int depth) {
        if (depth > max_nesting) parent.fail("groups are nested too deeply: the limit is ", max_nesting);
        parent.each("", "layers", [&](const node& item) {
            const std::string type = item.is_json() ? item.string("type") : std::string(item.name);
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
        out.group_types = group.group_types;
        if (!group.type.empty()) out.group_types.push_back(group.type);
        for (const std::string& type : out.group_types) budget_.spend(item, sizeof(std::string) + type.size());
        out.name = item.string("name");
        out.path = depth == 0 ? out.name : text::join(group.path, "/", out.name);
        out.type = item.string("class");
        out.visible = !item.says("visible", "false", "true") && group.visible;
        const point offset = item.pair("offsetx", "offsety");
        out.offset = {group.offset.x + offset.x, group.offset.y + offset.y};
        out.properties = group.properties;
        read_properties(item.child("properties"), out.properties, budget_);
        return out;
    }

    /// Lays out a layer's chunks. They are filled once the rest of the map has proved sound.
    void read_chunks(const node& item, layer& out) {
        const node data = item.child("data");
        const node& format = item.is_json() ? item : data;
        // Each chunk keeps a copy of these for its errors, so they are cut to more than an error shows.
        const auto shortened = [](const std::string& word) { return word.substr(0, 64); };
        tile_data stored{data, shortened(out.name), shortened(format.string("encoding")),
                         shortened(format.string("compression"))};
        const auto add = [&](const node& box, const node& content) {
            if (!content) box.fail("layer ", text::quote(out.name), " has no data");
            stored.content = content;
            const int width = box.extent("width", map_.width);
            const int height = box.extent("height", map_.height);
            tile_total_ += area(width, height);
            if (tile_total_ > max_tiles) {
                box.fail("layer ", text::quote(out.name), " is too large: ", width, " x ", height,
                         " tiles, and the limit for all layers together is ", max_tiles);
            }
            const cell origin{box.number("x", 0), box.number("y", 0)};
            for (const int coordinate : {origin.x, origin.y}) {
                if (coordinate < -max_extent || coordinate > max_extent) {
                    box.fail("layer ", text::quote(out.name), " has tiles more than ", max_extent, " from the origin");
                }
            }
            out.chunks.push_back({origin, width, height, {}});
            pending_.push_back(stored);
        };
        format.each("chunk", "chunks", [&](const node& box) { add(box, box.is_json() ? box.child("data") : box); });
        if (!out.chunks.empty()) return;
        // An empty layer of an infinite map has neither chunks nor tiles.
        if (!map_.infinite || (data.is_json() && data.value->is_array()) || data.child("tile") ||
            !text::trim(data.body()).empty()) {
            add(item, data);
        }
    }

    map map_;
    copy_budget budget_;
    assets assets_;
    std::vector<tile_data> pending_;  ///< One for each chunk of each layer, in order.
    std::uint64_t tile_total_ = 0;
};

map read_map(std::string bytes, const std::filesystem::path& path, const file_source& source, const screen& objection) {
    const document file{std::move(bytes), path};
    return map_reader{source, file.bytes.size()}.read(node::root_of(file, "map"), objection);
}

}  // namespace

result<std::string> read_referenced_file(const std::filesystem::path& path) {
    return detail::guarded(display_name(path), [&] {
        detail::require_regular_file(path, max_referenced_size);
        return detail::value_of(read_file(path));
    });
}

}  // namespace tiled

result<tiled::map> parse_tiled(std::string_view content, const std::filesystem::path& path,
                               const tiled::file_source& source) {
    return detail::guarded(display_name(path), [&] { return tiled::read_map(std::string(content), path, source, {}); });
}

result<tiled::map> read_tiled(const std::filesystem::path& path, const tiled::screen& objection) {
    return detail::guarded(display_name(path), [&] {
        return tiled::read_map(detail::value_of(read_file(path)), path, tiled::read_referenced_file, objection);
    });
}

}  // namespace lodestar::io
