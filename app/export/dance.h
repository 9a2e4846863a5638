/* Turns what was heard into a scene's commands. */
#pragma once

#include "export/ear.h"
#include "report.h"

/* Starts as zeros. */
typedef struct {
    double rest;                  /* the driven setting's value in silence */
    char value[MOLTEN_TEXT_SIZE]; /* as it was left: if it differs, someone has chosen a new rest */
    long long beats;
} Dance;

Exit dance_to(Dance *dance, molten_scene *scene, Heard heard);
