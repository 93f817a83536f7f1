// The `lodestar` command from file to answer, against a program on Boost.Graph that uses the same readers.
#include "boost_peer.hpp"
#include "suite.hpp"
#include "table.hpp"

#include <lodestar/io/movingai.hpp>

#if defined(LODESTAR_COMMAND) && __has_include(<spawn.h>)

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

namespace bench {
namespace {

/// The best of nine, since starting a process varies more than a search does.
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
    const double best = std::min({time_best(run), time_best(run), time_best(run)});
    posix_spawn_file_actions_destroy(&silenced);
    return best;
}

std::string text_of(ls::cell at) { return std::to_string(at.x) + "," + std::to_string(at.y); }

/// Less the time to start a process, which the peer does not pay.
std::vector<double> measure_command(const std::string& name) {
    const level on = load_level(name);
    const std::string file = (data_folder() / "movingai/unseen" / name).string() + ".map";
    const query q = on.queries[0];
    const double starting = time_command({"--version"});
    const double one = time_best([&] {
        const auto read = ls::io::read_movingai_map(file);
        require(same_length(boost_peer{read->land}.astar(q.start, q.goal), q.length), "Boost.Graph");
    });
    const double path = time_command({"path", file, "--from", text_of(q.start), "--to", text_of(q.goal), "--json"});

    boost_peer peer{on.map};
    const auto rows = static_cast<double>(ls::io::read_movingai_scenario(file + ".scen")->size());
    const double all = rows * time_once([&] {
                           for (const query& each : on.queries) peer.astar(each.start, each.goal);
                       }) /
                       static_cast<double>(on.queries.size());
    return {path / 1000, one / (path - starting), all / (time_command({"scen", file + ".scen"}) - starting)};
}

const bool command_added = add({"command",
                                "one query and a whole scenario from their files, in times Boost.Graph",
                                {{"path ms", summary::none}, over_peer("path"), over_peer("scen")},
                                unseen_names,
                                measure_command});

}  // namespace
}  // namespace bench

#endif
