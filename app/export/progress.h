/* A bar with the time left, on standard error if that is a terminal. Any message takes its place. */
#pragma once

#include <stdbool.h>

typedef struct {
    bool visible;
    const char *task;
    double began, drawn; /* on the clock */
} Progress;

Progress progress_open(void);
/* Starts the bar afresh. */
void progress_begin(Progress *progress, const char *task);
/* `share` runs from 0 to 1. */
void progress_show(Progress *progress, double share);
void progress_close(const Progress *progress);
