#include "lamp/pose.h"

static const double USUAL_STRENGTH = 0.36;
static const double MARGIN_USED = 0.7; /* blobs seldom get further into a wall's margin than the rest of it */

static double across(const Blob *blob, const LampSettings *s, int axis, double height) {
    const double half = 0.5 * box_size(s, axis) * open_width(s, height);
    return (blob->position[axis] - box_middle(s, axis)) / fmax(half - MARGIN_USED * s->margin, 0.25 * half);
}

Pose pose_of(const Blob *blob, const LampSettings *s, double presence) {
    const double height = relative_height(s, blob->position[Y]);
    return (Pose){{.x = across(blob, s, X, height),
                   .z = across(blob, s, Z, height),
                   .height = height,
                   .climb = blob->velocity[Y] / box_size(s, Y),
                   .size = blob->radius / box_size(s, X) * cbrt(blob->strength / USUAL_STRENGTH),
                   .lift = s->buoyancy_beta * (blob->temperature - s->ambient_temperature) - 1,
                   .quirk = blob->quirk,
                   .presence = presence}};
}

Pose pose_between(Pose from, Pose to, double share) {
    for (size_t i = 0; i < COUNT_OF(from.channels); i++)
        from.channels[i] = lerp(from.channels[i], to.channels[i], share);
    return from;
}
