// The `lodestar` command from file to answer, against programs on the peers that use the same readers.
#include "boost_peer.hpp"
#include "peer_times.hpp"
#include "table.hpp"
#include "yardstick.hpp"

#include <lodestar/io/movingai.hpp>

#if defined(LODESTAR_COMMAND) && __has_include(<spawn.h>)

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

namespace bench {
namespace {

/// The best of nine, since starting a process varies more than a search does; of three for a long run.
double time_command(std::vector<std::string> words) {
    words.insert(words.begin(), LODESTAR_COMMAND);
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t silenced;
    posix_spawn_file_actions_init(&silenced);
    posix_spawn_file_actions_addopen(&silenced, 1, "/dev/null", O_WRONLY, 0);
    const auto run = [&] {
        pid_t child = 0;
        int status = -1;
        if (posix_spawn(&child, arguments[0], &silenced, nullptr, arguments.data(), nullptr) == 0)
            waitpid(child, &status, 0);
        require(status == 0, "the command");
    };
    double best = time_best(run);
    if (best < 100'000) best = std::min({best, time_best(run), time_best(run)});
    posix_spawn_file_actions_destroy(&silenced);
    return best;
}

std::string text_of(ls::cell at) { return std::to_string(at.x) + "," + std::to_string(at.y); }

/// Less the time to start a process, which the peer does not pay.
std::vector<double> measure_command(const std::string& name) {
    const level on = load_scenario(name);
    const std::string file = (data_folder() / "movingai/unseen" / name).string() + ".map";
    const query q = load_level(name).queries[0];
    const double starting = time_command({"--version"});
    const double by_boost = time_best([&] {
        const auto read = ls::io::read_movingai_map(file);
        const prebuilt_graph graph{read->land};
        require(same_length(boost_peer{graph}.astar(q.start, graph.is(q.goal), graph.towards(q.goal)), q.length),
                "Boost.Graph");
    });
    const double by_yardstick = time_best([&] {
        const auto read = ls::io::read_movingai_map(file);
        yardstick::AStar search{open_cells(read->land), read->land.width(), read->land.height()};
        std::vector<int> cells;
        require(same_length(search.find(q.start.x, q.start.y, q.goal.x, q.goal.y, cells), q.length), "yardstick");
    });
    const double one = std::min(by_boost, by_yardstick);
    const double path = time_command({"path", file, "--from", text_of(q.start), "--to", text_of(q.goal), "--json"});

    // The yardstick's large sample stands for the scenario, and the best peer is scaled to it.
    stopwatch time{on.queries, {.sample = large_sample}};
    const peer_times peers = time_peers(on.map, time);
    const double all =
        static_cast<double>(on.queries.size()) * peers.yardstick.mean() * (peers.best() / peers.yardstick);
    return {path / 1000, one / (path - starting), all / (time_command({"scen", file + ".scen"}) - starting)};
}

const bool command_added = add({"command",
                                "one query and a whole scenario from their files, in times the best peer",
                                {{"path ms", summary::none}, over_peer("path"), over_peer("scen")},
                                unseen_names,
                                measure_command});

}  // namespace
}  // namespace bench

#endif
