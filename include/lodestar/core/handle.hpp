// The names that meshes, crowds and fleets give to what is added to them.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/error.hpp>

#include <cstdint>

namespace lodestar {
namespace detail {
struct handle_access;
}

/// A handle names one thing in one owner, or in a copy of it, until that is removed. A default one names nothing.
template <class Named>
class handle {
public:
    handle() = default;

    /// It is true if the thing was added. If not, `error()` says why.
    explicit operator bool() const { return serial_ != 0; }
    lodestar::error error() const { return error_; }

    friend bool operator==(const handle&, const handle&) = default;

private:
    friend class navmesh;
    friend detail::handle_access;

    explicit handle(lodestar::error why) : error_(why) {}
    handle(node_id index, std::uint64_t serial) : serial_(serial), index_(index) {}

    std::uint64_t serial_ = 0;
    node_id index_ = 0;
    lodestar::error error_;
};

namespace detail {

struct handle_access {
    template <class Handle>
    static Handle make(node_id index, std::uint64_t serial) {
        return {index, serial};
    }
    template <class Handle>
    static Handle refused(error why) {
        return Handle{why};
    }

    /// Returns the index of the record that a handle names, or `no_node`. A record's `serial` is 0 once it is removed.
    static node_id find(const auto& named, const auto& records) {
        const bool is_live = named && named.index_ < records.size() && records[named.index_].serial == named.serial_;
        return is_live ? named.index_ : no_node;
    }
};

}  // namespace detail
}  // namespace lodestar
