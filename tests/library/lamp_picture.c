/* The wax as it is drawn. */
#include <math.h>
#include <stdio.h>

#include "scene/scene.h"
#include "support/scenes.h"

/* In a clear, filled picture without bloom, alpha is the wax's cover. */
#define BARE_WAX "lamp:fill; look.transparent=true; look.bloom=0"

/* The sum of every lump, with no tiles and no layers. */
static double whole_field(const Wax *wax, double reach, double x, double y, double *strongest) {
    double sum = 0;
    *strongest = 0;
    for (const Lump *l = wax->lumps; l < wax->lumps + wax->lump_count; l++) {
        const double u = (x - l->x - l->lean * (y - l->y)) / (reach * l->width), v = (y - l->y) / (reach * l->height);
        const double field = l->strength * pow(fmax(1 - u * u - v * v, 0), 4);
        sum += field;
        *strongest = fmax(*strongest, field);
    }
    return sum;
}

Test(lamp_picture, the_wax_has_no_holes_and_no_strays) {
    const double softnesses[] = {0, 0.085, 0.25};
    const int counts[] = {1, 22, 64};
    for (size_t n = 0; n < 9; n++) {
        char text[256];
        snprintf(text, sizeof text, BARE_WAX "; lamp.field_softness=%g; lamp.blobs=%d; lamp.seed=%zu",
                 softnesses[n % 3], counts[n / 3], n);
        molten_scene *scene = scene_on(ON_CPU, 480, 270, text);
        const Picture picture = picture_of(scene);
        const double reach = wax_reach(softnesses[n % 3]), level = pow(1 - 1 / (reach * reach), 4);
        int inside = 0, wrong = 0;
        for (int row = 0; row < 270; row++)
            for (int column = 0; column < 480; column++) {
                double strongest = 0;
                const double sum = whole_field(&scene->lamp->picture.wax, reach, (column + 0.5 - 240) / 270,
                                               1 - (row + 0.5) / 270, &strongest);
                const int alpha = picture.pixels[row * 480 + column][ALPHA];
                inside += strongest > 1.5 * level;
                wrong += (strongest > 1.5 * level && alpha < 128) || (sum < 0.7 * level && alpha > 128);
            }
        cr_expect(inside > 500 && wrong <= inside / 5000, "%s: %d of %d", text, wrong, inside);
        picture_free(picture);
        molten_destroy(&scene);
    }
}

Test(lamp_picture, the_amount_of_wax_is_steady) {
    molten_scene *scene = scene_on(ON_CPU, 160, 90, BARE_WAX);
    double least = 255, most = 0;
    for (int second = 0; second < 300; second++) {
        run_to(scene, second);
        const Picture picture = picture_of(scene);
        least = fmin(least, picture_mean(picture, ALPHA, 0, 0, 1, 1)),
        most = fmax(most, picture_mean(picture, ALPHA, 0, 0, 1, 1));
        picture_free(picture);
    }
    cr_expect((most - least) / (most + least) < 0.25, "%g to %g", least, most);
    molten_destroy(&scene);
}

Test(lamp_picture, nothing_pops_even_as_blobs_come_and_go) {
    molten_scene *scene =
        scene_on(ON_CPU, 120, 300, "lamp; 20=set lamp.blobs 20; 30=set lamp.blobs 6; 40=poke 0.5 0.68");
    const Changes changes = changes_over(scene, 60 * 60, 60);
    cr_expect(changes.worst_jump < 2.2, "a frame changed %g times as much as the one before", changes.worst_jump);
    molten_destroy(&scene);
}

Test(lamp_picture, frames_between_steps_still_move_evenly) {
    molten_scene *scene = scene_on(ON_CPU, 480, 270, "lamp:fill; lamp.timestep=0.05");
    const Changes changes = changes_over(scene, 30, 144);
    cr_expect(changes.least > 0.8 * changes.most, "%g to %g", changes.least, changes.most);
    molten_destroy(&scene);
}

Test(lamp_picture, each_colour_reaches_its_own_part) {
    const Picture picture = still_of("lamp; lamp.blobs=1; look.palette=#006000 #00ff00; look.liquid=#0000ff; "
                                     "look.metal=#ff0000; look.background=#000000",
                                     320, 720, 0);
    cr_expect_gt(picture_mean(picture, GREEN, 0.4, 0.7, 0.6, 0.71), 150);
    cr_expect_gt(picture_mean(picture, BLUE, 0.4, 0.3, 0.6, 0.6), 3 * picture_mean(picture, RED, 0.4, 0.3, 0.6, 0.6));
    cr_expect_gt(picture_mean(picture, RED, 0.42, 0.08, 0.58, 0.11),
                 2 * picture_mean(picture, BLUE, 0.42, 0.08, 0.58, 0.11));
    picture_free(picture);
}

Test(lamp_picture, the_light_on_the_wall_follows_the_wax) {
    const Picture low = still_of("lamp; lamp.warm_up=0; blob a; blob a.position=0.2 0.5 0", 320, 180, 0);
    const Picture high = still_of("lamp; lamp.warm_up=0; blob a; blob a.position=-0.2 0.5 0", 320, 180, 0);
    cr_expect_gt(picture_mean(low, RED, 0.2, 0.4, 0.4, 0.7), picture_mean(high, RED, 0.2, 0.4, 0.4, 0.7) + 3);
    picture_free(low), picture_free(high);
}
