/* The manual page and the shell completion, made from the same tables as --help. */
#ifndef CLI_MANUAL_AND_COMPLETION_H
#define CLI_MANUAL_AND_COMPLETION_H

#include "cli/cli.h"

/* `commands` ends with NULL. */
char *manual_page(const command *const *commands);
char *manual_completion(const command *const *commands);

#endif
