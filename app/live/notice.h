/* What a live view tells its user for a moment: the hint, a message, or the wheel's gauge. */
#pragma once

#include <molten/molten.h>

enum { NOTICE_SIZE = 512 };

typedef struct {
    char text[NOTICE_SIZE];
    double gauge;  /* from 0 to 1, or negative if there is none */
    double until;  /* on the clock */
    float opacity; /* as last shown */
} Notice;

/* It stays long enough to be read. */
void notice_show(Notice *notice, const char *text);
void notice_show_gauge(Notice *notice, const molten_setting *control);
/* Keeps it up until another replaces it. */
void notice_pin(Notice *notice);
/* Returns true if it now looks different. */
bool notice_age(Notice *notice);

/* "ambient_eruptions" as "Ambient eruptions". */
void label_for(const char *key, char *label, size_t size);
