#include "volcano/coat.h"

#include "film/film_kernels.h"
#include "volcano/air_kernels.h"
#include "volcano/plain_kernels.h"
#include "volcano/rock_kernels.h"

enum { AIR_GRID = 192, SMALLEST_STREAKS = 16, STREAK_ALIGNMENT = 16 };

static const double STREAK_SECONDS = 0.09;         /* that the noise which makes streaks holds still */
static const double SHORTEST_DYE_STEP = 1.0 / 100; /* s: a half float cannot show the change in much less */
static const double COLDEST_SHOWN = 0.17;
static const double CLOTTING = 1.1;     /* 1/s */
static const double GLOW_RADIUS = 0.04; /* short sides */
static const double GLOW_SPREAD = 3.25; /* cells^2: the variance that a step of air.kernel.c adds to the glow */
static const double GUSTS[] = {0.043, -0.071, 0.113}; /* turns/s */

static int cells_along(int short_side, double short_sides) { return (int)lround(short_side * short_sides); }

/* `*image` keeps its picture, if it keeps its format. */
static void refit(Device *device, Image **image, Format format, int width, int height) {
    static const Kernel *const resamplers[] = {
        [F16x2] = &resample_pairs_kernel, [F16x4] = &resample_halves_kernel, [F32x4] = &resample_floats_kernel};
    Image *old = *image;
    if (has_shape(old, format, width, height)) return;
    *image = NULL;
    device_fit(device, image, format, width, height);
    if (old && old->format == format)
        device_run(device, resamplers[format], &(NoParams){0}, sizeof(NoParams), (Image *[MAX_PORTS]){old, *image});
    device_release(device, &old);
}

static void fit_dye(Coat *coat, Device *device, const Flow *flow) {
    const Format format = coat->style == STYLE_ROCK ? F16x4 : F16x2;
    const int width = cells_along(coat->dye_grid, flow_width(flow)),
              height = cells_along(coat->dye_grid, flow_height(flow));
    device_fit(device, &coat->spare_dye, format, width, height);
    refit(device, &coat->dye, format, width, height);
}

static void fit_air(Coat *coat, Device *device, const Flow *flow, int short_side) {
    const int width = cells_along(short_side, flow_width(flow)), height = cells_along(short_side, flow_height(flow));
    device_fit(device, &coat->spare_air, F32x4, width, height);
    refit(device, &coat->air, F32x4, width, height);
    refit(device, &coat->haze, F16x4, width, height);
}

static void fit_streaks(Coat *coat, Device *device) {
    int side = SMALLEST_STREAKS;
    while (2 * side < coat->dye_grid) side *= 2;
    const StreakParams params = {(float)side / (float)coat->dye_grid};
    device_fit(device, &coat->streaks, RGBA8, side, side);
    RUN(device, seed_streaks, &params, coat->streaks);
}

void coat_fit(Coat *coat, Device *device, const Flow *flow, const VolcanoSettings *settings, double timestep,
              double detail) {
    const int dye_grid = (int)ceil(detail * settings->dye_grid);
    const bool restyled = coat->dye && coat->style != settings->style, regridded = coat->dye_grid != dye_grid;
    coat->style = settings->style;
    coat->dye_grid = dye_grid;
    coat->timestep = timestep;
    fit_dye(coat, device, flow);
    fit_air(coat, device, flow, min_int(AIR_GRID, settings->grid));
    crust_fit(&coat->crust, device, flow, settings->plate_size, timestep);
    if (regridded) fit_streaks(coat, device);
    if (restyled) coat_start_dye(coat, device, flow);
}

void coat_start_dye(Coat *coat, Device *device, const Flow *flow) {
    if (coat->style == STYLE_ROCK) RUN(device, pour_melt, &(NoParams){0}, flow->summary, coat->streaks, coat->dye);
    else RUN(device, clear_pairs, &(NoParams){0}, coat->dye);
}

void coat_start(Coat *coat, Device *device, const Flow *flow, double seed) {
    coat->random = random_stream(seed, 'c');
    coat->steps = 0;
    coat_start_dye(coat, device, flow);
    RUN(device, clear_air, &(NoParams){0}, coat->air, coat->haze);
    crust_start(&coat->crust, device, kernel_seed(seed));
}

void coat_copy(Coat *to, Device *device, const Coat *from) {
    device_copy(device, to->dye, from->dye);
    device_copy(device, to->air, from->air);
    device_copy(device, to->haze, from->haze);
    device_copy(device, to->crust.plates.places, from->crust.plates.places);
    device_copy(device, to->crust.plates.shapes, from->crust.plates.shapes);
    device_copy(device, to->crust.plates.stresses, from->crust.plates.stresses);
    to->crust.plates.count = from->crust.plates.count;
    to->crust.params = from->crust.params;
    to->steps = from->steps;
    to->random = from->random;
}

static void advect_dye(Coat *coat, Device *device, const Flow *flow, const VolcanoSettings *settings) {
    const long long stride = (long long)fmax(SHORTEST_DYE_STEP / coat->timestep, 1);
    if (coat->steps % stride != 0) return;
    const double timestep = (double)stride * coat->timestep;
    const float faded = (float)closing(settings->dye_dissipation, timestep);
    if (coat->style == STYLE_PLAIN) {
        const PlainDyeParams params = {(float)timestep, 1 - faded, (float)stride};
        RUN(device, advect_plain_dye, &params, flow->summary, coat->streaks, coat->dye, flow->splats.image,
            coat->spare_dye);
    } else {
        MeltParams params = {.timestep = (float)timestep,
                             .heat_kept = (float)exp(-settings->cooling * timestep),
                             .radiation =
                                 (float)(closing(settings->radiation, timestep) * exp(-settings->cooling * timestep)),
                             .flow_steps = (float)stride,
                             .settling = faded,
                             .coldest = (float)(COLDEST_SHOWN / settings->heat),
                             .clotting = (float)(0.5 * closing(2 * CLOTTING, timestep))};
        Random random = {coat->random.state + (uint64_t)((double)coat->steps * coat->timestep / STREAK_SECONDS)};
        params.shift_x = STREAK_ALIGNMENT * (int)(random_unit(&random) * coat->dye_grid);
        params.shift_y = (int)(random_unit(&random) * STREAK_ALIGNMENT * coat->dye_grid);
        RUN(device, advect_melt, &params, flow->summary, coat->streaks, coat->dye, coat->spare_dye);
    }
    swap_images(&coat->dye, &coat->spare_dye);
}

static void stir_air(Coat *coat, Device *device, const Flow *flow, const VolcanoSettings *settings) {
    const double time = (double)coat->steps * coat->timestep, radius = GLOW_RADIUS * min_int(AIR_GRID, settings->grid);
    const AirParams params = {.timestep = (float)coat->timestep,
                              .glow_renewed = (float)(GLOW_SPREAD / (GLOW_SPREAD + radius * radius)),
                              .heat_gain = (float)settings->heat,
                              .smoke = (float)settings->smoke,
                              .gust_a = (float)remainder(GUSTS[0] * time, 1),
                              .gust_b = (float)remainder(GUSTS[1] * time, 1),
                              .gust_c = (float)remainder(GUSTS[2] * time, 1),
                              .blown_x = (float)remainder(WIND_X * BILLOWS * time, NOISE_PERIOD),
                              .blown_y = (float)remainder(WIND_Y * BILLOWS * time, NOISE_PERIOD)};
    if (coat->style == STYLE_PLAIN)
        RUN(device, warm_air, &params, flow->summary, coat->air, coat->spare_air, coat->haze);
    else RUN(device, stir_air, &params, flow->summary, flow->curl, coat->air, coat->spare_air, coat->haze);
    swap_images(&coat->air, &coat->spare_air);
}

void coat_step(Coat *coat, Device *device, const Flow *flow, const VolcanoSettings *settings, const Look *look,
               bool with_dye) {
    coat->steps++;
    if (coat->style == STYLE_ROCK) crust_step(&coat->crust, device, flow);
    if (with_dye) advect_dye(coat, device, flow, settings);
    if (coat->style == STYLE_ROCK || look->bloom > 0) stir_air(coat, device, flow, settings);
}
