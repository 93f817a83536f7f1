// Many round agents that walk to their goals, round walls and round each other.
#pragma once

#include <lodestar/crowd/detail/dispatcher.hpp>
#include <lodestar/crowd/detail/grid_ground.hpp>
#include <lodestar/crowd/detail/ground_cache.hpp>
#include <lodestar/crowd/detail/mesh_ground.hpp>
#include <lodestar/crowd/detail/mover.hpp>
#include <lodestar/crowd/detail/roster.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace lodestar {

/// It refers to its map and does not copy it. The map may be edited between any two calls. Every call that returns an
/// error changes nothing if there is one, and a stale handle gives `errc::unknown_handle`.
template <class Map>
class crowd {
    static_assert(std::is_same_v<Map, navmesh> || (traits_of<Map>.is_tiled && std::is_same_v<node_t<Map>, cell> &&
                                                   indexed_graph<Map> && !traits_of<Map>.wraps),
                  "lodestar: a crowd needs a navmesh or a square grid, which may have links or an index but not wrap");
    using ground =
        std::conditional_t<std::is_same_v<Map, navmesh>, detail::crowds::mesh_ground, detail::crowds::grid_ground<Map>>;
    using number = detail::exact::number;
    using agent = detail::crowds::agent;

public:
    explicit crowd(const Map& map, const crowd_options& options = {})
        : map_(detail::watched(map)), options_(options), routes_(map),
          workers_(detail::larger<std::size_t>(options.workers, 1)) {}
    explicit crowd(const Map&&, const crowd_options& = {}) = delete;  // a temporary would dangle

    LODESTAR_ASSIGNED_WHOLE(crowd)

    /// Returns how many agents it has.
    std::size_t size() const { return workers_.empty() ? 0 : roster_.size(); }

    agent_handle add(const agent_options& options) {
        using access = detail::handle_access;
        detail::crowds::footing at;
        error fault = map_error();
        if (!fault) fault = detail::crowds::options_error(options, ground::frame_of(*map_));
        if (!fault && size() == max_agents) fault = errc::too_large;
        if (!fault) fault = ground{*map_, options.prices, workers_[0].grounds.memory()}.place(options.position, at);
        if (fault) return access::refused<agent_handle>(fault);
        catch_up();
        routes_.prepare_for(std::size_t{state_.agents.size()} + 1);
        const node_id slot = roster_.add(state_, options, at, frame_);
        return access::make<agent_handle>(slot, state_.agents[slot].serial);
    }

    error remove(agent_handle named) {
        return change(named, [&](node_id slot) { halt(slot), roster_.remove(state_, slot); });
    }

    /// Agents that are sent to the same point share searches, and come to rest round it.
    error send(agent_handle named, const mesh_point& goal) { return send(std::array{named}, goal); }

    template <class Agents = std::initializer_list<agent_handle>>
    requires(!std::is_same_v<Agents, agent_handle>) error
        send(const Agents& agents, const mesh_point& goal, const group_options& options = {}) {
        if (const error fault = map_error()) return fault;
        const price_list any_ground;
        if (const error fault = ground{*map_, any_ground, workers_[0].grounds.memory()}.goal_error(goal)) return fault;
        for (const agent_handle named : agents) {
            if (slot_of(named) == detail::no_node) return errc::unknown_handle;
        }
        catch_up();
        detail::exact::offset sum{};
        number count = 0;
        for (const agent_handle named : agents)
            sum = sum + (state_.agents[slot_of(named)].ground.at - detail::exact::site{}), ++count;
        if (count == 0) return {};
        const node_id party = roster_.group_for(state_, goal);
        for (const agent_handle named : agents) {
            const node_id slot = slot_of(named);
            agent& own = state_.agents[slot];
            const bool is_on_its_way =
                state_.bodies[slot].group == party && !options.keep_shape && !own.is_in_formation;
            if (is_on_its_way && own.state != agent_state::unable) continue;
            is_following(slot, goal) ? redirect(slot, party) : order(slot, party);
            const detail::exact::site place = own.ground.at + detail::exact::offset{-sum.x / count, -sum.y / count};
            roster_.set_formation(own, options.keep_shape, options.keep_shape ? place : detail::exact::site{});
        }
        return {};
    }

    /// The agent forgets its goal, and brakes. One that is on a link lands first.
    error stop(agent_handle named) {
        return change(named, [&](node_id slot) { halt(slot); });
    }

    /// The agent keeps its goal. A position in a wall moves to the nearest ground.
    error teleport(agent_handle named, const mesh_point& position) {
        return put(named, position, [&](node_id slot) {
            state_.bodies[slot].velocity = {};
            routes_.start_over(state_, slot);
        });
    }

    /// Says where the game has moved a body, and the velocity that it wishes for. Steps then leave it there, and
    /// `velocity` gives the nearest safe one, until it is sent somewhere or stopped.
    error drive(agent_handle named, const mesh_point& position, point wished_velocity) {
        if (const error fault = detail::position_error(wished_velocity)) return fault;
        return put(named, position, [&](node_id slot) {
            if (!state_.agents[slot].is_driven) halt(slot);
            state_.agents[slot].is_driven = true;
            state_.agents[slot].driven_wish = detail::crowds::velocity_of(wished_velocity, frame_);
            state_.set_state(slot, agent_state::moving);
        });
    }

    error set_speed(agent_handle named, double speed) {
        if (detail::cost_error(speed) != errc::none) return errc::bad_motion;
        return change(named, [&](node_id slot) {
            roster_.set_speed(state_.agents[slot], detail::crowds::speed_of(speed, frame_));
        });
    }

    error hold_ground(agent_handle named, bool holds = true) {
        return change(named, [&](node_id slot) { state_.agents[slot].holds_ground = holds; });
    }

    agent_state state(agent_handle named) const {
        return slot_of(named) == detail::no_node ? agent_state::absent : state_.agents[slot_of(named)].state;
    }

    /// Returns where an agent is in plan view. A stale handle gives 0, as for its height and velocity.
    point position(agent_handle named) const {
        return slot_of(named) == detail::no_node ? point{} : frame_.point_of(state_.agents[slot_of(named)].ground.at);
    }

    double height(agent_handle named) const {
        return slot_of(named) == detail::no_node ? 0 : frame_.measure(state_.agents[slot_of(named)].ground.height);
    }

    point velocity(agent_handle named) const {
        const node_id slot = slot_of(named);
        if (slot == detail::no_node) return {};
        const detail::exact::site own =
            state_.bodies[slot].is_landing ? state_.agents[slot].driven_wish : state_.bodies[slot].velocity;
        constexpr number beats = detail::crowds::second / detail::crowds::beat;
        return {frame_.measure(own.x * beats), frame_.measure(own.y * beats)};
    }

    /// Moves every agent. A long step is cut into short ones, and one of over a minute counts as a minute.
    error step(double seconds) {
        return step_with(seconds, 1, [](std::size_t /*count*/, const auto& job) { job(0); });
    }

    /// Does the same on your job system, with the same results. `run` is as for `batch::find`.
    template <class Run>
    error step(double seconds, Run&& run) {
        return step_with(seconds, workers_.size(), run);
    }

    /// Returns how many searches it has begun, which shows how well its agents share them.
    std::size_t searches() const { return routes_.searches(); }

    /// Returns how much heap memory it holds.
    std::size_t memory_bytes() const { return state_.memory_bytes() + routes_.memory_bytes(); }

private:
    /// Apart, so that two jobs never write to one cache line.
    struct alignas(64) worker {
        detail::crowds::ground_cache<ground> grounds;
        detail::crowds::mover mover;
    };

    node_id slot_of(agent_handle named) const { return detail::handle_access::find(named, state_.agents); }
    auto grounds(std::size_t index = 0) { return workers_[index].grounds.of(*map_, state_.rules); }

    template <class Change>
    error change(agent_handle named, Change how) {
        if (slot_of(named) == detail::no_node) return errc::unknown_handle;
        return how(slot_of(named)), error{};
    }

    template <class Then>
    error put(agent_handle named, const mesh_point& position, Then then) {
        if (const error fault = map_error()) return fault;
        const node_id slot = slot_of(named);
        if (slot == detail::no_node) return errc::unknown_handle;
        detail::crowds::footing at;
        if (const error fault = grounds()(state_.agents[slot].rules).place(position, at)) return fault;
        catch_up();
        state_.put(slot, at);
        return then(slot), error{};
    }

    void halt(node_id slot) { order(slot, detail::no_node); }

    void order(node_id slot, node_id party) {
        agent& own = state_.agents[slot];
        routes_.cancel(state_, slot);
        roster_.move_to_group(state_, slot, party);
        own.is_driven = own.has_spot = false;
        roster_.set_formation(own, false, {});
        routes_.start_over(state_, slot);
    }

    /// Whether an agent is on its way to a goal that is much the same as a new one, as it is in a chase.
    bool is_following(node_id slot, const mesh_point& goal) {
        const agent& own = state_.agents[slot];
        const node_id party = state_.bodies[slot].group;
        if (party == detail::no_node || (own.state != agent_state::waiting && own.state != agent_state::moving))
            return false;
        const auto floor = grounds()(own.rules);
        const detail::exact::site old = floor.site_of(state_.groups[party].goal);
        return 4 * detail::crowds::rough_length(floor.site_of(goal) - old) <=
               detail::crowds::rough_length(old - own.ground.at);
    }

    void redirect(node_id slot, node_id party) {
        routes_.outdate(state_, slot);
        roster_.move_to_group(state_, slot, party);
    }

    error map_error() const { return !map_ || workers_.empty() ? errc::no_map : detail::error_of(*map_); }

    /// Follows edits to the map, or an assignment to it. It may move agents, so a call that is refused must not get
    /// here.
    void catch_up() {
        routes_.prepare_for(state_.agents.size());
        const detail::map_state now = detail::map_state::of(*map_);
        if (has_seen_map_ && now == seen_) return;
        const bool is_replaced = !has_seen_map_ || now.replaces(seen_);
        auto all = grounds();
        const auto nearest_ground = [&](const agent& own) -> std::optional<detail::crowds::footing> {
            detail::crowds::footing at;
            const mesh_point was = detail::with_height(frame_.point_of(own.ground.at),
                                                       frame_.measure(own.ground.height), ground::plane_of(*map_));
            if (own.serial == 0 || all(own.rules).place(was, at)) return std::nullopt;
            return at;
        };
        // A change of lattice cannot be taken up half way, so all that needs memory comes before it.
        detail::vector<std::optional<detail::crowds::footing>> on_new_map(is_replaced ? state_.agents.size() : 0);
        for (node_id slot = 0; slot < on_new_map.size(); ++slot) on_new_map[slot] = nearest_ground(state_.agents[slot]);
        if (is_replaced) roster_.rescale(state_, frame_, ground::frame_of(*map_));
        for (node_id slot = 0; slot < state_.agents.size(); ++slot) {
            agent& own = state_.agents[slot];
            own.clear_for = 0;
            if (own.serial == 0) continue;
            if (own.state == agent_state::on_link && !is_replaced) {
                const auto& floor = all(own.rules);
                if (floor.refresh(own.landing, seen_.revision)) continue;
                own.wants_route = true;
                if (!floor.place(floor.position_of(own.landing), own.landing)) continue;
            } else if (!is_replaced && !own.is_buried && all(own.rules).refresh(own.ground, seen_.revision)) {
                continue;
            }
            const auto at = is_replaced ? on_new_map[slot] : nearest_ground(own);
            own.is_buried = !at;
            if (at) {
                state_.put(slot, *at);
            } else if (is_replaced) {
                own.ground.at = state_.bodies[slot].at =
                    ground::frame_of(*map_).site_of(frame_.point_of(own.ground.at));
            }
            routes_.start_over(state_, slot);
        }
        if (is_replaced) frame_ = ground::frame_of(*map_);
        seen_ = now;
        has_seen_map_ = true;
    }

    template <class Run>
    error step_with(double seconds, std::size_t jobs, Run&& run) {
        using detail::crowds::second;
        if (detail::cost_error(seconds) != errc::none) return errc::bad_motion;
        if (const error fault = map_error()) return fault;
        catch_up();
        roster_.renew_paces(state_);
        const number whole = detail::exact::frame{20, {}}.units(detail::smaller(seconds, 60.0));
        const number pieces = (whole + second / 15) / (second / 15 + 1);
        for (number piece = 0; piece < pieces; ++piece) {
            auto all = grounds();
            routes_.serve(state_, all, seen_.revision, options_.work_per_step);
            state_.neighbors.sort(state_.bodies);
            share_out(jobs, run, [&](std::size_t /*job*/, std::size_t first, std::size_t last) {
                state_.neighbors.gather(state_.bodies, first, last);
            });
            const number time = (whole + piece) / pieces;
            share_out(jobs, run, [&](std::size_t job, std::size_t first, std::size_t last) {
                auto own_grounds = grounds(job);
                for (; first < last; ++first) {
                    const detail::crowds::body& shown = state_.neighbors[first];
                    if (first + 4 < last) state_.expect(state_.neighbors[first + 4].agent);
                    workers_[job].mover.move(state_, own_grounds(state_.agents[shown.agent].rules), shown, time);
                }
            });
            routes_.run_errands(state_, time);
        }
        return {};
    }

    template <class Run, class Work>
    void share_out(std::size_t jobs, Run& run, Work work) {
        constexpr std::size_t share = 256;
        const std::size_t count = state_.neighbors.size();
        if (jobs == 1 || count <= share) return work(0, 0, count);
        std::atomic<std::size_t> next{0};
        run(jobs, [&](std::size_t job) {
            for (std::size_t first = 0; (first = next.fetch_add(share, std::memory_order_relaxed)) < count;)
                work(job, first, detail::smaller(first + share, count));
        });
    }

    detail::graph_handle<Map> map_;
    crowd_options options_;
    detail::crowds::dispatcher<Map> routes_;
    detail::crowds::crowd_state state_;
    detail::crowds::roster roster_;
    detail::vector<worker> workers_;
    detail::exact::frame frame_;
    detail::map_state seen_;
    bool has_seen_map_ = false;
};

}  // namespace lodestar
