#include "src/cli/replay.h"

#include <stdio.h>
#include <string.h>

static int find_blank(const uint16_t *tiles) {
    int cell = 0;
    while (tiles[cell])
        cell++;
    return cell;
}

bool replay_start(Replay *replay, Session *session, const slidestar_position *position, const char *moves) {
    replay->session = session;
    replay->moves = moves;
    replay->played = 0;
    replay->length = (int)strlen(moves);
    replay->position = (slidestar_position){position->rows, position->columns, replay->tiles};
    replay->blank = find_blank(position->tiles);
    replay->moved_to = NOT_GIVEN;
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
    const char move[] = {replay->moves[replay->played], '\0'};
    size_t played;
    slidestar_error error;
    if (!name_move(replay->session, &replay->position, *move, &replay->name, &error) ||
        slidestar_play(replay->session->solver, &replay->position, move, replay->tiles, &played, &error) !=
            SLIDESTAR_OK) {
        session_fail(replay->session, &error);
        return false;
    }
    replay->played++;
    replay->moved_to = replay->blank;
    replay->blank = find_blank(replay->tiles);
    return true;
}

bool name_move(const Session *session, const slidestar_position *position, char move, MoveName *name,
               slidestar_error *error) {
    char *text;
    if (slidestar_format_moves(session->solver, position, (const char[]){move, '\0'},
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
