// Random calls and edits on crowds, each beside a twin. $LODESTAR_CROWDS sets how many.
#include "stress.hpp"
#include "support/crowd_checker.hpp"

namespace stress {
namespace {

int crowd_count() {
    const char* given = std::getenv("LODESTAR_CROWDS");
    return given != nullptr ? static_cast<int>(std::strtol(given, nullptr, 10)) : test::sanitized ? 40 : 1000;
}

template <class Map>
class crowd_trial {
public:
    explicit crowd_trial(int seed)
        : roll_(seed), room_({24, 18}, {}, {.work_per_step = one_of<std::size_t>(roll_, {200, 20'000, ls::unlimited})}),
          twin_(room_.seen.crowd) {}

    void run(tally& done) {
        for (int turn = 0; turn < 300; ++turn) done.add(act());
        for (const member& each : members_) {
            if (each.is_driven) both([&](auto& crowd) { return crowd.stop(each.agent); });
            both([&](auto& crowd) { return crowd.set_speed(each.agent, each.speed); });
        }
        const auto is_busy = [&](const member& each) {
            return twin_.state(each.agent) != ls::agent_state::arrived &&
                   twin_.state(each.agent) != ls::agent_state::unable;
        };
        for (int steps = 0; steps < 5000 && std::ranges::any_of(members_, is_busy); ++steps) step(0.06);
        for (const member& each : members_) {
            const ls::point at = twin_.position(each.agent);
            if (!is_busy(each)) continue;
            throw disagreement{std::string{"an agent is still "} + to_string(twin_.state(each.agent)) + " at " +
                               std::to_string(at.x) + ", " + std::to_string(at.y)};
        }
    }

private:
    struct member {
        ls::agent_handle agent;
        double speed;
        bool is_driven = false;
    };

    /// Some are off the map.
    ls::point any_point() { return {roll_.below(26 * 8) / 8.0 - 1, roll_.below(20 * 8) / 8.0 - 1}; }

    template <class Call>
    void both(Call call) {
        expect(!call(room_.seen.crowd) && !call(twin_), "a good call was refused");
    }

    const char* act() {
        const int choice = roll_.below(100);
        if (choice < 40) return step(one_of(roll_, {0.001, 0.016, 0.05, 0.066})), "steps";
        if (choice < 43) return both([](auto& crowd) { return crowd.step(1.5); }), "long steps";
        if (choice < 48) return edit(), "edits";
        if (choice < 50) return twin_ = room_.seen.crowd, "copies";
        if (choice < 62 || members_.empty()) return add(), "agents added";
        const auto chosen = members_.begin() + roll_.below(static_cast<int>(members_.size()));
        const ls::agent_handle agent = chosen->agent;
        const ls::point to = roll_.percent(30) ? ls::point{12, 9} : any_point();
        if (choice < 66) {
            both([&](auto& crowd) { return crowd.remove(agent); });
            expect(twin_.send(agent, to) == ls::errc::unknown_handle, "a stale handle was accepted");
            return members_.erase(chosen), "agents removed";
        }
        if (choice < 80) return both([&](auto& crowd) { return crowd.send(agent, to); }), "agents sent";
        if (choice < 85) {
            std::vector<ls::agent_handle> squad;
            for (const member& each : members_)
                if (roll_.percent(50)) squad.push_back(each.agent);
            const ls::group_options options{.keep_shape = roll_.percent(40)};
            return both([&](auto& crowd) { return crowd.send(squad, to, options); }), "groups sent";
        }
        const bool flag = roll_.percent(40);
        if (choice < 88) return both([&](auto& crowd) { return crowd.stop(agent); }), "stops";
        if (choice < 92) return both([&](auto& crowd) { return crowd.teleport(agent, to); }), "teleports";
        if (choice < 95) return both([&](auto& crowd) { return crowd.hold_ground(agent, flag); }), "holds";
        if (choice < 98)
            return both([&](auto& crowd) { return crowd.set_speed(agent, flag ? 0 : chosen->speed); }), "speeds";
        chosen->is_driven = true;
        return both([&](auto& crowd) { return crowd.drive(agent, to, {to.y - 9, to.x - 12}); }), "drives";
    }

    void add() {
        const ls::agent_options options{.position = any_point(),
                                        .radius = one_of(roll_, {0.1, 0.3, 0.45, 0.5, 0.9}),
                                        .speed = one_of(roll_, {1.0, 3.0, 8.0}),
                                        .priority = roll_.below(3)};
        members_.push_back({room_.seen.crowd.add(options), options.speed});
        expect(members_.back().agent && twin_.add(options) == members_.back().agent, "an agent was refused");
    }

    void edit() {
        if (walls_ > 0 && roll_.percent(35)) return --walls_, room_.demolish_last();
        const ls::cell first{roll_.below(21), roll_.below(15)};
        ++walls_, room_.build({first, first + ls::cell{roll_.below(4), roll_.below(4)}});
    }

    /// Bodies may have been put anywhere, so only their centres are judged.
    void step(double seconds) {
        both([](auto& crowd) { return crowd.step(0); });
        std::vector<ls::point> before;
        before.reserve(members_.size());
        for (const member& each : members_) before.push_back(twin_.position(each.agent));
        both([&](auto& crowd) { return crowd.step(seconds); });
        for (std::size_t i = 0; i < members_.size(); ++i) {
            const ls::point now = twin_.position(members_[i].agent);
            expect(now == room_.seen.crowd.position(members_[i].agent), "the twins have parted");
            expect(test::span_between(before[i], now) <= members_[i].speed * seconds * 1.002, "an agent is too fast");
            for (const test::wall_box& wall : room_.seen.walls)
                expect(!wall.is_crossed_by(before[i], now) || now == before[i], "an agent went through a wall");
        }
    }

    dice roll_;
    test::crowd_room<Map> room_;
    ls::crowd<Map> twin_;
    std::vector<member> members_;
    int walls_ = 0;
};

TEMPLATE_TEST_CASE("crowds keep their promises through random calls and edits", "", ls::grid, ls::navmesh) {
    tally done;
    for (int seed = first_seed(), left = crowd_count(); left > 0; seed = next_seed(seed), --left) {
        INFO("./dev stress " << seed << " crowds meets this world first");
        try {
            crowd_trial<TestType>{seed}.run(done);
        } catch (const disagreement& fault) {
            FAIL_CHECK(fault.what());
        }
    }
    done.print("calls on crowds");
}

}  // namespace
}  // namespace stress
