/* Generates a lamp's blobs from its seed: the anchored ones of the pool and the cap, and then the free ones. */
#pragma once

#include "lamp/settings.h"

enum { CAP_BLOBS = 8 };

void spawn_blobs(BlobSet *blobs, const LampSettings *settings, double seed);
/* The least mass that spawn_blobs can give a free blob. */
double lightest_spawned(const LampSettings *settings);
