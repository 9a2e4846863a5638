#include "volcano/flow.h"

#include "volcano/flow_kernels.h"

enum { ARTICLE_JACOBI_SWEEPS = 25, MAX_DIFFUSION_SWEEPS = 64 };

static const TileListShape SPLAT_TILES = {
    .tiles_on_short_side = 16, .entries_per_item = SPLAT_ENTRIES, .max_items = 4096, .max_placements = 32768};
static const double CONFINEMENT_TOP_SPEED = 3; /* short sides/s: faster lava gets no more, or it would run away */
static const double TOP_SPEED = 1e4;           /* heights/s: keeps any settings finite */
static const double LEAST_COOLING = 0x1p-13;   /* e-folds: a float's rounding is a thousandth of this */
static const float PRESSURE_KEPT = 0.999F;     /* under 1, so that the pressure's arbitrary constant cannot drift */
static const float HELD = 2;                   /* the weight of a wall that holds its value */

/* The share of a step's change that implicit diffusion may miss: little in a stated viscosity, more in the crust's. */
static const double EXACT_TOLERANCE = 0.002, ROUGH_TOLERANCE = 0.1;

static void summarise(Flow *flow, Device *device) {
    RUN(device, summarise_flow, &(NoParams){0}, flow->velocity, flow->temperature, flow->summary);
}

void flow_fit(Flow *flow, Device *device, int columns, int rows) {
    if (flow->columns == columns && flow->rows == rows) return;
    Image *old_velocity = flow->velocity, *old_temperature = flow->temperature;
    flow->velocity = flow->temperature = NULL;
    device_fit(device, &flow->velocity, F32x2, columns, rows);
    device_fit(device, &flow->summary, F16x4, columns, rows);
    Image **scalars[] = {&flow->temperature, &flow->curl, &flow->pressure, &flow->swell, &flow->divergence};
    for (size_t i = 0; i < COUNT_OF(scalars); i++) device_fit(device, scalars[i], F32, columns, rows);
    for (int i = 0; i < SPARE_FIELDS; i++) {
        device_fit(device, &flow->spare_velocities[i], F32x2, columns, rows);
        device_fit(device, &flow->spare_scalars[i], F32, columns, rows);
    }
    poisson_fit(&flow->poisson, device, columns, rows);
    tile_list_fit(&flow->splats, device, SPLAT_TILES, columns, rows);
    if (old_velocity) {
        const RegridParams params = {(float)min_int(columns, rows) / (float)flow_short_side(flow)};
        RUN(device, regrid_flow, &params, old_velocity, old_temperature, flow->velocity, flow->temperature);
        summarise(flow, device);
    }
    device_release(device, &old_velocity);
    device_release(device, &old_temperature);
    flow->columns = columns;
    flow->rows = rows;
}

void flow_free(Flow *flow) { tile_list_free(&flow->splats); }

void flow_start(Flow *flow, Device *device, int initial, int seed) {
    const StartParams params = {initial, seed};
    RUN(device, start_flow, &params, flow->velocity, flow->temperature);
    RUN(device, rest_flow, &(NoParams){0}, flow->curl, flow->pressure, flow->swell, flow->divergence);
    summarise(flow, device);
    flow->cooling_owed = 0;
}

void flow_copy(Flow *to, Device *device, const Flow *from) {
    device_copy(device, to->velocity, from->velocity);
    device_copy(device, to->temperature, from->temperature);
    device_copy(device, to->curl, from->curl);
    device_copy(device, to->pressure, from->pressure);
    device_copy(device, to->summary, from->summary);
    to->cooling_owed = from->cooling_owed;
}

void flow_add_splat(Flow *flow, const Splat *splat) {
    const double cells = flow_short_side(flow), x = splat->x * cells, y = splat->y * cells;
    const double along_x = cos(splat->angle), along_y = sin(splat->angle), push = splat->push * cells;
    const double length = splat->length * cells, breadth = splat->breadth * cells;
    const double half_sweep = 0.5 * splat->sweep * cells;
    const ListEntry entries[SPLAT_ENTRIES] = {
        {(float)x, (float)y, (float)along_x, (float)along_y},
        {(float)(1 / length), (float)(1 / breadth), (float)(half_sweep / length), (float)splat->temperature},
        {(float)(push * along_x), (float)(push * along_y), (float)splat->heat, (float)splat->swell}};
    const double ahead = SPLAT_REACH * length + half_sweep,
                 aside = (SPLAT_REACH + (half_sweep > 0 ? STROKE_JAG : 0)) * breadth;
    tile_list_add(&flow->splats, entries, x, y, fabs(ahead * along_x) + fabs(aside * along_y),
                  fabs(ahead * along_y) + fabs(aside * along_x));
}

static float heat_kept(Flow *flow, double cooling) {
    flow->cooling_owed += cooling;
    if (flow->cooling_owed < LEAST_COOLING) return 1;
    const double kept = exp(-flow->cooling_owed);
    flow->cooling_owed = 0;
    return (float)kept;
}

/* Viscosity is applied before the projection. Unless it sees the pressure too, steady flows slip along the walls. */
static float pressure_kept(const VolcanoSettings *settings) {
    return settings->viscosity > 0 && settings->solver == SOLVER_MULTIGRID ? PRESSURE_KEPT : 0;
}

/* Leaves the result in the first spare of each kind. */
static void advect(Flow *flow, Device *device, const VolcanoSettings *settings, double timestep) {
    const AdvectParams params = {.timestep = (float)timestep,
                                 .confinement = (float)(settings->vorticity * timestep),
                                 .confinement_top_speed = (float)(CONFINEMENT_TOP_SPEED * flow_short_side(flow)),
                                 .buoyancy = (float)(settings->buoyancy * flow->rows * timestep),
                                 .drag = (float)(settings->drag * timestep),
                                 .crust_drag = (float)(settings->crust_drag * timestep),
                                 .heat_kept = heat_kept(flow, settings->cooling * timestep),
                                 .radiation = (float)(settings->radiation * timestep),
                                 .pressure_kept = pressure_kept(settings),
                                 .top_speed = (float)(TOP_SPEED * flow->rows)};
    Image *rough_velocity = flow->spare_velocities[1], *rough_temperature = flow->spare_scalars[1];
    tile_list_upload(&flow->splats, device);
    if (settings->advection == ADVECTION_FIRST_ORDER) {
        RUN(device, advect, &params, flow->velocity, flow->temperature, flow->curl, flow->pressure, flow->splats.image,
            flow->spare_velocities[0], flow->spare_scalars[0], flow->swell, flow->summary);
        return;
    }

    RUN(device, predict, &params, flow->velocity, flow->temperature, rough_velocity, rough_temperature);
    RUN(device, correct, &params, flow->velocity, flow->temperature, rough_velocity, rough_temperature, flow->curl,
        flow->pressure, flow->splats.image, flow->spare_velocities[0], flow->spare_scalars[0], flow->swell,
        flow->summary);
}

/* Solves (1 - diffusivity laplacian) field = spares[0], into `*field`. It starts from the last step's field, so a
 * steady state is exact however few the sweeps, and too few for a huge diffusivity only slow its approach. */
static void diffuse(Device *device, const Kernel *kernel, DiffuseParams params, double tolerance, Image **field,
                    Image **spares, Image *temperature) {
    const double most = 4.0 * (params.diffusivity + params.crust_diffusivity);
    /* Aiming at more than the sweeps can reach would leave ripples undamped. */
    const double radius = fmin(most / (1 + most), 1 / cosh(acosh(1 / ROUGH_TOLERANCE) / MAX_DIFFUSION_SWEEPS));
    const int sweeps = (int)limit(ceil(acosh(1 / tolerance) / acosh(1 / radius)), 1, MAX_DIFFUSION_SWEEPS);
    double momentum = 1;
    for (int sweep = 0; sweep < sweeps; sweep++) {
        if (sweep > 0) momentum = 1 / (1 - radius * radius * (sweep == 1 ? 0.5 : 0.25 * momentum));
        params.momentum = (float)momentum;
        Image *earlier = sweep == 0 ? *field : spares[1], *next = spares[2];
        Image *images[MAX_PORTS] = {spares[0], earlier, *field, temperature ? temperature : next, next};
        device_run(device, kernel, &params, sizeof params, images);
        swap_images(&spares[1], field);
        swap_images(field, &spares[2]);
    }
}

static void diffuse_heat(Flow *flow, Device *device, const VolcanoSettings *settings, double timestep) {
    const float sides = settings->heated_wall == HEATED_LEFT ? HELD : 0;
    const float ends = settings->heated_wall == HEATED_BOTTOM ? HELD : 0;
    const DiffuseParams params = {.diffusivity = (float)(settings->heat_diffusion * timestep * flow->rows * flow->rows),
                                  .left_wall = sides,
                                  .right_wall = sides,
                                  .top_wall = ends,
                                  .bottom_wall = ends,
                                  .left_value = 1,
                                  .bottom_value = 1};
    if (params.diffusivity == 0) swap_images(&flow->temperature, &flow->spare_scalars[0]);
    else diffuse(device, &diffuse_heat_kernel, params, EXACT_TOLERANCE, &flow->temperature, flow->spare_scalars, NULL);
}

static void diffuse_velocity(Flow *flow, Device *device, const VolcanoSettings *settings, double timestep) {
    const double per_step = timestep * flow->rows * flow->rows;
    const float wall = settings->walls == WALLS_NO_SLIP ? HELD : 0;
    const DiffuseParams params = {.diffusivity = (float)(settings->viscosity * per_step),
                                  .crust_diffusivity = (float)(settings->crust_viscosity * per_step),
                                  .left_wall = wall,
                                  .right_wall = wall,
                                  .top_wall = settings->lid_speed != 0 ? HELD : wall,
                                  .bottom_wall = wall,
                                  .top_value = (float)(settings->lid_speed * flow->rows)};
    if (params.diffusivity + params.crust_diffusivity == 0) swap_images(&flow->velocity, &flow->spare_velocities[0]);
    else
        diffuse(device, &diffuse_velocity_kernel, params, params.diffusivity > 0 ? EXACT_TOLERANCE : ROUGH_TOLERANCE,
                &flow->velocity, flow->spare_velocities, flow->temperature);
}

void flow_carry(Flow *flow, Device *device, const VolcanoSettings *settings, double timestep) {
    advect(flow, device, settings, timestep);
    diffuse_heat(flow, device, settings, timestep);
    diffuse_velocity(flow, device, settings, timestep);
    RUN(device, measure_divergence, &(NoParams){0}, flow->velocity, flow->swell, flow->divergence, flow->curl);
}

/* Of the first spare scalar, which then joins the share of the pressure that is `kept`. */
static void subtract_gradient(Flow *flow, Device *device, float kept) {
    Image **correction = &flow->spare_scalars[0], **sum = &flow->spare_scalars[1];
    RUN(device, project, &(NoParams){0}, flow->velocity, *correction, flow->spare_velocities[0]);
    swap_images(&flow->velocity, &flow->spare_velocities[0]);
    if (kept > 0) RUN(device, add_pressure, &(PressureParams){kept}, flow->pressure, *correction, *sum);
    swap_images(&flow->pressure, kept > 0 ? sum : correction);
}

Image *flow_divergence_left(Flow *flow, Device *device) {
    Image *divergence = flow->spare_scalars[1], *unwanted_curl = flow->spare_scalars[2];
    RUN(device, measure_divergence, &(NoParams){0}, flow->velocity, flow->swell, divergence, unwanted_curl);
    return divergence;
}

/* Each further cycle projects what the last one left, so rounding in the pressure does not limit the result. */
void flow_project(Flow *flow, Device *device, const VolcanoSettings *settings) {
    if (settings->solver == SOLVER_JACOBI) {
        const int sweeps = settings->solver_iterations ? settings->solver_iterations : ARTICLE_JACOBI_SWEEPS;
        poisson_jacobi(device, flow->divergence, sweeps, &flow->spare_scalars[0], &flow->spare_scalars[1]);
        subtract_gradient(flow, device, 0);
        return;
    }
    for (int cycle = 0; cycle < max_int(settings->solver_iterations, 1); cycle++) {
        Image *divergence = cycle == 0 ? flow->divergence : flow_divergence_left(flow, device);
        poisson_multigrid(&flow->poisson, device, divergence, flow->spare_scalars[0]);
        subtract_gradient(flow, device, cycle == 0 ? pressure_kept(settings) : 1);
    }
}
