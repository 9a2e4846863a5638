#include "live/metronome.h"

#include <math.h>

static const double LEAST_BEATS_A_SECOND = 20;
static const double SYNCED_HASTE = 0.97; /* wake just before the display is ready, even if its rate was rounded down */

Beat metronome_beat(Metronome *metronome, double now, double fps, bool synced) {
    const int beats_a_frame = (int)ceil(LEAST_BEATS_A_SECOND / fps);
    const double length = 1 / fps / beats_a_frame;
    if (!metronome->started) *metronome = (Metronome){true, now, now};

    /* A beat that is about on time counts as exact: its jitter would deal the scene's fixed steps out unevenly. */
    const double lag = fmax(now - metronome->consumed, 0);
    const Beat beat = {fabs(lag - length) < length / 2 ? length : lag, length, --metronome->beats_to_frame <= 0};
    metronome->consumed += beat.elapsed;
    metronome->due = fmax(metronome->due, now - length / 2) + (synced ? SYNCED_HASTE : 1) * length;
    if (beat.frame || metronome->beats_to_frame > beats_a_frame) metronome->beats_to_frame = beats_a_frame;
    return beat;
}
