#include "live/recording.h"

#include "scene_file.h"
#include "setting_name.h"

Exit recording_start(Recording *recording, const char *path, const molten_recipe *recipe, const molten_scene *scene) {
    *recording = (Recording){.recipe = recipe};
    for (molten_event event; molten_recipe_event_at(recipe, (size_t)recording->own_events, &event);)
        recording->own_events++;

    char aspect[32];
    snprintf(aspect, sizeof aspect, "%.17g", molten_describe(scene).aspect);
    molten_recipe *first = NULL;
    molten_error error;
    molten_status status = molten_snapshot(scene, &first, &error);
    if (status == MOLTEN_OK) status = molten_recipe_set(first, own_name(scene, "aspect").text, aspect, &error);
    Exit result = outcome(status, &error);
    if (result == DONE) result = output_open(&recording->file, path);
    if (result == DONE) scene_file_write(first, recording->file.stream);
    molten_recipe_destroy(&first);
    return result;
}

static void add(Recording *recording, const molten_event *event) {
    scene_file_write_event(event, recording->events++ == 0, recording->file.stream);
}

/* A longer file could not be read back. */
static bool has_room(const Recording *recording) {
    const long bytes = ftell(recording->file.stream) + (recording->own_events + 2) * (long)sizeof(molten_event);
    return recording->events + recording->own_events < MOLTEN_MAX_EVENTS && bytes < (long)MAX_FILE_MEGABYTES << 20;
}

void recording_hear(void *user, const molten_event *event) {
    Recording *recording = user;
    if (!recording_is_on(recording) || recording->full) return;
    recording->full = !has_room(recording);
    if (recording->full) say("the recording ends at %s s: a scene file holds no more", event->seconds);
    else add(recording, event);
}

Exit recording_finish(Recording *recording, const molten_scene *scene) {
    if (!recording_is_on(recording)) return DONE;
    /* These come last because ties run in file order, and within a step the live commands ran first. */
    molten_event event;
    for (size_t i = 0; molten_recipe_event_at(recording->recipe, i, &event); i++) add(recording, &event);
    fprintf(recording->file.stream, "\n# The run ended at %.10g s.\n", molten_describe(scene).time);
    return output_close(&recording->file, DONE);
}
