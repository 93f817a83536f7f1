#include "load.hpp"

#include "baked_file.hpp"
#include "choices.hpp"

#include <lodestar/io/image.hpp>
#include <lodestar/io/movingai.hpp>
#include <lodestar/io/ros_map.hpp>
#include <lodestar/io/text_grid.hpp>
#include <lodestar/io/tiled.hpp>

#include <algorithm>
#include <utility>

namespace cli {
namespace {

namespace io = ls::io;

io::result<loaded_map> from_grid(const char* format, io::result<ls::grid> read) {
    if (!read) return read.error();
    const std::size_t open = read->open_count();
    loaded_map map;
    map.facts = {{"format", format}, {"width", read->width()}, {"height", read->height()}, {"open", open}};
    map.squares = std::move(*read);
    return map;
}

io::result<loaded_map> load_movingai(const map_options& options) {
    auto read = io::read_movingai_map(options.file);
    if (!read) return read.error();
    const auto with_moves = [&](ls::grid& cells) {
        if (cells.moves() == named_moves(options.moves)) return std::move(cells);
        return ls::grid::from_function(
            cells.width(), cells.height(), [&](ls::cell c) { return cells.is_open(c); }, named_moves(options.moves));
    };
    auto map = from_grid("movingai", with_moves(read->land));
    if (read->water) map->water = with_moves(*read->water);
    return map;
}

/// Adds how many cells are walls, by which rules, and which objects were taken as markers.
void describe_walls(const io::tiled_level& level, json& facts) {
    std::size_t walls = 0;
    json rules = json::array();
    for (const io::wall_reason& each : level.wall_reasons()) {
        walls += each.cells;
        rules.push_back(
            {{"rule", to_string(each.rule)}, {"name", each.name}, {"cells", each.cells}, {"guess", each.is_guess()}});
    }
    facts["walls"] = walls;
    facts["wall_rules"] = std::move(rules);
    facts["markers"] = std::vector(level.markers().begin(), level.markers().end());
}

io::result<loaded_map> load_text(const map_options& options) {
    io::text_grid_options rules = options.text;
    rules.moves = named_moves(options.moves);
    auto read = io::read_text_grid(options.file, rules);
    if (read || read.error().line == 0) return from_grid("text", std::move(read));
    return io::error{read.error().file, read.error().line,
                     read.error().cause + " (see --numbers, --open-number, --header, --separator and --decimal-mark)"};
}

io::result<loaded_map> load_image(const map_options& options) {
    return from_grid("image", io::read_image_grid(options.file, named_moves(options.moves)));
}

io::result<loaded_map> load_tiled(const map_options& options, purpose use) {
    // Whoever gives options for walls wants to hear if they fail.
    if (!options.formats_of_options.empty()) use = purpose::search;
    io::level_options rules = options.tiled;
    rules.moves = named_moves(options.moves);
    const auto read = use == purpose::search ? io::read_tiled(options.file, io::tiled_level::screen(rules))
                                             : io::read_tiled(options.file);
    if (!read) return read.error();
    loaded_map map;
    map.facts = {{"format", "tiled"},
                 {"width", read->width},
                 {"height", read->height},
                 {"tiles", read->tile_count()},
                 {"orientation", read->orientation},
                 {"infinite", read->infinite},
                 {"layers", json::array()},
                 {"objects", json::array()}};
    for (const io::tiled::layer& layer : read->layers) {
        map.facts["layers"].push_back(layer.path);
        for (const io::tiled::object& object : layer.objects) {
            if (!object.name.empty()) map.facts["objects"].push_back(object.name);
        }
    }
    auto level = io::tiled_level::from_map(*read, rules);
    if (!level && use == purpose::search)
        return io::error{level.error().file, 0,
                         level.error().cause + " (see --wall-layer, --class-cost, --wall-property and --allow-open)"};
    if (level) {
        describe_walls(*level, map.facts);
        map.level = std::move(*level);
    } else {
        map.facts["unsearchable"] = level.error().cause;
    }
    return map;
}

io::result<loaded_map> load_ros(const map_options& options) {
    const auto read = io::read_ros_map(options.file);
    if (!read) return read.error();
    ls::occupancy_options rules = options.ros;
    rules.moves = named_moves(options.moves);
    const ls::occupancy_view view{*read, rules};
    if (view.error()) return io::error{options.file, 0, view.error().message()};
    const auto count = [&](int value) { return std::ranges::count(read->data, value); };
    loaded_map map;
    map.space = view.space();
    map.squares = ls::grid::from_view(view);
    if (rules.robot_radius > 0) map.uninflated = ls::grid::from_view(view.uninflated());
    map.facts = {{"format", "ros"},
                 {"width", view.width()},
                 {"height", view.height()},
                 {"free", count(0)},
                 {"occupied", count(100)},
                 {"unknown", count(-1)},
                 {"partial", std::ranges::count_if(read->data, [](int value) { return value > 0 && value < 100; })},
                 {"resolution", map.space->cell_size},
                 {"origin", {map.space->origin.x, map.space->origin.y, map.space->yaw}}};
    return map;
}

io::result<loaded_map> load_dimacs(const map_options& options) {
    std::filesystem::path coordinates = options.coordinates;
    const auto beside = std::filesystem::path{options.file}.replace_extension(".co");
    if (std::error_code ignored; coordinates.empty() && std::filesystem::exists(beside, ignored)) coordinates = beside;
    auto read = io::read_dimacs(options.file, coordinates);
    if (!read) return read.error();
    loaded_map map;
    map.facts = {{"format", "dimacs"},         {"width", nullptr},           {"height", nullptr},
                 {"nodes", read->last_node()}, {"arcs", read->edge_count()}, {"coordinates", !coordinates.empty()}};
    map.roads = std::move(*read);
    return map;
}

/// Tries each kind of map in turn.
template <class Map, class... Others>
io::result<loaded_map> load_baked(const std::string& file, const std::string& bytes) {
    auto baked = ls::baked<Map>::load(bytes);
    if constexpr (sizeof...(Others) > 0) {
        if (baked.error() == ls::errc::other_kind_of_map) return load_baked<Others...>(file, bytes);
    }
    if (baked.error()) return io::error{file, 0, baked.error().message()};
    loaded_map map;
    map.facts = {{"format", "baked"}, {"width", nullptr}, {"height", nullptr}};
    if constexpr (ls::tile_graph<Map>) {
        map.facts["width"] = baked.map().width();
        map.facts["height"] = baked.map().height();
    } else {
        map.facts["arcs"] = baked.map().edge_count();
    }
    map.baked = std::move(baked);
    return map;
}

template <class Map>
std::string attach(loaded_map& map, const Map& world, const std::string& file) {
    auto baked = read_baked<Map>(file);
    if (!baked) return baked.error().message();
    if (!baked->matches(world)) return file + ": it was baked from another map, or with other options";
    map.baked = std::move(*baked);
    return "";
}

}  // namespace

std::string attach_baked(loaded_map& map, const std::string& file) {
    if (map.baked.index() != 0) return "--baked: FILE is baked already";
    if (map.roads) return attach<road_graph>(map, *map.roads, file);
    return map.hexes() != nullptr ? attach(map, *map.hexes(), file) : attach(map, *map.cells(), file);
}

std::optional<io::error> foreign_option(const map_options& options, const std::string& format) {
    for (const auto& [name, own_format] : options.formats_of_options) {
        if (own_format != format) return io::error{options.file, 0, name + " is only for " + own_format + " files"};
    }
    return std::nullopt;
}

io::result<loaded_map> load(const map_options& options, purpose use) {
    const auto as = [&](const std::string& format, const auto& read) -> io::result<loaded_map> {
        if (const auto foreign = foreign_option(options, format)) return *foreign;
        return read(options);
    };
    if (is_baked_file(options.file)) {
        const auto bytes = io::read_file(options.file);
        if (!bytes) return bytes.error();
        auto map = as("baked", [&](const map_options& /*same*/) {
            return load_baked<ls::grid, ls::hex_grid, road_graph>(options.file, *bytes);
        });
        if (map && map->cells() != nullptr && !options.moves.empty() &&
            map->cells()->moves() != named_moves(options.moves)) {
            return io::error{options.file, 0, "it was baked with other moves than --moves asks for"};
        }
        return map;
    }
    const std::string extension = io::display_name(std::filesystem::path{options.file}.extension());
    const auto is = [&](std::initializer_list<std::string_view> names) {
        return std::ranges::any_of(
            names, [&](std::string_view name) { return io::text::equal_ignoring_case(extension, name); });
    };
    if (is({".map"})) return as("Moving AI", load_movingai);
    if (is({".tmx", ".tmj", ".json", ".xml"}))
        return as("Tiled", [&](const map_options& same) { return load_tiled(same, use); });
    if (is({".yaml", ".yml"})) return as("ROS", load_ros);
    if (is({".gr"})) return as("DIMACS", load_dimacs);
    if (is({".png", ".pgm", ".ppm", ".pnm", ".bmp", ".jpg", ".jpeg"})) return as("image", load_image);
    if (is({".txt", ".csv", ".tsv"})) return as("Text and CSV", load_text);
    if (is({".obj"})) return io::error{options.file, 0, "an OBJ file is only for 'lodestar path' and 'lodestar info'"};
    return io::error{
        options.file, 0,
        "unknown kind of file; expected .tmx .tmj .json .obj .yaml .gr .map .txt .csv .tsv .png .pgm .ppm .bmp "
        "or .jpg, or a baked map"};
}

}  // namespace cli
