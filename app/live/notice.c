#include "live/notice.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "clock.h"

static const double GLANCE_SECONDS = 1.5, LETTERS_A_SECOND = 20, FADE_SECONDS = 0.4;

void notice_show(Notice *notice, const char *text) {
    *notice =
        (Notice){.gauge = -1, .until = clock_seconds() + GLANCE_SECONDS + (double)strlen(text) / LETTERS_A_SECOND};
    snprintf(notice->text, sizeof notice->text, "%s", text);
}

void notice_show_gauge(Notice *notice, const molten_setting *control) {
    const double value = strtod(control->value, NULL);
    *notice = (Notice){.gauge = (value - control->low) / (control->high - control->low),
                       .until = clock_seconds() + GLANCE_SECONDS};
    char label[MOLTEN_TEXT_SIZE];
    label_for(control->key, label, sizeof label);
    snprintf(notice->text, sizeof notice->text, "%s %.1f", label, value);
}

void notice_pin(Notice *notice) { notice->until = INFINITY; }

bool notice_age(Notice *notice) {
    const float before = notice->opacity;
    notice->opacity = (float)fmax(fmin((notice->until - clock_seconds()) / FADE_SECONDS, 1), 0);
    return notice->opacity != before;
}

void label_for(const char *key, char *label, size_t size) {
    snprintf(label, size, "%s", key);
    *label = (char)toupper((unsigned char)*label);
    for (char *gap = label; (gap = strchr(gap, '_'));) *gap = ' ';
}
