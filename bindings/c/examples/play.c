// Shows what each move of a position is worth, and then plays the game out, a step at a time.
// It is both C99 and C++11.
//
//     play DIRECTORY ["startpos moves d6 f4"]

#include "merels.h"

#include <stdio.h>

enum { ROOM = 1024, SEED = 7 };

static const char *name_of(MerelsValue value) {
    return value == MERELS_WIN ? "win" : value == MERELS_LOSS ? "loss" : "draw";
}

// Each of these returns whether it failed, and leaves the reason in `why`.

static bool show_moves(const MerelsDatabase *database, const MerelsPosition *position,
                       MerelsMessage *why) {
    MerelsMove moves[ROOM];
    MerelsEvaluation worths[ROOM];
    size_t count;
    MERELS_INIT(worths[0]);
    if (merels_moves(database, position, moves, worths, ROOM, &count, why)) return true;

    for (size_t i = 0; i < count; i++) {
        char name[MERELS_TEXT_BYTES];
        if (merels_write_board_move(database, moves[i], name, sizeof name, why)) return true;
        printf("%-10s %s", name, name_of(worths[i].value));
        if (worths[i].dtc != MERELS_NO_DISTANCE) printf(", dtc %d", (int)worths[i].dtc);
        putchar('\n');
    }
    return false;
}

static bool play_out(const MerelsDatabase *database, const MerelsPosition *start,
                     MerelsMessage *why) {
    static MerelsMove history[MERELS_MAX_HISTORY];
    MerelsGame game;
    MerelsResult result;
    MERELS_INIT(game);
    MERELS_INIT(result);
    game.start = start;
    game.moves = history;

    for (;; game.move_count++) {
        if (merels_result(database, &game, &result, why)) return true;
        if (result.ending != MERELS_ENDING_NONE) break;

        char name[MERELS_TEXT_BYTES];
        MerelsMove *step = &history[game.move_count];
        if (merels_choose_step(database, &game, MERELS_LEVEL_PERFECT, SEED, step, why) ||
            merels_write_board_move(database, *step, name, sizeof name, why))
            return true;
        printf("%s ", name);
    }
    puts(result.winner == MERELS_WHITE ? "1-0" : result.winner == MERELS_BLACK ? "0-1" : "1/2-1/2");
    return false;
}

int main(int count, char **words) {
    if (count < 2 || count > 3) {
        fputs("usage: play DIRECTORY [POSITION]\n", stderr);
        return 2;
    }
    MerelsDatabase *database;
    MerelsPosition position;
    MerelsMessage why;
    MERELS_INIT(position);
    bool failed = merels_open(words[1], NULL, &database, &why) ||
                  merels_read_position(database, count > 2 ? words[2] : "startpos", &position, &why) ||
                  show_moves(database, &position, &why) || play_out(database, &position, &why);
    if (failed) fprintf(stderr, "error: %s\n", why.text);
    merels_close(database);
    return failed;
}
