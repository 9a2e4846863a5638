/* --record: a live run, written out as a scene file while it happens. */
#pragma once

#include "output_file.h"

typedef struct {
    OutputFile file;
    const molten_recipe *recipe; /* whose own events go in too */
    long own_events, events;
    bool full;
} Recording;

static inline bool recording_is_on(const Recording *recording) { return recording->file.stream != NULL; }

/* `scene` is new from `recipe`, which must outlast the recording. */
Exit recording_start(Recording *recording, const char *path, const molten_recipe *recipe, const molten_scene *scene);
/* As molten_def.recorder, with the Recording as its user. */
void recording_hear(void *user, const molten_event *event);
/* Puts the file in place, if one was started. */
Exit recording_finish(Recording *recording, const molten_scene *scene);
