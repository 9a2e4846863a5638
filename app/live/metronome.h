/* When a live view wakes, when it draws, and how far its scene moves each time. Times are in seconds. */
#pragma once

#include <stdbool.h>

/* Starts as zeros. */
typedef struct {
    bool started;
    double due;      /* of the next beat */
    double consumed; /* the time up to which the scene has been moved */
    int beats_to_frame;
} Metronome;

typedef struct {
    double elapsed;
    double length; /* until the next */
    bool frame;
} Beat;

/* A slow frame rate gets several beats to a frame, so that input is still heard and no time is dropped. With `synced`,
 * drawing waits for the display, which then sets the tempo. */
Beat metronome_beat(Metronome *metronome, double now, double fps, bool synced);
