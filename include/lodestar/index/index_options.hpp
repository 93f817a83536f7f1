// What a map index is built for.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/search/prices.hpp>

#include <vector>

namespace lodestar {

/// A type of unit has the size and prices that its queries give in their options.
struct unit_type {
    int unit_size = 1;
    price_list prices{};
    price_list wall_prices{};
};

struct index_options {
    /// Each type of unit gets an index of its own. A query for any other is answered by the ordinary search.
    std::vector<unit_type> units{unit_type{}};

    /// Whether to speed up exact queries too, at 68 bytes a cell. Near-shortest ones and cut-off goals need about 7.
    bool exact = true;

    /// Whether to leave the building to `update`, so that it can be done in slices.
    bool build_later = false;
};

}  // namespace lodestar
