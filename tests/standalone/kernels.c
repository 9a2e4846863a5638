/* Compares the kernels of two builds, such as one for another processor, on every preset.
 *
 *     kernels write | qemu-aarch64 other/kernels compare */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include <molten/molten.h>

enum { WIDTH = 160, HEIGHT = 90, MOST_CELLS = 64 * 128 };
static const double FIELD_TOLERANCE = 1e-3; /* of the field's range */
static const double LEAST_DECIBELS = 40;
static const double SECONDS = 0.1; /* short, since the flow is chaotic */

typedef struct {
    unsigned char pixels[HEIGHT * WIDTH * 4];
    float velocity[2 * MOST_CELLS], temperature[MOST_CELLS];
} Result;

/* Both end in NULL. The extras reach kernels that no preset does. */
static const char *const SMALL_VOLCANO[] = {"set volcano.grid 64", "set volcano.dye_grid 128",  "reset",
                                            "erupt 0.3 0.4",       "fault 0.5 0.8 0.9 0.3 0.1", NULL};
static const char *const EXTRAS[] = {"set volcano.viscosity 0.01", "set look.view curl", "set look.transparent true",
                                     NULL};

static bool create(const char *preset, molten_scene **scene, molten_error *error) {
    molten_def def = molten_defaults();
    molten_recipe *recipe = NULL;
    if (molten_recipe_create(preset, &recipe, error) != MOLTEN_OK) return false;
    molten_recipe_set(recipe, "volcano.warm_up", "0", NULL); /* a lamp keeps its own */
    def.recipe = recipe;
    def.width = WIDTH;
    def.height = HEIGHT;
    const molten_status status = molten_create(&def, scene, error);
    molten_recipe_destroy(&recipe);
    return status == MOLTEN_OK;
}

static bool run(const char *preset, const char *extra, Result *result, molten_error *error) {
    molten_scene *scene = NULL;
    bool going = create(preset, &scene, error);
    const bool volcano = going && molten_describe(scene).columns > 0;
    for (const char *const *command = SMALL_VOLCANO; going && volcano && *command; command++)
        going = molten_command(scene, *command, error) == MOLTEN_OK;
    going =
        going && (!extra || molten_command(scene, extra, error) == MOLTEN_OK) &&
        molten_advance_to(scene, SECONDS, error) == MOLTEN_OK &&
        molten_draw(scene, &(molten_pixels){result->pixels, 4 * WIDTH, .premultiplied = true}, error) == MOLTEN_OK &&
        (!volcano || molten_read_fields(scene, result->velocity, result->temperature, error) == MOLTEN_OK);
    molten_destroy(&scene);
    return going;
}

/* The largest difference as a share of the range, or infinity if any value is not finite. */
static double field_error(const float *ours, const float *theirs, size_t count) {
    double low = 0, high = 0, worst = 0;
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(ours[i] - theirs[i])) return INFINITY;
        low = fmin(low, theirs[i]);
        high = fmax(high, theirs[i]);
        worst = fmax(worst, fabsf(ours[i] - theirs[i]));
    }
    return worst > 0 ? worst / (high - low) : 0;
}

static bool agree(const Result *ours, const Result *theirs) {
    double squares = 0;
    for (size_t i = 0; i < sizeof ours->pixels; i++) squares += pow(ours->pixels[i] - theirs->pixels[i], 2);
    const double decibels = 20 * log10(255 / sqrt(squares / (3.0 * WIDTH * HEIGHT)));
    const double error = fmax(field_error(ours->velocity, theirs->velocity, 2 * (size_t)MOST_CELLS),
                              field_error(ours->temperature, theirs->temperature, MOST_CELLS));
    printf("picture %5.1f dB, fields %.1e\n", decibels, error);
    return decibels >= LEAST_DECIBELS && error <= FIELD_TOLERANCE;
}

static bool check(const char *preset, const char *extra, bool writing) {
    static Result ours, theirs;
    memset(&ours, 0, sizeof ours);
    molten_error error;
    if (!run(preset, extra, &ours, &error)) {
        fprintf(stderr, "%s: %s\n", preset, error.message);
        return false;
    }
    if (writing) return fwrite(&ours, sizeof ours, 1, stdout) == 1;
    printf("%-20s %-28s ", preset, extra ? extra : "");
    return fread(&theirs, sizeof theirs, 1, stdin) == 1 && agree(&ours, &theirs);
}

int main(int argc, char **argv) {
    const bool writing = argc > 1 && strcmp(argv[1], "write") == 0;
    int failures = 0;
    molten_preset preset;
    for (size_t i = 0; molten_preset_at(i, &preset); i++) failures += !check(preset.name, NULL, writing);
    for (const char *const *extra = EXTRAS; *extra; extra++) failures += !check("volcano", *extra, writing);
    return failures > 0;
}
