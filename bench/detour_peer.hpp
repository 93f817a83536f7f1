// Detour as a peer: its meshes, made as its demo makes them or from the same walls as ours, and its usual query.
#pragma once

#include <lodestar/io/obj.hpp>

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>

#include <array>
#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace bench {

/// In Detour's coordinates, where y is up.
using detour_point = std::array<float, 3>;

class detour_peer {
public:
    /// Runs Recast with the settings of its demo.
    explicit detour_peer(const lodestar::io::obj_model& level);

    /// Merges the triangles of a grid's mesh into convex polygons as Recast does, across the longest edges first.
    explicit detour_peer(std::span<const std::array<lodestar::point, 3>> triangles);

    const dtNavMesh& mesh() const { return *mesh_; }
    dtNavMesh& mesh() { return *mesh_; }
    int polygons() const { return mesh().getTile(0)->header->polyCount; }

    /// Returns points that are spread evenly over the ground, the same ones each time.
    std::vector<detour_point> random_points(std::size_t count) const;

    /// Gives each polygon the area id that `area_at` has for its middle, and each area id its cost.
    void paint(const std::function<int(lodestar::point)>& area_at, std::span<const double> costs);

    /// Calls `findNearestPoly` twice, `findPath` and `findStraightPath`. Returns whether it reached the goal.
    bool find(const detour_point& from, const detour_point& to, int straight_options = 0);

    /// Returns the length in plan view of Detour's line, times the costs of the areas under it; -1 if it has none.
    double cost(const detour_point& from, const detour_point& to);

private:
    void load(dtNavMeshCreateParams& parameters);

    std::unique_ptr<dtNavMesh> mesh_ = std::make_unique<dtNavMesh>();
    std::unique_ptr<dtNavMeshQuery> query_ = std::make_unique<dtNavMeshQuery>();
    dtQueryFilter filter_;
    detour_point reach_{};

    static constexpr int longest = 8192;
    std::vector<dtPolyRef> corridor_ = std::vector<dtPolyRef>(longest);
    std::vector<dtPolyRef> entered_ = std::vector<dtPolyRef>(longest);
    std::vector<float> line_ = std::vector<float>(3 * longest);
    int points_ = 0;
};

}  // namespace bench
