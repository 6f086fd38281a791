/* The pseudo-terminal of a console case.
 *
 * When the program is about to wait for input, its runtime asks for a line to be typed, and notes
 * how much has been printed so far. That is where a terminal shows the line, and where it goes in
 * the transcript.
 *
 * Asking takes far longer than reading. But a terminal gives a read one line at most, so for a
 * program that only reads, many are typed ahead. Those lines are taken back before the program does
 * anything that could reveal them: see runtime/console_streams.c. */
#include "sandbox/internal.h"

#include "base/fatal.h"

#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

/* A longer line is typed in parts of MOST_TYPED_AT_ONCE bytes, and Ctrl-D sends each part on its
 * way. So a line may be longer than the 4,095 bytes that a terminal holds. */
enum { MOST_TYPED_AT_ONCE = 1500, MOST_READS = 64 };

static bool types_ahead = true;

void sandbox_type_line_by_line(void)
{
    types_ahead = false;
}

bool terminal_types_ahead(void)
{
    return types_ahead;
}

terminal terminal_open(const char *input)
{
    terminal screen = {posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK), .input = input};
    char name[64];
    struct termios modes = {0};
    must(screen.master >= 0 && unlockpt(screen.master) == 0 &&
             ptsname_r(screen.master, name, sizeof name) == 0 &&
             (screen.slave = open(name, O_RDWR | O_NOCTTY | O_CLOEXEC)) >= 0 &&
             tcgetattr(screen.slave, &modes) == 0,
         "open", "a terminal (/dev/ptmx)");
    /* Lines end as the program ends them, with no \r added. */
    modes.c_oflag &= ~(tcflag_t)OPOST;
    tcsetattr(screen.slave, TCSANOW, &modes);
    ioctl(screen.master, TIOCSWINSZ, &(struct winsize){.ws_row = 24, .ws_col = 80});
    screen.modes = modes;
    return screen;
}

void terminal_reset(terminal *screen, const char *input)
{
    tcsetattr(screen->slave, TCSANOW, &screen->modes);
    tcflush(screen->slave, TCIOFLUSH);
    fcntl(screen->slave, F_SETFL, 0);
    screen->input = input;
    screen->typed = 0;
}

/* The terminal holds less than MOST_READS blocks, so this empties it unless the program keeps
 * printing. */
void terminal_read_screen(const terminal *screen, GString *printed)
{
    char block[16384];
    ssize_t size = 0;
    for (int i = 0; i < MOST_READS && (size = read(screen->master, block, sizeof block)) > 0; i++)
        g_string_append_len(printed, block, size);
}

/* The terminal's own echo would come too soon or too late, so it is off meanwhile. */
static void type_bytes(terminal *screen, size_t size)
{
    struct termios modes = {0};
    tcgetattr(screen->slave, &modes);
    struct termios quiet = modes;
    quiet.c_lflag &= ~(tcflag_t)(ECHO | ECHONL | ISIG);
    quiet.c_iflag &= ~(tcflag_t)IXON;
    tcsetattr(screen->slave, TCSANOW, &quiet);
    g_autoptr(GString) keys = g_string_new_len(screen->input + screen->typed, (gssize)size);
    if (size == 0 || (keys->str[size - 1] != '\n' && (modes.c_lflag & ICANON)))
        g_string_append_c(keys, (char)modes.c_cc[VEOF]);
    (void)!write(screen->master, keys->str, keys->len);
    screen->typed += size;
    /* poll returns once the terminal has begun on the keys. tcsetattr then waits until it has
     * done. */
    poll(&(struct pollfd){screen->slave, POLLIN}, 1, 0);
    tcsetattr(screen->slave, TCSANOW, &modes);
}

static size_t line_length(const char *text)
{
    size_t length = strcspn(text, "\n");
    return length + (text[length] == '\n');
}

/* A terminal acts on control characters, so a line with one is typed by itself. */
static bool is_ordinary(const char *line, size_t length)
{
    for (size_t i = 0; i + 1 < length; i++)
        if (g_ascii_iscntrl(line[i]) && line[i] != '\t')
            return false;
    return length > 0 && line[length - 1] == '\n';
}

static bool is_within_line(const terminal *screen)
{
    return screen->typed > 0 && screen->input[screen->typed - 1] != '\n' &&
           screen->input[screen->typed];
}

int terminal_type(terminal *screen, bool may_type_ahead, bool ends_input)
{
    const char *rest = screen->input + screen->typed;
    if (!*rest) {
        if (ends_input)
            type_bytes(screen, 0);
        return ends_input ? TYPED_END : TYPED_NOTHING;
    }
    may_type_ahead &= types_ahead;
    int lines = !is_within_line(screen);
    size_t size = MIN(line_length(rest), MOST_TYPED_AT_ONCE);
    for (size_t next = 0; may_type_ahead && lines > 0 && is_ordinary(rest, line_length(rest)) &&
                          size + (next = line_length(rest + size)) <= MOST_TYPED_AT_ONCE &&
                          is_ordinary(rest + size, next);
         lines++)
        size += next;
    type_bytes(screen, size);
    return lines;
}

void terminal_take_back(terminal *screen, guint lines)
{
    int held = 0;
    ioctl(screen->slave, FIONREAD, &held);
    tcflush(screen->slave, TCIFLUSH);
    size_t end = screen->typed;
    screen->typed -= MIN((size_t)held, screen->typed);
    for (; lines > 0 && end > screen->typed; lines--)
        while (--end > screen->typed && screen->input[end - 1] != '\n')
            continue;
    if (end > screen->typed)
        type_bytes(screen, end - screen->typed);
}

void terminal_add_typing(const terminal *screen, const GString *places, transcript *session)
{
    g_autoptr(GString) printed = g_string_new_len(session->text->str, (gssize)session->text->len);
    const char *line = screen->input;
    size_t copied = 0;
    g_string_truncate(session->text, 0);
    for (size_t at = 0; at + sizeof(uint64_t) <= places->len && !session->ends_input;
         at += sizeof(uint64_t)) {
        uint64_t place = 0;
        memcpy(&place, places->str + at, sizeof place);
        place = CLAMP(place, copied, printed->len);
        g_string_append_len(session->text, printed->str + copied, (gssize)(place - copied));
        copied = place;
        span typed = {session->text->len, session->text->len + line_length(line)};
        session->ends_input = !*line;
        session->end_at = *line ? 0 : typed.start;
        if (*line)
            g_array_append_val(session->typed, typed);
        g_string_append_len(session->text, line, (gssize)(typed.end - typed.start));
        line += typed.end - typed.start;
    }
    g_string_append_len(session->text, printed->str + copied, (gssize)(printed->len - copied));
}
