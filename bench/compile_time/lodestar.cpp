// The first program, to time its compilation.
#include <lodestar/lodestar.hpp>

int main() {
    lodestar::grid map{64, 48};
    map.set_blocked({3, 4}, true);
    return lodestar::find_path(map, {0, 0}, {9, 9}) ? 0 : 1;
}
