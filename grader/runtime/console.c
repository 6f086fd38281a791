/* A terminal without a terminal, and so without waiting.
 *
 * When the program asks for the first byte of a line, its output is flushed and the whole line is
 * echoed, as if typed at that moment. Standard output then reads as a terminal would show it. */
#include "runtime/runtime.h"

#include "sandbox/descriptors.h"
#include "sandbox/kernel.h"

#include <dlfcn.h>
#include <errno.h>
#include <locale.h>
#include <stdarg.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved

/* What open() gives for /dev/urandom: above any limit on open files. */
enum { RANDOM_FD = 1000, LONGEST_LINE = 4096 };

static char line[LONGEST_LINE];
static size_t line_size, line_served;
static long output_start;
static int screen;     /* standard output, whatever the program does with descriptor 1 */
static FILE *keyboard; /* NULL where the input is a plain file */
static bool is_closed, is_redirected; /* descriptor 0 is no longer the keyboard */

static void type_next_line(void)
{
    fflush(stdout);
    line_size = line_served = 0;
    while (line_size < sizeof line && kernel_read(STDIN_FILENO, line + line_size, 1) == 1)
        if (line[line_size++] == '\n')
            break;
    static bool has_ended;
    if (line_size == 0 && !rpskit_setting('e'))
        rpskit_stop("input", "");
    if (!has_ended)
        rpskit_report("@%s %ld", line_size ? "read" : "end",
                      kernel_seek(screen, 0, SEEK_CUR) - output_start);
    has_ended = line_size == 0;
    kernel_write(screen, line, line_size);
}

static ssize_t read_keyboard(void *cookie, char *bytes, size_t size)
{
    (void)cookie;
    if (!keyboard || is_closed || is_redirected)
        return kernel_read(is_closed ? -1 : STDIN_FILENO, bytes, size);
    if (size > 0 && line_served == line_size)
        type_next_line();
    size = size < line_size - line_served ? size : line_size - line_served;
    memcpy(bytes, line + line_served, size);
    line_served += size;
    return (ssize_t)size;
}

/* For a run by hand, which has no clock.c. */
__attribute__((weak)) void rpskit_random_bytes(void *bytes, size_t size)
{
    syscall(SYS_getrandom, bytes, size, 0);
}

static ssize_t read_random(void *cookie, char *bytes, size_t size)
{
    (void)cookie;
    rpskit_random_bytes(bytes, size);
    return (ssize_t)size;
}

/* As on a terminal, which is why fflush(stdin) and rewind(stdin) discard nothing. */
static int refuse_seek(void *cookie, off64_t *offset, int whence) // NOLINT: fopencookie's type
{
    (void)cookie, (void)offset, (void)whence;
    errno = ESPIPE;
    return -1;
}

static FILE *stream_of(int fd)
{
    cookie_io_functions_t functions = {.read = fd == RANDOM_FD ? read_random : read_keyboard,
                                       .seek = refuse_seek};
    FILE *stream = fopencookie(NULL, "r", functions);
    stream->_fileno = fd;
    if (fd == RANDOM_FD)
        setvbuf(stream, NULL, _IONBF, 0);
    return stream;
}

__attribute__((constructor(102))) static void connect_console(void)
{
    output_start = kernel_seek(STDOUT_FILENO, 0, SEEK_CUR);
    /* Unbuffered, nothing is lost in a crash. Output that is thrown away has no position. */
    if (output_start > 0 && (!rpskit_setting('f') || rpskit_setting('u')))
        setvbuf(stdout, NULL, _IONBF, 0);
    if (rpskit_setting('f'))
        return;
    screen = (int)syscall(SYS_fcntl, STDOUT_FILENO, F_DUPFD, 200);
    stdin = keyboard = stream_of(STDIN_FILENO);
}

STAND_IN ssize_t read(int fd, void *bytes, size_t size)
{
    if (fd == STDIN_FILENO)
        return read_keyboard(NULL, bytes, size);
    return fd == RANDOM_FD ? read_random(NULL, bytes, size) : kernel_read(fd, bytes, size);
}

/* The standard stream that a path names, or -1. */
static int standard_stream(const char *path, bool to_read)
{
    static const char *const paths[][3] = {{"/dev/stdin", "/dev/fd/0", "/proc/self/fd/0"},
                                           {"/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"},
                                           {"/dev/stderr", "/dev/fd/2", "/proc/self/fd/2"}};
    for (int fd = 0; fd < 3; fd++)
        for (int i = 0; i < 3; i++)
            if (strcmp(path, paths[fd][i]) == 0)
                return fd;
    return strcmp(path, "/dev/tty") != 0 ? -1 : to_read ? STDIN_FILENO : STDOUT_FILENO;
}

/* -1 for any other path. */
static int open_device(const char *path, bool to_read)
{
    if (strcmp(path, "/dev/urandom") == 0 || strcmp(path, "/dev/random") == 0)
        return RANDOM_FD;
    int fd = strcmp(path, "/dev/null") == 0 ? LIBRARY_FD : standard_stream(path, to_read);
    return fd > STDIN_FILENO ? (int)syscall(SYS_dup, fd) : fd;
}

STAND_IN int open(const char *path, int flags, ...)
{
    int device = open_device(path, (flags & O_ACCMODE) == O_RDONLY);
    return device >= 0 ? device : rpskit_open(path, flags);
}

STAND_IN int close(int fd)
{
    is_closed |= fd == STDIN_FILENO;
    return fd == RANDOM_FD || fd == STDIN_FILENO ? 0 : (int)syscall(SYS_close, fd);
}

// NOLINTBEGIN(bugprone-reserved-identifier): libc's own
FILE *_IO_fdopen(int fd, const char *mode);
FILE *_IO_fopen(const char *path, const char *mode);
int _IO_fclose(FILE *stream);
// NOLINTEND(bugprone-reserved-identifier)

STAND_IN FILE *fdopen(int fd, const char *mode)
{
    return (fd == STDIN_FILENO && keyboard) || fd == RANDOM_FD ? stream_of(fd)
                                                               : _IO_fdopen(fd, mode);
}

STAND_IN FILE *fopen(const char *path, const char *mode)
{
    if (!path || !*mode || !strchr("rwa", *mode))
        return _IO_fopen(path, mode);
    int device = open_device(path, *mode == 'r');
    int fd = device < 0 ? rpskit_open(path, rpskit_flags_of(mode)) : device;
    FILE *stream = fd < 0 ? NULL : fdopen(fd, mode);
    if (stream && device < 0 && *mode == 'a' && !strchr(mode, '+'))
        kernel_seek(fd, 0, SEEK_END);
    if (stream && device > STDIN_FILENO)
        setvbuf(stream, NULL, _IONBF, 0);
    return stream;
}

/* libc frees a stream of our making, but never the real stdin: that stays, and reads nothing. */
STAND_IN int fclose(FILE *stream)
{
    if (!keyboard || stream != keyboard)
        return _IO_fclose(stream);
    __fpurge(stream);
    is_closed = true;
    return 0;
}

static FILE *redirect_keyboard(const char *path)
{
    int fd = rpskit_open(path, O_RDONLY);
    __fpurge(keyboard);
    is_redirected = fd >= 0 && syscall(SYS_dup3, fd, STDIN_FILENO, 0) == 0;
    is_closed = !is_redirected;
    return is_closed ? NULL : keyboard;
}

STAND_IN FILE *freopen(const char *path, const char *mode, FILE *stream)
{
    bool is_standard = stream == stdin || stream == stdout || stream == stderr;
    if (is_standard)
        clearerr(stream);
    if (is_standard && (!path || standard_stream(path, *mode == 'r') == fileno(stream)))
        return stream;
    if (stream == keyboard)
        return redirect_keyboard(path);
    if (!path)
        return stream;
    /* libc's own would open the file itself. These flags of its say what a stream is for. */
    enum { NO_READS = 4, NO_WRITES = 8, APPENDS = 0x1000 };
    fflush(stream);
    int flags = rpskit_flags_of(mode);
    int fd = open_device(path, *mode == 'r');
    fd = fd < 0 ? rpskit_open(path, flags) : fd;
    if (fd < 0 || syscall(SYS_dup3, fd, fileno(stream), 0) < 0)
        return NULL;
    if (flags & O_APPEND)
        kernel_seek(fd, 0, SEEK_END);
    syscall(SYS_close, fd);
    __fpurge(stream);
    clearerr(stream);
    stream->_offset = -1;
    stream->_flags &= ~(NO_READS | NO_WRITES | APPENDS);
    stream->_flags |= (flags & O_APPEND ? APPENDS : 0) | (flags & O_RDWR     ? 0
                                                          : flags & O_WRONLY ? NO_READS
                                                                             : NO_WRITES);
    return stream;
}

/* What a program calls them if it asks for large files. */
STAND_IN FILE *fopen64(const char *path, const char *mode)
{
    return fopen(path, mode);
}

STAND_IN FILE *freopen64(const char *path, const char *mode, FILE *stream)
{
    return freopen(path, mode, stream);
}

/* Which languages are installed differs from one machine to the next. */
STAND_IN char *setlocale(int category, const char *name)
{
    char *(*own)(int, const char *) = dlsym(RTLD_NEXT, "setlocale");
    bool names_utf8 =
        name && !strchr(name, ';') && (strcasestr(name, "UTF-8") || strcasestr(name, "utf8"));
    return own(category, names_utf8 ? "C.UTF-8" : name);
}

/* There is no screen to clear, and nobody to wait for. */
STAND_IN int system(const char *command)
{
    (void)command;
    return 0;
}

/* libc's gets writes where the sanitizer cannot see. This one ends in a memcpy, which it can. */
STAND_IN char *gets(char *into)
{
    static char text[LONGEST_LINE + 1];
    if (!fgets(text, sizeof text, stdin))
        return NULL;
    size_t length = strcspn(text, "\n");
    text[length] = '\0';
    return memcpy(into, text, length + 1);
}

/* libc cannot read wide characters from a stream of our own making, so they go by way of bytes. */
STAND_IN wint_t fgetwc(FILE *stream)
{
    wchar_t character = 0;
    return fscanf(stream, "%lc", &character) == 1 ? (wint_t)character : WEOF;
}

STAND_IN wint_t getwc(FILE *stream)
{
    return fgetwc(stream);
}

STAND_IN wint_t getwchar(void)
{
    return fgetwc(stdin);
}

STAND_IN wchar_t *fgetws(wchar_t *into, int size, FILE *stream)
{
    int length = 0;
    for (wint_t next = 0; length + 1 < size && next != L'\n' && (next = fgetwc(stream)) != WEOF;)
        into[length++] = (wchar_t)next;
    into[length] = L'\0';
    return length > 0 ? into : NULL;
}

static int scan_wide(FILE *stream, const wchar_t *format, va_list arguments)
{
    char narrow[LONGEST_LINE] = "";
    wcstombs(narrow, format, sizeof narrow - 1);
    return vfscanf(stream, narrow, arguments);
}

/* Its name in a program depends on the version of libc, and on what the program defines. */
#define WIDE_SCANF(name)                                                                           \
    STAND_IN int name(const wchar_t *format, ...)                                                  \
    {                                                                                              \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        int converted = scan_wide(stdin, format, arguments);                                       \
        va_end(arguments);                                                                         \
        return converted;                                                                          \
    }
WIDE_SCANF(__isoc99_wscanf) // NOLINT(bugprone-reserved-identifier)
WIDE_SCANF(__isoc23_wscanf) // NOLINT(bugprone-reserved-identifier)

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
