// Errors as values: why a map, an edit or a query was refused.
#pragma once

#include <cstdint>

namespace lodestar {

/// Each enumerator is one cause of an error; `error::message` puts it into words.
enum class errc : std::uint8_t {
    none,
    bad_size,
    too_large,
    ragged_rows,
    wrong_data_length,
    unknown_symbol,
    outside_map,
    blocked,
    missing_node,
    negative_cost,
    nan_cost,
    infinite_cost,
    cost_out_of_range,
    below_cheapest,
    cost_overflow,
    bad_weight,
    bad_kind,
    bad_unit_size,
    bad_limit,
    bad_radius,
    needs_tiles,
    empty_set,
    unit_does_not_fit,
    not_adjacent,
    odd_hex_seam,
    bad_position,
    bad_cell_size,
    bad_threshold,
    resized,
    bad_spacing,
    not_in_end_cell,
    not_smoothable,
    cancelled,
    not_baked,
    newer_version,
    truncated,
    corrupt,
    other_kind_of_map,
    bad_noise_option,
    zero_cost,
    no_map,
    too_narrow,
    no_ground_plane,
    conflicting_ends,
    imprecise_vector,
    bad_factor,
    unknown_request,
    over_memory_limit,
    bad_index,
    degenerate_polygon,
    not_convex,
    self_crossing,
    out_of_range,
    too_many_floors,
    ambiguous_floor,
    unknown_handle,
    wrong_kind_count,
    off_mesh,
    bad_motion,
    bad_priority,
    bad_agent,
    too_many_voxels,
    no_walkable_ground,
    recast_failed,
    no_polygons,
    all_upright,
    bad_weld_or_climb,
    flat_mesh,
    under_obstacle,
    different_frames,
    needs_flat_tiles,
    bad_turn_cost,
    ties_with_turn_cost,
    heading_without_turn_cost,
    heading_not_a_step,
    only_for_paths,
    bad_heading,
    bad_vehicle_size,
    two_footprints,
    bad_driving_cost,
    shared_start,
    shared_goal,
    unequal_lists,
    cut_off,
    no_plan,
    always_booked,
    occupied,
    bad_tick,
    too_many_ticks,
    fleet_over_memory,
};

/// An error holds a cause and gives its message. It converts to true when something went wrong.
class error {
public:
    constexpr error() = default;
    constexpr error(errc code) : code_(code) {}

    constexpr explicit operator bool() const { return code_ != errc::none; }
    constexpr errc code() const { return code_; }
    friend constexpr bool operator==(error, error) = default;

    /// Returns a static sentence that describes the cause.
    constexpr const char* message() const {
        switch (code_) {
        case errc::none: return "no error";
        case errc::bad_size: return "every side of a map must be at least 1";
        case errc::too_large: return "the map or graph is past the size limit";
        case errc::ragged_rows: return "the rows differ in length";
        case errc::wrong_data_length: return "the length of the data is not width x height";
        case errc::unknown_symbol: return "a row holds a symbol other than '.', '#' and '1' to '9'";
        case errc::outside_map: return "the position is outside the map";
        case errc::blocked: return "the position is in a wall";
        case errc::missing_node: return "an edge names a node that does not exist";
        case errc::negative_cost: return "a cost is negative";
        case errc::nan_cost: return "a cost is NaN";
        case errc::infinite_cost: return "a cost is infinite; block the cell or leave out the edge instead";
        case errc::cost_out_of_range: return "a terrain cost is outside 0.01 to 10000";
        case errc::below_cheapest: return "a terrain cost is below the cheapest one declared";
        case errc::cost_overflow: return "a sum of costs does not fit the cost type";
        case errc::bad_weight: return "a heuristic's weight must be finite and not negative";
        case errc::bad_kind: return "a terrain kind is outside 0 to 63";
        case errc::bad_unit_size: return "unit_size is outside 1 to 256";
        case errc::bad_limit: return "max_cost is negative or NaN, or was given to a breadth-first search";
        case errc::needs_flat_tiles: return "ties and turn costs need a square or hex map";
        case errc::bad_turn_cost: return "a turn cost is negative, NaN or over 10,000";
        case errc::ties_with_turn_cost:
            return "ties cannot be combined with a turn cost, which already chooses among them";
        case errc::heading_without_turn_cost: return "start_heading and goal_heading need a turn cost";
        case errc::heading_not_a_step: return "a heading must be one step of the map, such as {1, 0}";
        case errc::only_for_paths:
            return "ties, turn costs and is_occupied are only for a search that gives one path of nodes";
        case errc::bad_radius: return "a range or radius is negative, NaN or past its limit";
        case errc::needs_tiles: return "unit_size, prices and snapping need a tile world";
        case errc::empty_set: return "the set of starts, goals or points is empty";
        case errc::unit_does_not_fit: return "the unit does not fit at the position";
        case errc::not_adjacent: return "the two cells are not side by side";
        case errc::odd_hex_seam: return "hexes can wrap only across an even number of staggered rows or columns";
        case errc::bad_position: return "a position or angle is NaN or infinite";
        case errc::bad_cell_size: return "a cell size or resolution must be positive and finite";
        case errc::bad_threshold: return "an occupancy threshold is outside 1 to 101";
        case errc::resized: return "the size or resolution changed after the view was made; make a new view";
        case errc::bad_spacing: return "a spacing must be positive and finite, and give at most ten million points";
        case errc::not_in_end_cell: return "an exact end does not lie in the cell at that end of the path";
        case errc::not_smoothable: return "extra_cost prices steps, so it cannot price a line at any angle";
        case errc::cancelled: return "baking was cancelled";
        case errc::over_memory_limit:
            return "no index of this map fits in memory_limit; raise it, or search the map itself";
        case errc::not_baked: return "the data is not a baked map";
        case errc::newer_version: return "the baked map was saved by a newer version of Lodestar";
        case errc::truncated: return "the baked map is cut short";
        case errc::corrupt: return "the baked map is corrupt";
        case errc::other_kind_of_map: return "the data holds another kind of baked map";
        case errc::bad_noise_option:
            return "a density must be 0 to 1, a frequency above 0 and up to 1, a threshold -1 to 1, and a corridor at "
                   "least 1";
        case errc::zero_cost: return "a terrain cost is 0; plain ground costs 1, and a wall is ls::wall or false";
        case errc::no_map: return "there is no map: none was given, or it was destroyed; call rebind(map)";
        case errc::too_narrow: return "the way is too narrow for the unit's radius";
        case errc::no_ground_plane:
            return "a position has a z, so the space must name its ground plane: ls::plane::xy or ls::plane::xz";
        case errc::conflicting_ends:
            return "the options' from and to are for smooth and rubber_band; this call takes its ends as arguments";
        case errc::imprecise_vector:
            return "the vector type is too imprecise this far from the origin; use double, or move the origin";
        case errc::bad_factor: return "a share is outside 0 to 1, or a factor for fleeing outside 0 to 1000";
        case errc::unknown_request: return "the queue holds no such request: it was taken, cancelled or never asked";
        case errc::bad_index: return "an index names no vertex, or the indices do not make whole triangles";
        case errc::degenerate_polygon: return "a polygon has fewer than three distinct points, or no area";
        case errc::not_convex: return "a polygon is not convex";
        case errc::self_crossing: return "a polygon crosses or touches itself";
        case errc::out_of_range: return "a coordinate is beyond 1,000,000,000, or the mesh is over 4,000,000 across";
        case errc::too_many_floors: return "more than 1,024 floors lie above one another";
        case errc::ambiguous_floor: return "there are several floors at the position; give its height too";
        case errc::unknown_handle: return "the handle names nothing here: it was removed, or never added";
        case errc::wrong_kind_count: return "the number of kinds is not the number of polygons";
        case errc::bad_motion:
            return "a speed or time step is negative or not finite, or an acceleration is not positive";
        case errc::bad_priority: return "a priority is outside -100 to 100";
        case errc::off_mesh: return "the position is not on walkable ground; in a query, snap_within moves it there";
        case errc::bad_agent:
            return "an agent's height must be positive, its climb not negative, and its slope from 0 to under 90";
        case errc::too_many_voxels:
            return "the level or the agent needs too many voxels; give the agent in the level's units, or larger cells";
        case errc::no_walkable_ground:
            return "no ground is walkable; check which way is up, the triangles' winding, the agent and any flags";
        case errc::recast_failed: return "Recast ran out of memory, or a part of the level is too intricate for it";
        case errc::no_polygons: return "a mesh needs at least one region, polygon or triangle";
        case errc::all_upright: return "no polygon has any area in plan view; check which plane is the ground";
        case errc::bad_weld_or_climb: return "weld or climb is negative or NaN, or weld is over 4,000,000";
        case errc::flat_mesh: return "the mesh was made with no ground plane, so give two coordinates, or a z of 0";
        case errc::under_obstacle: return "an end of the link is under an obstacle; add the link first";
        case errc::different_frames:
            return "the start and the goal are in different frames; transform them to the map's";
        case errc::bad_heading: return "a heading is zero, NaN or infinite";
        case errc::bad_vehicle_size: return "a vehicle's length or width is negative, NaN or larger than any map";
        case errc::two_footprints: return "give a vehicle either a footprint, or a length and a width";
        case errc::bad_driving_cost:
            return "reverse_cost must be from 1 to 1e12, and gear_change_cost and spin_cost from 0 to 1e12";
        case errc::shared_start: return "the starts are the same";
        case errc::shared_goal: return "the goals are the same";
        case errc::unequal_lists: return "the lists of starts and goals differ in length";
        case errc::cut_off: return "no way leads from the start to the goal";
        case errc::no_plan: return "the units cannot get past each other";
        case errc::always_booked: return "booked routes block every way, or one ends at the goal";
        case errc::occupied: return "another unit is at the position";
        case errc::bad_tick: return "a tick is outside 0 to 1,000,000,000";
        case errc::too_many_ticks: return "a route may last at most 16,777,216 ticks";
        case errc::fleet_over_memory: return "the fleet needs more memory than memory_limit allows";
        }
        return "unknown error";
    }

private:
    errc code_ = errc::none;
};

}  // namespace lodestar
