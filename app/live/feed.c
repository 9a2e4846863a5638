#include "live/feed.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "clock.h"

enum { MOST_LINES_A_TURN = 256, COMPLAINTS_IN_A_BURST = 10 };
static const double COMPLAINTS_A_SECOND = 1;

void feed_sum_up(Feed *feed) {
    if (feed->unreported) say("--events: %lld more bad lines were skipped", feed->unreported);
    feed->unreported = 0;
}

static void complain(Feed *feed, const char *cause) {
    const double now = clock_seconds();
    feed->complaints = fmax(feed->complaints - (now - feed->complained_at) * COMPLAINTS_A_SECOND, 0);
    feed->complained_at = now;
    if (feed->complaints + 1 > COMPLAINTS_IN_A_BURST) {
        feed->unreported++;
        return;
    }
    feed->complaints++;
    feed_sum_up(feed);
    say("--events:%lld: %s", feed->line, cause);
}

/* Never waits. Returns false if there was nothing. */
static bool read_more(Feed *feed) {
    if (feed->ended || poll(&(struct pollfd){STDIN_FILENO, POLLIN}, 1, 0) != 1) return false;
    const ssize_t got = read(STDIN_FILENO, feed->text + feed->length, FEED_LINE_BYTES - feed->length);
    if (got < 0 && (errno == EINTR || errno == EAGAIN)) return false;
    feed->ended = got <= 0;
    if (feed->ended) feed->text[feed->length++] = '\n';
    else feed->length += (size_t)got;
    return true;
}

static void obey_line(Feed *feed, molten_scene *scene, size_t length) {
    feed->text[length] = '\0';
    feed->line++;
    const char *command = feed->text + strspn(feed->text, " \t\r");
    molten_error error;
    if (feed->skipping) complain(feed, "the line is too long");
    else if (strlen(feed->text) < length) complain(feed, "this is not text");
    else if (*command && !strchr("#;", *command) && molten_command(scene, command, &error) != MOLTEN_OK)
        complain(feed, error.message);
    feed->skipping = false;
    feed->length -= length + 1;
    memmove(feed->text, feed->text + length + 1, feed->length);
}

bool feed_obey(Feed *feed, molten_scene *scene, double seconds) {
    const double deadline = clock_seconds() + seconds;
    const long long first = feed->line;
    for (bool more = true; more; more = more && feed->line - first < MOST_LINES_A_TURN && clock_seconds() < deadline) {
        const char *end = memchr(feed->text, '\n', feed->length);
        if (end) obey_line(feed, scene, (size_t)(end - feed->text));
        else if (feed->length < FEED_LINE_BYTES) more = read_more(feed);
        else feed->length = 0, feed->skipping = true;
    }
    return feed->line > first;
}
