#pragma once

#include <time.h>

/* Seconds on a clock that never jumps. */
static inline double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* Returns early if a signal comes. */
static inline void clock_sleep_until(double seconds) {
    const time_t whole = (time_t)seconds;
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &(struct timespec){whole, (long)(1e9 * (seconds - (double)whole))},
                    NULL);
}
