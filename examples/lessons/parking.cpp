// Parallel parking: a car with a turning radius backs into a gap, in metres. It prints each move, and draws the path in
// the file that its argument names, as in `lodestar_parking docs/images/parking.svg`.
#include <lodestar/draw/vehicle_svg.hpp>
#include <lodestar/vehicle.hpp>

#include <cstdio>
#include <fstream>

namespace ls = lodestar;

int main(int argc, char** argv) {
    // A street 24 m long and 7 m wide. Cars line one kerb, but for a gap of 6.5 m.
    const ls::world_space metres{.cell_size = 0.25};
    ls::grid street{96, 28};
    for (int y = 20; y < 28; ++y) {
        for (int x = 0; x < 96; ++x) street.set_blocked({x, y}, x < 32 || x >= 58);
    }

    // A car turns about its rear axle, so that is where the pose is: 0.9 m from the back, and 3.6 m from the front.
    ls::vehicle_options car{
        .turning_radius = 4, .footprint = {{3.6, 0.9}, {-0.9, 0.9}, {-0.9, -0.9}, {3.6, -0.9}}, .gear_change_cost = 2};
    const ls::pose in_lane{{2, 3}, {1, 0}};
    const ls::pose parked{{9.9, 5.95}, {1, 0}};
    std::printf("forwards only: %s\n",
                ls::to_string(ls::find_vehicle_path(street, metres, in_lane, parked, car).status()));

    car.reverses = true;
    const ls::vehicle_path drive = ls::find_vehicle_path(street, metres, in_lane, parked, car);
    std::printf("reversing: %s\n", ls::to_string(drive.status()));
    for (const std::size_t stop : drive.gear_changes()) {
        std::printf("  at %.1f, %.1f drive %s\n", drive[stop].position.x, drive[stop].position.y,
                    drive[stop].reverses ? "backwards" : "forwards");
    }
    if (argc > 1 && !(std::ofstream{argv[1]} << ls::to_svg(street, drive, car, metres) << std::flush)) return 1;
    return drive ? 0 : 1;
}
