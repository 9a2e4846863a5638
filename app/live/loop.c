#include "live/loop.h"

#include <math.h>
#include <string.h>

#include "clock.h"
#include "interrupt.h"
#include "live/metronome.h"

static const double HIDDEN_FPS = 10;
static const double SMOOTH_FPS = 60;   /* no resolution is given up for more frames than this */
static const double FEED_SHARE = 0.25; /* of a beat */

/* The newest lines are kept: the last may be why the program ended. */
static void hold(Front *front, const char *line) {
    char entry[NOTICE_SIZE];
    const size_t length = (size_t)snprintf(entry, sizeof entry, "molten: %.*s\n", NOTICE_SIZE - 16, line);
    const char *kept = front->held;
    while (strlen(kept) + length >= sizeof front->held) kept = strchr(kept, '\n') + 1;
    const size_t kept_length = strlen(kept);
    memmove(front->held, kept, kept_length);
    memcpy(front->held + kept_length, entry, length + 1);
}

static bool hear(void *user, const char *line) {
    Front *front = user;
    notice_show(&front->view.notice, line);
    if (front->covers_errors) hold(front, line);
    return !front->covers_errors;
}

static Exit take_outside_input(View *view, Beat beat, bool still) {
    if (file_was_saved(&view->watch)) view_reload(view);
    if (view->options->events) view->stale |= feed_obey(&view->feed, view->scene, FEED_SHARE * beat.length);
    view->stale |= notice_age(&view->notice);
    /* Even while paused: a full pipe would stall whatever is playing the sound. */
    return sound_listen(view->sound, still ? NULL : view->scene);
}

static Exit advance(View *view, double seconds) {
    const molten_info before = molten_describe(view->scene);
    molten_error error;
    const Exit result = outcome(molten_advance(view->scene, seconds, &error), &error);
    /* The lamp moves between its steps; the volcano does not. */
    view->stale |= before.columns == 0 || molten_describe(view->scene).steps != before.steps;
    return result;
}

/* A paused picture has time for every pixel. */
static Exit sharpen(View *view) {
    if (molten_describe(view->scene).detail == 1) return DONE;
    molten_error error;
    view->stale = true;
    return outcome(molten_pace(view->scene, 0, INFINITY, &error), &error);
}

static Exit play(Front *front, Beat beat) {
    View *view = &front->view;
    const double began = clock_seconds();
    Exit result = view->paused ? sharpen(view) : advance(view, beat.elapsed);
    if (result != DONE || !(front->urgent || (beat.frame && view->stale))) return result;
    view->stale = front->urgent = false;
    result = front->draw(front);
    molten_error error;
    const double budget = 1 / fmin(front->fps, SMOOTH_FPS);
    if (result == DONE && !view->paused)
        result = outcome(molten_pace(view->scene, clock_seconds() - began, budget, &error), &error);
    return result == DONE && front->send ? front->send(front) : result;
}

Exit run_live(Front *front) {
    View *view = &front->view;
    const double duration = view->options->duration, end = duration < 0 ? INFINITY : clock_seconds() + duration;
    Metronome metronome = {0};
    Exit result = DONE;
    view->began = true;
    report_listen(hear, front);
    while (result == DONE && !interrupted()) {
        result = front->listen(front);
        if (result != DONE || view->quitting) break;
        const double now = clock_seconds();
        const Beat beat = metronome_beat(&metronome, now, front->hidden ? HIDDEN_FPS : front->fps, front->synced);
        result = take_outside_input(view, beat, view->paused || front->hidden);
        if (result == DONE && !front->hidden) result = play(front, beat);
        if (now >= end) break;
        clock_sleep_until(metronome.due);
    }
    report_listen(NULL, NULL);
    return result;
}
