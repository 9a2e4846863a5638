/* Several scenes, each with workers of its own, run side by side in one process as each does alone. */
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include <molten/molten.h>

enum { WIDTH = 192, HEIGHT = 108, FRAMES = 8, SCENES = 4, WORKERS = 3 };

typedef struct {
    const molten_recipe *recipe;
    int threads;
    molten_status status;
    molten_error error;
    unsigned pixels[HEIGHT][WIDTH];
} Performance;

static molten_status draw_frame(molten_scene *scene, int frame, Performance *show) {
    const bool lamp = strcmp(molten_describe(scene).scene, "lamp") == 0;
    molten_status status = molten_command(scene, lamp ? "poke 0.5 0.6" : "erupt 0.4 0.5", &show->error);
    if (status == MOLTEN_OK) status = molten_resize(scene, frame < FRAMES / 2 ? HEIGHT : WIDTH, HEIGHT, &show->error);
    if (status == MOLTEN_OK) status = molten_advance(scene, 1.0 / 60, &show->error);
    const molten_pixels pixels = {show->pixels, sizeof *show->pixels};
    return status == MOLTEN_OK ? molten_draw(scene, &pixels, &show->error) : status;
}

static void *perform(void *argument) {
    Performance *show = argument;
    molten_def def = molten_defaults();
    def.recipe = show->recipe;
    def.width = WIDTH;
    def.height = HEIGHT;
    def.threads = show->threads;
    molten_scene *scene = NULL;
    show->status = molten_create(&def, &scene, &show->error);
    for (int frame = 0; show->status == MOLTEN_OK && frame < FRAMES; frame++)
        show->status = draw_frame(scene, frame, show);
    molten_destroy(&scene);
    return NULL;
}

static bool agree(const Performance *show, const Performance *alone) {
    if (show->status != MOLTEN_OK) puts(show->error.message);
    else if (memcmp(show->pixels, alone->pixels, sizeof show->pixels) != 0) puts("a scene differs in company");
    else return true;
    return false;
}

int main(void) {
    molten_recipe *recipes[2] = {0};
    if (molten_recipe_create("volcano", &recipes[0], NULL) || molten_recipe_create("lamp", &recipes[1], NULL) ||
        molten_recipe_set(recipes[0], "volcano.grid", "96", NULL) ||
        molten_recipe_set(recipes[0], "volcano.dye_grid", "128", NULL) ||
        molten_recipe_set(recipes[0], "volcano.warm_up", "0.1", NULL))
        return 1;
    static Performance alone[2], together[SCENES];
    for (int i = 0; i < 2; i++) {
        alone[i] = (Performance){recipes[i], 1};
        perform(&alone[i]);
    }
    pthread_t hosts[SCENES];
    for (int i = 0; i < SCENES; i++) {
        together[i] = (Performance){recipes[i % 2], WORKERS};
        if (pthread_create(&hosts[i], NULL, perform, &together[i]) != 0) return 1;
    }
    int failures = 0;
    for (int i = 0; i < SCENES; i++) {
        pthread_join(hosts[i], NULL);
        failures += !agree(&together[i], &alone[i % 2]);
    }
    for (int i = 0; i < 2; i++) molten_recipe_destroy(&recipes[i]);
    return failures;
}
