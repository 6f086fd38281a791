/* scanf and its kin, checked against what they really stored, and watched for leftover input.
 *
 * The sanitizer's own check takes "%30s" to store 31 bytes whatever was typed, and so reports a
 * memory error in programs that have none. */

/* With this defined, newer versions of libc give scanf another name than students' code uses. */
#undef _GNU_SOURCE
/* Without this, getchar is an inline function. */
#ifndef __NO_INLINE__
#define __NO_INLINE__ // NOLINT(bugprone-reserved-identifier)
#endif

#include "runtime/runtime.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

// NOLINTBEGIN(bugprone-reserved-identifier): libc's and the sanitizer's own names
int __vfscanf(FILE *stream, const char *format, va_list arguments);
char *_IO_fgets(char *into, int size, FILE *stream);
int __vsscanf(const char *text, const char *format, va_list arguments);
void __asan_storeN_noabort(void *start, size_t size) __attribute__((weak));
// NOLINTEND(bugprone-reserved-identifier)

static size_t stored_size(const char *modifier, char conversion, size_t width, const char *target)
{
    bool is_long = strchr("ljztLq", *modifier);
    if (*modifier == 'm' || conversion == 'p')
        return sizeof(void *);
    if (conversion == 'c')
        return 1;
    if (strchr("aefgAEFG", conversion))
        return is_long ? sizeof(double) : sizeof(float);
    if (conversion != 's' && conversion != '[')
        return is_long ? sizeof(long) : *modifier != 'h' ? sizeof(int) : modifier[1] == 'h' ? 1 : 2;
    size_t length = 0;
    while (((const volatile char *)target)[length] && (width == 0 || length < width))
        length++;
    return length + 1;
}

/* Returns whether the format has a conversion that was not made. */
static bool check_stores(const char *format, int converted, va_list targets)
{
    while (format && (format = strchr(format, '%'))) {
        bool skipped = *++format == '*';
        char *modifier = NULL;
        size_t width = strtoul(format + skipped, &modifier, 10);
        format = modifier + strspn(modifier, "hljztLqm");
        char conversion = *format;
        if (conversion == '[')
            format = strchr(format + 2 + (format[1] == '^'), ']');
        if (!format || conversion == '\0' || conversion == '$')
            return false;
        format++;
        if (skipped || conversion == '%')
            continue;
        if (converted <= 0)
            return conversion != 'n';
        char *target = va_arg(targets, char *); // NOLINT(clang-analyzer-valist.Uninitialized)
        size_t size = stored_size(modifier, conversion, width, target);
        rpskit_check_room(target, size);
        if (__asan_storeN_noabort)
            __asan_storeN_noabort(target, size);
        converted -= conversion != 'n';
    }
    return false;
}

static void tell_leftover(const char *kind, const char *caller)
{
    static int told;
    if (told++ < 200 && !rpskit_setting('f'))
        rpskit_report("@leftover %s\n    #0 %p (self+%p)", kind, caller - 1, caller - 1);
}

/* Before a read, which may skip white space. */
static void note_leftover(const FILE *stream, bool skips_space, const void *caller)
{
    if (!stream || stream != stdin)
        return;
    const char *next = stream->_IO_read_ptr;
    const char *text = next;
    while (text < stream->_IO_read_end && isspace((unsigned char)*text))
        text++;
    if (text < stream->_IO_read_end)
        tell_leftover("text", caller);
    else if (next < text && !skips_space)
        tell_leftover("newline", caller);
}

/* At the keyboard, a program that ignores Ctrl-D would go round without end. */
static void note_end(const FILE *stream)
{
    static int reads;
    if (stream == stdin && feof(stdin) && ++reads > 3 && rpskit_setting('h'))
        rpskit_stop("ended", "");
}

static int scan(FILE *stream, const char *text, const char *format, va_list arguments,
                const void *caller)
{
    note_leftover(stream, strncmp(format, "%c", 2) != 0 && strncmp(format, "%[", 2) != 0, caller);
    va_list targets;
    va_copy(targets, arguments);
    int converted =
        text ? __vsscanf(text, format, arguments) : __vfscanf(stream, format, arguments);
    if (check_stores(format, converted, targets) && rpskit_note_failed_read)
        rpskit_note_failed_read(converted == EOF);
    rpskit_forget_rooms();
    va_end(targets);
    note_end(stream);
    return converted;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved
#define RETURN_SCAN(stream, text)                                                                  \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    int converted = scan(stream, text, format, arguments, __builtin_return_address(0));            \
    va_end(arguments);                                                                             \
    return converted

STAND_IN char *fgets(char *into, int size, FILE *stream)
{
    note_leftover(stream, false, __builtin_return_address(0));
    char *line = _IO_fgets(into, size, stream);
    note_end(stream);
    if (!line)
        return NULL;
    size_t stored = stored_size(" ", 's', 0, line);
    if (__asan_storeN_noabort)
        __asan_storeN_noabort(line, stored);
    if (stream == stdin && stored > 1 && stored == (size_t)size && line[stored - 2] != '\n')
        tell_leftover("cut", __builtin_return_address(0));
    return line;
}

STAND_IN int getchar(void)
{
    if (stdin->_IO_read_ptr < stdin->_IO_read_end && *stdin->_IO_read_ptr == '\n')
        tell_leftover("newline", __builtin_return_address(0));
    int next = getc(stdin);
    if (next == EOF)
        note_end(stdin);
    return next;
}

STAND_IN int scanf(const char *format, ...)
{
    RETURN_SCAN(stdin, NULL);
}

STAND_IN int fscanf(FILE *stream, const char *format, ...)
{
    RETURN_SCAN(stream, NULL);
}

STAND_IN int sscanf(const char *text, const char *format, ...)
{
    RETURN_SCAN(NULL, text);
}

/* What libc 2.38 and later call them in a program that defines _GNU_SOURCE. */
// NOLINTBEGIN(bugprone-reserved-identifier)
STAND_IN int __isoc23_scanf(const char *format, ...)
{
    RETURN_SCAN(stdin, NULL);
}

STAND_IN int __isoc23_fscanf(FILE *stream, const char *format, ...)
{
    RETURN_SCAN(stream, NULL);
}

STAND_IN int __isoc23_sscanf(const char *text, const char *format, ...)
{
    RETURN_SCAN(NULL, text);
}
// NOLINTEND(bugprone-reserved-identifier)
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
