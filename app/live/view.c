#include "live/view.h"

#include <string.h>

#include "interrupt.h"
#include "setting_name.h"
#include "stage.h"

/* ---- Suggestions ---- */

static void suggest_to_recipe(const View *view, molten_recipe *recipe) {
    for (const Suggestion *it = view->suggestions; it < view->suggestions + MAX_SUGGESTIONS && it->name; it++)
        if (strcmp(it->scene, molten_recipe_scene(recipe)) == 0 && !molten_recipe_has(recipe, it->name))
            molten_recipe_set(recipe, it->name, it->value, NULL);
}

void view_suggest(View *view, const char *scene, const char *name, const char *value) {
    Suggestion *it = view->suggestions;
    while (it->name && strcmp(it->name, name) != 0) it++;
    if (view->scene && setting_reads(view->scene, name, it->value) && strcmp(it->value, value) != 0)
        view_set(view, name, value);
    *it = (Suggestion){scene, name};
    snprintf(it->value, sizeof it->value, "%s", value);
}

/* ---- Beginning and end ---- */

Exit view_load(View *view, const Options *options, int usual_height) {
    *view = (View){.options = options, .screenshot_zoom = 1, .watch = file_watch(options->scene), .stale = true};
    const Exit result = load_recipe(options, &view->recipe);
    if (result != DONE) return result;
    view->def = def_for(options, view->recipe, usual_height);
    view->def.recorder = recording_hear;
    view->def.user = &view->recording;
    interrupt_watch();
    return sound_open_live(&view->sound, options);
}

Exit view_start(View *view) {
    const Options *options = view->options;
    suggest_to_recipe(view, view->recipe);
    Exit result = start_scene(&view->def, &view->scene);
    if (result != DONE) return result;
    view->def.backend = molten_describe(view->scene).backend;
    if (options->record) result = recording_start(&view->recording, options->record, view->recipe, view->scene);
    return result == DONE ? run_until(view->scene, options->start) : result;
}

Exit view_close(View *view, Exit result) {
    sound_close(&view->sound);
    feed_sum_up(&view->feed);
    /* A run that never began must not replace an earlier recording. One that broke down is worth keeping. */
    if (!view->began) output_close(&view->recording.file, FAILED);
    const Exit recorded = recording_finish(&view->recording, view->scene);
    molten_destroy(&view->scene);
    molten_recipe_destroy(&view->recipe);
    molten_recipe_destroy(&view->shelved);
    return result == DONE ? recorded : result;
}

/* ---- Changes to the running scene ---- */

bool view_is_lamp(const View *view) { return strcmp(molten_describe(view->scene).scene, "lamp") == 0; }

Exit view_resize(View *view, int width, int height) {
    if (width == view->def.width && height == view->def.height) return DONE;
    view->def.width = width;
    view->def.height = height;
    view->stale = true;
    molten_error error;
    return view->scene ? outcome(molten_resize(view->scene, width, height, &error), &error) : DONE;
}

void view_set(View *view, const char *name, const char *value) {
    molten_error error;
    outcome(molten_set(view->scene, name, value, &error), &error);
    view->stale = true;
}

void view_scroll(View *view, double notches) {
    sound_let_go(view->sound, view->scene);
    view->wheel = molten_scroll(view->scene, notches);
    notice_show_gauge(&view->notice, &view->wheel);
}

void view_choose_preset(View *view, const char *preset) {
    const Suggestion *all = view->suggestions;
    bool held[MAX_SUGGESTIONS];
    for (int i = 0; i < MAX_SUGGESTIONS; i++)
        held[i] = all[i].name && setting_reads(view->scene, all[i].name, all[i].value);
    view_set(view, own_name(view->scene, "preset").text, preset);
    for (int i = 0; i < MAX_SUGGESTIONS; i++)
        if (held[i] && !setting_reads(view->scene, all[i].name, all[i].value))
            view_set(view, all[i].name, all[i].value);
}

/* ---- Changes that need a new scene ---- */

/* On success `*recipe` trades places with the view's. */
static Exit restart(View *view, molten_recipe **recipe) {
    if (recording_is_on(&view->recording)) return failed("that would start a new scene, which a recording cannot hold");
    molten_def def = view->def;
    def.recipe = *recipe;
    molten_scene *scene = NULL;
    const Exit result = start_scene(&def, &scene);
    if (result != DONE) return result;
    molten_destroy(&view->scene);
    molten_recipe *replaced = view->recipe;
    view->scene = scene;
    view->def.recipe = view->recipe = *recipe;
    *recipe = replaced;
    view->pointer = (molten_pointer){0};
    view->wheel = (molten_setting){0};
    view->stale = true;
    return DONE;
}

static Exit load_other_scene(const View *view, molten_recipe **recipe) {
    const char *transparency = "look.transparent=true";
    Options other = *view->options;
    other.scene = view_is_lamp(view) ? "volcano" : "lamp";
    other.sets = &transparency;
    other.set_count = setting_reads(view->scene, "look.transparent", "true");
    const Exit result = load_recipe(&other, recipe);
    if (result == DONE) suggest_to_recipe(view, *recipe);
    return result;
}

void view_switch_scene(View *view) {
    sound_let_go(view->sound, view->scene);
    molten_recipe *leaving = NULL;
    molten_error error;
    Exit result = outcome(molten_snapshot(view->scene, &leaving, &error), &error);
    if (result == DONE && !view->shelved) result = load_other_scene(view, &view->shelved);
    if (result == DONE && restart(view, &view->shelved) == DONE) {
        molten_recipe_destroy(&view->shelved);
        view->shelved = leaving;
    } else molten_recipe_destroy(&leaving);
}

/* Whether they differ only in what can be set while running. */
static bool same_plot(const molten_recipe *a, const molten_recipe *b) {
    molten_setting one, other;
    size_t i = 0;
    for (; molten_recipe_setting_at(a, i, &one); i++)
        if (!molten_recipe_setting_at(b, i, &other) || strcmp(one.section, other.section) != 0 ||
            (one.fixed && strcmp(one.value, other.value) != 0))
            return false;
    if (molten_recipe_setting_at(b, i, &other)) return false;
    molten_event first, second;
    for (i = 0; molten_recipe_event_at(a, i, &first); i++)
        if (!molten_recipe_event_at(b, i, &second) || strcmp(first.seconds, second.seconds) != 0 ||
            strcmp(first.command, second.command) != 0)
            return false;
    return !molten_recipe_event_at(b, i, &second);
}

/* Fails where settings suit each other only when all change at once. */
static bool adopt_settings(molten_scene *scene, const molten_recipe *recipe) {
    molten_setting setting;
    for (size_t i = 0; molten_recipe_setting_at(recipe, i, &setting); i++) {
        const SettingName name = setting_name(setting.section, setting.key);
        if (setting.fixed || setting_reads(scene, name.text, setting.value)) continue;
        if (molten_set(scene, name.text, setting.value, NULL) != MOLTEN_OK) return false;
    }
    return true;
}

void view_reload(View *view) {
    molten_recipe *recipe = NULL;
    Exit result = load_recipe(view->options, &recipe);
    if (result == DONE) {
        suggest_to_recipe(view, recipe);
        const bool same_scene = strcmp(molten_recipe_scene(recipe), molten_describe(view->scene).scene) == 0;
        if (!same_plot(view->recipe, recipe) || !adopt_settings(view->scene, recipe)) result = restart(view, &recipe);
        if (!same_scene) molten_recipe_destroy(&view->shelved);
    }
    molten_recipe_destroy(&recipe);
    view->stale = true;
    if (result == DONE) say("reloaded %s", view->options->scene);
    else notice_pin(&view->notice);
}
