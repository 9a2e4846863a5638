/* --events -: commands from another program, one a line. */
#pragma once

#include "report.h"

enum { FEED_LINE_BYTES = 4096 };

/* Starts as zeros. */
typedef struct {
    char text[FEED_LINE_BYTES + 1]; /* read, but not yet obeyed */
    size_t length;
    bool ended, skipping; /* the rest of a line that was too long */
    long long line, unreported;
    double complaints, complained_at; /* lately */
} Feed;

/* Obeys the lines that are waiting, for about `seconds` at most, and returns true if there were any. The rest of a
 * flood stays in the pipe, which holds its writer back. */
bool feed_obey(Feed *feed, molten_scene *scene, double seconds);
/* Says how many bad lines went unreported, if any did. */
void feed_sum_up(Feed *feed);
