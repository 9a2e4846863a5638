/* For kernels: from a cell of the picture to the lamp, which is seen from a little way off. */
#pragma once

#include "lamp/lamp_kernels.h"
#include "lamp/silhouette.h"
#include "lanes/lanes.h"

INLINE vec2 seen_at(Camera camera, vec2 cell_position) {
    return vec2(camera.left + cell_position.x * camera.across, camera.top - cell_position.y * camera.down);
}

/* The height of what shows at `y` in the picture, if it stands `z` nearer than the lamp's axis. */
INLINE real height_at(real y, real z) { return y + (EYE_HEIGHT - y) * z * (1.0f / EYE_DISTANCE); }

/* How much nearer than the axis a round thing's surface is, `x` to the side of it. */
INLINE real bulge(real radius, real x) { return rough_sqrt(max(radius * radius - x * x, 0.0f)); }

/* The point of the table at `p` in the picture: to the right, and toward the viewer. */
INLINE vec2 on_table(vec2 p) {
    real nearness = (EYE_HEIGHT - TABLE) / max(EYE_HEIGHT - p.y, 0.3f);
    return vec2(p.x * nearness, EYE_DISTANCE * (1.0f - nearness));
}

/* How much of a pixel this wide is covered, at this distance inside an edge. */
INLINE real covered(real inside, float width) { return saturate(inside * (1.0f / width) + 0.5f); }
