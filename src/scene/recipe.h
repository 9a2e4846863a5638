/* A recipe, as a scene sees it. */
#pragma once

#include "scene/command.h"

typedef struct {
    double seconds;
    long long step; /* both known only in a timeline */
    size_t order;
    Command command;
} Event;

struct molten_recipe {
    Settings settings;
    bool given[MAX_SETTINGS]; /* rather than left to the preset */
    BlobSet blobs;
    bool blob_given[MAX_BLOBS][MAX_SETTINGS];
    Event *events;
    size_t event_count, event_room;
};

/* Makes the change, unless the settings would then not go together. A new preset changes those settings in which it
 * differs from the old one, apart from the fixed ones. */
molten_status settings_change_live(Settings *settings, const BlobSet *blobs, const Command *set, molten_error *error);
molten_status recipe_from(const Settings *settings, const BlobSet *blobs, molten_recipe **recipe, molten_error *error);
molten_event event_describe(double seconds, const Command *command);
/* Checks the recipe, and returns its events in the order that they run, for the caller to free. */
molten_status recipe_timeline(const molten_recipe *recipe, Event **timeline, molten_error *error);
