/* Runs a live view until its user has had enough. */
#pragma once

#include "live/view.h"

/* The window or the terminal. */
typedef struct Front Front;
struct Front {
    /* Takes the input that is waiting, follows the size, and brings the fields below up to date. */
    Exit (*listen)(Front *front);
    Exit (*draw)(Front *front);
    /* Optional: slow work after drawing that a lower resolution would not help. */
    Exit (*send)(Front *front);
    double fps;
    bool synced; /* draw waits for the display, whose rate is `fps` */
    bool hidden;
    bool urgent;        /* the user is waiting for a frame, whatever the cap */
    bool covers_errors; /* standard error is out of sight, so messages for it wait in `held` */
    char held[4 * NOTICE_SIZE];
    View view;
};

Exit run_live(Front *front);
