/* Compares as Moodle's VPL does. The expected file has one answer, or several with a line
 * "--- or ---" between. How an answer is written says how it is compared:
 *   "text"       exactly; after a *, with the end of the output
 *   /pattern/im  as a POSIX regular expression
 *   1 2.5        only the numbers; after a *, the last ones
 *   other text   only the last words, in any letter case */
#include "checker.h"

#include <math.h>
#include <regex.h>

#define OR_ELSE "\n--- or ---\n"

typedef struct {
    char **at;
    size_t count;
} pieces;

static int is_number(const char *text)
{
    char *end = NULL;
    strtod(text, &end);
    return end > text && !*end && !text[strspn(text, "0123456789+-.eE")];
}

static int is_in_piece(char letter, int wants_numbers, int is_first)
{
    if (!wants_numbers)
        return isalnum((unsigned char)letter) || (letter & 0x80);
    return letter && strchr(is_first ? "0123456789+-." : "0123456789+-.eE", letter);
}

static pieces cut(const char *text, int wants_numbers)
{
    pieces found = {calloc(strlen(text) + 1, sizeof(char *)), 0};
    while (*text) {
        size_t length = 0;
        while (is_in_piece(text[length], wants_numbers, length == 0))
            length++;
        char *piece = length ? strndup(text, length) : NULL;
        if (piece && (!wants_numbers || is_number(piece)))
            found.at[found.count++] = piece;
        text += length ? length : 1;
    }
    return found;
}

static int numbers_agree(const char *expected, const char *actual)
{
    double wanted = strtod(expected, NULL);
    double given = strtod(actual, NULL);
    if (!strpbrk(expected, ".eE"))
        return !strpbrk(actual, ".eE") && strtol(expected, NULL, 10) == strtol(actual, NULL, 10);
    return fabs(wanted == 0 ? given : (wanted - given) / wanted) < 0.0001;
}

static int pieces_agree(const char *expected, const char *actual, int are_numbers)
{
    pieces wanted = cut(expected, are_numbers);
    pieces given = cut(actual, are_numbers);
    if (given.count < wanted.count ||
        (are_numbers && *expected != '*' && given.count > wanted.count))
        return 0;
    char **last = given.at + given.count - wanted.count;
    for (size_t i = 0; i < wanted.count; i++)
        if (are_numbers ? !numbers_agree(wanted.at[i], last[i])
                        : strcasecmp(wanted.at[i], last[i]) != 0)
            return 0;
    return 1;
}

static int has_only_numbers(const char *expected)
{
    for (char *word = strtok(strdup(expected), " \t\n*"); word; word = strtok(NULL, " \t\n*"))
        if (!is_number(word))
            return 0;
    return 1;
}

static int is_exactly(const char *quoted, const char *actual, int is_only_end)
{
    size_t wanted = strlen(quoted) - 2;
    size_t given = strlen(actual);
    given -= wanted > 0 && quoted[wanted] != '\n' && given > 0 && actual[given - 1] == '\n';
    return (given == wanted || (is_only_end && given > wanted)) &&
           memcmp(quoted + 1, actual + given - wanted, wanted) == 0;
}

static int has_pattern(const char *expected, const char *actual)
{
    const char *flags = strrchr(expected, '/');
    regex_t pattern;
    if (regcomp(&pattern, strndup(expected + 1, (size_t)(flags - expected - 1)),
                REG_EXTENDED | (strchr(flags, 'i') ? REG_ICASE : 0) |
                    (strchr(flags, 'm') ? REG_NEWLINE : 0)) != 0)
        exit(2);
    return regexec(&pattern, actual, 0, NULL, 0) == 0;
}

static int is_quoted(const char *text)
{
    return *text == '"' && text[1] && text[strlen(text) - 1] == '"';
}

static int is_pattern(const char *text)
{
    return *text == '/' && strlen(text) > 2 && strchr(text + 1, '/');
}

static int agrees(const char *expected, const char *actual)
{
    const char *rest = expected + (*expected == '*');
    if (is_quoted(rest))
        return is_exactly(rest, actual, rest > expected);
    if (is_pattern(expected))
        return has_pattern(expected, actual);
    return pieces_agree(expected, actual, has_only_numbers(expected));
}

/* A student does not know VPL's marks, so they are put into words. */
static void tell_expected(const char *expected)
{
    int is_only_end = *expected == '*';
    const char *rest = expected + is_only_end;
    if (is_quoted(rest))
        printf("Expected%s:\n%.*s\n", is_only_end ? " at the end" : "", (int)strlen(rest) - 2,
               rest + 1);
    else if (is_pattern(expected))
        printf("Expected a match for this regular expression%s:\n%.*s\n",
               strchr(strrchr(expected, '/'), 'i') ? ", in any letter case" : "",
               (int)(strrchr(expected, '/') - expected - 1), expected + 1);
    else if (has_only_numbers(expected))
        printf("Expected these numbers%s:\n%s\n", is_only_end ? " at the end" : ", and no others",
               rest);
    else
        printf("Expected these words at the end:\n%s\n", expected);
}

int main(int count, char **paths)
{
    (void)count;
    char *first = read_text(paths[2]);
    const char *actual = read_text(paths[3]);
    for (char *answer = first, *next = NULL; answer; answer = next) {
        next = strstr(answer, OR_ELSE);
        if (next) {
            *next = '\0';
            next += strlen(OR_ELSE);
        }
        if (agrees(trim(answer), actual))
            return 0;
    }
    tell_expected(trim(first));
    printf("Yours is:\n%s\n", *actual ? actual : "(nothing)");
    return 1;
}
