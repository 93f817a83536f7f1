#include "info.hpp"

#include "load.hpp"
#include "report.hpp"
#include "save.hpp"

#include <lodestar/draw/svg.hpp>

namespace cli {
namespace {

/// Draws a world. A level's walls are coloured by the rule that made them.
template <class World>
std::string picture_of(const World& world, const std::optional<ls::io::tiled_level>& level) {
    std::vector<ls::cell_group<World>> groups;
    if (level) {
        const auto reasons = level->wall_reasons();
        for (const ls::io::wall_reason& each : reasons) {
            groups.push_back({ls::io::text::join(each.is_guess() ? "guess: " : "", to_string(each.rule), " ",
                                                 to_text(each.name), ", ", each.cells, " cells"),
                              {}});
        }
        for (ls::node_id index = 0; index < world.node_count(); ++index) {
            if (const auto* const why = level->wall_reason_at(level->tile_of(world.node_at(index))))
                groups[static_cast<std::size_t>(why - reasons.data())].cells.push_back(world.node_at(index));
        }
        std::erase_if(groups, [](const auto& group) { return group.cells.empty(); });
    }
    return ls::to_svg(world, {.groups = groups});
}

/// Returns what went wrong, or nothing.
std::string draw(const info_options& options, const loaded_map& map) {
    if (map.hexes() == nullptr && map.cells() == nullptr) return "--svg: only maps of squares or hexes can be drawn";
    return save_picture(
        options.svg, map.hexes() != nullptr ? picture_of(*map.hexes(), map.level) : picture_of(*map.cells(), map.level),
        options.map.file);
}

}  // namespace

exit_code run_info(const info_options& options) {
    const auto map = load(options.map, options.svg.empty() ? purpose::describe : purpose::search);
    if (!map) return refuse(map.error().message());
    if (const std::string failure = options.svg.empty() ? "" : draw(options, *map); !failure.empty())
        return refuse(failure);
    return report_facts(map->facts, options.as_json);
}

}  // namespace cli
