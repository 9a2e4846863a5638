/* The lamp's shape, for the host and for kernels. The liquid runs from height 0 to 1, and that is the unit. */
#pragma once

#define TABLE (-0.345f)
#define CAP_TOP 1.165f

/* The glass swells a little above the collar, and then draws in like a flame. */
#define GLASS_RADIUS(height) (0.232f + (height) * (0.235f + (height) * (-0.60f + (height)*0.248f)))
#define WIDEST_GLASS 0.26f
#define GLASS_AREA 0.423f

/* The liquid is a lens. This is how far from the axis the eye sees, at a share `u` of the way to the outline. */
#define LENS_CENTRE 0.84f
#define LENS(u2) (LENS_CENTRE + (1.03f - LENS_CENTRE) * (u2) * (u2) * (u2))

#define EYE_HEIGHT 0.52f
#define EYE_DISTANCE 5.2f
#define WALL_DISTANCE 1.5f
/* Where in the picture the table meets the wall. */
#define HORIZON (EYE_HEIGHT - (EYE_HEIGHT - TABLE) * EYE_DISTANCE / (EYE_DISTANCE + WALL_DISTANCE))
