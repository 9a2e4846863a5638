/* Where the lava comes from: eruptions, fault lines and steady vents, each turned into splats step by step.
 * Positions run from 0 to 1 across the domain, so they keep their place when its shape changes. */
#pragma once

#include "volcano/ejecta.h"

/* One more than these ends the oldest early. */
enum { MAX_ERUPTIONS = 48, MAX_FAULTS = 1024 };

typedef struct {
    double x, y, strength;
    double age;     /* seconds; a link in a chain waits at a negative age */
    int chain_left; /* generations that it may still set off */
    Random shape;
} Eruption;

typedef struct {
    double x0, y0, x1, y1, seconds, age;
} Fault;

typedef struct {
    double x, y, bearing, turning, age, life;
} SteadyVent;

typedef struct {
    Random random;
    int eruption_count, fault_count;
    Eruption eruptions[MAX_ERUPTIONS];
    Fault faults[MAX_FAULTS];
    SteadyVent steady[MAX_STEADY_VENTS];
    double until_ambient; /* in mean intervals between ambient eruptions */
    double magma;         /* eruptions that chain reactions may still draw on */
} Vents;

void vents_start(Vents *vents, double seed);
void vents_erupt(Vents *vents, double x, double y, double strength);
void vents_fault(Vents *vents, double x0, double y0, double x1, double y1, double seconds);
void vents_step(Vents *vents, Flow *flow, Ejecta *ejecta, const VolcanoSettings *settings, double timestep);
