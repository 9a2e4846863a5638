/* Carries drawn frames to threads that write them, while the next are drawn. Its memory is a few frames. */
#pragma once

#include "export/clip.h"

typedef struct {
    long long index;
    molten_pixels pixels;
    char *packed; /* from malloc: the conveyor frees it once the frame is delivered */
    size_t packed_size;
} Frame;

typedef struct {
    Exit (*pack)(void *user, Frame *frame);          /* optional; runs on several frames at once */
    Exit (*deliver)(void *user, const Frame *frame); /* runs on one at a time, in order, until one fails */
    void *user;
} Destination;

typedef struct Conveyor Conveyor;

/* `threads` pack; 0 means one for each core. Close it whatever this returns. */
Exit conveyor_open(Conveyor **conveyor, const Clip *clip, Destination destination, int threads);
/* Waits for a frame to draw into. Fails if an earlier one did, or the user interrupts. */
Exit conveyor_take(Conveyor *conveyor, Frame **frame);
/* Sends on the frame last taken. */
void conveyor_send(Conveyor *conveyor);
/* Waits for the frames on their way if `result` is DONE, and otherwise drops them. Returns how it all went. */
Exit conveyor_close(Conveyor **conveyor, Exit result);
