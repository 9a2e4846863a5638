#include "lamp/loop.h"

static const double TURNING_SECONDS = 3; /* at the end, for a blob to take on its partner's speed */

static const double RELEASE_SECONDS = 10; /* after it, for the blobs to return to their true paths */
static const double HURRY_WEIGHT = 30;

/* The gaps that look equally unnatural. */
static const Pose NOTICEABLE = {
    {.x = 0.7, .z = 2, .height = 0.07, .climb = 0.04, .size = 0.18, .lift = 1, .quirk = 9, .presence = 1}};

/* Of blob `i` ending where `partner` began. Hurrying a blob on its way shows more than holding it back. */
static double mismatch(const Poses *first, const Poses *last, int i, int partner) {
    const Pose *from = &last->all[i], *to = &first->all[partner];
    const double hurry = (to->height - from->height) * (from->height - first->all[i].height) / NOTICEABLE.height;
    double sum = hurry > 0 ? HURRY_WEIGHT * hurry * hurry : 0;
    for (size_t c = 0; c < COUNT_OF(from->channels); c++) {
        const double gap = (to->channels[c] - from->channels[c]) / NOTICEABLE.channels[c];
        sum += gap * gap;
    }
    return sum * sum; /* one blob far off is worse than many a little */
}

/* Swaps partners for as long as that helps. */
static void pair(const Poses *first, const Poses *last, int count, int *partners) {
    for (int i = 0; i < count; i++) partners[i] = i;
    for (bool improved = true; improved;) {
        improved = false;
        for (int i = 0; i < count; i++)
            for (int j = 0; j < i && !last->anchored[i]; j++) {
                const int own = partners[i], other = partners[j];
                const double now = mismatch(first, last, i, own) + mismatch(first, last, j, other);
                const double swapped = mismatch(first, last, i, other) + mismatch(first, last, j, own);
                if (last->anchored[j] || !(swapped < now)) continue;
                partners[i] = other, partners[j] = own;
                improved = true;
            }
    }
}

double lamp_loop_close(LampLoop *loop, const Poses *first, const Poses *last, double seconds) {
    int partners[MAX_BLOBS];
    loop->seconds = seconds;
    loop->count = min_int(first->count, last->count);
    pair(first, last, loop->count, partners);
    double sum = 0;
    for (int i = 0; i < loop->count; i++) {
        const Pose *from = &last->all[i], *to = &first->all[partners[i]];
        for (size_t c = 0; c < COUNT_OF(from->channels); c++)
            loop->gaps[i].channels[c] = to->channels[c] - from->channels[c];
        sum += mismatch(first, last, i, partners[i]);
    }
    return sum;
}

void lamp_loop_bend(const LampLoop *loop, double elapsed, Poses *poses) {
    if (loop->seconds == 0) return;
    const double share = limit(elapsed / loop->seconds, 0, 1),
                 kept = smooth_ramp(loop->seconds + RELEASE_SECONDS, loop->seconds, elapsed);
    const double made_up = kept * smooth_ramp(0, 1, share);
    const double turned = kept * smooth_ramp(fmax(loop->seconds - TURNING_SECONDS, 0), loop->seconds, elapsed);
    for (int i = 0; i < min_int(loop->count, poses->count); i++) {
        Pose *pose = &poses->all[i];
        const Pose *gap = &loop->gaps[i];
        for (size_t c = 0; c < COUNT_OF(pose->channels); c++) pose->channels[c] += made_up * gap->channels[c];
        pose->height += gap->climb * turned * (share - 1) * loop->seconds;
        pose->climb += gap->climb * (turned - made_up) + gap->height * 6 * share * (1 - share) / loop->seconds;
    }
}
