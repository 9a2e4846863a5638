/* What the two C++ files share. */
#pragma once

#define IMGUI_DEFINE_MATH_OPERATORS
#include <imgui.h>
#include <imgui_internal.h>

#include "live/theme.h"
#include "live/widgets.h"

/* In whole pixels. */
float points(float length);

inline ImVec4 tint(unsigned rgb, float alpha = 1) {
    return {float(rgb >> 16 & 0xFF) / 255, float(rgb >> 8 & 0xFF) / 255, float(rgb & 0xFF) / 255, alpha};
}
