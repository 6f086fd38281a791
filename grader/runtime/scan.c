/* scanf, checked against what it really stored.
 *
 * The sanitizer's own check takes "%30s" to store 31 bytes whatever was typed, and so reports a
 * memory error in programs that have none. */

/* With this defined, newer versions of libc give scanf another name than students' code uses. */
#undef _GNU_SOURCE

#include "runtime/runtime.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

// NOLINTBEGIN(bugprone-reserved-identifier): libc's and the sanitizer's own names
int __vfscanf(FILE *stream, const char *format, va_list arguments);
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

static void check_stores(const char *format, int converted, va_list targets)
{
    while (__asan_storeN_noabort && converted > 0 && (format = strchr(format, '%'))) {
        bool skipped = *++format == '*';
        char *modifier = NULL;
        size_t width = strtoul(format + skipped, &modifier, 10);
        format = modifier + strspn(modifier, "hljztLqm");
        char conversion = *format;
        if (conversion == '[')
            format = strchr(format + 2 + (format[1] == '^'), ']');
        if (!format || conversion == '\0' || conversion == '$')
            return;
        format++;
        if (skipped || conversion == '%')
            continue;
        char *target = va_arg(targets, char *); // NOLINT(clang-analyzer-valist.Uninitialized)
        __asan_storeN_noabort(target, stored_size(modifier, conversion, width, target));
        converted -= conversion != 'n';
    }
}

static int scan(FILE *stream, const char *text, const char *format, va_list arguments)
{
    va_list targets;
    va_copy(targets, arguments);
    int converted =
        text ? __vsscanf(text, format, arguments) : __vfscanf(stream, format, arguments);
    check_stores(format, converted, targets);
    va_end(targets);
    return converted;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved
#define RETURN_SCAN(stream, text)                                                                  \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    int converted = scan(stream, text, format, arguments);                                         \
    va_end(arguments);                                                                             \
    return converted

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
