/* Chooses the drawing resolution for a live view, from how long its frames take. */
#pragma once

#include <stdbool.h>

/* Starts as zeros: full detail. */
typedef struct {
    int level;         /* steps down from full detail */
    double late, calm; /* seconds of frames that ran over, net; and since one last did */
    double patience;   /* further calm seconds before trying a level up: it grows when a try fails */
    double since_rise; /* seconds, or 0 if the last move was down */
} Pace;

/* The share of the full resolution, along a side. */
double pace_detail(const Pace *pace);
/* Returns true if the detail has changed. */
bool pace_note_frame(Pace *pace, double seconds, double budget);
