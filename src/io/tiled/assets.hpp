// Reads a Tiled map's tilesets and templates, embedded or from the files that it refers to.
#pragma once

#include "objects.hpp"

namespace lodestar::io::tiled {

class assets {
public:
    assets(map& out, const file_source& source, copy_budget& budget) : map_(out), source_(source), budget_(budget) {}

    void read_tilesets(const node& root) {
        root.each("tileset", "tilesets", [&](const node& entry) {
            const auto first_gid = entry.number<std::uint32_t>("firstgid", 1);
            if (first_gid == 0 || gid{first_gid}.id() != first_gid) entry.fail("'firstgid' is out of range");
            const std::string source = entry.string("source");
            // Tiled's built-in automapping tileset is no file.
            if (source.empty() || source.starts_with(":/") || source.starts_with("qrc:")) {
                add(entry, read_tileset(entry), first_gid);
            } else {
                add_external(entry, resolve(entry, source), first_gid);
            }
        });
        std::ranges::stable_sort(map_.tilesets, {}, &tileset::first_gid);
    }

    /// An object of a layer, completed from its template and its tile.
    object read_map_object(const node& item) {
        auto [out, origin] = instantiate(item);
        if (origin != nullptr) {
            const std::uint32_t local = out.tile.id() - origin->first_gid;
            const gid number{first_gid_of(item, origin->file) + local};
            if (number.id() != number.raw) item.fail("the tile of its template is out of range");
            out.tile.raw = (out.tile.raw - out.tile.id()) | number.raw;
        }
        if (const tileset* const set = map_.tileset_of(out.tile)) {
            const tile* const described = map_.tile_of(out.tile);
            if (described != nullptr && out.type.empty()) {
                budget_.spend(item, described->type.size());
                out.type = described->type;
            }
            const point size =
                described != nullptr && described->image_size.x > 0 ? described->image_size : set->tile_size;
            if (out.size.x == 0) out.size.x = size.x;
            if (out.size.y == 0) out.size.y = size.y;
        }
        return std::move(out);
    }

private:
    using path = std::filesystem::path;

    /// The tileset by which a template numbers its tile.
    struct numbering {
        path file;
        std::uint32_t first_gid = 1;
    };

    struct instance {
        object value;
        const numbering* origin = nullptr;  ///< Null if its tile, if any, is in the numbering of its own file.
    };

    struct object_template {
        instance base;
        numbering own;
        bool complete = false;
    };

    /// Like Tiled, resolves `..` by spelling and not through links.
    static path resolve(const node& where, std::string_view reference) {
        if (reference.size() > 4096) where.fail("the path ", text::quote(reference), " is too long");
        std::u8string name(reference.begin(), reference.end());
        std::replace(name.begin(), name.end(), u8'\\', u8'/');
        return (where.file->path.parent_path() / name).lexically_normal();
    }

    /// The same for a relative and an absolute path to a file.
    static path identity(const path& file) {
        std::error_code code;
        const path full = std::filesystem::absolute(file, code);
        return code ? file : full.lexically_normal();
    }

    /// Calls `read` with the top of a referenced file. An error names both that file and the place that refers to it.
    template <class Read>
    void open(const node& where, const path& file, const char* kind, Read&& read) {
        const auto outcome = io::detail::guarded(display_name(file), [&] {
            const document parsed{io::detail::value_of(source_(file)), file};
            return read(node::root_of(parsed, kind)), true;
        });
        if (!outcome) where.fail(kind, " ", outcome.error().message());
    }

    void add(const node& where, tileset set, std::uint32_t first_gid) {
        if (map_.tilesets.size() == max_tilesets) where.fail("too many tilesets: the limit is ", max_tilesets);
        set.first_gid = first_gid;
        map_.tilesets.push_back(std::move(set));
    }

    void add_external(const node& where, const path& file, std::uint32_t first_gid) {
        const auto [known, fresh] = first_gids_.try_emplace(identity(file), first_gid, map_.tilesets.size());
        if (fresh) {
            open(where, file, "tileset", [&](const node& root) {
                if (!root.field("tilewidth") && !root.child("tiles")) root.fail("'tilewidth' is missing");
                add(root, read_tileset(root), first_gid);
            });
        } else {
            const tileset& same = map_.tilesets[known->second.second];
            budget_.spend(where, weight(same));
            add(where, same, first_gid);
        }
    }

    /// A tileset that only a template names joins the map, far above the numbers that its layers can use.
    std::uint32_t first_gid_of(const node& where, const path& file) {
        const auto known = first_gids_.find(identity(file));
        if (known != first_gids_.end()) return known->second.first;
        const std::uint32_t first_gid = (map_.tilesets.empty() ? 0 : map_.tilesets.back().first_gid) + (1U << 22);
        if (gid{first_gid}.id() != first_gid) where.fail("no tile numbers are left for the tileset of its template");
        add_external(where, file, first_gid);
        return first_gid;
    }

    tileset read_tileset(const node& from) {
        tileset set;
        set.name = from.string("name");
        set.tile_size = from.pair("tilewidth", "tileheight");
        set.tile_offset = from.child("tileoffset").pair("x", "y");
        set.object_alignment = from.string("objectalignment");
        if (set.object_alignment == "unspecified") set.object_alignment.clear();
        set.drawn_at_grid_size = from.says("tilerendersize", "grid", "tile");
        set.keeps_aspect = from.says("fillmode", "preserve-aspect-fit", "stretch");
        if (const node grid = from.child("grid"); grid.says("orientation", "isometric", "orthogonal"))
            set.isometric_grid = grid.pair("width", "height");

        // JSON before 1.2 keys tiles by id, and keeps their properties apart.
        const auto tile_for = [&](const node& item, bool keyed) -> tile& {
            const std::string spelling = keyed ? std::string(item.name) : item.string("id");
            const auto id = text::to_number<std::uint32_t>(spelling);
            if (!id) item.fail(text::quote(spelling), " is not a tile id");
            return set.tiles[*id];
        };
        const bool keyed = from.child("tiles").is_object();
        from.each("tile", "tiles", [&](const node& item) { read_tile(item, tile_for(item, keyed)); });
        from.child("tileproperties").each([&](const node& item) {
            read_properties(item, tile_for(item, true).properties, budget_);
        });
        return set;
    }

    void read_tile(const node& item, tile& out) {
        out.type = class_of(item);
        read_properties(item.child("properties"), out.properties, budget_);
        const point whole =
            item.is_json() ? item.pair("imagewidth", "imageheight") : item.child("image").pair("width", "height");
        out.image_size = item.pair("width", "height", whole);
        item.child("objectgroup").each("object", "objects", [&](const node& outline) {
            out.collision.push_back(instantiate(outline).value);
        });
    }

    instance instantiate(const node& item) {
        instance out;
        if (const std::string reference = item.string("template"); !reference.empty()) {
            const instance& base = template_at(item, resolve(item, reference));
            budget_.spend(item, weight(base.value));
            out = base;
        }
        read_object(item, out.value, budget_);
        if (gid{item.number<std::uint32_t>("gid", 0)}.id() != 0) out.origin = nullptr;
        return out;
    }

    const instance& template_at(const node& where, const path& file) {
        const auto [place, fresh] = templates_.try_emplace(file);
        object_template& entry = place->second;
        if (entry.complete) return entry.base;
        if (!fresh) where.fail("template ", display_name(file), " includes itself");
        if (++depth_ > max_nesting) where.fail("templates are nested too deeply: the limit is ", max_nesting);
        open(where, file, "template", [&](const node& root) {
            const node item = root.child("object");
            if (!item) root.fail("it has no object");
            entry.base = instantiate(item);
            if (entry.base.origin != nullptr || entry.base.value.tile.id() == 0) return;
            const node set = root.child("tileset");
            if (set.string("source").empty()) root.fail("it has a tile but names no tileset");
            entry.own = {resolve(set, set.string("source")), set.number<std::uint32_t>("firstgid", 1)};
            if (entry.base.value.tile.id() < entry.own.first_gid) item.fail("its tile is not in its tileset");
            entry.base.origin = &entry.own;
        });
        --depth_;
        entry.complete = true;
        return entry.base;
    }

    map& map_;
    const file_source& source_;
    copy_budget& budget_;
    /// Of each external tileset, with its place in the map before sorting.
    std::map<path, std::pair<std::uint32_t, std::size_t>> first_gids_;
    std::map<path, object_template> templates_;
    int depth_ = 0;
};

}  // namespace lodestar::io::tiled
