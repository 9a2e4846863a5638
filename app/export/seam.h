/* --loop: where a clip's end meets its beginning. */
#pragma once

#include "report.h"

/* Makes the next `seconds` of a scene, which was made from `recipe`, a loop. Refuses if its events would leave a
 * setting changed, since only the lava can be led back to where it was. */
Exit seam_close(molten_scene *scene, const molten_recipe *recipe, double seconds);
