/* Every way of running a kernel gives the same answer. The flow is chaotic, so they are compared from one state. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "device/backend.h"
#include "scene/scene.h"
#include "support/scenes.h"

enum { WIDTH = 331, HEIGHT = 187 }; /* no multiple of any packet or tile */

#define SMALL "; volcano.grid=97; volcano.dye_grid=190; volcano.warm_up=0; 0=erupt 0.3 0.5; 0=fault 0.5 0.9 0.9 0.1 0.5"

static const char *const VOLCANOES[] = {
    "volcano" SMALL,
    "volcano:lake" SMALL "; look.transparent=true",
    "volcano:convection" SMALL "; volcano.walls=no-slip; volcano.viscosity=0.001; volcano.lid_speed=0.3",
    "volcano:original" SMALL "; look.bloom=1",
    "volcano" SMALL "; look.view=velocity",
    "volcano" SMALL "; look.view=pressure",
};
static const char *const LAMPS[] = {"lamp", "lamp:fill", "lamp:pearl; lamp.blobs=64; look.transparent=true"};

/* Two scenes with one history hold their images in one order. */
static void copy_state(molten_scene *to, molten_scene *from) {
    device_enter(to->device);
    for (Image *a = from->device->images, *b = to->device->images; a; a = a->next, b = b->next) {
        if (a->format == RGBA8 || is_list(a->format)) continue;
        float *values = calloc((size_t)a->width * (size_t)a->height, 4 * sizeof *values);
        device_download(from->device, a, values);
        device_upload(to->device, b, values, b->height);
        free(values);
    }
    OK(device_leave(to->device, &error));
}

static double gap_over_range(const float *a, const float *b, int count) {
    double gap = 0, low = INFINITY, high = -INFINITY;
    for (int i = 0; i < count; i++) {
        if (!isfinite(b[i])) return INFINITY;
        gap = fmax(gap, fabsf(a[i] - b[i]));
        low = fmin(low, a[i]), high = fmax(high, a[i]);
    }
    return gap / (high - low);
}

static void expect_same_picture(molten_scene *a, molten_scene *b, const char *text) {
    const Picture first = picture_of(a), second = picture_of(b);
    cr_expect(picture_mean(first, RED, 0, 0, 1, 1) > 3, "%s is black", text);
    cr_expect(picture_psnr(first, second) >= 40, "%s: %.1f dB", text, picture_psnr(first, second));
    picture_free(first), picture_free(second);
}

static void compare_volcano(molten_def def, const char *text) {
    molten_scene *other = scene_from(def, text), *reference = scene_on(ON_PORTABLE, WIDTH, HEIGHT, text);
    run_to(reference, 0.4), run_to(other, 0.4);
    copy_state(other, reference);
    run_to(reference, 0.4 + 1.0 / 60), run_to(other, 0.4 + 1.0 / 60);
    const Fields a = fields_of(reference), b = fields_of(other);
    cr_expect(gap_over_range(*a.velocity, *b.velocity, 2 * a.columns * a.rows) < 1e-3, "velocity of %s", text);
    cr_expect(gap_over_range(a.temperature, b.temperature, a.columns * a.rows) < 1e-3, "temperature of %s", text);
    expect_same_picture(reference, other, text);
    fields_free(a), fields_free(b);
    molten_destroy(&reference), molten_destroy(&other);
}

static void compare_with_portable(molten_def def) {
    for (size_t i = 0; i < COUNT_OF(VOLCANOES); i++) compare_volcano(def, VOLCANOES[i]);
    for (size_t i = 0; i < COUNT_OF(LAMPS); i++) {
        molten_scene *other = scene_from(def, LAMPS[i]), *reference = scene_on(ON_PORTABLE, WIDTH, HEIGHT, LAMPS[i]);
        expect_same_picture(reference, other, LAMPS[i]);
        molten_destroy(&reference), molten_destroy(&other);
    }
}

Test(paths, avx2) { compare_with_portable(def_on(ON_AVX2, WIDTH, HEIGHT)); }
Test(paths, avx512) { compare_with_portable(def_on(ON_AVX512, WIDTH, HEIGHT)); }
Test(paths, compute_shaders) { compare_with_portable(def_on(ON_COMPUTE, WIDTH, HEIGHT)); }
Test(paths, fragment_shaders) { compare_with_portable(def_on(ON_FRAGMENT, WIDTH, HEIGHT)); }

Test(paths, fragment_shaders_as_a_gpu_gets_them) {
    molten_def def = def_on(ON_FRAGMENT, WIDTH, HEIGHT);
    def.gl_loader = loader_of_a_gpu;
    compare_with_portable(def);
}

/* A seam, a clipped spark or a lost row would hide in an average over the picture. */
static void expect_same_pixels(Path path, int width, int height, const char *text) {
    molten_scene *other = scene_on(path, width, height, text), *narrow = scene_on(ON_PORTABLE, width, height, text);
    run_to(other, 0.4), run_to(narrow, 0.4);
    copy_state(other, narrow);
    const Picture a = picture_of(other), b = picture_of(narrow);
    int far_off = 0;
    for (int p = 0; p < a.width * a.height; p++) far_off += abs(a.pixels[p][RED] - b.pixels[p][RED]) > 6;
    cr_expect(far_off < 20, "%s: %d pixels", text, far_off);
    picture_free(a), picture_free(b);
    molten_destroy(&other), molten_destroy(&narrow);
}

Test(paths, no_pixel_depends_on_the_width_of_its_packet) {
    const char *texts[] = {"lamp", "lamp:fill", ("volcano" SMALL)};
    for (size_t i = 0; i < COUNT_OF(texts); i++) expect_same_pixels(ON_CPU, 960, 540, texts[i]);
}

#define SPARKLING "volcano:original" SMALL "; volcano.solver=multigrid; volcano.ejecta=1"

Test(paths, the_pass_over_sprites_reaches_all_of_each) { expect_same_pixels(ON_FRAGMENT, 960, 540, SPARKLING); }
Test(paths, a_large_compute_launch_fills_an_odd_last_row) { expect_same_pixels(ON_COMPUTE, 1701, 901, SPARKLING); }

Test(paths, any_number_of_threads_gives_the_same_bytes) {
    const char *texts[] = {"volcano; volcano.grid=160; volcano.dye_grid=300; volcano.warm_up=0.3", "lamp"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        molten_def def = def_on(ON_CPU, 2100, 300);
        molten_scene *one = scene_from(def, texts[i]);
        def.threads = 7;
        molten_scene *many = scene_from(def, texts[i]);
        const Picture a = picture_of(one), b = picture_of(many);
        cr_expect(picture_distance(a, b) == 0, "%s", texts[i]);
        picture_free(a), picture_free(b);
        molten_destroy(&one), molten_destroy(&many);
    }
}
