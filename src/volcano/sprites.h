/* What the host tells ejecta_layer.h to draw. A sprite is two list entries, in pixels:
 *     x, y, and a spark's tail or the cosine and sine of a rock's turn;  radius, heat, opacity, kind */
#pragma once

#define SPRITE_ENTRIES 2
#define SPRITE_SPARK 0.0f
#define SPRITE_SHADOW 1.0f
#define SPRITE_ROCK 2.0f  /* and up to 1 more, for its shape */
#define SPRITE_REACH 2.0f /* radii */
