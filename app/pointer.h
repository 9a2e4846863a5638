/* Turns a pointer's presses, moves and wheel into a scene's commands. Positions run from 0 to 1. */
#pragma once

#include <molten/molten.h>

typedef struct {
    molten_scene *scene;
    bool lamp;
    enum { UP, PRESSED, DRAGGING } state;
    double x, y, since; /* where and when the last command left it */
} Pointer;

void pointer_press(Pointer *pointer, double x, double y);
/* Call this once a frame at most: each call while dragging is one straight piece of the fault. */
void pointer_move(Pointer *pointer, double x, double y);
void pointer_release(Pointer *pointer, double x, double y);
/* Turns the scene's main control by so many notches, and describes where that leaves it. */
molten_setting pointer_scroll(Pointer *pointer, double notches);
