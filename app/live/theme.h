/* The colours of everything that is written over the lava, as 0xRRGGBB. */
#pragma once

enum {
    THEME_CARD = 0x161214,
    THEME_WELL = 0x332B2D, /* tracks, fields and buttons */
    THEME_LIT_WELL = 0x4A3F40,
    THEME_TEXT = 0xF3EBE4,
    THEME_DIM_TEXT = 0xA2948E,
    THEME_ACCENT = 0xFF8A1F,
};
