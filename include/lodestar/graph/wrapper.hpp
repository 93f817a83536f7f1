// The part of the graph interface that a world built over another passes straight on.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/search/options.hpp>

#include <cstdint>

namespace lodestar::detail {

template <class Base>
struct numbering_alias {};

template <has_own_numbering Base>
struct numbering_alias<Base> {
    using numbering_type = typename Base::numbering_type;
};

/// Each member exists only if `Base` has it.
template <class Base>
class wrapper : public numbering_alias<Base> {
public:
    using node_type = node_t<Base>;
    using cost_type = cost_t<Base>;
    static constexpr std::size_t work_limit = default_work_limit<Base>();

    explicit wrapper(const Base& world) : base_(&world) {}

    /// The world underneath.
    const Base& base() const { return *base_; }

    lodestar::error error() const { return error_of(base()); }
    bool contains(const node_type& at) const { return detail::contains(base(), at); }
    bool is_open(const node_type& at) const { return !end_error(base(), at); }
    std::uint64_t known_edits() const { return revision_of(base()); }
    std::uint64_t index_of(const node_type& at) const requires indexed_graph<Base> {
        return detail::index_of(base(), at);
    }
    node_type node_at(node_id index) const requires indexed_graph<Base> { return detail::node_at(base(), index); }

    // clang-format off
#define LODESTAR_PASS_ON(name)                                                                                    \
    template <class... Arguments, class World = Base>                                                             \
    LODESTAR_INLINE auto name(const Arguments&... arguments) const                                                \
        -> decltype(static_cast<const World*>(nullptr)->name(arguments...)) { return base_->name(arguments...); }
    LODESTAR_PASS_ON(node_count)
    LODESTAR_PASS_ON(numbering)
    LODESTAR_PASS_ON(hash)
    LODESTAR_PASS_ON(revision)
    LODESTAR_PASS_ON(changes_since)
    LODESTAR_PASS_ON(entry)
    LODESTAR_PASS_ON(kind)
    LODESTAR_PASS_ON(is_solid)
    LODESTAR_PASS_ON(has_floors)
    LODESTAR_PASS_ON(cheapest_step)
    LODESTAR_PASS_ON(covers)
    LODESTAR_PASS_ON(separation)
    LODESTAR_PASS_ON(wrapped_to_map)
    LODESTAR_PASS_ON(space)
#undef LODESTAR_PASS_ON
    // clang-format on

private:
    const Base* base_;
};

}  // namespace lodestar::detail
