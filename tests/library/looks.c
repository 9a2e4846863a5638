/* The volcano's picture. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "device/backend.h"
#include "scene/scene.h"
#include "support/scenes.h"

#define SMALL "; volcano.grid=64; volcano.dye_grid=128"
#define EMPTY SMALL "; volcano.vents=0; volcano.ambient_eruptions=0; volcano.initial=rest"

Test(looks, a_large_frame_shrinks_to_the_small_one) {
    const char *texts[] = {"volcano" SMALL, "volcano:original" SMALL "; volcano.warm_up=1", "lamp", "lamp:fill"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const Picture large = still_of(texts[i], 3840, 2160, 0), small = still_of(texts[i], 1920, 1080, 0),
                      shrunk = picture_shrunk(large, 2);
        cr_expect(picture_psnr(shrunk, small) > 35, "%s: %g dB", texts[i], picture_psnr(shrunk, small));
        picture_free(large), picture_free(small), picture_free(shrunk);
    }
}

Test(looks, every_preset_is_lit_from_its_first_frame_and_at_any_shape) {
    const int sizes[][2] = {{128, 72}, {24, 200}, {400, 20}};
    molten_preset preset;
    for (size_t i = 0; molten_preset_at(i, &preset); i++)
        for (size_t s = 0; s < COUNT_OF(sizes); s++) {
            char text[256];
            snprintf(text, sizeof text, "%s%s", preset.name,
                     preset.name[0] == 'v' ? "; volcano.grid=32; volcano.dye_grid=64" : "");
            const Picture picture = still_of(text, sizes[s][0], sizes[s][1], 0);
            int bright = 0;
            for (int p = 0; p < picture.width * picture.height; p++)
                bright += picture.pixels[p][RED] + picture.pixels[p][GREEN] > 120;
            cr_expect(bright > 5 || strstr("volcano:original volcano:plain", preset.name), "%s: %d", text, bright);
            cr_expect_eq(picture_mean(picture, ALPHA, 0, 0, 1, 1), 255);
            picture_free(picture);
        }
}

Test(looks, pressure_4_neither_whites_out_nor_flashes) {
    molten_scene *scene = scene_on(ON_CPU, 128, 72, "volcano" SMALL "; volcano.pressure=4");
    double previous = -1;
    for (int frame = 0; frame < 400; frame++) {
        run_to(scene, frame / 10.0);
        const Picture picture = picture_of(scene);
        const double green = picture_mean(picture, GREEN, 0, 0, 1, 1);
        cr_assert_lt(picture_mean(picture, BLUE, 0, 0, 1, 1), 80);
        cr_assert(previous < 0 || fabs(green - previous) < 0.1 * 255, "%g to %g", previous, green);
        previous = green;
        picture_free(picture);
    }
    molten_destroy(&scene);
}

Test(looks, the_glow_fades_alike_at_any_timestep) {
#define FADING \
    "volcano; volcano.grid=24; volcano.dye_grid=32; volcano.vents=0; volcano.ambient_eruptions=0; look.plate_size=0.4"
    const Picture usual = still_of(FADING, 128, 72, 20),
                  fine = still_of(FADING "; volcano.timestep=0.001", 128, 72, 20);
    cr_expect_float_eq(picture_mean(fine, RED, 0, 0, 1, 1) / picture_mean(usual, RED, 0, 0, 1, 1), 1, 0.1);
    picture_free(usual), picture_free(fine);
}

Test(looks, plates_can_grow_while_it_runs) {
    const Picture picture =
        still_of("volcano:lake" EMPTY "; look.plate_size=0.06; 0=set look.plate_size 0.2", 320, 180, 0.1);
    for (int fifth = 0; fifth < 5; fifth++)
        cr_expect_lt(picture_mean(picture, RED, 0.2 * fifth, 0, 0.2 * fifth + 0.19, 1), 60);
    picture_free(picture);
}

Test(looks, the_lake_tears_open_and_heals) {
    const char *text = "volcano:lake" EMPTY "; 0=fault 0.2 0.5 0.8 0.5 0.5";
    const Picture whole = still_of(text, 320, 180, 0), torn = still_of(text, 320, 180, 0.6),
                  healed = still_of(text, 320, 180, 30);
    const double crust = picture_mean(whole, RED, 0.3, 0.48, 0.7, 0.52);
    cr_expect_gt(picture_mean(torn, RED, 0.3, 0.48, 0.7, 0.52), 4 * crust);
    cr_expect_lt(picture_mean(healed, RED, 0.3, 0.48, 0.7, 0.52), 1.5 * crust);
    picture_free(whole), picture_free(torn), picture_free(healed);
}

Test(looks, the_palette_and_background_recolour_everything) {
    const Picture picture = still_of(
        "volcano" SMALL "; look.background=#ffffff; look.palette=#c0d8ff #0030c0; 0=erupt 0.5 0.5", 320, 180, 0.4);
    for (int i = 0; i < 320 * 180; i++) cr_assert_geq(picture.pixels[i][BLUE] + 6, picture.pixels[i][RED]);
    cr_expect_gt(picture_mean(picture, BLUE, 0, 0, 1, 1), 200);
    cr_expect_lt(picture_mean(picture, RED, 0.49, 0.48, 0.51, 0.52), 60);
    picture_free(picture);
}

Test(looks, each_debug_view_shows_its_own_field) {
    const char *views[] = {"velocity", "curl", "divergence", "pressure", "temperature"};
    molten_scene *scene = scene_on(ON_CPU, 128, 72, "volcano" SMALL);
    Picture previous = picture_of(scene);
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        OK(molten_set(scene, "look.view", views[i], &error));
        const Picture picture = picture_of(scene);
        cr_expect(picture_distance(picture, previous) > 10 && picture_mean(picture, RED, 0, 0, 1, 1) > 1, "%s",
                  views[i]);
        picture_free(previous);
        previous = picture;
    }
    picture_free(previous);
    molten_destroy(&scene);
}

/* Before the next step, the plates still have the reach that went with their old size. */
Test(looks, every_square_has_a_last_plate_when_plates_have_just_shrunk) {
    molten_scene *scene = scene_on(ON_CPU, 640, 360, "volcano" SMALL "; look.plate_size=0.4");
    OK(molten_set(scene, "look.plate_size", "0.06", &error));
    picture_free(picture_of(scene));
    Image *shapes = scene->volcano->coat.crust.candidates.shapes;
    float(*cells)[4] = calloc((size_t)shapes->width * (size_t)shapes->height, sizeof *cells);
    device_download(scene->device, shapes, *cells);
    int endless = 0;
    for (int i = PLATE_CANDIDATES - 1; i < shapes->width * shapes->height; i += PLATE_CANDIDATES)
        endless += cells[i][0] >= 0;
    cr_expect_eq(endless, 0);
    free(cells);
    molten_destroy(&scene);
}

Test(looks, an_empty_volcano_is_clear) {
    const Picture plain = still_of("volcano:original" EMPTY "; look.transparent=true", 128, 72, 0.2);
    const Picture rock = still_of("volcano" EMPTY "; look.transparent=true", 128, 72, 0.2);
    cr_expect_eq(picture_mean(plain, ALPHA, 0, 0, 1, 1), 0);
    cr_expect_eq(picture_mean(rock, ALPHA, 0, 0, 1, 1), 0);
    picture_free(plain), picture_free(rock);
}

/* A fringe is colour beyond what alpha covers, or a dark rim in straight alpha. */
Test(looks, straight_and_premultiplied_alpha_agree_and_leave_no_fringe) {
    const char *texts[] = {"volcano" EMPTY "; look.transparent=true; 0=erupt 0.5 0.5", "lamp; look.transparent=true",
                           "lamp:fill; look.transparent=true"};
    for (size_t t = 0; t < COUNT_OF(texts); t++) {
        molten_scene *scene = scene_on(ON_CPU, 320, 180, texts[t]);
        run_to(scene, 0.5);
        const Picture straight = picture_of(scene), multiplied = picture_create(320, 180);
        OK(molten_draw(scene, &(molten_pixels){multiplied.pixels, 4 * 320, .premultiplied = true}, &error));
        int clear = 0, solid = 0;
        for (int i = 0; i < 320 * 180; i++) {
            const int alpha = straight.pixels[i][ALPHA];
            clear += alpha < 12, solid += alpha == 255;
            for (int c = RED; c <= BLUE; c++)
                cr_assert(fabs(straight.pixels[i][c] * alpha / 255.0 - multiplied.pixels[i][c]) < 2.5, "%s", texts[t]);
        }
        cr_expect(clear > 320 * 180 / 4 && solid > 500, "%s: %d clear, %d solid", texts[t], clear, solid);
        picture_free(straight), picture_free(multiplied);
        molten_destroy(&scene);
    }
}

Test(looks, the_lava_survives_resizing_down_to_nothing_and_back) {
    molten_scene *scene = scene_on(ON_CPU, 160, 90, "volcano" SMALL);
    const double heat = flow_of(scene).mean_temperature;
    const int sizes[][2] = {{90, 160}, {0, 0}, {1, 1}, {2000, 1}, {200, 113}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        OK(molten_resize(scene, sizes[i][0], sizes[i][1], &error));
        picture_free(picture_of(scene));
        cr_expect_float_eq(flow_of(scene).mean_temperature / heat, 1, 0.02);
    }
    molten_destroy(&scene);
}

static int count_images(const molten_scene *scene) {
    int count = 0;
    for (const Image *image = scene->device->images; image; image = image->next) count++;
    return count;
}

Test(looks, a_frame_allocates_nothing) {
    const char *texts[] = {"volcano" SMALL, "lamp"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        molten_scene *scene = scene_on(ON_CPU, 401, 226, texts[i]);
        picture_free(picture_of(scene));
        const int images = count_images(scene);
        /* With no way to allocate, any attempt would crash. */
        const Backend *usual = scene->device->backend;
        Backend frugal = *usual;
        frugal.allocate = NULL;
        scene->device->backend = &frugal;
        OK(molten_resize(scene, 401, 226, &error));
        cr_expect(changes_over(scene, 20, 60).least > 0 && count_images(scene) == images);
        scene->device->backend = usual;
        molten_destroy(&scene);
    }
}
