#include "src/cli/given_moves.h"

#include <stdlib.h>
#include <string.h>

#include "src/cli/command/terminal.h"
#include "src/cli/source.h"

enum { MAX_MOVE_BYTES = 16 << 20 };

/* `text` is all zeros, with room for the limit and one more. */
static bool read_moves(Source *source, char *text) {
    Session *session = source->session;
    for (size_t size = 0; source_read(source); size += source->size) {
        if (!source->size)
            return true;
        if (source->size > MAX_MOVE_BYTES - size)
            return session_complain(session, "cannot read moves from %s: it is larger than 16 MiB", session->file);
        if (memchr(source->bytes, '\0', source->size))
            return session_complain(session, "cannot read moves from %s: it is not UTF-8 text", session->file);
        memcpy(text + size, source->bytes, source->size);
    }
    return false;
}

/* The text of --moves-file, for the caller to free; or NULL, after a complaint. */
static char *load_moves(Session *session) {
    Source source;
    if (!source_open(&source, session, session->settings->moves_file))
        return NULL;
    char *text = calloc(MAX_MOVE_BYTES + 1, 1);
    if (!(text ? read_moves(&source, text) : session_complain(session, "out of memory"))) {
        free(text);
        text = NULL;
    }
    source_close(&source);
    return text;
}

int run_with_moves(GivenMoves *given, Settings *settings, int path_count, char **paths,
                   void (*receive)(void *given, const Entry *entry)) {
    if (!settings->moves == !settings->moves_file) {
        complain("give the moves with either --moves or --moves-file, such as --moves RRDD");
        return EXIT_TROUBLE;
    }
    if (settings->moves_file && strcmp(settings->moves_file, "-") == 0 && (!path_count || strcmp(paths[0], "-") == 0)) {
        complain("the moves are on standard input, so name a file that holds the position");
        return EXIT_TROUBLE;
    }
    Session *session = &given->session;
    if (!session_open(session, settings))
        return session_close(session);
    char *loaded = settings->moves_file ? load_moves(session) : NULL;
    given->text = settings->moves_file ? loaded : settings->moves;
    if (given->text) {
        settings->notation = settings->moves_notation == NOT_GIVEN ? (int)slidestar_guess_notation(given->text)
                                                                   : settings->moves_notation;
        read_positions(session, path_count, paths, &(Consumer){.receive = receive, .context = given});
    }
    free(loaded);
    return session_close(session);
}

const Option option_moves = {"moves", "MOVES", parse_text, offsetof(Settings, moves),
                             .help = "The moves: letters or words, which may have counts, or the tiles that move."};
const Option option_moves_file = {"moves-file", "FILE", parse_path, offsetof(Settings, moves_file),
                                  .help = "Read the moves from a file, or with - from standard input."};
const Option option_moves_notation = {
    "notation",
    "NAME",
    parse_choice,
    offsetof(Settings, moves_notation),
    .choices = notation_names,
    .help = "How the moves are written. Without it, letters and words say where the blank goes, and numbers are "
            "tiles."};
