/* Draws an eruption into memory, and prints it as a PPM picture.
 *
 *     cc pixels.c $(pkg-config --cflags --libs molten) -o pixels && ./pixels >lava.ppm */
#include <stdio.h>

#include <molten/molten.h>

enum { WIDTH = 960, HEIGHT = 540 };

int main(void) {
    static unsigned char rgba[HEIGHT][WIDTH][4];
    molten_def def = molten_defaults();
    def.preset = "volcano:lake";
    def.width = WIDTH;
    def.height = HEIGHT;

    molten_scene *scene = NULL;
    molten_error error;
    molten_status status = molten_create(&def, &scene, &error);
    if (status == MOLTEN_OK) status = molten_command(scene, "erupt 0.5 0.5 2", &error);
    if (status == MOLTEN_OK) status = molten_advance_to(scene, 0.8, &error);
    if (status == MOLTEN_OK)
        status = molten_draw(scene, &(molten_pixels){.data = rgba, .stride = sizeof *rgba}, &error);
    molten_destroy(&scene);
    if (status != MOLTEN_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    printf("P6 %d %d 255\n", WIDTH, HEIGHT);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) fwrite(rgba[y][x], 3, 1, stdout);
    return fflush(stdout) != 0;
}
