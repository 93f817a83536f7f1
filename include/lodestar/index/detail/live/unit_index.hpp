// All that a map index keeps for one kind of unit, and how it learns of edits.
#pragma once

#include <lodestar/index/detail/landmarks.hpp>
#include <lodestar/index/detail/live/portal_graph.hpp>
#include <lodestar/index/index_options.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

/// Returns a number that changes whenever a link, a thin wall or a forbidden step does.
template <class Map>
std::uint64_t link_revision(std::uint64_t revision) {
    return traits_of<Map>.has_links ? revision >> 32 : 0;
}

/// Returns a checksum of what only an assignment to a map can change: its size, its layout and its moves.
template <class Map>
std::uint64_t shape_of(const Map& map) {
    using node = node_t<Map>;
    std::uint64_t sum = 0;
    const auto add = [&](node at, ticks cost) {
        for (int axis = 0; axis < node::dimensions; ++axis)
            sum = mixed(sum, static_cast<std::uint64_t>(at[axis] + cost));
    };
    const auto count = static_cast<node_id>(map.node_count());
    const auto width = static_cast<node_id>(map.numbering().width());
    for (const node_id id : {node_id{1}, width, width + 1, count - 1}) add(map.node_at(smaller(id, count - 1)), count);
    for (int walls = 0; walls < 3; ++walls) {
        // The walls stand beside the cell on its first axes.
        const auto entry = [&](node at) {
            for (int axis = 0; axis < walls; ++axis) {
                node beside;
                beside[axis] = 1;
                if (at == beside) return ticks{0};
            }
            return ticks_per_step;
        };
        ground_under(map).template steps<false>(node{}, entry, add);
    }
    return sum;
}

/// What can be relied on in an index, given the edits that it has not dealt with yet.
struct index_trust {
    bool has_landmarks = false;  ///< The landmarks of the cells never overestimate.
    bool has_portals = false;    ///< The portals can be searched, though a way through them has to be checked.
    bool knows_cut_off = false;  ///< Cells that its regions keep apart are not connected on the map either.
    bool is_current = false;     ///< The portals and regions are exactly those of the map.
};

template <class Map>
class unit_index {
    using node = node_t<Map>;

public:
    unit_index(const Map& map, const options_for<Map>& rules, bool has_landmarks)
        : landmarks_(rules.unit_size), graph_(map, rules.unit_size), rules_(rules), revision_(map.revision()),
          has_landmarks_(has_landmarks) {}

    /// Whether a query is for a unit of this size and these prices.
    bool is_for(const auto& asked) const {
        return asked.unit_size == rules_.unit_size && asked.prices == rules_.prices &&
               asked.wall_prices == rules_.wall_prices;
    }

    const portal_graph<Map>& graph() const { return graph_; }
    const landmarks<Map>& cell_landmarks() const { return landmarks_; }

    /// Takes time in proportion to the edits since the last `note_edits`.
    index_trust trust(const Map& map) const {
        if (is_checking_) return {};
        index_trust trusted{has_landmarks_ && !landmarks_.empty(), graph_.is_built(), graph_.is_settled(),
                            graph_.is_settled()};
        if (revision_ == map.revision()) return trusted;
        const unit_view<Map> view{map, rules_};
        // A wall that this unit can enter loses its corners when it is opened, which allows new diagonal steps.
        trusted.knows_cut_off &= rules_.wall_prices.empty();
        const bool is_journalled = map.changes_since(revision_, [&](node edited) {
            each_covered(map, edited, rules_.unit_size, -1, [&](node at) {
                if (!map.contains(at)) return true;
                const ticks entry = view.entry(at);
                // Only a cell that opens can connect anything.
                trusted.knows_cut_off =
                    trusted.knows_cut_off && (entry == 0 || graph_.was_open(graph_.layout().locate(at)));
                trusted.has_landmarks =
                    trusted.has_landmarks && landmarks_.allow(static_cast<node_id>(map.index_of(at)), entry);
                return trusted.has_landmarks || trusted.knows_cut_off;
            });
        });
        if (!is_journalled) return {};
        if (has_new_links(map)) trusted.has_landmarks = trusted.knows_cut_off = false;
        trusted.is_current = false;
        return trusted;
    }

    /// Reads the map's journal. Returns false if the edits cannot be told, when it must be built afresh.
    bool note_edits(const Map& map) {
        const unit_view<Map> view{map, rules_};
        const bool links_changed = has_new_links(map);
        const bool is_journalled = map.changes_since(revision_, [&](node edited) {
            view.each_affected(edited, [&](node at) {
                graph_.note_edit(graph_.layout().locate(at).cluster);
                if (has_landmarks_) landmarks_.note(map, at, view.entry(at), links_changed);
            });
        });
        revision_ = map.revision();
        // After more edits than the journal holds, every cell is compared with what is known of it.
        if (!is_journalled) is_checking_ = true, checked_ = 0;
        return is_journalled || !links_changed;
    }

    /// The jobs, from the most urgent to the least.
    enum class job : std::uint8_t { clusters, portal_landmarks, cell_landmarks, remeasuring };

    bool has(job kind) const {
        const auto& table = graph_.landmarks();
        if (kind == job::clusters) return is_checking_ || !graph_.is_settled();
        if (kind == job::portal_landmarks) return table.has_repairs() || !table.is_complete();
        if (kind == job::cell_landmarks)
            return has_landmarks_ && (landmarks_.has_repairs() || !landmarks_.is_complete());
        return table.is_measuring() || (has_landmarks_ && landmarks_.is_measuring());
    }

    bool is_flooding() const { return !graph_.landmarks().is_between_floods() || !landmarks_.is_between_floods(); }

    /// Does some of a job that it has, and returns the work done. It may go over `budget` by one cluster's worth.
    std::size_t work(const Map& map, job kind, std::size_t budget) {
        const unit_view<Map> view{map, rules_};
        if (kind == job::clusters) return is_checking_ ? check_cluster(map, view) : graph_.work(view);
        if (kind == job::portal_landmarks || (kind == job::remeasuring && graph_.landmarks().is_measuring()))
            return graph_.work_on_landmarks(view, budget);
        return landmarks_.work(map, view, budget);
    }

    std::size_t memory_bytes() const { return graph_.memory_bytes() + landmarks_.memory_bytes(); }

private:
    bool has_new_links(const Map& map) const {
        return link_revision<Map>(revision_) != link_revision<Map>(map.revision());
    }

    std::size_t check_cluster(const Map& map, const unit_view<Map>& view) {
        graph_.compare(view, checked_);
        const auto corner = graph_.layout().corner_of(checked_);
        for (unsigned place = 0; has_landmarks_ && place < cluster_cells; ++place) {
            const node at = graph_.layout().node_at(corner + graph_.layout().offset_of(place));
            if (map.contains(at)) landmarks_.note(map, at, view.entry(at), false);
        }
        is_checking_ = ++checked_ < graph_.layout().count();
        return cluster_cells / 4;
    }

    landmarks<Map> landmarks_;
    portal_graph<Map> graph_;
    options_for<Map> rules_;
    std::uint64_t revision_;
    node_id checked_ = 0;
    bool has_landmarks_;
    bool is_checking_ = false;
};

}  // namespace lodestar::detail
