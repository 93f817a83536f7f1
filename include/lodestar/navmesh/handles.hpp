// The names that a navigation mesh gives to its obstacles and links.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/error.hpp>

#include <cstdint>

namespace lodestar {
namespace detail {
struct mesh_access;
}

/// A handle names one thing on one mesh, or on a copy of it, until that is removed. A default one names nothing.
template <class Named>
class mesh_handle {
public:
    mesh_handle() = default;

    /// It is true if the thing was added. If not, `error()` says why.
    explicit operator bool() const { return serial_ != 0; }
    lodestar::error error() const { return error_; }

    friend bool operator==(const mesh_handle&, const mesh_handle&) = default;

private:
    friend class navmesh;
    friend detail::mesh_access;

    explicit mesh_handle(lodestar::error why) : error_(why) {}
    mesh_handle(node_id index, std::uint64_t serial) : serial_(serial), index_(index) {}

    std::uint64_t serial_ = 0;
    node_id index_ = 0;
    lodestar::error error_;
};

using obstacle_handle = mesh_handle<struct mesh_obstacle>;
using link_handle = mesh_handle<struct mesh_link>;

}  // namespace lodestar
