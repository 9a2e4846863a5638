#include "scene_file.h"

#include <ctype.h>
#include <errno.h>
#include <ini.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_LINE_BYTES = 4096, CHUNK_BYTES = 65536 };

typedef struct {
    const char *next; /* in the file's text */
    int line;
    molten_recipe *recipe;
    bool scouting; /* the first pass, which only finds out which scene this is */
    char section[MAX_LINE_BYTES];
    molten_status status;
    molten_error error;
} Reader;

__attribute__((format(printf, 2, 3))) static void object(Reader *reader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reader->error.message, sizeof reader->error.message, format, arguments);
    va_end(arguments);
    reader->status = MOLTEN_INVALID;
}

static char *trim(char *text) {
    while (isspace((unsigned char)*text)) text++;
    for (char *end = text + strlen(text); end > text && isspace((unsigned char)end[-1]);) *--end = '\0';
    return text;
}

/* A byte order mark, or a no-break space pasted from a web page, would be an error that nobody could see. */
static void replace_invisibles(char *line) {
    static const char *const invisibles[] = {"\xEF\xBB\xBF", "\xC2\xA0"};
    for (size_t i = 0; i < sizeof invisibles / sizeof *invisibles; i++)
        for (char *found = line; (found = strstr(found, invisibles[i])); *found = ' ') {
            const char *rest = found + strlen(invisibles[i]);
            memmove(found + 1, rest, strlen(rest) + 1);
        }
}

/* A comment starts a line, or follows a space. A '#' needs a space after it too, or it is a colour. */
static void cut_comment(char *line) {
    for (char *c = line; *c; c++) {
        const bool marker = *c == ';' || (*c == '#' && (c == line || !c[1] || isspace((unsigned char)c[1])));
        if (marker && (c == line || isspace((unsigned char)c[-1]))) {
            *c = '\0';
            return;
        }
    }
}

static void enter_section(Reader *reader, char *line) {
    char *end = strchr(line, ']');
    if (!end || end[1]) {
        object(reader, "a section's name stands alone on its line, between [ and ]");
        return;
    }
    *end = '\0';
    const char *name = trim(line + 1);
    snprintf(reader->section, sizeof reader->section, "%s", name);
    if (!reader->scouting) reader->status = molten_recipe_add_section(reader->recipe, name, &reader->error);
    else if (strcasecmp(name, "volcano") == 0 || strcasecmp(name, "lamp") == 0)
        reader->status = molten_recipe_create(name, &reader->recipe, &reader->error);
}

/* inih cuts long section names, hides empty sections and gives no line numbers, so it sees only the other lines. */
static char *next_line(char *buffer, int size, void *stream) {
    Reader *reader = stream;
    if (!*reader->next || reader->status != MOLTEN_OK || (reader->scouting && reader->recipe)) return NULL;
    reader->line++;
    const size_t length = strcspn(reader->next, "\r\n");
    if (length + 1 >= (size_t)size) {
        object(reader, "the line is longer than %d bytes", size - 2);
        return NULL;
    }
    snprintf(buffer, (size_t)size, "%.*s", (int)length, reader->next);
    reader->next += length;
    reader->next += *reader->next == '\r';
    reader->next += *reader->next == '\n';

    replace_invisibles(buffer);
    cut_comment(trim(buffer));
    char *line = trim(buffer);
    if (*line == '[') enter_section(reader, line);
    else if (*line && (*line == '=' || line[strcspn(line, ":=")] != '=')) /* inih would also split at a colon */
        object(reader, "expected KEY = VALUE or [SECTION], not '%.60s'", line);
    if (*line == '[' || reader->scouting || reader->status != MOLTEN_OK) *buffer = '\0';
    return buffer;
}

static int take_pair(void *user, const char *unused_section, const char *key, const char *value) {
    (void)unused_section;
    Reader *reader = user;
    char text[MAX_LINE_BYTES], name[2 * MAX_LINE_BYTES];
    const int length = (int)strlen(value);
    const bool quoted = length >= 2 && strchr("\"'", value[0]) && value[length - 1] == value[0];
    snprintf(text, sizeof text, "%.*s", length - 2 * quoted, value + quoted);
    snprintf(name, sizeof name, "%s.%s", reader->section, key);

    if (!*reader->section) object(reader, "'%.60s' stands before any section", key);
    else if (strcasecmp(reader->section, "events") == 0)
        reader->status = molten_recipe_add_event(reader->recipe, key, text, &reader->error);
    else if (molten_recipe_has(reader->recipe, name)) object(reader, "%.200s is set twice", name);
    else reader->status = molten_recipe_set(reader->recipe, name, text, &reader->error);
    return true;
}

static Exit parse(const char *path, const char *text, molten_recipe **recipe) {
    ini_max_line = MAX_LINE_BYTES;
    ini_allow_multiline = false;
    for (int pass = 0; pass < 2; pass++) {
        Reader reader = {.next = text, .recipe = *recipe, .scouting = pass == 0};
        ini_parse_stream(next_line, &reader, take_pair, &reader);
        *recipe = reader.recipe;
        if (reader.status != MOLTEN_OK) {
            say("%s:%d: %s", path, reader.line, reader.error.message);
            return reader.status == MOLTEN_INVALID ? MISUSED : FAILED;
        }
        if (!*recipe) return misused("%s:1: a scene file needs a [volcano] or a [lamp] section", path);
    }
    return DONE;
}

static Exit copy_text(const char *path, FILE *from, FILE *to) {
    const long most = (long)MAX_FILE_MEGABYTES << 20;
    struct stat status;
    bool too_large = fstat(fileno(from), &status) == 0 && status.st_size > most;
    char chunk[CHUNK_BYTES];
    for (size_t got = 0; !too_large && (got = fread(chunk, 1, sizeof chunk, from)) > 0; too_large = ftell(to) > most) {
        if (memchr(chunk, '\0', got)) return misused("%s:1: this is UTF-16, or not text; save it as UTF-8", path);
        if (fwrite(chunk, 1, got, to) != got) return failed("out of memory");
    }
    if (too_large) return misused("%s: a scene file can be at most %d MB", path, MAX_FILE_MEGABYTES);
    return ferror(from) ? misused("cannot read %s: %s", path, strerror(errno)) : DONE;
}

Exit scene_file_read(const char *path, molten_recipe **recipe) {
    FILE *file = fopen(path, "rb");
    if (!file) return misused("cannot open %s: %s", path, strerror(errno));
    char *text = NULL;
    size_t size = 0;
    FILE *memory = open_memstream(&text, &size);
    Exit result = memory ? copy_text(path, file, memory) : failed("out of memory");
    if (memory) fclose(memory);
    if (result == DONE && !text) result = failed("out of memory");
    fclose(file);
    if (result == DONE) result = parse(path, text, recipe);
    free(text);
    return result;
}

void scene_file_write_event(const molten_event *event, bool first, FILE *file) {
    fprintf(file, "%s%s = %s\n", first ? "\n[events]\n" : "", event->seconds, event->command);
}

void scene_file_write(const molten_recipe *recipe, FILE *file) {
    molten_setting setting, previous = {0};
    for (size_t i = 0; molten_recipe_setting_at(recipe, i, &setting); i++, previous = setting) {
        if (strcmp(setting.section, previous.section) != 0) fprintf(file, "%s[%s]\n", i ? "\n" : "", setting.section);
        fprintf(file, "# %s (%s%s%s)\n%s = %s\n", setting.help, setting.range, *setting.unit ? ", in " : "",
                setting.unit, setting.key, setting.value);
    }
    molten_event event;
    for (size_t i = 0; molten_recipe_event_at(recipe, i, &event); i++) scene_file_write_event(&event, i == 0, file);
}
