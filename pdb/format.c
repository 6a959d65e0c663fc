#include "pdb/format.h"

#include <endian.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>
#include <zlib.h>

#include "platform/memory.h"
#include "platform/threads.h"

#define MAGIC "SLIDEPDB"
#define BLOCK_BYTES MEBIBYTE

/* Numbers are little-endian. Every version keeps the magic, the version and the checksum where they are. */
typedef struct {
    char magic[8];
    uint32_t version;
    uint8_t puzzle, metric, bits_per_entry, codec;
    uint8_t rows, columns, blank_home, longest;
    uint32_t homes;
    uint64_t entries, distance_sum, table_bytes;
    uint8_t goal_rows, goal_columns, goal[GRID_MOST_CELLS];
    uint8_t zeros[45];
    uint64_t checksum;
} Header;
_Static_assert(sizeof(Header) == 128, "the header has no padding");

typedef struct {
    uint64_t end; /* of the block, counted from the start of the first */
    uint64_t checksum;
} IndexEntry;

static size_t block_count(const Table *table) {
    return (table->size + BLOCK_BYTES - 1) / BLOCK_BYTES;
}

static size_t block_size(const Table *table, size_t block) {
    size_t left = table->size - block * BLOCK_BYTES;
    return left < BLOCK_BYTES ? left : BLOCK_BYTES;
}

static size_t blocks_offset(const Table *table) {
    return sizeof(Header) + block_count(table) * sizeof(IndexEntry);
}

static uint64_t header_checksum(const Header *header) {
    return htole64(XXH3_64bits(header, offsetof(Header, checksum)));
}

/* The seed ties a block to its header and its place. */
static uint64_t block_checksum(const Header *header, size_t block, const void *bytes, size_t size) {
    return htole64(XXH3_64bits_withSeed(bytes, size, le64toh(header->checksum) + block));
}

GoalLabel goal_label_of_frame(const Pattern *pattern) {
    GoalLabel goal = {.rows = pattern->rows, .columns = pattern->columns};
    for (int cell = 0; cell < goal.rows * goal.columns; cell++)
        goal.tiles[cell] = cell == pattern->blank_home ? 0 : cell + (cell < pattern->blank_home);
    return goal;
}

Frame goal_label_frame(const GoalLabel *goal) {
    return frame_of(goal->rows, goal->columns, (int)strnlen((const char *)goal->tiles, sizeof goal->tiles));
}

/* ---- Writing ---- */

static Header header_of(const Table *table, const GoalLabel *goal, Codec codec) {
    const TableKind *kind = pattern_kind(&table->pattern);
    Header header = {.version = htole32(TABLE_FORMAT_VERSION),
                     .puzzle = kind->puzzle,
                     .metric = kind->metric,
                     .bits_per_entry = kind->bits_per_entry,
                     .codec = codec,
                     .rows = table->pattern.rows,
                     .columns = table->pattern.columns,
                     .blank_home = table->pattern.blank_home,
                     .longest = table->figures.longest,
                     .homes = htole32(table->pattern.homes),
                     .entries = htole64(table->figures.entries),
                     .distance_sum = htole64(table->figures.distance_sum),
                     .table_bytes = htole64(table->size),
                     .goal_rows = goal->rows,
                     .goal_columns = goal->columns};
    memcpy(header.magic, MAGIC, sizeof header.magic);
    memcpy(header.goal, goal->tiles, (size_t)goal->rows * goal->columns);
    header.checksum = header_checksum(&header);
    return header;
}

typedef struct {
    const Table *table;
    const Job *job;
    Header header;
    IndexEntry *index; /* until it is written, `end` holds the block's size */
    uint8_t *packed;   /* NULL for stored blocks; else compressed ones, `room` apart */
    size_t room;
    _Atomic bool out_of_memory;
} Packing;

static bool pack_block(void *context, size_t block, int worker) {
    Packing *packing = context;
    const Table *table = packing->table;
    const uint8_t *bytes = table->bits + block * BLOCK_BYTES;
    uLongf size = block_size(table, block);
    if (packing->packed) {
        uint8_t *packed = packing->packed + block * packing->room;
        size = packing->room;
        if (compress2(packed, &size, bytes, block_size(table, block), Z_DEFAULT_COMPRESSION) != Z_OK) {
            packing->out_of_memory = true;
            return false;
        }
        bytes = packed;
    }
    packing->index[block] = (IndexEntry){.end = size, .checksum = block_checksum(&packing->header, block, bytes, size)};
    return worker > 0 || job_continues(packing->job, (double)block / (double)block_count(table));
}

/* Writes that end on multiples of this in the file let the page cache hold it in huge pages. */
#define WRITE_BYTES (4 * MEBIBYTE)

static bool write_packed(Packing *packing, Draft *draft, Error *error) {
    const Table *table = packing->table;
    size_t total = 0;
    for (size_t block = 0; block < block_count(table); block++) {
        if (packing->packed)
            memmove(packing->packed + total, packing->packed + block * packing->room, packing->index[block].end);
        total += packing->index[block].end;
        packing->index[block].end = htole64(total);
    }
    if (!draft_write(draft, &packing->header, sizeof(Header), error) ||
        !draft_write(draft, packing->index, block_count(table) * sizeof(IndexEntry), error))
        return false;
    const uint8_t *bytes = packing->packed ? packing->packed : table->bits;
    for (size_t done = 0, size; done < total; done += size) {
        size = WRITE_BYTES - (blocks_offset(table) + done) % WRITE_BYTES;
        size = size < total - done ? size : total - done;
        if (!job_continues(packing->job, 1))
            return FAIL_STOPPED(error);
        if (!draft_write(draft, bytes + done, size, error))
            return false;
        if (done + size < total)
            draft_start_sync(draft);
    }
    return true;
}

bool table_write(const Table *table, const GoalLabel *goal, Codec codec, Draft *draft, const Job *job, Error *error) {
    size_t blocks = block_count(table);
    Packing packing = {.table = table, .job = job, .header = header_of(table, goal, codec)};
    packing.room = compressBound(BLOCK_BYTES);
    packing.index = malloc(blocks * sizeof *packing.index);
    if (codec == CODEC_ZLIB)
        packing.packed = memory_allocate(blocks * packing.room);
    packing.out_of_memory = !packing.index || (codec == CODEC_ZLIB && !packing.packed);
    bool written;
    if (!packing.out_of_memory && threads_for_each(job->threads, blocks, pack_block, &packing))
        written = write_packed(&packing, draft, error);
    else
        written = packing.out_of_memory ? FAIL_MEMORY(error) : FAIL_STOPPED(error);
    memory_release(packing.packed, blocks * packing.room);
    free(packing.index);
    return written;
}

/* ---- Reading ---- */

#define FAIL_DAMAGED(error, file, cause) FAIL(error, ERROR_TABLE_DAMAGED, "%s is damaged: %s", (file)->path, cause)

static const IndexEntry *file_index(const TableFile *file) {
    return (const IndexEntry *)(file->bytes + sizeof(Header));
}

static bool check_identity(const TableFile *file, Error *error) {
    const Header *header = (const Header *)file->bytes;
    size_t size = file->status.st_size;
    if (memcmp(header->magic, MAGIC, size < sizeof header->magic ? size : sizeof header->magic) != 0)
        return FAIL(error, ERROR_TABLE_DAMAGED, "%s is not a slidestar table file", file->path);
    if (size < sizeof *header)
        return FAIL_DAMAGED(error, file, "it is truncated within its header");
    bool intact = header->checksum == header_checksum(header);
    if (le32toh(header->version) > TABLE_FORMAT_VERSION) {
        return FAIL(error, intact ? ERROR_TABLE_VERSION : ERROR_TABLE_DAMAGED,
                    "%s %s format version %u; this slidestar reads version %d", file->path,
                    intact ? "is in the later" : "is damaged, or in the later", le32toh(header->version),
                    TABLE_FORMAT_VERSION);
    }
    if (!intact)
        return FAIL_DAMAGED(error, file, "its header does not match its checksum");
    return true;
}

static const TableKind *find_kind(const TableFile *file, const TableKind *const *kinds, Error *error) {
    const Header *header = (const Header *)file->bytes;
    bool knows_puzzle = false, knows_metric = false;
    for (; *kinds; kinds++) {
        bool same_puzzle = (*kinds)->puzzle == header->puzzle;
        bool same_metric = same_puzzle && (*kinds)->metric == header->metric;
        if (same_metric && (*kinds)->bits_per_entry == header->bits_per_entry)
            return *kinds;
        knows_puzzle |= same_puzzle;
        knows_metric |= same_metric;
    }
    const char *difference = knows_puzzle ? "metric" : "puzzle";
    error_format(error, ERROR_TABLE_FOREIGN, "%s is for another %s", file->path,
                 knows_metric ? "kind of table" : difference);
    return NULL;
}

static bool is_label_of(const Pattern *pattern, const GoalLabel *goal) {
    if (pattern_kind(pattern)->describe)
        return !goal->rows && !goal->columns;
    if (!grid_takes_tables(goal->rows, goal->columns))
        return false;
    Cells all = cell_bit(goal->rows * goal->columns) - 1, tiles = 0;
    for (int cell = 0; cell < goal->rows * goal->columns; cell++)
        tiles |= goal->tiles[cell] < GRID_MOST_CELLS ? cell_bit(goal->tiles[cell]) : 0;
    if (tiles != all)
        return false;
    Frame frame = goal_label_frame(goal);
    return pattern_is_in_frame(pattern, &frame);
}

/* Sizes come from the board and the tiles, never from a length in the file. */
static bool check_layout(const TableFile *file, Error *error) {
    const Table *table = &file->table;
    if (le64toh(((const Header *)file->bytes)->table_bytes) != table->size)
        return FAIL_DAMAGED(error, file, "the size in its header does not fit its tiles");
    if ((size_t)file->status.st_size < blocks_offset(table))
        return FAIL_DAMAGED(error, file, "it is truncated within its index");
    uint64_t start = 0, room = file->status.st_size - blocks_offset(table);
    for (size_t block = 0; block < block_count(table); block++) {
        uint64_t end = le64toh(file_index(file)[block].end);
        if (end < start || (file->codec == CODEC_STORED && end - start != block_size(table, block)))
            return FAIL_DAMAGED(error, file, "its index is out of order");
        start = end;
    }
    if (start != room)
        return FAIL_DAMAGED(error, file, start > room ? "it is truncated" : "it has bytes after its last block");
    return true;
}

static bool read_header(TableFile *file, const TableKind *const *kinds, SpacePool *spaces, Error *error) {
    const TableKind *kind = check_identity(file, error) ? find_kind(file, kinds, error) : NULL;
    if (!kind)
        return false;
    const Header *header = (const Header *)file->bytes;
    Pattern pattern = {header->rows, header->columns, header->blank_home, le32toh(header->homes),
                       kind_in_pattern(kind)};
    file->codec = header->codec;
    file->goal = (GoalLabel){.rows = header->goal_rows, .columns = header->goal_columns};
    memcpy(file->goal.tiles, header->goal, sizeof header->goal);
    if (!header->version || header->codec > CODEC_ZLIB || !is_label_of(&pattern, &file->goal) ||
        !kind->accepts(&pattern))
        return FAIL_DAMAGED(error, file, "its header describes no table");
    if (!table_init(&file->table, &pattern, spaces))
        return FAIL_MEMORY(error);
    file->table.figures = (TableFigures){le64toh(header->entries), le64toh(header->distance_sum), header->longest};
    return check_layout(file, error);
}

static bool map_file(TableFile *file, int descriptor, Error *error) {
    if (fstat(descriptor, &file->status) != 0)
        return FAIL_ERRNO(error, "read", file->path);
    if (!S_ISREG(file->status.st_mode))
        return FAIL(error, ERROR_FILE, "cannot read %s: it is not a regular file", file->path);
    if (file->status.st_size == 0)
        return FAIL_DAMAGED(error, file, "it is empty");
    file->bytes = memory_map(descriptor, file->status.st_size);
    return file->bytes || FAIL_ERRNO(error, "read", file->path);
}

bool table_file_open(TableFile *file, const char *path, const TableKind *const *kinds, SpacePool *spaces,
                     Error *error) {
    *file = (TableFile){.path = path};
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); /* a named pipe must not make us wait */
    if (descriptor < 0)
        return FAIL_ERRNO(error, "read", path);
    bool opened = map_file(file, descriptor, error) && read_header(file, kinds, spaces, error);
    close(descriptor);
    if (!opened)
        table_file_close(file);
    return opened;
}

void table_file_close(TableFile *file) {
    memory_release(file->bytes, file->status.st_size);
    file->bytes = NULL;
}

typedef struct {
    const TableFile *file;
    const Job *job;
    uint8_t *bits; /* NULL to check only */
    _Atomic ErrorCode failure;
} Unpacking;

static ErrorCode unpack(const TableFile *file, size_t block, uint8_t *bits) {
    const Table *table = &file->table;
    const IndexEntry *entry = file_index(file) + block;
    size_t start = block ? le64toh(entry[-1].end) : 0, size = le64toh(entry->end) - start;
    const uint8_t *bytes = file->bytes + blocks_offset(table) + start;
    if (entry->checksum != block_checksum((const Header *)file->bytes, block, bytes, size))
        return ERROR_TABLE_DAMAGED;
    if (!bits)
        return ERROR_NONE;
    if (file->codec == CODEC_STORED) {
        memcpy(bits + block * BLOCK_BYTES, bytes, size);
        return ERROR_NONE;
    }
    uLongf produced = block_size(table, block);
    uLong consumed = size;
    int status = uncompress2(bits + block * BLOCK_BYTES, &produced, bytes, &consumed);
    if (status == Z_MEM_ERROR)
        return ERROR_MEMORY;
    return status == Z_OK && produced == block_size(table, block) && consumed == size ? ERROR_NONE
                                                                                      : ERROR_TABLE_DAMAGED;
}

static bool unpack_block(void *context, size_t block, int worker) {
    Unpacking *unpacking = context;
    ErrorCode failure = unpack(unpacking->file, block, unpacking->bits);
    if (failure) {
        unpacking->failure = failure;
        return false;
    }
    return worker > 0 || job_continues(unpacking->job, (double)block / (double)block_count(&unpacking->file->table));
}

static bool unpack_all(Unpacking unpacking, Error *error) {
    if (threads_for_each(unpacking.job->threads, block_count(&unpacking.file->table), unpack_block, &unpacking))
        return true;
    if (unpacking.failure == ERROR_TABLE_DAMAGED)
        return FAIL_DAMAGED(error, unpacking.file, "a block does not match its checksum");
    return unpacking.failure ? FAIL_MEMORY(error) : FAIL_STOPPED(error);
}

bool table_file_check(const TableFile *file, const Job *job, Error *error) {
    return unpack_all((Unpacking){.file = file, .job = job}, error);
}

bool table_file_load(const TableFile *file, Table *table, const Job *job, Error *error) {
    *table = file->table;
    if (!table_allocate(table))
        return FAIL_MEMORY(error);
    bool loaded = unpack_all((Unpacking){.file = file, .job = job, .bits = table->bits}, error);
    if (!loaded)
        table_release(table);
    return loaded;
}

void table_file_adopt(TableFile *file, Table *table) {
    *table = file->table;
    table->memory = file->bytes;
    table->memory_size = file->status.st_size;
    table->bits = file->bytes + blocks_offset(table);
    table->is_mapped = true;
    file->bytes = NULL;
}
