#include "export/seam.h"

#include <math.h>
#include <stdlib.h>

#include "setting_name.h"

/* The last event in the loop that sets one setting. */
typedef struct {
    SettingName name;
    char value[MOLTEN_TEXT_SIZE];
    long long step;
} Change;

/* `changes` has room for every setting, and ends at an empty name. Of two in one step, the later line wins. */
static void note_change(Change *changes, const char *command, long long step) {
    Change change = {.step = step};
    if (sscanf(command, "set %127s %127[^\n]", change.name.text, change.value) != 2) return;
    while (*changes->name.text && strcmp(changes->name.text, change.name.text) != 0) changes++;
    if (step >= changes->step) *changes = change;
}

static void find_changes(Change *changes, const molten_scene *scene, const molten_recipe *recipe, double seconds) {
    const molten_info now = molten_describe(scene);
    const double timestep = strtod(own_setting(scene, "timestep").value, NULL);
    molten_event event;
    for (size_t i = 0; molten_recipe_event_at(recipe, i, &event); i++) {
        const long long step = llround(strtod(event.seconds, NULL) / timestep);
        if (step >= now.steps && step < llround((now.time + seconds) / timestep))
            note_change(changes, event.command, step);
    }
}

Exit seam_close(molten_scene *scene, const molten_recipe *recipe, double seconds) {
    size_t settings = 0;
    for (molten_setting setting; molten_setting_at(scene, settings, &setting);) settings++;
    Change *changes = calloc(settings + 1, sizeof *changes);
    if (!changes) return failed("out of memory");
    find_changes(changes, scene, recipe, seconds);
    Exit result = DONE;
    for (const Change *it = changes; result == DONE && *it->name.text; it++)
        if (!setting_reads(scene, it->name.text, it->value))
            result = misused("--loop must end as it begins, but an event leaves %s at %s: set it back in time",
                             it->name.text, it->value);
    free(changes);
    molten_error error;
    return result == DONE ? outcome(molten_loop(scene, seconds, &error), &error) : result;
}
