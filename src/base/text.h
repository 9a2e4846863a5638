/* Building and comparing short texts, in fixed buffers and whatever the host's locale. */
#pragma once

#include "base/base.h"

typedef struct {
    char *end;
    size_t room;
} Text;

Text text_in(char *buffer, size_t size);
/* Appends as much as fits. */
__attribute__((format(printf, 2, 3))) void text_add(Text *text, const char *format, ...);
/* Appends the shortest decimal that reads back as exactly `number`. */
void text_add_number(Text *text, double number);

/* A piece of a longer text. */
typedef struct {
    const char *start;
    int length;
} Word;

Word word_of(const char *text);
/* Takes the next run of characters that are not white space, and moves `*text` past it. Empty at the end. */
Word next_word(const char **text);
/* The text without white space at either end. */
Word trimmed(const char *text);
/* Both ignore letter case. */
bool words_match(Word a, Word b);
bool word_is(Word word, const char *text);
/* Accepts a finite decimal number and nothing else. */
bool word_to_number(Word word, double *number);
/* The fewest letters to add, drop or change, for suggesting what was meant. */
int word_distance(Word word, const char *text);
/* Whether it is UTF-8 with no control character, which a terminal would obey. */
bool word_is_printable(Word word);

/* For messages: printf("%.*s", QUOTE(word)) shows the start of a word of any length, in whole characters. */
#define QUOTE(word) quoted_length(word), (word).start
int quoted_length(Word word);
/* What to add to a message that refuses `word` as a number: nothing, unless it holds a comma. */
const char *comma_hint(Word word);
