#pragma once
#include "lamp/physics.h"
#include "lamp/spawn.h"
#include <stdlib.h>
typedef struct {
    Physics physics;
    LampSettings settings;
    double timestep;
} Lamp;
static inline Lamp *lamp_create(Device *d, double t) {
    (void)d;
    Lamp *l = calloc(1, sizeof *l);
    if (l) l->timestep = t;
    return l;
}
static inline void lamp_destroy(Lamp *l) { free(l); }
static inline void lamp_configure(Lamp *l, const LampSettings *s, const Look *k, double a) {
    (void)k;
    (void)a;
    l->settings = physics_controlled(s);
}
static inline void lamp_start(Lamp *l, const BlobSet *b, double seed) {
    l->physics = (Physics){*b, 0};
    if (!b->count) spawn_blobs(&l->physics.blobs, &l->settings, seed);
    for (int i = 0; i < l->physics.blobs.count; i++) physics_enlist(&l->physics.blobs.all[i]);
}
static inline void lamp_step(Lamp *l) { physics_step(&l->physics, &l->settings, l->timestep); }
static inline void lamp_poke(Lamp *l, double x, double y) {
    (void)l;
    (void)x;
    (void)y;
}
static inline void lamp_draw(Lamp *l, double x, int a, Image *y) {
    (void)l;
    (void)x;
    (void)a;
    (void)y;
}
