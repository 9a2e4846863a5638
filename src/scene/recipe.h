/* A recipe, as a scene sees it. */
#pragma once

#include "scene/command.h"

/* Settings, and which of them were given rather than left to the preset. */
typedef struct {
    Settings values;
    bool given[MAX_SETTINGS];
} Choices;

typedef struct {
    double seconds;
    long long step; /* both known only in a timeline */
    size_t order;
    Command command;
} Event;

struct molten_recipe {
    Choices choices;
    BlobSet blobs;
    bool blob_given[MAX_BLOBS][MAX_SETTINGS];
    Event *events;
    size_t event_count, event_room;
};

/* Makes the change, unless the settings would then not go together. A new preset leaves the fixed ones be. */
molten_status choices_change_live(Choices *choices, const BlobSet *blobs, const Command *set, molten_error *error);
/* Checks the recipe, and returns its events in the order that they run, for the caller to free. */
molten_status recipe_timeline(const molten_recipe *recipe, Event **timeline, molten_error *error);
