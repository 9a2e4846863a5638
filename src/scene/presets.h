/* A preset is a list of settings, and never a separate path through the code. */
#pragma once

#include "scene/settings.h"

typedef struct {
    SceneKind kind;
    const char *name, *help;
    const char *const *changes; /* each "SECTION.KEY VALUE", and then NULL */
} Preset;

extern const Preset PRESETS[]; /* ends in a row with no name */

/* The part after the colon. */
const char *preset_short_name(int preset);
/* The index of a scene's preset, or -1. */
int preset_find(SceneKind kind, Word short_name);
Settings preset_settings(int preset);
