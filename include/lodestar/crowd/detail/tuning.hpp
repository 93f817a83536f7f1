// The weights of steering. They decide how smoothly a crowd flows, and none of them is needed to keep bodies apart.
// They were fitted together, by an evolution strategy, to the time in which crowds got through doors and crossings.
#pragma once

#include <lodestar/crowd/detail/motion.hpp>

/// A share is in 256ths, and a pair's reach is the sum of its radii.
namespace lodestar::detail::crowds::tuning {

/// Two courses are the same way above the first cosine, as a share, and against each other below the second.
inline constexpr number alongside_cosine = 21, against_cosine = -29;

/// Bodies push each other apart within this share of their reach. The gap is taken this share of the way from the
/// nearest that they would come to where they would stop.
inline constexpr number personal_space = 51, gap_foresight = 182;

/// The push on an agent that touches another, as a share of its speed.
inline constexpr number push_from_ahead = 214, push_from_behind = 258, push_from_across = 258;
inline constexpr number push_from_idle = 372, push_on_idle = 641;

/// One that idle agents hold up feels their push less and less, and after this long not at all.
inline constexpr number barge_after = 3 * second;

/// One that has arrived sets out again once it has been moved this many radii and cannot go straight back.
inline constexpr number most_drift_radii = 6;

/// The share of a push that is felt by the one that has the right of way, and by the one that has not.
inline constexpr number push_on_claimant = 175, push_on_opposed = 229;

/// An agent that has made no progress for a while claims the right of way, and the claim spreads this many bodies.
inline constexpr number claim_after = share_of(second, 46), claim_for = share_of(second, 1392);
inline constexpr number claim_hops = 19;

/// After this long without progress, an agent takes itself to be in a deadlock.
inline constexpr number deadlock_after = 30 * second;

/// One that is up against another's claim backs away at this share of its speed.
inline constexpr number retreat = 23;

/// One that is stuck within this share of the reach behind another backs off too, by a further share for each second.
/// That takes the pressure off the arch that forms in front of a door.
inline constexpr number queue_gap = 15, queue_after = share_of(second, 56), queue_retreat_rate = 137;

/// After this long it also backs off from one that is only just ahead, since the two may be wedged in a door.
inline constexpr number wedged_after = 3 * second;

/// It looks this often for those that it will meet within the horizon. It looks round the place where it will be after
/// `look_lead`, as far as it goes in `look_range`.
inline constexpr number look_interval = second * 3 / 20, horizon = 2 * second;
inline constexpr number look_lead = share_of(second, 123), look_range = share_of(second, 63);

/// It tries to pass another at this share of their reach, and makes this share of the turn that that takes.
inline constexpr number berth_for_going = 733, berth_for_idle = 176;
inline constexpr number duty_to_going = 388, duty_to_idle = 104, duty_to_fixed = 384;

/// It veers by at most this share of its pace. The bias, a share of the reach, makes two that meet head on keep to the
/// same hand.
inline constexpr number most_veering = 206, hand_bias = 11;

/// It follows one that is within this share of their reach to one side, and whose distance ahead is at least
/// `lane_slope` of that. Its speed is then the other's, and `gap_closing` of the gap in each beat.
inline constexpr number lane_of_faster = 893, lane_of_slower = 53, lane_slope = 1878, gap_closing = 362;

/// It steps aside at up to this share of its speed.
inline constexpr number haste_of_idle = 300, haste_of_opposed = 52;

/// Its course is taken to a point this many radii along its route.
inline constexpr number course_radii = 18;

/// It asks this share of the change that it wants from its stopping point, which gets the body there sooner.
inline constexpr number eagerness = 1176;

}  // namespace lodestar::detail::crowds::tuning
