// Merels: perfect play for Nine Men's Morris, from a database that `merels solve` has made.
//
//     MerelsDatabase *database;
//     MerelsPosition position;
//     MerelsValue value;
//     MerelsMessage message;
//     MERELS_INIT(position);
//     if (merels_open("db", NULL, &database, &message) ||
//         merels_read_position(database, "startpos moves d6 f4", &position, &message) ||
//         merels_value(database, &position, &value, &message))
//         puts(message.text);
//     merels_close(database);
//
// FAILURES  A call that can fail returns a MerelsStatus, and says why in its last argument, which
// may be NULL. It then leaves its results as they were, unless its comment says otherwise.
//
// POINTERS  You own every buffer, and the library keeps no pointer but those in a MerelsReader.
// NULL is an error unless a comment allows it. Any other pointer must lead to what its type says,
// and to as many as a count says. Text is UTF-8, and ends with a zero byte.
//
// THREADS  Any number may use one database at once. Close it when all have finished.
//
// STRUCTS  One that begins with `size` may gain fields in a later release. Give it MERELS_INIT
// before its first use, also if the library is to fill it: a compiled program then works with
// every later library. The other structs never change. Enums may gain values.
//
// POINTS  A point is a number from 0 to 23, and a bitboard has the bit of that number set:
//
//     7   0 -------- 1 -------- 2
//     6   |   8 ---- 9 --- 10   |
//     5   |   |  16 17 18   |   |
//     4   7  15  23    19  11   3
//     3   |   |  22 21 20   |   |
//     2   |  14 --- 13 --- 12   |
//     1   6 -------- 5 -------- 4
//         a   b   c  d  e   f   g
//
// A board of 9, 16 or 17 points numbers them from 0, row by row from the top left. merels_board
// tells where they lie, and merels_write_board_move names their moves.
//
// MOVES AND STEPS  A move includes the removal that it earns, as d5xg4 does, and counts as one ply.
// Where a removal is an action of its own, use steps: d5, and then xg4 by the same side. Both are a
// MerelsMove, and whatever takes one takes either.
//
// cbindgen writes this file from bindings/c/src; make changes there.

#ifndef MERELS_H
#define MERELS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// Zeroes a struct, which gives each field its default, and sets its `size`.
#define MERELS_INIT(object) (memset(&(object), 0, sizeof(object)), (object).size = sizeof(object))

// What the `open` of a MerelsReader returns if there is no file of that name.
#define MERELS_NO_FILE -1

// Room for the text of any position or move.
#define MERELS_TEXT_BYTES 64

// In a MerelsMove, in place of a point.
#define MERELS_NO_POINT -1

// In a MerelsEvaluation, the distance of a draw, and one that the database lacks.
#define MERELS_NO_DISTANCE -1

// In a MerelsEvaluation, the rank of a win or a loss, and one that the database lacks.
#define MERELS_NO_RANK -1000

// The most moves and steps of a MerelsGame.
#define MERELS_MAX_HISTORY 10000

// In a MerelsGame, for play with no limit but the database's own. It is the same as 0.
#define MERELS_NO_LIMIT -1

// In a MerelsResult, the winner of a game that is drawn or goes on.
#define MERELS_NOBODY -1

// Room for any text of merels_explain.
#define MERELS_EXPLANATION_BYTES 2048

// Why a game is over.
typedef enum MerelsEnding {
    // It is not.
    MERELS_ENDING_NONE = 0,
    // The loser has fewer than three stones.
    MERELS_ENDING_TOO_FEW_STONES = 1,
    // The loser cannot move.
    MERELS_ENDING_BLOCKED = 2,
    // A draw by a full board, as in Morabaraba.
    MERELS_ENDING_FULL_BOARD = 3,
    // A draw by the limit of plies without a removal.
    MERELS_ENDING_NO_CAPTURE = 4,
    // A draw by the third occurrence of a position.
    MERELS_ENDING_REPETITION = 5,
    // The winner has three in a row, in Three Men's Morris or Achi.
    MERELS_ENDING_LINE = 6,
} MerelsEnding;

// How well the player plays. A weaker level sees fewer moves ahead, and goes wrong beyond them.
typedef enum MerelsLevel {
    // It never errs.
    MERELS_LEVEL_PERFECT = 0,
    // It sees three moves ahead.
    MERELS_LEVEL_HARD = 1,
    // It sees two moves ahead.
    MERELS_LEVEL_MEDIUM = 2,
    // It sees its own mills, and most of the opponent's.
    MERELS_LEVEL_EASY = 3,
    // It makes any legal move.
    MERELS_LEVEL_RANDOM = 4,
} MerelsLevel;

// Which tables are seen. Each metric includes those before it.
typedef enum MerelsMetric {
    // All that are solved.
    MERELS_METRIC_ALL = 0,
    // Values alone, which are not enough to choose moves by.
    MERELS_METRIC_WDL = 1,
    // Also the distance to the next removal.
    MERELS_METRIC_DTC = 2,
    // Also the distance to the end of the game.
    MERELS_METRIC_DTM = 3,
} MerelsMetric;

// A player, and its place in an array of two.
typedef enum MerelsSide {
    MERELS_WHITE = 0,
    MERELS_BLACK = 1,
} MerelsSide;

// How a call ended. Only MERELS_OK is 0.
typedef enum MerelsStatus {
    // It did its job.
    MERELS_OK = 0,
    // A pointer is NULL, a `size` is not set, or a number is out of its range.
    MERELS_BAD_ARGUMENT = 1,
    // A text cannot be read, a position cannot arise, or a move is not legal.
    MERELS_BAD_INPUT = 2,
    // There is no database in that place.
    MERELS_NO_DATABASE = 3,
    // The answer needs a table that is not solved, or that MerelsOptions leave out.
    MERELS_NOT_SOLVED = 4,
    // A file of the database is gone or altered, or a later release wrote it.
    MERELS_DAMAGED = 5,
    // The system, or your MerelsReader, refused a read. The call may be tried again.
    MERELS_IO_ERROR = 6,
    // The result does not fit your buffer.
    MERELS_TOO_SMALL = 7,
    // There is no move to choose.
    MERELS_GAME_OVER = 8,
    // A fault in the library itself. The database may still be used.
    MERELS_INTERNAL_ERROR = 9,
    // The call was broken off by merels_set_cancelled.
    MERELS_CANCELLED = 10,
} MerelsStatus;

// The result with best play, for the side to move; of a move, for the side that makes it.
typedef enum MerelsValue {
    MERELS_LOSS = -1,
    MERELS_DRAW = 0,
    MERELS_WIN = 1,
} MerelsValue;

// The game that is played.
typedef enum MerelsVariant {
    // Nine Men's Morris.
    MERELS_VARIANT_STANDARD = 0,
    // Each turn is a choice between placing and moving.
    MERELS_VARIANT_LASKER = 1,
    // The board has diagonals.
    MERELS_VARIANT_MORABARABA = 2,
    // The board has 9 points, and the first line wins: Three Men's Morris and Achi.
    MERELS_VARIANT_THREE = 3,
    // The board has 16 points: Five and Six Men's Morris.
    MERELS_VARIANT_SIX = 4,
    // The board has 17 points.
    MERELS_VARIANT_SEVEN = 5,
} MerelsVariant;

// An open database.
typedef struct MerelsDatabase MerelsDatabase;

// How a database is opened. The files of tables that are not seen need not be shipped.
typedef struct MerelsOptions {
    size_t size;
    // About the most memory that decoded blocks take; 0 for 160 MiB, and 1 for the least.
    size_t cache_bytes;
    // A MerelsMetric.
    int32_t metric;
    // With {6, 5}, sees only positions with empty hands in which one side has at most 6 stones
    // and the other at most 5. With {0, 0}, sees all.
    uint8_t up_to[2];
    // If this is set, the tables that rank the draws are not seen.
    uint16_t ignores_draw_ranks;
} MerelsOptions;

// Why a call failed. A call that succeeds does not touch it.
typedef struct MerelsMessage {
    // The cause and the mend in English, cut short if need be. The words may change.
    char text[1024];
} MerelsMessage;

// The rules that a database was solved under.
typedef struct MerelsRules {
    size_t size;
    enum MerelsVariant variant;
    // The plies without a removal after which its values count a game as drawn; 0 if never.
    uint16_t no_capture_limit;
    // The stones that each side begins with, by MerelsSide.
    uint8_t stones[2];
    // Whether a side with few stones may move to any empty point.
    bool flying;
    // Whether closing two mills at once removes two stones.
    bool removal_per_mill;
    // Whether a stone in a mill is safe even if all of its side's are in mills.
    bool mills_protected;
} MerelsRules;

// Your own way to a database's files, such as an app's bundled assets.
//
// The functions run on the threads that call the library, several at once if those are. They must
// not throw, jump out or call the library. `open` and `read` return 0 for success; any code of
// your own gives MERELS_IO_ERROR, and is quoted in the message. All bytes are checked.
typedef struct MerelsReader {
    size_t size;
    // Is passed to each function, and must last until merels_close returns. It may be NULL.
    void *context;
    // Opens a file such as "manifest.json" or "3-3-0-0.wdl": sets `*file` to whatever you need
    // to read it, and `*bytes` to its length. A table is opened when it is first needed, and
    // stays open. A whole game has several hundred.
    int32_t (*open)(void *context, const char *name, void **file, uint64_t *bytes);
    // Fills all of `buffer` from `offset` on. The range is never empty, nor past the end.
    int32_t (*read)(void *context, void *file, uint64_t offset, void *buffer, size_t length);
    // Is called once for each `open` that succeeded, in merels_close at the latest. May be NULL.
    void (*close)(void *context, void *file);
} MerelsReader;

// The points of a database's board. Each array has an entry for each point, and then zeros.
typedef struct MerelsBoard {
    size_t size;
    // How many points there are: 24, or 9, 16 or 17.
    uint32_t points;
    // The bitboard of each point's neighbours.
    uint32_t neighbours[24];
    // Each point's file, from 0 for a.
    uint8_t files[24];
    // Each point's rank, from 0 for the bottom one.
    uint8_t ranks[24];
} MerelsBoard;

// A position. Fill it in yourself, or have the library do so; each call checks it.
typedef struct MerelsPosition {
    size_t size;
    // The bitboards, by MerelsSide.
    uint32_t stones[2];
    // The stones still to be placed, by MerelsSide.
    uint8_t hands[2];
    // The MerelsSide to move.
    uint8_t turn;
    // The removals that it owes for mills that it has just closed. Only steps leave any.
    uint8_t owed;
    // Plies since the last removal or placement, up to 65535.
    uint32_t clock;
    // By MerelsSide, the point that a stone may not leave next and the one that it may not go back
    // to, under rules that ban that. Two equal numbers mean no ban.
    uint8_t bans[2][2];
} MerelsPosition;

// A move or a step: d6 is {-1, 9, 0}, a1-d1 is {6, 5, 0}, and xg4 is {-1, -1, 1 << 3}.
typedef struct MerelsMove {
    // The point that the stone leaves, or MERELS_NO_POINT.
    int16_t from;
    // The point that it lands on, or MERELS_NO_POINT for a removal alone.
    int16_t to;
    // The bitboard of the stones that are removed.
    uint32_t removed;
} MerelsMove;

// A value with its distances, which the winner shortens and the loser stretches. Those of a move
// include the move, and those of a finished game are 0.
typedef struct MerelsEvaluation {
    size_t size;
    enum MerelsValue value;
    // Plies up to and including the next removal, or until a side is blocked. There is none while
    // stones are in hand, except in Lasker Morris, where a placement also ends the count.
    int32_t dtc;
    // Plies to the end of the game.
    int32_t dtm;
    // How good a draw is, after `merels solve --ultra`. Greater is better, and 0 is even.
    int32_t draw_rank;
} MerelsEvaluation;

// A game so far, with the draws that it is played under.
typedef struct MerelsGame {
    size_t size;
    // Where it began; NULL for the empty board.
    const struct MerelsPosition *start;
    // The moves or steps since then, in order; may be NULL if there are none.
    const struct MerelsMove *moves;
    size_t move_count;
    // The plies without a removal that draw. With 0 it is the database's own limit, if it has one.
    // Of two limits, the lower holds. Play is exact only under the database's own: see
    // merels_check_limit.
    int32_t no_capture_limit;
    // Unless this is set, the third occurrence of a position draws.
    uint32_t ignores_repetition;
} MerelsGame;

// How a game stands.
typedef struct MerelsResult {
    size_t size;
    enum MerelsEnding ending;
    // A MerelsSide, or MERELS_NOBODY.
    int32_t winner;
} MerelsResult;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The library's version, such as "0.2.0". The text is not yours to free.
const char *merels_version(void);

// Opens the database in a directory, which may be read-only. `options` may be NULL. After a
// failure `*database` is NULL.
//
// Tables are mapped into memory as they are needed. On Unix the first installs a handler of
// SIGBUS, which turns a table that is cut short into MERELS_DAMAGED and passes on every other
// fault. So do not unload the library after this call.
enum MerelsStatus merels_open(const char *directory,
                              const struct MerelsOptions *options,
                              struct MerelsDatabase **database,
                              struct MerelsMessage *message);

// Frees a database, which no thread may use from then on. NULL does no harm.
void merels_close(struct MerelsDatabase *database);

// The rules that the database was solved under, and that every other call goes by.
enum MerelsStatus merels_rules(const struct MerelsDatabase *database,
                               struct MerelsRules *rules,
                               struct MerelsMessage *message);

// While `cancelled` is not 0, each search of a pocket database ends soon with MERELS_CANCELLED, on
// whichever thread it runs. Call it from another thread, and again with 0 before you go on. Other
// databases answer without a long search, and pay it no heed.
enum MerelsStatus merels_set_cancelled(const struct MerelsDatabase *database,
                                       uint32_t cancelled,
                                       struct MerelsMessage *message);

// Writes the 32 hexadecimal digits that stand for all that the database has of a MerelsMetric, as
// `merels stats` prints them. MERELS_METRIC_ALL means the values. The digest tells which answers
// the files were made with; it reads no table, and so does not check them.
enum MerelsStatus merels_write_digest(const struct MerelsDatabase *database,
                                      int32_t metric,
                                      char *text,
                                      size_t capacity,
                                      struct MerelsMessage *message);

// As merels_open, but reads through your functions, and installs no handler. `reader` is copied.
enum MerelsStatus merels_open_reader(const struct MerelsReader *reader,
                                     const struct MerelsOptions *options,
                                     struct MerelsDatabase **database,
                                     struct MerelsMessage *message);

// Where the points of the database's board lie, and which are joined.
enum MerelsStatus merels_board(const struct MerelsDatabase *database,
                               struct MerelsBoard *board,
                               struct MerelsMessage *message);

// The empty board, with White to move.
enum MerelsStatus merels_start(const struct MerelsDatabase *database,
                               struct MerelsPosition *position,
                               struct MerelsMessage *message);

// Reads a position such as ".W..W..W.....B.......... b 6 7": the cells row by row from a7, the
// side to move, and White's and Black's hands. It also reads Sanmill's FEN, MFEN and Malom's
// clipboard. Moves may follow any of them, or the word for the empty board: "startpos moves d6 f4".
enum MerelsStatus merels_read_position(const struct MerelsDatabase *database,
                                       const char *text,
                                       struct MerelsPosition *position,
                                       struct MerelsMessage *message);

// Writes a position in the first of those forms, into `capacity` bytes. The clock is written
// only if the rules have a limit on plies.
enum MerelsStatus merels_write_position(const struct MerelsDatabase *database,
                                        const struct MerelsPosition *position,
                                        char *text,
                                        size_t capacity,
                                        struct MerelsMessage *message);

// Writes the options of `merels solve` that give the database's rules, such as "--stones 6
// --no-flying", into `capacity` bytes. The standard game has none. Unlike MerelsRules, this has
// every rule of every later library.
enum MerelsStatus merels_write_rules(const struct MerelsDatabase *database,
                                     char *text,
                                     size_t capacity,
                                     struct MerelsMessage *message);

// Reads a move or a step that is legal in a position: "d6", "a1-d1", "d5xg4" or "xg4".
enum MerelsStatus merels_read_move(const struct MerelsDatabase *database,
                                   const struct MerelsPosition *position,
                                   const char *text,
                                   struct MerelsMove *ply,
                                   struct MerelsMessage *message);

// Writes the name of a move or a step on the board of 24 points into `capacity` bytes.
enum MerelsStatus merels_write_move(struct MerelsMove ply,
                                    char *text,
                                    size_t capacity,
                                    struct MerelsMessage *message);

// The same on the database's board, whichever that is.
enum MerelsStatus merels_write_board_move(const struct MerelsDatabase *database,
                                          struct MerelsMove ply,
                                          char *text,
                                          size_t capacity,
                                          struct MerelsMessage *message);

// Changes a position by a legal move or step. A step that closes a mill keeps the turn, and sets
// `owed`.
enum MerelsStatus merels_play(const struct MerelsDatabase *database,
                              struct MerelsPosition *position,
                              struct MerelsMove ply,
                              struct MerelsMessage *message);

// Every legal move; none if the game is over. It reads no table, so the position need not be solved.
//
// `moves` has `capacity` entries. `*count` is set with MERELS_TOO_SMALL too, so a `capacity` of 0,
// with which `moves` may be NULL, asks for the room that is needed.
enum MerelsStatus merels_legal_moves(const struct MerelsDatabase *database,
                                     const struct MerelsPosition *position,
                                     struct MerelsMove *moves,
                                     size_t capacity,
                                     size_t *count,
                                     struct MerelsMessage *message);

// As merels_legal_moves, by steps.
enum MerelsStatus merels_legal_steps(const struct MerelsDatabase *database,
                                     const struct MerelsPosition *position,
                                     struct MerelsMove *moves,
                                     size_t capacity,
                                     size_t *count,
                                     struct MerelsMessage *message);

// The value alone. This is the fastest probe.
enum MerelsStatus merels_value(const struct MerelsDatabase *database,
                               const struct MerelsPosition *position,
                               enum MerelsValue *value,
                               struct MerelsMessage *message);

// The value with the distances and the rank that the database has.
enum MerelsStatus merels_probe(const struct MerelsDatabase *database,
                               const struct MerelsPosition *position,
                               struct MerelsEvaluation *evaluation,
                               struct MerelsMessage *message);

// Every legal move with its worth, best first; none if the game is over.
//
// Both arrays have `capacity` entries, and only the first evaluation needs MERELS_INIT. `*count` is
// set with MERELS_TOO_SMALL too, so a `capacity` of 0, with which the arrays may be NULL, asks
// for the room that is needed.
enum MerelsStatus merels_moves(const struct MerelsDatabase *database,
                               const struct MerelsPosition *position,
                               struct MerelsMove *moves,
                               struct MerelsEvaluation *evaluations,
                               size_t capacity,
                               size_t *count,
                               struct MerelsMessage *message);

// As merels_moves, by steps. One that closes a mill is worth what its best removal is.
enum MerelsStatus merels_steps(const struct MerelsDatabase *database,
                               const struct MerelsPosition *position,
                               struct MerelsMove *moves,
                               struct MerelsEvaluation *evaluations,
                               size_t capacity,
                               size_t *count,
                               struct MerelsMessage *message);

// Whether a game is over, why, and who has won. It reads no table.
enum MerelsStatus merels_result(const struct MerelsDatabase *database,
                                const struct MerelsGame *game,
                                struct MerelsResult *result,
                                struct MerelsMessage *message);

// Chooses a move at a MerelsLevel, with an eye to repetition and the limit. It needs `dtc` or a
// pocket database. MERELS_LEVEL_EASY and MERELS_LEVEL_RANDOM read no table, and play anywhere.
//
// The same game, level and seed give the same move, so draw a seed for each game. A game that
// merels_result calls drawn by repetition or by its own limit still gets a move, in case nobody
// claims the draw.
enum MerelsStatus merels_choose_move(const struct MerelsDatabase *database,
                                     const struct MerelsGame *game,
                                     int32_t level,
                                     uint64_t seed,
                                     struct MerelsMove *ply,
                                     struct MerelsMessage *message);

// As merels_choose_move, by steps. After one that closes a mill, add it to the game and ask again.
enum MerelsStatus merels_choose_step(const struct MerelsDatabase *database,
                                     const struct MerelsGame *game,
                                     int32_t level,
                                     uint64_t seed,
                                     struct MerelsMove *ply,
                                     struct MerelsMessage *message);

// Whether the database plays the game exactly under its limit. If it does not, the status is
// MERELS_NOT_SOLVED, and the message has the command that makes one which does. The other calls
// still play such a game, but a win may then come too late.
enum MerelsStatus merels_check_limit(const struct MerelsDatabase *database,
                                     const struct MerelsGame *game,
                                     struct MerelsMessage *message);

// Sets `accepts` to 1 if the player takes a draw when it plays this MerelsSide, and else to 0.
// It takes one unless it can win.
enum MerelsStatus merels_accepts_draw(const struct MerelsDatabase *database,
                                      const struct MerelsGame *game,
                                      int32_t side,
                                      uint32_t *accepts,
                                      struct MerelsMessage *message);

// Sets `offers` to 1 if the player offers a draw, and else to 0. It offers one while the game is
// drawn and has gone 50 plies or more without a removal or a placement.
enum MerelsStatus merels_offers_draw(const struct MerelsDatabase *database,
                                     const struct MerelsGame *game,
                                     uint32_t *offers,
                                     struct MerelsMessage *message);

// Says in English why the last move of a game is a mistake: what it costs, the reason, the line
// that shows it, and the better moves, each on a line of its own. The text is empty if the move
// is no mistake.
enum MerelsStatus merels_explain(const struct MerelsDatabase *database,
                                 const struct MerelsGame *game,
                                 char *text,
                                 size_t capacity,
                                 struct MerelsMessage *message);

#ifdef __cplusplus
} // extern "C"
#endif // __cplusplus

#endif /* MERELS_H */

#ifndef MERELS_NEW_H
#define MERELS_NEW_H

// As MERELS_INIT, for languages that import no macros, such as Swift: merels_new_position() and so on.
#define MERELS_NEW(name, Type) \
    static inline Type merels_new_##name(void) { Type object; MERELS_INIT(object); return object; }
MERELS_NEW(options, MerelsOptions)
MERELS_NEW(rules, MerelsRules)
MERELS_NEW(reader, MerelsReader)
MERELS_NEW(board, MerelsBoard)
MERELS_NEW(position, MerelsPosition)
MERELS_NEW(evaluation, MerelsEvaluation)
MERELS_NEW(game, MerelsGame)
MERELS_NEW(result, MerelsResult)
#undef MERELS_NEW

#endif // MERELS_NEW_H
