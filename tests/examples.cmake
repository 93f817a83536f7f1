# The example programs, run as a user would: test name, exit code, expected output, program, arguments.

# Its output is piped here, so the picture must hold plain characters and no colour codes.
lodestar_add_run_test(demo 0 "^[ .#*SG\n]+cost [0-9]+\\.[0-9]+, [0-9]+ cells" lodestar_demo)
lodestar_add_run_test(shapes 0 "^<svg.*smooth.*</svg>" lodestar_shapes)

if(NOT LODESTAR_BUILD_CLI)
    return()
endif()

lodestar_add_run_test(cli.help 0 "scen" lodestar_cli --help)
lodestar_add_run_test(cli.no_subcommand 2 "subcommand is required" lodestar_cli)
lodestar_add_run_test(cli.scen 0 "4 of 4 lengths match.*per query" lodestar_cli scen rooms.map.scen)
lodestar_add_run_test(cli.scen_water 0 "2 of 2 lengths match" lodestar_cli scen lake.map.scen)
lodestar_add_run_test(cli.scen_scaled 0 "scaled from 8 x 5 to 16 x 10.*1 of 1" lodestar_cli scen scaled.scen)
lodestar_add_run_test(cli.scen_two_maps 0 "3 of 3 lengths match" lodestar_cli scen two_maps.scen)
lodestar_add_run_test(cli.scen_wrong_length 1 "wrong.scen:3: .*expected 5, found 2.*1 of 3" lodestar_cli scen wrong.scen)
lodestar_add_run_test(cli.scen_no_path 1 "wrong.scen:4: .*no path" lodestar_cli scen wrong.scen)
lodestar_add_run_test(cli.scen_map_option 0 "1 of 1" lodestar_cli scen elsewhere.scen --map rooms.map)
lodestar_add_run_test(cli.scen_missing_map 2 "elsewhere.scen:2: .*gone.map.*--map" lodestar_cli scen elsewhere.scen)
lodestar_add_run_test(cli.scen_missing_file 2 "absent.scen: cannot" lodestar_cli scen absent.scen)
lodestar_add_run_test(cli.scen_given_a_map 2 "rooms.map:1: .*not a scenario" lodestar_cli scen rooms.map)
