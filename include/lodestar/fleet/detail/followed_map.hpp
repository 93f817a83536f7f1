// A map that a running fleet or a timetable refers to, and whose every change its roadmap follows.
#pragma once

#include <lodestar/core/detail/lifetime.hpp>
#include <lodestar/core/detail/ownership.hpp>
#include <lodestar/fleet/detail/map_reader.hpp>

namespace lodestar::detail::fleets {

template <class Map>
class followed_map {
public:
    explicit followed_map(const Map& map) : map_(watched(map)) {}

    /// Says why the map cannot be used at all.
    lodestar::error error() const { return map_ ? error_of(*map_) : errc::no_map; }

    const Map& operator*() const { return *map_; }
    map_reader<Map>& reader() { return reader_; }
    const map_reader<Map>& reader() const { return reader_; }
    vertex vertex_of(const node_t<Map>& at) const { return reader_.vertex_of(*map_, at); }

    /// Whether the vertices stand for the map's nodes. If not, the owner calls `number` and places everything afresh.
    bool is_numbered() const { return is_numbered_ && reader_.has_same_shape(*map_); }

    /// Reads the whole map into an empty roadmap. The owner calls `confirm` once it has placed everything.
    lodestar::error number(roadmap& roads) {
        is_numbered_ = false;
        std::size_t budget = unlimited;
        if (const lodestar::error fault = reader_.begin(*map_, roads, unlimited)) return fault;
        reader_.read_on(*map_, roads, budget);
        return reader_.fault();
    }

    void confirm() { is_numbered_ = true; }

    /// Whether the owner's tables agree with its records, whatever has become of the map since.
    bool is_confirmed() const { return is_numbered_; }

    /// Calls `job`, which changes the owner's tables. If it throws, they are no longer confirmed, and so are made
    /// afresh.
    template <class Job>
    void change(Job job) {
        const bool was_confirmed = is_numbered_;
        is_numbered_ = false;
        job();
        is_numbered_ = was_confirmed;
    }

private:
    graph_handle<Map> map_;
    map_reader<Map> reader_;
    reset_on_move<bool> is_numbered_;
};

}  // namespace lodestar::detail::fleets
