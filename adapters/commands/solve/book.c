// --book: the best move of each position whose value the proof rests on.
#include <stdlib.h>
#include <string.h>

#include "adapters/commands/solve/proof_tree.h"
#include "adapters/commands/solve/solve.h"
#include "adapters/core/io/files/output_file.h"
#include "adapters/core/io/text/print.h"
#include "adapters/core/io/text/text_builder.h"
#include "protocol/os/file.h"

// A line is a position as in an opening file, and a test for `plywood analyse`. It says only what
// the proof tree needs, which is what --verify checks. Where that is a bound, the move keeps the
// bound, and may not be the best.
static bool write_entry(FILE *out, const Proof *proof, const ProofNode *node) {
    const char *move = rests_on_best_move(node) ? node->best->move : node->move;
    if (!move || node->is_over || node->needed.lower == -WIN)
        return false;
    fprintf(out, "%s ; best %s ; %s\n", node->position + strlen("fen "), move,
            range_text(node->needed, proof->has_margins).text);
    return true;
}

bool solve_write_book(Solve *solve, const char *path, Error *error) {
    Proof *proof = &solve->folder.proof;
    if (!proof_tree_mark(proof, error))
        return false;
    TextBuilder builder;
    FILE *out = text_begin(&builder);
    size_t count = 0;
    for (size_t i = 0; i < proof->count; i++)
        count += write_entry(out, proof, proof->nodes[i]);
    char *text = text_end(&builder), *own = text_format("%s/book.txt", solve->path);
    bool ok = *path ? file_write(path, text, false, error)
                    : output_replace(own, &(Purpose){"a book"}, text, error);
    if (ok)
        print_line(stdout, "wrote %zu positions to %s", count, *path ? path : own);
    free(own);
    free(text);
    return ok;
}
