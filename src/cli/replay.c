#include "src/cli/replay.h"

#include <stdio.h>
#include <string.h>

static int find_blank(const uint16_t *tiles) {
    int cell = 0;
    while (tiles[cell])
        cell++;
    return cell;
}

int shoved_cell(Shove shove, int cell) {
    for (int step = 1; step <= shove.reach; step++) {
        int stride = (shove.to - shove.from) / shove.reach;
        if (cell == shove.from + step * stride)
            return cell - stride;
    }
    return cell;
}

typedef struct {
    char text[SLIDESTAR_LONGEST_SIDE];
} Letters;

static Letters first_move(const Session *session, const char *moves) {
    Letters move;
    snprintf(move.text, sizeof move.text, "%.*s", (int)move_letters(session->settings, moves), moves);
    return move;
}

bool replay_start(Replay *replay, Session *session, const slidestar_position *position, const char *moves) {
    replay->session = session;
    replay->moves = moves;
    replay->played = 0;
    replay->length = (int)count_moves(session->settings, moves);
    replay->position = (slidestar_position){position->rows, position->columns, replay->tiles};
    replay->last = (Shove){.to = find_blank(position->tiles)};
    replay->name = (MoveName){""};
    memcpy(replay->tiles, position->tiles, position->rows * position->columns * sizeof *replay->tiles);
    slidestar_error error;
    if (slidestar_get_goal(session->solver, position->rows, position->columns, replay->goal, &error) == SLIDESTAR_OK)
        return true;
    session_fail(session, &error);
    return false;
}

bool replay_step(Replay *replay) {
    if (replay->played == replay->length)
        return false;
    Letters move = first_move(replay->session, replay->moves);
    size_t played;
    slidestar_error error;
    if (!name_move(replay->session, &replay->position, move.text, &replay->name, &error) ||
        slidestar_play(replay->session->solver, &replay->position, move.text, replay->tiles, &played, &error) !=
            SLIDESTAR_OK) {
        session_fail(replay->session, &error);
        return false;
    }
    replay->played++;
    replay->moves += played;
    replay->last = (Shove){replay->last.to, find_blank(replay->tiles), (int)played};
    return true;
}

bool name_move(const Session *session, const slidestar_position *position, const char *moves, MoveName *name,
               slidestar_error *error) {
    char *text;
    if (slidestar_format_moves(session->solver, position, first_move(session, moves).text,
                               (slidestar_notation)session->settings->notation, &text, error) != SLIDESTAR_OK)
        return false;
    snprintf(name->text, sizeof name->text, "%s", text);
    slidestar_release(text);
    return true;
}

const char *notation_meaning(int notation) {
    static const char *const meanings[] = {
        [SLIDESTAR_NOTATION_BLANK] = "U, D, L and R say where the blank goes",
        [SLIDESTAR_NOTATION_TILE] = "U, D, L and R say where the tile goes",
        [SLIDESTAR_NOTATION_NUMBERS] = "the numbers are the tiles that move",
    };
    return meanings[notation];
}
