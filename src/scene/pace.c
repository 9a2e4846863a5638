#include "scene/pace.h"

#include "base/base.h"

enum { LOWEST_LEVEL = 8, LEVELS_TO_HALF = 4, LEAST_LATE_FRAMES = 4 };

/* Loads are shares of the budget. A host that waits for the display reports 1 at best, so 1 must not count as late. */
static const double LATE_LOAD = 1.1, ROOMY_LOAD = 0.6, HOPELESS_LOAD = 2.5;
static const double LATE_SECONDS = 0.4;    /* of running over, before dropping a level */
static const double CALM_SECONDS = 1;      /* of roomy frames, before rising */
static const double FULL_FRAME_CALM = 0.2; /* what a frame that only just fits counts for */
static const double TRIAL_SECONDS = 5, MOST_PATIENCE = 120;

double pace_detail(const Pace *pace) { return exp2(-(double)pace->level / LEVELS_TO_HALF); }

static bool move_to(Pace *pace, int level, double patience) {
    const bool moved = level != pace->level;
    *pace = (Pace){level, .patience = patience, .since_rise = level < pace->level ? 1e-9 : 0};
    return moved;
}

bool pace_note_frame(Pace *pace, double seconds, double budget) {
    if (isinf(budget)) return move_to(pace, 0, 0);
    const double load = seconds / budget;
    /* One hiccup, however long, is not a slow machine. */
    const double span = fmin(fmax(seconds, budget), LATE_SECONDS / LEAST_LATE_FRAMES);
    if (pace->since_rise > 0) pace->since_rise += span;
    pace->late = fmax(pace->late + (load > LATE_LOAD ? span : -0.5 * span), 0);
    pace->calm = load > LATE_LOAD ? 0.5 * pace->calm : pace->calm + span * (load < ROOMY_LOAD ? 1 : FULL_FRAME_CALM);

    if (pace->late >= LATE_SECONDS) {
        const bool failed_try = pace->since_rise > 0 && pace->since_rise < TRIAL_SECONDS;
        if (failed_try) return move_to(pace, pace->level + 1, fmin(2 * pace->patience + CALM_SECONDS, MOST_PATIENCE));
        return move_to(pace, min_int(pace->level + (load > HOPELESS_LOAD ? 2 : 1), LOWEST_LEVEL), pace->patience);
    }
    if (pace->since_rise > TRIAL_SECONDS) pace->patience = 0;
    const bool ready = pace->calm >= CALM_SECONDS + (load < ROOMY_LOAD ? 0 : pace->patience);
    return pace->level > 0 && ready && move_to(pace, pace->level - 1, pace->patience);
}
