#include "lamp/physics.h"

#include <string.h>

#include "base/random.h"
#include "lamp/spawn.h"

static const double PLATEAU_POWER = 0.42, PLATEAU_WEIGHT = 0.88;
static const struct {
    double weight, pace, phase;
} OVERTONES[] = {{0.24, 0.21, 0.63}, {0.17, 0.47, -0.31}, {0.08, 1.16, 1.37}};
static const struct { double pace, phase; } WOBBLE[3] = {{1, 1}, {0.71, -0.43}, {0.87, 0.58}};
static const double SHORTEST_WOBBLE_STEP = 1e-4;        /* seconds */
static const double WANDER_PACE[3] = {0.173, 0, 0.131}; /* rad/s, and no simple ratio */
static const double GRAVITY_EASING = 0.18, LEAST_GRAVITY = 0.1, MOST_GRAVITY = 1.5;

static uint32_t fnv1a(const char *text) {
    uint32_t hash = 0x811C9DC5U;
    for (; *text; text++) hash = (hash ^ (uint8_t)*text) * 0x01000193U;
    return hash;
}

double phase_of(const char *id) { return TAU * fnv1a(id) / UINT32_MAX; }

double relative_height(const LampSettings *s, double y) { return limit((y - s->bounds_min[Y]) / box_size(s, Y), 0, 1); }

double open_width(const LampSettings *s, double height) { return s->round_wall ? 1 - s->taper * height : 1; }

LampSettings physics_controlled(const LampSettings *base) {
    LampSettings s = *base;
    s.global_heating *= s.controls.temperature;
    s.bottom_heating *= s.controls.temperature;
    s.top_cooling *= s.controls.temperature;
    s.stochastic_amplitude *= s.controls.temperature;
    s.buoyancy_beta *= s.controls.buoyancy;
    const double eased = s.gravity * (1 + GRAVITY_EASING - GRAVITY_EASING * s.controls.buoyancy);
    s.gravity = fmin(fmax(eased, LEAST_GRAVITY), MOST_GRAVITY * s.gravity);
    s.drag *= s.controls.damping;
    s.wall_damping *= s.controls.damping;
    s.diffusion_rate *= s.controls.diffusion;
    s.field_softness *= 0.5 + 0.5 * s.controls.diffusion;
    return s;
}

molten_status physics_check(const LampSettings *settings, const BlobSet *given, double timestep, molten_error *error) {
    const LampSettings s = physics_controlled(settings);
    double narrowest = INFINITY;
    for (int axis = X; axis <= Z; axis++) narrowest = fmin(narrowest, box_size(&s, axis));
    if (narrowest < 1e-3) return refuse(error, "lamp.bounds_max must be above lamp.bounds_min on every axis");

    const double cooling = s.cooling_rate + s.top_cooling * (1 - s.top_cooling_threshold) + s.diffusion_rate;
    if (timestep * cooling >= 2)
        return refuse(error,
                      "lamp.cooling_rate, top_cooling and diffusion_rate, with their controls, would make the step "
                      "unstable: lower them, or bring lamp.timestep under %.3g",
                      2 / cooling);

    double mass = given->count ? INFINITY : lightest_spawned(&s);
    for (const Blob *blob = given->all; blob < given->all + given->count; blob++)
        if (!blob->anchored) mass = fmin(mass, blob->mass);
    /* Semi-implicit Euler is stable while dt^2 k + 2 dt c < 4 m. Opposite walls add where their margins overlap. */
    const double k = s.stiffness * (2 * s.margin > narrowest ? 2 : 1) + 2 * s.repulsion, c = s.drag + s.wall_damping;
    if (timestep * timestep * k + 2 * timestep * c < 4 * mass) return MOLTEN_OK;
    const char *spring = s.stiffness > 2 * s.repulsion ? "lamp.stiffness" : "lamp.repulsion";
    const char *damper =
        s.drag > s.wall_damping ? "lamp.drag, with controls.damping," : "lamp.wall_damping, with controls.damping,";
    return refuse(error,
                  "%s would make the step unstable for a blob of mass %g: lower it, or bring lamp.timestep under %.3g",
                  timestep * k > 2 * c ? spring : damper, mass, 4 * mass / (c + sqrt(c * c + 4 * mass * k)));
}

void physics_enlist(Blob *blob) {
    memcpy(blob->anchor, blob->position, sizeof blob->anchor);
    blob->phase = phase_of(blob->id);
    blob->quirk = random_between(&(Random){fnv1a(blob->id)}, -1, 1);
}

/* ---- Heat ---- */

/* The article's stochastic forcing: a flattened sine, and three overtones. */
static double swing(const Blob *blob, const LampSettings *s, double time) {
    const double angle = s->stochastic_frequency * (1 + s->frequency_spread * blob->quirk) * time;
    const double wave = sin(angle + blob->phase);
    double sum = PLATEAU_WEIGHT * copysign(pow(fabs(wave), PLATEAU_POWER), wave);
    for (size_t i = 0; i < COUNT_OF(OVERTONES); i++)
        sum += OVERTONES[i].weight * sin(OVERTONES[i].pace * angle + OVERTONES[i].phase * blob->phase);
    return sum;
}

static double warming(const Blob *blob, const LampSettings *s, double mean_temperature, double time) {
    const double height = relative_height(s, blob->position[Y]);
    const double cooling = s->cooling_rate + fmax(height - s->top_cooling_threshold, 0) * s->top_cooling;
    return s->global_heating + (1 - height) * s->bottom_heating + s->stochastic_amplitude * swing(blob, s, time) -
           cooling * (blob->temperature - s->ambient_temperature) -
           s->diffusion_rate * (blob->temperature - mean_temperature);
}

static double mean_temperature(const BlobSet *blobs) {
    double sum = 0;
    int count = 0;
    for (const Blob *blob = blobs->all; blob < blobs->all + blobs->count; blob++)
        if (!blob->anchored) sum += blob->temperature, count++;
    return count ? sum / count : 0;
}

/* ---- Walls ---- */

static double wall_push(const LampSettings *s, double distance_inside, double outward_speed) {
    if (distance_inside >= s->margin) return 0;
    return s->stiffness * (s->margin - distance_inside) + s->wall_damping * fmax(outward_speed, 0);
}

/* A blob as the round wall sees it. */
typedef struct {
    double outward[3], distance_inside, outward_speed;
} Radial;

static Radial radial_of(const Blob *blob, const LampSettings *s) {
    const double x = blob->position[X] - box_middle(s, X), z = blob->position[Z] - box_middle(s, Z);
    const double distance = fmax(sqrt(x * x + z * z), 1e-12);
    const double radius =
        fmin(box_size(s, X), box_size(s, Z)) / 2 * open_width(s, relative_height(s, blob->position[Y]));
    return (Radial){
        {x / distance, 0, z / distance}, radius - distance, (x * blob->velocity[X] + z * blob->velocity[Z]) / distance};
}

static void add_wall_forces(const Blob *blob, const LampSettings *s, double force[3]) {
    const Radial radial = radial_of(blob, s);
    for (int axis = X; axis <= Z; axis++) {
        if (s->round_wall && axis != Y)
            force[axis] -= radial.outward[axis] * wall_push(s, radial.distance_inside, radial.outward_speed);
        else
            force[axis] += wall_push(s, blob->position[axis] - s->bounds_min[axis], -blob->velocity[axis]) -
                           wall_push(s, s->bounds_max[axis] - blob->position[axis], blob->velocity[axis]);
    }
}

static void keep_inside(Blob *blob, const LampSettings *s) {
    for (int axis = X; axis <= Z; axis++) {
        if (blob->position[axis] < s->bounds_min[axis]) blob->velocity[axis] = fmax(blob->velocity[axis], 0);
        if (blob->position[axis] > s->bounds_max[axis]) blob->velocity[axis] = fmin(blob->velocity[axis], 0);
        blob->position[axis] = limit(blob->position[axis], s->bounds_min[axis], s->bounds_max[axis]);
    }
    const Radial radial = radial_of(blob, s);
    if (!s->round_wall || radial.distance_inside >= 0) return;
    for (int axis = X; axis <= Z; axis++) {
        blob->position[axis] += radial.outward[axis] * radial.distance_inside;
        blob->velocity[axis] -= radial.outward[axis] * fmax(radial.outward_speed, 0);
    }
}

/* ---- Motion ---- */

static void add_repulsion(const BlobSet *blobs, const LampSettings *s, double forces[][3]) {
    for (int i = 0; i < blobs->count; i++)
        for (int j = 0; j < i && !blobs->all[i].anchored; j++) {
            const double *a = blobs->all[i].position, *b = blobs->all[j].position;
            const double dx = a[X] - b[X], dy = a[Y] - b[Y], dz = a[Z] - b[Z], apart2 = dx * dx + dy * dy + dz * dz;
            if (blobs->all[j].anchored || apart2 >= s->repulsion_range * s->repulsion_range) continue;
            /* Softened, so that a blob passing straight over another is not flung aside. */
            const double sideways = sqrt(dx * dx + dz * dz) + 0.1 * s->repulsion_range;
            const double push = s->repulsion * (s->repulsion_range - sqrt(apart2)) / sideways;
            forces[i][X] += push * dx, forces[i][Z] += push * dz;
            forces[j][X] -= push * dx, forces[j][Z] -= push * dz;
        }
}

static void move_free(Blob *blob, const LampSettings *s, double force[3], double time, double timestep) {
    force[Y] += blob->mass * s->gravity * (s->buoyancy_beta * (blob->temperature - s->ambient_temperature) - 1);
    add_wall_forces(blob, s, force);
    for (int axis = X; axis <= Z; axis++) {
        if (axis != Y && s->wander > 0)
            force[axis] +=
                s->wander * sin(WANDER_PACE[axis] * (1 + 0.3 * blob->quirk) * time + (2 + axis) * blob->phase);
        blob->velocity[axis] += timestep * (force[axis] - s->drag * blob->velocity[axis]) / blob->mass;
        blob->position[axis] += timestep * blob->velocity[axis];
    }
}

static void move_anchored(Blob *blob, double time, double timestep) {
    const double turn = TAU * blob->wobble_frequency * (time + timestep);
    for (int axis = X; axis <= Z; axis++) {
        const double angle = WOBBLE[axis].pace * turn + WOBBLE[axis].phase * blob->phase;
        const double target = blob->anchor[axis] + blob->wobble_amplitude[axis] * (axis == Z ? cos(angle) : sin(angle));
        blob->velocity[axis] = (target - blob->position[axis]) / fmax(timestep, SHORTEST_WOBBLE_STEP);
        blob->position[axis] = target;
    }
}

void physics_step(Physics *physics, const LampSettings *settings, double timestep) {
    BlobSet *blobs = &physics->blobs;
    const double time = (double)physics->steps++ * timestep, mean = mean_temperature(blobs);
    double forces[MAX_BLOBS][3] = {{0}};
    if (settings->repulsion > 0) add_repulsion(blobs, settings, forces);
    for (int i = 0; i < blobs->count; i++) {
        Blob *blob = &blobs->all[i];
        if (blob->anchored) {
            move_anchored(blob, time, timestep);
        } else {
            blob->temperature += timestep * warming(blob, settings, mean, time);
            move_free(blob, settings, forces[i], time, timestep);
        }
        keep_inside(blob, settings);
    }
}
