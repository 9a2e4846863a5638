#include "scene/scene.h"

#include <stdlib.h>

/* A time this little short of a step, as 0.1 + 0.2 may be of 0.3, has reached it. */
static const double STEP_SLACK = 1e-6;
static const double TOP_SPEED = 1000;

/* ---- The model ---- */

static double aspect_of(const molten_scene *scene) {
    const double widest = scene->volcano ? volcano_widest(&scene->settings.volcano) : WIDEST_ASPECT;
    return scene->settings.aspect > 0 ? scene->settings.aspect
                                      : limit((double)scene->width / scene->height, 1 / widest, widest);
}

static void configure(molten_scene *scene) {
    const Settings *settings = &scene->settings;
    if (scene->volcano)
        volcano_configure(scene->volcano, &settings->volcano, &settings->look, aspect_of(scene),
                          pace_detail(&scene->pace));
    else lamp_configure(scene->lamp, &settings->lamp, &settings->look, aspect_of(scene));
}

static void step(molten_scene *scene) {
    if (scene->lamp) {
        lamp_step(scene->lamp);
    } else {
        volcano_step(scene->volcano);
        volcano_loop_step(&scene->loop, scene->volcano);
    }
}

molten_status scene_reconfigure(molten_scene *scene, molten_error *error) {
    device_enter(scene->device);
    configure(scene);
    return device_leave(scene->device, error);
}

static void start(molten_scene *scene) {
    const Settings *settings = &scene->settings;
    const long long warm_up_steps = llround(settings->warm_up / settings->timestep);
    if (scene->volcano) volcano_start(scene->volcano, settings->seed, warm_up_steps);
    else lamp_start(scene->lamp, &scene->blobs, settings->seed, warm_up_steps);
}

static molten_status obey(molten_scene *scene, const Command *command, molten_error *error) {
    const double *given = command->arguments;
    molten_status status = MOLTEN_OK;
    switch (command->verb) {
    case ERUPT: vents_erupt(&scene->volcano->vents, given[0], given[1], given[2]); break;
    case FAULT: vents_fault(&scene->volcano->vents, given[0], given[1], given[2], given[3], given[4]); break;
    case POKE: lamp_poke(scene->lamp, given[0], given[1]); break;
    case RESET: start(scene); break;
    case SET:
        status = settings_change_live(&scene->settings, &scene->blobs, command, error);
        if (status == MOLTEN_OK) configure(scene);
        break;
    }
    return status;
}

static void record(const molten_scene *scene, const Command *command) {
    if (!scene->recorder) return;
    const molten_event event = event_describe((double)scene->steps * scene->settings.timestep, command);
    scene->recorder(scene->user, &event);
}

/* Spells an automatic aspect out, so that a recording plays the same in a picture of any size. */
static void record_aspect(const molten_scene *scene) {
    Command set = {SET, .value.number = aspect_of(scene)};
    setting_find(settings_of(scene->settings.kind), word_of(scene_name(scene->settings.kind)), word_of("aspect"),
                 &set.setting, NULL);
    record(scene, &set);
}

/* ---- Making one ---- */

molten_def molten_defaults(void) { return (molten_def){.preset = "volcano", .width = 1280, .height = 720, .speed = 1}; }

static molten_status check_size(int width, int height, molten_error *error) {
    if (min_int(width, height) >= 0 && max_int(width, height) <= MOLTEN_MAX_SIDE) return MOLTEN_OK;
    return refuse(error, "a picture's sides end at %d pixels, so it cannot be %dx%d", MOLTEN_MAX_SIDE, width, height);
}

static molten_status check_def(const molten_def *def, molten_error *error) {
    if (def->threads < 0 || def->threads > MOLTEN_MAX_THREADS)
        return refuse(error, "threads must be from 0 to %d, not %d", MOLTEN_MAX_THREADS, def->threads);
    if (!(def->speed > 0 && def->speed <= TOP_SPEED))
        return refuse(error, "speed must be above 0 and at most %g, not %g", TOP_SPEED, def->speed);
    if ((unsigned)def->backend > MOLTEN_BACKEND_GL_FRAGMENT || (unsigned)def->simd > MOLTEN_SIMD_AVX512)
        return refuse(error, "unknown back end or instruction set");
    return check_size(def->width, def->height, error);
}

static molten_status build(molten_scene *scene, const molten_def *def, const molten_recipe *recipe,
                           molten_error *error) {
    *scene = (molten_scene){.settings = recipe->settings,
                            .blobs = recipe->blobs,
                            .width = max_int(def->width, 1),
                            .height = max_int(def->height, 1),
                            .speed = def->speed,
                            .recorder = def->recorder,
                            .user = def->user,
                            .event_count = recipe->event_count};
    molten_status status = recipe_timeline(recipe, &scene->timeline, error);
    if (status == MOLTEN_OK) status = device_create(def, &scene->device, error);
    if (status != MOLTEN_OK) return status;
    const Settings *settings = &scene->settings;
    if (settings->kind == VOLCANO) scene->volcano = volcano_create(scene->device, settings->timestep);
    else scene->lamp = lamp_create(scene->device, settings->timestep);
    if (!scene->volcano && !scene->lamp) return out_of_memory(error);
    device_enter(scene->device);
    configure(scene);
    start(scene);
    return device_leave(scene->device, error);
}

static molten_status create(const molten_def *def, molten_scene **scene, molten_error *error) {
    *scene = NULL;
    molten_recipe *own_recipe = NULL;
    molten_status status = check_def(def, error);
    if (status == MOLTEN_OK && !def->recipe) status = molten_recipe_create(def->preset, &own_recipe, error);
    if (status != MOLTEN_OK) return status;
    *scene = malloc(sizeof **scene);
    status = *scene ? build(*scene, def, own_recipe ? own_recipe : def->recipe, error) : out_of_memory(error);
    if (status != MOLTEN_OK) molten_destroy(scene);
    molten_recipe_destroy(&own_recipe);
    return status;
}

molten_status molten_create(const molten_def *def, molten_scene **scene, molten_error *error) {
    molten_error reason = {""};
    molten_status status = create(def, scene, &reason);
    if (status != MOLTEN_OK && status != MOLTEN_INVALID && def->backend == MOLTEN_BACKEND_AUTO && def->gl_loader) {
        molten_def on_cpu = *def;
        on_cpu.backend = MOLTEN_BACKEND_CPU;
        if (create(&on_cpu, scene, NULL) == MOLTEN_OK) {
            (*scene)->fallback = reason;
            return MOLTEN_OK;
        }
    }
    if (status != MOLTEN_OK && error) *error = reason;
    return status;
}

void molten_destroy(molten_scene **scene) {
    if (!*scene) return;
    volcano_destroy((*scene)->volcano);
    volcano_loop_free(&(*scene)->loop);
    lamp_destroy((*scene)->lamp);
    device_destroy((*scene)->device);
    free((*scene)->timeline);
    free(*scene);
    *scene = NULL;
}

molten_info molten_describe(const molten_scene *scene) {
    molten_info info = {.time = scene->time,
                        .steps = scene->steps,
                        .scene = scene_name(scene->settings.kind),
                        .aspect = aspect_of(scene),
                        .detail = pace_detail(&scene->pace)};
    device_describe(scene->device, &info);
    if (scene->fallback.message[0]) info.fallback = scene->fallback.message;
    if (scene->volcano) info.columns = scene->volcano->flow.columns, info.rows = scene->volcano->flow.rows;
    return info;
}

molten_status molten_resize(molten_scene *scene, int width, int height, molten_error *error) {
    const molten_status status = check_size(width, height, error);
    if (status != MOLTEN_OK) return status;
    const double aspect = aspect_of(scene);
    scene->width = max_int(width, 1);
    scene->height = max_int(height, 1);
    if (aspect_of(scene) != aspect) record_aspect(scene);
    return scene_reconfigure(scene, error);
}

/* ---- The clock ---- */

long long scene_steps_by(const molten_scene *scene, double time) {
    return (long long)(time / scene->settings.timestep + STEP_SLACK);
}

double scene_into_step(const molten_scene *scene) {
    return limit(scene->time / scene->settings.timestep - (double)scene->steps, 0, 1);
}

molten_status molten_advance_to(molten_scene *scene, double time, molten_error *error) {
    if (!(time >= scene->time && time <= MOLTEN_MAX_SECONDS))
        return refuse(error, "the time must be from %g, where the scene stands, to %d s, not %g", scene->time,
                      MOLTEN_MAX_SECONDS, time);
    scene->time = time;
    const long long due = scene_steps_by(scene, time);
    device_enter(scene->device);
    for (; scene->steps < due; scene->steps++) {
        /* The timeline was rehearsed, so only a clash with some live change can be refused here. */
        while (scene->next_event < scene->event_count && scene->timeline[scene->next_event].step <= scene->steps)
            obey(scene, &scene->timeline[scene->next_event++].command, NULL);
        step(scene);
    }
    return device_leave(scene->device, error);
}

molten_status molten_advance(molten_scene *scene, double seconds, molten_error *error) {
    if (!(seconds >= 0)) return refuse(error, "a scene cannot advance by %g seconds", seconds);
    const Settings *settings = &scene->settings;
    const double most = settings->max_substeps * settings->timestep * fmax(scene->speed, 1);
    return molten_advance_to(scene, scene->time + fmin(seconds * scene->speed, most), error);
}

molten_status molten_pace(molten_scene *scene, double seconds, double budget, molten_error *error) {
    if (!(seconds >= 0 && budget > 0 && isfinite(seconds)))
        return refuse(error, "a frame cannot take %g of %g seconds", seconds, budget);
    if (!pace_note_frame(&scene->pace, seconds, budget)) return MOLTEN_OK;
    return scene_reconfigure(scene, error);
}

/* ---- Commands ---- */

static molten_status run(molten_scene *scene, const Command *command, molten_error *error) {
    molten_status status = command_check(scene->settings.kind, command, error);
    if (status != MOLTEN_OK) return status;
    device_enter(scene->device);
    status = obey(scene, command, error);
    const bool sets_aspect = command->verb == SET && command->setting->offset == offsetof(Settings, aspect);
    if (status == MOLTEN_OK && sets_aspect) record_aspect(scene);
    else if (status == MOLTEN_OK) record(scene, command);
    const molten_status device_status = device_leave(scene->device, error);
    return device_status != MOLTEN_OK ? device_status : status;
}

molten_status molten_command(molten_scene *scene, const char *command, molten_error *error) {
    Command parsed;
    const molten_status status = command_parse(scene->settings.kind, command, &parsed, error);
    return status == MOLTEN_OK ? run(scene, &parsed, error) : status;
}

molten_status molten_set(molten_scene *scene, const char *name, const char *value, molten_error *error) {
    Command set;
    const molten_status status = command_to_set(scene->settings.kind, trimmed(name), value, &set, error);
    return status == MOLTEN_OK ? run(scene, &set, error) : status;
}

molten_status molten_get(const molten_scene *scene, const char *name, molten_setting *setting, molten_error *error) {
    const Settings *settings = &scene->settings;
    const Setting *row = NULL;
    const molten_status status = setting_named(settings->kind, trimmed(name), &row, error);
    if (status == MOLTEN_OK) setting_describe(row, settings->kind, settings, setting);
    return status;
}

bool molten_setting_at(const molten_scene *scene, size_t index, molten_setting *setting) {
    const Setting *row = settings_of(scene->settings.kind);
    for (; row->key && index > 0; index--) row++;
    if (row->key) setting_describe(row, scene->settings.kind, &scene->settings, setting);
    return row->key != NULL;
}

molten_status molten_snapshot(const molten_scene *scene, molten_recipe **recipe, molten_error *error) {
    return recipe_from(&scene->settings, &scene->blobs, recipe, error);
}

molten_status molten_erupt(molten_scene *scene, double x, double y, double strength, molten_error *error) {
    return run(scene, &(Command){ERUPT, .arguments = {x, y, strength}}, error);
}

molten_status molten_fault(molten_scene *scene, double x0, double y0, double x1, double y1, double seconds,
                           molten_error *error) {
    return run(scene, &(Command){FAULT, .arguments = {x0, y0, x1, y1, seconds}}, error);
}

molten_status molten_poke(molten_scene *scene, double x, double y, molten_error *error) {
    return run(scene, &(Command){POKE, .arguments = {x, y}}, error);
}
