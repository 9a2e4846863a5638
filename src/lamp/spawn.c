#include "lamp/spawn.h"

#include <stdio.h>

#include "base/random.h"
#include "lamp/physics.h"

static const double MASS_SPREAD = 0.08;

/* Lengths are shares of the box's width, and heights of its height. */
static const struct {
    const char *name;
    double height, ring[2], turn, temperature, strength, wobble;
} CAPS[] = {{"bottom", 0.0875, {0.106, 0.183}, 0, 0.88, 0.38, 0.0385},
            {"top", 0.9125, {0.067, 0.116}, 0.125, 0.36, 0.35, 0.0244}};

double lightest_spawned(const LampSettings *settings) { return 1 - MASS_SPREAD * settings->variety; }

static Blob cap_blob(const LampSettings *s, int end, int index, double seed) {
    const double angle = TAU * (index / 4.0 + CAPS[end].turn), ring = CAPS[end].ring[index % 2];
    Blob blob = {.position = {box_middle(s, X) + ring * box_size(s, X) * cos(angle),
                              s->bounds_min[Y] + CAPS[end].height * box_size(s, Y),
                              box_middle(s, Z) + ring * box_size(s, Z) * sin(angle)},
                 .temperature = CAPS[end].temperature,
                 .mass = 1.1,
                 .radius = 0.186 * box_size(s, X),
                 .strength = CAPS[end].strength,
                 .anchored = true,
                 .wobble_amplitude = {CAPS[end].wobble * box_size(s, X), 3e-4 * box_size(s, Y),
                                      CAPS[end].wobble * box_size(s, Z)},
                 .wobble_frequency = (0.16 + 0.015 * index) * lerp(1, 0.2, s->variety)};
    snprintf(blob.id, sizeof blob.id, "cap-%s-%.0f-%d", CAPS[end].name, seed, index);
    return blob;
}

/* Ids that differ in one digit hash to nearly one phase, and their blobs then move as a clump. So with variety, ids
 * are tried until one has the phase that is wanted. */
static void name_blob(Blob *blob, const LampSettings *s, int index, double seed, double turns) {
    snprintf(blob->id, sizeof blob->id, "blob-%.0f-%d", seed, index);
    const double tolerance = TAU * lerp(0.5, 0.01, s->variety);
    for (int attempt = 0; fabs(remainder(phase_of(blob->id) - TAU * turns, TAU)) > tolerance; attempt++)
        snprintf(blob->id, sizeof blob->id, "%d-wax-%d", attempt, index);
}

static Blob free_blob(const LampSettings *s, int index, double seed, double first_turn, Random *random) {
    /* Steps of the golden ratio spread any number of blobs evenly, and do not change as more are added. */
    const double turns = first_turn + GOLDEN_RATIO * index, size = fmod(first_turn + sqrt(2) * index, 1);
    Blob blob = {.mass = 1 + MASS_SPREAD * s->variety * (2 * size - 1)};
    name_blob(&blob, s, index, seed, turns);
    for (int axis = X; axis <= Z; axis++) {
        const double share = axis == Y ? random_between(random, 0.07, 0.45) : random_between(random, 0.12, 0.88);
        const double speed = axis == Y ? 0.01 : 0.04;
        blob.position[axis] = s->bounds_min[axis] + share * box_size(s, axis);
        blob.velocity[axis] = random_between(random, -speed, speed);
    }
    blob.temperature = s->ambient_temperature + random_between(random, 0.42, 0.6);
    blob.radius = box_size(s, X) * lerp(lerp(0.17, 0.255, size), lerp(0.1, 0.33, size), s->variety);
    blob.strength = random_between(random, 0.29, 0.44);
    return blob;
}

void spawn_blobs(BlobSet *blobs, const LampSettings *settings, double seed) {
    Random random = random_stream(seed, 'b');
    const double first_turn = random_unit(&random);
    blobs->count = 0;
    for (int i = 0; i < CAP_BLOBS; i++) blobs->all[blobs->count++] = cap_blob(settings, i / 4, i % 4, seed);
    for (int i = 0; i < settings->blobs; i++)
        blobs->all[blobs->count++] = free_blob(settings, i, seed, first_turn, &random);
}
