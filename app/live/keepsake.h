/* Screenshots and saved settings. Each goes to a new numbered file in the working folder, and says which. */
#pragma once

#include "report.h"

Exit keep_settings(const molten_scene *scene);
/* The scene must be that size. */
Exit keep_picture(molten_scene *scene, int width, int height);
