// Holds the library to what its header says. It takes the three-stone game and Three Men's Morris,
// each solved with dtm.

#define _POSIX_C_SOURCE 200809L

#include "merels.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char *directory;
static MerelsDatabase *database;
static MerelsMessage why;

#define CHECK(condition) \
    ((condition) ? (void)0 : (printf("line %d: %s\n%s\n", __LINE__, #condition, why.text), exit(1)))
#define OK(call) CHECK((call) == MERELS_OK)
#define FAILS(call, status, phrase) (why.text[0] = 0, CHECK((call) == status && strstr(why.text, phrase)))

// White has a7, d7 and g4, and closes a mill on g7.
static const char WON[] = "WW..B.B.......W......B.. w 0 0";
enum { A7 = 0, D7 = 1, G7 = 2, G4 = 3, A1 = 6, D6 = 9, C5 = 16, ROOM = 100 };

static MerelsPosition position_of(const char *text) {
    MerelsPosition position;
    MERELS_INIT(position);
    OK(merels_read_position(database, text, &position, &why));
    return position;
}

static bool is_named(MerelsMove move, const char *expected) {
    char name[MERELS_TEXT_BYTES];
    OK(merels_write_move(move, name, sizeof name, &why));
    return strcmp(name, expected) == 0;
}

static void rules_and_start(void) {
    MerelsRules rules;
    MerelsPosition start;
    MERELS_INIT(rules);
    MERELS_INIT(start);
    OK(merels_rules(database, &rules, &why));
    CHECK(rules.variant == MERELS_VARIANT_STANDARD && rules.stones[0] == 3 && rules.stones[1] == 3);
    CHECK(rules.flying && !rules.removal_per_mill && !rules.mills_protected && !rules.no_capture_limit);
    OK(merels_start(database, &start, &why));
    CHECK(!start.stones[0] && !start.stones[1] && start.hands[1] == 3 && start.turn == MERELS_WHITE);
    CHECK(strchr(merels_version(), '.'));
}

static void bitboards_and_text_agree(void) {
    MerelsPosition position;
    MerelsEvaluation worth;
    char text[MERELS_TEXT_BYTES];
    MERELS_INIT(position);
    MERELS_INIT(worth);
    position.stones[MERELS_WHITE] = 1 << A7 | 1 << D7 | 1 << G4;
    position.stones[MERELS_BLACK] = 1 << D6 | 1 << C5 | 1 << A1;
    OK(merels_write_position(database, &position, text, sizeof WON, &why));
    CHECK(strcmp(text, WON) == 0);
    FAILS(merels_write_position(database, &position, text, sizeof WON - 1, &why), MERELS_TOO_SMALL, "31");
    OK(merels_write_rules(database, text, sizeof text, &why));
    CHECK(strcmp(text, "--stones 3") == 0);
    OK(merels_probe(database, &position, &worth, &why));
    CHECK(worth.value == MERELS_WIN && worth.dtc == 1 && worth.dtm == 1 && worth.draw_rank == MERELS_NO_RANK);
}

static void moves_and_steps(void) {
    MerelsPosition position = position_of(WON);
    MerelsMove moves[ROOM], move;
    MerelsEvaluation worths[ROOM];
    MerelsValue value;
    size_t count = 0;
    MERELS_INIT(worths[0]);
    // Three stones fly to 18 points, and one landing has three removals.
    FAILS(merels_moves(database, &position, NULL, NULL, 0, &count, &why), MERELS_TOO_SMALL, "56");
    CHECK(count == 56);
    OK(merels_moves(database, &position, moves, worths, count, &count, &why));
    CHECK(moves[0].from == G4 && moves[0].to == G7 && moves[0].removed == 1 << A1);
    CHECK(worths[0].dtm == 1 && worths[55].size == sizeof worths[0]);
    for (size_t i = 0; i < count; i++) {
        MerelsPosition after = position;
        OK(merels_play(database, &after, moves[i], &why));
        OK(merels_value(database, &after, &value, &why));
        CHECK(after.turn == MERELS_BLACK && value == -worths[i].value);
    }

    OK(merels_steps(database, &position, moves, worths, ROOM, &count, &why));
    CHECK(count == 54 && is_named(moves[0], "g4-g7") && worths[0].value == MERELS_WIN);
    OK(merels_read_move(database, &position, "G4-G7", &move, &why));
    OK(merels_play(database, &position, move, &why));
    CHECK(position.turn == MERELS_WHITE && position.owed == 1);
    OK(merels_steps(database, &position, moves, worths, ROOM, &count, &why));
    CHECK(count == 3 && is_named(moves[0], "xa1") && moves[0].to == MERELS_NO_POINT);
    OK(merels_play(database, &position, moves[0], &why));
    OK(merels_moves(database, &position, NULL, NULL, 0, &count, &why));
    CHECK(count == 0);
}

static void a_game_is_won_by_steps(void) {
    MerelsPosition start = position_of(WON);
    MerelsMove history[2], move;
    MerelsGame game = {.size = sizeof game, .start = &start, .moves = history};
    MerelsResult result = {.size = sizeof result};
    OK(merels_choose_move(database, &game, MERELS_LEVEL_PERFECT, 1, &move, &why));
    CHECK(move.to == G7 && move.removed);
    for (; game.move_count < 2; game.move_count++) {
        OK(merels_result(database, &game, &result, &why));
        CHECK(result.ending == MERELS_ENDING_NONE && result.winner == MERELS_NOBODY);
        OK(merels_choose_step(database, &game, MERELS_LEVEL_PERFECT, 1, &history[game.move_count], &why));
    }
    CHECK(is_named(history[0], "g4-g7"));
    OK(merels_result(database, &game, &result, &why));
    CHECK(result.ending == MERELS_ENDING_TOO_FEW_STONES && result.winner == MERELS_WHITE);
    FAILS(merels_choose_move(database, &game, 0, 1, &move, &why), MERELS_GAME_OVER, "White has won");
}

static void the_history_draws(void) {
    MerelsPosition start = position_of(WON);
    MerelsMove shuffle[] = {{G4, 4, 0}, {A1, 7, 0}, {4, G4, 0}, {7, A1, 0}}, history[8];
    for (int i = 0; i < 8; i++) history[i] = shuffle[i % 4];
    MerelsGame game = {.size = sizeof game, .start = &start, .moves = history, .move_count = 8};
    MerelsResult result = {.size = sizeof result};
    OK(merels_result(database, &game, &result, &why));
    CHECK(result.ending == MERELS_ENDING_REPETITION && result.winner == MERELS_NOBODY);
    game.ignores_repetition = 1;
    OK(merels_result(database, &game, &result, &why));
    CHECK(result.ending == MERELS_ENDING_NONE);
    start.clock = 92;
    OK(merels_result(database, &game, &result, &why));
    CHECK(result.ending == MERELS_ENDING_NONE);
    OK(merels_check_limit(database, &game, &why));
    game.no_capture_limit = 100;
    OK(merels_result(database, &game, &result, &why));
    CHECK(result.ending == MERELS_ENDING_NO_CAPTURE);
    FAILS(merels_check_limit(database, &game, &why), MERELS_NOT_SOLVED, "--no-capture-limit 100");
    game.no_capture_limit = MERELS_NO_LIMIT;
    OK(merels_result(database, &game, &result, &why));
    CHECK(result.ending == MERELS_ENDING_NONE);
    history[5] = history[4];
    FAILS(merels_result(database, &game, &result, &why), MERELS_BAD_INPUT, "moves[5]: g4-g1 is not legal");
}

static void only_a_side_that_cannot_win_takes_a_draw(void) {
    MerelsPosition start = position_of(WON);
    MerelsGame game = {.size = sizeof game, .start = &start};
    uint32_t white, black, offers;
    start.clock = 60;
    OK(merels_accepts_draw(database, &game, MERELS_WHITE, &white, &why));
    OK(merels_accepts_draw(database, &game, MERELS_BLACK, &black, &why));
    OK(merels_offers_draw(database, &game, &offers, &why));
    CHECK(!white && black && !offers);
    FAILS(merels_accepts_draw(database, &game, 2, &white, &why), MERELS_BAD_ARGUMENT, "`side`");
}

static void a_seed_repeats_and_a_level_errs(void) {
    MerelsPosition start = position_of(WON);
    MerelsGame game = {.size = sizeof game, .start = &start};
    int errors = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        MerelsMove first, second;
        OK(merels_choose_move(database, &game, MERELS_LEVEL_RANDOM, seed, &first, &why));
        OK(merels_choose_move(database, &game, MERELS_LEVEL_RANDOM, seed, &second, &why));
        CHECK(memcmp(&first, &second, sizeof first) == 0);
        errors += !first.removed;
        OK(merels_choose_move(database, &game, MERELS_LEVEL_HARD, seed, &first, &why));
        CHECK(first.removed);
    }
    CHECK(errors >= 20);
}

static void a_mistake_is_explained(void) {
    MerelsPosition start = position_of(WON);
    MerelsMove move;
    MerelsGame game = {.size = sizeof game, .start = &start, .moves = &move};
    char text[MERELS_EXPLANATION_BYTES];
    OK(merels_explain(database, &game, text, sizeof text, &why));
    CHECK(text[0] == 0);
    OK(merels_read_move(database, &start, "a7-a4", &move, &why));
    game.move_count = 1;
    OK(merels_explain(database, &game, text, sizeof text, &why));
    CHECK(strstr(text, "Turns a win into a ") == text && strstr(text, "g4-g7x"));
}

static void an_app_with_only_endings_needs_no_rules_of_its_own(const char *directory) {
    MerelsOptions options = merels_new_options();
    MerelsPosition start = merels_new_position();
    MerelsGame game = merels_new_game();
    MerelsDatabase *endings;
    MerelsMove moves[24];
    char part[MERELS_TEXT_BYTES], whole[MERELS_TEXT_BYTES];
    size_t count;
    options.up_to[0] = options.up_to[1] = 3;
    OK(merels_open(directory, &options, &endings, &why));
    OK(merels_start(endings, &start, &why));
    FAILS(merels_legal_moves(endings, &start, NULL, 0, &count, &why), MERELS_TOO_SMALL, "needs 24");
    OK(merels_legal_steps(endings, &start, moves, 24, &count, &why));
    CHECK(count == 24 && moves[23].from == MERELS_NO_POINT);
    OK(merels_choose_move(endings, &game, MERELS_LEVEL_RANDOM, 1, moves, &why));
    OK(merels_choose_move(endings, &game, MERELS_LEVEL_EASY, 1, moves, &why));
    FAILS(merels_choose_move(endings, &game, MERELS_LEVEL_HARD, 1, moves, &why), MERELS_NOT_SOLVED, "");
    OK(merels_write_digest(endings, MERELS_METRIC_WDL, part, sizeof part, &why));
    OK(merels_write_digest(database, MERELS_METRIC_WDL, whole, sizeof whole, &why));
    CHECK(strlen(part) == 32 && strlen(whole) == 32 && strcmp(part, whole) != 0);
    merels_close(endings);
}

static void a_pocket_search_can_be_cancelled(const char *directory) {
    MerelsPosition start = merels_new_position();
    MerelsDatabase *pocket;
    MerelsValue value;
    OK(merels_open(directory, NULL, &pocket, &why));
    OK(merels_start(pocket, &start, &why));
    OK(merels_set_cancelled(pocket, 1, &why));
    FAILS(merels_value(pocket, &start, &value, &why), MERELS_CANCELLED, "");
    OK(merels_set_cancelled(pocket, 0, &why));
    OK(merels_value(pocket, &start, &value, &why));
    CHECK(value == MERELS_WIN);
    merels_close(pocket);
}

static void bad_arguments_are_errors(void) {
    const MerelsPosition good = position_of(WON);
    MerelsPosition bad;
    MerelsDatabase *other = database;
    MerelsGame game = {.size = sizeof game};
    MerelsMove move;
    MerelsValue value;
    size_t count;
    char text[MERELS_TEXT_BYTES];
    FAILS(merels_open(NULL, NULL, &other, &why), MERELS_BAD_ARGUMENT, "`directory` is NULL");
    CHECK(other == NULL);
    FAILS(merels_open(directory, NULL, NULL, &why), MERELS_BAD_ARGUMENT, "`database` is NULL");
    FAILS(merels_open("no such folder", NULL, &other, &why), MERELS_NO_DATABASE, "merels solve");
    FAILS(merels_value(NULL, &good, &value, &why), MERELS_BAD_ARGUMENT, "`database` is NULL");
    FAILS(merels_value(database, NULL, &value, &why), MERELS_BAD_ARGUMENT, "`position` is NULL");
    FAILS(merels_value(database, &good, NULL, &why), MERELS_BAD_ARGUMENT, "`value` is NULL");
    FAILS(merels_moves(database, &good, NULL, NULL, ROOM, &count, &why), MERELS_BAD_ARGUMENT, "NULL");
    CHECK(merels_probe(database, &good, NULL, NULL) == MERELS_BAD_ARGUMENT);
    merels_close(NULL);

#define SPOILT(change, status, phrase) \
    (bad = good, bad.change, FAILS(merels_value(database, &bad, &value, &why), status, phrase))
    SPOILT(size = 0, MERELS_BAD_ARGUMENT, "MERELS_INIT");
    SPOILT(size += 8, MERELS_BAD_ARGUMENT, "as new as the header");
    SPOILT(turn = 2, MERELS_BAD_ARGUMENT, "`turn`");
    SPOILT(clock = 65536, MERELS_BAD_ARGUMENT, "`clock`");
    SPOILT(stones[0] |= 1u << 31, MERELS_BAD_INPUT, "off the board");
    SPOILT(stones[0] |= 1 << A1, MERELS_BAD_INPUT, "both sides have a stone on a1");
    SPOILT(hands[1] = 255, MERELS_BAD_INPUT, "255 in hand");
    SPOILT(owed = 255, MERELS_BAD_INPUT, "never give that many");

    FAILS(merels_read_position(database, "WW w", &bad, &why), MERELS_BAD_INPUT, "24 cells");
    FAILS(merels_read_position(database, "\xff", &bad, &why), MERELS_BAD_INPUT, "UTF-8");
    FAILS(merels_read_move(database, &good, "a7-d7", &move, &why), MERELS_BAD_INPUT, "occupied");
    MerelsMove shapeless[] = {{-1, -1, 0}, {0, -1, 1}, {-2, 0, 0}, {0, 24, 0}, {-1, 0, 1 << 24}, {-1, 0, 14}};
    for (size_t i = 0; i < sizeof shapeless / sizeof *shapeless; i++)
        FAILS(merels_write_move(shapeless[i], text, sizeof text, &why), MERELS_BAD_ARGUMENT, "no MerelsMove");

    FAILS(merels_choose_move(database, &game, 5, 0, &move, &why), MERELS_BAD_ARGUMENT, "MerelsLevel");
    game.move_count = 1;
    FAILS(merels_choose_move(database, &game, 0, 0, &move, &why), MERELS_BAD_ARGUMENT, "`moves` is NULL");
    game.move_count = SIZE_MAX;
    FAILS(merels_choose_move(database, &game, 0, 0, &move, &why), MERELS_BAD_ARGUMENT, "MAX_HISTORY");
}

static void options_narrow_the_database(void) {
    MerelsOptions options = {.size = sizeof options, .metric = MERELS_METRIC_WDL, .up_to = {3, 3}};
    MerelsPosition won = position_of(WON), start = position_of("startpos");
    MerelsEvaluation worth = {.size = sizeof worth};
    MerelsDatabase *narrow;
    OK(merels_open(directory, &options, &narrow, &why));
    OK(merels_probe(narrow, &won, &worth, &why));
    CHECK(worth.value == MERELS_WIN && worth.dtc == MERELS_NO_DISTANCE);
    FAILS(merels_probe(narrow, &start, &worth, &why), MERELS_NOT_SOLVED, "0-0-3-3");
    merels_close(narrow);
    options.up_to[1] = 0;
    FAILS(merels_open(directory, &options, &narrow, &why), MERELS_BAD_ARGUMENT, "`up_to`");
}

typedef struct Assets {
    int open_files;
    enum { SOUND, EMPTY, REFUSING, GARBLED } state;
} Assets;

static int32_t open_asset(void *context, const char *name, void **file, uint64_t *bytes) {
    Assets *assets = context;
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", directory, name);
    int descriptor = assets->state == EMPTY ? -1 : open(path, O_RDONLY);
    if (descriptor < 0) return MERELS_NO_FILE;
    *file = (void *)(intptr_t)descriptor;
    *bytes = (uint64_t)lseek(descriptor, 0, SEEK_END);
    __atomic_add_fetch(&assets->open_files, 1, __ATOMIC_RELAXED);
    return 0;
}

static int32_t read_asset(void *context, void *file, uint64_t offset, void *buffer, size_t length) {
    Assets *assets = context;
    if (assets->state == REFUSING) return 77;
    if (pread((int)(intptr_t)file, buffer, length, (off_t)offset) != (ssize_t)length) return 1;
    if (assets->state == GARBLED) *(char *)buffer ^= 1;
    return 0;
}

static void close_asset(void *context, void *file) {
    close((int)(intptr_t)file);
    __atomic_sub_fetch(&((Assets *)context)->open_files, 1, __ATOMIC_RELAXED);
}

// Plays random games, and compares another database with the directory at each position.
static void *compare(void *other) {
    static uint64_t seeds;
    for (int round = 0; round < 5; round++) {
        uint64_t seed = __atomic_add_fetch(&seeds, 1, __ATOMIC_RELAXED);
        MerelsPosition position = position_of("startpos");
        MerelsGame game = {.size = sizeof game, .start = &position};
        MerelsEvaluation ours = {.size = sizeof ours}, theirs = ours;
        MerelsMove move;
        for (int ply = 0; ply < 20 && ours.dtm != 1; ply++) {
            OK(merels_choose_move(other, &game, MERELS_LEVEL_RANDOM, seed, &move, &why));
            OK(merels_play(other, &position, move, &why));
            OK(merels_probe(database, &position, &ours, &why));
            OK(merels_probe(other, &position, &theirs, &why));
            CHECK(ours.value == theirs.value && ours.dtc == theirs.dtc && ours.dtm == theirs.dtm);
        }
    }
    return NULL;
}

static void a_reader_serves_threads(void) {
    Assets assets = {0, EMPTY};
    MerelsReader reader = {.size = sizeof reader, .context = &assets, .open = open_asset, .close = close_asset};
    MerelsOptions options = {.size = sizeof options, .cache_bytes = 1};
    MerelsPosition won = position_of(WON);
    MerelsDatabase *bundled;
    MerelsValue value;
    FAILS(merels_open_reader(&reader, NULL, &bundled, &why), MERELS_BAD_ARGUMENT, "`read`");
    reader.read = read_asset;
    FAILS(merels_open_reader(&reader, NULL, &bundled, &why), MERELS_NO_DATABASE, "manifest.json");
    assets.state = SOUND;
    OK(merels_open_reader(&reader, &options, &bundled, &why));
    assets.state = REFUSING;
    FAILS(merels_value(bundled, &won, &value, &why), MERELS_IO_ERROR, "returned 77");
    assets.state = GARBLED;
    FAILS(merels_value(bundled, &won, &value, &why), MERELS_DAMAGED, "3-3-0-0.wdl");
    assets.state = SOUND;

    pthread_t threads[4];
    for (int i = 0; i < 4; i++) CHECK(pthread_create(&threads[i], NULL, compare, bundled) == 0);
    for (int i = 0; i < 4; i++) CHECK(pthread_join(threads[i], NULL) == 0);
    CHECK(assets.open_files > 0);
    merels_close(bundled);
    CHECK(assets.open_files == 0);
}

static void a_small_board_has_its_own_points(const char *three) {
    MerelsDatabase *small;
    MerelsBoard board;
    MerelsPosition position;
    MerelsValue value;
    MERELS_INIT(board);
    MERELS_INIT(position);
    OK(merels_open(three, NULL, &small, &why));
    OK(merels_board(small, &board, &why));
    CHECK(board.points == 9 && board.neighbours[4] == 0x1ef && board.files[5] == 2 && board.ranks[5] == 1);

    char text[MERELS_TEXT_BYTES];
    MerelsMove centre = {MERELS_NO_POINT, 4, 0}, beyond = {MERELS_NO_POINT, 9, 0};
    OK(merels_write_board_move(small, centre, text, sizeof text, &why));
    CHECK(strcmp(text, "b2") == 0);
    OK(merels_start(small, &position, &why));
    FAILS(merels_play(small, &position, beyond, &why), MERELS_BAD_ARGUMENT, "0 to 8");
    OK(merels_play(small, &position, centre, &why));
    OK(merels_value(small, &position, &value, &why));
    CHECK(position.stones[MERELS_WHITE] == 1 << 4 && value == MERELS_LOSS);
    position.bans[MERELS_WHITE][0] = 4;
    FAILS(merels_value(small, &position, &value, &why), MERELS_BAD_INPUT, "has no bans");
    merels_close(small);
}

int main(int count, char **words) {
    CHECK(count == 4);
    a_small_board_has_its_own_points(words[2]);
    directory = words[1];
    OK(merels_open(directory, NULL, &database, &why));
    rules_and_start();
    bitboards_and_text_agree();
    moves_and_steps();
    a_game_is_won_by_steps();
    the_history_draws();
    only_a_side_that_cannot_win_takes_a_draw();
    a_seed_repeats_and_a_level_errs();
    a_mistake_is_explained();
    an_app_with_only_endings_needs_no_rules_of_its_own(words[1]);
    a_pocket_search_can_be_cancelled(words[3]);
    bad_arguments_are_errors();
    options_narrow_the_database();
    a_reader_serves_threads();
    merels_close(database);
    puts("The C interface holds.");
    return 0;
}
