/* The window's controls, built from the scene's settings. */
#pragma once

#include "live/view.h"

void panel_draw(View *view);
