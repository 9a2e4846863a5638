#include "live/keepsake.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "png_file.h"
#include "scene_file.h"
#include "setting_name.h"

typedef struct {
    char name[64];
    bool claimed;
    OutputFile file;
} Keepsake;

/* The name is claimed by creating it, so that not even another Molten's file can be overwritten. */
static Exit open_new(Keepsake *keepsake, const molten_scene *scene, const char *ending) {
    *keepsake = (Keepsake){0};
    for (int number = 1; !keepsake->claimed; number++) {
        snprintf(keepsake->name, sizeof keepsake->name, "%s-%03d.%s", molten_describe(scene).scene, number, ending);
        const int claim = open(keepsake->name, O_WRONLY | O_CREAT | O_EXCL, 0666);
        if (claim < 0 && errno != EEXIST) return failed("cannot write %s: %s", keepsake->name, strerror(errno));
        keepsake->claimed = claim >= 0;
        if (keepsake->claimed) close(claim);
    }
    return output_open(&keepsake->file, keepsake->name);
}

static Exit close_new(Keepsake *keepsake, Exit result) {
    result = output_close(&keepsake->file, result);
    if (result == DONE) say("saved %s", keepsake->name);
    else if (keepsake->claimed) unlink(keepsake->name);
    return result;
}

Exit keep_settings(const molten_scene *scene) {
    Keepsake keepsake;
    molten_recipe *recipe = NULL;
    molten_error error;
    Exit result = open_new(&keepsake, scene, "ini");
    if (result == DONE) result = outcome(molten_snapshot(scene, &recipe, &error), &error);
    if (result == DONE) scene_file_write(recipe, keepsake.file.stream);
    molten_recipe_destroy(&recipe);
    return close_new(&keepsake, result);
}

Exit keep_picture(molten_scene *scene, int width, int height) {
    const molten_pixels pixels = {calloc((size_t)width * (size_t)height, 4), 4 * (size_t)width};
    if (!pixels.data) return failed("out of memory");
    Keepsake keepsake;
    molten_error error;
    Exit result = open_new(&keepsake, scene, "png");
    if (result == DONE) result = outcome(molten_draw(scene, &pixels, &error), &error);
    const bool clear = setting_reads(scene, "look.transparent", "true");
    if (result == DONE)
        result = (clear ? png_file_write_with_alpha : png_file_write)(&keepsake.file, &pixels, width, height);
    free(pixels.data);
    return close_new(&keepsake, result);
}
