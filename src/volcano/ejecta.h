/* Rocks and sparks: ballistic, simulated on the CPU and drawn over the lava. The lava is seen from above and a little
 * in front, so height moves them up the picture. Lengths are in short sides of the domain. */
#pragma once

#include "base/random.h"
#include "volcano/flow.h"

enum { MAX_EJECTA = 2048 };

typedef struct {
    float x, y, height, vx, vy, climb;
    float radius, heat, angle, spin;
    bool rock;
} Ejectum;

typedef struct {
    Random random;
    int count;
    Ejectum flying[MAX_EJECTA];
} Ejecta;

void ejecta_start(Ejecta *ejecta, double seed);

/* Throws `count` of them, on average, at up to `speed` short sides/s. */
void ejecta_throw(Ejecta *ejecta, double x, double y, double count, double speed, double rock_share);
/* A rock that lands leaves a hot mark in the flow. */
void ejecta_step(Ejecta *ejecta, Flow *flow, double timestep);
/* Make the list that ejecta_layer.h draws. */
void ejecta_fit_sprites(TileList *tiles, Device *device, const Image *picture);
void ejecta_add_sprites(TileList *tiles, const Ejecta *ejecta, const Flow *flow, double opacity);
