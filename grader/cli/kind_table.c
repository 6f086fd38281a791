/* Every kind of suite and check that a manifest may name. */
#include "cli/cli.h"

#include "rps/grade_strategy.h"
#include "suites/suites.h"

const kind_table cli_kinds = {
    (const suite_kind *const[]){&console_suite, &batch_suite, &command_suite, &driver_suite,
                                &unit_suite, &strategy_suite, NULL},
    (const check_kind *const[]){&output_check, &spacing_check, &clean_run_check, &operator_check,
                                &source_check, &leaks_check, &allocation_check, &tests_check,
                                &manual_check, &legal_moves_check, &history_check, NULL},
};
