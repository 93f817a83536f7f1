#include "support/worlds.hpp"

#include <functional>

namespace {

template <class Signature>
using function_pointer = Signature*;

template <template <class> class Holder>
void require_null_is_unset() {
    const auto map = ls::grid::from_ascii({".#.", ".#.", "..."});
    const ls::grid_options options{.can_enter = Holder<bool(ls::cell)>{},
                                   .extra_cost = Holder<double(ls::cell, ls::cell)>{},
                                   .cancel = Holder<bool()>{},
                                   .observer = Holder<void(ls::event, ls::cell, double)>{}};
    REQUIRE((!options.can_enter && !options.extra_cost && !options.cancel && !options.observer));
    REQUIRE(ls::find_path(map, {0, 0}, {2, 0}, options).cost() == 6);
    REQUIRE(ls::find_path(map, {0, 0}, {2, 0}, Holder<double(ls::cell, ls::cell)>{}).cost() == 6);
    REQUIRE(ls::find_path(map, {0, 0}, ls::where(Holder<bool(ls::cell)>{})).error() == ls::errc::empty_set);
}

/// Has a meaning of its own for `bool`, which does not make it unset.
struct forbid_everything {
    explicit operator bool() const { return false; }
    bool operator()(ls::cell /*at*/) const { return false; }
};

}  // namespace

TEST_CASE("a null function pointer or an empty function is as if unset") {
    require_null_is_unset<function_pointer>();
    require_null_is_unset<std::function>();
    REQUIRE(ls::find_path(ls::grid{3, 1}, {0, 0}, {2, 0}, ls::callback<double(ls::cell, ls::cell)>{}).cost() == 2);
    REQUIRE(!ls::grid_options{.can_enter = nullptr}.can_enter);
}

TEST_CASE("a function pointer, a function and a function object that are set are called") {
    const function_pointer<bool(ls::cell)> pointer = [](ls::cell c) { return c.x == 1; };
    REQUIRE(ls::grid_options{.can_enter = pointer}.can_enter({1, 0}));
    REQUIRE(ls::grid_options{.can_enter = std::function<bool(ls::cell)>{pointer}}.can_enter({1, 0}));
    REQUIRE(ls::grid_options{.can_enter = forbid_everything{}}.can_enter);
}
