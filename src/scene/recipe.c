#include "scene/recipe.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lamp/physics.h"
#include "scene/presets.h"
#include "volcano/volcano.h"

static SceneKind kind_of(const molten_recipe *recipe) { return recipe->settings.kind; }

/* ---- Changes ---- */

static void supply_preset(molten_recipe *recipe, int preset) {
    const Settings supplied = preset_settings(preset);
    const Setting *table = settings_of(supplied.kind);
    for (int i = 0; table[i].key; i++) {
        const Value value = setting_load(&table[i], &supplied);
        if (!recipe->given[i]) setting_store(&table[i], &recipe->settings, &value);
    }
}

static void switch_preset(Settings *settings, int preset) {
    const Settings from = preset_settings(settings->preset), to = preset_settings(preset);
    for (const Setting *row = settings_of(settings->kind); row->key; row++) {
        const Value value = setting_load(row, &to);
        if (!row->fixed && !setting_is(row, &from, &value)) setting_store(row, settings, &value);
    }
}

static molten_status check_together(const Settings *settings, const BlobSet *blobs, molten_error *error) {
    if (settings->kind == VOLCANO) return volcano_check(&settings->volcano, settings->aspect, error);
    return physics_check(&settings->lamp, blobs, settings->timestep, error);
}

molten_status settings_change_live(Settings *settings, const BlobSet *blobs, const Command *set, molten_error *error) {
    Settings changed = *settings;
    if (set->setting->type == PRESET) switch_preset(&changed, set->value.count);
    setting_store(set->setting, &changed, &set->value);
    const molten_status status = check_together(&changed, blobs, error);
    if (status == MOLTEN_OK) *settings = changed;
    return status;
}

/* ---- Making one ---- */

molten_status molten_recipe_create(const char *preset, molten_recipe **recipe, molten_error *error) {
    *recipe = NULL;
    const Word name = word_of(preset ? preset : "");
    int nearest = 0;
    for (int i = 0; PRESETS[i].name; i++) {
        if (word_is(name, PRESETS[i].name) || word_is(name, scene_name(PRESETS[i].kind))) {
            *recipe = calloc(1, sizeof **recipe);
            if (!*recipe) return out_of_memory(error);
            (*recipe)->settings = preset_settings(i);
            return MOLTEN_OK;
        }
        if (word_distance(name, PRESETS[i].name) < word_distance(name, PRESETS[nearest].name)) nearest = i;
    }
    const char *scene = scene_name(word_distance(name, "lamp") < word_distance(name, "volcano") ? LAMP : VOLCANO);
    return refuse(error, "unknown preset '%.*s'; the nearest is %s", QUOTE(name),
                  word_distance(name, scene) < word_distance(name, PRESETS[nearest].name) ? scene
                                                                                          : PRESETS[nearest].name);
}

molten_status recipe_from(const Settings *settings, const BlobSet *blobs, molten_recipe **recipe, molten_error *error) {
    *recipe = calloc(1, sizeof **recipe);
    if (!*recipe) return out_of_memory(error);
    (*recipe)->settings = *settings;
    (*recipe)->blobs = *blobs;
    const Settings supplied = preset_settings(settings->preset);
    const Setting *table = settings_of(settings->kind);
    for (int i = 0; table[i].key; i++) {
        const Value value = setting_load(&table[i], settings);
        (*recipe)->given[i] = !setting_is(&table[i], &supplied, &value);
    }
    return MOLTEN_OK;
}

void molten_recipe_destroy(molten_recipe **recipe) {
    if (*recipe) free((*recipe)->events);
    free(*recipe);
    *recipe = NULL;
}

const char *molten_recipe_scene(const molten_recipe *recipe) { return scene_name(kind_of(recipe)); }

/* ---- Sections and settings ---- */

/* The id in a lamp's "blob ID", which may be empty; or no word at all, for any other section. */
static Word blob_id_in(const molten_recipe *recipe, const char *section) {
    return kind_of(recipe) == LAMP && word_is(next_word(&section), "blob") ? trimmed(section) : (Word){0};
}

static int find_blob(const molten_recipe *recipe, Word id) {
    for (int i = 0; i < recipe->blobs.count; i++) {
        const char *known = recipe->blobs.all[i].id;
        if (strncmp(known, id.start, (size_t)id.length) == 0 && known[id.length] == '\0') return i;
    }
    return -1;
}

static molten_status add_blob(molten_recipe *recipe, Word id, molten_error *error) {
    if (id.length == 0 || id.length >= BLOB_ID_SIZE)
        return refuse(error, "a blob needs an id of 1 to %d bytes, as in [blob a]", BLOB_ID_SIZE - 1);
    if (!word_is_printable(id) || strcspn(id.start, "];#") < (size_t)id.length)
        return refuse(error, "a blob's id must be UTF-8, with no control character, ']', ';' or '#'");
    if (find_blob(recipe, id) >= 0) return refuse(error, "there is already a blob '%.*s'", QUOTE(id));
    if (recipe->blobs.count == MAX_BLOBS) return refuse(error, "a lamp holds at most %d blobs", MAX_BLOBS);
    Blob *blob = &recipe->blobs.all[recipe->blobs.count++];
    settings_initialise(BLOB_SETTINGS, LAMP, blob);
    memcpy(blob->id, id.start, (size_t)id.length);
    return MOLTEN_OK;
}

molten_status molten_recipe_add_section(molten_recipe *recipe, const char *section, molten_error *error) {
    const Word id = blob_id_in(recipe, section), name = trimmed(section);
    if (id.start) return add_blob(recipe, id, error);
    if (word_is(name, "events")) return MOLTEN_OK;
    for (const Setting *row = settings_of(kind_of(recipe)); row->key; row++)
        if (word_is(name, row->section)) return MOLTEN_OK;
    return refuse(error, "a %s has no section [%.*s]; it has %s, [look] and [events]", molten_recipe_scene(recipe),
                  QUOTE(name), kind_of(recipe) == LAMP ? "[lamp], [controls], [blob ID]" : "[volcano]");
}

/* `*blob` is -1 for a setting that is not a blob's. */
static molten_status locate(const molten_recipe *recipe, const char *name, const Setting **setting, int *blob,
                            molten_error *error) {
    Word id = blob_id_in(recipe, name);
    const char *dot = strrchr(name, '.');
    *blob = -1;
    if (!id.start || !dot) return setting_named(kind_of(recipe), trimmed(name), setting, error);
    id.length = (int)(dot - id.start);
    *blob = find_blob(recipe, id);
    if (*blob < 0) return refuse(error, "there is no blob '%.*s'", QUOTE(id));
    return setting_find(BLOB_SETTINGS, word_of("blob"), trimmed(dot + 1), setting, error);
}

molten_status molten_recipe_set(molten_recipe *recipe, const char *name, const char *value, molten_error *error) {
    const Setting *setting = NULL;
    int blob = 0;
    Value parsed;
    molten_status status = locate(recipe, name, &setting, &blob, error);
    if (status == MOLTEN_OK) status = setting_parse(setting, kind_of(recipe), value, &parsed, error);
    if (status != MOLTEN_OK) return status;
    if (blob < 0) {
        if (setting->type == PRESET) supply_preset(recipe, parsed.count);
        setting_store(setting, &recipe->settings, &parsed);
        recipe->given[setting - settings_of(kind_of(recipe))] = true;
    } else {
        setting_store(setting, &recipe->blobs.all[blob], &parsed);
        recipe->blob_given[blob][setting - BLOB_SETTINGS] = true;
    }
    return MOLTEN_OK;
}

bool molten_recipe_has(const molten_recipe *recipe, const char *name) {
    const Setting *setting = NULL;
    int blob = 0;
    if (locate(recipe, name, &setting, &blob, NULL) != MOLTEN_OK) return false;
    if (blob >= 0) return recipe->blob_given[blob][setting - BLOB_SETTINGS];
    return recipe->given[setting - settings_of(kind_of(recipe))];
}

bool molten_recipe_setting_at(const molten_recipe *recipe, size_t index, molten_setting *setting) {
    for (const Setting *row = settings_of(kind_of(recipe)); row->key; row++) {
        if (index-- > 0) continue;
        setting_describe(row, kind_of(recipe), &recipe->settings, setting);
        return true;
    }
    for (const Blob *blob = recipe->blobs.all; blob < recipe->blobs.all + recipe->blobs.count; blob++)
        for (const Setting *row = BLOB_SETTINGS; row->key; row++) {
            if (index-- > 0) continue;
            setting_describe(row, LAMP, blob, setting);
            snprintf(setting->section, sizeof setting->section, "blob %s", blob->id);
            return true;
        }
    return false;
}

/* ---- Events ---- */

molten_status molten_recipe_add_event(molten_recipe *recipe, const char *seconds, const char *command,
                                      molten_error *error) {
    Event event = {.order = recipe->event_count};
    if (!word_to_number(trimmed(seconds), &event.seconds) || event.seconds < 0 || event.seconds > MOLTEN_MAX_SECONDS)
        return refuse(error, "an event's time must be a number of seconds from 0 to %d, not '%.*s'%s",
                      MOLTEN_MAX_SECONDS, QUOTE(trimmed(seconds)), comma_hint(word_of(seconds)));
    const molten_status status = command_parse(kind_of(recipe), command, &event.command, error);
    if (status != MOLTEN_OK) return status;
    if (recipe->event_count == MOLTEN_MAX_EVENTS)
        return refuse(error, "a scene holds at most %d events", MOLTEN_MAX_EVENTS);
    if (recipe->event_count == recipe->event_room) {
        const size_t room = 2 * recipe->event_room + 16;
        Event *grown = realloc(recipe->events, room * sizeof *grown);
        if (!grown) return out_of_memory(error);
        recipe->events = grown;
        recipe->event_room = room;
    }
    recipe->events[recipe->event_count++] = event;
    return MOLTEN_OK;
}

molten_event event_describe(double seconds, const Command *command) {
    molten_event event;
    Text text = text_in(event.seconds, sizeof event.seconds);
    text_add_number(&text, seconds);
    text = text_in(event.command, sizeof event.command);
    command_format(command, &text);
    return event;
}

bool molten_recipe_event_at(const molten_recipe *recipe, size_t index, molten_event *event) {
    if (index >= recipe->event_count) return false;
    *event = event_describe(recipe->events[index].seconds, &recipe->events[index].command);
    return true;
}

static int compare_events(const void *first, const void *second) {
    const Event *a = first, *b = second;
    if (a->step != b->step) return a->step < b->step ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

static molten_status rehearse(const molten_recipe *recipe, const Event *timeline, molten_error *error) {
    Settings settings = recipe->settings;
    molten_error cause;
    for (const Event *event = timeline; event < timeline + recipe->event_count; event++)
        if (event->command.verb == SET && settings_change_live(&settings, &recipe->blobs, &event->command, &cause))
            return refuse(error, "the event at %g s: %s", event->seconds, cause.message);
    return MOLTEN_OK;
}

molten_status recipe_timeline(const molten_recipe *recipe, Event **timeline, molten_error *error) {
    const molten_status status = check_together(&recipe->settings, &recipe->blobs, error);
    if (status != MOLTEN_OK) return status;
    Event *events = calloc(recipe->event_count + 1, sizeof *events);
    if (!events) return out_of_memory(error);
    for (size_t i = 0; i < recipe->event_count; i++) {
        events[i] = recipe->events[i];
        events[i].step = llround(events[i].seconds / recipe->settings.timestep);
    }
    qsort(events, recipe->event_count, sizeof *events, compare_events);
    *timeline = events;
    return rehearse(recipe, events, error);
}

molten_status molten_recipe_check(const molten_recipe *recipe, molten_error *error) {
    Event *timeline = NULL;
    const molten_status status = recipe_timeline(recipe, &timeline, error);
    free(timeline);
    return status;
}
