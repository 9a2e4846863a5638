/* The [lamp], [controls] and [blob] settings. scene/settings_table.c gives each one's meaning and range. */
#pragma once

#include "film/look.h"

enum { MAX_FREE_BLOBS = 64, MAX_BLOBS = 80, BLOB_ID_SIZE = 128 };
enum { FRAMING_WHOLE, FRAMING_FILL };
enum { X, Y, Z };

typedef struct {
    int blobs;
    double bounds_min[3], bounds_max[3], margin, stiffness, wall_damping;
    double ambient_temperature, global_heating, bottom_heating, cooling_rate, top_cooling, top_cooling_threshold;
    double diffusion_rate, stochastic_amplitude, stochastic_frequency;
    double gravity, buoyancy_beta, drag, field_softness;

    /* Not in the article. */
    int round_wall;
    double taper, repulsion, repulsion_range, wander, frequency_spread, variety;

    struct {
        double temperature, buoyancy, damping, diffusion;
    } controls;

    Colour liquid, metal;
    int framing;
} LampSettings;

typedef struct {
    char id[BLOB_ID_SIZE];
    double position[3], velocity[3], temperature, mass, radius, strength;
    int anchored;
    double wobble_amplitude[3], wobble_frequency;

    /* Filled in at the start. */
    double anchor[3], phase;
    double quirk; /* from -1 to 1, and like the phase, from the id */
} Blob;

typedef struct {
    int count;
    Blob all[MAX_BLOBS];
} BlobSet;
