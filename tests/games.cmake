# The games, playing themselves: test name, exit code, expected output, program, arguments.

set(some "[1-9][0-9]*")
set(summary "\n${some} towers placed, ${some} refused, ${some} enemies stopped, [0-9]+ escaped\n$")
lodestar_add_run_test(towers.auto 0 "${summary}" lodestar_towers --auto --seed 7)
# Piped, it needs no --auto, and draws the board without colour codes.
lodestar_add_run_test(towers.piped 0 "^[][ .*TSBe\n]+[A-Z].*${summary}" lodestar_towers)
lodestar_add_run_test(towers.bad_seed 2 "--seed takes a whole number from 0 to" lodestar_towers --seed many)
lodestar_add_run_test(towers.bad_option 2 "unknown option '--fast'.*--auto" lodestar_towers --fast)

if(TARGET lodestar_chase)
    lodestar_add_run_test(chase.caught 0
        " ${some} carried on.*corner: [4-9][0-9]%.*walls broken: ${some}\nframes inside a wall: 0\nthe player was caught"
        lodestar_chase --frames 2000 --screenshot last.bmp)
    lodestar_add_run_test(chase.frame_limit 0 "still free after 10 frames" lodestar_chase --frames 10)
    lodestar_add_run_test(chase.bad_frames 2 "--frames takes a whole number from 1 to" lodestar_chase --frames 0)
    lodestar_add_run_test(chase.bad_screenshot 1 "--screenshot: .*absent" lodestar_chase --frames 1 --screenshot absent/a.bmp)
    set_tests_properties(chase.caught chase.frame_limit chase.bad_screenshot PROPERTIES ENVIRONMENT SDL_VIDEODRIVER=dummy)
endif()

if(TARGET lodestar_strategy)
    lodestar_add_run_test(strategy.arrived 0 "buildings placed: 3\nframes inside a wall: 0\n48 of 48 units are across the river"
        lodestar_strategy --frames 3000 --screenshot last.bmp)
    lodestar_add_run_test(strategy.bad_option 2 "unknown option '--fast'.*--frames" lodestar_strategy --fast)
    set_tests_properties(strategy.arrived PROPERTIES ENVIRONMENT SDL_VIDEODRIVER=dummy)
endif()
