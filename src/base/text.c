#include "base/text.h"

#include <limits.h>
#include <locale.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char SPACE[] = " \t\r\n";

Text text_in(char *buffer, size_t size) {
    buffer[0] = '\0';
    return (Text){buffer, size};
}

void text_add(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text->end, text->room, format, arguments);
    va_end(arguments);
    const size_t added = strlen(text->end);
    text->end += added;
    text->room -= added;
}

/* A host's locale may write decimal commas; settings never do. */
static locale_t enter_c_locale(void) { return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0)); }

static void leave_c_locale(locale_t host) {
    const locale_t ours = uselocale(host);
    if (ours != host) freelocale(ours);
}

void text_add_number(Text *text, double number) {
    enum { ALWAYS_SAFE_DIGITS = 15, EXACT_DIGITS = 17 };
    const locale_t host = enter_c_locale();
    int digits = ALWAYS_SAFE_DIGITS;
    for (char trial[32]; digits < EXACT_DIGITS; digits++) {
        snprintf(trial, sizeof trial, "%.*g", digits, number);
        if (strtod(trial, NULL) == number) break;
    }
    text_add(text, "%.*g", digits, number);
    leave_c_locale(host);
}

Word word_of(const char *text) { return (Word){text, (int)strnlen(text, INT_MAX)}; }

Word next_word(const char **text) {
    const char *start = *text + strspn(*text, SPACE);
    *text = start + strcspn(start, SPACE);
    return (Word){start, (int)(*text - start)};
}

static int lower(char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; }

Word trimmed(const char *text) {
    Word word = word_of(text + strspn(text, SPACE));
    while (word.length > 0 && strchr(SPACE, word.start[word.length - 1])) word.length--;
    return word;
}

bool words_match(Word a, Word b) {
    if (a.length != b.length) return false;
    for (int i = 0; i < a.length; i++)
        if (lower(a.start[i]) != lower(b.start[i])) return false;
    return true;
}

bool word_is(Word word, const char *text) { return words_match(word, word_of(text)); }

bool word_to_number(Word word, double *number) {
    if (word.length == 0 || strspn(word.start, "0123456789+-.eE") < (size_t)word.length) return false;
    const locale_t host = enter_c_locale();
    char *end = NULL;
    *number = strtod(word.start, &end);
    leave_c_locale(host);
    return end == word.start + word.length && isfinite(*number);
}

int word_distance(Word word, const char *text) {
    enum { LONGEST = 63 };
    const int length = min_int(word.length, LONGEST);
    int row[LONGEST + 1] = {0};
    for (int i = 0; i <= length; i++) row[i] = i;
    for (; *text; text++) {
        int diagonal = row[0]++;
        for (int i = 1; i <= length; i++) {
            const int changed = diagonal + (lower(word.start[i - 1]) != lower(*text));
            diagonal = row[i];
            row[i] = min_int(changed, 1 + min_int(row[i], row[i - 1]));
        }
    }
    return row[length];
}

static bool continues_character(char byte) { return ((unsigned char)byte & 0xC0) == 0x80; }

bool word_is_printable(Word word) {
    /* By the number of bytes that follow the first. Anything lower is a control, or has a shorter spelling. */
    static const unsigned lowest[] = {' ', 0xA0, 0x800, 0x10000};
    for (int i = 0; i < word.length;) {
        const unsigned first = (unsigned char)word.start[i++];
        const int following = (first >= 0xC0) + (first >= 0xE0) + (first >= 0xF0);
        if (following == 0 && first >= 0x7F) return false;
        unsigned code = first & 0x7FU >> following;
        for (const int end = i + following; i < end; i++) {
            if (i == word.length || !continues_character(word.start[i])) return false;
            code = code << 6 | ((unsigned char)word.start[i] & 0x3F);
        }
        const bool surrogate = code >= 0xD800 && code < 0xE000;
        if (code < lowest[following] || code > 0x10FFFF || surrogate) return false;
    }
    return true;
}

int quoted_length(Word word) {
    enum { LONGEST = 60 };
    int length = min_int(word.length, LONGEST);
    while (length > 0 && length < word.length && continues_character(word.start[length])) length--;
    return length;
}

const char *comma_hint(Word word) {
    return memchr(word.start, ',', (size_t)word.length)
               ? "; write decimals with a point, and put spaces between numbers"
               : "";
}
