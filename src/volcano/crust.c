#include "volcano/crust.h"

enum {
    SQUARES_ON_SHORT_SIDE = 34, /* at most */
    TILE_STEP = 64,             /* cells: a window must grow by this much before the rock is carved again */
    LARGEST_TILE = 2048,
    SEED_PERIOD = 1 << 22,
};
static const double PLATES_PER_SQUARE_SPACING = 1.4; /* counting those that wait for a gap */

void plates_fit(Plates *plates, Device *device, int columns, int rows) {
    device_fit(device, &plates->places, F32x4, columns, rows);
    device_fit(device, &plates->shapes, F32x4, columns, rows);
    device_fit(device, &plates->stresses, F32x4, columns, rows);
}

void crust_fit(Crust *crust, Device *device, const Flow *flow, double plate_size, double timestep) {
    const double room = PLATES_PER_SQUARE_SPACING * flow_width(flow) * flow_height(flow);
    const double spacing = fmax(plate_size, sqrt(room / MAX_PLATES));
    crust->params = (PlateParams){.width = (float)flow_width(flow),
                                  .height = (float)flow_height(flow),
                                  .spacing = (float)spacing,
                                  .timestep = (float)timestep,
                                  .cells = (float)flow_short_side(flow),
                                  .count = (int)(room / (spacing * spacing)),
                                  .seed = crust->params.seed};
    plates_fit(&crust->plates, device, MAX_PLATES, 1);
    plates_fit(&crust->spare, device, MAX_PLATES, 1);
}

void crust_start(Crust *crust, Device *device, int seed) {
    crust->params.seed = seed;
    crust->plates.count = crust->params.count;
    RUN(device, scatter_plates, &crust->params, crust->plates.places, crust->plates.shapes, crust->plates.stresses);
}

void crust_step(Crust *crust, Device *device, const Flow *flow) {
    const Plates old = crust->plates;
    crust->plates = crust->spare;
    crust->spare = old;
    crust->plates.count = crust->params.count;
    crust->params.seed = (crust->params.seed + 1) % SEED_PERIOD;
    RUN(device, move_plates, &crust->params, flow->summary, old.places, old.shapes, old.stresses, crust->plates.places,
        crust->plates.shapes, crust->plates.stresses);
}

static void carve_tile(Crust *crust, Device *device, int short_side) {
    const int side = min_int(TILE_STEP * divide_up((int)ceilf(ROCK_TILE * (float)short_side), TILE_STEP), LARGEST_TILE);
    if (!device_fit(device, &crust->tile, RGBA8, side, side)) return;
    Image *relief = NULL;
    device_fit(device, &relief, F32x4, side, side);
    RUN(device, carve_rock, &(NoParams){0}, relief);
    RUN(device, slope_rock, &(NoParams){0}, relief, crust->tile);
    device_release(device, &relief);
}

void crust_survey(Crust *crust, Device *device, const Plates *plates, const Image *picture) {
    const int short_side = min_int(picture->width, picture->height);
    carve_tile(crust, device, short_side);
    crust->square_shift = tile_shift(SQUARES_ON_SHORT_SIDE, short_side);
    const int side = 1 << crust->square_shift;
    const int columns = divide_up(picture->width, side), rows = divide_up(picture->height, side);
    device_fit(device, &crust->nearer, F32x4, columns, rows);
    device_fit(device, &crust->further, F32x4, columns, rows);
    const PlateParams *domain = &crust->params;
    const SurveyParams params = {domain->width,
                                 domain->height,
                                 domain->spacing,
                                 domain->width * (float)side / (float)picture->width,
                                 domain->height * (float)side / (float)picture->height,
                                 plates->count};
    RUN(device, survey_plates, &params, plates->places, plates->shapes, crust->nearer, crust->further);
    Plates *copies = &crust->candidates;
    plates_fit(copies, device, PLATE_CANDIDATES * columns, rows);
    RUN(device, copy_candidates, &params, crust->nearer, crust->further, plates->places, plates->shapes,
        plates->stresses, copies->places, copies->shapes, copies->stresses);
}
