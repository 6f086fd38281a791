/* Says which value was never set. score/prove_unset.h has the proof. */
#ifndef EXPLAIN_UNSET_VALUE_H
#define EXPLAIN_UNSET_VALUE_H

#include "compile/build.h"

/* `origin` is where the value was first read, which may be the `use` itself. */
finding *unset_explain(const build *made, const read_site *use, const read_site *origin,
                       bool is_in_heap);

#endif
